/* Datasets for training and testing models (libmoodflock_learn). Each row, or example, has four
 * scores from 0 to 100 and a label: the class that a model should answer for those scores. */
#ifndef MOODFLOCK_DATASET_H
#define MOODFLOCK_DATASET_H

#include "moodflock/emotion.h"

MF_BEGIN_C

typedef struct mf_dataset mf_dataset;

/* The label of a row that has none. */
#define MF_NO_LABEL MF_NATURE

typedef struct mf_example {
    double scores[MF_SCORE_COUNT];
    mf_emotion label; /* a class, or MF_NO_LABEL */
    uint32_t row;     /* its row in the file, counted from 1 as in a spreadsheet */
} mf_example;

typedef enum mf_dataset_format {
    MF_DATASET_CSV = 0,
    MF_DATASET_ARFF = 1,
    MF_DATASET_LIBSVM = 2
} mf_dataset_format;

/* Whether a table must have labels, and how to read those that are numbers. */
typedef enum mf_label_need {
    MF_LABELS_REQUIRED = 0, /* anger is 1; a file that WEKA may have numbered from 0 is refused */
    MF_LABELS_IGNORED = 1,
    MF_LABELS_FROM_ZERO = 2, /* required, and anger is 0 */
    MF_LABELS_FROM_ONE = 3   /* required, and anger is 1 whatever wrote the file */
} mf_label_need;

/* Makes an empty dataset. */
MF_API mf_status mf_dataset_create(mf_dataset **dataset, mf_error *error);

/* Makes the paper's dataset: all 14,641 patterns, which are the combinations of four scores in
 * steps of 10, each labeled by mf_strongest_emotion. */
MF_API mf_status mf_dataset_of_patterns(mf_dataset **dataset, mf_error *error);

/* Reads a file, or standard input for "-". The format (CSV, TSV, ARFF or LIBSVM) is detected from
 * the content. mf_dataset_review warns about anything in the file that was left out. */
MF_API mf_status mf_dataset_read(const char *path, mf_label_need labels, mf_dataset **dataset,
                                 mf_error *error);

/* The same from memory. `name` is for messages. */
MF_API mf_status mf_dataset_parse(const char *text, size_t size, const char *name,
                                  mf_label_need labels, mf_dataset **dataset, mf_error *error);

/* Writes a file, or standard output for "-". On failure an old file stays as it was. */
MF_API mf_status mf_dataset_write(const mf_dataset *dataset, mf_dataset_format format,
                                  const char *path, mf_error *error);

/* NULL is allowed. */
MF_API void mf_dataset_destroy(mf_dataset *dataset);

MF_API mf_status mf_dataset_add(mf_dataset *dataset, const double scores[MF_SCORE_COUNT],
                                mf_emotion label, mf_error *error);

MF_API uint32_t mf_dataset_count(const mf_dataset *dataset);

/* An example, or NULL past the last. Valid until the dataset changes. */
MF_API const mf_example *mf_dataset_at(const mf_dataset *dataset, uint32_t index);

MF_END_C
#endif
