/* Finding the agents near a place between ticks, when the grid is out of date. */
#ifndef MF_AGENTS_QUERIES_H
#define MF_AGENTS_QUERIES_H

#include "agents/view.h"
#include "moodflock/query.h"

typedef struct mf_area {
    mf_vec2d middle, half; /* of its width and height */
} mf_area;

/* The first index from `index` on of an agent who may be in the area, or else their number. Start
 * at 0. The area may shrink from call to call. */
uint32_t mf_next_near(mf_world *world, mf_area area, uint32_t index);

/* Whether a point is a number, and not absurdly far away. */
static inline bool mf_is_valid_point(const float point[2])
{
    return fabsf(point[0]) <= 3.0F * MF_MAX_WORLD_SIDE &&
           fabsf(point[1]) <= 3.0F * MF_MAX_WORLD_SIDE;
}

#endif
