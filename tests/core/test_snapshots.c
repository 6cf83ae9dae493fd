/* A world to bytes and back. */
#include "base/file_header.h"
#include "harness/host.h"

#define FORGED 4 /* worlds */

static mf_world *loaded(record r, mf_world_def def)
{
    mf_world *world = NULL;
    RETRYING(mf_world_load(&def, r.bytes, r.size, &world, &fault));
    return world;
}

static mf_world *busy(uint64_t seed, int ticks)
{
    mf_world *world = world_to_meddle_with(default_world());
    meddle_and_step(world, &(rng){seed}, ticks);
    return world;
}

/* One copy is loaded and one restored over another world, in each tick, between a host's calls. */
TEST(a_copy_has_the_same_bytes_and_the_same_future)
{
    for (uint64_t seed = 0; seed < 5 / SEED_DIVISOR; seed++) {
        mf_world *world = world_to_meddle_with(default_world());
        mf_world *used = busy(seed + 100, 60);
        rng d = {seed};
        for (int tick = 0; tick < 200; tick++) {
            meddle(world, &d);
            record r = snapshot_of(world);
            mf_world_def plain = default_world();
            plain.isa = MF_ISA_SCALAR;
            mf_world *copy = loaded(r, plain);
            assert_ok(mf_world_restore(used, r.bytes, r.size, &fault));
            assert_same_worlds(world, copy);
            meddle_and_step(copy, &(rng){d.state}, 1);
            meddle_and_step(used, &(rng){d.state}, 1);
            meddle_and_step(world, &d, 1);
            assert_same_worlds(world, copy);
            assert_same_worlds(world, used);
            mf_world_destroy(copy);
            free(r.bytes);
        }
        mf_world_destroy(world);
        mf_world_destroy(used);
    }
}

TEST(it_keeps_names_user_values_and_unpolled_events)
{
    mf_group_def group = default_group();
    group.name = "geese";
    mf_world *world = world_with(default_world(), group);
    scatter(world, 0, 2);
    assert_ok(mf_agent_set_user_value(world, 1, 0xfedcba9876543210U, &fault));
    mf_world_clear_events(world);
    assert_ok(mf_agent_remove(world, 0, &fault));
    record r = snapshot_of(world);
    mf_world *copy = loaded(r, default_world());
    mf_group_id found = MF_NO_GROUP;
    mf_event events[2];
    assert_ok(mf_group_find(copy, "geese", &found, &fault));
    assert_int_equal(agent(copy, 1).user_value, 0xfedcba9876543210U);
    assert_int_equal(mf_world_poll_events(copy, events, 2, sizeof *events), 1);
    assert_int_equal(events[0].type, MF_EVENT_REMOVED);
    assert_int_equal(place(copy, 0, 1, 1, 0), 2);
    free(r.bytes);
    mf_world_destroy(world);
    mf_world_destroy(copy);
}

TEST(a_search_among_many_corners_goes_on_where_it_was)
{
    mf_group_def group = default_group();
    group.goal[0] = group.goal[1] = 2900;
    mf_world *world = world_with(walled(3000, 3000), group);
    rng d = {3};
    for (int i = 0; i < 150; i++)
        add_random_obstacle(world, &d, 3000, 3000);
    scatter(world, 0, 30);
    run_ticks(world, 3);
    record r = snapshot_of(world);
    mf_world *copy = loaded(r, default_world());
    run_ticks(world, 40);
    run_ticks(copy, 40);
    assert_same_worlds(world, copy);
    free(r.bytes);
    mf_world_destroy(world);
    mf_world_destroy(copy);
}

/* What every processor must give. */
#define BUSY_CHECKSUM 0xd19c754202ec6fabU

TEST(the_bytes_are_the_same_everywhere)
{
    mf_world *world = busy(1, 200);
    record r = snapshot_of(world);
    uint64_t checksum = 0;
    for (int i = 7; i >= 0; i--)
        checksum = checksum << 8 | r.bytes[24 + i];
    assert_int_equal(checksum, BUSY_CHECKSUM);
    free(r.bytes);
    mf_world_destroy(world);
}

TEST(too_little_room_is_an_error_that_gives_the_size)
{
    mf_world *world = busy(2, 5);
    size_t size = 0;
    uint8_t bytes[100];
    assert_fails(mf_world_save(world, bytes, sizeof bytes, &size, &fault), MF_ERROR_LIMIT,
                 "capacity is 100");
    assert_int_equal(size, mf_world_snapshot_size(world));
    mf_world_destroy(world);
}

static uint8_t *find(record r, const char *text)
{
    size_t at = 0;
    while (at + strlen(text) < r.size && memcmp(r.bytes + at, text, strlen(text)) != 0)
        at++;
    return r.bytes + at;
}

TEST(a_bad_snapshot_is_named_and_changes_nothing)
{
    mf_world *world = busy(3, 60);
    mf_world *twin = busy(3, 60);
    record r = snapshot_of(world);
    for (size_t size = 0; size < r.size; size += 1 + size / 3)
        assert_fails(mf_world_restore(world, r.bytes, size, &fault), MF_ERROR_INVALID, "truncated");
    for (size_t at = 12; at < r.size; at += 1 + at / 9) {
        r.bytes[at] ^= 4;
        assert_fails(mf_world_restore(world, r.bytes, r.size, &fault), MF_ERROR_INVALID,
                     at / 8 == 2 ? "says" : "corrupted");
        r.bytes[at] ^= 4;
    }
    assert_fails(mf_world_restore(world, "{\"groups\": []}", 14, &fault), MF_ERROR_INVALID,
                 "not a Moodflock snapshot");
    r.bytes[8]++;
    assert_fails(mf_world_restore(world, r.bytes, r.size, &fault), MF_ERROR_UNSUPPORTED,
                 "format 3, from a newer");
    r.bytes[8]--;

    memset(find(r, "position.y") + 14, 0xff, 4);
    mf_stamp_header(r.bytes, r.size);
    assert_fails(mf_world_restore(world, r.bytes, r.size, &fault), MF_ERROR_INVALID,
                 "bad position.y");
    *find(r, "view.angle") = 'V';
    mf_stamp_header(r.bytes, r.size);
    assert_fails(mf_world_restore(world, r.bytes, r.size, &fault), MF_ERROR_UNSUPPORTED,
                 "cannot read its \"View.angle\"");
    run_ticks(world, 3);
    run_ticks(twin, 3);
    assert_same_worlds(world, twin);
    free(r.bytes);
    mf_world_destroy(world);
    mf_world_destroy(twin);
}

/* With the sanitizers, this shows that no checksum has to be trusted. */
TEST(a_forged_one_is_refused_or_safe_to_step)
{
    static const uint32_t words[] = {0,          1,          2,          63,         64,
                                     300,        0x04000000, 0x7f800000, 0x7fc00000, 0x7e000000,
                                     0xbf800000, 0x4e000000, UINT32_MAX};
    int accepted = 0;
    rng d = {6};
    for (uint64_t seed = 0; seed < FORGED; seed++) {
        mf_world *world = busy(seed, 50);
        record r = snapshot_of(world);
        for (int trial = 0; trial < 200; trial++) {
            uint8_t *at =
                r.bytes + r.size - 4 - roll(&d, trial % 2 ? 16000 : (uint32_t)r.size - 40);
            uint8_t before[4];
            memcpy(before, at, sizeof before);
            memcpy(at, &words[roll(&d, MF_COUNT_OF(words))], sizeof before);
            mf_stamp_header(r.bytes, r.size);
            accepted += mf_world_restore(world, r.bytes, r.size, &fault) == MF_OK;
            run_ticks(world, mf_world_scheduled_agent_count(world) < 100 ? 2 : 0);
            assert_true(isfinite(everyone(world)->position[0]));
            memcpy(at, before, sizeof before);
        }
        free(r.bytes);
        mf_world_destroy(world);
    }
    assert_between(accepted, 20 * FORGED, 180 * FORGED);
}

TEST(one_of_another_simulation_version_loads)
{
    mf_world *world = busy(4, 20);
    record r = snapshot_of(world);
    r.bytes[12]++;
    mf_stamp_header(r.bytes, r.size);
    mf_world *copy = loaded(r, default_world());
    assert_same_worlds(world, copy);
    free(r.bytes);
    mf_world_destroy(world);
    mf_world_destroy(copy);
}

static uint64_t round_trip_on(counting_allocator *l)
{
    mf_world *world = world_to_meddle_with(world_on(l));
    rng d = {5};
    meddle_and_step(world, &d, 40);
    record r = snapshot_of(world);
    meddle_and_step(world, &d, 10);
    RETRYING(mf_world_restore(world, r.bytes, r.size, &fault));
    mf_world *copy = loaded(r, world_on(l));
    RETRYING(mf_world_step(world, &fault));
    RETRYING(mf_world_step(copy, &fault));
    assert_same_worlds(world, copy);
    uint64_t hash = mf_world_hash(world);
    free(r.bytes);
    mf_world_destroy(world);
    mf_world_destroy(copy);
    assert_int_equal(l->live, 0);
    return hash;
}

TEST(each_allocation_can_fail_with_no_harm)
{
    counting_allocator plenty = {0};
    uint64_t hash = round_trip_on(&plenty);
    assert_true(plenty.calls > 100);
    for (int call = 1; call <= plenty.calls; call++)
        assert_int_equal(round_trip_on(&(counting_allocator){.failing_call = call}), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_has_the_same_bytes_and_the_same_future),
        cmocka_unit_test(it_keeps_names_user_values_and_unpolled_events),
        cmocka_unit_test(a_search_among_many_corners_goes_on_where_it_was),
        cmocka_unit_test(the_bytes_are_the_same_everywhere),
        cmocka_unit_test(too_little_room_is_an_error_that_gives_the_size),
        cmocka_unit_test(a_bad_snapshot_is_named_and_changes_nothing),
        cmocka_unit_test(a_forged_one_is_refused_or_safe_to_step),
        cmocka_unit_test(one_of_another_simulation_version_loads),
        cmocka_unit_test(each_allocation_can_fail_with_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
