/* A slot holds an index, and matches an id if the agent at that index has it. So the slot of a
 * removed agent needs no clearing: it matches nothing, and keeps its probe chain whole. */
#include "agents/id_map.h"

#include "base/random.h"

#include <string.h>

#define EMPTY UINT32_MAX

/* Building the table costs about as much as this many passes over the ids. */
#define MAX_SCANS 48U
#define SCAN_BLOCK 128U

size_t mf_id_map_size(uint32_t capacity)
{
    return (size_t)capacity + capacity / 2 + 8;
}

/* Returns the slot that matches the id, or else the empty slot that ends its probe chain. */
static uint32_t *slot_of(const mf_crowd *crowd, uint32_t id)
{
    uint32_t slots = (uint32_t)mf_id_map_size(crowd->capacity);
    uint32_t slot = mf_random_below(id * 0x9e3779b97f4a7c15U, slots);
    for (;; slot = slot + 1 < slots ? slot + 1 : 0) {
        uint32_t index = crowd->id_map[slot];
        if (index == EMPTY || (index < crowd->count && crowd->agents.bodies.id[index] == id))
            return &crowd->id_map[slot];
    }
}

static void enter(mf_crowd *crowd, uint32_t index)
{
    *slot_of(crowd, crowd->agents.bodies.id[index]) = index;
    crowd->id_map_entries++;
}

void mf_id_map_update(mf_crowd *crowd)
{
    if (crowd->id_map_current)
        return;
    memset(crowd->id_map, 0xff, mf_id_map_size(crowd->capacity) * sizeof *crowd->id_map);
    crowd->id_map_entries = 0;
    for (uint32_t i = 0; i < crowd->count; i++)
        enter(crowd, i);
    crowd->id_map_current = true;
}

/* Passes over a block at a time, in a loop that the compiler can vectorize. */
static uint32_t scan(const mf_crowd *crowd, uint32_t id)
{
    const uint32_t *ids = crowd->agents.bodies.id;
    size_t i = 0;
    for (; i + SCAN_BLOCK <= crowd->count; i += SCAN_BLOCK) {
        uint32_t matches = 0;
        for (size_t n = 0; n < SCAN_BLOCK; n++)
            matches |= ids[i + n] == id ? UINT32_MAX : 0;
        if (matches)
            break;
    }
    while (i < crowd->count && ids[i] != id)
        i++;
    return i < crowd->count ? (uint32_t)i : EMPTY;
}

bool mf_id_map_find(mf_crowd *crowd, uint32_t id, uint32_t *index)
{
    if (!crowd->id_map_current && crowd->id_scans < MAX_SCANS) {
        crowd->id_scans++;
        *index = scan(crowd, id);
        return *index != EMPTY;
    }
    mf_id_map_update(crowd);
    *index = *slot_of(crowd, id);
    return *index != EMPTY;
}

void mf_id_map_add(mf_crowd *crowd, uint32_t index)
{
    if (crowd->id_map_entries > crowd->capacity + crowd->capacity / 4)
        crowd->id_map_current = false;
    if (crowd->id_map_current)
        enter(crowd, index);
}

void mf_id_map_remove(mf_crowd *crowd, uint32_t index)
{
    /* The last agent is about to move to the removed agent's index. */
    if (crowd->id_map_current)
        *slot_of(crowd, crowd->agents.bodies.id[crowd->count - 1]) = index;
}
