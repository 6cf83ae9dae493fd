/* Picking one prey, chasing it and catching it. */
#include "roles/roles.h"

/* It keeps its prey this much beyond the range at which it picks one, and also behind itself. */
#define TENACITY 1.25

/* Prey turn, so it aims at most this far ahead. */
#define LEAD_SECONDS 0.5

static bool is_quarry(const mf_troupe *troupe, uint32_t agent, uint32_t other, mf_xy way,
                      const void *id)
{
    return troupe->crowd->bodies.id[other] == *(const mf_agent_id *)id &&
           !mf_is_hidden(troupe->crowd, agent, way);
}

/* At any time in the last step, so that no speed takes it through. */
static bool has_reached(const mf_troupe *troupe, const mf_predator_def *def, uint32_t agent,
                        uint32_t prey)
{
    const mf_crowd_view *crowd = troupe->crowd;
    mf_xy way = mf_way_from(troupe, agent, mf_place_of(troupe, prey));
    mf_xy before = mf_along(
        way, mf_sub(mf_velocity_of(troupe, agent), mf_velocity_of(troupe, prey)), crowd->seconds);
    double reach = mf_build_at(crowd, agent)->radius + mf_build_at(crowd, prey)->radius +
                   mf_reach_of(troupe, def->reach);
    return mf_length(mf_closest_on_segment((mf_xy){0, 0}, way, before)) <= reach &&
           !mf_is_fenced_off(troupe, agent, prey);
}

static void enter(mf_actor *actor, mf_state phase)
{
    actor->phase = phase;
    actor->clock = 0;
}

bool mf_prey(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor)
{
    const mf_predator_def *def = &cast->predator;
    const mf_bodies *bodies = &troupe->crowd->bodies;
    actor->clock = mf_min(actor->clock + (float)troupe->crowd->seconds, 1e6F);
    if (actor->phase == MF_STATE_CHASE && actor->clock > def->stamina)
        enter(actor, MF_STATE_REST);
    if (actor->phase == MF_STATE_REST && actor->clock < def->rest)
        return false;

    uint32_t prey = MF_NOBODY;
    if (actor->phase == MF_STATE_CHASE)
        prey = mf_nearest(
            troupe, actor->agent,
            &(mf_search){def->prey, TENACITY * (double)def->range, is_quarry, &actor->quarry});
    if (prey == MF_NOBODY) {
        prey = mf_nearest(troupe, actor->agent,
                          &(mf_search){def->prey, (double)def->range, mf_is_in_sight, NULL});
        enter(actor, prey == MF_NOBODY ? MF_STATE_ROAM : MF_STATE_CHASE);
    }
    if (prey == MF_NOBODY || bodies->kind[prey] & MF_KIND_TAKEN)
        return false;

    actor->quarry = bodies->id[prey];
    if (has_reached(troupe, def, actor->agent, prey)) {
        troupe->report(troupe->context, MF_EVENT_CAUGHT, actor->agent, actor->quarry);
        if (def->removes)
            bodies->kind[prey] |= MF_KIND_TAKEN;
        actor->takes = def->removes ? actor->quarry : MF_NO_AGENT;
        enter(actor, MF_STATE_REST);
        return false;
    }
    double speed = mf_full_speed(troupe, actor->agent) * (double)def->sprint;
    actor->state = MF_STATE_CHASE;
    actor->target = actor->quarry;
    actor->wish = mf_wish_to_go(troupe, actor->agent,
                                mf_meeting_place(troupe, actor->agent, prey, speed, LEAD_SECONDS),
                                speed, actor->quarry);
    actor->wish.kind = MF_WISH_GO_EXACTLY;
    return true;
}
