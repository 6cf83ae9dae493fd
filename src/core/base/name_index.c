#include "base/name_index.h"

#include "base/random.h"

#include <string.h>

static uint32_t first_slot(const mf_name_index *index, const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = mf_mix(hash, (unsigned char)*name);
    return mf_random_below(hash, index->size);
}

void mf_names_add(mf_name_index *index, const char *name, uint32_t id)
{
    uint32_t slot = first_slot(index, name);
    while (index->slots[slot] != 0 && index->slots[slot] != id + 1)
        slot = (slot + 1) % index->size;
    index->used += index->slots[slot] == 0;
    index->slots[slot] = id + 1;
}

bool mf_names_reserve(mf_name_index *index, const mf_allocator *allocator, mf_name_getter *name_of,
                      const void *owner)
{
    if (index->used < index->size / 2)
        return true;
    mf_name_index grown = {.size = 16};
    for (uint32_t s = 0; s < index->size; s++)
        grown.size += index->slots[s] && name_of(owner, index->slots[s] - 1) ? 4 : 0;
    grown.slots = mf_allocate(allocator, grown.size, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (uint32_t s = 0; s < index->size; s++) {
        const char *name = index->slots[s] ? name_of(owner, index->slots[s] - 1) : NULL;
        if (name)
            mf_names_add(&grown, name, index->slots[s] - 1);
    }
    mf_release(allocator, index->slots);
    *index = grown;
    return true;
}

bool mf_names_find(const mf_name_index *index, mf_name_getter *name_of, const void *owner,
                   const char *name, uint32_t *id)
{
    for (uint32_t slot = first_slot(index, name); index->size > 0 && index->slots[slot] != 0;
         slot = (slot + 1) % index->size) {
        const char *other = name_of(owner, index->slots[slot] - 1);
        if (other && strcmp(other, name) == 0) {
            *id = index->slots[slot] - 1;
            return true;
        }
    }
    return false;
}
