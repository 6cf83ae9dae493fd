#include "app/gui/frontend.h"

#include "app/gui/interrupt.h"
#include "cli/run.h"
#include "support/output.h"

#include <inttypes.h>

#define PICTURE_TICKS 180

static const char *const outputs[MAX_OUTPUTS + 1] = {"screenshot", "gif", "record", NULL};
static const char *const densities[] = {"0.5", "1", "2", NULL};

static mf_status check_outputs(const frontend *s, mf_error *error)
{
    for (const char *const *path = s->output_paths; *path; path++)
        MF_TRY(mf_check_writable(*path, error));
    return MF_OK;
}

mf_status frontend_read(frontend *s, const cli *args, mf_error *error)
{
    s->args = args;
    s->is_offscreen = cli_text(args, "offscreen") || cli_text(args, "timing");
    bool ends = s->is_offscreen || cli_text(args, "screenshot") || cli_text(args, "gif");
    s->ticks = cli_whole(args, "ticks", 0, INT64_MAX,
                         ends && !cli_text(args, "replay") ? PICTURE_TICKS : FRONTEND_ENDLESS);
    if (cli_choice(args, "density", densities, 1) != 1 && !s->is_offscreen)
        cli_bad_usage(args, "--density needs --offscreen; a window has that of its screen");
    size_t count = 0;
    for (const char *const *flag = outputs; *flag; flag++) {
        run_check_output(args, *flag, outputs);
        if (cli_text(args, *flag))
            s->output_paths[count++] = cli_text(args, *flag);
    }
    return check_outputs(s, error);
}

mf_status frontend_open(frontend *s, mf_error *error)
{
    MF_TRY(font_open(cli_text(s->args, "font"), FONT_TEXT, &s->font, error));
    MF_TRY(check_outputs(s, error)); /* again, now that the models and the font are known */
    MF_TRY(
        window_open(&s->window, s->is_offscreen, cli_number(s->args, "density", 0.5, 2, 1), error));
    interrupt_catch();
    if (!cli_text(s->args, "gif"))
        return MF_OK;
    MF_TRY(gif_recorder_begin(cli_text(s->args, "gif"), &s->flag_gif, error));
    s->gif = s->flag_gif;
    s->gif_seconds = GIF_FRAME_SECONDS;
    return MF_OK;
}

void frontend_close(frontend *s)
{
    if (s->gif != s->flag_gif)
        gif_recorder_discard(s->gif);
    gif_recorder_discard(s->flag_gif);
    recorder_free(&s->recorder);
    font_close(s->font);
    window_close(&s->window);
}

bool frontend_must_stop(frontend *s)
{
    s->is_interrupted = interrupt_signal() != 0;
    return s->is_interrupted;
}

bool frontend_is_cut_short(const frontend *s)
{
    return s->is_interrupted && (s->ticks != FRONTEND_ENDLESS || s->is_offscreen ||
                                 cli_text(s->args, "screenshot") || cli_text(s->args, "gif"));
}

bool frontend_has_pictures(const frontend *s)
{
    return s->gif || cli_text(s->args, "screenshot");
}

FILE *frontend_summary_file(const frontend *s)
{
    for (const char *const *path = s->output_paths; *path; path++)
        if (run_is_stream(*path))
            return stderr;
    return stdout;
}

mf_status frontend_start_recording(frontend *s, mf_world *world, mf_error *error)
{
    return cli_text(s->args, "record") ? recorder_start(&s->recorder, world, error) : MF_OK;
}

mf_status frontend_check_recording(frontend *s, mf_error *error)
{
    if (!s->recorder.is_full || s->has_reported_full_recording)
        return MF_OK;
    s->has_reported_full_recording = true;
    mf_error_write(&s->failure, MF_ERROR_LIMIT,
                   "the recording ends at tick %" PRIu64 ", where it reached the limit of %zu MiB",
                   s->recorder.last_tick, s->recorder.limit >> 20);
    return (*error = s->failure).status;
}
