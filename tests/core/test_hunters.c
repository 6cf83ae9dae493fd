/* Predators, and the guard's senses and states. */
#include "harness/roles.h"

/* Agent 0 is of group 0, at 400, 400 and facing right. Group 1 is what it is after. */
static mf_world *hunter_in(mf_world_def def)
{
    mf_group_def group = idle_group();
    group.view_radius = 200;
    group.view_angle = 120;
    mf_world *world = world_with(def, group);
    group.speed = 100;
    assert_ok(mf_group_add(world, &group, NULL, &fault));
    place(world, 0, 400, 400, 0);
    return world;
}

static mf_world *predator_in(mf_world_def def)
{
    mf_world *world = hunter_in(def);
    mf_predator_def predator;
    mf_predator_def_init(&predator, sizeof predator);
    predator.prey[0] = 1;
    assert_ok(mf_group_set_predator(world, 0, &predator, &fault));
    return world;
}

TEST(a_predator_keeps_to_the_one_that_it_picked_catches_it_and_rests)
{
    mf_world *world = predator_in(default_world());
    place(world, 1, 380, 400, 180);
    mf_agent_id picked = place(world, 1, 500, 420, 0);
    run_ticks(world, 1);
    place(world, 1, 450, 380, 0);
    mf_world_clear_events(world);
    mf_event e = {0};
    while (mf_world_tick(world) < 200 && !mf_world_poll_events(world, &e, 1, sizeof e)) {
        assert_int_equal(agent(world, 0).target, picked);
        run_ticks(world, 1);
    }
    assert_true(e.type == MF_EVENT_CAUGHT && e.agent == 0 && e.other == picked);
    assert_int_equal(count_events(world, MF_EVENT_REMOVED), 1);
    assert_int_equal(agent(world, 1).role, MF_ROLE_PREY);
    run_ticks(world, 110);
    assert_int_equal(agent(world, 0).state, MF_STATE_REST);
    mf_world_destroy(world);
}

TEST(a_predator_tires_and_neither_sees_nor_catches_through_a_wall)
{
    mf_world *world = predator_in(walled(3000, 800));
    place(world, 1, 500, 400, 0);
    assert_ok(mf_agent_drive(world, 1, 180, 0, &fault));
    run_ticks(world, 185);
    assert_int_equal(agent(world, 0).state, MF_STATE_REST);

    set_value(world, "groups.group1.predator.reach", 500);
    add_wall(world, 1500, 0, 1500, 800);
    assert_ok(mf_agent_teleport(world, 1, 1510, 400, 0, &fault));
    assert_ok(mf_agent_drive(world, 1, 0, 0, &fault));
    run_ticks(world, 400);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_CAUGHT), 0);
    mf_world_destroy(world);
}

TEST(two_predators_cannot_both_have_one_prey)
{
    mf_world *world = predator_in(default_world());
    place(world, 0, 410, 400, 180);
    place(world, 1, 405, 400, 0);
    run_ticks(world, 2);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_CAUGHT), 1);
    mf_world_destroy(world);
}

/* The guard stands at its post, and the player, agent 1, behind it. */
static mf_world *guarded(bool despawns)
{
    mf_world *world = hunter_in(walled(1000, 800));
    mf_guard_def guard;
    mf_guard_def_init(&guard, sizeof guard);
    guard.targets[0] = 1;
    guard.patience = 5;
    guard.despawns = despawns;
    mf_task_def post = task_of(MF_TASK_STAND);
    assert_ok(mf_group_set_guard(world, 0, &guard, &fault));
    assert_ok(mf_group_set_task(world, 0, &post, &fault));
    assert_ok(mf_agent_drive(world, place(world, 1, 340, 400, 0), 0, 0, &fault));
    return world;
}

static void assert_state_after(mf_world *world, int ticks, mf_state state)
{
    run_ticks(world, ticks);
    assert_string_equal(mf_state_name(agent(world, 0).state), mf_state_name(state));
}

TEST(a_guard_goes_through_all_its_states)
{
    for (int despawns = 0; despawns < 2; despawns++) {
        mf_world *world = guarded(despawns);
        add_wall(world, 800, 0, 800, 800);
        assert_state_after(world, 0, MF_STATE_SPAWN);
        assert_state_after(world, 55, MF_STATE_SPAWN);
        assert_state_after(world, 30, MF_STATE_PATROL);
        assert_ok(mf_agent_teleport(world, 1, 550, 420, 0, &fault));
        assert_state_after(world, 1, MF_STATE_CHASE);
        assert_state_after(world, 170, MF_STATE_ATTACK);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_SPOTTED), 1);
        assert_int_equal(mf_world_event_total(world, MF_EVENT_ATTACKED), 2);
        assert_ok(mf_agent_teleport(world, 1, 900, 420, 0, &fault));
        assert_state_after(world, 1, MF_STATE_HUNT);
        assert_state_after(world, 305, despawns ? MF_STATE_DESPAWN : MF_STATE_PATROL);
        run_ticks(world, 60);
        assert_int_equal(mf_world_agent_count(world), 2 - despawns);
        mf_world_destroy(world);
    }
}

TEST(a_guard_despawns_when_its_target_dies)
{
    mf_world *world = guarded(true);
    assert_ok(mf_agent_teleport(world, 1, 450, 400, 0, &fault));
    assert_state_after(world, 120, MF_STATE_ATTACK);
    assert_ok(mf_agent_remove(world, 1, &fault));
    assert_state_after(world, 1, MF_STATE_DESPAWN);
    mf_world_destroy(world);
}

TEST(a_guard_hears_a_runner_through_a_wall_but_not_one_who_creeps)
{
    mf_world *world = guarded(false);
    add_wall(world, 370, 300, 370, 500);
    run_ticks(world, 70);
    assert_ok(mf_agent_drive(world, 1, 0, 40, &fault));
    assert_state_after(world, 20, MF_STATE_PATROL);
    assert_ok(mf_agent_drive(world, 1, 0, -100, &fault));
    assert_state_after(world, 2, MF_STATE_HUNT);
    assert_ok(mf_agent_drive(world, 1, 0, 0, &fault));
    assert_state_after(world, 240, MF_STATE_ATTACK);
    mf_world_destroy(world);
}

TEST(an_alert_sends_guards_to_the_noise)
{
    mf_world *world = guarded(false);
    assert_ok(mf_agent_teleport(world, 1, 100, 100, 0, &fault));
    assert_ok(mf_group_alert(world, 0, 700, 400, &fault));
    assert_state_after(world, 130, MF_STATE_HUNT);
    assert_near(agent(world, 0).position[0], 660, 10);
    mf_world_destroy(world);
}

TEST(a_guard_reaches_a_large_solid_body_but_not_through_a_fence)
{
    for (int is_fenced = 0; is_fenced < 2; is_fenced++) {
        mf_world *world = guarded(false);
        set_value(world, "groups.group1.solid", 1);
        set_value(world, "groups.group2.solid", 1);
        set_value(world, "groups.group2.radius", 20);
        mf_obstacle_def fence;
        mf_obstacle_def_init(&fence, sizeof fence);
        fence.shape = MF_SHAPE_WALL;
        fence.points = (const float[]){479, 0, 479, 800};
        fence.point_count = 2;
        fence.hides = 0;
        fence.open = !is_fenced;
        assert_ok(mf_obstacle_add(world, &fence, NULL, &fault));
        assert_ok(mf_agent_teleport(world, 1, 500, 400, 0, &fault));
        assert_state_after(world, 300, is_fenced ? MF_STATE_PATROL : MF_STATE_ATTACK);
        uint64_t last = 0;
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            assert_true(e.type != MF_EVENT_ATTACKED ||
                        (!is_fenced && (last == 0 || e.tick == last + 60)));
            last = e.type == MF_EVENT_ATTACKED ? e.tick : last;
        }
        mf_world_destroy(world);
    }
}

TEST(prey_fear_a_predator_which_does_not_catch_their_fear)
{
    mf_world *world = predator_in(dynamic_world());
    set_value(world, "groups.group1.speed", 0);
    set_value(world, "groups.group2.speed", 0);
    place(world, 1, 450, 400, 180);
    run_ticks(world, 120);
    assert_int_equal(agent(world, 1).cause, MF_CAUSE_THREAT);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    mf_world_destroy(world);
}

TEST(a_group_that_loses_a_role_loses_its_state_and_the_roles_that_need_it)
{
    mf_world *world = world_from("{\"groups\": [{\"count\": 1, \"guard\": {\"targets\": \"far\"}, "
                                 "\"colony\": {}}, {\"name\": \"far\"}]}");
    mf_guard_def guard;
    mf_colony_def colony;
    assert_ok(mf_group_get_guard(world, 0, &guard, sizeof guard, &fault));
    run_ticks(world, 70);
    assert_int_equal(agent(world, 0).state, MF_STATE_PATROL);
    assert_ok(mf_group_set_role(world, 0, MF_OWNER_GUARD, NULL, &fault));
    assert_fails(mf_group_get_colony(world, 0, &colony, sizeof colony, &fault), MF_ERROR_NOT_FOUND,
                 "has no colony");
    assert_ok(mf_group_set_role(world, 0, MF_OWNER_GUARD, &guard, &fault));
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).state, MF_STATE_SPAWN);
    assert_fails(mf_group_set_role(world, 0, MF_OWNER_ZONE, &guard, &fault), MF_ERROR_INVALID,
                 "must be a role's");
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_predator_keeps_to_the_one_that_it_picked_catches_it_and_rests),
        cmocka_unit_test(a_predator_tires_and_neither_sees_nor_catches_through_a_wall),
        cmocka_unit_test(two_predators_cannot_both_have_one_prey),
        cmocka_unit_test(a_guard_goes_through_all_its_states),
        cmocka_unit_test(a_guard_despawns_when_its_target_dies),
        cmocka_unit_test(a_guard_hears_a_runner_through_a_wall_but_not_one_who_creeps),
        cmocka_unit_test(an_alert_sends_guards_to_the_noise),
        cmocka_unit_test(a_guard_reaches_a_large_solid_body_but_not_through_a_fence),
        cmocka_unit_test(prey_fear_a_predator_which_does_not_catch_their_fear),
        cmocka_unit_test(a_group_that_loses_a_role_loses_its_state_and_the_roles_that_need_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
