/* Reads the numbers in a table's cells, as spreadsheets of any country show them. */
#include "learn/rows.h"

#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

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

    char *comma = strchr(plain, ',');
    if (comma)
        *comma = '.';
    return mf_parse_number(plain, number);
}

bool mf_parse_input(const mf_dataset *dataset, const char *cell, double *number)
{
    static const char *const switches[] = {"false", "true", "no", "yes"};
    for (size_t i = 0; !dataset->is_plain && i < MF_COUNT_OF(switches); i++) {
        *number = (double)(i % 2);
        if (strcasecmp(cell, switches[i]) == 0)
            return true;
    }
    return mf_parse_cell_number(cell, number);
}

void mf_note_marks(mf_table_reader *reader, const char *cell, uint32_t row, const char *input)
{
    const char *digits = cell + strspn(cell, "+-");
    size_t whole = strspn(digits, DIGITS);
    const char *mark = digits + whole;
    if (*mark != ',' && *mark != '.')
        return;
    size_t which = *mark == '.';

    /* No score reaches a thousand. */
    if (whole == 0 || whole > 3 || *digits == '0' || strspn(mark + 1, DIGITS) != 3 ||
        mf_names_score(input))
        reader->has_decimals[which] = true;
    else if (reader->in_doubt[which].status == MF_OK)
        mf_error_write(
            &reader->in_doubt[which], MF_ERROR_INVALID,
            "row %u: %s is \"%s\", where the %s could mark decimals or thousands; save the table "
            "with no separator of thousands, or with another number of decimals",
            row, input, cell, which ? "point" : "comma");
}

mf_status mf_check_digit_groups(const mf_table_reader *reader)
{
    const bool *has_decimals = reader->has_decimals;
    const bool is_decimal[] = {has_decimals[0] && !has_decimals[1],
                               has_decimals[1] || !(has_decimals[0] || reader->has_semicolons)};
    for (size_t which = 0; which < 2; which++)
        if (reader->in_doubt[which].status != MF_OK && !is_decimal[which])
            return MF_FAIL(reader->error, MF_ERROR_INVALID, "%s", reader->in_doubt[which].message);
    return MF_OK;
}
