/* Sensing for the agents that the vector kernel cannot serve: those near something that hides, and
 * those who keep only their nearest neighbors. */
#ifndef MF_STEERING_SIGHT_H
#define MF_STEERING_SIGHT_H

#include "kernels/motion.h"

/* `everyone` holds all agents, keyed by id; only groups with max_neighbors use it. */
void mf_sense_scalar_agents(const mf_crowd_view *crowd, const mf_sense_job *job,
                            const mf_tree *everyone, mf_range agents);

#endif
