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
    assert_false(shoot(world, ray).blocked);
    assert_int_equal(shoot(world, ray_along(700, 900)).agent, 3);

    add_wall(world, 250, 200, 250, 400);
    mf_ray_hit hit = shoot(world, ray_along(110, 450));
    assert_true(hit.blocked && hit.agent == MF_NO_AGENT);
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
    assert_int_equal(mf_world_agents_in_circle(world, 0, 5, 300, 20, &found, 1), 1);
    assert_int_equal(mf_world_agents_in_circle(world, 0, 5, 300, 20, NULL, 0), 2);
    assert_int_equal(mf_world_agents_in_circle(world, 1, 5, 300, 20, NULL, 0), 0);
    mf_world_destroy(world);
}

static double gap_along(double from, double to, double side, bool wraps)
{
    return wraps ? fmod(fmod(to - from, side) + side, side) : to - from;
}

static void check_queries_at(mf_world *world, const mf_pose *poses, uint32_t count, rng *d,
                             bool wraps)
{
    static mf_agent_id found[3000];
    float at[2];
    at[0] = roll_between(d, -100, 900);
    at[1] = roll_between(d, -100, 700);
    float size = roll_between(d, 1, roll(d, 2) ? 60 : 900);
    mf_group_id group = roll(d, 3) - 1;
    uint32_t nearest = mf_world_nearest_agents(world, group, at[0], at[1], size, found, 7);
    for (uint32_t n = 1; n < nearest; n++)
        assert_true(distance_in(world, at, agent(world, found[n - 1]).position) <=
                    distance_in(world, at, agent(world, found[n]).position));
    double last = nearest ? distance_in(world, at, agent(world, found[nearest - 1]).position) : -1;
    uint32_t in_circle = 0;
    uint32_t in_box = 0;
    uint32_t as_near = 0;
    for (const mf_pose *p = poses; p < poses + count; p++) {
        if (group != MF_NO_GROUP && p->group != group)
            continue;
        double across = gap_along((double)at[0], (double)p->position[0], 800, wraps);
        double down = gap_along((double)at[1], (double)p->position[1], 600, wraps);
        in_circle += distance_in(world, at, p->position) < (double)size;
        as_near += distance_in(world, at, p->position) <= last;
        in_box += across >= 0 && across < (double)size && down >= 0 && down < (double)size / 2;
    }
    assert_int_equal(mf_world_agents_in_circle(world, group, at[0], at[1], size, found, 3000),
                     in_circle);
    assert_int_equal(
        mf_world_agents_in_box(world, group, at[0], at[1], size, size / 2, found, 3000), in_box);
    assert_int_equal(nearest, in_circle < 7 ? in_circle : 7);
    assert_int_equal(nearest, as_near);
}

TEST(circles_boxes_and_the_nearest_agree_with_a_look_at_everyone)
{
    static mf_pose poses[3000];
    for (uint32_t wraps = 0; wraps < 2; wraps++) {
        mf_group_def group = default_group();
        group.view_radius = 20;
        mf_world *world = world_with(wraps ? default_world() : walled(800, 600), group);
        assert_ok(mf_group_add(world, &group, NULL, &fault));
        scatter(world, 0, 2000);
        rng d = {wraps};
        for (mf_agent_id round = 0; round < 40; round++) {
            if (round % 4 == 0)
                scatter(world, 1, 5);
            else if (round % 4 == 1)
                run_ticks(world, 1);
            else if (round % 4 == 2)
                assert_ok(mf_agent_teleport(world, round, 20 * (float)round, 300, 0, &fault));
            else
                assert_ok(mf_agent_remove(world, round, &fault));
            uint32_t count = mf_world_read_poses(world, poses, 3000, sizeof *poses);
            for (int trial = 0; trial < 10; trial++)
                check_queries_at(world, poses, count, &d, wraps);
        }
        mf_agent_id found = MF_NO_AGENT;
        assert_int_equal(mf_world_nearest_agents(world, 1, 5000, 5000, INFINITY, &found, 1), 1);
        mf_world_destroy(world);
    }
}

TEST(a_user_value_stays_with_its_agent_and_out_of_the_hash)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 50);
    uint64_t hash = mf_world_hash(world);
    for (mf_agent_id id = 1; id < 50; id++)
        assert_ok(mf_agent_set_user_value(world, id, UINT64_MAX - id, &fault));
    assert_int_equal(mf_world_hash(world), hash);
    run_ticks(world, 30);
    mf_pose poses[50];
    for (uint32_t i = mf_world_read_poses(world, poses, 50, sizeof *poses); i-- > 0;)
        assert_int_equal(poses[i].user_value, poses[i].id ? UINT64_MAX - poses[i].id : 0);
    mf_world_clear_events(world);
    assert_ok(mf_agent_remove(world, 9, &fault));
    mf_event event;
    assert_int_equal(mf_world_poll_events(world, &event, 1, sizeof event), 1);
    assert_int_equal(event.user_value, UINT64_MAX - 9);
    mf_world_destroy(world);
}

TEST(a_catch_has_both_user_values_and_a_ray_says_what_it_hit)
{
    mf_world *world = world_with(walled(800, 600), idle_group());
    mf_group_def group = idle_group();
    mf_spawn_def spawn = default_spawn();
    mf_predator_def predator;
    mf_predator_def_init(&predator, sizeof predator);
    predator.prey[0] = 0;
    assert_ok(mf_group_add(world, &group, NULL, &fault));
    assert_ok(mf_group_set_predator(world, 1, &predator, &fault));
    for (spawn.group = 0; spawn.group < 2; spawn.group++) {
        spawn.position[0] = 105 - 5 * (float)spawn.group;
        spawn.position[1] = 100;
        spawn.heading = 0;
        spawn.user_value = 70 + spawn.group;
        assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    }
    run_ticks(world, 1);
    mf_event events[3];
    assert_int_equal(mf_world_poll_events(world, events, 3, sizeof *events), 3);
    assert_int_equal(events[0].user_value, 70);
    assert_int_equal(events[2].type, MF_EVENT_CAUGHT);
    assert_int_equal(events[2].user_value, 71);
    assert_int_equal(events[2].other_user_value, 70);

    mf_ray_def ray;
    mf_ray_hit hit;
    mf_ray_def_init(&ray, sizeof ray);
    ray.from[0] = ray.from[1] = ray.to[1] = 300;
    ray.to[0] = 900;
    assert_ok(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault));
    assert_true(hit.blocked && hit.obstacle == MF_NO_OBSTACLE);
    mf_obstacle_id wall = add_wall(world, 400, 200, 600, 400);
    assert_ok(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault));
    assert_int_equal(hit.obstacle, wall);
    assert_near(hit.normal[0], -sqrt(0.5), 1e-3);
    mf_world_destroy(world);
}

TEST(a_force_turns_an_agent_as_an_acceleration_would_until_it_is_set_again)
{
    mf_world *world = world_with(default_world(), idle_group());
    place(world, 0, 100, 100, 0);
    assert_ok(mf_agent_set_steering_force(world, 0, 0, 60, &fault));
    run_ticks(world, 12);
    assert_near(agent(world, 0).velocity[1], 12, 0.3);
    assert_near(speed_of(agent(world, 0)), 120, 0.01);
    assert_ok(mf_agent_set_steering_force(world, 0, -1e6F, 0, &fault));
    run_ticks(world, 5);
    assert_near(heading_of(agent(world, 0)), 5.7 + 5 * 6, 1);
    run_ticks(world, 60);
    assert_ok(mf_agent_set_steering_force(world, 0, 0, 0, &fault));
    run_ticks(world, 60);
    assert_near(angle_between(heading_of(agent(world, 0)), 180), 0, 0.1);
    assert_fails(mf_agent_set_steering_force(world, 0, NAN, 0, &fault), MF_ERROR_INVALID,
                 "the force is");
    mf_world_destroy(world);
}

TEST(the_columns_of_ids_and_positions_are_those_of_the_poses)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 50);
    run_ticks(world, 30);
    mf_pose poses[50];
    mf_agent_id ids[60];
    float points[2 * 40];
    assert_int_equal(mf_world_read_poses(world, poses, 50, sizeof *poses), 50);
    assert_int_equal(mf_world_read_ids(world, ids, 60), 50);
    assert_int_equal(mf_world_read_positions(world, points, 40), 40);
    for (size_t i = 0; i < 40; i++) {
        assert_int_equal(ids[i], poses[i].id);
        assert_memory_equal(&points[2 * i], poses[i].position, sizeof poses[i].position);
    }
    assert_int_equal(mf_world_read_ids(NULL, ids, 60) + mf_world_read_positions(world, NULL, 40),
                     0);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_ends_at_the_first_body_or_obstacle),
        cmocka_unit_test(sight_and_circles_know_where_things_are_now),
        cmocka_unit_test(circles_boxes_and_the_nearest_agree_with_a_look_at_everyone),
        cmocka_unit_test(a_user_value_stays_with_its_agent_and_out_of_the_hash),
        cmocka_unit_test(a_catch_has_both_user_values_and_a_ray_says_what_it_hit),
        cmocka_unit_test(a_force_turns_an_agent_as_an_acceleration_would_until_it_is_set_again),
        cmocka_unit_test(the_columns_of_ids_and_positions_are_those_of_the_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
