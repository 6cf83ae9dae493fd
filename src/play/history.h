/* The past of a run, to go back to: a snapshot now and then, and one after each change by the user.
 * Any tick is reached by stepping from the one before it. The oldest go when the budget is spent.
 */
#ifndef MF_PLAY_HISTORY_H
#define MF_PLAY_HISTORY_H

#include "moodflock/moodflock.h"

typedef struct moment {
    uint64_t tick;
    void *bytes;
    size_t size;
    bool has_changes; /* that stepping alone would not bring */
} moment;

/* Start with zeros and a budget. */
typedef struct history {
    size_t budget, size; /* in bytes */
    moment *moments;     /* by tick */
    uint32_t count, capacity;
    uint64_t latest; /* tick that the run has reached */
    bool is_changed;
} history;

void history_clear(history *h);

/* The user has changed the world, so what came after this tick is forgotten. */
void history_note_change(history *h, const mf_world *world);

/* Call the first before a step or a jump, and the second after a step: it repeats any change that
 * was made at that tick. */
void history_keep(history *h, mf_world *world);
mf_status history_follow(history *h, mf_world *world, mf_error *error);

uint64_t history_earliest(const history *h, const mf_world *world);

/* Puts the world where it takes the fewest steps to reach a tick, which must not be too early. */
mf_status history_approach(const history *h, mf_world *world, uint64_t tick, mf_error *error);

#endif
