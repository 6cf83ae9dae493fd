/* The workload `battle`: two armies in squads of 100 march at each other and fight. */
#ifndef MF_BENCH_BATTLE_H
#define MF_BENCH_BATTLE_H

#include "bench/workloads.h"

double battle_side(uint32_t agents);
void battle_write_scene(mf_text *scene, uint32_t agents, uint64_t ticks);

/* Does what a game would with the attacks: a share of them kill. */
mf_status battle_play(mf_world *world, uint32_t agents, mf_error *error);

#endif
