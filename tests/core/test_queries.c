/* Rays, lines of sight and circles. */
#include "harness/solids.h"

static mf_ray_hit shoot(mf_world *world, mf_ray_def ray)
{
    mf_ray_hit hit;
    assert_ok(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault));
    return hit;
}

static mf_ray_def ray_along(float from, float to)
{
    mf_ray_def ray;
    mf_ray_def_init(&ray, sizeof ray);
    ray.from[0] = from;
    ray.to[0] = to;
    ray.from[1] = ray.to[1] = 300;
    return ray;
}

TEST(a_ray_ends_at_the_first_body_or_obstacle)
{
    mf_world *world = world_with(default_world(), default_group());
    place(world, 0, 100, 300, 0);
    place(world, 0, 200, 306, 0);
    place(world, 0, 300, 300, 0);
    place(world, 0, 20, 300, 0);
    mf_ray_def ray = ray_along(100, 450);
    assert_int_equal(shoot(world, ray).agent, 0);
    ray.except = 0;
    assert_int_equal(shoot(world, ray).agent, 2);
    assert_near(shoot(world, ray).position[0], 296, 1e-4);
    ray.radius = 3;
    assert_int_equal(shoot(world, ray).agent, 1);
    ray.groups[0] = 1;
    assert_int_equal(shoot(world, ray).agent, MF_NO_AGENT);
    assert_false(shoot(world, ray).is_blocked);
    assert_int_equal(shoot(world, ray_along(700, 900)).agent, 3);

    add_wall(world, 250, 200, 250, 400);
    mf_ray_hit hit = shoot(world, ray_along(110, 450));
    assert_true(hit.is_blocked && hit.agent == MF_NO_AGENT);
    assert_near(hit.position[0], 250, 1e-3);
    ray = ray_along(110, 900);
    assert_fails(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault), MF_ERROR_INVALID,
                 "half as wide");
    mf_world_destroy(world);
}

TEST(sight_and_circles_know_where_things_are_now)
{
    mf_world *world = world_with(default_world(), default_group());
    place(world, 0, 795, 300, 0);
    place(world, 0, 100, 300, 0);
    run_ticks(world, 1);
    const float left[] = {200, 300};
    const float right[] = {300, 300};
    assert_true(mf_world_line_of_sight(world, left, right, 0));
    mf_obstacle_id wall = add_wall(world, 250, 200, 250, 400);
    assert_false(mf_world_line_of_sight(world, left, right, 0));
    assert_ok(mf_obstacle_set_open(world, wall, true, &fault));
    assert_true(mf_world_line_of_sight(world, left, right, 0));

    mf_agent_id found = MF_NO_AGENT;
    assert_int_equal(mf_world_agents_in_circle(world, MF_NO_GROUP, 5, 300, 20, &found, 1), 1);
    assert_int_equal(found, 0);
    assert_ok(mf_agent_teleport(world, 1, 10, 300, 0, &fault));
    assert_int_equal(mf_world_agents_in_circle(world, 0, 5, 300, 20, &found, 1), 2);
    assert_int_equal(mf_world_agents_in_circle(world, 1, 5, 300, 20, NULL, 0), 0);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_ends_at_the_first_body_or_obstacle),
        cmocka_unit_test(sight_and_circles_know_where_things_are_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
