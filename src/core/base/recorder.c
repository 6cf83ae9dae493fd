#include "base/recorder.h"
#include "base/world.h"
#include "moodflock/replay.h"

#include <inttypes.h>
#include <string.h>

#define CHECK_TICKS 60U

/* No call takes more than this, apart from its snapshot or an obstacle's points. It includes what
 * ending the recording adds. */
#define CALL_ALLOWANCE ((size_t)32 << 10)

static void write_one(mf_archive *a, mf_call call)
{
    (void)mf_begin_item(a, call.name);
    if (call.id > 0)
        mf_serialize(a, "id", MF_U32, &call.id, 1);
    if (call.count > 0)
        mf_serialize(a, "numbers", MF_F64, call.numbers, call.count);
    if (call.tick > 0)
        mf_serialize(a, "tick", MF_U64, &call.tick, 1);
    if (call.value > 0 || strcmp(call.name, "check") == 0)
        mf_serialize(a, "value", MF_U64, &call.value, 1);
    (void)mf_serialize_bytes(a, "bytes", call.bytes, &call.size);
    (void)mf_serialize_text(a, "type", call.type ? call.type->key : NULL);
    if (call.type && mf_begin_if(a, "def", call.def != NULL)) {
        mf_serialize_def(a, call.type, call.def, NULL);
        mf_end_section(a);
    }
    mf_end_section(a);
}

void mf_write_call(mf_archive *a, const mf_recorder *recorder, const mf_call *call)
{
    if (recorder->steps > 0)
        write_one(a, (mf_call){"step", .value = recorder->steps});
    if (call)
        write_one(a, *call);
}

/* Ends the recording with a check of the world as it is. */
static mf_status close_full_recording(mf_world *world, mf_error *error)
{
    (void)mf_record_call(world, &(mf_call){"check", .value = mf_world_hash(world)});
    world->recorder.is_open = false;
    return MF_FAIL(error, MF_ERROR_LIMIT,
                   "the recording has reached its limit of %d MiB at tick %" PRIu64
                   ", and ends there",
                   MF_MAX_REPLAY_SIZE >> 20, world->tick);
}

mf_status mf_reserve_call(mf_world *world, size_t extra, mf_error *error)
{
    mf_recorder *recorder = &world->recorder;
    size_t most = MF_MAX_REPLAY_SIZE;
    size_t needed = recorder->size + CALL_ALLOWANCE + (extra < most ? extra : most);
    if (!recorder->is_open || needed <= recorder->capacity)
        return MF_OK;
    if (needed > most)
        return close_full_recording(world, error);

    size_t capacity = needed < most / 2 ? 2 * needed : most;
    uint8_t *bytes = mf_allocate(&world->allocator, capacity, 1);
    if (!bytes)
        return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for the recording");
    if (recorder->bytes)
        memcpy(bytes, recorder->bytes, recorder->size);
    mf_release(&world->allocator, recorder->bytes);
    recorder->bytes = bytes;
    recorder->capacity = capacity;
    return MF_OK;
}

mf_status mf_record_call(mf_world *world, const mf_call *call)
{
    mf_recorder *recorder = &world->recorder;
    if (!recorder->is_open)
        return MF_OK;
    mf_archive a = {.out = recorder->bytes, .capacity = recorder->capacity, .size = recorder->size};
    mf_write_call(&a, recorder, call);
    recorder->size = a.size;
    recorder->steps = 0;
    return MF_OK;
}

void mf_record_step(mf_world *world)
{
    if (!world->recorder.is_open)
        return;
    world->recorder.steps++;
    if (world->tick % CHECK_TICKS == 0)
        (void)mf_record_call(world, &(mf_call){"check", .value = mf_world_hash(world)});
}
