#include "navigation/planner.h"

#include "base/random.h"
#include "navigation/detours.h"
#include "navigation/path_following.h"

/* The route budget is for this many agents, and a larger crowd gets more in proportion. */
#define AGENTS_PER_BUDGET 10000U

/* An agent may look for a detour round other bodies every so many ticks. Detours get what is left
 * of the budget, divided by the second number. */
#define DETOUR_TICKS 16U
#define DETOUR_DIVISOR 4

/* With this many agents, one search for all is cheaper than a search for each. */
#define SHARING_AGENTS 3U

/* A shared search keeps its place for this long after it was last used. */
#define SHARING_SECONDS 2.0

/* Those who chase something share a search that ends within this share of their distance from it.
 */
#define SHARING_TOLERANCE 0.05

/* An agent whose way a door has just closed keeps to it for this long before it takes one that is
 * longer by as much walking. One who turned back at once would never get through a swinging door.
 */
#define DOOR_WAIT_SECONDS 1.25
#define DOOR_RETRY_TICKS 8U

/* Where the agents of one component go for a goal. It is remembered for the rest of the tick. */
typedef struct known_end {
    const mf_mesh *mesh;
    float width, goal_radius;
    uint32_t component;
    mf_vec2d goal, end;
} known_end;

typedef struct planning {
    mf_planner *planner;
    const mf_world *world;
    mf_crowd_view crowd;
    uint32_t level_size;
    int64_t work; /* that is left */
    known_end ends[16];
    uint32_t end_count;
} planning;

/* Returns whether a route's end is outside the goal's radius, or behind a wall from the goal. A
 * goal that lies in an obstacle is reached from beside that. */
static bool falls_short(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d end)
{
    mf_vec2d goal = mf_load_vec2d(crowd->paths.goal, agent);
    mf_vec2d rest = mf_delta(crowd->extent, end, goal);
    double length = mf_length(rest);
    mf_query_filter point = mf_body_filter(crowd, agent);
    if (length > (double)crowd->paths.goal_radius[agent])
        return true;
    if (length <= point.radius)
        return false;
    point.radius = mf_margin(crowd->extent);
    mf_hit hit;
    return !mf_is_inside_obstacle(&point, goal) && mf_sweep(&point, end, rest, &hit) &&
           hit.obstacle != MF_WORLD_BORDER && (1 - hit.share) * length > 16 * point.radius;
}

/* Prepares an agent's traveler, and finds where its route can end. */
static bool find_end(planning *p, mf_traveler *t, uint32_t agent, mf_vec2d *end)
{
    if (!mf_prepare_traveler(&p->planner->router, p->world, p->level_size,
                             mf_body_filter(&p->crowd, agent), t))
        return false;

    mf_vec2d from = mf_load_vec2d(p->crowd.bodies.position, agent);
    known_end asked = {t->mesh, t->width, p->crowd.paths.goal_radius[agent],
                       mf_component_at(t, from), .goal = mf_load_vec2d(p->crowd.paths.goal, agent)};
    for (uint32_t i = 0; i < mf_min_u32(p->end_count, MF_COUNT_OF(p->ends)); i++) {
        const known_end *known = &p->ends[i];
        if (known->mesh == asked.mesh && known->width == asked.width &&
            known->goal_radius == asked.goal_radius && known->component == asked.component &&
            mf_is_zero(mf_sub(known->goal, asked.goal))) {
            *end = known->end;
            return true;
        }
    }
    if (!mf_choose_end(t, p->level_size, from, asked.goal, (double)asked.goal_radius, end))
        return false;
    asked.end = *end;
    p->ends[p->end_count++ % MF_COUNT_OF(p->ends)] = asked;
    return true;
}

static bool is_shared(const planning *p, const mf_recent_goal *goal)
{
    return goal->agents >= SHARING_AGENTS &&
           (double)(p->world->tick - goal->tick) * p->crowd.seconds < SHARING_SECONDS;
}

static bool leads_to(const planning *p, const mf_traveler *t, const mf_recent_goal *goal,
                     uint32_t agent, mf_vec2d end, double tolerance)
{
    if (goal->agents == 0 || goal->radius != (float)t->body.radius || goal->layer != t->body.layer)
        return false;
    double apart = mf_length(mf_delta(p->crowd.extent, mf_to_double(goal->at), end));
    return apart == 0 || (apart < tolerance && mf_is_clear(&t->body, end, mf_to_double(goal->at)) &&
                          mf_component_at(t, mf_to_double(goal->at)) ==
                              mf_component_at(t, mf_load_vec2d(p->crowd.bodies.position, agent)));
}

/* Counts a request, and returns the place of its goal in the table, or MF_RECENT_GOALS. A new goal
 * takes the place of the one that is asked for least, unless all have a shared search in use. */
static uint32_t count_request(planning *p, const mf_traveler *t, uint32_t agent, mf_vec2d end,
                              double tolerance)
{
    mf_recent_goal *goals = p->planner->planned_goals;
    mf_agent_id id = p->crowd.bodies.id[agent];
    uint32_t spare = MF_RECENT_GOALS;
    for (uint32_t n = 0; n < MF_RECENT_GOALS; n++) {
        uint32_t g = (p->planner->plans.count + n) % MF_RECENT_GOALS;
        if (leads_to(p, t, &goals[g], agent, end, tolerance)) {
            goals[g].agents += goals[g].last_agent != id && goals[g].agents < SHARING_AGENTS;
            goals[g].last_agent = id;
            goals[g].tick = p->world->tick;
            return g;
        }
        if (!is_shared(p, &goals[g]) &&
            (spare == MF_RECENT_GOALS || goals[g].tick < goals[spare].tick))
            spare = g;
    }
    if (spare < MF_RECENT_GOALS) {
        goals[spare] = (mf_recent_goal){
            mf_to_float(end), (float)t->body.radius, t->body.layer, 1, id, .tick = p->world->tick};
        mf_search_free(&p->planner->shared[spare], &p->world->allocator);
    }
    return spare;
}

/* In a wrapped world a leg takes the short way round, so a long one is cut into pieces. */
static bool add_waypoints(const planning *p, mf_path path, mf_vec2d goal, mf_plan *plan)
{
    mf_planner *planner = p->planner;
    mf_extent extent = p->crowd.extent;
    plan->length = path.beyond;
    for (uint32_t i = 1; i < path.count; i++)
        plan->length += mf_length(mf_sub(path.points[i], path.points[i - 1]));
    plan->waypoints.begin = planner->planned.count;
    double remaining = plan->length;
    for (uint32_t i = 1; i < path.count; i++) {
        mf_vec2d leg = mf_sub(path.points[i], path.points[i - 1]);
        double sides =
            mf_dmax(fabs(leg.x) / (double)extent.width, fabs(leg.y) / (double)extent.height);
        uint32_t pieces = 1 + (extent.wraps ? (uint32_t)(3 * sides) : 0);
        for (uint32_t left = pieces; left-- > 0;) {
            remaining = mf_dmax(remaining - mf_length(leg) / pieces, 0);
            mf_vec2d at = mf_mul_add(path.points[i], leg, -(double)left / pieces);
            if (!MF_PUSH(&p->world->allocator, planner->planned,
                         (mf_waypoint){mf_wrap_or_clamp(extent, at), (float)remaining}))
                return false;
        }
    }
    plan->waypoints.end = planner->planned.count;
    planner->planned.at[plan->waypoints.end - 1].remaining = (float)path.beyond;
    return MF_PUSH(&p->world->allocator, planner->planned, (mf_waypoint){mf_to_float(goal), 0});
}

/* Plans round the bodies that hold an agent up. It makes no plan if that is the way that it has. */
static bool plan_detour(planning *p, uint32_t agent)
{
    const mf_crowd_view *crowd = &p->crowd;
    mf_planner *planner = p->planner;
    mf_vec2d from = mf_load_vec2d(crowd->bodies.position, agent);
    mf_vec2d goal = mf_load_vec2d(crowd->paths.goal, agent);
    mf_traveler t;
    mf_vec2d end;
    if (!find_end(p, &t, agent, &end))
        return false;
    mf_held_agent held = {&t, crowd, agent};
    mf_vec2d places[2];
    bool goes_round = mf_has_flag(crowd, agent, MF_OBSTRUCTED) &&
                      mf_find_way_round(&held, places) &&
                      mf_component_at(&t, places[1]) == mf_component_at(&t, from);

    /* Another door might lie beyond what it is running from. */
    if (!goes_round && mf_is_frightened(crowd, agent))
        return true;
    planner->router.search.toll = goes_round ? NULL : mf_toll_of_queue;
    planner->router.search.toll_context = &held;
    mf_path path;
    bool has_memory =
        mf_find_path(&t, goes_round ? places[1] : from, end, mf_clearance_of(&t), &path);
    planner->router.search.toll = NULL;
    p->work -= t.work;
    mf_plan plan = {agent, .is_stranded = falls_short(crowd, agent, end), .is_detour = true};
    uint32_t first = planner->planned.count;
    for (int i = 0; goes_round && has_memory && i < 2; i++)
        has_memory = MF_PUSH(&p->world->allocator, planner->planned,
                             (mf_waypoint){mf_to_float(places[i]), 0});
    if (!has_memory || !add_waypoints(p, path, goal, &plan))
        return false;
    if (goes_round) {
        planner->planned.at[first].remaining =
            (float)(plan.length + mf_length(mf_delta(crowd->extent, places[0], places[1])));
        planner->planned.at[first + 1].remaining = (float)plan.length;
        plan.waypoints.begin = first;
    } else if (plan.length < mf_remaining_distance(crowd, agent) + t.body.radius) {
        planner->planned.count = first;
        return true;
    }
    return MF_PUSH(&p->world->allocator, planner->plans, plan);
}

static bool plan_route(planning *p, uint32_t agent)
{
    const mf_crowd_view *crowd = &p->crowd;
    mf_planner *planner = p->planner;
    mf_vec2d from = mf_load_vec2d(crowd->bodies.position, agent);
    mf_vec2d goal = mf_load_vec2d(crowd->paths.goal, agent);
    mf_traveler t;
    mf_vec2d end;
    if (!find_end(p, &t, agent, &end))
        return false;
    double short_by = mf_length(mf_delta(crowd->extent, end, goal));
    mf_plan plan = {agent, .is_stranded = falls_short(crowd, agent, end)};
    bool chases = mf_has_flag(crowd, agent, MF_ROUTE_ONLY) && short_by == 0;
    double tolerance =
        chases ? SHARING_TOLERANCE * mf_length(mf_delta(crowd->extent, from, end)) : 0;

    /* A frightened agent must get the very route that was found safe, and not one as short. */
    uint32_t g = mf_is_frightened(crowd, agent) ? MF_RECENT_GOALS
                                                : count_request(p, &t, agent, end, tolerance);
    double clearance = mf_clearance_of(&t);
    mf_path path;
    if (g < MF_RECENT_GOALS && planner->planned_goals[g].agents >= SHARING_AGENTS) {
        mf_recent_goal *shared = &planner->planned_goals[g];
        end = mf_to_double(shared->at);
        goal = chases ? end : goal;
        if (!mf_find_shared_path(&t, &planner->shared[g], &shared->paid, from, end, clearance,
                                 &path))
            return false;
    } else if (!mf_find_path(&t, from, end, clearance, &path)) {
        return false;
    }
    p->work -= t.work;
    return add_waypoints(p, path, goal, &plan) &&
           MF_PUSH(&p->world->allocator, planner->plans, plan);
}

static bool waits_for_door(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_has_flag(crowd, agent, MF_HAD_ROUTE) && crowd->obstacles->door_tick > 0 &&
           (double)crowd->paths.stuck_time[agent] < DOOR_WAIT_SECONDS &&
           (double)(crowd->tick + 1 - crowd->obstacles->door_tick) * crowd->seconds <
               DOOR_WAIT_SECONDS;
}

/* Those who have no usable route come before those who only want a better one. The first in line
 * changes from tick to tick, and is served even if its search costs more than the budget. */
static bool serve_requests(planning *p, const uint32_t *flags)
{
    const mf_crowd_view *crowd = &p->crowd;
    uint32_t count = p->world->crowd->count;
    uint32_t first = mf_random_below(mf_mix(crowd->tick, 0), count);
    const uint32_t wanted[] = {MF_NEEDS_ROUTE, MF_ROUTE_OUTDATED};
    uint32_t any_flags = 0;
    for (size_t agent = 0; agent < count; agent++)
        any_flags |= flags[agent];
    for (int pass = 0; pass < 2; pass++) {
        uint32_t mask = MF_NEEDS_ROUTE | MF_MAY_OVERLAP | MF_HAS_GOAL | wanted[pass];
        for (uint32_t n = 0, agent = first; any_flags & wanted[pass] && n < count && p->work > 0;
             n++) {
            if ((flags[agent] & mask) == (wanted[pass] | MF_HAS_GOAL) &&
                !(flags[agent] & MF_AWAITS_DOOR && waits_for_door(crowd, agent) &&
                  (crowd->tick + crowd->bodies.id[agent]) % DOOR_RETRY_TICKS != 0) &&
                !plan_route(p, agent))
                return false;
            agent = agent + 1 < count ? agent + 1 : 0;
        }
    }
    p->work /= DETOUR_DIVISOR;
    bool may_detour =
        crowd->jams.delay && (any_flags & MF_OBSTRUCTED || mf_has_obstacles(crowd->obstacles));
    for (uint32_t n = 0, agent = first; may_detour && n < count && p->work > 0; n++) {
        if ((crowd->tick + crowd->bodies.id[agent]) % DETOUR_TICKS == 0 &&
            (flags[agent] & (MF_NEEDS_ROUTE | MF_ROUTE_OUTDATED | MF_MAY_OVERLAP | MF_HAS_GOAL)) ==
                MF_HAS_GOAL &&
            mf_wants_detour(crowd, agent) && !plan_detour(p, agent))
            return false;
        agent = agent + 1 < count ? agent + 1 : 0;
    }
    return true;
}

static uint64_t waypoints_in_use(const mf_crowd_view *crowd, uint32_t count)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += crowd->paths.route_end[i] - crowd->paths.route_next[i] +
                 (crowd->paths.route_end[i] > 0);
    return total;
}

static bool needs_compacting(const mf_planner *planner, const mf_crowd_view *crowd, uint32_t count)
{
    return planner->waypoints.count > 64 &&
           planner->waypoints.count > 64 + 2 * waypoints_in_use(crowd, count);
}

int64_t mf_route_budget(const mf_world *world)
{
    return world->def.route_budget * (int64_t)mf_max_u32(world->crowd->count, AGENTS_PER_BUDGET) /
           AGENTS_PER_BUDGET;
}

bool mf_plan_routes(mf_planner *planner, const mf_world *world, uint32_t *flags)
{
    uint32_t count = world->crowd->count;
    planning p = {planner, world, mf_view_of(world), mf_level_size(world, planner->level_size),
                  .work = mf_route_budget(world)};
    bool has_changes = world->obstacles->changes.count > 0;
    planner->plans.count = planner->planned.count = 0;
    for (uint32_t g = 0; g < MF_RECENT_GOALS; g++)
        planner->planned_goals[g] = has_changes ? (mf_recent_goal){0} : planner->goals[g];
    memcpy(flags, p.crowd.motions.flags, count * sizeof *flags);
    for (uint32_t agent = 0; has_changes && agent < count; agent++)
        flags[agent] |= mf_review_route(planner, &p.crowd, agent);
    if (!serve_requests(&p, flags))
        return false;
    uint64_t total = (uint64_t)planner->waypoints.count + planner->planned.count;
    return MF_RESERVE(&world->allocator, planner->waypoints, total) &&
           MF_RESERVE(&world->allocator, planner->spare, planner->waypoints.capacity);
}

/* Keeps only what lies ahead of each agent. */
static void compact(mf_planner *planner, const mf_crowd_view *crowd, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *next = &crowd->paths.route_next[i];
        uint32_t *end = &crowd->paths.route_end[i];
        if (*end == MF_NO_ROUTE)
            continue;
        uint32_t length = *end - *next + 1;
        memcpy(planner->spare.at + kept, planner->waypoints.at + *next,
               length * sizeof(mf_waypoint));
        *next = kept;
        kept += length;
        *end = kept - 1;
    }
    memcpy(planner->waypoints.at, planner->spare.at, kept * sizeof(mf_waypoint));
    planner->waypoints.count = kept;
}

static void commit_plan(mf_planner *planner, const mf_crowd_view *crowd, const mf_plan *plan)
{
    uint32_t agent = plan->agent;
    double detour = plan->length - mf_remaining_distance(crowd, agent);
    bool waits =
        waits_for_door(crowd, agent) &&
        (plan->is_stranded || detour > DOOR_WAIT_SECONDS * (double)mf_speed_of(crowd, agent));
    mf_set_flag(crowd, agent, MF_AWAITS_DOOR, waits);
    if (waits)
        return;
    uint32_t first = planner->waypoints.count;
    for (uint32_t w = plan->waypoints.begin; w <= plan->waypoints.end; w++)
        planner->waypoints.at[planner->waypoints.count++] = planner->planned.at[w];
    crowd->paths.route_end[agent] = planner->waypoints.count - 1;
    mf_head_for(crowd, planner, agent, first);
    if (plan->is_stranded &&
        !mf_has_flag(crowd, agent, MF_UNREACHABLE | MF_ARRIVED | MF_ROUTE_ONLY))
        mf_set_flag(crowd, agent, MF_REPORT_UNREACHABLE, true);
    mf_set_flag(crowd, agent, MF_UNREACHABLE, plan->is_stranded);
    mf_set_flag(crowd, agent, MF_DETOURS, plan->is_detour);
    mf_set_flag(crowd, agent, MF_HAD_ROUTE, !plan->is_stranded);
    mf_set_flag(crowd, agent, MF_NEEDS_ROUTE | MF_ROUTE_OUTDATED | MF_STRAIGHT_IS_BEST, false);
    mf_note_new_path(crowd, agent);
}

void mf_commit_routes(mf_planner *planner, const mf_world *world, const uint32_t *flags)
{
    mf_crowd_view crowd = mf_view_of(world);
    uint32_t count = world->crowd->count;
    crowd.tick--; /* the routes were planned before the tick was counted */
    memcpy(crowd.motions.flags, flags, count * sizeof *flags);
    memcpy(planner->goals, planner->planned_goals, sizeof planner->goals);
    for (uint32_t i = 0; i < planner->plans.count; i++)
        commit_plan(planner, &crowd, &planner->plans.at[i]);
    if (needs_compacting(planner, &crowd, count))
        compact(planner, &crowd, count);
}

void mf_planner_free(mf_planner *planner, const mf_allocator *allocator)
{
    void *const blocks[] = {planner->waypoints.at, planner->plans.at, planner->planned.at,
                            planner->spare.at};
    for (size_t i = 0; i < MF_COUNT_OF(blocks); i++)
        mf_release(allocator, blocks[i]);
    for (uint32_t g = 0; g < MF_RECENT_GOALS; g++)
        mf_search_free(&planner->shared[g], allocator);
    mf_router_free(&planner->router, allocator);
}
