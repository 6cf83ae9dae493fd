/* Turns the settings of groups and zones into the tables that the stages read. */
#include "agents/crowd.h"
#include "agents/relations.h"
#include "geometry/obstacle_set.h"

/* One step of decay covers at least this share of a half-life. */
#define LEAST_HALVINGS 2e-4

/* The strength of each flock rule at a weight of 1, in radians a second. */
#define SEPARATION 2.0F
#define ALIGNMENT 5.5F
#define COHESION 4.5F
#define WANDER 0.65F

/* The flock rules get this share of the turn rate. The rest is kept for fleeing and for walls. */
#define CALM_SHARE 0.5F

/* A turn is stored as a tangent, so the turn of one tick must stay under a right angle. */
#define MAX_TURN_DEGREES 80.0F

static float tangent_of_turn(float degrees)
{
    mf_vec2 direction = mf_direction(mf_min(degrees, MAX_TURN_DEGREES));
    return direction.y / direction.x;
}

static mf_steering_params make_steering_params(const mf_group_def *settings, float normal_speed,
                                               float tick_seconds)
{
    float cosine = mf_direction(0.5F * settings->view_angle).x;
    float turn = mf_min(settings->turn_rate * tick_seconds, MAX_TURN_DEGREES);
    return (mf_steering_params){
        .radius = mf_max(settings->radius, MF_POINT_RADIUS),
        .view_radius = settings->view_radius,
        /* The all-round value is below -1, so that rounding cannot hide a neighbor. */
        .view_cone = settings->view_angle >= 360 ? -2 : cosine * (cosine < 0 ? -cosine : cosine),
        .space = settings->view_radius * mf_min(settings->personal_space, 1),
        .sees_all = settings->max_neighbors == 0 ? 1.0F : 0.0F,
        .separation = SEPARATION * settings->separation,
        .alignment = ALIGNMENT * settings->alignment,
        .cohesion = COHESION * settings->cohesion,
        .wander = WANDER * settings->wander,
        .speed = settings->speed,
        .time_gap = settings->time_gap,
        .normal_speed = normal_speed,
        .acceleration = settings->acceleration * tick_seconds,
        .braking = settings->acceleration * tick_seconds * normal_speed,
        .calm_turn = tangent_of_turn(CALM_SHARE * settings->turn_rate * tick_seconds),
        .sharp_turn = tangent_of_turn(turn),
        .turn_rate = turn * (float)MF_RADIANS_PER_DEGREE / tick_seconds,

    };
}

static mf_group_def apply_effect(const mf_group_def *group, const mf_effect_def *effect)
{
    mf_group_def felt = *group;
    felt.speed *= effect->speed;
    felt.time_gap *= effect->time_gap;
    felt.separation *= effect->separation;
    felt.alignment *= effect->alignment;
    felt.cohesion *= effect->cohesion;
    felt.wander *= effect->wander;
    felt.view_radius *= effect->view_radius;
    felt.view_angle = mf_min(felt.view_angle * effect->view_angle, 360);

    /* Personal space is a share of the view radius, but must not grow when the view does. */
    felt.personal_space *= effect->personal_space / effect->view_radius;
    return felt;
}

mf_decay mf_decay_of(float half_life, float tick_rate)
{
    double half_life_ticks = (double)half_life * (double)tick_rate;
    double period = ceil(half_life_ticks * LEAST_HALVINGS);
    float halvings = (float)(period / half_life_ticks);
    return (mf_decay){(uint32_t)period, halvings, mf_exp2_negative(halvings)};
}

static mf_temperament temperament_of(const mf_world *world, const mf_group_def *def)
{
    float tick_rate = world->def.tick_rate;
    mf_temperament temperament = {
        .def = def,
        .decay = mf_decay_of(def->half_life, tick_rate),
        .hold = mf_ticks_in(def->hold, tick_rate),
        .rest = mf_ticks_in(def->rest, tick_rate),
        .feels_crowds = mf_adds_anything(def->all_crowded),
        .feels_blocks = mf_adds_anything(def->all_blocked),
    };
    for (uint32_t s = 0; s < mf_score_count(world->groups); s++)
        temperament.contagion[s] = mf_is_set(def->all_contagion[s])
                                       ? def->all_contagion[s]
                                       : mf_default_contagion(world->groups, s);
    return temperament;
}

void mf_update_body(mf_world *world, mf_group *group)
{
    if (!world->groups->is_stale)
        return;
    const mf_group_def *def = &group->def;
    group->temperament = temperament_of(world, def);
    group->body = (mf_body_params){
        .radius = mf_dmax((double)def->radius, 2 * mf_margin(mf_extent_of(world))),
        .layer = 1U << def->layer,
        .max_neighbors = (uint32_t)def->max_neighbors,
        .solid = def->solid,
        .reports_contacts = def->reports_contacts,
        .feels_contacts = mf_is_dynamic(world) && mf_adds_anything(def->all_contact),
        .has_goal = mf_is_set(def->goal[0]),
        .goal = {def->goal[0], def->goal[1]},
        .goal_radius = def->goal_radius,
    };
}

static double widest_of(const mf_group *group)
{
    return mf_dmax(group->body.radius, (double)group->top_radius);
}

static void derive_bodies(mf_world *world, mf_group_table *groups)
{
    groups->largest_radius = 0;
    groups->wanted_features = 0;
    groups->has_time_gaps = false;
    groups->limits_neighbors = groups->has_solids = groups->has_own_radii = groups->has_auras =
        false;
    for (uint32_t index = 0; index < groups->count; index++) {
        mf_group *group = &groups->items[index];
        mf_update_body(world, group);
        mf_body_params body = group->body;
        groups->largest_radius = mf_dmax(groups->largest_radius, widest_of(group));
        groups->has_own_radii |= group->top_radius > 0;
        groups->has_auras |= mf_has_aura(&group->def);
        groups->limits_neighbors |= body.max_neighbors > 0;
        groups->has_solids |= body.solid;
        groups->has_time_gaps |= body.solid && group->def.time_gap > 0;
        groups->wanted_features |=
            mf_features_to_move(&group->def) |
            (body.reports_contacts || body.feels_contacts ? MF_FEATURE_CONTACTS : 0U);
    }
}

static void add_body(const mf_group *group, float largest_radius, float tick_rate,
                     mf_steering_params *steering)
{
    steering->layer = group->body.layer;
    steering->body_radius = (float)group->body.radius;
    steering->solid_radius = group->body.solid ? steering->body_radius : 0;
    steering->mass = group->def.mass;
    steering->level = (float)(1 + MF_MAX_PRIORITY - group->def.priority);
    steering->goal = group->body.has_goal ? group->body.goal : (mf_vec2){0, 0};
    steering->goal_radius = group->body.has_goal ? group->body.goal_radius : -1;

    /* These two must do for the largest and the fastest agent of the group. */
    float speed =
        mf_max(steering->speed * (1 + group->def.speed_spread), group->top_speed * steering->haste);
    steering->reach = mf_max(steering->view_radius, mf_max(steering->radius, group->top_radius) +
                                                        mf_max(largest_radius, MF_POINT_RADIUS));
    float feeler = MF_FEELER_RADII * speed / steering->turn_rate;
    steering->wall_range =
        1.1F * mf_max(steering->reach,
                      4 * (float)widest_of(group) + mf_max(feeler, 8 * speed / tick_rate));
}

/* A wave must run through a free flock much faster than its birds fly, or it would never reach
 * those in front. There it is held back only by the time that a dose takes. */
static float contagion_speed_of(const mf_group *group, const mf_group_def *felt)
{
    if (mf_is_set(felt->contagion_speed))
        return felt->contagion_speed;
    bool flocks_freely =
        !group->has_roles && !group->exits && !group->body.has_goal && !group->body.solid;
    return flocks_freely ? 1e9F : mf_max(felt->speed, felt->view_radius / 2);
}

static void derive_steering(const mf_world *world, mf_group_table *groups)
{
    for (uint32_t g = 0; g < groups->count; g++) {
        mf_group *group = &groups->items[g];
        group->reach = group->body.solid
                           ? (float)((double)(MF_AVOIDANCE_RADII + 1) * widest_of(group) +
                                     groups->largest_radius)
                           : 0;
        MF_EACH_STATE (e, groups) {
            mf_group_def felt = apply_effect(&group->def, &group->effects[e]);
            mf_steering_params steering =
                make_steering_params(&felt, group->def.speed, 1 / world->def.tick_rate);
            steering.contagion_speed = contagion_speed_of(group, &felt);
            steering.haste = group->effects[e].speed;
            add_body(group, (float)groups->largest_radius, world->def.tick_rate, &steering);
            steering.reaction = group->effects[e].reaction;
            steering.persistence = group->effects[e].persistence;
            groups->steering_params[mf_archetype(g, e)] = steering;
            group->reach = mf_max(group->reach, steering.reach);
        }
    }
}

void mf_update_params(mf_world *world)
{
    if (!world->groups->is_stale)
        return;
    derive_bodies(world, world->groups);
    derive_steering(world, world->groups);
    mf_derive_relations(world->groups);
    world->groups->is_stale = false;
}

void mf_update_caches(mf_world *world)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_update_params(world);
    mf_obstacles_update(world->obstacles, mf_extent_of(world));
    mf_obstacles_update(world->areas, mf_extent_of(world));
    mf_float_mode_leave(host);
}
