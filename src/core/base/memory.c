#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void *mf_allocate(const mf_allocator *allocator, size_t count, size_t item_size)
{
    if (count == 0)
        count = 1;
    if (count > SIZE_MAX / item_size)
        return NULL;
    if (!allocator->allocate)
        return calloc(count, item_size);
    void *memory = allocator->allocate(count * item_size, allocator->context);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void mf_release(const mf_allocator *allocator, void *memory)
{
    if (!allocator->release)
        free(memory);
    else if (memory)
        allocator->release(memory, allocator->context);
}

void *mf_grow(const mf_allocator *allocator, void *items, uint32_t *capacity, uint32_t needed,
              size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    uint32_t roomy = *capacity < UINT32_MAX / 2 ? 2 * *capacity : UINT32_MAX;
    uint32_t grown = needed > roomy ? needed : roomy;
    void *moved = mf_allocate(allocator, grown, item_size);
    if (!moved)
        return NULL;
    if (items)
        memcpy(moved, items, *capacity * item_size);
    mf_release(allocator, items);
    *capacity = grown;
    return moved;
}

mf_status mf_check_size(const char *name, size_t size, size_t least, mf_error *error)
{
    if (size >= least)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "%s is %zu; it must be the size of the struct, which is at least %zu", name,
                   size, least);
}

void mf_export_struct(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
}

void mf_export_def(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    if (!theirs || their_size < sizeof(size_t))
        return;
    memset(theirs, 0, their_size);
    mf_export_struct(theirs, their_size, ours, our_size);
    memcpy(theirs, &their_size, sizeof their_size);
}

mf_status mf_import_def(void *ours, size_t our_size, const void *theirs, const char *type,
                        mf_error *error)
{
    if (!theirs)
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is NULL", type);
    size_t their_size = 0;
    memcpy(&their_size, theirs, sizeof their_size);
    if (their_size <= sizeof(size_t) || their_size > our_size)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "%s.struct_size is %zu: call %s_init(&def, sizeof def) first", type,
                       their_size, type);
    memcpy(ours, theirs, their_size);
    memcpy(ours, &our_size, sizeof our_size);
    return MF_OK;
}
