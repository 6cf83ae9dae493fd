/* Local avoidance: solid bodies step aside early, keep right, and yield by priority. This only
 * changes the step that a body wants. solver.c keeps bodies from overlapping, whatever they
 * want. */
#ifndef MF_COLLISION_LOCAL_AVOIDANCE_H
#define MF_COLLISION_LOCAL_AVOIDANCE_H

#include "agents/view.h"

/* A solid body near another. */
typedef struct mf_collider {
    mf_vec2d toward; /* the unit vector toward it */
    double gap;
    double room; /* output: how far avoidance may step toward it; below 0 to back away */
    uint32_t agent;
    bool shares_goal; /* output: it has the same goal */
} mf_collider;

typedef struct mf_avoidance_result {
    mf_vec2d step;
    uint32_t priority;
    uint32_t flags; /* MF_CROWDED and MF_NEXT_TO_STOPPED, where they hold */
} mf_avoidance_result;

/* The widest gap at which avoidance still reacts to a body, in radii of the avoiding body. */
#define MF_AVOIDANCE_RADII 8.0
#define MF_CROWDED_RADII 3.0 /* the gap within which a body is crowded */
#define MF_PASSING_WIDTH 1.2 /* a course nearer than this many combined radii is a collision */

/* `wanted` holds every agent's step before avoidance. `depenetration` is the step that undoes an
 * overlap. */
mf_avoidance_result mf_avoid_bodies(const mf_crowd_view *crowd, mf_vec2_column wanted,
                                    const uint32_t *base_priorities, uint32_t agent,
                                    double depenetration, mf_collider *near, uint32_t count);

#endif
