/* The workload `horde`: solid bodies chase a player who runs a loop among boxes. */
#ifndef MF_BENCH_HORDE_H
#define MF_BENCH_HORDE_H

#include "bench/workloads.h"

#define HORDE_RADIUS 7.0F
#define HORDE_SPEED 70.0F

double horde_side(uint32_t agents);

/* Returns where the player would be at a tick if nothing held it up. */
mf_vec2 horde_loop_at(uint32_t agents, uint64_t tick);

void horde_write_scene(mf_text *scene, uint32_t agents, uint64_t ticks);

/* Drives the player, makes its cone query, removes the oldest chasers and spawns as many. */
mf_status horde_play(mf_world *world, uint32_t agents, mf_error *error);

#endif
