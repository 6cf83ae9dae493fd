/* Keeps the replay within its size limit, and carries it over from one world to the next. */
#include "app/gui/recorder.h"

#include "base/error.h"

#include <stdlib.h>

/* This is more than one tick's calls take, so that a tick is never recorded in part. */
#define MARGIN ((size_t)1 << 20)

mf_status recorder_end(recorder *r, mf_error *error)
{
    if (!r->world)
        return MF_OK;
    size_t size = mf_world_recording_size(r->world);
    free(r->bytes);
    r->bytes = malloc(size);
    if (!r->bytes)
        return MF_FAIL_MEMORY(error);
    MF_TRY(mf_world_save_recording(r->world, r->bytes, size, &r->size, error));
    r->last_tick = mf_world_tick(r->world);
    mf_world_discard_recording(r->world);
    r->world = NULL;
    return MF_OK;
}

mf_status recorder_make_room(recorder *r, size_t size, mf_error *error)
{
    if (!r->world)
        return MF_OK;

    /* The library itself closes the recording if one call is larger than the margin. */
    if (mf_world_is_recording(r->world) &&
        mf_world_recording_size(r->world) + size + MARGIN <= r->limit)
        return MF_OK;
    MF_TRY(recorder_end(r, error));
    r->is_full = true;
    return MF_OK;
}

mf_status recorder_continue_with(recorder *r, mf_world *fresh, mf_error *error)
{
    size_t size = r->world ? mf_world_snapshot_size(fresh) : 0;
    MF_TRY(recorder_make_room(r, size, error));
    if (!r->world)
        return MF_OK;
    void *bytes = malloc(size);
    mf_status status =
        bytes ? mf_world_save(fresh, bytes, size, NULL, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = mf_world_restore(r->world, bytes, size, error);
    free(bytes);
    return status;
}
