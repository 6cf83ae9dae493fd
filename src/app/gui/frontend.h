/* What a scene and a game share: where it is shown, for how long, and the files that it leaves. */
#ifndef MF_APP_GUI_FRONTEND_H
#define MF_APP_GUI_FRONTEND_H

#include "app/gui/font.h"
#include "app/gui/gif_recorder.h"
#include "app/gui/recorder.h"
#include "app/gui/window.h"
#include "cli/cli.h"

#define FRONTEND_ENDLESS ((uint64_t)INT64_MAX)

/* How long a window with nothing to draw waits before it looks for a signal or a changed file. */
#define FRONTEND_WATCH_MILLISECONDS 400

typedef struct frontend {
    const cli *args;
    bool is_offscreen;
    bool has_end; /* whether the flags make the run end by itself, so that a signal cuts it short */
    uint64_t ticks;
    FILE *summary_file; /* standard output, unless an output file goes there */
    window window;
    font *font;
    const char *output_paths[MAX_OUTPUTS + 1]; /* those that flags name, and then NULL */
    mf_text png;                               /* the last picture that was encoded */
    recorder recorder;
    gif_recorder *gif;      /* that is taking frames, or NULL */
    gif_recorder *flag_gif; /* that of --gif, which waits for the end of the run; or NULL */
    double gif_seconds;     /* of the world's time, since its last frame */
    int stop_signal;        /* a signal has stopped the run */

    /* An output has failed or is incomplete. The window goes on, and exits with this error. */
    mf_error failure;
} frontend;

/* sitting.c */

/* Exits on bad usage, and fails if a file could not be written. End with sitting_close, also after
 * a failure. */
mf_status frontend_read(frontend *f, const cli *args, mf_error *error);

/* Call it once the scene is read, so that no output can be one of its files. */
mf_status frontend_open(frontend *f, mf_error *error);
void frontend_close(frontend *f);

/* Whether a signal asks the run to stop. */
bool frontend_must_stop(frontend *f);

/* Whether sitting_end needs a frame. */
bool frontend_has_pictures(const frontend *f);

/* Does nothing without --record. The world must live until sitting_end. */
mf_status frontend_start_recording(frontend *f, mf_world *world, mf_error *error);

/* Fails once, at the first call after the recording has become full. */
mf_status frontend_check_recording(frontend *f, mf_error *error);

/* capture.c. The calls that take a frame take the one that has been drawn and not yet shown. */

/* What F12 and G do. A file gets a name that no other has, and `news` says which. */
mf_status frontend_take_picture(frontend *f, mf_error *news, mf_error *error);
mf_status frontend_toggle_gif(frontend *f, mf_error *news, mf_error *error);

bool frontend_wants_frame(const frontend *f);

/* Does nothing unless a frame is wanted. A failure ends the film. */
mf_status frontend_take_frame(frontend *f, mf_error *error);

/* Writes the files that flags name, after a run that ended with `status`. If the run has failed or
 * was cut short, or a file cannot be written, this calls sitting_rescue instead, and fails. */
mf_status frontend_end(frontend *f, mf_status status, mf_error *error);

/* Writes what another run could not make again, under names that no file has. It does not touch the
 * display, which may be gone. */
void frontend_rescue(frontend *f);

#endif
