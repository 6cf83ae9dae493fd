/* Snapshots, replays, scenes and CSV. Files go to the working folder. */
#include "caller.h"

#include "moodflock/csv.h"
#include "moodflock/model.h"
#include "moodflock/scene.h"

static uint8_t bytes[1 << 18];

/* Checks a world's hash, and destroys it. */
static void assert_twin(mf_world *twin, uint64_t hash)
{
    assert_int_equal(mf_world_hash(twin), hash);
    mf_world_destroy(twin);
}

TEST(a_snapshot_brings_a_world_back)
{
    add_agent(world, BIRDS, 100, 100);
    run(world, 5);
    uint64_t saved = mf_world_hash(world);
    size_t size = 0;
    assert_int_equal(mf_world_save(world, bytes, 8, &size, NULL), MF_ERROR_LIMIT);
    assert_int_equal(size, mf_world_snapshot_size(world));
    assert_ok(mf_world_save(world, bytes, sizeof bytes, &size, &fault));
    mf_world *twin = NULL;
    assert_ok(mf_world_load(NULL, bytes, size, &twin, &fault));
    assert_twin(twin, saved);
    run(world, 5);
    assert_int_not_equal(mf_world_hash(world), saved);
    assert_ok(mf_world_restore(world, bytes, size, &fault));
    assert_int_equal(mf_world_hash(world), saved);
}

TEST(so_does_a_snapshot_in_a_file)
{
    add_agent(world, BIRDS, 100, 100);
    uint64_t saved = mf_world_hash(world);
    assert_ok(mf_world_save_file(world, "world.snapshot", &fault));
    mf_world *twin = NULL;
    assert_ok(mf_world_load_file(NULL, "world.snapshot", &twin, &fault));
    assert_twin(twin, saved);
    run(world, 5);
    assert_ok(mf_world_restore_file(world, "world.snapshot", &fault));
    assert_int_equal(mf_world_tick(world), 0);
    assert_int_equal(mf_world_hash(world), saved);
    assert_int_equal(remove("world.snapshot"), 0);
    assert_int_equal(mf_world_restore_file(world, "world.snapshot", NULL), MF_ERROR_NOT_FOUND);
    assert_int_equal(mf_world_hash(world), saved);
}

TEST(a_replay_repeats_a_run)
{
    assert_ok(mf_world_start_recording(world, &fault));
    assert_true(mf_world_is_recording(world));
    run(world, 10);
    add_agent(world, BIRDS, 100, 100);
    run(world, 70);
    size_t size = 0;
    assert_ok(mf_world_save_recording(world, bytes, sizeof bytes, &size, &fault));
    assert_int_equal(size, mf_world_recording_size(world));
    assert_ok(mf_world_save_recording_file(world, "run.replay", &fault));
    mf_world_discard_recording(world);
    assert_false(mf_world_is_recording(world));

    mf_replay *replays[2] = {NULL, NULL};
    assert_ok(mf_replay_open(NULL, bytes, size, &replays[0], &fault));
    assert_ok(mf_replay_open_file(NULL, "run.replay", &replays[1], &fault));
    assert_int_equal(remove("run.replay"), 0);
    for (int r = 0; r < 2; r++) {
        assert_true(mf_replay_simulation_version(replays[r]) >= MF_SIMULATION_VERSION);
        while (!mf_replay_is_over(replays[r]))
            assert_ok(mf_replay_step(replays[r], &fault));
        assert_int_equal(mf_world_hash(mf_replay_world(replays[r])), mf_world_hash(world));
        mf_replay_destroy(replays[r]);
    }
}

static void a_scene_is_changed_written_and_built(void **state)
{
    (void)state;
    static const char text[] = "{\"description\": \"Geese.\", \"emotion\": {\"predictor\": \"nn\"},"
                               " \"groups\": [{\"name\": \"geese\", \"count\": 4}]}";
    mf_scene *scene = NULL;
    mf_scene *copy = NULL;
    assert_ok(mf_scene_parse(text, strlen(text), "geese.json", &scene, &fault));
    assert_string_equal(mf_scene_path(scene), "geese.json");
    assert_ok(mf_scene_copy(scene, &copy, &fault));
    mf_scene_destroy(scene);
    assert_ok(mf_scene_set(copy, "groups.geese.speed", "77", &fault));
    assert_ok(mf_scene_set_agents(copy, 9, &fault));
    char written[1000];
    size_t length = mf_scene_format(copy, written, sizeof written);
    assert_int_equal(length, strlen(written));
    assert_non_null(strstr(written, "77"));
    assert_ok(mf_scene_write(copy, "geese.json", &fault));
    mf_scene_destroy(copy);

    assert_ok(mf_scene_read("geese.json", &scene, &fault));
    assert_int_equal(remove("geese.json"), 0);
    assert_string_equal(mf_scene_description(scene), "Geese.");
    assert_string_equal(mf_scene_predictor(scene, MF_NO_GROUP), "nn");
    DEF(mf_scene_build_def, def);
    def.load_predictor = mf_predictor_load;
    mf_world *world = NULL;
    assert_ok(mf_scene_build(scene, &def, &world, &fault));
    mf_scene_destroy(scene);
    assert_int_equal(mf_world_agent_count(world), 9);
    double value = 0;
    assert_ok(mf_world_get_setting(world, "groups.geese.speed", &value, 1, &fault));
    assert_about(value, 77);
    assert_ok(mf_world_set_setting_text(world, "world.edges", "walls", &fault));
    assert_ok(mf_world_get_setting(world, "world.edges", &value, 1, &fault));
    assert_about(value, MF_EDGES_WALLS);
    mf_world_destroy(world);
}

static void count_papers(const char *name, const mf_scene *scene, void *count)
{
    *(int *)count += strcmp(name, "paper") == 0 && *mf_scene_description(scene);
}

static void bundled_scenes_are_listed(void **state)
{
    (void)state;
    int count = 0;
    assert_ok(mf_scene_list(count_papers, &count, &fault));
    assert_int_equal(count, 1);
}

TEST(a_world_is_written_as_csv)
{
    static const char *const starts[][2] = {
        [MF_CSV_TRAJECTORY] = {"tick,id,group,x,y,", "0,0,birds,100,200,120,0,nature,"},
        [MF_CSV_EVENTS] = {"tick,event,id,", "0,spawned,0,,100,200,nature,none"},
        [MF_CSV_METRICS] = {"tick,group,agents,", "0,birds,1,1,120,"},
    };
    add_agent(world, BIRDS, 100, 200);
    for (mf_csv_kind kind = MF_CSV_TRAJECTORY; kind <= MF_CSV_METRICS; kind++) {
        FILE *file = tmpfile();
        assert_non_null(file);
        assert_ok(mf_csv_write_header(kind, file, &fault));
        assert_ok(mf_csv_write_rows(kind, world, file, &fault));
        assert_int_equal(fseek(file, 0, SEEK_SET), 0);
        for (int row = 0; row < 2; row++) {
            char line[1000];
            assert_non_null(fgets(line, sizeof line, file));
            line[strlen(starts[kind][row])] = '\0';
            assert_string_equal(line, starts[kind][row]);
        }
        assert_int_equal(fclose(file), 0);
    }
}

int test_records(void)
{
    const struct CMUnitTest records[] = {
        IN_A_WORLD(a_snapshot_brings_a_world_back),
        IN_A_WORLD(so_does_a_snapshot_in_a_file),
        IN_A_WORLD(a_replay_repeats_a_run),
        cmocka_unit_test(a_scene_is_changed_written_and_built),
        cmocka_unit_test(bundled_scenes_are_listed),
        IN_A_WORLD(a_world_is_written_as_csv),
    };
    return cmocka_run_group_tests(records, NULL, NULL);
}
