/* CSV and its relatives. The separator is the one under which a row names the scores; all above
 * that row is a title. A table with no header has the scores in their usual order. */
#include "learn/rows.h"

#include <csv.h>
#include <string.h>

/* How much of a file is searched for its header. */
#define HEAD_SIZE 65536U

static const char separators[] = ",;\t|";

typedef struct scan scan;
typedef void row_handler(scan *s);

struct scan {
    const mf_table_reader *reader;
    row_handler *handle;
    mf_row row;
    mf_status status;
    mf_error *error;

    /* The best start so far: a header that names `names` scores, or else a first row of numbers. */
    uint32_t names, header_row, rows_seen;
    bool starts_with_scores;
    mf_columns columns;
};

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
        s->handle(s);
    mf_row_clear(&s->row);
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

/* Returns false if a quote is left open. */
static bool run(scan *s, const char *bytes, size_t size, char separator)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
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

static bool is_comment(const mf_row *row)
{
    return row->cells.bytes[0] == '#' && !mf_is_digit(row->cells.bytes[1]);
}

static bool is_row_of_scores(const mf_row *row)
{
    const char *cell = row->cells.bytes;
    double number = 0;
    if (row->filled < MF_SCORE_COUNT || row->filled > MF_SCORE_COUNT + 1)
        return false;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++, cell += strlen(cell) + 1)
        if (!mf_parse_cell_number(cell, &number))
            return false;
    return true;
}

static void look_for_start(scan *s)
{
    /* One name alone may well be a label. */
    uint32_t names = mf_count_score_names(&s->row);
    if (names > 1 && names > s->names) {
        s->names = names;
        s->header_row = s->row.number;
    }
    if (!is_comment(&s->row) && s->rows_seen++ == 0)
        s->starts_with_scores = is_row_of_scores(&s->row);
}

static void read_row(scan *s)
{
    if (s->row.number < s->header_row)
        return;

    /* Joined files repeat their header, perhaps in another order. */
    if (s->row.number == s->header_row || mf_count_score_names(&s->row) == MF_SCORE_COUNT)
        s->status = mf_read_header(s->reader, &s->row, &s->columns, s->error);
    else if (!is_comment(&s->row) || s->row.filled >= MF_SCORE_COUNT)
        s->status = mf_read_row(s->reader, &s->row, &s->columns, s->error);
}

static uint32_t merit(const scan *s)
{
    return 2 * s->names + s->starts_with_scores;
}

mf_status mf_read_delimited(const mf_table_reader *reader, const mf_text *text, mf_error *error)
{
    scan best = {0};
    char separator = ',';
    for (const char *candidate = separators; *candidate; candidate++) {
        scan trial = {.handle = look_for_start, .error = error};
        run(&trial, text->bytes, text->size < HEAD_SIZE ? text->size : HEAD_SIZE, *candidate);
        MF_TRY(trial.status);
        if (merit(&trial) > merit(&best)) {
            best = trial;
            separator = *candidate;
        }
    }
    if (merit(&best) == 0)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "not a table of scores: no row has the columns anger, distress, fear and "
                       "joy, separated by commas, semicolons or tabs (with no header, a row must "
                       "be just those four and perhaps a label)");

    scan s = {.reader = reader,
              .handle = read_row,
              .error = error,
              .header_row = best.header_row,
              .columns = {{0, 1, 2, 3}, MF_SCORE_COUNT, "label", MF_SCORE_COUNT + 1}};
    bool closed = run(&s, text->bytes, text->size, separator);
    if (s.status == MF_OK && !closed)
        return MF_FAIL(error, MF_ERROR_INVALID, "row %u: a quote is never closed",
                       s.row.number + 1);
    return s.status;
}
