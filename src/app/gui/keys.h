/* Makes shortcuts work on any keyboard layout. */
#ifndef MF_APP_GUI_KEYS_H
#define MF_APP_GUI_KEYS_H

#include <SDL.h>

/* Returns the key that a press stands for in a shortcut. The number row gives digits, although a
 * French one needs Shift for them. A key whose character is not ASCII, as on a Russian keyboard,
 * gives what a US keyboard has in its place. */
static inline SDL_Keycode shortcut_key(SDL_Keysym key)
{
    static const char us_layout[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\#;'`,./";
    bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    bool is_foreign = key.sym > SDLK_DELETE && !(key.sym & SDLK_SCANCODE_MASK);
    bool is_listed = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_SLASH;
    return is_listed && (is_digit || is_foreign) ? us_layout[key.scancode - SDL_SCANCODE_A]
                                                 : key.sym;
}

#endif
