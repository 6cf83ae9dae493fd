/* Takes a run's screenshots, GIFs and replay, and gets them into files however the run ends. */
#include "app/gui/frontend.h"

#include "cli/run.h"
#include "support/output.h"

#include <sys/stat.h>

/* A file that the user has not named goes to the current folder under one of these names. */
#define PICTURE_NAME "moodflock.png"
#define GIF_NAME "moodflock.gif"
#define RECORDING_NAME "moodflock.replay"

static mf_status remember_failure(frontend *f, mf_status status, const mf_error *error)
{
    if (status != MF_OK)
        f->failure = *error;
    return status;
}

static mf_status write_new(frontend *f, output file, mf_error *news, mf_error *error)
{
    fixed_string name;
    MF_TRY(outputs_write_new(file, f->output_paths, &name, error));
    mf_error_write(news, MF_OK, "wrote %s", name.text);
    return MF_OK;
}

static mf_status encode_frame(frontend *f, mf_error *error)
{
    MF_TRY(window_read(&f->window, error));
    return picture_encode(&f->window.frame, &f->png, error);
}

mf_status frontend_take_picture(frontend *f, mf_error *news, mf_error *error)
{
    mf_status status = encode_frame(f, error);
    if (status == MF_OK)
        status = write_new(f, (output){PICTURE_NAME, f->png.bytes, f->png.size}, news, error);
    return remember_failure(f, status, error);
}

/* Frees the running GIF, after it was written or has failed with `status`. */
static mf_status drop_gif(frontend *f, mf_status status, const mf_error *error)
{
    if (f->gif == f->flag_gif)
        f->flag_gif = NULL;
    gif_recorder_discard(f->gif);
    f->gif = NULL;
    return remember_failure(f, status, error);
}

bool frontend_wants_frame(const frontend *f)
{
    return f->gif && f->gif_seconds >= GIF_FRAME_SECONDS;
}

mf_status frontend_take_frame(frontend *f, mf_error *error)
{
    if (!frontend_wants_frame(f))
        return MF_OK;
    mf_status status = window_read(&f->window, error);
    if (status == MF_OK)
        status = gif_recorder_add(f->gif, &f->window.frame, f->gif_seconds, error);
    f->gif_seconds = 0;
    return status == MF_OK ? MF_OK : drop_gif(f, status, error);
}

mf_status frontend_begin_gif(frontend *f, gif_recorder **gif, mf_error *error)
{
    fixed_string name = outputs_find_free_name(GIF_NAME, f->output_paths);
    mf_status status = mf_check_writable(name.text, error);
    if (status == MF_OK)
        status = gif_recorder_begin(GIF_NAME, gif, error);
    return remember_failure(f, status, error);
}

mf_status frontend_write_gif(frontend *f, gif_recorder *gif, mf_error *news, mf_error *error)
{
    output file;
    mf_status status = gif_recorder_finish(gif, &file, error);
    if (status == MF_OK)
        status = write_new(f, file, news, error);
    return remember_failure(f, status, error);
}

/* The GIF of --gif is written at the end, with the other flags' files. Any other is written now. */
static mf_status stop_gif(frontend *f, mf_error *news, mf_error *error)
{
    if (f->gif == f->flag_gif) {
        f->gif = NULL;
        mf_error_write(news, MF_OK, "%s ends here, and is written on quitting",
                       cli_text(f->args, "gif"));
        return MF_OK;
    }
    return drop_gif(f, frontend_write_gif(f, f->gif, news, error), error);
}

static mf_status take_last_frame(frontend *f, mf_error *error)
{
    f->gif_seconds = f->gif_seconds > 0 ? GIF_FRAME_SECONDS : 0;
    return frontend_take_frame(f, error);
}

mf_status frontend_toggle_gif(frontend *f, mf_error *news, mf_error *error)
{
    if (f->gif) {
        MF_TRY(take_last_frame(f, error));
        return stop_gif(f, news, error);
    }
    f->gif_seconds = GIF_FRAME_SECONDS;
    return frontend_begin_gif(f, &f->gif, error);
}

/* Writes a GIF that the G key started and that is still running. A failure goes to `f->failure`. */
static void write_running_gif(frontend *f)
{
    mf_error news;
    mf_error error;
    if (f->gif && f->gif != f->flag_gif && stop_gif(f, &news, &error) == MF_OK)
        cli_note(f->args, "%s", news.message);
}

static mf_status write_named_files(frontend *f, mf_error *error)
{
    const char *screenshot = cli_text(f->args, "screenshot");
    output files[MAX_OUTPUTS];
    size_t count = 0;
    if (cli_text(f->args, "record")) {
        MF_TRY(recorder_end(&f->recorder, error));
        files[count++] = (output){cli_text(f->args, "record"), f->recorder.bytes, f->recorder.size};
    }
    if (cli_text(f->args, "gif")) {
        if (!f->flag_gif)
            return (*error = f->failure).status;
        MF_TRY(gif_recorder_finish(f->flag_gif, &files[count++], error));
    }
    if (screenshot) {
        MF_TRY(encode_frame(f, error));
        files[count++] = (output){screenshot, f->png.bytes, f->png.size};
    }
    MF_TRY(outputs_write_all(files, count, error));
    if (screenshot && f->summary_file == stdout)
        cli_note(f->args, "wrote the picture %s", screenshot);
    return MF_OK;
}

mf_status frontend_end(frontend *f, mf_status status, mf_error *error)
{
    mf_error remembered;
    (void)frontend_check_recording(f, &remembered);
    if (status == MF_OK && f->stop_signal && f->has_end)
        status = MF_FAIL(error, MF_ERROR_IO, "the run was interrupted, and replaces no file");
    if (status == MF_OK) {
        (void)take_last_frame(f, &remembered);
        write_running_gif(f);
        status = write_named_files(f, error);
    }
    if (status != MF_OK)
        frontend_rescue(f);
    return status;
}

/* Writes a file under a free name: beside its intended path, or else in the current folder. */
static void rescue_file(frontend *f, const char *what, output file, const char *other_path)
{
    static const char *const none_reserved[] = {NULL};
    struct stat target;
    bool is_file =
        !run_is_stream(file.path) && (lstat(file.path, &target) != 0 || S_ISREG(target.st_mode));
    fixed_string name;
    mf_error error;
    bool is_written = is_file && outputs_write_new(file, none_reserved, &name, &error) == MF_OK;
    file.path = other_path;
    if (is_written || outputs_write_new(file, f->output_paths, &name, &error) == MF_OK)
        cli_note(f->args, "the %s so far is in %s", what, name.text);
    else
        cli_note(f->args, "the %s is lost: %s", what, error.message);
}

void frontend_rescue(frontend *f)
{
    /* An offscreen run takes no input, so it can be repeated unless a signal decided its end. */
    bool had_window = f->window.handle != NULL;
    recorder *r = &f->recorder;
    if ((had_window || f->stop_signal) && recorder_end(r, NULL) == MF_OK && r->bytes)
        rescue_file(f, "recording", (output){cli_text(f->args, "record"), r->bytes, r->size},
                    RECORDING_NAME);
    output gif;
    if (had_window && f->flag_gif && gif_recorder_finish(f->flag_gif, &gif, NULL) == MF_OK)
        rescue_file(f, "GIF", gif, GIF_NAME);
    write_running_gif(f);
}
