/* Splits a dataset into stratified folds. LIBSVM's own splitting would use the host's rand(). */
#include "base/random.h"
#include "learn/dataset.h"
#include "moodflock/validation.h"

#include <stdlib.h>

/* Assigns shuffled sets of duplicates to the folds round-robin, one class after another, so that
 * the folds get even shares of each class. Marks the rows of fold number `fold`. */
static mf_status mark_test_rows(const mf_dataset *dataset, uint32_t folds, uint32_t fold,
                                uint64_t seed, bool *is_test, mf_error *error)
{
    uint32_t count = 0;
    mf_duplicates *sets = mf_find_duplicates(dataset, &count);
    uint32_t *order = calloc((size_t)count + 1, sizeof *order);
    mf_status status = sets && order ? MF_OK : MF_FAIL_MEMORY(error);
    if (status == MF_OK && count < folds)
        status = MF_FAIL(error, MF_ERROR_INVALID,
                         "%u folds need at least as many different rows, and there are %u", folds,
                         count);
    if (status == MF_OK)
        mf_shuffle(order, count, mf_random_key(seed, 0, MF_RANDOM_FOLDS));
    uint32_t assigned = 0;
    for (mf_emotion label = MF_NO_LABEL; status == MF_OK && label <= MF_MAX_CLASSES; label++) {
        for (uint32_t i = 0; i < count; i++) {
            mf_duplicates set = sets[order[i]];
            if (set.rows[0]->label == label && assigned++ % folds == fold)
                for (uint32_t row = 0; row < set.count; row++)
                    is_test[set.rows[row] - dataset->examples] = true;
        }
    }
    free(sets);
    free(order);
    return status;
}

static mf_status partition(const mf_dataset *dataset, const bool *is_test, mf_dataset **training,
                           mf_dataset **test, mf_error *error)
{
    MF_TRY(mf_dataset_create_as(&dataset->signature, training, error));
    MF_TRY(mf_dataset_create_as(&dataset->signature, test, error));
    for (uint32_t i = 0; i < dataset->count; i++) {
        const mf_example *e = &dataset->examples[i];
        MF_TRY(
            mf_dataset_append(is_test[i] ? *test : *training, e->inputs, e->label, e->row, error));
    }
    return MF_OK;
}

mf_status mf_dataset_split(const mf_dataset *dataset, uint32_t folds, uint32_t fold, uint64_t seed,
                           mf_dataset **training, mf_dataset **test, mf_error *error)
{
    MF_REQUIRE(training, error);
    MF_REQUIRE(test, error);
    *training = *test = NULL;
    MF_REQUIRE(dataset, error);
    if (folds < 2 || fold >= folds)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "fold is %u of %u; there must be at least 2, counted from 0", fold, folds);
    bool *is_test = calloc((size_t)dataset->count + 1, sizeof *is_test);
    if (!is_test)
        return MF_FAIL_MEMORY(error);
    mf_status status = mark_test_rows(dataset, folds, fold, seed, is_test, error);
    if (status == MF_OK)
        status = partition(dataset, is_test, training, test, error);
    free(is_test);
    return mf_destroy_on_failure(training, mf_destroy_on_failure(test, status));
}
