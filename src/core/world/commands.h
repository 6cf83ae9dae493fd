/* A command is a change to a world that waits for its tick. */
#ifndef MF_WORLD_COMMANDS_H
#define MF_WORLD_COMMANDS_H

#include "world/world.h"

typedef enum mf_command_type {
    MF_COMMAND_SPAWN,
    MF_COMMAND_REMOVE,
    MF_COMMAND_SET,
    MF_COMMAND_SCORES,
    MF_COMMAND_STIMULUS,
    MF_COMMAND_TILE,
    MF_COMMAND_CONVERT,
    MF_COMMAND_DEED,
    MF_COMMAND_INPUT,
    MF_COMMAND_TASK
} mf_command_type;

typedef struct mf_command {
    uint64_t tick;
    mf_command_type type;
    uint32_t place; /* scratch, which makes the sort stable */
    union {
        mf_spawn_def spawn;
        mf_agent_id remove;
        struct {
            mf_target target;
            double values[MF_MAX_SETTING_VALUES];
            uint32_t count;
        } set;
        struct {
            mf_agent_id agent;
            float values[MF_MAX_EMOTIONS];
            uint32_t count;
        } scores;
        struct {
            mf_agent_id agent;
            uint32_t index;
            float value;
        } input;
        mf_stimulus_def stimulus;
        uint32_t tile[3]; /* column, row and kind */
        struct {
            mf_agent_id agent;
            mf_group_id group;
        } convert;
        mf_deed_def deed;
        mf_order order;
    };
} mf_command;

/* Runs a command that has been checked, or keeps it for its tick or its condition. */
mf_status mf_submit(mf_world *world, const mf_command *command, mf_error *error);

mf_status mf_enqueue(mf_world *world, const mf_command *command, mf_error *error);
void mf_serialize_command(mf_archive *a, const mf_world *world, mf_command *command,
                          uint32_t version);

/* A command whose `tick` is the number of a condition. */
typedef struct mf_trigger {
    mf_command command;
    uint32_t due; /* how often it must run in the next tick */
} mf_trigger;

/* triggers.c */
mf_status mf_add_trigger(mf_world *world, const mf_command *command, mf_error *error);

#endif
