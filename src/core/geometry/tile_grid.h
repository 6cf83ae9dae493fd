/* The tiles of a map as geometry. Walls are also kept as bitmaps, by row and by column, in which
 * the edges between wall and ground are found a word at a time. So the grid is its own index, and
 * changing a tile costs nothing more than setting its bits. */
#ifndef MF_GEOMETRY_TILE_GRID_H
#define MF_GEOMETRY_TILE_GRID_H

#include "base/memory.h"
#include "geometry/vec2d.h"
#include "moodflock/map.h"

/* Start with {0}, which is no map. */
typedef struct mf_tile_grid {
    uint32_t count[2]; /* columns and rows */
    float size[2];     /* of a tile */
    uint32_t kind_count;
    mf_tile_kind *kinds; /* with their costs filled in */
    uint8_t *tiles;
    uint64_t *walls[2]; /* a bitmap with a line for each row, and one with a line for each column */
    uint32_t corners;   /* of the outlines of walls and terrain */
} mf_tile_grid;

/* Copies a def that has been checked. Returns false if there is no memory. */
bool mf_tile_grid_init(mf_tile_grid *grid, const mf_allocator *allocator, const mf_map_def *def);
void mf_tile_grid_free(mf_tile_grid *grid, const mf_allocator *allocator);

void mf_tile_grid_set(mf_tile_grid *grid, uint32_t column, uint32_t row, uint8_t kind);

/* Returns the kind of the tile at a point, which is plain ground outside the map. */
const mf_tile_kind *mf_tile_at(const mf_tile_grid *grid, mf_vec2d point);

/* The wall is to the right of the edge from `a` to `b`. */
typedef void mf_tile_edge_visitor(void *context, mf_vec2 a, mf_vec2 b);

/* Visits at least the edges of walls that meet a box. An edge is a whole straight run, cut only at
 * every 64th tile, so it is the same whichever box finds it. */
void mf_visit_tile_walls(const mf_tile_grid *grid, mf_vec2d low, mf_vec2d high,
                         mf_tile_edge_visitor *visit, void *context);

/* Visits the edges in a box between two tiles of ground whose costs differ. */
void mf_visit_tile_terrain(const mf_tile_grid *grid, mf_vec2d low, mf_vec2d high,
                           mf_tile_edge_visitor *visit, void *context);

#endif
