/* The table of everything that a key, a menu, a button or --show can ask of the workbench. */
#ifndef MF_APP_WORKBENCH_COMMANDS_H
#define MF_APP_WORKBENCH_COMMANDS_H

#include "app/workbench/actions.h"

typedef struct command {
    const char *name;  /* NULL for the heading of a menu */
    const char *label; /* in its menu */
    SDL_Keycode keys[3];
    int when;
    mf_status (*run)(command_call c);
    int argument;
} command;

/* Returns a row of the table, or NULL past the last. */
const command *command_at(size_t index);

/* Returns its first key as the menus show it, such as "Ctrl S", or "". */
fixed_string command_key_label(const command *row);

/* Returns whether what it toggles or chooses is on. */
bool command_is_on(const workbench *w, const command *row);

/* Returns the command that a key has with these modifiers, or NULL. */
const command *command_of_key(const workbench *w, SDL_Keycode key, Uint16 modifiers);

mf_status command_run_by_key(workbench *w, const command *row, bool repeats, mf_error *error);
mf_status command_run_named(void *owner, const char *name, mf_error *error);

/* Marks the panels and overlays that --show lists. An unknown name ends the program. */
void command_read_shows(const cli *args, bool wanted[SHOW_COUNT]);

/* menu_bar.c */
void menu_bar_draw(workbench *w, box area);

/* help.c */
void help_draw(ui *u, box area, ui_scroll *scroll);

#endif
