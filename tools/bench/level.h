/* A level for the benchmark `routes`: a tile map, and queries from one tile's center to another's.
 */
#ifndef MF_BENCH_LEVEL_H
#define MF_BENCH_LEVEL_H

#include "moodflock/moodflock.h"

#define LEVEL_TILE 16.0F

typedef struct level_query {
    float from[2], to[2];
    double shortest; /* on the grid, by eight ways with no corner cut; in world units */
} level_query;

typedef struct level {
    uint32_t columns, rows;
    uint8_t *walls; /* 1 for a wall, row by row */
    level_query *queries;
    uint32_t query_count;
} level;

/* Either path may be NULL, as in routes.h. Free the level even if this fails. */
mf_status level_load(level *l, const char *map, const char *queries, mf_error *error);
void level_free(level *l);

/* Makes a world with the level's map and one group of solid bodies. */
mf_status level_world(const level *l, const mf_world_def *machine, float radius, mf_world **world,
                      mf_error *error);

#endif
