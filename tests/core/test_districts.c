/* Ways among more corners than a search can join each to each. */
#include "harness/solids.h"

#define SIDE 6000.0F

/* Posts all over the world but for a band across its middle. */
static mf_world *forest(mf_world_def def, float goal_x, float goal_y, float band)
{
    mf_group_def group = default_group();
    group.speed = 480;
    group.goal[0] = goal_x;
    group.goal[1] = goal_y;
    mf_world *world = world_with(def, group);
    rng d = {7};
    for (int planted = 0; planted < 800;) {
        float at[2] = {roll_between(&d, 100, SIDE - 100), roll_between(&d, 100, SIDE - 100)};
        if (fabsf(at[1] - SIDE / 2) < band)
            continue;
        add_obstacle(world, MF_SHAPE_CIRCLE, at, 1);
        planted++;
    }
    return world;
}

/* How far agent 0 walks until its goal has the status. */
static double walk_until(mf_world *world, mf_goal_status status, int ticks)
{
    double length = 0;
    for (int tick = 0; tick < ticks && agent(world, 0).goal_status != status; tick++) {
        run_ticks(world, 1);
        length += speed_of(agent(world, 0)) / 60;
    }
    assert_int_equal(agent(world, 0).goal_status, status);
    return length;
}

TEST(one_in_a_trap_has_its_way_within_a_second_and_it_is_short)
{
    for (int wraps = 0; wraps < 2; wraps++) {
        mf_world_def def = walled(SIDE, SIDE);
        def.edges = wraps ? MF_EDGES_WRAP : MF_EDGES_WALLS;
        mf_world *world = forest(def, 3000, 5600, 100);
        const float trap[] = {2950, 2940, 2950, 3060, 3050, 3060, 3050, 2940};
        add_obstacle(world, MF_SHAPE_WALL, trap, 4);
        place(world, 0, 3000, 3050, 90);
        float corner[2];
        while (mf_agent_read_route(world, 0, corner, 1) == 0 && mf_world_tick(world) < 600)
            run_ticks(world, 1);
        print_message("a way after %d ticks\n", (int)mf_world_tick(world));
        assert_between(mf_world_tick(world), 1, 60);
        assert_between(corner[1], 2900, 3070);
        assert_between(walk_until(world, MF_GOAL_ARRIVED, 900), 2550, 1.1 * 2780);
        mf_world_destroy(world);
    }
}

TEST(a_corridor_longer_than_any_short_leg_is_found)
{
    mf_world *world = forest(walled(SIDE, SIDE), 3000, 500, 200);
    const float corridor[] = {5000, 2870, 400, 2870, 400, 2900, 4000, 2900, 4000, 2930, 5000, 2930};
    add_obstacle(world, MF_SHAPE_WALL, corridor, 6);
    place(world, 0, 420, 2885, 0);
    walk_until(world, MF_GOAL_ARRIVED, 2400);
    assert_int_equal(count_events(world, MF_EVENT_UNREACHABLE), 0);
    mf_world_destroy(world);
}

TEST(a_goal_that_is_walled_in_is_given_up_beside_it)
{
    mf_world_def def = walled(SIDE, SIDE);
    def.route_budget = 2000000;
    mf_world *world = forest(def, 3000, 3000, 200);
    const float pen[] = {2900, 2900, 3100, 2900, 3100, 3100, 2900, 3100, 2900, 2900};
    add_obstacle(world, MF_SHAPE_WALL, pen, 5);
    place(world, 0, 2000, 3000, 0);
    walk_until(world, MF_GOAL_UNREACHABLE, 600);
    run_ticks(world, 240);
    assert_between(distance_in(world, agent(world, 0).position, (const float[]){3000, 3000}), 100,
                   110);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_in_a_trap_has_its_way_within_a_second_and_it_is_short),
        cmocka_unit_test(a_corridor_longer_than_any_short_leg_is_found),
        cmocka_unit_test(a_goal_that_is_walled_in_is_given_up_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
