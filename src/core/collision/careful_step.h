/* The solver's careful path, for one agent at a time and in double precision. */
#ifndef MF_COLLISION_CAREFUL_STEP_H
#define MF_COLLISION_CAREFUL_STEP_H

#include "simd/kernels.h"

/* An agent is crushed when it is left this many radii deep in something. */
#define MF_CRUSHING_RADII 0.5

/* Solves the step of an agent that the kernel cannot vouch for. */
void mf_step_carefully(const mf_crowd_view *crowd, mf_careful_step *step);

/* Returns where an agent ends up that tries to move by `step`, among the obstacles of `filter`. */
mf_vec2 mf_step_among_obstacles(const mf_crowd_view *crowd, const mf_query_filter *filter,
                                mf_vec2d from, mf_vec2d step);

/* Returns where a solid body ends up that tries to move by `step` while all others stand still, and
 * so may close whole gaps. No agent may have moved by more than `drift` since the sort. */
mf_vec2 mf_step_alone(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d step, float drift);

#endif
