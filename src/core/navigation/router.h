/* The router finds routes in world units, for the planner and for the host's queries. It owns the
 * meshes and the memory for searches. All of that is a cache: it is not saved, and no result
 * depends on what it holds. */
#ifndef MF_NAVIGATION_ROUTER_H
#define MF_NAVIGATION_ROUTER_H

#include "navigation/corridor.h"

/* Start with {0}. */
typedef struct mf_router {
    mf_mesh *meshes; /* a list */
    uint64_t editions;
    mf_mesh_builder builder;
    mf_mesh_search search;
    mf_corridor corridor;
} mf_router;

/* A body on its mesh. `work` adds up what the calls for it cost, in the units of route_budget. */
typedef struct mf_traveler {
    mf_router *router;
    const mf_world *world;
    mf_mesh *mesh;
    mf_query_filter body;
    float width; /* that an edge must have, in mesh units */
    int64_t work;
} mf_traveler;

/* What a route's parts cost. One unit takes a few nanoseconds. */
enum { MF_NODE_WORK = 8, MF_PORTAL_WORK = 24, MF_PLACE_WORK = 400 };

/* Returns the number of points in a level for which a mesh's chunks should be sized. That stays at
 * `before` until the level has changed a lot, since a new size means building all chunks again. */
uint32_t mf_level_size(const mf_world *world, uint32_t before);

/* Finds or builds the mesh for a body, and brings it up to date. The world's caches must be up to
 * date. Returns false if there is no memory. */
bool mf_prepare_traveler(mf_router *router, const mf_world *world, uint32_t level_size,
                         mf_query_filter body, mf_traveler *traveler);

/* The same for a mesh that has been prepared. It changes nothing, and returns false if there is
 * none. */
bool mf_find_traveler(mf_router *router, const mf_world *world, uint32_t level_size,
                      mf_query_filter body, mf_traveler *traveler);

/* Tells all meshes of the changes in the log, and frees those that have long been unused. */
void mf_router_note_changes(mf_router *router, const mf_world *world);

void mf_router_free(mf_router *router, const mf_allocator *allocator);

static inline uint32_t mf_component_at(const mf_traveler *t, mf_vec2d position)
{
    return mf_component_of(t->mesh, mf_locate(t->mesh, position).triangle, t->width);
}

/* Routes pass corners at a little more than the body's radius. */
static inline double mf_clearance_of(const mf_traveler *t)
{
    return 1.05 * t->body.radius + mf_margin(t->body.obstacles->extent);
}

#define MF_ANY_COMPONENT UINT32_MAX

/* nearest_place.c: finds the place nearest to `wanted` where the body fits, in a component of the
 * mesh or in any. Returns false if there is none. */
bool mf_nearest_place(mf_traveler *t, uint32_t component, mf_vec2d wanted, mf_vec2d *place);

/* A route's points, from its start on. They belong to the router, and last until its next route. */
typedef struct mf_path {
    const mf_vec2d *points;
    uint32_t count;
    double beyond; /* about how far it is from the last point to the end; 0 if that is the end */
} mf_path;

/* Finds a whole route between two places of one component. `clearance` is how far it keeps from
 * corners. Returns false if there is no memory. */
bool mf_find_path(mf_traveler *t, mf_vec2d from, mf_vec2d to, double clearance, mf_path *path);

/* Finds the first few corners of a route by a shared search. That costs work only for the nodes
 * beyond `*paid`, which is raised. */
bool mf_find_shared_path(mf_traveler *t, mf_mesh_search *shared, uint32_t *paid, mf_vec2d from,
                         mf_vec2d to, double clearance, mf_path *path);

/* Finds where to go for a goal: to the goal, or as near as the body can come. If that is farther
 * than `radius` from it, and opening doors would help, it is at the last such door that can be
 * reached. */
bool mf_choose_end(mf_traveler *t, uint32_t level_size, mf_vec2d from, mf_vec2d goal, double radius,
                   mf_vec2d *end);

#endif
