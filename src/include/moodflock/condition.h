/* Commands that wait for a condition, and not for a tick.
 *
 * mf_condition_add gives a number that any call in schedule.h takes in place of its tick.
 * Conditions are checked at the end of each step, and their commands run in the next. So a command
 * that sets off its own condition cannot hang a step. */
#ifndef MOODFLOCK_CONDITION_H
#define MOODFLOCK_CONDITION_H

#include "moodflock/events.h"

MF_BEGIN_C

#define MF_MAX_CONDITIONS 4096
/* A condition that repeats runs once for each event, but at most so often in one tick. */
#define MF_MAX_RUNS_IN_A_TICK 64
#define MF_ANY_EMOTION MF_UNDETERMINED
#define MF_ANY_PLACE UINT32_MAX

/* With a `share`, a condition holds while that share of some agents, and at least one, shows an
 * emotion. Otherwise it waits for events. */
typedef struct mf_condition_def {
    size_t struct_size;
    mf_group_id groups[MF_GROUP_LIST]; /* none, for all: only their agents count */
    mf_agent_id agent;                 /* MF_NO_AGENT, for all */
    mf_emotion emotion;                /* MF_ANY_EMOTION; for a share, that is any but MF_NATURE */
    float share;                       /* MF_UNSET */
    mf_event_type event;               /* MF_EVENT_SPAWNED */
    uint32_t place; /* MF_ANY_PLACE: the line of MF_EVENT_CROSSED, or the exit of MF_EVENT_EXITED */
    int32_t count;  /* 1: how many events it takes */
    bool repeats;   /* false: it runs only the first time */
} mf_condition_def;

MF_API void mf_condition_def_init(mf_condition_def *def, size_t size);

/* Adds a condition, which lasts as long as the world, and writes the number that stands for it. */
MF_API mf_status mf_condition_add(mf_world *world, const mf_condition_def *def, uint64_t *when,
                                  mf_error *error);

MF_END_C

#endif
