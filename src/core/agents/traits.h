/* An agent's own speed, size, mass and temperament. */
#ifndef MF_AGENTS_TRAITS_H
#define MF_AGENTS_TRAITS_H

#include "agents/crowd.h"
#include "agents/groups.h"

extern const mf_def_type mf_traits_type;

/* The sets of columns that must exist before an agent has these values. */
mf_features mf_features_of_traits(const mf_traits_def *def);

/* Gives an agent values that have been checked, or with NULL none. */
void mf_give_traits(mf_world *world, uint32_t agent, const mf_traits_def *def);

/* Fills in what an agent takes from its group. Call it when either has changed. */
void mf_inherit_traits(mf_world *world, uint32_t agent);

/* Returns whether what a snapshot has said of the agents' own values is safe to use. */
bool mf_has_valid_traits(const mf_world *world);

/* These return an agent's value, given the one in its group's parameters. */
static inline float mf_body_value(const mf_own_values *own, mf_own_value which, uint32_t agent,
                                  float of_group)
{
    return own->given ? own->values[which][agent] : of_group;
}

static inline bool mf_owns(const mf_own_values *own, mf_own_value which, uint32_t agent)
{
    return own->given && own->given[agent] >> which & 1;
}

static inline float mf_own_or(const mf_own_values *own, mf_own_value which, uint32_t agent,
                              float of_group)
{
    return mf_owns(own, which, agent) ? own->values[which][agent] : of_group;
}

/* The radius as the host gave it, which may be 0. */
static inline float mf_given_radius(const mf_world *world, uint32_t agent)
{
    const mf_agents *agents = &world->crowd->agents;
    const mf_group *group =
        &world->groups->items[mf_archetype_group(agents->bodies.archetype[agent])];
    return mf_own_or(&agents->own, MF_OWN_RADIUS, agent, group->def.radius);
}

#endif
