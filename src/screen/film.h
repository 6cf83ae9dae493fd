/* A moving picture, as a GIF that loops. It grows in a temporary file, so that the caller can
 * decide at the end where it goes. */
#ifndef MF_SCREEN_FILM_H
#define MF_SCREEN_FILM_H

#include "screen/outputs.h"
#include "screen/picture.h"

/* The time from one frame to the next: three ticks at 60 a second, less room for rounding. */
#define FILM_FRAME_SECONDS 0.0499

typedef struct film film;

/* `path` is where it is meant to go, and must outlive it. */
mf_status film_begin(const char *path, film **begun, mf_error *error);

/* A frame of another size than the first is scaled to fit. */
mf_status film_add(film *f, const picture *frame, double seconds, mf_error *error);

/* Ends the GIF, unless it has ended, and gives its bytes. They are valid until film_discard. */
mf_status film_finish(film *f, output *gif, mf_error *error);

/* NULL is allowed. */
void film_discard(film *f);

#endif
