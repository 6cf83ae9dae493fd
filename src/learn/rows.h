/* From the cells of a table to examples: what the readers of all formats share. Messages say
 * where in the file, and the caller names the file. */
#ifndef MF_LEARN_ROWS_H
#define MF_LEARN_ROWS_H

#include "files/text.h"
#include "moodflock/dataset.h"

#define MF_NO_COLUMN SIZE_MAX

/* The cells of a row, each trimmed and ended by a NUL, one after another. */
typedef struct mf_row {
    mf_text cells;
    size_t count;
    size_t filled; /* the cells up to the last one that is not empty */
    uint32_t number;
} mf_row;

/* Where the scores and the label stand. */
typedef struct mf_columns {
    size_t scores[MF_SCORE_COUNT];
    size_t label;
    const char *label_name;
    size_t count;
} mf_columns;

typedef struct mf_table_reader {
    mf_dataset *dataset;
    mf_label_need labels;
} mf_table_reader;

void mf_row_add_cell(mf_row *row, const char *bytes, size_t size);
void mf_row_clear(mf_row *row);

/* How many of the four scores a row names. */
uint32_t mf_count_score_names(const mf_row *row);

/* Finds the columns by the names in a header. */
mf_status mf_read_header(const mf_table_reader *reader, const mf_row *header, mf_columns *columns,
                         mf_error *error);

mf_status mf_read_row(const mf_table_reader *reader, const mf_row *row, const mf_columns *columns,
                      mf_error *error);

/* Reads a number as a spreadsheet may show it: with a decimal comma or a percent sign. */
bool mf_parse_cell_number(const char *cell, double *number);

/* Reads a class by its name, in any case, or its number. */
bool mf_parse_label(const char *cell, mf_emotion *label);

/* Adds an example that has been checked. */
mf_status mf_dataset_append(mf_dataset *dataset, mf_example example, mf_error *error);

/* The readers. They may change the text. */
bool mf_is_arff(const char *text);
bool mf_is_libsvm(const char *text);
mf_status mf_read_arff(const mf_table_reader *reader, mf_text *text, mf_error *error);
mf_status mf_read_libsvm(const mf_table_reader *reader, mf_text *text, mf_error *error);
mf_status mf_read_delimited(const mf_table_reader *reader, const mf_text *text, mf_error *error);

#define MF_LABEL_CHOICES "anger, distress, fear, joy or undetermined, or a number from 1 to 5"

#endif
