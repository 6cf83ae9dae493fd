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

/* clang-format off */
MF_ALWAYS_INLINE vec2xN splat_zero(void) { return (vec2xN){splat(0), splat(0)}; }
MF_ALWAYS_INLINE vec2xN perp(vec2xN p) { return (vec2xN){-p.y, p.x}; }
MF_ALWAYS_INLINE f32xN length_of(vec2xN p) { return square_root(dot(p, p)); }
MF_ALWAYS_INLINE mask is_nonzero(vec2xN p) { return less(splat(0), absolute(p.x) + absolute(p.y)); }
MF_ALWAYS_INLINE mask no_lanes(void) { return less(splat(0), splat(0)); }
MF_ALWAYS_INLINE mask has_all_bits(u32xN a, uint32_t bits) { return same(a & bits, splat_u32(bits)); }
MF_ALWAYS_INLINE void store_u32(uint32_t *to, u32xN lanes) { memcpy(to, &lanes, sizeof lanes); }

/* These two keep the bits. */
MF_ALWAYS_INLINE f32xN as_f32(u32xN a) { return (union { u32xN from; f32xN to; }){a}.to; }
MF_ALWAYS_INLINE u32xN as_u32(f32xN a) { return (union { f32xN from; u32xN to; }){a}.to; }
MF_ALWAYS_INLINE u32xN select_words(mask c, u32xN yes, u32xN no) { return as_u32(select_f32(c, as_f32(yes), as_f32(no))); }
/* clang-format on */

MF_ALWAYS_INLINE vec2xN add_scaled(vec2xN sum, vec2xN p, f32xN factor)
{
    return (vec2xN){sum.x + p.x * factor, sum.y + p.y * factor};
}

/* Lengths that are as good as none and as good as endless, and whose squares are still normal. */
#define TINY 1e-12F
#define HUGE_LENGTH 1e15F

MF_ALWAYS_INLINE vec2xN unit_or(vec2xN p, f32xN length, vec2xN if_zero)
{
    return select_vec2(less(splat(TINY), length), scale(p, 1.0F / maximum(length, splat(TINY))),
                       if_zero);
}

MF_ALWAYS_INLINE vec2xN clamp_length(vec2xN p, f32xN longest)
{
    mask is_longer = less(longest * longest, dot(p, p));
    if (!any(is_longer))
        return p;
    return select_vec2(is_longer, scale(p, longest / maximum(length_of(p), splat(TINY))), p);
}

/* A value that decays below this snaps to 0, long before it turns denormal. */
#define NEGLIGIBLE 1e-9F

MF_ALWAYS_INLINE f32xN snap(f32xN value)
{
    return mask_zero(less(splat(NEGLIGIBLE), absolute(value)), value);
}

MF_ALWAYS_INLINE vec2xN turned(vec2xN heading, f32xN tangent)
{
    vec2xN leaning = {heading.x - heading.y * tangent, heading.y + heading.x * tangent};
    vec2xN unit = scale(leaning, 1.0F / square_root(dot(leaning, leaning)));
    mask turns = less(splat(0), absolute(tangent));
    return select_vec2(turns, (vec2xN){snap(unit.x), snap(unit.y)}, heading);
}

MF_ALWAYS_INLINE float greatest(f32xN values)
{
#ifdef MF_MASK_REGISTERS
    return _mm512_reduce_max_ps(values);
#else
    float most = LANE(values, 0);
    for (int lane = 1; lane < MF_LANES; lane++)
        most = mf_max(most, LANE(values, lane));
    return most;
#endif
}

static const uint32_t each_lane[MF_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};

MF_ALWAYS_INLINE u32xN lane_numbers(void)
{
    return load_u32(each_lane);
}

MF_ALWAYS_INLINE u32xN scramble(u32xN bits)
{
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

/* Returns a random number from -1 to 1 for each agent and key. */
MF_ALWAYS_INLINE f32xN noise(u32xN id, uint32_t key)
{
    return to_f32(scramble(id * 0x9e3779b9U + key)) * 0x1p-31F;
}

/* Lanes past a batch hold agents that a later batch writes again, unless they are past the end
 * of the range and so another thread's. `room` is how many may be written. */
MF_ALWAYS_INLINE void write_lanes(void *to, const void *lanes, uint32_t room)
{
    if (room >= MF_LANES)
        memcpy(to, lanes, sizeof(f32xN));
    else
        memcpy(to, lanes, room * sizeof(float));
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
