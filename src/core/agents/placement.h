/* Where new agents start: at random, clear of obstacles, and if they are solid clear of each other.
 */
#ifndef MF_AGENTS_PLACEMENT_H
#define MF_AGENTS_PLACEMENT_H

#include "agents/view.h"

typedef struct mf_placement {
    mf_world *world;
    const mf_spawn_def *spawn;
    mf_vec2d corner, size; /* of the area */
    mf_query_filter filter;
    bool keeps_apart;
    double cell;            /* the side of those of the table of solid bodies */
    uint32_t columns, rows; /* of the lattice that a tight crowd is packed on */
    uint32_t next_site;
} mf_placement;

/* Refuses more solid bodies than the area can hold. */
mf_status mf_check_placement(const mf_world *world, const mf_spawn_def *spawn, mf_error *error);

/* There must be room for the agents. It uses the crowd's scratch columns. */
mf_placement mf_placement_begin(mf_world *world, const mf_spawn_def *spawn);

/* Gives the newest agent its position. */
void mf_placement_next(mf_placement *placement, uint32_t index);

#endif
