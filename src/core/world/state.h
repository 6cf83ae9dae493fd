/* What a world holds, and what its parts call in each other. */
#ifndef MF_WORLD_STATE_H
#define MF_WORLD_STATE_H

#include "base/error.h"
#include "base/owners.h"
#include "base/pool.h"
#include "emotion/excite.h"
#include "moodflock/moodflock.h"
#include "roles/roles.h"
#include "world/crowd.h"
#include "world/events.h"
#include "world/journal.h"

#define MF_MAX_STAGES 32

/* The `name` pointer of a stored def is NULL, because arrays of them move. */
typedef struct mf_group {
    mf_group_def def;
    mf_effect_def effects[MF_EMOTION_COUNT];
    mf_group_roles *roles; /* NULL until it has had a role */
    char name[MF_MAX_NAME + 1];
} mf_group;

typedef struct mf_zone {
    mf_zone_def def;
    char name[MF_MAX_NAME + 1];
    mf_zone_id id;
} mf_zone;

/* A setting of the world, or of one group, zone or obstacle. The id of an effect is a kind. */
typedef struct mf_target {
    const mf_setting *setting;
    uint32_t id;
} mf_target;

typedef enum mf_command_type {
    MF_COMMAND_SPAWN,
    MF_COMMAND_REMOVE,
    MF_COMMAND_SET,
    MF_COMMAND_SCORES,
    MF_COMMAND_STIMULUS,
    MF_COMMAND_TASK
} mf_command_type;

typedef struct mf_command {
    uint64_t tick;
    mf_command_type type;
    union {
        mf_spawn_def spawn;
        mf_agent_id remove;
        struct {
            mf_target target;
            double values[MF_MAX_SETTING_VALUES];
        } set;
        struct {
            mf_agent_id agent;
            float values[MF_SCORE_COUNT];
        } scores;
        mf_stimulus_def stimulus;
        struct {
            mf_agent_id agent;
            uint32_t task; /* as an actor holds it */
        } order;
    };
} mf_command;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, so it goes by topic */
struct mf_world {
    mf_world_def def;
    uint64_t tick;
    uint64_t refreshes; /* so far; ties are broken anew at each */
    uint64_t draws;     /* the refreshes that drew new scores */
    mf_loaded_predictor predictor;

    mf_crowd crowd;
    mf_agent_id next_agent;
    uint32_t archetypes; /* the bits of all agents' kinds together, as of the last step */
    uint32_t shown;      /* and a bit, 1 << emotion, for each that any shows */

    mf_group *groups;
    mf_loaded_predictor **group_predictors; /* by group; NULL where the world's decides */
    uint32_t group_count, group_capacity, predictor_capacity;

    mf_zone *zones; /* by id */
    uint32_t zone_count, zone_capacity;
    mf_zone_id next_zone;

    mf_obstacle_set obstacles;
    mf_obstacle_id next_obstacle;
    bool has_mobile_obstacles;
    bool is_disturbed; /* since the last step, an obstacle has appeared somewhere in `disturbed` */
    mf_box disturbed;
    uint32_t *movers; /* the indices of those that moved in this step */
    uint32_t mover_count, mover_capacity;
    mf_planner planner;
    mf_tree everyone; /* of agents, for groups with max_neighbors */

    mf_role_state
        *members; /* in the order of enrolling; those of removed agents go in the next step */
    uint32_t member_count, member_capacity;
    bool lacks_members; /* some agent of a group with a cast may have none */
    bool has_removals;  /* in this step, an actor has marked an agent for removal */
    mf_task_def *tasks; /* agents' own, each held by one actor or command; a free one has no size */
    uint32_t task_capacity, free_task; /* none before that one is free */

    mf_command *commands; /* by tick; those before `next_command` are done */
    uint32_t next_command, command_count, command_capacity;
    uint64_t scheduled_agents;

    mf_event_queue events;

    /* Derived from the settings when a step finds them stale. */
    bool derived_current;
    mf_steering_params *steering_params;
    mf_body_params *body_params;
    mf_temperament *temperaments;
    uint32_t steering_capacity, body_capacity, temperament_capacity;
    uint32_t wanted_features; /* by the groups */
    bool limits_neighbors, has_solids;
    double smallest_radius, largest_radius;
    bool corners_counted;
    uint32_t corner_count;
    uint32_t longest_reaction;
    float reach; /* the farthest that any agent senses another */
    mf_open_zone *open_zones;
    uint32_t open_zone_count, open_zone_capacity;

    mf_journal journal;
    mf_allocator allocator;
    const mf_kernels *kernels;
    mf_pool *pool;
    double stage_seconds[MF_MAX_STAGES];
};

static inline mf_extent mf_extent_of(const mf_world *world)
{
    return (mf_extent){world->def.size[0], world->def.size[1], world->def.edges == MF_EDGES_WRAP};
}

static inline bool mf_is_dynamic(const mf_world *world)
{
    return world->def.score_mode == MF_SCORES_DYNAMIC;
}

static inline mf_scores mf_scores_of(const mf_world *world)
{
    float *const *stored = world->crowd.agents.scores;
    return (mf_scores){mf_random_key(world->def.seed, world->draws, MF_RANDOM_SCORES),
                       {stored[0], stored[1], stored[2], stored[3]}};
}

static inline uint64_t mf_user_value_at(const mf_world *world, uint32_t index)
{
    const mf_agents *agents = &world->crowd.agents;
    return agents->user_low ? (uint64_t)agents->user_high[index] << 32 | agents->user_low[index]
                            : 0;
}

static inline void mf_keep_user_value(const mf_world *world, uint32_t index, uint64_t value)
{
    world->crowd.agents.user_low[index] = (uint32_t)value;
    world->crowd.agents.user_high[index] = (uint32_t)(value >> 32);
}

/* agents.c: the parts of a spawn. Only the first two can fail. */
mf_status mf_check_spawn(const mf_world *world, const mf_spawn_def *given, mf_spawn_def *spawn,
                         mf_error *error);
mf_status mf_reserve_agents(mf_world *world, uint64_t more_agents, uint32_t features,
                            mf_error *error);
uint32_t mf_features_of(const mf_spawn_def *spawn);
void mf_place_agents(mf_world *world, const mf_spawn_def *spawn);

void mf_remove_agent(mf_world *world, mf_agent_id agent); /* if it is there */
mf_status mf_find_agent(mf_world *world, mf_agent_id agent, uint32_t *index, mf_error *error);

/* stimuli.c: the parts of a stimulus and of setting scores. Only the checks can fail. */
mf_status mf_check_stimulus(const mf_world *world, const mf_stimulus_def *given,
                            mf_stimulus_def *stimulus, mf_error *error);
void mf_apply_stimulus(mf_world *world, const mf_stimulus_def *stimulus);
mf_status mf_check_scores(const float scores[MF_SCORE_COUNT], mf_error *error);
void mf_apply_scores(mf_world *world, uint32_t index, const float scores[MF_SCORE_COUNT]);

/* control.c */
mf_status mf_check_inside(const mf_world *world, const char *name, const float point[2],
                          mf_error *error);
mf_status mf_check_vector(const char *name, float x, float y, mf_error *error);
void mf_center_if_unset(const mf_world *world, float point[2]);
void mf_drop_own_goal(mf_world *world, uint32_t index);
void mf_give_goal(mf_world *world, uint32_t index, const float goal[2], float radius);

/* motion.c, feelings.c and tick.c: what stages are handed. */
mf_emotion_view mf_emotion_view_of(const mf_world *world);
mf_crowd_view mf_view_of(const mf_world *world);
mf_sense_job mf_sense_job_of(const mf_world *world);
mf_steer_job mf_steer_job_of(const mf_world *world, uint64_t tick);
mf_excite_job mf_excite_job_of(const mf_world *world);

/* casts.c: a group's roles, which the settings table knows by their owners. */
#define MF_EACH_PART(owner)                                                                        \
    for (mf_setting_owner(owner) = MF_OWNER_TASK; (owner) <= MF_LAST_OWNER; (owner)++)
const char *mf_part_key(mf_setting_owner owner);
void *mf_part_of(const mf_group *group,
                 mf_setting_owner owner); /* its def, or NULL if it has none */
void *mf_part_in(mf_group_roles *roles, mf_setting_owner owner); /* the defaults, if it has none */
mf_status mf_import_task(const mf_world *world, const mf_task_def *given, mf_task_def *task,
                         mf_error *error);
uint32_t mf_features_of_parts(uint32_t owners);
mf_status mf_make_group_roles(mf_world *world, mf_group *group,
                              mf_error *error); /* unless it has one */
mf_status mf_set_part(mf_world *world, mf_group_id id, mf_setting_owner owner, const void *given,
                      mf_error *error);
void mf_restart_tasks(mf_world *world, mf_group_id group);
void mf_release_points(const mf_world *world, const float *points);
void mf_free_group_roles(const mf_world *world, mf_group_roles *roles);

/* orders.c: tasks of single agents. Keeping one copies it, and gives the number that holds it. */
mf_status mf_keep_task(mf_world *world, const mf_task_def *def, uint32_t *task, mf_error *error);
void mf_drop_task(mf_world *world, uint32_t task);
void mf_replace_task(mf_world *world, mf_role_state *member, uint32_t task);
void mf_give_task(mf_world *world, mf_agent_id agent,
                  uint32_t task); /* there must be room for an actor */

/* obstacles.c */
mf_obstacle *mf_obstacle_by_id(const mf_world *world, mf_obstacle_id id);
void mf_change_obstacle(mf_world *world, mf_obstacle *obstacle, const mf_obstacle_def *def);
void mf_drift_obstacles(mf_world *world); /* by their velocities; it lists the movers too */

/* derived.c */
void mf_update_caches(
    mf_world *world); /* brings all that is derived up to date, with no allocation */
void mf_update_derived(mf_world *world);

/* predictors.c */
mf_status mf_check_predictor(const mf_predictor *predictor, mf_error *error);

/* groups.c and zones.c */
mf_status mf_check_group(const mf_world *world, mf_group_id group, mf_error *error);
void mf_change_group(mf_world *world, mf_group *group, const mf_group_def *def);
mf_zone *mf_zone_by_id(const mf_world *world, mf_zone_id zone);

/* paths.c */
mf_status mf_check_set(const mf_world *world, const char *path, const double *values,
                       uint32_t count, mf_target *target, mf_error *error);
uint32_t mf_features_of_set(mf_target target, const double *values);
void mf_apply_set(mf_world *world, mf_target target, const double *values);

/* schedule.c: room for what the next tick spawns and orders, then the commands of the current tick.
 */
mf_status mf_prepare_commands(mf_world *world, mf_error *error);
bool mf_commands_are_due(const mf_world *world);
void mf_run_due_commands(mf_world *world);

#endif
