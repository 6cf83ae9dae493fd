/* Recording a host's calls, and playing them again. */
#include "base/file_header.h"
#include "harness/host.h"

static mf_status play(record r, mf_world_def def, mf_replay **replay)
{
    mf_status status = mf_replay_open(&def, r.bytes, r.size, replay, &fault);
    while (status == MF_OK && !mf_replay_is_over(*replay))
        status = mf_replay_step(*replay, &fault);
    return status;
}

/* It starts in the middle of a run, rolls back once, and ends with calls. */
static mf_world *recorded(mf_world_def def, uint64_t seed, int ticks)
{
    mf_world *world = world_to_meddle_with(def);
    rng d = {seed};
    meddle_and_step(world, &d, 10);
    RETRYING(mf_world_start_recording(world, &fault));
    meddle_and_step(world, &d, ticks);
    record earlier = snapshot_of(world);
    meddle_and_step(world, &d, 5);
    RETRYING(mf_world_restore(world, earlier.bytes, earlier.size, &fault));
    free(earlier.bytes);
    meddle_and_step(world, &d, ticks);
    for (int call = 0; call < 5; call++)
        meddle(world, &d);
    return world;
}

TEST(every_call_is_repeated_to_the_same_bytes)
{
    for (uint64_t seed = 0; seed < 10 / SEED_DIVISOR; seed++) {
        mf_world *world = recorded(default_world(), seed, 150);
        record r = recording_of(world);
        mf_replay *replay = NULL;
        assert_ok(play(r, default_world(), &replay));
        assert_same_worlds(world, mf_replay_world(replay));
        assert_fails(mf_replay_step(replay, &fault), MF_ERROR_NOT_FOUND, "over, at tick 310");
        free(r.bytes);
        mf_replay_destroy(replay);
        mf_world_destroy(world);
    }
}

TEST(recording_changes_nothing_and_a_quiet_run_takes_little)
{
    mf_world *worlds[2];
    for (int w = 0; w < 2; w++)
        worlds[w] = world_to_meddle_with(default_world());
    assert_int_equal(mf_world_recording_size(worlds[0]), 0);
    assert_ok(mf_world_start_recording(worlds[0], &fault));
    size_t start = mf_world_recording_size(worlds[0]);
    for (int w = 0; w < 2; w++)
        run_ticks(worlds[w], 600);
    assert_same_worlds(worlds[0], worlds[1]);
    assert_int_equal(mf_world_recording_size(worlds[0]) - start, 10 * 57);
    mf_world_discard_recording(worlds[0]);
    assert_false(mf_world_is_recording(worlds[0]));
    assert_fails(mf_world_save_recording(worlds[0], NULL, 0, NULL, &fault), MF_ERROR_NOT_FOUND,
                 "no recording");
    for (int w = 0; w < 2; w++)
        mf_world_destroy(worlds[w]);
}

TEST(a_run_that_goes_astray_is_caught_unless_it_is_of_another_version)
{
    mf_world *world = recorded(default_world(), 1, 70);
    record r = recording_of(world);
    for (int is_other = 0; is_other < 2; is_other++) {
        r.bytes[12] = (uint8_t)(MF_SIMULATION_VERSION + is_other);
        mf_stamp_header(r.bytes, r.size);
        mf_replay *replay = NULL;
        assert_ok(mf_replay_open(NULL, r.bytes, r.size, &replay, &fault));
        assert_int_equal(mf_replay_simulation_version(replay), MF_SIMULATION_VERSION + is_other);
        set_value(mf_replay_world(replay), "emotion.refresh_ticks", 1000);
        mf_status status = MF_OK;
        while (!mf_replay_is_over(replay))
            status = mf_replay_step(replay, &fault);
        if (is_other)
            assert_ok(status);
        else
            assert_fails(status, MF_ERROR_INVALID, "astray: at tick 60");
        mf_replay_destroy(replay);
    }
    free(r.bytes);
    mf_world_destroy(world);
}

TEST(a_bad_replay_is_named)
{
    mf_world *world = recorded(default_world(), 2, 10);
    record r = recording_of(world);
    record snapshot = snapshot_of(world);
    mf_replay *replay = NULL;
    assert_fails(play((record){r.bytes, r.size - 1}, default_world(), &replay), MF_ERROR_INVALID,
                 "truncated");
    assert_fails(play(snapshot, default_world(), &replay), MF_ERROR_INVALID,
                 "a snapshot, not a replay");
    r.bytes[r.size - 29] = 'C'; /* the name of the last call */
    assert_fails(play(r, default_world(), &replay), MF_ERROR_INVALID, "checksum");
    mf_stamp_header(r.bytes, r.size);
    assert_fails(play(r, default_world(), &replay), MF_ERROR_UNSUPPORTED, "no call \"Check\"");
    mf_replay_destroy(replay);
    free(r.bytes);
    free(snapshot.bytes);
    mf_world_destroy(world);
}

TEST(each_allocation_can_fail_with_no_harm)
{
    int calls = INT32_MAX;
    for (int call = 0; call <= calls; call++) {
        counting_allocator l = {.failing_call = call};
        mf_world *world = recorded(world_on(&l), 3, 12);
        assert_true(mf_world_is_recording(world));
        record r = recording_of(world);
        mf_replay *replay = NULL;
        for (mf_status status; (status = play(r, world_on(&l), &replay)) != MF_OK;
             mf_replay_destroy(replay))
            assert_fails(status, MF_ERROR_MEMORY, "out of memory");
        mf_replay_destroy(replay);
        mf_world_destroy(world);
        free(r.bytes);
        assert_int_equal(l.live, 0);
        calls = call == 0 ? l.calls : calls;
    }
}

TEST(the_call_that_fills_a_recording_fails_and_the_recording_is_whole)
{
    mf_world_def def = default_world();
    def.size[0] = def.size[1] = 30000;
    mf_world *world = world_with(def, idle_group());
    scatter(world, 0, 50000);
    record start = snapshot_of(world);
    assert_ok(mf_world_start_recording(world, &fault));
    mf_status status = MF_OK;
    uint64_t hash = 0;
    for (int i = 0; status == MF_OK && i < 1000; i++) {
        assert_ok(mf_agent_teleport(world, 0, (float)i, 0, 0, &fault));
        hash = mf_world_hash(world);
        status = mf_world_restore(world, start.bytes, start.size, &fault);
    }
    assert_fails(status, MF_ERROR_LIMIT, "limit of 256 MiB");
    assert_int_equal(mf_world_hash(world), hash);
    assert_false(mf_world_is_recording(world));
    assert_ok(mf_world_restore(world, start.bytes, start.size, &fault));

    record r = recording_of(world);
    mf_world_destroy(world);
    mf_replay *replay = NULL;
    assert_ok(play(r, def, &replay));
    assert_int_equal(mf_world_hash(mf_replay_world(replay)), hash);
    mf_replay_destroy(replay);
    free(r.bytes);
    free(start.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_is_repeated_to_the_same_bytes),
        cmocka_unit_test(recording_changes_nothing_and_a_quiet_run_takes_little),
        cmocka_unit_test(a_run_that_goes_astray_is_caught_unless_it_is_of_another_version),
        cmocka_unit_test(a_bad_replay_is_named),
        cmocka_unit_test(each_allocation_can_fail_with_no_harm),
        cmocka_unit_test(the_call_that_fills_a_recording_fails_and_the_recording_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
