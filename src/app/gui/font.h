/* Draws and measures lines of text on a canvas. */
#ifndef MF_APP_GUI_FONT_H
#define MF_APP_GUI_FONT_H

#include "app/gui/canvas.h"
#include "moodflock/base.h"

#define FONT_TEXT 12.0F /* the usual size, in points */

#define FONT_MAX_LINE 256 /* bytes, with the NUL */

typedef struct font font;

/* Opens the file at `path`. If that is NULL, it uses $MOODFLOCK_FONT, or else the system's
 * sans-serif. From a collection of faces, it takes the one nearest to a regular sans-serif. */
mf_status font_open(const char *path, float size, canvas *c, font **opened, mf_error *error);

/* Call this before the canvas's renderer is destroyed. NULL is allowed. */
void font_close(font *f);

typedef enum font_align { FONT_LEFT, FONT_CENTER, FONT_RIGHT } font_align;

/* Draws a line that is vertically centered on `at`, and returns its width. */
float font_draw(font *f, point at, font_align align, SDL_Color color, const char *text);

float font_width(font *f, const char *text);

#endif
