/* An agent's own speed, size, mass and temperament. */
#include "harness/roles.h"

static mf_traits_def no_traits(void)
{
    mf_traits_def def;
    mf_traits_def_init(&def, sizeof def);
    return def;
}

TEST(a_spread_gives_each_agent_a_speed_within_it)
{
    mf_world *world = scene_of("{'emotion': {'predictor': 'exact'}, 'groups': [{'name': 'a', "
                               "'count': 200, 'speed': 100, 'speed_spread': 0.2}]}");
    run_ticks(world, 30);
    double least = 1000;
    double most = 0;
    for (mf_agent_id id = 0; id < 200; id++) {
        assert_near(speed_of(agent(world, id)), agent(world, id).speed, 0.01);
        least = fmin(least, speed_of(agent(world, id)));
        most = fmax(most, speed_of(agent(world, id)));
    }
    assert_between(least, 80, 82);
    assert_between(most, 118, 120);
    set_value(world, "groups.a.speed_spread", 0);
    set_value(world, "groups.a.speed", 50);
    run_ticks(world, 30);
    assert_near(speed_of(agent(world, 7)), 50, 0.01);
    mf_world_destroy(world);
}

TEST(an_own_speed_counts_on_the_way_to_a_goal_and_with_an_emotion)
{
    mf_world *world = scene_of(
        MOODY
        "'groups': [{'speed': 0, 'solid': true, 'heading': 0, 'goal': {'position': [900, 400]}, "
        "'agents': [{'position': [100, 400], 'speed': 90}, {'position': [100, 100]}]}]}");
    run_ticks(world, 60);
    assert_near(agent(world, 0).position[0], 190, 2);
    assert_near(distance_to(world, 1, 100, 100), 0, 0);
    give_scores(world, 0, 0, 0, 0, 100);
    run_ticks(world, 30);
    assert_near(speed_of(agent(world, 0)), 2.5 * 90, 1);
    mf_world_destroy(world);
}

TEST(bodies_of_their_own_sizes_never_overlap_and_are_found_by_queries)
{
    mf_world *world = scene_of(
        CALM "'groups': [{'solid': true, 'count': 40, 'area': [300, 200, 400, 400], 'goal': "
             "{'position': [500, 400]}, 'agents': [{'position': [100, 400], 'radius': 30}, "
             "{'position': [100, 400], 'radius': 12}, {'position': [900, 400], 'radius': 1}]}], "
             "'obstacles': [{'circle': [250, 400], 'radius': 40}]}");
    for (int tick = 0; tick < 600; tick++) {
        const mf_agent_state *all = everyone(world);
        for (uint32_t a = 0; a < 43; a++) {
            assert_between(distance_in(world, all[a].position, (const float[]){250, 400}),
                           39.99F + all[a].radius, 1e9);
            for (uint32_t b = 0; b < a; b++)
                assert_between(distance_in(world, all[a].position, all[b].position),
                               0.999F * (all[a].radius + all[b].radius), 1e9);
        }
        run_ticks(world, 1);
    }
    assert_between(distance_to(world, 0, 500, 400), 0, 100);
    assert_ok(mf_agent_teleport(world, 0, 100, 100, MF_UNSET, &fault));
    mf_overlap_def blast;
    mf_overlap_def_init(&blast, sizeof blast);
    blast.position[0] = 100;
    blast.position[1] = 129;
    uint32_t count = 0;
    assert_ok(mf_world_overlap(world, &blast, NULL, 0, 0, &count, &fault));
    assert_int_equal(count, 1);
    mf_world_destroy(world);
}

TEST(a_knock_goes_by_an_own_mass)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'solid': true, 'speed': 0, 'agents': [{'position': [100, 100]}, "
                      "{'position': [100, 300], 'mass': 9}]}]}");
    for (mf_agent_id id = 0; id < 2; id++)
        assert_ok(mf_agent_knock(world, id, 900, 0, &fault));
    run_ticks(world, 200);
    assert_near(distance_to(world, 0, 100, 100) / distance_to(world, 1, 100, 300), 9, 0.2);
    mf_world_destroy(world);
}

TEST(an_own_temperament_leaves_the_others_theirs)
{
    mf_world *world =
        scene_of(MOODY "'groups': [{'count': 30, 'temperament': {'susceptibility': 0}, 'agents': "
                       "[{'temperament': {'half_life': 9}}, {'temperament': {'threshold': 90}}, "
                       "{'temperament': {'baseline': {'joy': 20}}}]}], 'script': [{'tick': 0, "
                       "'stimulus': {'radius': 2000, 'falloff': 0, 'amounts': {'fear': 80}}}]}");
    run_ticks(world, 1);
    assert_int_equal(agent(world, 1).emotion, MF_NATURE);
    assert_int_equal(agent(world, 1).morale, MF_WAVERING);
    assert_int_equal(agent(world, 3).morale, MF_ROUTED);
    run_ticks(world, 539);
    assert_near(agent(world, 0).scores[MF_SCORE_FEAR], 40, 0.1);
    assert_near(agent(world, 2).scores[MF_SCORE_JOY], 20, 0);
    for (mf_agent_id id = 1; id < 33; id++)
        assert_near(agent(world, id).scores[MF_SCORE_FEAR], 10, 0.1);
    mf_world_destroy(world);
}

TEST(traits_are_checked_read_back_and_taken_away)
{
    mf_world *world = scene_of(CALM "'groups': [{'count': 2, 'mass': 2}]}");
    mf_traits_def def = no_traits();
    def.mass = 0;
    assert_fails(mf_agent_set_traits(world, 0, &def, &fault), MF_ERROR_INVALID, "mass is 0");
    def.mass = 5;
    assert_ok(mf_agent_set_traits(world, 0, &def, &fault));
    assert_ok(mf_agent_get_traits(world, 0, &def, sizeof def, &fault));
    assert_true(def.mass == 5 && def.speed == MF_UNSET && def.hold == MF_UNSET);
    assert_true(agent(world, 0).mass == 5 && agent(world, 1).mass == 2);
    assert_ok(mf_agent_set_traits(world, 0, NULL, &fault));
    assert_true(agent(world, 0).mass == 2);
    mf_world_destroy(world);
    assert_fails(try_scene_of(CALM "'groups': [{'agents': [{'speed': -1}]}]}"), MF_ERROR_INVALID,
                 "agents[0].speed is -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spread_gives_each_agent_a_speed_within_it),
        cmocka_unit_test(an_own_speed_counts_on_the_way_to_a_goal_and_with_an_emotion),
        cmocka_unit_test(bodies_of_their_own_sizes_never_overlap_and_are_found_by_queries),
        cmocka_unit_test(a_knock_goes_by_an_own_mass),
        cmocka_unit_test(an_own_temperament_leaves_the_others_theirs),
        cmocka_unit_test(traits_are_checked_read_back_and_taken_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
