#include "app/gui/palette.h"

#include <string.h>

static uint32_t bin_of(const uint8_t *pixel)
{
    return (uint32_t)(pixel[0] >> 2 << 12 | pixel[1] >> 2 << 6 | pixel[2] >> 2);
}

void palette_clear(palette *p)
{
    while (p->used_count > 0)
        p->bins[p->used[--p->used_count]].pixels = 0;
}

void palette_count(palette *p, const uint8_t *pixel)
{
    palette_bin *bin = &p->bins[bin_of(pixel)];
    if (bin->pixels++ > 0)
        return;
    p->used[p->used_count++] = bin_of(pixel);
    memcpy(bin->sample, pixel, PICTURE_CHANNELS);
    bin->error = 1U << 20;
}

/* Each next color goes to the bin whose pixels are worst off in all. */
void palette_choose(palette *p)
{
    const palette_bin *worst = &p->bins[p->used[0]];
    for (int color = 0; color < PALETTE_COLORS; color++) {
        memcpy(p->colors[color], worst->sample, PICTURE_CHANNELS);
        uint64_t limit = 0;
        for (uint32_t u = 0; u < p->used_count; u++) {
            palette_bin *bin = &p->bins[p->used[u]];
            uint32_t error = 0;
            for (int c = 0; c < PICTURE_CHANNELS; c++)
                error += (uint32_t)((bin->sample[c] - p->colors[color][c]) *
                                    (bin->sample[c] - p->colors[color][c]));
            if (error < bin->error) {
                bin->error = error;
                bin->color = (uint8_t)color;
            }
            if ((uint64_t)bin->error * bin->pixels > limit) {
                limit = (uint64_t)bin->error * bin->pixels;
                worst = bin;
            }
        }
    }
}

uint8_t palette_color_of(const palette *p, const uint8_t *pixel)
{
    return p->bins[bin_of(pixel)].color;
}
