#include "navigation/navigation.h"

#include "moodflock/insight.h"

/* The route budget is for this many agents, and a larger crowd gets more in proportion. */
#define AGENTS_PER_BUDGET 10000U

/* The smallest body has the most corners round a circle. */
uint32_t mf_count_corners(const mf_world *world)
{
    mf_planner *planner = world->planner;
    mf_query_filter smallest = {world->obstacles, .radius = world->groups->smallest_radius};
    if (planner->counted_shapes != world->obstacles->changes.version ||
        planner->counted_radius != smallest.radius ||
        planner->counted_wrapped != world->obstacles->extent.wraps) {
        planner->corner_count = mf_find_corners(&smallest, NULL, 0);
        planner->counted_shapes = world->obstacles->changes.version;
        planner->counted_radius = smallest.radius;
        planner->counted_wrapped = world->obstacles->extent.wraps;
    }
    return planner->corner_count;
}

static bool has_paths(const mf_world *world)
{
    return world->crowd->features & MF_FEATURE_PATHS;
}

mf_status mf_reserve_routes(mf_world *world, mf_error *error)
{
    if (has_paths(world) && !mf_planner_reserve(world->planner, &world->allocator,
                                                mf_route_room(mf_count_corners(world))))
        return MF_FAIL_MEMORY(error);
    return MF_OK;
}

static bool needs_routes(const mf_world *world)
{
    return has_paths(world) && mf_has_agents(world);
}

static void plan_routes(mf_world *world)
{
    mf_crowd_view crowd = mf_view_of(world);
    int64_t agents = mf_max_u32(world->crowd->count, AGENTS_PER_BUDGET);
    mf_plan_routes(world->planner, &crowd, world->crowd->count,
                   world->def.route_budget * agents / AGENTS_PER_BUDGET);
}

/* An agent whose role has made a request is steered by that, and not by its goal. */
static void pursue_goals(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        const mf_body_params *body = mf_body_of(&crowd, agent);
        if (mf_has_flag(&crowd, agent, MF_HAS_REQUEST))
            continue;
        if (!mf_has_flag(&crowd, agent, MF_OWN_GOAL))
            mf_assign_goal(&crowd, agent, body->has_goal ? &body->goal : NULL, body->goal_radius);
        if (mf_has_flag(&crowd, agent, MF_HAS_GOAL))
            mf_pursue_goal(&crowd, world->planner, agent, &world->crowd->turn[agent]);
    }
}

const mf_stage mf_goal_stage = {"follow_goals", has_paths, pursue_goals, NULL};
const mf_stage mf_plan_stage = {"plan_routes", needs_routes, NULL, plan_routes};

uint32_t mf_agent_read_route(mf_world *world, mf_agent_id agent, float *points, uint32_t capacity)
{
    uint32_t i = 0;
    if (!points || capacity == 0 || mf_find_agent(world, agent, &i, NULL) != MF_OK)
        return 0;
    mf_crowd_view crowd = mf_view_of(world);
    if (!crowd.motions.flags || !mf_has_flag(&crowd, i, MF_HAS_GOAL) ||
        mf_has_flag(&crowd, i, MF_STOPPED | MF_NEEDS_ROUTE))
        return 0;
    const mf_plan *plan = mf_plan_numbered(world->planner, crowd.paths.route[i]);
    mf_vec2d at = mf_load_vec2d(crowd.bodies.position, i);
    at = mf_add(at, mf_delta(crowd.extent, at, mf_load_vec2d(crowd.paths.waypoint, i)));
    mf_write_point(points, 0, at);
    uint32_t count = 1;
    for (uint32_t corner = crowd.paths.corner[i];
         plan && corner != MF_ROUTE_END && count < capacity;) {
        corner = plan->route.corners[corner].next;
        at = mf_add(at, mf_delta(crowd.extent, at, mf_route_point(&plan->route, corner)));
        mf_write_point(points, count++, at);
    }
    return count;
}
