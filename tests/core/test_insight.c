/* What the inspector is told, against what the next step does. */
#include "harness/host.h"

static mf_insight insight_of(mf_world *world, mf_agent_id id)
{
    mf_insight insight;
    assert_ok(mf_agent_get_insight(world, id, &insight, sizeof insight, &fault));
    return insight;
}

TEST(the_pulls_add_up_to_the_next_turn)
{
    mf_group_def group = default_group();
    group.turn_rate = 100000;
    mf_world *world = world_with(default_world(), group);
    scatter(world, 0, 150);
    run_ticks(world, 20);
    for (mf_agent_id id = 0; id < 150; id += 7) {
        mf_insight insight = insight_of(world, id);
        mf_agent_state before = agent(world, id);
        double sum[2] = {0, 0};
        double sideways = 0;
        for (mf_pull pull = 0; mf_pull_name(pull); pull++) {
            for (int axis = 0; axis < 2 && pull != MF_PULL_WANDER; axis++)
                sum[axis] += (double)insight.pulls[pull][axis];
            sideways += (double)(before.direction[0] * insight.pulls[pull][1] -
                                 before.direction[1] * insight.pulls[pull][0]);
        }
        run_ticks(world, 1);
        assert_near(remainder(heading_of(agent(world, id)) - heading_of(before), 360),
                    atan(sideways / (60 + hypot(sum[0], sum[1]))) * 180 / M_PI, 0.002);
    }
    mf_world_destroy(world);
}

TEST(in_any_world_it_names_those_seen_next_and_changes_nothing)
{
    mf_world *world = world_to_meddle_with(default_world());
    mf_world *twin = world_to_meddle_with(default_world());
    rng d = {8};
    int compared = 0;
    for (int tick = 0; tick < 300; tick++) {
        meddle_and_step(twin, &(rng){d.state}, 1);
        meddle_and_step(world, &d, 1);
        mf_agent_id id = everyone(world)[(uint32_t)tick % mf_world_agent_count(world)].id;
        mf_agent_id seen[MAX_WATCHED];
        assert_true(isfinite(insight_of(world, id).pulls[MF_PULL_COURSE][0]));
        uint32_t count = mf_agent_read_neighbors(world, id, seen, MAX_WATCHED);
        run_ticks(world, 1);
        run_ticks(twin, 1);
        mf_agent_state after;
        compared += mf_agent_get(world, id, &after, sizeof after, NULL) == MF_OK &&
                    after.neighbors == count;
    }
    assert_between(compared, 290, 300); /* a moving obstacle may come between */
    assert_same_worlds(world, twin);
    mf_world_destroy(world);
    mf_world_destroy(twin);
}

TEST(it_shows_the_pattern_that_a_zone_alters_and_the_pulls_of_goals_walls_and_the_host)
{
    mf_world *world = world_with(walled(800, 600), idle_group());
    place(world, 0, 400, 300, 0);
    place(world, 0, 780, 100, 20);
    give_scores(world, 0, 44, 100, 10, 96);
    assert_int_equal(insight_of(world, 0).pattern,
                     mf_pattern_of((const float[]){40, 100, 10, 100}));
    assert_int_equal(insight_of(world, 0).answer, MF_UNDETERMINED);
    assert_true(insight_of(world, 1).pulls[MF_PULL_OBSTACLES][1] > 1);
    mf_zone_id zone = add_zone(world, 400, 300, 50, MF_FEAR);
    assert_int_equal(insight_of(world, 0).pattern, mf_pattern_of((const float[]){40, 90, 100, 90}));
    assert_int_equal(insight_of(world, 0).answer, MF_FEAR);
    assert_ok(mf_zone_remove(world, zone, &fault));
    assert_ok(mf_agent_set_goal(world, 0, 400, 100, 5, &fault));
    assert_ok(mf_agent_set_steering_force(world, 0, 0, 12, &fault));
    assert_near(insight_of(world, 0).pulls[MF_PULL_COURSE][1], -2 * M_PI, 0.01);
    assert_near(insight_of(world, 0).pulls[MF_PULL_HOST][1], 0.1, 0.001);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pulls_add_up_to_the_next_turn),
        cmocka_unit_test(in_any_world_it_names_those_seen_next_and_changes_nothing),
        cmocka_unit_test(
            it_shows_the_pattern_that_a_zone_alters_and_the_pulls_of_goals_walls_and_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
