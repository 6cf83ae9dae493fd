/* The paper's grid search: each pair of C and gamma is trained on one seventh of its 14,641 rows
 * and tested on another. Other large tables are cut into parts of that size. A seventh of a small
 * table is too few rows, so a small table is cross-validated instead. */
#include "base/memory.h"
#include "base/numbers.h"
#include "learn/trials.h"
#include "moodflock/validation.h"

#include <math.h>

#define PART_ROWS (MF_PATTERN_COUNT / 7U)
#define SMALL_TABLE 1000U
#define TINY_TABLE 300U
#define FOLDS 5U
#define REPEATS 3U /* of the folds, for a tiny table */

/* If no C up to this one beats chance, the search stops. Higher ones take minutes to fit noise. */
#define GIVE_UP_COST 32

typedef struct search {
    mf_trials trials; /* first, for mf_trials_run_tasks */
    mf_tuning tuning;
    uint32_t correct[MF_TUNING_GAMMAS * MF_MAX_TRIALS]; /* correct test rows, at the current C */
    uint32_t distinct_rows;
} search;

static mf_status take_two_parts(search *s, const mf_dataset *dataset, mf_error *error)
{
    uint32_t parts = mf_max_u32((mf_dataset_count(dataset) + PART_ROWS / 2) / PART_ROWS, 2);
    parts = mf_min_u32(parts, s->distinct_rows / 100);
    s->trials.count = 1;
    for (uint32_t part = 0; part < 2; part++) {
        mf_dataset *rest = NULL;
        MF_TRY(mf_dataset_split(dataset, parts, part, s->trials.def.seed, &rest,
                                part ? &s->trials.test[0] : &s->trials.training[0], error));
        mf_dataset_destroy(rest);
    }
    return MF_OK;
}

static mf_status plan_trials(search *s, const mf_dataset *dataset, mf_error *error)
{
    uint32_t rows = mf_dataset_count(dataset);
    if (rows > SMALL_TABLE && s->distinct_rows > TINY_TABLE)
        return take_two_parts(s, dataset, error);
    return mf_trials_plan(&s->trials, dataset, FOLDS, FOLDS * (rows > TINY_TABLE ? 1 : REPEATS),
                          s->trials.def.seed, error);
}

static mf_status run_trial(void *job, uint32_t index, mf_error *error)
{
    search *s = job;
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    def.cost = s->tuning.costs[s->tuning.costs_tried];
    def.gamma = s->tuning.gammas[index / s->trials.count];
    def.coef0 = def.balance = 0;
    mf_test_counts results = {0};
    MF_TRY(mf_trials_run(&s->trials, index % s->trials.count, &def, false, &results,
                         &(mf_work_counter){0}, error));
    s->correct[index] = results.total_correct;
    return MF_OK;
}

static void score_cost(search *s, double tested)
{
    mf_tuning *t = &s->tuning;
    for (uint32_t g = 0; g < MF_TUNING_GAMMAS; g++) {
        uint32_t correct = 0;
        for (uint32_t trial = 0; trial < t->trials; trial++)
            correct += s->correct[g * t->trials + trial];
        double accuracy = t->accuracies[t->costs_tried][g] = correct / tested;
        if (accuracy > t->accuracy) {
            t->accuracy = accuracy;
            t->cost = t->costs[t->costs_tried];
            t->gamma = t->gammas[g];
        }
    }
    t->costs_tried++;
}

static mf_status search_grid(search *s, uint32_t rows, mf_error *error)
{
    mf_tuning *t = &s->tuning;
    double tested = 0;
    double guessed = 0;
    t->trials = s->trials.count;
    for (uint32_t trial = 0; trial < t->trials; trial++) {
        mf_class_counts test = mf_count_classes(s->trials.test[trial]);
        tested += test.total;
        guessed += test.rows[mf_dataset_commonest(s->trials.training[trial], NULL)];
    }
    double chance = guessed / tested;
    /* The best of two dozen settings beats chance by luck alone, so allow four standard errors. */
    double margin = 4 * sqrt(chance * (1 - chance) / fmin(tested, s->distinct_rows));

    t->training_rows = mf_dataset_count(s->trials.training[0]);
    t->test_rows = mf_dataset_count(s->trials.test[0]);
    t->accuracy = -1;
    s->trials.task_total = t->trials * MF_TUNING_COSTS * MF_TUNING_GAMMAS;
    while (t->costs_tried < MF_TUNING_COSTS) {
        MF_TRY(mf_trials_run_tasks(&s->trials, run_trial, MF_TUNING_GAMMAS * t->trials, error));
        score_cost(s, tested);
        if (rows > TINY_TABLE && t->costs[t->costs_tried - 1] >= GIVE_UP_COST &&
            t->accuracy < chance + margin && chance + margin < 0.9)
            break;
    }
    return MF_OK;
}

mf_status mf_tune(const mf_dataset *dataset, const mf_fit_def *def, mf_tuning *tuning, size_t size,
                  mf_error *error)
{
    MF_REQUIRE(tuning, error);
    MF_TRY(mf_check_size("size", size, sizeof(mf_tuning), error));
    search s = {0};
    MF_TRY(mf_resolve_fit_def(dataset, def, &s.trials.def, error));
    for (int c = 0; c < MF_TUNING_COSTS; c++)
        s.tuning.costs[c] = ldexp(1, 2 * c - 1);
    for (int g = 0; g < MF_TUNING_GAMMAS; g++)
        s.tuning.gammas[g] = ldexp(1, 2 * g - 17);

    MF_TRY(mf_count_distinct_rows(dataset, &s.distinct_rows, error));
    mf_status status = plan_trials(&s, dataset, error);
    if (status == MF_OK)
        status = search_grid(&s, mf_dataset_count(dataset), error);
    if (status == MF_OK)
        mf_export_struct(tuning, size, &s.tuning, sizeof s.tuning);
    mf_trials_free(&s.trials);
    return status;
}
