/* Wrapped and walled edges. */
#include "harness/worlds.h"

#define BIRDS 12

static mf_world *flock_and_zone_at(float x, float y)
{
    mf_world *world = world_with(default_world(), default_group());
    rng d = {5};
    for (int i = 0; i < BIRDS; i++) {
        float dx = (float)roll(&d, 90);
        float dy = (float)roll(&d, 90);
        place(world, 0, fmodf(x + dx, 800), fmodf(y + dy, 600), roll_between(&d, 25, 65));
    }
    add_zone(world, x + 130, y + 130, 60, MF_DISTRESS);
    return world;
}

TEST(a_flock_crosses_the_wrapped_corner_as_if_there_were_none)
{
    mf_world *middle = flock_and_zone_at(200, 150);
    mf_world *corner = flock_and_zone_at(700, 500);
    run_ticks(middle, 75);
    run_ticks(corner, 75);
    assert_true(measure(corner).emotions[MF_DISTRESS] > 0);
    for (mf_agent_id id = 0; id < BIRDS; id++) {
        mf_agent_state here = agent(middle, id);
        mf_agent_state there = agent(corner, id);
        const float shifted[] = {here.position[0] + 500, here.position[1] + 350};
        assert_near(distance_in(corner, shifted, there.position), 0, 0.05);
        assert_int_equal(there.emotion, here.emotion);
        assert_int_equal(there.neighbors, here.neighbors);
    }
    assert_int_equal(measure(corner).clusters, 1);
    mf_world_destroy(middle);
    mf_world_destroy(corner);
}

static mf_world *walled_world(mf_group_def group)
{
    mf_world_def def = default_world();
    def.edges = MF_EDGES_WALLS;
    return world_with(def, group);
}

static double room_of(mf_agent_state a)
{
    return (double)fminf(fminf(a.position[0], 800 - a.position[0]),
                         fminf(a.position[1], 600 - a.position[1]));
}

TEST(a_lone_bird_turns_from_walls_in_time_and_without_shivering)
{
    const float speeds[] = {60, 120, 420};
    for (size_t s = 0; s < MF_COUNT_OF(speeds); s++) {
        for (int heading = 0; heading < 360; heading += 9) {
            mf_group_def group = idle_group();
            group.speed = speeds[s];
            mf_world *world = walled_world(group);
            place(world, 0, heading % 2 ? 500 : 400, 300, (float)heading);
            double last_turn = 0;
            int reversals = 0;
            int near_wall = 0;
            for (int tick = 0; tick < 900; tick++) {
                double before = heading_of(agent(world, 0));
                run_ticks(world, 1);
                mf_agent_state now = agent(world, 0);
                double turn = remainder(heading_of(now) - before, 360);
                assert_between(room_of(now), group.radius, 300);
                assert_near(turn, 0, 6.001);
                reversals += turn * last_turn < -0.25;
                near_wall += room_of(now) < 20;
                last_turn = turn;
            }
            assert_in_range(reversals, 0, 4);
            assert_in_range(near_wall, 0, 90);
            mf_world_destroy(world);
        }
    }
}

TEST(birds_placed_in_corners_and_on_walls_leave_them)
{
    const float spots[][2] = {{0, 0}, {800, 600}, {3, 597}, {400, 0}, {800, 300}};
    for (size_t s = 0; s < MF_COUNT_OF(spots); s++) {
        for (int heading = 0; heading < 360; heading += 45) {
            mf_world *world = walled_world(idle_group());
            place(world, 0, spots[s][0], spots[s][1], (float)heading);
            run_ticks(world, 120);
            assert_between(room_of(agent(world, 0)), 20, 300);
            mf_world_destroy(world);
        }
    }
}

TEST(an_excited_flock_keeps_off_the_walls)
{
    mf_world *world = walled_world(default_group());
    scatter(world, 0, 50);
    add_zone(world, 150, 150, 140, MF_OWN_EMOTION);
    run_ticks(world, 120);
    int touches = 0;
    for (int tick = 0; tick < 1800; tick++) {
        run_ticks(world, 1);
        for (mf_agent_id id = 0; id < 50; id++) {
            assert_between(room_of(agent(world, id)), 0, 300);
            touches += room_of(agent(world, id)) < 4;
        }
    }
    assert_in_range(touches, 0, 50 * 1800 / 200);
    mf_world_destroy(world);
}

TEST(nobody_sees_or_feels_through_a_wall)
{
    mf_group_def group = idle_group();
    group.speed = 0;
    mf_world *world = walled_world(group);
    place(world, 0, 795, 300, 0);
    place(world, 0, 5, 300, 180);
    add_zone(world, 0, 300, 50, MF_JOY);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).neighbors, 0);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    assert_int_equal(agent(world, 1).emotion, MF_JOY);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flock_crosses_the_wrapped_corner_as_if_there_were_none),
        cmocka_unit_test(a_lone_bird_turns_from_walls_in_time_and_without_shivering),
        cmocka_unit_test(birds_placed_in_corners_and_on_walls_leave_them),
        cmocka_unit_test(an_excited_flock_keeps_off_the_walls),
        cmocka_unit_test(nobody_sees_or_feels_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
