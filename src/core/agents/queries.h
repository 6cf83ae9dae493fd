/* Finding the agents near a place between ticks, when the grid is out of date. */
#ifndef MF_AGENTS_QUERIES_H
#define MF_AGENTS_QUERIES_H

#include "agents/view.h"
#include "moodflock/query.h"

typedef struct mf_area {
    mf_vec2d middle, half; /* `half` is half the width and height */
} mf_area;

/* Returns the first index from `index` on whose agent may be in the area, or else the number of
 * agents. Start at 0. The area may shrink between calls. */
uint32_t mf_next_near(mf_world *world, mf_area area, uint32_t index);

/* Returns whether a point's coordinates are finite and of a plausible size. */
static inline bool mf_is_valid_point(const float point[2])
{
    return fabsf(point[0]) <= 3.0F * MF_MAX_WORLD_SIDE &&
           fabsf(point[1]) <= 3.0F * MF_MAX_WORLD_SIDE;
}

#endif
