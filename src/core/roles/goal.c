#include "roles/goal.h"

#include "base/random.h"
#include "roles/course.h"

/* An agent looks for a shorter way every so many ticks, and each tick near its waypoint. */
#define LOOK_TICKS 8U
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
    return mf_length(mf_way(crowd->extent, mf_get(crowd->bodies.position, agent),
                            mf_get(crowd->journeys.goal, agent)));
}

static void go_straight(const mf_crowd_view *crowd, uint32_t agent)
{
    crowd->journeys.route[agent] = MF_NO_ROUTE;
    crowd->journeys.corner[agent] = MF_ROUTE_END;
    crowd->journeys.beyond[agent] = 0;
    mf_put(crowd->journeys.waypoint, agent, mf_get(crowd->journeys.goal, agent));
}

static void set_off(const mf_crowd_view *crowd, uint32_t agent)
{
    mf_mark(crowd, agent, MF_SETTLED | MF_SETTLED_INSIDE, false);
    crowd->journeys.least_left[agent] = INFINITY;
    crowd->journeys.stalled[agent] = 0;
}

static void look_again(const mf_crowd_view *crowd, uint32_t agent)
{
    if (distance_to_goal(crowd, agent) > (double)crowd->journeys.goal_radius[agent])
        mf_mark(crowd, agent, MF_ARRIVED, false);
    mf_mark(crowd, agent, MF_NEW_GOAL, true);
    mf_mark(crowd, agent, MF_RETURNS, false);
    set_off(crowd, agent);
}

void mf_start_over(const mf_crowd_view *crowd, uint32_t agent)
{
    mf_mark(crowd, agent, MF_KNEW_WAY, false);
    look_again(crowd, agent);
}

void mf_assign_goal(const mf_crowd_view *crowd, uint32_t agent, const mf_vec2 *goal, float radius)
{
    const mf_journeys *journeys = &crowd->journeys;
    if (!goal) {
        mf_mark(crowd, agent,
                MF_HAS_GOAL | MF_ARRIVED | MF_SETTLED | MF_STRANDED | MF_LOST | MF_OUTDATED |
                    MF_PASSING,
                false);
        return;
    }
    bool had_goal = mf_is(crowd, agent, MF_HAS_GOAL);
    if (had_goal && goal->x == journeys->goal.x[agent] && goal->y == journeys->goal.y[agent] &&
        radius == journeys->goal_radius[agent])
        return;
    mf_xy moved = mf_way(crowd->extent, mf_get(journeys->goal, agent), mf_xy_of(goal->x, goal->y));
    journeys->goal.x[agent] = goal->x;
    journeys->goal.y[agent] = goal->y;
    journeys->goal_radius[agent] = radius;
    mf_mark(crowd, agent, MF_HAS_GOAL, true);
    if (!had_goal || mf_length(moved) > (double)radius)
        mf_mark(crowd, agent, MF_STRANDED | MF_KNEW_WAY, false);
    if (!had_goal || journeys->route[agent] == MF_NO_ROUTE)
        go_straight(crowd, agent);
    look_again(crowd, agent);
}

/* Moves the waypoint as far along the route as can be seen, or asks for help. */
static void look_ahead(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent)
{
    const mf_journeys *journeys = &crowd->journeys;
    mf_probe probe = mf_probe_at(crowd, agent);
    mf_xy position = mf_get(crowd->bodies.position, agent);
    if (mf_is_clear(&probe, position, mf_get(journeys->goal, agent))) {
        bool had_route = journeys->route[agent] != MF_NO_ROUTE;
        go_straight(crowd, agent);
        if (mf_is(crowd, agent, MF_STRANDED))
            set_off(crowd, agent);
        else if (had_route)
            mf_weigh_new_way(crowd, agent);
        mf_mark(crowd, agent, MF_LOST | MF_OUTDATED | MF_STRANDED, false);
        mf_mark(crowd, agent, MF_KNEW_WAY, true);
        return;
    }
    const mf_plan *plan = mf_plan_numbered(planner, journeys->route[agent]);
    if (!plan) {
        mf_mark(crowd, agent, MF_LOST, true);
        return;
    }
    /* A leg may be clear only from the very corner, where a jostled body never quite stands. So
     * near a corner, and along its leg, it makes do with a way that it can slide through. One that
     * then stalls looks strictly every other second. */
    mf_probe lenient = probe;
    lenient.radius *= (uint64_t)journeys->stalled[agent] % 2 ? 1 : LENIENCY;
    int shortcuts = 0;
    for (; shortcuts < MAX_SHORTCUTS && journeys->corner[agent] != MF_ROUTE_END; shortcuts++) {
        uint32_t next = plan->route.corners[journeys->corner[agent]].next;
        bool is_at_corner =
            mf_length(mf_way_to_waypoint(crowd, agent)) < (1 - LENIENCY) * probe.radius;
        if (!mf_is_clear(is_at_corner ? &lenient : &probe, position,
                         mf_route_point(&plan->route, next)))
            break;
        mf_head_for(crowd, agent, plan, next);
    }
    mf_mark(crowd, agent, MF_OUTDATED, mf_plan_is_outdated(plan, crowd, agent));
    mf_mark(crowd, agent, MF_LOST,
            shortcuts == 0 && !mf_is_clear(&lenient, position, mf_get(journeys->waypoint, agent)));
}

static bool is_time_to_look(const mf_crowd_view *crowd, uint32_t agent)
{
    if (mf_is(crowd, agent, MF_NEW_GOAL) ||
        (crowd->tick + crowd->bodies.id[agent]) % LOOK_TICKS == 0)
        return true;
    double near = 4 * mf_build_at(crowd, agent)->radius +
                  LOOK_TICKS * (double)mf_manner_at(crowd, agent)->speed * crowd->seconds;
    return crowd->journeys.corner[agent] != MF_ROUTE_END &&
           mf_length(mf_way_to_waypoint(crowd, agent)) < near;
}

/* How far from the end it means to stop. Solid bodies pack themselves; others spread out. */
static double stopping_distance(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_build *build = mf_build_at(crowd, agent);
    double radius = (double)crowd->journeys.goal_radius[agent];
    double least = mf_most(0.05 * mf_least(radius, build->radius), 2 * mf_margin(crowd->extent));
    if (build->solid || crowd->journeys.route[agent] != MF_NO_ROUTE)
        return least;
    return mf_most(least,
                   0.9 * radius * sqrt((double)mf_random_unit(mf_mix(crowd->bodies.id[agent], 1))));
}

static double patience_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_most(PATIENCE_SECONDS, PATIENCE_RADII * mf_build_at(crowd, agent)->radius /
                                         (double)mf_max(mf_manner_at(crowd, agent)->speed, 1e-6F));
}

/* One who was pushed off its place goes back. Neighbors can push each other off for ever, so after
 * many returns with no rest between it stays where it is. */
static void keep_place(const mf_crowd_view *crowd, uint32_t agent, double left, bool is_inside)
{
    const mf_journeys *journeys = &crowd->journeys;
    uint32_t *condition = &crowd->motions.condition[agent];
    bool is_weary = (*condition & MF_RETURNS) == MF_RETURNS;
    bool is_displaced =
        (*condition & MF_SETTLED_INSIDE && !is_inside) ||
        left > (double)journeys->least_left[agent] + 8 * mf_build_at(crowd, agent)->radius;
    if (is_displaced && !is_weary) {
        *condition += MF_ONE_RETURN;
        set_off(crowd, agent);
    } else if (!is_displaced &&
               (double)journeys->stalled[agent] > LONG_PATIENCE * patience_of(crowd, agent)) {
        mf_mark(crowd, agent, MF_RETURNS, false);
    }
}

static void note_progress(const mf_crowd_view *crowd, uint32_t agent, double left)
{
    const mf_journeys *journeys = &crowd->journeys;
    if (left < (double)journeys->least_left[agent] - 0.25 * mf_build_at(crowd, agent)->radius) {
        journeys->least_left[agent] = (float)left;
        journeys->stalled[agent] = 0;
    }
}

static void arrive_and_settle(const mf_crowd_view *crowd, uint32_t agent, double left)
{
    const mf_journeys *journeys = &crowd->journeys;
    bool on_last_leg = journeys->corner[agent] == MF_ROUTE_END && !mf_is(crowd, agent, MF_LOST);
    bool is_inside = distance_to_goal(crowd, agent) <= (double)journeys->goal_radius[agent];
    journeys->stalled[agent] += (float)crowd->seconds;
    if (mf_is(crowd, agent, MF_SETTLED)) {
        keep_place(crowd, agent, left, is_inside);
        return;
    }
    note_progress(crowd, agent, left);
    double stalled = (double)journeys->stalled[agent] / patience_of(crowd, agent);
    bool gives_up = stalled > 1;
    bool is_shut_out = stalled > LONG_PATIENCE && mf_is(crowd, agent, MF_ARRIVED);
    bool is_there = on_last_leg && is_inside;
    if ((on_last_leg && left <= stopping_distance(crowd, agent)) ||
        (gives_up && (is_there || mf_is(crowd, agent, MF_BY_SETTLED))) || is_shut_out) {
        mf_mark(crowd, agent, is_there ? MF_SETTLED | MF_SETTLED_INSIDE : MF_SETTLED, true);
        journeys->least_left[agent] = (float)left;
        is_there = true;
        journeys->stalled[agent] = 0;
    }
    if (is_there && !mf_is(crowd, agent, MF_ARRIVED | MF_STRANDED))
        mf_mark(crowd, agent, MF_ARRIVED | MF_NEWS_ARRIVED, true);
}

static void steer_to_waypoint(const mf_crowd_view *crowd, uint32_t agent, double left, float *turn)
{
    const mf_manner *manner = mf_manner_at(crowd, agent);
    mf_xy heading = mf_get(crowd->bodies.heading, agent);
    mf_xy leg = mf_way_to_waypoint(crowd, agent);
    mf_xy wish = mf_swayed(crowd, mf_unit(leg, heading), *turn);
    double ahead = mf_dot(heading, wish);
    double aside = mf_cross(heading, wish);
    bool can_face_it = mf_turn_toward(crowd, agent, wish, turn);

    /* It slows for the end, and for a turn that would carry it past or round the waypoint. */
    double full = (double)manner->speed;
    double allowed = mf_most(BRAKING * (left - stopping_distance(crowd, agent)), CRAWL * full);
    if (!can_face_it && !mf_is(crowd, agent, MF_CROWDED))
        allowed = mf_least(mf_least(allowed, full * mf_most(ahead, 0)),
                           (double)manner->turn_rate * mf_length(leg) / (2 * fabs(aside) + 1e-9));
    double speed = (double)crowd->bodies.speed[agent];
    double braked = speed - 2 * (double)(manner->acceleration * manner->normal_speed);
    speed = mf_least(speed, mf_most(allowed, braked));
    crowd->bodies.speed[agent] = (float)mf_least(speed, mf_length(leg) / crowd->seconds);
}

void mf_pursue_goal(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                    float *turn)
{
    if (!mf_follows_goal(crowd, agent)) {
        set_off(crowd, agent);
        return;
    }
    bool is_home = mf_is(crowd, agent, MF_SETTLED) && mf_is(crowd, agent, MF_ARRIVED);
    if (!is_home && is_time_to_look(crowd, agent))
        look_ahead(crowd, planner, agent);
    mf_mark(crowd, agent, MF_NEW_GOAL, false);

    double left = mf_left_to_go(crowd, agent);
    arrive_and_settle(crowd, agent, left);
    if (mf_is(crowd, agent, MF_SETTLED))
        *turn = crowd->bodies.speed[agent] = 0;
    else
        steer_to_waypoint(crowd, agent, left, turn);
}

bool mf_find_way(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                 mf_vec2 place, float *turn)
{
    /* The goal keeps up with the place in steps, so that the agent need not look in every tick. */
    double slack = 2 * mf_build_at(crowd, agent)->radius;
    mf_xy moved = mf_way(crowd->extent, mf_get(crowd->journeys.goal, agent), mf_widen(place));
    if (!mf_is(crowd, agent, MF_PASSING) || mf_length(moved) > slack / 2) {
        mf_assign_goal(crowd, agent, &place, (float)slack);
        mf_mark(crowd, agent, MF_PASSING, true);
    }
    if (is_time_to_look(crowd, agent))
        look_ahead(crowd, planner, agent);
    mf_mark(crowd, agent, MF_NEW_GOAL | MF_ARRIVED | MF_SETTLED, false);
    bool is_clear = crowd->journeys.route[agent] == MF_NO_ROUTE && !mf_is(crowd, agent, MF_LOST);
    if (crowd->journeys.route[agent] == MF_NO_ROUTE)
        go_straight(crowd, agent);

    double left = mf_left_to_go(crowd, agent);
    crowd->journeys.stalled[agent] += (float)crowd->seconds;
    note_progress(crowd, agent, left);
    if (!is_clear)
        steer_to_waypoint(crowd, agent, left, turn);
    return !is_clear;
}

void mf_pursue_goals(const mf_crowd_view *crowd, const mf_planner *planner, float *turn,
                     mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        const mf_build *build = mf_build_at(crowd, agent);
        if (mf_is(crowd, agent, MF_HAS_WISH))
            continue;
        if (!mf_is(crowd, agent, MF_OWN_GOAL))
            mf_assign_goal(crowd, agent, build->has_goal ? &build->goal : NULL, build->goal_radius);
        if (mf_is(crowd, agent, MF_HAS_GOAL))
            mf_pursue_goal(crowd, planner, agent, &turn[agent]);
    }
}
