#include "app/games/keys.h"

#include "app/gui/arrows.h"
#include "app/gui/keys.h"
#include "base/compiler.h"

static const SDL_Keycode shortcut_letters[] = {SDLK_q, SDLK_r, SDLK_p};

static bool is_for_moving(SDL_Scancode position)
{
    return arrows_take(&(arrows){0}, &(SDL_KeyboardEvent){.keysym.scancode = position}, true);
}

static bool is_ascii(SDL_Keycode key)
{
    return key > ' ' && key <= '~';
}

static SDL_Keycode us_letter_at(SDL_Scancode position)
{
    return SDLK_a + (SDL_Keycode)(position - SDL_SCANCODE_A);
}

static SDL_Scancode position_of(SDL_Keycode letter)
{
    SDL_Scancode position = SDL_GetScancodeFromKey(letter);
    if (position == SDL_SCANCODE_UNKNOWN || is_for_moving(position))
        return (SDL_Scancode)(SDL_SCANCODE_A + (letter - SDLK_a));
    return position;
}

SDL_Keycode keys_translate(SDL_Keysym key)
{
    if (key.scancode >= SDL_SCANCODE_KP_1 && key.scancode <= SDL_SCANCODE_KP_9)
        return SDLK_1 + (SDL_Keycode)(key.scancode - SDL_SCANCODE_KP_1);
    for (size_t i = 0; i < MF_COUNT_OF(shortcut_letters); i++)
        if (key.scancode == position_of(shortcut_letters[i]))
            return shortcut_letters[i];
    return shortcut_key(key);
}

char keys_position_label(SDL_Scancode position)
{
    SDL_Keycode key = SDL_GetKeyFromScancode(position);
    return (char)SDL_toupper(is_ascii(key) ? key : us_letter_at(position));
}

char keys_shortcut_label(SDL_Keycode letter)
{
    return keys_position_label(position_of(letter));
}
