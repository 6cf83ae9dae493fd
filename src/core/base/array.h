/* Growable arrays. Start with {0}, and free with mf_release(allocator, array.at). */
#ifndef MF_BASE_ARRAY_H
#define MF_BASE_ARRAY_H

#include "base/memory.h"

#include <string.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `type` is a type */
#define MF_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *at;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

/* `items` is the address of the array's pointer. */
static inline bool mf_reserve_items(const mf_allocator *allocator, void *items, uint32_t *capacity,
                                    uint64_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    void *at = NULL;
    memcpy(&at, items, sizeof at);
    at = needed < UINT32_MAX / 4 ? mf_grow(allocator, at, capacity, (uint32_t)needed, item_size)
                                 : NULL;
    if (at)
        memcpy(items, &at, sizeof at);
    return at != NULL;
}

/* These two are false if there is no memory, and the array is then as it was. */
#define MF_RESERVE(allocator, array, needed)                                                       \
    mf_reserve_items(allocator, &(array).at, &(array).capacity, needed, sizeof *(array).at)
#define MF_PUSH(allocator, array, ...)                                                             \
    (MF_RESERVE(allocator, array, (array).count + 1ULL) &&                                         \
     ((array).at[(array).count++] = (__VA_ARGS__), true))

#endif
