/* The workbench, which is the window for a scene. It owns the model, the view and every panel, and
 * hands each what it needs. Only this folder's own files and main.c include this header. */
#ifndef MF_APP_WORKBENCH_WORKBENCH_H
#define MF_APP_WORKBENCH_WORKBENCH_H

#include "app/gui/arrows.h"
#include "app/workbench/panels/decision_map.h"
#include "app/workbench/panels/dialog.h"
#include "app/workbench/panels/editor.h"
#include "app/workbench/panels/property_panel.h"
#include "app/workbench/panels/scene_list.h"
#include "app/workbench/panels/squad_tool.h"
#include "app/workbench/panels/zone_tool.h"
#include "app/workbench/render/camera_control.h"

typedef struct workbench {
    frontend *frontend;
    simulation sim;
    document document;
    ui ui;
    view view;
    camera_control camera;
    SDL_Surface *point_cloud;
    scene_list scenes;
    property_panel properties;
    decision_map decisions;
    editor editor;
    zone_tool zone_tool;
    squad_tool squad_tool;
    dialog dialog;
    int help_page;

    uint64_t last_tick; /* the tick at which to quit */
    char *next_scene;   /* what to open once the dialog allows it, or NULL to quit */
    const struct game_descriptor *game; /* a game to run before the next frame, or NULL */
    bool quitting;
    arrows arrows;
    Uint16
        modifiers; /* as of the last key event, because SDL's own state runs ahead of the queue */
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

/* Does what the scene list or the dialog has asked for since the last call. */
mf_status workbench_follow_panels(workbench *w, mf_error *error);

/* A file that has changed on disk is reloaded only when no drag and no question is under way. */
bool workbench_needs_reload(const workbench *w);
void workbench_reload_if_stale(workbench *w);

/* In input.c. An action that fails changes nothing and leaves its reason in `last_error`. */
void workbench_handle_event(workbench *w, const SDL_Event *event);

#endif
