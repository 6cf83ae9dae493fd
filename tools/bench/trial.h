/* One timed run of a workload. */
#ifndef MF_BENCH_TRIAL_H
#define MF_BENCH_TRIAL_H

#include "bench/workloads.h"
#include "moodflock/world.h"

#define TRIAL_STAGES 40U
#define TRIAL_SEGMENTS 8U

typedef struct trial {
    const workload *load;
    uint32_t agents;
    mf_world_def machine; /* the def that the world reports */
    uint64_t hash, contacts;
    double seconds, slowest; /* the time of all ticks, and of the slowest one */

    /* The times of a tick that redraws the scores and of the one before, at their worst ratio. */
    double refresh, before_refresh;
    double stages[TRIAL_STAGES];
    double neighbors; /* the mean within the view radius, in any direction */
    size_t peak_bytes;

    /* The run is cut into segments, to show how a tick's time varies with the neighbor count. */
    uint32_t segments;
    double segment_neighbors[TRIAL_SEGMENTS], segment_tick[TRIAL_SEGMENTS];
    double save, restore; /* seconds, to memory and back */
    size_t snapshot_bytes;
} trial;

mf_status trial_run(const workload *load, const mf_world_def *machine, uint32_t agents,
                    uint64_t ticks, trial *result, mf_error *error);

/* Estimates a tick's seconds at a neighbor count, by a least-squares line through the segments. */
double trial_tick_at(const trial *t, double neighbors);

#endif
