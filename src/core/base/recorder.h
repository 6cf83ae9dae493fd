/* Records the public calls that change a world, for a replay. Each such call records itself, so the
 * library never makes one for a purpose of its own. world/replay_calls.c repeats them. */
#ifndef MF_BASE_RECORDER_H
#define MF_BASE_RECORDER_H

#include "base/settings.h"

/* A call with its arguments. Those that it does not take are 0. */
typedef struct mf_call {
    const char *name; /* is stored in files, so it never changes */
    uint32_t id;      /* of the agent, group, zone or obstacle */
    uint32_t count;   /* how many numbers there are */
    double numbers[MF_MAX_SETTING_VALUES];
    uint64_t tick;
    uint64_t value; /* a switch, an emotion, a user value, a number of steps or a hash */
    const mf_def_type *type;
    void *def;         /* of that type, or NULL */
    const void *bytes; /* a path with its NUL, a predictor or a snapshot */
    size_t size;
} mf_call;

#define MF_TWO(a, b) .count = 2, .numbers = {(double)(a), (double)(b)}
#define MF_THREE(a, b, c) .count = 3, .numbers = {(double)(a), (double)(b), (double)(c)}

typedef struct mf_recorder {
    uint8_t *bytes; /* NULL if there is no recording */
    size_t size, capacity;
    uint64_t steps; /* steps taken since the last call, and not yet written */
    bool is_open;
} mf_recorder;

/* Makes room to record one call, before that call changes the world. `extra` is the size of its
 * snapshot or of its obstacle's points. At the size limit, the recording ends and this fails. */
mf_status mf_reserve_call(mf_world *world, size_t extra, mf_error *error);

/* Records a call that has worked. It cannot fail, and returns MF_OK for the caller to pass on. */
mf_status mf_record_call(mf_world *world, const mf_call *call);
void mf_record_step(mf_world *world);

/* Writes the steps that the recorder has counted, and then a call if it is not NULL. */
void mf_write_call(mf_archive *a, const mf_recorder *recorder, const mf_call *call);

#endif
