/* A moving picture, as a GIF that loops. It grows in a temporary file, so that the caller can
 * decide at the end where it goes. */
#ifndef MF_APP_GUI_GIF_RECORDER_H
#define MF_APP_GUI_GIF_RECORDER_H

#include "app/gui/outputs.h"
#include "app/gui/picture.h"

/* The time from one frame to the next: three ticks at 60 a second, less room for rounding. */
#define GIF_FRAME_SECONDS 0.0499

typedef struct gif_recorder gif_recorder;

/* `path` is where it is meant to go, and must outlive it. */
mf_status gif_recorder_begin(const char *path, gif_recorder **begun, mf_error *error);

/* A frame of another size than the first is scaled to fit. */
mf_status gif_recorder_add(gif_recorder *g, const picture *frame, double seconds, mf_error *error);

/* Ends the GIF, unless it has ended, and gives its bytes. They are valid until film_discard. */
mf_status gif_recorder_finish(gif_recorder *g, output *gif, mf_error *error);

/* NULL is allowed. */
void gif_recorder_discard(gif_recorder *g);

#endif
