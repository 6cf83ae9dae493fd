/* The past of a run, for the timeline: a snapshot every 30 ticks and after each change by the user.
 * Any tick is reached by stepping from the checkpoint before it. */
#ifndef MF_APP_WORKBENCH_MODEL_HISTORY_H
#define MF_APP_WORKBENCH_MODEL_HISTORY_H

#include "moodflock/moodflock.h"

typedef struct checkpoint {
    uint64_t tick;
    void *bytes;
    size_t size;
    bool has_changes; /* it holds a change by the user, which stepping alone would not repeat */
} checkpoint;

/* A history starts as zeros and a budget. Over budget, it drops its oldest checkpoints. */
typedef struct history {
    size_t budget, size; /* in bytes */
    checkpoint *at;      /* in order of their ticks */
    uint32_t count, capacity;
    uint64_t latest; /* the furthest tick that the run has reached */
    bool is_changed;
} history;

void history_clear(history *h);

/* Notes that the user has changed the world, and forgets everything after the present tick. */
void history_note_change(history *h, const mf_world *world);

/* Saves a checkpoint if one is due. Call it before each step and each jump. */
void history_save(history *h, mf_world *world);

uint64_t history_earliest(const history *h, const mf_world *world);

/* Returns the last checkpoint at or before a tick, or NULL. */
const checkpoint *history_find(const history *h, uint64_t tick);

#endif
