/* Plans the trials of a cross-validation, and trains and tests a model on each. */
#include "learn/trials.h"

#include "base/batch.h"
#include "base/numbers.h"
#include "moodflock/validation.h"

mf_status mf_trials_plan(mf_trials *trials, const mf_dataset *dataset, uint32_t folds,
                         uint32_t count, uint64_t seed, mf_error *error)
{
    uint32_t distinct_rows = 0;
    MF_TRY(mf_count_distinct_rows(dataset, &distinct_rows, error));
    uint32_t possible = mf_max_u32(mf_min_u32(folds, distinct_rows), 2);
    trials->count = mf_min_u32(mf_max_u32(count * possible / folds, 1), MF_MAX_TRIALS);
    for (uint32_t t = 0; t < trials->count; t++)
        MF_TRY(mf_dataset_split(dataset, possible, t % possible, seed + t / possible,
                                &trials->training[t], &trials->test[t], error));
    return MF_OK;
}

void mf_trials_free(mf_trials *trials)
{
    for (uint32_t t = 0; t < MF_MAX_TRIALS; t++) {
        mf_dataset_destroy(trials->training[t]);
        mf_dataset_destroy(trials->test[t]);
    }
}

static void report_progress(void *job, uint32_t index)
{
    (void)index;
    mf_trials *trials = job;
    if (trials->def.progress)
        trials->def.progress(++trials->tasks_done / (double)trials->task_total,
                             trials->def.context);
}

mf_status mf_trials_run_tasks(mf_trials *trials, mf_trial_task *task, uint32_t count,
                              mf_error *error)
{
    mf_batch batch = {task, report_progress, trials, count, trials->def.threads};
    return mf_run_batch(&batch, error);
}

typedef struct classifier {
    mf_model *model; /* NULL if the training rows have one label, which is then every answer */
    mf_emotion only_label;
    bool rounds, as_agent, is_baked;
    mf_predictor predictor; /* baked at the first undetermined answer, because baking is slow */
} classifier;

static mf_emotion classify(const classifier *c, const double *inputs)
{
    return c->model ? mf_model_predict(c->model, inputs) : c->only_label;
}

static mf_status test_row(classifier *c, const mf_example *example, mf_test_counts *results,
                          mf_work_counter *counter, mf_error *error)
{
    const float *scores = MF_AS_FLOATS(example->scores);
    mf_example rounded = mf_pattern_example(mf_pattern_of(scores));
    bool is_pattern =
        !c->rounds || mf_compare_inputs(example->scores, rounded.scores, MF_SCORE_COUNT) == 0;
    mf_emotion answer = classify(c, is_pattern ? example->inputs : rounded.scores);
    results->all_right_unrounded +=
        (is_pattern ? answer : classify(c, example->scores)) == example->label;
    counter->work += (is_pattern ? 1 : 2) * counter->answer_work;

    if (c->as_agent && c->model && answer == MF_UNDETERMINED) {
        if (!c->is_baked)
            MF_TRY(mf_model_bake(c->model, &c->predictor, error));
        c->is_baked = true;
        answer = mf_predictor_decide(&c->predictor, scores);
    }
    results->rows[example->label]++;
    results->right[example->label] += answer == example->label;
    results->all_rows++;
    results->total_correct += answer == example->label;
    return MF_OK;
}

mf_status mf_trials_run(const mf_trials *trials, uint32_t trial, const mf_fit_def *def,
                        bool as_agent, mf_test_counts *results, mf_work_counter *counter,
                        mf_error *error)
{
    mf_fit_def quiet = *def;
    quiet.progress = NULL;
    quiet.after_epoch = NULL;
    quiet.warn = NULL;
    const mf_dataset *training = trials->training[trial];
    classifier c = {.only_label = mf_dataset_commonest(training, NULL),
                    .rounds = training->is_plain,
                    .as_agent = as_agent && training->is_plain};
    if (mf_count_classes(training).classes > 1)
        MF_TRY(mf_fit_resolved(training, &quiet, &c.model, counter, error));
    mf_status status = MF_OK;
    for (uint32_t i = 0; i < mf_dataset_count(trials->test[trial]) && status == MF_OK; i++)
        status = test_row(&c, mf_dataset_at(trials->test[trial], i), results, counter, error);
    mf_model_destroy(c.model);
    return status;
}
