/* Vectors and segments in double precision, where a float's rounding could let a body through. */
#ifndef MF_SPACE_GEOMETRY_H
#define MF_SPACE_GEOMETRY_H

#include "space/extent.h"

typedef struct mf_xy {
    double x, y;
} mf_xy;

/* clang-format off */
static inline mf_xy mf_xy_of(float x, float y) { return (mf_xy){(double)x, (double)y}; }
static inline mf_xy mf_widen(mf_vec2 a) { return mf_xy_of(a.x, a.y); }
static inline mf_vec2 mf_narrow(mf_xy a) { return (mf_vec2){(float)a.x, (float)a.y}; }
static inline mf_xy mf_add(mf_xy a, mf_xy b) { return (mf_xy){a.x + b.x, a.y + b.y}; }
static inline mf_xy mf_sub(mf_xy a, mf_xy b) { return (mf_xy){a.x - b.x, a.y - b.y}; }
static inline mf_xy mf_times(mf_xy a, double k) { return (mf_xy){a.x * k, a.y * k}; }
static inline mf_xy mf_along(mf_xy a, mf_xy b, double k) { return mf_add(a, mf_times(b, k)); }
static inline double mf_dot(mf_xy a, mf_xy b) { return a.x * b.x + a.y * b.y; }
static inline double mf_cross(mf_xy a, mf_xy b) { return a.x * b.y - a.y * b.x; }
static inline double mf_length(mf_xy a) { return sqrt(mf_dot(a, a)); }
static inline bool mf_is_zero(mf_xy a) { return a.x == 0 && a.y == 0; }
static inline double mf_least(double a, double b) { return a < b ? a : b; }
static inline double mf_most(double a, double b) { return a > b ? a : b; }
static inline double mf_within(double a, double low, double high) { return mf_least(mf_most(a, low), high); }

/* To the right of `a` on a screen, where y points down. */
static inline mf_xy mf_right_of(mf_xy a) { return (mf_xy){0 - a.y, a.x}; }
/* clang-format on */

static inline mf_xy mf_unit(mf_xy a, mf_xy if_zero)
{
    double length = mf_length(a);
    return length > 1e-12 ? mf_times(a, 1 / length) : if_zero;
}

static inline mf_xy mf_at_most(mf_xy a, double length)
{
    return mf_dot(a, a) > length * length ? mf_times(a, length / mf_length(a)) : a;
}

/* `by` is a cosine and a sine. */
static inline mf_xy mf_rotate(mf_xy a, mf_xy by)
{
    return mf_along(mf_times(a, by.x), mf_right_of(a), by.y);
}

/* The sine of the turn from one direction to another, but -1 or 1 beyond a right angle. */
static inline double mf_side_of(mf_xy from, mf_xy to)
{
    double side = mf_cross(from, to);
    if (mf_dot(from, to) < 0)
        return side < 0 ? -1 : 1;
    return side;
}

static inline mf_xy mf_closest_on_segment(mf_xy point, mf_xy a, mf_xy b)
{
    mf_xy run = mf_sub(b, a);
    double squared = mf_dot(run, run);
    return squared > 0 ? mf_along(a, run, mf_within(mf_dot(mf_sub(point, a), run) / squared, 0, 1))
                       : a;
}

/* From one point to another, the shortest way. */
static inline mf_xy mf_way(mf_extent extent, mf_xy from, mf_xy to)
{
    mf_xy way = mf_sub(to, from);
    mf_xy size = mf_xy_of(extent.width, extent.height);
    if (extent.wraps && 2 * fabs(way.x) > size.x)
        way.x -= size.x * floor(way.x / size.x + 0.5);
    if (extent.wraps && 2 * fabs(way.y) > size.y)
        way.y -= size.y * floor(way.y / size.y + 0.5);
    return way;
}

/* The nearest position that an agent can have. */
static inline mf_vec2 mf_settle_in(mf_extent extent, mf_xy point)
{
    mf_vec2 at = mf_narrow(point);
    if (extent.wraps)
        return (mf_vec2){mf_wrap(at.x, extent.width), mf_wrap(at.y, extent.height)};
    return (mf_vec2){mf_clamp(at.x, 0, extent.width), mf_clamp(at.y, 0, extent.height)};
}

/* More than a position can be off by rounding. Bodies aim to stay this far from what stops them. */
static inline double mf_margin(mf_extent extent)
{
    return (double)mf_max(extent.width, extent.height) * 0x1p-22;
}

#endif
