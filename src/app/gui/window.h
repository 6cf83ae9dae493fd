/* What frames are drawn on: a real window, or memory. */
#ifndef MF_APP_GUI_WINDOW_H
#define MF_APP_GUI_WINDOW_H

#include "app/gui/canvas.h"
#include "app/gui/picture.h"

typedef struct window {
    SDL_Window *handle; /* NULL when offscreen */
    SDL_Surface *surface;
    canvas canvas;
    picture frame;    /* filled by window_read */
    size_t downscale; /* of an offscreen frame, to make a picture */
} window;

/* End with screen_close, also after a failure. `density` is that of offscreen pictures: 0.5, 1
 * or 2. */
mf_status window_open(window *w, bool offscreen, double density, mf_error *error);
void window_close(window *w);

/* Takes up the window's present size and density. */
void window_measure(window *w);

/* Shows the frame, and waits until the next is due after one at `last_frame` by mf_seconds. */
void window_show(const window *w, double last_frame);

void window_toggle_full(const window *w);

/* Takes the frame that has been drawn and not yet shown. Free the picture's pixels. */
mf_status window_read(window *w, mf_error *error);

#endif
