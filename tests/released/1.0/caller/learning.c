/* Predictors, datasets and models. */
#include "caller.h"

#include "moodflock/validation.h"

static const double fearful[MF_SCORE_COUNT] = {10, 10, 85, 10};

/* Ten rows for each of the four emotions. */
static mf_dataset *small_table(void)
{
    mf_dataset *table = NULL;
    assert_ok(mf_dataset_create(&table, &fault));
    for (int row = 0; row < 40; row++) {
        double scores[MF_SCORE_COUNT] = {10, 10, 10, 10};
        scores[row % 4] = 60 + row;
        assert_ok(mf_dataset_add(table, scores, (mf_emotion)(MF_ANGER + row % 4), &fault));
    }
    return table;
}

static mf_emotion answer_for(mf_world *world, mf_agent_id agent)
{
    mf_insight insight;
    run(world, 1);
    assert_ok(mf_agent_get_insight(world, agent, &insight, sizeof insight, &fault));
    return insight.answer;
}

TEST(a_predictor_decides)
{
    float scores[MF_SCORE_COUNT];
    uint32_t pattern = mf_pattern_of((float[]){4, 15, 96, 30});
    mf_pattern_scores(pattern, scores);
    assert_memory_equal(scores, ((float[]){0, 20, 100, 30}), sizeof scores);
    assert_int_equal(mf_strongest_emotion(scores), MF_FEAR);

    static mf_predictor exact;
    static mf_predictor other;
    static char text[MF_PREDICTOR_TEXT_SIZE];
    mf_predictor_exact(&exact);
    assert_int_equal(exact.classes[pattern], MF_FEAR);
    mf_predictor_encode(&exact, text);
    assert_ok(mf_predictor_decode(text, strlen(text), &other, &fault));
    assert_memory_equal(&other, &exact, sizeof exact);

    mf_agent_id bird = add_agent(world, BIRDS, 400, 300);
    assert_ok(mf_agent_set_scores(world, bird, scores, &fault));
    memset(other.classes, MF_JOY, sizeof other.classes);
    assert_ok(mf_world_set_predictor(world, &other, &fault));
    assert_int_equal(answer_for(world, bird), MF_JOY);
    assert_ok(mf_group_set_predictor(world, BIRDS, &exact, &fault));
    assert_int_equal(answer_for(world, bird), MF_FEAR);
}

static void a_table_is_written_and_read_in_each_format(void **state)
{
    (void)state;
    static const char text[] = "joy,fear,distress,anger,label\n1,2,3,4.5,anger\n";
    mf_dataset *table = NULL;
    assert_ok(mf_dataset_parse(text, strlen(text), "text", MF_LABELS_REQUIRED, &table, &fault));
    assert_int_equal(mf_dataset_at(table, 0)->row, 2);
    assert_null(mf_dataset_at(table, 1));
    for (mf_dataset_format format = MF_DATASET_CSV; format <= MF_DATASET_LIBSVM; format++) {
        mf_dataset *read = NULL;
        assert_ok(mf_dataset_write(table, format, "table", &fault));
        assert_ok(mf_dataset_read("table", MF_LABELS_REQUIRED, &read, &fault));
        assert_int_equal(remove("table"), 0);
        assert_int_equal(mf_dataset_count(read), 1);
        assert_about(mf_dataset_at(read, 0)->scores[MF_SCORE_ANGER], 4.5);
        assert_int_equal(mf_dataset_at(read, 0)->label, MF_ANGER);
        mf_dataset_destroy(read);
    }
    mf_dataset_destroy(table);
    assert_ok(mf_dataset_of_patterns(&table, &fault));
    assert_int_equal(mf_dataset_count(table), MF_PATTERN_COUNT);
    mf_dataset_destroy(table);
}

static void count_warning(const char *message, void *count)
{
    *(int *)count += *message != '\0';
}

static void a_table_is_reviewed_split_and_tuned(void **state)
{
    (void)state;
    mf_dataset *table = small_table();
    int warnings = 0;
    assert_ok(mf_dataset_review(table, count_warning, &warnings, &fault));
    assert_true(warnings > 0);
    uint32_t rows = 0;
    assert_int_equal(mf_dataset_commonest(table, &rows), MF_ANGER);
    assert_int_equal(rows, 10);

    mf_dataset *training = NULL;
    mf_dataset *test = NULL;
    assert_ok(mf_dataset_split(table, 5, 0, 1, &training, &test, &fault));
    assert_int_equal(mf_dataset_count(training), 32);
    assert_int_equal(mf_dataset_count(test), 8);
    mf_dataset_destroy(training);
    mf_dataset_destroy(test);

    DEF(mf_fit_def, def);
    def.threads = 1;
    mf_tuning tuning;
    assert_ok(mf_tune(table, &def, &tuning, sizeof tuning, &fault));
    assert_about(tuning.accuracy, 1);
    assert_about(tuning.costs[0], 0.5);
    assert_int_equal(tuning.costs_tried, MF_TUNING_COSTS);
    assert_int_equal(tuning.training_rows + tuning.test_rows, 40);
    mf_dataset_destroy(table);
}

static void note_epoch(int32_t epoch, double squared_error, void *last)
{
    assert_true(squared_error >= 0);
    *(int32_t *)last = epoch;
}

static void models_are_fitted_stored_and_baked(void **state)
{
    (void)state;
    static mf_predictor baked;
    static char text[MF_PREDICTOR_TEXT_SIZE];
    mf_dataset *table = small_table();
    mf_model *model = NULL;
    for (mf_model_kind kind = MF_MODEL_SVM; kind <= MF_MODEL_NN; kind++) {
        int32_t last_epoch = 0;
        DEF(mf_fit_def, def);
        assert_about(def.momentum, 0.05);
        def.kind = kind;
        def.epochs = 200;
        def.after_epoch = note_epoch;
        def.context = &last_epoch;
        assert_ok(mf_model_fit(table, &def, &model, &fault));
        assert_int_equal(last_epoch, kind == MF_MODEL_NN ? 200 : 0);
        assert_ok(mf_model_write(model, "model", &fault));
        mf_model_destroy(model);

        assert_ok(mf_model_read("model", &model, &fault));
        assert_int_equal(remove("model"), 0);
        assert_int_equal(mf_model_predict(model, fearful), MF_FEAR);
        assert_ok(mf_model_bake(model, &baked, &fault));
        assert_int_equal(baked.classes[mf_pattern_of((float[]){10, 10, 10, 90})], MF_JOY);
        mf_model_destroy(model);
    }
    mf_dataset_destroy(table);

    mf_predictor_encode(&baked, text);
    assert_ok(mf_model_parse(text, strlen(text), "baked", &model, &fault));
    assert_int_equal(mf_model_predict(model, fearful), MF_FEAR);
    mf_model_destroy(model);
}

int test_learning(void)
{
    const struct CMUnitTest learning[] = {
        IN_A_WORLD(a_predictor_decides),
        cmocka_unit_test(a_table_is_written_and_read_in_each_format),
        cmocka_unit_test(a_table_is_reviewed_split_and_tuned),
        cmocka_unit_test(models_are_fitted_stored_and_baked),
    };
    return cmocka_run_group_tests(learning, NULL, NULL);
}
