/* The start of a touch between two bodies. Solid ones never overlap, so bodies touch once the gap
 * is under a twentieth of their combined radii. */
#ifndef MF_STEERING_TOUCH_H
#define MF_STEERING_TOUCH_H

#include "kernels/motion.h"

#define MF_TOUCH_RATIO 1.05

typedef void mf_contact_fn(void *context, uint32_t agent, uint32_t other);

/* Counts those who touch an agent now and did not at the positions `before`, by which the grid is
 * sorted. `visit` may be NULL. */
uint32_t mf_find_new_contacts(const mf_crowd_view *crowd, mf_vec2_column before, uint32_t agent,
                              mf_contact_fn *visit, void *context);

#endif
