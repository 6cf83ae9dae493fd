#include "steering/rules.h"

#include "base/numbers.h"

/* The pull of each rule at a weight of 1, in radians a second. */
#define SEPARATION 2.0F
#define ALIGNMENT 5.5F
#define COHESION 4.5F
#define WANDER 0.65F

/* The flock rules get this share of the turn rate; the rest is kept for flight and walls. */
#define CALM_SHARE 0.5F

/* A turn is kept as a tangent, so one tick's must stay under a right angle. */
#define MAX_TURN_DEGREES 80.0F

/* Even bodies with no size touch when they are at one point. */
#define POINT_RADIUS 1e-6F

static float tangent_of_turn(float degrees)
{
    mf_vec2 direction = mf_direction(mf_min(degrees, MAX_TURN_DEGREES));
    return direction.y / direction.x;
}

mf_steering_params mf_make_steering_params(const mf_group_def *settings, float normal_speed,
                                           float tick_seconds)
{
    float cosine = mf_direction(0.5F * settings->view_angle).x;
    float turn = mf_min(settings->turn_rate * tick_seconds, MAX_TURN_DEGREES);
    return (mf_steering_params){
        .radius = mf_max(settings->radius, POINT_RADIUS),
        .view_radius = settings->view_radius,
        /* Below -1, so that rounding hides nobody from an agent who sees all round. */
        .view_cone = settings->view_angle >= 360 ? -2 : cosine * (cosine < 0 ? -cosine : cosine),
        .space = settings->view_radius * mf_min(settings->personal_space, 1),
        .sees_all = settings->max_neighbors == 0 ? 1.0F : 0.0F,
        .separation = SEPARATION * settings->separation,
        .alignment = ALIGNMENT * settings->alignment,
        .cohesion = COHESION * settings->cohesion,
        .wander = WANDER * settings->wander,
        .speed = settings->speed,
        .normal_speed = normal_speed,
        .acceleration = settings->acceleration * tick_seconds,
        .calm_turn = tangent_of_turn(CALM_SHARE * settings->turn_rate * tick_seconds),
        .sharp_turn = tangent_of_turn(turn),
        .turn_rate = turn * (float)MF_RADIANS_PER_DEGREE / tick_seconds,
        .feared = {settings->feared[0], settings->feared[1], settings->feared[2],
                   settings->feared[3]},
    };
}
