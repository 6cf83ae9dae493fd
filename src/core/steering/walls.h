/* Turning away from the edges of a walled world. It comes after the blending of the rules, so
 * that no weight can outvote a wall. */
#ifndef MF_STEERING_WALLS_H
#define MF_STEERING_WALLS_H

#include "kernels/kernels.h"

typedef struct mf_walls_job {
    mf_extent extent;
    const mf_steering_params *steering_params;
    mf_bodies bodies;
    float *turn; /* read and written */
} mf_walls_job;

void mf_avoid_walls(const mf_walls_job *job, mf_range agents);

#endif
