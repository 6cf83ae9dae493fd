/* Spawn placement. New agents start at places that are clear of obstacles and, if they are solid,
 * of each other. */
#ifndef MF_AGENTS_PLACEMENT_H
#define MF_AGENTS_PLACEMENT_H

#include "agents/view.h"

/* Fails if the area could not hold that many solid bodies even if it were empty. */
mf_status mf_check_placement(const mf_world *world, const mf_spawn_def *spawn, mf_error *error);

/* Appends a spawn's agents, for whom there must be room, with an id, a group and a position. If an
 * area has too few free places for solid bodies, it appends none and fails. With `may_overlap` it
 * never fails, and the solver has to push the last ones out. */
mf_status mf_place_agents(mf_world *world, const mf_spawn_def *spawn, bool may_overlap,
                          mf_error *error);

#endif
