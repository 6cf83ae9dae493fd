#include "collision/careful_step.h"

#include "base/random.h"
#include "geometry/half_planes.h"

#define MAX_COLLIDERS (MF_MAX_HALF_PLANES - 16)

/* A solid body near another. */
typedef struct collider {
    mf_vec2d toward; /* the unit vector toward it */
    double gap;
    double room; /* how far avoidance may step toward it; below 0 to back away */
} collider;

typedef struct collider_list {
    uint32_t count;
    double share;   /* of each gap that the body may close */
    double horizon; /* the least gap to a body that is not in the list */
    collider at[MAX_COLLIDERS];
} collider_list;

/* Two bodies at one point agree on a line to part along. */
static mf_vec2d tie_break_direction(uint32_t id, uint32_t other_id)
{
    uint64_t draw = mf_mix(mf_min_u32(id, other_id), (uint64_t)mf_max_u32(id, other_id) << 32);
    mf_vec2 line = mf_direction(360 * mf_random_unit(draw));
    return mf_scale(mf_to_double(line), id < other_id ? 1 : -1);
}

static void add_collider(collider_list *near, collider added)
{
    if (near->count < MAX_COLLIDERS) {
        near->at[near->count++] = added;
        return;
    }
    collider *farthest = near->at;
    for (collider *other = near->at; other < near->at + MAX_COLLIDERS; other++)
        farthest = other->gap > farthest->gap ? other : farthest;
    near->horizon = mf_dmin(near->horizon, mf_dmax(added.gap, farthest->gap));
    if (added.gap < farthest->gap)
        *farthest = added;
}

/* In a small wrapped world, a body can be near in more than one way round. */
static void add_if_near(const mf_crowd_view *crowd, uint32_t agent, uint32_t other, double room,
                        collider_list *near)
{
    const mf_bodies *bodies = &crowd->bodies;
    mf_vec2d size = mf_vec2d_of(crowd->extent.width, crowd->extent.height);
    mf_vec2d nearest = mf_delta(crowd->extent, mf_load_vec2d(bodies->position, agent),
                                mf_load_vec2d(bodies->position, other));
    double touch = mf_radius_of(crowd, agent) + mf_radius_of(crowd, other);
    double reach = touch + near->horizon;
    int images = crowd->extent.wraps && 2 * reach > mf_dmin(size.x, size.y) ? 4 : 1;
    for (int image = 0; image < images; image++) {
        mf_vec2d delta = {nearest.x - (image & 1 ? copysign(size.x, nearest.x) : 0),
                          nearest.y - (image & 2 ? copysign(size.y, nearest.y) : 0)};
        if (mf_dot(delta, delta) >= reach * reach)
            continue;
        double distance = mf_length(delta);
        mf_vec2d toward = distance > 0 ? mf_scale(delta, 1 / distance)
                                       : tie_break_direction(bodies->id[agent], bodies->id[other]);
        add_collider(near, (collider){toward, distance - touch, image == 0 ? room : HUGE_VAL});
    }
}

/* Lists all solid bodies within the horizon. `sorted_at` is where the agent was at the sort. */
static void gather_colliders(const mf_crowd_view *crowd, const mf_careful_step *step,
                             mf_vec2 sorted_at, float drift, collider_list *near)
{
    uint32_t agent = step->agent;
    double reach = near->horizon + mf_radius_of(crowd, agent) + crowd->largest_radius;
    mf_candidates all;
    mf_candidates_around(crowd->grid, sorted_at, (float)reach + 2 * drift, &all);
    for (const mf_range *span = all.spans; span < all.spans + all.count; span++) {
        for (uint32_t other = span->begin; other < span->end; other++) {
            mf_vec2 offset = mf_offset(crowd->extent, mf_load_vec2(crowd->bodies.position, agent),
                                       mf_load_vec2(crowd->bodies.position, other));
            if ((double)mf_length_squared(offset) > 2 * reach * reach || other == agent ||
                crowd->solver.solid_radius[other] == 0)
                continue;
            double room = HUGE_VAL;
            for (uint32_t n = 0; n < step->count; n++)
                room = step->others[n] == other ? (double)step->rooms[n] : room;
            add_if_near(crowd, agent, other, room, near);
        }
    }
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
static bool overlaps(const mf_step_problem *problem, const collider *other)
{
    return other->gap < -0.001 * problem->filter.radius;
}

/* A position is a float, so the step that counts is the one to the rounded position. */
static bool is_safe(const mf_step_problem *problem, const collider_list *near, mf_vec2d step,
                    bool is_by_edge)
{
    for (const collider *other = near->at; other < near->at + near->count; other++)
        if (mf_dot(step, other->toward) > mf_dmax(other->gap, 0) * near->share &&
            !overlaps(problem, other))
            return false;
    return !is_by_edge || !mf_sweep(&problem->filter, problem->from, step, NULL);
}

static mf_vec2 make_step(const mf_step_problem *problem, const collider_list *near)
{
    mf_extent extent = problem->filter.obstacles->extent;
    double margin = mf_margin(extent);
    mf_half_planes planes;
    planes.count = 0;
    for (const collider *other = near->at; other < near->at + near->count; other++) {
        /* A body that rests within the margin stays there. One that overlaps backs out beyond
         * it. */
        double room = (other->gap - 2 * margin) * near->share;
        if (other->gap >= 0 && mf_is_zero(problem->wanted))
            room = mf_dmax(room, 0);
        mf_half_plane plane = {other->toward,
                               mf_dmax(mf_dmin(room, other->room), -problem->depenetration),
                               overlaps(problem, other) ? 1e30 : mf_dmax(room, 0)};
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
    return mf_dmax(radius * mf_dmin(MF_DEPENETRATION_RADII * crowd->seconds, 1),
                   2 * mf_margin(crowd->extent));
}

/* In a wrapped world, a longer step could not be told from a step the other way round. */
static double longest_step(mf_extent extent)
{
    return extent.wraps ? 0.45 * (double)mf_min(extent.width, extent.height) : HUGE_VAL;
}

/* An agent is crushed when a push leaves half of its radius inside an obstacle or another body, and
 * stays so until it is clear of them. Returns its flags. */
static uint32_t update_crushed(uint32_t flags, const mf_step_problem *problem,
                               const collider_list *near)
{
    if (!(flags & (MF_PUSHED | MF_CRUSHED)))
        return flags;
    mf_hit hit;
    double gap = mf_nearest_edge(&problem->filter, problem->from, 0, &hit) ? hit.gap : 0;
    for (const collider *other = near->at; other < near->at + near->count; other++)
        gap = mf_dmin(gap, other->gap / 2);
    if (mf_is_inside_obstacle(&problem->filter, problem->from))
        gap = -problem->filter.radius;
    if (flags & MF_CRUSHED)
        return gap < 0 ? flags : flags & ~(uint32_t)MF_CRUSHED;
    return gap < -MF_CRUSHING_RADII * problem->filter.radius
               ? flags | MF_CRUSHED | MF_REPORT_CRUSHED
               : flags;
}

/* A body that only overlaps an edge backs out as it slides. One that is inside an obstacle or
 * wedged heads for the nearest free place instead, and only other obstacles stop it. Returns
 * whether it does. */
static bool escape(mf_step_problem *problem)
{
    mf_vec2d delta = find_exit(&problem->filter, problem->from);
    if (mf_is_zero(delta) || !(mf_is_inside_obstacle(&problem->filter, problem->from) ||
                               mf_length(delta) > 2 * problem->filter.radius))
        return false;
    problem->wanted =
        mf_clamp_length(delta, mf_dmax(problem->depenetration, mf_length(problem->wanted)));
    problem->filter.escapes = &problem->from;
    problem->filter.radius = mf_margin(problem->filter.obstacles->extent);
    return true;
}

static mf_step_problem problem_of(const mf_crowd_view *crowd, const mf_query_filter *filter,
                                  mf_vec2d from, mf_vec2d step)
{
    return (mf_step_problem){*filter, from, step, longest_step(crowd->extent),
                             depenetration_of(crowd, filter->radius)};
}

/* Takes the kernel's neighbors if no other body can matter, and otherwise searches for all that
 * can. */
static void find_colliders(const mf_crowd_view *crowd, const mf_careful_step *step,
                           const mf_step_problem *problem, collider_list *near)
{
    double length =
        mf_dmin(mf_length(problem->wanted), problem->longest) + 9 * mf_margin(crowd->extent);
    near->horizon = (double)step->bound;
    for (uint32_t n = 0; n < step->count; n++)
        add_if_near(crowd, step->agent, step->others[n], (double)step->rooms[n], near);
    if (near->horizon >= 2 * length && !(step->flags & (MF_MAY_OVERLAP | MF_PUSHED)))
        return;
    near->count = 0;
    near->horizon = 2 * (length + problem->depenetration);
    gather_colliders(crowd, step, mf_to_float(problem->from), 0, near);
}

void mf_step_carefully(const mf_crowd_view *crowd, mf_careful_step *step)
{
    double margin = mf_margin(crowd->extent);
    mf_query_filter filter = mf_body_filter(crowd, step->agent);
    mf_step_problem problem =
        problem_of(crowd, &filter, mf_load_vec2d(crowd->bodies.position, step->agent),
                   mf_to_double(step->wanted));
    collider_list near;
    near.count = 0;
    near.share = 0.5;
    if (mf_body_of(crowd, step->agent)->solid) {
        find_colliders(crowd, step, &problem, &near);
        if (near.horizon > 0) /* the step must also stay clear of the bodies that are not listed */
            problem.longest = mf_dmin(problem.longest, mf_dmax(near.horizon / 2 - margin, 0));
    }
    mf_vec2d way_out = {0, 0};
    bool is_in_body = false;
    for (const collider *other = near.at; other < near.at + near.count; other++) {
        way_out =
            mf_mul_add(way_out, other->toward, mf_dclamp(other->gap, -problem.depenetration, 0));
        is_in_body |= other->gap < -0.01 * filter.radius;
    }
    bool is_in_wall =
        step->flags & (MF_MAY_OVERLAP | MF_PUSHED) && !mf_is_free(&filter, problem.from);
    step->flags =
        update_crushed(step->flags, &problem, &near) & ~(uint32_t)(MF_MAY_OVERLAP | MF_PUSHED);
    step->flags |= is_in_wall ? MF_MAY_OVERLAP : 0U;
    if ((is_in_wall && escape(&problem)) || is_in_body)
        step->rank = MF_TOP_RANK;

    /* Only depenetration may move a body faster than it walks. */
    if (!is_in_wall && !is_in_body) {
        double walked = (double)mf_speed_of(crowd, step->agent) * crowd->seconds;
        problem.longest =
            mf_dmin(problem.longest, mf_dmax(mf_length(problem.wanted), walked) + 8 * margin);
    }
    step->position = make_step(&problem, &near);
    step->wanted = mf_to_float(mf_add(problem.wanted, way_out));
}

mf_vec2 mf_step_among_obstacles(const mf_crowd_view *crowd, const mf_query_filter *filter,
                                mf_vec2d from, mf_vec2d step)
{
    mf_step_problem problem = problem_of(crowd, filter, from, step);
    collider_list none;
    none.count = 0;
    return make_step(&problem, &none);
}

mf_vec2 mf_step_alone(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d step, float drift)
{
    double margin = mf_margin(crowd->extent);
    mf_query_filter filter = mf_body_filter(crowd, agent);
    mf_step_problem problem =
        problem_of(crowd, &filter, mf_load_vec2d(crowd->bodies.position, agent), step);
    collider_list near;
    near.count = 0;
    near.share = 1;
    near.horizon = mf_length(step) + 2 * margin;
    gather_colliders(crowd, &(mf_careful_step){.agent = agent},
                     mf_load_vec2(crowd->solver.position, agent), drift, &near);
    problem.longest = mf_dmin(problem.longest, mf_dmax(near.horizon - 2 * margin, 0));
    return make_step(&problem, &near);
}
