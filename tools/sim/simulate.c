#include "sim/simulate.h"

#include "sim/recorder.h"

#define DEFAULT_TICKS 600

const char *const simulate_outputs[] = {
    [MF_CSV_TRAJECTORY] = "trajectory", [MF_CSV_EVENTS] = "events",   [MF_CSV_METRICS] = "metrics",
    [SIMULATE_SAVE] = "save",           [SIMULATE_RECORD] = "record", NULL};

simulation simulation_from(const cli *args)
{
    simulation s = {args,
                    cli_whole(args, "ticks", 0, INT64_MAX,
                              cli_text(args, "replay") ? INT64_MAX : DEFAULT_TICKS),
                    .every = cli_whole(args, "every", 1, INT64_MAX, 1)};
    for (size_t file = 0; file < SIMULATE_FILES; file++) {
        run_check_output(args, simulate_outputs[file], simulate_outputs);
        s.paths[file] = cli_text(args, simulate_outputs[file]);
    }
    return s;
}

bool simulation_takes_standard_output(const simulation *s)
{
    bool takes = false;
    for (size_t file = 0; file < SIMULATE_FILES; file++)
        takes = takes || run_is_stream(s->paths[file]);
    return takes;
}

static mf_status run_and_write(const simulation *s, run *r, recorder *files, mf_error *error)
{
    const char *save = s->paths[SIMULATE_SAVE];
    if (save)
        MF_TRY(mf_check_writable(save, error));
    MF_TRY(run_start_recording(s->paths[SIMULATE_RECORD], r->world, error));
    MF_TRY(recorder_open(files, r->world, error));
    MF_TRY(recorder_write(files, r->world, error));
    for (uint64_t tick = 0; tick < s->ticks && !run_is_over(r); tick++) {
        MF_TRY(run_step(r, error));
        MF_TRY(recorder_write(files, r->world, error));
        if (s->bar)
            progress_show((double)tick / (double)s->ticks, s->bar);
    }
    MF_TRY(recorder_commit(files, error));
    MF_TRY(run_save_recording(s->args, s->paths[SIMULATE_RECORD], r->world, error));

    /* So that the bytes do not depend on whether --events took them. */
    mf_world_clear_events(r->world);
    return save ? mf_world_save_file(r->world, save, error) : MF_OK;
}

mf_status simulate(const simulation *s, run *r, mf_error *error)
{
    recorder files = {.paths = {s->paths[0], s->paths[1], s->paths[2]}, .every = s->every};
    mf_status status = run_and_write(s, r, &files, error);
    recorder_close(&files);
    return status;
}
