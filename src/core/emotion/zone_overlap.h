/* Finds the zones that agents are inside. */
#ifndef MF_EMOTION_ZONE_OVERLAP_H
#define MF_EMOTION_ZONE_OVERLAP_H

#include "agents/state.h"

/* An open zone. In a wrapped world its center is inside the world. */
typedef struct mf_open_zone {
    mf_vec2 center;
    float radius_squared;
    mf_emotion emotion;
    bool excites; /* otherwise it adds to scores */
    float adds[MF_MAX_EMOTIONS];
} mf_open_zone;

typedef struct mf_open_zones {
    const mf_open_zone *zones;
    uint32_t count;
    mf_extent extent;
} mf_open_zones;

/* Agents come in grid order, so a block of them is compact and far from most zones. */
#define MF_ZONE_BLOCK 64U

typedef void mf_zone_visitor(void *context, uint32_t agent, const mf_open_zone *zone);

/* For a block of agents, finds the last exciting zone that each is in: 1 more than its index, or 0.
 * Returns false if none is near. If `add` is not NULL, it is called for each agent in each zone
 * that adds. */
bool mf_find_zones(const mf_open_zones *set, mf_vec2_column position, mf_range block,
                   uint32_t inside[MF_ZONE_BLOCK], mf_zone_visitor *add, void *context);

static inline const mf_open_zone *mf_zone_marked(const mf_open_zones *set, uint32_t mark)
{
    return mark ? &set->zones[mark - 1] : NULL;
}

#endif
