/* Stratified folds. LIBSVM's own would draw on rand(). */
#include "base/random.h"
#include "learn/duplicates.h"
#include "learn/rows.h"
#include "moodflock/validation.h"

#include <stdlib.h>

typedef struct splitter {
    const mf_example **sorted;
    uint32_t *sets; /* where each run of twins begins in `sorted` */
    uint32_t *order;
    bool *is_test; /* by the example's index */
} splitter;

/* Goes round the folds class after class, so that they get even shares of each and in all. */
static mf_status mark_test_rows(const splitter *d, const mf_dataset *dataset, uint32_t folds,
                                uint32_t fold, uint64_t seed, mf_error *error)
{
    uint32_t count = mf_dataset_count(dataset);
    uint32_t sets = 0;
    for (uint32_t first = 0; first < count; first = mf_end_of_duplicates(d->sorted, count, first))
        d->sets[sets++] = first;
    d->sets[sets] = count;
    if (sets < folds)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "%u folds need at least as many different rows, and there are %u", folds,
                       sets);

    mf_shuffle(d->order, sets, mf_random_key(seed, 0, MF_RANDOM_FOLDS));
    uint32_t assigned = 0;
    for (mf_emotion label = MF_NO_LABEL; label <= MF_UNDETERMINED; label++) {
        for (uint32_t i = 0; i < sets; i++) {
            const uint32_t *set = &d->sets[d->order[i]];
            if (d->sorted[set[0]]->label != label || assigned++ % folds != fold)
                continue;
            for (uint32_t row = set[0]; row < set[1]; row++)
                d->is_test[d->sorted[row] - mf_dataset_at(dataset, 0)] = true;
        }
    }
    return MF_OK;
}

static mf_status partition(const mf_dataset *dataset, const bool *is_test, mf_dataset **training,
                           mf_dataset **test, mf_error *error)
{
    MF_TRY(mf_dataset_create(training, error));
    MF_TRY(mf_dataset_create(test, error));
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++)
        MF_TRY(
            mf_dataset_append(is_test[i] ? *test : *training, *mf_dataset_at(dataset, i), error));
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
    size_t room = (size_t)mf_dataset_count(dataset) + 1;
    splitter d = {mf_sort_by_scores(dataset), calloc(room, sizeof *d.sets),
                  calloc(room, sizeof *d.order), calloc(room, sizeof *d.is_test)};
    mf_status status = d.sorted && d.sets && d.order && d.is_test
                           ? mark_test_rows(&d, dataset, folds, fold, seed, error)
                           : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = partition(dataset, d.is_test, training, test, error);
    if (status != MF_OK) {
        mf_dataset_destroy(*training);
        mf_dataset_destroy(*test);
        *training = *test = NULL;
    }
    free(d.sorted);
    free(d.sets);
    free(d.order);
    free(d.is_test);
    return status;
}
