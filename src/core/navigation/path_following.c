#include "navigation/path_following.h"

#include "base/random.h"
#include "steering/turning.h"

/* An agent looks for a shortcut every so many ticks, and in each tick near its waypoint. */
#define CHECK_TICKS 8U
#define MAX_SHORTCUTS 6

/* A route is kept while its goal moves by less than this share of its length at once. It is planned
 * again once the goal has drifted by the second share. */
#define GOAL_JUMP 0.25
#define GOAL_DRIFT 0.1

/* Within this many radii of its goal, an agent goes straight whatever the terrain. */
#define SHORT_WAY_RADII 8.0

/* An arriving agent's speed is at most this many times the distance left per second, but at least
 * the second share of its full speed. */
#define BRAKING 3.0
#define CRAWL 0.1

/* An agent turning toward a waypoint slows until its turning circle is this share of the one that
 * would pass through the waypoint. On that circle itself, it would orbit for ever. */
#define TURNING_ROOM 0.8

/* An agent at its goal, or beside others who have stopped there, stops once it has come no nearer
 * for this long, or for as long as it takes to walk so many radii, whichever is longer. */
#define PATIENCE_SECONDS 0.5
#define PATIENCE_RADII 6.0
#define LONG_PATIENCE 8.0 /* times that, for one who cannot get back to its place */

#define STUCK_SECONDS 3.0F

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
    if (fabs(left - (double)*best_distance) <= 4 * mf_body_of(crowd, agent)->radius)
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

void mf_assign_goal(const mf_crowd_view *crowd, uint32_t agent, const mf_vec2 *goal, float radius)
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
        return;
    }
    if (had_goal && goal->x == paths->goal.x[agent] && goal->y == paths->goal.y[agent] &&
        radius == paths->goal_radius[agent])
        return;
    double moved =
        mf_length(mf_delta(crowd->extent, mf_load_vec2d(paths->goal, agent), mf_to_double(*goal)));
    bool has_jumped = !had_goal || radius != paths->goal_radius[agent] ||
                      moved > GOAL_JUMP * mf_remaining_distance(crowd, agent) +
                                  2 * mf_body_of(crowd, agent)->radius;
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
}

/* Among terrain, a clear line to the goal is the best way only if a search has said so. */
static bool may_go_straight(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    double distance = distance_to_goal(crowd, agent);
    if (!crowd->areas->has_terrain || distance < SHORT_WAY_RADII * mf_body_of(crowd, agent)->radius)
        return true;
    if (!has_route(crowd, agent))
        return mf_has_flag(crowd, agent, MF_STRAIGHT_IS_BEST) &&
               !mf_has_flag(crowd, agent, MF_ROUTE_OUTDATED);
    return is_on_last_leg(crowd, agent) && crowd->paths.remaining_length[agent] == 0 &&
           drift_of(crowd, planner, agent) <= GOAL_DRIFT * distance;
}

/* Among terrain a shortcut could cross what the route avoids. So it must pass close by the
 * waypoint, unless the agent is near that and has gone past it or is kept from it by others. */
static bool keeps_to_route(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d next)
{
    if (!crowd->areas->has_terrain)
        return true;
    double radius = mf_body_of(crowd, agent)->radius;
    mf_vec2d waypoint = mf_delta_to_waypoint(crowd, agent);
    mf_vec2d leg = mf_delta(crowd->extent, mf_load_vec2d(crowd->paths.waypoint, agent), next);
    mf_vec2d nearest = mf_closest_on_segment(waypoint, (mf_vec2d){0, 0}, mf_add(waypoint, leg));
    return mf_length(mf_sub(nearest, waypoint)) < (1 - MF_LENIENCY) * radius ||
           (mf_length(waypoint) < SHORT_WAY_RADII / 2 * radius &&
            (mf_dot(waypoint, leg) < 0 || mf_has_flag(crowd, agent, MF_CROWDED)));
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
    }
    return shortcuts > 0 || mf_is_clear(&lenient, position, mf_load_vec2d(paths->waypoint, agent));
}

static bool is_periodic_check(const mf_crowd_view *crowd, uint32_t agent)
{
    return (crowd->tick + crowd->bodies.id[agent]) % CHECK_TICKS == 0;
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
    bool sees_goal = mf_is_clear(&filter, mf_load_vec2d(crowd->bodies.position, agent),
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

static bool is_path_check_due(const mf_crowd_view *crowd, uint32_t agent)
{
    if (mf_has_flag(crowd, agent, MF_NEW_GOAL) || is_periodic_check(crowd, agent))
        return true;
    double near = 4 * mf_body_of(crowd, agent)->radius +
                  CHECK_TICKS * (double)mf_steering_of(crowd, agent)->speed * crowd->seconds;
    return !is_on_last_leg(crowd, agent) && mf_length(mf_delta_to_waypoint(crowd, agent)) < near;
}

/* How far from the end it means to stop. Solid bodies pack themselves; others spread out. */
static double stopping_distance(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_body_params *body = mf_body_of(crowd, agent);
    double radius = (double)crowd->paths.goal_radius[agent];
    double least = mf_dmax(0.05 * mf_dmin(radius, body->radius), 2 * mf_margin(crowd->extent));
    if (body->solid || has_route(crowd, agent))
        return least;
    return mf_dmax(least,
                   0.9 * radius * sqrt((double)mf_random_unit(mf_mix(crowd->bodies.id[agent], 1))));
}

static double patience_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_dmax(PATIENCE_SECONDS,
                   PATIENCE_RADII * mf_body_of(crowd, agent)->radius /
                       (double)mf_max(mf_steering_of(crowd, agent)->speed, 1e-6F));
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
        left > (double)paths->best_distance[agent] + 8 * mf_body_of(crowd, agent)->radius;
    if (is_displaced && !has_given_up) {
        *flags += MF_ONE_RETURN;
        restart_progress(crowd, agent);
    } else if (!is_displaced &&
               (double)paths->stuck_time[agent] > LONG_PATIENCE * patience_of(crowd, agent)) {
        mf_set_flag(crowd, agent, MF_RETURN_COUNT_MASK, false);
    }
}

static void note_progress(const mf_crowd_view *crowd, uint32_t agent, double left)
{
    const mf_path_states *paths = &crowd->paths;
    if (left < (double)paths->best_distance[agent] - 0.25 * mf_body_of(crowd, agent)->radius) {
        paths->best_distance[agent] = (float)left;
        paths->stuck_time[agent] = 0;
    }
}

/* Reports, once, an agent that wants to go on and has long come no nearer. */
static void count_stuck_time(const mf_crowd_view *crowd, uint32_t agent)
{
    float before = crowd->paths.stuck_time[agent];
    crowd->paths.stuck_time[agent] += (float)crowd->seconds;
    if (before < STUCK_SECONDS && crowd->paths.stuck_time[agent] >= STUCK_SECONDS &&
        !mf_has_flag(crowd, agent, MF_ARRIVED | MF_STOPPED | MF_UNREACHABLE) &&
        crowd->bodies.speed[agent] > 0)
        mf_set_flag(crowd, agent, MF_REPORT_STUCK, true);
}

static void check_arrival(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                          double left)
{
    const mf_path_states *paths = &crowd->paths;
    bool on_last_leg = is_on_last_leg(crowd, agent) && paths->remaining_length[agent] == 0 &&
                       !mf_has_flag(crowd, agent, MF_NEEDS_ROUTE) &&
                       drift_of(crowd, planner, agent) == 0;
    bool is_inside = distance_to_goal(crowd, agent) <= (double)paths->goal_radius[agent];
    count_stuck_time(crowd, agent);
    if (mf_has_flag(crowd, agent, MF_STOPPED)) {
        return_if_displaced(crowd, agent, left, is_inside);
        return;
    }
    note_progress(crowd, agent, left);
    double patiences = (double)paths->stuck_time[agent] / patience_of(crowd, agent);
    bool gives_up = patiences > 1;
    bool is_shut_out = patiences > LONG_PATIENCE && mf_has_flag(crowd, agent, MF_ARRIVED);
    bool is_there = on_last_leg && is_inside;
    if ((on_last_leg && left <= stopping_distance(crowd, agent)) ||
        (gives_up && (is_there || mf_has_flag(crowd, agent, MF_NEXT_TO_STOPPED))) || is_shut_out) {
        mf_set_flag(crowd, agent, is_there ? MF_STOPPED | MF_STOPPED_INSIDE : MF_STOPPED, true);
        paths->best_distance[agent] = (float)left;
        is_there = true;
        paths->stuck_time[agent] = 0;
    }
    if (is_there && !mf_has_flag(crowd, agent, MF_ARRIVED | MF_UNREACHABLE))
        mf_set_flag(crowd, agent, MF_ARRIVED | MF_REPORT_ARRIVED, true);
}

static void steer_to_waypoint(const mf_crowd_view *crowd, uint32_t agent, double left, float *turn)
{
    const mf_steering_params *steering = mf_steering_of(crowd, agent);
    mf_vec2d heading = mf_load_vec2d(crowd->bodies.heading, agent);
    mf_vec2d leg = mf_delta_to_waypoint(crowd, agent);
    mf_vec2d desired = mf_blend_with_rules(crowd, mf_normalize_or(leg, heading), *turn);
    double ahead = mf_dot(heading, desired);
    double aside = mf_cross(heading, desired);
    bool can_face_it = mf_turn_toward(crowd, agent, desired, turn);

    /* It slows for the end, and for a turn that would carry it past or round the waypoint. */
    double full = (double)steering->speed;
    double allowed = mf_dmax(BRAKING * (left - stopping_distance(crowd, agent)), CRAWL * full);
    if (!can_face_it && !mf_has_flag(crowd, agent, MF_CROWDED))
        allowed = mf_dmin(mf_dmin(allowed, full * mf_dmax(ahead, 0)),
                          TURNING_ROOM * (double)steering->turn_rate * mf_length(leg) /
                              (2 * fabs(aside) + 1e-9));
    double speed = (double)crowd->bodies.speed[agent];

    /* The flock rules and a role may both have sped it up in this tick, so it brakes from its last
     * step. */
    double braked = mf_dmin(mf_length(mf_load_vec2d(crowd->motions.velocity, agent)), speed) -
                    (double)(steering->acceleration * steering->normal_speed);
    speed = mf_dmin(speed, mf_dmax(allowed, braked));
    crowd->bodies.speed[agent] = (float)mf_dmin(speed, mf_length(leg) / crowd->seconds);
}

void mf_pursue_goal(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                    float *turn)
{
    if (!mf_follows_goal(crowd, agent)) {
        restart_progress(crowd, agent);
        return;
    }
    bool is_at_rest =
        mf_has_flag(crowd, agent, MF_STOPPED) && mf_has_flag(crowd, agent, MF_ARRIVED);
    if (!is_at_rest && is_path_check_due(crowd, agent))
        check_path(crowd, planner, agent);
    mf_set_flag(crowd, agent, MF_NEW_GOAL, false);

    double left = mf_remaining_distance(crowd, agent);
    check_arrival(crowd, planner, agent, left);
    if (mf_has_flag(crowd, agent, MF_STOPPED))
        *turn = crowd->bodies.speed[agent] = 0;
    else
        steer_to_waypoint(crowd, agent, left, turn);
}

bool mf_follow_route(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                     mf_vec2 place, float *turn)
{
    /* The goal keeps up with the place in steps, so that the agent need not look in every tick. */
    double slack = 2 * mf_body_of(crowd, agent)->radius;
    mf_vec2d moved =
        mf_delta(crowd->extent, mf_load_vec2d(crowd->paths.goal, agent), mf_to_double(place));
    if (!mf_has_flag(crowd, agent, MF_ROUTE_ONLY) || mf_length(moved) > slack / 2) {
        mf_assign_goal(crowd, agent, &place, (float)slack);
        mf_set_flag(crowd, agent, MF_ROUTE_ONLY, true);
    }
    if (is_path_check_due(crowd, agent))
        check_path(crowd, planner, agent);
    count_stuck_time(crowd, agent);
    mf_set_flag(crowd, agent, MF_NEW_GOAL | MF_ARRIVED | MF_STOPPED, false);
    bool is_clear = !has_route(crowd, agent) && !mf_has_flag(crowd, agent, MF_NEEDS_ROUTE);
    if (!has_route(crowd, agent))
        go_straight(crowd, agent);

    double left = mf_remaining_distance(crowd, agent);
    note_progress(crowd, agent, left);
    if (!is_clear)
        steer_to_waypoint(crowd, agent, left, turn);
    return !is_clear;
}
