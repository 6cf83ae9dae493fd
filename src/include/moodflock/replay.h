/* Replays: a snapshot, and every call that changed the world after it, with the state's hash each
 * second. Playing one reproduces the run on any machine. scene.h has calls for files. */
#ifndef MOODFLOCK_REPLAY_H
#define MOODFLOCK_REPLAY_H

#include "moodflock/world.h"

MF_BEGIN_C

#define MF_MAX_REPLAY_SIZE (256 << 20)

/* Starts a recording in the world's memory, in place of any earlier one. */
MF_API mf_status mf_world_start_recording(mf_world *world, mf_error *error);

/* Ends the recording and frees it. Save it first if you need it. */
MF_API void mf_world_discard_recording(mf_world *world);

/* Returns whether calls are being recorded. The call or step that would take a recording past
 * MF_MAX_REPLAY_SIZE fails with MF_ERROR_LIMIT and leaves the world as it was. The recording ends
 * there and can still be saved, and the same call then works. */
MF_API bool mf_world_is_recording(const mf_world *world);

/* Returns the size that mf_world_save_recording would write now, or 0 if there is no recording. */
MF_API size_t mf_world_recording_size(const mf_world *world);

/* Writes the replay so far, as mf_world_save writes a snapshot. The recording goes on. */
MF_API mf_status mf_world_save_recording(const mf_world *world, void *bytes, size_t capacity,
                                         size_t *size, mf_error *error);

typedef struct mf_replay mf_replay;

/* Opens a replay just before its first step. `def` is as for mf_world_load. */
MF_API mf_status mf_replay_open(const mf_world_def *def, const void *bytes, size_t size,
                                mf_replay **replay, mf_error *error);

/* Frees a replay and its world. NULL is allowed. */
MF_API void mf_replay_destroy(mf_replay *replay);

/* Returns the replay's own world, to read and to poll. It has the recorded hashes, but still holds
 * the events that the host polled. Changing it makes the next check fail. */
MF_API mf_world *mf_replay_world(const mf_replay *replay);

/* Takes the next step, and repeats the calls that followed it. It fails at the end, and with
 * MF_ERROR_INVALID if a hash is not the recorded one. After any failure the replay is over. Where
 * the run was restored from a snapshot, its ticks go back too. */
MF_API mf_status mf_replay_step(mf_replay *replay, mf_error *error);

MF_API bool mf_replay_is_over(const mf_replay *replay);

/* Returns the MF_SIMULATION_VERSION that recorded a replay. If that differs from this library's,
 * the replay plays without checks, may go differently, and skips the calls that no longer fit. */
MF_API uint32_t mf_replay_simulation_version(const mf_replay *replay);

MF_END_C
#endif
