#include "world/parcel.h"
#include "world/state.h"

#include <inttypes.h>
#include <string.h>

#define CHECK_TICKS 60U

/* No call takes more than this, apart from its snapshot or an obstacle's points. It includes what
 * ending the recording adds. */
#define CALL_ALLOWANCE ((size_t)32 << 10)

void mf_put_call(mf_tape *tape, const mf_call *call)
{
    mf_call c = *call;
    uint8_t head[] = {(uint8_t)c.type, (uint8_t)c.count, (uint8_t)c.owner, c.def != NULL};
    uint32_t size = (uint32_t)c.size;
    mf_tape_bytes(tape, head, sizeof head);
    mf_tape_words(tape, &c.id, 1);
    mf_tape_longs(tape, &c.whole, 1);
    mf_tape_longs(tape, c.numbers, c.count);
    mf_tape_words(tape, &size, 1);
    mf_tape_put_bytes(tape, c.bytes, c.size);
    if (c.def)
        mf_put_def(tape, c.owner, c.def);
}

/* Ends the recording with a check of the world as it is. */
static mf_status close_full_journal(mf_world *world, mf_error *error)
{
    (void)mf_record_call(world, &(mf_call){MF_CALL_CHECK, .whole = mf_world_hash(world)});
    world->journal.is_open = false;
    return MF_FAIL(error, MF_ERROR_LIMIT,
                   "the recording has reached its limit of %d MiB at tick %" PRIu64
                   ", and ends there",
                   MF_MAX_REPLAY_SIZE >> 20, world->tick);
}

mf_status mf_journal_reserve(mf_world *world, size_t extra, mf_error *error)
{
    mf_journal *journal = &world->journal;
    size_t most = MF_MAX_REPLAY_SIZE;
    size_t needed = journal->size + CALL_ALLOWANCE + (extra < most ? extra : most);
    if (!journal->is_open || needed <= journal->capacity)
        return MF_OK;
    if (needed > most)
        return close_full_journal(world, error);

    size_t capacity = needed < most / 2 ? 2 * needed : most;
    uint8_t *bytes = mf_allocate(&world->allocator, capacity, 1);
    if (!bytes)
        return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for the recording");
    if (journal->bytes)
        memcpy(bytes, journal->bytes, journal->size);
    mf_release(&world->allocator, journal->bytes);
    journal->bytes = bytes;
    journal->capacity = capacity;
    return MF_OK;
}

mf_status mf_record_call(mf_world *world, const mf_call *call)
{
    mf_journal *journal = &world->journal;
    if (!journal->is_open)
        return MF_OK;
    mf_tape tape = {.out = journal->bytes, .size = journal->capacity, .at = journal->size};
    if (journal->steps > 0)
        mf_put_call(&tape, &(mf_call){MF_CALL_STEP, .whole = journal->steps});
    mf_put_call(&tape, call);
    journal->size = tape.at;
    journal->steps = 0;
    return MF_OK;
}

void mf_record_step(mf_world *world)
{
    if (!world->journal.is_open)
        return;
    world->journal.steps++;
    if (world->tick % CHECK_TICKS == 0)
        (void)mf_record_call(world, &(mf_call){MF_CALL_CHECK, .whole = mf_world_hash(world)});
}
