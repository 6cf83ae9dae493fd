/* Text, in a font of the system's. */
#ifndef MF_APP_GUI_FONT_H
#define MF_APP_GUI_FONT_H

#include "app/gui/canvas.h"
#include "moodflock/base.h"

#define FONT_TEXT 12.0F /* the usual size, in points */

#define FONT_MAX_LINE 256 /* bytes, with the NUL */

typedef struct font font;

/* `path` may be NULL: then $MOODFLOCK_FONT, or else the system's sans-serif. Of a collection's
 * faces, it takes the one that is nearest to a regular sans-serif. */
mf_status font_open(const char *path, float size, canvas *c, font **opened, mf_error *error);

/* Call it before the renderer that it drew on is destroyed. NULL is allowed. */
void font_close(font *f);

typedef enum font_align { FONT_LEFT, FONT_CENTER, FONT_RIGHT } font_align;

/* Draws a line whose middle is at the height of `at`, and returns its width. */
float font_draw(font *f, point at, font_align align, SDL_Color color, const char *text);

float font_width(font *f, const char *text);

#endif
