/* Turns the settings of groups and zones into the tables that the stages read. */
#include "emotion/causes.h"
#include "emotion/effects.h"
#include "steering/rules.h"
#include "steering/touch.h"
#include "world/state.h"

#include <string.h>

static void derive_steering(mf_world *world)
{
    world->reach = 0;
    world->longest_reaction = 0;
    for (uint32_t g = 0; g < world->group_count; g++) {
        for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++) {
            const mf_group *group = &world->groups[g];
            mf_group_def felt = mf_apply_effect(&group->def, &group->effects[e]);
            mf_steering_params steering =
                mf_make_steering_params(&felt, group->def.speed, 1 / world->def.tick_rate);
            steering.layer = 1U << group->def.layer;
            steering.reaction = group->effects[e].reaction;
            steering.persistence = group->effects[e].persistence;
            if (steering.reaction != MF_REACTION_NONE)
                world->longest_reaction =
                    mf_max_u32(world->longest_reaction,
                               (uint32_t)mf_min(
                                   1.001F * steering.persistence * world->def.tick_rate + 2, 4e9F));
            steering.is_predator = MF_HAS(group->roles, PREDATOR);
            memset(steering.hunted, 0xff, sizeof steering.hunted);
            if (steering.is_predator || MF_HAS(group->roles, GUARD))
                memcpy(steering.hunted,
                       steering.is_predator ? group->roles->predator.prey
                                            : group->roles->guard.targets,
                       sizeof steering.hunted);
            world->steering_params[mf_archetype(g, (mf_emotion)e)] = steering;
            world->reach = mf_max(world->reach, mf_max(steering.view_radius, 2 * steering.radius));
        }
    }
}

/* How far the grid must reach for bodies to find all that they can touch in a tick. */
static float reach_of_bodies(const mf_world *world, uint32_t group)
{
    double radius = world->body_params[group].radius;
    double step = 2 * radius;
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
        step = mf_dmax(step,
                       (double)(world->steering_params[mf_archetype(group, (mf_emotion)e)].speed /
                                world->def.tick_rate));
    return (float)(MF_TOUCH_RATIO * (radius + world->largest_radius) + 2 * step +
                   8 * mf_margin(mf_extent_of(world)));
}

static void derive_bodies(mf_world *world)
{
    double smallest = HUGE_VAL;
    world->largest_radius = 0;
    world->wanted_features = 0;
    world->limits_neighbors = world->has_solids = false;
    for (uint32_t g = 0; g < world->group_count; g++) {
        const mf_group_def *def = &world->groups[g].def;
        mf_body_params body = {
            .radius = mf_dmax((double)def->radius, 2 * mf_margin(mf_extent_of(world))),
            .layer = 1U << def->layer,
            .max_neighbors = (uint32_t)def->max_neighbors,
            .solid = def->solid,
            .reports_contacts = def->reports_contacts,
            .feels_contacts = mf_is_dynamic(world) && mf_adds_anything(def->contact),
            .has_goal = mf_is_set(def->goal[0]),
            .goal = {def->goal[0], def->goal[1]},
            .goal_radius = def->goal_radius,
        };
        world->body_params[g] = body;
        smallest = mf_dmin(smallest, body.radius);
        world->largest_radius = mf_dmax(world->largest_radius, body.radius);
        world->limits_neighbors |= body.max_neighbors > 0;
        world->has_solids |= body.solid;
        world->wanted_features |=
            (body.solid || body.has_goal ? MF_FEATURE_MOTION : 0U) |
            (body.has_goal ? MF_FEATURE_PATHS : 0U) |
            (body.reports_contacts || body.feels_contacts ? MF_FEATURE_CONTACTS : 0U);
    }
    world->corners_counted &= smallest == world->smallest_radius;
    world->smallest_radius = smallest;
    for (uint32_t g = 0; g < world->group_count; g++)
        if (world->body_params[g].solid || world->wanted_features & MF_FEATURE_CONTACTS)
            world->reach = mf_max(world->reach, reach_of_bodies(world, g));
}

static void derive_temperaments(mf_world *world)
{
    for (uint32_t g = 0; g < world->group_count; g++)
        world->temperaments[g] = mf_temperament_of(&world->groups[g].def, world->def.tick_rate);
    for (uint32_t g = 0; g < world->group_count; g++) {
        const mf_steering_params *steering = &world->steering_params[mf_archetype(g, MF_NATURE)];
        world->temperaments[g].is_feared |= steering->is_predator;
        for (uint32_t i = 0; i < MF_GROUP_LIST; i++) {
            if (steering->feared[i] < world->group_count)
                world->temperaments[steering->feared[i]].is_feared = true;
            if (steering->is_predator && steering->hunted[i] < world->group_count)
                world->body_params[steering->hunted[i]].is_prey = true;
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
    derive_steering(world);
    derive_bodies(world);
    derive_temperaments(world);
    derive_open_zones(world);
    world->derived_current = true;
}

void mf_update_caches(mf_world *world)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_update_derived(world);
    mf_obstacles_update(&world->obstacles, mf_extent_of(world));
    mf_float_mode_leave(host);
}
