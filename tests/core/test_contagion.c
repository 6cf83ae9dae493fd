/* How an emotion spreads, and how it dies away. */
#include "harness/solids.h"

#define BIRDS 500
#define SEEDS 30

typedef struct outbreak {
    double frightened; /* the share who ever were */
    double wave_speed;
    double calm_after; /* seconds, to the last calming */
    double neighbors;
} outbreak;

/* Those nearest to a point. */
static void startle_three(mf_world *world, float origin[2])
{
    mf_agent_state birds[BIRDS];
    mf_world_read_agents(world, birds, BIRDS, sizeof *birds);
    for (int n = 0; n < 3; n++) {
        mf_agent_state *nearest = birds;
        for (mf_agent_state *bird = birds; bird < birds + BIRDS; bird++)
            if (distance_in(world, bird->position, origin) <
                distance_in(world, nearest->position, origin))
                nearest = bird;
        give_scores(world, nearest->id, 0, 0, 100, 0);
        nearest->position[0] = 1e6F;
    }
}

static outbreak run_outbreak(mf_group_def group, uint64_t seed, mf_edges edges, int seconds)
{
    /* The flock starts with 20 in each one's view, and between walls has room to fly out. */
    mf_world_def def = dynamic_world();
    def.seed = seed;
    def.edges = edges;
    float side = 575;
    float margin = edges == MF_EDGES_WALLS ? 400 : 0;
    def.size[0] = def.size[1] = side + 2 * margin;
    mf_world *world = world_with(def, group);
    mf_spawn_def spawn = default_spawn();
    spawn.count = BIRDS;
    memcpy(spawn.area, (const float[]){margin, margin, side, side}, sizeof spawn.area);
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    run_ticks(world, 1);
    float origin[] = {margin, margin + side / 2};
    outbreak result = {.neighbors = measure(world).mean_neighbors};
    startle_three(world, origin);

    bool was_frightened[BIRDS] = {false};
    double distances = 0;
    double times = 0;
    for (int tick = 1; tick <= 60 * seconds; tick++) {
        run_ticks(world, 1);
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            if (e.type != MF_EVENT_EXCITED || was_frightened[e.agent])
                continue;
            assert_int_equal(e.emotion, MF_FEAR);
            was_frightened[e.agent] = true;
            result.frightened += 1.0 / BIRDS;
            distances += distance_in(world, origin, e.position);
            times += tick / 60.0;
        }
        if (mf_world_event_total(world, MF_EVENT_CALMED) <
            mf_world_event_total(world, MF_EVENT_EXCITED))
            result.calm_after = tick / 60.0;
    }
    result.wave_speed = distances / times;
    mf_world_destroy(world);
    return result;
}

TEST(three_startled_birds_frighten_the_flock_and_it_calms_down)
{
    for (int half_life = 3; half_life > 0; half_life -= 2) {
        mf_group_def group = default_group();
        group.half_life = (float)half_life;
        int passed = 0;
        outbreak mean = {0};
        for (uint64_t seed = 1; seed <= SEEDS / SEED_DIVISOR; seed++) {
            outbreak o = run_outbreak(group, seed, seed % 2 ? MF_EDGES_WALLS : MF_EDGES_WRAP, 20);
            passed +=
                o.frightened >= 0.8 && o.wave_speed > (double)group.speed && o.calm_after <= 15;
            mean = (outbreak){mean.frightened + o.frightened * SEED_DIVISOR / SEEDS,
                              mean.wave_speed + o.wave_speed * SEED_DIVISOR / SEEDS,
                              fmax(mean.calm_after, o.calm_after),
                              mean.neighbors + o.neighbors * SEED_DIVISOR / SEEDS};
        }
        print_message(
            "half-life %d s: %d seeds pass; %.1f neighbors, %.1f%% frightened, wave %.0f a second, "
            "all calm within %.1f s\n",
            half_life, passed, mean.neighbors, 100 * mean.frightened, mean.wave_speed,
            mean.calm_after);
        assert_true(passed >= 27 / SEED_DIVISOR);
    }
}

TEST(without_susceptibility_expressiveness_or_strength_only_the_startled_are_excited)
{
    for (int c = 0; c < 3; c++) {
        mf_group_def group = default_group();
        float *off[] = {&group.susceptibility, &group.expressiveness, &group.contagion[2]};
        *off[c] = 0;
        assert_near(run_outbreak(group, 1, MF_EDGES_WRAP, 7).frightened, 3.0 / BIRDS, 1e-9);
    }
}

TEST(fading_ends_an_outbreak_that_nothing_else_would)
{
    mf_group_def group = default_group();
    group.rest = group.hold = group.hysteresis = 0;
    group.half_life = 0.5F;
    assert_between(run_outbreak(group, 1, MF_EDGES_WRAP, 10).calm_after, 0.5, 9);
    group.fading = 0;
    assert_near(run_outbreak(group, 1, MF_EDGES_WRAP, 10).calm_after, 10, 0);
}

TEST(calm_agents_never_excite_each_other)
{
    mf_group_def group = default_group();
    group.susceptibility = group.expressiveness = 1000;
    memcpy(group.baseline, (const float[]){50, 49, 50, 49}, sizeof group.baseline);
    mf_world *world = world_with(dynamic_world(), group);
    scatter(world, 0, 300);
    run_ticks(world, 300);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_EXCITED), 0);
    assert_memory_equal(agent(world, 7).scores, group.baseline, sizeof group.baseline);
    mf_world_destroy(world);
}

/* Agent 0 is at 400, 300. Agent 1 faces it from the left. */
static mf_world *pair(int32_t max_neighbors)
{
    mf_group_def group = idle_group();
    group.speed = 0;
    group.turn_rate = 1;
    group.max_neighbors = max_neighbors;
    mf_world *world = world_with(dynamic_world(), group);
    place(world, 0, 400, 300, 0);
    place(world, 0, 360, 300, 0);
    return world;
}

TEST(only_what_is_seen_is_caught_and_with_it_the_cause)
{
    for (int32_t most = 0; most < 2; most++) {
        mf_world *world = pair(most);
        add_wall(world, 420, 200, 420, 400);
        place(world, 0, 430, 300, 180);
        place(world, 0, 400, 230, 270);
        stimulate(world, 405, 300, 10, MF_FEAR);
        run_ticks(world, 200);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_EXCITED), 2);
        mf_agent_state taker = agent(world, 1);
        assert_int_equal(taker.cause, MF_CAUSE_CONTAGION);
        assert_int_equal(taker.cause_agent, 0);
        assert_near(taker.cause_position[0], 405, 0);
        mf_world_destroy(world);
    }
}

TEST(each_emotion_spreads_as_the_equations_say)
{

    for (mf_emotion emotion = MF_ANGER; emotion <= MF_JOY; emotion++) {
        mf_world *world = pair(0);
        stimulate(world, 400, 300, 10, emotion);
        while (agent(world, 1).emotion != emotion && mf_world_tick(world) < 99)
            run_ticks(world, 1);
        double strength = (double)default_group().contagion[emotion - MF_ANGER];
        int tick = 1;
        for (double dose = 0; dose < 1; tick++)
            dose = dose * exp2(-1 / 60.0) + strength * exp2(-tick / 180.0) / 60 / 0.2;
        assert_int_equal(mf_world_tick(world), tick);
        assert_near(agent(world, 1).intensity, 0.98, 0.01);
        mf_world_destroy(world);
    }
}

TEST(a_joyful_agent_catches_fear_and_a_resting_one_does_not)
{
    mf_world *world = pair(0);
    give_scores(world, 1, 0, 0, 0, 70);
    run_ticks(world, 61);
    give_scores(world, 0, 0, 0, 100, 0);
    run_ticks(world, 20);
    assert_int_equal(agent(world, 1).emotion, MF_FEAR);
    for (int tick = 0; tick < 600 && agent(world, 1).emotion != MF_NATURE; tick++) {
        give_scores(world, 0, 0, 0, 100, 0);
        run_ticks(world, 1);
    }
    give_scores(world, 0, 0, 0, 100, 0);
    run_ticks(world, 125);
    assert_int_equal(agent(world, 1).emotion, MF_NATURE);
    run_ticks(world, 30);
    assert_int_equal(agent(world, 1).emotion, MF_FEAR);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_startled_birds_frighten_the_flock_and_it_calms_down),
        cmocka_unit_test(
            without_susceptibility_expressiveness_or_strength_only_the_startled_are_excited),
        cmocka_unit_test(fading_ends_an_outbreak_that_nothing_else_would),
        cmocka_unit_test(calm_agents_never_excite_each_other),
        cmocka_unit_test(only_what_is_seen_is_caught_and_with_it_the_cause),
        cmocka_unit_test(each_emotion_spreads_as_the_equations_say),
        cmocka_unit_test(a_joyful_agent_catches_fear_and_a_resting_one_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
