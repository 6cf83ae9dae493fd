/* Sweeps, distances and containment tests of a circle against the obstacles. */
#ifndef MF_GEOMETRY_SHAPE_QUERY_H
#define MF_GEOMETRY_SHAPE_QUERY_H

#include "geometry/obstacle_set.h"

/* Describes the body that a query is for, and which obstacles count. */
typedef struct mf_query_filter {
    const mf_obstacle_set *obstacles;
    double radius;
    uint32_t layer; /* a single bit */
    bool is_sight;  /* count the obstacles that hide, not those that stop */
    bool takes_all; /* count those of every layer, whatever they do */
    bool ignores_doors;
    const mf_vec2d *escapes;          /* or NULL; the obstacles that hold this point do not count */
    const mf_obstacle *only, *except; /* or NULL */
} mf_query_filter;

typedef struct mf_hit {
    double share;      /* the fraction of the step before the touch */
    double gap;        /* between the body at its start and the edge; below 0 if they overlap */
    mf_vec2d toward;   /* from the start to the edge's nearest point, of length 1 */
    mf_vec2d normal;   /* out of the edge, at the touch */
    uint32_t obstacle; /* for a sweep: its index, MF_WORLD_BORDER or MF_TILE_WALL */
} mf_hit;

bool mf_filter_accepts(const mf_query_filter *filter, uint32_t obstacle);

/* Finds the first edge that a body would touch on a step. An edge that it already overlaps counts
 * only if the step leads further in. `hit` may be NULL, which is quicker. */
bool mf_sweep(const mf_query_filter *filter, mf_vec2d from, mf_vec2d step, mf_hit *hit);

/* Finds the nearest edge whose gap is under `range`. Only `gap` and `toward` are filled. */
bool mf_nearest_edge(const mf_query_filter *filter, mf_vec2d from, double range, mf_hit *hit);

/* Writes up to `capacity` of the edges whose gap is under `range`, relative to `from`, and returns
 * how many there are. */
uint32_t mf_gather_edges(const mf_query_filter *filter, mf_vec2d from, double range, mf_edge *edges,
                         uint32_t capacity);

/* An edge that blocks sight. */
typedef struct mf_occluder {
    mf_vec2 a, b;
    float radius;
    uint32_t hides; /* a bit for each layer */
} mf_occluder;

/* Writes the occluders whose box meets the one from `low` to `high`, and returns how many. If there
 * are too many, it gives up and returns more than `capacity`. With `takes_all`, it also writes the
 * edges that hide nothing. */
uint32_t mf_gather_occluders(const mf_obstacle_set *obstacles, bool takes_all, mf_vec2d low,
                             mf_vec2d high, mf_occluder *occluders, uint32_t capacity);

/* Returns whether the line from the origin to a point meets an edge. */
bool mf_edge_blocks(const mf_edge *edge, mf_vec2d point);

/* Returns the newest circle or polygon that holds a point, or NULL. */
const mf_obstacle *mf_obstacle_at(const mf_query_filter *filter, mf_vec2d point);

/* Returns whether a point is inside a circle, a polygon or a wall tile, or beyond the world's
 * walls.
 */
bool mf_is_inside_obstacle(const mf_query_filter *filter, mf_vec2d point);

/* Returns whether a body at a point would touch nothing. */
bool mf_is_free(const mf_query_filter *filter, mf_vec2d point);

/* Returns whether a body can go straight from one point to another. */
bool mf_is_clear(const mf_query_filter *filter, mf_vec2d from, mf_vec2d to);

/* `shift` is a whole number of the world's sides, which brings the edge into the box. */
typedef void mf_edge_visitor(void *context, const mf_edge *edge, mf_vec2d shift);

/* Visits the edges that meet a box, in no particular order, for building the navigation mesh. An
 * obstacle that moves is at its `mesh_offset`. The world's border is left out. */
void mf_visit_edges(const mf_query_filter *filter, mf_vec2d low, mf_vec2d high,
                    mf_edge_visitor *visit, void *context);

#endif
