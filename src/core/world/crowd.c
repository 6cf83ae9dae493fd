#include "world/crowd.h"

#include "base/error.h"
#include "moodflock/agent.h"
#include "world/columns.h"
#include "world/roster.h"

#include <string.h>

#define CACHE_LINE 64U

#define AT(field) offsetof(mf_crowd, field)
#define TO_SPARE (AT(spare) - AT(agents))

/* Places an array `*size` bytes into the block, if there is one yet, and counts it. */
static void place(mf_crowd *crowd, size_t offset, char *block, size_t *size, size_t values)
{
    char *at = block ? block + *size : NULL;
    memcpy((char *)crowd + offset, &at, sizeof at);

    /* An odd number of cache lines, so that the columns of one agent share no cache set. */
    *size += ((values * MF_VALUE_SIZE + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
}

static size_t lay_out(mf_crowd *crowd, char *block)
{
    size_t size = 0;
    size_t values = (size_t)crowd->capacity + MF_MAX_LANES;
    MF_EACH_COLUMN (c) {
        if (c->feature & ~crowd->features)
            continue;
        place(crowd, c->offset, block, &size, values);
        if (c->lifetime == MF_CARRIED)
            place(crowd, c->offset + TO_SPARE, block, &size, values);
    }
    place(crowd, AT(grid.start), block, &size, mf_grid_table_size(crowd->capacity));
    place(crowd, AT(tallies), block, &size,
          (size_t)(crowd->capacity / MF_CHUNK + 1) * MF_MAX_STRIPES);
    place(crowd, AT(boxes), block, &size, 4 * ((size_t)crowd->capacity / MF_BOXED + 1));
    place(crowd, AT(id_map), block, &size, mf_id_map_size(crowd->capacity));
    return size;
}

mf_status mf_crowd_reserve(mf_crowd *crowd, const mf_allocator *allocator, uint32_t capacity,
                           uint32_t features, mf_error *error)
{
    if (crowd->block && capacity <= crowd->capacity && !(features & ~crowd->features))
        return MF_OK;
    mf_crowd grown = {
        .count = crowd->count, .capacity = crowd->capacity, .features = crowd->features | features};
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
    mf_crowd_free(crowd, allocator);
    *crowd = grown;
    return MF_OK;
}

void mf_crowd_free(mf_crowd *crowd, const mf_allocator *allocator)
{
    mf_release(allocator, crowd->block);
}

uint32_t mf_crowd_append(mf_crowd *crowd)
{
    MF_EACH_COLUMN (c) {
        char *values = mf_lasting_values(crowd, c);
        if (values)
            memset(values + (size_t)crowd->count * MF_VALUE_SIZE, 0, MF_VALUE_SIZE);
    }
    crowd->boxes_current = false;
    return crowd->count++;
}

void mf_crowd_remove(mf_crowd *crowd, uint32_t index)
{
    crowd->count--;
    crowd->boxes_current = false;
    MF_EACH_COLUMN (c) {
        char *values = mf_lasting_values(crowd, c);
        if (values)
            memmove(values + (size_t)index * MF_VALUE_SIZE,
                    values + (size_t)crowd->count * MF_VALUE_SIZE, MF_VALUE_SIZE);
    }
}

uint64_t mf_crowd_mix_features(const mf_crowd *crowd, uint64_t hash)
{
    MF_EACH_COLUMN (c) {
        const char *values = mf_lasting_values(crowd, c);
        if (!values || !(c->feature & ~(uint32_t)(MF_FEATURE_FLEEING | MF_GIVEN_SCORE_FEATURES |
                                                  MF_FEATURE_USER_VALUES)))
            continue;
        for (size_t i = 0; i < crowd->count; i++) {
            uint32_t bits = 0;
            memcpy(&bits, values + i * MF_VALUE_SIZE, sizeof bits);
            hash = mf_mix(hash, bits);
        }
    }
    return hash;
}

/* Whether a stretch of a column has one value throughout, as many do in a given scene. */
static bool is_uniform(const char *values, mf_range stretch)
{
    const char *first = values + (size_t)stretch.begin * MF_VALUE_SIZE;
    return memcmp(first, first + MF_VALUE_SIZE,
                  (size_t)(stretch.end - stretch.begin - 1) * MF_VALUE_SIZE) == 0;
}

void mf_crowd_gather(const mf_crowd *crowd, const mf_kernels *kernels, mf_range places)
{
    const uint32_t *order = crowd->order;
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (size_t i = places.begin; i < places.end; i++) {
        least = (int32_t)order[i] < least ? (int32_t)order[i] : least;
        most = (int32_t)order[i] > most ? (int32_t)order[i] : most;
    }
    mf_range sources = {(uint32_t)least, (uint32_t)most + 1};
    size_t size = (size_t)(places.end - places.begin) * MF_VALUE_SIZE;
    bool is_near = sources.end - sources.begin < 4 * MF_CHUNK;
    const char *sources_of[MF_MAX_COLUMNS];
    char *targets[MF_MAX_COLUMNS];
    uint32_t count = 0;
    for (const mf_column *c = mf_columns; c->lifetime == MF_CARRIED; c++) {
        const char *from = mf_values_at(crowd, c->offset);
        char *to = mf_values_at(crowd, c->offset + TO_SPARE);
        if (from && is_near && is_uniform(from, sources)) {
            memcpy(to + (size_t)places.begin * MF_VALUE_SIZE,
                   from + (size_t)sources.begin * MF_VALUE_SIZE, size);
        } else if (from) {
            sources_of[count] = from;
            targets[count++] = to;
        }
    }
    kernels->gather(&(mf_gather_job){order, count, sources_of, targets}, places);
}

void mf_crowd_swap(mf_crowd *crowd)
{
    mf_agents sorted = crowd->spare;
    crowd->spare = crowd->agents;
    crowd->agents = sorted;
    crowd->id_map_current = crowd->boxes_current = false;
}

mf_crowd mf_crowd_borrow(mf_crowd *crowd, uint32_t count)
{
    crowd->id_map_current = crowd->boxes_current = false;
    mf_crowd other = *crowd;
    mf_crowd_swap(&other);
    other.sums.seen = crowd->sums.touching;
    other.sums.touching = crowd->sums.seen;
    other.count = count;
    return other;
}
