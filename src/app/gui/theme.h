/* The window's colors. */
#ifndef MF_APP_GUI_THEME_H
#define MF_APP_GUI_THEME_H

#include <SDL.h>

#define THEME_FRAME ((SDL_Color){7, 9, 16, 255})
#define THEME_SKY_TOP ((SDL_Color){14, 19, 34, 255})
#define THEME_SKY_BOTTOM ((SDL_Color){24, 32, 52, 255})
#define THEME_PANEL ((SDL_Color){6, 9, 18, 190})
#define THEME_DOCK ((SDL_Color){13, 16, 26, 255})
#define THEME_BAR ((SDL_Color){29, 35, 52, 255})
#define THEME_ERROR ((SDL_Color){255, 150, 140, 255})
#define THEME_POPUP ((SDL_Color){6, 9, 18, 255})
#define THEME_TEXT ((SDL_Color){222, 228, 240, 255})
#define THEME_DIM ((SDL_Color){140, 150, 172, 255})
#define THEME_STONE ((SDL_Color){150, 162, 190, 255})
#define THEME_STONE_FILL ((SDL_Color){44, 53, 76, 255})
#define THEME_SLOW_GROUND ((SDL_Color){150, 110, 60, 255})
#define THEME_FAST_GROUND ((SDL_Color){130, 140, 150, 255})
#define THEME_FENCE ((SDL_Color){190, 170, 140, 255})
#define THEME_GOAL ((SDL_Color){110, 215, 215, 255})
#define THEME_EXIT ((SDL_Color){110, 220, 150, 255})
#define THEME_SOURCE ((SDL_Color){130, 170, 250, 255})
#define THEME_ACCENT ((SDL_Color){250, 222, 140, 255})

static inline SDL_Color theme_color(uint32_t rgb)
{
    return (SDL_Color){(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255};
}

static inline SDL_Color theme_blend(SDL_Color from, SDL_Color to, float fraction)
{
    return (SDL_Color){(Uint8)((float)from.r + (float)(to.r - from.r) * fraction),
                       (Uint8)((float)from.g + (float)(to.g - from.g) * fraction),
                       (Uint8)((float)from.b + (float)(to.b - from.b) * fraction), from.a};
}

#endif
