/* A vector of MF_LANES floats, words or truth values. Arithmetic uses C's operators; all else is
 * here. The build names the variant in MF_BUILD and its width in MF_LANES. */
#ifndef MF_KERNELS_LANES_H
#define MF_KERNELS_LANES_H

#include "base/compiler.h"
#include "kernels/kernels.h"

#include <string.h>

#if MF_LANES == 1
#include "kernels/lanes_scalar.h"
#else
#include "kernels/lanes_vector.h"
#endif

#define MF_JOIN(name, build) name##_##build
#define MF_NAME_IN(name, build) MF_JOIN(name, build)
#define MF_KERNEL(name) MF_NAME_IN(name, MF_BUILD)
#define MF_DECLARE_KERNELS_OF(build) MF_DECLARE_KERNELS(build)

MF_DECLARE_KERNELS_OF(MF_BUILD);

typedef struct points {
    floats x, y;
} points;

MF_ALWAYS_INLINE floats load(const float *from)
{
    floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

MF_ALWAYS_INLINE words load_words(const uint32_t *from)
{
    words lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

MF_ALWAYS_INLINE points load_points(mf_vectors from, uint32_t first)
{
    return (points){load(from.x + first), load(from.y + first)};
}

MF_ALWAYS_INLINE void store(float *to, floats lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

MF_ALWAYS_INLINE void store_points(mf_vectors to, uint32_t first, points lanes)
{
    store(to.x + first, lanes.x);
    store(to.y + first, lanes.y);
}

MF_ALWAYS_INLINE floats clamp(floats value, floats bound)
{
    return minimum(maximum(value, -bound), bound);
}

MF_ALWAYS_INLINE floats dot(points a, points b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` lies from `a` as +y lies from +x. */
MF_ALWAYS_INLINE floats cross(points a, points b)
{
    return a.x * b.y - a.y * b.x;
}

MF_ALWAYS_INLINE points scale(points p, floats factor)
{
    return (points){p.x * factor, p.y * factor};
}

MF_ALWAYS_INLINE points choose_points(truths condition, points yes, points no)
{
    return (points){choose(condition, yes.x, no.x), choose(condition, yes.y, no.y)};
}

MF_ALWAYS_INLINE floats fold(floats offset, float side)
{
    return offset - only_if(less(all(0.5F * side), offset), all(side)) +
           only_if(less(offset, all(-0.5F * side)), all(side));
}

/* From each lane to one other agent. `folds` takes the short way round a wrapped world. */
MF_ALWAYS_INLINE points offset_to(mf_extent extent, mf_vectors position, points from, size_t other,
                                  bool folds)
{
    points offset = {position.x[other] - from.x, position.y[other] - from.y};
    if (!folds)
        return offset;
    return (points){fold(offset.x, extent.width), fold(offset.y, extent.height)};
}

/* The manners of the agents in the lanes. Mostly they all have the same. */
typedef struct lane_manners {
    const mf_manner *table;
    const uint32_t *kinds;
    bool alike;
} lane_manners;

MF_ALWAYS_INLINE lane_manners manners_of(const mf_manner *table, const uint32_t *kinds)
{
    truths differs = has_bits(load_words(kinds) ^ kinds[0], MF_KIND_MANNER);
    return (lane_manners){table, kinds, !any(differs)};
}

MF_ALWAYS_INLINE float manner_field(lane_manners manners, uint32_t lane, size_t offset)
{
    float value = 0;
    const mf_manner *manner = &manners.table[manners.kinds[lane] & MF_KIND_MANNER];
    memcpy(&value, (const char *)manner + offset, sizeof value);
    return value;
}

MF_ALWAYS_INLINE floats manner_fields(lane_manners manners, size_t offset)
{
    floats values = all(manner_field(manners, 0, offset));
#if MF_LANES > 1
    if (manners.alike)
        return values;
#pragma GCC unroll 16
    for (uint32_t lane = 1; lane < MF_LANES; lane++)
        values[lane] = manner_field(manners, lane, offset);
#endif
    return values;
}

#define MANNER(manners, field) manner_fields(manners, offsetof(mf_manner, field))

#endif
