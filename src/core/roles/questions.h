/* What roles ask about the world, and the requests that they make. */
#ifndef MF_ROLES_QUESTIONS_H
#define MF_ROLES_QUESTIONS_H

#include "roles/role.h"

/* Returns an agent's index, or MF_NOBODY if it does not exist. */
static inline uint32_t mf_index_of(const mf_role_context *context, mf_agent_id id)
{
    return mf_id_map_index(context->world->crowd, id);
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

/* Returns the speed at which an agent moves with its present emotion. */
static inline double mf_full_speed(const mf_role_context *context, uint32_t agent)
{
    return (double)mf_speed_of(context->crowd, agent);
}

mf_vec2d mf_velocity_of(const mf_role_context *context, uint32_t agent);

/* Returns whether an agent's body could go straight from one point to another. */
bool mf_can_go_straight(const mf_role_context *context, uint32_t agent, mf_vec2d from, mf_vec2d to);

/* Returns the gap between two bodies. */
double mf_gap_to(const mf_role_context *context, uint32_t agent, uint32_t other);

/* Returns the gap within which one body reaches another, with room for rounding. */
static inline double mf_reach_of(const mf_role_context *context, float reach)
{
    return (double)reach + 4 * mf_margin(context->crowd->extent);
}

/* Returns whether an obstacle that stops an agent lies between it and another, transparent or
 * not. */
bool mf_is_blocked_from(const mf_role_context *context, uint32_t agent, uint32_t other);

/* Returns where to head at a speed to meet an agent that keeps its course, at most so many seconds
 * on. */
mf_vec2d mf_intercept_point(const mf_role_context *context, uint32_t agent, uint32_t other,
                            double speed, double most_seconds);

typedef bool mf_search_filter(const mf_role_context *context, uint32_t agent, uint32_t other,
                              mf_vec2d delta, const void *user);

typedef struct mf_search {
    const mf_group_id *groups; /* the groups to search; with none, the hostile */
    double range;
    mf_search_filter *accepts; /* or NULL */
    const void *user;

    /* If `must_reach`, it passes over those that it can neither walk to nor touch across this gap.
     */
    bool must_reach;
    float reach;
} mf_search;

/* Returns the index of the nearest other agent that a search accepts, ties by id, or MF_NOBODY. */
uint32_t mf_nearest(const mf_role_context *context, uint32_t agent, const mf_search *search);

/* Returns the doer of a deed that has angered an agent, if that is in view, can be reached, and is
 * no friend; or else MF_NOBODY. */
uint32_t mf_culprit_in_view(const mf_role_context *context, uint32_t agent);

/* Accepts an agent that is within the angle of view and not hidden. */
mf_search_filter mf_is_in_sight;

/* Requests going to a place at a speed. `focus` is the agent at that place, or MF_NO_AGENT. */
mf_steering_request mf_request_go(const mf_role_context *context, uint32_t agent, mf_vec2d place,
                                  double speed, mf_agent_id focus);

mf_steering_request mf_request_stand(const mf_role_context *context, uint32_t agent);

/* Returns whether an agent has waited for a while at the nearest point to a place that it cannot
 * reach. */
bool mf_is_stuck_short_of(const mf_role_context *context, uint32_t agent, mf_vec2d place);

#endif
