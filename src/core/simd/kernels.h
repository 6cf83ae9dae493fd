/* The loops that run one agent per vector lane. Each is one source, built once per instruction
 * set; the build with one lane is plain C. All builds give the same bits, because a lane never
 * depends on its neighbors and sums its candidates in the order of the arrays. */
#ifndef MF_SIMD_KERNELS_H
#define MF_SIMD_KERNELS_H

#include "agents/params.h"
#include "agents/state.h"
#include "geometry/grid.h"
#include "geometry/shape_query.h"

/* The value of `seen` for an agent with more obstacles around it than a kernel handles. */
#define MF_UNSENSED UINT32_MAX

typedef struct mf_sense_job {
    const mf_grid *grid;
    const mf_obstacle_set *obstacles; /* NULL if there are no obstacles */
    mf_extent extent;
    const mf_steering_params *steering_params;
    mf_bodies bodies;        /* in the grid's order */
    const float *shown;      /* the dose that each gives, if it has MF_IS_CONTAGIOUS */
    uint32_t shown_emotions; /* a bit, 1 << emotion, for each that somebody shows */
    bool several_groups;
    float largest_radius;  /* at least the radius of any body */
    mf_neighbor_sums sums; /* output */
} mf_sense_job;

typedef struct mf_steer_job {
    const mf_steering_params *steering_params;
    mf_bodies bodies; /* the speed is output */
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

/* The most colliders that are listed for one body. */
#define MF_MAX_COLLIDERS 256U

/* A batch of solid bodies, and the others that may matter to the step of each: those that are
 * close, or that it would run into. Distances are between centers. */
typedef struct mf_collider_job {
    mf_extent extent;
    mf_vec2_column position, wanted, yield_requests;
    mf_range batch;
    mf_candidates candidates;
    float touch[MF_MAX_LANES]; /* the distance at which it touches the largest body */
    float close[MF_MAX_LANES], range[MF_MAX_LANES];
    float passing; /* a course nearer than this many times `touch` is a collision */

    /* The output. If a count passes the limit, that list is incomplete and must not be used. */
    uint32_t counts[MF_MAX_LANES];
    uint32_t others[MF_MAX_LANES][MF_MAX_COLLIDERS + 1];
} mf_collider_job;

/* Permutes columns of 32-bit values: to[i] = from[order[i]]. */
typedef struct mf_gather_job {
    const uint32_t *order;
    uint32_t count;
    const char *const *from;
    char *const *to;
} mf_gather_job;

typedef void mf_gather_kernel(const mf_gather_job *job, mf_range places);
typedef void mf_collider_kernel(mf_collider_job *job);
typedef void mf_sense_kernel(const mf_sense_job *job, mf_range agents);
typedef void mf_steer_kernel(const mf_steer_job *job, mf_range agents);
typedef void mf_move_kernel(const mf_move_job *job, mf_range agents);

typedef struct mf_kernels {
    mf_isa isa;
    uint32_t lanes;
    mf_sense_kernel *sense;
    mf_steer_kernel *steer;
    mf_move_kernel *move;
    mf_collider_kernel *find_colliders;
    mf_gather_kernel *gather;
} mf_kernels;

#define MF_DECLARE_KERNELS(build)                                                                  \
    mf_sense_kernel mf_sense_##build;                                                              \
    mf_steer_kernel mf_steer_##build;                                                              \
    mf_gather_kernel mf_gather_##build;                                                            \
    mf_collider_kernel mf_find_colliders_##build;                                                  \
    mf_move_kernel mf_move_##build

#define MF_KERNELS_OF(isa, lanes, build)                                                           \
    {                                                                                              \
        isa, lanes, mf_sense_##build, mf_steer_##build, mf_move_##build,                           \
            mf_find_colliders_##build, mf_gather_##build                                           \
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
