/* The stages that move agents among obstacles and solid bodies, and report what they touch. */
#ifndef MF_COLLISION_COLLISION_H
#define MF_COLLISION_COLLISION_H

#include "agents/stage.h"

extern const mf_stage mf_push_stage, mf_clearance_stage, mf_step_stage;

mf_chunk_task mf_save_positions, mf_solve_steps;

/* Moves the agents to the solver's positions. Emits the events of their steps, and calls
 * `on_arrival` before each arrival's. */
typedef void mf_arrival_fn(const mf_world *world, uint32_t agent);
void mf_finish_steps(mf_world *world, mf_arrival_fn *on_arrival);

bool mf_wants_contacts(const mf_world *world);

/* Counts each agent's new contacts, so that only the few who have any are looked at again. */
mf_chunk_task mf_count_new_contacts;

/* Emits an event for each new contact, and calls `on_contact` before it. */
typedef void mf_contact_fn(const mf_world *world, uint32_t agent, uint32_t other);
void mf_report_contacts(mf_world *world, mf_contact_fn *on_contact);

#endif
