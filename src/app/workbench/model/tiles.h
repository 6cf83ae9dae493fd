/* Paints the tiles of a scene's map. */
#ifndef MF_APP_WORKBENCH_MODEL_TILES_H
#define MF_APP_WORKBENCH_MODEL_TILES_H

#include "app/workbench/model/document.h"

#define MAX_PAINTED 4096U

/* The tiles that a stroke has touched so far. */
typedef struct painting {
    point tile_size; /* the map's, or the one that a new map would get */
    size_t count;
    struct painted_tile {
        uint32_t column, row;
    } at[MAX_PAINTED];
} painting;

/* Returns a new object with a word for each character that can be painted. */
json_t *tile_brushes(const document *d);

void painting_begin(painting *p, const document *d);
void painting_add_line(painting *p, point from, point to);

/* Adds a map to a scene that has none, and the brush to the legend if it is not there. */
mf_status painting_commit(const painting *p, document *d, const char *brush, mf_error *error);

#endif
