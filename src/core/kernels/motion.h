/* The columns of a world that has obstacles, solid bodies, goals or knocks, and what every stage
 * that works on them is handed. */
#ifndef MF_KERNELS_MOTION_H
#define MF_KERNELS_MOTION_H

#include "kernels/kernels.h"
#include "space/terrain.h"

typedef enum mf_condition {
    MF_PLACED = 1 << 0,  /* or come upon by an obstacle, so perhaps inside one */
    MF_SHOVED = 1 << 1,  /* by an obstacle, in this tick */
    MF_CRUSHED = 1 << 2, /* and not yet free */
    MF_CROWDED = 1 << 3, /* by other solid bodies, so it steps sideways without turning first */
    MF_HAS_GOAL = 1 << 4,
    MF_OWN_GOAL = 1 << 5, /* and not its group's */
    MF_NEW_GOAL = 1 << 6,
    MF_ARRIVED = 1 << 7,
    MF_SETTLED = 1 << 8,        /* it has stopped for good, unless it is pushed off its place */
    MF_SETTLED_INSIDE = 1 << 9, /* the goal's radius, and will go back in */
    MF_BY_SETTLED = 1 << 10,    /* it touches one who has settled at the same goal */
    MF_STRANDED = 1 << 11,      /* its goal cannot be reached */
    MF_LOST = 1 << 12,          /* it sees nothing to head for, and asks for a route */
    MF_OUTDATED = 1 << 13,      /* it follows a route, and asks for a newer one */
    MF_KNEW_WAY = 1 << 14,      /* to this goal, and will not give it up at once */

    /* Events to be reported. */
    MF_NEWS_ARRIVED = 1 << 15,
    MF_NEWS_STRANDED = 1 << 16,
    MF_NEWS_CRUSHED = 1 << 17,

    /* A count: how often it has gone back to its place with no rest between. */
    MF_ONE_RETURN = 1 << 18,
    MF_RETURNS = 15 << 18,

    MF_HAS_WISH = 1 << 22,  /* its role decides where it goes, and not its group's goal */
    MF_PASSING = 1 << 23,   /* its goal only finds the way for its role: it does not arrive there */
    MF_DRIVEN = 1 << 24,    /* by the host, so it is not courteous */
    MF_FOLLOWING = 1 << 25, /* a leader, who must go first */
    MF_LEADING = 1 << 26,
    MF_SLOTTED = 1 << 27 /* it goes straight for its slot, and those nearer theirs make way */
} mf_condition;

/* A body that is held up says where it wants to go, and with what right. */
typedef struct mf_claims {
    mf_vectors step; /* 0 if it is not held up */
    uint32_t *rank;  /* that it has taken over from another, or MF_OWN_RANK; the lower goes first */
} mf_claims;

#define MF_OWN_RANK 0U
#define MF_FIRST_RANK 1U /* of a body that must get out of something */

typedef struct mf_motions {
    mf_vectors velocity; /* of the last step, which may differ from heading and speed */
    mf_vectors knock;
    mf_claims claims;
    uint32_t *condition;
} mf_motions;

typedef struct mf_journeys {
    mf_vectors goal;
    float *goal_radius;
    mf_vectors waypoint;
    float *beyond; /* from the waypoint to the end of the route */
    uint32_t *route, *corner;
    float *least_left; /* the nearest that it has been to the end */
    float *stalled;    /* seconds since then */
} mf_journeys;

/* What a group's agents have in common as bodies. */
typedef struct mf_build {
    double radius;  /* never less than the world's margin */
    uint32_t layer; /* as a bit */
    uint32_t max_neighbors;
    bool solid, reports_contacts, feels_contacts, has_goal, is_prey;
    mf_vec2 goal;
    float goal_radius;
} mf_build;

typedef struct mf_crowd_view {
    const mf_terrain *terrain;
    const mf_grid *grid;
    const mf_manner *manners;
    const mf_build *builds; /* by group */
    mf_extent extent;
    mf_bodies bodies;
    mf_flights flights;
    mf_motions motions;
    mf_journeys journeys;  /* NULL if nobody has had a goal */
    const uint32_t *focus; /* 1 more than the id of whom each is heading for; NULL without roles */
    double seconds;        /* of a tick */
    double reach;          /* of the grid */
    double largest_radius;
    uint64_t tick;
} mf_crowd_view;

static inline mf_xy mf_get(mf_vectors column, uint32_t agent)
{
    return mf_xy_of(column.x[agent], column.y[agent]);
}

/* What would be denormal becomes 0. */
static inline void mf_put(mf_vectors column, uint32_t agent, mf_xy value)
{
    column.x[agent] = fabs(value.x) > 1e-20 ? (float)value.x : 0;
    column.y[agent] = fabs(value.y) > 1e-20 ? (float)value.y : 0;
}

static inline const mf_manner *mf_manner_at(const mf_crowd_view *crowd, uint32_t agent)
{
    return &crowd->manners[crowd->bodies.kind[agent] & MF_KIND_MANNER];
}

static inline const mf_build *mf_build_at(const mf_crowd_view *crowd, uint32_t agent)
{
    return &crowd->builds[mf_kind_group(crowd->bodies.kind[agent])];
}

static inline mf_probe mf_probe_at(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_build *build = mf_build_at(crowd, agent);
    return (mf_probe){.terrain = crowd->terrain, .radius = build->radius, .layer = build->layer};
}

/* A line of sight as thin as a point. */
static inline mf_probe mf_sight_of(const mf_crowd_view *crowd, uint32_t agent)
{
    mf_probe sight = mf_probe_at(crowd, agent);
    sight.is_sight = true;
    sight.radius = 1e-6;
    return sight;
}

/* Whether what lies that way is within the angle of view, at a heading or at an agent's own. */
static inline bool mf_is_in_cone(const mf_manner *manner, mf_xy heading, mf_xy way)
{
    double ahead = mf_dot(way, heading);
    return (double)manner->view_cone * mf_dot(way, way) <= ahead * fabs(ahead);
}

static inline bool mf_faces(const mf_crowd_view *crowd, uint32_t agent, mf_xy way)
{
    return mf_is_in_cone(mf_manner_at(crowd, agent), mf_get(crowd->bodies.heading, agent), way);
}

static inline bool mf_is_hidden(const mf_crowd_view *crowd, uint32_t agent, mf_xy way)
{
    mf_probe sight = mf_sight_of(crowd, agent);
    return crowd->terrain->count > 0 &&
           mf_sweep(&sight, mf_get(crowd->bodies.position, agent), way, NULL);
}

static inline bool mf_is(const mf_crowd_view *crowd, uint32_t agent, uint32_t any_condition)
{
    return (crowd->motions.condition[agent] & any_condition) != 0;
}

static inline void mf_mark(const mf_crowd_view *crowd, uint32_t agent, uint32_t conditions, bool on)
{
    uint32_t *condition = &crowd->motions.condition[agent];
    *condition = on ? *condition | conditions : *condition & ~conditions;
}

/* Whether it flees or charges. */
static inline bool mf_is_running(const mf_crowd_view *crowd, uint32_t agent)
{
    return crowd->flights.seconds_left && crowd->flights.seconds_left[agent] > 0;
}

/* Whether it is heading for a goal or resting at one: fear comes first. */
static inline bool mf_follows_goal(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_is(crowd, agent, MF_HAS_GOAL) &&
           (!mf_is_running(crowd, agent) || mf_is(crowd, agent, MF_DRIVEN));
}

static inline mf_xy mf_way_to_waypoint(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_way(crowd->extent, mf_get(crowd->bodies.position, agent),
                  mf_get(crowd->journeys.waypoint, agent));
}

/* How far it has still to go. */
static inline double mf_left_to_go(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_length(mf_way_to_waypoint(crowd, agent)) + (double)crowd->journeys.beyond[agent];
}

/* Where those within the grid's reach of a position may be, as of the last sort. */
static inline void mf_candidates_around(const mf_grid *grid, float x, float y, mf_candidates *found)
{
    uint32_t column = mf_grid_cell_along(grid->columns, x);
    mf_grid_candidates(grid, mf_grid_cell_along(grid->rows, y), column, column, found);
}

#endif
