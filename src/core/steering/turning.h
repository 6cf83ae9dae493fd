/* Turning an agent toward where it wants to go. */
#ifndef MF_STEERING_TURNING_H
#define MF_STEERING_TURNING_H

#include "simd/kernels.h"

static inline mf_vec2d mf_blend_with_rules(const mf_crowd_view *crowd, mf_vec2d direction,
                                           float turn)
{
    double sway =
        mf_dclamp((double)turn * MF_SWAY_SECONDS / crowd->seconds, -MF_MAX_SWAY, MF_MAX_SWAY);
    return mf_normalize_or(mf_mul_add(direction, mf_perp(direction), sway), direction);
}

/* Writes the turn toward a direction, and returns whether that is enough to face it. */
static inline bool mf_turn_toward(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d direction,
                                  float *turn)
{
    mf_vec2d heading = mf_load_vec2d(crowd->bodies.heading, agent);
    double limit = (double)mf_steering_of(crowd, agent)->sharp_turn;
    double ahead = mf_dot(heading, direction);
    double aside = mf_cross(heading, direction);
    bool can_face_it = fabs(aside) < limit * ahead;
    *turn = (float)(can_face_it ? aside / ahead : aside < 0 ? -limit : limit);
    return can_face_it;
}

#endif
