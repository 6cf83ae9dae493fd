/* Writes a range of ticks as a GIF of the world alone. The run waits for each frame, so every tick
 * is in the GIF however slow the machine is. */
#ifndef MF_APP_WORKBENCH_GIF_EXPORT_H
#define MF_APP_WORKBENCH_GIF_EXPORT_H

#include "app/gui/frontend.h"
#include "app/workbench/render/view.h"

typedef struct gif_export {
    gif_recorder *gif; /* NULL unless an export is under way */
    uint64_t first, last;
} gif_export;

mf_status gif_export_begin(gif_export *x, frontend *f, simulation *sim, uint64_t first,
                           uint64_t last, mf_error *error);

/* Call this when the world has been drawn, and nothing over it. It takes that frame and steps, or
 * writes the file. A failure ends the export. */
mf_status gif_export_advance(gif_export *x, frontend *f, const view *v, mf_error *news,
                             mf_error *error);

void gif_export_cancel(gif_export *x);

#endif
