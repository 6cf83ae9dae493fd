/* The host's orders to agents: a task of their own, to be driven or teleported, to lead or to hunt.
 */
#include "moodflock/schedule.h"
#include "navigation/path_following.h"
#include "roles/roles.h"

mf_status mf_keep_task(mf_world *world, const mf_task_def *def, uint32_t *task, mf_error *error)
{
    mf_role_set *set = world->roles;
    *task = 0;
    if (!def)
        return MF_OK;
    while (set->free_task < set->task_capacity && set->tasks[set->free_task].struct_size)
        set->free_task++;
    MF_GROW(world, set->tasks, set->task_capacity, set->free_task + 1, error);
    mf_task_def kept;
    MF_TRY(mf_import_role_def(world, &mf_task_role, def, &kept, error));
    set->tasks[set->free_task] = kept;
    *task = set->free_task + 1;
    return MF_OK;
}

void mf_drop_task(mf_world *world, uint32_t task)
{
    mf_role_set *set = world->roles;
    if (task == 0)
        return;
    mf_release_def_points(&mf_task_role.def, &set->tasks[task - 1], &world->allocator);
    set->tasks[task - 1] = (mf_task_def){0};
    set->free_task = mf_min_u32(set->free_task, task - 1);
}

static void replace_task(mf_world *world, mf_role_state *member, uint32_t task)
{
    if (!member->task)
        member->group_progress = member->progress;
    mf_drop_task(world, member->task);
    member->task = task;
    member->progress = task ? MF_NO_PROGRESS : member->group_progress;
    member->is_driven = false;
}

void mf_give_goal(mf_world *world, uint32_t index, const float goal[2], float radius)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_role_state *member = mf_member_of(world, index);
    if (member)
        replace_task(world, member, 0);
    if (mf_has_flag(&crowd, index, MF_ROUTE_ONLY))
        mf_assign_goal(&crowd, index, NULL, 0);
    mf_set_flag(&crowd, index, MF_OWN_GOAL, true);
    mf_assign_goal(&crowd, index, &(mf_vec2){goal[0], goal[1]}, radius);
}

mf_status mf_agent_set_goal(mf_world *world, mf_agent_id agent, float x, float y, float radius,
                            mf_error *error)
{
    uint32_t i = 0;
    const float goal[] = {x, y};
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_inside(world, "goal.position", goal, error));
    if (!(radius >= 0 && radius <= MF_MAX_WORLD_SIDE))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "goal.radius is %g; it must be a number from 0 to %d", (double)radius,
                       MF_MAX_WORLD_SIDE);
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_MOTION | MF_FEATURE_PATHS, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_give_goal(world, i, goal, radius);
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){"set_goal", agent, MF_THREE(x, y, radius)});
}

static void drop_own_goal(mf_world *world, uint32_t index)
{
    mf_crowd_view crowd = mf_view_of(world);
    if (crowd.motions.flags && mf_has_flag(&crowd, index, MF_OWN_GOAL)) {
        mf_set_flag(&crowd, index, MF_OWN_GOAL, false);
        mf_assign_goal(&crowd, index, NULL, 0);
    }
}

mf_status mf_agent_clear_goal(mf_world *world, mf_agent_id agent, mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    drop_own_goal(world, i);
    return mf_record_call(world, &(mf_call){"clear_goal", .id = agent});
}

void mf_give_task(mf_world *world, mf_agent_id agent, uint32_t task)
{
    uint32_t index = 0;
    if (mf_find_agent(world, agent, &index, NULL) != MF_OK) {
        mf_drop_task(world, task);
        return;
    }
    drop_own_goal(world, index);
    replace_task(world, mf_make_member(world, index), task);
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
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_members(world, 1, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_ROLE_FEATURES, error));
    mf_give_task(world, agent, 0);
    mf_role_state *member = mf_member_of(world, index);
    member->is_driven = true;
    member->drive = (mf_vec2){vx, vy};
    return mf_record_call(world, &(mf_call){"drive", agent, MF_TWO(vx, vy)});
}

mf_status mf_agent_teleport(mf_world *world, mf_agent_id agent, float x, float y, float heading,
                            mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_inside(world, "position", (const float[]){x, y}, error));
    if (mf_is_set(heading) && !(fabsf(heading) <= 36000))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "heading is %g; it must be MF_UNSET or from -36000 to 36000",
                       (double)heading);
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_crowd_view crowd = mf_view_of(world);
    mf_vec2 at = mf_wrap_or_clamp(crowd.extent, mf_vec2d_of(x, y));
    mf_index_remove(world, i);
    mf_store_vec2d(crowd.bodies.position, i, mf_to_double(at));
    mf_index_insert(world, i);
    if (mf_is_set(heading))
        mf_store_vec2d(crowd.bodies.heading, i, mf_to_double(mf_direction(heading)));
    if (crowd.motions.flags) {
        mf_set_flag(&crowd, i, MF_MAY_OVERLAP, true);
        if (mf_has_flag(&crowd, i, MF_HAS_GOAL))
            mf_restart_path(&crowd, i);
    }
    mf_role_state *member = mf_member_of(world, i);
    if (member)
        member->progress.post = member->group_progress.post = at;
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){"teleport", agent, MF_THREE(x, y, heading)});
}

mf_status mf_agent_appoint(mf_world *world, mf_agent_id agent, bool leads, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    const mf_group *group = mf_group_at(world, index);
    if (!MF_HAS(group->roles, LEADERS))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "group \"%s\" needs leaders or a formation for one to lead it", group->name);
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_members(world, 1, error));
    mf_make_member(world, index)->leader_status = leads ? MF_APPOINTED : MF_FOLLOWS;
    return mf_record_call(world, &(mf_call){"appoint", agent, .value = leads});
}
