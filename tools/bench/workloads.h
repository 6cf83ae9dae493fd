/* What the benchmark can run. Each is set up through the public API. */
#ifndef MF_BENCH_WORKLOADS_H
#define MF_BENCH_WORKLOADS_H

#include "moodflock/moodflock.h"

typedef struct workload {
    const char *name;
    uint64_t ticks; /* by default */
    mf_status (*create)(mf_world_def machine, uint32_t agents, mf_world **world, mf_error *error);
} workload;

/* NULL if there is none of that name. */
const workload *workload_find(const char *name);

#endif
