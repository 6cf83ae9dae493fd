/* Goals, and the ways to them. */
#include "harness/solids.h"
#include "world/world.h"

static mf_world *walker(mf_world_def def, float x, float y, float goal_x, float goal_y)
{
    mf_group_def group = default_group();
    group.goal[0] = goal_x;
    group.goal[1] = goal_y;
    group.goal_radius = 10;
    mf_world *world = world_with(def, group);
    place(world, 0, x, y, 90);
    return world;
}

/* How far agent 0 walks until it arrives, which it must. */
static double walk(mf_world *world, int ticks)
{
    double length = 0;
    for (int tick = 0; tick < ticks && agent(world, 0).goal_status != MF_GOAL_ARRIVED; tick++) {
        run_watched(world, 1);
        length += speed_of(agent(world, 0)) / 60;
    }
    assert_int_equal(agent(world, 0).goal_status, MF_GOAL_ARRIVED);
    return length;
}

TEST(an_agent_slows_arrives_once_stops_and_keeps_its_heading)
{
    mf_world *world = walker(default_world(), 700, 300, 100, 300);
    assert_between(walk(world, 200), 189, 200); /* the short way, across the edge */
    assert_between(speed_of(agent(world, 0)), 1, 60);
    run_ticks(world, 200);
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_near(heading_of(agent(world, 0)), 0, 15);
    assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 1);

    assert_ok(mf_world_set_setting(world, "groups.group1.goal.position", (const double[]){100, 100},
                                   2, &fault));
    run_ticks(world, 200);
    assert_near(agent(world, 0).position[1], 100, 10);
    assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 1);
    mf_world_destroy(world);
}

TEST(an_agent_exactly_on_its_goal_stays_there)
{
    mf_world *world = walker(default_world(), 400, 300, 400, 300);
    run_ticks(world, 30);
    assert_near(agent(world, 0).position[1], 300, 0);
    assert_near(heading_of(agent(world, 0)), 90, 0);
    assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 1);
    mf_world_destroy(world);
}

TEST(a_hundred_with_one_goal_settle_round_it_with_one_event_each)
{
    for (int trial = 0; trial < 4; trial++) {
        mf_group_def group = default_group();
        group.solid = trial > 0;
        group.goal[0] = group.goal[1] = trial == 3 ? 10 : 300;
        group.goal_radius = trial == 2 ? 2 : 40;
        mf_world *world = world_with(walled(800, 600), group);
        scatter(world, 0, 100);
        run_ticks(world, 800);
        run_watched(world, 10);
        for (mf_agent_id id = 0; id < 100; id++) {
            assert_between(speed_of(agent(world, id)), 0, 0.02 * 120);
            assert_between(distance_in(world, agent(world, id).position, group.goal), 0,
                           trial == 3 ? 160 : 80);
        }
        assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 100);
        mf_world_destroy(world);
    }
}

TEST(a_goal_behind_a_sealed_wall_is_not_reached_but_one_in_the_wall_is)
{
    static const float wall[] = {400, -10, 420, -10, 420, 610, 400, 610};
    static const float goals[] = {398, 400, 410, 430};
    for (size_t g = 0; g < 4; g++) {
        mf_world *world = walker(walled(800, 600), 100, 300, goals[g], 300);
        set_value(world, "groups.group1.goal.radius", 70);
        add_obstacle(world, MF_SHAPE_POLYGON, wall, 4);
        run_ticks(world, 300);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), g < 3);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_UNREACHABLE), g == 3);
        mf_world_destroy(world);
    }
}

TEST(it_goes_round_a_concave_corner)
{
    static const float cup[] = {300, 200, 450, 200, 450, 400, 300, 400,
                                300, 390, 440, 390, 440, 210, 300, 210};
    for (mf_edges edges = MF_EDGES_WRAP; edges <= MF_EDGES_WALLS; edges++) {
        mf_world_def def = default_world();
        def.edges = edges;
        mf_world *world = walker(def, 400, 300, 500, 300);
        add_obstacle(world, MF_SHAPE_POLYGON, cup, 8);
        assert_between(walk(world, 400), 400, 460);
        mf_world_destroy(world);
    }
}

TEST(a_route_knows_the_bodys_radius)
{
    for (int radius = 4; radius <= 8; radius += 4) {
        mf_world *world = walker(walled(800, 600), 300, 300, 500, 300);
        set_value(world, "groups.group1.radius", radius);
        add_wall(world, 400, 100, 400, 294);
        add_wall(world, 400, 306, 400, 600);
        assert_near(walk(world, 400), radius == 4 ? 195 : 470, 25);
        mf_world_destroy(world);
    }
}

TEST(a_door_of_12_is_found_in_a_world_100000_wide)
{
    mf_world *world = walker(walled(100000, 100000), 49900, 70000, 50100, 70000);
    add_wall(world, 50000, 0, 50000, 70600);
    add_wall(world, 50000, 70612, 50000, 100000);
    assert_near(walk(world, 900), 1220, 30);
    mf_world_destroy(world);
}

TEST(a_long_wall_in_a_wrapped_world_is_followed_to_its_end)
{
    mf_world *world = walker(default_world(), 380, 60, 420, 60);
    add_obstacle(world, MF_SHAPE_WALL, (const float[]){400, 560, 400, 20, 340, 20, 340, 560}, 4);
    walk(world, 900);
    mf_world_destroy(world);
}

TEST(a_wall_across_a_wrapped_world_is_passed_the_long_way_round)
{
    mf_world *world = walker(default_world(), 300, 300, 500, 300);
    add_wall(world, 400, 0, 400, 600);
    assert_between(walk(world, 500), 580, 660);
    assert_int_equal(count_events(world, MF_EVENT_UNREACHABLE), 0);
    mf_world_destroy(world);
}

TEST(one_who_has_arrived_steps_round_a_moving_box_and_returns)
{
    mf_world *world = walker(walled(800, 600), 400, 300, 400, 300);
    mf_obstacle_id box =
        add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){500, 250, 540, 350}, 2);
    for (int tick = 0; tick < 480; tick++) {
        assert_ok(mf_obstacle_set_offset(world, box, (float)-tick, 0, &fault));
        run_ticks(world, 1);
    }
    assert_near(agent(world, 0).position[0], 400, 10);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 1);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_CRUSHED), 0);
    mf_world_destroy(world);
}

TEST(two_crowds_take_turns_in_a_lane_too_narrow_to_pass_in)
{
    mf_world *world = world_from(
        "{\"world\": {\"edges\": \"walls\"}, \"obstacles\": [{\"rectangle\": [300, 0, 200, 294]},"
        " {\"rectangle\": [300, 306, 200, 294]}], \"groups\": ["
        " {\"solid\": true, \"count\": 8, \"area\": [50, 200, 200, 200], \"goal\": {\"position\": "
        "[700, 300]}},"
        " {\"solid\": true, \"count\": 8, \"area\": [550, 200, 200, 200], \"goal\": {\"position\": "
        "[100, 300]}}]}");
    run_watched(world, 3000);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 16);
    mf_world_destroy(world);
}

TEST(a_tight_formation_of_own_goals_comes_to_rest)
{
    mf_world *world = world_with(walled(400, 400), solid_group());
    scatter(world, 0, 25);
    for (uint32_t row = 0; row < 5; row++)
        for (uint32_t column = 0; column < 5; column++)
            assert_ok(mf_agent_set_goal(world, 5 * row + column, (float)(170 + 12 * column),
                                        (float)(170 + 12 * row), 2, &fault));
    run_ticks(world, 2500);
    assert_near(measure(world).mean_speed, 0, 0);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 25);
    mf_world_destroy(world);
}

TEST(shut_out_it_says_so_once_waits_at_the_nearest_point_and_enters_when_the_door_opens)
{
    mf_world *world = walker(walled(800, 600), 100, 100, 470, 300);
    add_obstacle(world, MF_SHAPE_WALL,
                 (const float[]){300, 280, 300, 200, 500, 200, 500, 400, 300, 400, 300, 320}, 6);
    mf_obstacle_id door = add_wall(world, 300, 280, 300, 320);
    run_watched(world, 500);
    assert_int_equal(agent(world, 0).goal_status, MF_GOAL_UNREACHABLE);
    assert_near(distance_in(world, agent(world, 0).position, (const float[]){504, 300}), 0, 1);
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 0);
    assert_ok(mf_obstacle_set_open(world, door, true, &fault));
    walk(world, 500);
    assert_int_equal(count_events(world, MF_EVENT_UNREACHABLE), 1);
    mf_world_destroy(world);
}

TEST(shut_in_it_waits_in_the_nearest_corner)
{
    mf_world *world = walker(walled(800, 600), 100, 100, 700, 500);
    add_wall(world, 300, 0, 300, 600);
    add_wall(world, 0, 250, 800, 250);
    run_watched(world, 300);
    assert_near(distance_in(world, agent(world, 0).position, (const float[]){296, 246}), 0, 1);
    mf_world_destroy(world);
}

TEST(a_goal_round_a_tree_is_reached_though_its_center_is_not)
{
    mf_world *world = walker(default_world(), 200, 300, 400, 300);
    set_value(world, "groups.group1.goal.radius", 40);
    add_obstacle(world, MF_SHAPE_CIRCLE, (const float[]){400, 300}, 1);
    walk(world, 200);
    assert_int_equal(count_events(world, MF_EVENT_UNREACHABLE), 0);
    mf_world_destroy(world);
}

TEST(goals_may_move_and_doors_swing_every_second)
{
    mf_world *world = walker(walled(800, 600), 100, 300, 700, 300);
    add_wall(world, 400, 40, 400, 280);
    add_wall(world, 400, 320, 400, 600);
    mf_obstacle_id door = add_wall(world, 400, 280, 400, 320);
    for (int tick = 0; tick < 900 && agent(world, 0).goal_status != MF_GOAL_ARRIVED; tick++) {
        assert_ok(mf_obstacle_set_open(world, door, tick / 60 % 2, &fault));
        assert_ok(mf_agent_set_goal(world, 0, 700, 300 + (float)tick / 4, 20, &fault));
        run_ticks(world, 1);
    }
    assert_int_equal(agent(world, 0).goal_status, MF_GOAL_ARRIVED);
    assert_int_equal(count_events(world, MF_EVENT_UNREACHABLE), 0);
    assert_ok(mf_agent_clear_goal(world, 0, &fault));
    run_ticks(world, 200);
    assert_near(agent(world, 0).position[1], 300, 10);
    mf_world_destroy(world);
}

TEST(when_a_door_stays_shut_it_takes_the_long_way)
{
    mf_world *world = walker(walled(800, 600), 100, 500, 700, 500);
    add_wall(world, 400, 40, 400, 480);
    add_wall(world, 400, 520, 400, 600);
    mf_obstacle_id door = add_wall(world, 400, 480, 400, 520);
    assert_ok(mf_obstacle_set_open(world, door, true, &fault));
    run_ticks(world, 30);
    assert_ok(mf_obstacle_set_open(world, door, false, &fault));
    assert_between(walk(world, 800), 1000, 1250);
    mf_world_destroy(world);
}

/* Whether a flood over a fine grid of places where a slightly larger body fits joins two points. */
static bool can_be_reached(mf_world *world, const float from[2], const float to[2])
{
    enum { SIDE = 100, CELL = 5 };
    mf_crowd_view crowd = mf_view_of(world);
    mf_query_filter filter = {.obstacles = crowd.obstacles, .radius = 6, .layer = 1};
    int *queue = must_allocate((size_t)SIDE * SIDE, sizeof *queue);
    bool *seen = must_allocate((size_t)SIDE * SIDE, sizeof *seen);
    int goal = (int)to[1] / CELL * SIDE + (int)to[0] / CELL;
    queue[0] = (int)from[1] / CELL * SIDE + (int)from[0] / CELL;
    bool reached = false;
    for (int head = 0, tail = 1; head < tail; head++) {
        int row = queue[head] / SIDE;
        if (!mf_is_free(&filter, (mf_vec2d){queue[head] % SIDE * CELL, row * CELL}))
            continue;
        reached = reached || queue[head] == goal;
        const int around[] = {-1, 1, -SIDE, SIDE};
        for (int i = 0; i < 4; i++) {
            int next = queue[head] + around[i];
            if (next >= 0 && next < SIDE * SIDE && !seen[next] && tail < SIDE * SIDE)
                seen[queue[tail++] = next] = true;
        }
    }
    free(queue);
    free(seen);
    return reached;
}

TEST(in_random_worlds_whatever_can_be_reached_is_reached)
{
    rng d = {1};
    int reached = 0;
    for (int trial = 0; trial < 60; trial++) {
        float ends[4];
        for (int i = 0; i < 4; i++)
            ends[i] = 5 * (float)(2 + roll(&d, 96));
        mf_world *world = walker(walled(500, 500), ends[0], ends[1], ends[2], ends[3]);
        for (int i = 0; i < 14; i++)
            add_random_obstacle(world, &d, 500, 500);
        run_ticks(world, 1);
        bool is_reachable = can_be_reached(world, ends, ends + 2);
        run_ticks(world, 1000);
        mf_agent_state a = agent(world, 0);
        assert_true(a.goal_status == MF_GOAL_ARRIVED ||
                    (!is_reachable && a.goal_status == MF_GOAL_UNREACHABLE));
        assert_near(speed_of(a), 0, 0);
        reached += is_reachable;
        mf_world_destroy(world);
    }
    assert_in_range(reached, 15, 55);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_slows_arrives_once_stops_and_keeps_its_heading),
        cmocka_unit_test(an_agent_exactly_on_its_goal_stays_there),
        cmocka_unit_test(a_hundred_with_one_goal_settle_round_it_with_one_event_each),
        cmocka_unit_test(a_goal_behind_a_sealed_wall_is_not_reached_but_one_in_the_wall_is),
        cmocka_unit_test(it_goes_round_a_concave_corner),
        cmocka_unit_test(a_route_knows_the_bodys_radius),
        cmocka_unit_test(a_door_of_12_is_found_in_a_world_100000_wide),
        cmocka_unit_test(a_long_wall_in_a_wrapped_world_is_followed_to_its_end),
        cmocka_unit_test(a_wall_across_a_wrapped_world_is_passed_the_long_way_round),
        cmocka_unit_test(one_who_has_arrived_steps_round_a_moving_box_and_returns),
        cmocka_unit_test(two_crowds_take_turns_in_a_lane_too_narrow_to_pass_in),
        cmocka_unit_test(a_tight_formation_of_own_goals_comes_to_rest),
        cmocka_unit_test(
            shut_out_it_says_so_once_waits_at_the_nearest_point_and_enters_when_the_door_opens),
        cmocka_unit_test(shut_in_it_waits_in_the_nearest_corner),
        cmocka_unit_test(a_goal_round_a_tree_is_reached_though_its_center_is_not),
        cmocka_unit_test(goals_may_move_and_doors_swing_every_second),
        cmocka_unit_test(when_a_door_stays_shut_it_takes_the_long_way),
        cmocka_unit_test(in_random_worlds_whatever_can_be_reached_is_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
