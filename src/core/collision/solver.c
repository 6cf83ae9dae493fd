/* The collision solver. Whatever an agent wants, its step crosses no obstacle, and a solid body
 * never ends inside another. Each obstacle edge and each near body becomes a half-plane, and the
 * step is the allowed one nearest to the wanted one. A body closes at most half the gap to another,
 * so two cannot meet in one tick, and neither needs to know what the other will do. */
#include "collision/solver.h"
#include "base/random.h"
#include "collision/collision.h"
#include "collision/local_avoidance.h"
#include "geometry/half_planes.h"
#include "simd/kernels.h"

#define MAX_COLLIDERS (MF_MAX_HALF_PLANES - 16)

/* An overlap is undone at this many radii a second, and at most one a tick. */
#define DEPENETRATION_RADII 20.0

/* A body that makes less than this share of its step asks the others to yield. */
#define BLOCKED_SHARE 0.6

typedef struct collider_list {
    uint32_t count;
    double horizon; /* the least gap to a body that is not in the list */
    mf_collider at[MAX_COLLIDERS];
} collider_list;

/* Two bodies at one point agree on a line to part along. */
static mf_vec2d tie_break_direction(uint32_t id, uint32_t other_id)
{
    uint64_t draw = mf_mix(mf_min_u32(id, other_id), (uint64_t)mf_max_u32(id, other_id) << 32);
    mf_vec2 line = mf_direction(360 * mf_random_unit(draw));
    return mf_scale(mf_to_double(line), id < other_id ? 1 : -1);
}

static void add_collider(collider_list *near, mf_collider collider)
{
    if (near->count < MAX_COLLIDERS) {
        near->at[near->count++] = collider;
        return;
    }
    mf_collider *farthest = near->at;
    for (mf_collider *other = near->at; other < near->at + MAX_COLLIDERS; other++)
        farthest = other->gap > farthest->gap ? other : farthest;
    near->horizon = mf_dmin(near->horizon, mf_dmax(collider.gap, farthest->gap));
    if (collider.gap < farthest->gap)
        *farthest = collider;
}

static void add_if_near(const mf_crowd_view *crowd, uint32_t agent, uint32_t other,
                        collider_list *near)
{
    const mf_bodies *bodies = &crowd->bodies;
    if (other == agent || !mf_body_of(crowd, other)->solid)
        return;
    mf_vec2d delta = mf_delta(crowd->extent, mf_load_vec2d(bodies->position, agent),
                              mf_load_vec2d(bodies->position, other));
    double distance = mf_length(delta);
    double gap = distance - mf_body_of(crowd, agent)->radius - mf_body_of(crowd, other)->radius;
    if (gap < near->horizon)
        add_collider(near, (mf_collider){distance > 0 ? mf_scale(delta, 1 / distance)
                                                      : tie_break_direction(bodies->id[agent],
                                                                            bodies->id[other]),
                                         gap, 1e30, other, false});
}

/* Returns the offset to the nearest free place for a body inside an obstacle, without crossing any
 * other obstacle. */
static mf_vec2d find_exit(const mf_query_filter *filter, mf_vec2d from)
{
    enum { DIRECTIONS = 16, RINGS = 160 };
    mf_extent extent = filter->obstacles->extent;
    mf_query_filter others = *filter;
    others.escapes = &from;
    others.radius = mf_margin(extent);
    double distance = filter->radius / 4;
    for (int ring = 0; ring < RINGS && distance < (double)(extent.width + extent.height); ring++) {
        for (int d = 0; d < DIRECTIONS; d++) {
            mf_vec2 direction = mf_direction(360.0F * (float)d / DIRECTIONS);
            mf_vec2d delta = mf_scale(mf_to_double(direction), distance);
            if (mf_is_free(filter, mf_add(from, delta)) && !mf_sweep(&others, from, delta, NULL))
                return delta;
        }
        distance *= 1.15;
    }
    return (mf_vec2d){0, 0};
}

/* Only the host or a moving obstacle can make bodies overlap by more than rounding. */
static bool overlaps(const mf_step_problem *problem, const mf_collider *collider)
{
    return collider->gap < -0.001 * problem->filter.radius;
}

/* A position is a float, so the step that counts is the one to the rounded position. */
static bool is_safe(const mf_step_problem *problem, const collider_list *near, mf_vec2d step,
                    bool is_by_edge)
{
    for (const mf_collider *collider = near->at; collider < near->at + near->count; collider++)
        if (mf_dot(step, collider->toward) > mf_dmax(collider->gap, 0) / 2 &&
            !overlaps(problem, collider))
            return false;
    return !is_by_edge || !mf_sweep(&problem->filter, problem->from, step, NULL);
}

static mf_vec2 make_step(const mf_step_problem *problem, const collider_list *near)
{
    mf_extent extent = problem->filter.obstacles->extent;
    double margin = mf_margin(extent);
    mf_half_planes planes;
    planes.count = 0;
    for (const mf_collider *collider = near->at; collider < near->at + near->count; collider++) {
        /* A body that rests within the margin stays there. One that overlaps backs out beyond
         * it. */
        double room = collider->gap / 2 - margin;
        if (collider->gap >= 0 && mf_is_zero(problem->wanted))
            room = mf_dmax(room, 0);
        mf_half_plane plane = {collider->toward,
                               mf_dmax(mf_dmin(room, collider->room), -problem->depenetration),
                               overlaps(problem, collider) ? 1e30 : mf_dmax(room, 0)};
        planes.at[planes.count] = plane;
        planes.count += plane.offset < problem->longest;
    }
    mf_vec2 there =
        mf_wrap_or_clamp(extent, mf_add(problem->from, mf_solve_step(problem, &planes)));
    bool safe = is_safe(problem, near, mf_delta(extent, problem->from, mf_to_double(there)),
                        planes.is_by_edge);
    return safe ? there : mf_to_float(problem->from);
}

static double depenetration_of(const mf_crowd_view *crowd, double radius)
{
    return mf_dmax(radius * mf_dmin(DEPENETRATION_RADII * crowd->seconds, 1),
                   2 * mf_margin(crowd->extent));
}

/* In a wrapped world, a longer step could not be told from a step the other way round. */
static double longest_step(mf_extent extent)
{
    return extent.wraps ? 0.45 * (double)mf_min(extent.width, extent.height) : HUGE_VAL;
}

/* An agent is crushed when a push leaves half of its radius inside an obstacle or another body, and
 * stays so until it is clear of them. Returns its flags. */
static uint32_t update_crushed(const mf_crowd_view *crowd, uint32_t agent,
                               const mf_step_problem *problem, const collider_list *near)
{
    uint32_t flags = crowd->motions.flags[agent];
    if (!(flags & (MF_PUSHED | MF_CRUSHED)))
        return flags;
    mf_hit hit;
    double gap = mf_nearest_edge(&problem->filter, problem->from, 0, &hit) ? hit.gap : 0;
    for (const mf_collider *collider = near->at; collider < near->at + near->count; collider++)
        gap = mf_dmin(gap, collider->gap / 2);
    if (mf_is_inside_obstacle(&problem->filter, problem->from))
        gap = -problem->filter.radius;
    if (flags & MF_CRUSHED)
        return gap < 0 ? flags : flags & ~(uint32_t)MF_CRUSHED;
    return gap < -MF_CRUSHING_RADII * problem->filter.radius
               ? flags | MF_CRUSHED | MF_REPORT_CRUSHED
               : flags;
}

static double step_length_of(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d step)
{
    return mf_dmax(mf_length(step), (double)mf_steering_of(crowd, agent)->speed * crowd->seconds);
}

/* The gaps within which a body matters to an agent's step: any body, and one on a collision
 * course. */
typedef struct search_gaps {
    double close, range;
} search_gaps;

static search_gaps search_gaps_of(const mf_crowd_view *crowd, const mf_solver_columns *out,
                                  uint32_t agent)
{
    double radius = mf_body_of(crowd, agent)->radius;
    double step = step_length_of(crowd, agent, mf_load_vec2d(out->wanted, agent)) +
                  mf_length(mf_load_vec2d(crowd->motions.knock, agent)) * crowd->seconds;
    double most = crowd->reach - radius - crowd->largest_radius;
    double close =
        mf_dmax(2 * (step + 3 * depenetration_of(crowd, radius)), MF_CROWDED_RADII * radius);
    return (search_gaps){mf_dmin(close, most),
                         mf_dmin(mf_dmax(close, MF_AVOIDANCE_RADII * radius), most)};
}

static void gather_colliders(const mf_crowd_view *crowd, const mf_collider_job *found,
                             uint32_t agent, search_gaps gaps, collider_list *near)
{
    uint32_t lane = agent - found->batch.begin;
    near->horizon = gaps.range;
    if (found->counts[lane] <= MF_MAX_COLLIDERS) {
        for (uint32_t n = 0; n < found->counts[lane]; n++)
            add_if_near(crowd, agent, found->others[lane][n], near);
    } else {
        const mf_range *spans = found->candidates.spans;
        for (const mf_range *span = spans; span < spans + found->candidates.count; span++)
            for (uint32_t other = span->begin; other < span->end; other++)
                add_if_near(crowd, agent, other, near);
    }
    near->horizon = mf_dmin(near->horizon, gaps.close);
}

/* A body that only overlaps an edge backs out as it slides. One that is inside an obstacle or
 * wedged heads for the nearest free place instead, and only other obstacles stop it. */
static void depenetrate(mf_step_problem *problem, mf_avoidance_result *avoided)
{
    mf_vec2d delta = find_exit(&problem->filter, problem->from);
    if (mf_is_zero(delta) || !(mf_is_inside_obstacle(&problem->filter, problem->from) ||
                               mf_length(delta) > 2 * problem->filter.radius))
        return;
    problem->wanted =
        mf_clamp_length(delta, mf_dmax(problem->depenetration, mf_length(avoided->step)));
    problem->filter.escapes = &problem->from;
    problem->filter.radius = mf_margin(problem->filter.obstacles->extent);
    avoided->priority = MF_TOP_PRIORITY;
}

/* Returns the wanted step plus a step out of any overlap, or 0 if the body made most of that. */
static mf_vec2d yield_request_of(const mf_step_problem *problem, const collider_list *near,
                                 mf_vec2d step)
{
    mf_vec2d wanted = problem->wanted;
    for (const mf_collider *collider = near->at; collider < near->at + near->count; collider++)
        if (collider->gap < 0)
            wanted = mf_mul_add(wanted, collider->toward,
                                mf_dmax(collider->gap, -problem->depenetration));
    return mf_dot(step, wanted) < BLOCKED_SHARE * mf_dot(wanted, wanted) ? wanted
                                                                         : (mf_vec2d){0, 0};
}

static void solve_agent(const mf_crowd_view *crowd, const mf_solver_columns *out,
                        const mf_collider_job *found, search_gaps gaps, uint32_t agent)
{
    const mf_body_params *body = mf_body_of(crowd, agent);
    mf_step_problem problem = {.filter = mf_body_filter(crowd, agent),
                               .from = mf_load_vec2d(crowd->bodies.position, agent),
                               .longest = longest_step(crowd->extent),
                               .depenetration = depenetration_of(crowd, body->radius)};
    mf_vec2d knock = mf_scale(mf_load_vec2d(crowd->motions.knock, agent), crowd->seconds);
    mf_avoidance_result avoided = {mf_load_vec2d(out->wanted, agent), MF_OWN_PRIORITY, 0};
    collider_list near;
    near.count = 0;
    if (body->solid) {
        gather_colliders(crowd, found, agent, gaps, &near);
        if (near.horizon > 0) /* the step must also stay clear of the bodies that are not listed */
            problem.longest =
                mf_dmin(problem.longest, mf_dmax(near.horizon / 2 - mf_margin(crowd->extent), 0));
        avoided = mf_avoid_bodies(crowd, out->wanted, out->base_priorities, agent,
                                  problem.depenetration, near.at, near.count);
    }
    problem.wanted = mf_add(avoided.step, knock);
    uint32_t flags = update_crushed(crowd, agent, &problem, &near) &
                     ~(uint32_t)(MF_MAY_OVERLAP | MF_PUSHED | MF_CROWDED | MF_NEXT_TO_STOPPED);

    /* Only depenetration may move a body faster than it walks. */
    if (mf_has_flag(crowd, agent, MF_MAY_OVERLAP | MF_PUSHED) &&
        !mf_is_free(&problem.filter, problem.from)) {
        flags |= MF_MAY_OVERLAP;
        depenetrate(&problem, &avoided);
    } else if (avoided.priority != MF_TOP_PRIORITY) {
        problem.longest = mf_dmin(problem.longest, step_length_of(crowd, agent, problem.wanted) +
                                                       8 * mf_margin(crowd->extent));
    }

    mf_vec2 there = make_step(&problem, &near);
    out->position.x[agent] = there.x;
    out->position.y[agent] = there.y;
    mf_store_vec2d(out->yield_requests.step, agent,
                   yield_request_of(&problem, &near,
                                    mf_delta(crowd->extent, problem.from, mf_to_double(there))));
    out->yield_requests.priority[agent] = avoided.priority;
    out->flags[agent] = flags | avoided.flags;
}

static void solve_steps(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    const mf_kernels *kernels = world->kernels;
    const mf_solver_columns *solver = &world->crowd->solver;
    mf_collider_job found = {.extent = crowd.extent,
                             .position = crowd.bodies.position,
                             .wanted = solver->wanted,
                             .yield_requests = crowd.motions.yield_requests.step,
                             .batch = {0, agents.begin},
                             .passing = (float)MF_PASSING_WIDTH};
    while (found.batch.end < agents.end) {
        mf_range next = {found.batch.end, mf_min_u32(found.batch.end + kernels->lanes, agents.end)};
        found.batch =
            mf_grid_batch(crowd.grid, found.position.x, found.position.y, next, &found.candidates);
        search_gaps gaps[MF_MAX_LANES];
        bool has_solids = false;
        for (uint32_t agent = found.batch.begin, lane = 0; agent < found.batch.end;
             agent++, lane++) {
            double touch =
                mf_body_of(&crowd, agent)->radius + crowd.largest_radius + mf_margin(crowd.extent);
            gaps[lane] = search_gaps_of(&crowd, solver, agent);
            found.touch[lane] = (float)touch;
            found.close[lane] = (float)(touch + gaps[lane].close);
            found.range[lane] = (float)(touch + gaps[lane].range);
            has_solids |= mf_body_of(&crowd, agent)->solid;
        }
        if (has_solids)
            kernels->find_colliders(&found);
        for (uint32_t agent = found.batch.begin; agent < found.batch.end; agent++)
            solve_agent(&crowd, solver, &found, gaps[agent - found.batch.begin], agent);
    }
}

const mf_stage mf_solve_stage = {"solve_steps", mf_has_motion, .in_parallel = solve_steps};

mf_vec2 mf_step_among_obstacles(const mf_crowd_view *crowd, const mf_query_filter *filter,
                                mf_vec2d from, mf_vec2d step)
{
    mf_step_problem problem = {*filter, from, step, longest_step(crowd->extent),
                               depenetration_of(crowd, filter->radius)};
    collider_list none;
    none.count = 0;
    return make_step(&problem, &none);
}
