#include "world/parcel.h"
#include "world/state.h"

#include <string.h>

#define CHECK_TICKS 60U

/* Kept free under the limit, for what saving adds. */
#define SPARE_BYTES 256U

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

static size_t write_out(const mf_journal *journal, const mf_call *call)
{
    mf_tape tape = {.out = journal->bytes, .size = journal->capacity, .at = journal->size};
    if (journal->steps > 0)
        mf_put_call(&tape, &(mf_call){MF_CALL_STEP, .whole = journal->steps});
    mf_put_call(&tape, call);
    return tape.at;
}

static bool grow(mf_journal *journal, const mf_allocator *allocator, size_t needed)
{
    size_t most = (size_t)MF_MAX_REPLAY_SIZE - SPARE_BYTES;
    size_t capacity = needed < most / 2 ? 2 * needed : most;
    uint8_t *bytes = needed <= most ? mf_allocate(allocator, capacity, 1) : NULL;
    if (!bytes)
        return false;
    if (journal->bytes)
        memcpy(bytes, journal->bytes, journal->size);
    mf_release(allocator, journal->bytes);
    journal->bytes = bytes;
    journal->capacity = capacity;
    return true;
}

mf_status mf_note(mf_world *world, const mf_call *call)
{
    mf_journal *journal = &world->journal;
    if (!journal->is_open)
        return MF_OK;
    size_t end = write_out(journal, call);
    if (end > journal->capacity) {
        journal->is_open = grow(journal, &world->allocator, end);
        if (!journal->is_open)
            return MF_OK;
        write_out(journal, call);
    }
    journal->size = end;
    journal->steps = 0;
    return MF_OK;
}

void mf_note_step(mf_world *world)
{
    if (!world->journal.is_open)
        return;
    world->journal.steps++;
    if (world->tick % CHECK_TICKS == 0)
        (void)mf_note(world, &(mf_call){MF_CALL_CHECK, .whole = mf_world_hash(world)});
}
