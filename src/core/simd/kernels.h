/* The loops that run one agent per vector lane. Each is one source, built once per instruction
 * set; the build with one lane is plain C. All builds give the same bits, because a lane never
 * depends on its neighbors and sums its candidates in the order of the arrays. */
#ifndef MF_SIMD_KERNELS_H
#define MF_SIMD_KERNELS_H

#include "agents/view.h"
#include "base/classifier_format.h"

/* The value of `seen` for an agent with more obstacles around it than a kernel handles. */
#define MF_UNSENSED UINT32_MAX

typedef struct mf_sense_job {
    const mf_grid *grid;
    const mf_obstacle_set *obstacles; /* NULL if there are no obstacles */
    const float *clearance;           /* of each agent, if there are obstacles */
    mf_extent extent;
    const mf_steering_params *steering_params;
    mf_bodies bodies; /* in the grid's order */
    const mf_group_table *groups;
    const float *own_radii;  /* of all agents, or NULL if each has its group's */
    const uint32_t *changed; /* the tick at which each began to show its emotion */
    uint32_t tick;
    float seconds;
    const float *shown;      /* the dose that each gives, if it has MF_IS_CONTAGIOUS */
    uint32_t shown_emotions; /* a bit, by score, for each emotion that somebody shows */
    bool several_groups, limits_neighbors;
    bool has_far_seers;    /* some look beyond the grid's reach */
    float largest_radius;  /* at least the radius of any body */
    mf_neighbor_sums sums; /* output */
} mf_sense_job;

typedef struct mf_steer_job {
    const mf_steering_params *steering_params;
    mf_bodies bodies;        /* the speed is output */
    const float *own_speeds; /* of all agents, or NULL if each has its group's */
    mf_neighbor_sums sums;
    mf_flee_states fleeing;  /* output */
    uint32_t wander_keys[2]; /* the random keys of the last and the next wander turn */
    float wander_blend;      /* how far now is between them */
    uint32_t jostle_key;
    float seconds; /* the length of a tick */
    float *turn;   /* output: the tangent of the angle to turn by, from +x toward +y */
} mf_steer_job;

typedef struct mf_move_job {
    mf_extent extent;
    mf_bodies bodies; /* the heading and position are output */
    const float *turn;
    float seconds;
} mf_move_job;

/* An agent checks its path every so many ticks near a wall, and less often in the open. Near is
 * within so many radii plus the way of those ticks. Near its waypoint it checks more often, and in
 * each tick once it is very near. */
#define MF_CHECK_TICKS 8U
#define MF_OPEN_CHECK_TICKS 64U
#define MF_NEAR_CHECK_TICKS 4U
#define MF_NEAR_RADII 4.0F
#define MF_VERY_NEAR 0.3F /* of that distance */

/* The flock rules bend a course by the turn that they would make in this time, up to this tangent.
 */
#define MF_SWAY_SECONDS 0.06
#define MF_MAX_SWAY 0.25

/* The kernels call the functions of these two jobs for the few agents that need scalar code. */
typedef struct mf_follow_job {
    const mf_crowd_view *crowd;
    const struct mf_planner *planner;
    void (*check_goal)(const struct mf_follow_job *job, uint32_t agent);
    void (*check_arrival)(const struct mf_follow_job *job, uint32_t agent, bool is_at_end);
} mf_follow_job;

/* A solid body avoids this many of the nearest others. */
#define MF_NEAREST 6U

/* A body that makes less than this share of its step asks the others to yield. */
#define MF_BLOCKED_SHARE 0.9F

/* An overlap is undone at this many radii a second, and at most one a tick. */
#define MF_DEPENETRATION_RADII 20.0

typedef struct mf_careful_step {
    uint32_t agent;
    mf_vec2 wanted;       /* these three are output too */
    uint32_t flags, rank; /* the rank is a borrowed one, or 0 */
    uint32_t count, others[MF_NEAREST];
    float rooms[MF_NEAREST]; /* how far avoidance may step toward each; below 0 to back away */
    float bound;             /* the least gap to any other body */
    mf_vec2 position;        /* output */
} mf_careful_step;

typedef struct mf_step_job mf_step_job;
typedef mf_step_summary mf_solve_kernel(const mf_step_job *job, mf_range agents);

struct mf_step_job {
    const mf_crowd_view *crowd;
    void (*use_feelers)(const mf_crowd_view *crowd, uint32_t agent);
    void (*step_carefully)(const mf_crowd_view *crowd, mf_careful_step *step);
    mf_solve_kernel *solve_singly; /* the build with one lane */
};

/* Permutes columns of 32-bit values: to[i] = from[order[i]]. */
typedef struct mf_gather_job {
    const uint32_t *order;
    uint32_t count;
    const char *const *from;
    char *const *to;
} mf_gather_job;

/* Sums the responses of a classifier's units to one set of inputs, once with each set of weights.
 */
typedef struct mf_units_job {
    mf_activation activation;
    uint32_t degree;
    double gamma, offset;
    uint32_t input_count, weight_count;
    uint32_t block_count;
    const double *blocks; /* each has a row of units for each input, and then for each weight */
} mf_units_job;

typedef void mf_units_kernel(const mf_units_job *job, const double *inputs, double *sums);
typedef void mf_gather_kernel(const mf_gather_job *job, mf_range places);
typedef void mf_clearance_kernel(const mf_crowd_view *crowd, mf_range agents);
typedef void mf_follow_kernel(const mf_follow_job *job, mf_range agents);
typedef void mf_step_kernel(const mf_step_job *job, mf_range agents);
typedef void mf_sense_kernel(const mf_sense_job *job, mf_range agents);
typedef void mf_steer_kernel(const mf_steer_job *job, mf_range agents);

/* Returns at least the length of the longest step. */
typedef float mf_move_kernel(const mf_move_job *job, mf_range agents);

typedef struct mf_kernels {
    mf_isa isa;
    uint32_t lanes;
    mf_sense_kernel *sense;
    mf_steer_kernel *steer;
    mf_move_kernel *move;
    mf_clearance_kernel *measure_clearance;
    mf_follow_kernel *follow;
    mf_step_kernel *choose_steps;
    mf_solve_kernel *solve;
    mf_gather_kernel *gather;
    mf_units_kernel *sum_units;
} mf_kernels;

#define MF_DECLARE_KERNELS(build)                                                                  \
    mf_sense_kernel mf_sense_##build;                                                              \
    mf_steer_kernel mf_steer_##build;                                                              \
    mf_gather_kernel mf_gather_##build;                                                            \
    mf_clearance_kernel mf_measure_clearance_##build;                                              \
    mf_follow_kernel mf_follow_##build;                                                            \
    mf_step_kernel mf_choose_steps_##build;                                                        \
    mf_solve_kernel mf_solve_##build;                                                              \
    mf_units_kernel mf_sum_units_##build;                                                          \
    mf_move_kernel mf_move_##build

#define MF_KERNELS_OF(isa, lanes, build)                                                           \
    {                                                                                              \
        isa, lanes, mf_sense_##build, mf_steer_##build, mf_move_##build,                           \
            mf_measure_clearance_##build, mf_follow_##build, mf_choose_steps_##build,              \
            mf_solve_##build, mf_gather_##build, mf_sum_units_##build                              \
    }

/* Senses one agent's neighbors among the given spans, which include the agent. Obstacles hide
 * neighbors only if there is a `filter`, which is called when they are too many for a kernel. */
typedef bool mf_sense_filter(void *context, uint32_t other);
void mf_sense_among(const mf_sense_job *job, uint32_t agent, const mf_range *spans, uint32_t count,
                    mf_sense_filter *filter, void *context);

/* Writes each flock rule's pull on one agent, indexed by mf_pull, up to and including fleeing. */
void mf_rule_pulls(const mf_steer_job *job, uint32_t agent, float pulls[][2]);

/* Returns the kernels of an instruction set, or NULL if they cannot run on this machine. */
const mf_kernels *mf_kernels_for(mf_isa isa);

#endif
