#include "sim/recorder.h"

#include "moodflock/moodflock.h"

#include <inttypes.h>

#define SPARE_EVENTS 500000U

static mf_status naming(const mf_output *output, mf_status status, mf_error *error)
{
    if (status != MF_OK)
        mf_error_prefix(error, "%s: ", output->name);
    return status;
}

mf_status recorder_open(recorder *r, mf_world *world, mf_error *error)
{
    for (size_t kind = 0; kind < RECORDER_FILES; kind++) {
        mf_output *output = &r->outputs[kind];
        if (!r->paths[kind])
            continue;
        MF_TRY(mf_output_open(output, r->paths[kind], error));
        MF_TRY(naming(output, mf_csv_write_header((mf_csv_kind)kind, output->file, error), error));
    }
    if (!r->paths[MF_CSV_EVENTS])
        return MF_OK;

    /* In one tick an agent can have a few events, and a few new contacts. A run that has more
     * fails. */
    uint64_t most =
        8 * (mf_world_agent_count(world) + mf_world_scheduled_agent_count(world)) + SPARE_EVENTS;
    uint64_t limit = 2 * (uint64_t)MF_MAX_AGENTS;
    return mf_world_reserve_events(world, (uint32_t)(most < limit ? most : limit), error);
}

mf_status recorder_write(recorder *r, mf_world *world, mf_error *error)
{
    bool is_due = mf_world_tick(world) % r->every == 0;
    for (size_t kind = 0; kind < RECORDER_FILES; kind++) {
        mf_output *output = &r->outputs[kind];
        if (output->file && (is_due || kind == MF_CSV_EVENTS))
            MF_TRY(naming(output, mf_csv_write_rows((mf_csv_kind)kind, world, output->file, error),
                          error));
    }
    if (r->paths[MF_CSV_EVENTS] && mf_world_dropped_event_count(world) > 0)
        return MF_FAIL(error, MF_ERROR_LIMIT, "tick %" PRIu64 " has more events than can be kept",
                       mf_world_tick(world));
    return MF_OK;
}

mf_status recorder_commit(recorder *r, mf_error *error)
{
    for (size_t kind = 0; kind < RECORDER_FILES; kind++)
        if (r->outputs[kind].file)
            MF_TRY(mf_output_flush(&r->outputs[kind], error));
    for (size_t kind = 0; kind < RECORDER_FILES; kind++)
        if (r->outputs[kind].file)
            MF_TRY(mf_output_commit(&r->outputs[kind], error));
    return MF_OK;
}

void recorder_close(recorder *r)
{
    for (size_t kind = 0; kind < RECORDER_FILES; kind++)
        mf_output_close(&r->outputs[kind]);
}
