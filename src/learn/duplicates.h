/* Finding the rows of a dataset that have the same scores. */
#ifndef MF_LEARN_DUPLICATES_H
#define MF_LEARN_DUPLICATES_H

#include "moodflock/dataset.h"

/* The examples by their scores and then by their place, to be freed; NULL if there is no memory. */
const mf_example **mf_sort_by_scores(const mf_dataset *dataset);

/* The end of the run of twins that begins at `first`. */
uint32_t mf_end_of_duplicates(const mf_example *const *sorted, uint32_t count, uint32_t first);

/* Counts the rows, with twins as one. */
mf_status mf_count_distinct_rows(const mf_dataset *dataset, uint32_t *count, mf_error *error);

#endif
