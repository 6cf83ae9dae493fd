/* What the files of this folder call in each other. They may use every other part of the core. */
#ifndef MF_WORLD_WORLD_H
#define MF_WORLD_WORLD_H

#include "agents/conditions.h"
#include "base/file_header.h"
#include "emotion/emotion.h"
#include "geometry/terrain.h"
#include "moodflock/moodflock.h"
#include "roles/roles.h"
#include "roles/squads.h"

extern const mf_def_type mf_world_type, mf_spawn_type;

/* A setting of the world, or of one group, zone or obstacle. An effect's id is an archetype, and an
 * attitude's is its group times MF_MAX_GROUPS plus the other. */
typedef struct mf_target {
    const mf_setting *setting;
    uint32_t id;
} mf_target;

/* The commands that wait for a later tick. */
typedef struct mf_schedule {
    struct mf_command *commands; /* by tick; those before `next` have run */
    uint32_t next, count, capacity;
    uint32_t unsorted;                    /* so many at the end are not yet in their places */
    uint64_t agents;                      /* that they will spawn */
    MF_ARRAY(struct mf_trigger) triggers; /* the commands that wait for conditions */
} mf_schedule;

/* world.c: returns NULL if no type has that key. */
const mf_def_type *mf_def_type_named(const char *key);

/* spawn.c: checking a spawn can fail, and with `may_overlap` spawning cannot once there is room for
 * the agents. */
mf_status mf_check_spawn(const mf_world *world, const mf_spawn_def *given, mf_spawn_def *spawn,
                         mf_error *error);
mf_status mf_check_individual(const mf_world *world, const mf_spawn_def *spawn,
                              mf_error *error); /* its group, traits and inputs */
mf_features mf_features_of_spawn(const mf_spawn_def *spawn);
mf_status mf_spawn(mf_world *world, const mf_spawn_def *spawn, bool may_overlap, mf_error *error);

/* convert.c: does nothing if the agent is gone. */
void mf_convert(mf_world *world, mf_agent_id agent, mf_group_id group);

/* read_agents.c */
mf_pose mf_pose_at(const mf_world *world, uint32_t index);

/* setting_paths.c: the same parts for changing a setting. */
mf_status mf_check_setting(const mf_world *world, const mf_setting *setting, const double *values,
                           uint32_t count, mf_error *error);
mf_status mf_check_set(const mf_world *world, const char *path, const double *values,
                       uint32_t count, mf_target *target, mf_error *error);
mf_features mf_features_of_set(mf_target target, const double *values);
mf_status mf_reserve_set(mf_world *world, mf_target target, mf_error *error);
void mf_apply_set(mf_world *world, mf_target target, const double *values, uint32_t count);

/* schedule.c: the first makes room for what the next tick's commands add. */
mf_status mf_prepare_commands(mf_world *world, mf_error *error);
extern const mf_stage mf_command_stage;
void mf_serialize_commands(mf_archive *a, mf_world *world);

/* triggers.c: the first schedules the commands whose conditions came true in the last tick. */
mf_status mf_release_triggers(mf_world *world, mf_error *error);
extern const mf_stage mf_condition_stage;
void mf_serialize_triggers(mf_archive *a, mf_world *world);

/* sources.c: the first returns how many agents the sources may spawn in the next tick, and adds the
 * columns that those need. */
uint64_t mf_agents_from_sources(const mf_world *world, mf_features *features);
extern const mf_stage mf_source_stage;

/* replay_calls.c: reads the next call of a replay into `call` and `def`. Release the def's points.
 */
void mf_read_call(mf_archive *a, const mf_allocator *allocator, mf_call *call, mf_any_def *def);

/* Repeats any call but a step or a check through the public calls, which refuse what does not fit.
 */
mf_status mf_repeat_call(mf_world *world, const mf_call *call, mf_error *error);

/* snapshot.c: a snapshot or replay that is ready to be read, converted if it had an older format.
 */
typedef struct mf_open_file {
    mf_archive archive;
    uint32_t simulation_version;
    void *converted; /* to be released */
} mf_open_file;

mf_status mf_open_for_reading(mf_record_kind kind, const void *bytes, size_t size,
                              const mf_allocator *allocator, mf_open_file *file, mf_error *error);

#endif
