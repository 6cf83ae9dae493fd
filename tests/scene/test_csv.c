/* The CSV outputs. */
#include "harness/shell.h"
#include "harness/worlds.h"
#include "moodflock/csv.h"

/* The caller frees the result. */
static char *csv_of(mf_csv_kind kind, mf_world *world)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    assert_ok(mf_csv_write_header(kind, file, &fault));
    assert_ok(mf_csv_write_rows(kind, world, file, &fault));
    assert_int_equal(fclose(file), 0);
    return text;
}

static void assert_csv(mf_csv_kind kind, mf_world *world, const char *wanted)
{
    char *text = csv_of(kind, world);
    assert_string_equal(text, wanted);
    free(text);
}

static void check_all_three_tables(void)
{
    mf_world *world = world_from(
        "{\"emotion\": {\"predictor\": \"exact\"}, \"zones\": [{\"position\": [0.5, 0]}],"
        " \"groups\": [{\"name\": \"birds\", \"speed\": 0, \"heading\": 180,"
        "  \"rules\": {\"separation\": 0, \"alignment\": 0, \"cohesion\": 0, \"wander\": 0},"
        "  \"scores\": [1.5, 0, 0, 90], \"agents\": [{\"position\": [102.25, 0]},"
        "                                            {\"position\": [99.75, 0]}]}]}");
    run_ticks(world, 1);
    assert_csv(MF_CSV_TRAJECTORY, world,
               "tick,id,group,x,y,vx,vy,emotion,anger,distress,fear,joy,neighbors,role,state\n"
               "1,0,birds,102.25,0,0,0,nature,1.5,0,0,90,1,,\n"
               "1,1,birds,99.75,0,0,0,joy,1.5,0,0,90,0,,\n");
    assert_csv(MF_CSV_EVENTS, world,
               "tick,event,id,other,x,y,emotion,cause\n1,excited,1,,99.75,0,joy,zone\n");
    assert_csv(MF_CSV_METRICS, world,
               "tick,group,agents,polarization,mean_speed,mean_neighbors,nearest_distance,"
               "clusters,contacts,nature,anger,distress,fear,joy\n"
               "1,birds,2,1,0,0.5,2.5,1,1,1,0,0,0,1\n");
    mf_world_destroy(world);
}

TEST(the_tables_have_their_stated_columns)
{
    check_all_three_tables();
}

TEST(a_locale_with_decimal_commas_changes_no_byte)
{
    use_decimal_commas();
    check_all_three_tables();
    use_decimal_points();
}

TEST(floats_read_back_exactly)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 100);
    run_ticks(world, 5);
    char *text = csv_of(MF_CSV_TRAJECTORY, world);
    char *at = text;
    for (mf_agent_id id = 0; id < 100; id++) {
        mf_agent_state a = agent(world, id);
        at = strstr(at, "group1") + strlen("group1");
        const float wanted[] = {a.position[0], a.position[1], a.velocity[0], a.velocity[1]};
        for (int i = 0; i < 4; i++)
            assert_near(strtof(at + 1, &at), wanted[i], 0);
    }
    free(text);
    mf_world_destroy(world);
}

TEST(names_stay_text)
{
    static const char *const cases[][2] = {{"=1+1", ",'=1+1,"},
                                           {" @SUM(A1)", ",' @SUM(A1),"},
                                           {"a,\"b\"", ",\"a,\"\"b\"\"\","},
                                           {"a;=b", ",\"a;=b\","}};
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        mf_group_def group = default_group();
        group.name = cases[i][0];
        mf_world *world = world_with(default_world(), group);
        char *text = csv_of(MF_CSV_METRICS, world);
        assert_contains(text, cases[i][1]);
        free(text);
        mf_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_have_their_stated_columns),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_no_byte),
        cmocka_unit_test(floats_read_back_exactly),
        cmocka_unit_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
