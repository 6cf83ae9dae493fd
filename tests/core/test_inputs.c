/* Agents' inputs, and when a classifier decides by them. */
#include "harness/host.h"
#include "harness/worlds.h"
#include "moodflock/model.h"

#define MERCHANT                                                                                   \
    "'predictor': '" SOURCE_DIR                                                                    \
    "/models/merchant.model', 'inputs': {'health': 100}, 'attitudes': {'m': 0}, 'name': 'm'"

static float input_of(mf_world *world, mf_agent_id id, const char *name)
{
    float value = 0;
    assert_ok(mf_agent_get_input(world, id, name, &value, &fault));
    return value;
}

static void set_health(mf_world *world, mf_agent_id id, float health)
{
    assert_ok(mf_agent_set_input(world, id, "health", health, &fault));
}

TEST(inputs_start_from_the_group_and_follow_the_script)
{
    mf_world *world =
        scene_of("{'groups': [{'name': 'a', 'inputs': {'health': 100, 'is armed': true}, 'agents': "
                 "[{'inputs': {'Health': 7}}], 'count': 50}, {'name': 'b', 'inputs': {'health': 5, "
                 "'gold': 9}}],"
                 "'script': [{'tick': 3, 'input': 1, 'values': {'health': -2.5}}, {'tick': 3, "
                 "'convert': 2, 'to': 'b'}, {'tick': 4, 'spawn': 'b', 'inputs': {'gold': 1}}]}");
    run_ticks(world, 30);
    assert_true(input_of(world, 0, "health") == 7 && input_of(world, 0, "is_armed") == 1 &&
                input_of(world, 0, "gold") == 0);
    assert_true(input_of(world, 1, "health") == -2.5F);
    assert_true(input_of(world, 2, "health") == 100 && input_of(world, 2, "gold") == 9);
    assert_true(input_of(world, 51, "health") == 5 && input_of(world, 51, "gold") == 1);
    float healths[52];
    mf_pose poses[52];
    assert_ok(mf_world_read_input(world, "health", healths, 52, &fault));
    for (uint32_t i = mf_world_read_poses(world, poses, 52, sizeof *poses); i-- > 0;)
        assert_true(healths[i] == input_of(world, poses[i].id, "health"));
    mf_world_destroy(world);
}

TEST(inputs_are_hashed_and_roll_back)
{
    mf_world *world = scene_of("{'groups': [{'count': 3, 'inputs': {'health': 100}}]}");
    uint64_t before = mf_world_hash(world);
    record saved = snapshot_of(world);
    set_health(world, 1, 99);
    assert_true(mf_world_hash(world) != before);
    assert_ok(mf_world_restore(world, saved.bytes, saved.size, &fault));
    assert_true(mf_world_hash(world) == before && input_of(world, 1, "health") == 100);
    assert_fails(mf_agent_set_input(world, 1, "helth", 1, &fault), MF_ERROR_NOT_FOUND,
                 "did you mean \"health\"");
    assert_fails(mf_agent_set_input(world, 1, "health", NAN, &fault), MF_ERROR_INVALID,
                 "health is nan");
    assert_fails(mf_agent_set_input(world, 1, "speed", 1, &fault), MF_ERROR_INVALID, "ready made");
    assert_fails(mf_group_set_input(world, 0, "fear", 1, &fault), MF_ERROR_INVALID, "a score");
    for (int n = 1; n < MF_MAX_INPUTS; n++)
        assert_ok(mf_group_set_input(world, 0, (const char[]){(char)('a' + n), 0}, 1, &fault));
    assert_fails(mf_group_set_input(world, 0, "more", 1, &fault), MF_ERROR_LIMIT, "at most 16");
    free(saved.bytes);
    mf_world_destroy(world);
}

TEST(ready_made_inputs_go_by_attitudes_sight_and_walls)
{
    mf_world *world =
        scene_of("{'groups': [{'name': 'us', 'speed': 30, 'view': {'angle': 180}, 'attitudes': "
                 "{'them': -1}, 'agents': [{'position': [400, 300], 'heading': 0}, {'position': "
                 "[420, 300]}, {'position': [380, 300]}]},"
                 "{'name': 'them', 'agents': [{'position': [450, 300]}, {'position': [370, 300]}, "
                 "{'position': [405, 280]}, {'position': [500, 300]}]}, {'count': 1, 'position': "
                 "[410, 305]}],"
                 "'obstacles': [{'wall': [[395, 290], [412, 290]]}]}");
    assert_near(input_of(world, 0, "friends_in_view"), 1, 0);
    assert_near(input_of(world, 0, "hostiles_in_view"), 1, 0);
    assert_near(input_of(world, 0, "hostile_distance"), 30, 1e-4);
    assert_near(input_of(world, 0, "speed"), 30, 1e-4);
    assert_near(input_of(world, 3, "hostile_distance"), 75, 0);
    mf_world_destroy(world);
}

TEST(a_hurt_merchant_panics_unless_guards_are_near)
{
    mf_world *world = bundled_world("merchant", 1, NULL);
    run_ticks(world, 70);
    for (mf_agent_id id = 0; id < 4; id++)
        assert_string_equal(mf_world_emotion_name(world, agent(world, id).emotion), "surprise");
    run_ticks(world, 229);
    assert_int_equal(measure(world).emotions[MF_NATURE], 4);
    run_ticks(world, 1);
    for (mf_agent_id id = 0; id < 4; id++) {
        assert_int_equal(agent(world, id).emotion, id < 2 ? MF_ANGER : MF_FEAR);
        assert_int_equal(agent(world, id).cause, MF_CAUSE_MODEL);
    }
    mf_insight insight;
    assert_ok(mf_agent_get_insight(world, 0, &insight, sizeof insight, &fault));
    assert_true(insight.inputs[0] == 30 && insight.inputs[1] == 2 && insight.answer == MF_ANGER);

    /* It flees from the nearest hostile, and goes back to its stall once it is well. */
    assert_int_equal(agent(world, 2).cause_agent, 7);
    run_ticks(world, 120);
    assert_true(distance_in(world, agent(world, 2).position, agent(world, 7).position) > 200);
    run_ticks(world, 900);
    assert_int_equal(measure(world).emotions[MF_NATURE], 4);
    assert_true(distance_in(world, agent(world, 2).position, (const float[]){550, 230}) < 45);
    mf_world_destroy(world);
}

TEST(a_classifier_decides_in_every_mode_and_can_be_taken_away)
{
    static const char *const modes[] = {"random", "fixed", "dynamic"};
    for (size_t m = 0; m < MF_COUNT_OF(modes); m++) {
        mf_world *world = scene_of("{'emotion': {'scores': '%s'}, 'groups': [{'count': 9, " MERCHANT
                                   "}, {'count': 9}]}",
                                   modes[m]);
        set_health(world, 4, 10);
        run_ticks(world, 1);
        assert_int_equal(measure(world).emotions[MF_FEAR], 1);
        run_ticks(world, 300);
        assert_true(agent(world, 4).emotion == MF_FEAR && agent(world, 4).cause == MF_CAUSE_MODEL);
        assert_ok(mf_group_set_classifier(world, 0, NULL, &fault));
        run_ticks(world, 1);
        assert_true(agent(world, 4).emotion == MF_NATURE && agent(world, 4).cause == MF_CAUSE_NONE);
        mf_world_destroy(world);
    }
}

TEST(an_emotion_whose_score_the_model_cannot_see_still_shows)
{
    mf_world *world = scene_of(
        "{'emotion': {'scores': 'dynamic'}, 'zones': [{'position': [100, 100], 'emotion': "
        "'anger'}], 'groups': [{'speed': 0, 'contagion': {'strength': [0, 0, 0, 0]}, " MERCHANT
        ", 'agents': ["
        "{'position': [400, 300], 'scores': {'fear': 90}}, {'position': [400, 400], 'scores': "
        "{'anger': 90}, 'inputs': {'health': 5}},"
        "{'position': [400, 500], 'scores': {'joy': 90}, 'inputs': {'health': 5}}, {'position': "
        "[100, 100], 'inputs': {'health': 5}}]}]}");
    run_ticks(world, 1);
    const mf_emotion wanted[] = {MF_FEAR, MF_FEAR, MF_JOY, MF_ANGER};
    for (mf_agent_id id = 0; id < 4; id++)
        assert_int_equal(agent(world, id).emotion, wanted[id]);
    mf_world_destroy(world);
}

TEST(turns_are_spread_over_the_refresh_and_a_backlog_over_some_ticks)
{
    mf_world *world = scene_of(
        "{'world': {'size': [8000, 8000]}, 'groups': [{'count': 9000, 'speed': 0, " MERCHANT "}]}");
    for (mf_agent_id id = 0; id < 9000; id++)
        set_health(world, id, 10);
    run_ticks(world, 1);
    assert_between(measure(world).emotions[MF_FEAR], 1800, 2400);
    run_ticks(world, 5);
    assert_int_equal(measure(world).emotions[MF_FEAR], 9000);

    /* Nothing tells an agent that it has gained friends, so each finds out at its turn. */
    set_value(world, "groups.m.attitudes.m", 1);
    set_value(world, "groups.m.view.radius", 250);
    run_ticks(world, 1);
    assert_between(measure(world).emotions[MF_ANGER], 65, 85);
    run_ticks(world, 119);
    assert_between(measure(world).emotions[MF_ANGER], 8990, 9000);
    mf_world_destroy(world);
}

TEST(a_scene_that_lacks_an_input_is_refused_by_name)
{
    assert_fails(
        try_scene_of(
            "{'groups': [{'inputs': {'health': 1}}, {'name': 'poor', 'predictor': '" SOURCE_DIR
            "/models/merchant.model'}]}"),
        MF_ERROR_NOT_FOUND, "input \"health\", which the group \"poor\" lacks");
    assert_fails(try_scene_of("{'groups': [{'count': 1}], 'script': [{'tick': 1, 'input': 0, "
                              "'values': {'health': 1}}]}"),
                 MF_ERROR_NOT_FOUND, "no group has an input \"health\"");
    assert_fails(try_scene_of("{'groups': [{'inputs': {'health': 'full'}}]}"), MF_ERROR_INVALID,
                 "inputs.health is \"full\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_start_from_the_group_and_follow_the_script),
        cmocka_unit_test(inputs_are_hashed_and_roll_back),
        cmocka_unit_test(ready_made_inputs_go_by_attitudes_sight_and_walls),
        cmocka_unit_test(a_hurt_merchant_panics_unless_guards_are_near),
        cmocka_unit_test(a_classifier_decides_in_every_mode_and_can_be_taken_away),
        cmocka_unit_test(an_emotion_whose_score_the_model_cannot_see_still_shows),
        cmocka_unit_test(turns_are_spread_over_the_refresh_and_a_backlog_over_some_ticks),
        cmocka_unit_test(a_scene_that_lacks_an_input_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
