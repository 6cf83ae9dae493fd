/* Where new agents start: at random, clear of obstacles, and if they are solid clear of each other.
 */
#ifndef MF_WORLD_SCATTER_H
#define MF_WORLD_SCATTER_H

#include "world/state.h"

typedef struct mf_scatter {
    mf_world *world;
    const mf_spawn_def *spawn;
    mf_xy corner, size; /* of the area */
    mf_probe probe;
    bool keeps_apart;
    double cell;            /* the side of those of the table of solid bodies */
    uint32_t columns, rows; /* of the lattice that a tight crowd is packed on */
    uint32_t next_site;
} mf_scatter;

/* Refuses more solid bodies than the area can hold. */
mf_status mf_check_scatter(const mf_world *world, const mf_spawn_def *spawn, mf_error *error);

/* There must be room for the agents. It uses the crowd's scratch columns. */
mf_scatter mf_scatter_begin(mf_world *world, const mf_spawn_def *spawn);

/* Gives the newest agent its position. */
void mf_scatter_place(mf_scatter *scatter, uint32_t index);

#endif
