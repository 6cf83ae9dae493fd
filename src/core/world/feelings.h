/* The stages that work on scores and emotions. tick.c has their order. */
#ifndef MF_WORLD_FEELINGS_H
#define MF_WORLD_FEELINGS_H

#include "emotion/causes.h"
#include "world/passes.h"

bool mf_is_refresh_tick(const mf_world *world);
bool mf_has_feelings(const mf_world *world);

void mf_stage_refresh(mf_world *world);
void mf_stage_report_emotions(mf_world *world);
mf_chunk_task mf_pass_take_doses, mf_pass_appraise, mf_pass_feel;

/* What happens to one agent, if its scores are dynamic. */
void mf_feel_arrival(const mf_world *world, uint32_t index);
void mf_feel_contact(const mf_world *world, uint32_t index, uint32_t other);

/* Why an agent feels as it does. */
mf_origin mf_origin_of(const mf_world *world, uint32_t index);

#endif
