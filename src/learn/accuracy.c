/* Estimates by cross-validation how accurate a model with given settings will be in a flock. */
#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "learn/trials.h"
#include "moodflock/validation.h"

/* Testing on more rows than this would change the result by less than a point. */
#define ENOUGH_TEST_ROWS 2000U

/* Up to this many rows an SVM trains so quickly that ten-fold validation is run twice. */
#define SMALL_TABLE 500U

typedef struct validation {
    mf_trials trials; /* first, for mf_trials_run_tasks */
    mf_test_counts results[MF_MAX_TRIALS];
} validation;

static mf_status plan(validation *v, const mf_dataset *dataset, mf_error *error)
{
    uint32_t rows = mf_dataset_count(dataset);
    /* These folds differ from those of the search, which would favor the settings that it chose. */
    uint64_t seed = mf_mix(v->trials.def.seed, 0);
    if (rows <= SMALL_TABLE && v->trials.def.kind == MF_MODEL_SVM)
        return mf_trials_plan(&v->trials, dataset, 10, 20, seed, error);
    uint32_t folds = mf_max_u32(5, rows / ENOUGH_TEST_ROWS);
    uint32_t count = mf_min_u32((ENOUGH_TEST_ROWS * 5 + rows - 1) / rows, folds);
    return mf_trials_plan(&v->trials, dataset, folds, count, seed, error);
}

static mf_status run_trial(void *job, uint32_t index, mf_error *error)
{
    validation *v = job;
    return mf_trials_run(&v->trials, index, &v->trials.def, true, &v->results[index],
                         &(mf_work_counter){0}, error);
}

static mf_accuracy add_up(const validation *v)
{
    mf_accuracy accuracy = {0};
    double tested = 0;
    for (mf_emotion label = MF_ANGER; label <= MF_MAX_CLASSES; label++) {
        double rows = 0;
        double right = 0;
        for (const mf_test_counts *t = v->results; t < v->results + v->trials.count; t++) {
            rows += t->rows[label];
            right += t->right[label];
        }
        accuracy.all_by_class[label - MF_ANGER] = rows > 0 ? right / rows : (double)MF_UNSET;
        accuracy.overall += right;
        tested += rows;
    }
    for (uint32_t trial = 0; trial < v->trials.count; trial++)
        accuracy.unrounded += v->results[trial].all_right_unrounded;
    accuracy.overall /= tested;
    accuracy.unrounded /= tested;
    return accuracy;
}

mf_status mf_cross_validate(const mf_dataset *dataset, const mf_fit_def *def, mf_accuracy *accuracy,
                            size_t size, mf_error *error)
{
    MF_REQUIRE(accuracy, error);
    MF_TRY(mf_check_size("size", size, sizeof(mf_accuracy), error));
    validation v = {0};
    MF_TRY(mf_resolve_fit_def(dataset, def, &v.trials.def, error));
    mf_status status = plan(&v, dataset, error);
    v.trials.task_total = v.trials.count;
    if (status == MF_OK)
        status = mf_trials_run_tasks(&v.trials, run_trial, v.trials.count, error);
    if (status == MF_OK) {
        mf_accuracy own = add_up(&v);
        mf_export_struct(accuracy, size, &own, sizeof own);
    }
    mf_trials_free(&v.trials);
    return status;
}
