/* The bundled scenes of leaders, tours, predators and hunts, by the measures in docs/behaviors.md.
 */
#include "harness/roles.h"

#include <stdio.h>

/* The share of followers with a chain of neighbors of their own group to a leader. */
static double share_linked(mf_world *world)
{
    const mf_agent_state *all = everyone(world);
    uint32_t count = mf_world_agent_count(world);
    uint32_t queue[MAX_WATCHED];
    bool linked[MAX_WATCHED] = {false};
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        linked[i] = all[i].role == MF_ROLE_LEADER;
        if (linked[i])
            queue[end++] = i;
    }
    uint32_t leaders = end;
    for (uint32_t next = 0; next < end; next++) {
        for (uint32_t i = 0; i < count; i++) {
            if (!linked[i] && all[i].group == all[queue[next]].group &&
                distance_in(world, all[i].position, all[queue[next]].position) < 75) {
                linked[i] = true;
                queue[end++] = i;
            }
        }
    }
    return (double)(end - leaders) / (count - leaders);
}

static mf_world *aster(uint32_t birds, uint64_t seed)
{
    char counts[2][12];
    (void)snprintf(counts[0], sizeof counts[0], "%u", birds - birds / 3 * 2);
    (void)snprintf(counts[1], sizeof counts[1], "%u", birds / 3);
    return bundled_world("aster", seed,
                         (const char *const[]){"groups.west.count", counts[0], "groups.east.count",
                                               counts[1], "groups.south.count", counts[1], NULL});
}

static void check_aster(uint32_t birds, uint64_t seed, int seconds)
{
    mf_world *world = aster(birds, seed);
    uint32_t visited[3] = {0};
    double toured = 0;
    double least_linked = 1;
    for (int second = 1; second <= seconds; second++) {
        run_watched(world, 60);
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            toured =
                e.type == MF_EVENT_VISITED && visited[e.group] != 7 ? (double)e.tick / 60 : toured;
            visited[e.group] |= e.type == MF_EVENT_VISITED ? 1U << e.other : 0;
        }
        least_linked = second >= 10 ? fmin(least_linked, share_linked(world)) : 1;
        if (second == 40)
            assert_between(share_linked(world), 0.9, 1);
    }
    print_message("%u birds: all targets in %.1f s, %d contacts, %.0f%% linked at the end "
                  "and %.0f%% at least\n",
                  birds, toured, (int)mf_world_event_total(world, MF_EVENT_CONTACT),
                  100 * share_linked(world), 100 * least_linked);
    assert_int_equal(visited[0] & visited[1] & visited[2], 7);
    assert_between(toured, 10, 40);
    assert_between(share_linked(world), 0.9, 1);
    assert_true(mf_world_event_total(world, MF_EVENT_PROMOTED) >= 6);
    mf_world_destroy(world);
}

/* With MOODFLOCK_FULL set, it runs the paper's three trials of three minutes. */
TEST(in_aster_each_flock_visits_all_targets_and_stays_a_flock)
{
    bool is_full = getenv("MOODFLOCK_FULL");
    for (uint32_t birds = 100; birds <= (SEED_DIVISOR > 1 ? 100 : 300); birds += 100) {
        for (uint64_t seed = 1; seed <= (is_full ? 3 : 1); seed++) {
            check_aster(birds, seed, is_full ? 180 : 40);
        }
    }
}

TEST(prey_that_feel_fear_outlive_prey_that_do_not)
{
    double lives[2] = {0};
    int wins = 0;
    for (uint64_t seed = 1; seed <= 20 / SEED_DIVISOR; seed++) {
        double lived[2] = {0};
        for (int fears = 0; fears < 2; fears++) {
            mf_world *world = bundled_world(
                "predator", seed,
                (const char *const[]){"groups.birds.count", "20", "groups.birds.causes.threat",
                                      fears ? "0,0,400,0" : "0,0,0,0", NULL});
            for (int second = 0; second < 90; second++) {
                run_ticks(world, 60);
                lived[fears] += (mf_world_agent_count(world) - 1) / 20.0;
            }
            assert_int_equal(mf_world_event_total(world, MF_EVENT_CAUGHT),
                             21 - mf_world_agent_count(world));
            lives[fears] += lived[fears] * SEED_DIVISOR / 20;
            mf_world_destroy(world);
        }
        wins += lived[1] > lived[0];
    }
    print_message("of 90 s, prey live %.1f with fear and %.1f without; longer on %d seeds\n",
                  lives[1], lives[0], wins);
    assert_true(lives[1] > 1.2 * lives[0] && lives[1] < 90);
}

TEST(in_the_trial_all_five_reach_the_player_by_the_colonys_phases)
{
    uint64_t slowest = 0;
    for (uint64_t seed = 1; seed <= 100 / SEED_DIVISOR; seed++) {
        mf_world *world = bundled_world("hunt-trial", seed,
                                        (const char *const[]){"emotion.predictor", "exact", NULL});
        uint32_t roles[6] = {0};
        double farthest = 9;
        while (farthest > 1.8 && mf_world_tick(world) < 200) {
            run_ticks(world, 1);
            farthest = 0;
            for (mf_agent_id id = 1; id <= 5; id++) {
                roles[id] |= 1U << agent(world, id).role;
                farthest = fmax(farthest, distance_between(world, 0, id));
                assert_int_not_equal(agent(world, id).state, MF_STATE_CHASE);
            }
        }
        slowest = mf_world_tick(world) > slowest ? mf_world_tick(world) : slowest;
        for (mf_agent_id id = 1; id <= 5; id++)
            assert_int_equal(roles[id] >> MF_ROLE_SCOUT, 7);
        run_ticks(world, 60);
        for (mf_agent_id id = 1; id <= 5; id++)
            assert_between(distance_between(world, 0, id), 0, 1.8);
        mf_world_destroy(world);
    }
    print_message("all within 1.8 after %.2f s at most\n", (double)slowest / 60);
    assert_between(slowest, 120, 180);
}

static bool is_seen(mf_world *world)
{
    return count_state(world, MF_STATE_CHASE) + count_state(world, MF_STATE_ATTACK) > 0;
}

/* The player runs from one far place to another, and stops 2 to 5 s after the hunters last saw it.
 */
static mf_world *escape(uint64_t seed, bool is_colony)
{
    mf_world *world = bundled_world(
        "hunt", seed,
        (const char *const[]){"emotion.predictor", "exact", "groups.hunters.guard.patience", "999",
                              is_colony ? NULL : "groups.hunters.colony", "null", NULL});
    rng d = {seed};
    int running = (int)roll_between(&d, 120, 300);
    mf_task_def task = task_of(MF_TASK_STAND);
    assert_ok(mf_agent_set_task(world, 0, &task, &fault));
    run_ticks(world, 30);
    assert_int_equal(count_state(world, MF_STATE_CHASE), 4);
    for (int unseen = 0; unseen < running; unseen = is_seen(world) ? 0 : unseen + 1) {
        mf_agent_state player = agent(world, 0);
        if (player.goal_status != MF_GOAL_AHEAD) {
            do
                task = task_toward(MF_TASK_ARRIVE, roll_between(&d, 30, 1170),
                                   roll_between(&d, 30, 870));
            while (distance_in(world, player.position, task.position) < 450);
            assert_ok(mf_agent_set_task(world, 0, &task, &fault));
        }
        run_ticks(world, 1);
        assert_true(mf_world_tick(world) < 20000);
    }
    assert_ok(mf_agent_drive(world, 0, 0, 0, &fault));
    return world;
}

TEST(in_hunt_the_colony_finds_the_player_sooner_than_random_search)
{
    int found[2] = {0};
    double seconds[2] = {0};
    for (uint64_t seed = 1; seed <= 100 / SEED_DIVISOR; seed++) {
        for (int is_colony = 0; is_colony < 2; is_colony++) {
            mf_world *world = escape(seed, is_colony);
            int tick = 0;
            for (; tick < 3600 && !is_seen(world); tick++)
                run_ticks(world, 1);
            found[is_colony] += is_seen(world);
            seconds[is_colony] += tick / 6000.0 * SEED_DIVISOR;
            mf_world_destroy(world);
        }
    }
    print_message(
        "the colony finds it on %d seeds, in a mean of %.1f s; random search on %d, in %.1f s\n",
        found[1], seconds[1], found[0], seconds[0]);
    assert_true(found[1] >= 95 / SEED_DIVISOR);
    assert_between(seconds[1], 1, seconds[0] * (SEED_DIVISOR > 1 ? 1 : 2.0 / 3));
}

TEST(moving_the_unseen_and_unheard_player_changes_no_hunters_path)
{
    int compared = 0;
    for (uint64_t seed = 1; seed <= 10 / SEED_DIVISOR; seed++) {
        mf_world *worlds[] = {escape(seed, true), escape(seed, true)};
        int ticks = 0;
        for (; ticks < 600 && !is_seen(worlds[0]) && !is_seen(worlds[1]); ticks++) {
            for (mf_agent_id id = 1; id <= 4; id++) {
                mf_agent_state states[] = {agent(worlds[0], id), agent(worlds[1], id)};
                assert_memory_equal(states[0].position, states[1].position,
                                    sizeof states[0].position);
            }
            if (ticks > 0)
                assert_ok(mf_agent_teleport(worlds[1], 0, ticks % 2 ? 20 : 1180, 880, 0, &fault));
            run_ticks(worlds[0], 1);
            run_ticks(worlds[1], 1);
        }
        compared += ticks;
        mf_world_destroy(worlds[0]);
        mf_world_destroy(worlds[1]);
    }
    assert_true(compared > 1000 / SEED_DIVISOR);
}

TEST(the_faults_of_roles_are_told_where_and_why)
{
    static const char *const cases[][2] = {
        {"\"task\": {\"kind\": \"partol\"}",
         "groups.a.task.kind is \"partol\"; it must be \"roam\""},
        {"\"task\": {\"kind\": \"tour\"}", "groups.a.task: points has 0"},
        {"\"task\": {\"kind\": \"path\", \"points\": [[1, 2], 3]}",
         "task: points[1] is 3; it must be a point"},
        {"\"leaders\": true", "groups.a.leaders is true; it must be an object"},
        {"\"formation\": {\"spaceing\": 3}",
         "formation.spaceing is an unknown key; did you mean \"spacing\"?"},
        {"\"formation\": {\"points\": [[1, 2]]}", "points is only for the shape \"slots\""},
        {"\"refuge\": {}", "position, agent, points or exits must give a refuge"},
        {"\"colony\": {}", "colony: the role colony needs the group to have the role guard"},
        {"\"guard\": {\"targets\": \"a\"}, \"predator\": {\"prey\": \"a\"}",
         "cannot have both the roles predator and guard"},
        {"\"agents\": [{\"leader\": true}]",
         "groups.a.agents[0].leader: group \"a\" needs leaders"},
        {"\"agents\": [{\"task\": {\"kind\": \"seek\"}}]",
         "groups.a.agents[0].task: position, agent or groups"},
    };
    for (size_t c = 0; c < MF_COUNT_OF(cases); c++) {
        char text[200];
        (void)snprintf(text, sizeof text, "{\"groups\": [{\"name\": \"a\", %s}]}", cases[c][0]);
        mf_world *world = NULL;
        assert_int_not_equal(build_scene(text, &world), MF_OK);
        assert_contains(fault.message, cases[c][1]);
    }
}

TEST(a_script_gives_orders_and_changes_roles)
{
    mf_world *world =
        world_from("{\"groups\": [{\"name\": \"a\", \"count\": 2, \"task\": {\"kind\": \"seek\", "
                   "\"position\": [9, 9]}}], \"script\": ["
                   "{\"tick\": 2, \"order\": 1, \"task\": {\"kind\": \"pursue\", \"agent\": 0}},"
                   "{\"tick\": 2, \"set\": \"groups.a.task.position\", \"to\": [50, 60]},"
                   "{\"tick\": 3, \"order\": 1, \"task\": null}]}");
    run_ticks(world, 3);
    assert_near(agent(world, 0).destination[1], 60, 0);
    assert_int_equal(agent(world, 1).state, MF_STATE_PURSUE);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 1).state, MF_STATE_SEEK);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_aster_each_flock_visits_all_targets_and_stays_a_flock),
        cmocka_unit_test(prey_that_feel_fear_outlive_prey_that_do_not),
        cmocka_unit_test(in_the_trial_all_five_reach_the_player_by_the_colonys_phases),
        cmocka_unit_test(in_hunt_the_colony_finds_the_player_sooner_than_random_search),
        cmocka_unit_test(moving_the_unseen_and_unheard_player_changes_no_hunters_path),
        cmocka_unit_test(the_faults_of_roles_are_told_where_and_why),
        cmocka_unit_test(a_script_gives_orders_and_changes_roles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
