/* Finds a table's columns by their names, and parses the cells of each row. */
#include "learn/rows.h"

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
    if (strncasecmp(cell, name, length) != 0)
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

uint32_t mf_count_score_names(const mf_row *row)
{
    uint32_t count = 0;
    size_t tied = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        count += find_column(row, MF_SCORE_NAME(s), &tied) != MF_NO_COLUMN;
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

bool mf_has_usual_order(const mf_row *header)
{
    size_t tied = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        if (find_column(header, MF_SCORE_NAME(s), &tied) != s)
            return false;
    const char *name = NULL;
    size_t label = find_label(header, &name);
    return label == MF_NO_COLUMN || label == MF_SCORE_COUNT;
}

/* Lists the unused columns of the first header that has any. An unnamed one holds row numbers. */
static void note_ignored_columns(const mf_row *header, const mf_columns *columns, mf_text *names)
{
    if (names->size > 0)
        return;
    const char *cell = header->cells.bytes;
    for (size_t column = 0; column < header->count; column++, cell = next_cell(cell)) {
        bool is_used = column == columns->label;
        for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
            is_used = is_used || column == columns->scores[s];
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

mf_status mf_read_header(mf_table_reader *reader, const mf_row *header, mf_columns *columns)
{
    *columns = (mf_columns){.count = header->count};
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        MF_TRY(find_sole_column(header, MF_SCORE_NAME(s), &columns->scores[s], reader->error));
        if (columns->scores[s] == MF_NO_COLUMN)
            return MF_FAIL(reader->error, MF_ERROR_INVALID,
                           "row %u: no column is called %s; the header needs anger, distress, "
                           "fear and joy",
                           header->number, MF_SCORE_NAME(s));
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
    note_ignored_columns(header, columns, &reader->dataset->ignored_columns);
    return MF_OK;
}

bool mf_parse_cell_number(const char *cell, double *number)
{
    char plain[48];
    size_t length = strlen(cell);
    if (length >= sizeof plain)
        return false;
    memcpy(plain, cell, length + 1);
    if (length > 0 && plain[length - 1] == '%')
        for (plain[--length] = '\0'; length > 0 && plain[length - 1] == ' ';)
            plain[--length] = '\0';

    /* No score reaches a thousand, so a comma cannot be grouping digits. */
    char *comma = strchr(plain, ',');
    if (comma)
        *comma = '.';
    return mf_parse_number(plain, number);
}

static mf_status bad_cell(const mf_row *row, size_t column, const char *name, const char *allowed,
                          mf_error *error)
{
    const char *cell = mf_row_cell(row, column);
    const char *quote = *cell ? "\"" : "";
    return MF_FAIL(error, MF_ERROR_INVALID, "row %u, column %zu (%s) is %s%.60s%s; it must be %s",
                   row->number, column + 1, name, quote, *cell ? cell : "empty", quote, allowed);
}

mf_status mf_read_row(mf_table_reader *reader, const mf_row *row, const mf_columns *columns)
{
    if (row->filled > columns->count)
        return MF_FAIL(reader->error, MF_ERROR_INVALID,
                       "row %u has %zu cells, but the table has %zu columns; a cell that holds "
                       "the separator, such as a decimal comma, needs quotes",
                       row->number, row->filled, columns->count);
    mf_example example = {.label = MF_NO_LABEL, .row = row->number};
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        double *score = &example.scores[s];
        if (!mf_parse_cell_number(mf_row_cell(row, columns->scores[s]), score) || *score < 0 ||
            *score > 100)
            return bad_cell(row, columns->scores[s], MF_SCORE_NAME(s), "a number from 0 to 100",
                            reader->error);
    }
    const char *label = mf_row_cell(row, columns->label);
    if (reader->labels != MF_LABELS_IGNORED && !mf_read_label(reader, label, &example.label))
        return bad_cell(row, columns->label, columns->label_name, mf_label_choices(reader, label),
                        reader->error);
    return mf_dataset_append(reader->dataset, example, reader->error);
}
