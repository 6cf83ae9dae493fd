/* Saves checkpoints within a memory budget, and finds them again. */
#include "app/workbench/model/history.h"

#include <stdlib.h>
#include <string.h>

#define SPACING_TICKS 30U

static void drop_from(history *h, uint64_t tick)
{
    while (h->count > 0 && h->at[h->count - 1].tick >= tick) {
        h->size -= h->at[--h->count].size;
        free(h->at[h->count].bytes);
    }
}

void history_clear(history *h)
{
    drop_from(h, 0);
    free(h->at);
    *h = (history){.budget = h->budget};
}

void history_note_change(history *h, const mf_world *world)
{
    h->latest = mf_world_tick(world);
    h->is_changed = true;
    drop_from(h, h->latest + 1);
}

static bool make_room(history *h, size_t size)
{
    uint32_t dropped = 0;
    for (; dropped < h->count && h->size + size > h->budget; dropped++) {
        h->size -= h->at[dropped].size;
        free(h->at[dropped].bytes);
    }
    h->count -= dropped;
    if (dropped > 0)
        memmove(h->at, h->at + dropped, h->count * sizeof *h->at);
    if (h->count == h->capacity) {
        checkpoint *grown = realloc(h->at, (2 * (size_t)h->capacity + 64) * sizeof *grown);
        if (!grown)
            return false;
        h->at = grown;
        h->capacity = 2 * h->capacity + 64;
    }
    return size <= h->budget;
}

void history_save(history *h, mf_world *world)
{
    uint64_t tick = mf_world_tick(world);
    h->latest = tick > h->latest ? tick : h->latest;
    if (h->budget == 0 ||
        (!h->is_changed && h->count > 0 && tick < h->at[h->count - 1].tick + SPACING_TICKS))
        return;
    drop_from(h, tick);
    checkpoint now = {tick, NULL, mf_world_snapshot_size(world), h->is_changed};
    now.bytes = make_room(h, now.size) ? malloc(now.size) : NULL;
    h->is_changed = false;
    if (!now.bytes || mf_world_save(world, now.bytes, now.size, NULL, NULL) != MF_OK) {
        free(now.bytes);
        drop_from(h, 0); /* stepping from an earlier one might not lead to this state */
        return;
    }
    h->at[h->count++] = now;
    h->size += now.size;
}

const checkpoint *history_find(const history *h, uint64_t tick)
{
    uint32_t count = h->count;
    while (count > 0 && h->at[count - 1].tick > tick)
        count--;
    return count > 0 ? &h->at[count - 1] : NULL;
}

uint64_t history_earliest(const history *h, const mf_world *world)
{
    return h->count > 0 ? h->at[0].tick : mf_world_tick(world);
}
