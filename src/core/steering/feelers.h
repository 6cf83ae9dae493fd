/* Feelers turn an agent away from obstacles early. A feeler is the agent's body swept ahead, so it
 * ignores what is behind and misses nothing that the body would hit. */
#ifndef MF_STEERING_FEELERS_H
#define MF_STEERING_FEELERS_H

#include "agents/view.h"
#include "moodflock/insight.h"

/* Writes an agent's feelers, relative to its center. Returns false if it follows a route and uses
 * none. */
bool mf_feelers_of(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d feelers[MF_FEELER_COUNT]);

/* Returns an agent's turn as its feelers change it. */
double mf_avoid_obstacles(const mf_crowd_view *crowd, uint32_t agent, double turn);

#endif
