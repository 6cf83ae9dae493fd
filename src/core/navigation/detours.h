/* Routes know nothing of bodies until an agent is held up by them. It then looks for a way round
 * those that will not move, and weighs the queues at nearby doors against the walk to others. */
#ifndef MF_NAVIGATION_DETOURS_H
#define MF_NAVIGATION_DETOURS_H

#include "navigation/planner.h"

typedef struct mf_held_agent {
    mf_traveler *traveler;
    const mf_crowd_view *crowd;
    uint32_t agent;
} mf_held_agent;

/* Returns whether an agent has been held up long enough to look for a detour.
 */
bool mf_wants_detour(const mf_crowd_view *crowd, uint32_t agent);

/* Finds two places that lead round the bodies that stand firm in an agent's way. Returns false if
 * they leave no way round. */
bool mf_find_way_round(const mf_held_agent *held, mf_vec2d places[2]);

/* Returns what it costs to wait for a turn in a gap, as a length. `held` is an mf_held_agent. */
mf_toll_fn mf_toll_of_queue;

#endif
