/* Spawn placement. New agents start at random places that are clear of obstacles and, if they are
 * solid, of each other. */
#ifndef MF_AGENTS_PLACEMENT_H
#define MF_AGENTS_PLACEMENT_H

#include "agents/view.h"

typedef struct mf_placement {
    mf_world *world;
    const mf_spawn_def *spawn;
    mf_vec2d corner, size; /* the spawn area */
    mf_query_filter filter;
    bool keeps_apart;
    double cell;            /* the side of a cell of the spatial hash */
    uint32_t columns, rows; /* the size of the lattice for a dense crowd */
    uint32_t next_site;
} mf_placement;

/* Fails if the area cannot hold that many solid bodies. */
mf_status mf_check_placement(const mf_world *world, const mf_spawn_def *spawn, mf_error *error);

/* There must be room for the agents. Placement uses the crowd's scratch columns. */
mf_placement mf_placement_begin(mf_world *world, const mf_spawn_def *spawn);

/* Gives the newest agent its position. */
void mf_placement_next(mf_placement *placement, uint32_t index);

#endif
