/* Cross-validation: splits of a dataset, and how one set of settings does on them. */
#ifndef MF_LEARN_TRIALS_H
#define MF_LEARN_TRIALS_H

#include "learn/learner.h"

#define MF_MAX_TRIALS 20U

typedef struct mf_trials {
    mf_fit_def def; /* resolved; it gives the threads and the progress function */
    mf_dataset *training[MF_MAX_TRIALS], *test[MF_MAX_TRIALS];
    uint32_t count;
    uint32_t tasks_done, task_total; /* for the progress function */
} mf_trials;

/* Test rows by their label. */
typedef struct mf_test_counts {
    uint32_t rows[MF_CLASS_COUNT + 1];
    uint32_t right[MF_CLASS_COUNT + 1]; /* with the scores rounded to tens */
    uint32_t all_rows, all_right;       /* the sums of those */
    uint32_t all_right_unrounded;       /* with the scores as they are */
} mf_test_counts;

/* Splits a dataset into `folds` folds, or fewer if it has fewer different rows, and tests on each
 * in turn. It deals them again until there are `count` trials. End with mf_trials_free, also after
 * a failure. */
mf_status mf_trials_plan(mf_trials *trials, const mf_dataset *dataset, uint32_t folds,
                         uint32_t count, uint64_t seed, mf_error *error);
void mf_trials_free(mf_trials *trials);

/* Trains on one trial's rows with no callbacks, and adds to `tally` and `effort`. With `as_agent`,
 * an answer of undetermined is settled as an agent settles it; otherwise it is just a class. */
mf_status mf_trials_run(const mf_trials *trials, uint32_t trial, const mf_fit_def *def,
                        bool as_agent, mf_test_counts *results, mf_work_counter *counter,
                        mf_error *error);

/* Runs `count` tasks in parallel, and reports progress toward `task_total`. Each task's `job` is
 * `trials`, so a struct that begins with them can pass itself. */
mf_status mf_trials_run_tasks(mf_trials *trials,
                              mf_status (*task)(void *job, uint32_t index, mf_error *error),
                              uint32_t count, mf_error *error);

#endif
