/* Trains and tests every candidate on every fold, and adds up the results. */
#include "train/cross_validation.h"

#include "base/batch.h"
#include "base/random.h"
#include "train/rounding.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define MIN_TRAINING_ACCURACY 0.98 /* a network below this has stalled */

static void as_tuned_network(mf_fit_def *def)
{
    def->kind = MF_MODEL_NN;
}

static void as_papers_network(mf_fit_def *def)
{
    def->kind = MF_MODEL_NN;
    def->recipe = MF_RECIPE_PAPER;
}

static void as_linear(mf_fit_def *def)
{
    def->kernel = MF_KERNEL_LINEAR;
    def->scales = true;
    def->cost = 30.5;
}

static void as_cubic(mf_fit_def *def)
{
    as_linear(def);
    def->kernel = MF_KERNEL_POLYNOMIAL;
    def->gamma = def->coef0 = 1;
}

/* The last candidate is left out on the paper's patterns, where it says nothing useful. */
/* clang-format off */
static const candidate candidates[CV_CANDIDATES] = {
    {"svm", "SVM, paper's settings", "RBF kernel, C 30.5, gamma 0.00115, unscaled scores",
     BY_MODEL, NULL, 0.9996, "RBF kernel, C 30.5, gamma 0.00115, inputs in 0 to 100", false},
    {"svm_tuned", "SVM, tuned", "RBF kernel; C and gamma searched on each fold's training rows",
     BY_TUNED_MODEL, NULL, 0, "RBF kernel; C and gamma searched on each fold's training rows", true},
    {"nn_paper", "Network, paper's settings",
     "4-20-5, rate 0.3, momentum 0.05, 500 epochs, scores in -1 to 1; one restart if it stalls",
     BY_MODEL, as_papers_network, 0.9561,
     "20 hidden neurons, rate 0.3, momentum 0.05, 500 epochs, inputs in -1 to 1; one restart if it stalls", false},
    {"nn", "Network, tuned", "4-20-5, rate falling from 0.1, shuffled each epoch, scores in -5 to 5",
     BY_MODEL, as_tuned_network, 0,
     "20 hidden neurons, rate falling from 0.1, shuffled each epoch, inputs in -5 to 5", true},
    {"svm_linear", "SVM, linear", "C 30.5, scores in -1 to 1",
     BY_MODEL, as_linear, 0, "C 30.5, inputs in -1 to 1", false},
    {"svm_polynomial", "SVM, cubic", "C 30.5, gamma 1, coef0 1, scores in -1 to 1",
     BY_MODEL, as_cubic, 0, "C 30.5, gamma 1, coef0 1, inputs in -1 to 1", false},
    {"exact", "Highest score", "no learning: the highest score, or undetermined on a tie",
     BY_HIGHEST_SCORE, NULL, 0, NULL, false},
    {"commonest", "Commonest class", "always the commonest label of the training rows",
     BY_COMMONEST, NULL, 0, "always the commonest label of the training rows", false},
};
/* clang-format on */

/* A candidate that has been trained on one fold. */
typedef struct classifier {
    method method;
    mf_model *model; /* NULL if the answer is always `commonest` */
    mf_emotion commonest;
} classifier;

static mf_emotion highest_of(const double s[MF_SCORE_COUNT])
{
    return mf_strongest_emotion(
        (const float[]){(float)s[0], (float)s[1], (float)s[2], (float)s[3]});
}

static mf_emotion classify(const classifier *trained, const double *scores)
{
    if (trained->method == BY_HIGHEST_SCORE)
        return highest_of(scores);
    return trained->model ? mf_model_predict(trained->model, scores) : trained->commonest;
}

/* Returns this thread's processor time, which does not grow when other folds share the
 * processor. */
static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void record_epoch(int32_t epoch, double squared_error, void *context)
{
    curve *c = context;
    if ((epoch - 1) % c->stride != 0)
        return;
    if (c->count == CV_CURVE_POINTS) {
        c->count /= 2;
        c->stride *= 2;
        for (size_t i = 0; i < c->count; i++) {
            c->epochs[i] = c->epochs[2 * i];
            c->errors[i] = c->errors[2 * i];
        }
    }
    c->epochs[c->count] = epoch;
    c->errors[c->count++] = squared_error;
}

static double training_accuracy(mf_model *model, const mf_dataset *training)
{
    fraction t = {0, mf_dataset_count(training)};
    for (uint32_t i = 0; i < t.total; i++) {
        const mf_example *example = mf_dataset_at(training, i);
        t.right += mf_model_predict(model, example->inputs) == example->label;
    }
    return cv_ratio(t);
}

/* With the paper's settings, about half of all networks never learn the ties. Such a network is
 * trained again from another seed, and the one that fits the training rows better is kept. */
static mf_status restart_if_stalled(const mf_dataset *training, mf_fit_def def, trial *t,
                                    classifier *trained, mf_error *error)
{
    double learned = training_accuracy(trained->model, training);
    if (learned >= MIN_TRAINING_ACCURACY)
        return MF_OK;
    curve learning = {.stride = 1};
    mf_model *second = NULL;
    def.seed = mf_mix(def.seed, 0);
    def.context = &learning;
    mf_status status = mf_model_fit(training, &def, &second, error);
    bool is_better = status == MF_OK && training_accuracy(second, training) > learned;
    mf_model_destroy(is_better ? trained->model : second);
    if (is_better) {
        trained->model = second;
        t->learning = learning;
    }
    return status;
}

/* Trains a candidate. It receives only the training rows, so no test row can leak into tuning. */
static mf_status train(const candidate *c, const mf_dataset *training, uint64_t seed, trial *t,
                       classifier *trained, mf_error *error)
{
    uint32_t alike = 0;
    *trained = (classifier){c->method, NULL, mf_dataset_commonest(training, &alike)};
    if (c->method == BY_HIGHEST_SCORE || c->method == BY_COMMONEST ||
        alike == mf_dataset_count(training))
        return MF_OK;

    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    def.seed = seed;
    def.threads = 1;
    def.after_epoch = record_epoch;
    def.context = &t->learning;
    t->learning.stride = 1;
    if (c->configure)
        c->configure(&def);
    if (c->method == BY_TUNED_MODEL) {
        MF_TRY(mf_tune(training, &def, &t->tuning, sizeof t->tuning, error));
        def.cost = t->tuning.cost;
        def.gamma = t->tuning.gamma;
    }
    MF_TRY(mf_model_fit(training, &def, &trained->model, error));
    return def.recipe == MF_RECIPE_PAPER ? restart_if_stalled(training, def, t, trained, error)
                                         : MF_OK;
}

static uint32_t test_random_scores(const classifier *trained, uint64_t key)
{
    uint32_t right = 0;
    for (uint32_t p = 0; p < CV_RANDOM_TESTS; p++) {
        double scores[MF_SCORE_COUNT];
        for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
            scores[s] = mf_random_below(mf_mix(key, p * MF_SCORE_COUNT + s), 101);
        right += classify(trained, scores) == highest_of(scores);
    }
    return right;
}

static void map_regions(const cross_validation *cv, const classifier *trained, result *r)
{
    for (uint32_t s = 0; s < cv->slice_count; s++) {
        slice at = cv->slices[s];
        double low[2];
        double high[2];
        cv_axis(cv, at.across, &low[0], &high[0]);
        cv_axis(cv, at.up, &low[1], &high[1]);
        for (uint32_t up = 0; up < CV_SLICE_STEPS; up++) {
            for (uint32_t across = 0; across < CV_SLICE_STEPS; across++) {
                at.inputs[at.up] = low[1] + (high[1] - low[1]) * up / (CV_SLICE_STEPS - 1);
                at.inputs[at.across] = low[0] + (high[0] - low[0]) * across / (CV_SLICE_STEPS - 1);
                r->regions[s][up][across] = (uint8_t)classify(trained, at.inputs);
            }
        }
    }
}

/* The paper counts a model's own answers, but a user needs to know those of a flock. */
static mf_status answer_as_agent(const classifier *trained, const mf_dataset *test, trial *t,
                                 mf_error *error)
{
    train_baked baked = {0};
    if (trained->method == BY_HIGHEST_SCORE)
        mf_predictor_exact(&baked.predictor);
    else if (trained->model)
        MF_TRY(mf_model_bake(trained->model, &baked.predictor, error));
    else
        return MF_OK;
    for (uint32_t i = 0; i < mf_dataset_count(test); i++)
        t->answers[i] = (uint8_t)train_agent_answer(&baked, mf_dataset_at(test, i));
    return MF_OK;
}

static mf_status run_trial(void *job, uint32_t index, mf_error *error)
{
    cross_validation *cv = job;
    uint32_t fold = index % cv->folds;
    result *r = &cv->results[index / cv->folds];
    trial *t = &r->trials[fold];
    const mf_dataset *test = cv->test[fold];
    t->answers = calloc(mf_dataset_count(test), 1);
    if (!t->answers)
        return MF_FAIL_MEMORY(error);

    classifier trained;
    double start = thread_seconds();
    MF_TRY(train(r->candidate, cv->training[fold], cv->def.seed + fold, t, &trained, error));
    double fitted_at = thread_seconds();
    for (uint32_t i = 0; i < mf_dataset_count(test); i++)
        t->answers[i] = (uint8_t)classify(&trained, mf_dataset_at(test, i)->inputs);
    t->predicting_seconds = thread_seconds() - fitted_at;
    t->training_seconds = fitted_at - start;

    if (!cv->table)
        t->random_right =
            test_random_scores(&trained, mf_random_key(cv->def.seed, fold, MF_RANDOM_PROBES));
    if (fold == 0 && (!cv->has_maps || r->candidate->has_maps))
        map_regions(cv, &trained, r);
    mf_status status =
        cv->table && cv->is_plain ? answer_as_agent(&trained, test, t, error) : MF_OK;
    mf_model_destroy(trained.model);
    return status;
}

static void show_progress(void *job, uint32_t index)
{
    (void)index;
    cross_validation *cv = job;
    if (cv->def.progress)
        cv->def.progress(++cv->finished / (double)(cv->result_count * cv->folds), cv->def.context);
}

static void add_up(const cross_validation *cv, result *r)
{
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        trial *t = &r->trials[fold];
        for (uint32_t i = 0; i < mf_dataset_count(cv->test[fold]); i++) {
            const mf_example *example = mf_dataset_at(cv->test[fold], i);
            bool right = t->answers[i] == example->label;
            r->confusion[example->label - MF_ANGER][t->answers[i] - MF_ANGER]++;
            t->right += right;
            r->off_grid.total += train_is_off_grid(example->scores);
            r->off_grid.right += train_is_off_grid(example->scores) && right;
        }
        r->all.right += t->right;
        r->off_grid.right += t->random_right;
        r->off_grid.total += cv->table ? 0 : CV_RANDOM_TESTS;
        r->training_seconds += t->training_seconds / cv->folds;
        r->predicting_seconds += t->predicting_seconds / mf_dataset_count(cv->dataset);
    }
    r->all.total = mf_dataset_count(cv->dataset);
}

mf_status cv_run(cross_validation *cv, mf_error *error)
{
    uint32_t alike = 0;
    mf_dataset_commonest(cv->dataset, &alike);
    if (alike == mf_dataset_count(cv->dataset))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "there is nothing to compare: the rows need at least two different labels");
    for (uint32_t fold = 0; fold < cv->folds; fold++)
        MF_TRY(mf_dataset_split(cv->dataset, cv->folds, fold, cv->def.seed, &cv->training[fold],
                                &cv->test[fold], error));
    for (uint32_t c = 0; c < (cv->table ? CV_CANDIDATES : CV_CANDIDATES - 1); c++)
        if (cv->is_plain || candidates[c].about_own)
            cv->results[cv->result_count++].candidate = &candidates[c];

    mf_batch batch = {run_trial, show_progress, cv, cv->result_count * cv->folds, cv->def.threads};
    MF_TRY(mf_run_batch(&batch, error));
    for (uint32_t c = 0; c < cv->result_count; c++)
        add_up(cv, &cv->results[c]);
    return MF_OK;
}

void cv_free(cross_validation *cv)
{
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        mf_dataset_destroy(cv->training[fold]);
        mf_dataset_destroy(cv->test[fold]);
        for (uint32_t c = 0; c < cv->result_count; c++)
            free(cv->results[c].trials[fold].answers);
    }
}

double cv_ratio(fraction t)
{
    return t.total ? (double)t.right / t.total : (double)NAN;
}

double cv_fold_accuracy(const cross_validation *cv, const result *r, uint32_t fold)
{
    return cv_ratio((fraction){r->trials[fold].right, mf_dataset_count(cv->test[fold])});
}

double cv_precision(const result *r, uint32_t class_index)
{
    fraction t = {r->confusion[class_index][class_index], 0};
    for (uint32_t truth = 0; truth < MF_MAX_CLASSES; truth++)
        t.total += r->confusion[truth][class_index];
    return cv_ratio(t);
}

double cv_recall(const result *r, uint32_t class_index)
{
    fraction t = {r->confusion[class_index][class_index], 0};
    for (uint32_t answer = 0; answer < MF_MAX_CLASSES; answer++)
        t.total += r->confusion[class_index][answer];
    return cv_ratio(t);
}

const result *cv_tuned(const cross_validation *cv)
{
    const result *r = cv->results;
    while (r->candidate->method != BY_TUNED_MODEL)
        r++;
    return r;
}

const mf_tuning *cv_axes(const cross_validation *cv)
{
    uint32_t fold = 0;
    while (fold + 1 < cv->folds && cv_tuned(cv)->trials[fold].tuning.costs_tried == 0)
        fold++;
    return &cv_tuned(cv)->trials[fold].tuning;
}

double cv_grid_accuracy(const cross_validation *cv, uint32_t cost, uint32_t gamma)
{
    double sum = 0;
    uint32_t searches = 0;
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        const mf_tuning *tuning = &cv_tuned(cv)->trials[fold].tuning;
        searches += cost < tuning->costs_tried;
        sum += tuning->accuracies[cost][gamma];
    }
    return searches ? sum / searches : (double)NAN;
}

void cv_visit_misclassified(const cross_validation *cv, const result *r, uint32_t limit,
                            misclassified_visitor *visit, void *context)
{
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        for (uint32_t i = 0; limit > 0 && i < mf_dataset_count(cv->test[fold]); i++) {
            const mf_example *example = mf_dataset_at(cv->test[fold], i);
            mf_emotion answer = (mf_emotion)r->trials[fold].answers[i];
            if (answer != example->label) {
                visit(cv->signature, example, answer, context);
                limit--;
            }
        }
    }
}
