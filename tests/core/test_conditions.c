/* Script lines that wait for a condition. */
#include "harness/host.h"

#include <stdio.h>
#include <stdlib.h>

/* Three agents cross a line, at ticks 5, 15 and 15. */
#define CROSSERS                                                                                   \
    CALM "'lines': [{'name': 'door', 'points': [[110, 0], [110, 800]]}, {'points': [[105, 0], "    \
         "[105, 800]]}], "                                                                         \
         "'groups': [{'name': 'a', 'heading': 0, 'rules': {'wander': 0}, 'agents': [{'position': " \
         "[101, 100]}, "                                                                           \
         "{'position': [81, 300]}, {'position': [81, 500]}]}, {'name': 'b', 'position': [500, "    \
         "400], 'speed': 0}], "

static uint32_t spawned_after(const char *timing, int ticks)
{
    mf_world *world = scene_of(CROSSERS "'script': [{%s, 'spawn': 'b'}]}", timing);
    run_ticks(world, ticks);
    uint32_t count = mf_world_agent_count(world) - 3;
    mf_world_destroy(world);
    return count;
}

TEST(a_line_runs_in_the_tick_after_its_event_once_or_each_time)
{
    assert_int_equal(spawned_after("'when': {'event': 'crossed', 'line': 'door'}", 5), 0);
    assert_int_equal(spawned_after("'when': {'event': 'crossed', 'line': 'door'}", 6), 1);
    assert_int_equal(spawned_after("'when': {'event': 'crossed', 'line': 'door'}", 60), 1);
    assert_int_equal(spawned_after("'when': {'line': 'door'}, 'repeat': true", 60), 3);
    assert_int_equal(spawned_after("'when': {'event': 'crossed'}, 'repeat': true", 60), 6);
    assert_int_equal(spawned_after("'when': {'event': 'crossed', 'count': 4}, 'repeat': true", 60),
                     1);
    assert_int_equal(spawned_after("'when': {'line': 'door', 'agent': 2}", 15), 0);
    assert_int_equal(spawned_after("'when': {'line': 'door', 'agent': 2}", 16), 1);
    assert_int_equal(spawned_after("'when': {'line': 'door', 'group': 'b'}", 60), 0);
    assert_int_equal(spawned_after("'when': {'line': 'door', 'emotion': 'fear'}", 60), 0);
}

TEST(a_share_counts_each_time_that_it_is_reached_and_not_while_it_holds)
{
    mf_world *world =
        scene_of(MOODY "'groups': [{'name': 'a', 'count': 10, 'temperament': {'hold': 0, "
                       "'half_life': 1000, 'susceptibility': 0}}, {'name': 'b'}], 'script': "
                       "[{'when': {'group': 'a', "
                       "'emotion': 'fear', 'share': 0.3}, 'repeat': true, 'spawn': 'b'}]}");
    for (uint32_t round = 0; round < 2; round++) {
        for (mf_agent_id id = 0; id < 3; id++) {
            assert_int_equal(mf_world_agent_count(world), 10 + round);
            give_scores(world, id, 0, 0, 100, 0);
            run_ticks(world, 10);
        }
        assert_int_equal(mf_world_agent_count(world), 11 + round);
        for (mf_agent_id id = 0; id < 3; id++)
            give_scores(world, id, 0, 0, 0, 0);
        run_ticks(world, 10);
    }
    mf_world_destroy(world);
}

TEST(a_line_that_sets_itself_off_runs_only_so_often_in_a_tick)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'name': 'a'}], 'script': [{'tick': 1, 'spawn': 'a'}, "
                      "{'when': {'event': 'spawned'}, 'repeat': true, 'spawn': 'a', 'count': 2}]}");
    run_ticks(world, 20);
    uint32_t before = mf_world_agent_count(world);
    run_ticks(world, 1);
    assert_int_equal(mf_world_agent_count(world) - before, 2 * MF_MAX_RUNS_IN_A_TICK);
    mf_world_destroy(world);
}

TEST(a_snapshot_at_any_tick_keeps_what_has_been_counted_and_what_is_due)
{
    const char *scene =
        CROSSERS "'script': [{'when': {'event': 'crossed', 'count': 2}, 'repeat': true, "
                 "'order': 0, 'task': {'kind': 'patrol', 'points': [[50, 100], [150, 100]]}}, "
                 "{'when': {'line': 'door'}, 'spawn': 'b'}]}";
    mf_world *world = scene_of("%s", scene);
    mf_world *copy = scene_of("%s", scene);
    for (int tick = 0; tick < 200; tick++) {
        record saved = snapshot_of(copy);
        assert_ok(mf_world_restore(copy, saved.bytes, saved.size, &fault));
        free(saved.bytes);
        run_ticks(world, 1);
        run_ticks(copy, 1);
    }
    assert_same_worlds(world, copy);
    assert_int_equal(agent(copy, 0).state, MF_STATE_PATROL);
    assert_int_equal(mf_world_agent_count(copy), 4);
    mf_world_destroy(world);
    mf_world_destroy(copy);
}

TEST(a_condition_s_mistakes_are_named)
{
    static const char *const cases[][2] = {
        {"'when': 'crossed'", "script[0].when is \"crossed\"; it must be an object"},
        {"'when': {}", "when.event, line, exit or emotion is needed"},
        {"'when': {'line': 'dor'}", "when.line: there is no line \"dor\"; did you mean \"door\""},
        {"'when': {'line': 'door', 'event': 'exited'}", "line is only for the event crossed"},
        {"'when': {'event': 'exited', 'share': 0.5}", "share cannot go with an event"},
        {"'when': {'emotion': 'fear', 'share': 50}", "when.share is 50"},
        {"'when': {'event': 'exited'}, 'tick': 3", "tick and when are both given"},
        {"'when': {'event': 'exited', 'agent': 9}", "only 3 are ever numbered"},
        {"'tick': 3, 'repeat': true", "repeat is only for a line with when"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        char text[1024];
        (void)snprintf(text, sizeof text, CROSSERS "'script': [{%s, 'remove': 0}]}", cases[i][0]);
        assert_int_not_equal(try_scene_of(text), MF_OK);
        assert_contains(fault.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_runs_in_the_tick_after_its_event_once_or_each_time),
        cmocka_unit_test(a_share_counts_each_time_that_it_is_reached_and_not_while_it_holds),
        cmocka_unit_test(a_line_that_sets_itself_off_runs_only_so_often_in_a_tick),
        cmocka_unit_test(a_snapshot_at_any_tick_keeps_what_has_been_counted_and_what_is_due),
        cmocka_unit_test(a_condition_s_mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
