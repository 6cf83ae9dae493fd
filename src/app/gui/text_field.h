/* The one line of text that is being typed, with a caret, a selection, undo and the clipboard. */
#ifndef MF_APP_GUI_TEXT_FIELD_H
#define MF_APP_GUI_TEXT_FIELD_H

#include "app/gui/widgets.h"

#define FIELD_MAX_CHARACTERS 1000

/* Opens a field in the target's box, with its text selected. Enter sends the text to the target.
 * If that fails, the field stays open. */
mf_status field_open(ui *u, ui_target target, const char *text, mf_error *error);

/* The rest does nothing while no field is open. */
void field_close(ui *u);
mf_status field_commit(ui *u, mf_error *error);
fixed_string field_text(const ui *u);
bool field_is_changed(const ui *u);

/* Selects the text from one of its characters to its end. */
void field_select_from(ui *u, int first);

void field_move(ui *u, box area);
void field_draw(ui *u);
void field_type(ui *u, const char *text);
mf_status field_press_key(ui *u, SDL_Keycode key, mf_error *error);

/* Returns whether a target is the field itself. */
bool field_owns(const ui *u, const ui_target *target);

#endif
