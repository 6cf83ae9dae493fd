/* Recast and Detour on a level, for comparison. They are built in only where they are installed. */
#ifndef MF_BENCH_DETOUR_H
#define MF_BENCH_DETOUR_H

#include "bench/level.h"

#define DETOUR_IS_MISSING                                                                          \
    "this build has no Detour; install it (librecast-dev on Debian) and build again"

MF_BEGIN_C

typedef struct detour_mesh detour_mesh;

/* Builds a tiled mesh for a body of radius 4, from cells of 4 units. Returns NULL on failure. */
detour_mesh *detour_build(const level *l);
void detour_destroy(detour_mesh *mesh);

/* Finds a corridor and its straight path. Returns the length, or -1 if it does not reach the goal.
 */
double detour_query(detour_mesh *mesh, const level_query *query);

/* DetourCrowd counts in 16 bits. */
#define DETOUR_MAX_AGENTS 16000U

/* Runs DetourCrowd on an open square, with bodies of radius 4 and speed 120. `places` has each
 * one's start and goal, as x and y. Returns the seconds that the ticks took, or -1 on failure. */
double detour_time_crowd(float side, const float *places, uint32_t agents, uint64_t ticks);

MF_END_C
#endif
