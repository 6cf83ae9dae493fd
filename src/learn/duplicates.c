/* Finds the rows of a dataset that have the same scores, by sorting them. */
#include "learn/dataset.h"

#include <stdlib.h>

int mf_compare_scores(const mf_example *a, const mf_example *b)
{
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        if (a->scores[s] != b->scores[s])
            return a->scores[s] < b->scores[s] ? -1 : 1;
    return 0;
}

static int by_scores(const void *first, const void *second)
{
    const mf_example *a = *(const mf_example *const *)first;
    const mf_example *b = *(const mf_example *const *)second;
    int order = mf_compare_scores(a, b);
    return order ? order : (a > b) - (a < b);
}

mf_duplicates *mf_find_duplicates(const mf_dataset *dataset, uint32_t *count)
{
    /* One block holds the sets, and after them the sorted rows that they point into. */
    size_t rows = dataset->count;
    mf_duplicates *sets = calloc(rows + 1, sizeof *sets + sizeof(mf_example *));
    if (!sets)
        return NULL;
    const mf_example **sorted = (void *)(sets + rows);
    for (size_t i = 0; i < rows; i++)
        sorted[i] = &dataset->examples[i];
    qsort(sorted, rows, sizeof(mf_example *), by_scores);
    *count = 0;
    for (size_t i = 0; i < rows; i++) {
        if (i == 0 || mf_compare_scores(sorted[i - 1], sorted[i]) != 0)
            sets[(*count)++].rows = &sorted[i];
        sets[*count - 1].count++;
    }
    return sets;
}

mf_status mf_count_distinct_rows(const mf_dataset *dataset, uint32_t *count, mf_error *error)
{
    mf_duplicates *sets = mf_find_duplicates(dataset, count);
    mf_status status = sets ? MF_OK : MF_FAIL_MEMORY(error);
    free(sets);
    return status;
}
