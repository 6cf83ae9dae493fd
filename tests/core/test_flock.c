/* The rules, one at a time and together. */
#include "harness/roles.h"

/* The heading that a bird flying along +x takes after seeing one other for a few ticks. */
static double heading_beside(mf_group_def group, mf_group_id other, float x, float y, float heading)
{
    mf_world *world = world_with(default_world(), group);
    mf_group_def strangers = idle_group();
    assert_ok(mf_group_add(world, &strangers, NULL, &fault));
    place(world, 0, 400, 300, 0);
    place(world, other, 400 + x, 300 + y, heading);
    run_ticks(world, 3);
    double taken = heading_of(agent(world, 0));
    mf_world_destroy(world);
    return taken;
}

TEST(with_no_rule_an_agent_flies_straight)
{
    mf_world *world = world_with(default_world(), idle_group());
    place(world, 0, 100, 100, 90);
    place(world, 0, 103, 100, 0);
    run_ticks(world, 60);
    assert_near(agent(world, 0).position[0], 100, 0);
    assert_near(agent(world, 0).position[1], 220, 1e-3);
    assert_near(agent(world, 1).position[0], 223, 1e-3);
    mf_world_destroy(world);
}

TEST(separation_is_from_everyone_and_grows_as_the_gap_shrinks)
{
    mf_group_def group = idle_group();
    group.separation = 1;
    assert_near(heading_beside(group, 0, 0, 40, 0), 0, 0);
    assert_between(heading_beside(group, 0, 0, 25, 0), -90, -0.1);
    assert_true(heading_beside(group, 0, 0, 15, 0) < heading_beside(group, 0, 0, 25, 0));
    assert_between(heading_beside(group, 1, 0, -25, 0), 0.1, 90);
}

TEST(alignment_and_cohesion_are_within_the_group)
{
    mf_group_def group = idle_group();
    group.alignment = 1;
    assert_between(heading_beside(group, 0, 0, -50, 40), 1, 40);
    assert_near(heading_beside(group, 1, 0, -50, 40), 0, 0);
    group = idle_group();
    group.cohesion = 1;
    assert_between(heading_beside(group, 0, 0, -50, 0), -90, -1);
    assert_near(heading_beside(group, 1, 0, -50, 0), 0, 0);
}

TEST(touch_is_felt_all_round_and_sight_is_not)
{
    mf_group_def group = idle_group();
    group.separation = 1;
    group.view_angle = MF_VIEW_NARROW;
    assert_near(heading_beside(group, 1, -8, 8, 0), 0, 0);
    assert_between(heading_beside(group, 1, -4, 4, 0), -90, -1);
}

TEST(wander_is_smooth_and_each_agents_own)
{
    mf_group_def group = idle_group();
    group.wander = 1;
    mf_world *world = world_with(default_world(), group);
    place(world, 0, 100, 100, 0);
    place(world, 0, 100, 100, 0);
    double last_turn = 0;
    double apart = 0;
    for (int tick = 0; tick < 600; tick++) {
        double before = heading_of(agent(world, 0));
        run_ticks(world, 1);
        double turn = remainder(heading_of(agent(world, 0)) - before, 360);
        assert_near(turn, last_turn, tick ? 0.05 : 1);
        last_turn = turn;
        apart = fmax(apart, angle_between(before, heading_of(agent(world, 1))));
    }
    assert_true(apart > 10);
    mf_world_destroy(world);
}

static bool forms_a_flock(mf_world_def def, mf_group_def group)
{
    mf_world *world = world_with(def, group);
    scatter(world, 0, 20);
    bool formed = false;
    for (int second = 0; second < 30 && !formed; second++) {
        run_ticks(world, (int)def.tick_rate);
        formed = measure(world).polarization >= 0.8;
    }
    mf_world_destroy(world);
    return formed;
}

TEST(twenty_scattered_birds_polarize_within_thirty_seconds)
{
    mf_world_def def = default_world();
    mf_group_def unaligned = default_group();
    unaligned.alignment = unaligned.cohesion = 0;
    for (def.seed = 1; def.seed <= 30; def.seed++) {
        assert_true(forms_a_flock(def, default_group()));
        assert_false(forms_a_flock(def, unaligned));
    }
}

TEST(flocks_form_at_any_tick_rate_and_scale)
{
    const float rates[] = {10, 30, 144};
    for (size_t r = 0; r < MF_COUNT_OF(rates); r++) {
        float scale = r == 1 ? 0.01F : 1;
        mf_world_def def = default_world();
        mf_group_def group = default_group();
        def.tick_rate = rates[r];
        def.size[0] *= scale;
        def.size[1] *= scale;
        group.radius *= scale;
        group.speed *= scale;
        group.view_radius *= scale;
        int formed = 0;
        for (def.seed = 1; def.seed <= 10; def.seed++)
            formed += forms_a_flock(def, group);
        assert_in_range(formed, 9, 10);
    }
}

TEST(speed_and_wander_are_per_second_at_any_tick_rate)
{
    mf_agent_state ends[2];
    for (int i = 0; i < 2; i++) {
        mf_world_def def = default_world();
        def.tick_rate = i ? 240 : 30;
        mf_world *world = world_with(def, default_group());
        place(world, 0, 100, 300, 0);
        run_ticks(world, 3 * (int)def.tick_rate);
        ends[i] = agent(world, 0);
        mf_world_destroy(world);
    }
    assert_near(ends[0].position[0], ends[1].position[0], 3);
    assert_near(ends[0].position[1], ends[1].position[1], 3);
    assert_near(heading_of(ends[0]), heading_of(ends[1]), 1);
}

TEST(no_weight_beats_the_limits)
{
    mf_group_def group = default_group();
    group.separation = group.alignment = group.cohesion = group.wander = 1000;
    group.turn_rate = 120;
    group.acceleration = 3;
    mf_world *world = world_with(default_world(), group);
    scatter(world, 0, 60);
    add_zone(world, 400, 300, 250, MF_OWN_EMOTION);
    double sharpest = 0;
    double hardest = 0;
    for (int tick = 0; tick < 200; tick++) {
        mf_agent_state before[60];
        mf_world_read_agents(world, before, 60, sizeof *before);
        run_ticks(world, 1);
        for (int i = 0; i < 60; i++) {
            mf_agent_state after = agent(world, before[i].id);
            sharpest = fmax(sharpest, angle_between(heading_of(after), heading_of(before[i])));
            hardest = fmax(hardest, fabs(speed_of(after) - speed_of(before[i])));
        }
    }
    assert_near(sharpest, 120.0 / 60, 1e-3);
    assert_near(hardest, 3 * 120.0 / 60, 1e-3);
    mf_world_destroy(world);
}

TEST(agents_at_one_point_part)
{
    for (int count = 2; count <= 20; count += 9) {
        mf_group_def group = default_group();
        group.wander = 0;
        group.radius = count == 11 ? 0 : 4;
        mf_world *world = world_with(default_world(), group);
        for (int i = 0; i < count; i++)
            place(world, 0, 400, 300, 0);
        run_ticks(world, 180);
        assert_between(measure(world).nearest_distance, 8, 75);
        mf_world_destroy(world);
    }
}

TEST(an_agent_that_stops_keeps_its_heading)
{
    mf_world *world = world_with(default_world(), idle_group());
    place(world, 0, 400, 300, 135);
    set_value(world, "groups.group1.speed", 0);
    run_ticks(world, 200);
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_near(heading_of(agent(world, 0)), 135, 1e-4);
    mf_world_destroy(world);
}

static void choose_extremes(rng *d, mf_setting_owner owner, void *def)
{
    const mf_setting *setting = NULL;
    for (uint32_t i = 0; (setting = mf_setting_at(i)); i++) {
        double values[MF_MAX_SETTING_VALUES];
        for (uint32_t v = 0; v < setting->count; v++)
            values[v] = roll(d, 2) ? setting->minimum : setting->maximum;
        if (setting->owner == owner && roll(d, 2))
            assert_ok(mf_setting_store(setting, def, values, setting->count, &fault));
    }
}

static void choose_extreme_effects(rng *d, mf_world *world)
{
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++) {
        mf_effect_def effect;
        mf_effect_def_init(&effect, sizeof effect);
        choose_extremes(d, MF_OWNER_EFFECT, &effect);
        assert_ok(mf_group_set_effect(world, 1, (mf_emotion)e, &effect, &fault));
    }
}

/* What a role is after stays as it is, since those settings must agree with each other. */
static void choose_extreme_role(mf_setting_owner owner, void *def, void *d)
{
    const mf_setting *setting = NULL;
    for (uint32_t i = 0; (setting = mf_setting_at(i)); i++) {
        double value = roll(d, 2) ? setting->minimum : setting->maximum;
        bool is_plain = setting->count == 1 && setting->minimum >= 0 &&
                        (setting->type != MF_SETTING_CHOICE || owner == MF_OWNER_LEADERS);
        if (setting->owner == owner && is_plain && roll(d, 2))
            assert_ok(mf_setting_store(setting, def, &value, 1, &fault));
    }
}

static void assert_finite_and_inside(mf_world *world, mf_world_def def)
{
    for (uint32_t i = 0; i < mf_world_agent_count(world); i++) {
        mf_agent_state a = everyone(world)[i];
        assert_between(a.position[0], 0, def.size[0]);
        assert_between(a.position[1], 0, def.size[1]);
        assert_between(speed_of(a), 0, 1e12);
        assert_between(a.intensity, 0, 1);
        assert_near(hypotf(a.direction[0], a.direction[1]), 1, 1e-5);
    }
}

TEST(extreme_settings_keep_every_value_finite_and_inside)
{
    rng d = {1};
    for (int trial = 0; trial < 400; trial++) {
        mf_world_def def = default_world();
        mf_group_def groups[2] = {default_group(), default_group()};
        choose_extremes(&d, MF_OWNER_WORLD, &def);
        choose_extremes(&d, MF_OWNER_GROUP, &groups[0]);
        choose_extremes(&d, MF_OWNER_GROUP, &groups[1]);
        for (int g = 0; g < 2; g++)
            for (int axis = 0; axis < 2; axis++)
                groups[g].goal[axis] = fminf(groups[g].goal[axis], def.size[axis]);
        mf_world *world = world_with(def, groups[0]);
        if (trial % 3 == 0)
            add_obstacle(world, MF_SHAPE_WALL, (const float[]){0, 0, 0.7F, 0.9F, 300, 0.2F}, 3);
        assert_ok(mf_group_add(world, &groups[1], NULL, &fault));
        choose_extreme_effects(&d, world);
        if (trial % 4 == 0)
            give_every_role(world, 0, 1, choose_extreme_role, &d);
        for (uint32_t i = 0; i < 6; i++)
            place(world, i % 2, i < 4 ? 0.5F : def.size[0], i < 4 ? 0.5F : 0, 0);
        mf_spawn_def anywhere = default_spawn();
        for (int i = 0; i < 4; i++)
            if (mf_agent_spawn(world, &anywhere, NULL, &fault) != MF_OK)
                assert_contains(fault.message, "too full");
        add_zone(world, 0.5F, 0.5F, 100, (mf_emotion)roll(&d, MF_EMOTION_COUNT));
        if (def.score_mode == MF_SCORES_DYNAMIC)
            stimulate(world, 0.5F, 0.5F, 9, (mf_emotion)(MF_ANGER + roll(&d, 4)));
        run_ticks(world, 20);
        assert_finite_and_inside(world, def);
        mf_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_rule_an_agent_flies_straight),
        cmocka_unit_test(separation_is_from_everyone_and_grows_as_the_gap_shrinks),
        cmocka_unit_test(alignment_and_cohesion_are_within_the_group),
        cmocka_unit_test(touch_is_felt_all_round_and_sight_is_not),
        cmocka_unit_test(wander_is_smooth_and_each_agents_own),
        cmocka_unit_test(twenty_scattered_birds_polarize_within_thirty_seconds),
        cmocka_unit_test(flocks_form_at_any_tick_rate_and_scale),
        cmocka_unit_test(speed_and_wander_are_per_second_at_any_tick_rate),
        cmocka_unit_test(no_weight_beats_the_limits),
        cmocka_unit_test(agents_at_one_point_part),
        cmocka_unit_test(an_agent_that_stops_keeps_its_heading),
        cmocka_unit_test(extreme_settings_keep_every_value_finite_and_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
