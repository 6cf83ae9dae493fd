/* Where to head in an exit, and the stage that removes those who are there. */
#include "places/exits.h"

#include "agents/events.h"

/* An agent aims so many radii inside an exit. */
#define DEPTH_RADII 1.5
/* Those who cannot see an exit make for one of a few sites along it, so that they share searches.
 */
#define MAX_SITES 8
#define SITE_RADII 20.0 /* at least, from one to the next */

#define LEAST_SAVING 0.1 /* in radii, for which an agent changes its goal in an exit */

/* An exit as a center and half its sides. It is thick enough for a body that touches a wall behind
 * it, and too thin for one that touches the other side of a wall in front of it. */
static mf_area area_for(const mf_place *exit, double radius)
{
    const float *box = exit->def.exit.rectangle;
    mf_vec2d half = mf_scale(mf_vec2d_of(box[2], box[3]), 0.5);
    return (mf_area){mf_add(mf_vec2d_of(box[0], box[1]), half),
                     {mf_dmax(half.x, radius + half.x / 2), mf_dmax(half.y, radius + half.y / 2)}};
}

bool mf_is_in_exit(const mf_crowd_view *crowd, uint32_t agent, const mf_place *exit, mf_vec2d at)
{
    mf_area area = area_for(exit, mf_radius_of(crowd, agent));
    mf_vec2d offset = mf_delta(crowd->extent, area.middle, at);
    return fabs(offset.x) <= area.half.x && fabs(offset.y) <= area.half.y;
}

/* Returns the part of an exit that an agent may aim at. */
static mf_area core_of(const mf_place *exit, double radius)
{
    mf_area area = area_for(exit, radius);
    area.half = (mf_vec2d){mf_dmax(area.half.x - DEPTH_RADII * radius, 0),
                           mf_dmax(area.half.y - DEPTH_RADII * radius, 0)};
    return area;
}

static mf_vec2d long_axis_of(mf_area area)
{
    return area.half.x > area.half.y ? (mf_vec2d){1, 0} : (mf_vec2d){0, 1};
}

static mf_vec2d keep_inside(mf_extent extent, mf_vec2d at, double radius)
{
    double room = radius + 2 * mf_margin(extent);
    if (!extent.wraps)
        at = (mf_vec2d){mf_dclamp(at.x, room, (double)extent.width - room),
                        mf_dclamp(at.y, room, (double)extent.height - room)};
    return mf_to_double(mf_wrap_or_clamp(extent, at));
}

static mf_vec2d nearest_to(const mf_crowd_view *crowd, const mf_place *exit, double radius,
                           mf_vec2d from)
{
    mf_area core = core_of(exit, radius);
    mf_vec2d offset = mf_delta(crowd->extent, core.middle, from);
    offset = (mf_vec2d){mf_dclamp(offset.x, -core.half.x, core.half.x),
                        mf_dclamp(offset.y, -core.half.y, core.half.y)};
    return keep_inside(crowd->extent, mf_add(core.middle, offset), radius);
}

mf_vec2d mf_nearest_in_exit(const mf_crowd_view *crowd, uint32_t agent, const mf_place *exit)
{
    return nearest_to(crowd, exit, mf_radius_of(crowd, agent),
                      mf_load_vec2d(crowd->bodies.position, agent));
}

/* Those who wait at a door go first by how far they have to go. So that must not depend on which
 * site each happened to choose. */
bool mf_improve_exit_goal(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                          mf_vec2d *goal)
{
    const mf_place *exit = mf_place_at(world, MF_EXITS, crowd->paths.exit[agent] - 1);
    const mf_waypoint *waypoints = world->planner->waypoints.at;
    uint32_t end = crowd->paths.route_end[agent];
    bool has_corner = end >= crowd->paths.route_next[agent] + 2;
    if (has_corner && waypoints[end - 1].remaining > 0)
        return false;
    mf_vec2d from = has_corner ? mf_to_double(waypoints[end - 2].at)
                               : mf_load_vec2d(crowd->bodies.position, agent);
    mf_query_filter body = mf_body_filter(crowd, agent);
    mf_vec2d better = nearest_to(crowd, exit, body.radius, from);
    double saving =
        mf_length(mf_delta(crowd->extent, from, mf_load_vec2d(crowd->paths.goal, agent))) -
        mf_length(mf_delta(crowd->extent, from, better));
    if (saving < LEAST_SAVING * body.radius || !mf_is_clear(&body, from, better))
        return false;
    *goal = better;
    return true;
}

static bool reach_site(const mf_crowd_view *crowd, uint32_t agent, mf_traveler *t,
                       const mf_place *exit, mf_vec2d site, mf_vec2d *goal)
{
    uint32_t component = mf_component_at(t, mf_load_vec2d(crowd->bodies.position, agent));
    t->work += MF_PORTAL_WORK;
    *goal = site;
    if (mf_is_free(&t->body, site))
        return mf_component_at(t, site) == component;
    t->work += MF_PLACE_WORK;
    return mf_nearest_place(t, component, site, goal) && mf_is_in_exit(crowd, agent, exit, *goal);
}

bool mf_find_exit_goal(const mf_crowd_view *crowd, uint32_t agent, mf_traveler *traveler,
                       const mf_place *exit, mf_vec2d *goal)
{
    mf_vec2d from = mf_load_vec2d(crowd->bodies.position, agent);
    mf_vec2d nearest = mf_nearest_in_exit(crowd, agent, exit);
    *goal = nearest;
    if (!traveler || mf_is_clear(&traveler->body, from, nearest))
        return true;

    double radius = traveler->body.radius;
    mf_area core = core_of(exit, radius);
    mf_vec2d axis = long_axis_of(core);
    double length = 2 * mf_dot(core.half, axis);
    int sites = (int)mf_dclamp(length / (SITE_RADII * radius), 1, MAX_SITES);
    double along = mf_dot(mf_delta(crowd->extent, core.middle, from), axis) + length / 2;
    int first = (int)mf_dclamp(along / mf_dmax(length, radius) * sites, 0, sites - 1);
    for (int n = 0; n < 2 * sites; n++) {
        int site = first + (n % 2 ? (n + 1) / 2 : -n / 2);
        mf_vec2d at = mf_mul_add(core.middle, axis, length * ((site + 0.5) / sites - 0.5));
        if (site >= 0 && site < sites &&
            reach_site(crowd, agent, traveler, exit, keep_inside(crowd->extent, at, radius), goal))
            return true;
    }
    /* A wall may cut through the exit, and leave only its near side in reach. */
    return reach_site(crowd, agent, traveler, exit, nearest, goal);
}

bool mf_find_exit_end(const mf_crowd_view *crowd, uint32_t agent, mf_traveler *traveler,
                      const mf_place *exit, int side, mf_vec2d *goal)
{
    double radius = mf_radius_of(crowd, agent);
    mf_area core = core_of(exit, radius);
    mf_vec2d axis = long_axis_of(core);
    double half = mf_dot(core.half, axis);
    *goal = keep_inside(crowd->extent, mf_mul_add(core.middle, axis, side * half), radius);
    return 2 * half >= SITE_RADII * radius &&
           (!traveler || reach_site(crowd, agent, traveler, exit, *goal, goal));
}

static void remove_leavers(mf_world *world)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = world->crowd->count; i-- > 0;) {
        if (!crowd.paths.exit[i])
            continue;
        mf_exit_id id = crowd.paths.exit[i] - 1;
        mf_place *exit = mf_place_at(world, MF_EXITS, id);
        if (!mf_is_in_exit(&crowd, i, exit, mf_load_vec2d(crowd.bodies.position, i)) ||
            !exit->def.exit.open)
            continue;
        mf_add_to_tally(world, &exit->tally);
        exit->left_lately++;
        mf_emit_event(world, MF_EVENT_EXITED, i, id);
        mf_remove_agent_at(world, i);
    }
}

const mf_stage mf_leaving_stage = {"remove_leavers", mf_has_exits, .serial = remove_leavers};

mf_status mf_group_set_exits(mf_world *world, mf_group_id group, const mf_exit_id *exits,
                             uint32_t count, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    if (count > 0)
        MF_REQUIRE(exits, error);
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (exits[i] >= mf_place_count(world, MF_EXITS))
            return MF_FAIL(error, MF_ERROR_NOT_FOUND, "exit %u does not exist", exits[i]);
        bits |= (uint64_t)1 << exits[i];
    }
    MF_TRY(mf_reserve_call(world, 0, error));
    world->groups->items[group].exits = bits;
    world->groups->is_stale = true;
    return mf_record_call(world, &(mf_call){"set_exits", group, .value = bits});
}

bool mf_group_has_exit(const mf_world *world, mf_group_id group, mf_exit_id id)
{
    return world && group < world->groups->count && id < mf_place_count(world, MF_EXITS) &&
           world->groups->items[group].exits >> id & 1;
}

double mf_world_time_to_empty(const mf_world *world)
{
    if (!world || !mf_has_exits(world))
        return -1;
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        const mf_group *group = mf_group_at(world, i);
        if (group->exits_are_refuges ? mf_is_frightened(&crowd, i) : group->exits != 0)
            return -1;
    }
    for (mf_source_id s = 0; s < mf_place_count(world, MF_SOURCES); s++)
        if (mf_agents_to_come(mf_place_at(world, MF_SOURCES, s)) > 0)
            return -1;
    uint64_t last = 0;
    for (mf_exit_id e = 0; e < mf_place_count(world, MF_EXITS); e++) {
        uint64_t tick = mf_place_at(world, MF_EXITS, e)->tally.last_tick;
        last = tick > last ? tick : last;
    }
    return last > 0 ? (double)last / (double)world->def.tick_rate : -1;
}
