/* The table of everything that a key, a button or --show can ask of the workbench. */
#ifndef MF_APP_WORKBENCH_COMMANDS_H
#define MF_APP_WORKBENCH_COMMANDS_H

#include "app/workbench/workbench.h"

/* Runs the command that this key has with the modifiers that are down, if there is one. */
mf_status command_run_key(workbench *w, SDL_Keycode key, bool repeats, mf_error *error);
mf_status command_run_named(workbench *w, const char *name, mf_error *error);

/* Marks the panels and overlays that --show lists. An unknown name ends the program. */
void command_read_shows(const cli *args, bool wanted[SHOW_COUNT]);

void command_draw_help(ui *u, int page);

#endif
