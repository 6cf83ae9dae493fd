/* RGB pictures in memory, and their encoding as PNG. */
#ifndef MF_APP_GUI_PICTURE_H
#define MF_APP_GUI_PICTURE_H

#include "support/text.h"

#define PICTURE_CHANNELS 3

typedef struct picture {
    uint8_t *pixels; /* red, green and blue, row after row with no gap */
    size_t width, height;
} picture;

/* Shrinks a picture in place with a box filter of `factor` by `factor` pixels. */
void picture_shrink(picture *image, size_t factor);

/* Cuts a picture down, in place, to a part of it. */
void picture_crop(picture *image, size_t left, size_t top, size_t width, size_t height);

/* Scales a picture to fit a size, with black bars on two sides if its shape differs. The caller
 * frees the new pixels, even after a failure. */
mf_status picture_fit(const picture *image, size_t width, size_t height, picture *fitted,
                      mf_error *error);

/* Replaces the contents of `bytes` with a PNG file. */
mf_status picture_encode(const picture *image, mf_text *bytes, mf_error *error);

#endif
