/* The segments from which one chunk of a mesh is triangulated. They depend on the level near the
 * chunk and on nothing else, so a mesh that is edited equals one that is built anew. */
#ifndef MF_NAVIGATION_CHUNK_INPUT_H
#define MF_NAVIGATION_CHUNK_INPUT_H

#include "geometry/bounds.h"
#include "geometry/shape_query.h"
#include "navigation/mesh_layout.h"

/* Start with {0}. It keeps its memory from one use to the next. */
typedef struct mf_chunk_input {
    const mf_allocator *allocator;
    const mf_mesh_layout *layout;
    mf_point low, high;
    MF_ARRAY(mf_segment) segments; /* the result */
    MF_ARRAY(mf_circle) circles;   /* the round obstacles near the chunk */
    MF_ARRAY(mf_edge) walls;       /* all edges of obstacles near it, snapped but not clipped */
    MF_ARRAY(uint32_t) near;       /* those near one vertex */
    mf_tree tree;                  /* of `walls` */
    bool failed;
} mf_chunk_input;

/* Returns false if there is no memory. */
bool mf_gather_chunk_input(mf_chunk_input *input, const mf_world *world,
                           const mf_mesh_layout *layout, uint32_t column, uint32_t row);

void mf_chunk_input_free(mf_chunk_input *input, const mf_allocator *allocator);

/* Adds the part of a segment that is inside the chunk. Its ends have odd coordinates. */
void mf_add_segment(mf_chunk_input *input, mf_vec2d a, mf_vec2d b, float width);

/* A circle is in the mesh as an inscribed polygon. This returns how far below the circle's surface
 * a point is sure to be inside that polygon. */
double mf_polygon_depth(const mf_mesh_layout *layout, double radius);

/* gaps.c: adds a segment across each narrow gap between `walls`. */
void mf_add_gaps(mf_chunk_input *input);

/* Moves a point by about an offset, and keeps its coordinates odd. The rounding depends on the
 * offset alone, so it is the same in every image of a wrapped world. */
static inline mf_vec2d mf_snapped_sum(mf_vec2d point, mf_vec2d offset)
{
    return (mf_vec2d){point.x + 2 * floor(offset.x / 2 + 0.5),
                      point.y + 2 * floor(offset.y / 2 + 0.5)};
}

#endif
