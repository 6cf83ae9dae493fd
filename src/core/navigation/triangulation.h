/* A constrained Delaunay triangulation of a box, from segments that may cross or overlap.
 *
 * Coordinates are whole numbers that differ by less than 2^26.5, so an orientation test in doubles
 * is exact. Nothing else has to be: a doubtful in-circle test just leaves an edge as it is. */
#ifndef MF_NAVIGATION_TRIANGULATION_H
#define MF_NAVIGATION_TRIANGULATION_H

#include "base/array.h"
#include "geometry/vec2d.h"

typedef struct mf_point {
    int32_t x, y;
} mf_point;

static inline mf_vec2d mf_vec2d_at(mf_point point)
{
    return (mf_vec2d){point.x, point.y};
}

static inline bool mf_same_point(mf_point a, mf_point b)
{
    return a.x == b.x && a.y == b.y;
}

/* Returns twice the area of a triangle, which is positive if `c` is to the right of a to b. */
static inline double mf_orientation(mf_point a, mf_point b, mf_point c)
{
    return (double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x);
}

/* `width` is that of the widest body that can cross: 0 for a wall, and INFINITY for any. */
typedef struct mf_segment {
    mf_point a, b;
    float width;
} mf_segment;

/* Triangle t has the half-edges 3t to 3t + 2, and lies to the right of each. */
typedef struct mf_half_edge {
    uint32_t origin, twin;
    float width; /* the least of the segments that lie on it */
    bool is_constrained;
} mf_half_edge;

typedef struct mf_vertex {
    mf_point at;
    uint32_t edge; /* one that starts here */
} mf_vertex;

typedef struct mf_vertex_pair {
    uint32_t a, b;
    float width;
} mf_vertex_pair;

/* The first vertices lie outside the box, and so does every triangle that has one of them. */
#define MF_OUTER_VERTICES 4U

/* Start with {0}. It keeps its memory from one use to the next. */
typedef struct mf_triangulation {
    const mf_allocator *allocator;
    MF_ARRAY(mf_vertex) vertices;
    MF_ARRAY(mf_half_edge) edges;
    MF_ARRAY(uint32_t) suspects;        /* edges that may not be Delaunay */
    MF_ARRAY(mf_vertex_pair) pending;   /* segments that are yet to be inserted */
    MF_ARRAY(mf_vertex_pair) crossings; /* edges in the way of the current one */
    uint32_t last;                      /* the edge at which the next walk starts */
    bool failed;
} mf_triangulation;

/* The segments lie in the box, and must include its four sides. No other lies along a side. Returns
 * false if there is no memory. */
bool mf_triangulate(mf_triangulation *t, const mf_allocator *allocator, mf_point low, mf_point high,
                    const mf_segment *segments, uint32_t count);

void mf_triangulation_free(mf_triangulation *t, const mf_allocator *allocator);

#endif
