/* What the readers of all table formats share: turning rows of cells into examples. Their errors
 * give the row and column, and the caller adds the file's name. */
#ifndef MF_LEARN_ROWS_H
#define MF_LEARN_ROWS_H

#include "learn/dataset.h"

#define MF_NO_COLUMN SIZE_MAX

/* The cells of a row, each trimmed and ended by a NUL, one after another. */
typedef struct mf_row {
    mf_text cells;
    size_t count;
    size_t filled; /* the cells up to the last one that is not empty */
    uint32_t number;
} mf_row;

/* The column numbers of the inputs and the label. */
typedef struct mf_columns {
    size_t inputs[MF_MAX_MODEL_INPUTS];
    size_t label;
    const char *label_name;
    size_t count;
} mf_columns;

typedef struct mf_table_reader {
    mf_dataset *dataset;
    mf_label_need labels;
    mf_error *error;
    bool takes_any_class;  /* whether each new label adds a class */
    bool has_named_labels; /* whether any label was a name */
    bool has_weka_labels;  /* whether all were written as "2.0", in a LIBSVM table */

    /* For telling a decimal mark from one between thousands. Index 0 is the comma, and 1 the point.
     */
    bool has_decimals[2]; /* some cell can only have the mark as a decimal one */
    mf_error in_doubt[2]; /* the first cell such as 1,250, which could have it as either */
    bool has_semicolons;  /* between its cells, as where the comma is the decimal mark */
} mf_table_reader;

void mf_row_add_cell(mf_row *row, const char *bytes, size_t size);
void mf_row_clear(mf_row *row);

/* A short row has empty cells at its end. */
const char *mf_row_cell(const mf_row *row, size_t column);

/* How many of a dataset's inputs a row names. */
uint32_t mf_count_input_names(const mf_dataset *dataset, const mf_row *row);

bool mf_names_label(const mf_row *row);

/* Whether a header starts with the inputs in their order, and has any label right after. */
bool mf_has_usual_order(const mf_dataset *dataset, const mf_row *header);

/* Finds the columns by the names in a header. */
mf_status mf_read_header(mf_table_reader *reader, const mf_row *header, mf_columns *columns);

mf_status mf_read_row(mf_table_reader *reader, const mf_row *row, const mf_columns *columns);

/* Reads a number as a spreadsheet may show it: with a decimal comma or a percent sign. */
bool mf_parse_cell_number(const char *cell, double *number);

/* The same for an input, which outside a plain dataset may also be true, false, yes or no. */
bool mf_parse_input(const mf_dataset *dataset, const char *cell, double *number);

/* The first notes how a cell of an input uses the comma or the point. After the last row, the
 * second fails if a number such as 1,250 could mean two things. */
void mf_note_marks(mf_table_reader *reader, const char *cell, uint32_t row, const char *input);
mf_status mf_check_digit_groups(const mf_table_reader *reader);

/* Reads a class by its name, in any case, or its number. */
bool mf_parse_label(const mf_table_reader *reader, const char *cell, mf_emotion *label);

/* The same for the label of a row, whose form is noted for mf_check_numbering. The caller puts the
 * cell's place in front of an error. */
mf_status mf_read_label(mf_table_reader *reader, const char *cell, mf_emotion *label);

/* After the last row: fails or warns if the classes may be numbered from 0. */
mf_status mf_check_numbering(const mf_table_reader *reader);

/* Each format has a reader, which may change the text. */
bool mf_is_arff(const char *text);
bool mf_is_libsvm(const mf_table_reader *reader, const char *text);
mf_status mf_read_arff(mf_table_reader *reader, mf_text *text);
mf_status mf_read_libsvm(mf_table_reader *reader, mf_text *text);
mf_status mf_read_delimited(mf_table_reader *reader, const mf_text *text);

#endif
