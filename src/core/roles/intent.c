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

static bool is_led(const mf_cast *cast)
{
    return MF_HAS(cast, LEADERS) || MF_HAS(cast, FORMATION);
}

void mf_muster(const mf_troupe *troupe, mf_cast *cast)
{
    if (is_led(cast)) {
        mf_form_bands(troupe, cast);
        mf_measure_bands(troupe, cast);
    } else {
        cast->band_count = 0;
    }
    if (MF_HAS(cast, FORMATION))
        mf_deal_slots(troupe, cast);
    if (MF_HAS(cast, GUARD))
        mf_keep_watch(troupe, cast);
    if (MF_HAS(cast, COLONY))
        mf_tend_hive(troupe, cast);
}

mf_role mf_role_of(const mf_cast *cast, const mf_actor *actor)
{
    if (actor->is_driven)
        return MF_ROLE_PLAYER;
    if (is_led(cast) && actor->mandate != MF_FOLLOWS)
        return MF_ROLE_LEADER;
    if (MF_HAS(cast, GUARD))
        return MF_ROLE_GUARD;
    if (MF_HAS(cast, PREDATOR))
        return MF_ROLE_PREDATOR;
    return is_led(cast) ? MF_ROLE_FOLLOWER : MF_ROLE_NONE;
}

static void go_about(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor)
{
    if (actor->task)
        mf_do_task(troupe, actor, &troupe->tasks[actor->task - 1]);
    else if (actor->leader != MF_NO_AGENT && actor->slot != MF_NO_INDEX)
        mf_keep_slot(troupe, cast, actor);
    else if (actor->leader != MF_NO_AGENT)
        mf_follow(troupe, cast, actor);
    else if (MF_HAS(cast, TASK))
        mf_do_task(troupe, actor, &cast->task);
    if (actor->wish.kind == MF_WISH_NONE && mf_build_at(troupe->crowd, actor->agent)->has_goal)
        actor->state = MF_STATE_ARRIVE;
    actor->wish.follows =
        actor->leader != MF_NO_AGENT && !actor->task && actor->wish.kind != MF_WISH_NONE;
    actor->wish.leads = actor->role == MF_ROLE_LEADER;
    if (actor->role == MF_ROLE_LEADER)
        mf_mind_followers(troupe, cast, actor);
}

void mf_intend(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor)
{
    const mf_crowd_view *crowd = troupe->crowd;
    if (!is_led(cast))
        actor->leader = MF_NO_AGENT;
    if (!MF_HAS(cast, FORMATION))
        actor->slot = MF_NO_INDEX;
    actor->role = mf_role_of(cast, actor);
    actor->state = cast && cast->parts ? MF_STATE_ROAM : MF_STATE_NONE;

    if (actor->is_driven) {
        actor->state = MF_STATE_DRIVEN;
        actor->wish =
            (mf_wish){.kind = MF_WISH_DRIVE, .velocity = actor->drive, .focus = MF_NO_AGENT};
    } else if (mf_is_running(crowd, actor->agent)) {
        bool charges = mf_manner_at(crowd, actor->agent)->reaction == MF_REACTION_CHARGE;
        actor->state = charges ? MF_STATE_CHARGE : MF_STATE_FLEE;
        if (actor->slot != MF_NO_INDEX)
            actor->state = MF_STATE_SCATTERED;
    } else if (crowd->motions.condition && mf_is(crowd, actor->agent, MF_OWN_GOAL)) {
        actor->state = MF_STATE_ARRIVE;
    } else if (MF_HAS(cast, GUARD)) {
        if (!mf_guard(troupe, cast, actor)) {
            go_about(troupe, cast, actor);
            actor->state = MF_STATE_PATROL;
        }
    } else if (!MF_HAS(cast, PREDATOR) || !mf_prey(troupe, cast, actor)) {
        go_about(troupe, cast, actor);
        if (MF_HAS(cast, PREDATOR) && actor->phase == MF_STATE_REST)
            actor->state = MF_STATE_REST;
    }
}
