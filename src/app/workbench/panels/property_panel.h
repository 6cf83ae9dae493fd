/* The panel of sliders and buttons for the settings of the world, groups, zones and obstacles. */
#ifndef MF_APP_WORKBENCH_PANELS_PROPERTY_PANEL_H
#define MF_APP_WORKBENCH_PANELS_PROPERTY_PANEL_H

#include "app/gui/widgets.h"
#include "app/workbench/model/properties.h"

#define PROPERTY_PANEL_WIDTH 270.0F

typedef struct property_panel {
    document *document;
    uint32_t subject, page;
    int first_row;       /* how far the panel is scrolled */
    property held;       /* the property that is being dragged */
    live_setting before; /* its value before the drag, which an undo restores */
} property_panel;

void property_panel_draw(property_panel *p, ui *u, float bottom);

#endif
