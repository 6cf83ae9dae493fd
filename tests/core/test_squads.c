/* Squads: their members, their formations and their orders. */
#include "harness/roles.h"

#define MEN "'count': 20, 'area': [100, 340, 100, 120], 'heading': 0, 'solid': true, 'speed': 60"

static mf_squad_state squad(const mf_world *world, mf_squad_id id)
{
    mf_squad_state state = {0};
    assert_ok(mf_squad_get(world, id, &state, sizeof state, &fault));
    return state;
}

static void send(mf_world *world, float x, float y, float facing)
{
    mf_task_def task = task_toward(MF_TASK_ARRIVE, x, y);
    task.facing = facing;
    assert_ok(mf_squad_set_task(world, 0, &task, &fault));
}

/* All members of squad 0 rest, round a place. */
static void assert_formed(mf_world *world, float x, float y, double extent)
{
    mf_agent_id ids[MF_MAX_SQUAD_SIZE];
    uint32_t count = mf_squad_read_agents(world, 0, ids, MF_MAX_SQUAD_SIZE);
    assert_int_equal(count, squad(world, 0).count);
    assert_true(count > 0 && squad(world, 0).has_arrived);
    for (uint32_t i = 0; i < count; i++) {
        assert_between(distance_to(world, ids[i], x, y), 0, extent);
        assert_near(speed_of(agent(world, ids[i])), 0, 0);
    }
}

TEST(every_shape_arrives_formed_and_facing_its_way)
{
    const char *const shapes[] = {"'v'",      "'circle'", "'line'",
                                  "'column'", "'block'",  "'slots', 'points': [[0, 20], [0, -20]]"};
    for (size_t s = 0; s < 6; s++) {
        mf_world *world =
            scene_of(CALM "'groups': [{" MEN
                          "}], 'squads': [{'area': [0, 0, 500, 500], 'formation': {'shape': %s}}]}",
                     shapes[s]);
        send(world, 700, 400, 90);
        run_watched(world, 1800);
        assert_formed(world, 700, 400, 200);
        assert_int_equal(count_state(world, MF_STATE_FORMED), 20);
        assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 20);
        for (mf_agent_id id = 0; id < 20; id++)
            assert_near(agent(world, id).direction[1], 1, 0.01);
        mf_world_destroy(world);
    }
}

TEST(a_squad_moves_at_the_speed_of_its_slowest)
{
    mf_world *world = scene_of(CALM "'groups': [{'name': 'a', " MEN
                                    ", 'agents': [{'speed': 30}]}], 'squads': [{'group': 'a'}]}");
    send(world, 900, 400, MF_UNSET);
    run_ticks(world, 600);
    float before = squad(world, 0).position[0];
    run_ticks(world, 300);
    assert_between((squad(world, 0).position[0] - before) / 5, 28.5, 30.01);
    for (mf_agent_id id = 0; id < 21; id++)
        assert_between(distance_to(world, id, squad(world, 0).position[0], 400), 0, 75);
    mf_world_destroy(world);
}

TEST(it_outlives_its_members_one_by_one_and_closes_its_ranks)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'name': 'a', " MEN
                      "}], 'squads': [{'group': 'a', 'formation': {'shape': 'line'}}]}");
    send(world, 800, 400, MF_UNSET);
    for (mf_agent_id id = 0; id < 15; id++) {
        run_ticks(world, 30);
        assert_ok(mf_agent_remove(world, id, &fault));
        assert_int_equal(squad(world, 0).count, 19 - id);
    }
    run_ticks(world, 900);
    assert_formed(world, 800, 400, 42);
    mf_world_destroy(world);
}

TEST(a_step_back_keeps_its_facing_and_a_march_back_turns_it)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'name': 'a', " MEN "}], 'squads': [{'group': 'a'}]}");
    const float places[] = {600, 560, 200};
    for (size_t p = 0; p < 3; p++) {
        send(world, places[p], 400, MF_UNSET);
        run_ticks(world, 700);
        assert_formed(world, places[p], 400, 60);
        assert_near(agent(world, 3).direction[0], p < 2 ? 1 : -1, 0.01);
    }
    mf_world_destroy(world);
}

TEST(a_squad_goes_through_a_door_and_rests_in_a_corner)
{
    for (int seed = 0; seed < 5; seed++) {
        mf_world *world =
            scene_of(CALM "'seed': %d, 'groups': [{'name': 'a', " MEN
                          "}], 'squads': [{'group': 'a'}], 'obstacles': [{'wall': [[400, 0], [400, "
                          "200]]}, {'wall': [[400, 224], [400, 800]]}]}",
                     seed);
        send(world, 700, 600, MF_UNSET);
        run_watched(world, 1800);
        assert_formed(world, 700, 600, 60);
        send(world, 990, 790, MF_UNSET);
        run_watched(world, 900);
        assert_formed(world, 990, 790, 110);
        mf_world_destroy(world);
    }
}

TEST(a_file_turns_round_in_a_corridor_by_dealing_its_slots_again)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'name': 'a', 'solid': true, 'count': 6, 'area': [200, 206, 120, "
                      "0], 'heading': 0}], 'squads': [{'group': 'a', 'formation': {'shape': "
                      "'column'}}], 'obstacles': [{'wall': [[0, 199.5], [1000, 199.5]]}, {'wall': "
                      "[[0, 212.5], [1000, 212.5]]}]}");
    send(world, 900, 206, MF_UNSET);
    run_ticks(world, 180);
    send(world, 200, 206, MF_UNSET);
    assert_true(run_until_event(world, MF_EVENT_ARRIVED, 400));
    mf_world_destroy(world);
}

TEST(two_squads_pass_through_each_other_and_keep_their_members)
{
    mf_world *world = scene_of(
        CALM "'groups': [{'name': 'a', " MEN
             "}, {'name': 'b', 'count': 20, 'area': [800, 340, 100, 120], 'solid': true}], "
             "'squads': [{'group': 'a', 'task': {'kind': 'arrive', 'position': [850, 400]}}, "
             "{'group': 'b', 'task': {'kind': 'arrive', 'position': [150, 400]}}]}");
    run_watched(world, 1500);
    assert_formed(world, 850, 400, 60);
    assert_true(squad(world, 1).has_arrived && squad(world, 1).count == 20);
    mf_world_destroy(world);
}

TEST(its_queue_runs_in_order_and_an_own_task_comes_first)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'name': 'a', " MEN
                      "}, {'count': 1, 'position': [700, 100], 'speed': 0}], 'squads': [{'name': "
                      "'left', 'group': 'a'}], 'script': [{'tick': 1, 'order': 'left', 'task': "
                      "{'kind': 'path', 'points': [[400, 400], [400, 200]]}}, {'tick': 1, 'order': "
                      "'left', 'queue': true, 'task': {'kind': 'attack', 'agent': 20}}, {'tick': "
                      "1, 'order': 'left', 'queue': true, 'task': {'kind': 'arrive', 'position': "
                      "[700, 600]}}, {'tick': 2, 'order': 0, 'task': {'kind': 'stand'}}]}");
    assert_true(run_until_event(world, MF_EVENT_ARRIVED, 1200));
    assert_int_equal(count_events(world, MF_EVENT_VISITED), 2);
    assert_int_equal(squad(world, 0).orders, 3);
    assert_true(run_until_event(world, MF_EVENT_ATTACKED, 600));
    assert_between(agent(world, 0).position[0], 0, 220);
    assert_ok(mf_agent_remove(world, 20, &fault));
    assert_ok(mf_agent_set_task(world, 0, NULL, &fault));
    run_ticks(world, 1800);
    assert_formed(world, 700, 600, 60);
    mf_world_destroy(world);
}

TEST(a_squad_wavers_routs_rallies_and_takes_up_its_order)
{
    mf_world *world = scene_of(
        MOODY "'groups': [{'name': 'a', " MEN
              ", 'refuge': [60, 400]}], 'squads': [{'group': 'a', 'task': {'kind': 'arrive', "
              "'position': [800, 400]}}], 'script': [{'tick': 300, 'stimulus': {'position': [700, "
              "400], 'radius': 900, 'falloff': 0, 'amounts': {'fear': 45}}}, {'tick': 360, "
              "'stimulus': {'position': [700, 400], 'radius': 900, 'falloff': 0}}]}");
    assert_int_equal(run_until_event(world, MF_EVENT_WAVERED, 400), 301);
    float halt = squad(world, 0).position[0];
    run_ticks(world, 50);
    assert_near(squad(world, 0).position[0], halt, 0);
    assert_int_equal(run_until_event(world, MF_EVENT_ROUTED, 100), 361);
    assert_true(run_until_event(world, MF_EVENT_RALLIED, 600));
    assert_between(squad(world, 0).position[0], 0, 150);
    run_ticks(world, 1500);
    assert_formed(world, 800, 400, 60);
    mf_world_destroy(world);
}

TEST(squads_are_named_limited_and_removed)
{
    mf_world *world = scene_of(CALM "'groups': [{'count': 257}], 'squads': [{'name': 'left'}]}");
    mf_squad_id id = 0;
    assert_fails(mf_squad_add(world, "left", NULL, &id, &fault), MF_ERROR_INVALID, "another squad");
    assert_ok(mf_squad_add(world, "right", NULL, &id, &fault));
    for (mf_agent_id a = 0; a < MF_MAX_SQUAD_SIZE; a++)
        assert_ok(mf_agent_set_squad(world, a, id, &fault));
    assert_fails(mf_agent_set_squad(world, 256, id, &fault), MF_ERROR_LIMIT, "256");
    assert_ok(mf_agent_remove(world, 9, &fault));
    assert_ok(mf_agent_set_squad(world, 256, id, &fault));
    assert_ok(mf_agent_set_squad(world, 5, 0, &fault));
    run_ticks(world, 2);
    assert_true(squad(world, 0).count == 1 && squad(world, 1).count == 255);
    assert_ok(mf_squad_remove(world, 0, &fault));
    assert_int_equal(agent(world, 5).squad, MF_NO_SQUAD);
    assert_fails(mf_squad_find(world, "left", &id, &fault), MF_ERROR_NOT_FOUND, "left");
    assert_fails(mf_squad_set_task(world, 0, NULL, &fault), MF_ERROR_NOT_FOUND, "no squad 0");
    assert_ok(mf_squad_add(world, NULL, NULL, &id, &fault));
    assert_int_equal(id, 0);
    mf_world_destroy(world);
}

#define FOE(at)                                                                                    \
    "{'name': 'foe', 'solid': true, 'agents': [{'position': " at                                   \
    "}], 'task': {'kind': 'stand', 'hold': true}}"
#define ARMY "{'name': 'a', " MEN ", 'attitudes': {'foe': -1}, 'guard': {'spawn_time': 0}}"

static void attack(mf_world *world, mf_agent_id target)
{
    mf_task_def task = task_after(MF_TASK_ATTACK, target);
    assert_ok(mf_squad_set_task(world, 0, &task, &fault));
}

TEST(an_order_in_every_tick_takes_it_round_a_wall_as_one_order_does)
{
    uint64_t took[2];
    for (int repeats = 0; repeats < 2; repeats++) {
        mf_world *world = scene_of(
            CALM
            "'groups': [{'name': 'a', " MEN
            "}], 'squads': [{'group': 'a'}], 'obstacles': [{'rectangle': [390, 200, 20, 400]}]}");
        send(world, 700, 400, MF_UNSET);
        while (squad(world, 0).position[0] < 690 && mf_world_tick(world) < 3000) {
            if (repeats)
                send(world, 700, 400 + (float)(mf_world_tick(world) % 3), MF_UNSET);
            run_ticks(world, 1);
        }
        took[repeats] = mf_world_tick(world);
        mf_world_destroy(world);
    }
    assert_between(took[0], 1, 2000);
    assert_between(took[1], 1, 1.2 * (double)took[0]);
}

TEST(two_squads_that_are_sent_to_one_place_come_to_rest)
{
    for (int count = 4; count <= 25; count += 7) {
        mf_world *world = scene_of(
            CALM
            "'groups': [{'name': 'a', 'solid': true, 'speed': 50, 'count': %d, 'position': [300, "
            "300]}, {'name': 'b', 'solid': true, 'speed': 50, 'count': %d, 'position': [500, "
            "330]}], 'squads': [{'group': 'a', 'task': {'kind': 'arrive', 'position': [400, "
            "300]}}, {'group': 'b', 'task': {'kind': 'arrive', 'position': [400, 300]}}]}",
            count, count);
        run_ticks(world, 1500);
        for (int tick = 0; tick < 120; tick++) {
            run_ticks(world, 1);
            assert_formed(world, 400, 300, 100);
        }
        mf_world_destroy(world);
    }
}

TEST(it_marches_past_a_foe_beyond_a_moat_and_says_if_it_cannot_reach_its_target)
{
    for (int is_sealed = 0; is_sealed < 2; is_sealed++) {
        mf_world *world = scene_of(
            CALM "'groups': [" ARMY
                 ", " FOE("[400, 470]") "], 'squads': [{'group': 'a'}], 'obstacles': "
                                        "[{'rectangle': [0, 462, %d, 2], 'hides': false}]}",
            is_sealed ? 1000 : 900);
        if (is_sealed)
            attack(world, 20);
        else
            send(world, 800, 400, MF_UNSET);
        run_ticks(world, 1200);
        assert_between(mf_world_event_total(world, MF_EVENT_UNREACHABLE), is_sealed,
                       20 * is_sealed);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), is_sealed ? 0 : 20);
        mf_world_destroy(world);
    }
}

TEST(it_charges_from_afar_and_then_retreats_from_the_fight)
{
    mf_world *world =
        scene_of(CALM "'groups': [" ARMY ", " FOE("[900, 400]") "], 'squads': [{'group': 'a'}]}");
    attack(world, 20);
    assert_true(run_until_event(world, MF_EVENT_ATTACKED, 900));
    assert_int_equal(mf_world_event_total(world, MF_EVENT_STUCK), 0);
    run_ticks(world, 120);
    send(world, 600, 200, MF_UNSET);
    run_ticks(world, 900);
    assert_formed(world, 600, 200, 60);
    mf_world_destroy(world);
}

TEST(it_goes_back_to_the_ground_that_it_held_before_a_rout)
{
    mf_world *world =
        scene_of(MOODY "'groups': [{'name': 'a', " MEN
                       ", 'refuge': [700, 600]}], 'squads': [{'group': 'a', 'task': {'kind': "
                       "'stand', 'hold': true}}], 'script': [{'tick': 100, 'stimulus': "
                       "{'position': [50, 400], 'radius': 300, 'falloff': 0}}]}");
    run_ticks(world, 90);
    mf_squad_state before = squad(world, 0);
    assert_true(run_until_event(world, MF_EVENT_RALLIED, 900));
    assert_between(squad(world, 0).position[0], 300, 800);
    run_ticks(world, 900);
    assert_formed(world, before.position[0], before.position[1], 60);
    mf_world_destroy(world);
}

TEST(an_attack_waits_while_it_wavers_and_ends_when_the_target_joins_it)
{
    mf_world *world =
        scene_of(MOODY "'groups': [" ARMY ", " FOE("[600, 400]") "], 'squads': [{'group': 'a'}]}");
    attack(world, 20);
    mf_task_def next = task_toward(MF_TASK_ARRIVE, 800, 100);
    assert_ok(mf_squad_queue_task(world, 0, &next, &fault));
    for (int tick = 0; tick < 300; tick++) {
        give_scores(world, (mf_agent_id)tick % 20, 0, 0, 40, 0);
        run_ticks(world, 1);
    }
    assert_between(squad(world, 0).position[0], 100, 200);
    assert_true(run_until_event(world, MF_EVENT_ATTACKED, 1200));
    assert_ok(mf_agent_convert(world, 20, 0, &fault));
    run_ticks(world, 900);
    assert_formed(world, 800, 100, 60);
    mf_world_destroy(world);
}

TEST(a_member_that_cannot_come_neither_holds_it_up_nor_arrives)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'name': 'a', " MEN
                      ", 'agents': [{'position': [100, 100]}, {'position': [60, 400], 'speed': "
                      "0}]}], 'squads': [{'group': 'a'}], 'obstacles': [{'wall': [[80, 80], [120, "
                      "80], [120, 120], [80, 120], [80, 80]]}]}");
    send(world, 700, 400, MF_UNSET);
    run_ticks(world, 1500);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 20);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_UNREACHABLE), 1);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_arrives_formed_and_facing_its_way),
        cmocka_unit_test(a_squad_moves_at_the_speed_of_its_slowest),
        cmocka_unit_test(it_outlives_its_members_one_by_one_and_closes_its_ranks),
        cmocka_unit_test(a_step_back_keeps_its_facing_and_a_march_back_turns_it),
        cmocka_unit_test(a_squad_goes_through_a_door_and_rests_in_a_corner),
        cmocka_unit_test(a_file_turns_round_in_a_corridor_by_dealing_its_slots_again),
        cmocka_unit_test(two_squads_pass_through_each_other_and_keep_their_members),
        cmocka_unit_test(its_queue_runs_in_order_and_an_own_task_comes_first),
        cmocka_unit_test(a_squad_wavers_routs_rallies_and_takes_up_its_order),
        cmocka_unit_test(squads_are_named_limited_and_removed),
        cmocka_unit_test(an_order_in_every_tick_takes_it_round_a_wall_as_one_order_does),
        cmocka_unit_test(two_squads_that_are_sent_to_one_place_come_to_rest),
        cmocka_unit_test(
            it_marches_past_a_foe_beyond_a_moat_and_says_if_it_cannot_reach_its_target),
        cmocka_unit_test(it_charges_from_afar_and_then_retreats_from_the_fight),
        cmocka_unit_test(it_goes_back_to_the_ground_that_it_held_before_a_rout),
        cmocka_unit_test(an_attack_waits_while_it_wavers_and_ends_when_the_target_joins_it),
        cmocka_unit_test(a_member_that_cannot_come_neither_holds_it_up_nor_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
