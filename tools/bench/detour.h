/* Recast and Detour on a level, for comparison. They are built in only where they are installed. */
#ifndef MF_BENCH_DETOUR_H
#define MF_BENCH_DETOUR_H

#include "bench/level.h"

MF_BEGIN_C

typedef struct detour_mesh detour_mesh;

/* Builds a tiled mesh for a body of radius 4, from cells of 4 units. Returns NULL on failure. */
detour_mesh *detour_build(const level *l);
void detour_destroy(detour_mesh *mesh);

/* Finds a corridor and its straight path. Returns the length, or -1 if it does not reach the goal.
 */
double detour_query(detour_mesh *mesh, const level_query *query);

MF_END_C
#endif
