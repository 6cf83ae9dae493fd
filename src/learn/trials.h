/* Cross-validation. A trial is one split of a dataset into training rows and test rows. */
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

/* How many test rows had each label, and how many of them were classified correctly. */
typedef struct mf_test_counts {
    uint32_t rows[MF_MAX_CLASSES + 1];
    uint32_t right[MF_MAX_CLASSES + 1]; /* with the scores rounded to tens */
    uint32_t all_rows, total_correct;   /* the sums of those */
    uint32_t all_right_unrounded;       /* with the scores as they are */
} mf_test_counts;

/* Plans about `count` trials by repeated k-fold splitting, with `folds` folds or as many as there
 * are distinct rows. Call mf_trials_free afterward, even on failure. */
mf_status mf_trials_plan(mf_trials *trials, const mf_dataset *dataset, uint32_t folds,
                         uint32_t count, uint64_t seed, mf_error *error);
void mf_trials_free(mf_trials *trials);

/* Trains and tests on one trial with no callbacks, and adds to `results` and `counter`. With
 * `as_agent`, an undetermined answer is resolved by mf_predictor_decide; otherwise it is a
 * class. */
mf_status mf_trials_run(const mf_trials *trials, uint32_t trial, const mf_fit_def *def,
                        bool as_agent, mf_test_counts *results, mf_work_counter *counter,
                        mf_error *error);

/* Runs `count` tasks in parallel, and reports progress toward `task_total`. Each task's `job` is
 * `trials`, so a struct that begins with them can pass itself. */
typedef mf_status mf_trial_task(void *job, uint32_t index, mf_error *error);
mf_status mf_trials_run_tasks(mf_trials *trials, mf_trial_task *task, uint32_t count,
                              mf_error *error);

#endif
