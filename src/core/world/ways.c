/* For drawing: an agent's route and its feelers. */
#include "steering/feelers.h"
#include "world/state.h"

static void write_point(float *points, size_t index, mf_vec2d point)
{
    points[2 * index] = (float)point.x;
    points[2 * index + 1] = (float)point.y;
}

uint32_t mf_agent_read_route(mf_world *world, mf_agent_id agent, float *points, uint32_t capacity)
{
    uint32_t i = 0;
    if (!points || capacity == 0 || mf_find_agent(world, agent, &i, NULL) != MF_OK)
        return 0;
    mf_crowd_view crowd = mf_view_of(world);
    if (!crowd.motions.flags || !mf_has_flag(&crowd, i, MF_HAS_GOAL) ||
        mf_has_flag(&crowd, i, MF_STOPPED | MF_NEEDS_ROUTE))
        return 0;
    const mf_plan *plan = mf_plan_numbered(&world->planner, crowd.paths.route[i]);
    mf_vec2d at = mf_load_vec2d(crowd.bodies.position, i);
    at = mf_add(at, mf_delta(crowd.extent, at, mf_load_vec2d(crowd.paths.waypoint, i)));
    write_point(points, 0, at);
    uint32_t count = 1;
    for (uint32_t corner = crowd.paths.corner[i];
         plan && corner != MF_ROUTE_END && count < capacity;) {
        corner = plan->route.corners[corner].next;
        at = mf_add(at, mf_delta(crowd.extent, at, mf_route_point(&plan->route, corner)));
        write_point(points, count++, at);
    }
    return count;
}

uint32_t mf_agent_read_feelers(mf_world *world, mf_agent_id agent, float *points, uint32_t capacity)
{
    uint32_t i = 0;
    if (!points || mf_find_agent(world, agent, &i, NULL) != MF_OK ||
        !world->crowd.agents.motions.flags)
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    mf_update_caches(world);
    mf_crowd_view crowd = mf_view_of(world);
    mf_query_filter filter = mf_body_filter(&crowd, i);
    mf_vec2d at = mf_load_vec2d(crowd.bodies.position, i);
    mf_vec2d feelers[MF_FEELER_COUNT];
    uint32_t count = mf_feelers_of(&crowd, i, feelers) ? mf_min_u32(capacity, MF_FEELER_COUNT) : 0;
    for (uint32_t f = 0; f < count; f++) {
        mf_hit hit;
        write_point(
            points, f,
            mf_mul_add(at, feelers[f], mf_sweep(&filter, at, feelers[f], &hit) ? hit.share : 1));
    }
    mf_float_mode_leave(host);
    return count;
}
