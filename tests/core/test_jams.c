/* Solid bodies in each other's way get where they are going. */
#include "harness/solids.h"

#include <stdlib.h>

/* Returns the ticks until so many have arrived, or the limit. */
static int ticks_to_arrive(mf_world *world, uint64_t count, int limit)
{
    int ticks = 0;
    for (; ticks < limit && mf_world_event_total(world, MF_EVENT_ARRIVED) < count; ticks += 5) {
        run_watched(world, 1);
        run_ticks(world, 4);
    }
    mf_world_destroy(world);
    return ticks;
}

/* With MOODFLOCK_FULL set, it tries 100 levels. */
TEST(twelve_of_three_sizes_pass_both_ways_through_a_corridor_one_big_body_wide)
{
    uint64_t levels = getenv("MOODFLOCK_FULL") ? 100 : 12 / SEED_DIVISOR;
    uint64_t cleared = 0;
    for (uint64_t seed = 0; seed < levels; seed++) {
        rng d = {seed};
        mf_world_def def = walled(500, 100);
        def.seed = seed;
        mf_world *world = NULL;
        assert_ok(mf_world_create(&def, &world, &fault));
        float top = 20 + (float)roll(&d, 40);
        add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){100, 0, 400, top}, 2);
        add_obstacle(world, MF_SHAPE_RECTANGLE,
                     (const float[]){100, top + 16.5F + 0.1F * (float)roll(&d, 36), 400, 100}, 2);
        for (mf_group_id g = 0; g < 6; g++) {
            mf_group_def group = solid_group();
            group.radius = (float)(2U << g / 2);
            group.goal[0] = g % 2 ? 450 : 50;
            group.goal[1] = 50;
            assert_ok(mf_group_add(world, &group, NULL, &fault));
            mf_spawn_def spawn = default_spawn();
            spawn.group = g;
            spawn.count = 2;
            memcpy(spawn.area, (const float[]){g % 2 ? 10 : 410, 10, 80, 80}, sizeof spawn.area);
            assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
        }
        cleared += ticks_to_arrive(world, 12, 7200) < 7200;
    }
    print_message("%u of %u corridors clear\n", (unsigned)cleared, (unsigned)levels);
    assert_in_range(cleared, levels - levels / 100, levels);
}

TEST(the_one_in_a_dead_end_gets_out_past_those_who_want_in)
{
    mf_world *world = world_from(
        "{\"world\": {\"size\": [360, 160], \"edges\": \"walls\"}, \"obstacles\": [{\"wall\": "
        "[[200, 74], [320, 74], [320, 86], [200, 86]]}], \"groups\": [{\"solid\": true, \"count\": "
        "4, "
        "\"area\": [10, 40, 80, 80], \"task\": {\"kind\": \"patrol\", \"points\": [[50, 80], [310, "
        "80]], "
        "\"radius\": 6, \"pause\": 0.4}}]}");
    int visits[4] = {0};
    run_watched(world, 4000);
    for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);)
        visits[e.agent] += e.type == MF_EVENT_VISITED && e.other == 1;
    for (int i = 0; i < 4; i++)
        assert_in_range(visits[i], 3, 20);
    mf_world_destroy(world);
}

TEST(bodies_spawned_into_a_full_room_leave_by_its_door)
{
    mf_world *world = world_from("{\"world\": {\"edges\": \"walls\"}, \"obstacles\": [{\"wall\": "
                                 "[[394, 316], [384, 316], [384, 284], "
                                 "[416, 284], [416, 316], [406, 316]]}], \"groups\": [{\"solid\": "
                                 "true, \"goal\": {\"position\": [400, 150]}}]}");
    for (int n = 0; n < 36; n++) {
        place(world, 0, 400, 300, 0);
        run_ticks(world, 3);
    }
    run_ticks(world, 400);
    assert_in_range(ticks_to_arrive(world, 36, 2000), 0, 1500);
}

TEST(a_crowd_fills_a_goal_just_behind_a_door_and_nobody_arrives_outside)
{
    mf_world *world = world_from("{\"world\": {\"edges\": \"walls\"}, \"obstacles\": [{\"wall\": "
                                 "[[0, 300], [393, 300]]}, {\"wall\": "
                                 "[[407, 300], [800, 300]]}], \"groups\": [{\"solid\": true, "
                                 "\"count\": 80, \"area\": [250, 80, 300, 200], "
                                 "\"goal\": {\"position\": [400, 356], \"radius\": 52}}]}");
    run_ticks(world, 1500);
    for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);)
        assert_true(e.type != MF_EVENT_ARRIVED || e.position[1] > 300);
    assert_in_range(mf_world_agents_in_circle(world, 0, 400, 356, 52, NULL, 0), 72, 80);
    mf_world_destroy(world);
}

TEST(a_crowd_does_not_queue_at_a_narrow_door_beside_a_wide_one)
{
    int ticks[2];
    for (int is_open = 0; is_open < 2; is_open++) {
        mf_world *world = world_from(
            "{\"world\": {\"edges\": \"walls\"}, \"obstacles\": [{\"wall\": [[0, 300], [394, "
            "300]]}, {\"wall\": "
            "[[406, 300], [430, 300]]}, {\"wall\": [[474, 300], [800, 300]]}, {\"wall\": [[394, "
            "300], [406, 300]]}], "
            "\"groups\": [{\"solid\": true, \"count\": 120, \"area\": [310, 100, 140, 110], "
            "\"goal\": {\"position\": [400, 480], \"radius\": 70}}]}");
        assert_ok(mf_obstacle_set_open(world, 3, is_open, &fault));
        ticks[is_open] = ticks_to_arrive(world, 120, 2000);
    }
    assert_in_range(ticks[1], 200, ticks[0] * 6 / 5);
}

TEST(a_fast_body_overtakes_a_slow_one_with_the_same_goal)
{
    mf_world *world =
        world_from("{\"world\": {\"edges\": \"walls\"}, \"groups\": ["
                   "{\"solid\": true, \"speed\": 30, \"agents\": [{\"position\": [150, 300], "
                   "\"heading\": 0}], \"goal\": {\"position\": [750, 300]}},"
                   "{\"solid\": true, \"agents\": [{\"position\": [100, 300], \"heading\": 0}], "
                   "\"goal\": {\"position\": [750, 300]}}]}");
    run_watched(world, 180);
    assert_between(agent(world, 1).position[0], 430, 460);
    mf_world_destroy(world);
}

TEST(a_walker_goes_round_a_long_line_that_holds)
{
    mf_world *world =
        world_from("{\"world\": {\"edges\": \"walls\"}, \"groups\": [{\"solid\": true, \"task\": "
                   "{\"kind\": \"stand\", \"hold\": true}},"
                   "{\"solid\": true, \"goal\": {\"position\": [500, 300], \"radius\": 10}}]}");
    for (int i = 0; i < 41; i++)
        place(world, 0, 400, 120 + 9 * (float)i, 180);
    place(world, 1, 300, 300, 0);
    assert_in_range(ticks_to_arrive(world, 1, 1000), 200, 450);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twelve_of_three_sizes_pass_both_ways_through_a_corridor_one_big_body_wide),
        cmocka_unit_test(the_one_in_a_dead_end_gets_out_past_those_who_want_in),
        cmocka_unit_test(bodies_spawned_into_a_full_room_leave_by_its_door),
        cmocka_unit_test(a_crowd_fills_a_goal_just_behind_a_door_and_nobody_arrives_outside),
        cmocka_unit_test(a_crowd_does_not_queue_at_a_narrow_door_beside_a_wide_one),
        cmocka_unit_test(a_fast_body_overtakes_a_slow_one_with_the_same_goal),
        cmocka_unit_test(a_walker_goes_round_a_long_line_that_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
