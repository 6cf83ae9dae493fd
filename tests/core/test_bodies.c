/* Solid bodies, contacts, and what the host can do to a body. */
#include "harness/solids.h"

static void scatter_in(mf_world *world, mf_group_id group, int32_t count, const float area[4])
{
    mf_spawn_def spawn = default_spawn();
    spawn.group = group;
    spawn.count = count;
    memcpy(spawn.area, area, sizeof spawn.area);
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
}

/* Three sizes of angry bodies press toward one point, across the wrapped corner of the world. */
static void jam(float side)
{
    const float radii[] = {20, 4, 1.5F};
    const int32_t counts[] = {3, 50, 30};
    mf_world_def def = default_world();
    def.size[0] = def.size[1] = side;
    mf_world *world = NULL;
    assert_ok(mf_world_create(&def, &world, &fault));
    add_wall(world, side - 30, side - 60, side + 40, side - 20);
    for (mf_group_id g = 0; g < 3; g++) {
        mf_group_def group = solid_group();
        group.radius = radii[g];
        group.goal[0] = group.goal[1] = side - 3;
        assert_ok(mf_group_add(world, &group, NULL, &fault));
        scatter_in(world, g, counts[g], (const float[]){side - 200, side - 200, 200, 200});
    }
    add_zone(world, side, side, 400, MF_ANGER);
    run_watched(world, 200);
    assert_int_equal(measure(world).emotions[MF_ANGER], 3);
    run_watched(world, 400);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 83);
    mf_world_destroy(world);
}

TEST(an_angry_jam_of_mixed_sizes_never_overlaps)
{
    jam(600);
}

TEST(nor_does_it_where_floats_are_coarse)
{
    jam(MF_MAX_WORLD_SIDE);
}

TEST(scattered_bodies_start_apart_however_tight_the_area)
{
    for (int32_t count = 40; count <= 180; count += 70) {
        mf_world *world = world_with(default_world(), solid_group());
        scatter_in(world, 0, count, (const float[]){100, 100, 100, 100});
        assert_near(worst_overlap(world), 0, 0);
        for (mf_agent_id id = 0; id < (uint32_t)count; id++) {
            assert_between(agent(world, id).position[0], 100, 200);
            assert_between(agent(world, id).position[1], 100, 200);
        }
        mf_world_destroy(world);
    }
}

TEST(bodies_spawn_apart_and_once_teleported_into_each_other_are_eased_apart)
{
    for (int count = 2; count <= 42; count += 20) {
        mf_group_def group = solid_group();
        group.speed = 0;
        mf_world *world = world_with(default_world(), group);
        for (int i = 0; i < count; i++)
            place(world, 0, 400, 300, 0);
        assert_near(worst_overlap(world), 0, 0);
        for (mf_agent_id id = 0; id < (uint32_t)count; id++) {
            assert_between(distance_in(world, agent(world, id).position, (const float[]){400, 300}),
                           0, 35);
            assert_ok(mf_agent_teleport(world, id, 400, 300, 0, &fault));
        }
        run_ticks(world, 1);
        assert_between(measure(world).mean_speed, 1, 250);
        run_ticks(world, 400);
        run_watched(world, 5);
        assert_between(measure(world).mean_speed, 0, 0.01);
        mf_world_destroy(world);
    }
}

static mf_world *settled_pile(void)
{
    mf_group_def group = solid_group();
    group.goal[0] = 400;
    group.goal[1] = 30;
    mf_world *world = world_with(walled(800, 60), group);
    scatter_in(world, 0, 60, (const float[]){250, 5, 300, 50});
    run_ticks(world, 400);
    assert_between(measure(world).mean_speed, 0, 0.01);
    return world;
}

TEST(a_body_teleported_into_a_pile_is_given_room)
{
    mf_world *world = settled_pile();
    mf_agent_state middle = agent(world, 7);
    assert_ok(mf_agent_teleport(world, 3, middle.position[0], middle.position[1], 90, &fault));
    assert_near(agent(world, 3).position[0], middle.position[0], 0);
    assert_near(heading_of(agent(world, 3)), 90, 0);
    assert_fails(mf_agent_teleport(world, 3, 0, 61, MF_UNSET, &fault), MF_ERROR_INVALID,
                 "inside the world");
    run_ticks(world, 300);
    run_watched(world, 5);
    assert_between(measure(world).mean_speed, 0, 2.4);
    mf_world_destroy(world);
}

TEST(those_who_have_arrived_make_way)
{
    mf_world *world = settled_pile();
    mf_agent_id walker = place(world, 0, 200, 30, 0);
    assert_ok(mf_agent_set_goal(world, walker, 600, 30, 10, &fault));
    run_watched(world, 700);
    assert_near(agent(world, walker).position[0], 600, 10);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 61);
    mf_world_destroy(world);
}

TEST(a_body_that_cannot_move_is_passed_on_the_side_that_is_free)
{
    for (int side = 0; side < 2; side++) {
        mf_group_def post = solid_group();
        post.speed = 0;
        post.radius = 10;
        mf_group_def walker = solid_group();
        walker.goal[0] = 700;
        walker.goal[1] = side ? 28 : 4;
        walker.goal_radius = 5;
        mf_world *world = world_with(walled(800, 32), post);
        assert_ok(mf_group_add(world, &walker, NULL, &fault));
        place(world, 0, 400, side ? 19 : 13, 0);
        place(world, 1, 300, walker.goal[1], 0);
        run_watched(world, 600);
        assert_int_equal(agent(world, 1).goal_status, MF_GOAL_ARRIVED);
        assert_near(agent(world, 0).position[0], 400, 0);
        mf_world_destroy(world);
    }
}

TEST(two_who_meet_head_on_keep_right_and_pass)
{
    mf_group_def group = idle_group();
    group.solid = true;
    mf_world *world = world_with(default_world(), group);
    place(world, 0, 300, 300, 0);
    place(world, 0, 500, 300, 180);
    run_watched(world, 100);
    assert_between(agent(world, 0).position[0], 480, 500);
    assert_between(agent(world, 0).position[1], 303, 330);
    assert_between(agent(world, 1).position[1], 270, 297);
    mf_world_destroy(world);
}

TEST(a_knock_carries_an_agent_a_fifth_of_its_speed)
{
    mf_group_def group = idle_group();
    group.speed = 0;
    mf_world *world = world_with(default_world(), group);
    place(world, 0, 400, 300, 0);
    assert_ok(mf_agent_knock(world, 0, 0, -500, &fault));
    run_ticks(world, 120);
    assert_near(agent(world, 0).position[1], 200, 10);
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_near(heading_of(agent(world, 0)), 0, 0);
    assert_fails(mf_agent_knock(world, 0, NAN, 0, &fault), MF_ERROR_INVALID, "the knock is");
    mf_world_destroy(world);
}

TEST(a_touch_gives_one_event_to_groups_that_ask)
{
    for (uint32_t asking = 0; asking < 4; asking++) {
        mf_group_def group = idle_group();
        group.reports_contacts = asking & 1;
        mf_world *world = world_with(default_world(), group);
        group.reports_contacts = asking & 2;
        assert_ok(mf_group_add(world, &group, NULL, &fault));
        place(world, 0, 760, 300, 0);
        place(world, 1, 40, 303, 180);
        mf_world_clear_events(world);
        run_ticks(world, 60);
        mf_event events[2];
        assert_int_equal(mf_world_poll_events(world, events, 2, sizeof *events), asking > 0);
        if (asking > 0)
            assert_true(events[0].type == MF_EVENT_CONTACT && events[0].tick == 19 &&
                        events[0].agent == (asking == 2) && events[0].other == (asking != 2));
        mf_world_destroy(world);
    }
}

TEST(an_area_that_is_too_full_is_refused_and_nothing_changes)
{
    mf_world *world = world_with(walled(240, 120), solid_group());
    add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){0, 0, 120, 120}, 2);
    scatter(world, 0, 190);
    run_watched(world, 1);
    uint64_t hash = mf_world_hash(world);
    mf_spawn_def spawn = default_spawn();
    spawn.count = 100;
    assert_fails(mf_agent_spawn(world, &spawn, NULL, &fault), MF_ERROR_INVALID, "too full");
    assert_int_equal(mf_world_hash(world), hash);
    assert_int_equal(mf_world_agents_in_box(world, 0, 0, 0, 241, 121, NULL, 0), 190);
    mf_world_destroy(world);
}

TEST(long_steps_in_a_small_wrapped_world_meet_neither_way_round)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        mf_world_def def = default_world();
        def.seed = seed;
        def.size[0] = def.size[1] = 160;
        def.tick_rate = 2;
        mf_group_def group = solid_group();
        group.radius = 12;
        group.speed = 900;
        mf_world *world = world_with(def, group);
        scatter(world, 0, 2 + (int32_t)seed % 3);
        run_watched(world, 200);
        mf_world_destroy(world);
    }
}

TEST(a_spawn_can_have_a_first_velocity)
{
    mf_world *world = world_with(default_world(), solid_group());
    mf_spawn_def spawn = default_spawn();
    spawn.velocity[0] = 0;
    spawn.velocity[1] = -30;
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    assert_near(agent(world, 0).velocity[1], -30, 0);
    assert_near(agent(world, 0).direction[1], -1, 0);
    spawn.velocity[1] = 0;
    spawn.heading = 90;
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    assert_near(speed_of(agent(world, 1)), 0, 0);
    assert_near(heading_of(agent(world, 1)), 90, 1e-4);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_angry_jam_of_mixed_sizes_never_overlaps),
        cmocka_unit_test(nor_does_it_where_floats_are_coarse),
        cmocka_unit_test(scattered_bodies_start_apart_however_tight_the_area),
        cmocka_unit_test(bodies_spawn_apart_and_once_teleported_into_each_other_are_eased_apart),
        cmocka_unit_test(a_body_teleported_into_a_pile_is_given_room),
        cmocka_unit_test(those_who_have_arrived_make_way),
        cmocka_unit_test(a_body_that_cannot_move_is_passed_on_the_side_that_is_free),
        cmocka_unit_test(two_who_meet_head_on_keep_right_and_pass),
        cmocka_unit_test(a_knock_carries_an_agent_a_fifth_of_its_speed),
        cmocka_unit_test(a_touch_gives_one_event_to_groups_that_ask),
        cmocka_unit_test(an_area_that_is_too_full_is_refused_and_nothing_changes),
        cmocka_unit_test(long_steps_in_a_small_wrapped_world_meet_neither_way_round),
        cmocka_unit_test(a_spawn_can_have_a_first_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
