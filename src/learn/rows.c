/* Finds a table's columns by their names, and parses the cells of each row. */
#include "learn/rows.h"

#include "base/names.h"
#include "base/spelling.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE "\xc2\xa0"

static const char *const label_names[] = {"label", "class", "emotion"};

static bool is_padding(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '"' || c == '\'';
}

void mf_row_add_cell(mf_row *row, const char *bytes, size_t size)
{
    while (size > 0) {
        size_t front = size >= 2 && memcmp(bytes, NO_BREAK_SPACE, 2) == 0 ? 2 : is_padding(*bytes);
        size_t back = size >= 2 && memcmp(bytes + size - 2, NO_BREAK_SPACE, 2) == 0
                          ? 2
                          : is_padding(bytes[size - 1]);
        if (front + back == 0)
            break;
        bytes += front;
        size -= front ? front : back;
    }
    mf_text_append(&row->cells, bytes, size);
    mf_text_append(&row->cells, "", 1);
    if (row->cells.failed)
        return;
    row->count++;
    if (size > 0)
        row->filled = row->count;
}

void mf_row_clear(mf_row *row)
{
    row->cells.size = row->count = row->filled = 0;
}

static const char *next_cell(const char *cell)
{
    return cell + strlen(cell) + 1;
}

const char *mf_row_cell(const mf_row *row, size_t column)
{
    if (column >= row->count)
        return "";
    const char *cell = row->cells.bytes;
    while (column-- > 0)
        cell = next_cell(cell);
    return cell;
}

/* 2 if the cell is the name, 1 if it has more after the name, as in "Fear (0-100)", else 0. */
static int match_name(const char *cell, const char *name)
{
    size_t length = strlen(name);
    if (mf_common_prefix(name, cell) != length)
        return 0;
    if (!cell[length])
        return 2;
    const char *rest = cell + length + strspn(cell + length, " _\n");
    bool is_note = (*rest == '(' || *rest == '[') && strchr(")]", rest[strlen(rest) - 1]);
    return is_note || strcasecmp(rest, "score") == 0 || strcmp(rest, "%") == 0;
}

/* Returns the column that matches a name best. `tied` gets another that matches equally well. */
static size_t find_column(const mf_row *row, const char *name, size_t *tied)
{
    size_t found = MF_NO_COLUMN;
    int best = 0;
    *tied = MF_NO_COLUMN;
    const char *cell = row->cells.bytes;
    for (size_t column = 0; column < row->count; column++, cell = next_cell(cell)) {
        int match = match_name(cell, name);
        if (match > best) {
            best = match;
            found = column;
            *tied = MF_NO_COLUMN;
        } else if (match == best && match > 0) {
            *tied = column;
        }
    }
    return found;
}

uint32_t mf_count_input_names(const mf_dataset *dataset, const mf_row *row)
{
    uint32_t count = 0;
    size_t tied = 0;
    for (uint32_t i = 0; i < dataset->signature.input_count; i++)
        count += find_column(row, dataset->signature.inputs[i], &tied) != MF_NO_COLUMN;
    return count;
}

/* The column of the label under the first of its names that a header has, or MF_NO_COLUMN. */
static size_t find_label(const mf_row *header, const char **name)
{
    size_t column = MF_NO_COLUMN;
    size_t tied = 0;
    for (size_t n = 0; n < MF_COUNT_OF(label_names) && column == MF_NO_COLUMN; n++)
        column = find_column(header, *name = label_names[n], &tied);
    return column;
}

bool mf_names_label(const mf_row *row)
{
    const char *name = NULL;
    return find_label(row, &name) != MF_NO_COLUMN;
}

bool mf_has_usual_order(const mf_dataset *dataset, const mf_row *header)
{
    size_t tied = 0;
    for (uint32_t i = 0; i < dataset->signature.input_count; i++)
        if (find_column(header, dataset->signature.inputs[i], &tied) != i)
            return false;
    const char *name = NULL;
    size_t label = find_label(header, &name);
    return label == MF_NO_COLUMN || label == dataset->signature.input_count;
}

/* Lists the unused columns of the first header that has any. An unnamed one holds row numbers. */
static void note_ignored_columns(const mf_row *header, const mf_columns *columns,
                                 mf_dataset *dataset)
{
    mf_text *names = &dataset->ignored_columns;
    if (names->size > 0)
        return;
    const char *cell = header->cells.bytes;
    for (size_t column = 0; column < header->count; column++, cell = next_cell(cell)) {
        bool is_used = column == columns->label;
        for (uint32_t s = 0; s < dataset->signature.input_count; s++)
            is_used = is_used || column == columns->inputs[s];
        if (!is_used && *cell)
            mf_text_print(names, "%s\"%s\"", names->size > 0 ? ", " : "", cell);
    }
}

static mf_status find_sole_column(const mf_row *header, const char *name, size_t *column,
                                  mf_error *error)
{
    size_t tied = 0;
    *column = find_column(header, name, &tied);
    if (tied == MF_NO_COLUMN)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "row %u: columns %zu and %zu are both called %s; rename one", header->number,
                   *column + 1, tied + 1, name);
}

/* Makes an input of each named column but the label's. A note such as "(0-100)" is no part of a
 * name. */
static mf_status take_all_columns(mf_dataset *dataset, const mf_row *header, mf_error *error)
{
    const char *label_name = NULL;
    size_t label = find_label(header, &label_name);
    const char *cell = header->cells.bytes;
    for (size_t column = 0; column < header->count; column++, cell = next_cell(cell)) {
        char name[MF_MAX_NAME + 2];
        size_t length = strcspn(cell, "([");
        while (length > 0 && strchr(" _\n", cell[length - 1]))
            length--;
        (void)snprintf(name, sizeof name, "%.*s",
                       (int)(length < sizeof name ? length : sizeof name - 1), cell);
        const char *taken = *name && match_name(cell, name) ? name : cell;
        for (mf_emotion e = MF_ANGER; e <= MF_JOY; e++)
            taken = match_name(cell, mf_emotion_name(e)) ? mf_emotion_name(e) : taken;
        if (*cell && column != label)
            MF_TRY(mf_add_input_name(&dataset->signature, taken, error));
    }
    dataset->is_plain = mf_signature_is_plain(&dataset->signature);
    return dataset->signature.input_count > 0
               ? MF_OK
               : MF_FAIL(error, MF_ERROR_INVALID, "no column but the label's has a name");
}

static mf_status refuse_missing_column(const mf_table_reader *reader, const mf_row *header,
                                       const char *name)
{
    const mf_signature *signature = &reader->dataset->signature;
    mf_error_write(reader->error, MF_ERROR_INVALID,
                   "row %u: no column is called %s; the header needs ", header->number, name);
    mf_append_names(reader->error, signature->inputs, signature->input_count, " and ");
    mf_speller speller = {.typed = name};
    const char *cell = header->cells.bytes;
    for (size_t column = 0; !reader->dataset->is_plain && column < header->count;
         column++, cell = next_cell(cell))
        mf_speller_offer(&speller, cell);
    mf_speller_suggest(&speller, reader->error);
    if (reader->dataset->is_plain && reader->labels != MF_LABELS_IGNORED)
        mf_error_append(reader->error, ", unless you name other columns with --inputs");
    return MF_ERROR_INVALID;
}

mf_status mf_read_header(mf_table_reader *reader, const mf_row *header, mf_columns *columns)
{
    const mf_signature *signature = &reader->dataset->signature;
    mf_status status = signature->input_count > 0
                           ? MF_OK
                           : take_all_columns(reader->dataset, header, reader->error);
    if (status != MF_OK) {
        mf_error_prefix(reader->error, "row %u: ", header->number);
        return status;
    }
    *columns = (mf_columns){.count = header->count};
    for (uint32_t i = 0; i < signature->input_count; i++) {
        MF_TRY(find_sole_column(header, signature->inputs[i], &columns->inputs[i], reader->error));
        if (columns->inputs[i] == MF_NO_COLUMN)
            return refuse_missing_column(reader, header, signature->inputs[i]);
    }
    columns->label = find_label(header, &columns->label_name);
    if (reader->labels == MF_LABELS_IGNORED)
        return MF_OK;
    MF_TRY(find_sole_column(header, columns->label_name, &columns->label, reader->error));
    if (columns->label == MF_NO_COLUMN)
        return MF_FAIL(reader->error, MF_ERROR_INVALID,
                       "row %u: no column is called label, class or emotion, and learning needs "
                       "the right answer for each row",
                       header->number);
    note_ignored_columns(header, columns, reader->dataset);
    return MF_OK;
}

mf_status mf_read_row(mf_table_reader *reader, const mf_row *row, const mf_columns *columns)
{
    if (row->filled > columns->count)
        return MF_FAIL(reader->error, MF_ERROR_INVALID,
                       "row %u has %zu cells, but the table has %zu columns; a cell that holds "
                       "the separator, such as a decimal comma, needs quotes",
                       row->number, row->filled, columns->count);
    mf_dataset *dataset = reader->dataset;
    double inputs[MF_MAX_MODEL_INPUTS];
    for (uint32_t i = 0; i < dataset->signature.input_count; i++) {
        const char *cell = mf_row_cell(row, columns->inputs[i]);
        const char *quote = *cell ? "\"" : "";
        if (!mf_parse_input(dataset, cell, &inputs[i]) || !mf_allows_input(dataset, i, inputs[i]))
            return MF_FAIL(reader->error, MF_ERROR_INVALID,
                           "row %u, column %zu (%s) is %s%.60s%s; it must be %s%s", row->number,
                           columns->inputs[i] + 1, dataset->signature.inputs[i], quote,
                           *cell ? cell : "empty", quote, mf_input_choices(dataset, i),
                           dataset->count == 0 && !dataset->is_plain &&
                                   reader->labels != MF_LABELS_IGNORED
                               ? ", or the column must be left out of --inputs"
                               : "");
        if (!dataset->is_plain)
            mf_note_marks(reader, cell, row->number, dataset->signature.inputs[i]);
    }
    mf_emotion label = MF_NO_LABEL;
    mf_status status = reader->labels == MF_LABELS_IGNORED
                           ? MF_OK
                           : mf_read_label(reader, mf_row_cell(row, columns->label), &label);
    if (status == MF_OK)
        return mf_dataset_append(dataset, inputs, label, row->number, reader->error);
    mf_error_prefix(reader->error, "row %u, column %zu (%s) ", row->number, columns->label + 1,
                    columns->label_name);
    return status;
}
