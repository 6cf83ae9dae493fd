/* An occupancy bitmap: a coarse map of where a tree's boxes lie. Most queries are about open
 * ground, and it answers those without a walk through the tree. */
#ifndef MF_GEOMETRY_OCCUPANCY_H
#define MF_GEOMETRY_OCCUPANCY_H

#include "geometry/kd_tree.h"
#include "geometry/vec2d.h"

#define MF_OCCUPANCY_CELLS 256U /* along each side of the boxes' bounds */

typedef struct mf_occupancy {
    mf_vec2d corner, cells_per_unit;
    uint64_t rows[MF_OCCUPANCY_CELLS][MF_OCCUPANCY_CELLS / 64];
} mf_occupancy;

void mf_occupancy_build(mf_occupancy *bitmap, const mf_tree *tree);

/* True if a box meets the one from `low` to `high`, and possibly if one is only near. */
bool mf_occupancy_may_overlap(const mf_occupancy *bitmap, mf_vec2d low, mf_vec2d high);

#endif
