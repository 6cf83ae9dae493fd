/* Routes: the host's queries, and what agents do when the level or their goal changes. */
#include "harness/host.h"
#include "harness/roles.h"
#include "harness/solids.h"

#include <stdio.h>

static mf_route_def query(float x, float y, float to_x, float to_y, float radius)
{
    return (mf_route_def){sizeof(mf_route_def), {x, y}, {to_x, to_y}, radius, 0};
}

static mf_route route_of(mf_world *world, mf_route_def def)
{
    mf_route route;
    assert_ok(mf_world_find_route(world, &def, &route, sizeof route, NULL, 0, &fault));
    return route;
}

/* A wall down the middle has a gap of 20 at y = 300, and another of 50 at the top. */
static mf_world *divided_world(void)
{
    mf_world *world = world_with(walled(800, 600), solid_group());
    add_wall(world, 400, 50, 400, 290);
    add_wall(world, 400, 310, 400, 600);
    return world;
}

static mf_agent_id send(mf_world *world, float x, float y, float to_x, float to_y)
{
    mf_agent_id id = place(world, 0, x, y, 0);
    assert_ok(mf_agent_set_goal(world, id, to_x, to_y, 10, &fault));
    return id;
}

static bool has_route(mf_world *world, mf_agent_id id)
{
    float point[2];
    return mf_agent_read_route(world, id, point, 1) > 0;
}

TEST(one_mesh_gives_each_radius_the_gap_that_it_fits_through)
{
    mf_world *world = divided_world();
    assert_near(route_of(world, query(300, 300, 500, 300, 9.99F)).length, 200, 0.01);
    mf_route round_the_top = route_of(world, query(300, 300, 500, 300, 10));
    assert_true(round_the_top.reaches);
    assert_between(round_the_top.length, 2 * hypot(100, 250), 2 * hypot(100, 250) + 30);
    mf_route stopped = route_of(world, query(300, 300, 500, 300, 26));
    assert_false(stopped.reaches);
    assert_near(stopped.end[0], 400 - sqrt(26 * 26 - 10 * 10), 0.1);
    mf_world_destroy(world);
}

TEST(a_route_writes_as_many_points_as_there_is_room_for)
{
    mf_world *world = divided_world();
    mf_route_def def = query(300, 500, 500, 500, 4);
    mf_route route;
    float points[6] = {[4] = -1};
    assert_ok(mf_world_find_route(world, &def, &route, sizeof route, points, 2, &fault));
    assert_in_range(route.point_count, 4, 8);
    assert_near(points[0], 300, 0);
    assert_near(points[3], 308, 3);
    assert_near(points[4], -1, 0);
    mf_world_destroy(world);
}

TEST(a_wrapped_route_runs_on_past_the_edge)
{
    mf_world *world = world_with(default_world(), default_group());
    add_wall(world, 0, 200, 0, 400);
    mf_route_def def = query(750, 300, 50, 300, 4);
    mf_route route;
    float points[32];
    assert_ok(mf_world_find_route(world, &def, &route, sizeof route, points, 16, &fault));
    assert_near(points[2 * route.point_count - 2], 850, 0);
    assert_near(route.end[0], 50, 0);
    assert_between(route.length, 2 * hypot(50, 100), 2 * hypot(50, 100) + 12);
    mf_world_destroy(world);
}

TEST(queries_know_layers_and_need_no_group)
{
    mf_world_def settings = walled(800, 600);
    mf_world *world = NULL;
    assert_ok(mf_world_create(&settings, &world, &fault));
    assert_near(route_of(world, query(100, 100, 700, 100, 4)).length, 600, 0.01);
    mf_obstacle_def fence = {sizeof fence,  NULL,      (const float[]){400, 0, 400, 600}, 2,
                             MF_SHAPE_WALL, .stops = 1};
    assert_ok(mf_obstacle_add(world, &fence, NULL, &fault));
    mf_route_def def = query(100, 100, 700, 100, 4);
    for (def.layer = 0; def.layer < 2; def.layer++) {
        bool can_reach = false;
        assert_ok(mf_world_can_reach(world, &def, &can_reach, &fault));
        assert_int_equal(can_reach, def.layer);
    }
    mf_world_destroy(world);
}

TEST(a_bad_query_is_named)
{
    mf_world *world = divided_world();
    bool unused = false;
    mf_route_def def = query(100, 100, 900, 100, 4);
    assert_fails(mf_world_can_reach(world, &def, &unused, &fault), MF_ERROR_INVALID, "to is");
    def = query(100, 100, 700, 100, NAN);
    assert_fails(mf_world_can_reach(world, &def, &unused, &fault), MF_ERROR_INVALID, "radius is");
    def.radius = 290;
    assert_fails(mf_world_can_reach(world, &def, &unused, &fault), MF_ERROR_NOT_FOUND,
                 "fits nowhere");
    def.layer = 16;
    assert_fails(mf_world_can_reach(world, &def, &unused, &fault), MF_ERROR_INVALID, "layer is 16");
    mf_world_destroy(world);
}

TEST(random_places_fill_what_can_be_reached_and_nothing_else)
{
    mf_world *world = divided_world();
    mf_route_def def = query(300, 300, 0, 0, 30);
    uint32_t upper = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        float place[2];
        float again[2];
        assert_ok(mf_world_random_place(world, &def, INFINITY, seed, place, &fault));
        assert_ok(mf_world_random_place(world, &def, INFINITY, seed, again, &fault));
        assert_memory_equal(place, again, sizeof place);
        assert_between(place[0], 30, 385);
        upper += place[1] < 300;
        assert_ok(mf_world_random_place(world, &def, 50, seed, place, &fault));
        assert_between(distance_in(world, def.from, place), 0, 50);
    }
    assert_in_range(upper, 160, 240);
    mf_world_destroy(world);
}

TEST(a_lone_agent_has_its_route_in_two_ticks_and_the_budget_spreads_those_of_many)
{
    for (int budget = 1000; budget <= 200000; budget *= 200) {
        mf_world *world = divided_world();
        set_value(world, "world.route_budget", budget);
        send(world, 100, 590, 700, 590);
        run_ticks(world, 2);
        assert_true(has_route(world, 0));
        for (int i = 0; i < 40; i++)
            send(world, 20 + 9 * (float)i, 500, 420 + 9 * (float)i, 550);
        run_ticks(world, 2);
        uint32_t served = 0;
        for (mf_agent_id id = 1; id <= 40; id++)
            served += has_route(world, id);
        assert_in_range(served, budget == 1000 ? 1 : 40, budget == 1000 ? 3 : 40);
        run_ticks(world, 40);
        for (mf_agent_id id = 1; id <= 40; id++)
            assert_true(has_route(world, id));
        mf_world_destroy(world);
    }
}

TEST(an_edit_replans_the_routes_that_it_blocks_or_shortens_and_no_other)
{
    mf_world *world = divided_world();
    set_value(world, "groups.group1.speed", 1);
    send(world, 300, 500, 500, 500);
    send(world, 380, 70, 420, 70);
    run_ticks(world, 2);
    float before[32] = {0};
    float after[32] = {0};
    run_ticks(world, 60);
    mf_agent_read_route(world, 1, before, 16);
    mf_obstacle_id plug = add_obstacle(world, MF_SHAPE_CIRCLE, (const float[]){400, 300}, 1);
    run_ticks(world, 1);
    mf_agent_read_route(world, 1, after, 16);
    assert_memory_equal(before, after, sizeof before);
    mf_agent_read_route(world, 0, after, 1);
    assert_between(after[1], 40, 310);
    uint32_t count = mf_agent_read_route(world, 0, after, 16);
    float top = 600;
    for (size_t i = 0; i < count; i++)
        top = fminf(top, after[2 * i + 1]);
    assert_between(top, 40, 50);

    assert_ok(mf_obstacle_remove(world, plug, &fault));
    run_ticks(world, 1);
    mf_agent_read_route(world, 0, after, 1);
    assert_near(after[1], 308, 4);
    mf_world_destroy(world);
}

TEST(an_agent_arrives_only_at_its_present_goal_and_once_for_each)
{
    mf_world *world = divided_world();
    send(world, 300, 400, 420, 400);
    run_ticks(world, 300);
    assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 1);
    set_value(world, "world.route_budget", 1000);
    for (int order = 0; order < 4; order++) {
        const float goal[] = {order % 2 ? 408 : 392, 560};
        assert_ok(mf_agent_set_goal(world, 0, goal[0], goal[1], 4, &fault));
        run_ticks(world, 500);
        uint32_t arrivals = 0;
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e); arrivals++) {
            assert_int_equal(e.type, MF_EVENT_ARRIVED);
            assert_between(distance_in(world, e.position, goal), 0, 4);
        }
        assert_int_equal(arrivals, 1);
    }
    mf_world_destroy(world);
}

TEST(a_point_that_another_stands_on_is_visited_from_beside_it)
{
    mf_world *world =
        world_from("{\"world\": {\"edges\": \"walls\"}, \"groups\": [{\"solid\": true, \"speed\": "
                   "60, \"agents\": ["
                   "{\"position\": [200, 168], \"heading\": 90, \"task\": {\"kind\": \"path\", "
                   "\"points\": [[200, 184], [200, 200]]}},"
                   "{\"position\": [40, 200], \"heading\": 0, \"task\": {\"kind\": \"path\","
                   " \"points\": [[184, 200], [200, 200], [216, 200], [360, 200]]}}]}]}");
    run_ticks(world, 600);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_VISITED), 6);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 2);
    mf_world_destroy(world);
}

TEST(an_agent_that_turns_slowly_slows_enough_to_arrive)
{
    for (int rate = 10; rate <= 90; rate += 20) {
        mf_world *world =
            world_from("{\"world\": {\"edges\": \"walls\"}, \"groups\": [{\"count\": 1, "
                       "\"position\": [100, 250], \"heading\": 0,"
                       " \"task\": {\"kind\": \"path\", \"points\": [[400, 250], [400, 316]]}}]}");
        set_value(world, "groups.group1.limits.turn_rate", rate);
        run_ticks(world, 1800);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 1);
        mf_world_destroy(world);
    }
}

TEST(an_agent_that_is_built_over_crosses_no_other_obstacle)
{
    mf_world *world = world_with(walled(400, 300), solid_group());
    set_value(world, "groups.group1.speed", 0);
    place(world, 0, 146, 148, 0);
    add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){108, 0, 140, 300}, 2);
    add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){140, 100, 236, 196}, 2);
    for (int tick = 0; tick < 120; tick++) {
        run_ticks(world, 1);
        assert_between(agent(world, 0).position[0], 140, 400);
    }
    assert_between(fabsf(agent(world, 0).position[1] - 148), 52, 60);
    mf_world_destroy(world);
}

TEST(a_snapshots_size_follows_the_agents_and_obstacles_and_not_their_past_goals)
{
    mf_world *world = world_with(walled(2000, 2000), solid_group());
    rng r = {4};
    for (int i = 0; i < 200; i++) {
        float x = roll_between(&r, 0, 1960);
        float y = roll_between(&r, 0, 1960);
        add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){x, y, x + 40, y + 40}, 2);
    }
    scatter(world, 0, 50);
    mf_world_select_events(world, 0);
    run_ticks(world, 1);
    size_t at_first = mf_world_snapshot_size(world);
    for (uint32_t order = 0; order < 300; order++) {
        float x = roll_between(&r, 0, 2000);
        assert_ok(mf_agent_set_goal(world, order % 50, x, roll_between(&r, 0, 2000), 10, &fault));
        run_ticks(world, 6);
        assert_between(mf_world_snapshot_size(world) - at_first, 0, 50 * 400);
    }
    mf_world_destroy(world);
}

TEST(those_who_are_shut_out_wait_at_the_door_that_is_in_their_way)
{
    mf_world *world = world_from(
        "{\"world\": {\"edges\": \"walls\"}, \"groups\": [{\"count\": 10, \"solid\": true,"
        " \"area\": [50, 250, 100, 100], \"goal\": {\"position\": [600, 80]}}], \"obstacles\": ["
        "{\"wall\": [[400, 0], [400, 480]]}, {\"wall\": [[400, 540], [400, 600]]},"
        "{\"name\": \"gate\", \"wall\": [[400, 480], [400, 540]]},"
        "{\"name\": \"screen\", \"wall\": [[250, 250], [250, 520]]}]}");
    run_ticks(world, 900);
    for (mf_agent_id id = 0; id < 10; id++)
        assert_between(distance_in(world, agent(world, id).position, (const float[]){400, 510}), 0,
                       65);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_UNREACHABLE), 10);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_STUCK), 0);
    set_value(world, "obstacles.gate.open", 1);
    run_ticks(world, 900);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 10);
    mf_world_destroy(world);
}

TEST(an_agent_that_gets_nowhere_says_so_once)
{
    mf_world *world = world_from(
        "{\"world\": {\"edges\": \"walls\"}, \"obstacles\": [{\"rectangle\": [300, 0, 200, 294]},"
        " {\"rectangle\": [300, 306, 200, 294]}], \"groups\": ["
        "{\"solid\": true, \"count\": 1, \"position\": [200, 300], \"goal\": {\"position\": [700, "
        "300]}},"
        "{\"solid\": true, \"count\": 1, \"position\": [400, 300], \"speed\": 0},"
        "{\"count\": 1, \"position\": [100, 100], \"task\": {\"kind\": \"stand\"}}]}");
    run_ticks(world, 1200);
    mf_event event;
    assert_int_equal(mf_world_poll_events(world, &event, 1, sizeof event), 1);
    assert_string_equal(mf_event_name(event.type), "stuck");
    assert_int_equal(event.agent, 0);
    assert_between(event.tick, 95 + 180, 140 + 180);
    assert_int_equal(count_events(world, MF_EVENT_STUCK), 0);
    mf_world_destroy(world);
}

TEST(hunters_and_tasks_pass_over_one_whom_they_cannot_reach)
{
    static const char *const roles[] = {
        "\"guard\": {\"targets\": \"thieves\"}",
        "\"predator\": {\"prey\": \"thieves\", \"reach\": 0, \"removes\": false}",
        "\"task\": {\"kind\": \"arrive\", \"groups\": \"thieves\"}"};
    for (size_t i = 0; i < MF_COUNT_OF(roles); i++) {
        char scene[1024];
        (void)snprintf(scene, sizeof scene,
                       "{\"world\": {\"edges\": \"walls\"}, \"groups\": [{\"view\": {\"radius\": "
                       "300, \"angle\": 360},"
                       " \"agents\": [{\"position\": [200, 300], \"heading\": 0}], %s},"
                       "{\"name\": \"thieves\", \"agents\": [{\"position\": [200, 420]}, "
                       "{\"position\": [300, 300]}],"
                       " \"task\": {\"kind\": \"stand\"}}], \"obstacles\": [{\"hides\": false,"
                       " \"wall\": [[260, 260], [340, 260], [340, 340], [260, 340], [260, 260]]}]}",
                       roles[i]);
        mf_world *world = world_from(scene);
        run_ticks(world, i == 0 ? 80 : 20);
        assert_int_equal(agent(world, 0).target, 1);
        mf_world_destroy(world);
    }
}

TEST(a_crowd_finds_its_way_through_a_forest_by_one_shared_search)
{
    for (mf_edges edges = MF_EDGES_WRAP; edges <= MF_EDGES_WALLS; edges++) {
        mf_world_def def = walled(4000, 4000);
        def.edges = edges;
        mf_group_def group = default_group();
        group.speed = 480;
        group.goal[0] = group.goal[1] = 2000;
        group.goal_radius = 100;
        mf_world *world = world_with(def, group);
        rng r = {7};
        for (int tree = 0; tree < 800; tree++) {
            float x = roll_between(&r, 0, 4000);
            add_obstacle(world, MF_SHAPE_CIRCLE, (const float[]){x, roll_between(&r, 0, 4000)}, 1);
        }
        scatter(world, 0, 300);
        run_ticks(world, 8);
        for (mf_agent_id id = 0; id < 300; id++)
            assert_true(has_route(world, id) || agent(world, id).goal_status != MF_GOAL_AHEAD);
        run_ticks(world, 600);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 300);
        mf_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_mesh_gives_each_radius_the_gap_that_it_fits_through),
        cmocka_unit_test(a_route_writes_as_many_points_as_there_is_room_for),
        cmocka_unit_test(a_wrapped_route_runs_on_past_the_edge),
        cmocka_unit_test(queries_know_layers_and_need_no_group),
        cmocka_unit_test(a_bad_query_is_named),
        cmocka_unit_test(random_places_fill_what_can_be_reached_and_nothing_else),
        cmocka_unit_test(
            a_lone_agent_has_its_route_in_two_ticks_and_the_budget_spreads_those_of_many),
        cmocka_unit_test(an_edit_replans_the_routes_that_it_blocks_or_shortens_and_no_other),
        cmocka_unit_test(an_agent_arrives_only_at_its_present_goal_and_once_for_each),
        cmocka_unit_test(a_point_that_another_stands_on_is_visited_from_beside_it),
        cmocka_unit_test(an_agent_that_turns_slowly_slows_enough_to_arrive),
        cmocka_unit_test(an_agent_that_is_built_over_crosses_no_other_obstacle),
        cmocka_unit_test(
            a_snapshots_size_follows_the_agents_and_obstacles_and_not_their_past_goals),
        cmocka_unit_test(those_who_are_shut_out_wait_at_the_door_that_is_in_their_way),
        cmocka_unit_test(an_agent_that_gets_nowhere_says_so_once),
        cmocka_unit_test(hunters_and_tasks_pass_over_one_whom_they_cannot_reach),
        cmocka_unit_test(a_crowd_finds_its_way_through_a_forest_by_one_shared_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
