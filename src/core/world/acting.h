/* The stages of a world with roles, and its table of actors. tick.c has their order. */
#ifndef MF_WORLD_ACTING_H
#define MF_WORLD_ACTING_H

#include "world/passes.h"

/* The columns that tasks and all roles but the predator's need. */
#define MF_ROLE_FEATURES (MF_FEATURE_ROLES | MF_FEATURE_MOTION | MF_FEATURE_PATHS)

mf_status mf_reserve_role_states(mf_world *world, uint32_t more, mf_error *error);

/* An agent's actor, which is made if it has none. There must be room. */
mf_role_state *mf_add_role_state(mf_world *world, uint32_t index);

/* NULL if it has none. */
mf_role_state *mf_role_state_of(const mf_world *world, uint32_t index);

/* Gives an actor to each agent of a group with a cast. */
mf_status mf_add_missing_role_states(mf_world *world, mf_error *error);

bool mf_has_role_states(const mf_world *world);
bool mf_has_taken(const mf_world *world);

void mf_stage_intend(mf_world *world);
void mf_stage_reap(mf_world *world);
mf_chunk_task mf_pass_grant_wishes;

mf_role mf_role_at(const mf_world *world, uint32_t index);

/* Fills in what goes with the role that `state` has. */
void mf_export_state(const mf_world *world, uint32_t index, mf_agent_state *state);

#endif
