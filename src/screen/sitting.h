/* What a scene and a game share: where it is shown, for how long, and the files that it leaves. */
#ifndef MF_SCREEN_SITTING_H
#define MF_SCREEN_SITTING_H

#include "cli/cli.h"
#include "screen/film.h"
#include "screen/font.h"
#include "screen/recorder.h"
#include "screen/screen.h"

#include <stdio.h>

#define SITTING_ENDLESS ((uint64_t)INT64_MAX)

/* How long a window with nothing to draw waits before it looks for a signal or a changed file. */
#define SITTING_WATCH_MILLISECONDS 400

typedef struct sitting {
    const cli *args;
    bool is_offscreen;
    uint64_t ticks;
    screen screen;
    font *font;
    const char *output_paths[MAX_OUTPUTS + 1]; /* those that flags name, and then NULL */
    recorder recorder;
    film *film;          /* that is taking frames, or NULL */
    film *flag_film;     /* that of --gif, which waits for the end of the run; or NULL */
    double film_seconds; /* of the world's time, since its last frame */
    bool is_interrupted; /* a signal has stopped the run */

    /* An output has failed or is incomplete. The window goes on, and exits with this error. */
    mf_error failure;
    bool has_reported_full_recording;
} sitting;

/* sitting.c */

/* Exits on bad usage, and fails if a file could not be written. End with sitting_close, also after
 * a failure. */
mf_status sitting_read(sitting *s, const cli *args, mf_error *error);

/* Call it once the scene is read, so that no output can be one of its files. */
mf_status sitting_open(sitting *s, mf_error *error);
void sitting_close(sitting *s);

/* Whether a signal asks the run to stop. */
bool sitting_must_stop(sitting *s);

/* Whether a signal stopped the run before the end that its flags gave it. */
bool sitting_is_cut_short(const sitting *s);

/* Whether sitting_end needs a frame. */
bool sitting_has_pictures(const sitting *s);

/* Standard output, unless a file goes there. */
FILE *sitting_summary_file(const sitting *s);

/* Does nothing without --record. The world must live until sitting_end. */
mf_status sitting_start_recording(sitting *s, mf_world *world, mf_error *error);

/* Fails once, at the first call after the recording has become full. */
mf_status sitting_check_recording(sitting *s, mf_error *error);

/* capture.c. The calls that take a frame take the one that has been drawn and not yet shown. */

/* What F12 and G do. A file gets a name that no other has, and `news` says which. */
mf_status sitting_take_picture(sitting *s, mf_error *news, mf_error *error);
mf_status sitting_toggle_film(sitting *s, mf_error *news, mf_error *error);

bool sitting_wants_frame(const sitting *s);

/* Does nothing unless a frame is wanted. A failure ends the film. */
mf_status sitting_take_frame(sitting *s, mf_error *error);

/* Writes the files that flags name, after a run that ended with `status`. If the run has failed or
 * was cut short, or a file cannot be written, this calls sitting_rescue instead, and fails. */
mf_status sitting_end(sitting *s, mf_status status, mf_error *error);

/* Writes what another run could not make again, under names that no file has. It does not touch the
 * display, which may be gone. */
void sitting_rescue(sitting *s);

#endif
