/* A recording as it is made: each public call that has changed a world notes itself here. So the
 * library never makes such a call for a purpose of its own. */
#ifndef MF_WORLD_JOURNAL_H
#define MF_WORLD_JOURNAL_H

#include "base/tape.h"
#include "moodflock/settings.h"

/* The numbers are those of the format. record/calls.c says what each takes. */
typedef enum mf_call_type {
    MF_CALL_RESTORE = 0,
    MF_CALL_STEP = 1,
    MF_CALL_CHECK = 2,
    MF_CALL_PREDICTOR = 3,
    MF_CALL_ADD = 4,
    MF_CALL_SET = 5,
    MF_CALL_REMOVE = 6,
    MF_CALL_SETTING = 7,
    MF_CALL_SPAWN_AT = 8,
    MF_CALL_REMOVE_AT = 9,
    MF_CALL_SCORES_AT = 10,
    MF_CALL_TASK_AT = 11,
    MF_CALL_STIMULUS_AT = 12,
    MF_CALL_MOVE_OBSTACLE = 13,
    MF_CALL_OPEN_OBSTACLE = 14,
    MF_CALL_TELEPORT = 15,
    MF_CALL_KNOCK = 16,
    MF_CALL_FORCE = 17,
    MF_CALL_USER_VALUE = 18,
    MF_CALL_GOAL = 19,
    MF_CALL_CLEAR_GOAL = 20,
    MF_CALL_DRIVE = 21,
    MF_CALL_APPOINT = 22,
    MF_CALL_ALERT = 23
} mf_call_type;

typedef struct mf_call {
    mf_call_type type;
    uint32_t id;
    uint64_t whole; /* a tick, a hash, a count or a switch */
    uint32_t count; /* of the numbers */
    double numbers[MF_MAX_SETTING_VALUES];
    mf_setting_owner owner;
    const void *def;   /* or NULL */
    const void *bytes; /* a path with its NUL, a predictor or a snapshot */
    size_t size;
} mf_call;

#define MF_TWO(a, b) .count = 2, .numbers = {(double)(a), (double)(b)}
#define MF_THREE(a, b, c) .count = 3, .numbers = {(double)(a), (double)(b), (double)(c)}

typedef struct mf_journal {
    uint8_t *bytes; /* NULL if there is no recording */
    size_t size, capacity;
    uint64_t steps; /* that have been taken since the last call, and are not yet written */
    bool is_open;
} mf_journal;

/* Makes room to note one call, before that call changes the world. `extra` is the size of its
 * snapshot or its obstacle's points. At the limit, the recording ends and the call fails. */
mf_status mf_journal_reserve(mf_world *world, size_t extra, mf_error *error);

/* The call must have reserved its room, and worked. This cannot fail: it returns MF_OK, for the
 * caller to pass on. */
mf_status mf_record_call(mf_world *world, const mf_call *call);
void mf_record_step(mf_world *world);

void mf_put_call(mf_tape *tape, const mf_call *call);

#endif
