/* The classes of a dataset, their weights, and stratified samples of its rows. */
#ifndef MF_LEARN_SAMPLE_H
#define MF_LEARN_SAMPLE_H

#include "moodflock/dataset.h"

typedef struct mf_class_counts {
    uint32_t rows[MF_CLASS_COUNT + 1]; /* by label */
    uint32_t total;
    uint32_t classes; /* that have a row */
} mf_class_counts;

mf_class_counts mf_count_classes(const mf_dataset *dataset);

/* How much a row of a class counts in training. With a `balance` of 0 that is 1, and with 1 it is
 * inversely proportional to the size of the class. */
double mf_class_weight(const mf_class_counts *counts, mf_emotion label, double balance);

/* Copies about `limit` random rows, in their order, or all if there are no more. Each class keeps
 * its share, except that a rare one keeps enough rows to be learned. */
mf_status mf_dataset_sample(const mf_dataset *dataset, uint32_t limit, uint64_t seed,
                            mf_dataset **sample, mf_error *error);

#endif
