/* What the benchmark can run. Each workload is a scene, so the simulator can run it too. */
#ifndef MF_BENCH_WORKLOADS_H
#define MF_BENCH_WORKLOADS_H

#include "support/text.h"

#define WORKLOAD_VIEW 50.0

typedef struct workload {
    const char *name;
    uint64_t ticks; /* by default */
    void (*write_keys)(mf_text *scene, uint32_t agents, uint64_t ticks);
} workload;

/* NULL if there is none of that name. */
const workload *workload_find(const char *name);

/* The side of a wrapped square in which each of `agents` has 20 others within its view radius. */
double workload_side(uint32_t agents);

void workload_write_scene(const workload *load, uint32_t agents, uint64_t ticks, mf_text *scene);

#endif
