/* Saves snapshots and replays to files, and loads them from files. */
#include "moodflock/scene.h"
#include "moodflock/snapshot.h"
#include "support/input.h"
#include "support/output.h"

#include <stdlib.h>

static mf_status write_and_free(mf_status status, const char *path, void *bytes, size_t size,
                                mf_error *error)
{
    if (status == MF_OK)
        status = mf_write_file(path, bytes, size, error);
    free(bytes);
    return status;
}

mf_status mf_world_save_file(mf_world *world, const char *path, mf_error *error)
{
    MF_REQUIRE(path, error);
    size_t size = mf_world_snapshot_size(world);
    void *bytes = malloc(size + 1);
    return write_and_free(bytes ? mf_world_save(world, bytes, size, NULL, error)
                                : MF_FAIL_MEMORY(error),
                          path, bytes, size, error);
}

mf_status mf_world_save_recording_file(const mf_world *world, const char *path, mf_error *error)
{
    MF_REQUIRE(path, error);
    size_t size = mf_world_recording_size(world);
    void *bytes = malloc(size + 1);
    return write_and_free(bytes ? mf_world_save_recording(world, bytes, size, NULL, error)
                                : MF_FAIL_MEMORY(error),
                          path, bytes, size, error);
}

static mf_status name_and_free(mf_status status, const char *path, mf_text *bytes, mf_error *error)
{
    mf_text_free(bytes);
    return mf_prefix_failure(status, mf_input_name(path), error);
}

mf_status mf_world_load_file(const mf_world_def *def, const char *path, mf_world **world,
                             mf_error *error)
{
    MF_REQUIRE(world, error);
    *world = NULL;
    MF_REQUIRE(path, error);
    mf_text bytes;
    MF_TRY(mf_read_record_file(path, MF_RECORD_SNAPSHOT, &bytes, error));
    return name_and_free(mf_world_load(def, bytes.bytes, bytes.size, world, error), path, &bytes,
                         error);
}

mf_status mf_world_restore_file(mf_world *world, const char *path, mf_error *error)
{
    MF_REQUIRE(path, error);
    mf_text bytes;
    MF_TRY(mf_read_record_file(path, MF_RECORD_SNAPSHOT, &bytes, error));
    return name_and_free(mf_world_restore(world, bytes.bytes, bytes.size, error), path, &bytes,
                         error);
}

mf_status mf_replay_open_file(const mf_world_def *def, const char *path, mf_replay **replay,
                              mf_error *error)
{
    MF_REQUIRE(replay, error);
    *replay = NULL;
    MF_REQUIRE(path, error);
    mf_text bytes;
    MF_TRY(mf_read_record_file(path, MF_RECORD_REPLAY, &bytes, error));
    return name_and_free(mf_replay_open(def, bytes.bytes, bytes.size, replay, error), path, &bytes,
                         error);
}
