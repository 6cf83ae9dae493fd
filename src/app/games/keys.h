/* Turns key presses into the games' shortcuts, on any keyboard layout. */
#ifndef MF_APP_GAMES_KEYS_H
#define MF_APP_GAMES_KEYS_H

#include <SDL.h>

/* Returns the key of a US keyboard that has the same meaning in a game. Digits go by position.
 * A letter goes by the layout, unless the layout lacks it or has it on one of the WASD keys, as a
 * French one has Q. Then it goes by position too. */
SDL_Keycode keys_translate(SDL_Keysym key);

/* These return the capital letter to show for a shortcut's letter, and for a position. Where the
 * layout has no ASCII letter or sign there, or there is no window, that is the US letter. */
char keys_shortcut_label(SDL_Keycode letter);
char keys_position_label(SDL_Scancode position);

#endif
