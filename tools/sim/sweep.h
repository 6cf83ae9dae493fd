/* A sweep is a set of runs: each seed with each combination of the --sweep values. Each --sweep
 * flag is one axis. */
#ifndef MF_SIM_SWEEP_H
#define MF_SIM_SWEEP_H

#include "cli/cli.h"

#define SWEEP_MAX_AXES 32U
#define SWEEP_MAX_RUNS 1000000000U

typedef struct sweep_axis {
    char *path; /* in one block with the values, each ended by a NUL */
    uint32_t count;
} sweep_axis;

typedef struct sweep {
    sweep_axis axes[SWEEP_MAX_AXES];
    uint32_t axis_count;
    bool has_seeds;
    uint64_t first_seed, seed_count;
    uint64_t runs;
    uint64_t shard, shards; /* this process takes the runs where number % shards == shard */
} sweep;

bool sweep_is_asked_for(const cli *args);

/* Reads --seeds, --sweep and --shard, and exits on bad usage. It splits the values of `args` in
 * place, and the result points into them. */
sweep sweep_from(const cli *args);

/* Runs are numbered from 0. Seeds change fastest, then the last axis. */
const char *sweep_value(const sweep *s, uint32_t axis, uint64_t run);

/* How many runs in a row have the same value on an axis. */
uint64_t sweep_stride(const sweep *s, uint32_t axis);

#endif
