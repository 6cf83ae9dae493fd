/* Reads WEKA's ARFF tables. The attributes act as the header, and rows may be dense or sparse. */
#include "learn/rows.h"

#include <string.h>
#include <strings.h>

typedef struct arff {
    mf_table_reader *reader;
    mf_row row;      /* the names of the attributes, and then each row of data */
    mf_row defaults; /* what a sparse row means by leaving an attribute out */
    mf_columns columns;
    bool has_weights;
} arff;

static bool starts_with(const char *line, const char *keyword)
{
    return strncasecmp(line, keyword, strlen(keyword)) == 0;
}

static char *skip_spaces(char *text)
{
    return text + strspn(text, " \t");
}

bool mf_is_arff(const char *text)
{
    for (text += strspn(text, " \t\n"); *text == '%'; text += strspn(text, " \t\n"))
        text += strcspn(text, "\n");
    return starts_with(text, "@relation") || starts_with(text, "@attribute");
}

/* Adds the value at `*cursor` to a row. It runs up to one of `ends`, outside quotes. */
static void take_value(char **cursor, const char *ends, mf_row *row)
{
    char *value = skip_spaces(*cursor);
    size_t length = 0;
    if (*value == '\'' || *value == '"')
        for (length = 1; value[length] && value[length] != *value; length++)
            length += value[length] == '\\' && value[length + 1];
    length += strcspn(value + length, ends);
    mf_row_add_cell(row, value, length);
    *cursor = skip_spaces(value + length);
}

static char *skip_comma(char *text)
{
    return skip_spaces(text + (*text == ','));
}

/* A nominal attribute that is left out has its first value, and any other is 0. */
static void read_attribute(arff *a, char *line)
{
    take_value(&line, " \t{", &a->row);
    if (*line++ == '{')
        take_value(&line, ", \t}", &a->defaults);
    else
        mf_row_add_cell(&a->defaults, "0", 1);
}

static mf_status bad_row(const arff *a, const char *at, const char *expected)
{
    return MF_FAIL(a->reader->error, MF_ERROR_INVALID, "row %u has \"%.40s\" where %s is expected",
                   a->row.number, at, expected);
}

/* Adds the defaults of the attributes before `end`. `*next` is the default of the next one. */
static void fill_defaults(arff *a, size_t end, const char **next)
{
    for (size_t column = a->row.count; column < end; column++, *next += strlen(*next) + 1)
        mf_row_add_cell(&a->row, *next, strlen(*next));
}

/* A sparse row is "{0 60, 2 10, 4 anger}": attributes by their numbers, in rising order. */
static mf_status split_sparse(arff *a, char **cursor)
{
    const char *next_default = a->defaults.cells.bytes;
    char *at = skip_spaces(*cursor + 1);
    while (*at != '}') {
        uint32_t index = 0;
        const char *word = mf_take_word(&at);
        if (!mf_parse_count(word, &index) || index < a->row.count || index >= a->defaults.count)
            return bad_row(a, word ? word : "", "a closing brace or a later attribute's number");
        fill_defaults(a, index, &next_default);
        take_value(&at, ", \t}", &a->row);
        if (a->row.cells.failed)
            return MF_FAIL_MEMORY(a->reader->error);
        next_default += strlen(next_default) + 1;
        at = skip_comma(at);
    }
    fill_defaults(a, a->defaults.count, &next_default);
    *cursor = skip_comma(skip_spaces(at + 1));
    return MF_OK;
}

/* A row may end with its weight in braces, and then with a comment. */
static mf_status read_ending(arff *a, char *at)
{
    char *close = *at == '{' ? strchr(at, '}') : NULL;
    if (close) {
        *close = '\0';
        char *inside = at + 1;
        const char *word = mf_take_word(&inside);
        double weight = 0;
        if (!mf_parse_number(word, &weight) || mf_take_word(&inside))
            return bad_row(a, at + 1, "a weight");
        a->has_weights = a->has_weights || weight != 1;
        at = skip_spaces(close + 1);
    }
    return *at && *at != '%' ? bad_row(a, at, "a weight such as {2} or the end of the row") : MF_OK;
}

static mf_status read_data(arff *a, char *line)
{
    mf_row_clear(&a->row);
    if (*line == '{')
        MF_TRY(split_sparse(a, &line));
    else
        for (; *line && *line != '%' && *line != '{'; line = skip_comma(line))
            take_value(&line, ", \t%{", &a->row);
    if (a->row.cells.failed)
        return MF_FAIL_MEMORY(a->reader->error);
    MF_TRY(read_ending(a, line));
    return mf_read_row(a->reader, &a->row, &a->columns);
}

static mf_status read_lines(arff *a, char *cursor)
{
    bool in_data = false;
    for (char *line = NULL; (line = mf_take_line(&cursor));) {
        a->row.number++;
        line = skip_spaces(line);
        if (!*line || *line == '%')
            continue;
        if (in_data) {
            MF_TRY(read_data(a, line));
        } else if (starts_with(line, "@attribute")) {
            read_attribute(a, line + strlen("@attribute"));
        } else if (starts_with(line, "@data")) {
            if (a->row.cells.failed || a->defaults.cells.failed)
                return MF_FAIL_MEMORY(a->reader->error);
            MF_TRY(mf_read_header(a->reader, &a->row, &a->columns));
            in_data = true;
        }
    }
    return in_data ? MF_OK
                   : MF_FAIL(a->reader->error, MF_ERROR_INVALID, "an ARFF file with no @data line");
}

mf_status mf_read_arff(mf_table_reader *reader, mf_text *text)
{
    arff a = {.reader = reader};
    mf_status status = read_lines(&a, text->bytes);
    if (a.has_weights && reader->labels != MF_LABELS_IGNORED)
        mf_text_print(&reader->dataset->warnings,
                      "the weights of the rows are ignored; to make a row count more, repeat it\n");
    mf_text_free(&a.row.cells);
    mf_text_free(&a.defaults.cells);
    return status;
}
