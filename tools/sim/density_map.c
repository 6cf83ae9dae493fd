#include "sim/density_map.h"

#include "base/error.h"
#include "moodflock/moodflock.h"

#include <math.h>
#include <stdlib.h>

#define CELL_RADII 2.5 /* of the largest group; that is about half a meter for people */
#define MAX_CELLS 200  /* along a side */

static mf_status lay_out(density_map *map, const mf_world *world, const mf_world_def *def,
                         mf_error *error)
{
    double cell = fmax((double)def->size[0], (double)def->size[1]) / MAX_CELLS;
    mf_group_def group;
    for (mf_group_id g = 0; mf_group_get(world, g, &group, sizeof group, NULL) == MF_OK; g++)
        cell = fmax(cell, CELL_RADII * (double)group.radius);
    map->columns = (uint32_t)fmax(round((double)def->size[0] / cell), 1);
    map->rows = (uint32_t)fmax(round((double)def->size[1] / cell), 1);
    map->cell[0] = (double)def->size[0] / map->columns;
    map->cell[1] = (double)def->size[1] / map->rows;
    map->sums = calloc((size_t)map->columns * map->rows, sizeof *map->sums);
    return map->sums ? MF_OK : MF_FAIL_MEMORY(error);
}

static size_t cell_at(double index, uint32_t count, bool wraps)
{
    return (size_t)(wraps ? fmod(index + count, count) : fmin(fmax(index, 0), count - 1));
}

/* An agent is shared among the four nearest cells, as in the cloud-in-cell method. */
static void deposit(density_map *map, const float position[2], bool wraps)
{
    double x = (double)position[0] / map->cell[0] - 0.5;
    double y = (double)position[1] / map->cell[1] - 0.5;
    for (int down = 0; down < 2; down++) {
        for (int across = 0; across < 2; across++) {
            double column = floor(x) + across;
            double row = floor(y) + down;
            map->sums[cell_at(row, map->rows, wraps) * map->columns +
                      cell_at(column, map->columns, wraps)] +=
                (1 - fabs(x - column)) * (1 - fabs(y - row));
        }
    }
}

mf_status density_map_sample(density_map *map, const mf_world *world, mf_error *error)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    if (!map->sums)
        MF_TRY(lay_out(map, world, &def, error));
    uint32_t count = mf_world_agent_count(world);
    if (count > map->capacity) {
        float *positions = realloc(map->positions, 2 * (size_t)count * sizeof(float[2]));
        if (!positions)
            return MF_FAIL_MEMORY(error);
        map->positions = positions;
        map->capacity = 2 * count;
    }
    count = mf_world_read_positions(world, map->positions, count);
    for (size_t i = 0; i < count; i++)
        deposit(map, map->positions + 2 * i, def.edges == MF_EDGES_WRAP);
    map->samples += count > 0;
    return MF_OK;
}

void density_map_free(density_map *map)
{
    free(map->sums);
    free(map->positions);
}
