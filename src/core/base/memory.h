/* Memory from the host's allocator, and copying structs to and from the caller. */
#ifndef MF_BASE_MEMORY_H
#define MF_BASE_MEMORY_H

#include "moodflock/world.h"

/* NULL functions stand for malloc and free. */
typedef struct mf_allocator {
    mf_allocate_fn *allocate;
    mf_release_fn *release;
    void *context;
} mf_allocator;

/* Returns zeroed memory for `count` items, or NULL. */
void *mf_allocate(const mf_allocator *allocator, size_t count, size_t item_size);

void mf_release(const mf_allocator *allocator, void *memory);

/* Returns `items` with room for `needed` of them, moved if it had to grow. On failure returns
 * NULL and leaves `items` as they were. */
void *mf_grow(const mf_allocator *allocator, void *items, uint32_t *capacity, uint32_t needed,
              size_t item_size);

/* `name` is the argument's name, for the error message. */
mf_status mf_check_size(const char *name, size_t size, size_t least, mf_error *error);

/* Copies our struct into a caller's, which may be shorter or longer. */
void mf_export_struct(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* Does the same for a def, whose first field is its size. */
void mf_export_def(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* Copies a caller's def over `ours`, which holds the defaults. `type` is for the message. */
mf_status mf_import_def(void *ours, size_t our_size, const void *theirs, const char *type,
                        mf_error *error);

#endif
