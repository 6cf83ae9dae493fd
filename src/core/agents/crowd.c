#include "agents/crowd.h"
#include "agents/columns.h"
#include "agents/id_map.h"

#include <string.h>

#define CACHE_LINE 64U

#define AT(field) offsetof(mf_crowd, field)

/* Places an array `*size` bytes into the block, if there is one yet, and counts it. */
static void place(mf_crowd *crowd, size_t offset, char *block, size_t *size, size_t values)
{
    char *at = block ? block + *size : NULL;
    memcpy((char *)crowd + offset, &at, sizeof at);

    /* Each column takes an odd number of cache lines, so one agent's values share no cache set. */
    *size += ((values * MF_VALUE_SIZE + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
}

static size_t lay_out(mf_crowd *crowd, char *block)
{
    size_t size = 0;
    size_t values = (size_t)crowd->capacity + MF_MAX_LANES;
    size_t chunks = crowd->capacity / MF_SMALL_CHUNK + 1;
    MF_EACH_COLUMN (c) {
        if (c->feature & ~crowd->features)
            continue;
        place(crowd, c->offset, block, &size, values);
        if (c->lifetime == MF_CARRIED)
            place(crowd, c->offset + MF_TO_SPARE, block, &size, values);
    }
    place(crowd, AT(grid.start), block, &size, mf_grid_table_size(crowd->capacity));
    place(crowd, AT(tallies), block, &size, chunks * MF_MAX_STRIPES);
    place(crowd, AT(summaries), block, &size, chunks * sizeof *crowd->summaries / MF_VALUE_SIZE);
    for (size_t r = 0; crowd->features & MF_FEATURE_SOLIDS && r < MF_RECORD_PARTS; r++)
        place(crowd, AT(solver.records) + r * sizeof(float *), block, &size, 4 * values);
    place(crowd, AT(index.heads), block, &size, values);
    place(crowd, AT(index.links), block, &size, values);
    place(crowd, AT(id_map), block, &size, mf_id_map_size(crowd->capacity));
    return size;
}

mf_status mf_crowd_reserve(mf_crowd *crowd, const mf_allocator *allocator, uint32_t capacity,
                           mf_features features, mf_error *error)
{
    if (crowd->block && capacity <= crowd->capacity && !(features & ~crowd->features))
        return MF_OK;
    mf_crowd grown = *crowd;
    grown.features |= features;
    grown.id_map_current = false;
    mf_index_clear(&grown.index);
    if (capacity > crowd->capacity)
        grown.capacity =
            mf_max_u32(capacity, mf_min_u32(crowd->capacity + crowd->capacity / 2, MF_MAX_AGENTS));

    char *block = mf_allocate(allocator, lay_out(&grown, NULL) + CACHE_LINE, 1);
    if (!block)
        return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for %u agents", capacity);
    grown.block = block;
    lay_out(&grown, block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE));
    MF_EACH_COLUMN (c) {
        const char *old = mf_lasting_values(crowd, c);
        if (old)
            memcpy(mf_values_at(&grown, c->offset), old, (size_t)crowd->count * MF_VALUE_SIZE);
    }
    mf_release(allocator, crowd->block);
    *crowd = grown;
    return MF_OK;
}

void mf_crowd_free(mf_crowd *crowd, const mf_allocator *allocator)
{
    mf_release(allocator, crowd->block);
    mf_tree_free(&crowd->tree, allocator);
}

uint32_t mf_crowd_append(mf_crowd *crowd)
{
    for (const mf_column *c = mf_columns; c->lifetime != MF_SCRATCH; c++) {
        if (!(c->feature & ~crowd->features))
            memset(mf_values_at(crowd, c->offset) + (size_t)crowd->count * MF_VALUE_SIZE, 0,
                   MF_VALUE_SIZE);
    }
    return crowd->count++;
}

void mf_crowd_remove(mf_crowd *crowd, uint32_t index)
{
    crowd->count--;
    crowd->index.sorted = mf_min_u32(crowd->index.sorted, crowd->count);
    crowd->index.entered = mf_min_u32(crowd->index.entered, crowd->count);
    for (const mf_column *c = mf_columns; c->lifetime != MF_SCRATCH; c++) {
        char *values = c->feature & ~crowd->features ? NULL : mf_values_at(crowd, c->offset);
        if (values)
            memmove(values + (size_t)index * MF_VALUE_SIZE,
                    values + (size_t)crowd->count * MF_VALUE_SIZE, MF_VALUE_SIZE);
    }
}

void mf_crowd_swap(mf_crowd *crowd)
{
    mf_agents sorted = crowd->spare;
    crowd->spare = crowd->agents;
    crowd->agents = sorted;
    crowd->id_map_current = false;
    crowd->id_scans = 0;
    mf_index_clear(&crowd->index);
}
