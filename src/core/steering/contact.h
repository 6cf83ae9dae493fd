/* The guarantee: whatever an agent wants, its step crosses no obstacle and, if it is solid, ends in
 * no other solid body. Each body closes at most half the gap to each other, so two can never meet
 * in one tick, and none needs to know what the others will do. */
#ifndef MF_STEERING_CONTACT_H
#define MF_STEERING_CONTACT_H

#include "kernels/motion.h"

/* What resolving writes, apart from the state that other threads are reading. */
typedef struct mf_outcomes {
    mf_vectors wanted;   /* read */
    uint32_t *standings; /* read */
    mf_vectors position;
    mf_claims claims;
    uint32_t *condition;
} mf_outcomes;

void mf_resolve_steps(const mf_crowd_view *crowd, const mf_kernels *kernels,
                      const mf_outcomes *outcomes, mf_range agents);

/* Makes the outcomes the state. */
void mf_take_steps(const mf_crowd_view *crowd, const mf_outcomes *outcomes, mf_range agents);

/* Pushes agents out of the way of the obstacles that have moved, whose indices are `movers`. */
void mf_shove(const mf_crowd_view *crowd, const uint32_t *movers, uint32_t count, mf_range agents);

#endif
