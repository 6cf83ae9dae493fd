/* The stages that find each agent's neighbors and turn it by the flock rules. */
#ifndef MF_STEERING_STEERING_H
#define MF_STEERING_STEERING_H

#include "agents/stage.h"
#include "simd/kernels.h"

extern const mf_stage mf_sort_stage, mf_sense_stage, mf_scalar_sense_stage, mf_flock_stage,
    mf_force_stage, mf_avoid_edges_stage, mf_move_flock_stage;

/* These gather what the kernels need from a world. */
mf_sense_job mf_sense_job_of(const mf_world *world);
mf_steer_job mf_steer_job_of(const mf_world *world, uint64_t tick);

/* Turns a free flock away from the edges of a walled world. */
mf_chunk_task mf_avoid_edges;

#endif
