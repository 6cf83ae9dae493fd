/* What the kernels for goals and steps share. */
#ifndef MF_SIMD_MOTION_H
#define MF_SIMD_MOTION_H

#include "simd/lanes.h"

/* The lanes from `first` on that hold an agent of a range. */
MF_ALWAYS_INLINE mask lanes_in(uint32_t first, mf_range agents)
{
    u32xN index = lane_numbers() + first;
    return and_not(below(index, splat_u32(agents.end)), below(index, splat_u32(agents.begin)));
}

#define EACH_LANE(lane, lanes)                                                                     \
    for (uint32_t lane##_bits = move_mask(lanes), (lane) = 0;                                      \
         lane##_bits && ((lane) = mf_lowest_bit(lane##_bits), true);                               \
         lane##_bits &= lane##_bits - 1)

MF_ALWAYS_INLINE u32xN with_bits(u32xN word, uint32_t bits, mask condition)
{
    return word | select_u32(condition, bits, splat_u32(0));
}

MF_ALWAYS_INLINE vec2xN offset_between(mf_extent extent, vec2xN from, vec2xN to)
{
    vec2xN offset = {to.x - from.x, to.y - from.y};
    if (!extent.wraps)
        return offset;
    return (vec2xN){wrap_offset(offset.x, extent.width), wrap_offset(offset.y, extent.height)};
}

MF_ALWAYS_INLINE mask is_running(const mf_crowd_view *crowd, uint32_t first)
{
    const float *seconds_left = crowd->fleeing.seconds_left;
    return less(splat(0), seconds_left ? load(seconds_left + first) : splat(0));
}

/* The lanes for which mf_follows_goal is true. */
MF_ALWAYS_INLINE mask follows_goal(const mf_crowd_view *crowd, uint32_t first, u32xN flags)
{
    return and_not(has_bits(flags, MF_HAS_GOAL),
                   and_not(is_running(crowd, first), has_bits(flags, MF_DRIVEN)));
}

MF_ALWAYS_INLINE vec2xN leg_of(const mf_crowd_view *crowd, uint32_t first)
{
    return offset_between(crowd->extent, load_vec2(crowd->bodies.position, first),
                          load_vec2(crowd->paths.waypoint, first));
}

MF_ALWAYS_INLINE u32xN exit_of(const mf_crowd_view *crowd, uint32_t first)
{
    return crowd->paths.exit ? load_u32(crowd->paths.exit + first) : splat_u32(0);
}

MF_ALWAYS_INLINE u32xN stance_of(const mf_crowd_view *crowd, uint32_t first)
{
    return crowd->stance ? load_u32(crowd->stance + first) : splat_u32(0);
}

MF_ALWAYS_INLINE f32xN distance_to_border(mf_extent extent, vec2xN at)
{
    return minimum(minimum(at.x, extent.width - at.x), minimum(at.y, extent.height - at.y));
}

/* Returns a distance from each agent's center within which there is no wall of any kind. */
MF_ALWAYS_INLINE f32xN room_around(const mf_crowd_view *crowd, uint32_t first)
{
    f32xN clearance = load(crowd->solver.clearance + first);
    if (crowd->extent.wraps)
        return clearance;
    return minimum(clearance,
                   distance_to_border(crowd->extent, load_vec2(crowd->bodies.position, first)));
}

/* The steering parameters from a field on. */
#define PARAMS4(params, field) param_quad(params, offsetof(mf_steering_params, field))

MF_ALWAYS_INLINE quad param_quad(lane_params params, size_t offset)
{
    if (params.is_uniform)
        return (quad){splat(param_field(params, 0, offset)),
                      splat(param_field(params, 0, offset + sizeof(float))),
                      splat(param_field(params, 0, offset + 2 * sizeof(float))),
                      splat(param_field(params, 0, offset + 3 * sizeof(float)))};
    uint32_t rows[MF_LANES];
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < MF_LANES; lane++)
        rows[lane] = params.archetypes[lane] & MF_ARCHETYPE_INDEX;
    return load_quads((const char *)params.table + offset, rows, sizeof *params.table);
}

/* The parameters from `speed` on, with each agent's own speed. */
MF_ALWAYS_INLINE quad motion_of(const mf_crowd_view *crowd, lane_params params, uint32_t first)
{
    quad motion = PARAMS4(params, speed);
    if (!crowd->own->given)
        return motion;
    f32xN speed = load(crowd->own->values[MF_OWN_SPEED] + first);
    return (quad){speed * PARAM(params, haste), motion.b, motion.c,
                  PARAM(params, acceleration) * speed};
}

/* The parameters from `body_radius` on, with each agent's own radius and mass. */
MF_ALWAYS_INLINE quad body_of(const mf_crowd_view *crowd, lane_params params, uint32_t first)
{
    quad body = PARAMS4(params, body_radius);
    if (!crowd->own->given)
        return body;
    f32xN radius = maximum(load(crowd->own->values[MF_OWN_RADIUS] + first),
                           splat((float)(2 * mf_margin(crowd->extent))));
    return (quad){radius, mask_zero(less(splat(0), body.b), radius),
                  maximum(load(crowd->own->values[MF_OWN_MASS] + first), splat(TINY)), body.d};
}

#endif
