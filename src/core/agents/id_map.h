/* A hash table from an agent's id to its index, with linear probing. A sort makes it stale. The
 * first few lookups after that pass over the ids instead, so a run that looks up few agents never
 * builds it. */
#ifndef MF_AGENTS_ID_MAP_H
#define MF_AGENTS_ID_MAP_H

#include "agents/crowd.h"

/* Returns the number of slots that the table needs for this many agents. */
size_t mf_id_map_size(uint32_t capacity);

/* Returns whether the agent exists. */
bool mf_id_map_find(mf_crowd *crowd, uint32_t id, uint32_t *index);

/* Returns an agent's index, or MF_NOBODY if it does not exist. */
static inline uint32_t mf_id_map_index(mf_crowd *crowd, mf_agent_id id)
{
    uint32_t index = 0;
    return id != MF_NO_AGENT && mf_id_map_find(crowd, id, &index) ? index : MF_NOBODY;
}

/* Call after an agent is appended and has its id. */
void mf_id_map_add(mf_crowd *crowd, uint32_t index);

/* Call before mf_crowd_remove, with the index that mf_id_map_find gave. */
void mf_id_map_remove(mf_crowd *crowd, uint32_t index);

/* After this, and until the agents change, any number of threads may look ids up. */
void mf_id_map_update(mf_crowd *crowd);

#endif
