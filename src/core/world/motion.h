/* The stages of a world with obstacles, solid bodies, goals or contacts. tick.c has their order. */
#ifndef MF_WORLD_MOTION_H
#define MF_WORLD_MOTION_H

#include "world/passes.h"

/* Makes the room that they will need in the next tick. */
mf_status mf_prepare_motion(mf_world *world, mf_error *error);

bool mf_has_motion(const mf_world *world);
bool mf_has_moving_obstacles(const mf_world *world);
bool mf_has_paths(const mf_world *world);
bool mf_needs_routes(const mf_world *world);
bool mf_needs_close_look(const mf_world *world);
bool mf_wants_contacts(const mf_world *world);

void mf_stage_shove(mf_world *world);
void mf_stage_plan(mf_world *world);
void mf_stage_look(mf_world *world);
void mf_stage_report_motion(mf_world *world);
void mf_stage_report_contacts(mf_world *world);
mf_chunk_task mf_pass_decide, mf_pass_feel_ahead, mf_pass_resolve, mf_pass_take_steps;
mf_chunk_task mf_pass_remember, mf_pass_find_contacts;

/* The most that a route can have. All that is derived must be up to date. */
uint32_t mf_count_corners(mf_world *world);

#endif
