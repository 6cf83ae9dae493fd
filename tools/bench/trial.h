/* One timed run of a workload. */
#ifndef MF_BENCH_TRIAL_H
#define MF_BENCH_TRIAL_H

#include "bench/workloads.h"
#include "moodflock/world.h"

#define TRIAL_STAGES 32U
#define TRIAL_SEGMENTS 8U

typedef struct trial {
    mf_world_def machine; /* as the world had it */
    uint64_t hash;
    double seconds, slowest,
        refresh;           /* of all ticks, the slowest, and the slowest with a refresh */
    double before_refresh; /* the tick before that one */
    double stages[TRIAL_STAGES];
    double neighbors; /* the mean within the view radius, in any direction */
    size_t peak_bytes;

    /* The run in up to so many parts: how a tick's time went with the neighbors. */
    uint32_t segments;
    double segment_neighbors[TRIAL_SEGMENTS], segment_tick[TRIAL_SEGMENTS];
    double save, restore; /* seconds, to memory and back */
    size_t snapshot_bytes;
} trial;

mf_status trial_run(const workload *load, const mf_world_def *machine, uint32_t agents,
                    uint64_t ticks, trial *result, mf_error *error);

/* The seconds that a tick would take at a number of neighbors, by a line through the legs. */
double trial_tick_at(const trial *t, double neighbors);

#endif
