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

void mf_replace_task(mf_world *world, mf_actor *actor, uint32_t task)
{
    if (!actor->task)
        actor->shelved = actor->progress;
    mf_drop_task(world, actor->task);
    actor->task = task;
    actor->progress = task ? MF_NO_PROGRESS : actor->shelved;
    actor->is_driven = false;
}

void mf_give_task(mf_world *world, mf_agent_id agent, uint32_t task)
{
    uint32_t index = 0;
    if (mf_find_agent(world, agent, &index, NULL) != MF_OK) {
        mf_drop_task(world, task);
        return;
    }
    mf_drop_own_goal(world, index);
    mf_replace_task(world, mf_enroll(world, index), task);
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
    MF_TRY(mf_reserve_actors(world, 1, error));
    MF_TRY(mf_make_room(world, 0, MF_ACTING_FEATURES, error));
    mf_give_task(world, agent, 0);
    mf_actor *actor = mf_actor_by_index(world, index);
    actor->is_driven = true;
    actor->drive = (mf_vec2){vx, vy};
    return mf_note(world, &(mf_call){MF_CALL_DRIVE, agent, MF_TWO(vx, vy)});
}

mf_status mf_agent_appoint(mf_world *world, mf_agent_id agent, bool leads, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    const mf_group *group = &world->groups[mf_kind_group(world->crowd.agents.bodies.kind[index])];
    if (!MF_HAS(group->cast, LEADERS) && !MF_HAS(group->cast, FORMATION))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "group \"%s\" needs leaders or a formation for one to lead it", group->name);
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_actors(world, 1, error));
    mf_enroll(world, index)->mandate = leads ? MF_APPOINTED : MF_FOLLOWS;
    return mf_note(world, &(mf_call){MF_CALL_APPOINT, agent, .whole = leads});
}

mf_status mf_group_alert(mf_world *world, mf_group_id group, float x, float y, mf_error *error)
{
    mf_guard_def unused;
    MF_TRY(mf_group_get_guard(world, group, &unused, sizeof unused, error));
    MF_TRY(mf_check_inside(world, "position", (const float[]){x, y}, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_prepare_actors(world, error));
    mf_cast *cast = world->groups[group].cast;
    if (MF_HAS(cast, COLONY))
        mf_tell_hive(cast, &cast->hive, (mf_vec2){x, y}, (mf_vec2){0, 0}, true);
    for (uint32_t i = 0; i < world->crowd.count; i++)
        if (mf_kind_group(world->crowd.agents.bodies.kind[i]) == group)
            mf_alert_guard(mf_actor_by_index(world, i), (mf_vec2){x, y});
    return mf_note(world, &(mf_call){MF_CALL_ALERT, group, MF_TWO(x, y)});
}
