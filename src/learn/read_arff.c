/* WEKA's ARFF: the attributes are the header, and a row is a line. */
#include "learn/rows.h"

#include <string.h>
#include <strings.h>

static bool starts_with(const char *line, const char *keyword)
{
    return strncasecmp(line, keyword, strlen(keyword)) == 0;
}

bool mf_is_arff(const char *text)
{
    for (text += strspn(text, " \t\n"); *text == '%'; text += strspn(text, " \t\n"))
        text += strcspn(text, "\n");
    return starts_with(text, "@relation") || starts_with(text, "@attribute");
}

/* The length of a value: up to one of `ends`, outside quotes. */
static size_t value_length(const char *value, const char *ends)
{
    size_t length = 0;
    if (*value == '\'' || *value == '"')
        for (length = 1; value[length] && value[length] != *value; length++)
            length += value[length] == '\\' && value[length + 1];
    return length + strcspn(value + length, ends);
}

static void split_values(const char *line, mf_row *row)
{
    while (*line && *line != '%') {
        size_t length = value_length(line, ", \t%");
        mf_row_add_cell(row, line, length);
        line += length + strspn(line + length, " \t");
        line += *line == ',';
        line += strspn(line, " \t");
    }
}

static mf_status read_lines(const mf_table_reader *reader, char *cursor, mf_row *row,
                            mf_error *error)
{
    mf_columns columns = {0};
    bool in_data = false;
    for (char *line = NULL; (line = mf_take_line(&cursor)) && !row->cells.failed;) {
        row->number++;
        line += strspn(line, " \t");
        if (!*line || *line == '%')
            continue;
        if (in_data && *line == '{')
            return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                           "row %u is sparse; write every value, as WEKA's filter "
                           "SparseToNonSparse does",
                           row->number);
        if (in_data) {
            mf_row_clear(row);
            split_values(line, row);
            MF_TRY(mf_read_row(reader, row, &columns, error));
        } else if (starts_with(line, "@attribute")) {
            line += strlen("@attribute");
            line += strspn(line, " \t");
            mf_row_add_cell(row, line, value_length(line, " \t{"));
        } else if (starts_with(line, "@data")) {
            MF_TRY(mf_read_header(reader, row, &columns, error));
            in_data = true;
        }
    }
    if (row->cells.failed)
        return MF_FAIL_MEMORY(error);
    return in_data ? MF_OK : MF_FAIL(error, MF_ERROR_INVALID, "an ARFF file with no @data line");
}

mf_status mf_read_arff(const mf_table_reader *reader, mf_text *text, mf_error *error)
{
    mf_row row = {0};
    mf_status status = read_lines(reader, text->bytes, &row, error);
    mf_text_free(&row.cells);
    return status;
}
