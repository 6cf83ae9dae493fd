/* A world's groups, with the parameters that are derived from their settings. */
#ifndef MF_AGENTS_GROUPS_H
#define MF_AGENTS_GROUPS_H

#include "agents/params.h"
#include "agents/state.h"
#include "base/array.h"
#include "base/name_index.h"
#include "geometry/bounds.h"
#include "moodflock/agent.h"

typedef struct mf_group {
    mf_body_params body;
    mf_temperament temperament;
    struct mf_loaded_predictor *predictor;  /* NULL if the world's predictor decides */
    struct mf_bound_classifier *classifier; /* NULL, or what decides in place of a predictor */
    struct mf_group_roles *roles;           /* NULL until it has had a role */
    mf_group_id hunted[MF_GROUP_LIST];      /* its roles set this list and the two lines below */
    bool has_roles, hunts, is_predator;
    bool has_refuge, exits_are_refuges;
    uint64_t exits; /* a bit for each that it was sent to */
    bool is_prey;
    bool has_foes;    /* it is hostile to some group, or fears one */
    float *attitudes; /* toward each group below the count; see relations.h */
    uint32_t attitude_count;
    float top_speed, top_radius; /* the most that any of its agents has had as its own */
    uint32_t population;
    uint32_t first_agent; /* while roles decide: the head of a chain through the column `order` */
    float reach;          /* the farthest that its agents look for others, in any mood */
    mf_group_def def;     /* its name is NULL, because the array of groups moves */
    mf_effect_def effects[MF_LAST_OWN_EMOTION + 1]; /* by emotion */
    uint32_t declared_inputs;                       /* a bit for each */
    float inputs[MF_MAX_INPUTS];                    /* the values that its agents start with */
    char name[MF_MAX_NAME + 1];
} mf_group;

typedef struct mf_group_bits {
    uint64_t words[MF_MAX_GROUPS / 64];
} mf_group_bits;

typedef struct mf_own_emotion {
    char name[MF_MAX_NAME + 1];
    mf_emotion like;
} mf_own_emotion;

typedef struct mf_group_table {
    mf_group *items; /* by id */
    uint32_t count, capacity;
    mf_name_index names;
    MF_ARRAY(mf_group_bits) sets; /* by id, less MF_MAX_GROUPS */
    uint32_t own_emotion_count, input_count;
    mf_own_emotion own_emotions[MF_MAX_EMOTIONS - MF_SCORE_COUNT];
    char input_names[MF_MAX_INPUTS][MF_MAX_NAME + 1];
    bool is_stale; /* a setting has changed, so everything below must be derived again */

    mf_steering_params *steering_params; /* by archetype */
    uint32_t steering_capacity;
    mf_features wanted_features; /* the sets of columns that the groups need */
    bool limits_neighbors, has_solids, has_own_radii, has_hostility, has_auras, has_time_gaps;
    double largest_radius;
} mf_group_table;

extern const mf_def_type mf_group_type, mf_effect_type;

static inline uint32_t mf_score_count(const mf_group_table *groups)
{
    return MF_SCORE_COUNT + groups->own_emotion_count;
}

/* Whether an agent can be in this state: calm, or showing an emotion that the world has. */
static inline bool mf_is_state(const mf_group_table *groups, uint32_t emotion)
{
    return emotion != MF_UNDETERMINED && emotion < MF_FIRST_OWN_EMOTION + groups->own_emotion_count;
}

/* Loops over those states. */
#define MF_EACH_STATE(emotion, groups)                                                             \
    for (mf_emotion(emotion) = MF_NATURE; mf_is_state(groups, emotion);                            \
         (emotion) += (emotion) == MF_JOY ? 2U : 1U)

/* Fails unless mf_is_state. */
mf_status mf_check_state(const mf_world *world, uint32_t emotion, mf_error *error);

mf_effect_def mf_default_effect(const mf_group_table *groups, mf_emotion emotion);

/* Returns how catching an own emotion is in a group that does not say. */
float mf_default_contagion(const mf_group_table *groups, uint32_t score);

mf_status mf_check_group(const mf_world *world, mf_group_id group, mf_error *error);

/* Returns the sets of columns that must exist before a group has these settings. */
mf_features mf_features_of_group(const mf_group_def *def);

/* Returns those that a step needs, to move a group's solid bodies and take it to its goal. */
mf_features mf_features_to_move(const mf_group_def *def);

/* Gives a group new settings, and notes what that makes stale. */
void mf_change_group(mf_world *world, mf_group *group, const mf_group_def *def);

/* Derives the parameters again if they are stale. The float mode must be the library's. */
void mf_update_params(mf_world *world);

/* Notes which groups a predator hunts. */
void mf_mark_prey(mf_group_table *groups);

/* Derives just one group's body and temperament, which is all that spawning needs. */
void mf_update_body(mf_world *world, mf_group *group);

/* Brings the parameters and the obstacles' trees up to date between steps, without allocating. */
void mf_update_caches(mf_world *world);

void mf_serialize_groups(mf_archive *a, mf_world *world);

#endif
