/* Reads the flags that scenes and games share, opens the window, and catches signals. */
#include "app/gui/frontend.h"

#include "cli/run.h"
#include "support/output.h"

#include <inttypes.h>
#include <signal.h>

#define PICTURE_TICKS 180
#define MAX_SIDE 8192

static const char *const outputs[MAX_OUTPUTS + 1] = {"screenshot", "gif", "record", NULL};
static const char *const densities[] = {"0.5", "1", "2", NULL};

static volatile sig_atomic_t caught_signal;

/* The same signal may have ended the reader of a pipe, so a later message must not be fatal. */
static void note_signal(int number)
{
    caught_signal = number;
    (void)signal(SIGPIPE, SIG_IGN);
}

/* Turns a signal into a request to stop, which leaves time to save the user's work. A signal that
 * is being ignored, as under nohup, stays ignored. Leaving out SA_RESTART lets the signal interrupt
 * a write to a stalled pipe. */
static void catch_signal(int number)
{
    struct sigaction action = {.sa_handler = note_signal};
    struct sigaction old;
    sigemptyset(&action.sa_mask);
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

static mf_status check_outputs(const frontend *f, mf_error *error)
{
    for (const char *const *path = f->output_paths; *path; path++)
        MF_TRY(mf_check_writable(*path, error));
    return MF_OK;
}

static SDL_Point read_size(const cli *args)
{
    const char *text = cli_text(args, "size") ? cli_text(args, "size") : "800x600";
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < WINDOW_MIN_WIDTH || height < WINDOW_MIN_HEIGHT || width > MAX_SIDE ||
        height > MAX_SIDE)
        cli_bad_usage(args, "--size is \"%s\"; it must be from %dx%d to %dx%d", text,
                      WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT, MAX_SIDE, MAX_SIDE);
    return (SDL_Point){(int)width, (int)height};
}

mf_status frontend_read(frontend *f, const cli *args, mf_error *error)
{
    f->args = args;
    f->is_offscreen = cli_text(args, "offscreen") || cli_text(args, "timing");
    bool ends = f->is_offscreen || cli_text(args, "screenshot") || cli_text(args, "gif");
    f->ticks = cli_whole(args, "ticks", 0, INT64_MAX,
                         ends && !cli_text(args, "replay") ? PICTURE_TICKS : FRONTEND_ENDLESS);
    if (cli_choice(args, "density", densities, 1) != 1 && !f->is_offscreen)
        cli_bad_usage(args, "--density needs --offscreen; a window has that of its screen");
    f->has_end = ends || f->ticks != FRONTEND_ENDLESS;
    f->size = read_size(args);
    f->summary_file = stdout;
    size_t count = 0;
    for (const char *const *flag = outputs; *flag; flag++) {
        run_check_output(args, *flag, outputs);
        if (cli_text(args, *flag))
            f->output_paths[count++] = cli_text(args, *flag);
        if (run_is_stream(cli_text(args, *flag)))
            f->summary_file = stderr;
    }
    return check_outputs(f, error);
}

mf_status frontend_open(frontend *f, mf_error *error)
{
    MF_TRY(font_open(cli_text(f->args, "font"), FONT_TEXT, &f->window.canvas, &f->font, error));
    MF_TRY(check_outputs(f, error)); /* the models and the font are now protected too */
    MF_TRY(window_open(&f->window, f->size, f->is_offscreen,
                       cli_number(f->args, "density", 0.5, 2, 1), error));
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    if (!cli_text(f->args, "gif"))
        return MF_OK;
    MF_TRY(gif_recorder_begin(cli_text(f->args, "gif"), &f->flag_gif, error));
    f->gif = f->flag_gif;
    f->gif_seconds = GIF_FRAME_SECONDS;
    return MF_OK;
}

void frontend_close(frontend *f)
{
    if (f->gif != f->flag_gif)
        gif_recorder_discard(f->gif);
    gif_recorder_discard(f->flag_gif);
    free(f->recorder.bytes);
    mf_text_free(&f->png);
    font_close(f->font);
    window_close(&f->window);
}

bool frontend_must_stop(frontend *f)
{
    f->stop_signal = caught_signal;
    return f->stop_signal != 0;
}

bool frontend_has_pictures(const frontend *f)
{
    return f->gif || cli_text(f->args, "screenshot");
}

mf_status frontend_start_recording(frontend *f, mf_world *world, mf_error *error)
{
    if (!cli_text(f->args, "record"))
        return MF_OK;
    MF_TRY(mf_world_start_recording(world, error));
    f->recorder = (recorder){world, .limit = MF_MAX_REPLAY_SIZE};
    return MF_OK;
}

mf_status frontend_check_recording(frontend *f, mf_error *error)
{
    if (!f->recorder.is_full)
        return MF_OK;
    f->recorder.is_full = false;
    mf_error_write(&f->failure, MF_ERROR_LIMIT,
                   "the recording ends at tick %" PRIu64 ", where it reached the limit of %zu MiB",
                   f->recorder.last_tick, f->recorder.limit >> 20);
    return (*error = f->failure).status;
}
