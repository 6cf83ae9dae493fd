/* Agents' named inputs: those that groups declare, the scores, and those that are ready made. */
#ifndef MF_AGENTS_INPUTS_H
#define MF_AGENTS_INPUTS_H

#include "agents/scores.h"
#include "agents/view.h"
#include "moodflock/input.h"

typedef enum mf_input_kind {
    MF_INPUT_DECLARED,
    MF_INPUT_SCORE,
    MF_INPUT_SPEED,
    MF_INPUT_FRIENDS, /* from here on, the agent must look around */
    MF_INPUT_HOSTILES,
    MF_INPUT_HOSTILE_DISTANCE
} mf_input_kind;

typedef struct mf_input_source {
    mf_input_kind kind;
    uint32_t index; /* of a declared input or a score */
} mf_input_source;

/* What an agent finds when it looks around. */
typedef struct mf_surroundings {
    uint32_t friends, hostiles;
    uint32_t nearest_hostile; /* or MF_NOBODY */
    double hostile_distance;
} mf_surroundings;

/* Finds an input of any kind. The error suggests the nearest name. */
mf_status mf_find_input(const mf_world *world, const char *name, mf_input_source *source,
                        mf_error *error);

mf_status mf_check_input_value(const char *name, float value, mf_error *error);

/* The others' groups come from `archetypes`, a column that no thread is writing. */
mf_surroundings mf_look_around(const mf_world *world, const uint32_t *archetypes, uint32_t agent);

/* `scores` and `around` are the agent's. Each is read only for the inputs that need it. */
float mf_input_value(const mf_world *world, uint32_t agent, mf_input_source source,
                     const float *scores, const mf_surroundings *around);

/* Gives an agent its group's starting value of each input in a set of bits. */
void mf_start_inputs(const mf_world *world, uint32_t agent, uint32_t inputs);

void mf_store_input(const mf_world *world, uint32_t agent, uint32_t input, float value);

void mf_serialize_input_names(mf_archive *a, mf_world *world);

#endif
