/* The queue of events: what a host gets, and what it can choose. */
#include "harness/host.h"

static uint32_t drain(mf_world *world, mf_event_type type)
{
    uint32_t count = 0;
    for (mf_event event; mf_world_poll_events(world, &event, 1, sizeof event); count++)
        assert_int_equal(event.type, type);
    return count;
}

static mf_world *sparse_world(mf_world_def def)
{
    def.size[0] = def.size[1] = 50000;
    return world_with(def, idle_group());
}

TEST(a_host_that_polls_gets_every_event_of_a_tick)
{
    mf_world *world = sparse_world(default_world());
    scatter(world, 0, 70000);
    assert_int_equal(drain(world, MF_EVENT_SPAWNED), 70000);
    add_zone(world, 0, 0, 100000, MF_FEAR);
    run_ticks(world, 3);
    assert_int_equal(drain(world, MF_EVENT_EXCITED), 70000);
    assert_int_equal(mf_world_dropped_event_count(world), 0);
    mf_world_destroy(world);
}

TEST(the_queue_of_a_host_that_never_polls_stops_growing)
{
    mf_world *world = sparse_world(default_world());
    for (int i = 0; i < MF_EVENT_BACKLOG / 2; i++)
        assert_ok(mf_agent_remove(world, place(world, 0, 1, 1, 0), &fault));
    run_ticks(world, MF_EVENT_PATIENCE);
    place(world, 0, 1, 1, 0);
    assert_int_equal(mf_world_dropped_event_count(world), 0);
    run_ticks(world, 1);
    place(world, 0, 1, 1, 0);
    assert_int_equal(mf_world_dropped_event_count(world), 1);
    assert_ok(mf_world_reserve_events(world, MF_EVENT_BACKLOG + 2, &fault));
    place(world, 0, 1, 1, 0);
    assert_int_equal(mf_world_dropped_event_count(world), 1);
    mf_world_destroy(world);
}

TEST(a_choice_of_events_survives_a_restore_and_changes_no_total)
{
    mf_world *world = sparse_world(default_world());
    record empty = snapshot_of(world);
    mf_world_select_events(world, MF_EVENT_BIT(MF_EVENT_REMOVED));
    assert_ok(mf_world_restore(world, empty.bytes, empty.size, &fault));
    scatter(world, 0, 10);
    assert_ok(mf_agent_remove(world, 3, &fault));
    assert_int_equal(drain(world, MF_EVENT_REMOVED), 1);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_SPAWNED), 10);
    assert_int_equal(mf_world_dropped_event_count(world), 0);
    free(empty.bytes);
    mf_world_destroy(world);
}

TEST(a_step_fails_once_if_an_event_was_lost_for_lack_of_memory)
{
    counting_allocator memory = {0};
    mf_world *world = sparse_world(world_on(&memory));
    scatter(world, 0, 5000);
    run_ticks(world, 1);
    add_zone(world, 0, 0, 100000, MF_FEAR);
    memory.failing_call = memory.calls + 1;
    run_ticks(world, 1);
    assert_fails(mf_world_step(world, &fault), MF_ERROR_MEMORY, "out of memory for events");
    assert_int_equal(mf_world_dropped_event_count(world), 1);
    assert_int_equal(mf_world_tick(world), 2);
    run_ticks(world, 1);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_that_polls_gets_every_event_of_a_tick),
        cmocka_unit_test(the_queue_of_a_host_that_never_polls_stops_growing),
        cmocka_unit_test(a_choice_of_events_survives_a_restore_and_changes_no_total),
        cmocka_unit_test(a_step_fails_once_if_an_event_was_lost_for_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
