#include "harness/roles.h"

mf_task_def task_of(mf_task_kind kind)
{
    mf_task_def task;
    mf_task_def_init(&task, sizeof task);
    task.kind = kind;
    return task;
}

mf_task_def task_toward(mf_task_kind kind, float x, float y)
{
    mf_task_def task = task_of(kind);
    task.position[0] = x;
    task.position[1] = y;
    return task;
}

mf_task_def task_along(mf_task_kind kind, const float *points, uint32_t count)
{
    mf_task_def task = task_of(kind);
    task.points = points;
    task.point_count = count;
    return task;
}

mf_task_def task_after(mf_task_kind kind, mf_agent_id target)
{
    mf_task_def task = task_of(kind);
    task.agent = target;
    return task;
}

#define GIVE(name, owner, group)                                                                   \
    if (change)                                                                                    \
        change(owner, &(name), context);                                                           \
    RETRYING(mf_group_set_##name(world, group, &(name), &fault))

void give_every_role(mf_world *world, mf_group_id guards, mf_group_id hawks, def_changer *change,
                     void *context)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    const float points[] = {0, 0, def.size[0] / 2, def.size[1] / 3, def.size[0] / 3, def.size[1]};
    mf_task_def task = task_along(MF_TASK_PATROL, points, 3);
    mf_leaders_def leaders;
    mf_formation_def formation;
    mf_predator_def predator;
    mf_guard_def guard;
    mf_colony_def colony;
    mf_refuge_def refuge;
    mf_leaders_def_init(&leaders, sizeof leaders);
    mf_formation_def_init(&formation, sizeof formation);
    mf_predator_def_init(&predator, sizeof predator);
    mf_guard_def_init(&guard, sizeof guard);
    mf_colony_def_init(&colony, sizeof colony);
    mf_refuge_def_init(&refuge, sizeof refuge);
    refuge.points = points;
    refuge.point_count = 2;
    predator.prey[0] = guards;
    guard.targets[0] = hawks;
    guard.spawn_time = 0;
    GIVE(task, MF_OWNER_TASK, guards);
    GIVE(leaders, MF_OWNER_LEADERS, guards);
    GIVE(formation, MF_OWNER_FORMATION, guards);
    GIVE(guard, MF_OWNER_GUARD, guards);
    GIVE(colony, MF_OWNER_COLONY, guards);
    GIVE(refuge, MF_OWNER_REFUGE, guards);
    GIVE(predator, MF_OWNER_PREDATOR, hawks);
}

const mf_agent_state *everyone(const mf_world *world)
{
    static mf_agent_state states[MAX_WATCHED];
    assert_int_equal(mf_world_read_agents(world, states, MAX_WATCHED, sizeof *states),
                     mf_world_agent_count(world));
    return states;
}

uint32_t count_role(const mf_world *world, mf_role role)
{
    const mf_agent_state *all = everyone(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < mf_world_agent_count(world); i++)
        count += all[i].role == role;
    return count;
}

uint32_t count_state(const mf_world *world, mf_state state)
{
    const mf_agent_state *all = everyone(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < mf_world_agent_count(world); i++)
        count += all[i].state == state;
    return count;
}

mf_agent_state first_in_role(const mf_world *world, mf_role role)
{
    const mf_agent_state *all = everyone(world);
    mf_agent_state first = {.id = MF_NO_AGENT};
    for (uint32_t i = 0; i < mf_world_agent_count(world); i++)
        if (all[i].role == role && all[i].id < first.id)
            first = all[i];
    assert_int_not_equal(first.id, MF_NO_AGENT);
    return first;
}

double distance_between(mf_world *world, mf_agent_id first, mf_agent_id second)
{
    return distance_in(world, agent(world, first).position, agent(world, second).position);
}

double distance_to(mf_world *world, mf_agent_id id, float x, float y)
{
    return distance_in(world, agent(world, id).position, (const float[]){x, y});
}

uint64_t run_until_event(mf_world *world, mf_event_type type, int most)
{
    uint64_t before = mf_world_event_total(world, type);
    for (int tick = 0; tick < most; tick++) {
        run_ticks(world, 1);
        if (mf_world_event_total(world, type) > before)
            return mf_world_tick(world);
    }
    return 0;
}
