/* The inside of a dataset, and the library's own operations on one. */
#ifndef MF_LEARN_DATASET_H
#define MF_LEARN_DATASET_H

#include "moodflock/dataset.h"
#include "support/text.h"

struct mf_dataset {
    mf_signature signature;
    bool is_plain;
    mf_example *examples;
    double *inputs; /* of all the examples, which point into it */
    uint32_t count, capacity, input_capacity;

    /* What the reader left out of the file or doubted. mf_dataset_review reports both. */
    mf_text warnings;        /* each one ends with a line break */
    mf_text ignored_columns; /* their names, separated by commas */
};

/* signature.c: the first two refuse a name that is there already, or is one too many. */
mf_status mf_add_input_name(mf_signature *signature, const char *name, mf_error *error);
mf_status mf_add_class_name(mf_signature *signature, const char *name, mf_error *error);
mf_status mf_copy_names(const mf_signature *from, mf_signature *to, mf_error *error);
bool mf_names_score(const char *name); /* one of the four that are built in */
bool mf_is_same_class(const char *a, const char *b);

/* Appends "a, b and c" to a message. `last_joint` is " and " or " or ". */
void mf_append_names(mf_error *message, const char (*names)[MF_MAX_NAME + 1], uint32_t count,
                     const char *last_joint);

static inline const char *mf_label_name(const mf_dataset *dataset, mf_emotion label)
{
    return dataset->signature.classes[label - 1];
}

/* Whether an input may have a value. The four scores run from 0 to 100 in any dataset. */
bool mf_allows_input(const mf_dataset *dataset, uint32_t input, double value);
const char *mf_input_choices(const mf_dataset *dataset, uint32_t input);

/* The paper's example for a pattern: its scores, labeled by the highest. It has no `inputs`. */
mf_example mf_pattern_example(uint32_t pattern);

/* Converts four scores from doubles to the floats that the core takes. */
#define MF_AS_FLOATS(s)                                                                            \
    ((const float[]){(float)(s)[0], (float)(s)[1], (float)(s)[2], (float)(s)[3]})

/* Adds an example that has already been checked. */
mf_status mf_dataset_append(mf_dataset *dataset, const double *inputs, mf_emotion label,
                            uint32_t row, mf_error *error);

/* If `status` is a failure, destroys a half-built dataset and sets it to NULL. Returns `status`. */
mf_status mf_destroy_on_failure(mf_dataset **dataset, mf_status status);

typedef struct mf_class_counts {
    uint32_t rows[MF_MAX_CLASSES + 1]; /* indexed by label */
    uint32_t total;
    uint32_t classes; /* how many have at least one row */
} mf_class_counts;

mf_class_counts mf_count_classes(const mf_dataset *dataset);

/* How much a row of a class counts in training. With a `balance` of 0 that is 1, and with 1 it is
 * inversely proportional to the size of the class. */
double mf_class_weight(const mf_class_counts *counts, mf_emotion label, double balance);

/* Copies a stratified sample of about `limit` rows, in their order, or all if there are no more.
 * Each class keeps its share, except that a rare one keeps enough rows to be learned. */
mf_status mf_dataset_sample(const mf_dataset *dataset, uint32_t limit, uint64_t seed,
                            mf_dataset **sample, mf_error *error);

/* All the rows that have one set of inputs, in the dataset's order. There is at least one. */
typedef struct mf_duplicates {
    const mf_example **rows;
    uint32_t count;
} mf_duplicates;

/* Orders two sets of inputs, like strcmp. */
int mf_compare_inputs(const double *a, const double *b, uint32_t count);

/* Returns `*count` sets, sorted by inputs, or NULL if there is no memory. The caller frees it. */
mf_duplicates *mf_find_duplicates(const mf_dataset *dataset, uint32_t *count);

/* Counts the rows, with each set of duplicates as one. */
mf_status mf_count_distinct_rows(const mf_dataset *dataset, uint32_t *count, mf_error *error);

#endif
