/* The guarantee: whatever an agent wants, its step crosses no obstacle and, if it is solid, ends in
 * no other solid body. Each body closes at most half the gap to each other, so two can never meet
 * in one tick, and none needs to know what the others will do. */
#ifndef MF_STEERING_CONTACT_H
#define MF_STEERING_CONTACT_H

#include "kernels/motion.h"

/* What resolving writes, apart from the state that other threads are reading. */
typedef struct mf_solver_columns {
    mf_vec2_column wanted;     /* read */
    uint32_t *base_priorities; /* read */
    mf_vec2_column position;
    mf_yield_requests yield_requests;
    uint32_t *flags;
} mf_solver_columns;

void mf_solve_steps(const mf_crowd_view *crowd, const mf_kernels *kernels,
                    const mf_solver_columns *solver, mf_range agents);

/* Makes the outcomes the state. */
void mf_integrate_steps(const mf_crowd_view *crowd, const mf_solver_columns *solver,
                        mf_range agents);

/* Pushes agents out of the way of the obstacles that have moved, whose indices are `movers`. */
void mf_push_from_obstacles(const mf_crowd_view *crowd, const uint32_t *movers, uint32_t count,
                            mf_range agents);

#endif
