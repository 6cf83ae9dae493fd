/* The programs keep the flags of 1.0, and their outputs begin as they did. */
#include "harness/shell.h"
#include "support/text.h"

#include <jansson.h>
#include <stdio.h>

#define RELEASE SOURCE_DIR "/tests/released/1.0"
#define SCENE "'" RELEASE "/files/scene.json'"
#define SUMMARY "seed,ticks,agents,hash,contacts,arrived,simulation_version,"
#define MEASURES                                                                                   \
    "agents,polarization,mean_speed,mean_neighbors,nearest_distance,clusters,contacts,nature,"     \
    "anger,distress,fear,joy,"

/* Each name, in both lists, has a comma after it. */
static void assert_begins(const char *names, const char *wanted)
{
    if (strncmp(names, wanted, strlen(wanted)) != 0)
        fail_msg("\"%s\" does not begin with \"%s\"", names, wanted);
}

static void assert_keys(json_t *object, const char *wanted)
{
    mf_text keys = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        mf_text_print(&keys, "%s,", json_object_iter_key(at));
    assert_begins(keys.bytes ? keys.bytes : "", wanted);
    mf_text_free(&keys);
}

static void assert_printed_keys(const char *wanted)
{
    assert_int_equal(count_of(printed, "\n"), 1);
    json_t *line = json_loads(printed, 0, NULL);
    assert_keys(line, wanted);
    json_decref(line);
}

TEST(every_flag_is_still_in_the_help)
{
    char *list = read_text(RELEASE "/flags.txt");
    const char *asked = "";
    int flags = 0;
    for (char *line = list, *end = NULL; (end = strchr(line, '\n')); line = end + 1, flags++) {
        char *flag = strstr(line, " --");
        assert_non_null(flag);
        *end = *flag++ = '\0';
        if (!HAS_WINDOW && strcmp(line, "moodflock") == 0)
            continue;
        if (strcmp(line, asked) != 0)
            assert_runs("%s --help", line);
        asked = line;
        char entry[64];
        (void)snprintf(entry, sizeof entry, "\n  %s ", flag);
        if (!strstr(printed, entry))
            fail_msg("%s has lost %s", line, flag);
    }
    free(list);
    assert_int_equal(flags, 96);
}

TEST(summaries_keep_their_keys)
{
    assert_runs("moodflock-sim " SCENE " --ticks 2");
    assert_printed_keys(SUMMARY);
    if (HAS_WINDOW) {
        assert_runs("moodflock " SCENE " --offscreen --ticks 2");
        assert_printed_keys(SUMMARY);
    }
    assert_runs("moodflock-bench flock --agents 100 --ticks 2");
    assert_printed_keys("workload,agents,ticks,threads,isa,ns_per_agent_tick,mean_tick_ms,"
                        "slowest_tick_ms,mean_neighbors,bytes_per_agent,snapshot_bytes_per_agent,"
                        "save_over_tick,restore_over_tick,stages_ns,hash,");
}

TEST(a_study_keeps_its_keys)
{
    assert_runs("moodflock-sim " SCENE " --ticks 2 --seeds 1..1 --sweep groups.birds.speed=50");
    json_t *line = json_loads(printed, 0, NULL);
    assert_keys(line, SUMMARY);
    assert_int_equal(json_integer_value(json_object_get(line, "run")), 1);
    assert_keys(json_object_get(line, "settings"), "groups.birds.speed,");
    assert_keys(json_object_get(json_object_get(line, "groups"), "birds"), MEASURES);
    json_decref(line);
}

TEST(csv_files_keep_their_columns)
{
    static const char *const headers[][2] = {
        {"trajectory",
         "tick,id,group,x,y,vx,vy,emotion,anger,distress,fear,joy,neighbors,role,state,"},
        {"events", "tick,event,id,other,x,y,emotion,cause,"},
        {"metrics", "tick,group," MEASURES},
    };
    for (size_t h = 0; h < MF_COUNT_OF(headers); h++) {
        assert_runs("moodflock-sim " SCENE " --ticks 2 --%s out.csv", headers[h][0]);
        assert_runs("head -n 1 out.csv | tr '\\n' ,");
        assert_begins(printed, headers[h][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flag_is_still_in_the_help),
        cmocka_unit_test(summaries_keep_their_keys),
        cmocka_unit_test(a_study_keeps_its_keys),
        cmocka_unit_test(csv_files_keep_their_columns),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
