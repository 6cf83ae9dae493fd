/* The search behind mf_choose_settings: a grid search by cross-validation.
 *
 * Each column of the grid has one gamma or learning rate, and one balance. Each step down a column
 * raises C or the epochs, so the model fits more closely and trains longer. A column ends when it
 * has used its share of the work. Work is counted and not timed, so every machine chooses alike. */
#include "base/memory.h"
#include "base/numbers.h"
#include "learn/trials.h"
#include "moodflock/validation.h"

#include <math.h>

#define UNSET ((double)MF_UNSET)

#define GAMMAS 6U /* from 2^-17, each four times the last */
#define COSTS 9U  /* from 2^-1, each four times the last */
#define RATES 2U
#define DURATIONS 4U /* from MIN_ROWS_SEEN, each four times the last */
#define MIN_ROWS_SEEN 2500.0
#define MAX_COLUMNS (2 * GAMMAS)

#define FOLDS 5U
#define SEARCH_ROWS 1200U /* a longer table is searched on a sample */
#define TEST_ROWS 600U    /* the folds of a small table are repeated to test about this many */

/* Budgets, in the units of mf_work_counter, for the whole search and for training the chosen
 * SVM. */
#define SEARCH_WORK 1.5e9
#define TRAINING_WORK 3e8
#define MAX_ROWS_SEEN 1.5e6 /* in training the chosen network */

/* A class with fewer rows counts for less in the score, because a row or two would decide it. */
#define FULL_CLASS 10U

/* The weight of plain accuracy in the score. Balanced accuracy has the rest. */
#define ACCURACY_WEIGHT 0.2

typedef struct cell {
    bool is_tried;
    double score; /* from 0 to 1 */
    double work;  /* of one trial */
} cell;

typedef struct search {
    mf_trials trials;       /* first, for mf_trials_run_tasks */
    mf_class_counts counts; /* of the rows that are searched on */
    uint32_t width, steps;  /* gammas and costs, or rates and durations */
    uint32_t columns;       /* twice the width if both balances are tried */
    cell grid[MAX_COLUMNS][COSTS];
} search;

static bool is_papers_table(const mf_dataset *dataset)
{
    if (mf_dataset_count(dataset) != MF_PATTERN_COUNT || !dataset->is_plain)
        return false;
    bool seen[MF_PATTERN_COUNT] = {false};
    for (uint32_t i = 0; i < MF_PATTERN_COUNT; i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        uint32_t pattern = mf_pattern_of(MF_AS_FLOATS(example->scores));
        mf_example papers = mf_pattern_example(pattern);
        if (seen[pattern] ||
            mf_compare_inputs(example->scores, papers.scores, MF_SCORE_COUNT) != 0 ||
            example->label != papers.label)
            return false;
        seen[pattern] = true;
    }
    return true;
}

static bool has_default_settings(const mf_fit_def *def)
{
    mf_fit_def defaults;
    mf_fit_def_init(&defaults, sizeof defaults);
    if (def->kind == MF_MODEL_SVM)
        return def->kernel == defaults.kernel && def->cost == defaults.cost &&
               def->gamma == defaults.gamma && def->scales == defaults.scales;
    return def->recipe == defaults.recipe && def->hidden == defaults.hidden &&
           def->epochs == defaults.epochs && def->rate == defaults.rate &&
           def->momentum == defaults.momentum;
}

/* Whether one class has more than twice the rows of another. */
static bool is_imbalanced(const mf_class_counts *counts)
{
    uint32_t most = 0;
    uint32_t fewest = UINT32_MAX;
    for (mf_emotion label = MF_ANGER; label <= MF_MAX_CLASSES; label++) {
        most = mf_max_u32(most, counts->rows[label]);
        if (counts->rows[label] > 0)
            fewest = mf_min_u32(fewest, counts->rows[label]);
    }
    return most > 2 * fewest;
}

/* Writes the settings of one cell into `def`. */
static void apply_cell(const search *s, uint32_t column, uint32_t step, mf_fit_def *def)
{
    static const double rates[RATES] = {0.1, 0.4};
    def->balance = column < s->width ? s->trials.def.balance : 1;
    if (def->kind == MF_MODEL_SVM) {
        def->gamma = ldexp(1, 2 * (int)(column % GAMMAS) - 17);
        def->cost = ldexp(1, 2 * (int)step - 1);
    } else {
        def->rate = rates[column % RATES];
        def->epochs = (int32_t)ceil(ldexp(MIN_ROWS_SEEN, 2 * (int)step) / s->counts.total);
    }
}

/* Scores a cell mostly by balanced accuracy, the mean recall of the classes. Plain accuracy
 * alone would favor a model that never answers a rare emotion. No agent shows undetermined, so that
 * class is weighted only by its number of rows. */
static double score_of(const search *s, const mf_test_counts *results)
{
    double sum = 0;
    double weights = 0;
    mf_emotion tie = s->trials.training[0]->is_plain ? MF_UNDETERMINED : MF_NO_LABEL;
    for (mf_emotion label = MF_ANGER; label <= MF_MAX_CLASSES; label++) {
        if (results->rows[label] == 0 || label == tie)
            continue;
        double weight = mf_min_u32(s->counts.rows[label], FULL_CLASS);
        sum += weight * results->right[label] / results->rows[label];
        weights += weight;
    }
    double rows = results->all_rows;
    double balanced_right =
        sum / fmax(weights, 1) * (rows - results->rows[tie]) + results->right[tie];
    return ((1 - ACCURACY_WEIGHT) * balanced_right + ACCURACY_WEIGHT * results->total_correct) /
           rows;
}

static mf_status search_column(void *job, uint32_t column, mf_error *error)
{
    search *s = job;
    double work_left = SEARCH_WORK / s->columns;
    bool can_change = true;
    for (uint32_t step = 0; step < s->steps; step++) {
        if (!can_change) {
            s->grid[column][step] = s->grid[column][step - 1];
            continue;
        }
        mf_fit_def def = s->trials.def;
        apply_cell(s, column, step, &def);
        mf_test_counts results = {0};
        mf_work_counter counter = {0};
        for (uint32_t trial = 0; trial < s->trials.count; trial++) {
            MF_TRY(mf_trials_run(&s->trials, trial, &def, false, &results, &counter, error));
            if (step > 0 && counter.work / (trial + 1) * s->trials.count > work_left)
                return MF_OK;
        }
        work_left -= counter.work;
        s->grid[column][step] = (cell){true, score_of(s, &results), counter.work / s->trials.count};
        can_change = def.kind != MF_MODEL_SVM || counter.is_limited_by_cost;
    }
    return MF_OK;
}

/* The best of a hundred scores is partly luck, so each is averaged with its neighbors' in the
 * grid. */
static double smoothed_score(const search *s, uint32_t column, uint32_t step)
{
    static const int offsets[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    uint32_t first = column - column % s->width; /* the first column with this balance */
    double own = s->grid[column][step].score;
    double sum = own;
    double count = 1;
    for (size_t n = 0; n < MF_COUNT_OF(offsets); n++) {
        uint32_t c = column + (uint32_t)offsets[n][0];
        uint32_t r = step + (uint32_t)offsets[n][1];
        if (c - first < s->width && r < s->steps && s->grid[c][r].is_tried) {
            sum += s->grid[c][r].score;
            count++;
        }
    }
    return (own + sum / count) / 2;
}

/* Keeps the training of the chosen model to a few seconds. An SVM's work grows with the square of
 * its rows, and it is given a sample only if that saves more than half of the work. */
static void limit_training(const search *s, const cell *chosen, uint32_t rows, mf_fit_def *def)
{
    if (def->kind == MF_MODEL_NN) {
        uint32_t used = def->max_rows > 0 ? mf_min_u32(def->max_rows, rows) : rows;
        def->epochs = (int32_t)fmin(def->epochs, ceil(MAX_ROWS_SEEN / used));
    } else if (def->max_rows == 0 && chosen->work > 0) {
        double affordable =
            mf_dataset_count(s->trials.training[0]) * sqrt(TRAINING_WORK / chosen->work);
        double limit = fmax(100 * floor(affordable / 100), SEARCH_ROWS);
        def->max_rows = 1.5 * limit < rows ? (uint32_t)limit : 0;
    }
}

/* On a tie the smoothest model wins, and one without class weights. */
static void choose_best(const search *s, uint32_t rows, mf_fit_def *def)
{
    uint32_t best_column = 0;
    uint32_t best_step = 0;
    for (uint32_t column = 0; column < s->columns; column++) {
        for (uint32_t step = 0; step < s->steps && s->grid[column][step].is_tried; step++) {
            if (smoothed_score(s, column, step) > smoothed_score(s, best_column, best_step)) {
                best_column = column;
                best_step = step;
            }
        }
    }
    apply_cell(s, best_column, best_step, def);
    limit_training(s, &s->grid[best_column][best_step], rows, def);
}

static mf_status plan(search *s, const mf_dataset *dataset, bool chooses_balance, mf_error *error)
{
    bool is_svm = s->trials.def.kind == MF_MODEL_SVM;
    uint32_t limit =
        s->trials.def.max_rows > 0 ? mf_min_u32(s->trials.def.max_rows, SEARCH_ROWS) : SEARCH_ROWS;
    mf_dataset *sample = NULL;
    MF_TRY(mf_dataset_sample(dataset, limit, s->trials.def.seed, &sample, error));
    s->counts = mf_count_classes(sample);
    s->width = is_svm ? GAMMAS : RATES;
    s->steps = is_svm ? COSTS : DURATIONS;
    s->columns = s->width * (chooses_balance && is_imbalanced(&s->counts) ? 2 : 1);
    uint32_t trials = FOLDS * mf_max_u32(TEST_ROWS / s->counts.total, 1);
    mf_status status = mf_trials_plan(&s->trials, sample, FOLDS,
                                      is_svm ? mf_min_u32(trials, MF_MAX_TRIALS) : FOLDS,
                                      s->trials.def.seed, error);
    mf_dataset_destroy(sample);
    return status;
}

mf_status mf_choose_settings(const mf_dataset *dataset, mf_fit_def *def, mf_error *error)
{
    search s = {0};
    MF_TRY(mf_resolve_fit_def(dataset, def, &s.trials.def, error));
    mf_fit_def chosen;
    mf_fit_def_init(&chosen, sizeof chosen);
    MF_TRY(mf_import_def(&chosen, sizeof chosen, def, "mf_fit_def", error));
    if (!has_default_settings(&chosen) || is_papers_table(dataset))
        return MF_OK;

    mf_status status = plan(&s, dataset, chosen.balance == UNSET, error);
    s.trials.task_total = s.columns;
    if (status == MF_OK)
        status = mf_trials_run_tasks(&s.trials, search_column, s.columns, error);
    if (status == MF_OK) {
        choose_best(&s, mf_dataset_count(dataset), &chosen);
        mf_export_def(def, def->struct_size, &chosen, sizeof chosen);
    }
    mf_trials_free(&s.trials);
    return status;
}
