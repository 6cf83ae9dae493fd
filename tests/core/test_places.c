/* Sources, exits and counting lines. */
#include "harness/host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A room between two doors of 1 m, with an exit beyond each. */
#define TWO_DOORS                                                                                  \
    IN_METERS(24, 10)                                                                              \
    "'exits': [{'name': 'west', 'rectangle': [0, 0, 1, 10]}, {'name': 'east', 'rectangle': [23, "  \
    "0, 1, 10]}],"                                                                                 \
    "'obstacles': [{'wall': [[3, 0], [3, 4.5]]}, {'wall': [[3, 5.5], [3, 10]]}, {'wall': [[21, "   \
    "0], [21, 4.5]]},"                                                                             \
    "{'wall': [[21, 5.5], [21, 10]]}, {'name': 'door', 'wall': [[3, 4.5], [3, 5.5]], 'open': "     \
    "true}], "
#define LEAVERS "{'name': 'people', 'preset': 'pedestrian', 'exits': ['west', 'east'], "

enum { WEST, EAST };

static uint64_t left_by(const mf_world *world, mf_exit_id exit)
{
    mf_tally tally;
    assert_ok(mf_exit_get_tally(world, exit, &tally, sizeof tally, &fault));
    return tally.count;
}

TEST(a_source_sends_its_count_at_its_rate_and_can_be_closed)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'name': 'a', 'heading': 90}], 'sources': [{'name': 'in', "
                      "'group': 'a', 'area': [100, 200, 10, 10], 'rate': 2, 'count': 25}]}");
    run_ticks(world, 30);
    assert_between(agent(world, 0).position[0], 100, 110);
    assert_near(heading_of(agent(world, 0)), 90, 1e-3);
    run_ticks(world, 570);
    assert_int_equal(mf_world_agent_count(world), 20);
    set_value(world, "sources.in.open", 0);
    run_ticks(world, 600);
    assert_int_equal(mf_world_agent_count(world), 20);
    set_value(world, "sources.in.open", 1);
    set_value(world, "sources.in.rate", 1000);
    run_ticks(world, 10);
    assert_int_equal(mf_world_agent_count(world), 25);
    mf_world_destroy(world);
}

TEST(a_full_source_waits_and_loses_nobody)
{
    mf_world *world =
        scene_of(TWO_DOORS "'sources': [{'area': [8, 5, 0.3, 0.3], 'rate': 100, 'count': 40}], "
                           "'groups': [" LEAVERS "'count': 0}]}");
    run_ticks(world, 30);
    assert_between(mf_world_agent_count(world), 2, 15);
    for (int tick = 0; tick < 1800; tick++) {
        assert_true(worst_overlap(world) <= 0);
        assert_true(mf_world_time_to_empty(world) < 0 || mf_world_agent_count(world) == 0);
        run_ticks(world, 1);
    }
    assert_int_equal(left_by(world, WEST) + left_by(world, EAST), 40);
    assert_between(mf_world_time_to_empty(world), 5, 60);
    mf_world_destroy(world);
}

TEST(the_quickest_exit_is_by_the_route_and_not_as_the_crow_flies)
{
    mf_world *world =
        scene_of(IN_METERS(30, 30) "'exits': [{'name': 'west', 'rectangle': [8, 1, 1, 2]}, "
                                   "{'name': 'east', 'rectangle': [22, 1, 1, 2]}], 'obstacles': "
                                   "[{'wall': [[10, 0], [10, 20]]}], "
                                   "'groups': [" LEAVERS "'agents': [{'position': [11, 2]}]}]}");
    run_ticks(world, 2);
    assert_int_equal(agent(world, 0).state, MF_STATE_LEAVE);
    run_ticks(world, 300);
    mf_event events[3];
    assert_int_equal(mf_world_poll_events(world, events, 3, sizeof *events), 2);
    assert_true(events[0].type == MF_EVENT_EXITED && events[0].other == EAST);
    assert_true(events[1].type == MF_EVENT_REMOVED);
    assert_between(events[0].position[0], 22, 22.1);
    mf_world_destroy(world);
}

TEST(a_queue_sends_some_to_the_farther_door)
{
    mf_world *world =
        scene_of(TWO_DOORS "'groups': [" LEAVERS "'count': 120, 'area': [3.5, 0, 7, 10]}]}");
    run_ticks(world, 30 * 60);
    assert_between(left_by(world, EAST), 35, 60);
    assert_between(mf_world_time_to_empty(world), 30, 46);
    mf_world_destroy(world);
}

TEST(they_choose_again_when_an_exit_closes_or_its_door_shuts_or_clogs)
{
    static const char *const changes[] = {"'set': 'exits.west.open', 'to': false",
                                          "'set': 'obstacles.door.open', 'to': false",
                                          "'spawn': 'plug', 'position': [2.6, 5]"};
    for (size_t i = 0; i < MF_COUNT_OF(changes); i++) {
        mf_world *world = scene_of(
            TWO_DOORS "'groups': [" LEAVERS "'count': 12, 'area': [6, 2, 2, 6]}, "
                      "{'name': 'plug', 'solid': true, 'radius': 0.5, 'speed': 0, 'mass': 100}], "
                      "'script': [{'tick': 30, %s}]}",
            changes[i]);
        run_ticks(world, 30 * 90);
        assert_int_equal(left_by(world, EAST), 12);
        mf_world_destroy(world);
    }
}

TEST(those_who_are_shut_in_wait_at_the_door_and_those_with_no_open_exit_do_their_task)
{
    mf_world *world = scene_of(TWO_DOORS "'groups': [" LEAVERS "'count': 5, 'area': [6, 2, 2, 6], "
                                         "'task': {'kind': 'stand'}}]}");
    set_value(world, "exits.west.open", 0);
    set_value(world, "exits.east.open", 0);
    set_value(world, "obstacles.door.open", 0);
    run_ticks(world, 90);
    assert_int_equal(count_state(world, MF_STATE_STAND), 5);
    set_value(world, "exits.west.open", 1);
    run_ticks(world, 600);
    for (mf_agent_id id = 0; id < 5; id++)
        assert_true(distance_to(world, id, 3, 5) < 2);
    set_value(world, "obstacles.door.open", 1);
    run_ticks(world, 450);
    assert_int_equal(left_by(world, WEST), 5);
    mf_world_destroy(world);
}

TEST(with_exits_as_a_refuge_only_the_frightened_leave_and_not_past_the_danger)
{
    mf_world *world = scene_of(
        TWO_DOORS
        "'groups': [{'preset': 'pedestrian', 'refuge': 'exits', "
        "'task': {'kind': 'stand'}, 'temperament': {'half_life': 60, 'susceptibility': 0}, "
        "'agents': [{'position': [6, 5]}, {'position': [0.5, 5]}]}], "
        "'script': [{'tick': 5, 'stimulus': {'position': [3.5, 5], 'radius': 2.9, 'falloff': "
        "0}}]}");
    run_ticks(world, 600);
    assert_int_equal(left_by(world, EAST), 1);
    assert_int_equal(agent(world, 1).state, MF_STATE_STAND);
    mf_world_destroy(world);
}

/* An open field with an exit along its east side. A post makes it a world with routes. */
#define FIELD(height)                                                                              \
    IN_METERS(40, height) "'exits': [{'name': 'e', 'rectangle': [39, 0, 1, " #height "]}], %s"
#define WALKERS "'groups': [{'preset': 'pedestrian', 'temperament': {'half_life': 100}, "

static const char *const posts[] = {"", "'obstacles': [{'circle': [2, 2], 'radius': 0.2}], "};

/* Runs for a minute or until all have left, and returns how near to a place anybody has come. */
static double closest_pass(mf_world *world, float x, float y)
{
    double closest = 1e9;
    for (int tick = 0; tick < 1800 && mf_world_agent_count(world) > 0; tick++) {
        const mf_agent_state *all = everyone(world);
        for (uint32_t i = 0; i < mf_world_agent_count(world); i++)
            closest = fmin(closest, distance_in(world, all[i].position, (const float[]){x, y}));
        run_ticks(world, 1);
    }
    return closest;
}

TEST(the_way_to_an_exit_goes_round_a_zone_of_fear_even_one_that_covers_part_of_the_exit)
{
    static const char *const kinds[] = {"'adds': {'fear': 200}", "'emotion': 'fear'"};
    for (size_t i = 0; i < 8; i++) {
        float x = i < 4 ? 20 : 37;
        mf_world *world =
            scene_of(FIELD(30) "'zones': [{'position': [%g, 15], 'radius': 5, %s}], " WALKERS
                               "'exits': 'e', 'agents': [{'position': [10, 15], 'heading': 0}]}]}",
                     posts[i % 2], (double)x, kinds[i / 2 % 2]);
        assert_between(closest_pass(world, x, 15), 4, 5);
        assert_int_equal(left_by(world, 0), 1);
        mf_world_destroy(world);
    }
}

TEST(one_who_cannot_get_round_a_zone_turns_back_and_one_who_cannot_get_out_runs_through)
{
    for (size_t i = 0; i < 4; i++) {
        bool is_everywhere = i >= 2;
        mf_world *world = scene_of(
            FIELD(
                6) "'zones': [{'position': [20, 3], 'radius': %d, 'adds': {'fear': 200}}], " WALKERS
                   "'exits': 'e', 'agents': [{'position': [10, 3], 'heading': 0}]}]}",
            posts[i % 2], is_everywhere ? 30 : 5);
        assert_true((closest_pass(world, 20, 3) < 4) == is_everywhere);
        assert_int_equal(left_by(world, 0), is_everywhere);
        mf_world_destroy(world);
    }
}

TEST(the_frightened_go_round_a_blast_in_the_open_without_a_halt)
{
    for (size_t i = 0; i < MF_COUNT_OF(posts); i++) {
        mf_world *world =
            scene_of(FIELD(30) WALKERS "'refuge': 'exits', 'task': {'kind': 'stand'}, "
                                       "'agents': [{'position': [5, 14]}]}]}",
                     posts[i]);
        stimulate(world, 15, 15, 100, MF_FEAR);
        run_ticks(world, 5);
        for (int tick = 0; tick < 900 && mf_world_agent_count(world) > 0; tick++) {
            assert_int_equal(agent(world, 0).state, MF_STATE_FLEE);
            assert_true(distance_to(world, 0, 15, 15) > 6.5);
            run_ticks(world, 1);
        }
        assert_int_equal(left_by(world, 0), 1);
        mf_world_destroy(world);
    }
}

TEST(a_crowd_gets_past_a_blast_in_a_field_that_is_too_narrow_for_a_wide_arc)
{
    for (size_t i = 0; i < MF_COUNT_OF(posts); i++) {
        mf_world *world =
            scene_of(FIELD(20) WALKERS "'refuge': 'exits', 'task': {'kind': 'stand'}, "
                                       "'count': 30, 'area': [1, 4, 10, 12]}]}",
                     posts[i]);
        stimulate(world, 20, 10, 200, MF_FEAR);
        assert_true(closest_pass(world, 20, 10) > 4.5);
        assert_int_equal(left_by(world, 0), 30);
        mf_world_destroy(world);
    }
}

TEST(those_whose_only_way_out_leads_past_the_danger_cower_and_leave_when_calm)
{
    static const char *const keys[] = {"", ", 'refuge': 'exits'", ", 'refuge': [18, 6]"};
    for (size_t i = 0; i < MF_COUNT_OF(keys); i++) {
        mf_world *world = scene_of(
            IN_METERS(
                20,
                12) "'exits': [{'name': 'e', 'rectangle': [19, 0, 1, 12]}], 'obstacles': "
                    "[{'wall': [[12, 0], [12, 5.5]]}, {'wall': [[12, 6.5], [12, 12]]}], " WALKERS
                    "'exits': 'e', 'count': 20, 'area': [1, 1, 8, 10]%s}]}",
            keys[i]);
        stimulate(world, 11, 6, 100, MF_FEAR);
        run_ticks(world, 300);
        for (int tick = 0; tick < 600; tick++) {
            assert_int_equal(count_state(world, MF_STATE_COWER), 20);
            run_ticks(world, 1);
        }
        for (mf_agent_id id = 0; id < 20; id++)
            give_scores(world, id, 0, 0, 0, 0);
        run_ticks(world, 1200);
        assert_int_equal(left_by(world, 0), i == 1 ? 0 : 20);
        mf_world_destroy(world);
    }
}

#define SQUAD_OF_FOUR                                                                              \
    FIELD(30)                                                                                      \
    WALKERS "'name': 'p', 'count': 4, 'area': [25, 10, 3, 3], 'exits': 'e'}], "                    \
            "'squads': [{'name': 's', 'group': 'p'"

TEST(a_squad_without_a_formation_has_the_spacing_of_the_preset_and_leaves_when_it_has_no_order)
{
    mf_world *world = scene_of(SQUAD_OF_FOUR ", 'task': {'kind': 'stand'}}], 'script': "
                                             "[{'tick': 301, 'order': 's', 'task': null}]}",
                               "");
    run_ticks(world, 300);
    for (mf_agent_id id = 1; id < 4; id++)
        assert_between(distance_between(world, 0, id), 0.8, 1.6);
    run_ticks(world, 600);
    assert_int_equal(left_by(world, 0), 4);
    mf_world_destroy(world);
}

TEST(a_squad_whose_exit_closes_forms_up_where_it_is)
{
    mf_world *world = scene_of(SQUAD_OF_FOUR "}]}", "");
    run_ticks(world, 150);
    assert_int_equal(count_state(world, MF_STATE_LEAVE), 4);
    set_value(world, "exits.e.open", 0);
    run_ticks(world, 300);
    assert_int_equal(count_state(world, MF_STATE_FORMED), 4);
    assert_between(agent(world, 0).position[0], 30, 37);
    mf_world_destroy(world);
}

TEST(a_thin_exit_against_a_wall_takes_those_before_it_and_none_behind)
{
    mf_world *world =
        scene_of(IN_METERS(20, 10) "'exits': [{'name': 'e', 'rectangle': [9.95, 4, 0.05, 1]}], "
                                   "'obstacles': [{'wall': [[10, 0], [10, 10]]}], 'groups': "
                                   "[{'preset': 'pedestrian', 'exits': 'e', "
                                   "'agents': [{'position': [5, 8]}, {'position': [15, 4.5]}]}]}");
    run_ticks(world, 300);
    assert_int_equal(mf_world_agent_count(world), 1);
    assert_between(agent(world, 1).position[0], 10, 10.5);
    mf_world_destroy(world);
}

TEST(a_line_counts_each_crossing_once_with_its_direction_also_in_a_wrapped_world)
{
    mf_world *world = world_with(default_world(), idle_group());
    mf_line_def line = {sizeof line, NULL, (const float[]){0, 100, 0, 300}, 2};
    assert_ok(mf_line_add(world, &line, NULL, &fault));
    line.points = (const float[]){200, 100, 200, 300};
    assert_ok(mf_line_add(world, &line, NULL, &fault));
    place(world, 0, 100, 200, 0); /* it steps exactly onto each line */
    place(world, 0, 101, 120, 180);
    place(world, 0, 100, 400, 0);
    run_ticks(world, 1200);
    for (mf_line_id id = 0; id < 2; id++) {
        mf_tally tally;
        assert_ok(mf_line_get_tally(world, id, &tally, sizeof tally, &fault));
        assert_true(tally.count == 6 && tally.backward == 3);
        assert_near(tally.flow, 5 * 60.0 / (double)(tally.last_tick - tally.first_tick), 1e-9);
    }
    assert_int_equal(count_events(world, MF_EVENT_CROSSED), 12);
    mf_world_destroy(world);
}

TEST(a_stream_of_agents_allocates_nothing_once_it_is_steady)
{
    counting_allocator counts = {0};
    mf_world *scene = scene_of(TWO_DOORS "'sources': [{'area': [8, 2, 8, 6], 'rate': 2}], "
                                         "'groups': [" LEAVERS "'task': {'kind': 'stand'}}]}");
    record saved = snapshot_of(scene);
    mf_world_def def = world_on(&counts);
    mf_world *world = NULL;
    assert_ok(mf_world_load(&def, saved.bytes, saved.size, &world, &fault));
    mf_world_select_events(world, 0);
    run_ticks(world, 20000 / SEED_DIVISOR);
    int live = counts.live;
    size_t size = mf_world_snapshot_size(world);
    run_ticks(world, 100000 / SEED_DIVISOR);
    assert_between(counts.live, 1, live + 8);
    assert_between(mf_world_snapshot_size(world), 1, 2 * size);
    assert_between(left_by(world, WEST) + left_by(world, EAST), 7900.0 / SEED_DIVISOR, 8000);
    free(saved.bytes);
    mf_world_destroy(world);
    mf_world_destroy(scene);
}

TEST(a_snapshot_in_the_middle_of_a_queue_goes_on_the_same)
{
    static const char *const names[] = {"market", "evacuation"};
    for (size_t i = 0; i < MF_COUNT_OF(names); i++) {
        mf_world *world = bundled_world(names[i], 1, NULL);
        run_ticks(world, 701);
        record saved = snapshot_of(world);
        mf_world_def def = default_world();
        def.isa = MF_ISA_SCALAR;
        mf_world *copy = NULL;
        assert_ok(mf_world_load(&def, saved.bytes, saved.size, &copy, &fault));
        run_ticks(world, 300);
        run_ticks(copy, 300);
        assert_same_worlds(world, copy);
        free(saved.bytes);
        mf_world_destroy(world);
        mf_world_destroy(copy);
    }
}

TEST(a_scene_s_mistakes_about_places_are_named)
{
    static const char *const cases[][2] = {
        {"'exits': [{'name': 'a'}]", "exits.a.rectangle is missing"},
        {"'exits': [{'rectangle': [2000, 0, 5, 5]}]", "its center in the world"},
        {"'exits': [{'rectangle': [20, 20, -5, 5]}]", "no negative side"},
        {"'exits': [{'name': 'a', 'rectangle': [0, 0, 5, 5]}, {'name': 'a', 'rectangle': [0, 0, 5, "
         "5]}]",
         "which another exit has"},
        {"'lines': [{'points': [[1, 1]]}]",
         "lines[0].points is [[1, 1]]; it must be the line's two"},
        {"'lines': [{'points': [[1, 1], [1, 1]]}]", "the same point twice"},
        {"'sources': [{'group': 'b'}]", "sources[0].group: there is no group \"b\""},
        {"'sources': [{'area': [990, 0, 20, 20]}]", "must be inside the world"},
        {"'sources': [{'rat': 1}]", "did you mean \"rate\""},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        char text[512];
        (void)snprintf(text, sizeof text, CALM "'groups': [{}], %s}", cases[i][0]);
        assert_int_not_equal(try_scene_of(text), MF_OK);
        assert_contains(fault.message, cases[i][1]);
    }
    assert_fails(try_scene_of(TWO_DOORS "'groups': [{'exits': ['eest']}]}"), MF_ERROR_NOT_FOUND,
                 "exits: there is no exit \"eest\"; did you mean");
    assert_fails(try_scene_of(CALM "'groups': [{'preset': 'people'}]}"), MF_ERROR_INVALID,
                 "it must be \"pedestrian\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_sends_its_count_at_its_rate_and_can_be_closed),
        cmocka_unit_test(a_full_source_waits_and_loses_nobody),
        cmocka_unit_test(the_quickest_exit_is_by_the_route_and_not_as_the_crow_flies),
        cmocka_unit_test(a_queue_sends_some_to_the_farther_door),
        cmocka_unit_test(they_choose_again_when_an_exit_closes_or_its_door_shuts_or_clogs),
        cmocka_unit_test(
            those_who_are_shut_in_wait_at_the_door_and_those_with_no_open_exit_do_their_task),
        cmocka_unit_test(with_exits_as_a_refuge_only_the_frightened_leave_and_not_past_the_danger),
        cmocka_unit_test(
            the_way_to_an_exit_goes_round_a_zone_of_fear_even_one_that_covers_part_of_the_exit),
        cmocka_unit_test(
            one_who_cannot_get_round_a_zone_turns_back_and_one_who_cannot_get_out_runs_through),
        cmocka_unit_test(the_frightened_go_round_a_blast_in_the_open_without_a_halt),
        cmocka_unit_test(a_crowd_gets_past_a_blast_in_a_field_that_is_too_narrow_for_a_wide_arc),
        cmocka_unit_test(those_whose_only_way_out_leads_past_the_danger_cower_and_leave_when_calm),
        cmocka_unit_test(
            a_squad_without_a_formation_has_the_spacing_of_the_preset_and_leaves_when_it_has_no_order),
        cmocka_unit_test(a_squad_whose_exit_closes_forms_up_where_it_is),
        cmocka_unit_test(a_thin_exit_against_a_wall_takes_those_before_it_and_none_behind),
        cmocka_unit_test(
            a_line_counts_each_crossing_once_with_its_direction_also_in_a_wrapped_world),
        cmocka_unit_test(a_stream_of_agents_allocates_nothing_once_it_is_steady),
        cmocka_unit_test(a_snapshot_in_the_middle_of_a_queue_goes_on_the_same),
        cmocka_unit_test(a_scene_s_mistakes_about_places_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
