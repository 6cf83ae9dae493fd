/* The surface that frames are drawn on: a real window, or memory for an offscreen run. */
#ifndef MF_APP_GUI_WINDOW_H
#define MF_APP_GUI_WINDOW_H

#include "app/gui/canvas.h"
#include "app/gui/picture.h"

#define WINDOW_MIN_WIDTH 640
#define WINDOW_MIN_HEIGHT 480

typedef struct window {
    SDL_Window *handle; /* NULL when offscreen */
    SDL_Surface *surface;
    canvas canvas;
    picture frame;    /* filled by window_read */
    float scale;      /* the size of a point, in the units of the window and of mouse events */
    size_t downscale; /* how much larger an offscreen frame is than its picture */
} window;

/* `density` is 0.5, 1 or 2, and applies offscreen. Call window_close even if this fails. */
mf_status window_open(window *w, SDL_Point size, bool offscreen, double density, mf_error *error);
void window_close(window *w);

/* Updates the canvas with the window's present size and density. A `scale` of 0 stands for one that
 * grows with the window, from 1 at 1600 by 900. */
void window_measure(window *w, float scale);

/* Shows the frame and waits until the next is due. `last_frame` is a time from mf_seconds. */
void window_show(const window *w, double last_frame);

void window_toggle_full(const window *w);

/* Copies the frame that has been drawn, and not yet shown, into `w->frame`. */
mf_status window_read(window *w, mf_error *error);

#endif
