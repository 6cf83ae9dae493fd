/* Searches over the edges of a mesh, backward from the end of a route: A* to one start, or
 * Dijkstra's algorithm, which goes on from one start to the next and so serves all who share a
 * goal.
 *
 * As in Polyanya (Cui, Harabor and Grastien), a node holds the last point at which its path bends
 * and what can be seen of the edge from there. So costs are those of taut paths, and not of paths
 * through the middles of edges. Unlike Polyanya it keeps one node for each edge, which is much
 * quicker and nearly as short. */
#ifndef MF_NAVIGATION_SEARCH_H
#define MF_NAVIGATION_SEARCH_H

#include "navigation/mesh.h"

/* The node of the triangle in which the search began. */
#define MF_FIRST_NODE 0U

typedef struct mf_node {
    mf_vec2 root;        /* where the path last bends */
    mf_vec2 left, right; /* the points that bound the view from there */
    float cost;          /* from the beginning to the root */
    float estimate;      /* of the whole; the least comes first */
    uint32_t parent;
    uint32_t edge; /* by which it enters its triangle, as an edge of that triangle */
} mf_node;

/* Returns what it costs to pass between two points of walls, beyond the length. All is in mesh
 * units. */
typedef float mf_toll_fn(const void *context, mf_vec2 left, mf_vec2 right);

/* Start with {0}. It keeps its memory from one use to the next. */
typedef struct mf_mesh_search {
    const mf_allocator *allocator;
    mf_mesh *mesh;
    uint64_t edition; /* of that mesh */
    mf_location origin;
    float width;
    MF_ARRAY(mf_node) nodes;
    MF_ARRAY(uint64_t) open;   /* a binary heap of estimates and nodes */
    MF_ARRAY(uint32_t) closed; /* by edge: `base` plus its node, if that is more than `base` */
    uint32_t base;

    /* These are for A* alone. */
    bool has_target;
    mf_vec2 target;
    float least_cost;
    uint32_t mark;    /* of the dead ends that lead to the target */
    mf_toll_fn *toll; /* or NULL; the caller sets these two */
    const void *toll_context;
} mf_mesh_search;

/* The two places must be connected for a body of that width. These write the node that enters the
 * triangle of `start`, and return false if there is no memory. */
bool mf_search_one(mf_mesh_search *search, const mf_allocator *allocator, mf_mesh *mesh,
                   float width, mf_location end, mf_location start, float least_cost,
                   uint32_t *node);

/* This goes on with the last search if that had the same mesh and end. The answer is the same
 * whether it does or not. */
bool mf_search_shared(mf_mesh_search *search, const mf_allocator *allocator, mf_mesh *mesh,
                      float width, mf_location end, mf_location start, uint32_t *node);

void mf_search_free(mf_mesh_search *search, const mf_allocator *allocator);

/* Returns the point from `a` to `b` at which a path from `from` to `to` should cross, given the
 * cost on each side. That is Snell's law, found by ternary search. */
mf_vec2d mf_best_crossing(mf_vec2d a, mf_vec2d b, mf_vec2d from, double cost_before, mf_vec2d to,
                          double cost_after);

#endif
