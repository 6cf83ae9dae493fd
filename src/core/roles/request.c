/* Turns each role's steering request into a turn and a speed. */
#include "navigation/path_following.h"
#include "roles/roles.h"
#include "steering/turning.h"

/* The share of its speed that an agent keeps in the sharpest turn. */
#define TURNING_PACE 0.35

/* The flock rules have already moved the speed toward its normal value. The second function undoes
 * that. */
static void approach_speed(const mf_crowd_view *crowd, uint32_t agent, double from, double wanted)
{
    const mf_steering_params *steering = mf_steering_of(crowd, agent);
    double step = 2 * (double)steering->acceleration *
                  mf_dmax((double)mf_normal_speed_of(crowd, agent), 0.25 * from);
    double speed = mf_dclamp(wanted, from - step, from + step);
    crowd->bodies.speed[agent] = speed > 1e-9 ? (float)speed : 0;
}

static void blend(const mf_crowd_view *crowd, uint32_t agent, const mf_steering_request *request,
                  float *turn)
{
    mf_vec2d velocity = mf_to_double(request->velocity);
    mf_vec2d heading = mf_load_vec2d(crowd->bodies.heading, agent);
    double side = mf_turn_sine(heading, mf_normalize_or(velocity, heading));
    double pull = (double)request->pull * crowd->seconds;
    double limit = (double)mf_steering_of(crowd, agent)->sharp_turn;
    *turn = mf_is_zero(velocity)
                ? 0
                : (float)mf_dclamp((double)*turn + side * pull / (1 + pull), -limit, limit);
    approach_speed(crowd, agent, (double)crowd->bodies.speed[agent], mf_length(velocity));
}

/* Among other bodies an agent steps toward its waypoint, whichever way it faces. */
static void point_along(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d direction)
{
    double distance = mf_dmax(mf_remaining_distance(crowd, agent), mf_radius_of(crowd, agent));
    double leg =
        mf_dmin(distance, 0.45 * (double)mf_min(crowd->extent.width, crowd->extent.height));
    crowd->paths.remaining_length[agent] = (float)(distance - leg);

    mf_store_vec2d(crowd->paths.waypoint, agent,
                   mf_mul_add(mf_load_vec2d(crowd->bodies.position, agent), direction, leg));
}

static void go(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
               const mf_steering_request *request, float *turn)
{
    double before = (double)crowd->bodies.speed[agent];
    bool has_paths = crowd->paths.route_end != NULL;
    approach_speed(crowd, agent, before, (double)request->speed);
    if (has_paths && mf_follow_route(crowd, planner, agent, request->place)) {
        crowd->stance[agent] |= MF_TO_WAYPOINT;
        return;
    }
    if (has_paths && request->kind == MF_REQUEST_GO_STRAIGHT) {
        mf_store_vec2(crowd->paths.waypoint, agent, request->place);
        crowd->stance[agent] |= MF_TO_WAYPOINT;
        return;
    }

    mf_vec2d velocity = mf_to_double(request->velocity);
    mf_vec2d heading = mf_load_vec2d(crowd->bodies.heading, agent);
    mf_vec2d direction = mf_normalize_or(velocity, heading);
    if (request->kind == MF_REQUEST_GO && !mf_is_zero(velocity))
        direction = mf_blend_with_rules(crowd, direction, *turn);
    bool goes_on = mf_turn_toward(crowd, agent, direction, turn) ||
                   (has_paths && mf_has_flag(crowd, agent, MF_CROWDED));
    double pace = goes_on ? 1 : mf_dmax(mf_dot(heading, direction), TURNING_PACE);
    double speed = pace * mf_length(velocity);

    /* An agent that heads straight for the place slows down, so that it does not circle it. */
    mf_vec2d delta = mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, agent),
                              mf_to_double(request->place));
    if (!goes_on && mf_dot(delta, velocity) > 0.999 * mf_length(delta) * mf_length(velocity))
        speed = mf_dmin(speed, (double)mf_steering_of(crowd, agent)->turn_rate * mf_length(delta) /
                                   (2 * fabs(mf_cross(heading, direction)) + 1e-9));
    approach_speed(crowd, agent, before, speed);
    if (!has_paths)
        return;
    point_along(crowd, agent, direction);

    /* An agent that stands still yields to others, as those do who have arrived. */
    mf_set_flag(crowd, agent, MF_ARRIVED, mf_is_zero(velocity));
}

static void drive(const mf_crowd_view *crowd, uint32_t agent, const mf_steering_request *request,
                  float *turn)
{
    mf_vec2d velocity = mf_to_double(request->velocity);
    mf_vec2d direction = mf_normalize_or(velocity, mf_load_vec2d(crowd->bodies.heading, agent));
    mf_store_vec2d(crowd->bodies.heading, agent, direction);
    crowd->bodies.speed[agent] = mf_length(velocity) > 1e-9 ? (float)mf_length(velocity) : 0;
    *turn = 0;

    /* A goal at its own position turns off a driven agent's feelers and gives it the right of
     * way. */
    mf_vec2 here = mf_load_vec2(crowd->bodies.position, agent);
    mf_assign_goal(crowd, agent, NULL, 0);
    mf_assign_goal(crowd, agent, &here, 0);
    mf_set_flag(crowd, agent, MF_ROUTE_ONLY | MF_DRIVEN, true);
}

/* An agent at rest turns on the spot. */
static void face(const mf_crowd_view *crowd, uint32_t agent, const mf_steering_request *request)
{
    bool rests = request->kind == MF_REQUEST_STOP_AT ? mf_has_flag(crowd, agent, MF_STOPPED)
                                                     : crowd->bodies.speed[agent] == 0;
    if (!rests || mf_is_zero(mf_to_double(request->facing)))
        return;
    float turn = 0;
    mf_vec2d heading = mf_load_vec2d(crowd->bodies.heading, agent);
    mf_vec2d facing = mf_to_double(request->facing);
    if (!mf_turn_toward(crowd, agent, facing, &turn))
        facing = mf_normalize_or(mf_mul_add(heading, mf_perp(heading), (double)turn), heading);
    mf_store_vec2d(crowd->bodies.heading, agent, facing);
}

void mf_apply_request(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                      const mf_steering_request *request)
{
    float *turn = &crowd->turn[agent];
    mf_request_kind kind = request->kind != MF_REQUEST_DRIVE && mf_is_running(crowd, agent)
                               ? MF_REQUEST_NONE
                               : request->kind;
    if (crowd->paths.route_end) {
        bool passes = kind == MF_REQUEST_GO || kind == MF_REQUEST_GO_EXACTLY ||
                      kind == MF_REQUEST_GO_STRAIGHT;
        if ((!passes && mf_has_flag(crowd, agent, MF_ROUTE_ONLY)) || kind == MF_REQUEST_BLEND ||
            kind == MF_REQUEST_ROAM)
            mf_assign_goal(crowd, agent, NULL, 0);
        mf_set_flag(crowd, agent, MF_HAS_REQUEST, kind != MF_REQUEST_NONE);
        mf_set_flag(crowd, agent, MF_DRIVEN, false);
        mf_set_flag(crowd, agent, MF_HOLDS, kind != MF_REQUEST_NONE && request->holds);
    }
    switch (kind) {
    case MF_REQUEST_NONE:
    case MF_REQUEST_ROAM:
        break;
    case MF_REQUEST_BLEND:
        blend(crowd, agent, request, turn);
        break;
    case MF_REQUEST_GO:
    case MF_REQUEST_GO_EXACTLY:
    case MF_REQUEST_GO_STRAIGHT:
        go(crowd, planner, agent, request, turn);
        face(crowd, agent, request);
        break;
    case MF_REQUEST_STOP_AT:
        approach_speed(crowd, agent, (double)crowd->bodies.speed[agent], (double)request->speed);
        mf_assign_goal(crowd, agent, &request->place, request->radius);
        face(crowd, agent, request);
        break;
    case MF_REQUEST_DRIVE:
        drive(crowd, agent, request, turn);
        break;
    }
}

uint32_t mf_stance_of(const mf_steering_request *request)
{
    return (request->follows ? MF_FOLLOWS_LEADER : 0U) | (request->leads ? MF_LEADS : 0U) |
           ((request->follows || request->holds) && request->kind == MF_REQUEST_GO_EXACTLY
                ? MF_IN_FORMATION
                : 0U) |
           (request->chases ? MF_CHASES : 0U);
}
