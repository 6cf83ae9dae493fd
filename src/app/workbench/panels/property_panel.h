/* The panel that shows and changes every key of what is selected. */
#ifndef MF_APP_WORKBENCH_PANELS_PROPERTY_PANEL_H
#define MF_APP_WORKBENCH_PANELS_PROPERTY_PANEL_H

#include "app/workbench/model/properties.h"
#include "app/workbench/panels/editor.h"

typedef struct property_panel {
    editor *editor;
    ui_scroll scroll;
    folds folds;
    json_pointer subject;
    property_list rows;
    float left, width;  /* of the rows */
    property held;      /* is being dragged, typed or chosen */
    double start, slid; /* its number before a drag, and now */
    bool wants_name;    /* the next frame starts typing the name */
} property_panel;

void property_panel_draw(property_panel *p, ui *u, box area);

/* property_input.c. These handle the widgets of the row whose index is the argument. A right click
 * on a value returns it to its default. */
mf_status property_on_value(ui_event e);
mf_status property_on_typing(ui_event e);
mf_status property_on_fold(ui_event e);
mf_status property_on_part(ui_event e);
mf_status property_on_draw(ui_event e);

#endif
