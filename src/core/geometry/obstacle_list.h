/* What the public calls for obstacles and for areas share. `type` is that of the def, and names the
 * thing in messages. */
#ifndef MF_GEOMETRY_OBSTACLE_LIST_H
#define MF_GEOMETRY_OBSTACLE_LIST_H

#include "geometry/bounds.h"
#include "geometry/obstacle_set.h"

/* Checks the name and outline in `added->def`, copies them, and appends the obstacle to the set. It
 * also makes room to record the call. */
mf_status mf_list_add(mf_world *world, mf_obstacle_set *set, const mf_def_type *type,
                      mf_obstacle *added, mf_error *error);

/* These fail with a message that says whether it was removed, or suggests a name. */
mf_status mf_list_get(const mf_obstacle_set *set, const mf_def_type *type, mf_obstacle_id id,
                      mf_obstacle **found, mf_error *error);
mf_status mf_list_find(const mf_obstacle_set *set, const mf_def_type *type, const char *name,
                       mf_obstacle_id *id, mf_error *error);

uint32_t mf_list_read_ids(const mf_obstacle_set *set, mf_obstacle_id *ids, uint32_t capacity);

#endif
