/* Each role is set, read back, seen at work and taken away. */
#include "caller.h"

/* Takes a role from the birds, who then have none to read into `def`. */
#define assert_taken_away(role, def)                                                               \
    assert_ok(mf_group_set_##role(world, BIRDS, NULL, &fault));                                    \
    assert_int_equal(mf_group_get_##role(world, BIRDS, &(def), sizeof(def), NULL),                 \
                     MF_ERROR_NOT_FOUND)

TEST(a_task_is_done)
{
    static const float points[] = {200, 300, 300, 200};
    DEF(mf_task_def, def);
    def.kind = MF_TASK_PATH;
    def.pace = 1.5F;
    def.points = points;
    def.point_count = 2;
    assert_ok(mf_group_set_task(world, BIRDS, &def, &fault));
    mf_task_def read;
    assert_ok(mf_group_get_task(world, BIRDS, &read, sizeof read, &fault));
    assert_int_equal(read.kind, MF_TASK_PATH);
    assert_about(read.pace, 1.5);
    assert_int_equal(read.point_count, 2);
    assert_memory_equal(read.points, points, sizeof points);

    mf_agent_id bird = add_agent(world, BIRDS, 100, 300);
    assert_int_equal(wait_for(world, MF_EVENT_VISITED).other, 0);
    assert_string_equal(mf_state_name(agent_of(world, bird).state), "path");
    def.kind = MF_TASK_PATROL;
    assert_ok(mf_agent_set_task(world, bird, &def, &fault));
    run(world, 1);
    assert_int_equal(agent_of(world, bird).state, MF_STATE_PATROL);
    assert_taken_away(task, read);
}

TEST(a_leader_is_followed)
{
    DEF(mf_leaders_def, def);
    def.distance = 45;
    def.haste = 2;
    assert_ok(mf_group_set_leaders(world, BIRDS, &def, &fault));
    mf_leaders_def read;
    assert_ok(mf_group_get_leaders(world, BIRDS, &read, sizeof read, &fault));
    assert_int_equal(read.kind, MF_LEADERS_APPOINTED);
    assert_int_equal(read.count, 1);
    assert_int_equal(read.groups[0], MF_NO_GROUP);
    assert_about(read.distance, 45);
    assert_about(read.pull, 1);
    assert_about(read.haste, 2);

    mf_agent_id leader = add_agent(world, BIRDS, 100, 300);
    mf_agent_id follower = add_agent(world, BIRDS, 150, 300);
    assert_ok(mf_agent_appoint(world, leader, true, &fault));
    run(world, 2);
    assert_string_equal(mf_role_name(agent_of(world, leader).role), "leader");
    assert_int_equal(agent_of(world, follower).role, MF_ROLE_FOLLOWER);
    assert_int_equal(agent_of(world, follower).leader, leader);
    assert_taken_away(leaders, read);
}

TEST(a_formation_forms)
{
    static const float slots[] = {-30, 10, -30, -10};
    DEF(mf_formation_def, def);
    def.shape = MF_FORMATION_SLOTS;
    def.spacing = 25;
    def.points = slots;
    def.point_count = 2;
    assert_ok(mf_group_set_formation(world, BIRDS, &def, &fault));
    mf_formation_def read;
    assert_ok(mf_group_get_formation(world, BIRDS, &read, sizeof read, &fault));
    assert_int_equal(read.shape, MF_FORMATION_SLOTS);
    assert_about(read.spacing, 25);
    assert_about(read.angle, 70);
    assert_int_equal(read.point_count, 2);
    assert_memory_equal(read.points, slots, sizeof slots);

    mf_agent_id leader = add_agent(world, BIRDS, 150, 300);
    mf_agent_id follower = add_agent(world, BIRDS, 100, 320);
    assert_int_equal(wait_for(world, MF_EVENT_PROMOTED).agent, leader);
    for (int t = 0; t < 600 && agent_of(world, follower).state != MF_STATE_FORMED; t++)
        run(world, 1);
    assert_int_equal(agent_of(world, follower).state, MF_STATE_FORMED);
    assert_taken_away(formation, read);
}

/* An agent of a new group that stands still, with the user value 99. */
static mf_agent_state add_victim(mf_world *world, float x, float y)
{
    mf_agent_id victim = add_agent(world, add_group(world, "mice"), x, y);
    assert_ok(mf_agent_drive(world, victim, 0, 0, &fault));
    assert_ok(mf_agent_set_user_value(world, victim, 99, &fault));
    return agent_of(world, victim);
}

TEST(a_predator_catches)
{
    mf_agent_state mouse = add_victim(world, 250, 300);
    DEF(mf_predator_def, def);
    def.prey[0] = mouse.group;
    def.stamina = 5;
    def.removes = false;
    assert_ok(mf_group_set_predator(world, BIRDS, &def, &fault));
    mf_predator_def read;
    assert_ok(mf_group_get_predator(world, BIRDS, &read, sizeof read, &fault));
    assert_memory_equal(read.prey, def.prey, sizeof def.prey);
    assert_about(read.range, 250);
    assert_about(read.sprint, 1.5);
    assert_about(read.stamina, 5);
    assert_false(read.removes);

    mf_agent_id hawk = add_agent(world, BIRDS, 100, 300);
    mf_event event = wait_for(world, MF_EVENT_CAUGHT);
    assert_int_equal(event.agent, hawk);
    assert_int_equal(event.other, mouse.id);
    assert_int_equal(event.other_user_value, 99);
    assert_int_equal(agent_of(world, hawk).role, MF_ROLE_PREDATOR);
    assert_taken_away(predator, read);
}

TEST(a_guard_attacks)
{
    mf_agent_state thief = add_victim(world, 150, 300);
    DEF(mf_guard_def, def);
    def.targets[0] = thief.group;
    def.spawn_time = 0;
    def.despawns = true;
    assert_ok(mf_group_set_guard(world, BIRDS, &def, &fault));
    mf_guard_def read;
    assert_ok(mf_group_get_guard(world, BIRDS, &read, sizeof read, &fault));
    assert_memory_equal(read.targets, def.targets, sizeof def.targets);
    assert_about(read.hearing, 100);
    assert_about(read.spawn_time, 0);
    assert_about(read.patience, 60);
    assert_true(read.chases && read.despawns);

    mf_agent_id guard = add_agent(world, BIRDS, 100, 300);
    assert_int_equal(wait_for(world, MF_EVENT_SPOTTED).other, thief.id);
    assert_int_equal(wait_for(world, MF_EVENT_ATTACKED).agent, guard);
    assert_int_equal(agent_of(world, guard).target, thief.id);
    assert_taken_away(guard, read);
}

TEST(a_colony_hunts_where_it_is_alerted)
{
    DEF(mf_colony_def, def);
    def.radius = 80;
    assert_int_equal(mf_group_set_colony(world, BIRDS, &def, NULL), MF_ERROR_INVALID);
    DEF(mf_guard_def, guards);
    guards.targets[0] = add_victim(world, 700, 500).group;
    guards.spawn_time = 0;
    assert_ok(mf_group_set_guard(world, BIRDS, &guards, &fault));
    assert_ok(mf_group_set_colony(world, BIRDS, &def, &fault));
    mf_colony_def read;
    assert_ok(mf_group_get_colony(world, BIRDS, &read, sizeof read, &fault));
    assert_about(read.radius, 80);
    assert_about(read.nectar, 0.25);

    mf_agent_id bee = add_agent(world, BIRDS, 100, 100);
    run(world, 5);
    assert_ok(mf_group_alert(world, BIRDS, 400, 100, &fault));
    run(world, 5);
    assert_int_equal(agent_of(world, bee).state, MF_STATE_HUNT);
    assert_in_range(agent_of(world, bee).role, MF_ROLE_SCOUT, MF_ROLE_EMPLOYED);
    assert_taken_away(colony, read);
}

int test_roles(void)
{
    const struct CMUnitTest roles[] = {
        IN_A_WORLD(a_task_is_done),    IN_A_WORLD(a_leader_is_followed),
        IN_A_WORLD(a_formation_forms), IN_A_WORLD(a_predator_catches),
        IN_A_WORLD(a_guard_attacks),   IN_A_WORLD(a_colony_hunts_where_it_is_alerted),
    };
    return cmocka_run_group_tests(roles, NULL, NULL);
}
