#include "app/gui/window.h"

#include "base/error.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

#define WIDTH 800
#define HEIGHT 600
#define MIN_WIDTH 640
#define MIN_HEIGHT 480

/* SDL's software renderer snaps corners to whole pixels, so it draws larger and is scaled down. */
#define OFFSCREEN_DENSITY 2

/* With no display SDL falls back on a driver that shows nothing, and would run unseen for ever. */
static bool has_display(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static mf_status open_window(window *s, mf_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* interrupt.c has its own */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!has_display())
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "there is no display to open a window on; --offscreen --screenshot F.png "
                       "draws a picture instead");
    s->handle = SDL_CreateWindow("Moodflock", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                 HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!s->handle)
        return MF_OK;
    SDL_SetWindowMinimumSize(s->handle, MIN_WIDTH, MIN_HEIGHT);
    s->canvas.renderer = SDL_CreateRenderer(s->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!s->canvas.renderer)
        s->canvas.renderer = SDL_CreateRenderer(s->handle, -1, SDL_RENDERER_SOFTWARE);
    return MF_OK;
}

mf_status window_open(window *s, bool offscreen, double density, mf_error *error)
{
    if (offscreen) {
        s->downscale = (size_t)(OFFSCREEN_DENSITY / density);
        s->surface = SDL_CreateRGBSurfaceWithFormat(
            0, WIDTH * OFFSCREEN_DENSITY, HEIGHT * OFFSCREEN_DENSITY, 32, SDL_PIXELFORMAT_RGB888);
        s->canvas.renderer = s->surface ? SDL_CreateSoftwareRenderer(s->surface) : NULL;
    } else {
        MF_TRY(open_window(s, error));
    }
    if (!s->canvas.renderer)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED, "cannot open the window: %s", SDL_GetError());
    SDL_SetRenderDrawBlendMode(s->canvas.renderer, SDL_BLENDMODE_BLEND);
    window_measure(s);
    return MF_OK;
}

void window_close(window *s)
{
    if (s->canvas.renderer)
        SDL_DestroyRenderer(s->canvas.renderer);
    if (s->handle)
        SDL_DestroyWindow(s->handle);
    SDL_FreeSurface(s->surface);
    SDL_Quit();
}

void window_measure(window *s)
{
    int width = WIDTH;
    int height = HEIGHT;
    int pixels = 0;
    if (s->handle)
        SDL_GetWindowSize(s->handle, &width, &height);
    SDL_GetRendererOutputSize(s->canvas.renderer, &pixels, NULL);
    s->size = (point){(float)SDL_max(width, 1), (float)SDL_max(height, 1)};
    s->canvas.density = (float)SDL_max(pixels, 1) / s->size.x;
}

void window_show(const window *s, double last_frame)
{
    SDL_RenderPresent(s->canvas.renderer);

    /* Where showing a frame does not wait for the display, wait here. */
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(s->handle), &mode);
    double early =
        0.9 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60) - (mf_seconds() - last_frame);
    if (early > 0)
        SDL_Delay((Uint32)(early * 1000));
}

void window_toggle_full(const window *s)
{
    if (s->handle)
        SDL_SetWindowFullscreen(s->handle, SDL_GetWindowFlags(s->handle) & SDL_WINDOW_FULLSCREEN
                                               ? 0
                                               : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

mf_status window_read(window *s, picture *image, mf_error *error)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(s->canvas.renderer, &width, &height);
    *image = (picture){calloc((size_t)width * (size_t)height, PICTURE_CHANNELS), (size_t)width,
                       (size_t)height};
    if (!image->pixels)
        return MF_FAIL_MEMORY(error);
    if (SDL_RenderReadPixels(s->canvas.renderer, NULL, SDL_PIXELFORMAT_RGB24, image->pixels,
                             width * PICTURE_CHANNELS) != 0)
        return MF_FAIL(error, MF_ERROR_IO, "cannot read the frame: %s", SDL_GetError());
    picture_shrink(image, s->downscale);
    return MF_OK;
}
