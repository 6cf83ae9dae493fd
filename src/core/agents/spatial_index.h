/* The spatial index finds the agents near a place between two sorts. Most agents are still within
 * one step of their cell of the neighbor grid. Those that were spawned, teleported or given another
 * index since then are loose, and are kept in a spatial hash with chaining. Which agents are loose
 * depends on the world's history, so no result may depend on it. */
#ifndef MF_AGENTS_SPATIAL_INDEX_H
#define MF_AGENTS_SPATIAL_INDEX_H

#include "base/world.h"
#include "geometry/grid.h"

/* With all counts at 0, it knows of no agent, and enters all at the next query. */
typedef struct mf_spatial_index {
    uint32_t sorted;  /* the grid has the agents below this index, unless they are loose */
    uint32_t entered; /* those from here on are in neither, until the next query */
    float drift;      /* the farthest that any agent has moved since the sort, along an axis */
    uint32_t loose, buckets;
    uint32_t cells[2]; /* of the hash, across and down the world */
    uint32_t *heads;   /* each bucket's first agent */
    uint32_t *links;   /* each loose agent's next, or 0 for an agent that is not loose */
    bool has_links;    /* some link may not be 0 */
} mf_spatial_index;

/* Calls `visit` with spans that hold every agent whose center is in an area, each once, and perhaps
 * others. The spans of agents that are not loose come first, in ascending order. */
void mf_visit_agents(const mf_world *world, mf_area area, mf_span_visitor *visit, void *context);

/* Enters the agents that are new. Until the next change, any thread may then call mf_visit_agents.
 */
void mf_index_complete(const mf_world *world);

/* Forgets all agents. */
void mf_index_clear(mf_spatial_index *index);

/* Call this after `count` agents were sorted. */
void mf_index_note_sort(mf_spatial_index *index, uint32_t count, uint32_t capacity);

/* Call these before and after an agent's position changes, or another agent takes its index. */
void mf_index_remove(const mf_world *world, uint32_t agent);
void mf_index_insert(const mf_world *world, uint32_t agent);

#endif
