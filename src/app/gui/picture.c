/* Scales pictures, and encodes them with libpng. */
#include "app/gui/picture.h"

#include <SDL.h>
#include <png.h>
#include <stdlib.h>

void picture_shrink(picture *image, size_t factor)
{
    if (factor < 2)
        return;
    size_t width = image->width / factor;
    size_t height = image->height / factor;
    uint32_t samples = (uint32_t)(factor * factor);
    uint8_t *to = image->pixels;
    for (size_t y = 0; y < height; y++) {
        for (size_t value = 0; value < width * PICTURE_CHANNELS; value++) {
            const uint8_t *corner =
                image->pixels +
                (y * image->width + value / PICTURE_CHANNELS) * factor * PICTURE_CHANNELS +
                value % PICTURE_CHANNELS;
            uint32_t sum = samples / 2;
            for (size_t down = 0; down < factor; down++)
                for (size_t across = 0; across < factor; across++)
                    sum += corner[(down * image->width + across) * PICTURE_CHANNELS];
            *to++ = (uint8_t)(sum / samples);
        }
    }
    image->width = width;
    image->height = height;
}

void picture_crop(picture *image, size_t left, size_t top, size_t width, size_t height)
{
    width = SDL_min(width, image->width - left);
    height = SDL_min(height, image->height - top);
    for (size_t y = 0; y < height; y++)
        SDL_memmove(image->pixels + y * width * PICTURE_CHANNELS,
                    image->pixels + ((top + y) * image->width + left) * PICTURE_CHANNELS,
                    width * PICTURE_CHANNELS);
    image->width = width;
    image->height = height;
}

mf_status picture_fit(const picture *image, size_t width, size_t height, picture *fitted,
                      mf_error *error)
{
    const Uint32 format = SDL_PIXELFORMAT_RGB888; /* SDL filters only pixels of four bytes */
    SDL_Rect place = {.w = (int)SDL_min(width, image->width * height / image->height),
                      .h = (int)SDL_min(height, image->height * width / image->width)};
    place.x = ((int)width - place.w) / 2;
    place.y = ((int)height - place.h) / 2;
    *fitted = (picture){calloc(width * height, PICTURE_CHANNELS), width, height};
    SDL_Surface *from =
        SDL_CreateRGBSurfaceWithFormat(0, (int)image->width, (int)image->height, 32, format);
    SDL_Surface *to = SDL_CreateRGBSurfaceWithFormat(0, (int)width, (int)height, 32, format);
    bool is_done =
        fitted->pixels && from && to &&
        SDL_ConvertPixels(from->w, from->h, SDL_PIXELFORMAT_RGB24, image->pixels,
                          from->w * PICTURE_CHANNELS, format, from->pixels, from->pitch) == 0 &&
        SDL_SoftStretchLinear(from, NULL, to, &place) == 0 &&
        SDL_ConvertPixels(to->w, to->h, format, to->pixels, to->pitch, SDL_PIXELFORMAT_RGB24,
                          fitted->pixels, to->w * PICTURE_CHANNELS) == 0;
    SDL_FreeSurface(from);
    SDL_FreeSurface(to);
    return is_done ? MF_OK : MF_FAIL_MEMORY(error);
}

mf_status picture_encode(const picture *image, mf_text *bytes, mf_error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    bytes->size = 0;
    if (!mf_text_reserve(bytes, size))
        return MF_FAIL_MEMORY(error);
    if (!png_image_write_to_memory(&png, bytes->bytes, &size, 0, image->pixels, 0, NULL))
        return MF_FAIL(error, MF_ERROR_IO, "cannot make a PNG: %s", png.message);
    bytes->size = size;
    return MF_OK;
}
