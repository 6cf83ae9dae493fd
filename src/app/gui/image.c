/* Decodes an image with libpng, and keeps a texture of it. */
#include "app/gui/image.h"

#include "base/error.h"
#include "support/input.h"

#include <png.h>

#define MAX_PIXELS (8192U * 8192U)

void image_free(image *i)
{
    if (i->texture)
        SDL_DestroyTexture(i->texture);
    SDL_FreeSurface(i->surface);
    *i = (image){0};
}

static SDL_Surface *new_surface(int width, int height)
{
    return SDL_CreateRGBSurfaceWithFormat(0, SDL_max(width, 1), SDL_max(height, 1), 32,
                                          SDL_PIXELFORMAT_RGBA32);
}

static mf_status decode(const mf_text *bytes, const char *path, SDL_Surface **surface,
                        mf_error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes->bytes, bytes->size))
        return MF_FAIL(error, MF_ERROR_INVALID, "%s: cannot read it as a PNG picture: %s", path,
                       png.message);
    png.format = PNG_FORMAT_RGBA;
    mf_status status = MF_OK;
    if ((uint64_t)png.width * png.height > (uint64_t)MAX_PIXELS)
        status = MF_FAIL(error, MF_ERROR_LIMIT, "%s: the picture has more pixels than 8192 by 8192",
                         path);
    *surface = status == MF_OK ? new_surface((int)png.width, (int)png.height) : NULL;
    if (status == MF_OK && !*surface)
        status = MF_FAIL_MEMORY(error);
    else if (status == MF_OK &&
             !png_image_finish_read(&png, NULL, (*surface)->pixels, (*surface)->pitch, NULL))
        status =
            MF_FAIL(error, MF_ERROR_INVALID, "%s: the picture is damaged: %s", path, png.message);
    png_image_free(&png);
    return status;
}

mf_status image_load(image *i, const char *path, int max_side, mf_error *error)
{
    image_free(i);
    mf_text bytes = {0};
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    mf_status status = decode(&bytes, path, &i->surface, error);
    mf_text_free(&bytes);
    while (status == MF_OK && SDL_max(i->surface->w, i->surface->h) > max_side) {
        SDL_Surface *half = new_surface(i->surface->w / 2, i->surface->h / 2);
        if (!half || SDL_SoftStretchLinear(i->surface, NULL, half, NULL) != 0)
            status = MF_FAIL_MEMORY(error);
        SDL_FreeSurface(i->surface);
        i->surface = half;
    }
    if (status != MF_OK)
        image_free(i);
    return status;
}

void image_draw(image *i, canvas *c, box area, box visible, float opacity)
{
    visible = box_intersection(area, visible);
    if (!i->surface || visible.width <= 0 || visible.height <= 0)
        return;
    if (!i->texture || i->generation != c->generation) {
        if (i->texture)
            SDL_DestroyTexture(i->texture);
        i->texture = SDL_CreateTextureFromSurface(c->renderer, i->surface);
        i->generation = c->generation;
        SDL_SetTextureScaleMode(i->texture, SDL_ScaleModeLinear);
    }

    /* SDL's software renderer would stretch all of a zoomed image before it clips. */
    point pixel = {area.width / (float)i->surface->w, area.height / (float)i->surface->h};
    SDL_Rect from = {(int)((visible.x - area.x) / pixel.x), (int)((visible.y - area.y) / pixel.y),
                     0, 0};
    from.w = SDL_min((int)(visible.width / pixel.x) + 2, i->surface->w - from.x);
    from.h = SDL_min((int)(visible.height / pixel.y) + 2, i->surface->h - from.y);
    SDL_FRect to = {(area.x + (float)from.x * pixel.x) * c->density,
                    (area.y + (float)from.y * pixel.y) * c->density,
                    (float)from.w * pixel.x * c->density, (float)from.h * pixel.y * c->density};
    canvas_flush(c);
    SDL_SetTextureAlphaMod(i->texture, (Uint8)(255 * opacity));
    SDL_RenderCopyF(c->renderer, i->texture, &from, &to);
}
