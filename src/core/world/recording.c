/* Starting and saving a recording. base/recorder.c adds to it. */
#include "world/world.h"

void mf_world_discard_recording(mf_world *world)
{
    if (!world)
        return;
    mf_release(&world->allocator, world->recorder.bytes);
    world->recorder = (mf_recorder){0};
}

mf_status mf_world_start_recording(mf_world *world, mf_error *error)
{
    MF_REQUIRE(world, error);
    size_t size = mf_world_snapshot_size(world);
    if (size > MF_MAX_REPLAY_SIZE - (1 << 20))
        return MF_FAIL(error, MF_ERROR_LIMIT, "the world takes %zu MiB, and a replay is at most %d",
                       size >> 20, MF_MAX_REPLAY_SIZE >> 20);
    void *start = mf_allocate(&world->allocator, size, 1);
    if (!start)
        return MF_FAIL_MEMORY(error);
    (void)mf_world_save(world, start, size, NULL, NULL);
    mf_recorder earlier = world->recorder;
    world->recorder = (mf_recorder){.is_open = true};
    mf_status status = mf_reserve_call(world, size, error);
    if (status == MF_OK)
        (void)mf_record_call(world, &(mf_call){"restore", .bytes = start, .size = size});
    mf_release(&world->allocator, start);
    if (status != MF_OK) {
        world->recorder = earlier;
        return status;
    }
    mf_release(&world->allocator, earlier.bytes);
    return MF_OK;
}

bool mf_world_is_recording(const mf_world *world)
{
    return world && world->recorder.is_open;
}

/* A recording that is still open ends with a check of the world as it is. */
static mf_archive write_replay(const mf_world *world, void *bytes, size_t capacity)
{
    const mf_recorder *recorder = &world->recorder;
    mf_archive a = mf_start_file(bytes, capacity);
    mf_call check = {"check", .value = bytes ? mf_world_hash(world) : 1};
    mf_put_raw(&a, recorder->bytes, recorder->size);
    mf_write_call(&a, recorder, recorder->is_open ? &check : NULL);
    return a;
}

size_t mf_world_recording_size(const mf_world *world)
{
    return world && world->recorder.bytes ? write_replay(world, NULL, 0).size : 0;
}

mf_status mf_world_save_recording(const mf_world *world, void *bytes, size_t capacity, size_t *size,
                                  mf_error *error)
{
    MF_REQUIRE(world, error);
    if (!world->recorder.bytes)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                       "there is no recording; call mf_world_start_recording first");
    mf_archive a = write_replay(world, bytes, capacity);
    return mf_finish_file(MF_RECORD_REPLAY, &a, size, error);
}
