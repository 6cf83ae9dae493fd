/* The search for the settings that suit a table. */
#include "harness/check.h"
#include "moodflock/validation.h"

#include <pthread.h>

#define TABLES SOURCE_DIR "/tests/learn/data/"

static mf_dataset *read_table(const char *path)
{
    mf_dataset *dataset = NULL;
    assert_ok(mf_dataset_read(path, MF_LABELS_REQUIRED, &dataset, &fault));
    return dataset;
}

static mf_fit_def default_def(mf_model_kind kind)
{
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    def.kind = kind;
    return def;
}

static void fit_and_bake(const mf_dataset *dataset, const mf_fit_def *def, mf_predictor *predictor)
{
    mf_model *model = NULL;
    assert_ok(mf_model_fit(dataset, def, &model, &fault));
    assert_ok(mf_model_bake(model, predictor, &fault));
    mf_model_destroy(model);
}

/* The rule behind plain-fit.csv is that fear wins from 40 up. The table has no ties. */
static double accuracy_as_coward(const mf_dataset *dataset, const mf_fit_def *def)
{
    mf_predictor predictor;
    fit_and_bake(dataset, def, &predictor);
    double right = 0;
    double total = 0;
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        float scores[MF_SCORE_COUNT];
        mf_pattern_scores(pattern, scores);
        mf_emotion label = scores[MF_SCORE_FEAR] >= 40 ? MF_FEAR : mf_strongest_emotion(scores);
        total += label != MF_UNDETERMINED;
        right += label != MF_UNDETERMINED && mf_predictor_decide(&predictor, scores) == label;
    }
    return right / total;
}

TEST(the_chosen_settings_do_as_well_as_tuned_ones_and_better_than_the_papers)
{
    mf_dataset *dataset = read_table(TABLES "plain-fit.csv");
    mf_fit_def papers = default_def(MF_MODEL_SVM);
    mf_fit_def tuned = papers;
    mf_fit_def chosen = papers;
    mf_tuning tuning;
    assert_ok(mf_tune(dataset, &papers, &tuning, sizeof tuning, &fault));
    tuned.cost = tuning.cost;
    tuned.gamma = tuning.gamma;
    assert_ok(mf_choose_settings(dataset, &chosen, &fault));
    double accuracy = accuracy_as_coward(dataset, &chosen);
    assert_between(accuracy, accuracy_as_coward(dataset, &tuned) - 0.015, 1);
    assert_between(accuracy, accuracy_as_coward(dataset, &papers) + 0.04, 1);
    mf_dataset_destroy(dataset);
}

/* Draws new rows like those of lopsided.csv: about 60 for the label's score and 40 for the others,
 * with a deviation of 10. */
static double recall_on_new_rows(const mf_predictor *predictor, mf_emotion label)
{
    enum { ROWS = 2000 };
    rng d = {label};
    double right = 0;
    for (int row = 0; row < ROWS; row++) {
        float scores[MF_SCORE_COUNT] = {40, 40, 40, 40};
        scores[label - MF_ANGER] = 60;
        for (int i = 0; i < 3 * MF_SCORE_COUNT; i++)
            scores[i % MF_SCORE_COUNT] += roll_between(&d, -10, 10);
        right += mf_predictor_decide(predictor, scores) == label;
    }
    return right / ROWS;
}

TEST(rare_classes_are_learned_beside_a_common_one)
{
    static const double least_rare[] = {[MF_MODEL_SVM] = 0.66, [MF_MODEL_NN] = 0.55};
    mf_dataset *dataset = read_table(TABLES "lopsided.csv");
    for (mf_model_kind kind = MF_MODEL_SVM; kind <= MF_MODEL_NN; kind++) {
        mf_fit_def def = default_def(kind);
        mf_predictor predictor;
        assert_ok(mf_choose_settings(dataset, &def, &fault));
        fit_and_bake(dataset, &def, &predictor);
        double rare = 0;
        for (mf_emotion label = MF_ANGER; label < MF_JOY; label++)
            rare += recall_on_new_rows(&predictor, label) / 3;
        assert_between(rare, least_rare[kind], 1);
        assert_between(recall_on_new_rows(&predictor, MF_JOY), 0.75, 1);
    }
    mf_dataset_destroy(dataset);
}

TEST(the_papers_patterns_and_a_callers_own_settings_are_left_alone)
{
    mf_dataset *patterns = read_table(SOURCE_DIR "/data/patterns.csv");
    mf_dataset *other = read_table(TABLES "plain-fit.csv");
    mf_fit_def def = default_def(MF_MODEL_SVM);
    assert_ok(mf_choose_settings(patterns, &def, &fault));
    assert_true(def.cost == (double)MF_UNSET && def.gamma == (double)MF_UNSET);
    assert_true(def.balance == (double)MF_UNSET && def.max_rows == 0);
    def.cost = 3;
    assert_ok(mf_choose_settings(other, &def, &fault));
    assert_true(def.cost == 3 && def.gamma == (double)MF_UNSET);

    def = default_def(MF_MODEL_SVM);
    def.balance = 0.5;
    assert_ok(mf_choose_settings(other, &def, &fault));
    assert_true(def.cost > 0 && def.balance == 0.5);
    mf_dataset_destroy(patterns);
    mf_dataset_destroy(other);
}

typedef struct watcher {
    pthread_t caller;
    uint32_t calls, calls_from_elsewhere;
    double done;
} watcher;

static void watch(double done, void *context)
{
    watcher *w = context;
    w->calls++;
    w->calls_from_elsewhere += !pthread_equal(pthread_self(), w->caller);
    w->done = done;
}

TEST(one_thread_is_the_callers_and_chooses_as_several_do)
{
    mf_dataset *dataset = read_table(TABLES "noise.csv");
    mf_fit_def several = default_def(MF_MODEL_SVM);
    mf_fit_def one = several;
    watcher w = {.caller = pthread_self()};
    several.threads = 3;
    one.threads = 1;
    one.progress = watch;
    one.context = &w;
    assert_ok(mf_choose_settings(dataset, &several, &fault));
    assert_ok(mf_choose_settings(dataset, &one, &fault));
    assert_true(one.cost == several.cost && one.gamma == several.gamma);
    assert_true(w.calls > 1 && w.done == 1);

    mf_accuracy first;
    mf_accuracy second;
    assert_ok(mf_cross_validate(dataset, &one, &first, sizeof first, &fault));
    assert_ok(mf_cross_validate(dataset, &several, &second, sizeof second, &fault));
    assert_memory_equal(&first, &second, sizeof first);
    assert_between(first.overall, 0.35, 0.65);
    assert_int_equal(w.calls_from_elsewhere, 0);
    mf_dataset_destroy(dataset);
}

TEST(a_long_noisy_table_is_trained_on_a_sample)
{
    mf_dataset *dataset = NULL;
    assert_ok(mf_dataset_create(&dataset, &fault));
    rng d = {1};
    for (int row = 0; row < 40000; row++) {
        const double scores[] = {roll(&d, 101), roll(&d, 101), roll(&d, 101), roll(&d, 101)};
        bool is_afraid = (scores[MF_SCORE_FEAR] >= 45) != (roll(&d, 5) == 0);
        assert_ok(mf_dataset_add(dataset, scores, is_afraid ? MF_FEAR : MF_JOY, &fault));
    }
    mf_fit_def def = default_def(MF_MODEL_SVM);
    mf_accuracy accuracy;
    assert_ok(mf_choose_settings(dataset, &def, &fault));
    assert_in_range(def.max_rows, 1000, 15000);
    assert_ok(mf_cross_validate(dataset, &def, &accuracy, sizeof accuracy, &fault));
    assert_near(accuracy.overall, 0.8, 0.03);
    mf_dataset_destroy(dataset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chosen_settings_do_as_well_as_tuned_ones_and_better_than_the_papers),
        cmocka_unit_test(rare_classes_are_learned_beside_a_common_one),
        cmocka_unit_test(the_papers_patterns_and_a_callers_own_settings_are_left_alone),
        cmocka_unit_test(one_thread_is_the_callers_and_chooses_as_several_do),
        cmocka_unit_test(a_long_noisy_table_is_trained_on_a_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
