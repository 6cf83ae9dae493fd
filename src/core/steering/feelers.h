/* Feelers turn an agent away from obstacles early. Each is the body itself, swept ahead, so it
 * ignores what is behind and misses nothing that the body would hit. */
#ifndef MF_STEERING_FEELERS_H
#define MF_STEERING_FEELERS_H

#include "agents/view.h"
#include "moodflock/insight.h"

/* The feelers of an agent, from its center. Returns false if it uses none: a route does their job.
 */
bool mf_feelers_of(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d feelers[MF_FEELER_COUNT]);

/* Bends each turn away from what the feelers touch, makes it, and writes the wanted steps. */
void mf_turn_from_obstacles(const mf_crowd_view *crowd, const float *turn, mf_vec2_column wanted,
                            mf_range agents);

/* What the feelers make of a turn. */
double mf_avoid_obstacles(const mf_crowd_view *crowd, uint32_t agent, double turn);

#endif
