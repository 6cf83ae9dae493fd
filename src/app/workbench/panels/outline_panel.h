/* The panel that lists the parts of the scene, and selects them. */
#ifndef MF_APP_WORKBENCH_PANELS_OUTLINE_PANEL_H
#define MF_APP_WORKBENCH_PANELS_OUTLINE_PANEL_H

#include "app/workbench/model/outline.h"
#include "app/workbench/panels/editor.h"

#define MAX_OUTLINE_ROWS 256

typedef struct outline_panel {
    editor *editor;
    ui_scroll scroll;
    folds folds;
    json_pointer revealed; /* the selected item that the list has last scrolled to */
    int count;
    json_pointer rows[MAX_OUTLINE_ROWS]; /* those that are in view */
} outline_panel;

void outline_panel_draw(outline_panel *p, ui *u, box area);

#endif
