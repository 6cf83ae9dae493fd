/* The mouse tool for a world with squads: it selects them, and gives them orders. */
#ifndef MF_APP_WORKBENCH_PANELS_SQUAD_TOOL_H
#define MF_APP_WORKBENCH_PANELS_SQUAD_TOOL_H

#include "app/workbench/render/view.h"

typedef struct squad_tool {
    bool selected[MF_MAX_SQUADS];
    Uint8 button; /* that is held, or 0 */
    point from;   /* where it went down, in the world */
} squad_tool;

/* Returns whether the tool takes the press. */
bool squad_tool_press(squad_tool *t, const view *v, Uint8 button, Uint16 modifiers);

/* Writes whether it was a plain click that has changed nothing, and so is another tool's. */
mf_status squad_tool_release(squad_tool *t, const view *v, Uint16 modifiers, bool *is_idle,
                             mf_error *error);

/* Makes the selected squads hold their ground. */
mf_status squad_tool_hold(const squad_tool *t, simulation *sim, mf_error *error);

void squad_tool_draw(const squad_tool *t, const view *v);

#endif
