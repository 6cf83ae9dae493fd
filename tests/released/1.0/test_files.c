/* The files that 1.0 stored open whole, and give the results that they gave. */
#include "base/file_header.h"
#include "harness/check.h"
#include "moodflock/model.h"
#include "moodflock/scene.h"
#include "support/input.h"

#define FILES SOURCE_DIR "/tests/released/1.0/files/"

static void run_until(mf_world *world, uint64_t tick)
{
    while (mf_world_tick(world) < tick)
        assert_ok(mf_world_step(world, &fault));
}

static double setting(const mf_world *world, const char *path)
{
    double value = 0;
    assert_ok(mf_world_get_setting(world, path, &value, 1, &fault));
    return value;
}

static void assert_counts(const mf_world *world, uint32_t agents, uint32_t groups, uint32_t zones,
                          uint32_t obstacles)
{
    assert_int_equal(mf_world_agent_count(world), agents);
    assert_int_equal(mf_world_group_count(world), groups);
    assert_int_equal(mf_world_zone_count(world), zones);
    assert_int_equal(mf_world_obstacle_count(world), obstacles);
}

TEST(the_scene_builds_and_runs_its_script)
{
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    assert_ok(mf_scene_read(FILES "scene.json", &scene, &fault));
    assert_ok(mf_scene_build(scene, &def, &world, &fault));
    mf_scene_destroy(scene);
    assert_counts(world, 25, 6, 2, 5);
    assert_int_equal(mf_world_scheduled_agent_count(world), 3);
    assert_near(setting(world, "emotion.scores"), MF_SCORES_DYNAMIC, 0);
    assert_near(setting(world, "groups.birds.temperament.threshold"), 45, 0);
    assert_near(setting(world, "groups.birds.effects.fear.color"), 0x8040c0, 0);
    assert_near(setting(world, "groups.geese.task.kind"), MF_TASK_TOUR, 0);
    assert_near(setting(world, "groups.geese.leaders.haste"), 1.75, 0);
    assert_near(setting(world, "groups.hawks.predator.stamina"), 4, 0);
    assert_near(setting(world, "groups.guards.guard.patience"), 20, 0);
    assert_near(setting(world, "groups.guards.colony.nectar"), 0.5, 0);

    run_until(world, 240);
    assert_int_equal(mf_world_scheduled_agent_count(world), 0);
    assert_near(setting(world, "obstacles.gate.open"), 1, 0);
    assert_near(setting(world, "groups.geese.formation.shape"), MF_FORMATION_LINE, 0);
    mf_world_destroy(world);
}

/* The snapshot is of the replay's run, at tick 60. */
static void assert_recorded_world(mf_world *world, uint32_t agents)
{
    assert_counts(world, agents, 3, 1, 1);
    assert_near(setting(world, "groups.geese.effects.fear.speed"), 1.5, 0);
    assert_near(setting(world, "groups.geese.task.kind"), MF_TASK_PATROL, 0);
    assert_near(setting(world, "groups.geese.leaders.distance"), 25, 0);
    assert_near(setting(world, "groups.geese.formation.shape"), MF_FORMATION_COLUMN, 0);
    assert_near(setting(world, "groups.hawks.speed"), 60, 0);
    assert_near(setting(world, "groups.hawks.predator.range"), 300, 0);
    assert_near(setting(world, "groups.guards.guard.hearing"), 120, 0);
    assert_near(setting(world, "groups.guards.colony.radius"), 100, 0);
    mf_agent_state state;
    assert_ok(mf_agent_get(world, 1, &state, sizeof state, &fault));
    assert_int_equal(state.user_value, 0x123456789a);
}

TEST(the_snapshot_loads_and_goes_on)
{
    mf_world *world = NULL;
    assert_ok(mf_world_load_file(NULL, FILES "world.snapshot", &world, &fault));
    assert_int_equal(mf_world_tick(world), 60);
    assert_recorded_world(world, 7);
    mf_event events[20];
    assert_int_equal(mf_world_poll_events(world, events, 20, sizeof *events), 14);
    assert_int_equal(events[7].type, MF_EVENT_SPAWNED);
    assert_int_equal(events[7].agent, 7);

    run_until(world, 180);
    assert_recorded_world(world, 8);
    assert_near(setting(world, "zones.park.radius"), 55, 0);
    mf_world_destroy(world);
}

/* It starts from an empty world, and has every kind of call. */
TEST(the_replay_plays_to_its_end)
{
    mf_replay *replay = NULL;
    assert_ok(mf_replay_open_file(NULL, FILES "run.replay", &replay, &fault));
    assert_int_equal(mf_replay_simulation_version(replay), 1);
    while (!mf_replay_is_over(replay))
        assert_ok(mf_replay_step(replay, &fault));
    mf_world *world = mf_replay_world(replay);
    assert_int_equal(mf_world_tick(world), 180);
    assert_recorded_world(world, 8);
    assert_near(setting(world, "obstacles.gate.open"), 1, 0);
    mf_replay_destroy(replay);
}

/* Its rows take the five classes in turn. */
static mf_dataset *read_table(void)
{
    mf_dataset *table = NULL;
    assert_ok(mf_dataset_read(FILES "table.csv", MF_LABELS_REQUIRED, &table, &fault));
    assert_int_equal(mf_dataset_count(table), 60);
    return table;
}

TEST(the_table_has_all_its_rows)
{
    mf_dataset *table = read_table();
    double sum = 0;
    for (uint32_t i = 0; i < 60; i++) {
        const mf_example *example = mf_dataset_at(table, i);
        assert_int_equal(example->label, MF_ANGER + i % MF_CLASS_COUNT);
        assert_int_equal(example->row, i + 2);
        for (int s = 0; s < MF_SCORE_COUNT; s++)
            sum += example->scores[s];
    }
    assert_near(sum, 9458, 0);
    assert_memory_equal(mf_dataset_at(table, 0)->scores, ((double[]){98, 16, 22, 44}),
                        sizeof(double[MF_SCORE_COUNT]));
    mf_dataset_destroy(table);
}

/* A model labels every row of the table rightly, and gives each class so many patterns. */
static void assert_answers(const char *path, const int patterns[MF_CLASS_COUNT], double tolerance)
{
    mf_dataset *table = read_table();
    mf_model *model = NULL;
    assert_ok(mf_model_read(path, &model, &fault));
    for (uint32_t i = 0; i < 60; i++) {
        const mf_example *example = mf_dataset_at(table, i);
        assert_int_equal(mf_model_predict(model, example->scores), example->label);
    }
    static mf_predictor baked;
    assert_ok(mf_model_bake(model, &baked, &fault));
    for (int c = 0; c < MF_CLASS_COUNT; c++) {
        int count = 0;
        for (int p = 0; p < MF_PATTERN_COUNT; p++)
            count += baked.classes[p] == MF_ANGER + c;
        assert_near(count, patterns[c], tolerance);
    }
    mf_model_destroy(model);
    mf_dataset_destroy(table);
}

/* LIBSVM and FANN use the platform's mathematics, which may tip a borderline pattern. */
TEST(the_models_give_their_answers)
{
    static const int by_svm[] = {2011, 7397, 2590, 2333, 310};
    static const int by_network[] = {1705, 2080, 2574, 2402, 5880};
    assert_answers(FILES "model.svm", by_svm, 3);
    assert_answers(FILES "model.net", by_network, 3);
    assert_answers(FILES "predictor.baked", by_svm, 0);
}

static mf_status open_and_step(mf_record_kind kind, const void *bytes, size_t size)
{
    mf_world *world = NULL;
    mf_replay *replay = NULL;
    mf_status status = kind == MF_RECORD_SNAPSHOT
                           ? mf_world_load(NULL, bytes, size, &world, &fault)
                           : mf_replay_open(NULL, bytes, size, &replay, &fault);
    if (status == MF_OK)
        status = world ? mf_world_step(world, &fault) : mf_replay_step(replay, &fault);
    mf_world_destroy(world);
    mf_replay_destroy(replay);
    return status;
}

/* The checksum is made right again each time, so that the converter sees the damage. */
TEST(a_damaged_snapshot_or_replay_is_named)
{
    for (mf_record_kind kind = MF_RECORD_SNAPSHOT; kind <= MF_RECORD_REPLAY; kind++) {
        mf_text file;
        assert_ok(mf_read_record_file(kind == MF_RECORD_SNAPSHOT ? FILES "world.snapshot"
                                                                 : FILES "run.replay",
                                      kind, &file, &fault));
        uint8_t *bytes = (uint8_t *)file.bytes;
        assert_fails(open_and_step(kind, bytes, file.size - 1), MF_ERROR_INVALID, "truncated");
        bytes[100]++;
        assert_fails(open_and_step(kind, bytes, file.size), MF_ERROR_INVALID, "checksum");
        bytes[100]--;

        /* A replay that is cut between two calls is a shorter replay, so it is cut in its first. */
        for (size_t size = kind == MF_RECORD_SNAPSHOT ? file.size - 1 : 10000; size > 32;
             size -= 1 + size / 50) {
            mf_stamp_header(bytes, size);
            assert_fails(open_and_step(kind, bytes, size), MF_ERROR_INVALID,
                         "is corrupted: it has a bad");
        }
        mf_text_free(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_builds_and_runs_its_script),
        cmocka_unit_test(the_snapshot_loads_and_goes_on),
        cmocka_unit_test(the_replay_plays_to_its_end),
        cmocka_unit_test(the_table_has_all_its_rows),
        cmocka_unit_test(the_models_give_their_answers),
        cmocka_unit_test(a_damaged_snapshot_or_replay_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
