/* The host's orders to agents: a task of their own, to be driven or teleported, to lead or to hunt.
 */
#include "moodflock/schedule.h"
#include "navigation/path_following.h"
#include "roles/roles.h"
#include "roles/squads.h"

mf_status mf_keep_task(mf_world *world, const mf_task_def *def, uint32_t *task, mf_error *error)
{
    mf_role_set *set = world->roles;
    *task = 0;
    if (!def)
        return MF_OK;
    while (set->free_task < set->task_capacity && set->tasks[set->free_task].def.struct_size)
        set->free_task++;
    MF_GROW(world, set->tasks, set->task_capacity, set->free_task + 1, error);
    mf_task_def kept;
    MF_TRY(mf_import_role_def(world, &mf_task_role, def, &kept, error));
    set->tasks[set->free_task] = (mf_kept_task){kept, 0};
    *task = set->free_task + 1;
    return MF_OK;
}

uint32_t mf_pop_task(mf_world *world, uint32_t task)
{
    mf_role_set *set = world->roles;
    uint32_t next = set->tasks[task - 1].next;
    mf_release_def_points(&mf_task_role.def, mf_task_at(set, task), &world->allocator);
    set->tasks[task - 1] = (mf_kept_task){0};
    set->free_task = mf_min_u32(set->free_task, task - 1);
    return next;
}

void mf_drop_tasks(mf_world *world, uint32_t task)
{
    while (task)
        task = mf_pop_task(world, task);
}

/* A damaged snapshot could make a queue go round, so these two loops are bounded. */
void mf_append_task(mf_role_set *set, uint32_t *queue, uint32_t task)
{
    for (uint32_t n = 0; *queue && n < set->task_capacity; n++)
        queue = &set->tasks[*queue - 1].next;
    *queue = task;
}

uint32_t mf_count_tasks(const mf_role_set *set, uint32_t queue)
{
    uint32_t count = 0;
    for (; queue && count < set->task_capacity; count++)
        queue = set->tasks[queue - 1].next;
    return count;
}

bool mf_is_retreat(const mf_role_set *set, const mf_role_state *member, uint32_t old, uint32_t task)
{
    const mf_task_def *def = task ? mf_task_at(set, task) : NULL;
    if (!def || def->kind != MF_TASK_ARRIVE || def->stance != MF_STANCE_USUAL ||
        !mf_is_set(def->position[0]))
        return false;
    const mf_task_def *before = old ? mf_task_at(set, old) : NULL;
    bool is_new = !before || fabsf(before->position[0] - def->position[0]) +
                                     fabsf(before->position[1] - def->position[1]) >
                                 def->radius;
    return member->breaks_off ||
           (is_new && (member->state == MF_STATE_CHASE || member->state == MF_STATE_ATTACK));
}

static void replace_task(mf_world *world, mf_role_state *member, uint32_t task)
{
    const mf_role_set *set = world->roles;
    bool goes_on = task && member->task &&
                   mf_extends_task(mf_task_at(set, task), mf_task_at(set, member->task));
    member->breaks_off = mf_is_retreat(set, member, member->task, task);
    if (!member->task)
        member->group_progress = member->progress;
    mf_drop_tasks(world, member->task);
    member->task = task;
    if (!goes_on)
        member->progress = task ? MF_NO_PROGRESS : member->group_progress;
    member->is_driven = member->keeps_goal = member->fights = member->left_post = false;
    member->foe = 0;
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
        if (mf_member_of(world, index))
            mf_member_of(world, index)->keeps_goal = false;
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

void mf_give_order(mf_world *world, mf_order order)
{
    uint32_t index = 0;
    if (order.is_for_squad) {
        mf_order_squad(world, order);
    } else if (!mf_id_map_find(world->crowd, order.receiver, &index)) {
        mf_drop_tasks(world, order.task);
    } else if (order.is_queued && mf_make_member(world, index)->task) {
        mf_append_task(world->roles, &mf_member_of(world, index)->task, order.task);
    } else {
        drop_own_goal(world, index);
        replace_task(world, mf_make_member(world, index), order.task);
    }
}

void mf_cancel_orders(mf_world *world, uint32_t index)
{
    drop_own_goal(world, index);
    mf_role_state *member = mf_member_of(world, index);
    if (member && !member->is_driven)
        replace_task(world, member, 0);
}

static void call_off_in_queue(mf_role_set *set, uint32_t queue, mf_agent_id target)
{
    for (uint32_t n = 0; queue && n < set->task_capacity; n++, queue = set->tasks[queue - 1].next) {
        mf_task_def *task = mf_task_at(set, queue);
        if (task->kind != MF_TASK_ATTACK || task->agent != target)
            continue;
        task->kind = MF_TASK_STAND;
        task->agent = MF_NO_AGENT;
        task->pause = 0;
    }
}

void mf_call_off_attacks(mf_world *world, mf_agent_id target, mf_group_id group)
{
    mf_role_set *set = world->roles;
    for (uint32_t m = 0, index = 0; m < set->count; m++) {
        const mf_role_state *member = mf_member_at(set, m);
        if (!(member->task || member->squad) || !mf_id_map_find(world->crowd, member->id, &index) ||
            mf_attitude(world->groups,
                        mf_archetype_group(world->crowd->agents.bodies.archetype[index]),
                        group) <= 0)
            continue;
        call_off_in_queue(set, member->task, target);
        if (member->squad)
            call_off_in_queue(set, mf_squad_of(set, member)->task, target);
    }
}

void mf_discharge(mf_world *world, uint32_t index)
{
    mf_role_state *member = mf_member_of(world, index);
    if (member) {
        mf_hand_down_orders(world, member);
        mf_leave_squad(world->roles, member);
        mf_drop_tasks(world, member->task);
        mf_role_state before = *member;
        mf_reset_member(world, member, before.id);
        member->is_driven = before.is_driven;
        member->drive = before.drive;
    }
    mf_crowd_view crowd = mf_view_of(world);
    if (crowd.paths.route_end) {
        mf_set_flag(&crowd, index, MF_OWN_GOAL | MF_HAS_REQUEST | MF_HOLDS, false);
        mf_assign_goal(&crowd, index, NULL, 0);
    }
}

mf_status mf_agent_queue_task(mf_world *world, mf_agent_id agent, const mf_task_def *def,
                              mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    return mf_schedule_queued_task(world, world->tick, agent, def, error);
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
    mf_give_order(world, (mf_order){.receiver = agent});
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
