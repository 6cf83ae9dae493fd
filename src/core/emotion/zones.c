#include "emotion/zones.h"

void mf_find_zones(const mf_open_zones *set, mf_vectors position, mf_range block,
                   const mf_open_zone *inside[MF_ZONE_BLOCK], mf_zone_visitor *add, void *context)
{
    mf_box box = {mf_vector_at(position, block.begin), mf_vector_at(position, block.begin)};
    for (uint32_t i = block.begin; i < block.end; i++) {
        box = mf_box_around(box, mf_vector_at(position, i));
        inside[i - block.begin] = NULL;
    }
    for (uint32_t z = 0; z < set->count; z++) {
        const mf_open_zone *zone = &set->zones[z];
        if (mf_box_distance_squared(set->extent, box, zone->center) >= zone->radius_squared)
            continue;
        for (uint32_t i = block.begin; i < block.end; i++) {
            mf_vec2 offset = mf_offset(set->extent, zone->center, mf_vector_at(position, i));
            if (mf_length_squared(offset) >= zone->radius_squared)
                continue;
            if (zone->excites)
                inside[i - block.begin] = zone;
            else if (add)
                add(context, i, zone);
        }
    }
}
