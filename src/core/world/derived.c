/* Turns the settings of groups and zones into the tables that the stages read. */
#include "emotion/causes.h"
#include "emotion/effects.h"
#include "steering/rules.h"
#include "steering/touch.h"
#include "world/state.h"

#include <string.h>

static void derive_manners(mf_world *world)
{
    world->reach = 0;
    world->longest_reaction = 0;
    for (uint32_t g = 0; g < world->group_count; g++) {
        for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++) {
            const mf_group *group = &world->groups[g];
            mf_group_def felt = mf_apply_effect(&group->def, &group->effects[e]);
            mf_manner manner = mf_manner_of(&felt, group->def.speed, 1 / world->def.tick_rate);
            manner.layer = 1U << group->def.layer;
            manner.reaction = group->effects[e].reaction;
            manner.persistence = group->effects[e].persistence;
            if (manner.reaction != MF_REACTION_NONE)
                world->longest_reaction = mf_max_u32(
                    world->longest_reaction,
                    (uint32_t)mf_min(1.001F * manner.persistence * world->def.tick_rate + 2, 4e9F));
            manner.is_predator = MF_HAS(group->cast, PREDATOR);
            memset(manner.quarry, 0xff, sizeof manner.quarry);
            if (manner.is_predator || MF_HAS(group->cast, GUARD))
                memcpy(manner.quarry,
                       manner.is_predator ? group->cast->predator.prey : group->cast->guard.targets,
                       sizeof manner.quarry);
            world->manners[mf_kind(g, (mf_emotion)e)] = manner;
            world->reach = mf_max(world->reach, mf_max(manner.view_radius, 2 * manner.radius));
        }
    }
}

/* How far the grid must reach for bodies to find all that they can touch in a tick. */
static float reach_of_bodies(const mf_world *world, uint32_t group)
{
    double radius = world->builds[group].radius;
    double step = 2 * radius;
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
        step = mf_most(step, (double)(world->manners[mf_kind(group, (mf_emotion)e)].speed /
                                      world->def.tick_rate));
    return (float)(MF_TOUCH_RATIO * (radius + world->largest_radius) + 2 * step +
                   8 * mf_margin(mf_extent_of(world)));
}

static void derive_builds(mf_world *world)
{
    double smallest = HUGE_VAL;
    world->largest_radius = 0;
    world->wanted_features = 0;
    world->limits_neighbors = world->has_solids = false;
    for (uint32_t g = 0; g < world->group_count; g++) {
        const mf_group_def *def = &world->groups[g].def;
        mf_build build = {
            .radius = mf_most((double)def->radius, 2 * mf_margin(mf_extent_of(world))),
            .layer = 1U << def->layer,
            .max_neighbors = (uint32_t)def->max_neighbors,
            .solid = def->solid,
            .reports_contacts = def->reports_contacts,
            .feels_contacts = mf_is_dynamic(world) && mf_adds_anything(def->contact),
            .has_goal = mf_is_set(def->goal[0]),
            .goal = {def->goal[0], def->goal[1]},
            .goal_radius = def->goal_radius,
        };
        world->builds[g] = build;
        smallest = mf_least(smallest, build.radius);
        world->largest_radius = mf_most(world->largest_radius, build.radius);
        world->limits_neighbors |= build.max_neighbors > 0;
        world->has_solids |= build.solid;
        world->wanted_features |=
            (build.solid || build.has_goal ? MF_FEATURE_MOTION : 0U) |
            (build.has_goal ? MF_FEATURE_JOURNEYS : 0U) |
            (build.reports_contacts || build.feels_contacts ? MF_FEATURE_CONTACTS : 0U);
    }
    world->corners_counted &= smallest == world->smallest_radius;
    world->smallest_radius = smallest;
    for (uint32_t g = 0; g < world->group_count; g++)
        if (world->builds[g].solid || world->wanted_features & MF_FEATURE_CONTACTS)
            world->reach = mf_max(world->reach, reach_of_bodies(world, g));
}

static void derive_temperaments(mf_world *world)
{
    for (uint32_t g = 0; g < world->group_count; g++)
        world->temperaments[g] = mf_temperament_of(&world->groups[g].def, world->def.tick_rate);
    for (uint32_t g = 0; g < world->group_count; g++) {
        const mf_manner *manner = &world->manners[mf_kind(g, MF_NATURE)];
        world->temperaments[g].is_feared |= manner->is_predator;
        for (uint32_t i = 0; i < MF_GROUP_LIST; i++) {
            if (manner->feared[i] < world->group_count)
                world->temperaments[manner->feared[i]].is_feared = true;
            if (manner->is_predator && manner->quarry[i] < world->group_count)
                world->builds[manner->quarry[i]].is_prey = true;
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
            (mf_open_zone){center,
                           zone->radius * zone->radius,
                           zone->emotion,
                           !mf_is_set(zone->adds[0]),
                           {zone->adds[0], zone->adds[1], zone->adds[2], zone->adds[3]}};
    }
}

void mf_update_derived(mf_world *world)
{
    if (world->derived_current)
        return;
    derive_manners(world);
    derive_builds(world);
    derive_temperaments(world);
    derive_open_zones(world);
    world->derived_current = true;
}

void mf_settle(mf_world *world)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_update_derived(world);
    mf_terrain_update(&world->terrain, mf_extent_of(world));
    mf_float_mode_leave(host);
}
