/* A corridor is the chain of triangles that a search has found. This file pulls a path taut inside
 * it, for a point. clearance.c then moves that path away from the walls by a body's radius. All
 * points are in mesh units, and in a wrapped world they run on past the edge. */
#ifndef MF_NAVIGATION_CORRIDOR_H
#define MF_NAVIGATION_CORRIDOR_H

#include "navigation/search.h"

/* An edge by which the corridor leaves a triangle. */
typedef struct mf_portal {
    mf_vec2d left, right; /* the same point, if the path must cross there */
    mf_vec2d shift;       /* from the points of that triangle to the corridor's */
    uint32_t edge;
} mf_portal;

/* A point at which the taut path bends, or its start or its end. */
typedef struct mf_bend {
    mf_vec2d at;
    int side;        /* what it bends round is to its left, -1, or to its right, 1; or 0 */
    uint32_t passed; /* the number of portals up to the last one that has this point */
    bool is_solid;
    mf_vec2d off_wall; /* for one that is not solid: the step that would clear the nearest wall */
} mf_bend;

/* Something that the path must keep on one side. */
typedef struct mf_disc {
    mf_vec2d center;
    double radius; /* with the clearance; negative if it is on the left */
    int side;
    uint32_t legs[2]; /* of the taut path, that lead to it and from it */
} mf_disc;

typedef struct mf_flood_item {
    uint32_t triangle;
    mf_vec2d shift;
} mf_flood_item;

/* Start with {0}. It keeps its memory from one use to the next. */
typedef struct mf_corridor {
    const mf_allocator *allocator;
    mf_mesh *mesh;
    uint32_t first; /* triangle */
    mf_vec2d start, end;
    MF_ARRAY(uint32_t) edges;
    MF_ARRAY(mf_portal) portals;
    MF_ARRAY(mf_bend) bends;
    MF_ARRAY(mf_disc) near, behind, ahead;
    MF_ARRAY(uint32_t) near_ends; /* by leg: where its part of `near` ends */
    MF_ARRAY(mf_flood_item) flood;
    MF_ARRAY(mf_vec2d) points; /* the result */
    bool failed;
} mf_corridor;

/* Fills `bends` with the path from `start` back along a search's nodes, through at most `limit`
 * triangles. Returns the cost that is left where it stops, which is 0 at the search's origin.
 * `body` is for finding where it fits. */
double mf_pull_taut(mf_corridor *c, const mf_mesh_search *search, uint32_t node, mf_location start,
                    uint32_t limit, const mf_query_filter *body);

/* clearance.c: fills `points` with a path like that in `bends` that keeps a distance from walls. */
void mf_keep_clear(mf_corridor *c, const mf_query_filter *body, double clearance);

void mf_corridor_free(mf_corridor *c, const mf_allocator *allocator);

#endif
