/* Datasets for training and testing models (libmoodflock_learn). Each row, or example, has inputs
 * and a label: the class that a model should answer for those inputs. In a plain dataset the inputs
 * are the four scores, from 0 to 100, and the classes run from MF_ANGER to MF_UNDETERMINED. Any
 * other names its own in a signature. A label is always 1 more than the index of its class. */
#ifndef MOODFLOCK_DATASET_H
#define MOODFLOCK_DATASET_H

#include "moodflock/classifier.h"

MF_BEGIN_C

typedef struct mf_dataset mf_dataset;

/* The label of a row that has none. */
#define MF_NO_LABEL MF_NATURE

typedef struct mf_example {
    double scores[MF_SCORE_COUNT]; /* of a plain dataset; 0 in any other */
    mf_emotion label;              /* a class, or MF_NO_LABEL */
    uint32_t row;                  /* its row in the file, counted from 1 as in a spreadsheet */
    const double *inputs;          /* of any dataset, in the order of its signature */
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

/* Fills a signature from two lists of names with commas between them. "all" leaves a count of 0,
 * which a reader fills from the table. NULL gives the four scores, or the five plain classes; with
 * other inputs, those classes are followed by calm. */
MF_API mf_status mf_signature_parse(const char *inputs, const char *classes,
                                    mf_signature *signature, mf_error *error);

MF_API bool mf_signature_is_plain(const mf_signature *signature);

/* Makes an empty, plain dataset. */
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

/* The same three for any signature. */
MF_API mf_status mf_dataset_create_as(const mf_signature *signature, mf_dataset **dataset,
                                      mf_error *error);
MF_API mf_status mf_dataset_read_as(const char *path, const mf_signature *signature,
                                    mf_label_need labels, mf_dataset **dataset, mf_error *error);
MF_API mf_status mf_dataset_parse_as(const char *text, size_t size, const char *name,
                                     const mf_signature *signature, mf_label_need labels,
                                     mf_dataset **dataset, mf_error *error);

/* Returns a dataset's names, with the range of each input in its rows. */
MF_API const mf_signature *mf_dataset_signature(const mf_dataset *dataset);

/* Writes a file, or standard output for "-". On failure an old file stays as it was. */
MF_API mf_status mf_dataset_write(const mf_dataset *dataset, mf_dataset_format format,
                                  const char *path, mf_error *error);

/* NULL is allowed. */
MF_API void mf_dataset_destroy(mf_dataset *dataset);

/* Adds a row, with a value for each input. */
MF_API mf_status mf_dataset_add(mf_dataset *dataset, const double *inputs, mf_emotion label,
                                mf_error *error);

MF_API uint32_t mf_dataset_count(const mf_dataset *dataset);

/* An example, or NULL past the last. Valid until the dataset changes. */
MF_API const mf_example *mf_dataset_at(const mf_dataset *dataset, uint32_t index);

MF_END_C
#endif
