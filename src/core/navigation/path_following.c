#include "navigation/path_following.h"

#include "base/random.h"
#include "steering/turning.h"

/* An agent looks for a shorter way every so many ticks, and each tick near its waypoint. */
#define CHECK_TICKS 8U
#define MAX_SHORTCUTS 6
#define LENIENCY 0.7 /* of its radius */

/* It slows to cover this many times the distance left in a second, but keeps some speed. */
#define BRAKING 3.0
#define CRAWL 0.1

/* It settles once it has come no nearer for this long, or for the time that it takes to walk so
 * many radii, at the goal or beside those who have. */
#define PATIENCE_SECONDS 0.5
#define PATIENCE_RADII 6.0
#define LONG_PATIENCE 8.0 /* times that, for one who cannot get back to its place */

static double distance_to_goal(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_length(mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, agent),
                              mf_load_vec2d(crowd->paths.goal, agent)));
}

static void go_straight(const mf_crowd_view *crowd, uint32_t agent)
{
    crowd->paths.route[agent] = MF_NO_ROUTE;
    crowd->paths.corner[agent] = MF_ROUTE_END;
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
    mf_set_flag(crowd, agent, MF_HAD_ROUTE, false);
    request_path_check(crowd, agent);
}

void mf_assign_goal(const mf_crowd_view *crowd, uint32_t agent, const mf_vec2 *goal, float radius)
{
    const mf_path_states *paths = &crowd->paths;
    if (!goal) {
        mf_set_flag(crowd, agent,
                    MF_HAS_GOAL | MF_ARRIVED | MF_STOPPED | MF_UNREACHABLE | MF_NEEDS_ROUTE |
                        MF_ROUTE_OUTDATED | MF_ROUTE_ONLY,
                    false);
        return;
    }
    bool had_goal = mf_has_flag(crowd, agent, MF_HAS_GOAL);
    if (had_goal && goal->x == paths->goal.x[agent] && goal->y == paths->goal.y[agent] &&
        radius == paths->goal_radius[agent])
        return;
    mf_vec2d moved =
        mf_delta(crowd->extent, mf_load_vec2d(paths->goal, agent), mf_vec2d_of(goal->x, goal->y));
    paths->goal.x[agent] = goal->x;
    paths->goal.y[agent] = goal->y;
    paths->goal_radius[agent] = radius;
    mf_set_flag(crowd, agent, MF_HAS_GOAL, true);
    if (!had_goal || mf_length(moved) > (double)radius)
        mf_set_flag(crowd, agent, MF_UNREACHABLE | MF_HAD_ROUTE, false);
    if (!had_goal || paths->route[agent] == MF_NO_ROUTE)
        go_straight(crowd, agent);
    request_path_check(crowd, agent);
}

/* Moves the waypoint as far along the route as can be seen, or asks for help. */
static void smooth_path(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    const mf_path_states *paths = &crowd->paths;
    mf_query_filter filter = mf_body_filter(crowd, agent);
    mf_vec2d position = mf_load_vec2d(crowd->bodies.position, agent);
    if (mf_is_clear(&filter, position, mf_load_vec2d(paths->goal, agent))) {
        bool had_route = paths->route[agent] != MF_NO_ROUTE;
        go_straight(crowd, agent);
        if (mf_has_flag(crowd, agent, MF_UNREACHABLE))
            restart_progress(crowd, agent);
        else if (had_route)
            mf_note_new_path(crowd, agent);
        mf_set_flag(crowd, agent, MF_NEEDS_ROUTE | MF_ROUTE_OUTDATED | MF_UNREACHABLE, false);
        mf_set_flag(crowd, agent, MF_HAD_ROUTE, true);
        return;
    }
    const mf_plan *plan = mf_plan_numbered(planner, paths->route[agent]);
    if (!plan) {
        mf_set_flag(crowd, agent, MF_NEEDS_ROUTE, true);
        return;
    }
    /* A leg may be clear only from the very corner, where a jostled body never quite stands. So
     * near a corner, and along its leg, it makes do with a way that it can slide through. One that
     * then stalls looks strictly every other second. */
    mf_query_filter lenient = filter;
    lenient.radius *= (uint64_t)paths->stuck_time[agent] % 2 ? 1 : LENIENCY;
    int shortcuts = 0;
    for (; shortcuts < MAX_SHORTCUTS && paths->corner[agent] != MF_ROUTE_END; shortcuts++) {
        uint32_t next = plan->route.corners[paths->corner[agent]].next;
        bool is_at_corner =
            mf_length(mf_delta_to_waypoint(crowd, agent)) < (1 - LENIENCY) * filter.radius;
        if (!mf_is_clear(is_at_corner ? &lenient : &filter, position,
                         mf_route_point(&plan->route, next)))
            break;
        mf_head_for(crowd, agent, plan, next);
    }
    mf_set_flag(crowd, agent, MF_ROUTE_OUTDATED, mf_plan_is_outdated(plan, crowd, agent));
    mf_set_flag(crowd, agent, MF_NEEDS_ROUTE,
                shortcuts == 0 &&
                    !mf_is_clear(&lenient, position, mf_load_vec2d(paths->waypoint, agent)));
}

static bool is_path_check_due(const mf_crowd_view *crowd, uint32_t agent)
{
    if (mf_has_flag(crowd, agent, MF_NEW_GOAL) ||
        (crowd->tick + crowd->bodies.id[agent]) % CHECK_TICKS == 0)
        return true;
    double near = 4 * mf_body_of(crowd, agent)->radius +
                  CHECK_TICKS * (double)mf_steering_of(crowd, agent)->speed * crowd->seconds;
    return crowd->paths.corner[agent] != MF_ROUTE_END &&
           mf_length(mf_delta_to_waypoint(crowd, agent)) < near;
}

/* How far from the end it means to stop. Solid bodies pack themselves; others spread out. */
static double stopping_distance(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_body_params *body = mf_body_of(crowd, agent);
    double radius = (double)crowd->paths.goal_radius[agent];
    double least = mf_dmax(0.05 * mf_dmin(radius, body->radius), 2 * mf_margin(crowd->extent));
    if (body->solid || crowd->paths.route[agent] != MF_NO_ROUTE)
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

static void check_arrival(const mf_crowd_view *crowd, uint32_t agent, double left)
{
    const mf_path_states *paths = &crowd->paths;
    bool on_last_leg =
        paths->corner[agent] == MF_ROUTE_END && !mf_has_flag(crowd, agent, MF_NEEDS_ROUTE);
    bool is_inside = distance_to_goal(crowd, agent) <= (double)paths->goal_radius[agent];
    paths->stuck_time[agent] += (float)crowd->seconds;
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
                          (double)steering->turn_rate * mf_length(leg) / (2 * fabs(aside) + 1e-9));
    double speed = (double)crowd->bodies.speed[agent];
    double braked = speed - 2 * (double)(steering->acceleration * steering->normal_speed);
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
        smooth_path(crowd, planner, agent);
    mf_set_flag(crowd, agent, MF_NEW_GOAL, false);

    double left = mf_remaining_distance(crowd, agent);
    check_arrival(crowd, agent, left);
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
        smooth_path(crowd, planner, agent);
    mf_set_flag(crowd, agent, MF_NEW_GOAL | MF_ARRIVED | MF_STOPPED, false);
    bool is_clear =
        crowd->paths.route[agent] == MF_NO_ROUTE && !mf_has_flag(crowd, agent, MF_NEEDS_ROUTE);
    if (crowd->paths.route[agent] == MF_NO_ROUTE)
        go_straight(crowd, agent);

    double left = mf_remaining_distance(crowd, agent);
    crowd->paths.stuck_time[agent] += (float)crowd->seconds;
    note_progress(crowd, agent, left);
    if (!is_clear)
        steer_to_waypoint(crowd, agent, left, turn);
    return !is_clear;
}
