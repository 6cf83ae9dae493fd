/* Tests the splitting into folds, and the accuracy of the bundled characters. */
#include "harness/worlds.h"
#include "moodflock/validation.h"

TEST(folds_split_the_rows_evenly_by_class_and_keep_duplicates_together)
{
    rng d = {1};
    for (uint64_t seed = 0; seed < 30; seed++) {
        enum { ROWS = 150 };
        bool has_duplicates = seed % 2;
        mf_dataset *dataset = NULL;
        uint32_t totals[MF_CLASS_COUNT + 1] = {0};
        assert_ok(mf_dataset_create(&dataset, &fault));
        for (uint32_t row = 0; row < ROWS; row++) {
            mf_emotion label = (mf_emotion)(MF_ANGER + roll(&d, 1 + roll(&d, MF_CLASS_COUNT)));
            double score = has_duplicates ? roll(&d, 40) : row / 2.0;
            assert_ok(mf_dataset_add(dataset, (const double[]){score, 0, 0, 0}, label, &fault));
            totals[label]++;
        }
        uint32_t folds = 2 + roll(&d, 6);
        uint32_t tested[ROWS + 1] = {0};
        for (uint32_t fold = 0; fold < folds; fold++) {
            mf_dataset *training = NULL;
            mf_dataset *test = NULL;
            uint32_t counts[MF_CLASS_COUNT + 1] = {0};
            assert_ok(mf_dataset_split(dataset, folds, fold, seed, &training, &test, &fault));
            assert_int_equal(mf_dataset_count(training) + mf_dataset_count(test), ROWS);
            for (uint32_t i = 0; i < mf_dataset_count(test); i++) {
                const mf_example *example = mf_dataset_at(test, i);
                tested[example->row]++;
                counts[example->label]++;
                for (uint32_t j = 0; j < mf_dataset_count(training); j++)
                    assert_true(mf_dataset_at(training, j)->scores[0] != example->scores[0]);
            }
            for (int label = MF_ANGER; !has_duplicates && label <= MF_UNDETERMINED; label++)
                assert_near(counts[label], (double)totals[label] / folds, 0.999);
            mf_dataset_destroy(training);
            mf_dataset_destroy(test);
        }
        for (uint32_t row = 1; row <= ROWS; row++)
            assert_int_equal(tested[row], 1);
        mf_dataset_destroy(dataset);
    }
}

static mf_emotion as_coward(const float scores[MF_SCORE_COUNT])
{
    return scores[2] >= 40 ? MF_FEAR : mf_strongest_emotion(scores);
}

static mf_emotion as_berserker(const float scores[MF_SCORE_COUNT])
{
    mf_emotion highest = mf_strongest_emotion(scores);
    return scores[0] >= 30 || highest == MF_FEAR ? MF_ANGER : highest;
}

static void check_unseen_patterns(const mf_predictor *predictor, const bool *seen,
                                  mf_emotion (*rule)(const float *))
{
    double right[MF_CLASS_COUNT + 1] = {0}; /* by class, and in all at 0 */
    double total[MF_CLASS_COUNT + 1] = {0};
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        float scores[MF_SCORE_COUNT];
        mf_pattern_scores(pattern, scores);
        for (int sum = 0; sum < 2 && !seen[pattern]; sum++) {
            right[sum ? 0 : rule(scores)] += predictor->classes[pattern] == rule(scores);
            total[sum ? 0 : rule(scores)]++;
        }
    }
    print_message("right on %.1f%%:", 100 * right[0] / total[0]);
    assert_between(right[0] / total[0], 0.88, 1);
    for (mf_emotion e = MF_ANGER; e <= MF_JOY; e++) {
        if (total[e] > 0) {
            print_message(" %s %.0f%%", mf_emotion_name(e), 100 * right[e] / total[e]);
            assert_between(right[e] / total[e], 0.7, 1);
        }
    }
    print_message("\n");
}

static void check_character(const char *table, const char *bundled,
                            mf_emotion (*rule)(const float *))
{
    mf_dataset *dataset = NULL;
    bool *seen = must_allocate(MF_PATTERN_COUNT, sizeof *seen);
    assert_ok(mf_dataset_read(table, MF_LABELS_REQUIRED, &dataset, &fault));
    assert_int_equal(mf_dataset_count(dataset), 200);
    for (uint32_t i = 0; i < 200; i++) {
        const double *s = mf_dataset_at(dataset, i)->scores;
        const float scores[] = {(float)s[0], (float)s[1], (float)s[2], (float)s[3]};
        assert_int_equal(mf_dataset_at(dataset, i)->label, rule(scores));
        seen[mf_pattern_of(scores)] = true;
    }

    mf_fit_def def;
    mf_tuning tuning;
    mf_model *model = NULL;
    mf_predictor predictor;
    mf_fit_def_init(&def, sizeof def);
    assert_ok(mf_tune(dataset, &def, &tuning, sizeof tuning, &fault));
    def.cost = tuning.cost;
    def.gamma = tuning.gamma;
    assert_ok(mf_model_fit(dataset, &def, &model, &fault));
    assert_ok(mf_model_bake(model, &predictor, &fault));
    check_unseen_patterns(&predictor, seen, rule);
    assert_ok(mf_predictor_load(bundled, &predictor, NULL, &fault));
    check_unseen_patterns(&predictor, seen, rule);
    mf_model_destroy(model);
    mf_dataset_destroy(dataset);
    free(seen);
}

TEST(the_coward_is_learned_from_its_200_rows)
{
    check_character(SOURCE_DIR "/data/coward.csv", SOURCE_DIR "/models/coward.svm", as_coward);
}

TEST(the_berserker_is_learned_from_its_200_rows)
{
    check_character(SOURCE_DIR "/data/berserker.csv", SOURCE_DIR "/models/berserker.svm",
                    as_berserker);
}

static void count_feelings(mf_world *world, int ticks, uint32_t counts[2][MF_EMOTION_COUNT])
{
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1);
        mf_agent_state birds[40];
        for (uint32_t i = mf_world_read_agents(world, birds, 40, sizeof *birds); i-- > 0;)
            counts[birds[i].group][birds[i].emotion]++;
    }
    mf_world_destroy(world);
}

TEST(in_one_zone_cowards_flee_and_berserkers_rage)
{
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    uint32_t felt[2][MF_EMOTION_COUNT] = {{0}};
    assert_ok(mf_scene_read("personalities", &scene, &fault));
    assert_ok(build_world(scene, &world));
    count_feelings(world, 180, felt);
    assert_true(felt[0][MF_FEAR] > 0 && felt[1][MF_ANGER] > 0);

    assert_ok(mf_scene_set(scene, "zones.zone.radius", "999", &fault));
    assert_ok(build_world(scene, &world));
    count_feelings(world, 3600, felt);
    assert_true(felt[0][MF_FEAR] > 3 * felt[0][MF_ANGER]);
    assert_true(felt[1][MF_ANGER] > 3 * felt[1][MF_JOY] &&
                felt[1][MF_ANGER] > 50 * felt[1][MF_FEAR]);

    /* A predictor given to the build decides for every group. */
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.predictor = "exact";
    assert_ok(mf_scene_build(scene, &def, &world, &fault));
    memset(felt, 0, sizeof felt);
    count_feelings(world, 3600, felt);
    assert_near(felt[1][MF_FEAR], felt[1][MF_ANGER], 0.3 * felt[1][MF_ANGER]);
    mf_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folds_split_the_rows_evenly_by_class_and_keep_duplicates_together),
        cmocka_unit_test(the_coward_is_learned_from_its_200_rows),
        cmocka_unit_test(the_berserker_is_learned_from_its_200_rows),
        cmocka_unit_test(in_one_zone_cowards_flee_and_berserkers_rage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
