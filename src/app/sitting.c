#include "app/sitting.h"

#include "base/error.h"
#include "files/output.h"

#define PICTURE_TICKS 180

mf_status sitting_read(sitting *s, const cli *args, mf_error *error)
{
    *s = (sitting){.is_offscreen = cli_text(args, "offscreen") || cli_text(args, "timing"),
                   .screenshot = cli_text(args, "screenshot"),
                   .font = cli_text(args, "font")};
    s->last_tick = cli_whole(args, "ticks", 0, INT64_MAX,
                             s->is_offscreen || s->screenshot ? PICTURE_TICKS : INT64_MAX);
    if (s->screenshot && args->operand && mf_same_file(s->screenshot, args->operand))
        cli_bad_usage(args, "--screenshot would overwrite the scene, %s", s->screenshot);
    return s->screenshot ? mf_check_writable(s->screenshot, error) : MF_OK;
}

FILE *sitting_summary_file(const sitting *s)
{
    return s->screenshot && strcmp(s->screenshot, "-") == 0 ? stderr : stdout;
}

mf_status sitting_save(const sitting *s, screen *from, const cli *args, mf_error *error)
{
    if (!s->screenshot)
        return MF_OK;
    MF_TRY(screen_save(from, s->screenshot, error));
    if (sitting_summary_file(s) == stdout)
        cli_note(args, "wrote the picture %s", s->screenshot);
    return MF_OK;
}
