/* What the queries for agents share. */
#ifndef MF_AGENTS_QUERIES_H
#define MF_AGENTS_QUERIES_H

#include "agents/view.h"
#include "moodflock/query.h"

typedef bool mf_agent_test(const mf_world *world, const void *context, uint32_t agent);

/* Finds the agents in an area that pass a test, and returns how many there are. Writes the lowest
 * `capacity` of their indices in ascending order, `stride` bytes apart. */
uint32_t mf_list_agents(const mf_world *world, mf_area area, mf_agent_test *test,
                        const void *context, void *indices, size_t stride, uint32_t capacity);

/* Returns whether a point's coordinates are finite and of a plausible size. */
static inline bool mf_is_valid_point(const float point[2])
{
    return fabsf(point[0]) <= 3.0F * MF_MAX_WORLD_SIDE &&
           fabsf(point[1]) <= 3.0F * MF_MAX_WORLD_SIDE;
}

/* Whom a query can find. */
typedef struct mf_selection {
    const mf_group_id *groups; /* a list; with none, all */
    mf_agent_id except;
    mf_relation relation;
    mf_group_id side;
} mf_selection;

/* Checks a selection, and takes its side from `except` if it has none. */
mf_status mf_check_selection(mf_world *world, mf_selection *selection, mf_error *error);

static inline bool mf_is_selected(const mf_world *world, const mf_selection *selection,
                                  uint32_t agent)
{
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    mf_group_id group = mf_archetype_group(bodies->archetype[agent]);
    return bodies->id[agent] != selection->except &&
           (mf_lists_none(selection->groups) ||
            mf_is_listed(world->groups, selection->groups, group)) &&
           mf_is_related(world->groups, selection->side, group, selection->relation);
}

#endif
