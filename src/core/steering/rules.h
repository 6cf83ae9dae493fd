/* The tuning of the flock rules: from a group's settings to the numbers that the kernels use. */
#ifndef MF_STEERING_RULES_H
#define MF_STEERING_RULES_H

#include "kernels/manner.h"
#include "moodflock/group.h"

/* Wander draws a new turn this often, and drifts from each to the next. */
#define MF_WANDERS_PER_SECOND 1.5

/* `settings` are the group's as changed by an emotion; `normal_speed` is its speed without. */
mf_steering_params mf_make_steering_params(const mf_group_def *settings, float normal_speed,
                                           float tick_seconds);

#endif
