/* What the benchmark can run. Each workload is a scene, so the simulator can run it too. */
#ifndef MF_BENCH_WORKLOADS_H
#define MF_BENCH_WORKLOADS_H

#include "base/numbers.h"
#include "moodflock/world.h"
#include "support/text.h"

#define WORKLOAD_VIEW 50.0
#define WORKLOAD_GOALS 8U

typedef struct workload {
    const char *name;
    uint32_t agents, ticks; /* the defaults */
    void (*write_keys)(mf_text *scene, uint32_t agents, uint64_t ticks);

    /* What a game does before each step, which is timed with it; or NULL. */
    mf_status (*play)(mf_world *world, uint32_t agents, mf_error *error);
    double (*side)(uint32_t agents); /* NULL for workload_side; only a game's world has walls */
    bool has_push_apart;             /* its plain baseline is that, and not a flock */
    mf_status (*prepare)(mf_world *world, mf_error *error); /* once, untimed; or NULL */
} workload;

/* NULL if there is none of that name. */
const workload *workload_find(const char *name);

/* The side of a wrapped square in which each of `agents` has 20 others within its view radius. */
double workload_side(uint32_t agents);

/* Returns position number `n` of a fixed random sequence in a square. */
mf_vec2 workload_position(double side, uint64_t n);

/* Returns the goal of one group of `bodies` and `crowd`. */
mf_vec2 workload_goal(double side, uint32_t group);

void workload_write_scene(const workload *load, uint32_t agents, uint64_t ticks, mf_text *scene);

#endif
