/* The columns of a world that has obstacles, solid bodies, goals or knocks, and what every stage
 * that works on them is handed. */
#ifndef MF_KERNELS_MOTION_H
#define MF_KERNELS_MOTION_H

#include "kernels/kernels.h"
#include "space/terrain.h"

typedef enum mf_agent_flag {
    MF_PLACED = 1 << 0,  /* or come upon by an obstacle, so perhaps inside one */
    MF_PUSHED = 1 << 1,  /* by an obstacle, in this tick */
    MF_CRUSHED = 1 << 2, /* and not yet free */
    MF_CROWDED = 1 << 3, /* by other solid bodies, so it steps sideways without turning first */
    MF_HAS_GOAL = 1 << 4,
    MF_OWN_GOAL = 1 << 5, /* and not its group's */
    MF_NEW_GOAL = 1 << 6,
    MF_ARRIVED = 1 << 7,
    MF_STOPPED = 1 << 8,          /* it has stopped for good, unless it is pushed off its place */
    MF_STOPPED_INSIDE = 1 << 9,   /* the goal's radius, and will go back in */
    MF_NEXT_TO_STOPPED = 1 << 10, /* it touches one who has settled at the same goal */
    MF_UNREACHABLE = 1 << 11,     /* its goal cannot be reached */
    MF_NEEDS_ROUTE = 1 << 12,     /* it sees nothing to head for, and asks for a route */
    MF_ROUTE_OUTDATED = 1 << 13,  /* it follows a route, and asks for a newer one */
    MF_HAD_ROUTE = 1 << 14,       /* to this goal, and will not give it up at once */

    /* Events to be reported. */
    MF_REPORT_ARRIVED = 1 << 15,
    MF_REPORT_UNREACHABLE = 1 << 16,
    MF_REPORT_CRUSHED = 1 << 17,

    /* A count: how often it has gone back to its place with no rest between. */
    MF_ONE_RETURN = 1 << 18,
    MF_RETURNS = 15 << 18,

    MF_HAS_REQUEST = 1 << 22, /* its role decides where it goes, and not its group's goal */
    MF_ROUTE_ONLY =
        1 << 23,            /* its goal only finds the way for its role: it does not arrive there */
    MF_DRIVEN = 1 << 24,    /* by the host, so it is not courteous */
    MF_FOLLOWING = 1 << 25, /* a leader, who must go first */
    MF_LEADING = 1 << 26,
    MF_IN_FORMATION = 1 << 27 /* it goes straight for its slot, and those nearer theirs make way */
} mf_agent_flag;

/* A body that is held up says where it wants to go, and with what right. */
typedef struct mf_yield_requests {
    mf_vec2_column step; /* 0 if it is not held up */
    uint32_t *priority;  /* that it has taken over from another, or MF_OWN_PRIORITY; the lower goes
                            first */
} mf_yield_requests;

#define MF_OWN_PRIORITY 0U
#define MF_TOP_PRIORITY 1U /* of a body that must get out of something */

typedef struct mf_motions {
    mf_vec2_column velocity; /* of the last step, which may differ from heading and speed */
    mf_vec2_column knock;
    mf_yield_requests yield_requests;
    uint32_t *flags;
} mf_motions;

typedef struct mf_path_states {
    mf_vec2_column goal;
    float *goal_radius;
    mf_vec2_column waypoint;
    float *remaining_length; /* from the waypoint to the end of the route */
    uint32_t *route, *corner;
    float *best_distance; /* the nearest that it has been to the end */
    float *stuck_time;    /* seconds since then */
} mf_path_states;

/* What a group's agents have in common as bodies. */
typedef struct mf_body_params {
    double radius;  /* never less than the world's margin */
    uint32_t layer; /* as a bit */
    uint32_t max_neighbors;
    bool solid, reports_contacts, feels_contacts, has_goal, is_prey;
    mf_vec2 goal;
    float goal_radius;
} mf_body_params;

typedef struct mf_crowd_view {
    const mf_obstacle_set *obstacles;
    const mf_grid *grid;
    const mf_steering_params *steering_params;
    const mf_body_params *body_params; /* by group */
    mf_extent extent;
    mf_bodies bodies;
    mf_flee_states fleeing;
    mf_motions motions;
    mf_path_states paths;  /* NULL if nobody has had a goal */
    const uint32_t *focus; /* 1 more than the id of whom each is heading for; NULL without roles */
    double seconds;        /* of a tick */
    double reach;          /* of the grid */
    double largest_radius;
    uint64_t tick;
} mf_crowd_view;

static inline mf_vec2d mf_load_vec2d(mf_vec2_column column, uint32_t agent)
{
    return mf_vec2d_of(column.x[agent], column.y[agent]);
}

/* What would be denormal becomes 0. */
static inline void mf_store_vec2d(mf_vec2_column column, uint32_t agent, mf_vec2d value)
{
    column.x[agent] = fabs(value.x) > 1e-20 ? (float)value.x : 0;
    column.y[agent] = fabs(value.y) > 1e-20 ? (float)value.y : 0;
}

static inline const mf_steering_params *mf_steering_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return &crowd->steering_params[crowd->bodies.archetype[agent] & MF_ARCHETYPE_INDEX];
}

static inline const mf_body_params *mf_body_of(const mf_crowd_view *crowd, uint32_t agent)
{
    return &crowd->body_params[mf_archetype_group(crowd->bodies.archetype[agent])];
}

static inline mf_query_filter mf_body_filter(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_body_params *body = mf_body_of(crowd, agent);
    return (mf_query_filter){
        .obstacles = crowd->obstacles, .radius = body->radius, .layer = body->layer};
}

/* A line of sight as thin as a point. */
static inline mf_query_filter mf_sight_filter(const mf_crowd_view *crowd, uint32_t agent)
{
    mf_query_filter sight = mf_body_filter(crowd, agent);
    sight.is_sight = true;
    sight.radius = 1e-6;
    return sight;
}

/* Whether what lies that way is within the angle of view, at a heading or at an agent's own. */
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
    return crowd->obstacles->count > 0 &&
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

/* Whether it flees or charges. */
static inline bool mf_is_running(const mf_crowd_view *crowd, uint32_t agent)
{
    return crowd->fleeing.seconds_left && crowd->fleeing.seconds_left[agent] > 0;
}

/* Whether it is heading for a goal or resting at one: fear comes first. */
static inline bool mf_follows_goal(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_has_flag(crowd, agent, MF_HAS_GOAL) &&
           (!mf_is_running(crowd, agent) || mf_has_flag(crowd, agent, MF_DRIVEN));
}

static inline mf_vec2d mf_delta_to_waypoint(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, agent),
                    mf_load_vec2d(crowd->paths.waypoint, agent));
}

/* How far it has still to go. */
static inline double mf_remaining_distance(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_length(mf_delta_to_waypoint(crowd, agent)) +
           (double)crowd->paths.remaining_length[agent];
}

/* Where those within the grid's reach of a position may be, as of the last sort. */
static inline void mf_candidates_around(const mf_grid *grid, float x, float y, mf_candidates *found)
{
    uint32_t column = mf_grid_cell_along(grid->columns, x);
    mf_grid_candidates(grid, mf_grid_cell_along(grid->rows, y), column, column, found);
}

#endif
