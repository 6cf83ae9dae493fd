/* What one member does in a tick. The public role.h lists what overrides what. */
#include "navigation/path_following.h"
#include "roles/parties.h"
#include "roles/squads.h"

static bool has_own_goal(const mf_crowd_view *crowd, const mf_role_state *member)
{
    return crowd->motions.flags && mf_has_flag(crowd, member->agent, MF_OWN_GOAL);
}

mf_role mf_shown_role(const mf_group_roles *roles, const mf_role_state *member)
{
    if (member->is_driven)
        return MF_ROLE_PLAYER;
    if (MF_HAS(roles, LEADERS) && member->leader_status != MF_FOLLOWS)
        return MF_ROLE_LEADER;
    for (size_t r = 0; roles && roles->by_priority[r]; r++)
        if (roles->by_priority[r]->shown_as != MF_ROLE_NONE)
            return roles->by_priority[r]->shown_as;
    return MF_ROLE_NONE;
}

/* Asks the roles above or below an own task's priority in turn. Returns whether one decided. */
static bool ask_roles(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member,
                      bool above)
{
    for (size_t r = 0; roles && roles->by_priority[r]; r++) {
        const mf_role_type *role = roles->by_priority[r];
        if ((role->priority > MF_OWN_TASK_PRIORITY) == above && role->update_agent &&
            role->update_agent(context, roles, member))
            return true;
    }
    return false;
}

static bool is_out_of_action(const mf_world *world, const mf_group_roles *roles,
                             mf_role_state *member)
{
    for (size_t r = 0; roles && roles->by_priority[r]; r++)
        if (roles->by_priority[r]->is_out_of_action &&
            roles->by_priority[r]->is_out_of_action(world, member))
            return true;
    return false;
}

/* Lets an agent fight, by its roles or by its stance. Returns whether that has moved it. */
static bool fight(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    mf_stance stance = mf_fighting_stance(context, roles, member);
    if (stance == MF_STANCE_USUAL || is_out_of_action(context->world, roles, member))
        return !has_own_goal(context->crowd, member) && ask_roles(context, roles, member, true);
    member->fights = mf_fight(context, roles, member, stance);
    return member->fights;
}

static bool is_done(const mf_role_context *context, mf_role_state *member, const mf_task_def *task)
{
    const mf_crowd_view *crowd = context->crowd;
    uint32_t agent = member->agent;
    if (task->kind == MF_TASK_STAND) {
        member->progress.pause -= (float)crowd->seconds;
        return -member->progress.pause >= task->pause;
    }
    if (task->kind == MF_TASK_PATH)
        return member->progress.point >= task->point_count && member->progress.point != MF_NO_INDEX;
    if (task->kind == MF_TASK_ARRIVE && member->request.kind == MF_REQUEST_STOP_AT) {
        mf_vec2d place = mf_to_double(member->request.place);
        bool is_its_goal = mf_is_zero(mf_sub(place, mf_load_vec2d(crowd->paths.goal, agent))) &&
                           !mf_has_flag(crowd, agent, MF_ROUTE_ONLY);
        return is_its_goal && (mf_has_flag(crowd, agent, MF_ARRIVED) ||
                               mf_is_stuck_short_of(context, agent, place));
    }
    return (task->kind == MF_TASK_ARRIVE && member->progress.visited) ||
           mf_has_lost_target(context, task);
}

/* Goes on to the next task in an agent's queue, if there is one and the present task is done. */
static void pop_if_done(const mf_role_context *context, mf_role_state *member)
{
    const mf_role_set *set = context->world->roles;
    if (!member->task || !set->tasks[member->task - 1].next ||
        !is_done(context, member, mf_task_at(set, member->task)))
        return;
    member->task = mf_pop_task(context->world, member->task);
    member->progress = MF_NO_PROGRESS;
}

/* One who stands notes where, so that it can go back. */
static void leave_post(const mf_role_context *context, const mf_group_roles *roles,
                       mf_role_state *member)
{
    const mf_task_def *task = mf_usual_task(context, roles, member);
    if (!task || task->kind != MF_TASK_STAND || member->left_post ||
        (task->hold && member->progress.visited))
        return;
    member->left_post = member->progress.visited = true;
    member->progress.post = mf_load_vec2(context->crowd->bodies.position, member->agent);
}

/* The members of a squad that has no order leave by their groups' exits, each by itself. */
static bool keeps_rank(const mf_world *world, const mf_role_state *member)
{
    return member->squad && !member->task &&
           (mf_squad_of(world->roles, member)->task ||
            !mf_usual_exits(world, mf_group_at(world, member->agent)));
}

static void follow_roles(const mf_role_context *context, mf_group_roles *roles,
                         mf_role_state *member)
{
    const mf_role_set *set = context->world->roles;
    mf_state idle = member->state;
    if (member->task && mf_has_lost_target(context, mf_task_at(set, member->task)))
        pop_if_done(context, member);
    bool has_moved = fight(context, roles, member);
    if (has_moved && member->request.speed > 0)
        leave_post(context, roles, member);
    if (has_moved)
        return;
    mf_state named = member->state;
    mf_agent_id foe = member->target;
    bool is_in_squad = keeps_rank(context->world, member);
    if (has_own_goal(context->crowd, member)) {
        member->state = named != idle ? named : MF_STATE_ARRIVE;
        return;
    }
    if (member->task)
        mf_do_task(context, member, mf_task_at(set, member->task));
    else if (is_in_squad)
        mf_keep_rank(context, member);
    else
        ask_roles(context, roles, member, false);
    if (member->breaks_off &&
        (is_in_squad ? mf_squad_of(set, member)->has_arrived
                     : member->task && is_done(context, member, mf_task_at(set, member->task))))
        member->breaks_off = false;
    pop_if_done(context, member);
    if (member->request.kind == MF_REQUEST_NONE &&
        mf_body_of(context->crowd, member->agent)->has_goal)
        member->state = MF_STATE_ARRIVE;

    /* A higher role that passed may still name the state, as a guard on patrol does. */
    member->state = named != idle ? named : member->state;
    member->target = foe != MF_NO_AGENT ? foe : member->target;
    if (is_in_squad)
        return;
    member->request.follows =
        member->leader != MF_NO_AGENT && !member->task && member->request.kind != MF_REQUEST_NONE;
    member->request.leads = member->role == MF_ROLE_LEADER;
    if (member->role == MF_ROLE_LEADER)
        mf_adapt_to_followers(context, roles, member);
}

/* A request takes over the columns of an agent's goal, so an own goal is put aside meanwhile. */
static void keep_own_goal(const mf_crowd_view *crowd, mf_role_state *member)
{
    bool is_replaced = member->request.kind != MF_REQUEST_NONE;
    if (is_replaced && !member->keeps_goal) {
        member->goal = mf_load_vec2(crowd->paths.goal, member->agent);
        member->goal_radius = crowd->paths.goal_radius[member->agent];
    } else if (!is_replaced && member->keeps_goal) {
        mf_assign_goal(crowd, member->agent, NULL, 0);
        mf_assign_goal(crowd, member->agent, &member->goal, member->goal_radius);
    }
    member->keeps_goal = is_replaced;
}

/* A frightened agent heads for an exit only if its escape leads to one. Any other does so only
 * while no role has a use for it. */
static void note_exit(const mf_crowd_view *crowd, const mf_role_state *member)
{
    uint32_t *exit = &crowd->paths.exit[member->agent];
    if (member->flight.escape.phase == MF_TO_REFUGE && !member->is_driven)
        *exit = member->flight.escape.exit;
    else if (member->request.kind != MF_REQUEST_NONE || member->flight.escape.phase == MF_RUNS)
        *exit = 0;
}

void mf_decide_for(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    if (!MF_HAS(roles, LEADERS))
        member->leader = MF_NO_AGENT;
    if (!MF_HAS(roles, FORMATION))
        member->slot = MF_NO_INDEX;
    member->role = mf_shown_role(roles, member);
    member->state = roles && roles->given ? MF_STATE_ROAM : MF_STATE_NONE;
    member->fights = false;
    bool has_emotion_task = !member->is_driven && mf_emotion_task_of(context, roles, member) &&
                            !is_out_of_action(context->world, roles, member);
    if (!has_emotion_task && member->emotion != MF_NATURE) {
        member->emotion = MF_NATURE;
        member->emotion_progress = (mf_progress){0};
        member->foe = 0;
    }
    if (member->is_driven) {
        member->state = MF_STATE_DRIVEN;
        member->request.kind = MF_REQUEST_DRIVE;
        member->request.velocity = member->drive;
    } else if (has_emotion_task) {
        leave_post(context, roles, member);
        mf_do_emotion_task(context, roles, member);
    } else if (!mf_flee(context, member)) {
        follow_roles(context, roles, member);
        mf_keep_away(context, member);
    } else if (MF_HAS(roles, GUARD) || !member->flight.is_from_zone) {
        leave_post(context, roles, member); /* only a guard goes back into a zone that it fled */
    }
    if (has_own_goal(crowd, member))
        keep_own_goal(crowd, member);
    if (crowd->paths.exit)
        note_exit(crowd, member);
}
