/* The past of a run, to go back to: a snapshot now and then, and one after each change by the user.
 * Any tick is reached by stepping from the one before it. The oldest go when the budget is spent.
 */
#ifndef MF_APP_WORKBENCH_MODEL_HISTORY_H
#define MF_APP_WORKBENCH_MODEL_HISTORY_H

#include "moodflock/moodflock.h"

typedef struct checkpoint {
    uint64_t tick;
    void *bytes;
    size_t size;
    bool has_changes; /* that stepping alone would not bring */
} checkpoint;

/* Start with zeros and a budget. */
typedef struct history {
    size_t budget, size; /* in bytes */
    checkpoint *at;      /* by tick */
    uint32_t count, capacity;
    uint64_t latest; /* tick that the run has reached */
    bool is_changed;
} history;

void history_clear(history *h);

/* The user has changed the world, so what came after this tick is forgotten. */
void history_note_change(history *h, const mf_world *world);

/* Call it before a step or a jump. */
void history_save(history *h, mf_world *world);

uint64_t history_earliest(const history *h, const mf_world *world);

/* Returns the last checkpoint at or before a tick, or NULL. */
const checkpoint *history_find(const history *h, uint64_t tick);

#endif
