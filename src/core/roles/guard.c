/* The guard's senses and its state machine. Nothing here reads a target that no guard perceives. */
#include "base/random.h"
#include "roles/roles.h"

/* In an attack it closes in to this share of its reach, so that a nudge does not end it. */
#define CLOSING 0.75

#define TRIES 8U       /* in a tick, to find a free place to search */
#define NEAR_RADII 3.0 /* from a place, it has been there */

static bool is_active(const mf_role_state *member)
{
    return member->phase == MF_STATE_PATROL || member->phase == MF_STATE_CHASE ||
           member->phase == MF_STATE_ATTACK || member->phase == MF_STATE_HUNT;
}

static void enter(mf_role_state *member, mf_state phase)
{
    if (member->phase == phase)
        return;
    member->phase = phase;
    member->clock = 0;
    member->bee = MF_ROLE_SCOUT;
}

/* It does not lose from view what it is already after, however that circles it. */
static bool is_seen(const mf_role_context *context, uint32_t agent, uint32_t other, mf_vec2d delta,
                    const void *guard)
{
    const mf_role_state *member = guard;
    return (context->crowd->bodies.id[other] == member->tracked ||
            mf_faces(context->crowd, agent, delta)) &&
           !mf_is_hidden(context->crowd, agent, delta);
}

#define LOUDEST 2.0 /* times the hearing, for a target at twice its speed or more */

static bool is_heard(const mf_role_context *context, uint32_t agent, uint32_t other, mf_vec2d delta,
                     const void *def)
{
    (void)agent;
    double normal = mf_dmax((double)mf_steering_of(context->crowd, other)->normal_speed, 1e-9);
    double loudness = mf_length(mf_velocity_of(context, other)) / normal;
    return mf_length(delta) < loudness * (double)((const mf_guard_def *)def)->hearing;
}

void mf_alert_guard(mf_role_state *member, mf_vec2 place)
{
    if (member->phase == MF_STATE_DESPAWN)
        return;
    if (member->phase != MF_STATE_CHASE && member->phase != MF_STATE_ATTACK)
        enter(member, MF_STATE_HUNT);
    member->clock = 0;
    member->spot = place;
}

static void give_up(const mf_group_roles *roles, mf_role_state *member)
{
    enter(member, roles->guard.despawns ? MF_STATE_DESPAWN : MF_STATE_PATROL);
}

/* Returns whom it sees or hears, or MF_NOBODY. */
static uint32_t perceive(const mf_role_context *context, const mf_group_roles *roles,
                         mf_role_state *member)
{
    const mf_guard_def *def = &roles->guard;
    double view = (double)mf_steering_of(context->crowd, member->agent)->view_radius;
    uint32_t seen =
        mf_nearest(context, member->agent, &(mf_search){def->targets, view, is_seen, member});
    mf_agent_id before = member->tracked;
    member->tracked = seen == MF_NOBODY ? MF_NO_AGENT : context->crowd->bodies.id[seen];
    if (seen == MF_NOBODY) {
        /* One that vanishes before its eyes is gone, not hiding. */
        if (before != MF_NO_AGENT && context->find(context->user, before) == MF_NOBODY)
            give_up(roles, member);
        else if (before != MF_NO_AGENT)
            enter(member, MF_STATE_HUNT);
        return mf_nearest(
            context, member->agent,
            &(mf_search){def->targets, LOUDEST * (double)def->hearing, is_heard, def});
    }
    if (member->tracked != before)
        context->report(context->user, MF_EVENT_SPOTTED, member->agent, member->tracked);

    if (mf_gap_to(context, member->agent, seen) <= mf_reach_of(context, def->reach) &&
        !mf_is_blocked_from(context, member->agent, seen))
        enter(member, MF_STATE_ATTACK);
    else
        enter(member, def->chases ? MF_STATE_CHASE : MF_STATE_HUNT);
    return seen;
}

static void update_timers(const mf_role_context *context, const mf_group_roles *roles,
                          mf_role_state *member)
{
    float seconds = (float)context->crowd->seconds;
    if (!is_active(member) && member->phase != MF_STATE_DESPAWN)
        enter(member, MF_STATE_SPAWN);
    member->clock = mf_min(member->clock + seconds, 1e6F);
    member->cooldown = member->cooldown > 1.5F * seconds ? member->cooldown - seconds : 0;
    if (member->phase == MF_STATE_SPAWN && member->clock > roles->guard.spawn_time)
        enter(member, MF_STATE_PATROL);
    else if (member->phase == MF_STATE_HUNT && member->clock > roles->guard.patience)
        give_up(roles, member);
    else if (member->phase == MF_STATE_DESPAWN && member->clock > roles->guard.spawn_time)
        member->removes_agent = member->id;
}

void mf_update_guards(const mf_role_context *context, mf_group_roles *roles)
{
    uint32_t noticed = MF_NOBODY;
    bool is_news = true;
    MF_EACH_MEMBER(member, context, roles)
    {
        update_timers(context, roles, member);
        is_news = is_news && member->phase != MF_STATE_HUNT;
        uint32_t target = is_active(member) ? perceive(context, roles, member) : MF_NOBODY;
        if (target == MF_NOBODY)
            continue;
        mf_alert_guard(member, mf_load_vec2(context->crowd->bodies.position, target));
        if (noticed == MF_NOBODY || member->tracked != MF_NO_AGENT)
            noticed = target;
    }
    if (noticed == MF_NOBODY || !MF_HAS(roles, COLONY))
        return;
    mf_vec2 place = mf_load_vec2(context->crowd->bodies.position, noticed);
    mf_tell_colony(roles, &roles->colony_state, place,
                   mf_to_float(mf_velocity_of(context, noticed)), is_news);
    MF_EACH_MEMBER(member, context, roles)
    if (is_active(member) && member->tracked == MF_NO_AGENT)
        mf_alert_guard(member, place);
}

/* It goes to where the target was, and then from one place in the world to another. */
static void search_at_random(const mf_role_context *context, mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_query_filter filter = mf_body_filter(crowd, member->agent);
    mf_vec2d spot = mf_to_double(member->spot);
    bool is_there =
        mf_length(mf_delta_from(context, member->agent, spot)) < NEAR_RADII * filter.radius;
    if (member->clock == 0 || !(is_there || mf_is_stuck_short_of(context, member->agent, spot)))
        return;
    for (uint64_t attempt = 0; attempt < TRIES; attempt++) {
        uint64_t draw = mf_mix(context->key, attempt << 32 | member->id);
        mf_vec2 place = {mf_random_unit(draw) * crowd->extent.width,
                         mf_random_unit(mf_mix(draw, 1)) * crowd->extent.height};
        if (mf_is_free(&filter, mf_to_double(place))) {
            member->spot = place;
            return;
        }
    }
}

bool mf_guard_update(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    if (member->phase == MF_STATE_PATROL)
        return false;
    member->state = member->phase;
    member->target = member->tracked;
    if (member->phase == MF_STATE_HUNT && MF_HAS(roles, COLONY))
        mf_forage(context, roles, member);
    else if (member->phase == MF_STATE_HUNT)
        search_at_random(context, member);

    double speed = mf_full_speed(context, member->agent) * (double)roles->guard.sprint;
    mf_vec2d spot = mf_to_double(member->spot);
    bool closes_in =
        member->phase == MF_STATE_ATTACK &&
        mf_gap_to(context, member->agent, context->find(context->user, member->tracked)) >
            CLOSING * mf_reach_of(context, roles->guard.reach);
    if (member->phase == MF_STATE_HUNT || member->phase == MF_STATE_CHASE || closes_in)
        member->request =
            mf_request_go(context, member->agent, spot, speed,
                          member->phase == MF_STATE_HUNT ? MF_NO_AGENT : member->tracked);
    else
        member->request = mf_request_stand(context, member->agent);
    if (member->phase == MF_STATE_ATTACK && member->cooldown == 0) {
        context->report(context->user, MF_EVENT_ATTACKED, member->agent, member->tracked);
        member->cooldown = roles->guard.cooldown;
    }
    return true;
}
