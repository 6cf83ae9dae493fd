/* Which of an agent's roles has the say. role.h lists the order. */
#include "base/compiler.h"
#include "roles/roles.h"

const char *mf_role_name(mf_role role)
{
    static const char *const names[] = {"",     "player", "leader", "follower", "predator",
                                        "prey", "guard",  "scout",  "onlooker", "employed"};
    return (size_t)role < MF_COUNT_OF(names) ? names[role] : NULL;
}

const char *mf_state_name(mf_state state)
{
    static const char *const names[] = {
        "",          "stand",     "seek",   "flee",    "arrive", "pursue",
        "evade",     "intercept", "path",   "patrol",  "tour",   [MF_STATE_ROAM] = "roam",
        "driven",    "charge",    "follow", "forming", "formed", "squeeze",
        "scattered", "chase",     "rest",   "spawn",   "attack", "hunt",
        "despawn"};
    return (size_t)state < MF_COUNT_OF(names) ? names[state] : NULL;
}

static bool is_led(const mf_group_roles *roles)
{
    return MF_HAS(roles, LEADERS) || MF_HAS(roles, FORMATION);
}

void mf_update_group(const mf_role_context *context, mf_group_roles *roles)
{
    if (is_led(roles)) {
        mf_form_squads(context, roles);
        mf_measure_squads(context, roles);
    } else {
        roles->squad_count = 0;
    }
    if (MF_HAS(roles, FORMATION))
        mf_assign_slots(context, roles);
    if (MF_HAS(roles, GUARD))
        mf_update_guards(context, roles);
    if (MF_HAS(roles, COLONY))
        mf_update_colony(context, roles);
}

mf_role mf_role_of(const mf_group_roles *roles, const mf_role_state *member)
{
    if (member->is_driven)
        return MF_ROLE_PLAYER;
    if (is_led(roles) && member->leader_status != MF_FOLLOWS)
        return MF_ROLE_LEADER;
    if (MF_HAS(roles, GUARD))
        return MF_ROLE_GUARD;
    if (MF_HAS(roles, PREDATOR))
        return MF_ROLE_PREDATOR;
    return is_led(roles) ? MF_ROLE_FOLLOWER : MF_ROLE_NONE;
}

static void default_behavior(const mf_role_context *context, const mf_group_roles *roles,
                             mf_role_state *member)
{
    if (member->task)
        mf_do_task(context, member, &context->tasks[member->task - 1]);
    else if (member->leader != MF_NO_AGENT && member->slot != MF_NO_INDEX)
        mf_keep_slot(context, roles, member);
    else if (member->leader != MF_NO_AGENT)
        mf_follow(context, roles, member);
    else if (MF_HAS(roles, TASK))
        mf_do_task(context, member, &roles->task);
    if (member->request.kind == MF_REQUEST_NONE &&
        mf_body_of(context->crowd, member->agent)->has_goal)
        member->state = MF_STATE_ARRIVE;
    member->request.follows =
        member->leader != MF_NO_AGENT && !member->task && member->request.kind != MF_REQUEST_NONE;
    member->request.leads = member->role == MF_ROLE_LEADER;
    if (member->role == MF_ROLE_LEADER)
        mf_adapt_to_followers(context, roles, member);
}

void mf_update_agent(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    if (!is_led(roles))
        member->leader = MF_NO_AGENT;
    if (!MF_HAS(roles, FORMATION))
        member->slot = MF_NO_INDEX;
    member->role = mf_role_of(roles, member);
    member->state = roles && roles->parts ? MF_STATE_ROAM : MF_STATE_NONE;

    if (member->is_driven) {
        member->state = MF_STATE_DRIVEN;
        member->request = (mf_steering_request){
            .kind = MF_REQUEST_DRIVE, .velocity = member->drive, .focus = MF_NO_AGENT};
    } else if (mf_is_running(crowd, member->agent)) {
        bool charges = mf_steering_of(crowd, member->agent)->reaction == MF_REACTION_CHARGE;
        member->state = charges ? MF_STATE_CHARGE : MF_STATE_FLEE;
        if (member->slot != MF_NO_INDEX)
            member->state = MF_STATE_SCATTERED;
    } else if (crowd->motions.flags && mf_has_flag(crowd, member->agent, MF_OWN_GOAL)) {
        member->state = MF_STATE_ARRIVE;
    } else if (MF_HAS(roles, GUARD)) {
        if (!mf_guard_update(context, roles, member)) {
            default_behavior(context, roles, member);
            member->state = MF_STATE_PATROL;
        }
    } else if (!MF_HAS(roles, PREDATOR) || !mf_predator_update(context, roles, member)) {
        default_behavior(context, roles, member);
        if (MF_HAS(roles, PREDATOR) && member->phase == MF_STATE_REST)
            member->state = MF_STATE_REST;
    }
}
