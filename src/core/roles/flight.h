/* What flight.c and escapes.c share. */
#ifndef MF_ROLES_FLIGHT_H
#define MF_ROLES_FLIGHT_H

#include "moodflock/refuge.h"
#include "roles/questions.h"
#include "roles/roles.h"

/* Whether an agent that is no member must become one, because running straight will not do. */
bool mf_needs_help_to_flee(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent);

/* Returns a group's refuge, or NULL. A group with exits and no refuge runs to those. */
const mf_refuge_def *mf_refuge_of(const mf_world *world, const mf_group *group);

#endif
