/* What scenes and games both run in: the window, the font, the run's length and its outputs. */
#ifndef MF_APP_GUI_FRONTEND_H
#define MF_APP_GUI_FRONTEND_H

#include "app/gui/font.h"
#include "app/gui/gif_recorder.h"
#include "app/gui/recorder.h"
#include "app/gui/window.h"
#include "cli/cli.h"

#define FRONTEND_ENDLESS ((uint64_t)INT64_MAX)

/* An idle window wakes up this often to look for a signal or a changed file. */
#define FRONTEND_WATCH_MILLISECONDS 400

typedef struct frontend {
    const cli *args;
    bool is_offscreen;
    bool has_end; /* whether the flags make the run end by itself, so that a signal cuts it short */
    uint64_t ticks;
    SDL_Point size;     /* of the window when it opens */
    FILE *summary_file; /* standard output, unless an output file goes there */
    window window;
    font *font;
    const char *output_paths[MAX_OUTPUTS + 1]; /* the paths from flags, ending with NULL */
    mf_text png;                               /* the last picture that was encoded */
    recorder recorder;
    gif_recorder *gif;      /* the GIF that is taking frames, or NULL */
    gif_recorder *flag_gif; /* the GIF of --gif, which is written when the run ends, or NULL */
    double gif_seconds;     /* simulated time since the GIF's last frame */
    int stop_signal;        /* the signal that stopped the run, or 0 */

    /* If an output fails or is incomplete, the window goes on, and later exits with this error. */
    mf_error failure;
} frontend;

/* Reads the flags. Bad usage ends the program, and an output that cannot be written is an error.
 * Call frontend_close afterwards, even if this fails. */
mf_status frontend_read(frontend *f, const cli *args, mf_error *error);

/* Opens the window. Call it after reading the scene, so that no output can replace an input. */
mf_status frontend_open(frontend *f, mf_error *error);
void frontend_close(frontend *f);

/* Returns whether a signal has asked the run to stop. */
bool frontend_must_stop(frontend *f);

/* Returns whether the caller must draw a last frame before frontend_end. */
bool frontend_has_pictures(const frontend *f);

/* Starts the replay if --record was given. The world must live until frontend_end. */
mf_status frontend_start_recording(frontend *f, mf_world *world, mf_error *error);

/* Reports a full recording as an error, but only at the first call after it became full. */
mf_status frontend_check_recording(frontend *f, mf_error *error);

/* The rest is in capture.c. A capture reads the frame that has been drawn and not yet shown. */

/* These serve the F12 and G keys. Each file gets an unused name, which `news` reports. */
mf_status frontend_take_picture(frontend *f, mf_error *news, mf_error *error);
mf_status frontend_toggle_gif(frontend *f, mf_error *news, mf_error *error);

/* Ends a GIF, and writes it as the G key does. The caller discards it. */
mf_status frontend_write_gif(frontend *f, gif_recorder *gif, mf_error *news, mf_error *error);

/* Begins a GIF for that, unless the file could not be written. */
mf_status frontend_begin_gif(frontend *f, gif_recorder **gif, mf_error *error);

bool frontend_wants_frame(const frontend *f);

/* Adds a frame to the running GIF if one is due. A failure ends that GIF. */
mf_status frontend_take_frame(frontend *f, mf_error *error);

/* Writes the files that flags name, after a run that ended with `status`. If the run failed or was
 * cut short, or a file cannot be written, this calls frontend_rescue instead, and fails. */
mf_status frontend_end(frontend *f, mf_status status, mf_error *error);

/* Writes whatever a second run could not make again, under unused names. It does not touch the
 * display, which may be gone. */
void frontend_rescue(frontend *f);

#endif
