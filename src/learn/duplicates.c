/* Finds the rows of a dataset that have the same inputs, by sorting them. */
#include "learn/dataset.h"

#include <stdlib.h>

int mf_compare_inputs(const double *a, const double *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

/* While the rows are sorted, each is a set whose `count` is the number of inputs. */
static int by_inputs(const void *first, const void *second)
{
    const mf_duplicates *a = first;
    const mf_duplicates *b = second;
    int order = mf_compare_inputs((*a->rows)->inputs, (*b->rows)->inputs, a->count);
    return order ? order : (a->rows > b->rows) - (a->rows < b->rows);
}

mf_duplicates *mf_find_duplicates(const mf_dataset *dataset, uint32_t *count)
{
    /* One block holds the sets, and after them the sorted rows that they point into. */
    size_t rows = dataset->count;
    uint32_t width = dataset->signature.input_count;
    mf_duplicates *sets = calloc(rows + 1, sizeof *sets + sizeof(mf_example *));
    if (!sets)
        return NULL;
    const mf_example **sorted = (void *)(sets + rows);
    for (size_t i = 0; i < rows; i++) {
        sorted[i] = &dataset->examples[i];
        sets[i] = (mf_duplicates){&sorted[i], width};
    }
    qsort(sets, rows, sizeof *sets, by_inputs);
    *count = 0;
    for (size_t i = 0; i < rows; i++) {
        sorted[i] = &dataset->examples[sets[i].rows - sorted];
        if (i == 0 || mf_compare_inputs(sorted[i - 1]->inputs, sorted[i]->inputs, width) != 0)
            sets[(*count)++] = (mf_duplicates){&sorted[i], 0};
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
