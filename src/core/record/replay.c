/* Playing a replay. */
#include "record/calls.h"
#include "record/envelope.h"
#include "world/state.h"

#include <inttypes.h>
#include <string.h>

struct mf_replay {
    mf_world *world;
    mf_tape tape;
    uint64_t steps; /* before the next call */
    uint32_t simulation_version;
    uint8_t bytes[];
};

static mf_status repeat(mf_replay *replay, const mf_call *call, mf_error *error)
{
    bool is_checked = replay->simulation_version == MF_SIMULATION_VERSION;
    uint64_t hash =
        call->type == MF_CALL_CHECK && is_checked ? mf_world_hash(replay->world) : call->whole;
    if (hash != call->whole)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the replay has gone astray: at tick %" PRIu64 " the hash is %016" PRIx64
                       ", and %016" PRIx64 " was recorded",
                       replay->world->tick, hash, call->whole);
    replay->steps = call->type == MF_CALL_STEP ? call->whole : 0;
    mf_status status = mf_make_call(replay->world, call, error);
    if (status == MF_OK || (!is_checked && status != MF_ERROR_MEMORY))
        return MF_OK;
    mf_error_prefix(error, "the replay cannot go on at tick %" PRIu64 ": ", replay->world->tick);
    return status;
}

static mf_status repeat_until_step(mf_replay *replay, mf_error *error)
{
    while (replay->steps == 0 && replay->tape.at < replay->tape.size) {
        mf_call call;
        mf_parcel parcel;
        mf_status status = mf_get_call(&replay->tape, &replay->world->allocator, &call, &parcel)
                               ? repeat(replay, &call, error)
                               : mf_envelope_verdict(MF_RECORD_REPLAY, &replay->tape, error);
        mf_release(&replay->world->allocator, parcel.points);
        MF_TRY(status);
    }
    return MF_OK;
}

static mf_status begin(const mf_world_def *def, const mf_tape *tape, uint32_t version,
                       const mf_call *start, mf_replay **replay, mf_error *error)
{
    mf_world *world = NULL;
    MF_TRY(mf_world_load(def, start->bytes, start->size, &world, error));
    size_t left = tape->size - tape->at;
    mf_replay *made = mf_allocate(&world->allocator, sizeof *made + left, 1);
    if (!made) {
        mf_world_destroy(world);
        return MF_FAIL_MEMORY(error);
    }
    made->world = world;
    made->tape = (mf_tape){.in = memcpy(made->bytes, tape->in + tape->at, left), .size = left};
    made->simulation_version = version;
    mf_status status = repeat_until_step(made, error);
    if (status == MF_OK)
        *replay = made;
    else
        mf_replay_destroy(made);
    return status;
}

mf_status mf_replay_open(const mf_world_def *def, const void *bytes, size_t size,
                         mf_replay **replay, mf_error *error)
{
    MF_REQUIRE(replay, error);
    *replay = NULL;
    MF_REQUIRE(bytes, error);
    if (size > MF_MAX_REPLAY_SIZE)
        return MF_FAIL(error, MF_ERROR_LIMIT, "the replay is larger than the limit of %d MiB",
                       MF_MAX_REPLAY_SIZE >> 20);
    mf_tape tape;
    uint32_t version = 0;
    MF_TRY(mf_envelope_open(MF_RECORD_REPLAY, bytes, size, &tape, &version, error));
    mf_call start;
    mf_parcel unused;
    if (mf_tape_expect(&tape,
                       size > tape.at + 3 && tape.in[tape.at] == MF_CALL_RESTORE &&
                           !tape.in[tape.at + 3],
                       "start") &&
        mf_get_call(&tape, NULL, &start, &unused))
        return begin(def, &tape, version, &start, replay, error);
    return mf_envelope_verdict(MF_RECORD_REPLAY, &tape, error);
}

void mf_replay_destroy(mf_replay *replay)
{
    if (!replay)
        return;
    mf_allocator allocator = replay->world->allocator;
    mf_world_destroy(replay->world);
    mf_release(&allocator, replay);
}

mf_world *mf_replay_world(const mf_replay *replay)
{
    return replay ? replay->world : NULL;
}

mf_status mf_replay_step(mf_replay *replay, mf_error *error)
{
    MF_REQUIRE(replay, error);
    if (mf_replay_is_over(replay))
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "the replay is over, at tick %" PRIu64,
                       replay->world->tick);
    replay->steps--;
    mf_status status = mf_world_step(replay->world, error);
    if (status == MF_OK)
        status = repeat_until_step(replay, error);
    replay->steps = status == MF_OK ? replay->steps : 0;
    return status;
}

bool mf_replay_is_over(const mf_replay *replay)
{
    return !replay || replay->steps == 0;
}

uint32_t mf_replay_simulation_version(const mf_replay *replay)
{
    return replay ? replay->simulation_version : 0;
}
