/* The bundled scenes with dynamic scores, and the keys that they use. */
#include "harness/solids.h"

TEST(in_startle_a_few_frighten_nearly_all_and_all_calm_down)
{
    mf_world *world = bundled_world("startle", 1, NULL);
    run_ticks(world, 60);
    uint32_t startled = measure(world).emotions[MF_FEAR];
    run_ticks(world, 180);
    print_message("%u startled, %u frightened\n", startled, measure(world).emotions[MF_FEAR]);
    assert_between(startled, 1, 20);
    assert_between(measure(world).emotions[MF_FEAR], 400, 500);
    run_ticks(world, 600);
    assert_int_equal(measure(world).emotions[MF_NATURE], 500);
    mf_world_destroy(world);
}

TEST(in_temperaments_the_nervous_are_excited_at_least_twice_as_long)
{
    for (uint64_t seed = 1; seed <= 5 / SEED_DIVISOR; seed++) {
        mf_world *world = bundled_world("temperaments", seed, NULL);
        double seconds[2] = {0};
        mf_metrics flocks[2];
        for (int tenth = 0; tenth < 200; tenth++) {
            run_ticks(world, 6);
            assert_ok(mf_world_measure(world, flocks, 2, sizeof *flocks, &fault));
            for (int g = 0; g < 2; g++)
                seconds[g] += 0.1 * flocks[g].emotions[MF_FEAR] / flocks[g].agents;
        }
        print_message("calm %.1f s, nervous %.1f s\n", seconds[0], seconds[1]);
        assert_between(seconds[0], 1, seconds[1] / 2);
        assert_int_equal(flocks[1].emotions[MF_FEAR], 0);
        mf_world_destroy(world);
    }
}

TEST(in_stampede_nobody_overlaps_or_crosses_a_wall_and_all_get_out)
{
    mf_world *world = bundled_world("stampede", 1, NULL);
    run_watched(world, 240);
    assert_between(measure(world).emotions[MF_FEAR], 180, 200);
    while (mf_world_event_total(world, MF_EVENT_ARRIVED) < 200 && mf_world_tick(world) < 3000)
        run_watched(world, 1);
    print_message("all out after %d ticks\n", (int)mf_world_tick(world));
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 200);
    mf_world_destroy(world);
}

#define DYNAMIC "{\"emotion\": {\"scores\": \"dynamic\", \"predictor\": \"exact\"}, "

TEST(a_scene_gives_causes_effects_and_script_lines)
{
    mf_world *world = world_from(
        DYNAMIC "\"groups\": [{\"name\": \"a\", \"count\": 2, \"causes\": {\"feared\": \"b\"},"
                "  \"effects\": {\"joy\": {\"color\": \"#00Ff10\", \"view\": {\"radius\": 2}}}}, "
                "{\"name\": \"b\"}],"
                " \"script\": [{\"tick\": 2, \"feel\": 1, \"scores\": [0, 0, 0, 90]},"
                "  {\"tick\": 2, \"set\": \"groups.b.causes.feared\", \"to\": [\"b\", \"a\"]},"
                "  {\"tick\": 2, \"set\": \"groups.a.effects.joy.reaction\", \"to\": \"flee\"}]}");
    run_ticks(world, 2);
    assert_int_equal(agent(world, 1).emotion, MF_JOY);
    assert_near(agent(world, 1).scores[3], 90, 0);
    mf_effect_def joy;
    assert_ok(mf_group_get_effect(world, 0, MF_JOY, &joy, sizeof joy, &fault));
    assert_true(joy.color == 0xff10 && joy.view_radius == 2 && joy.speed == 2.5F &&
                joy.reaction == MF_REACTION_FLEE);
    mf_group_def group;
    assert_ok(mf_group_get(world, 0, &group, sizeof group, &fault));
    assert_true(group.feared[0] == 1 && group.feared[1] == MF_NO_GROUP);
    assert_ok(mf_group_get(world, 1, &group, sizeof group, &fault));
    assert_true(group.feared[0] == 1 && group.feared[1] == 0);
    mf_world_destroy(world);
}

TEST(their_faults_are_told_where_and_why)
{
    static const char *const cases[][2] = {
        {DYNAMIC "\"groups\": [{\"name\": \"hawks\", \"causes\": {\"feared\": \"hawk\"}}]}",
         "groups.hawks.causes.feared: there is no group \"hawk\"; did you mean \"hawks\"?"},
        {DYNAMIC "\"groups\": [{\"causes\": {\"feared\": [0]}}]}", "must be the name of a group"},
        {DYNAMIC "\"groups\": [{\"effects\": {\"feer\": {}}}]}",
         "effects: there is no emotion \"feer\"; did you mean \"fear\"?"},
        {DYNAMIC "\"groups\": [{\"effects\": {\"fear\": 2}}]}",
         "effects.fear is 2; it must be an object"},
        {DYNAMIC "\"groups\": [{\"effects\": {\"fear\": {\"color\": \"red\"}}}]}",
         "effects.fear.color is \"red\"; it must be a color"},
        {DYNAMIC
         "\"groups\": [], \"script\": [{\"tick\": 9, \"stimulus\": {\"position\": [9e9, 1]}}]}",
         "script[0].stimulus.position[0] is 9000000000"},
        {DYNAMIC "\"groups\": [], \"script\": [{\"tick\": 9, \"feel\": 0}]}",
         "feel is 0, but by tick 9 only 0"},
        {DYNAMIC "\"groups\": [{\"count\": 1}], \"script\": [{\"tick\": 9, \"feel\": 0}]}",
         "scores is missing"},
        {"{\"groups\": [], \"script\": [{\"tick\": 9, \"stimulus\": {}}]}",
         "stimulus does nothing unless"},
        {"{\"groups\": [], \"zones\": [{\"adds\": [1, 2, 3, 4]}]}",
         "zones[0].adds does nothing unless"},
    };
    for (size_t c = 0; c < MF_COUNT_OF(cases); c++) {
        mf_world *world = NULL;
        assert_int_not_equal(build_scene(cases[c][0], &world), MF_OK);
        assert_contains(fault.message, cases[c][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_startle_a_few_frighten_nearly_all_and_all_calm_down),
        cmocka_unit_test(in_temperaments_the_nervous_are_excited_at_least_twice_as_long),
        cmocka_unit_test(in_stampede_nobody_overlaps_or_crosses_a_wall_and_all_get_out),
        cmocka_unit_test(a_scene_gives_causes_effects_and_script_lines),
        cmocka_unit_test(their_faults_are_told_where_and_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
