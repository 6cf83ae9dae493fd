/* The shape of the world: a rectangle, or a torus when its edges wrap. */
#ifndef MF_GEOMETRY_EXTENT_H
#define MF_GEOMETRY_EXTENT_H

#include "base/numbers.h"

#include <math.h>

typedef struct mf_extent {
    float width, height;
    bool wraps;
} mf_extent;

/* Returns the difference of two coordinates on a wrapped side, the shorter way round. */
static inline float mf_wrap_offset(float offset, float side)
{
    if (offset > 0.5F * side)
        return offset - side;
    return offset < -0.5F * side ? offset + side : offset;
}

/* Returns the shortest offset from one point of the world to another. */
static inline mf_vec2 mf_offset(mf_extent extent, mf_vec2 from, mf_vec2 to)
{
    mf_vec2 offset = {to.x - from.x, to.y - from.y};
    if (!extent.wraps)
        return offset;
    return (mf_vec2){mf_wrap_offset(offset.x, extent.width),
                     mf_wrap_offset(offset.y, extent.height)};
}

static inline float mf_length_squared(mf_vec2 v)
{
    return v.x * v.x + v.y * v.y;
}

/* Wraps a coordinate to at least 0 and less than `side`. */
static inline float mf_wrap(float coordinate, float side)
{
    if (coordinate > 0 && coordinate < side)
        return coordinate;
    double turns = floor((double)coordinate / (double)side);
    float wrapped = (float)((double)coordinate - turns * (double)side);
    return wrapped > 0 && wrapped < side ? wrapped : 0;
}

/* Returns the shortest distance from a coordinate to the interval from `low` to `high`. It is never
 * more than what mf_offset gives for a point of the interval. */
static inline float mf_gap(float coordinate, float low, float high, float side, bool wraps)
{
    float direct = mf_max(mf_max(low - coordinate, coordinate - high), 0);
    if (!wraps)
        return direct;
    return mf_min(direct, side - mf_max(high - coordinate, coordinate - low));
}

typedef struct mf_box {
    mf_vec2 low, high;
} mf_box;

static inline mf_box mf_box_around(mf_box box, mf_vec2 point)
{
    return (mf_box){{mf_min(box.low.x, point.x), mf_min(box.low.y, point.y)},
                    {mf_max(box.high.x, point.x), mf_max(box.high.y, point.y)}};
}

static inline bool mf_boxes_overlap(mf_box a, mf_box b)
{
    return mf_max(mf_max(a.low.x - b.high.x, b.low.x - a.high.x),
                  mf_max(a.low.y - b.high.y, b.low.y - a.high.y)) <= 0;
}

static inline mf_box mf_box_union(mf_box a, mf_box b)
{
    return mf_box_around(mf_box_around(a, b.low), b.high);
}

static inline float mf_box_distance_squared(mf_extent extent, mf_box box, mf_vec2 point)
{
    return mf_length_squared(
        (mf_vec2){mf_gap(point.x, box.low.x, box.high.x, extent.width, extent.wraps),
                  mf_gap(point.y, box.low.y, box.high.y, extent.height, extent.wraps)});
}

#endif
