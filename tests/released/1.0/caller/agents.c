/* Agents, goals, events, queries, insight and the schedule. */
#include "caller.h"

TEST(agents_are_spawned_read_and_removed)
{
    DEF(mf_spawn_def, def);
    def.count = 3;
    def.user_value = 1ULL << 40;
    memcpy(def.area, (float[]){100, 200, 50, 50}, sizeof def.area);
    assert_ok(mf_agent_spawn(world, &def, NULL, &fault));
    assert_ok(mf_agent_remove(world, 1, &fault));
    assert_int_equal(mf_agent_remove(world, 1, NULL), MF_ERROR_NOT_FOUND);
    assert_int_equal(mf_world_agent_count(world), 2);

    mf_agent_state states[3];
    mf_pose poses[3];
    assert_int_equal(mf_world_read_agents(world, states, 3, sizeof *states), 2);
    assert_int_equal(mf_world_read_poses(world, poses, 3, sizeof *poses), 2);
    for (int i = 0; i < 2; i++) {
        assert_in_range((int)states[i].position[1], 200, 250);
        assert_int_equal(states[i].leader, MF_NO_AGENT);
        assert_int_equal(states[i].user_value, def.user_value);
        assert_int_equal(poses[i].id, states[i].id);
        assert_int_equal(poses[i].user_value, def.user_value);
        assert_point(poses[i].position, states[i].position[0], states[i].position[1]);
    }

    mf_event events[5];
    assert_ok(mf_world_reserve_events(world, 5000, &fault));
    assert_int_equal(mf_world_poll_events(world, events, 5, sizeof *events), 4);
    assert_string_equal(mf_event_name(events[2].type), "spawned");
    assert_int_equal(events[3].type, MF_EVENT_REMOVED);
    assert_int_equal(events[3].agent, 1);
    assert_int_equal(events[3].user_value, def.user_value);
    add_agent(world, BIRDS, 10, 10);
    mf_world_clear_events(world);
    assert_int_equal(mf_world_poll_events(world, events, 5, sizeof *events), 0);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_SPAWNED), 4);
    assert_int_equal(mf_world_dropped_event_count(world), 0);
}

TEST(the_host_moves_an_agent)
{
    mf_agent_id bird = add_agent(world, BIRDS, 100, 100);
    assert_ok(mf_agent_set_user_value(world, bird, 42, &fault));
    assert_ok(mf_agent_teleport(world, bird, 400, 300, MF_UNSET, &fault));
    assert_ok(mf_agent_drive(world, bird, 0, 60, &fault));
    run(world, 10);
    mf_agent_state state = agent_of(world, bird);
    assert_about(state.position[0], 400);
    assert_about(state.position[1], 310);
    assert_int_equal(state.role, MF_ROLE_PLAYER);
    assert_int_equal(state.state, MF_STATE_DRIVEN);
    assert_int_equal(state.user_value, 42);
    assert_ok(mf_agent_knock(world, bird, 200, 0, &fault));
    run(world, 60);
    assert_in_range((int)agent_of(world, bird).position[0], 420, 460);
}

TEST(an_agent_reaches_its_goal)
{
    mf_agent_id bird = add_agent(world, BIRDS, 100, 300);
    assert_ok(mf_agent_set_goal(world, bird, 400, 300, 25, &fault));
    run(world, 1);
    assert_int_equal(agent_of(world, bird).goal_status, MF_GOAL_AHEAD);
    float route[4];
    assert_int_equal(mf_agent_read_route(world, bird, route, 2), 1);
    assert_about(route[0], 400);
    assert_int_equal(wait_for(world, MF_EVENT_ARRIVED).agent, bird);
    mf_agent_state state = agent_of(world, bird);
    assert_int_equal(state.goal_status, MF_GOAL_ARRIVED);
    assert_point(state.goal, 400, 300);
    assert_about(state.goal_radius, 25);
    assert_ok(mf_agent_clear_goal(world, bird, &fault));
    run(world, 1);
    assert_int_equal(agent_of(world, bird).goal_status, MF_GOAL_NONE);
}

TEST(queries_and_metrics_find_agents)
{
    add_agent(world, BIRDS, 100, 100);
    add_agent(world, BIRDS, 130, 100);
    add_agent(world, add_group(world, "geese"), 500, 400);
    mf_agent_id ids[3];
    assert_int_equal(mf_world_agents_in_circle(world, BIRDS, 100, 100, 50, NULL, 0), 2);
    assert_int_equal(mf_world_agents_in_box(world, MF_NO_GROUP, 450, 350, 99, 99, ids, 3), 1);
    assert_int_equal(ids[0], 2);
    assert_int_equal(mf_world_nearest_agents(world, MF_NO_GROUP, 140, 100, INFINITY, ids, 3), 3);
    assert_memory_equal(ids, ((mf_agent_id[]){1, 0, 2}), sizeof ids);

    mf_metrics metrics[2];
    assert_ok(mf_world_measure(world, metrics, 2, sizeof *metrics, &fault));
    assert_about(metrics[0].polarization, 1);
    assert_about(metrics[0].mean_speed, 120);
    assert_about(metrics[0].nearest_distance, 30);
    assert_int_equal(metrics[0].clusters, 1);
    assert_int_equal(metrics[0].emotions[MF_NATURE], 2);
    assert_int_equal(metrics[1].agents, 1);
}

TEST(insight_explains_an_agent)
{
    static const float scores[MF_SCORE_COUNT] = {10, 20, 40, 30};
    mf_agent_id bird = add_agent(world, BIRDS, 400, 300);
    mf_agent_id mate = add_agent(world, BIRDS, 420, 310);
    assert_ok(mf_agent_set_scores(world, bird, scores, &fault));
    assert_ok(mf_agent_set_steering_force(world, bird, 0, 100, &fault));
    mf_insight insight;
    assert_ok(mf_agent_get_insight(world, bird, &insight, sizeof insight, &fault));
    assert_int_equal(insight.pattern, 1331 + 2 * 121 + 4 * 11 + 3);
    assert_int_equal(insight.answer, MF_FEAR);
    assert_true(insight.pulls[MF_PULL_HOST][1] > 0);
    assert_true(insight.pulls[MF_PULL_SEPARATION][1] < 0);
    assert_string_equal(mf_pull_name(MF_PULL_COHESION), "cohesion");

    mf_agent_id seen[2];
    assert_int_equal(mf_agent_read_neighbors(world, bird, seen, 2), 1);
    assert_int_equal(seen[0], mate);

    DEF(mf_obstacle_def, rock);
    rock.points = (const float[]){470, 300};
    rock.point_count = 1;
    assert_ok(mf_obstacle_add(world, &rock, NULL, &fault));
    run(world, 1);
    float tips[2 * MF_FEELER_COUNT];
    assert_int_equal(mf_agent_read_feelers(world, bird, tips, MF_FEELER_COUNT), MF_FEELER_COUNT);
    assert_true(tips[0] > 400);
}

TEST(a_stimulus_frightens)
{
    mf_agent_id bird = add_agent(world, BIRDS, 400, 300);
    DEF(mf_stimulus_def, def);
    assert_ok(mf_world_stimulate(world, &def, &fault));
    assert_about(agent_of(world, bird).scores[MF_SCORE_FEAR], 100);
    run(world, 1);
    mf_agent_state state = agent_of(world, bird);
    assert_int_equal(state.emotion, MF_FEAR);
    assert_int_equal(state.cause, MF_CAUSE_STIMULUS);
    assert_point(state.cause_position, 400, 300);
}

TEST(commands_run_at_their_ticks)
{
    DEF(mf_spawn_def, spawn);
    spawn.count = 2;
    DEF(mf_task_def, task);
    task.kind = MF_TASK_STAND;
    DEF(mf_stimulus_def, stimulus);
    stimulus.radius = 1;
    assert_ok(mf_schedule_spawn(world, 1, &spawn, &fault));
    assert_ok(mf_schedule_remove(world, 2, 0, &fault));
    assert_ok(mf_schedule_task(world, 2, 1, &task, &fault));
    assert_ok(mf_schedule_scores(world, 4, 1, (float[]){0, 0, 0, 90}, &fault));
    assert_ok(mf_schedule_stimulus(world, 4, &stimulus, &fault));
    assert_int_equal(mf_world_scheduled_agent_count(world), 2);
    run(world, 4);
    assert_int_equal(mf_world_agent_count(world), 1);
    assert_int_equal(agent_of(world, 1).state, MF_STATE_STAND);
    assert_int_equal(agent_of(world, 1).emotion, MF_JOY);
    mf_stimulus_def ran[2];
    assert_int_equal(mf_world_read_stimuli(world, ran, 2, sizeof *ran), 1);
    assert_about(ran[0].radius, 1);
}

int test_agents(void)
{
    const struct CMUnitTest agents[] = {
        IN_A_WORLD(agents_are_spawned_read_and_removed),
        IN_A_WORLD(the_host_moves_an_agent),
        IN_A_WORLD(an_agent_reaches_its_goal),
        IN_A_WORLD(queries_and_metrics_find_agents),
        IN_A_WORLD(insight_explains_an_agent),
        IN_A_WORLD(a_stimulus_frightens),
        IN_A_WORLD(commands_run_at_their_ticks),
    };
    return cmocka_run_group_tests(agents, NULL, NULL);
}
