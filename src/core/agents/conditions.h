/* The conditions that commands wait for. world/triggers.c keeps those commands. */
#ifndef MF_AGENTS_CONDITIONS_H
#define MF_AGENTS_CONDITIONS_H

#include "agents/view.h"
#include "moodflock/condition.h"

/* A condition's number is this plus its index. No world reaches such a tick. */
#define MF_FIRST_CONDITION ((uint64_t)1 << 63)

typedef struct mf_condition {
    mf_condition_def def;
    uint32_t seen;     /* the events that have not yet made it run */
    uint32_t holds;    /* its share was reached at the last check */
    uint32_t is_spent; /* it has run, and does not repeat */
} mf_condition;

typedef struct mf_condition_set {
    MF_ARRAY(mf_condition) list;
    uint64_t awaited_types; /* a bit for each type of event */
} mf_condition_set;

extern const mf_def_type mf_condition_type;

static inline bool mf_is_condition(const mf_world *world, uint64_t tick)
{
    return tick - MF_FIRST_CONDITION < world->conditions->list.count;
}

/* Counts an event about the agent at `index` for each condition that waits for it. */
void mf_count_for_conditions(const mf_world *world, mf_event_type type, uint32_t index,
                             mf_agent_id other);

/* Returns how often a condition has come true since the last check. */
uint32_t mf_check_condition(const mf_world *world, mf_condition *condition);

void mf_serialize_conditions(mf_archive *a, mf_world *world);

#endif
