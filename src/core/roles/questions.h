/* What roles ask about the world, and the requests that they make. */
#ifndef MF_ROLES_QUESTIONS_H
#define MF_ROLES_QUESTIONS_H

#include "roles/role.h"

/* Returns an agent's index, or MF_NOBODY if it does not exist. */
static inline uint32_t mf_index_of(const mf_role_context *context, mf_agent_id id)
{
    uint32_t index = 0;
    return mf_id_map_find(context->world->crowd, id, &index) ? index : MF_NOBODY;
}

static inline mf_role_state *mf_first_member(const mf_role_context *context,
                                             const mf_group_roles *roles)
{
    return mf_member_at(context->world->roles, roles->first);
}

static inline mf_vec2d mf_position_of(const mf_role_context *context, uint32_t agent)
{
    return mf_load_vec2d(context->crowd->bodies.position, agent);
}

static inline mf_vec2d mf_delta_from(const mf_role_context *context, uint32_t agent, mf_vec2d to)
{
    return mf_delta(context->crowd->extent, mf_position_of(context, agent), to);
}

static inline double mf_distance_to_leader(const mf_role_context *context,
                                           const mf_role_state *member, const mf_squad *squad)
{
    return mf_length(mf_delta_from(context, member->agent, mf_position_of(context, squad->agent)));
}

/* At which it goes in its present mood. */
static inline double mf_full_speed(const mf_role_context *context, uint32_t agent)
{
    return (double)mf_steering_of(context->crowd, agent)->speed;
}

mf_vec2d mf_velocity_of(const mf_role_context *context, uint32_t agent);

/* Whether an agent's body could go straight from one point to another. */
bool mf_can_go_straight(const mf_role_context *context, uint32_t agent, mf_vec2d from, mf_vec2d to);

/* Between two bodies. */
double mf_gap_to(const mf_role_context *context, uint32_t agent, uint32_t other);

/* The gap within which one body reaches another, with room for rounding. */
static inline double mf_reach_of(const mf_role_context *context, float reach)
{
    return (double)reach + 4 * mf_margin(context->crowd->extent);
}

/* Whether something that stops an agent lies between it and another, seen through or not. */
bool mf_is_blocked_from(const mf_role_context *context, uint32_t agent, uint32_t other);

/* Where to head for at a speed, to meet another who keeps its course, at most so many seconds on.
 */
mf_vec2d mf_intercept_point(const mf_role_context *context, uint32_t agent, uint32_t other,
                            double speed, double most_seconds);

typedef bool mf_search_filter(const mf_role_context *context, uint32_t agent, uint32_t other,
                              mf_vec2d delta, const void *user);

typedef struct mf_search {
    const mf_group_id *groups; /* a list */
    double range;
    mf_search_filter *accepts; /* or NULL */
    const void *user;
} mf_search;

/* The index of the nearest other agent that a search accepts, ties by id; or MF_NOBODY. */
uint32_t mf_nearest(const mf_role_context *context, uint32_t agent, const mf_search *search);

/* Accepts what is in an agent's angle of view, and not hidden. */
mf_search_filter mf_is_in_sight;

/* Wishes to go to a place at a speed; `focus` is who is there, or MF_NO_AGENT. */
mf_steering_request mf_request_go(const mf_role_context *context, uint32_t agent, mf_vec2d place,
                                  double speed, mf_agent_id focus);

mf_steering_request mf_request_stand(const mf_role_context *context, uint32_t agent);

/* Whether it has waited a while at the nearest that it can come to the place that it wished for. */
bool mf_is_stuck_short_of(const mf_role_context *context, uint32_t agent, mf_vec2d place);

#endif
