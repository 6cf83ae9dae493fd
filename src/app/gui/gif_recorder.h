/* Records frames as a looping GIF. The GIF grows in a temporary file, so that the caller can decide
 * at the end where it goes. */
#ifndef MF_APP_GUI_GIF_RECORDER_H
#define MF_APP_GUI_GIF_RECORDER_H

#include "app/gui/outputs.h"
#include "app/gui/picture.h"

/* Frames are three ticks apart at 60 ticks a second, less a little to allow for rounding. */
#define GIF_FRAME_SECONDS 0.0499

typedef struct gif_recorder gif_recorder;

/* `path` is the file that the GIF is meant for, and must outlive the recorder. */
mf_status gif_recorder_begin(const char *path, gif_recorder **begun, mf_error *error);

/* Adds a frame that lasts `seconds`. One whose size differs from the first is scaled to fit. */
mf_status gif_recorder_add(gif_recorder *g, const picture *frame, double seconds, mf_error *error);

/* Ends the GIF if it has not ended, and gives its bytes, which are valid until it is discarded. */
mf_status gif_recorder_finish(gif_recorder *g, output *gif, mf_error *error);

/* Frees the recorder. NULL is allowed. */
void gif_recorder_discard(gif_recorder *g);

#endif
