/* Bodies that a game can fight with: chasing, holding, pushing, knocks and overlap queries. */
#include "harness/solids.h"

#include <stdio.h>

static mf_world *hunted(double mass)
{
    mf_world *world = world_from(
        "{\"world\": {\"edges\": \"walls\"}, \"groups\": [{\"solid\": true, \"contacts\": true, "
        "\"radius\": 9, "
        "\"agents\": [{\"position\": [300, 300]}]}, {\"solid\": true, \"count\": 90, \"radius\": "
        "6, \"speed\": 60, "
        "\"area\": [150, 150, 300, 300], \"task\": {\"kind\": \"seek\", \"agent\": 0}}]}");
    set_value(world, "groups.group1.mass", mass);
    assert_ok(mf_agent_drive(world, 0, 0, 0, &fault));
    run_watched(world, 300);
    assert_in_range(mf_world_event_total(world, MF_EVENT_CONTACT), 3, 100);
    assert_near(agent(world, 0).position[0], 300, 0);
    return world;
}

TEST(chasers_touch_and_their_ring_holds_all_but_one_twice_as_heavy)
{
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        mf_world *world = hunted(is_heavy ? 2 : 1.9);
        assert_ok(mf_agent_drive(world, 0, 100, 0, &fault));
        run_watched(world, 280);
        assert_between(agent(world, 0).position[0] - 300, is_heavy ? 120 : 0, is_heavy ? 500 : 15);
        mf_world_destroy(world);
    }
}

TEST(a_guard_hits_a_slower_runner_at_any_tick_rate_and_size)
{
    for (int rate = 10; rate <= 90; rate *= 3) {
        for (int radius = 2; radius <= 32; radius *= 4) {
            char text[600];
            (void)snprintf(text, sizeof text,
                           "{\"world\": {\"size\": [3000, 300], \"edges\": \"walls\", "
                           "\"tick_rate\": %d}, \"groups\": ["
                           "{\"name\": \"thief\", \"solid\": true, \"radius\": %d, \"speed\": 90, "
                           "\"agents\": [{\"position\": [140, 150], "
                           "\"heading\": 0}], \"goal\": {\"position\": [2900, 150]}}, {\"solid\": "
                           "true, \"radius\": %d, \"speed\": 140, "
                           "\"view\": {\"radius\": 300}, \"agents\": [{\"position\": [50, 150], "
                           "\"heading\": 0}], "
                           "\"guard\": {\"targets\": \"thief\"}}]}",
                           rate, radius, radius);
            mf_world *world = world_from(text);
            run_watched(world, 20 * rate);
            assert_in_range(mf_world_event_total(world, MF_EVENT_ATTACKED), 14, 20);
            mf_world_destroy(world);
        }
    }
}

/* Two ranks stand across a corridor, and one walker has a goal behind them. */
static mf_world *shield_wall(const char *setting, double value)
{
    mf_world *world = world_from("{\"world\": {\"size\": [600, 54], \"edges\": \"walls\"}, "
                                 "\"groups\": [{\"name\": \"line\", \"solid\": true, "
                                 "\"task\": {\"kind\": \"stand\", \"hold\": true, \"facing\": "
                                 "180}}, {\"name\": \"foe\", \"solid\": true, "
                                 "\"agents\": [{\"position\": [200, 27], \"heading\": 0}], "
                                 "\"goal\": {\"position\": [500, 27]}}]}");
    for (int i = 0; i < 12; i++)
        place(world, 0, i < 6 ? 300 : 309, 4.5F + 9 * (float)(i % 6), 90);
    set_value(world, setting, value);
    run_watched(world, 900);
    return world;
}

TEST(a_line_that_holds_stops_all_but_the_heavy_and_goes_back_to_its_posts)
{
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        mf_world *world = shield_wall(is_heavy ? "groups.foe.mass" : "groups.foe.priority", 2);
        assert_int_equal(agent(world, 0).position[0] > 400, is_heavy);
        for (mf_agent_id i = 0; i < 12; i++) {
            const float post[] = {i < 6 ? 300 : 309, 4.5F + 9 * (float)(i % 6)};
            assert_between(distance_in(world, agent(world, i + 1).position, post), 0, 0.25);
            assert_near(agent(world, i + 1).direction[0], -1, 1e-6);
        }
        mf_world_destroy(world);
    }
}

TEST(priority_decides_who_backs_out_of_a_lane)
{
    for (mf_agent_id first = 0; first < 2; first++) {
        mf_world *world =
            world_from("{\"world\": {\"size\": [600, 12], \"edges\": \"walls\"}, \"groups\": ["
                       "{\"solid\": true, \"agents\": [{\"position\": [280, 6], \"heading\": 0}], "
                       "\"goal\": {\"position\": [500, 6]}},"
                       "{\"solid\": true, \"agents\": [{\"position\": [320, 6], \"heading\": "
                       "180}], \"goal\": {\"position\": [200, 6]}}]}");
        set_value(world, first ? "groups.group2.priority" : "groups.group1.priority", 1);
        run_watched(world, 100);
        assert_between((agent(world, first).position[0] - 300) * (first ? -1.0F : 1.0F), 40, 200);
        mf_world_destroy(world);
    }
}

TEST(a_knock_goes_by_mass_and_is_passed_on)
{
    mf_group_def group = solid_group();
    group.speed = 0;
    group.mass = 4;
    mf_world *world = world_with(default_world(), group);
    place(world, 0, 100, 100, 0);
    for (int i = 0; i < 4; i++)
        place(world, 0, 100 + 9 * (float)i, 300, 0);
    assert_ok(mf_agent_knock(world, 0, 1600, 0, &fault));
    assert_ok(mf_agent_knock(world, 1, 1600, 0, &fault));
    run_watched(world, 120);
    assert_near(agent(world, 0).position[0], 185, 5);
    for (mf_agent_id i = 0; i < 4; i++)
        assert_between(agent(world, i + 1).position[0] - 100 - 9 * (float)i, 8, 45);
    mf_world_destroy(world);
}

/* Whether a point is in a shape, with no regard to bodies. */
static bool holds(const mf_overlap_def *def, double x, double y)
{
    double turn = (double)def->heading * M_PI / 180;
    x -= (double)def->position[0];
    y -= (double)def->position[1];
    double along = x * cos(turn) + y * sin(turn);
    double across = y * cos(turn) - x * sin(turn);
    if (def->shape == MF_OVERLAP_BOX)
        return 2 * fabs(along) <= (double)def->size[0] && 2 * fabs(across) <= (double)def->size[1];
    if (def->shape == MF_OVERLAP_CAPSULE) {
        const double run[] = {(double)(def->end[0] - def->position[0]),
                              (double)(def->end[1] - def->position[1])};
        double share =
            fmin(fmax((x * run[0] + y * run[1]) / (run[0] * run[0] + run[1] * run[1]), 0), 1);
        return hypot(x - share * run[0], y - share * run[1]) <= (double)def->radius;
    }
    return hypot(x, y) <= (double)def->radius &&
           (def->shape == MF_OVERLAP_CIRCLE ||
            fabs(atan2(across, along)) * 360 / M_PI <= (double)def->angle);
}

static bool outline_meets(const mf_overlap_def *def, const float at[2], double radius)
{
    bool meets =
        hypot((double)(at[0] - def->position[0]), (double)(at[1] - def->position[1])) < radius;
    for (int i = 0; i < 180 && !meets; i++)
        meets = holds(def, (double)at[0] + radius * cos(i * M_PI / 90),
                      (double)at[1] + radius * sin(i * M_PI / 90));
    return meets;
}

TEST(overlap_queries_find_the_bodies_that_a_shape_touches_while_agents_come_and_go)
{
    mf_group_def group = default_group();
    group.radius = 12;
    mf_world *world = world_with(walled(400, 400), group);
    scatter(world, 0, 80);
    rng d = {3};
    for (uint32_t trial = 0; trial < 200; trial++) {
        run_ticks(world, trial % 3 == 0);
        assert_ok(mf_agent_remove(world, trial, &fault));
        scatter(world, 0, 1);
        assert_ok(mf_agent_teleport(world, trial + 1 + roll(&d, 80), (float)roll(&d, 400), 200, 0,
                                    &fault));
        mf_overlap_def def;
        mf_overlap_def_init(&def, sizeof def);
        def.shape = (mf_overlap_shape)(trial % 4);
        for (int axis = 0; axis < 2; axis++) {
            def.position[axis] = (float)roll(&d, 400);
            def.end[axis] = def.position[axis] + 0.5F + (float)roll(&d, 160) - 80;
            def.size[axis] = 20 + (float)roll(&d, 100);
        }
        def.radius = 20 + (float)roll(&d, 60);
        def.heading = (float)roll(&d, 360);
        def.angle = 20 + (float)roll(&d, 340);
        def.except = trial + 9;
        mf_pose all[80];
        mf_pose found[80];
        uint32_t count = 0;
        uint32_t next = 0;
        assert_ok(mf_world_overlap(world, &def, found, 80, sizeof *found, &count, &fault));
        assert_int_equal(mf_world_read_poses(world, all, 80, sizeof *all), 80);
        for (const mf_pose *p = all; p < all + 80; p++) {
            bool is_found = next < count && found[next].id == p->id;
            next += is_found;
            assert_int_equal(is_found,
                             p->id != def.except &&
                                 outline_meets(&def, p->position, is_found ? 12.5 : 11.99));
        }
        assert_int_equal(next, count);
        def.radius = -1;
        assert_fails(mf_world_overlap(world, &def, NULL, 0, 0, &count, &fault), MF_ERROR_INVALID,
                     "radius is -1");
    }
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chasers_touch_and_their_ring_holds_all_but_one_twice_as_heavy),
        cmocka_unit_test(a_guard_hits_a_slower_runner_at_any_tick_rate_and_size),
        cmocka_unit_test(a_line_that_holds_stops_all_but_the_heavy_and_goes_back_to_its_posts),
        cmocka_unit_test(priority_decides_who_backs_out_of_a_lane),
        cmocka_unit_test(a_knock_goes_by_mass_and_is_passed_on),
        cmocka_unit_test(
            overlap_queries_find_the_bodies_that_a_shape_touches_while_agents_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
