/* Pictures in memory and as PNG files. */
#ifndef MF_SCREEN_PICTURE_H
#define MF_SCREEN_PICTURE_H

#include "moodflock/base.h"

#define PICTURE_CHANNELS 3

typedef struct picture {
    uint8_t *pixels; /* red, green and blue, row after row with no gap */
    size_t width, height;
} picture;

/* Averages each square of `factor` by `factor` pixels into one. */
void picture_shrink(picture *image, size_t factor);

mf_status picture_write(const picture *image, const char *path, mf_error *error);

#endif
