/* The stages that take agents to their goals, and what a world calls around them. */
#ifndef MF_NAVIGATION_NAVIGATION_H
#define MF_NAVIGATION_NAVIGATION_H

#include "agents/stage.h"
#include "navigation/path_following.h"

extern const mf_stage mf_goal_stage, mf_plan_stage;

/* Makes room for the routes of the next tick. The parameters must be up to date. */
mf_status mf_reserve_routes(mf_world *world, mf_error *error);

/* Returns the most corners that a route can have. The caches must be up to date. */
uint32_t mf_count_corners(const mf_world *world);

void mf_serialize_routes(mf_archive *a, mf_world *world);

#endif
