/* The steering behaviors, paths, patrols and tours, and a driven agent. */
#include "harness/roles.h"

static mf_world *lone_agent(float x, float y, float heading)
{
    mf_world *world = world_with(walled(2000, 2000), idle_group());
    place(world, 0, x, y, heading);
    return world;
}

static void give(mf_world *world, mf_agent_id id, mf_task_def task)
{
    assert_ok(mf_agent_set_task(world, id, &task, &fault));
}

TEST(seek_passes_through_its_target_again_and_again_and_arrive_stops_there)
{
    mf_world *world = lone_agent(1000, 1000, 180);
    give(world, 0, task_toward(MF_TASK_SEEK, 1200, 1000));
    int passes = 0;
    bool was_near = false;
    for (int tick = 0; tick < 400; tick++) {
        run_ticks(world, 1);
        bool is_near = distance_to(world, 0, 1200, 1000) < 3;
        passes += is_near && !was_near;
        was_near = is_near;
    }
    assert_true(passes >= 3 && speed_of(agent(world, 0)) > 30);
    assert_int_equal(agent(world, 0).state, MF_STATE_SEEK);

    give(world, 0, task_toward(MF_TASK_ARRIVE, 1000, 900));
    run_ticks(world, 400);
    assert_between(distance_to(world, 0, 1000, 900), 0, 20);
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 1);
    mf_world_destroy(world);
}

TEST(flee_runs_until_it_is_out_of_range)
{
    mf_world *world = lone_agent(1000, 1000, 10);
    mf_task_def task = task_toward(MF_TASK_FLEE, 1050, 1000);
    task.pace = 2;
    give(world, 0, task);
    run_ticks(world, 60);
    assert_int_equal(agent(world, 0).state, MF_STATE_FLEE);
    assert_near(speed_of(agent(world, 0)), 240, 0.1);
    run_ticks(world, 60);
    assert_true(distance_to(world, 0, 1050, 1000) > 300);
    assert_int_equal(agent(world, 0).state, MF_STATE_ROAM);
    mf_world_destroy(world);
}

static int ticks_to_catch(mf_task_kind kind)
{
    mf_world *world = lone_agent(600, 1000, 0);
    place(world, 0, 1000, 600, 0);
    assert_ok(mf_agent_drive(world, 1, 0, 90, &fault));
    give(world, 0, task_after(kind, 1));
    int tick = 0;
    for (; distance_between(world, 0, 1) > 8 && tick < 900; tick++)
        run_ticks(world, 1);
    assert_int_equal(agent(world, 0).target, 1);
    mf_world_destroy(world);
    return tick;
}

TEST(intercept_takes_the_least_time_and_pursuit_beats_seek)
{
    /* (120 t)^2 = 400^2 + (400 - 90 t)^2 at t = 3.42 s. */
    assert_near(ticks_to_catch(MF_TASK_INTERCEPT), 205, 6);
    assert_true(ticks_to_catch(MF_TASK_PURSUE) < ticks_to_catch(MF_TASK_SEEK) - 10);
}

TEST(evade_leaves_the_path_of_what_flee_only_runs_before)
{
    double aside[2];
    for (int evades = 0; evades < 2; evades++) {
        mf_world *world = lone_agent(1000, 1010, 0);
        place(world, 0, 800, 1000, 0);
        assert_ok(mf_agent_drive(world, 1, 200, 0, &fault));
        give(world, 0, task_after(evades ? MF_TASK_EVADE : MF_TASK_FLEE, 1));
        run_ticks(world, 60);
        aside[evades] = (double)agent(world, 0).position[1] - 1000;
        mf_world_destroy(world);
    }
    assert_true(aside[1] > 3 * aside[0]);
}

TEST(arriving_at_an_agent_keeps_pace_and_ends_when_that_is_gone)
{
    mf_world *world = lone_agent(800, 1000, 0);
    place(world, 0, 1000, 1000, 0);
    assert_ok(mf_agent_drive(world, 1, 50, 0, &fault));
    give(world, 0, task_after(MF_TASK_ARRIVE, 1));
    run_ticks(world, 400);
    assert_between(distance_between(world, 0, 1), 10, 20);
    assert_ok(mf_agent_drive(world, 1, 0, 0, &fault));
    run_ticks(world, 60);
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_int_equal(count_events(world, MF_EVENT_ARRIVED), 1);
    assert_ok(mf_agent_remove(world, 1, &fault));
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).state, MF_STATE_ROAM);
    mf_world_destroy(world);
}

/* The indices of the points visited, as digits; letters for those that cannot be reached. */
static void assert_visits(mf_world *world, int ticks, const char *wanted)
{
    char visits[64] = "";
    run_watched(world, ticks);
    size_t count = 0;
    for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e) && count < strlen(wanted) + 1;)
        if (e.type == MF_EVENT_VISITED || e.type == MF_EVENT_UNREACHABLE)
            visits[count++] = "0123abcd"[e.type == MF_EVENT_VISITED ? e.other : 4 + e.other];
    assert_string_equal(visits, wanted);
}

static const float square[] = {900, 900, 1100, 900, 1100, 1050, 900, 1050};

TEST(a_path_goes_in_order_round_walls_and_ends_at_its_last_point)
{
    mf_world *world = lone_agent(1000, 1100, 0);
    add_wall(world, 1000, 800, 1000, 1000);
    give(world, 0, task_along(MF_TASK_PATH, square, 4));
    assert_visits(world, 900, "0123");
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 1);
    mf_world_destroy(world);
}

TEST(a_patrol_starts_at_the_nearest_pauses_and_skips_what_it_cannot_reach)
{
    mf_world *world = lone_agent(1120, 1100, 270);
    add_obstacle(world, MF_SHAPE_CIRCLE, square, 1);
    mf_task_def task = task_along(MF_TASK_PATROL, square, 4);
    task.pause = 1;
    give(world, 0, task);
    run_ticks(world, 50);
    assert_near(speed_of(agent(world, 0)), 0, 0);
    assert_visits(world, 800, "23a12");
    mf_world_destroy(world);
}

TEST(a_tour_takes_the_nearest_not_yet_visited_and_starts_over)
{
    mf_world *world = lone_agent(1120, 1100, 270);
    give(world, 0, task_along(MF_TASK_TOUR, square, 4));
    assert_visits(world, 680, "21030321");
    mf_world_destroy(world);
}

TEST(close_points_are_still_visited_one_at_a_time)
{
    mf_world *world = lone_agent(1000, 1000, 0);
    give(world, 0, task_along(MF_TASK_PATROL, (const float[]){1000, 1000, 1010, 1000}, 2));
    run_ticks(world, 600);
    assert_between(mf_world_event_total(world, MF_EVENT_VISITED), 5, 60);
    mf_world_destroy(world);
}

TEST(a_path_keeps_its_progress_through_a_change_of_pace_and_another_order)
{
    mf_world *world = lone_agent(900, 900, 0);
    mf_task_def task = task_along(MF_TASK_PATH, square, 4);
    assert_ok(mf_group_set_task(world, 0, &task, &fault));
    assert_visits(world, 120, "01");
    assert_ok(mf_group_get_task(world, 0, &task, sizeof task, &fault));
    task.pace = 2;
    assert_ok(mf_group_set_task(world, 0, &task, &fault));
    give(world, 0, task_of(MF_TASK_STAND));
    assert_visits(world, 60, "");
    assert_ok(mf_agent_set_task(world, 0, NULL, &fault));
    assert_visits(world, 300, "23");
    double none = 0;
    assert_fails(mf_world_set_setting(world, "groups.group1.task", &none, 1, &fault),
                 MF_ERROR_INVALID, "cannot be set by its path");
    assert_fails(mf_world_set_setting(world, "groups.group1.guard.reach", &none, 1, &fault),
                 MF_ERROR_NOT_FOUND, "the group has no guard");
    mf_world_destroy(world);
}

TEST(a_single_point_is_visited_once)
{
    for (mf_task_kind kind = MF_TASK_PATH; kind <= MF_TASK_TOUR; kind++) {
        mf_world *world = lone_agent(1000, 1000, 0);
        give(world, 0, task_along(kind, square, 1));
        assert_visits(world, 400, "0");
        assert_near(speed_of(agent(world, 0)), 0, 0);
        mf_world_destroy(world);
    }
}

TEST(a_driven_agent_obeys_at_once_whatever_it_feels_and_walls_stop_it)
{
    mf_world *world = world_with(dynamic_world(), solid_group());
    place(world, 0, 100, 300, 0);
    place(world, 0, 100, 200, 0);
    give(world, 1, task_of(MF_TASK_STAND));
    add_wall(world, 0, 100, 800, 100);
    assert_ok(mf_agent_drive(world, 0, 0, -300, &fault));
    stimulate(world, 100, 290, 20, MF_FEAR);
    run_watched(world, 5);
    assert_near(agent(world, 0).velocity[1], -300, 0.1);
    assert_int_equal(agent(world, 0).role, MF_ROLE_PLAYER);
    run_watched(world, 300);
    assert_near(agent(world, 0).position[1], 104, 0.1);

    assert_ok(mf_agent_set_goal(world, 0, 400, 400, 10, &fault));
    run_ticks(world, 600);
    assert_int_equal(agent(world, 0).goal_status, MF_GOAL_ARRIVED);
    mf_world_destroy(world);
}

TEST(an_own_task_comes_before_the_groups_and_that_before_its_goal)
{
    mf_world *world = lone_agent(1000, 1000, 0);
    assert_ok(mf_world_set_setting(world, "groups.group1.goal.position",
                                   (const double[]){1000, 800}, 2, &fault));
    mf_task_def task = task_toward(MF_TASK_ARRIVE, 800, 1000);
    assert_ok(mf_group_set_task(world, 0, &task, &fault));
    task.position[0] = 1200;
    assert_ok(mf_schedule_task(world, 300, 0, &task, &fault));
    assert_ok(mf_schedule_task(world, 600, 0, NULL, &fault));
    assert_ok(mf_schedule_task(world, 601, 7, &task, &fault));
    static const float wanted[] = {800, 1200, 800};
    for (size_t i = 0; i < MF_COUNT_OF(wanted); i++) {
        run_ticks(world, 300);
        assert_between(distance_to(world, 0, wanted[i], 1000), 0, 20);
    }
    assert_ok(mf_group_set_task(world, 0, NULL, &fault));
    run_ticks(world, 300);
    assert_between(distance_to(world, 0, 1000, 800), 0, 40);
    assert_fails(mf_group_get_task(world, 0, &task, sizeof task, &fault), MF_ERROR_NOT_FOUND,
                 "has no task");
    mf_world_destroy(world);
}

TEST(a_bad_task_is_named_and_changes_nothing)
{
    mf_world *world = lone_agent(1000, 1000, 0);
    const struct {
        mf_task_def task;
        const char *words;
    } cases[] = {{task_of(MF_TASK_SEEK), "must give the target"},
                 {task_toward(MF_TASK_ROAM, 1, 1), "kind is roam"},
                 {task_toward(MF_TASK_SEEK, 1, 3000), "inside the world"},
                 {task_of(MF_TASK_PATROL), "points has 0"},
                 {task_along(MF_TASK_TOUR, square, 33), "must have 1 to 32"},
                 {task_along(MF_TASK_PATH, NULL, 1), "points is NULL"},
                 {task_along(MF_TASK_PATH, (const float[]){1, 1, NAN, 1}, 2), "points[1] is"}};
    uint64_t hash = mf_world_hash(world);
    for (size_t c = 0; c < MF_COUNT_OF(cases); c++) {
        assert_fails(mf_agent_set_task(world, 0, &cases[c].task, &fault), MF_ERROR_INVALID,
                     cases[c].words);
        assert_fails(mf_group_set_task(world, 0, &cases[c].task, &fault), MF_ERROR_INVALID,
                     cases[c].words);
    }
    assert_fails(mf_agent_drive(world, 0, NAN, 0, &fault), MF_ERROR_INVALID, "velocity");
    assert_fails(mf_agent_appoint(world, 0, true, &fault), MF_ERROR_INVALID, "needs leaders");
    assert_fails(mf_group_alert(world, 0, 1, 1, &fault), MF_ERROR_NOT_FOUND, "has no guard");
    assert_int_equal(mf_world_hash(world), hash);
    mf_world_destroy(world);
}

TEST(a_stroll_keeps_to_its_area_and_to_where_it_can_go_and_pauses)
{
    mf_world *world = scene_of(IN_METERS(
        40, 20) "'obstacles': [{'wall': [[20, 0], [20, 20]]}], "
                "'groups': [{'preset': 'pedestrian', 'count': 20, 'area': [10, 5, 9, 10], 'task': "
                "{'kind': 'stroll', 'area': [10, 5, 20, 10], 'pause': 2}}]}");
    uint32_t standing = 0;
    uint32_t at_the_wall = 0;
    for (int second = 0; second < 100; second++) {
        run_ticks(world, 30);
        for (mf_agent_id id = 0; id < 20; id++) {
            mf_agent_state a = agent(world, id);
            assert_int_equal(a.state, MF_STATE_STROLL);
            assert_true(a.position[0] > 9 && a.position[1] > 4 && a.position[1] < 16);
            standing += speed_of(a) < 0.1;
            at_the_wall += a.position[0] > 19.7F;
        }
    }
    assert_between(standing, 400, 900);
    assert_between(at_the_wall, 0, 50);
    mf_world_destroy(world);
}

TEST(each_stroller_visits_the_points_in_an_order_of_its_own)
{
    mf_world *world =
        scene_of(CALM "'groups': [{'count': 6, 'position': [500, 400], 'task': {'kind': "
                      "'stroll', 'points': [[300, 300], [700, 300], [700, 500], [300, 500]]}}]}");
    run_ticks(world, 3000);
    uint32_t orders[6] = {0};
    uint32_t visits[6] = {0};
    for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
        if (e.type != MF_EVENT_VISITED || visits[e.agent]++ >= 10)
            continue;
        assert_true(visits[e.agent] == 1 || e.other != orders[e.agent] % 4);
        orders[e.agent] = 4 * orders[e.agent] + e.other;
    }
    for (size_t a = 0; a < 6; a++) {
        assert_true(visits[a] >= 10);
        for (size_t b = 0; b < a; b++)
            assert_int_not_equal(orders[a], orders[b]);
    }
    mf_world_destroy(world);
}

TEST(an_emotion_s_task_holds_while_it_shows_and_the_path_then_goes_on)
{
    mf_world *world = scene_of(
        MOODY
        "'groups': [{'agents': [{'position': [100, 100]}], 'task': {'kind': "
        "'path', 'points': [[200, 100], [900, 100]]}, 'temperament': {'half_life': 1000}, "
        "'effects': "
        "{'anger': {'speed': 1, 'task': {'kind': 'path', 'points': [[300, 400], [300, 600]]}}}}]}");
    run_ticks(world, 90);
    stimulate(world, 300, 90, 100, MF_ANGER);
    give_scores(world, 0, 100, 0, 0, 0);
    run_ticks(world, 400);
    assert_true(distance_to(world, 0, 300, 600) < 21);
    mf_world_clear_events(world);
    give_scores(world, 0, 0, 0, 0, 0);
    run_ticks(world, 600);
    assert_true(distance_to(world, 0, 900, 100) < 21);
    assert_int_equal(count_events(world, MF_EVENT_VISITED), 1);
    mf_world_destroy(world);
    assert_fails(try_scene_of(CALM "'groups': [{'effects': {'nature': {'task': {}}}}]}"),
                 MF_ERROR_INVALID, "effects.nature.task: only an emotion can have a task");
}

TEST(one_who_stood_goes_back_to_its_post_after_a_flight_or_an_emotion_s_task)
{
    static const char *const keys[] = {
        "'solid': true", "'guard': {'spawn_time': 0}",
        "'effects': {'fear': {'task': {'kind': 'arrive', 'position': [800, 700]}}}"};
    for (size_t i = 0; i < MF_COUNT_OF(keys); i++) {
        mf_world *world =
            scene_of(MOODY "'groups': [{'agents': [{'position': [500, 400]}], 'task': "
                           "{'kind': 'stand'}, %s}]}",
                     keys[i]);
        run_ticks(world, 30);
        mf_agent_state post = agent(world, 0);
        stimulate(world, 490, 400, 100, MF_FEAR);
        run_ticks(world, 90);
        assert_true(distance_to(world, 0, 500, 400) > 100);
        run_ticks(world, 1200);
        assert_true(distance_to(world, 0, post.position[0], post.position[1]) < 1);
        mf_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seek_passes_through_its_target_again_and_again_and_arrive_stops_there),
        cmocka_unit_test(flee_runs_until_it_is_out_of_range),
        cmocka_unit_test(intercept_takes_the_least_time_and_pursuit_beats_seek),
        cmocka_unit_test(evade_leaves_the_path_of_what_flee_only_runs_before),
        cmocka_unit_test(arriving_at_an_agent_keeps_pace_and_ends_when_that_is_gone),
        cmocka_unit_test(a_path_goes_in_order_round_walls_and_ends_at_its_last_point),
        cmocka_unit_test(a_patrol_starts_at_the_nearest_pauses_and_skips_what_it_cannot_reach),
        cmocka_unit_test(a_tour_takes_the_nearest_not_yet_visited_and_starts_over),
        cmocka_unit_test(close_points_are_still_visited_one_at_a_time),
        cmocka_unit_test(a_path_keeps_its_progress_through_a_change_of_pace_and_another_order),
        cmocka_unit_test(a_single_point_is_visited_once),
        cmocka_unit_test(a_driven_agent_obeys_at_once_whatever_it_feels_and_walls_stop_it),
        cmocka_unit_test(an_own_task_comes_before_the_groups_and_that_before_its_goal),
        cmocka_unit_test(a_bad_task_is_named_and_changes_nothing),
        cmocka_unit_test(a_stroll_keeps_to_its_area_and_to_where_it_can_go_and_pauses),
        cmocka_unit_test(each_stroller_visits_the_points_in_an_order_of_its_own),
        cmocka_unit_test(an_emotion_s_task_holds_while_it_shows_and_the_path_then_goes_on),
        cmocka_unit_test(one_who_stood_goes_back_to_its_post_after_a_flight_or_an_emotion_s_task),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
