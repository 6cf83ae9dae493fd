/* Starting and saving a recording. world/journal.c adds to it. */
#include "record/envelope.h"
#include "world/state.h"

void mf_world_discard_recording(mf_world *world)
{
    if (!world)
        return;
    mf_release(&world->allocator, world->journal.bytes);
    world->journal = (mf_journal){0};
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
    mf_journal earlier = world->journal;
    world->journal = (mf_journal){.is_open = true};
    mf_status status = mf_journal_reserve(world, size, error);
    if (status == MF_OK)
        (void)mf_record_call(world, &(mf_call){MF_CALL_RESTORE, .bytes = start, .size = size});
    mf_release(&world->allocator, start);
    if (status != MF_OK) {
        world->journal = earlier;
        return status;
    }
    mf_release(&world->allocator, earlier.bytes);
    return MF_OK;
}

bool mf_world_is_recording(const mf_world *world)
{
    return world && world->journal.is_open;
}

/* One that is still open ends with a check of the world as it is. */
static mf_tape write_replay(const mf_world *world, void *bytes, size_t capacity)
{
    const mf_journal *journal = &world->journal;
    mf_tape tape = mf_envelope_begin(bytes, capacity);
    mf_tape_put_bytes(&tape, journal->bytes, journal->size);
    if (journal->steps > 0)
        mf_put_call(&tape, &(mf_call){MF_CALL_STEP, .whole = journal->steps});
    if (journal->is_open)
        mf_put_call(&tape, &(mf_call){MF_CALL_CHECK, .whole = bytes ? mf_world_hash(world) : 0});
    return tape;
}

size_t mf_world_recording_size(const mf_world *world)
{
    return world && world->journal.bytes ? write_replay(world, NULL, 0).at : 0;
}

mf_status mf_world_save_recording(const mf_world *world, void *bytes, size_t capacity, size_t *size,
                                  mf_error *error)
{
    MF_REQUIRE(world, error);
    if (!world->journal.bytes)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                       "there is no recording; call mf_world_start_recording first");
    mf_tape tape = write_replay(world, bytes, capacity);
    return mf_envelope_seal(MF_RECORD_REPLAY, &tape, size, error);
}
