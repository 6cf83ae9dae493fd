/* What other parts need of a world's obstacles. obstacles.c also has their public calls. */
#ifndef MF_GEOMETRY_OBSTACLES_H
#define MF_GEOMETRY_OBSTACLES_H

#include "geometry/bounds.h"
#include "geometry/shape_query.h"

extern const mf_def_type mf_obstacle_type;

/* Returns NULL if there is no such obstacle. */
mf_obstacle *mf_obstacle_by_id(const mf_world *world, mf_obstacle_id id);

/* Gives an obstacle new settings, and notes what that makes stale. */
void mf_change_obstacle(mf_world *world, mf_obstacle *obstacle, const mf_obstacle_def *def);

/* Moves the obstacles by their velocities, and lists all that have moved in `movers`. */
void mf_move_obstacles(mf_world *world);

void mf_serialize_obstacles(mf_archive *a, mf_world *world);

#endif
