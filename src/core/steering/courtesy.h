/* How solid bodies get past each other: they step aside early, keep right, and give way by rank.
 * This only changes what a body wants. contact.h keeps it from overlapping whatever it wants. */
#ifndef MF_STEERING_COURTESY_H
#define MF_STEERING_COURTESY_H

#include "kernels/motion.h"

/* A solid body near another. */
typedef struct mf_near_body {
    mf_xy toward; /* of length 1 */
    double gap;
    double room; /* written: how far courtesy would go toward it, below 0 to back away */
    uint32_t agent;
    bool is_mate; /* written: it has the same goal */
} mf_near_body;

typedef struct mf_intent {
    mf_xy step;
    uint32_t rank;
    uint32_t condition; /* MF_CROWDED and MF_BY_SETTLED, where they hold */
} mf_intent;

/* How wide a gap courtesy still looks across, in radii of the body. */
#define MF_COURTESY_RADII 8.0
#define MF_CROWDED_RADII 3.0 /* the gap within which a body is crowded */
#define MF_PASSING_WIDTH 1.2 /* a course nearer than this many combined radii is a collision */

/* Writes the rank that each has in its own right. */
void mf_rank_bodies(const mf_crowd_view *crowd, uint32_t *standings, mf_range agents);

/* `wanted` holds every agent's step before courtesy. `easing` is the step that undoes an overlap.
 */
mf_intent mf_be_courteous(const mf_crowd_view *crowd, mf_vectors wanted, const uint32_t *standings,
                          uint32_t agent, double easing, mf_near_body *near, uint32_t count);

#endif
