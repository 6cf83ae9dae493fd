#include "navigation/path_following.h"

#include "base/random.h"

#define MAX_SHORTCUTS 6

#define PILE_DENSITY 0.6 /* the share of its area that a pile of bodies covers */
#define FAN_DEGREES 80.0F

/* A route is kept while its goal moves by less than this share of its length at once. It is planned
 * again once the goal has drifted by the second share. */
#define GOAL_JUMP 0.25
#define GOAL_DRIFT 0.1

/* Within this many radii of its goal, an agent goes straight whatever the terrain. */
#define SHORT_WAY_RADII 8.0

/* An agent at its goal, or beside others who have stopped there, stops once it has come no nearer
 * for this long, or for as long as it takes to walk so many radii, whichever is longer. */
#define PATIENCE_SECONDS 0.5
#define PATIENCE_RADII 6.0
#define OUTSIDE_PATIENCE 2.0 /* times that, for one who is not inside */
#define LONG_PATIENCE 8.0    /* times that, for one who cannot get back to its place */

static bool has_route(const mf_crowd_view *crowd, uint32_t agent)
{
    return crowd->paths.route_end[agent] != MF_NO_ROUTE;
}

/* Whether an agent is heading for its goal, or for the last waypoint that it knows. */
static bool is_on_last_leg(const mf_crowd_view *crowd, uint32_t agent)
{
    return crowd->paths.route_next[agent] + 1 >= crowd->paths.route_end[agent];
}

static mf_vec2d planned_goal(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    return has_route(crowd, agent)
               ? mf_to_double(planner->waypoints.at[crowd->paths.route_end[agent]].at)
               : mf_load_vec2d(crowd->paths.goal, agent);
}

/* Returns how far the goal has moved since the route was planned. */
static double drift_of(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    return mf_length(mf_delta(crowd->extent, planned_goal(crowd, planner, agent),
                              mf_load_vec2d(crowd->paths.goal, agent)));
}

void mf_head_for(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                 uint32_t waypoint)
{
    crowd->paths.route_next[agent] = waypoint;
    crowd->paths.remaining_length[agent] = planner->waypoints.at[waypoint].remaining;
    mf_store_vec2d(crowd->paths.waypoint, agent, mf_to_double(planner->waypoints.at[waypoint].at));
}

void mf_note_new_path(const mf_crowd_view *crowd, uint32_t agent)
{
    float *best_distance = &crowd->paths.best_distance[agent];
    double left = mf_remaining_distance(crowd, agent);
    if (fabs(left - (double)*best_distance) <= 4 * mf_radius_of(crowd, agent))
        return;
    mf_set_flag(crowd, agent, MF_STOPPED | MF_STOPPED_INSIDE, false);
    *best_distance = (float)left;
    crowd->paths.stuck_time[agent] = 0;
}

static double distance_to_goal(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_length(mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, agent),
                              mf_load_vec2d(crowd->paths.goal, agent)));
}

static void go_straight(const mf_crowd_view *crowd, uint32_t agent)
{
    crowd->paths.route_next[agent] = crowd->paths.route_end[agent] = MF_NO_ROUTE;
    mf_set_flag(crowd, agent, MF_DETOURS, false);
    crowd->paths.remaining_length[agent] = 0;
    mf_store_vec2d(crowd->paths.waypoint, agent, mf_load_vec2d(crowd->paths.goal, agent));
}

static void restart_progress(const mf_crowd_view *crowd, uint32_t agent)
{
    mf_set_flag(crowd, agent, MF_STOPPED | MF_STOPPED_INSIDE, false);
    crowd->paths.best_distance[agent] = INFINITY;
    crowd->paths.stuck_time[agent] = 0;
}

static void request_path_check(const mf_crowd_view *crowd, uint32_t agent)
{
    if (distance_to_goal(crowd, agent) > (double)crowd->paths.goal_radius[agent])
        mf_set_flag(crowd, agent, MF_ARRIVED, false);
    mf_set_flag(crowd, agent, MF_NEW_GOAL, true);
    mf_set_flag(crowd, agent, MF_RETURN_COUNT_MASK, false);
    restart_progress(crowd, agent);
}

void mf_restart_path(const mf_crowd_view *crowd, uint32_t agent)
{
    mf_set_flag(crowd, agent, MF_HAD_ROUTE | MF_STRAIGHT_IS_BEST, false);
    go_straight(crowd, agent);
    request_path_check(crowd, agent);
}

bool mf_assign_goal(const mf_crowd_view *crowd, uint32_t agent, const mf_vec2 *goal, float radius)
{
    const mf_path_states *paths = &crowd->paths;
    bool had_goal = mf_has_flag(crowd, agent, MF_HAS_GOAL);
    if (!goal) {
        mf_set_flag(crowd, agent,
                    MF_HAS_GOAL | MF_ARRIVED | MF_STOPPED | MF_UNREACHABLE | MF_NEEDS_ROUTE |
                        MF_ROUTE_OUTDATED | MF_ROUTE_ONLY,
                    false);
        if (had_goal)
            go_straight(crowd, agent);
        return false;
    }
    if (had_goal && goal->x == paths->goal.x[agent] && goal->y == paths->goal.y[agent] &&
        radius == paths->goal_radius[agent])
        return false;
    double moved =
        mf_length(mf_delta(crowd->extent, mf_load_vec2d(paths->goal, agent), mf_to_double(*goal)));
    bool has_jumped =
        !had_goal || radius != paths->goal_radius[agent] ||
        moved > GOAL_JUMP * mf_remaining_distance(crowd, agent) + 2 * mf_radius_of(crowd, agent);
    mf_store_vec2(paths->goal, agent, *goal);
    paths->goal_radius[agent] = radius;
    mf_set_flag(crowd, agent, MF_HAS_GOAL, true);
    if (!had_goal || moved > (double)radius)
        mf_set_flag(crowd, agent, MF_UNREACHABLE | MF_HAD_ROUTE, false);
    if (has_jumped)
        mf_set_flag(crowd, agent, MF_STRAIGHT_IS_BEST, false);
    if (has_jumped || !has_route(crowd, agent))
        go_straight(crowd, agent);
    request_path_check(crowd, agent);
    return has_jumped;
}

/* Among terrain, a clear line to the goal is the best way only if a search has said so. */
static bool may_go_straight(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    double distance = distance_to_goal(crowd, agent);
    if (!crowd->areas->has_terrain || distance < SHORT_WAY_RADII * mf_radius_of(crowd, agent))
        return true;
    if (!has_route(crowd, agent))
        return mf_has_flag(crowd, agent, MF_STRAIGHT_IS_BEST) &&
               !mf_has_flag(crowd, agent, MF_ROUTE_OUTDATED);
    return is_on_last_leg(crowd, agent) && crowd->paths.remaining_length[agent] == 0 &&
           drift_of(crowd, planner, agent) <= GOAL_DRIFT * distance;
}

/* Among terrain or on a detour, a shortcut could cross what the route avoids. So it must pass close
 * by the waypoint, unless the agent is near that and has gone past it or is kept from it by others.
 */
static bool keeps_to_route(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d next)
{
    if (!crowd->areas->has_terrain && !mf_has_flag(crowd, agent, MF_DETOURS))
        return true;
    double radius = mf_radius_of(crowd, agent);
    mf_vec2d waypoint = mf_delta_to_waypoint(crowd, agent);
    mf_vec2d leg = mf_delta(crowd->extent, mf_load_vec2d(crowd->paths.waypoint, agent), next);
    mf_vec2d nearest = mf_closest_on_segment(waypoint, (mf_vec2d){0, 0}, mf_add(waypoint, leg));
    return mf_length(mf_sub(nearest, waypoint)) < (1 - MF_LENIENCY) * radius ||
           (mf_length(waypoint) < SHORT_WAY_RADII / 2 * radius &&
            (mf_dot(waypoint, leg) < 0 || mf_has_flag(crowd, agent, MF_CROWDED)));
}

static bool is_periodic_check(const mf_crowd_view *crowd, uint32_t agent)
{
    return (crowd->tick + crowd->bodies.id[agent]) % MF_CHECK_TICKS == 0;
}

/* Moves the waypoint as far along the route as the agent can go straight, and returns whether it
 * can go on. A leg may be clear only from the very corner, where a jostled body never quite stands.
 * So near a corner, and along its leg, the agent makes do with a line that it can slide along. If
 * it then stalls, it tests with its full radius in every other second. */
static bool take_shortcuts(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    const mf_path_states *paths = &crowd->paths;
    mf_vec2d position = mf_load_vec2d(crowd->bodies.position, agent);
    mf_query_filter filter = mf_body_filter(crowd, agent);
    mf_query_filter lenient = filter;
    lenient.radius *= (uint64_t)paths->stuck_time[agent] % 2 ? 1 : MF_LENIENCY;
    int shortcuts = 0;
    for (; shortcuts < MAX_SHORTCUTS && !is_on_last_leg(crowd, agent); shortcuts++) {
        uint32_t next = paths->route_next[agent] + 1;
        double distance = mf_length(mf_delta_to_waypoint(crowd, agent));
        bool is_at_corner = distance < (1 - MF_LENIENCY) * filter.radius;
        bool is_on_corner = distance < 0.01 * filter.radius;
        if (!is_on_corner &&
            (!keeps_to_route(crowd, agent, mf_to_double(planner->waypoints.at[next].at)) ||
             !mf_is_clear(is_at_corner ? &lenient : &filter, position,
                          mf_to_double(planner->waypoints.at[next].at))))
            break;
        mf_head_for(crowd, planner, agent, next);
        if (mf_length(mf_delta_to_waypoint(crowd, agent)) >
            SHORT_WAY_RADII * filter.radius + 4 * crowd->largest_radius)
            mf_set_flag(crowd, agent, MF_DETOURS, false);
    }
    return shortcuts > 0 || !is_periodic_check(crowd, agent) ||
           mf_is_clear(&lenient, position, mf_load_vec2d(paths->waypoint, agent));
}

static bool has_goal_drifted(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    double drift = drift_of(crowd, planner, agent);
    mf_query_filter point = mf_body_filter(crowd, agent);
    point.radius = mf_margin(crowd->extent);
    return drift > 0 && is_periodic_check(crowd, agent) &&
           (is_on_last_leg(crowd, agent) ||
            drift > GOAL_DRIFT * mf_remaining_distance(crowd, agent) ||
            !mf_is_clear(&point, planned_goal(crowd, planner, agent),
                         mf_load_vec2d(crowd->paths.goal, agent)));
}

/* Shortens an agent's path where it can, and sets the flags that ask the planner for a route. */
static void check_path(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    mf_query_filter filter = mf_body_filter(crowd, agent);
    bool had_route = has_route(crowd, agent);

    /* Shortcuts lead to a goal that stays where it is, so it need not be looked for on the way. */
    bool looks = is_on_last_leg(crowd, agent) ||
                 mf_has_flag(crowd, agent, MF_NEW_GOAL | MF_UNREACHABLE | MF_NEEDS_ROUTE) ||
                 (crowd->tick + crowd->bodies.id[agent]) % MF_OPEN_CHECK_TICKS == 0;
    bool sees_goal = looks &&
                     (is_on_last_leg(crowd, agent) || !mf_has_flag(crowd, agent, MF_DETOURS)) &&
                     mf_is_clear(&filter, mf_load_vec2d(crowd->bodies.position, agent),
                                 mf_load_vec2d(crowd->paths.goal, agent));
    if (sees_goal && may_go_straight(crowd, planner, agent)) {
        go_straight(crowd, agent);
        if (mf_has_flag(crowd, agent, MF_UNREACHABLE))
            restart_progress(crowd, agent);
        else if (had_route)
            mf_note_new_path(crowd, agent);
        mf_set_flag(crowd, agent, MF_NEEDS_ROUTE | MF_ROUTE_OUTDATED | MF_UNREACHABLE, false);
        mf_set_flag(crowd, agent, MF_HAD_ROUTE | MF_STRAIGHT_IS_BEST, true);
    } else if (!had_route) {
        mf_set_flag(crowd, agent, MF_NEEDS_ROUTE, !sees_goal);
        mf_set_flag(crowd, agent, MF_ROUTE_OUTDATED, sees_goal);
    } else if (!take_shortcuts(crowd, planner, agent) ||
               (is_on_last_leg(crowd, agent) && crowd->paths.remaining_length[agent] > 0)) {
        mf_set_flag(crowd, agent, MF_NEEDS_ROUTE, true);
    } else if (has_goal_drifted(crowd, planner, agent)) {
        mf_set_flag(crowd, agent, is_on_last_leg(crowd, agent) ? MF_NEEDS_ROUTE : MF_ROUTE_OUTDATED,
                    true);
    }
}

/* The kernel in simd/follow.c makes this test for those who mean to arrive. */
static bool is_path_check_due(const mf_crowd_view *crowd, uint32_t agent)
{
    if (mf_has_flag(crowd, agent, MF_NEW_GOAL))
        return true;
    float near = MF_NEAR_RADII * (float)mf_radius_of(crowd, agent) +
                 MF_CHECK_TICKS * mf_speed_of(crowd, agent) * (float)crowd->seconds;
    uint32_t period = crowd->solver.clearance[agent] < near ? MF_CHECK_TICKS : MF_OPEN_CHECK_TICKS;
    if (!is_on_last_leg(crowd, agent)) {
        float leg =
            mf_length_squared(mf_offset(crowd->extent, mf_load_vec2(crowd->bodies.position, agent),
                                        mf_load_vec2(crowd->paths.waypoint, agent)));
        period = leg < near * near ? MF_NEAR_CHECK_TICKS : period;
        period = leg < MF_VERY_NEAR * MF_VERY_NEAR * near * near ? 1 : period;
    }
    return ((crowd->tick + crowd->bodies.id[agent]) & (period - 1)) == 0;
}

static double patience_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_dmax(PATIENCE_SECONDS, PATIENCE_RADII * mf_radius_of(crowd, agent) /
                                         (double)mf_max(mf_speed_of(crowd, agent), 1e-6F));
}

/* One who was pushed off its place goes back. Neighbors can push each other off for ever, so after
 * many returns with no rest between it stays where it is. */
static void return_if_displaced(const mf_crowd_view *crowd, uint32_t agent, double left,
                                bool is_inside)
{
    const mf_path_states *paths = &crowd->paths;
    uint32_t *flags = &crowd->motions.flags[agent];
    bool has_given_up = (*flags & MF_RETURN_COUNT_MASK) == MF_RETURN_COUNT_MASK;
    bool is_displaced =
        (*flags & MF_STOPPED_INSIDE && !is_inside) ||
        (!(is_inside && *flags & MF_CROWDED) &&
         left > (double)paths->best_distance[agent] + 8 * mf_radius_of(crowd, agent));
    if (is_displaced && !has_given_up) {
        *flags += MF_ONE_RETURN;
        restart_progress(crowd, agent);
    } else if (!is_displaced &&
               (double)paths->stuck_time[agent] > LONG_PATIENCE * patience_of(crowd, agent)) {
        mf_set_flag(crowd, agent, MF_RETURN_COUNT_MASK, false);
    }
}

/* Returns the radius of the pile that an agent's group would make. */
static double pile_radius(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_group *group = &crowd->groups[mf_group_of(crowd, agent)];
    return group->body.radius * sqrt(group->population / PILE_DENSITY);
}

/* One who is outside its goal presses on for longer than those inside, so that they make room, and
 * much longer if there is room for all. With a wall between it and the goal, it never gives up. */
static bool gives_up(const mf_crowd_view *crowd, uint32_t agent, bool is_there)
{
    double patiences = (double)crowd->paths.stuck_time[agent] / patience_of(crowd, agent);
    if (is_there)
        return patiences > 1;
    if (!mf_has_flag(crowd, agent, MF_NEXT_TO_STOPPED) || !is_on_last_leg(crowd, agent))
        return patiences > LONG_PATIENCE && mf_has_flag(crowd, agent, MF_ARRIVED);
    bool has_room = pile_radius(crowd, agent) <
                    (double)crowd->paths.goal_radius[agent] + mf_radius_of(crowd, agent);
    return patiences > (has_room ? 2 * LONG_PATIENCE : OUTSIDE_PATIENCE);
}

/* If all of a crowd stopped short of the middle, the pile would grow back toward them and plug the
 * way in. So the solid bodies of a group fan out to the far side of the room that they will need.
 */
static void go_deep(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_group *group = &crowd->groups[mf_group_of(crowd, agent)];
    double radius = mf_radius_of(crowd, agent);
    double depth = mf_dmin(pile_radius(crowd, agent) - 2 * radius,
                           (double)crowd->paths.goal_radius[agent] - radius);
    if (!group->body.solid || depth <= 0 || has_route(crowd, agent) ||
        mf_has_flag(crowd, agent, MF_OWN_GOAL))
        return;
    mf_vec2d from = mf_load_vec2d(crowd->bodies.position, agent);
    mf_vec2d leg = mf_delta_to_waypoint(crowd, agent);
    mf_vec2 fan =
        mf_direction(FAN_DEGREES * (2 * mf_random_unit(mf_mix(crowd->bodies.id[agent], 1)) - 1));
    leg = mf_mul_add(leg, mf_rotate(mf_normalize_or(leg, leg), mf_to_double(fan)), depth);
    mf_query_filter filter = mf_body_filter(crowd, agent);
    mf_hit hit;
    if (mf_sweep(&filter, from, leg, &hit))
        leg = mf_scale(leg, hit.share);
    mf_store_vec2d(crowd->paths.waypoint, agent, mf_add(from, leg));
    restart_progress(crowd, agent);
}

void mf_check_arrival(const mf_follow_job *job, uint32_t agent, bool is_at_end)
{
    const mf_crowd_view *crowd = job->crowd;
    const mf_path_states *paths = &crowd->paths;
    double left = mf_remaining_distance(crowd, agent);
    bool is_inside = distance_to_goal(crowd, agent) <= (double)paths->goal_radius[agent];
    if (mf_has_flag(crowd, agent, MF_STOPPED)) {
        return_if_displaced(crowd, agent, left, is_inside);
        return;
    }
    bool on_last_leg = is_on_last_leg(crowd, agent) && paths->remaining_length[agent] == 0 &&
                       !mf_has_flag(crowd, agent, MF_NEEDS_ROUTE) &&
                       drift_of(crowd, job->planner, agent) == 0;
    bool is_there = on_last_leg && is_inside;
    if ((on_last_leg && is_at_end) || gives_up(crowd, agent, is_there)) {
        mf_set_flag(crowd, agent, is_there ? MF_STOPPED | MF_STOPPED_INSIDE : MF_STOPPED, true);
        paths->best_distance[agent] = (float)left;
        is_there = true;
        paths->stuck_time[agent] = 0;
    }
    if (!is_there || mf_has_flag(crowd, agent, MF_ARRIVED | MF_UNREACHABLE))
        return;
    mf_set_flag(crowd, agent, MF_ARRIVED | MF_REPORT_ARRIVED, true);
    if (!mf_has_flag(crowd, agent, MF_STOPPED))
        go_deep(crowd, agent);
}

void mf_check_goal(const mf_follow_job *job, uint32_t agent)
{
    const mf_crowd_view *crowd = job->crowd;
    const mf_body_params *body = mf_body_of(crowd, agent);
    if (!mf_has_flag(crowd, agent, MF_HAS_REQUEST | MF_OWN_GOAL) &&
        !mf_heads_for_exit(crowd, agent))
        mf_assign_goal(crowd, agent, body->has_goal ? &body->goal : NULL, body->goal_radius);
    if (!mf_has_flag(crowd, agent, MF_HAS_GOAL))
        return;
    if (!mf_follows_goal(crowd, agent)) {
        restart_progress(crowd, agent);
        return;
    }
    bool is_settling = !mf_has_flag(crowd, agent, MF_NEW_GOAL) &&
                       distance_to_goal(crowd, agent) <= (double)crowd->paths.goal_radius[agent];
    if (!mf_has_flag(crowd, agent, MF_ARRIVED) ||
        !(is_settling || mf_has_flag(crowd, agent, MF_STOPPED)))
        check_path(crowd, job->planner, agent);
    mf_set_flag(crowd, agent, MF_NEW_GOAL, false);
}

bool mf_follow_route(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                     mf_vec2 place)
{
    /* The goal keeps up with the place in steps, and only a jump makes the agent look at once. */
    float slack = 2 * (float)mf_radius_of(crowd, agent);
    float moved =
        mf_length_squared(mf_offset(crowd->extent, mf_load_vec2(crowd->paths.goal, agent), place));
    if (!mf_has_flag(crowd, agent, MF_ROUTE_ONLY) || 4 * moved > slack * slack) {
        bool has_jumped = mf_assign_goal(crowd, agent, &place, slack);
        mf_set_flag(crowd, agent, MF_NEW_GOAL, has_jumped);
        mf_set_flag(crowd, agent, MF_ROUTE_ONLY, true);
    }
    if (is_path_check_due(crowd, agent))
        check_path(crowd, planner, agent);
    mf_set_flag(crowd, agent, MF_NEW_GOAL | MF_ARRIVED | MF_STOPPED, false);
    if (!has_route(crowd, agent))
        go_straight(crowd, agent);
    return has_route(crowd, agent) || mf_has_flag(crowd, agent, MF_NEEDS_ROUTE);
}
