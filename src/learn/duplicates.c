#include "learn/duplicates.h"

#include "base/error.h"

#include <stdlib.h>

static int compare_scores(const mf_example *a, const mf_example *b)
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
    int order = compare_scores(a, b);
    return order ? order : (a > b) - (a < b);
}

const mf_example **mf_sort_by_scores(const mf_dataset *dataset)
{
    uint32_t count = mf_dataset_count(dataset);
    const mf_example **sorted = calloc((size_t)count + 1, sizeof(mf_example *));
    if (!sorted)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = mf_dataset_at(dataset, i);
    qsort(sorted, count, sizeof(mf_example *), by_scores);
    return sorted;
}

uint32_t mf_end_of_duplicates(const mf_example *const *sorted, uint32_t count, uint32_t first)
{
    uint32_t end = first + 1;
    while (end < count && compare_scores(sorted[first], sorted[end]) == 0)
        end++;
    return end;
}

mf_status mf_count_distinct_rows(const mf_dataset *dataset, uint32_t *count, mf_error *error)
{
    const mf_example **sorted = mf_sort_by_scores(dataset);
    if (!sorted)
        return MF_FAIL_MEMORY(error);
    uint32_t rows = mf_dataset_count(dataset);
    *count = 0;
    for (uint32_t first = 0; first < rows; first = mf_end_of_duplicates(sorted, rows, first))
        ++*count;
    free(sorted);
    return MF_OK;
}
