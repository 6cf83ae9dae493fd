/* Checking and tidying the points of an obstacle. */
#ifndef MF_GEOMETRY_OUTLINE_H
#define MF_GEOMETRY_OUTLINE_H

#include "geometry/obstacle_set.h"

/* Returns the most points that an obstacle can have once its outline is tidied. */
uint32_t mf_outline_room(const mf_obstacle_def *def);

bool mf_has_holes(const mf_obstacle_def *def);

mf_status mf_check_outline(const mf_obstacle_def *def, mf_error *error);

/* Fills the points and box of an obstacle from its def, whose count and shape it may change:
 * repeated points go, a rectangle becomes a polygon, and a polygon runs clockwise. */
mf_status mf_take_outline(mf_obstacle *obstacle, const mf_allocator *allocator, mf_error *error);

#endif
