/* Attitudes, changing sides, deeds and auras. */
#include "harness/roles.h"

#define STANDING "'task': {'kind': 'stand'}"

static uint32_t count_afraid(const mf_world *world, mf_group_id group)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < mf_world_agent_count(world); i++)
        count += everyone(world)[i].group == group && everyone(world)[i].emotion == MF_FEAR;
    return count;
}

TEST(nobody_catches_the_fear_of_a_hostile)
{
    for (int attitude = -1; attitude <= 0; attitude++) {
        mf_world *world =
            scene_of(MOODY "'groups': [{'name': 'blue', 'count': 30, 'area': [400, 300, 60, 100], "
                           "'speed': 0}, {'count': 30, 'area': [470, 300, 60, 100], 'heading': "
                           "180, 'speed': 0, 'attitudes': {'blue': %d}}], 'script': [{'tick': 1, "
                           "'stimulus': {'radius': 900, 'falloff': 0, 'groups': 'blue'}}]}",
                     attitude);
        run_ticks(world, 170);
        assert_int_equal(count_afraid(world, 1) > 0, attitude == 0);
        mf_world_destroy(world);
    }
}

TEST(soldiers_on_a_bridge_make_no_way_for_a_hostile)
{
    for (int attitude = -1; attitude <= 0; attitude++) {
        mf_world *world = scene_of(
            CALM "'groups': [{'solid': true, 'radius': 5, " STANDING
                 ", 'attitudes': {'enemy': %d}, 'agents': [{'position': [400, 230]}, {'position': "
                 "[400, 242]}, {'position': [400, 254]}, {'position': [400, 266]}]}, {'name': "
                 "'enemy', 'solid': true, 'radius': 5, 'speed': 60, 'count': 20, 'area': [180, "
                 "190, 120, 120], 'goal': {'position': [700, 248]}}], 'obstacles': [{'rectangle': "
                 "[352, 0, 96, 224]}, {'rectangle': [352, 272, 96, 528]}]}",
            attitude);
        run_ticks(world, 900);
        uint32_t past = 0;
        for (mf_agent_id id = 4; id < 24; id++)
            past += agent(world, id).position[0] > 410;
        assert_int_equal(past, attitude < 0 ? 0 : 20);
        mf_world_destroy(world);
    }
}

TEST(hunters_with_no_list_take_the_hostile_from_when_they_are)
{
    const char *const roles[] = {"guard", "predator"};
    for (size_t r = 0; r < 2; r++) {
        mf_world *world = scene_of(
            CALM "'groups': [{'name': 'a', 'count': 1, 'position': [100, 100], 'view': {'angle': "
                 "360}, " STANDING
                 ", '%s': {}}, {'name': 'b', 'count': 1, 'position': [150, 100], 'speed': 0}], "
                 "'script': [{'tick': 200, 'set': 'groups.a.attitudes.b', 'to': -0.5}]}",
            roles[r]);
        assert_between(run_until_event(world, r ? MF_EVENT_CAUGHT : MF_EVENT_ATTACKED, 400), 201,
                       300);
        assert_near(mf_group_attitude(world, 0, 1), -0.5, 0);
        assert_near(mf_group_attitude(world, 1, 0), 0, 0);
        assert_near(mf_group_attitude(world, 1, 1), 1, 0);
        mf_world_destroy(world);
    }
}

TEST(a_list_may_have_any_number_of_groups)
{
    mf_world *world = scene_of(
        CALM
        "'groups': [{'count': 1, 'position': [100, 100], 'view': {'angle': 360}, " STANDING
        ", 'guard': {'targets': ['b', 'c', 'd', 'e', 'f', 'g']}}, {'name': 'b'}, {'name': 'c'}, "
        "{'name': 'd'}, {'name': 'e'}, {'name': 'f'}, {'name': 'g', 'count': 1, 'position': [160, "
        "100], 'speed': 0}, {'count': 1, 'position': [110, 100], 'speed': 0}]}");
    assert_true(run_until_event(world, MF_EVENT_ATTACKED, 200));
    assert_int_equal(agent(world, 0).target, 1);
    mf_group_id list[] = {MF_NO_GROUP, 7, MF_NO_GROUP, MF_NO_GROUP};
    assert_ok(
        mf_world_add_group_set(world, (const mf_group_id[]){6, 5, 4, 3, 2, 1}, 6, list, &fault));
    assert_int_equal(list[0], MF_MAX_GROUPS);
    assert_true(mf_group_is_listed(world, 6, list) && mf_group_is_listed(world, 7, list) &&
                !mf_group_is_listed(world, 0, list));
    mf_world_destroy(world);
}

static mf_world *brawl(void)
{
    return scene_of(
        MOODY
        "'groups': [{'name': 'blue', 'speed': 0, 'heading': 0, 'attitudes': {'red': -1}, 'agents': "
        "[{'position': [500, 400]}, {'position': [450, 400]}, {'position': [450, 410], 'heading': "
        "180}, {'position': [200, 400]}, {'position': [450, 340]}]}, {'name': 'red', 'speed': 0, "
        "'heading': 180, 'attitudes': {'blue': -0.5}, 'agents': [{'position': [520, 400]}, "
        "{'position': [560, 400]}]}, {'speed': 0, 'count': 1, 'position': [500, 450], 'heading': "
        "270}], 'obstacles': [{'wall': [[400, 360], [540, 360]]}]}");
}

static void do_deed(mf_world *world, mf_agent_id by, mf_agent_id to, float amount)
{
    mf_deed_def def;
    mf_deed_def_init(&def, sizeof def);
    def.by = by;
    def.to = to;
    def.amount = amount;
    assert_ok(mf_world_do_deed(world, &def, &fault));
}

static void assert_scores(mf_world *world, mf_agent_id id, float anger, float distress, float fear,
                          float joy)
{
    const float wanted[] = {anger, distress, fear, joy};
    for (size_t s = 0; s < MF_SCORE_COUNT; s++)
        assert_near(agent(world, id).scores[s], wanted[s], 1e-4);
}

TEST(a_deed_angers_its_victim_and_moves_those_who_see_it)
{
    mf_world *world = brawl();
    do_deed(world, 5, 0, -1);
    assert_scores(world, 0, 100, 0, 0, 0);
    assert_scores(world, 1, 80, 60, 0, 0);
    assert_scores(world, 6, 0, 0, 0, 40);
    const mf_agent_id unmoved[] = {2, 3, 4, 7}; /* turned away, far, behind a wall, and neutral */
    for (size_t i = 0; i < 4; i++)
        assert_scores(world, unmoved[i], 0, 0, 0, 0);
    run_ticks(world, 1);
    for (mf_agent_id id = 0; id < 2; id++) {
        assert_int_equal(agent(world, id).emotion, MF_ANGER);
        assert_int_equal(agent(world, id).cause, MF_CAUSE_DEED);
        assert_int_equal(agent(world, id).cause_agent, 5);
    }
    mf_world_destroy(world);
}

TEST(help_lowers_fear_and_harming_a_friend_leaves_remorse)
{
    mf_world *world = brawl();
    give_scores(world, 0, 0, 0, 45, 0);
    do_deed(world, MF_NO_AGENT, 0, 0.5F);
    assert_scores(world, 0, 0, 0, 20, 50);
    assert_scores(world, 6, 0, 10, 0, 0);
    do_deed(world, 2, 0, -1);
    assert_scores(world, 2, 0, 60, 0, 0);
    mf_world_destroy(world);
}

TEST(a_guard_turns_on_whoever_harms_its_friend)
{
    mf_world *world =
        scene_of(MOODY "'groups': [{'count': 1, 'position': [100, 100], 'heading': 0, " STANDING
                       ", 'guard': {}, 'attitudes': {'town': 1}, 'effects': {'anger': {'reaction': "
                       "'none', 'speed': 1}}}, {'name': 'town', 'count': 1, 'position': [150, "
                       "100], 'speed': 0}, {'count': 1, 'position': [160, 110], 'speed': 0}], "
                       "'script': [{'tick': 100, 'deed': {'by': 2, 'to': 1}}]}");
    assert_between(run_until_event(world, MF_EVENT_ATTACKED, 300), 101, 160);
    assert_int_equal(agent(world, 0).target, 2);
    mf_world_destroy(world);
}

TEST(stimuli_and_queries_select_by_attitude)
{
    mf_world *world = brawl();
    mf_stimulus_def cry;
    mf_stimulus_def_init(&cry, sizeof cry);
    cry.reaches = MF_HOSTILES;
    assert_fails(mf_world_stimulate(world, &cry, &fault), MF_ERROR_INVALID, "needs a source");
    cry.source = 0;
    cry.falloff = 0;
    assert_ok(mf_world_stimulate(world, &cry, &fault));
    cry.reaches = MF_EVERYONE;
    cry.agent = 3;
    assert_ok(mf_world_stimulate(world, &cry, &fault));
    for (mf_agent_id id = 0; id < 8; id++)
        assert_scores(world, id, 0, 0, id == 3 || id == 5 || id == 6 ? 100 : 0, 0);
    assert_int_equal(agent(world, 3).cause_agent, 0);
    assert_near(agent(world, 3).cause_position[0], 500, 0);

    mf_overlap_def around;
    mf_overlap_def_init(&around, sizeof around);
    around.radius = 2000;
    around.finds = MF_FRIENDS;
    uint32_t count = 0;
    assert_fails(mf_world_overlap(world, &around, NULL, 0, 0, &count, &fault), MF_ERROR_INVALID,
                 "side");
    around.except = 0;
    assert_ok(mf_world_overlap(world, &around, NULL, 0, 0, &count, &fault));
    assert_int_equal(count, 4);
    mf_ray_def shot;
    mf_ray_def_init(&shot, sizeof shot);
    shot.from[1] = shot.to[1] = 400;
    shot.to[0] = 900;
    shot.finds = MF_HOSTILES;
    shot.side = 0;
    mf_ray_hit hit;
    assert_ok(mf_world_cast_ray(world, &shot, &hit, sizeof hit, &fault));
    assert_int_equal(hit.agent, 5);
    mf_world_destroy(world);
}

TEST(an_aura_reaches_the_friends_within_its_radius)
{
    mf_world *world = scene_of(
        MOODY "'groups': [{'count': 1, 'position': [100, 100], 'speed': 0, 'attitudes': {'men': "
              "1}, 'aura': {'radius': 80, 'adds': {'joy': 20}}}, {'name': 'men', 'speed': 0, "
              "'temperament': {'half_life': 10000}, 'agents': [{'position': [170, 100]}, "
              "{'position': [190, 100]}]}, {'count': 1, 'position': [120, 100], 'speed': 0}]}");
    run_ticks(world, 60);
    assert_near(agent(world, 1).scores[MF_SCORE_JOY], 20, 0.1);
    assert_int_equal(agent(world, 1).cause, MF_CAUSE_AURA);
    assert_scores(world, 0, 0, 0, 0, 0);
    assert_scores(world, 2, 0, 0, 0, 0);
    assert_scores(world, 3, 0, 0, 0, 0);
    mf_world_destroy(world);
}

TEST(a_convert_keeps_what_is_its_own_and_loses_its_orders)
{
    mf_world *world =
        scene_of(MOODY "'groups': [{'agents': [{'position': [100, 100], 'mass': 9, 'scores': [0, "
                       "30, 0, 0], 'task': {'kind': 'stand'}}]}, {'name': 'red', 'radius': 7, "
                       "'goal': {'position': [500, 100]}}], 'squads': [{'agents': [0]}]}");
    run_ticks(world, 30);
    mf_agent_state before = agent(world, 0);
    assert_ok(mf_agent_convert(world, 0, 1, &fault));
    mf_agent_state after = agent(world, 0);
    assert_true(after.group == 1 && after.mass == 9 && after.radius == 7);
    assert_true(before.squad == 0 && before.orders == 1 && after.squad == MF_NO_SQUAD &&
                after.orders == 0);
    assert_memory_equal(after.position, before.position, sizeof after.position);
    assert_memory_equal(after.scores, before.scores, sizeof after.scores);
    assert_int_equal(count_events(world, MF_EVENT_CONVERTED), 1);
    assert_true(run_until_event(world, MF_EVENT_ARRIVED, 400));
    assert_fails(mf_agent_convert(world, 0, 2, &fault), MF_ERROR_NOT_FOUND, "no group 2");
    mf_world_destroy(world);
}

TEST(a_scene_s_mistakes_about_sides_are_named)
{
    const char *const cases[][2] = {
        {CALM "'groups': [{'name': 'red', 'attitudes': {'rde': -1}}]}", "\"red\""},
        {CALM "'groups': [{'name': 'red', 'attitudes': {'red': 2}}]}", "attitudes.red is 2"},
        {CALM "'groups': [{'aura': {'adds': {'feer': 1}}}]}",
         "no emotion \"feer\"; did you mean \"fear\""},
        {CALM "'groups': [{'refuge': [2000, 1]}]}", "refuge"},
        {CALM "'groups': [{'refuge': 'red'}]}",
         "a point, a list of points, \"exits\" or an object"},
        {CALM "'groups': [{}], 'script': [{'tick': 1, 'order': [0], 'task': null}]}",
         "squad's name"},
        {CALM "'groups': [{'count': 2}], 'script': [{'tick': 1, 'deed': {'to': 1}}]}", "dynamic"},
        {MOODY "'groups': [{'count': 2}], 'script': [{'tick': 1, 'deed': {'by': 0}}]}",
         "needs a receiver"},
        {MOODY "'groups': [{'count': 2}], 'script': [{'tick': 1, 'deed': {'to': 2}}]}",
         "deed.to is 2"},
        {CALM "'groups': [{'count': 2}], 'script': [{'tick': 1, 'convert': 0}]}", "to is missing"},
        {CALM "'groups': [{'count': 2}], 'squads': [{'agents': [0]}, {'agents': [0]}]}", "already"},
        {CALM "'groups': [{'count': 2}], 'squads': [{'agents': [2]}]}", "agent 2 does not exist"},
        {CALM "'groups': [{}], 'squads': [{'name': 'left'}], 'script': [{'tick': 1, 'order': "
              "'lfet', 'task': null}]}",
         "\"left\""},
        {CALM "'groups': [{'task': {'kind': 'attack', 'position': [1, 1]}}]}", "aggressive"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_not_equal(try_scene_of(cases[i][0]), MF_OK);
        assert_contains(fault.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_catches_the_fear_of_a_hostile),
        cmocka_unit_test(soldiers_on_a_bridge_make_no_way_for_a_hostile),
        cmocka_unit_test(hunters_with_no_list_take_the_hostile_from_when_they_are),
        cmocka_unit_test(a_list_may_have_any_number_of_groups),
        cmocka_unit_test(a_deed_angers_its_victim_and_moves_those_who_see_it),
        cmocka_unit_test(help_lowers_fear_and_harming_a_friend_leaves_remorse),
        cmocka_unit_test(a_guard_turns_on_whoever_harms_its_friend),
        cmocka_unit_test(stimuli_and_queries_select_by_attitude),
        cmocka_unit_test(an_aura_reaches_the_friends_within_its_radius),
        cmocka_unit_test(a_convert_keeps_what_is_its_own_and_loses_its_orders),
        cmocka_unit_test(a_scene_s_mistakes_about_sides_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
