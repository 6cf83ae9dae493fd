/* The benchmark `routes`: building a level's mesh, queries on it, and agents that walk it. */
#ifndef MF_BENCH_ROUTES_H
#define MF_BENCH_ROUTES_H

#include "moodflock/world.h"

typedef struct routes_options {
    const char *map;     /* a Moving AI map, or NULL for a level of rooms that is made here */
    const char *queries; /* its scenario file, or NULL for random ones */
    uint32_t walkers;    /* while buildings come and go */
    uint64_t repeats;
    bool against_detour;
    mf_world_def machine;
} routes_options;

/* Runs the benchmark and prints its line. */
mf_status routes_run(const routes_options *options, mf_error *error);

#endif
