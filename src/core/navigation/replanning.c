/* Finds the routes that a change of the level concerns, so that only those are planned again. */
#include "navigation/path_following.h"

/* An opening is worth a search if a way through it could be shorter than this share of the route.
 */
#define WORTHWHILE 0.8

/* Whether a leg's box comes within a distance of a change's box. */
static bool is_near(mf_extent extent, mf_vec2d from, mf_vec2d leg, mf_box box, double distance)
{
    mf_vec2d half = mf_scale(mf_sub(mf_to_double(box.high), mf_to_double(box.low)), 0.5);
    mf_vec2d apart =
        mf_delta(extent, mf_mul_add(from, leg, 0.5), mf_add(mf_to_double(box.low), half));
    return fabs(apart.x) <= half.x + fabs(leg.x) / 2 + distance &&
           fabs(apart.y) <= half.y + fabs(leg.y) / 2 + distance;
}

static bool may_shorten(const mf_crowd_view *crowd, uint32_t agent, mf_box box)
{
    const mf_vec2 ends[] = {mf_load_vec2(crowd->bodies.position, agent),
                            mf_load_vec2(crowd->paths.goal, agent)};
    double least = 0;
    for (int i = 0; i < 2; i++)
        least += sqrt((double)mf_box_distance_squared(crowd->extent, box, ends[i]));
    least = mf_dmax(
        least, mf_length(mf_delta(crowd->extent, mf_to_double(ends[0]), mf_to_double(ends[1]))));
    return least * (double)crowd->areas->least_cost <
           WORTHWHILE * mf_remaining_distance(crowd, agent);
}

static uint32_t review_leg(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d from, mf_vec2d to)
{
    const mf_change_log *log = &crowd->obstacles->changes;
    mf_vec2d leg = mf_delta(crowd->extent, from, to);
    uint32_t effects = 0;
    for (const mf_change *c = log->items; c < log->items + log->count; c++)
        if (is_near(crowd->extent, from, leg, c->box, mf_radius_of(crowd, agent)))
            effects |= c->effects;
    if (effects & MF_BLOCKS) {
        mf_query_filter lenient = mf_body_filter(crowd, agent);
        lenient.radius *= MF_LENIENCY;
        if (!mf_is_clear(&lenient, from, to))
            return MF_NEEDS_ROUTE;
    }
    return effects & MF_CHANGES_COST ? MF_ROUTE_OUTDATED : 0;
}

uint32_t mf_review_route(const mf_planner *planner, const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_change_log *log = &crowd->obstacles->changes;
    const mf_path_states *paths = &crowd->paths;
    if (mf_has_flag(crowd, agent, MF_UNREACHABLE))
        return MF_ROUTE_OUTDATED;
    if (!mf_has_flag(crowd, agent, MF_HAS_GOAL) ||
        mf_has_flag(crowd, agent, MF_ARRIVED | MF_DRIVEN))
        return 0;
    uint32_t flags = 0;
    for (const mf_change *c = log->items; c < log->items + log->count && !flags; c++)
        if (c->effects & MF_SHORTENS && may_shorten(crowd, agent, c->box))
            flags = MF_ROUTE_OUTDATED;
    mf_vec2d from = mf_load_vec2d(paths->waypoint, agent);
    flags |= review_leg(crowd, agent, mf_load_vec2d(crowd->bodies.position, agent), from);
    for (uint32_t w = paths->route_next[agent] + 1; w < paths->route_end[agent]; w++) {
        mf_vec2d to = mf_to_double(planner->waypoints.at[w].at);
        flags |= review_leg(crowd, agent, from, to);
        from = to;
    }
    return flags;
}
