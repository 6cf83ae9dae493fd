/* Picking one prey, chasing it and catching it. */
#include "roles/roles.h"

/* It keeps its prey this much beyond the range at which it picks one, and also behind itself. */
#define TENACITY 1.25

/* Prey turn, so it aims at most this far ahead. */
#define LEAD_SECONDS 0.5

static bool is_current_prey(const mf_role_context *context, uint32_t agent, uint32_t other,
                            mf_vec2d delta, const void *id)
{
    return context->crowd->bodies.id[other] == *(const mf_agent_id *)id &&
           !mf_is_hidden(context->crowd, agent, delta);
}

/* At any time in the last step, so that no speed takes it through. */
static bool has_reached(const mf_role_context *context, const mf_predator_def *def, uint32_t agent,
                        uint32_t prey)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_vec2d delta = mf_delta_from(context, agent, mf_position_of(context, prey));
    mf_vec2d before =
        mf_mul_add(delta, mf_sub(mf_velocity_of(context, agent), mf_velocity_of(context, prey)),
                   crowd->seconds);
    double reach = mf_body_of(crowd, agent)->radius + mf_body_of(crowd, prey)->radius +
                   mf_reach_of(context, def->reach);
    return mf_length(mf_closest_on_segment((mf_vec2d){0, 0}, delta, before)) <= reach &&
           !mf_is_blocked_from(context, agent, prey);
}

static void enter(mf_role_state *member, mf_state phase)
{
    member->phase = phase;
    member->clock = 0;
}

bool mf_predator_update(const mf_role_context *context, const mf_group_roles *roles,
                        mf_role_state *member)
{
    const mf_predator_def *def = &roles->predator;
    const mf_bodies *bodies = &context->crowd->bodies;
    member->clock = mf_min(member->clock + (float)context->crowd->seconds, 1e6F);
    if (member->phase == MF_STATE_CHASE && member->clock > def->stamina)
        enter(member, MF_STATE_REST);
    if (member->phase == MF_STATE_REST && member->clock < def->rest)
        return false;

    uint32_t prey = MF_NOBODY;
    if (member->phase == MF_STATE_CHASE)
        prey = mf_nearest(context, member->agent,
                          &(mf_search){def->prey, TENACITY * (double)def->range, is_current_prey,
                                       &member->tracked});
    if (prey == MF_NOBODY) {
        prey = mf_nearest(context, member->agent,
                          &(mf_search){def->prey, (double)def->range, mf_is_in_sight, NULL});
        enter(member, prey == MF_NOBODY ? MF_STATE_ROAM : MF_STATE_CHASE);
    }
    if (prey == MF_NOBODY || bodies->archetype[prey] & MF_IS_CAUGHT)
        return false;

    member->tracked = bodies->id[prey];
    if (has_reached(context, def, member->agent, prey)) {
        context->report(context->user, MF_EVENT_CAUGHT, member->agent, member->tracked);
        if (def->removes)
            bodies->archetype[prey] |= MF_IS_CAUGHT;
        member->removes_agent = def->removes ? member->tracked : MF_NO_AGENT;
        enter(member, MF_STATE_REST);
        return false;
    }
    double speed = mf_full_speed(context, member->agent) * (double)def->sprint;
    member->state = MF_STATE_CHASE;
    member->target = member->tracked;
    member->request =
        mf_request_go(context, member->agent,
                      mf_intercept_point(context, member->agent, prey, speed, LEAD_SECONDS), speed,
                      member->tracked);
    member->request.kind = MF_REQUEST_GO_EXACTLY;
    return true;
}
