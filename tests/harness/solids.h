/* Setting up obstacles, and checking a step against them with geometry of the test's own. */
#ifndef MF_TESTS_SOLIDS_H
#define MF_TESTS_SOLIDS_H

#include "harness/worlds.h"

#define MAX_WATCHED 300

mf_world_def walled(float width, float height);
mf_group_def solid_group(void);

/* A circle has a radius of 30. */
mf_obstacle_id add_obstacle(mf_world *world, mf_shape shape, const float *points, uint32_t count);
mf_obstacle_id add_wall(mf_world *world, float x1, float y1, float x2, float y2);

/* A circle, a star-shaped polygon with sharp corners, or a zigzag wall. */
void add_random_obstacle(mf_world *world, rng *d, float width, float height);

/* Steps, and fails if any agent's step crosses an obstacle or leaves it overlapping one, or if two
 * solid bodies overlap. Ids must be under MAX_WATCHED. */
void run_watched(mf_world *world, int ticks);

/* The deepest overlap of two solid bodies, as a share of their combined radii. */
double worst_overlap(const mf_world *world);

/* Takes all events, and returns how many were of the type. */
uint32_t count_events(mf_world *world, mf_event_type type);

#endif
