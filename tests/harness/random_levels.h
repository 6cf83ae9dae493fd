/* Random levels, and a brute-force account of them that shares no code with the navigation mesh. */
#ifndef MF_TESTS_RANDOM_LEVELS_H
#define MF_TESTS_RANDOM_LEVELS_H

#include "geometry/obstacle_set.h"
#include "harness/solids.h"

#define LEVEL_WIDTH 480.0F
#define LEVEL_HEIGHT 320.0F

/* A world of that size with one group, and perhaps a tile map, obstacles of every shape and areas.
 * They overlap, touch and cross its edges at random. */
mf_world *random_level(rng *r, mf_edges edges);

/* Adds, removes, opens or moves an obstacle, changes a tile, or adds an area. */
void edit_level(mf_world *world, rng *r);

typedef struct outlines {
    mf_edge edges[4096];
    uint32_t count;
    bool wraps;
} outlines;

/* Returns all edges that stop layer 0, read through the public calls. Free the result. */
outlines *outlines_of(const mf_world *world);

/* Returns the least distance from a segment to any of them. */
double clearance_of(const outlines *o, mf_vec2d a, mf_vec2d b);

/* Whether a body can get between two places where it fits. */
bool are_connected(const outlines *o, double radius, mf_vec2d from, mf_vec2d to);

#endif
