/* Agents: spawning, removing and reading them. */
#ifndef MOODFLOCK_AGENT_H
#define MOODFLOCK_AGENT_H

#include "moodflock/emotion.h"
#include "moodflock/group.h"

MF_BEGIN_C

#define MF_MAX_AGENTS 10000000

/* Agents are numbered from 0 as they are spawned. A number is never used twice, so the id of a
 * removed agent gives MF_ERROR_NOT_FOUND and never another agent. */
typedef uint32_t mf_agent_id;
#define MF_NO_AGENT UINT32_MAX

typedef struct mf_spawn_def {
    size_t struct_size;
    mf_group_id group;            /* 0 */
    int32_t count;                /* 1 */
    float position[2];            /* MF_UNSET: scattered over `area` */
    float area[4];                /* x, y, width, height; MF_UNSET: the whole world */
    float heading;                /* MF_UNSET: random */
    float scores[MF_SCORE_COUNT]; /* MF_UNSET: random */
} mf_spawn_def;

typedef struct mf_agent_state {
    mf_agent_id id;
    mf_group_id group;
    float position[2];
    float velocity[2];
    float direction[2]; /* where it faces, of length 1, also at rest */
    mf_emotion emotion;
    float scores[MF_SCORE_COUNT];
    uint32_t neighbors; /* how many it saw in the last step, of any group */
} mf_agent_state;

MF_API void mf_spawn_def_init(mf_spawn_def *def, size_t size);

/* Adds def->count agents with consecutive ids. `first` may be NULL. */
MF_API mf_status mf_agent_spawn(mf_world *world, const mf_spawn_def *def, mf_agent_id *first,
                                mf_error *error);

MF_API mf_status mf_agent_remove(mf_world *world, mf_agent_id agent, mf_error *error);

/* Gives an agent scores from 0 to 100. Random scores replace them at the next refresh. */
MF_API mf_status mf_agent_set_scores(mf_world *world, mf_agent_id agent,
                                     const float scores[MF_SCORE_COUNT], mf_error *error);

/* Reads one agent. The first call by id after a step indexes the crowd; later ones are quick. */
MF_API mf_status mf_agent_get(mf_world *world, mf_agent_id agent, mf_agent_state *state,
                              size_t size, mf_error *error);

MF_API uint32_t mf_world_agent_count(const mf_world *world);

/* Reads up to `capacity` agents into `states`, `stride` bytes apart, and returns how many.
 * The order is the same on every machine but changes from tick to tick: go by `id`. */
MF_API uint32_t mf_world_read_agents(const mf_world *world, mf_agent_state *states,
                                     uint32_t capacity, size_t stride);

MF_END_C
#endif
