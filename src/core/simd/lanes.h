/* Vectors of MF_LANES floats, integers or mask values. Arithmetic uses C's operators, and all else
 * is here. The build names the variant in MF_BUILD and its width in MF_LANES. */
#ifndef MF_SIMD_LANES_H
#define MF_SIMD_LANES_H

#include "base/compiler.h"
#include "simd/kernels.h"

#include <string.h>

#if MF_LANES == 1
#include "simd/lanes_scalar.h"
#else
#include "simd/lanes_vector.h"
#endif

#define MF_JOIN(name, build) name##_##build
#define MF_NAME_IN(name, build) MF_JOIN(name, build)
#define MF_KERNEL(name) MF_NAME_IN(name, MF_BUILD)
#define MF_DECLARE_KERNELS_OF(build) MF_DECLARE_KERNELS(build)

MF_DECLARE_KERNELS_OF(MF_BUILD);

typedef struct vec2xN {
    f32xN x, y;
} vec2xN;

MF_ALWAYS_INLINE f32xN load(const float *from)
{
    f32xN lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

MF_ALWAYS_INLINE u32xN load_u32(const uint32_t *from)
{
    u32xN lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

MF_ALWAYS_INLINE vec2xN load_vec2(mf_vec2_column from, uint32_t first)
{
    return (vec2xN){load(from.x + first), load(from.y + first)};
}

MF_ALWAYS_INLINE void store(float *to, f32xN lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

MF_ALWAYS_INLINE void store_vec2(mf_vec2_column to, uint32_t first, vec2xN lanes)
{
    store(to.x + first, lanes.x);
    store(to.y + first, lanes.y);
}

MF_ALWAYS_INLINE f32xN clamp(f32xN value, f32xN bound)
{
    return minimum(maximum(value, -bound), bound);
}

MF_ALWAYS_INLINE f32xN dot(vec2xN a, vec2xN b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` lies from `a` as +y lies from +x. */
MF_ALWAYS_INLINE f32xN cross(vec2xN a, vec2xN b)
{
    return a.x * b.y - a.y * b.x;
}

MF_ALWAYS_INLINE vec2xN scale(vec2xN p, f32xN factor)
{
    return (vec2xN){p.x * factor, p.y * factor};
}

MF_ALWAYS_INLINE vec2xN select_vec2(mask condition, vec2xN yes, vec2xN no)
{
    return (vec2xN){select_f32(condition, yes.x, no.x), select_f32(condition, yes.y, no.y)};
}

MF_ALWAYS_INLINE f32xN wrap_offset(f32xN offset, float side)
{
    return offset - mask_zero(less(splat(0.5F * side), offset), splat(side)) +
           mask_zero(less(offset, splat(-0.5F * side)), splat(side));
}

/* Returns the offset from each lane to one agent. With `wraps`, it takes the short way round the
 * world. */
MF_ALWAYS_INLINE vec2xN offset_to(mf_extent extent, mf_vec2_column position, vec2xN from,
                                  size_t other, bool wraps)
{
    vec2xN offset = {position.x[other] - from.x, position.y[other] - from.y};
    if (!wraps)
        return offset;
    return (vec2xN){wrap_offset(offset.x, extent.width), wrap_offset(offset.y, extent.height)};
}

/* The steering parameters of the agents in the lanes. Usually they all have the same ones. */
typedef struct lane_params {
    const mf_steering_params *table;
    const uint32_t *archetypes;
    bool is_uniform;
} lane_params;

MF_ALWAYS_INLINE lane_params params_of(const mf_steering_params *table, const uint32_t *archetypes)
{
    mask differs = has_bits(load_u32(archetypes) ^ archetypes[0], MF_ARCHETYPE_INDEX);
    return (lane_params){table, archetypes, !any(differs)};
}

MF_ALWAYS_INLINE float param_field(lane_params params, uint32_t lane, size_t offset)
{
    float value = 0;
    const mf_steering_params *steering =
        &params.table[params.archetypes[lane] & MF_ARCHETYPE_INDEX];
    memcpy(&value, (const char *)steering + offset, sizeof value);
    return value;
}

MF_ALWAYS_INLINE f32xN param_fields(lane_params params, size_t offset)
{
    f32xN values = splat(param_field(params, 0, offset));
#if MF_LANES > 1
    if (params.is_uniform)
        return values;
#pragma GCC unroll 16
    for (uint32_t lane = 1; lane < MF_LANES; lane++)
        values[lane] = param_field(params, lane, offset);
#endif
    return values;
}

#define PARAM(params, field) param_fields(params, offsetof(mf_steering_params, field))

#endif
