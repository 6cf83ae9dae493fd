#include "screen/sitting.h"

#include "common/run.h"
#include "files/output.h"

#define PICTURE_TICKS 180
#define FRAME_SECONDS 0.0499

static const char *const outputs[] = {"screenshot", "gif", "record", NULL};
static const char *const densities[] = {"0.5", "1", "2", NULL};

mf_status sitting_read(sitting *s, const cli *args, mf_error *error)
{
    s->args = args;
    s->is_offscreen = cli_text(args, "offscreen") || cli_text(args, "timing");
    bool ends = s->is_offscreen || cli_text(args, "screenshot") || cli_text(args, "gif");
    s->ticks = cli_whole(args, "ticks", 0, INT64_MAX,
                         ends && !cli_text(args, "replay") ? PICTURE_TICKS : SITTING_ENDLESS);
    if (cli_choice(args, "density", densities, 1) != 1 && !s->is_offscreen)
        cli_bad_usage(args, "--density needs --offscreen; a window has that of its screen");
    for (const char *const *flag = outputs; *flag; flag++)
        run_check_output(args, *flag, outputs);
    for (const char *const *flag = outputs; *flag; flag++)
        if (cli_text(args, *flag))
            MF_TRY(mf_check_writable(cli_text(args, *flag), error));
    return MF_OK;
}

mf_status sitting_open(sitting *s, mf_error *error)
{
    MF_TRY(font_open(cli_text(s->args, "font"), FONT_TEXT, &s->font, error));
    MF_TRY(
        screen_open(&s->screen, s->is_offscreen, cli_number(s->args, "density", 0.5, 2, 1), error));
    return cli_text(s->args, "gif") ? sitting_start_film(s, cli_text(s->args, "gif"), error)
                                    : MF_OK;
}

static mf_status drop_film(sitting *s, mf_status status)
{
    film_discard(s->film);
    s->film = NULL;
    return status;
}

void sitting_close(sitting *s)
{
    (void)drop_film(s, MF_OK);
    font_close(s->font);
    screen_close(&s->screen);
}

mf_status sitting_start_film(sitting *s, const char *path, mf_error *error)
{
    s->film_seconds = FRAME_SECONDS;
    mf_status status = film_begin(path, &s->film, error);
    return status == MF_OK ? MF_OK : drop_film(s, status);
}

bool sitting_wants_frame(const sitting *s)
{
    return s->film && s->film_seconds >= FRAME_SECONDS;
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
    return status == MF_OK ? MF_OK : drop_film(s, status);
}

mf_status sitting_finish_film(sitting *s, mf_error *error)
{
    s->film_seconds = s->film_seconds > 0 ? FRAME_SECONDS : 0;
    MF_TRY(sitting_take_frame(s, error));
    return drop_film(s, film_finish(s->film, error));
}

FILE *sitting_summary_file(const sitting *s)
{
    for (const char *const *flag = outputs; *flag; flag++)
        if (run_is_stream(cli_text(s->args, *flag)))
            return stderr;
    return stdout;
}

bool sitting_has_pictures(const sitting *s)
{
    return s->film || cli_text(s->args, "screenshot");
}

mf_status sitting_save(sitting *s, const mf_world *world, mf_error *error)
{
    const char *screenshot = cli_text(s->args, "screenshot");
    MF_TRY(run_save_recording(s->args, cli_text(s->args, "record"), world, error));
    if (s->film)
        MF_TRY(sitting_finish_film(s, error));
    if (!screenshot)
        return MF_OK;
    MF_TRY(screen_save(&s->screen, screenshot, error));
    if (sitting_summary_file(s) == stdout)
        cli_note(s->args, "wrote the picture %s", screenshot);
    return MF_OK;
}
