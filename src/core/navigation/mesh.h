/* The navigation mesh: a constrained Delaunay triangulation of the whole world, the insides of
 * obstacles included. Each edge has the width of the widest body that can cross it, and each
 * triangle the cost of its terrain. The mesh is made of square chunks, and an edit rebuilds only
 * those that it touches. Where a chunk lies in memory depends on the history, so no result may
 * depend on it. */
#ifndef MF_NAVIGATION_MESH_H
#define MF_NAVIGATION_MESH_H

#include "navigation/chunk_input.h"

/* Edge k of triangle t has the number 4t + k. It runs from point k to the next point, and has the
 * triangle on its right. */
#define MF_NO_EDGE UINT32_MAX

/* These flags are shifted left by k. */
enum {
    MF_SOLID_POINT = 1,  /* the point is on a wall */
    MF_TO_DEAD_END = 8,  /* all that lies beyond the edge has no other way in */
    MF_ACROSS_WRAP = 64, /* the edge's twin is at the opposite side of the world */
};

typedef struct mf_triangle {
    mf_point points[3];
    uint32_t twins[3]; /* MF_NO_EDGE only where the width is 0 */
    float widths[3];
    float cost;
    uint32_t
        region; /* a triangle that stands for all of the chunk that any body can reach from here */
    uint32_t mark; /* scratch: see mf_new_mark */
    uint16_t chunk, flags;
} mf_triangle;

#define MF_HINTS 6U /* along each side of a chunk */

typedef struct mf_chunk {
    uint32_t first, count, capacity; /* its triangles */

    /* The edges on its top, right, bottom and left sides, each in ascending order, and then the
     * edges of its gaps. `ends` says where each side's edges end. */
    MF_ARRAY(uint32_t) boundary;
    uint32_t ends[4];

    MF_ARRAY(mf_circle) circles;
    uint32_t hints[MF_HINTS * MF_HINTS]; /* a triangle in each cell, from which to find a point */
    bool is_built, is_linked;
} mf_chunk;

/* Regions form a maximum spanning forest by width, built by Kruskal's algorithm without path
 * compression. Two are connected for a body if they meet by climbing links that are wide enough. */
typedef struct mf_region_link {
    uint32_t parent, size;
    float width;
} mf_region_link;

typedef struct mf_mesh {
    mf_mesh_layout layout;
    mf_chunk *chunks;
    MF_ARRAY(mf_triangle) triangles;
    MF_ARRAY(mf_region_link) forest; /* by region */
    uint64_t version;                /* of the latest change that it knows of */
    uint64_t edition;                /* differs between any two meshes, and after each update */
    uint64_t used_tick;
    uint32_t mark;
    bool is_current, has_circles, has_shut_doors;
    struct mf_mesh *next;
} mf_mesh;

/* The memory in which chunks are built. Start with {0}. */
typedef struct mf_mesh_builder {
    mf_chunk_input input;
    mf_triangulation triangulation;
    MF_ARRAY(uint32_t) numbers;
    MF_ARRAY(uint64_t) keys;
} mf_mesh_builder;

/* Returns a mesh with no chunk built, or NULL. */
mf_mesh *mf_mesh_create(const mf_allocator *allocator, const mf_mesh_layout *layout);
void mf_mesh_destroy(mf_mesh *mesh, const mf_allocator *allocator);

/* Notes which chunks the log's new changes touch. It must be called before the log is cleared. */
void mf_mesh_note_changes(mf_mesh *mesh, const mf_change_log *log);

/* Rebuilds those chunks. Returns false if there is no memory, and can then be called again. */
bool mf_mesh_update(mf_mesh *mesh, mf_mesh_builder *builder, const mf_world *world);

/* chunk.c: triangulates one chunk, and leaves the edges on its sides without twins. */
bool mf_build_chunk(mf_mesh *mesh, mf_mesh_builder *builder, const mf_world *world, uint32_t index);
void mf_mesh_builder_free(mf_mesh_builder *builder, const mf_allocator *allocator);

/* A point in mesh units, and the triangle that holds it. */
typedef struct mf_location {
    mf_point point;
    uint32_t triangle;
} mf_location;

/* `position` is in world units, and is brought inside the world. */
mf_location mf_locate(const mf_mesh *mesh, mf_vec2d position);

/* Walks from a triangle to the one that holds a point of the same chunk. */
uint32_t mf_walk_to(const mf_mesh *mesh, uint32_t triangle, mf_point point);

/* Returns a number that two triangles share exactly if a body can get from one to the other. */
uint32_t mf_component_of(const mf_mesh *mesh, uint32_t triangle, float width);

/* Returns a value that no triangle's `mark` has. */
uint32_t mf_new_mark(mf_mesh *mesh);

/* clang-format off */
static inline mf_triangle *mf_triangle_of(const mf_mesh *mesh, uint32_t edge) { return &mesh->triangles.at[edge / 4]; }
static inline uint32_t mf_next_edge(uint32_t edge) { return edge % 4 == 2 ? edge - 2 : edge + 1; }
static inline uint32_t mf_previous_edge(uint32_t edge) { return edge % 4 == 0 ? edge + 2 : edge - 1; }
static inline uint32_t mf_twin_of(const mf_mesh *mesh, uint32_t edge) { return mf_triangle_of(mesh, edge)->twins[edge % 4]; }
static inline float mf_width_of(const mf_mesh *mesh, uint32_t edge) { return mf_triangle_of(mesh, edge)->widths[edge % 4]; }
static inline mf_point mf_start_of(const mf_mesh *mesh, uint32_t edge) { return mf_triangle_of(mesh, edge)->points[edge % 4]; }
static inline mf_point mf_end_of(const mf_mesh *mesh, uint32_t edge) { return mf_start_of(mesh, mf_next_edge(edge)); }
static inline bool mf_edge_has(const mf_mesh *mesh, uint32_t edge, uint32_t flag) { return mf_triangle_of(mesh, edge)->flags & flag << edge % 4; }
/* clang-format on */

/* Returns what must be added to the points beyond an edge, so that they go on from those before. */
static inline mf_vec2d mf_shift_across(const mf_mesh *mesh, uint32_t edge)
{
    if (!mf_edge_has(mesh, edge, MF_ACROSS_WRAP))
        return (mf_vec2d){0, 0};
    return mf_sub(mf_vec2d_at(mf_start_of(mesh, edge)),
                  mf_vec2d_at(mf_end_of(mesh, mf_twin_of(mesh, edge))));
}

#endif
