/* The panels that only report on the run. */
#ifndef MF_APP_WORKBENCH_PANELS_READOUTS_H
#define MF_APP_WORKBENCH_PANELS_READOUTS_H

#include "app/workbench/render/view.h"

#define STATUS_BAR_HEIGHT 20.0F

/* status_bar.c. The bar shows `instruction`, or if that is empty the legend and the main keys. */
void status_bar_draw(const view *v, box area, const char *instruction);
void status_draw_summary(const view *v, box row);

/* Draws a message, or else the ui's hint, over the status bar. */
void status_draw_message(const view *v, const mf_error *message);

/* inspector.c */
void inspector_draw_tooltip(const view *v, const mf_agent_state *agent);
void inspector_draw_arrows(const view *v);
void inspector_draw(const view *v, box area, ui_scroll *scroll);

/* story_panel.c */
void story_panel_draw(view *v, box area, ui_scroll *scroll);

/* plots.c */
void plots_draw(const view *v, box area);

#endif
