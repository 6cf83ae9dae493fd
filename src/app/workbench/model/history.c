#include "app/workbench/model/history.h"

#include <stdlib.h>
#include <string.h>

#define SPACING_TICKS 30U

static void drop_from(history *h, uint64_t tick)
{
    while (h->count > 0 && h->checkpoints[h->count - 1].tick >= tick) {
        h->size -= h->checkpoints[--h->count].size;
        free(h->checkpoints[h->count].bytes);
    }
}

void history_clear(history *h)
{
    drop_from(h, 0);
    free(h->checkpoints);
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
        h->size -= h->checkpoints[dropped].size;
        free(h->checkpoints[dropped].bytes);
    }
    h->count -= dropped;
    if (dropped > 0)
        memmove(h->checkpoints, h->checkpoints + dropped, h->count * sizeof *h->checkpoints);
    if (h->count == h->capacity) {
        checkpoint *grown = realloc(h->checkpoints, (2 * (size_t)h->capacity + 64) * sizeof *grown);
        if (!grown)
            return false;
        h->checkpoints = grown;
        h->capacity = 2 * h->capacity + 64;
    }
    return size <= h->budget;
}

void history_save(history *h, mf_world *world)
{
    uint64_t tick = mf_world_tick(world);
    h->latest = tick > h->latest ? tick : h->latest;
    if (h->budget == 0 || (!h->is_changed && h->count > 0 &&
                           tick < h->checkpoints[h->count - 1].tick + SPACING_TICKS))
        return;
    drop_from(h, tick);
    checkpoint now = {tick, NULL, mf_world_snapshot_size(world), h->is_changed};
    now.bytes = make_room(h, now.size) ? malloc(now.size) : NULL;
    h->is_changed = false;
    if (!now.bytes || mf_world_save(world, now.bytes, now.size, NULL, NULL) != MF_OK) {
        free(now.bytes);
        drop_from(h, 0); /* the earlier ones might not lead here */
        return;
    }
    h->checkpoints[h->count++] = now;
    h->size += now.size;
}

static const checkpoint *last_until(const history *h, uint64_t tick)
{
    uint32_t count = h->count;
    while (count > 0 && h->checkpoints[count - 1].tick > tick)
        count--;
    return count > 0 ? &h->checkpoints[count - 1] : NULL;
}

const checkpoint *history_after_step(history *h, const mf_world *world)
{
    uint64_t tick = mf_world_tick(world);
    const checkpoint *m = last_until(h, tick);
    h->latest = tick > h->latest ? tick : h->latest;
    return m && m->tick == tick && m->has_changes ? m : NULL;
}

uint64_t history_earliest(const history *h, const mf_world *world)
{
    return h->count > 0 ? h->checkpoints[0].tick : mf_world_tick(world);
}

const checkpoint *history_nearest(const history *h, const mf_world *world, uint64_t tick)
{
    const checkpoint *m = last_until(h, tick);
    uint64_t now = mf_world_tick(world);
    return m && (now > tick || now < m->tick) ? m : NULL;
}
