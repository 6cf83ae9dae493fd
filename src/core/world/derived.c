/* Turns the settings of groups and zones into the tables that the stages read. */
#include "emotion/effects.h"
#include "steering/rules.h"
#include "world/state.h"

static mf_manner manner_in(const mf_group_def *group, const mf_effect *effect, float tick_seconds)
{
    mf_group_def felt = *group;
    felt.speed *= effect->speed;
    felt.separation *= effect->separation;
    felt.alignment *= effect->alignment;
    felt.cohesion *= effect->cohesion;
    felt.personal_space *= effect->personal_space;
    return mf_manner_of(&felt, group->speed, tick_seconds);
}

static void derive_manners(mf_world *world)
{
    world->reach = 0;
    for (uint32_t g = 0; g < world->group_count; g++) {
        for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++) {
            mf_manner manner =
                manner_in(&world->groups[g].def, &mf_effects[e], 1 / world->def.tick_rate);
            world->manners[mf_kind(g, (mf_emotion)e)] = manner;
            world->reach = mf_max(world->reach, mf_max(manner.view_radius, 2 * manner.radius));
        }
    }
}

static void derive_open_zones(mf_world *world)
{
    mf_extent extent = mf_extent_of(world);
    world->open_zone_count = 0;
    for (uint32_t z = 0; z < world->zone_count; z++) {
        const mf_zone_def *zone = &world->zones[z].def;
        if (!zone->open)
            continue;
        mf_vec2 center = {zone->position[0], zone->position[1]};
        if (extent.wraps)
            center = (mf_vec2){mf_wrap(center.x, extent.width), mf_wrap(center.y, extent.height)};
        world->open_zones[world->open_zone_count++] =
            (mf_circle_of_emotion){center, zone->radius * zone->radius, zone->emotion};
    }
}

void mf_update_derived(mf_world *world)
{
    if (world->derived_current)
        return;
    derive_manners(world);
    derive_open_zones(world);
    world->derived_current = true;
}
