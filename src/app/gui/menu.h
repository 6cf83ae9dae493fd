/* A pop-up menu, for the menu bar and for drop-down lists. One is open at a time. */
#ifndef MF_APP_GUI_MENU_H
#define MF_APP_GUI_MENU_H

#include "app/gui/widgets.h"

/* Starts a menu under a box. It is open once it has an item. */
void menu_begin(ui *u, box anchor);

/* The handler gets the label as its text. An item whose target does nothing is drawn as disabled.
 */
void menu_add(ui *u, const char *label, const char *keys, bool is_checked, ui_target target);

/* Call this after everything that the menu may cover. */
void menu_draw(ui *u);

mf_status menu_press_key(ui *u, SDL_Keycode key, mf_error *error);

/* Returns whether a target is one of the open menu's items. */
bool menu_owns(const ui *u, const ui_target *target);

#endif
