/* The workload `learned`: a flock whose emotions an SVM picks from eight inputs. */
#ifndef MF_TOOLS_BENCH_LEARNED_H
#define MF_TOOLS_BENCH_LEARNED_H

#include "moodflock/world.h"

/* Trains the model, gives it to the first group, and gives each agent random inputs. */
mf_status learned_prepare(mf_world *world, mf_error *error);

#endif
