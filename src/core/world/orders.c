/* What the host can tell agents to do: a task of their own, to drive, to lead, to hunt. */
#include "world/acting.h"

mf_status mf_keep_task(mf_world *world, const mf_task_def *def, uint32_t *task, mf_error *error)
{
    *task = 0;
    if (!def)
        return MF_OK;
    while (world->free_task < world->task_capacity && world->tasks[world->free_task].struct_size)
        world->free_task++;
    mf_task_def *tasks = mf_grow(&world->allocator, world->tasks, &world->task_capacity,
                                 world->free_task + 1, sizeof *tasks);
    if (!tasks)
        return MF_FAIL_MEMORY(error);
    world->tasks = tasks;
    mf_task_def kept;
    MF_TRY(mf_import_task(world, def, &kept, error));
    tasks[world->free_task] = kept;
    *task = world->free_task + 1;
    return MF_OK;
}

void mf_drop_task(mf_world *world, uint32_t task)
{
    if (task == 0)
        return;
    mf_release_points(world, world->tasks[task - 1].points);
    world->tasks[task - 1] = (mf_task_def){0};
    world->free_task = mf_min_u32(world->free_task, task - 1);
}

void mf_replace_task(mf_world *world, mf_role_state *member, uint32_t task)
{
    if (!member->task)
        member->group_progress = member->progress;
    mf_drop_task(world, member->task);
    member->task = task;
    member->progress = task ? MF_NO_PROGRESS : member->group_progress;
    member->is_driven = false;
}

void mf_give_task(mf_world *world, mf_agent_id agent, uint32_t task)
{
    uint32_t index = 0;
    if (mf_find_agent(world, agent, &index, NULL) != MF_OK) {
        mf_drop_task(world, task);
        return;
    }
    mf_drop_own_goal(world, index);
    mf_replace_task(world, mf_add_role_state(world, index), task);
}

mf_status mf_agent_set_task(mf_world *world, mf_agent_id agent, const mf_task_def *def,
                            mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    return mf_schedule_task(world, world->tick, agent, def, error);
}

mf_status mf_agent_drive(mf_world *world, mf_agent_id agent, float vx, float vy, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    MF_TRY(mf_check_vector("velocity", vx, vy, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_role_states(world, 1, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_ROLE_FEATURES, error));
    mf_give_task(world, agent, 0);
    mf_role_state *member = mf_role_state_of(world, index);
    member->is_driven = true;
    member->drive = (mf_vec2){vx, vy};
    return mf_record_call(world, &(mf_call){MF_CALL_DRIVE, agent, MF_TWO(vx, vy)});
}

mf_status mf_agent_appoint(mf_world *world, mf_agent_id agent, bool leads, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    const mf_group *group =
        &world->groups[mf_archetype_group(world->crowd.agents.bodies.archetype[index])];
    if (!MF_HAS(group->roles, LEADERS) && !MF_HAS(group->roles, FORMATION))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "group \"%s\" needs leaders or a formation for one to lead it", group->name);
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_role_states(world, 1, error));
    mf_add_role_state(world, index)->leader_status = leads ? MF_APPOINTED : MF_FOLLOWS;
    return mf_record_call(world, &(mf_call){MF_CALL_APPOINT, agent, .whole = leads});
}

mf_status mf_group_alert(mf_world *world, mf_group_id group, float x, float y, mf_error *error)
{
    mf_guard_def unused;
    MF_TRY(mf_group_get_guard(world, group, &unused, sizeof unused, error));
    MF_TRY(mf_check_inside(world, "position", (const float[]){x, y}, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_add_missing_role_states(world, error));
    mf_group_roles *roles = world->groups[group].roles;
    if (MF_HAS(roles, COLONY))
        mf_tell_colony(roles, &roles->colony_state, (mf_vec2){x, y}, (mf_vec2){0, 0}, true);
    for (uint32_t i = 0; i < world->crowd.count; i++)
        if (mf_archetype_group(world->crowd.agents.bodies.archetype[i]) == group)
            mf_alert_guard(mf_role_state_of(world, i), (mf_vec2){x, y});
    return mf_record_call(world, &(mf_call){MF_CALL_ALERT, group, MF_TWO(x, y)});
}
