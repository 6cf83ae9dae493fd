/* Obstacles: they stop, hide, move and push. */
#include "harness/solids.h"

#include <stdio.h>

static mf_world *random_world(rng *d, uint64_t trial)
{
    mf_world_def def = walled(700, 500);
    def.seed = trial;
    def.edges = (mf_edges)(trial % 2);
    mf_group_def group = default_group();
    group.speed = trial % 3 ? roll_between(d, 60, 6000) : 120;
    group.radius = trial % 7 ? roll_between(d, 0.5F, 8) : 0;
    group.solid = roll(d, 2);
    if (roll(d, 3) == 0) {
        group.goal[0] = roll_between(d, 0, 700);
        group.goal[1] = roll_between(d, 0, 500);
    }
    mf_world *world = world_with(def, group);
    for (int i = 0; i < 7; i++)
        add_random_obstacle(world, d, 700, 500);
    add_wall(world, 300, 0, 300, 250);
    add_wall(world, 300, 250, 700, 245);
    add_zone(world, 350, 250, 300, (mf_emotion)(trial % MF_EMOTION_COUNT));
    scatter(world, 0, 20);
    return world;
}

TEST(no_step_crosses_an_obstacle_at_any_speed_in_any_mood)
{
    rng d = {1};
    for (uint64_t trial = 0; trial < 40; trial++) {
        mf_world *world = random_world(&d, trial);
        for (int knocks = 0; knocks < 6; knocks++) {
            float vx = roll_between(&d, -9000, 9000);
            assert_ok(
                mf_agent_knock(world, roll(&d, 20), vx, roll_between(&d, -9000, 9000), &fault));
            run_watched(world, 15);
        }
        mf_world_destroy(world);
    }
}

TEST(feelers_turn_a_bird_away_in_time_and_smoothly)
{
    static const float cup[] = {500, 200, 620, 200, 620, 400, 500, 400,
                                500, 380, 600, 380, 600, 220, 500, 220};
    for (int trial = 0; trial < 24; trial++) {
        mf_world *world = world_with(default_world(), idle_group());
        if (trial % 3 == 0)
            add_obstacle(world, MF_SHAPE_CIRCLE, (const float[]){550, 300}, 1);
        else if (trial % 3 == 1)
            add_obstacle(world, MF_SHAPE_POLYGON, cup, 8);
        else
            add_wall(world, 520, 100, 580, 500);
        place(world, 0, 350, 300, (float)(trial - 12) / 2);
        double sharpest = 0;
        for (int tick = 0; tick < 240; tick++) {
            double before = heading_of(agent(world, 0));
            run_watched(world, 1);
            assert_near(speed_of(agent(world, 0)), 120, 0.01); /* it never had to slide */
            sharpest = fmax(sharpest, angle_between(before, heading_of(agent(world, 0))));
        }
        assert_between(sharpest, 0.1, 6.001);
        mf_world_destroy(world);
    }
}

TEST(an_obstacle_behind_or_well_aside_changes_nothing)
{
    mf_world *world = world_with(default_world(), idle_group());
    add_obstacle(world, MF_SHAPE_CIRCLE, (const float[]){60, 300}, 1);
    add_wall(world, 100, 340, 400, 340);
    place(world, 0, 100, 300, 0);
    run_ticks(world, 100);
    assert_near(agent(world, 0).position[1], 300, 0);
    assert_near(agent(world, 0).position[0], 300, 0.01);
    mf_world_destroy(world);
}

static uint32_t seen_across(const char *obstacles, int max_neighbors)
{
    char scene[512];
    (void)snprintf(
        scene, sizeof scene,
        "{\"obstacles\": [%s], \"groups\": [{\"speed\": 0, \"view\": {\"max_neighbors\": %d}, "
        "\"agents\": [{\"position\": [780, 300], \"heading\": 0}, {\"position\": [30, 300]}]}]}",
        obstacles, max_neighbors);
    mf_world *world = world_from(scene);
    run_ticks(world, 1);
    uint32_t seen = agent(world, 0).neighbors;
    mf_world_destroy(world);
    return seen;
}

TEST(what_hides_blocks_sight_across_the_wrapped_edge_too)
{
    for (int most = 0; most < 2; most++) {
        assert_int_equal(seen_across("{\"wall\": [[10, 200], [10, 290]]}", most), 1);
        assert_int_equal(seen_across("{\"wall\": [[10, 200], [10, 300], [10, 400]]}", most), 0);
        assert_int_equal(seen_across("{\"circle\": [5, 305], \"radius\": 9}", most), 0);
        assert_int_equal(seen_across("{\"rectangle\": [790, 290, 20, 20], \"hides\": false}", most),
                         1);
        assert_int_equal(seen_across("{\"rectangle\": [790, 290, 20, 20], \"open\": true}", most),
                         1);
        assert_int_equal(seen_across("{\"rectangle\": [790, 290, 20, 20], \"stops\": [1]}", most),
                         1);
        assert_int_equal(
            seen_across("{\"circle\": [5, 300], \"radius\": 9, \"stops\": false, \"hides\": [0]}",
                        most),
            0);
    }
}

/* From a few obstacles in view to more than a vector kernel takes on. */
TEST(each_sees_just_those_that_it_has_a_line_of_sight_to)
{
    enum { BIRDS = 150 };
    for (uint32_t trial = 0; trial < 8; trial++) {
        mf_world_def def = walled(500, 400);
        def.edges = trial % 2 ? MF_EDGES_WRAP : MF_EDGES_WALLS;
        def.isa = trial % 3 ? MF_ISA_AUTO : MF_ISA_SCALAR;
        mf_group_def birds = idle_group();
        birds.view_angle = 360;
        mf_world *world = world_with(def, birds);
        rng d = {trial};
        for (uint32_t i = 0; i < 2 + trial * trial; i++)
            add_random_obstacle(world, &d, 500, 400);
        float places[BIRDS][2];
        scatter(world, 0, BIRDS);
        for (mf_agent_id id = 0; id < BIRDS; id++)
            memcpy(places[id], agent(world, id).position, sizeof places[id]);
        run_ticks(world, 1);
        for (mf_agent_id id = 0; id < BIRDS; id++) {
            uint32_t seen = 0;
            for (mf_agent_id other = 0; other < BIRDS; other++)
                seen += other != id && distance_in(world, places[id], places[other]) < 75 &&
                        mf_world_line_of_sight(world, places[id], places[other], 0);
            assert_int_equal(agent(world, id).neighbors, seen);
        }
        mf_world_destroy(world);
    }
}

TEST(birds_fly_over_a_fence_that_stops_sheep)
{
    mf_world *world = world_from(
        "{\"obstacles\": [{\"wall\": [[400, 0], [400, 600]], \"stops\": [0]}], \"groups\": ["
        " {\"count\": 1, \"position\": [300, 100], \"heading\": 0},"
        " {\"count\": 1, \"position\": [300, 400], \"heading\": 0, \"layer\": 1}]}");
    run_ticks(world, 90);
    assert_between(agent(world, 0).position[0], 0, 396);
    assert_between(agent(world, 1).position[0], 420, 500);
    mf_world_destroy(world);
}

static mf_world *standing_at(float x, float y)
{
    mf_group_def group = solid_group();
    group.speed = 0;
    mf_world *world = world_with(walled(800, 600), group);
    place(world, 0, x, y, 0);
    return world;
}

TEST(an_agent_inside_an_obstacle_is_eased_out_and_not_into_the_next)
{
    const float spots[][2] = {{150, 50}, {198, 60}, {200, 5}, {500, 300}, {400, 200}, {0, 0}};
    for (size_t s = 0; s < MF_COUNT_OF(spots); s++) {
        mf_world *world = standing_at(spots[s][0], spots[s][1]);
        run_ticks(world, (int)s % 2);
        add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){100, 0, 200, 100}, 2);
        add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){300, 100, 200, 0}, 2);
        add_obstacle(world, MF_SHAPE_CIRCLE, (const float[]){500, 300}, 1);
        add_wall(world, 400, 150, 400, 250);
        for (int tick = 0; tick < 120; tick++) {
            run_ticks(world, 1);
            assert_between(speed_of(agent(world, 0)), 0, 200);
        }
        run_watched(world, 1);
        mf_agent_state a = agent(world, 0);
        assert_false(a.position[0] > 100 && a.position[0] < 300 && a.position[1] < 100);
        assert_near(speed_of(a), 0, 0);
        assert_int_equal(count_events(world, MF_EVENT_CRUSHED), 0);
        mf_world_destroy(world);
    }
}

TEST(a_moving_wall_pushes_and_crushes_only_where_there_is_no_room)
{
    const float paces[] = {0.5F, 3, 25};
    for (size_t p = 0; p < MF_COUNT_OF(paces); p++) {
        mf_world *world = standing_at(120, 300);
        mf_obstacle_id piston = add_wall(world, 100, 0, 100, 600);
        add_wall(world, 400, 0, 400, 600);
        for (int tick = 1; (float)tick * paces[p] <= 300; tick++) {
            float offset = (float)tick * paces[p];
            assert_ok(mf_obstacle_set_offset(world, piston, offset, 0, &fault));
            run_ticks(world, 1);
            assert_between(agent(world, 0).position[0], offset <= 292 ? 103.99F + offset : 380,
                           396.01);
            if (offset <= 292)
                assert_int_equal(count_events(world, MF_EVENT_CRUSHED), 0);
        }
        assert_int_equal(count_events(world, MF_EVENT_CRUSHED), 1);
        mf_world_destroy(world);
    }
}

TEST(an_obstacle_with_a_velocity_sweeps_a_crowd_round_the_wrapped_world)
{
    mf_world *world =
        world_from("{\"world\": {\"size\": [200, 100]}, \"obstacles\": [{\"name\": \"broom\","
                   " \"rectangle\": [10, -10, 20, 120], \"velocity\": [60, 0]}],"
                   " \"groups\": [{\"count\": 10, \"speed\": 0, \"solid\": true}]}");
    run_ticks(world, 500);
    double offset[2];
    assert_ok(mf_world_get_setting(world, "obstacles.broom.offset", offset, 2, &fault));
    assert_near(offset[0], 100, 0.01);
    for (mf_agent_id id = 0; id < 10; id++)
        assert_between(agent(world, id).position[0], 133.9, 160);
    mf_world_destroy(world);
}

TEST(a_removed_obstacle_stops_nobody_and_its_id_is_stale)
{
    mf_world *world = world_with(default_world(), idle_group());
    add_wall(world, 400, 0, 400, 600);
    mf_obstacle_id kept = add_wall(world, 600, 0, 600, 600);
    place(world, 0, 200, 300, 0);
    run_ticks(world, 10);
    assert_ok(mf_obstacle_remove(world, 0, &fault));
    run_watched(world, 140);
    assert_near(agent(world, 0).position[0], 500, 0.01);
    assert_fails(mf_obstacle_set_offset(world, 0, 1, 1, &fault), MF_ERROR_NOT_FOUND, "was removed");
    assert_fails(mf_obstacle_set_offset(world, kept, NAN, 1, &fault), MF_ERROR_INVALID,
                 "offset[0]");
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_crosses_an_obstacle_at_any_speed_in_any_mood),
        cmocka_unit_test(feelers_turn_a_bird_away_in_time_and_smoothly),
        cmocka_unit_test(an_obstacle_behind_or_well_aside_changes_nothing),
        cmocka_unit_test(what_hides_blocks_sight_across_the_wrapped_edge_too),
        cmocka_unit_test(each_sees_just_those_that_it_has_a_line_of_sight_to),
        cmocka_unit_test(birds_fly_over_a_fence_that_stops_sheep),
        cmocka_unit_test(an_agent_inside_an_obstacle_is_eased_out_and_not_into_the_next),
        cmocka_unit_test(a_moving_wall_pushes_and_crushes_only_where_there_is_no_room),
        cmocka_unit_test(an_obstacle_with_a_velocity_sweeps_a_crowd_round_the_wrapped_world),
        cmocka_unit_test(a_removed_obstacle_stops_nobody_and_its_id_is_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
