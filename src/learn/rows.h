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

/* The column numbers of the scores and the label. */
typedef struct mf_columns {
    size_t scores[MF_SCORE_COUNT];
    size_t label;
    const char *label_name;
    size_t count;
} mf_columns;

typedef struct mf_table_reader {
    mf_dataset *dataset;
    mf_label_need labels;
    mf_error *error;
    bool has_named_labels; /* whether any label was a name */
    bool has_weka_labels;  /* whether all were written as "2.0", in a LIBSVM table */
} mf_table_reader;

#define MF_SCORE_NAME(score) mf_emotion_name((mf_emotion)(MF_ANGER + (score)))

void mf_row_add_cell(mf_row *row, const char *bytes, size_t size);
void mf_row_clear(mf_row *row);

/* A short row has empty cells at its end. */
const char *mf_row_cell(const mf_row *row, size_t column);

/* How many of the four scores a row names. */
uint32_t mf_count_score_names(const mf_row *row);

/* Whether a header starts with anger, distress, fear and joy, and has any label right after. */
bool mf_has_usual_order(const mf_row *header);

/* Finds the columns by the names in a header. */
mf_status mf_read_header(mf_table_reader *reader, const mf_row *header, mf_columns *columns);

mf_status mf_read_row(mf_table_reader *reader, const mf_row *row, const mf_columns *columns);

/* Reads a number as a spreadsheet may show it: with a decimal comma or a percent sign. */
bool mf_parse_cell_number(const char *cell, double *number);

/* Reads a class by its name, in any case, or its number. */
bool mf_parse_label(const mf_table_reader *reader, const char *cell, mf_emotion *label);

/* The same for the label of a row, whose form is noted for mf_check_numbering. */
bool mf_read_label(mf_table_reader *reader, const char *cell, mf_emotion *label);

/* Describes the allowed labels, for the error about a cell that is not one of them. */
const char *mf_label_choices(const mf_table_reader *reader, const char *cell);

/* After the last row: fails or warns if the classes may be numbered from 0. */
mf_status mf_check_numbering(const mf_table_reader *reader);

/* Each format has a reader, which may change the text. */
bool mf_is_arff(const char *text);
bool mf_is_libsvm(const char *text);
mf_status mf_read_arff(mf_table_reader *reader, mf_text *text);
mf_status mf_read_libsvm(mf_table_reader *reader, mf_text *text);
mf_status mf_read_delimited(mf_table_reader *reader, const mf_text *text);

#endif
