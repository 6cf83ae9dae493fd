/* The stages that move agents among obstacles and solid bodies, and report what they touch. */
#ifndef MF_COLLISION_COLLISION_H
#define MF_COLLISION_COLLISION_H

#include "agents/stage.h"

extern const mf_stage mf_push_stage, mf_avoid_obstacles_stage, mf_solve_stage,
    mf_save_positions_stage;

/* Makes the solver's steps the agents' new state. */
mf_chunk_task mf_integrate_steps;

/* Emits the events of this tick's steps, and calls `on_arrival` before each arrival's. */
void mf_report_steps(mf_world *world, void (*on_arrival)(const mf_world *world, uint32_t agent));

bool mf_wants_contacts(const mf_world *world);

/* Counts each agent's new contacts, so that only the few who have any are looked at again. */
mf_chunk_task mf_count_new_contacts;

/* Emits an event for each new contact, and calls `on_contact` before it. */
typedef void mf_contact_fn(const mf_world *world, uint32_t agent, uint32_t other);
void mf_report_contacts(mf_world *world, mf_contact_fn *on_contact);

#endif
