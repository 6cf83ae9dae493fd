/* Scripted players of both games. They have the inputs that a person has. */
#include "app/games/left_alone/rules.h"
#include "app/games/shooting_bird/rules.h"
#include "harness/worlds.h"

#define SEEDS (5 / SEED_DIVISOR)
#define MAX_AGENTS (1 + 300 + BIRD_MAX_HAWKS)
#define MINUTES(n) ((uint64_t)(n)*3600)

static mf_world_def seeded(uint64_t seed)
{
    mf_world_def def = default_world();
    def.seed = seed;
    return def;
}

static float distance(const float a[2], const float b[2])
{
    return sqrtf((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

static void walk_to(game_input *input, const float from[2], const float to[2])
{
    float length = fmaxf(distance(from, to), 3);
    input->move[0] = (to[0] - from[0]) / length;
    input->move[1] = (to[1] - from[1]) / length;
}

static void start_birds(shooting_bird *s, int level, uint64_t seed)
{
    assert_ok(shooting_bird_start(s, seeded(seed), level, bird_levels[level].birds, &fault));
}

/* Shoots at a bird only when the line is clear, and at a hawk before any other. */
static game_input marksman(const shooting_bird *s)
{
    static mf_agent_state birds[MAX_AGENTS];
    uint32_t count = mf_world_read_agents(s->game.world, birds, MAX_AGENTS, sizeof *birds);
    game_input input = {0};
    for (uint32_t i = 0; i < count && s->reload_ticks <= 1; i++) {
        if (input.fires && birds[i].group != s->hawks)
            continue;
        mf_ray_hit hit;
        assert_ok(shooting_bird_aim(s, birds[i].position, &hit, &fault));
        if (hit.agent == birds[i].id) {
            memcpy(input.aim, birds[i].position, sizeof input.aim);
            input.fires = true;
        }
    }
    return input;
}

TEST(a_marksman_wins_each_level_of_shooting_bird_and_goes_on_to_the_next)
{
    static const int next_levels[GAME_LEVELS] = {1, 2, 2};
    for (int level = 0; level < GAME_LEVELS; level++) {
        shooting_bird s;
        start_birds(&s, level, 100);
        while (s.game.outcome == GAME_PLAYING && mf_world_tick(s.game.world) < MINUTES(2)) {
            game_input input = marksman(&s);
            assert_ok(shooting_bird_step(&s, &input, &fault));
        }
        print_message("level %d: %d shot in %d s, with %d lives left\n", level + 1, s.hits,
                      (int)mf_world_tick(s.game.world) / 60, s.game.lives);
        assert_int_equal(s.game.outcome, GAME_WON);
        assert_int_equal(mf_world_agent_count(s.game.world),
                         1 + s.level->birds + s.level->hawks - s.quota);
        assert_int_equal(s.game.score, 100 * s.quota + 200 * s.game.lives);
        assert_true(s.level->hawks > 0 || s.game.lives == BIRD_LIVES);
        assert_true(s.game.cues & 1U << CUE_WIN);
        assert_int_equal(game_next_level(&s.game), next_levels[level]);
        mf_world_destroy(s.game.world);
    }
}

TEST(one_who_fires_at_random_in_the_open_loses_each_level)
{
    for (int round = 0; round < GAME_LEVELS * SEEDS; round++) {
        uint64_t seed = 1 + (uint64_t)(round / GAME_LEVELS);
        shooting_bird s;
        rng d = {seed};
        start_birds(&s, round % GAME_LEVELS, seed);
        while (s.game.outcome == GAME_PLAYING && mf_world_tick(s.game.world) < MINUTES(2)) {
            game_input input = {
                .aim = {roll_between(&d, 0, MEADOW_WIDTH), roll_between(&d, 0, MEADOW_HEIGHT)},
                .fires = true};
            assert_ok(shooting_bird_step(&s, &input, &fault));
        }
        assert_int_equal(s.game.outcome, GAME_LOST);
        assert_int_equal(game_next_level(&s.game), round % GAME_LEVELS);
        mf_world_destroy(s.game.world);
    }
}

TEST(only_hawks_attack_a_player_who_never_fires)
{
    for (int level = 0; level < GAME_LEVELS; level++) {
        shooting_bird s;
        start_birds(&s, level, 1);
        while (s.game.outcome == GAME_PLAYING && mf_world_tick(s.game.world) < MINUTES(1) / 2)
            assert_ok(shooting_bird_step(&s, &(game_input){0}, &fault));
        assert_int_equal(s.game.lives<BIRD_LIVES, s.level->hawks> 0);
        mf_world_destroy(s.game.world);
    }
}

TEST(anger_spreads_in_the_orchard_but_not_in_the_meadow)
{
    static mf_agent_state birds[MAX_AGENTS];
    for (int level = 0; level < 2; level++) {
        shooting_bird s;
        start_birds(&s, level, 1);
        bool has_spread = false;
        for (int tick = 0; tick < 300; tick++) {
            game_input input = {.aim = {0, 749}, .fires = tick == 90};
            assert_ok(shooting_bird_step(&s, &input, &fault));
            uint32_t count = mf_world_read_agents(s.game.world, birds, MAX_AGENTS, sizeof *birds);
            for (uint32_t i = 0; i < count; i++)
                has_spread |= birds[i].emotion == MF_ANGER && birds[i].cause == MF_CAUSE_CONTAGION;
        }
        assert_true(mf_world_event_total(s.game.world, MF_EVENT_EXCITED) > 0);
        assert_int_equal(has_spread, level == 1);
        mf_world_destroy(s.game.world);
    }
}

/* Anger that spreads could keep itself alive, and a hawk could wait for the player. */
TEST(on_each_level_all_birds_calm_down_while_the_player_hides)
{
    static mf_agent_state birds[MAX_AGENTS];
    for (int level = 0; level < GAME_LEVELS; level++) {
        shooting_bird s;
        start_birds(&s, level, 1);
        const float *tree = s.level->trees[0];
        for (int tick = 0; tick < 1500; tick++) {
            game_input input = {.aim = {s.game.player.position[0], 749}, .fires = tick == 240};
            if (tick == 300)
                assert_ok(mf_agent_teleport(s.game.world, s.game.player.id, tree[0] + 18, tree[1],
                                            MF_UNSET, &fault));
            assert_ok(shooting_bird_step(&s, &input, &fault));
        }
        assert_int_equal(s.misses, 1);
        assert_int_equal(s.game.outcome, GAME_PLAYING);
        assert_true(mf_world_event_total(s.game.world, MF_EVENT_EXCITED) > 10);
        uint32_t count = mf_world_read_agents(s.game.world, birds, MAX_AGENTS, sizeof *birds);
        for (uint32_t i = 0; i < count; i++)
            assert_int_equal(birds[i].emotion, MF_NATURE);
        mf_world_destroy(s.game.world);
    }
}

TEST(after_a_miss_a_tree_gives_cover_until_the_birds_calm_down)
{
    for (int hides = 0; hides < 2; hides++) {
        shooting_bird s;
        start_birds(&s, 0, 1);
        for (int tick = 0; tick < 700; tick++) {
            game_input input = {.aim = {560, 749}, .fires = tick == 240 || (s.is_covered && hides)};
            if (hides && tick > 240)
                walk_to(&input, s.game.player.position, (const float[]){515, 585});
            assert_ok(shooting_bird_step(&s, &input, &fault));
        }
        assert_int_equal(s.misses, 1);
        assert_int_equal(s.game.lives == BIRD_LIVES, hides);
        assert_int_equal(mf_world_event_total(s.game.world, MF_EVENT_CALMED),
                         mf_world_event_total(s.game.world, MF_EVENT_EXCITED));
        mf_world_destroy(s.game.world);
    }
}

#define CELL 12
#define COLUMNS (HOUSE_WIDTH / CELL)
#define CELLS (COLUMNS * (HOUSE_HEIGHT / CELL))

static const int steps[] = {1,           -1,           COLUMNS,     -COLUMNS,
                            COLUMNS + 1, -COLUMNS - 1, COLUMNS - 1, 1 - COLUMNS};

static const float lengths[] = {1, 1, 1, 1, 1.4F, 1.4F, 1.4F, 1.4F};

static void middle_of(int cell, float at[2])
{
    int row = cell / COLUMNS;
    at[0] = ((float)(cell % COLUMNS) + 0.5F) * CELL;
    at[1] = ((float)row + 0.5F) * CELL;
}

/* For each cell, a bit for each step that a body can take. */
static void survey(mf_world *world, uint8_t ways[CELLS])
{
    for (int cell = 0; cell < CELLS; cell++) {
        ways[cell] = 0;
        for (int s = 0; s < 8 && cell + steps[s] >= 0; s++) {
            mf_ray_def ray;
            mf_ray_def_init(&ray, sizeof ray);
            middle_of(cell, ray.from);
            middle_of(cell + steps[s], ray.to);
            ray.radius = 9;
            ray.groups[0] = 9;
            mf_ray_hit hit;
            assert_ok(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault));
            if (!hit.blocked && cell + steps[s] < CELLS && distance(ray.from, ray.to) < 2 * CELL)
                ways[cell] |= (uint8_t)(1 << s);
        }
    }
}

static int cell_at(const float at[2])
{
    return (int)(at[1] / CELL) * COLUMNS + (int)(at[0] / CELL);
}

static float toll_at(const left_alone *l, const float at[2])
{
    float toll = 1;
    for (int g = 0; g < l->guard_count; g++) {
        float nearness = 1 - distance(at, l->guard_states[g].position) / 70;
        toll += nearness > 0 ? 40 * nearness : 0;
    }
    return toll;
}

/* The cost of the way to the objective from each cell, where it is dear to come near a guard. */
static void weigh(const left_alone *l, const uint8_t ways[CELLS], float cost[CELLS])
{
    static float toll[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        float at[2];
        middle_of(cell, at);
        cost[cell] =
            distance(at, l->level->objectives[l->objective].place) < ALONE_NEAR - CELL ? 0 : 1e9F;
        toll[cell] = toll_at(l, at);
    }
    for (int pass = 0; pass < 8; pass++) {
        for (int n = 0; n < CELLS; n++) {
            int cell = pass % 2 ? CELLS - 1 - n : n;
            for (int s = 0; s < 8; s++) {
                float by_that =
                    ways[cell] >> s & 1 ? cost[cell + steps[s]] + toll[cell] * lengths[s] : 1e9F;
                cost[cell] = by_that < cost[cell] ? by_that : cost[cell];
            }
        }
    }
}

static game_input explorer(const left_alone *l, const uint8_t ways[CELLS], const float cost[CELLS])
{
    int cell = cell_at(l->game.player.position);
    int best = cell;
    for (int s = 0; s < 8; s++)
        if (ways[cell] >> s & 1 && cost[cell + steps[s]] < cost[best])
            best = cell + steps[s];
    float next[2];
    middle_of(best, next);
    game_input input = {0};
    walk_to(&input, l->game.player.position, next);
    return input;
}

static bool explorer_wins(int level, uint64_t seed)
{
    static uint8_t ways[CELLS];
    static float cost[CELLS];
    left_alone l;
    assert_ok(left_alone_start(&l, seeded(seed), level, &fault));
    survey(l.game.world, ways);
    while (l.game.outcome == GAME_PLAYING && mf_world_tick(l.game.world) < MINUTES(3)) {
        if (mf_world_tick(l.game.world) % 10 == 0)
            weigh(&l, ways, cost);
        game_input input = explorer(&l, ways, cost);
        assert_ok(left_alone_step(&l, &input, &fault));
        assert_int_equal(mf_world_agent_count(l.game.world), 1 + l.guard_count);
    }
    assert_int_not_equal(l.game.outcome, GAME_PLAYING);
    assert_true(mf_world_event_total(l.game.world, MF_EVENT_SPOTTED) > 0);
    mf_world_destroy(l.game.world);
    return l.game.outcome == GAME_WON;
}

TEST(an_explorer_who_keeps_clear_of_the_guards_wins_each_level_of_left_alone)
{
    for (int level = 0; level < GAME_LEVELS; level++) {
        int wanted = level == 0 && SEEDS > 1 ? 3 : 1;
        int wins = 0;
        uint64_t seed = 0;
        while (wins < wanted && seed < 5)
            wins += explorer_wins(level, ++seed);
        print_message("level %d: the explorer wins %d of %d\n", level + 1, wins, (int)seed);
        assert_int_equal(wins, wanted);
    }
}

TEST(one_who_stands_idle_is_found_and_loses_each_level)
{
    for (int round = 0; round < GAME_LEVELS * SEEDS; round++) {
        left_alone l;
        uint64_t seed = 1 + (uint64_t)(round / GAME_LEVELS);
        assert_ok(left_alone_start(&l, seeded(seed), round % GAME_LEVELS, &fault));
        while (l.game.outcome == GAME_PLAYING && mf_world_tick(l.game.world) < MINUTES(2))
            assert_ok(left_alone_step(&l, &(game_input){0}, &fault));
        assert_int_equal(l.game.outcome, GAME_LOST);
        mf_world_destroy(l.game.world);
    }
}

TEST(every_room_of_each_level_can_be_reached)
{
    static uint8_t ways[CELLS];
    static float cost[CELLS];
    for (int level = 0; level < GAME_LEVELS; level++) {
        left_alone l;
        assert_ok(left_alone_start(&l, seeded(1), level, &fault));
        survey(l.game.world, ways);
        weigh(&l, ways, cost);
        uint32_t reached = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            float at[2];
            middle_of(cell, at);
            reached |= cost[cell] < 1e9F ? 1U << house_room_at(&l.level->plan, at) : 0;
        }
        assert_int_equal(reached, (1U << l.level->plan.room_count) - 1);
        mf_world_destroy(l.game.world);
    }
}

static void stand(left_alone *l, int ticks)
{
    for (int tick = 0; tick < ticks; tick++)
        assert_ok(left_alone_step(l, &(game_input){0}, &fault));
}

static void put(left_alone *l, mf_agent_id agent, float x, float y, float heading)
{
    assert_ok(mf_agent_teleport(l->game.world, agent, x, y, heading, &fault));
}

/* Starts the first level, and returns its guard once that is on patrol. */
static const mf_agent_state *start_with_a_guard(left_alone *l)
{
    assert_ok(left_alone_start(l, seeded(1), 0, &fault));
    stand(l, 90);
    assert_int_equal(l->guard_states[0].emotion, MF_NATURE);
    return &l->guard_states[0];
}

TEST(a_guard_is_angered_by_seeing_the_player_and_distressed_by_losing_it)
{
    const alone_guard_kind *kind = &alone_guard_kinds[ALONE_GUARD];
    double sprint = (double)(kind->speed * kind->sprint);
    left_alone l;
    const mf_agent_state *guard = start_with_a_guard(&l);
    put(&l, guard->id, 300, 670, 0);
    put(&l, l.game.player.id, 470, 670, 0);
    stand(&l, 60);
    assert_int_equal(guard->emotion, MF_ANGER);
    assert_int_equal(guard->cause_agent, l.game.player.id);
    assert_true(speed_of(*guard) > 1.05 * sprint);

    put(&l, l.game.player.id, 150, 80, 0);
    stand(&l, 45);
    assert_int_equal(guard->emotion, MF_ANGER);
    stand(&l, 120);
    assert_int_equal(guard->emotion, MF_DISTRESS);
    assert_true(speed_of(*guard) < 0.7 * sprint);
    stand(&l, 330);
    assert_int_equal(guard->emotion, MF_NATURE);
    mf_world_destroy(l.game.world);
}

TEST(a_guard_stays_calm_while_a_wall_hides_the_player)
{
    left_alone l;
    const mf_agent_state *guard = start_with_a_guard(&l);
    put(&l, l.game.player.id, 450, 590, 0);
    for (int tick = 0; tick < 60; tick++) {
        put(&l, guard->id, 450, 670, 270);
        stand(&l, 1);
    }
    assert_true(guard->scores[MF_SCORE_ANGER] == 0);
    mf_world_destroy(l.game.world);
}

TEST(a_blow_makes_a_guard_joyful_so_that_the_player_gets_away)
{
    for (int gap = 70; gap <= 170; gap += 100) {
        left_alone l;
        const mf_agent_state *guard = start_with_a_guard(&l);
        put(&l, guard->id, 300, 670, 0);
        put(&l, l.game.player.id, (float)(300 + gap), 670, 0);
        while (l.game.lives == ALONE_LIVES && mf_world_tick(l.game.world) < MINUTES(1))
            stand(&l, 1);
        stand(&l, 25);
        for (int tick = 0; tick < 45; tick++) {
            assert_int_equal(guard->emotion, MF_JOY);
            assert_ok(left_alone_step(&l, &(game_input){.move = {1, 0}}, &fault));
        }
        assert_true(distance(guard->position, l.game.player.position) > 80);
        mf_world_destroy(l.game.world);
    }
}

TEST(a_completed_ring_frightens_a_guard_nearby_who_runs_away)
{
    left_alone l;
    const mf_agent_state *guard = start_with_a_guard(&l);
    mf_agent_id id = guard->id;
    const float *ring = l.level->objectives[0].place;
    put(&l, l.game.player.id, ring[0], ring[1], 0);
    stand(&l, ALONE_DWELL_TICKS - 1);
    put(&l, id, 200, 500, 0);
    stand(&l, 60);
    assert_int_equal(l.objective, 1);
    mf_agent_state startled;
    assert_ok(mf_agent_get(l.game.world, id, &startled, sizeof startled, &fault));
    assert_int_equal(startled.emotion, MF_FEAR);
    assert_true(distance(startled.position, ring) > 190);
    mf_world_destroy(l.game.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marksman_wins_each_level_of_shooting_bird_and_goes_on_to_the_next),
        cmocka_unit_test(one_who_fires_at_random_in_the_open_loses_each_level),
        cmocka_unit_test(only_hawks_attack_a_player_who_never_fires),
        cmocka_unit_test(anger_spreads_in_the_orchard_but_not_in_the_meadow),
        cmocka_unit_test(on_each_level_all_birds_calm_down_while_the_player_hides),
        cmocka_unit_test(after_a_miss_a_tree_gives_cover_until_the_birds_calm_down),
        cmocka_unit_test(an_explorer_who_keeps_clear_of_the_guards_wins_each_level_of_left_alone),
        cmocka_unit_test(one_who_stands_idle_is_found_and_loses_each_level),
        cmocka_unit_test(every_room_of_each_level_can_be_reached),
        cmocka_unit_test(a_guard_is_angered_by_seeing_the_player_and_distressed_by_losing_it),
        cmocka_unit_test(a_guard_stays_calm_while_a_wall_hides_the_player),
        cmocka_unit_test(a_blow_makes_a_guard_joyful_so_that_the_player_gets_away),
        cmocka_unit_test(a_completed_ring_frightens_a_guard_nearby_who_runs_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
