/* Pictures in memory and as PNG files. */
#ifndef MF_APP_GUI_PICTURE_H
#define MF_APP_GUI_PICTURE_H

#include "support/text.h"

#define PICTURE_CHANNELS 3

typedef struct picture {
    uint8_t *pixels; /* red, green and blue, row after row with no gap */
    size_t width, height;
} picture;

/* Averages each square of `factor` by `factor` pixels into one. */
void picture_shrink(picture *image, size_t factor);

/* Scales a picture to fit a size, keeping its shape, with black bars on two sides if need be. Free
 * the new pixels, also after a failure. */
mf_status picture_fit(const picture *image, size_t width, size_t height, picture *fitted,
                      mf_error *error);

/* Puts a PNG file's bytes into `bytes`, which must be empty. */
mf_status picture_encode(const picture *image, mf_text *bytes, mf_error *error);

#endif
