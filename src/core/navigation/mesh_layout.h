/* What a navigation mesh is for, its units, and how it is divided into chunks.
 *
 * A mesh's unit is a power of two, so that the world's longer side is at most 2^26 units. The
 * points of outlines are snapped to odd coordinates, and the borders of chunks have even ones. So
 * no outline ends on a border or runs along one. */
#ifndef MF_NAVIGATION_MESH_LAYOUT_H
#define MF_NAVIGATION_MESH_LAYOUT_H

#include "navigation/triangulation.h"

typedef struct mf_mesh_layout {
    uint32_t layer;     /* a single bit */
    bool ignores_doors; /* it is the mesh that there would be if all doors were open */
    bool wraps;
    double scale;  /* mesh units in a world unit; all that follows is in mesh units */
    double widest; /* body that it serves: it knows every gap that is narrower */
    int32_t size[2];
    uint32_t chunks[2];
} mf_mesh_layout;

/* Returns the coordinate at which a column or a row of chunks begins. The inner borders are a
 * little off the even division, where a level's own grid is likely to be and would leave slivers.
 */
static inline int32_t mf_chunk_border(const mf_mesh_layout *layout, int axis, uint32_t index)
{
    int64_t count = layout->chunks[axis];
    int64_t place = 73 * (int64_t)index + (index > 0 && index < count);
    return 2 * (int32_t)(layout->size[axis] / 2 * place / (73 * count));
}

/* Returns how far outside a chunk an obstacle can change it. */
static inline double mf_chunk_margin(const mf_mesh_layout *layout)
{
    return 2 * layout->widest + 128;
}

/* Returns the shortest offset from one point to another. */
static inline mf_vec2d mf_mesh_delta(const mf_mesh_layout *layout, mf_vec2d from, mf_vec2d to)
{
    return mf_delta((mf_extent){(float)layout->size[0], (float)layout->size[1], layout->wraps},
                    from, to);
}

typedef struct mf_circle {
    mf_vec2d center;
    double radius;
} mf_circle;

#endif
