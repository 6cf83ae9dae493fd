/* Reads CSV and TSV tables. A first pass tries each separator to find a header that names the
 * inputs; text above it is a title. Without a header, they are in the order of the signature. */
#include "learn/rows.h"

#include "base/numbers.h"

#include <csv.h>
#include <math.h>
#include <string.h>

/* How much of a file is searched for its header. */
#define HEAD_SIZE 65536U

static const char separators[] = ",;\t|";

/* What the head of a file looks like under one separator. Row numbers are 0 if there is none. */
typedef struct layout {
    char separator;
    uint32_t header_row, names; /* the best header, and how many columns it names */
    bool is_header_commented, has_usual_order;
    size_t header_cells;
    uint32_t first_data_row, rows_seen;
    uint32_t first_scores; /* numeric inputs in the first row, unless it has extra cells */
} layout;

typedef struct scan {
    mf_table_reader *reader;
    mf_status (*handle)(struct scan *s); /* called for each row that is not blank */
    mf_row row;
    mf_status status;
    mf_error *error;

    layout layout;
    mf_columns columns;
    bool has_header; /* whether a header has been read yet */

    /* Rows such as "#7,80,10,40,0,fear" are comments, unless all rows have ids of that form. */
    bool reads_hash_ids;
    uint32_t hash_ids, first_hash_id;
} scan;

static void on_cell(void *bytes, size_t size, void *context)
{
    mf_row_add_cell(&((scan *)context)->row, bytes, size);
}

static void on_row(int ending, void *context)
{
    (void)ending;
    scan *s = context;
    s->row.number++;
    if (s->row.cells.failed)
        s->status = MF_FAIL_MEMORY(s->error);
    if (s->status == MF_OK && s->row.filled > 0)
        s->status = s->handle(s);
    mf_row_clear(&s->row);
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

/* Returns false if a quote is left open. */
static bool parse_csv(scan *s, const char *bytes, size_t size)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)s->layout.separator);
    csv_set_space_func(&parser, is_space);
    csv_set_blk_size(&parser, 1U << 16);
    if (csv_parse(&parser, bytes, size, on_cell, on_row, s) != size)
        s->status = MF_FAIL_MEMORY(s->error);

    /* Stray quotes within a cell are tolerated, but not one that swallows the rest of the file. */
    csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    bool closed = csv_fini(&parser, on_cell, on_row, s) == 0;
    csv_free(&parser);
    mf_text_free(&s->row.cells);
    return closed;
}

static bool starts_with_hash(const mf_row *row)
{
    return row->cells.bytes[0] == '#';
}

/* A view of a row without the marks that make it a comment. */
static mf_row uncommented(const mf_row *row)
{
    mf_row view = *row;
    size_t marks = strspn(row->cells.bytes, "# ");
    view.cells.bytes += marks;
    view.cells.size -= marks;
    return view;
}

static uint32_t input_count(const scan *s)
{
    return s->reader->dataset->signature.input_count;
}

/* All inputs but one are enough, so that a row with one mistyped cell is still taken for data. */
static uint32_t enough_numbers(const scan *s)
{
    return mf_max_u32(input_count(s), 2) - 1;
}

static mf_columns usual_columns(const scan *s)
{
    mf_columns columns = {.label = input_count(s), "label", input_count(s) + 1};
    for (size_t i = 0; i < input_count(s); i++)
        columns.inputs[i] = i;
    return columns;
}

static bool is_number(const scan *s, const mf_row *row, size_t column)
{
    return mf_parse_input(s->reader->dataset, mf_row_cell(row, column), &(double){0});
}

static uint32_t count_numeric_inputs(const scan *s, const mf_row *row, const mf_columns *columns)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < input_count(s); i++)
        count += is_number(s, row, columns->inputs[i]);
    return count;
}

static bool looks_like_data(const scan *s, const mf_row *row)
{
    const mf_dataset *dataset = s->reader->dataset;
    uint32_t numbers = 0;
    const char *cell = row->cells.bytes;
    for (size_t column = 0; column < row->filled; column++, cell += strlen(cell) + 1) {
        double number = 0;
        numbers += mf_parse_input(dataset, cell, &number) &&
                   (!dataset->is_plain || (number >= 0 && number <= 100));
    }
    return numbers >= enough_numbers(s);
}

/* Counts the columns that a possible header names. One name of a score alone may well be a label.
 */
static uint32_t count_names(const scan *s, const mf_row *row)
{
    uint32_t names = mf_count_input_names(s->reader->dataset, row);
    if (s->reader->dataset->is_plain)
        return names > 1 ? names : 0;
    if (looks_like_data(s, row))
        return 0;
    if (input_count(s) == 0)
        return mf_names_label(row) && row->filled > 1 ? 2 : 0;
    return names + mf_names_label(row);
}

static bool names_all_inputs(const scan *s, const mf_row *row)
{
    return mf_count_input_names(s->reader->dataset, row) == input_count(s) &&
           count_names(s, row) > 0;
}

/* Ranks a possible header. It may be a comment, as NumPy writes it, but a plain one ranks
 * higher. */
static uint32_t header_score(uint32_t names, bool is_commented)
{
    return names > 0 ? 2 * names - is_commented : 0;
}

static uint32_t layout_score(const layout *l)
{
    return (MF_MAX_MODEL_INPUTS + 1) * header_score(l->names, l->is_header_commented) +
           l->first_scores;
}

static mf_status detect_layout(scan *s)
{
    layout *l = &s->layout;
    bool is_comment = starts_with_hash(&s->row);
    mf_row row = uncommented(&s->row);
    uint32_t names = is_comment && !names_all_inputs(s, &row) ? 0 : count_names(s, &row);
    if (header_score(names, is_comment) > header_score(l->names, l->is_header_commented)) {
        l->header_row = row.number;
        l->names = names;
        l->is_header_commented = is_comment;
        l->has_usual_order = input_count(s) > 0 && mf_has_usual_order(s->reader->dataset, &row);
        l->header_cells = row.count;
    }
    if (is_comment)
        return MF_OK;
    if (l->first_data_row == 0 && looks_like_data(s, &row))
        l->first_data_row = row.number;
    mf_columns usual = usual_columns(s);
    uint32_t numbers = l->rows_seen++ == 0 && row.filled <= usual.count
                           ? count_numeric_inputs(s, &row, &usual)
                           : 0;
    l->first_scores = numbers >= enough_numbers(s) ? numbers : l->first_scores;
    return MF_OK;
}

/* Sorting a sheet moves its header down, and so does joining it to a file that has none. The rows
 * above mean the same in both cases only if the header has the usual order. */
static mf_status refuse_rows_above(uint32_t data_row, uint32_t header_row, mf_error *error)
{
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "row %u has scores, but the header is below it, in row %u; move the header to "
                   "the top, or begin the row with # if it is a title",
                   data_row, header_row);
}

/* Joined files repeat their header, perhaps in another order. */
static mf_status read_header(scan *s, const mf_row *header)
{
    const mf_example *first = mf_dataset_at(s->reader->dataset, 0);
    if (first && !s->has_header && !mf_has_usual_order(s->reader->dataset, header))
        return refuse_rows_above(first->row, header->number, s->error);
    s->has_header = true;
    return mf_read_header(s->reader, header, &s->columns);
}

/* Labels that are not needed are not read, so nothing else would notice a shift by one column. */
static mf_status check_last_column(const scan *s)
{
    const mf_signature *signature = &s->reader->dataset->signature;
    const char *cell = mf_row_cell(&s->row, signature->input_count);
    double number = 0;
    if (s->reader->labels != MF_LABELS_IGNORED || !mf_parse_cell_number(cell, &number) ||
        (number <= signature->class_count && number == floor(number)))
        return MF_OK;
    mf_error_write(s->error, MF_ERROR_INVALID,
                   "row %u has %u numbers, and the last, %.60s, is no class; with no header the "
                   "columns must be ",
                   s->row.number, signature->input_count + 1, cell);
    mf_append_names(s->error, signature->inputs, signature->input_count, ", ");
    mf_error_append(s->error, " and a label, so remove any column of row numbers, or add a header");
    return MF_ERROR_INVALID;
}

static mf_status read_data(scan *s)
{
    if (!s->has_header && s->layout.header_row == 0)
        MF_TRY(check_last_column(s));
    return mf_read_row(s->reader, &s->row, &s->columns);
}

/* Whether a row that starts with # looks like a row of scores, and not like a remark. */
static bool is_hashed_data(const scan *s)
{
    const char *start = s->row.cells.bytes;
    return start[strspn(start, "#")] != ' ' &&
           count_numeric_inputs(s, &s->row, &s->columns) >= enough_numbers(s);
}

/* The CSV parser knows no comments, so a quote in one can swallow the rows after it. */
static mf_status skip_comment(const scan *s)
{
    for (const char *at = s->row.cells.bytes, *end = at + s->row.cells.size;
         (at = memchr(at, '\n', (size_t)(end - at))); at++)
        if (strchr(at, s->layout.separator))
            return MF_FAIL(s->error, MF_ERROR_INVALID,
                           "row %u: a quote in this comment is not closed on its line",
                           s->row.number);
    return MF_OK;
}

/* If the first cell is a valid label or score without its #, the row was commented out. If not, it
 * holds a spreadsheet's error such as #N/A and must be refused. In any other column it is an id. */
static mf_status read_hashed_data(scan *s, const mf_row *rest)
{
    mf_emotion label = MF_NO_LABEL;
    if (s->columns.label == 0)
        return mf_parse_label(s->reader, rest->cells.bytes, &label) ? skip_comment(s)
                                                                    : read_data(s);
    for (uint32_t i = 0; i < input_count(s); i++)
        if (s->columns.inputs[i] == 0)
            return is_number(s, rest, 0) ? skip_comment(s) : read_data(s);
    if (s->hash_ids++ == 0)
        s->first_hash_id = rest->number;
    return s->reads_hash_ids ? read_data(s) : MF_OK;
}

static mf_status read_row(scan *s)
{
    const layout *l = &s->layout;
    bool is_above_data = l->first_data_row == 0 || s->row.number < l->first_data_row;
    if (s->row.number < l->header_row && is_above_data)
        return MF_OK;
    mf_row row = uncommented(&s->row);
    bool has_hash = starts_with_hash(&s->row);
    if (row.number == l->header_row ||
        ((!has_hash || l->is_header_commented) && input_count(s) > 0 && names_all_inputs(s, &row)))
        return read_header(s, &row);
    if (!has_hash)
        return read_data(s);
    return is_hashed_data(s) ? read_hashed_data(s, &row) : skip_comment(s);
}

static mf_status refuse_layout(const mf_table_reader *reader)
{
    const mf_signature *signature = &reader->dataset->signature;
    mf_error *error = reader->error;
    if (signature->input_count == 0)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "no row is a header with a column called label, class or emotion, separated "
                       "from the others by commas, semicolons or tabs");
    mf_error_write(error, MF_ERROR_INVALID, "not a table of %s: no row has the columns ",
                   reader->dataset->is_plain ? "scores" : "these inputs");
    mf_append_names(error, signature->inputs, signature->input_count, " and ");
    mf_error_append(error, ", separated by commas, semicolons or tabs (with no header, a row must "
                           "be just those and perhaps a label)");
    if (reader->dataset->is_plain && reader->labels != MF_LABELS_IGNORED)
        mf_error_append(error, "; name other columns with --inputs");
    return MF_ERROR_INVALID;
}

static mf_status find_layout(mf_table_reader *reader, const mf_text *text, layout *best)
{
    mf_error *error = reader->error;
    for (const char *separator = separators; *separator; separator++) {
        scan attempt = {reader, detect_layout, .error = error, .layout.separator = *separator};
        parse_csv(&attempt, text->bytes, text->size < HEAD_SIZE ? text->size : HEAD_SIZE);
        MF_TRY(attempt.status);
        if (layout_score(&attempt.layout) > layout_score(best))
            *best = attempt.layout;
    }
    if (layout_score(best) == 0)
        return refuse_layout(reader);
    if (best->first_data_row > 0 && best->first_data_row < best->header_row &&
        !best->has_usual_order)
        return refuse_rows_above(best->first_data_row, best->header_row, error);
    return MF_OK;
}

static mf_status read_rows(scan *s, const mf_text *text)
{
    s->row = (mf_row){0};
    s->has_header = false;
    s->columns = usual_columns(s);
    if (s->layout.header_cells > s->columns.count)
        s->columns.count = s->layout.header_cells;
    if (!parse_csv(s, text->bytes, text->size) && s->status == MF_OK)
        return MF_FAIL(s->error, MF_ERROR_INVALID, "row %u: a quote is never closed",
                       s->row.number + 1);
    return s->status;
}

mf_status mf_read_delimited(mf_table_reader *reader, const mf_text *text)
{
    scan s = {.reader = reader, .handle = read_row, .error = reader->error};
    MF_TRY(find_layout(reader, text, &s.layout));
    reader->has_semicolons = s.layout.separator == ';';
    MF_TRY(read_rows(&s, text));
    s.reads_hash_ids = s.hash_ids > 0 && mf_dataset_count(reader->dataset) == 0;
    if (s.reads_hash_ids)
        return read_rows(&s, text);
    if (s.hash_ids > 0)
        mf_text_print(&reader->dataset->warnings,
                      "rows that start with # are skipped as comments, though it may be part of "
                      "their ids: there are %u, and the first is row %u\n",
                      s.hash_ids, s.first_hash_id);
    return MF_OK;
}
