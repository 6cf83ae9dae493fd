/* A PNG file that is drawn on a canvas. */
#ifndef MF_APP_GUI_IMAGE_H
#define MF_APP_GUI_IMAGE_H

#include "app/gui/canvas.h"
#include "moodflock/base.h"

/* An image that is all zeros draws nothing. */
typedef struct image {
    SDL_Surface *surface;
    SDL_Texture *texture;
    int generation; /* the canvas's, when the texture was made */
} image;

/* Replaces the image with a file's, which it halves until no side is longer than `max_side`. */
mf_status image_load(image *i, const char *path, int max_side, mf_error *error);

/* Call this before the canvas's renderer is destroyed. */
void image_free(image *i);

/* Stretches the image over a box, of which only the part in `visible` is needed. */
void image_draw(image *i, canvas *c, box area, box visible, float opacity);

#endif
