#include "emotion/zone_overlap.h"

#include <string.h>

/* Coordinates are never below 0, so their bits sort as they do. The compiler can vectorize the
 * comparison of those integers. */
static void bound(const float *coordinates, mf_range block, float *low, float *high)
{
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (size_t i = block.begin; i < block.end; i++) {
        int32_t bits = 0;
        memcpy(&bits, &coordinates[i], sizeof bits);
        least = bits < least ? bits : least;
        most = bits > most ? bits : most;
    }
    memcpy(low, &least, sizeof least);
    memcpy(high, &most, sizeof most);
}

/* Sets `marks` to `mark` for the agents inside a zone. The loop has no branch, so it is
 * vectorized. */
static void mark_inside(mf_extent extent, const mf_open_zone *zone, const float *restrict x,
                        const float *restrict y, size_t count, uint32_t mark,
                        uint32_t *restrict marks)
{
    mf_vec2 side =
        extent.wraps ? (mf_vec2){extent.width, extent.height} : (mf_vec2){INFINITY, INFINITY};
    mf_vec2 center = zone->center;
    float radius_squared = zone->radius_squared;
    for (size_t i = 0; i < count; i++) {
        mf_vec2 apart = {fabsf(x[i] - center.x), fabsf(y[i] - center.y)};
        apart = (mf_vec2){mf_min(apart.x, side.x - apart.x), mf_min(apart.y, side.y - apart.y)};
        marks[i] = mf_length_squared(apart) < radius_squared ? mark : marks[i];
    }
}

bool mf_find_zones(const mf_open_zones *set, mf_vec2_column position, mf_range block,
                   uint32_t inside[MF_ZONE_BLOCK], mf_zone_visitor *add, void *context)
{
    memset(inside, 0, MF_ZONE_BLOCK * sizeof *inside);
    if (set->count == 0)
        return false;
    mf_box box;
    bound(position.x, block, &box.low.x, &box.high.x);
    bound(position.y, block, &box.low.y, &box.high.y);
    uint32_t count = block.end - block.begin;
    bool is_near = false;
    for (uint32_t z = 0; z < set->count; z++) {
        const mf_open_zone *zone = &set->zones[z];
        float gap =
            mf_gap(zone->center.y, box.low.y, box.high.y, set->extent.height, set->extent.wraps);
        if (gap * gap >= zone->radius_squared ||
            mf_box_distance_squared(set->extent, box, zone->center) >= zone->radius_squared)
            continue;
        uint32_t added[MF_ZONE_BLOCK];
        if (!zone->excites)
            memset(added, 0, sizeof added);
        mark_inside(set->extent, zone, position.x + block.begin, position.y + block.begin, count,
                    z + 1, zone->excites ? inside : added);
        is_near |= zone->excites;
        for (uint32_t i = 0; !zone->excites && add && i < count; i++)
            if (added[i])
                add(context, block.begin + i, zone);
    }
    return is_near;
}
