#include "train/study.h"

#include "base/batch.h"
#include "base/random.h"
#include "train/flock.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define UNSTALLED 0.98 /* of the training rows, right */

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

/* The last tells nothing on the paper's patterns, and is left out there. */
static const contender contenders[STUDY_CONTENDERS] = {
    {"svm", "SVM, paper's settings", "RBF kernel, C 30.5, gamma 0.00115, unscaled scores", BY_MODEL,
     NULL, 0.9996},
    {"svm_tuned", "SVM, tuned", "RBF kernel; C and gamma searched on each fold's training rows",
     BY_TUNED_MODEL, NULL, 0},
    {"nn_paper", "Network, paper's settings",
     "4-20-5, rate 0.3, momentum 0.05, 500 epochs, scores in -1 to 1; one restart if it stalls",
     BY_MODEL, as_papers_network, 0.9561},
    {"nn", "Network, tuned",
     "4-20-5, rate falling from 0.1, shuffled each epoch, scores in -5 to 5", BY_MODEL,
     as_tuned_network, 0},
    {"svm_linear", "SVM, linear", "C 30.5, scores in -1 to 1", BY_MODEL, as_linear, 0},
    {"svm_polynomial", "SVM, cubic", "C 30.5, gamma 1, coef0 1, scores in -1 to 1", BY_MODEL,
     as_cubic, 0},
    {"exact", "Highest score", "no learning: the highest score, or undetermined on a tie",
     BY_HIGHEST_SCORE, NULL, 0},
    {"commonest", "Commonest class", "always the commonest label of the training rows",
     BY_COMMONEST, NULL, 0},
};

const slice study_slices[STUDY_SLICES] = {
    {2, 3, {30, 10, 0, 0}},
    {0, 2, {0, 20, 0, 60}},
    {0, 1, {0, 0, 10, 20}},
};

/* A contender, trained on one fold. */
typedef struct judge {
    method method;
    mf_model *model; /* NULL if the answer is always `commonest` */
    mf_emotion commonest;
} judge;

static mf_emotion highest_of(const double s[MF_SCORE_COUNT])
{
    return mf_strongest_emotion(
        (const float[]){(float)s[0], (float)s[1], (float)s[2], (float)s[3]});
}

static mf_emotion ask(const judge *j, const double scores[MF_SCORE_COUNT])
{
    if (j->method == BY_HIGHEST_SCORE)
        return highest_of(scores);
    return j->model ? mf_model_predict(j->model, scores) : j->commonest;
}

/* Unlike the time on the wall, this does not grow when other folds share the processor. */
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
    if (c->count == STUDY_CURVE_POINTS) {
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

static double share_learned(mf_model *model, const mf_dataset *training)
{
    tally t = {0, mf_dataset_count(training)};
    for (uint32_t i = 0; i < t.total; i++) {
        const mf_example *example = mf_dataset_at(training, i);
        t.right += mf_model_predict(model, example->scores) == example->label;
    }
    return study_share(t);
}

/* At the paper's settings, about every other start never learns the ties. Such a network gets a
 * second start, and the one that fits the training rows better is kept. */
static mf_status restart_if_stalled(const mf_dataset *training, mf_fit_def def, trial *t, judge *j,
                                    mf_error *error)
{
    double learned = share_learned(j->model, training);
    if (learned >= UNSTALLED)
        return MF_OK;
    curve learning = {.stride = 1};
    mf_model *second = NULL;
    def.seed = mf_mix(def.seed, 0);
    def.context = &learning;
    mf_status status = mf_model_fit(training, &def, &second, error);
    bool is_better = status == MF_OK && share_learned(second, training) > learned;
    mf_model_destroy(is_better ? j->model : second);
    if (is_better) {
        j->model = second;
        t->learning = learning;
    }
    return status;
}

/* It is handed the training rows and nothing else. */
static mf_status train(const contender *c, const mf_dataset *training, uint64_t seed, trial *t,
                       judge *j, mf_error *error)
{
    uint32_t alike = 0;
    *j = (judge){c->method, NULL, mf_dataset_commonest(training, &alike)};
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
    MF_TRY(mf_model_fit(training, &def, &j->model, error));
    return def.recipe == MF_RECIPE_PAPER ? restart_if_stalled(training, def, t, j, error) : MF_OK;
}

static uint32_t probe(const judge *j, uint64_t key)
{
    uint32_t right = 0;
    for (uint32_t p = 0; p < STUDY_PROBES; p++) {
        double scores[MF_SCORE_COUNT];
        for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
            scores[s] = mf_random_below(mf_mix(key, p * MF_SCORE_COUNT + s), 101);
        right += ask(j, scores) == highest_of(scores);
    }
    return right;
}

static void map_regions(const judge *j, result *r)
{
    for (uint32_t s = 0; s < STUDY_SLICES; s++) {
        slice at = study_slices[s];
        for (uint32_t up = 0; up < STUDY_SLICE_STEPS; up++) {
            for (uint32_t across = 0; across < STUDY_SLICE_STEPS; across++) {
                at.scores[at.up] = 100.0 * up / (STUDY_SLICE_STEPS - 1);
                at.scores[at.across] = 100.0 * across / (STUDY_SLICE_STEPS - 1);
                r->regions[s][up][across] = (uint8_t)ask(j, at.scores);
            }
        }
    }
}

/* The paper counts a model's own answers, but a user needs to know those of a flock. */
static mf_status answer_as_flock(const judge *j, const mf_dataset *test, trial *t, mf_error *error)
{
    mf_predictor predictor;
    if (j->method == BY_HIGHEST_SCORE)
        mf_predictor_exact(&predictor);
    else if (j->model)
        MF_TRY(mf_model_bake(j->model, &predictor, error));
    else
        return MF_OK;
    for (uint32_t i = 0; i < mf_dataset_count(test); i++)
        t->answers[i] = (uint8_t)train_flock_answer(&predictor, mf_dataset_at(test, i));
    return MF_OK;
}

static mf_status run_trial(void *job, uint32_t index, mf_error *error)
{
    study *s = job;
    uint32_t fold = index % s->folds;
    result *r = &s->results[index / s->folds];
    trial *t = &r->trials[fold];
    const mf_dataset *test = s->test[fold];
    t->answers = calloc(mf_dataset_count(test), 1);
    if (!t->answers)
        return MF_FAIL_MEMORY(error);

    judge j;
    double start = thread_seconds();
    MF_TRY(train(r->contender, s->training[fold], s->def.seed + fold, t, &j, error));
    double trained = thread_seconds();
    for (uint32_t i = 0; i < mf_dataset_count(test); i++)
        t->answers[i] = (uint8_t)ask(&j, mf_dataset_at(test, i)->scores);
    t->predicting_seconds = thread_seconds() - trained;
    t->training_seconds = trained - start;

    if (!s->table)
        t->probes_right = probe(&j, mf_random_key(s->def.seed, fold, MF_RANDOM_PROBES));
    if (fold == 0)
        map_regions(&j, r);
    mf_status status = s->table ? answer_as_flock(&j, test, t, error) : MF_OK;
    mf_model_destroy(j.model);
    return status;
}

static void show_progress(void *job, uint32_t index)
{
    (void)index;
    study *s = job;
    if (s->def.progress)
        s->def.progress(++s->finished / (double)(s->result_count * s->folds), s->def.context);
}

static void add_up(const study *s, result *r)
{
    for (uint32_t fold = 0; fold < s->folds; fold++) {
        trial *t = &r->trials[fold];
        for (uint32_t i = 0; i < mf_dataset_count(s->test[fold]); i++) {
            const mf_example *example = mf_dataset_at(s->test[fold], i);
            bool right = t->answers[i] == example->label;
            r->confusion[example->label - MF_ANGER][t->answers[i] - MF_ANGER]++;
            t->right += right;
            r->off_grid.total += train_is_off_grid(example->scores);
            r->off_grid.right += train_is_off_grid(example->scores) && right;
        }
        r->all.right += t->right;
        r->off_grid.right += t->probes_right;
        r->off_grid.total += s->table ? 0 : STUDY_PROBES;
        r->training_seconds += t->training_seconds / s->folds;
        r->predicting_seconds += t->predicting_seconds / mf_dataset_count(s->dataset);
    }
    r->all.total = mf_dataset_count(s->dataset);
}

mf_status study_run(study *s, mf_error *error)
{
    uint32_t alike = 0;
    mf_dataset_commonest(s->dataset, &alike);
    if (alike == mf_dataset_count(s->dataset))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "there is nothing to compare: the rows need at least two different labels");
    for (uint32_t fold = 0; fold < s->folds; fold++)
        MF_TRY(mf_dataset_split(s->dataset, s->folds, fold, s->def.seed, &s->training[fold],
                                &s->test[fold], error));
    s->result_count = s->table ? STUDY_CONTENDERS : STUDY_CONTENDERS - 1;
    for (uint32_t c = 0; c < s->result_count; c++)
        s->results[c].contender = &contenders[c];

    mf_batch batch = {run_trial, show_progress, s, s->result_count * s->folds, s->def.threads};
    MF_TRY(mf_run_batch(&batch, error));
    for (uint32_t c = 0; c < s->result_count; c++)
        add_up(s, &s->results[c]);
    return MF_OK;
}

void study_free(study *s)
{
    for (uint32_t fold = 0; fold < s->folds; fold++) {
        mf_dataset_destroy(s->training[fold]);
        mf_dataset_destroy(s->test[fold]);
        for (uint32_t c = 0; c < s->result_count; c++)
            free(s->results[c].trials[fold].answers);
    }
}

double study_share(tally t)
{
    return t.total ? (double)t.right / t.total : (double)NAN;
}

double study_fold_accuracy(const study *s, const result *r, uint32_t fold)
{
    return study_share((tally){r->trials[fold].right, mf_dataset_count(s->test[fold])});
}

double study_precision(const result *r, uint32_t class_index)
{
    tally t = {r->confusion[class_index][class_index], 0};
    for (uint32_t truth = 0; truth < MF_CLASS_COUNT; truth++)
        t.total += r->confusion[truth][class_index];
    return study_share(t);
}

double study_recall(const result *r, uint32_t class_index)
{
    tally t = {r->confusion[class_index][class_index], 0};
    for (uint32_t answer = 0; answer < MF_CLASS_COUNT; answer++)
        t.total += r->confusion[class_index][answer];
    return study_share(t);
}

const result *study_tuned(const study *s)
{
    const result *r = s->results;
    while (r->contender->method != BY_TUNED_MODEL)
        r++;
    return r;
}

const mf_tuning *study_axes(const study *s)
{
    uint32_t fold = 0;
    while (fold + 1 < s->folds && study_tuned(s)->trials[fold].tuning.costs_tried == 0)
        fold++;
    return &study_tuned(s)->trials[fold].tuning;
}

double study_grid_accuracy(const study *s, uint32_t cost, uint32_t gamma)
{
    double sum = 0;
    uint32_t searches = 0;
    for (uint32_t fold = 0; fold < s->folds; fold++) {
        const mf_tuning *tuning = &study_tuned(s)->trials[fold].tuning;
        searches += cost < tuning->costs_tried;
        sum += tuning->accuracies[cost][gamma];
    }
    return searches ? sum / searches : (double)NAN;
}

void study_visit_misjudged(const study *s, const result *r, uint32_t limit,
                           misjudgment_visitor *visit, void *context)
{
    for (uint32_t fold = 0; fold < s->folds; fold++) {
        for (uint32_t i = 0; limit > 0 && i < mf_dataset_count(s->test[fold]); i++) {
            const mf_example *example = mf_dataset_at(s->test[fold], i);
            mf_emotion answer = (mf_emotion)r->trials[fold].answers[i];
            if (answer != example->label) {
                visit(example, answer, context);
                limit--;
            }
        }
    }
}
