/* The view is what stages and queries are handed in place of the whole world: the agents' columns,
 * their parameters, the grid and the obstacles. */
#ifndef MF_AGENTS_VIEW_H
#define MF_AGENTS_VIEW_H

#include "agents/relations.h"
#include "agents/traits.h"
#include "geometry/shape_query.h"

typedef struct mf_crowd_view {
    const mf_obstacle_set *obstacles, *areas;
    const mf_grid *grid;
    const mf_steering_params *steering_params;
    const mf_group *groups;
    const mf_group_table *group_table;
    const mf_own_values *own;
    mf_extent extent;
    mf_bodies bodies;
    mf_flee_states fleeing;
    mf_motions motions;
    mf_path_states paths;  /* NULL if nobody has had a goal */
    const uint32_t *focus; /* 1 more than the id of each agent's target; NULL without roles */
    uint32_t *stance;      /* NULL without roles */
    mf_jams jams;          /* NULL if no group has been solid */
    mf_solver_columns solver;
    float *turn;
    double seconds; /* the length of a tick */
    double largest_radius;
    uint64_t tick;
} mf_crowd_view;

static inline mf_crowd_view mf_view_of(const mf_world *world)
{
    const mf_agents *agents = &world->crowd->agents;
    mf_crowd_view view = {
        .obstacles = world->obstacles,
        .areas = world->areas,
        .grid = &world->crowd->grid,
        .steering_params = world->groups->steering_params,
        .groups = world->groups->items,
        .group_table = world->groups,
        .own = &agents->own,
        .extent = mf_extent_of(world),
        .bodies = agents->bodies,
        .fleeing = agents->fleeing,
        .motions = agents->motions,
        .paths = agents->paths,
        .focus = world->crowd->has_focus ? world->crowd->focus : NULL,
        .seconds = 1 / (double)world->def.tick_rate,
        .stance = world->crowd->has_focus ? world->crowd->stance : NULL,
        .jams = agents->jams,
        .solver = world->crowd->solver,
        .turn = world->crowd->turn,
        .largest_radius = world->groups->largest_radius,
        .tick = world->tick,
    };
    view.solver.position = world->crowd->spare.bodies.position;
    return view;
}

static inline mf_group_id mf_group_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_archetype_group(crowd->bodies.archetype[agent]);
}

static inline const mf_steering_params *mf_steering_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return &crowd->steering_params[crowd->bodies.archetype[agent] & MF_ARCHETYPE_INDEX];
}

static inline const mf_body_params *mf_body_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return &crowd->groups[mf_group_of(crowd, agent)].body;
}

/* Never less than twice the world's margin. */
static inline double mf_radius_of(const mf_crowd_view *crowd, uint32_t agent)
{
    if (!mf_owns(crowd->own, MF_OWN_RADIUS, agent))
        return mf_body_of(crowd, agent)->radius;
    return mf_dmax((double)crowd->own->values[MF_OWN_RADIUS][agent], 2 * mf_margin(crowd->extent));
}

static inline float mf_mass_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_body_value(crowd->own, MF_OWN_MASS, agent, mf_steering_of(crowd, agent)->mass);
}

/* The speed of an agent when it is calm, and with its present emotion. */
static inline float mf_normal_speed_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_body_value(crowd->own, MF_OWN_SPEED, agent,
                         mf_steering_of(crowd, agent)->normal_speed);
}

static inline float mf_speed_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_normal_speed_of(crowd, agent) * mf_steering_of(crowd, agent)->haste;
}

static inline mf_query_filter mf_body_filter(const mf_crowd_view *crowd, uint32_t agent)
{
    return (mf_query_filter){crowd->obstacles, mf_radius_of(crowd, agent),
                             .layer = mf_body_of(crowd, agent)->layer};
}

/* Returns the filter for a line of sight, which has no thickness. */
static inline mf_query_filter mf_sight_filter(const mf_crowd_view *crowd, uint32_t agent)
{
    mf_query_filter sight = mf_body_filter(crowd, agent);
    sight.is_sight = true;
    sight.radius = 1e-6;
    return sight;
}

/* These return whether a direction is within the angle of view, for a given heading or an agent's
 * own. */
static inline bool mf_is_in_cone(const mf_steering_params *steering, mf_vec2d heading,
                                 mf_vec2d delta)
{
    double ahead = mf_dot(delta, heading);
    return (double)steering->view_cone * mf_dot(delta, delta) <= ahead * fabs(ahead);
}

static inline bool mf_faces(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d delta)
{
    return mf_is_in_cone(mf_steering_of(crowd, agent), mf_load_vec2d(crowd->bodies.heading, agent),
                         delta);
}

static inline bool mf_is_hidden(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d delta)
{
    mf_query_filter sight = mf_sight_filter(crowd, agent);
    return mf_has_obstacles(crowd->obstacles) &&
           mf_sweep(&sight, mf_load_vec2d(crowd->bodies.position, agent), delta, NULL);
}

static inline bool mf_has_flag(const mf_crowd_view *crowd, uint32_t agent, uint32_t any_of)
{
    return (crowd->motions.flags[agent] & any_of) != 0;
}

static inline void mf_set_flag(const mf_crowd_view *crowd, uint32_t agent, uint32_t flags, bool on)
{
    uint32_t *word = &crowd->motions.flags[agent];
    *word = on ? *word | flags : *word & ~flags;
}

/* Returns whether an agent shows an emotion that makes it flee. */
static inline bool mf_is_frightened(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_archetype_emotion(crowd->bodies.archetype[agent]) != MF_NATURE &&
           mf_steering_of(crowd, agent)->reaction == MF_REACTION_FLEE;
}

/* Returns whether an agent is fleeing or charging. */
static inline bool mf_is_running(const mf_crowd_view *crowd, uint32_t agent)
{
    return crowd->fleeing.seconds_left && crowd->fleeing.seconds_left[agent] > 0;
}

/* Returns whether an agent is heading for a goal or resting at one. Fleeing overrides a goal. */
static inline bool mf_follows_goal(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_has_flag(crowd, agent, MF_HAS_GOAL) &&
           (!mf_is_running(crowd, agent) || mf_has_flag(crowd, agent, MF_DRIVEN));
}

static inline bool mf_heads_for_exit(const mf_crowd_view *crowd, uint32_t agent)
{
    return crowd->paths.exit && crowd->paths.exit[agent];
}

static inline mf_vec2d mf_delta_to_waypoint(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, agent),
                    mf_load_vec2d(crowd->paths.waypoint, agent));
}

/* Returns the length of the rest of an agent's path. */
static inline double mf_remaining_distance(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_length(mf_delta_to_waypoint(crowd, agent)) +
           (double)crowd->paths.remaining_length[agent];
}

static inline mf_group *mf_group_at(const mf_world *world, uint32_t agent)
{
    return &world->groups->items[mf_archetype_group(world->crowd->agents.bodies.archetype[agent])];
}

#endif
