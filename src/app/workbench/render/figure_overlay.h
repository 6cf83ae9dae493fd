/* Draws what only the scene's file has: where agents start, their tasks' points, blasts to come,
 * and the selection with its grips. */
#ifndef MF_APP_WORKBENCH_RENDER_FIGURE_OVERLAY_H
#define MF_APP_WORKBENCH_RENDER_FIGURE_OVERLAY_H

#include "app/workbench/model/figures.h"
#include "app/workbench/render/view.h"

typedef struct figure_overlay {
    const document *document;
    json_t *root; /* the document's values, or a copy that is being dragged */
    const selection *selection;
    json_pointer hovered;
} figure_overlay;

void render_figures(const view *v, const figure_overlay *overlay);

/* Draws the outline of a stroke, or of any two points in the world, as a figure of some shape. */
void render_stroke(const view *v, figure_shape shape, point from, point to);

#endif
