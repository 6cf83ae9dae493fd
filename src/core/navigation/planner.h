/* The planner gives routes to the agents that ask, within a budget of work for each tick. */
#ifndef MF_NAVIGATION_PLANNER_H
#define MF_NAVIGATION_PLANNER_H

#include "agents/view.h"
#include "navigation/router.h"

/* A route is a run of these, and then one more, which holds the goal that it was planned for. An
 * agent's `route_next` is the one that it is heading for, and its `route_end` is that last one. */
typedef struct mf_waypoint {
    mf_vec2 at;
    float remaining; /* the length from here on; above 0 at the last if the route is only a part */
} mf_waypoint;

/* The `route_end` of an agent that goes straight to its goal. */
#define MF_NO_ROUTE 0U

#define MF_RECENT_GOALS 32U

/* A place that agents have lately been sent to. Once several have, they share one search. */
typedef struct mf_recent_goal {
    mf_vec2 at;
    float radius; /* of the bodies */
    uint32_t layer;
    uint32_t agents; /* how many have asked since the level last changed; 0 if this is unused */
    mf_agent_id last_agent;
    uint32_t paid; /* the nodes of the shared search whose work has been counted */
    uint64_t tick; /* when it was last asked for */
} mf_recent_goal;

/* What the planner has found for one agent. */
typedef struct mf_plan {
    uint32_t agent;
    mf_range waypoints;
    double length;
    bool is_detour;
    bool is_stranded; /* it ends outside the goal's radius, or behind a wall from the goal */
} mf_plan;

/* Start with {0}. */
typedef struct mf_planner {
    MF_ARRAY(mf_waypoint) waypoints; /* of all routes, with those no longer used in between */
    mf_recent_goal goals[MF_RECENT_GOALS];
    uint32_t level_size; /* see mf_level_size */

    /* Planning can run out of memory, so it first writes to these, and then commits them. */
    MF_ARRAY(mf_plan) plans;
    MF_ARRAY(mf_waypoint) planned, spare;
    mf_recent_goal planned_goals[MF_RECENT_GOALS];

    /* These are caches. */
    mf_router router;
    mf_mesh_search shared[MF_RECENT_GOALS];
} mf_planner;

/* Returns the work that a tick may spend on routes. */
int64_t mf_route_budget(const mf_world *world);

/* Plans routes, and changes nothing that is saved. `flags` receives the agents' new flags. */
bool mf_plan_routes(mf_planner *planner, const mf_world *world, uint32_t *flags);

/* Gives the agents those flags and routes. It cannot fail. */
void mf_commit_routes(mf_planner *planner, const mf_world *world, const uint32_t *flags);

void mf_planner_free(mf_planner *planner, const mf_allocator *allocator);

/* replanning.c: returns the flags with which an agent asks for a new route, if the changes in the
 * log have blocked its route or may have opened a much better one. */
uint32_t mf_review_route(const mf_planner *planner, const mf_crowd_view *crowd, uint32_t agent);

#endif
