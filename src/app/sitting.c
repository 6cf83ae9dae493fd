#include "app/sitting.h"

#include "base/error.h"
#include "common/run.h"
#include "files/output.h"

#define PICTURE_TICKS 180

mf_status sitting_read(sitting *s, const cli *args, mf_error *error)
{
    *s = (sitting){.is_offscreen = cli_text(args, "offscreen") || cli_text(args, "timing"),
                   .screenshot = cli_text(args, "screenshot"),
                   .record = cli_text(args, "record"),
                   .font = cli_text(args, "font")};
    s->last_tick =
        cli_whole(args, "ticks", 0, INT64_MAX,
                  (s->is_offscreen || s->screenshot) && !cli_text(args, "replay") ? PICTURE_TICKS
                                                                                  : INT64_MAX);
    static const char *const outputs[] = {"screenshot", "record", NULL};
    for (const char *const *flag = outputs; *flag; flag++)
        run_check_output(args, *flag, outputs);
    return s->screenshot ? mf_check_writable(s->screenshot, error) : MF_OK;
}

FILE *sitting_summary_file(const sitting *s)
{
    return run_is_stream(s->screenshot) || run_is_stream(s->record) ? stderr : stdout;
}

mf_status sitting_save(const sitting *s, screen *from, const mf_world *world, const cli *args,
                       mf_error *error)
{
    MF_TRY(run_save_recording(args, s->record, world, error));
    if (!s->screenshot)
        return MF_OK;
    MF_TRY(screen_save(from, s->screenshot, error));
    if (sitting_summary_file(s) == stdout)
        cli_note(args, "wrote the picture %s", s->screenshot);
    return MF_OK;
}
