/* An own emotion does all that a built-in one does. */
#include "harness/host.h"
#include "harness/worlds.h"

#define DYNAMIC "'emotion': {'predictor': 'exact', 'scores': 'dynamic'}, "
#define SURPRISE "'emotions': {'surprise': {'like': 'fear'}}, "

static mf_emotion add_emotion(mf_world *world, const char *name)
{
    mf_emotion_def def;
    mf_emotion_def_init(&def, sizeof def);
    def.name = name;
    mf_emotion added = MF_NATURE;
    assert_ok(mf_emotion_add(world, &def, &added, &fault));
    return added;
}

/* The same flock, with its one emotion as fear or as the last of twelve own ones. */
static mf_world *frightened_by(const char *name)
{
    return scene_of(
        "{" DYNAMIC "'emotions': {'a': {}, 'b': {}, 'c': {}, 'd': {}, 'e': {}, 'f': {}, 'g': {}, "
        "'h': {}, 'i': {}, 'j': {}, 'k': {}, 'dread': {'like': 'fear'}},"
        "'groups': [{'name': 'birds', 'count': 150, 'causes': {'feared': 'hawks', 'threat': {'%s': "
        "300}}, 'temperament': {'baseline': {'%s': 10}, 'spread': 0.2}}, {'name': 'hawks', "
        "'count': 1, 'temperament': {'threshold': 100}}],"
        "'zones': [{'radius': 40, 'adds': {'%s': 200}}, {'position': [100, 100], 'radius': 30, "
        "'emotion': '%s'}],"
        "'script': [{'tick': 20, 'stimulus': {'radius': 150, 'amounts': {'%s': 100}}}]}",
        name, name, name, name, name);
}

TEST(one_that_is_like_fear_flies_exactly_as_fear_does)
{
    mf_world *built_in = frightened_by("fear");
    mf_world *own = frightened_by("dread");
    uint32_t causes = 0;
    for (int round = 0; round < 12; round++) {
        run_ticks(built_in, 25);
        run_ticks(own, 25);
        for (mf_agent_id id = 0; id < 150; id++) {
            mf_agent_state a = agent(built_in, id);
            mf_agent_state b = agent(own, id);
            assert_true(a.position[0] == b.position[0] && a.position[1] == b.position[1]);
            assert_true(a.scores[MF_SCORE_FEAR] == b.all_scores[MF_MAX_EMOTIONS - 1] &&
                        a.intensity == b.intensity);
            assert_int_equal(b.emotion, a.emotion == MF_FEAR ? MF_LAST_OWN_EMOTION : MF_NATURE);
            assert_int_equal(a.cause, b.cause);
            causes |= 1U << b.cause;
        }
    }
    uint32_t wanted = 1U << MF_CAUSE_ZONE | 1U << MF_CAUSE_STIMULUS | 1U << MF_CAUSE_CONTAGION |
                      1U << MF_CAUSE_THREAT;
    assert_int_equal(causes & wanted, wanted);
    assert_int_equal(measure(built_in).emotions[MF_FEAR],
                     measure(own).all_emotions[MF_LAST_OWN_EMOTION]);
    assert_int_equal(mf_world_event_total(built_in, MF_EVENT_EXCITED),
                     mf_world_event_total(own, MF_EVENT_EXCITED));
    mf_world_destroy(built_in);
    mf_world_destroy(own);
}

TEST(it_has_its_own_effect_color_and_events)
{
    mf_world *world = scene_of(
        "{" DYNAMIC SURPRISE
        "'groups': [{'name': 'g', 'count': 1, 'effects': {'surprise': {'speed': 0}}}], 'script': "
        "[{'tick': 1, 'stimulus': {'agent': 0, 'amounts': {'surprise': 100}}}]}");
    run_ticks(world, 30);
    mf_event event;
    assert_int_equal(mf_world_poll_events(world, &event, 1, sizeof event), 1);
    assert_string_equal(mf_world_emotion_name(world, event.emotion), "surprise");
    assert_near(speed_of(agent(world, 0)), 0, 0);
    double colors[2];
    assert_ok(
        mf_world_get_setting(world, "groups.g.effects.surprise.color", &colors[0], 1, &fault));
    assert_ok(mf_world_get_setting(world, "groups.g.effects.fear.color", &colors[1], 1, &fault));
    assert_true(colors[0] != colors[1]);
    mf_world_destroy(world);
}

TEST(the_highest_score_shows_whether_or_not_it_is_built_in)
{
    mf_world *world = scene_of(
        "{'emotion': {'predictor': 'exact', 'scores': 'fixed'}, " SURPRISE
        "'zones': [{'radius': 2000}], 'groups': [{'agents': [{'scores': {'anger': 70, 'surprise': "
        "71}}, {'scores': [70, 0, 0, 0, 69]}, {'scores': [10, 0, 0, 0]}]}, {'count': 500}]}");
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_FIRST_OWN_EMOTION);
    assert_int_equal(agent(world, 1).emotion, MF_ANGER);
    assert_int_equal(agent(world, 2).emotion, MF_ANGER);
    uint32_t surprised = 0;
    for (mf_agent_id id = 3; id < 503; id++)
        surprised += agent(world, id).emotion == MF_FIRST_OWN_EMOTION;
    assert_between(surprised, 70, 130);
    mf_world_destroy(world);
}

TEST(four_values_leave_the_own_emotions_alone)
{
    mf_world *world =
        scene_of("{" DYNAMIC SURPRISE "'groups': [{'name': 'g', 'count': 1, 'scores': {'surprise': "
                 "40}, 'causes': {'contact': {'surprise': 7}}}]}");
    double values[5] = {1, 2, 3, 4};
    assert_ok(mf_world_set_setting(world, "groups.g.causes.contact", values, 4, &fault));
    assert_ok(mf_world_get_setting(world, "groups.g.causes.contact", values, 5, &fault));
    assert_true(values[3] == 4 && values[4] == 7);
    give_scores(world, 0, 1, 2, 3, 4);
    assert_near(agent(world, 0).all_scores[4], 40, 0);
    mf_world_destroy(world);
}

TEST(one_that_is_added_in_the_middle_of_a_run_is_saved)
{
    mf_world *world = world_with(dynamic_world(), default_group());
    scatter(world, 0, 40);
    run_ticks(world, 5);
    stimulate(world, 400, 300, 300, add_emotion(world, "awe"));
    run_ticks(world, 5);
    assert_true(measure(world).all_emotions[MF_FIRST_OWN_EMOTION] > 5);
    record saved = snapshot_of(world);
    mf_world *loaded = NULL;
    assert_ok(mf_world_load(NULL, saved.bytes, saved.size, &loaded, &fault));
    run_ticks(world, 60);
    run_ticks(loaded, 60);
    assert_same_worlds(world, loaded);
    assert_string_equal(mf_world_emotion_name(loaded, MF_FIRST_OWN_EMOTION), "awe");
    free(saved.bytes);
    mf_world_destroy(loaded);
    mf_world_destroy(world);
}

TEST(a_bad_emotion_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"{'emotions': {'Fear': {}}, 'groups': []}", "has already"},
        {"{'emotions': {'calm': {}}, 'groups': []}", "other meanings"},
        {"{'emotions': {'awe': {'like': 'dread'}}, 'groups': []}",
         "emotions.awe.like is \"dread\""},
        {"{" SURPRISE "'groups': [{'effects': {'suprise': {}}}]}", "did you mean \"surprise\""},
        {"{" SURPRISE "'groups': [{'scores': {'awe': 1}}]}", "no emotion \"awe\""},
        {"{" SURPRISE "'groups': [], 'zones': [{'emotion': 'awe'}]}", "or \"surprise\""},
        {"{'emotions': {'a': {}, 'b': {}, 'c': {}, 'd': {}, 'e': {}, 'f': {}, 'g': {}, 'h': {}, "
         "'i': {}, 'j': {}, 'k': {}, 'l': {}, 'm': {}}, 'groups': []}",
         "at most 16 emotions"}};
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        assert_int_not_equal(try_scene_of(cases[i][0]), MF_OK);
        assert_contains(fault.message, cases[i][1]);
    }
    mf_world *world = world_with(dynamic_world(), default_group());
    mf_stimulus_def stimulus = default_stimulus(0, 0, 1);
    stimulus.all_amounts[4] = 1;
    assert_fails(mf_world_stimulate(world, &stimulus, &fault), MF_ERROR_INVALID, "only 4 emotions");
    mf_zone_def zone;
    mf_zone_def_init(&zone, sizeof zone);
    zone.emotion = MF_FIRST_OWN_EMOTION;
    assert_fails(mf_zone_add(world, &zone, NULL, &fault), MF_ERROR_INVALID, "emotion is 6");
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_is_like_fear_flies_exactly_as_fear_does),
        cmocka_unit_test(it_has_its_own_effect_color_and_events),
        cmocka_unit_test(the_highest_score_shows_whether_or_not_it_is_built_in),
        cmocka_unit_test(four_values_leave_the_own_emotions_alone),
        cmocka_unit_test(one_that_is_added_in_the_middle_of_a_run_is_saved),
        cmocka_unit_test(a_bad_emotion_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
