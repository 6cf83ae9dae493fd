/* The pictures, films and recordings of a run, and how they reach their files however it ends. */
#include "screen/sitting.h"

#include "cli/run.h"
#include "support/output.h"

#include <stdlib.h>
#include <sys/stat.h>

/* In the current folder, for files that the user has not named. */
#define PICTURE_NAME "moodflock.png"
#define FILM_NAME "moodflock.gif"
#define RECORDING_NAME "moodflock.replay"

static mf_status remember_failure(sitting *s, mf_status status, const mf_error *error)
{
    if (status != MF_OK)
        s->failure = *error;
    return status;
}

static mf_status write_new(sitting *s, output file, mf_error *news, mf_error *error)
{
    mf_text name = {0};
    mf_status status = outputs_write_new(file, s->output_paths, &name, error);
    if (status == MF_OK)
        mf_error_write(news, MF_OK, "wrote %s", name.bytes);
    mf_text_free(&name);
    return status;
}

/* The caller frees `png`, also after a failure. */
static mf_status encode_frame(sitting *s, mf_text *png, mf_error *error)
{
    picture frame;
    mf_status status = screen_read(&s->screen, &frame, error);
    if (status == MF_OK)
        status = picture_encode(&frame, png, error);
    free(frame.pixels);
    return status;
}

mf_status sitting_take_picture(sitting *s, mf_error *news, mf_error *error)
{
    mf_text png = {0};
    mf_status status = encode_frame(s, &png, error);
    if (status == MF_OK)
        status = write_new(s, (output){PICTURE_NAME, png.bytes, png.size}, news, error);
    mf_text_free(&png);
    return remember_failure(s, status, error);
}

/* Frees the film that is taking frames, after it was written or has failed with `status`. */
static mf_status drop_film(sitting *s, mf_status status, const mf_error *error)
{
    if (s->film == s->flag_film)
        s->flag_film = NULL;
    film_discard(s->film);
    s->film = NULL;
    return remember_failure(s, status, error);
}

bool sitting_wants_frame(const sitting *s)
{
    return s->film && s->film_seconds >= FILM_FRAME_SECONDS;
}

mf_status sitting_take_frame(sitting *s, mf_error *error)
{
    if (!sitting_wants_frame(s))
        return MF_OK;
    picture frame;
    mf_status status = screen_read(&s->screen, &frame, error);
    if (status == MF_OK)
        status = film_add(s->film, &frame, s->film_seconds, error);
    free(frame.pixels);
    s->film_seconds = 0;
    return status == MF_OK ? MF_OK : drop_film(s, status, error);
}

static mf_status start_film(sitting *s, mf_error *error)
{
    mf_text name = {0};
    mf_status status = outputs_find_free_name(FILM_NAME, s->output_paths, &name, error);
    if (status == MF_OK)
        status = mf_check_writable(name.bytes, error);
    mf_text_free(&name);
    if (status == MF_OK)
        status = film_begin(FILM_NAME, &s->film, error);
    s->film_seconds = FILM_FRAME_SECONDS;
    return remember_failure(s, status, error);
}

/* The film of --gif waits to be written with the other flags' files. Any other is written now. */
static mf_status stop_film(sitting *s, mf_error *news, mf_error *error)
{
    if (s->film == s->flag_film) {
        s->film = NULL;
        mf_error_write(news, MF_OK, "%s ends here, and is written on quitting",
                       cli_text(s->args, "gif"));
        return MF_OK;
    }
    output gif;
    mf_status status = film_finish(s->film, &gif, error);
    if (status == MF_OK)
        status = write_new(s, gif, news, error);
    return drop_film(s, status, error);
}

static mf_status take_last_frame(sitting *s, mf_error *error)
{
    s->film_seconds = s->film_seconds > 0 ? FILM_FRAME_SECONDS : 0;
    return sitting_take_frame(s, error);
}

mf_status sitting_toggle_film(sitting *s, mf_error *news, mf_error *error)
{
    if (!s->film)
        return start_film(s, error);
    MF_TRY(take_last_frame(s, error));
    return stop_film(s, news, error);
}

/* Writes a film that G started and that is still running. A failure is remembered. */
static void write_running_film(sitting *s)
{
    mf_error news;
    mf_error error;
    if (s->film && s->film != s->flag_film && stop_film(s, &news, &error) == MF_OK)
        cli_note(s->args, "%s", news.message);
}

/* The caller frees `png`, also after a failure. */
static mf_status write_named_files(sitting *s, mf_text *png, mf_error *error)
{
    const char *screenshot = cli_text(s->args, "screenshot");
    output files[MAX_OUTPUTS];
    size_t count = 0;
    if (cli_text(s->args, "record")) {
        MF_TRY(recorder_end(&s->recorder, error));
        files[count++] = (output){cli_text(s->args, "record"), s->recorder.bytes, s->recorder.size};
    }
    if (cli_text(s->args, "gif")) {
        if (!s->flag_film)
            return (*error = s->failure).status;
        MF_TRY(film_finish(s->flag_film, &files[count++], error));
    }
    if (screenshot) {
        MF_TRY(encode_frame(s, png, error));
        files[count++] = (output){screenshot, png->bytes, png->size};
    }
    MF_TRY(outputs_write_all(files, count, error));
    if (screenshot && sitting_summary_file(s) == stdout)
        cli_note(s->args, "wrote the picture %s", screenshot);
    return MF_OK;
}

mf_status sitting_end(sitting *s, mf_status status, mf_error *error)
{
    mf_error remembered;
    (void)sitting_check_recording(s, &remembered);
    if (status == MF_OK && sitting_is_cut_short(s))
        status = MF_FAIL(error, MF_ERROR_IO, "the run was interrupted, and replaces no file");
    if (status == MF_OK) {
        (void)take_last_frame(s, &remembered);
        write_running_film(s);
        mf_text png = {0};
        status = write_named_files(s, &png, error);
        mf_text_free(&png);
    }
    if (status != MF_OK)
        sitting_rescue(s);
    return status;
}

/* Tries beside the file's target first, and then in the current folder. */
static void rescue_file(sitting *s, const char *what, output file, const char *other_path)
{
    static const char *const none_reserved[] = {NULL};
    struct stat target;
    bool is_file =
        !run_is_stream(file.path) && (lstat(file.path, &target) != 0 || S_ISREG(target.st_mode));
    mf_text name = {0};
    mf_error error;
    bool is_written = is_file && outputs_write_new(file, none_reserved, &name, &error) == MF_OK;
    file.path = other_path;
    if (is_written || outputs_write_new(file, s->output_paths, &name, &error) == MF_OK)
        cli_note(s->args, "the %s so far is in %s", what, name.bytes);
    else
        cli_note(s->args, "the %s is lost: %s", what, error.message);
    mf_text_free(&name);
}

void sitting_rescue(sitting *s)
{
    /* A run with no window has no input, so it can be made again unless a signal chose its end. */
    bool had_window = s->screen.window != NULL;
    recorder *r = &s->recorder;
    if ((had_window || s->is_interrupted) && recorder_end(r, NULL) == MF_OK && r->bytes)
        rescue_file(s, "recording", (output){cli_text(s->args, "record"), r->bytes, r->size},
                    RECORDING_NAME);
    output gif;
    if (had_window && s->flag_film && film_finish(s->flag_film, &gif, NULL) == MF_OK)
        rescue_file(s, "GIF", gif, FILM_NAME);
    write_running_film(s);
}
