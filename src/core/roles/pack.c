/* A pack is a group whose only role is to chase one agent. That needs no memory from tick to tick,
 * so its agents are no members, and they decide on all threads. */
#include "navigation/path_following.h"
#include "roles/questions.h"
#include "roles/roles.h"

static const mf_task_def *task_of(const mf_group_roles *roles)
{
    return roles->data[MF_OWNER_TASK];
}

bool mf_is_pack(const mf_group_roles *roles)
{
    const mf_task_def *task = task_of(roles);
    return roles->active == MF_ROLE_BIT(TASK) && mf_chases_agent(task) && !task->hold &&
           task->stance == MF_STANCE_USUAL && !mf_has_emotion_tasks(roles);
}

bool mf_has_packs(const mf_world *world)
{
    const mf_group_table *groups = world->groups;
    if (!(world->crowd->features & MF_FEATURE_ROLES))
        return false;
    for (const mf_group *group = groups->items; group && group < groups->items + groups->count;
         group++)
        if (group->roles && group->roles->is_pack && group->population > 0)
            return true;
    return false;
}

/* The request that the task makes for every agent of one archetype that is farther than `near`. */
typedef struct far_request {
    uint32_t archetype;
    float near_squared;
    mf_steering_request request;
} far_request;

static far_request far_request_for(const mf_role_context *context, uint32_t agent,
                                   const mf_task_def *task)
{
    far_request far = {context->crowd->bodies.archetype[agent], .near_squared = INFINITY};
    uint32_t target = mf_index_of(context, task->agent);
    if (task->kind != MF_TASK_SEEK || target == MF_NOBODY ||
        !mf_body_of(context->crowd, agent)->solid)
        return far;
    float speed = mf_speed_of(context->crowd, agent) * task->pace;
    float near = 2 * speed / mf_steering_of(context->crowd, agent)->turn_rate;
    far.near_squared = near * near;
    far.request = (mf_steering_request){
        MF_REQUEST_GO_STRAIGHT, .place = mf_load_vec2(context->crowd->bodies.position, target),
        .speed = speed, .focus = task->agent, .chases = true};
    return far;
}

static void carry_out(const mf_role_context *context, uint32_t agent,
                      const mf_steering_request *request)
{
    context->world->crowd->focus[agent] = request->focus + 1;
    context->world->crowd->stance[agent] = mf_stance_of(request);
    mf_apply_request(context->crowd, context->world->planner, agent, request);
}

void mf_steer_packs(const mf_role_context *context, mf_range agents)
{
    const mf_crowd_view *crowd = context->crowd;
    far_request far = {.archetype = UINT32_MAX};
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        const mf_group_roles *roles = crowd->groups[mf_group_of(crowd, i)].roles;
        if (!roles || !roles->is_pack || mf_member_of(context->world, i))
            continue;
        if (mf_is_running(crowd, i) || mf_has_flag(crowd, i, MF_OWN_GOAL) ||
            mf_usual_exits(context->world, mf_group_at(context->world, i))) {
            carry_out(context, i, &(mf_steering_request){.focus = MF_NO_AGENT});
            continue;
        }
        if (far.archetype != crowd->bodies.archetype[i] || crowd->own->given)
            far = far_request_for(context, i, task_of(roles));
        mf_vec2 here = mf_load_vec2(crowd->bodies.position, i);
        if (mf_length_squared(mf_offset(crowd->extent, here, far.request.place)) >
            far.near_squared) {
            carry_out(context, i, &far.request);
            continue;
        }
        mf_role_state member = {.agent = i, .request.focus = MF_NO_AGENT};
        mf_do_task(context, &member, task_of(roles));
        carry_out(context, i, &member.request);
    }
}

void mf_describe_packmate(const mf_world *world, uint32_t index, mf_role_state *member)
{
    mf_crowd_view crowd = mf_view_of(world);
    const mf_task_def *task = task_of(mf_group_at(world, index)->roles);
    *member = (mf_role_state){.target = MF_NO_AGENT, .leader = MF_NO_AGENT};
    if (mf_is_running(&crowd, index)) {
        bool charges = mf_steering_of(&crowd, index)->reaction == MF_REACTION_CHARGE;
        member->state = charges ? MF_STATE_CHARGE : MF_STATE_FLEE;
    } else if (mf_has_flag(&crowd, index, MF_OWN_GOAL)) {
        member->state = MF_STATE_ARRIVE;
    } else if (mf_has_flag(&crowd, index, MF_ROUTE_ONLY)) {
        member->state = (mf_state)task->kind;
        member->target = task->agent;
        member->request.place = mf_load_vec2(crowd.paths.goal, index);
        member->request.speed = mf_speed_of(&crowd, index) * task->pace;
    } else if (mf_has_flag(&crowd, index, MF_HAS_REQUEST)) {
        member->state = MF_STATE_ROAM;
    }
}
