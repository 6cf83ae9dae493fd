/* The per-agent state, in sets of columns. A column is an array with one value for each agent. */
#ifndef MF_AGENTS_STATE_H
#define MF_AGENTS_STATE_H

#include "geometry/vec2d.h"
#include "moodflock/emotion.h"

/* Arrays have this many spare entries at the end, and ranges begin at a multiple of it. */
#define MF_MAX_LANES 16U

/* A bit for each set of columns; see crowd.h. */
typedef uint64_t mf_features;

/* The index that stands for no agent. */
#define MF_NOBODY UINT32_MAX

typedef struct mf_vec2_column {
    float *x, *y;
} mf_vec2_column;

static inline mf_vec2 mf_load_vec2(mf_vec2_column column, uint32_t agent)
{
    return (mf_vec2){column.x[agent], column.y[agent]};
}

static inline void mf_store_vec2(mf_vec2_column column, uint32_t agent, mf_vec2 value)
{
    column.x[agent] = value.x;
    column.y[agent] = value.y;
}

static inline mf_vec2d mf_load_vec2d(mf_vec2_column column, uint32_t agent)
{
    return mf_vec2d_of(column.x[agent], column.y[agent]);
}

/* A value that would be a denormal float is stored as 0. */
static inline void mf_store_vec2d(mf_vec2_column column, uint32_t agent, mf_vec2d value)
{
    column.x[agent] = fabs(value.x) > 1e-20 ? (float)value.x : 0;
    column.y[agent] = fabs(value.y) > 1e-20 ? (float)value.y : 0;
}

/* The values that an agent can have as its own, in the order of mf_traits_def. */
typedef enum mf_own_value {
    MF_OWN_SPEED,
    MF_OWN_RADIUS,
    MF_OWN_MASS,
    MF_OWN_BASELINE, /* one for each score */
    MF_OWN_HALF_LIFE = MF_OWN_BASELINE + MF_MAX_EMOTIONS,
    MF_OWN_EXPRESSIVENESS,
    MF_OWN_SUSCEPTIBILITY,
    MF_OWN_THRESHOLD,
    MF_OWN_HYSTERESIS,
    MF_OWN_HOLD,
    MF_OWN_VALUES
} mf_own_value;

#define MF_OWN_TEMPERAMENT ((1U << MF_OWN_VALUES) - (1U << MF_OWN_BASELINE))

/* Speed, radius and mass always hold what counts for an agent, whether that is its own or its
 * group's. The others count only where their bit is set. */
typedef struct mf_own_values {
    uint32_t
        *given; /* a bit for each value that is its own; NULL if all agents are as their groups */
    float *values[MF_OWN_VALUES];
} mf_own_values;

typedef struct mf_bodies {
    mf_vec2_column position;
    mf_vec2_column heading; /* of length 1 */
    float *speed;
    uint32_t *id;
    uint32_t *archetype;
} mf_bodies;

/* Each agent's sums over its neighbors, which the flock rules steer by. */
typedef struct mf_neighbor_sums {
    mf_vec2_column center;  /* mean offset of the group mates in view, in view radii */
    mf_vec2_column heading; /* the mean heading of the group mates in view */
    mf_vec2_column away;    /* the push from all who are too near, stronger the nearer they are */
    mf_vec2_column alarm;   /* summed headings of fleeing mates in view; NULL if none can flee */
    uint32_t *seen;
    uint32_t *touching;

    /* For each emotion: the summed doses of the neighbors who show it, and the index of the one who
     * gives the most. A column is NULL while nobody shows its emotion. */
    float *dose[MF_MAX_EMOTIONS];
    uint32_t *giver[MF_MAX_EMOTIONS];
    uint32_t *threat; /* the index of the nearest feared one in view; NULL if none is feared */
} mf_neighbor_sums;

/* The direction that an agent is running in, because it is afraid or saw others flee. */
typedef struct mf_flee_states {
    mf_vec2_column direction;
    float *seconds_left; /* NULL if none can flee */
} mf_flee_states;

typedef enum mf_agent_flag {
    MF_MAY_OVERLAP = 1 << 0, /* it or an obstacle near it was just placed */
    MF_PUSHED = 1 << 1,      /* an obstacle pushed it in this tick */
    MF_CRUSHED = 1 << 2,     /* it was crushed and is not yet free */
    MF_CROWDED = 1 << 3,     /* bodies are close, so it sidesteps without turning first */
    MF_HAS_GOAL = 1 << 4,
    MF_OWN_GOAL = 1 << 5, /* its goal is its own, not its group's */
    MF_NEW_GOAL = 1 << 6,
    MF_ARRIVED = 1 << 7,
    MF_STOPPED = 1 << 8,          /* it has stopped, until it is pushed off its place */
    MF_STOPPED_INSIDE = 1 << 9,   /* it stopped within the goal's radius, and will return */
    MF_NEXT_TO_STOPPED = 1 << 10, /* it touches an agent that stopped at the same goal */
    MF_UNREACHABLE = 1 << 11,     /* its goal cannot be reached */
    MF_NEEDS_ROUTE = 1 << 12,     /* it has no route that it can follow, and asks for one */
    MF_ROUTE_OUTDATED = 1 << 13,  /* it can go on, but asks for a better route */
    MF_HAD_ROUTE = 1 << 14,       /* it had a route to this goal, and keeps it for a while */

    /* These flags mark events that are yet to be reported. */
    MF_REPORT_ARRIVED = 1 << 15,
    MF_REPORT_UNREACHABLE = 1 << 16,
    MF_REPORT_CRUSHED = 1 << 17,

    /* These bits count how often it has returned to its place without a rest. */
    MF_ONE_RETURN = 1 << 18,
    MF_RETURN_COUNT_MASK = 15 << 18,

    MF_HAS_REQUEST = 1 << 22, /* its role decides where it goes, and not its group's goal */
    MF_ROUTE_ONLY = 1 << 23,  /* its goal only serves its role, so it never arrives */
    MF_DRIVEN = 1 << 24,      /* the host drives it, so it skips local avoidance */
    MF_HOLDS = 1 << 25,       /* it makes way for nobody */
    MF_DETOURS =
        1 << 26, /* its route goes round other bodies, so it does not cut its next corner */
    MF_OBSTRUCTED = 1 << 27, /* a body that will not move is in its way */
    MF_REPORT_STUCK = 1 << 28,
    MF_STRAIGHT_IS_BEST = 1 << 29, /* a search found no cheaper terrain than the straight line */
    MF_AWAITS_DOOR = 1 << 30       /* it keeps its route for now, in case a door opens again */
} mf_agent_flag;

/* A stance is what an agent's role means for those around it. It is set anew in each tick. */
enum {
    MF_FOLLOWS_LEADER = 1 << 0, /* and yields to that leader */
    MF_LEADS = 1 << 1,
    MF_IN_FORMATION = 1 << 2, /* it heads straight for its slot or its post */
    MF_CHASES = 1 << 3,       /* it means to touch its target, and does not make way for it */
    MF_SHOWN_STANCES = 15,    /* the four above, which other bodies see */
    MF_TO_WAYPOINT = 1 << 4,  /* its role leaves it to be steered toward its waypoint */
    MF_CLOSES_IN = 1 << 5     /* its target has held it back in this step */

};

/* A body that is blocked publishes the step that it wants, so that others can yield. */
typedef struct mf_yield_requests {
    mf_vec2_column step; /* 0 if it is not blocked */
    uint32_t *rank;      /* that it has borrowed, or 0; see simd/records.h */
} mf_yield_requests;

#define MF_TOP_RANK 1U /* for a body that overlaps something */

typedef struct mf_motions {
    mf_vec2_column velocity; /* the last step's, which may differ from heading and speed */
    mf_vec2_column knock;    /* NULL if nobody has been knocked */
    mf_yield_requests yield_requests;
    uint32_t *flags;
} mf_motions;

#define MF_MAX_KNOCK 1e14F

/* How solid bodies have fared among others. The times are in seconds, and 0 if all is well. */
typedef struct mf_jams {
    float *delay;          /* grows while it is held up, and shrinks while it is not */
    float *pressed;        /* the same, while it cannot back away from an oncoming body */
    float *since_cornered; /* since that made it take the right of way */
    float *pushed_by;      /* the mass of the body whose push it passes on, or 0 */
    uint32_t *hops;        /* how many bodies have passed on the rank that it has borrowed */
} mf_jams;

typedef struct mf_path_states {
    mf_vec2_column goal;
    float *goal_radius;
    mf_vec2_column waypoint;
    float *remaining_length;          /* from the waypoint to the end of the route */
    uint32_t *route_next, *route_end; /* see navigation/planner.h */
    float *best_distance;             /* the nearest that it has been to the end */
    float *stuck_time;                /* seconds since then */
    uint32_t *exit; /* 1 more than the exit that its goal lies in, or 0; NULL without exits */
} mf_path_states;

#define MF_RECORD_PARTS 4

/* The solver's scratch. */
typedef struct mf_solver_columns {
    float *clearance; /* a distance from the center within which there is no obstacle */
    mf_vec2_column wanted;
    mf_vec2_column position;         /* the new one; in a view, it is the spare column */
    float *solid_radius;             /* 0 for an agent that is not solid; NULL if none is */
    float *records[MF_RECORD_PARTS]; /* four values for each agent; see simd/records.h */
} mf_solver_columns;

/* What the stages that follow need to know of a chunk's steps. */
typedef struct mf_step_summary {
    float longest;  /* at least that of any step */
    uint32_t flags; /* the OR of the agents' */
    bool closes_in; /* some agent has MF_CLOSES_IN */
} mf_step_summary;

#endif
