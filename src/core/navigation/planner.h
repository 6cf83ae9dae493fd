/* Hands out routes to the agents that ask, within a budget of work for each tick. Routes are kept
 * in a ring and known by their number, which only rises; the oldest makes way for the next. */
#ifndef MF_NAVIGATION_PLANNER_H
#define MF_NAVIGATION_PLANNER_H

#include "agents/view.h"
#include "navigation/route_search.h"

/* The `route` of an agent who goes straight to its goal. */
#define MF_NO_ROUTE 0U

typedef struct mf_plan {
    mf_old_route route;
    uint32_t number;
    uint32_t fallback_for; /* the route that a stranded agent could not join, or MF_NO_ROUTE */
    uint64_t owner;        /* whose goal it leads to: it still helps them once that has moved */
    uint64_t obstacles_version;
    uint64_t tick; /* of the last work on it */
} mf_plan;

/* Start with {0}. */
typedef struct mf_planner {
    mf_plan *plans;
    mf_corner *corners;
    uint32_t slots, corners_each;
    uint32_t newest;
    uint64_t
        unserved_until; /* a tick just after somebody last asked for a route that is not there */
    int64_t work;       /* left in this tick; below 0 it is a debt */

    /* The number of corners, and what it was counted for. */
    uint32_t corner_count;
    uint64_t counted_shapes;
    double counted_radius;
    bool counted_wrapped;
} mf_planner;

/* Makes room for routes of this many corners. If the room changes, the routes are forgotten. */
bool mf_planner_reserve(mf_planner *planner, const mf_allocator *allocator, uint32_t room);
void mf_planner_free(mf_planner *planner, const mf_allocator *allocator);

/* NULL if it is not ready, or no longer kept. */
const mf_plan *mf_plan_numbered(const mf_planner *planner, uint32_t number);

/* Whether the obstacles or the agent's goal have changed since a plan was begun. */
bool mf_plan_is_outdated(const mf_plan *plan, const mf_crowd_view *crowd, uint32_t agent);

/* Points an agent at a corner of a plan. */
void mf_head_for(const mf_crowd_view *crowd, uint32_t agent, const mf_plan *plan, uint32_t corner);

/* Call after an agent's way was replaced. Only one of another length makes it set off again and
 * renews its patience, so that it still settles while it wavers between two ways. */
void mf_note_new_path(const mf_crowd_view *crowd, uint32_t agent);

void mf_plan_routes(mf_planner *planner, const mf_crowd_view *crowd, uint32_t agents,
                    int64_t budget);

#endif
