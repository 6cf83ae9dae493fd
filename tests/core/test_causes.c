/* Dynamic scores: decay, what raises them, and what an agent then does. */
#include "harness/solids.h"

enum { ANGER, DISTRESS, FEAR, JOY };

static mf_group_def still_group(void)
{
    mf_group_def def = idle_group();
    def.speed = 0;
    def.susceptibility = 0;
    return def;
}

TEST(a_score_halves_in_one_half_life_at_any_tick_rate)
{
    static const float cases[][3] = {/* half-life, tick rate, baseline */
                                     {3, 60, 0},
                                     {1, 60, 20},
                                     {0.5F, 2, 0},
                                     {10, 10000, 40},
                                     {600, 60, 0}};
    for (size_t c = 0; c < MF_COUNT_OF(cases); c++) {
        mf_world_def def = dynamic_world();
        def.tick_rate = cases[c][1];
        mf_group_def group = still_group();
        group.half_life = cases[c][0];
        group.baseline[FEAR] = group.baseline[JOY] = cases[c][2];
        mf_world *world = world_with(def, group);
        place(world, 0, 100, 100, 0);
        assert_near(agent(world, 0).scores[FEAR], cases[c][2], 0);
        give_scores(world, 0, 0, 0, 100, 0);
        run_ticks(world, (int)(cases[c][0] * cases[c][1]));
        assert_near((agent(world, 0).scores[FEAR] - cases[c][2]) / (100 - cases[c][2]), 0.5, 0.001);
        assert_near(agent(world, 0).scores[JOY], cases[c][2] / 2, 0.05);
        mf_world_destroy(world);
    }
}

TEST(scores_end_at_the_baseline_and_the_cause_is_forgotten)
{
    mf_group_def group = still_group();
    group.baseline[FEAR] = 45; /* above where a baseline of 0 would calm */
    mf_world *world = world_with(dynamic_world(), group);
    place(world, 0, 100, 100, 0);
    stimulate(world, 100, 100, 50, MF_FEAR);
    run_ticks(world, 3000);
    assert_memory_equal(agent(world, 0).scores, group.baseline, sizeof group.baseline);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    assert_int_equal(agent(world, 0).cause, MF_CAUSE_NONE);
    mf_world_destroy(world);
}

TEST(a_spread_gives_each_agent_its_own_seeded_temperament)
{
    mf_group_def group = still_group();
    group.baseline[JOY] = 20;
    group.spread = 0.5F;
    mf_world *world = world_with(dynamic_world(), group);
    scatter(world, 0, 200);
    for (mf_agent_id id = 0; id < 200; id++)
        give_scores(world, id, 40, 0, 0, agent(world, id).scores[JOY]);
    run_ticks(world, 180);
    double bounds[2][2] = {{1e9, 0}, {1e9, 0}};
    for (mf_agent_id id = 0; id < 200; id++) {
        const double traits[] = {(double)agent(world, id).scores[JOY] / 20,
                                 1 / log2(40 / (double)agent(world, id).scores[ANGER])};
        for (int t = 0; t < 2; t++) {
            bounds[t][0] = fmin(bounds[t][0], traits[t]);
            bounds[t][1] = fmax(bounds[t][1], traits[t]);
        }
    }
    for (int t = 0; t < 2; t++) {
        assert_between(bounds[t][0], 0.499, 0.55);
        assert_between(bounds[t][1], 1.45, 1.501);
    }
    mf_world_destroy(world);
}

TEST(scores_never_leave_their_range)
{
    rng d = {5};
    mf_group_def group = solid_group();
    group.spread = 0.9F;
    group.feared[0] = 0;
    group.crowd_size = 3;
    for (int s = 0; s < MF_SCORE_COUNT; s++) {
        group.baseline[s] = roll_between(&d, 0, 100);
        group.threat[s] = group.blocked[s] = roll_between(&d, -1e5F, 1e5F);
        group.crowded[s] = group.contact[s] = roll_between(&d, -100, 100);
    }
    mf_world *world = world_with(dynamic_world(), group);
    scatter(world, 0, 150);
    for (int tick = 0; tick < 120; tick++) {
        mf_stimulus_def stimulus = default_stimulus(roll_between(&d, 0, 800), 300, 300);
        for (int s = 0; s < MF_SCORE_COUNT; s++)
            stimulus.amounts[s] = roll_between(&d, -100, 100);
        assert_ok(mf_world_stimulate(world, &stimulus, &fault));
        run_ticks(world, 1);
        for (mf_agent_id id = 0; id < 150; id++)
            for (int s = 0; s < MF_SCORE_COUNT; s++)
                assert_between(agent(world, id).scores[s], 0, 100);
    }
    mf_world_destroy(world);
}

TEST(a_stimulus_falls_off_wraps_and_reaches_only_its_groups)
{
    mf_group_def group = still_group();
    mf_world *world = world_with(dynamic_world(), group);
    assert_ok(mf_group_add(world, &group, NULL, &fault));
    static const float cases[][3] = {
        {0, 10, 80}, {0, 60, 60}, {0, 760, 60}, {0, 111, 0}, {1, 10, 0}};
    for (size_t c = 0; c < MF_COUNT_OF(cases); c++)
        place(world, (mf_group_id)cases[c][0], cases[c][1], 300, 0);
    mf_stimulus_def stimulus = default_stimulus(810, 300, 100);
    stimulus.amounts[FEAR] = 80;
    stimulus.groups[0] = 0;
    assert_ok(mf_world_stimulate(world, &stimulus, &fault));
    for (mf_agent_id id = 0; id < MF_COUNT_OF(cases); id++)
        assert_near(agent(world, id).scores[FEAR], cases[id][2], 1e-4);
    mf_world_destroy(world);
}

TEST(what_is_heard_passes_a_wall_and_what_is_seen_does_not)
{
    for (mf_sense sense = MF_SENSE_HEARD; sense <= MF_SENSE_SEEN; sense++) {
        mf_world *world = world_with(dynamic_world(), still_group());
        add_wall(world, 420, 200, 420, 400);
        place(world, 0, 370, 300, 0);
        place(world, 0, 430, 300, 180);
        place(world, 0, 370, 300, 180);
        mf_stimulus_def stimulus = default_stimulus(400, 300, 100);
        stimulus.sense = sense;
        assert_ok(mf_world_stimulate(world, &stimulus, &fault));
        run_ticks(world, 1);
        for (mf_agent_id id = 0; id < 3; id++)
            assert_int_equal(agent(world, id).emotion,
                             id == 0 || sense == MF_SENSE_HEARD ? MF_FEAR : MF_NATURE);
        mf_world_destroy(world);
    }
}

TEST(a_stimulus_is_refused_where_it_could_do_nothing)
{
    mf_world *world = world_with(default_world(), still_group());
    place(world, 0, 100, 100, 0);
    give_scores(world, 0, 0, 0, 0, 0);
    mf_stimulus_def stimulus = default_stimulus(100, 100, 50);
    assert_fails(mf_world_stimulate(world, &stimulus, &fault), MF_ERROR_INVALID, "dynamic");
    assert_ok(
        mf_schedule_setting(world, 2, "emotion.scores", &(double){MF_SCORES_DYNAMIC}, 1, &fault));
    assert_ok(mf_schedule_stimulus(world, 2, &stimulus, &fault));
    run_ticks(world, 2);
    assert_near(agent(world, 0).intensity, 1, 0);
    assert_int_equal(mf_world_read_stimuli(world, &stimulus, 1, sizeof stimulus), 1);
    run_ticks(world, 1);
    assert_int_equal(mf_world_read_stimuli(world, &stimulus, 1, sizeof stimulus), 0);
    stimulus.radius = -1;
    assert_fails(mf_world_stimulate(world, &stimulus, &fault), MF_ERROR_INVALID, "radius is -1");

    set_value(world, "emotion.scores", MF_SCORES_FIXED);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    mf_world_destroy(world);
}

TEST(zones_add_while_an_agent_is_inside_and_others_still_excite)
{
    mf_group_def group = still_group();
    group.half_life = 1e5F;
    mf_world *world = world_with(dynamic_world(), group);
    place(world, 0, 100, 100, 0);
    place(world, 0, 500, 100, 0);
    add_zone(world, 500, 100, 50, MF_DISTRESS);
    for (int z = 0; z < 2; z++) {
        mf_zone_def zone;
        mf_zone_def_init(&zone, sizeof zone);
        zone.position[0] = zone.position[1] = 120;
        memcpy(zone.adds, (const float[]){0, 0, 0, 15}, sizeof zone.adds);
        assert_ok(mf_zone_add(world, &zone, NULL, &fault));
    }
    run_ticks(world, 60);
    assert_near(agent(world, 0).scores[JOY], 30, 0.01);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    assert_int_equal(agent(world, 1).emotion, MF_DISTRESS);
    run_ticks(world, 60);
    assert_int_equal(agent(world, 0).emotion, MF_JOY);
    assert_int_equal(agent(world, 0).cause, MF_CAUSE_ZONE);
    mf_world_destroy(world);
}

TEST(the_predictor_picks_at_once_then_at_each_refresh_until_hysteresis_ends_it)
{
    mf_world *world = world_with(dynamic_world(), still_group());
    mf_predictor predictor;
    memset(predictor.classes, MF_DISTRESS, sizeof predictor.classes);
    assert_ok(mf_group_set_predictor(world, 0, &predictor, &fault));
    place(world, 0, 100, 100, 0);
    give_scores(world, 0, 49, 0, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    give_scores(world, 0, 100, 0, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_DISTRESS);

    assert_ok(mf_group_set_predictor(world, 0, NULL, &fault));
    run_ticks(world, 117);
    assert_int_equal(agent(world, 0).emotion, MF_DISTRESS);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_ANGER);
    run_ticks(world, 239);
    assert_near(agent(world, 0).intensity, 0.252, 0.001);
    run_ticks(world, 4);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    mf_world_destroy(world);
}

TEST(an_agent_at_the_threshold_changes_at_most_once_a_second)
{
    rng d = {3};
    for (int swing = 1; swing <= 50; swing += 7) {
        mf_world_def def = dynamic_world();
        def.refresh_ticks = 1;
        mf_world *world = world_with(def, still_group());
        place(world, 0, 100, 100, 0);
        mf_world_clear_events(world);
        for (int tick = 0; tick < 600; tick++) {
            float score = 50 + roll_between(&d, (float)-swing, (float)swing);
            give_scores(world, 0, score, 0, score, 0);
            run_ticks(world, 1);
        }
        mf_event events[16];
        uint32_t count = mf_world_poll_events(world, events, 16, sizeof *events);
        assert_between(count, 2, 10);
        for (uint32_t i = 1; i < count; i++)
            assert_true(events[i].tick - events[i - 1].tick >= 60);
        mf_world_destroy(world);
    }
}

static mf_world *provoked_flyer(mf_emotion emotion, float aside)
{
    mf_world_def def = dynamic_world();
    def.size[0] = def.size[1] = 4000;
    mf_world *world = world_with(def, idle_group());
    place(world, 0, 2000, 2000, 0);
    stimulate(world, 2000, 2000 + aside, 1000, emotion);
    return world;
}

TEST(the_frightened_flee_from_where_the_cause_was)
{
    mf_world *world = provoked_flyer(MF_FEAR, 80);
    run_ticks(world, 240);
    mf_agent_state state = agent(world, 0);
    assert_near(state.cause_position[1], 2080, 0);
    assert_between(angle_between(heading_of(state), -90), 0, 15);
    assert_between(state.position[1], 0, 1570);

    /* While it is afraid it will not fly back there. Once it is calm, it would. */
    assert_ok(mf_agent_teleport(world, 0, 1900, 2080, 0, &fault));
    run_ticks(world, 20);
    assert_between(angle_between(heading_of(agent(world, 0)), 0), 90, 180);
    run_ticks(world, 300);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    assert_ok(mf_agent_teleport(world, 0, 1900, 2080, 0, &fault));
    run_ticks(world, 20);
    assert_near(heading_of(agent(world, 0)), 0, 0);
    mf_world_destroy(world);
}

TEST(the_angry_charge_at_it_also_from_inside_their_turning_circle)
{
    static const float asides[] = {400, 30};
    for (size_t c = 0; c < MF_COUNT_OF(asides); c++) {
        mf_world *world = provoked_flyer(MF_ANGER, asides[c]);
        double nearest = 1e9;
        for (int tick = 0; tick < 150; tick++) {
            run_ticks(world, 1);
            nearest = fmin(nearest, distance_in(world, agent(world, 0).position,
                                                (const float[]){2000, 2000 + asides[c]}));
        }
        assert_between(nearest, 0, 6);
        mf_world_destroy(world);
    }
}

TEST(a_lesser_cause_does_not_turn_a_fleeing_agent)
{
    mf_world *world = provoked_flyer(MF_FEAR, 80);
    mf_stimulus_def lesser = default_stimulus(2000, 1900, 1000);
    lesser.amounts[FEAR] = lesser.amounts[JOY] = 20;
    assert_ok(mf_world_stimulate(world, &lesser, &fault));
    assert_near(agent(world, 0).cause_position[1], 2080, 0);
    run_ticks(world, 60);
    stimulate(world, 2000, 1700, 1000, MF_FEAR);
    assert_near(agent(world, 0).cause_position[1], 1700, 0);
    mf_world_destroy(world);
}

TEST(the_sight_of_a_feared_group_frightens_unless_a_wall_hides_it)
{
    mf_group_def wary = still_group();
    wary.feared[2] = 1;
    mf_group_def plain = still_group();
    mf_world *world = world_with(dynamic_world(), wary);
    assert_ok(mf_group_add(world, &plain, NULL, &fault));
    assert_ok(mf_group_add(world, &plain, NULL, &fault));
    add_wall(world, 420, 200, 420, 400);
    place(world, 0, 370, 300, 0);
    place(world, 0, 430, 300, 180);
    place(world, 2, 370, 310, 0);
    place(world, 1, 410, 320, 0);
    mf_agent_id nearest = place(world, 1, 400, 300, 0);
    run_ticks(world, 15);
    assert_int_equal(agent(world, 0).emotion, MF_FEAR);
    assert_int_equal(agent(world, 0).cause, MF_CAUSE_THREAT);
    assert_int_equal(agent(world, 0).cause_agent, nearest);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_EXCITED), 1);
    mf_world_destroy(world);
}

TEST(a_crowd_weighs_on_those_who_see_it)
{
    mf_group_def group = still_group();
    group.crowd_size = 5;
    group.crowded[DISTRESS] = 100;
    mf_world *world = world_with(dynamic_world(), group);
    for (int i = 0; i < 11; i++)
        place(world, 0, (i < 6 ? 100.0F : 500.0F) + (float)i, 300, 0);
    set_value(world, "groups.group1.view.angle", 360);
    run_ticks(world, 60);
    assert_int_equal(measure(world).emotions[MF_DISTRESS], 6);
    assert_int_equal(agent(world, 0).cause, MF_CAUSE_CROWDED);
    mf_world_destroy(world);
}

TEST(a_touch_a_block_and_an_arrival_each_have_their_weight)
{
    static const struct {
        const char *path;
        mf_cause cause;
    } cases[] = {{"groups.group1.causes.contact", MF_CAUSE_CONTACT},
                 {"groups.group1.causes.blocked", MF_CAUSE_BLOCKED},
                 {"groups.group1.causes.arrival", MF_CAUSE_ARRIVAL}};
    for (size_t c = 0; c < MF_COUNT_OF(cases); c++) {
        mf_world *world = world_with(dynamic_world(), idle_group());
        assert_ok(
            mf_world_set_setting(world, cases[c].path, (const double[]){0, 0, 0, 100}, 4, &fault));
        place(world, 0, 100, 300, 0);
        place(world, 0, 200, 300, 180);
        assert_ok(mf_agent_set_goal(world, 0, 300, 300, 20, &fault));
        run_ticks(world, 10);
        assert_near(agent(world, 0).scores[JOY], 0, 0);
        for (int tick = 0; tick < 100 && agent(world, 0).scores[JOY] == 0; tick++)
            run_ticks(world, 1);
        if (cases[c].cause == MF_CAUSE_BLOCKED) {
            assert_near(agent(world, 0).scores[JOY], 0, 0);
            add_wall(world, 310, 0, 310, 600);
            assert_ok(mf_agent_knock(world, 0, 2000, 0, &fault));
            run_ticks(world, 10);
        }
        assert_true(agent(world, 0).scores[JOY] > 5);
        assert_int_equal(agent(world, 0).cause, cases[c].cause);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_CONTACT), 0);
        mf_world_destroy(world);
    }
}

TEST(a_group_overrides_what_an_emotion_does)
{
    mf_world *world = provoked_flyer(MF_FEAR, 80);
    place(world, 0, 2900, 2900, 0);
    uint64_t before = mf_world_hash(world);
    set_value(world, "groups.group1.effects.fear.color", 0x123456);
    assert_int_equal(mf_world_hash(world), before);
    mf_effect_def effect;
    assert_ok(mf_group_get_effect(world, 0, MF_FEAR, &effect, sizeof effect, &fault));
    assert_int_equal(effect.color, 0x123456);
    effect.speed = 2;
    effect.reaction = MF_REACTION_NONE;
    effect.view_radius = 10;
    assert_ok(mf_group_set_effect(world, 0, MF_FEAR, &effect, &fault));
    assert_int_not_equal(mf_world_hash(world), before);
    assert_ok(mf_agent_teleport(world, 1, 2300, 2400, 0, &fault));
    run_ticks(world, 30);
    assert_near(agent(world, 0).velocity[0], 240, 0);
    assert_int_equal(agent(world, 0).neighbors, 1);
    assert_int_equal(agent(world, 1).neighbors, 0);

    effect.speed = -1;
    assert_fails(mf_group_set_effect(world, 0, MF_FEAR, &effect, &fault), MF_ERROR_INVALID,
                 "speed is -1");
    assert_fails(mf_group_set_effect(world, 0, MF_UNDETERMINED, &effect, &fault), MF_ERROR_INVALID,
                 "emotion is 5");
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_score_halves_in_one_half_life_at_any_tick_rate),
        cmocka_unit_test(scores_end_at_the_baseline_and_the_cause_is_forgotten),
        cmocka_unit_test(a_spread_gives_each_agent_its_own_seeded_temperament),
        cmocka_unit_test(scores_never_leave_their_range),
        cmocka_unit_test(a_stimulus_falls_off_wraps_and_reaches_only_its_groups),
        cmocka_unit_test(what_is_heard_passes_a_wall_and_what_is_seen_does_not),
        cmocka_unit_test(a_stimulus_is_refused_where_it_could_do_nothing),
        cmocka_unit_test(zones_add_while_an_agent_is_inside_and_others_still_excite),
        cmocka_unit_test(the_predictor_picks_at_once_then_at_each_refresh_until_hysteresis_ends_it),
        cmocka_unit_test(an_agent_at_the_threshold_changes_at_most_once_a_second),
        cmocka_unit_test(the_frightened_flee_from_where_the_cause_was),
        cmocka_unit_test(the_angry_charge_at_it_also_from_inside_their_turning_circle),
        cmocka_unit_test(a_lesser_cause_does_not_turn_a_fleeing_agent),
        cmocka_unit_test(the_sight_of_a_feared_group_frightens_unless_a_wall_hides_it),
        cmocka_unit_test(a_crowd_weighs_on_those_who_see_it),
        cmocka_unit_test(a_touch_a_block_and_an_arrival_each_have_their_weight),
        cmocka_unit_test(a_group_overrides_what_an_emotion_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
