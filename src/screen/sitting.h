/* What a scene and a game share: where it is shown, for how long, and the files that it leaves. */
#ifndef MF_SCREEN_SITTING_H
#define MF_SCREEN_SITTING_H

#include "common/cli.h"
#include "screen/film.h"
#include "screen/font.h"
#include "screen/screen.h"

#include <stdio.h>

#define SITTING_ENDLESS ((uint64_t)INT64_MAX)

typedef struct sitting {
    const cli *args;
    bool is_offscreen;
    uint64_t ticks;
    screen screen;
    font *font;
    film *film;          /* or NULL */
    double film_seconds; /* of the world's time, since its last frame */
} sitting;

/* Exits on bad usage, and fails if a file could not be written. End with sitting_close, also after
 * a failure. */
mf_status sitting_read(sitting *s, const cli *args, mf_error *error);
mf_status sitting_open(sitting *s, mf_error *error);
void sitting_close(sitting *s);

mf_status sitting_start_film(sitting *s, const char *path, mf_error *error);
bool sitting_wants_frame(const sitting *s);

/* These take the frame that has been drawn. The first does nothing unless one is wanted, and ends
 * the film if it fails. */
mf_status sitting_take_frame(sitting *s, mf_error *error);
mf_status sitting_finish_film(sitting *s, mf_error *error);

/* Whether sitting_save needs a frame. It writes the picture, the film and the recording. */
bool sitting_has_pictures(const sitting *s);
mf_status sitting_save(sitting *s, const mf_world *world, mf_error *error);

/* Standard output, unless a file goes there. */
FILE *sitting_summary_file(const sitting *s);

#endif
