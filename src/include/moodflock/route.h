/* Queries about routes, for a game's own logic. They use the same navigation mesh as the agents,
 * and know obstacles and terrain but not other agents. None changes the run or its hash. The first
 * one after an edit updates the mesh, so each can fail for lack of memory. */
#ifndef MOODFLOCK_ROUTE_H
#define MOODFLOCK_ROUTE_H

#include "moodflock/base.h"

MF_BEGIN_C

/* A body, and the places that a query is about. If the body does not fit at `from`, a query starts
 * at the nearest place where it does. */
typedef struct mf_route_def {
    size_t struct_size;
    float from[2], to[2]; /* 0, 0; inside the world */
    float radius;         /* 4 */
    int32_t layer;        /* 0 */
} mf_route_def;

typedef struct mf_route {
    bool reaches;         /* whether it ends at `to`, and not just as near as the body can come */
    float end[2];         /* inside the world */
    float length;         /* in world units, whatever the terrain */
    uint32_t point_count; /* of the whole route, which may be more than were written */
} mf_route;

MF_API void mf_route_def_init(mf_route_def *def, size_t size);

/* Finds a short route, counting the terrain's cost. Writes up to `capacity` of its points as x and
 * y, from its start to its end; `points` may be NULL. In a wrapped world they run on past the edge.
 * A bend is a polygon round the corner, so it may stand off by up to 9% more than the radius. */
MF_API mf_status mf_world_find_route(mf_world *world, const mf_route_def *def, mf_route *route,
                                     size_t size, float *points, uint32_t capacity,
                                     mf_error *error);

/* Finds whether the body fits at `to` and can get there. This needs no search. */
MF_API mf_status mf_world_can_reach(mf_world *world, const mf_route_def *def, bool *can_reach,
                                    mf_error *error);

/* Finds the place nearest to `from` where the body fits. `to` is ignored. If it fits nowhere, this
 * and the other queries give MF_ERROR_NOT_FOUND. */
MF_API mf_status mf_world_nearest_free_place(mf_world *world, const mf_route_def *def,
                                             float place[2], mf_error *error);

/* Picks a random place that the body can reach, at most `range` in a straight line from where it
 * starts: `from`, or the nearest place where it fits.
 * `range` may be INFINITY, and `to` is ignored. The same seed gives the same place. */
MF_API mf_status mf_world_random_place(mf_world *world, const mf_route_def *def, float range,
                                       uint64_t seed, float place[2], mf_error *error);

/* Builds the mesh for every group now, as behind a loading screen, and not in the first step or
 * query that needs it. */
MF_API mf_status mf_world_prepare_routes(mf_world *world, mf_error *error);

/* A triangle of the navigation mesh, for drawing. Edge i runs from point i to the next. */
typedef struct mf_mesh_triangle {
    float points[3][2];
    float widths[3]; /* of the widest body that can cross each edge: 0 at a wall, or INFINITY */
    float cost;
} mf_mesh_triangle;

typedef void mf_mesh_visitor(const mf_mesh_triangle *triangle, void *context);

/* Calls `visit` with each triangle of a layer's mesh that is not inside an obstacle. */
MF_API mf_status mf_world_visit_mesh(mf_world *world, int32_t layer, mf_mesh_visitor *visit,
                                     void *context, mf_error *error);

MF_END_C
#endif
