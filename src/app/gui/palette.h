/* Choosing the colors of a frame for a GIF. */
#ifndef MF_APP_GUI_PALETTE_H
#define MF_APP_GUI_PALETTE_H

#include "app/gui/picture.h"

#define PALETTE_COLORS 255
#define PALETTE_BINS (1U << 18) /* six bits of each channel */

typedef struct palette_bin {
    uint32_t pixels;
    uint32_t error; /* the squared distance to its color */
    uint8_t sample[PICTURE_CHANNELS], color;
} palette_bin;

/* Start with zeros. */
typedef struct palette {
    uint8_t colors[PALETTE_COLORS][PICTURE_CHANNELS];
    uint32_t used_count, used[PALETTE_BINS];
    palette_bin bins[PALETTE_BINS];
} palette;

void palette_clear(palette *p);
void palette_count(palette *p, const uint8_t *pixel);

/* After the pixels are counted. */
void palette_choose(palette *p);
uint8_t palette_color_of(const palette *p, const uint8_t *pixel);

#endif
