/* The steering forces that a host adds. */
#ifndef MF_STEERING_FORCES_H
#define MF_STEERING_FORCES_H

#include "kernels/motion.h"

/* Adds to the turn that the rules chose. */
void mf_apply_forces(const mf_crowd_view *crowd, mf_vec2_column forces, float *turn,
                     mf_range agents);

#endif
