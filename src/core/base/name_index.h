/* A hash table from names to ids, with linear probing. It holds no text, and asks its owner for the
 * name of an id. So an id that was removed or renamed needs no call: it no longer matches. */
#ifndef MF_BASE_NAME_INDEX_H
#define MF_BASE_NAME_INDEX_H

#include "base/memory.h"

/* Returns NULL if the id has no name now. */
typedef const char *mf_name_getter(const void *owner, uint32_t id);

/* Start with {0}, and release `slots` at the end. */
typedef struct mf_name_index {
    uint32_t *slots; /* 1 more than an id, or 0 */
    uint32_t used, size;
} mf_name_index;

/* Makes room for one more name. Returns false if there is no memory. */
bool mf_names_reserve(mf_name_index *index, const mf_allocator *allocator, mf_name_getter *name_of,
                      const void *owner);

void mf_names_add(mf_name_index *index, const char *name, uint32_t id);

bool mf_names_find(const mf_name_index *index, mf_name_getter *name_of, const void *owner,
                   const char *name, uint32_t *id);

#endif
