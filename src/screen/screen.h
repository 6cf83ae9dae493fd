/* What frames are drawn on: a real window, or memory. */
#ifndef MF_SCREEN_SCREEN_H
#define MF_SCREEN_SCREEN_H

#include "screen/canvas.h"
#include "screen/picture.h"

typedef struct screen {
    SDL_Window *window; /* NULL when offscreen */
    SDL_Surface *surface;
    canvas canvas;
    point size;       /* in points, as of the last screen_measure */
    size_t shrinking; /* of an offscreen frame, to make a picture */
} screen;

/* End with screen_close, also after a failure. `density` is that of offscreen pictures: 0.5, 1
 * or 2. */
mf_status screen_open(screen *s, bool offscreen, double density, mf_error *error);
void screen_close(screen *s);

/* Takes up the window's present size and density. */
void screen_measure(screen *s);

/* Shows the frame, and waits until the next is due after one at `last_frame` by mf_seconds. */
void screen_show(const screen *s, double last_frame);

void screen_toggle_full(const screen *s);

/* Takes the frame that has been drawn and not yet shown. Free the picture's pixels. */
mf_status screen_read(screen *s, picture *image, mf_error *error);

#endif
