/* What other parts need of a world's obstacles. obstacles.c also has their public calls. */
#ifndef MF_GEOMETRY_OBSTACLES_H
#define MF_GEOMETRY_OBSTACLES_H

#include "geometry/bounds.h"
#include "geometry/shape_query.h"

extern const mf_def_type mf_obstacle_type;

/* Notes where an obstacle has appeared, because agents there may now be inside it. */
void mf_disturb(mf_obstacle_set *obstacles, mf_box box);

/* Gives an obstacle new settings, and notes what that makes stale. */
void mf_change_obstacle(mf_world *world, mf_obstacle *obstacle, const mf_obstacle_def *def);

/* Moves the obstacles by their velocities, and lists all that have moved in `movers`. */
void mf_move_obstacles(mf_world *world);

void mf_serialize_obstacles(mf_archive *a, mf_world *world);

#endif
