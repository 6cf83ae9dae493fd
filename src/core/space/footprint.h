/* A coarse map of where a tree's boxes lie. Most questions are about open ground, and it answers
 * those without a walk through the tree. */
#ifndef MF_SPACE_FOOTPRINT_H
#define MF_SPACE_FOOTPRINT_H

#include "space/geometry.h"
#include "space/tree.h"

#define MF_FOOTPRINT_CELLS 256U /* along each side of the box round them all */

typedef struct mf_footprint {
    mf_xy corner, cells_per_unit;
    uint64_t rows[MF_FOOTPRINT_CELLS][MF_FOOTPRINT_CELLS / 64];
} mf_footprint;

void mf_footprint_take(mf_footprint *footprint, const mf_tree *tree);

/* True if a box meets the one from `low` to `high`, and possibly if one is only near. */
bool mf_footprint_may_meet(const mf_footprint *footprint, mf_xy low, mf_xy high);

#endif
