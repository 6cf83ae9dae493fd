/* The mean density of agents over a run, on a grid, and a picture of that. */
#ifndef MF_SIM_DENSITY_MAP_H
#define MF_SIM_DENSITY_MAP_H

#include "moodflock/agent.h"

#include <stdio.h>

/* Start with {0}. */
typedef struct density_map {
    uint32_t columns, rows;
    double cell[2];
    double *sums;     /* the agents in each cell, row by row, over all samples */
    uint64_t samples; /* of a world that was not empty */
    float *positions;
    uint32_t capacity; /* in agents */
} density_map;

/* Adds the agents as they are now. */
mf_status density_map_sample(density_map *map, const mf_world *world, mf_error *error);
void density_map_free(density_map *map);

/* density_picture.c: writes a map that has been sampled as SVG, over the world's level as it is
 * now. The caller checks the stream for errors. */
mf_status density_map_draw(const density_map *map, mf_world *world, FILE *file, mf_error *error);

#endif
