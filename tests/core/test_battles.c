/* Whole battles: that they are fair, that a general matters, and that they can be saved and played
 * again. */
#include "harness/roles.h"
#include "harness/skirmish.h"

#include <stdio.h>

enum { SEEDS = 50 / SEED_DIVISOR };

/* Returns the group that first has two of its three squads routed, and writes when each has. */
static mf_group_id run_battle(uint64_t seed, bool has_general, uint64_t broken[2])
{
    const char *const changes[] = {"groups.general.count", "0", NULL};
    mf_world *world = bundled_world("battle", seed, has_general ? NULL : changes);
    uint32_t routs[2] = {0, 0}; /* a bit for each squad */
    mf_group_id loser = MF_NO_GROUP;
    broken[0] = broken[1] = UINT64_MAX;
    while (mf_world_tick(world) < 3600 && loser == MF_NO_GROUP) {
        run_ticks(world, 1);
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            if (e.type != MF_EVENT_ROUTED)
                continue;
            routs[e.group] |= 1U << e.other;
            if (routs[e.group] & (routs[e.group] - 1) && loser == MF_NO_GROUP) {
                loser = e.group;
                broken[loser] = e.tick;
            }
        }
    }
    mf_world_destroy(world);
    return loser;
}

TEST(equal_armies_win_equally_often_and_a_general_holds_his_together)
{
    uint32_t losses[2] = {0, 0};
    uint32_t outlasts = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t broken[2];
        mf_group_id loser = run_battle(seed, false, broken);
        assert_int_not_equal(loser, MF_NO_GROUP);
        losses[loser % 2]++;
        outlasts += run_battle(seed, true, broken) == 1;
    }
    printf("of %d battles blue wins %u and red %u; with its general, blue wins %u\n", SEEDS,
           losses[1], losses[0], outlasts);
    assert_between(outlasts, 0.8 * SEEDS, SEEDS);
    if (SEED_DIVISOR == 1)
        assert_between(losses[0], 0.35 * SEEDS, 0.65 * SEEDS);
}

static mf_world *skirmish(mf_world_def def)
{
    mf_world *world = NULL;
    RETRYING(mf_world_create(&def, &world, &fault));
    return world;
}

TEST(every_call_gives_one_hash_through_snapshots_replays_and_rollbacks)
{
    static char saved[1 << 20];
    mf_world_def def = skirmish_field(default_world());
    def.isa = MF_ISA_SCALAR;
    mf_world *oracle = skirmish(def);
    assert_ok(mf_world_start_recording(oracle, &fault));
    start_skirmish(oracle);
    def.isa = MF_ISA_AUTO;
    for (uint64_t tick = 0; tick < 900; tick += 60) {
        size_t size = 0;
        assert_ok(mf_world_save(oracle, saved, sizeof saved, &size, &fault));
        mf_world *copy = NULL;
        assert_ok(mf_world_load(&def, saved, size, &copy, &fault));
        skirmish_until(oracle, tick + 60);
        for (int rollback = 0; rollback < 2; rollback++) {
            skirmish_until(copy, tick + 60);
            assert_int_equal(mf_world_hash(copy), mf_world_hash(oracle));
            assert_ok(mf_world_restore(copy, saved, size, &fault));
        }
        mf_world_destroy(copy);
    }
    assert_true(mf_world_event_total(oracle, MF_EVENT_ATTACKED) > 20 &&
                mf_world_event_total(oracle, MF_EVENT_ROUTED) > 0);

    size_t size = 0;
    assert_ok(mf_world_save_recording(oracle, saved, sizeof saved, &size, &fault));
    mf_replay *replay = NULL;
    assert_ok(mf_replay_open(&def, saved, size, &replay, &fault));
    while (!mf_replay_is_over(replay))
        assert_ok(mf_replay_step(replay, &fault));
    assert_int_equal(mf_world_hash(mf_replay_world(replay)), mf_world_hash(oracle));
    mf_replay_destroy(replay);
    mf_world_destroy(oracle);
}

TEST(a_lack_of_memory_at_any_point_changes_nothing)
{
    uint64_t wanted = 0;
    counting_allocator memory = {.calls = 1};
    for (int failing = 0; failing <= memory.calls; failing += 1 + SEED_DIVISOR) {
        memory = (counting_allocator){.failing_call = failing};
        mf_world *world = skirmish(skirmish_field(world_on(&memory)));
        start_skirmish(world);
        skirmish_until(world, 250);
        wanted = failing == 0 ? mf_world_hash(world) : wanted;
        assert_int_equal(mf_world_hash(world), wanted);
        mf_world_destroy(world);
        assert_int_equal(memory.live, 0);
    }
}

TEST(a_load_that_stops_in_the_middle_of_a_queue_frees_all_and_no_more)
{
    static char saved[1 << 20];
    mf_world *world = skirmish(skirmish_field(default_world()));
    start_skirmish(world);
    mf_task_def task = task_toward(MF_TASK_ARRIVE, 100, 100);
    for (int i = 0; i < 200; i++)
        assert_ok(mf_squad_queue_task(world, 0, &task, &fault));
    size_t size = 0;
    assert_ok(mf_world_save(world, saved, sizeof saved, &size, &fault));
    mf_status status = MF_ERROR_MEMORY;
    for (int failing = 1; status == MF_ERROR_MEMORY; failing++) {
        counting_allocator memory = {.failing_call = failing};
        mf_world_def def = world_on(&memory);
        mf_world *copy = NULL;
        status = mf_world_load(&def, saved, size, &copy, &fault);
        mf_world_destroy(copy);
        assert_int_equal(memory.live, 0);
    }
    assert_ok(status);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_armies_win_equally_often_and_a_general_holds_his_together),
        cmocka_unit_test(every_call_gives_one_hash_through_snapshots_replays_and_rollbacks),
        cmocka_unit_test(a_lack_of_memory_at_any_point_changes_nothing),
        cmocka_unit_test(a_load_that_stops_in_the_middle_of_a_queue_frees_all_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
