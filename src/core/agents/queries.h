/* What the queries for agents share. */
#ifndef MF_AGENTS_QUERIES_H
#define MF_AGENTS_QUERIES_H

#include "agents/view.h"
#include "moodflock/query.h"

typedef bool mf_agent_test(const mf_world *world, const void *context, uint32_t agent);

/* Finds the agents in an area that pass a test, and returns how many there are. Writes the lowest
 * `capacity` of their indices in ascending order, `stride` bytes apart. */
uint32_t mf_list_agents(const mf_world *world, mf_area area, mf_agent_test *test,
                        const void *context, void *indices, size_t stride, uint32_t capacity);

/* Returns whether a point's coordinates are finite and of a plausible size. */
static inline bool mf_is_valid_point(const float point[2])
{
    return fabsf(point[0]) <= 3.0F * MF_MAX_WORLD_SIDE &&
           fabsf(point[1]) <= 3.0F * MF_MAX_WORLD_SIDE;
}

#endif
