/* Stances, attacks and queues for single agents, and what leaders and formations keep to. */
#include "harness/roles.h"

#define SOLDIER                                                                                    \
    "'count': 1, 'position': [100, 400], 'heading': 0, 'solid': true, 'attitudes': {'red': -1}"

static mf_world *road_with_foes(const char *role, const char *stance)
{
    return scene_of(CALM
                    "'groups': [{" SOLDIER
                    "%s}, {'name': 'red', 'solid': true, 'speed': 0, 'agents': [{'position': [300, "
                    "411]}, {'position': [500, 450]}]}], 'script': [{'tick': 0, 'order': 0, "
                    "'task': {'kind': 'arrive', 'position': [900, 400], 'stance': '%s'}}]}",
                    role, stance);
}

/* Removes whoever is struck, and returns a bit for each. */
static uint32_t fight_to_the_death(mf_world *world, int ticks)
{
    uint32_t struck = 0;
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1);
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            if (e.type != MF_EVENT_ATTACKED && e.type != MF_EVENT_CAUGHT)
                continue;
            struck |= 1U << e.other;
            (void)mf_agent_remove(world, e.other, NULL);
        }
    }
    return struck;
}

TEST(a_stance_decides_whom_an_agent_fights_on_its_way)
{
    const char *const roles[] = {"", ", 'guard': {'spawn_time': 0}", ", 'predator': {'rest': 0.5}"};
    const char *const stances[] = {"aggressive", "defensive", "passive", "usual"};
    for (size_t r = 0; r < 3; r++) {
        for (size_t s = 0; s < 4; s++) {
            mf_world *world = road_with_foes(roles[r], stances[s]);
            const uint32_t wanted[] = {6, r == 2 ? 0 : 2, 0, r ? 6 : 0};
            assert_int_equal(fight_to_the_death(world, 900), wanted[s]);
            assert_between(distance_to(world, 0, 900, 400), 0, 20);
            mf_world_destroy(world);
        }
    }
}

TEST(an_attack_keeps_to_its_target_and_the_queue_goes_on)
{
    const char *const kinds[] = {"attack", "pursue"};
    for (size_t k = 0; k < 2; k++) {
        mf_world *world = scene_of(
            CALM "'groups': [{" SOLDIER
                 ", 'guard': {}}, {'name': 'red', 'speed': 0, 'agents': [{'position': [130, 400]}, "
                 "{'position': [400, 400]}]}], 'script': [{'tick': 0, 'order': 0, 'task': {'kind': "
                 "'%s', 'agent': 2}}, {'tick': 0, 'order': 0, 'queue': true, 'task': {'kind': "
                 "'arrive', 'position': [400, 100]}}, {'tick': 0, 'order': 0, 'queue': true, "
                 "'task': {'kind': 'stand', 'pause': 1}}, {'tick': 0, 'order': 0, 'queue': true, "
                 "'task': {'kind': 'path', 'points': [[600, 100], [600, 300]], 'facing': 180}}]}",
            kinds[k]);
        assert_int_equal(agent(world, 0).orders, 4);
        assert_int_equal(fight_to_the_death(world, 260), 4);
        assert_true(run_until_event(world, MF_EVENT_ARRIVED, 300));
        run_ticks(world, 50);
        assert_between(distance_to(world, 0, 400, 100), 0, 20);
        run_ticks(world, 400);
        assert_between(distance_to(world, 0, 600, 300), 0, 20);
        assert_near(agent(world, 0).direction[0], -1, 0.01);
        assert_int_equal(agent(world, 0).orders, 1);
        mf_world_destroy(world);
    }
}

static void send(mf_world *world, bool by_task, float x)
{
    mf_task_def task = task_toward(MF_TASK_ARRIVE, x, 400);
    task.radius = 10;
    assert_ok(by_task ? mf_agent_set_task(world, 0, &task, &fault)
                      : mf_agent_set_goal(world, 0, x, 400, 10, &fault));
    run_ticks(world, 300);
}

TEST(a_guard_that_was_sent_somewhere_fights_there_and_can_retreat)
{
    for (int by_task = 0; by_task < 2; by_task++) {
        mf_world *world =
            scene_of(CALM "'groups': [{" SOLDIER
                          ", 'guard': {'spawn_time': 0}}, {'name': 'red', 'speed': 0}]}");
        send(world, by_task, 400);
        place(world, 1, agent(world, 0).position[0] + 12, 400, 0);
        run_ticks(world, 600);
        assert_int_equal(count_events(world, MF_EVENT_ATTACKED), 10);
        send(world, by_task, 100);
        assert_between(distance_to(world, 0, 100, 400), 0, 10);
        mf_world_destroy(world);
    }
}

TEST(a_sentry_goes_back_to_its_post_and_faces_its_way)
{
    const char *const tasks[] = {"'stand'", "'arrive', 'position': [100, 400]"};
    for (size_t t = 0; t < 2; t++) {
        mf_world *world =
            scene_of(CALM "'groups': [{" SOLDIER
                          ", 'view': {'radius': 250, 'angle': 120}, 'guard': {'hearing': 0}, "
                          "'task': {'kind': %s, 'facing': 0}}, {'name': 'red', 'count': 1, "
                          "'position': [320, 400], 'speed': 0}], 'script': [{'tick': 240, "
                          "'remove': 1}, {'tick': 600, 'spawn': 'red', 'position': [200, 400]}]}",
                     tasks[t]);
        run_ticks(world, 599);
        assert_between(distance_to(world, 0, 100, 400), 0, 20);
        assert_true(run_until_event(world, MF_EVENT_SPOTTED, 30));
        mf_world_destroy(world);
    }
}

TEST(a_path_that_gets_more_points_goes_on)
{
    mf_world *world = scene_of(
        CALM
        "'groups': [{'agents': [{'position': [100, 100], 'task': {'kind': 'path', 'points': [[200, "
        "100], [400, 100], [600, 100]]}}]}], 'script': [{'tick': 200, 'order': 0, 'task': {'kind': "
        "'path', 'points': [[200, 100], [400, 100], [600, 100], [600, 300]]}}]}");
    run_ticks(world, 900);
    uint32_t visits = 0;
    for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);)
        if (e.type == MF_EVENT_VISITED)
            assert_int_equal(e.other, visits++);
    assert_int_equal(visits, 4);
    mf_world_destroy(world);
}

TEST(followers_rest_near_a_leader_who_stands_at_a_wall)
{
    const char *const scenes[] = {
        "'groups': [{'name': 'player', 'count': 1, 'position': [10, 400], 'heading': 0, 'speed': "
        "0}, {'count': 1, 'position': [300, 420], 'leaders': {'groups': 'player'}}]}",
        "'groups': [{'solid': true, 'agents': [{'position': [400, 400], 'heading': 0, 'leader': "
        "true}], 'count': 8, 'area': [360, 420, 80, 80], 'formation': {'shape': 'circle'}, 'task': "
        "{'kind': 'stand'}}], 'obstacles': [{'rectangle': [250, 312, 300, 80]}]}"};
    for (size_t s = 0; s < 2; s++) {
        mf_world *world = scene_of(CALM "%s", scenes[s]);
        run_ticks(world, 600);
        for (mf_agent_id id = 1; id < mf_world_agent_count(world); id++) {
            assert_between(distance_between(world, 0, id), 0, 100);
            assert_near(speed_of(agent(world, id)), 0, 0);
        }
        mf_world_destroy(world);
    }
}

TEST(a_leader_does_not_outrun_its_formation)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'speed': 30, 'agents': [{'position': [150, 300], 'leader': "
                      "true}], 'count': 6, 'area': [40, 260, 80, 80], 'heading': 0, 'formation': "
                      "{}, 'task': {'kind': 'arrive', 'position': [990, 300], 'pace': 2}}]}");
    run_ticks(world, 1200);
    assert_between(agent(world, 0).position[0], 800, 990);
    for (mf_agent_id id = 1; id < 7; id++)
        assert_between(distance_between(world, 0, id), 0, 80);
    mf_world_destroy(world);
}

TEST(a_file_goes_back_through_a_corridor_with_no_room_to_pass)
{
    for (int width = 13; width <= 25; width += 3) {
        mf_world *world = scene_of(
            CALM "'groups': [{'name': 'file', 'solid': true, 'heading': 0, 'agents': [{'position': "
                 "[300, 206], 'leader': true}, {'position': [280, 206]}, {'position': [260, 206]}, "
                 "{'position': [240, 206]}], 'formation': {'shape': 'column'}, 'task': {'kind': "
                 "'arrive', 'position': [900, 206]}}], 'obstacles': [{'wall': [[0, 200], [1000, "
                 "200]]}, {'wall': [[0, %d], [1000, %d]]}], 'script': [{'tick': 180, 'set': "
                 "'groups.file.task.position', 'to': [200, 206]}]}",
            200 + width, 200 + width);
        assert_between(run_until_event(world, MF_EVENT_ARRIVED, 900), 181, 180 + 480);
        mf_world_destroy(world);
    }
}

TEST(a_leader_s_order_passes_to_its_heir_and_a_new_leader_gets_followers)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'solid': true, 'count': 11, 'area': [100, 300, 60, 200], "
                      "'formation': {'shape': 'line'}, 'task': {'kind': 'stand'}, 'agents': "
                      "[{'position': [180, 400], 'leader': true, 'task': {'kind': 'arrive', "
                      "'position': [800, 400]}}]}], 'script': [{'tick': 100, 'remove': 0}]}");
    run_ticks(world, 900);
    mf_agent_state heir = first_in_role(world, MF_ROLE_LEADER);
    assert_between(distance_to(world, heir.id, 800, 400), 0, 20);
    mf_agent_id wing = heir.id;
    for (mf_agent_id id = 1; id < 12; id++)
        wing = distance_between(world, heir.id, id) > distance_between(world, heir.id, wing) ? id
                                                                                             : wing;
    assert_ok(mf_agent_appoint(world, wing, true, &fault));
    run_ticks(world, 2);
    uint32_t followers = 0;
    for (mf_agent_id id = 1; id < 12; id++)
        followers += agent(world, id).leader == wing;
    assert_between(followers, 1, 5);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stance_decides_whom_an_agent_fights_on_its_way),
        cmocka_unit_test(an_attack_keeps_to_its_target_and_the_queue_goes_on),
        cmocka_unit_test(a_guard_that_was_sent_somewhere_fights_there_and_can_retreat),
        cmocka_unit_test(a_sentry_goes_back_to_its_post_and_faces_its_way),
        cmocka_unit_test(a_path_that_gets_more_points_goes_on),
        cmocka_unit_test(followers_rest_near_a_leader_who_stands_at_a_wall),
        cmocka_unit_test(a_leader_does_not_outrun_its_formation),
        cmocka_unit_test(a_file_goes_back_through_a_corridor_with_no_room_to_pass),
        cmocka_unit_test(a_leader_s_order_passes_to_its_heir_and_a_new_leader_gets_followers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
