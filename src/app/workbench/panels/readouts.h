/* The panels that have no state of their own, and only report on the run. `bottom` is the lowest
 * free height in the window. A panel along the bottom edge stands on it and raises it. */
#ifndef MF_APP_WORKBENCH_PANELS_READOUTS_H
#define MF_APP_WORKBENCH_PANELS_READOUTS_H

#include "app/workbench/render/view.h"

/* hud.c */
void hud_draw_legend(const view *v);
void hud_draw_status(const view *v);
void hud_draw_hints(const view *v, float *bottom);
void hud_draw_message(const view *v, mf_error message, float *bottom);

/* inspector.c */
void inspector_draw_tooltip(const view *v, const mf_agent_state *agent);
void inspector_draw_arrows(const view *v);
void inspector_draw(const view *v, float bottom);

/* plots.c */
void plots_draw(const view *v, float *bottom);

#endif
