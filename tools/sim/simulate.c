/* The simulator's tick loop, which writes CSV rows as it goes and saves the world at the end. */
#include "sim/simulate.h"

#include "moodflock/csv.h"
#include "sim/density_map.h"
#include "sim/pedpy.h"
#include "support/output.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DEFAULT_TICKS 600

const char *const simulate_outputs[] = {[MF_CSV_TRAJECTORY] = "trajectory",
                                        [MF_CSV_EVENTS] = "events",
                                        [MF_CSV_METRICS] = "metrics",
                                        [SIMULATE_SAVE] = "save",
                                        [SIMULATE_RECORD] = "record",
                                        [SIMULATE_DENSITY] = "density-map",
                                        NULL};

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
    s.is_for_pedpy =
        cli_choice(args, "trajectory-format", (const char *const[]){"csv", "pedpy", NULL}, 0) == 1;
    if (cli_text(args, "trajectory-format") && !s.paths[MF_CSV_TRAJECTORY])
        cli_bad_usage(args, "--trajectory-format needs --trajectory");
    const char *picture = s.paths[SIMULATE_DENSITY];
    const char *ending = picture ? strrchr(picture, '.') : NULL;
    if (ending && !strchr(ending, '/') && strcasecmp(ending, ".svg") != 0)
        cli_bad_usage(args, "--density-map is %s, but the picture is SVG; end its name in .svg",
                      picture);
    return s;
}

bool simulation_takes_standard_output(const simulation *s)
{
    bool takes = false;
    for (size_t file = 0; file < SIMULATE_FILES; file++)
        takes = takes || run_is_stream(s->paths[file]);
    return takes;
}

static mf_status naming(const mf_output *output, mf_status status, mf_error *error)
{
    if (status != MF_OK)
        mf_error_prefix(error, "%s: ", output->name);
    return status;
}

static bool writes_csv(const simulation *s, mf_csv_kind kind)
{
    return s->paths[kind] && !(kind == MF_CSV_TRAJECTORY && s->is_for_pedpy);
}

static mf_status open_files(const simulation *s, mf_output *files, const mf_world *world,
                            mf_error *error)
{
    for (size_t f = 0; f < SIMULATE_FILES; f++)
        if (s->paths[f])
            MF_TRY(mf_output_open(&files[f], s->paths[f], error));
    if (s->is_for_pedpy)
        pedpy_write_header(world, s->every, files[MF_CSV_TRAJECTORY].file);
    for (mf_csv_kind kind = 0; kind <= MF_CSV_METRICS; kind++)
        if (writes_csv(s, kind))
            MF_TRY(naming(&files[kind],
                          mf_csv_write_full_header(kind, world, files[kind].file, error), error));
    return MF_OK;
}

static mf_status write_rows(const simulation *s, mf_output *files, density_map *density,
                            mf_world *world, mf_error *error)
{
    bool is_due = mf_world_tick(world) % s->every == 0;
    for (mf_csv_kind kind = 0; kind <= MF_CSV_METRICS; kind++)
        if (writes_csv(s, kind) && (is_due || kind == MF_CSV_EVENTS))
            MF_TRY(naming(&files[kind],
                          mf_csv_write_full_rows(kind, world, files[kind].file, error), error));
    if (s->is_for_pedpy && is_due) {
        MF_TRY(pedpy_write_frame(world, s->every, files[MF_CSV_TRAJECTORY].file, error));
        if (ferror(files[MF_CSV_TRAJECTORY].file))
            return mf_output_flush(&files[MF_CSV_TRAJECTORY], error);
    }
    return s->paths[SIMULATE_DENSITY] ? density_map_sample(density, world, error) : MF_OK;
}

static mf_status write_world(mf_output *file, mf_world *world, bool is_replay, mf_error *error)
{
    if (!file->file)
        return MF_OK;
    size_t size = is_replay ? mf_world_recording_size(world) : mf_world_snapshot_size(world);
    void *bytes = malloc(size);
    if (!bytes)
        return MF_FAIL_MEMORY(error);
    mf_status status = is_replay ? mf_world_save_recording(world, bytes, size, NULL, error)
                                 : mf_world_save(world, bytes, size, NULL, error);
    if (status == MF_OK)
        status = mf_output_write(file, bytes, size, error);
    free(bytes);
    return status;
}

/* Flushes every file before committing any, so that a full disk leaves all the old files intact. */
static mf_status commit_files(mf_output *files, mf_error *error)
{
    for (size_t f = 0; f < SIMULATE_FILES; f++)
        if (files[f].file)
            MF_TRY(mf_output_flush(&files[f], error));
    for (size_t f = 0; f < SIMULATE_FILES; f++)
        if (files[f].file)
            MF_TRY(mf_output_commit(&files[f], error));
    return MF_OK;
}

static mf_status run_and_write(const simulation *s, run *r, mf_output *files, density_map *density,
                               mf_error *error)
{
    MF_TRY(open_files(s, files, r->world, error));
    if (s->paths[SIMULATE_RECORD])
        MF_TRY(mf_world_start_recording(r->world, error));
    mf_world_select_events(r->world, s->paths[MF_CSV_EVENTS] ? MF_ALL_EVENTS : 0);
    MF_TRY(write_rows(s, files, density, r->world, error));
    for (uint64_t tick = 0; tick < s->ticks && !run_is_over(r); tick++) {
        MF_TRY(run_step(r, error));
        MF_TRY(write_rows(s, files, density, r->world, error));
        if (s->bar)
            progress_show((double)tick / (double)s->ticks, s->bar);
    }

    /* A snapshot's bytes must not depend on whether --events took the events. */
    mf_world_clear_events(r->world);
    MF_TRY(write_world(&files[SIMULATE_RECORD], r->world, true, error));
    MF_TRY(write_world(&files[SIMULATE_SAVE], r->world, false, error));
    if (s->paths[SIMULATE_DENSITY])
        MF_TRY(density_map_draw(density, r->world, files[SIMULATE_DENSITY].file, error));
    return commit_files(files, error);
}

mf_status simulate(const simulation *s, run *r, mf_error *error)
{
    mf_output files[SIMULATE_FILES] = {{0}};
    density_map density = {0};
    mf_status status = run_and_write(s, r, files, &density, error);
    density_map_free(&density);
    for (size_t f = 0; f < SIMULATE_FILES; f++)
        mf_output_close(&files[f]);
    return status;
}
