/* What frames are drawn on: a real window, or memory. */
#ifndef MF_APP_SCREEN_H
#define MF_APP_SCREEN_H

#include "app/canvas.h"
#include "moodflock/base.h"

typedef struct screen {
    SDL_Window *window; /* NULL when offscreen */
    SDL_Surface *surface;
    canvas canvas;
    point size; /* in points, as of the last screen_measure */
} screen;

/* End with screen_close, also after a failure. */
mf_status screen_open(screen *s, bool offscreen, mf_error *error);
void screen_close(screen *s);

/* Takes up the window's present size and density. */
void screen_measure(screen *s);

/* Shows the frame, and waits until the next is due after one at `last_frame` by mf_seconds. If
 * nothing moves, it waits for an event as well. */
void screen_show(const screen *s, double last_frame, bool is_still);

/* Writes the frame that has been drawn and not yet shown. */
mf_status screen_save(screen *s, const char *path, mf_error *error);

#endif
