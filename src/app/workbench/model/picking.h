/* Picking: finds what is under the pointer, and where a stroke snaps to. `zoom` is in points per
 * world unit. */
#ifndef MF_APP_WORKBENCH_MODEL_PICKING_H
#define MF_APP_WORKBENCH_MODEL_PICKING_H

#include "app/workbench/model/figures.h"

#define NO_GRIP SIZE_MAX

typedef struct pick {
    json_pointer item;     /* "" if there is nothing */
    size_t figure, grip;   /* a grip of a selected figure, or NO_GRIP */
    point anchor;          /* the corner that snaps when the item is dragged */
    mf_agent_id scattered; /* an agent from the "count" of the group `item`, or MF_NO_AGENT */
    size_t corner; /* the corner that erasing would remove in place of the item, or NO_GRIP */
} pick;

/* Returns a grip of the selection, or else the nearest agent or outline in reach, or else the
 * smallest figure around the point. */
pick pick_at(const document *d, const selection *s, point at, float zoom);

/* Adds the items that have a figure wholly inside a box. */
void pick_within(const document *d, box area, selection *s);

/* Returns the spacing of the grid: a round number that is ten points or a little more. */
float snap_grid_spacing(float zoom);

/* Returns the nearest point of the grid, or else a point with no more digits than a pointer can
 * mean at this zoom. */
point snap_to_grid(point at, float zoom, bool uses_grid);

/* Finds an obstacle's corner near a point, or else the world's edge, so that walls join with no
 * gap. If there is none, it returns `otherwise`. */
point snap_to_corner(const simulation *sim, point at, float zoom, point otherwise);

#endif
