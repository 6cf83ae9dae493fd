/* The guard's senses and its state machine. Nothing here reads a target that no guard perceives. */
#include "base/random.h"
#include "roles/roles.h"

/* In an attack it closes in to this share of its reach, so that a nudge does not end it. */
#define CLOSING 0.75

#define TRIES 8U       /* in a tick, to find a free place to search */
#define NEAR_RADII 3.0 /* from a place, it has been there */

static bool is_up(const mf_actor *actor)
{
    return actor->phase == MF_STATE_PATROL || actor->phase == MF_STATE_CHASE ||
           actor->phase == MF_STATE_ATTACK || actor->phase == MF_STATE_HUNT;
}

static void enter(mf_actor *actor, mf_state phase)
{
    if (actor->phase == phase)
        return;
    actor->phase = phase;
    actor->clock = 0;
    actor->bee = MF_ROLE_SCOUT;
}

/* It does not lose from view what it is already after, however that circles it. */
static bool is_seen(const mf_troupe *troupe, uint32_t agent, uint32_t other, mf_xy way,
                    const void *guard)
{
    const mf_actor *actor = guard;
    return (troupe->crowd->bodies.id[other] == actor->quarry ||
            mf_faces(troupe->crowd, agent, way)) &&
           !mf_is_hidden(troupe->crowd, agent, way);
}

#define LOUDEST 2.0 /* times the hearing, for a target at twice its speed or more */

static bool is_heard(const mf_troupe *troupe, uint32_t agent, uint32_t other, mf_xy way,
                     const void *def)
{
    (void)agent;
    double normal = mf_most((double)mf_manner_at(troupe->crowd, other)->normal_speed, 1e-9);
    double loudness = mf_length(mf_velocity_of(troupe, other)) / normal;
    return mf_length(way) < loudness * (double)((const mf_guard_def *)def)->hearing;
}

void mf_alert_guard(mf_actor *actor, mf_vec2 place)
{
    if (actor->phase == MF_STATE_DESPAWN)
        return;
    if (actor->phase != MF_STATE_CHASE && actor->phase != MF_STATE_ATTACK)
        enter(actor, MF_STATE_HUNT);
    actor->clock = 0;
    actor->spot = place;
}

static void give_up(const mf_cast *cast, mf_actor *actor)
{
    enter(actor, cast->guard.despawns ? MF_STATE_DESPAWN : MF_STATE_PATROL);
}

/* Returns whom it sees or hears, or MF_NOBODY. */
static uint32_t perceive(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor)
{
    const mf_guard_def *def = &cast->guard;
    double view = (double)mf_manner_at(troupe->crowd, actor->agent)->view_radius;
    uint32_t seen =
        mf_nearest(troupe, actor->agent, &(mf_search){def->targets, view, is_seen, actor});
    mf_agent_id before = actor->quarry;
    actor->quarry = seen == MF_NOBODY ? MF_NO_AGENT : troupe->crowd->bodies.id[seen];
    if (seen == MF_NOBODY) {
        /* One that vanishes before its eyes is gone, not hiding. */
        if (before != MF_NO_AGENT && troupe->find(troupe->context, before) == MF_NOBODY)
            give_up(cast, actor);
        else if (before != MF_NO_AGENT)
            enter(actor, MF_STATE_HUNT);
        return mf_nearest(
            troupe, actor->agent,
            &(mf_search){def->targets, LOUDEST * (double)def->hearing, is_heard, def});
    }
    if (actor->quarry != before)
        troupe->report(troupe->context, MF_EVENT_SPOTTED, actor->agent, actor->quarry);

    if (mf_gap_to(troupe, actor->agent, seen) <= mf_reach_of(troupe, def->reach) &&
        !mf_is_fenced_off(troupe, actor->agent, seen))
        enter(actor, MF_STATE_ATTACK);
    else
        enter(actor, def->chases ? MF_STATE_CHASE : MF_STATE_HUNT);
    return seen;
}

static void pass_time(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor)
{
    float seconds = (float)troupe->crowd->seconds;
    if (!is_up(actor) && actor->phase != MF_STATE_DESPAWN)
        enter(actor, MF_STATE_SPAWN);
    actor->clock = mf_min(actor->clock + seconds, 1e6F);
    actor->cooldown = actor->cooldown > 1.5F * seconds ? actor->cooldown - seconds : 0;
    if (actor->phase == MF_STATE_SPAWN && actor->clock > cast->guard.spawn_time)
        enter(actor, MF_STATE_PATROL);
    else if (actor->phase == MF_STATE_HUNT && actor->clock > cast->guard.patience)
        give_up(cast, actor);
    else if (actor->phase == MF_STATE_DESPAWN && actor->clock > cast->guard.spawn_time)
        actor->takes = actor->id;
}

void mf_keep_watch(const mf_troupe *troupe, mf_cast *cast)
{
    uint32_t noticed = MF_NOBODY;
    bool is_news = true;
    MF_EACH_ACTOR (actor, troupe, cast) {
        pass_time(troupe, cast, actor);
        is_news = is_news && actor->phase != MF_STATE_HUNT;
        uint32_t target = is_up(actor) ? perceive(troupe, cast, actor) : MF_NOBODY;
        if (target == MF_NOBODY)
            continue;
        mf_alert_guard(actor, mf_vector_at(troupe->crowd->bodies.position, target));
        if (noticed == MF_NOBODY || actor->quarry != MF_NO_AGENT)
            noticed = target;
    }
    if (noticed == MF_NOBODY || !MF_HAS(cast, COLONY))
        return;
    mf_vec2 place = mf_vector_at(troupe->crowd->bodies.position, noticed);
    mf_tell_hive(cast, &cast->hive, place, mf_narrow(mf_velocity_of(troupe, noticed)), is_news);
    MF_EACH_ACTOR (actor, troupe, cast)
        if (is_up(actor) && actor->quarry == MF_NO_AGENT)
            mf_alert_guard(actor, place);
}

/* It goes to where the target was, and then from one place in the world to another. */
static void search_at_random(const mf_troupe *troupe, mf_actor *actor)
{
    const mf_crowd_view *crowd = troupe->crowd;
    mf_probe probe = mf_probe_at(crowd, actor->agent);
    mf_xy spot = mf_widen(actor->spot);
    bool is_there = mf_length(mf_way_from(troupe, actor->agent, spot)) < NEAR_RADII * probe.radius;
    if (actor->clock == 0 || !(is_there || mf_is_stranded(troupe, actor->agent, spot)))
        return;
    for (uint64_t attempt = 0; attempt < TRIES; attempt++) {
        uint64_t draw = mf_mix(troupe->key, attempt << 32 | actor->id);
        mf_vec2 place = {mf_random_unit(draw) * crowd->extent.width,
                         mf_random_unit(mf_mix(draw, 1)) * crowd->extent.height};
        if (mf_is_free(&probe, mf_widen(place))) {
            actor->spot = place;
            return;
        }
    }
}

bool mf_guard(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor)
{
    if (actor->phase == MF_STATE_PATROL)
        return false;
    actor->state = actor->phase;
    actor->target = actor->quarry;
    if (actor->phase == MF_STATE_HUNT && MF_HAS(cast, COLONY))
        mf_forage(troupe, cast, actor);
    else if (actor->phase == MF_STATE_HUNT)
        search_at_random(troupe, actor);

    double speed = mf_full_speed(troupe, actor->agent) * (double)cast->guard.sprint;
    mf_xy spot = mf_widen(actor->spot);
    bool closes_in = actor->phase == MF_STATE_ATTACK &&
                     mf_gap_to(troupe, actor->agent, troupe->find(troupe->context, actor->quarry)) >
                         CLOSING * mf_reach_of(troupe, cast->guard.reach);
    if (actor->phase == MF_STATE_HUNT || actor->phase == MF_STATE_CHASE || closes_in)
        actor->wish = mf_wish_to_go(troupe, actor->agent, spot, speed,
                                    actor->phase == MF_STATE_HUNT ? MF_NO_AGENT : actor->quarry);
    else
        actor->wish = mf_wish_to_stand(troupe, actor->agent);
    if (actor->phase == MF_STATE_ATTACK && actor->cooldown == 0) {
        troupe->report(troupe->context, MF_EVENT_ATTACKED, actor->agent, actor->quarry);
        actor->cooldown = cast->guard.cooldown;
    }
    return true;
}
