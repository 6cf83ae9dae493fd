/* The window's colors. */
#ifndef MF_APP_THEME_H
#define MF_APP_THEME_H

#include "moodflock/zone.h"

#include <SDL.h>

#define THEME_FRAME ((SDL_Color){7, 9, 16, 255})
#define THEME_SKY_TOP ((SDL_Color){14, 19, 34, 255})
#define THEME_SKY_BOTTOM ((SDL_Color){24, 32, 52, 255})
#define THEME_PANEL ((SDL_Color){6, 9, 18, 190})
#define THEME_POPUP ((SDL_Color){6, 9, 18, 240})
#define THEME_TEXT ((SDL_Color){222, 228, 240, 255})
#define THEME_DIM ((SDL_Color){140, 150, 172, 255})
#define THEME_STONE ((SDL_Color){150, 162, 190, 255})
#define THEME_STONE_FILL ((SDL_Color){44, 53, 76, 255})
#define THEME_FENCE ((SDL_Color){190, 170, 140, 255})
#define THEME_GOAL ((SDL_Color){110, 215, 215, 255})
#define THEME_ACCENT ((SDL_Color){250, 222, 140, 255})

/* The paper's white, red, brown, green and blue, in shades that show on a dark sky. */
static inline SDL_Color theme_emotion(mf_emotion emotion)
{
    static const SDL_Color colors[MF_EMOTION_COUNT] = {
        [MF_NATURE] = {245, 246, 250, 255},  [MF_ANGER] = {245, 55, 55, 255},
        [MF_DISTRESS] = {176, 112, 52, 255}, [MF_FEAR] = {55, 210, 85, 255},
        [MF_JOY] = {60, 130, 255, 255},
    };
    return colors[emotion];
}

static inline SDL_Color theme_zone(mf_emotion emotion)
{
    return emotion == MF_OWN_EMOTION ? THEME_ACCENT : theme_emotion(emotion);
}

#endif
