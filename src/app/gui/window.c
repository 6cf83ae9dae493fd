/* Opens an SDL window or an offscreen surface, and shows or reads back its frames. */
#include "app/gui/window.h"

#include "base/error.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

/* SDL's software renderer snaps corners to whole pixels, so offscreen frames are supersampled. */
#define OFFSCREEN_DENSITY 2

/* With no display, SDL falls back on a driver that shows nothing, and the run would never end. */
static bool has_display(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static mf_status open_window(window *w, SDL_Point size, mf_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* frontend.c has its own */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!has_display())
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "there is no display to open a window on; --offscreen --screenshot F.png "
                       "draws a picture instead");
    w->handle = SDL_CreateWindow("Moodflock", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 size.x, size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!w->handle)
        return MF_OK;
    SDL_SetWindowMinimumSize(w->handle, WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT);
    w->canvas.renderer = SDL_CreateRenderer(w->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!w->canvas.renderer)
        w->canvas.renderer = SDL_CreateRenderer(w->handle, -1, SDL_RENDERER_SOFTWARE);
    return MF_OK;
}

static int watch_for_reset(void *context, SDL_Event *event)
{
    if (event->type == SDL_RENDER_DEVICE_RESET)
        ((canvas *)context)->generation++;
    return 0;
}

mf_status window_open(window *w, SDL_Point size, bool offscreen, double density, mf_error *error)
{
    if (offscreen) {
        w->downscale = (size_t)(OFFSCREEN_DENSITY / density);
        w->surface = SDL_CreateRGBSurfaceWithFormat(
            0, size.x * OFFSCREEN_DENSITY, size.y * OFFSCREEN_DENSITY, 32, SDL_PIXELFORMAT_RGB888);
        w->canvas.renderer = w->surface ? SDL_CreateSoftwareRenderer(w->surface) : NULL;
    } else {
        MF_TRY(open_window(w, size, error));
    }
    if (!w->canvas.renderer)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED, "cannot open the window: %s", SDL_GetError());
    SDL_SetRenderDrawBlendMode(w->canvas.renderer, SDL_BLENDMODE_BLEND);
    SDL_AddEventWatch(watch_for_reset, &w->canvas);
    window_measure(w, 1);
    return MF_OK;
}

void window_close(window *w)
{
    SDL_DelEventWatch(watch_for_reset, &w->canvas);
    if (w->canvas.renderer)
        SDL_DestroyRenderer(w->canvas.renderer);
    if (w->handle)
        SDL_DestroyWindow(w->handle);
    SDL_FreeSurface(w->surface);
    free(w->frame.pixels);
    SDL_Quit();
}

void window_measure(window *w, float scale)
{
    int width = w->surface ? w->surface->w / OFFSCREEN_DENSITY : 0;
    int height = w->surface ? w->surface->h / OFFSCREEN_DENSITY : 0;
    int pixels = 0;
    if (w->handle)
        SDL_GetWindowSize(w->handle, &width, &height);
    SDL_GetRendererOutputSize(w->canvas.renderer, &pixels, NULL);
    point size = {(float)SDL_max(width, 1), (float)SDL_max(height, 1)};
    scale = scale > 0 ? scale : fmaxf(floorf(4 * fminf(size.x / 1600, size.y / 900)) / 4, 1);
    w->scale = fminf(scale, fmaxf(fminf(size.x / WINDOW_MIN_WIDTH, size.y / WINDOW_MIN_HEIGHT), 1));
    w->canvas.size = (point){size.x / w->scale, size.y / w->scale};
    w->canvas.density = (float)SDL_max(pixels, 1) / w->canvas.size.x;
}

void window_show(const window *w, double last_frame)
{
    SDL_RenderPresent(w->canvas.renderer);

    /* Without vertical sync, presenting returns at once, so this limits the frame rate instead. */
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(w->handle), &mode);
    double early =
        0.9 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60) - (mf_seconds() - last_frame);
    if (early > 0)
        SDL_Delay((Uint32)(early * 1000));
}

void window_toggle_full(const window *w)
{
    bool is_full = w->handle && SDL_GetWindowFlags(w->handle) & SDL_WINDOW_FULLSCREEN;
    if (w->handle)
        SDL_SetWindowFullscreen(w->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

mf_status window_read(window *w, mf_error *error)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(w->canvas.renderer, &width, &height);
    free(w->frame.pixels);
    w->frame = (picture){calloc((size_t)width * (size_t)height, PICTURE_CHANNELS), (size_t)width,
                         (size_t)height};
    if (!w->frame.pixels)
        return MF_FAIL_MEMORY(error);
    if (SDL_RenderReadPixels(w->canvas.renderer, NULL, SDL_PIXELFORMAT_RGB24, w->frame.pixels,
                             width * PICTURE_CHANNELS) != 0)
        return MF_FAIL(error, MF_ERROR_IO, "cannot read the frame: %s", SDL_GetError());
    picture_shrink(&w->frame, w->downscale);
    return MF_OK;
}
