/* From what a role wants to a turn and a speed. */
#include "roles/course.h"
#include "roles/goal.h"
#include "roles/roles.h"

/* The share of its speed that an agent keeps in the sharpest turn. */
#define TURNING_PACE 0.35

/* The rules have already moved the speed one step toward the manner's, which the second undoes. */
static void approach_speed(const mf_crowd_view *crowd, uint32_t agent, double from, double wanted)
{
    const mf_manner *manner = mf_manner_at(crowd, agent);
    double step =
        2 * (double)manner->acceleration * mf_most((double)manner->normal_speed, 0.25 * from);
    double speed = mf_within(wanted, from - step, from + step);
    crowd->bodies.speed[agent] = speed > 1e-9 ? (float)speed : 0;
}

static void lean(const mf_crowd_view *crowd, uint32_t agent, const mf_wish *wish, float *turn)
{
    mf_xy velocity = mf_widen(wish->velocity);
    mf_xy heading = mf_get(crowd->bodies.heading, agent);
    double side = mf_side_of(heading, mf_unit(velocity, heading));
    double pull = (double)wish->pull * crowd->seconds;
    double limit = (double)mf_manner_at(crowd, agent)->sharp_turn;
    *turn = mf_is_zero(velocity)
                ? 0
                : (float)mf_within((double)*turn + side * pull / (1 + pull), -limit, limit);
    approach_speed(crowd, agent, (double)crowd->bodies.speed[agent], mf_length(velocity));
}

/* Among other bodies an agent steps toward its waypoint, whichever way it faces. */
static void point_along(const mf_crowd_view *crowd, uint32_t agent, mf_xy direction)
{
    double distance = mf_most(mf_left_to_go(crowd, agent), mf_build_at(crowd, agent)->radius);
    distance = mf_least(distance, 0.45 * (double)mf_min(crowd->extent.width, crowd->extent.height));
    mf_put(crowd->journeys.waypoint, agent,
           mf_along(mf_get(crowd->bodies.position, agent), direction, distance));
}

static void go(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
               const mf_wish *wish, float *turn)
{
    double before = (double)crowd->bodies.speed[agent];
    bool has_journeys = crowd->journeys.route != NULL;
    approach_speed(crowd, agent, before, (double)wish->speed);
    if (has_journeys && mf_find_way(crowd, planner, agent, wish->place, turn))
        return;

    mf_xy velocity = mf_widen(wish->velocity);
    mf_xy heading = mf_get(crowd->bodies.heading, agent);
    mf_xy direction = mf_unit(velocity, heading);
    if (wish->kind == MF_WISH_GO && !mf_is_zero(velocity))
        direction = mf_swayed(crowd, direction, *turn);
    bool goes_on = mf_turn_toward(crowd, agent, direction, turn) ||
                   (has_journeys && mf_is(crowd, agent, MF_CROWDED));
    double pace = goes_on ? 1 : mf_most(mf_dot(heading, direction), TURNING_PACE);
    double speed = pace * mf_length(velocity);

    /* One that makes for the place itself must not circle it. */
    mf_xy way = mf_way(crowd->extent, mf_get(crowd->bodies.position, agent), mf_widen(wish->place));
    if (!goes_on && mf_dot(way, velocity) > 0.999 * mf_length(way) * mf_length(velocity))
        speed = mf_least(speed, (double)mf_manner_at(crowd, agent)->turn_rate * mf_length(way) /
                                    (2 * fabs(mf_cross(heading, direction)) + 1e-9));
    approach_speed(crowd, agent, before, speed);
    if (!has_journeys)
        return;
    point_along(crowd, agent, direction);

    /* One who stands makes way, as those do who have arrived. */
    mf_mark(crowd, agent, MF_ARRIVED, mf_is_zero(velocity));
}

static void drive(const mf_crowd_view *crowd, uint32_t agent, const mf_wish *wish, float *turn)
{
    mf_xy velocity = mf_widen(wish->velocity);
    mf_xy direction = mf_unit(velocity, mf_get(crowd->bodies.heading, agent));
    mf_put(crowd->bodies.heading, agent, direction);
    crowd->bodies.speed[agent] = mf_length(velocity) > 1e-9 ? (float)mf_length(velocity) : 0;
    *turn = 0;

    /* With a goal where it stands, it has no feelers and the right of way. */
    mf_vec2 here = mf_vector_at(crowd->bodies.position, agent);
    mf_assign_goal(crowd, agent, NULL, 0);
    mf_assign_goal(crowd, agent, &here, 0);
    mf_mark(crowd, agent, MF_PASSING | MF_DRIVEN, true);
}

void mf_grant_wish(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                   const mf_wish *wish, float *turn)
{
    mf_wish_kind kind =
        wish->kind != MF_WISH_DRIVE && mf_is_running(crowd, agent) ? MF_WISH_NONE : wish->kind;
    if (crowd->journeys.route) {
        bool passes = kind == MF_WISH_GO || kind == MF_WISH_GO_EXACTLY;
        if ((!passes && mf_is(crowd, agent, MF_PASSING)) || kind == MF_WISH_LEAN ||
            kind == MF_WISH_ROAM)
            mf_assign_goal(crowd, agent, NULL, 0);
        mf_mark(crowd, agent, MF_HAS_WISH, kind != MF_WISH_NONE);
        mf_mark(crowd, agent, MF_DRIVEN, false);
        mf_mark(crowd, agent, MF_FOLLOWING, wish->follows);
        mf_mark(crowd, agent, MF_LEADING, wish->leads);
        mf_mark(crowd, agent, MF_SLOTTED, wish->follows && kind == MF_WISH_GO_EXACTLY);
    }
    switch (kind) {
    case MF_WISH_NONE:
    case MF_WISH_ROAM:
        break;
    case MF_WISH_LEAN:
        lean(crowd, agent, wish, turn);
        break;
    case MF_WISH_GO:
    case MF_WISH_GO_EXACTLY:
        go(crowd, planner, agent, wish, turn);
        break;
    case MF_WISH_SETTLE:
        approach_speed(crowd, agent, (double)crowd->bodies.speed[agent], (double)wish->speed);
        mf_assign_goal(crowd, agent, &wish->place, wish->radius);
        mf_pursue_goal(crowd, planner, agent, turn);
        break;
    case MF_WISH_DRIVE:
        drive(crowd, agent, wish, turn);
        break;
    }
}
