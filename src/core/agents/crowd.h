/* The agents' storage: one array of 32-bit values per column, all in one block. */
#ifndef MF_AGENTS_CROWD_H
#define MF_AGENTS_CROWD_H

#include "agents/moods.h"
#include "agents/spatial_index.h"
#include "geometry/kd_tree.h"

/* A chunk has enough agents to be worth waking a thread for, and few enough to share out evenly. */
#define MF_CHUNK 2048U
#define MF_SMALL_CHUNK 512U /* for a crowd of a few chunks */

/* A feature is a set of columns that is allocated only once a world needs it. */
typedef enum mf_feature {
    MF_FEATURE_FLEEING = 1, /* there has been a zone */
    MF_FEATURE_SCORES = 2,  /* scores are stored, not drawn when read */
    MF_FEATURE_MOTION = 4,  /* there has been an obstacle, a solid body, a goal or a knock */
    MF_FEATURE_PATHS = 8,   /* there has been a goal */
    MF_FEATURE_CONTACTS = 16,
    MF_FEATURE_MOODS = 32, /* scores have been dynamic */
    MF_FEATURE_ROLES = 64,
    MF_FEATURE_USER_VALUES = 128,
    MF_FEATURE_FORCES = 256,
    MF_FEATURE_GIVEN_SCORES = 512,
    MF_FEATURE_KNOCKS = 1024,
    MF_FEATURE_SOLIDS = 2048,
    MF_FEATURE_TRAITS = 4096,       /* there has been an own value, or a spread of speed */
    MF_FEATURE_TEMPERAMENTS = 8192, /* there has been an own temperament */
    MF_FEATURE_CLASSIFIERS = 16384,
    MF_FEATURE_EXITS = 32768,
} mf_feature;

/* Each own emotion and each input has a bit too. The scores that are built in need none. */
#define MF_FEATURE_OF_SCORE(score) ((mf_features)((score) >= MF_SCORE_COUNT) << (32 + (score)))
#define MF_FEATURE_OF_INPUT(input) ((mf_features)1 << (48 + (input)))

#define MF_GIVEN_SCORE_FEATURES (MF_FEATURE_SCORES | MF_FEATURE_GIVEN_SCORES)
#define MF_DYNAMIC_FEATURES (MF_FEATURE_FLEEING | MF_FEATURE_SCORES | MF_FEATURE_MOODS)

/* The columns that carry an agent's state from tick to tick. */
typedef struct mf_agents {
    mf_bodies bodies;
    mf_flee_states fleeing;
    mf_motions motions;
    mf_jams jams;
    mf_own_values own;
    mf_path_states paths;
    float *scores[MF_MAX_EMOTIONS];
    float *inputs[MF_MAX_INPUTS];
    uint32_t *consulted;        /* see moods.h */
    uint32_t *has_given_scores; /* 1 if a refresh must leave its scores alone */
    mf_moods moods;
    uint32_t *member; /* 1 more than the index of its role state, or 0 */
    uint32_t *user_low, *user_high;
    mf_vec2_column force; /* the steering force that the host adds */
} mf_agents;

typedef struct mf_crowd {
    uint32_t count, capacity;
    mf_features features;
    mf_agent_id next_id;
    uint64_t draws;          /* how many times random scores have been drawn anew */
    uint32_t archetype_bits; /* the OR of all archetypes, as of the last step */
    uint32_t shown_emotions; /* a bit, by score, for each emotion that some agent shows */
    mf_agents agents;
    mf_agents spare; /* the sort's destination; then the two swap */

    /* These columns are scratch, and are filled anew in each tick. */
    mf_neighbor_sums sums;
    float *turn;
    mf_solver_columns solver;
    mf_infections infections;
    mf_vec2_column before; /* the positions at the start of the tick */
    uint32_t *new_contacts;
    uint32_t *focus, *stance;
    mf_step_summary *summaries; /* by chunk */
    uint32_t *cell, *order, *tallies;
    mf_sort sort;
    mf_grid grid;
    float longest_reach; /* of any agent; the grid's may be shorter */

    uint32_t *id_map; /* see id_map.h */
    uint32_t id_map_entries;
    uint32_t id_scans; /* the lookups that have done without it since it was last current */
    bool id_map_current;

    mf_spatial_index index;

    bool has_focus; /* whether roles have written the columns `focus` and `stance` in this tick */
    mf_tree tree;   /* of all agents, for the groups with max_neighbors */
    void *block;
} mf_crowd;

/* Makes room for `capacity` agents with these features added. On failure nothing changes. */
mf_status mf_crowd_reserve(mf_crowd *crowd, const mf_allocator *allocator, uint32_t capacity,
                           mf_features features, mf_error *error);

void mf_crowd_free(mf_crowd *crowd, const mf_allocator *allocator);

/* Adds an agent whose every value is 0 and returns its index. There must be room. */
uint32_t mf_crowd_append(mf_crowd *crowd);

/* Removes the agent at `index` by moving the last agent into its place. */
void mf_crowd_remove(mf_crowd *crowd, uint32_t index);

/* Swaps the agents' columns with the spare ones, after a sort. */
void mf_crowd_swap(mf_crowd *crowd);

/* Makes room for more agents, and adds sets of columns with their starting values. */
mf_status mf_reserve_agents(mf_world *world, uint64_t more_agents, mf_features features,
                            mf_error *error);

/* Gives a new agent the motion columns' starting values. */
void mf_start_motion(const mf_crowd *crowd, uint32_t index);

/* Finds an agent's index, or fails with a message that says whether it was removed. */
mf_status mf_find_agent(mf_world *world, mf_agent_id agent, uint32_t *index, mf_error *error);

/* Removes an agent, with an event, if it exists. */
void mf_remove_agent(mf_world *world, mf_agent_id agent);
/* The same by index. The last agent takes its place. */
void mf_remove_agent_at(mf_world *world, uint32_t index);

/* Returns why an agent feels as it does. */
mf_origin mf_origin_of(const mf_world *world, uint32_t index);

static inline uint64_t mf_user_value_at(const mf_crowd *crowd, uint32_t index)
{
    const mf_agents *agents = &crowd->agents;
    return agents->user_low ? (uint64_t)agents->user_high[index] << 32 | agents->user_low[index]
                            : 0;
}

static inline void mf_keep_user_value(const mf_crowd *crowd, uint32_t index, uint64_t value)
{
    crowd->agents.user_low[index] = (uint32_t)value;
    crowd->agents.user_high[index] = (uint32_t)(value >> 32);
}

#endif
