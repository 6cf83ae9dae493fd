/* Vectors and segments in double precision, where a float's rounding could let a body through. */
#ifndef MF_GEOMETRY_VEC2D_H
#define MF_GEOMETRY_VEC2D_H

#include "geometry/extent.h"

typedef struct mf_vec2d {
    double x, y;
} mf_vec2d;

/* clang-format off */
static inline mf_vec2d mf_vec2d_of(float x, float y) { return (mf_vec2d){(double)x, (double)y}; }
static inline mf_vec2d mf_to_double(mf_vec2 a) { return mf_vec2d_of(a.x, a.y); }
static inline mf_vec2 mf_to_float(mf_vec2d a) { return (mf_vec2){(float)a.x, (float)a.y}; }
static inline mf_vec2d mf_add(mf_vec2d a, mf_vec2d b) { return (mf_vec2d){a.x + b.x, a.y + b.y}; }
static inline mf_vec2d mf_sub(mf_vec2d a, mf_vec2d b) { return (mf_vec2d){a.x - b.x, a.y - b.y}; }
static inline mf_vec2d mf_scale(mf_vec2d a, double k) { return (mf_vec2d){a.x * k, a.y * k}; }
static inline mf_vec2d mf_mul_add(mf_vec2d a, mf_vec2d b, double k) { return mf_add(a, mf_scale(b, k)); }
static inline double mf_dot(mf_vec2d a, mf_vec2d b) { return a.x * b.x + a.y * b.y; }
static inline double mf_cross(mf_vec2d a, mf_vec2d b) { return a.x * b.y - a.y * b.x; }
static inline double mf_length(mf_vec2d a) { return sqrt(mf_dot(a, a)); }
static inline bool mf_is_zero(mf_vec2d a) { return a.x == 0 && a.y == 0; }
static inline double mf_dmin(double a, double b) { return a < b ? a : b; }
static inline double mf_dmax(double a, double b) { return a > b ? a : b; }
static inline double mf_dclamp(double a, double low, double high) { return mf_dmin(mf_dmax(a, low), high); }

/* Returns `a` turned a quarter turn to the right, on a screen where y points down. */
static inline mf_vec2d mf_perp(mf_vec2d a) { return (mf_vec2d){0 - a.y, a.x}; }
/* clang-format on */

static inline mf_vec2d mf_normalize_or(mf_vec2d a, mf_vec2d if_zero)
{
    double length = mf_length(a);
    return length > 1e-12 ? mf_scale(a, 1 / length) : if_zero;
}

static inline mf_vec2d mf_clamp_length(mf_vec2d a, double length)
{
    return mf_dot(a, a) > length * length ? mf_scale(a, length / mf_length(a)) : a;
}

/* `by` is a cosine and a sine. */
static inline mf_vec2d mf_rotate(mf_vec2d a, mf_vec2d by)
{
    return mf_mul_add(mf_scale(a, by.x), mf_perp(a), by.y);
}

/* Returns the sine of the turn from one direction to another, or -1 or 1 beyond a right angle. */
static inline double mf_turn_sine(mf_vec2d from, mf_vec2d to)
{
    double side = mf_cross(from, to);
    if (mf_dot(from, to) < 0)
        return side < 0 ? -1 : 1;
    return side;
}

static inline mf_vec2d mf_closest_on_segment(mf_vec2d point, mf_vec2d a, mf_vec2d b)
{
    mf_vec2d run = mf_sub(b, a);
    double squared = mf_dot(run, run);
    return squared > 0
               ? mf_mul_add(a, run, mf_dclamp(mf_dot(mf_sub(point, a), run) / squared, 0, 1))
               : a;
}

/* Returns the shortest offset from one point to another. */
static inline mf_vec2d mf_delta(mf_extent extent, mf_vec2d from, mf_vec2d to)
{
    mf_vec2d delta = mf_sub(to, from);
    mf_vec2d size = mf_vec2d_of(extent.width, extent.height);
    if (extent.wraps && 2 * fabs(delta.x) > size.x)
        delta.x -= size.x * floor(delta.x / size.x + 0.5);
    if (extent.wraps && 2 * fabs(delta.y) > size.y)
        delta.y -= size.y * floor(delta.y / size.y + 0.5);
    return delta;
}

/* Returns the nearest position that is inside the world. */
static inline mf_vec2 mf_wrap_or_clamp(mf_extent extent, mf_vec2d point)
{
    mf_vec2 at = mf_to_float(point);
    if (extent.wraps)
        return (mf_vec2){mf_wrap(at.x, extent.width), mf_wrap(at.y, extent.height)};
    return (mf_vec2){mf_clamp(at.x, 0, extent.width), mf_clamp(at.y, 0, extent.height)};
}

/* Returns a bound on the rounding error of a position. Bodies aim to stay this far from what stops
 * them. */
static inline double mf_margin(mf_extent extent)
{
    return (double)mf_max(extent.width, extent.height) * 0x1p-22;
}

/* Stores a point in a caller's array of x and y pairs. */
static inline void mf_write_point(float *points, size_t index, mf_vec2d point)
{
    points[2 * index] = (float)point.x;
    points[2 * index + 1] = (float)point.y;
}

#endif
