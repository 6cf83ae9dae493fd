/* The workbench, which is the window for a scene. It owns the model, the view and every panel, and
 * hands each what it needs. Only this folder's own files and main.c include this header. */
#ifndef MF_APP_WORKBENCH_WORKBENCH_H
#define MF_APP_WORKBENCH_WORKBENCH_H

#include "app/gui/arrows.h"
#include "app/workbench/gif_export.h"
#include "app/workbench/panels/decision_map.h"
#include "app/workbench/panels/dialog.h"
#include "app/workbench/panels/editor.h"
#include "app/workbench/panels/outline_panel.h"
#include "app/workbench/panels/property_panel.h"
#include "app/workbench/panels/scene_list.h"
#include "app/workbench/panels/squad_tool.h"
#include "app/workbench/panels/timeline.h"
#include "app/workbench/panels/zone_tool.h"
#include "app/workbench/render/camera_control.h"

/* The state of the docked panels, by what they show. */
typedef struct docks {
    bool has_two;
    uint32_t uses, last_use[SHOW_COUNT]; /* 0 for a panel that the user has collapsed */
    bool is_collapsed[SHOW_COUNT];
    ui_scroll scrolls[SHOW_COUNT];
} docks;

/* A part that is not shown has no width or no height. */
typedef struct layout {
    box menu_bar, toolbar, docks[2], plots, timeline, status_bar;
} layout;

typedef struct workbench {
    frontend *frontend;
    simulation sim;
    document document;
    ui ui;
    view view;
    camera_control camera;
    SDL_Surface *point_cloud;
    backdrop backdrop;
    float scale; /* of --scale, or 0 */
    docks docks;
    scene_list scenes;
    outline_panel outline;
    timeline timeline;
    gif_export export;
    property_panel properties;
    decision_map decisions;
    editor editor;
    zone_tool zone_tool;
    squad_tool squad_tool;
    dialog dialog;

    char *data_folder;     /* holds the list of recent scenes; NULL with no real window */
    json_t *recent_scenes; /* as the menu shows them */
    fixed_string recent;   /* the file that was last added to that list */

    uint64_t last_tick; /* the tick at which to quit */
    char *next_scene;   /* what to open once the dialog allows it, or NULL to quit */
    bool is_next_text;  /* `next_scene` is a new scene's text, and not a name */
    const struct game_descriptor *game; /* a game to run before the next frame, or NULL */
    bool quitting;
    arrows arrows;
    bool awaits_text, repeats_text; /* the last key was no command, but its character may be one */
    bool has_moved; /* the pointer has, since the last press; until then no hint hides a message */
    bool is_outdated;    /* an event has come since the last frame was drawn */
    mf_error last_error; /* shown until the next press; with the status MF_OK it is news */
} workbench;

/* Opens the scene that the flags name. Call workbench_close afterwards, even if this fails. */
mf_status workbench_open(workbench *w, frontend *f, mf_error *error);
void workbench_close(workbench *w);

mf_status workbench_draw(workbench *w, mf_error *error);
mf_status workbench_advance(workbench *w, uint64_t ticks, mf_error *error);
mf_status workbench_show(workbench *w, show what, bool is_shown, mf_error *error);

/* Leaves for another scene or a game, or quits if `next` is NULL. Unsaved edits open a question. */
mf_status workbench_leave(workbench *w, const char *next, mf_error *error);

mf_status workbench_leave_for_text(workbench *w, const char *text, mf_error *error);

/* Does what the panels or the dialog have asked for since the last call. */
mf_status workbench_follow_panels(workbench *w, mf_error *error);

/* A file that has changed on disk is reloaded only when no drag and no question is under way. */
bool workbench_needs_reload(const workbench *w);
void workbench_reload_if_stale(workbench *w);

static inline bool workbench_is_dragging(const workbench *w)
{
    return w->ui.held.handler || w->editor.gesture != GESTURE_NONE;
}

/* In layout.c. The first also measures the window, and aims the camera at what is left of it. */
layout workbench_lay_out(workbench *w);
void workbench_draw_panels(workbench *w, const layout *l);

/* In input.c. An action that fails changes nothing and leaves its reason in `last_error`. */
void workbench_handle_event(workbench *w, const SDL_Event *event);

#endif
