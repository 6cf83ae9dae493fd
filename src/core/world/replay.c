/* Playing a replay. */
#include "world/world.h"

#include <inttypes.h>
#include <string.h>

struct mf_replay {
    mf_world *world;
    mf_archive archive; /* reads `bytes` */
    uint64_t steps;     /* to take before the next call */
    uint32_t simulation_version;
    uint8_t bytes[];
};

/* Under another simulation version the run may differ, so a call that no longer fits is skipped. */
static mf_status repeat(mf_replay *replay, const mf_call *call, mf_error *error)
{
    bool is_checked = replay->simulation_version == MF_SIMULATION_VERSION;
    if (strcmp(call->name, "step") == 0) {
        replay->steps = call->value;
        return MF_OK;
    }
    if (strcmp(call->name, "check") == 0) {
        uint64_t hash = is_checked ? mf_world_hash(replay->world) : call->value;
        if (hash == call->value)
            return MF_OK;
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the replay has gone astray: at tick %" PRIu64 " the hash is %016" PRIx64
                       ", and %016" PRIx64 " was recorded",
                       replay->world->tick, hash, call->value);
    }
    mf_status status = mf_repeat_call(replay->world, call, error);
    if (status == MF_OK ||
        (!is_checked && status != MF_ERROR_MEMORY && status != MF_ERROR_UNSUPPORTED))
        return MF_OK;
    mf_error_prefix(error, "the replay cannot go on at tick %" PRIu64 ": ", replay->world->tick);
    return status;
}

static mf_status repeat_until_step(mf_replay *replay, mf_error *error)
{
    mf_archive *a = &replay->archive;
    while (replay->steps == 0 && a->open->at < a->open->end) {
        mf_call call;
        mf_any_def def;
        mf_read_call(a, &replay->world->allocator, &call, &def);
        mf_status status = mf_file_status(MF_RECORD_REPLAY, &a->error, error);
        if (status == MF_OK)
            status = repeat(replay, &call, error);
        if (call.def)
            mf_release_def_points(call.type, call.def, &replay->world->allocator);
        MF_TRY(status);
    }
    return MF_OK;
}

/* Loads the snapshot that a replay starts with, and copies the calls after it. */
static mf_status start(const mf_world_def *def, mf_archive *a, mf_replay **replay, mf_error *error)
{
    size_t size = 0;
    mf_expect(a, strcmp(mf_begin_item(a, ""), "restore") == 0, "start");
    const void *snapshot = mf_serialize_bytes(a, "bytes", NULL, &size);
    mf_expect(a, snapshot != NULL, "start");
    mf_end_section(a);
    MF_TRY(mf_file_status(MF_RECORD_REPLAY, &a->error, error));

    mf_world *world = NULL;
    MF_TRY(mf_world_load(def, snapshot, size, &world, error));
    size_t left = a->open->end - a->open->at;
    mf_replay *made = mf_allocate(&world->allocator, sizeof *made + left, 1);
    if (!made) {
        mf_world_destroy(world);
        return MF_FAIL_MEMORY(error);
    }
    made->world = world;
    made->archive = (mf_archive){MF_READING, memcpy(made->bytes, a->in + a->open->at, left),
                                 .open = {{.end = left}}};
    *replay = made;
    return MF_OK;
}

mf_status mf_replay_open(const mf_world_def *def, const void *bytes, size_t size,
                         mf_replay **replay, mf_error *error)
{
    MF_REQUIRE(replay, error);
    *replay = NULL;
    if (size > MF_MAX_REPLAY_SIZE)
        return MF_FAIL(error, MF_ERROR_LIMIT, "the replay is larger than the limit of %d MiB",
                       MF_MAX_REPLAY_SIZE >> 20);
    mf_world_def machine;
    mf_world_def_init(&machine, sizeof machine);
    if (def)
        MF_TRY(mf_import_def(&machine, sizeof machine, def, "mf_world_def", error));
    mf_allocator allocator = {machine.allocate, machine.release, machine.allocator_context};
    mf_open_file file;
    mf_replay *made = NULL;
    MF_TRY(mf_open_for_reading(MF_RECORD_REPLAY, bytes, size, &allocator, &file, error));
    mf_status status = start(&machine, &file.archive, &made, error);
    mf_release(&allocator, file.converted);
    if (made) {
        made->simulation_version = file.simulation_version;
        status = repeat_until_step(made, error);
    }
    if (status == MF_OK)
        *replay = made;
    else
        mf_replay_destroy(made);
    return status;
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
