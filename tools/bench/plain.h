/* A baseline for the `flock` workload: straightforward boids in scalar C on one thread, with a grid
 * of cells one view radius wide. It has no wander, and does not use the library's simulation. */
#ifndef MF_BENCH_PLAIN_H
#define MF_BENCH_PLAIN_H

#include "moodflock/base.h"

/* The grid needs three cells along a side. */
#define PLAIN_MIN_AGENTS 100

mf_status plain_time(uint32_t agents, uint64_t ticks, double *seconds, mf_error *error);

#endif
