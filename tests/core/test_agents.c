/* Ids, spawning, removal, events, scheduled commands and memory. */
#include "harness/roles.h"

TEST(ids_find_their_agents_through_any_mix_of_spawns_removals_and_steps)
{
    enum { IDS = 1500 };
    mf_group_def group = idle_group();
    group.speed = 0;
    mf_world *world = world_with(default_world(), group);
    float places[IDS];
    bool alive[IDS] = {false};
    rng d = {1};
    for (mf_agent_id next = 0; next < IDS;) {
        mf_agent_id id = next - 1 - roll(&d, next < 60 ? next + 1 : 60);
        uint32_t action = roll(&d, 200);
        mf_agent_state state;
        if (action == 0) {
            run_ticks(world, 1);
        } else if (action < 40 || id >= next) {
            places[next] = roll_between(&d, 0, 799);
            assert_int_equal(place(world, 0, places[next], roll_between(&d, 0, 599), 0), next);
            alive[next++] = true;
        } else if (!alive[id]) {
            assert_fails(mf_agent_get(world, id, &state, sizeof state, &fault), MF_ERROR_NOT_FOUND,
                         "was removed");
        } else if (action < 130) {
            assert_ok(mf_agent_remove(world, id, &fault));
            alive[id] = false;
        } else {
            assert_near(agent(world, id).position[0], places[id], 0);
        }
    }
    uint32_t living = 0;
    for (mf_agent_id id = 0; id < IDS; id++) {
        living += alive[id];
        if (alive[id])
            assert_near(agent(world, id).position[0], places[id], 0);
    }
    assert_int_equal(mf_world_agent_count(world), living);
    assert_fails(mf_agent_remove(world, IDS, &fault), MF_ERROR_NOT_FOUND, "does not exist");
    mf_world_destroy(world);
}

TEST(scattered_agents_fill_their_area)
{
    mf_world *world = world_with(default_world(), default_group());
    mf_spawn_def spawn = default_spawn();
    spawn.count = 400;
    memcpy(spawn.area, (const float[]){100, 200, 50, 20}, sizeof spawn.area);
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    int in_first_quarter = 0;
    for (mf_agent_id id = 0; id < 400; id++) {
        mf_agent_state a = agent(world, id);
        assert_between(a.position[0], 100, 150);
        assert_between(a.position[1], 200, 220);
        in_first_quarter += a.position[0] < 125 && a.position[1] < 210;
    }
    assert_in_range(in_first_quarter, 70, 130);
    assert_between(measure(world).polarization, 0, 0.15);
    mf_world_destroy(world);
}

TEST(a_bad_spawn_is_named_and_changes_nothing)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 1);
    uint64_t hash = mf_world_hash(world);
    mf_spawn_def spawn = default_spawn();
    spawn.count = MF_MAX_AGENTS;
    assert_fails(mf_agent_spawn(world, &spawn, NULL, &fault), MF_ERROR_LIMIT, "10000001 agents");
    spawn.count = 1;
    spawn.position[0] = 900;
    assert_fails(mf_agent_spawn(world, &spawn, NULL, &fault), MF_ERROR_INVALID,
                 "position[1] is MF_UNSET");
    spawn.position[1] = 10;
    assert_fails(mf_agent_spawn(world, &spawn, NULL, &fault), MF_ERROR_INVALID,
                 "position is [900, 10]; it must be inside the world of 800 by 600");
    spawn = default_spawn();
    spawn.heading = NAN;
    assert_fails(mf_agent_spawn(world, &spawn, NULL, &fault), MF_ERROR_INVALID, "heading is nan");
    spawn = default_spawn();
    spawn.group = 1;
    assert_fails(mf_agent_spawn(world, &spawn, NULL, &fault), MF_ERROR_NOT_FOUND, "no group 1");
    assert_fails(mf_agent_set_scores(world, 0, (const float[]){0, 101, 0, 0}, &fault),
                 MF_ERROR_INVALID, "scores[1] is 101");
    assert_int_equal(mf_world_hash(world), hash);
    mf_world_destroy(world);
}

TEST(events_wait_in_order_while_the_queue_wraps_and_grows)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 4000);
    mf_event *events = must_allocate(20000, sizeof *events);
    assert_int_equal(mf_world_poll_events(world, events, 100, sizeof *events), 100);
    scatter(world, 0, 150);
    scatter(world, 0, 5950);
    assert_ok(mf_agent_remove(world, 7, &fault));
    assert_int_equal(mf_world_poll_events(world, events, 20000, sizeof *events), 10001);
    for (uint32_t i = 0; i < 10000; i++)
        assert_true(events[i].type == MF_EVENT_SPAWNED && events[i].agent == i + 100);
    assert_true(events[10000].type == MF_EVENT_REMOVED && events[10000].agent == 7);
    assert_int_equal(mf_world_dropped_event_count(world), 0);
    free(events);
    mf_world_destroy(world);
}

TEST(commands_run_at_their_tick_in_the_order_given)
{
    mf_world *world = world_with(default_world(), idle_group());
    mf_spawn_def spawn = default_spawn();
    spawn.position[0] = spawn.position[1] = 5;
    assert_ok(mf_schedule_remove(world, 9, 0, &fault));
    assert_ok(mf_schedule_setting(world, 4, "groups.group1.speed", &(double){10}, 1, &fault));
    assert_ok(mf_schedule_setting(world, 4, "groups.group1.speed", &(double){30}, 1, &fault));
    assert_ok(mf_schedule_spawn(world, 4, &spawn, &fault));
    assert_ok(mf_schedule_remove(world, 9, 0, &fault));
    run_ticks(world, 3);
    assert_int_equal(mf_world_agent_count(world), 0);
    assert_int_equal(mf_world_scheduled_agent_count(world), 1);
    run_ticks(world, 1);
    assert_near(agent(world, 0).position[0], 5, 0);
    assert_near(speed_of(agent(world, 0)), 30, 1e-4);
    assert_fails(mf_schedule_spawn(world, 3, &spawn, &fault), MF_ERROR_INVALID, "tick is 3");
    assert_ok(mf_schedule_spawn(world, 4, &spawn, &fault));
    assert_int_equal(mf_world_agent_count(world), 2);
    run_ticks(world, 5);
    assert_int_equal(mf_world_agent_count(world), 1);
    mf_world_destroy(world);
}

TEST(callers_structs_of_other_sizes_are_not_overrun)
{
    mf_group_def old;
    memset(&old, 0x7f, sizeof old);
    mf_group_def_init(&old, offsetof(mf_group_def, view_radius));
    mf_world *world = world_with(default_world(), old);
    mf_group_def read;
    assert_ok(mf_group_get(world, 0, &read, sizeof read, &fault));
    assert_near(read.view_radius, 75, 0);
    assert_true(old.view_radius > 1e30F);

    scatter(world, 0, 2);
    struct {
        mf_agent_state state;
        char hosts_own[16];
    } wide[2] = {{.hosts_own = "kept"}};
    assert_int_equal(mf_world_read_agents(world, &wide[0].state, 2, sizeof *wide), 2);
    assert_int_equal(wide[1].state.id, 1);
    assert_string_equal(wide[0].hosts_own, "kept");
    assert_int_equal(mf_world_read_agents(world, &wide[0].state, 2, sizeof(void *)), 0);
    assert_fails(mf_agent_get(world, 0, &wide[0].state, sizeof(void *), &fault), MF_ERROR_INVALID,
                 "it must be the size of the struct");
    assert_fails(mf_group_add(world, &(mf_group_def){0}, NULL, &fault), MF_ERROR_INVALID,
                 "call mf_group_def_init");
    mf_world_destroy(world);
}

static uint64_t run_on(counting_allocator *l)
{
    mf_world_def def = world_on(l);
    mf_group_def group = default_group();
    mf_spawn_def spawn = default_spawn();
    mf_zone_def zone;
    mf_zone_def_init(&zone, sizeof zone);
    mf_metrics metrics;
    mf_world *world = NULL;
    spawn.count = 30;
    RETRYING(mf_world_create(&def, &world, &fault));
    RETRYING(mf_group_add(world, &group, NULL, &fault));
    RETRYING(mf_agent_spawn(world, &spawn, NULL, &fault));
    RETRYING(mf_zone_add(world, &zone, NULL, &fault));
    RETRYING(mf_schedule_spawn(world, 1, &spawn, &fault));
    RETRYING(mf_world_step(world, &fault));
    RETRYING(mf_agent_set_scores(world, 1, (const float[]){1, 2, 3, 4}, &fault));
    RETRYING(mf_world_measure(world, &metrics, 1, sizeof metrics, &fault));
    mf_obstacle_def hill;
    mf_obstacle_def_init(&hill, sizeof hill);
    hill.shape = MF_SHAPE_POLYGON;
    hill.points = (const float[]){300, 100, 500, 100, 400, 500};
    hill.point_count = 3;
    group.solid = group.reports_contacts = true;
    group.max_neighbors = 3;
    RETRYING(mf_obstacle_add(world, &hill, NULL, &fault));
    RETRYING(mf_group_set(world, 0, &group, &fault));
    RETRYING(mf_agent_set_goal(world, 2, 400, 50, 5, &fault));
    RETRYING(
        mf_world_set_setting(world, "emotion.scores", &(double){MF_SCORES_DYNAMIC}, 1, &fault));
    RETRYING(mf_world_step(world, &fault));
    RETRYING(mf_group_add(world, &group, NULL, &fault));
    give_every_role(world, 0, 1, NULL, NULL);
    mf_task_def task = task_along(MF_TASK_PATH, hill.points, 3);
    RETRYING(mf_agent_set_task(world, 3, &task, &fault));
    RETRYING(mf_schedule_task(world, 9, 4, &task, &fault));
    RETRYING(mf_group_alert(world, 0, 9, 9, &fault));
    for (int tick = 0; tick < 3; tick++)
        RETRYING(mf_world_step(world, &fault));
    uint64_t hash = mf_world_hash(world);
    mf_world_destroy(world);
    assert_int_equal(l->live, 0);
    return hash;
}

TEST(each_allocation_can_fail_with_no_harm)
{
    counting_allocator plenty = {0};
    uint64_t hash = run_on(&plenty);
    assert_true(plenty.calls > 10);
    for (int call = 1; call <= plenty.calls; call++)
        assert_int_equal(run_on(&(counting_allocator){.failing_call = call}), hash);
}

TEST(a_tick_allocates_nothing)
{
    counting_allocator l = {0};
    mf_world *world = world_with(world_on(&l), default_group());
    scatter(world, 0, 100);
    add_zone(world, 400, 300, 200, MF_OWN_EMOTION);
    int calls = l.calls;
    run_ticks(world, 130);
    agent(world, 0);
    assert_int_equal(l.calls, calls);
    mf_world_destroy(world);
}

TEST(stages_with_nothing_to_do_do_not_run)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 100);
    run_ticks(world, 1);
    uint32_t idle = 0;
    for (uint32_t stage = 0; mf_stage_name(stage); stage++) {
        if (!strstr("broad_phase sense_neighbors flock_rules move_flock", mf_stage_name(stage))) {
            assert_near(mf_world_stage_seconds(world, stage), 0, 0);
            idle++;
        }
    }
    assert_int_equal(idle, 29);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_find_their_agents_through_any_mix_of_spawns_removals_and_steps),
        cmocka_unit_test(scattered_agents_fill_their_area),
        cmocka_unit_test(a_bad_spawn_is_named_and_changes_nothing),
        cmocka_unit_test(events_wait_in_order_while_the_queue_wraps_and_grows),
        cmocka_unit_test(commands_run_at_their_tick_in_the_order_given),
        cmocka_unit_test(callers_structs_of_other_sizes_are_not_overrun),
        cmocka_unit_test(each_allocation_can_fail_with_no_harm),
        cmocka_unit_test(a_tick_allocates_nothing),
        cmocka_unit_test(stages_with_nothing_to_do_do_not_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
