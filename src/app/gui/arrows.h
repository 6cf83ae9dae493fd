/* Turns the arrow keys that are held down into a direction. */
#ifndef MF_APP_GUI_ARROWS_H
#define MF_APP_GUI_ARROWS_H

#include "app/gui/geometry.h"

#include <SDL.h>

typedef struct arrows {
    bool held[4]; /* left, right, up, down */
} arrows;

/* Returns whether the key is an arrow. WASD count by their position, on any keyboard layout. */
static inline bool arrows_take(arrows *a, const SDL_KeyboardEvent *key, bool with_letters)
{
    static const SDL_Scancode codes[4][2] = {{SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
                                             {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                                             {SDL_SCANCODE_UP, SDL_SCANCODE_W},
                                             {SDL_SCANCODE_DOWN, SDL_SCANCODE_S}};
    for (int k = 0; k < 4; k++) {
        if (key->keysym.scancode == codes[k][0] ||
            (with_letters && key->keysym.scancode == codes[k][1])) {
            a->held[k] = key->state == SDL_PRESSED;
            return true;
        }
    }
    return false;
}

/* Returns a vector of length 1, or zero if the keys cancel out or none is held. */
static inline point arrows_direction(arrows a)
{
    point delta = {(float)(a.held[1] - a.held[0]), (float)(a.held[3] - a.held[2])};
    float scale = delta.x != 0 && delta.y != 0 ? 0.70710678F : 1;
    return (point){delta.x * scale, delta.y * scale};
}

#endif
