/* The mouse tool for the running world: it opens, moves and resizes zones, and raises scores. */
#ifndef MF_APP_WORKBENCH_PANELS_ZONE_TOOL_H
#define MF_APP_WORKBENCH_PANELS_ZONE_TOOL_H

#include "app/workbench/render/world.h"

typedef struct zone_tool {
    drag_handle hover; /* what a press would grab */
    drag_handle held;
    point held_at; /* from the zone's center to the pointer, in world units */
} zone_tool;

/* Finds the topmost open zone under the pointer. If there is none, `id` stays as it was. */
drag_handle zone_tool_find_handle(const view *v, mf_zone_id *id);

/* These act on the run's current zone, and add one if the world has none. */
mf_status zone_tool_press(zone_tool *t, const view *v, Uint8 button, Uint16 modifiers,
                          mf_error *error);
mf_status zone_tool_drag(const zone_tool *t, const view *v, mf_error *error);
mf_status zone_tool_toggle(zone_tool *t, simulation *sim, mf_error *error);
mf_status zone_tool_grow(const view *v, float notches, mf_error *error);
mf_status zone_tool_choose_emotion(simulation *sim, mf_emotion emotion, mf_error *error);

#endif
