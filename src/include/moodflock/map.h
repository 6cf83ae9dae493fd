/* A tile map: a grid of walls, ground and terrain whose corner is at the world's origin. Its walls
 * stop and hide from every layer. Beyond the map there is plain ground. */
#ifndef MOODFLOCK_MAP_H
#define MOODFLOCK_MAP_H

#include "moodflock/base.h"

MF_BEGIN_C

#define MF_MAX_MAP_SIDE 4096 /* tiles */
#define MF_MAX_TILE_KINDS 256

/* The most corners that the outlines of a map's walls and terrain can have together. */
#define MF_MAX_MAP_CORNERS 2000000

/* What a tile is. `speed` and `cost` are as for an area, in area.h. Plain ground is {false, 1, 1}.
 */
typedef struct mf_tile_kind {
    bool wall;
    float speed;
    float cost; /* or MF_UNSET, for 1 / speed */
} mf_tile_kind;

typedef struct mf_map_def {
    size_t struct_size;
    uint32_t columns, rows;
    float tile_size[2];        /* 16, 16 */
    const uint8_t *tiles;      /* row by row; each is an index into `kinds` */
    const mf_tile_kind *kinds; /* NULL: a tile of 0 is ground, and any other is a wall */
    uint32_t kind_count;
} mf_map_def;

MF_API void mf_map_def_init(mf_map_def *def, size_t size);

/* Gives the world a map in place of any earlier one, or with NULL none. Agents inside its walls are
 * pushed out. */
MF_API mf_status mf_world_set_map(mf_world *world, const mf_map_def *def, mf_error *error);

/* Fills `def`, or gives MF_ERROR_NOT_FOUND. Its arrays are valid until the map is set again. */
MF_API mf_status mf_world_get_map(const mf_world *world, mf_map_def *def, size_t size,
                                  mf_error *error);

/* Changes one tile, to dig or to build. `kind` is an index into the map's kinds. */
MF_API mf_status mf_world_set_tile(mf_world *world, uint32_t column, uint32_t row, uint32_t kind,
                                   mf_error *error);

MF_END_C
#endif
