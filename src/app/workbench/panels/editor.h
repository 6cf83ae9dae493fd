/* The editor: the selection, and the mouse tools that change what the scene starts with. */
#ifndef MF_APP_WORKBENCH_PANELS_EDITOR_H
#define MF_APP_WORKBENCH_PANELS_EDITOR_H

#include "app/workbench/model/scene_items.h"
#include "app/workbench/model/tiles.h"
#include "app/workbench/panels/dialog.h"
#include "app/workbench/render/view.h"

/* A tool is one of these, or else an item_kind, which it adds. */
enum { TOOL_SELECT = ITEM_KIND_COUNT, TOOL_ERASE, TOOL_TILES, TOOL_COUNT };

typedef enum gesture {
    GESTURE_NONE,
    GESTURE_DRAW,
    GESTURE_MOVE,
    GESTURE_BAND,
    GESTURE_PAINT,
    GESTURE_REQUEST
} gesture;

/* A key of the scene that the user is asked to draw. */
typedef struct request {
    json_pointer key;
    figure_shape shape; /* FIGURE_NONE while nothing is asked */
    json_t *points;     /* those that have been clicked so far */
} request;

typedef struct editor {
    document *document;
    dialog *dialog;
    selection selection;
    bool wants_properties; /* something was added, and the owner has yet to show its properties */
    json_t *clipboard;

    int tool;
    size_t group; /* gets new agents, goals and roles */
    bool snaps;
    char brush[8];
    request request;

    gesture gesture;
    stroke stroke;
    point pressed_at; /* in the world, and not snapped */
    bool has_moved;
    pick grabbed;
    painting painting;
} editor;

/* Forgets whatever refers to a scene, except the clipboard. */
void editor_reset(editor *e);

/* Call this after anything that may have changed the scene or the selection. */
void editor_follow_scene(editor *e);

/* Returns whether presses on the world are the editor's. */
static inline bool editor_is_active(const editor *e, const view *v)
{
    return v->shows[SHOW_EDITOR] || e->request.shape != FIGURE_NONE;
}

mf_status editor_press(editor *e, const view *v, Uint8 button, mf_error *error);
void editor_drag(editor *e, const view *v);
mf_status editor_release(editor *e, const view *v, mf_error *error);

/* Erases what is under the pointer. */
mf_status editor_erase(editor *e, const view *v, mf_error *error);

/* Asks the user to draw the value of a key. Choosing a tool cancels that. */
void editor_request(editor *e, const json_pointer *key, figure_shape shape);
void editor_cancel_request(editor *e);
void editor_choose_tool(editor *e, int tool);

/* Gives the requested key the points that have been clicked. */
mf_status editor_finish_request(editor *e, mf_error *error);

/* Draws the scene's figures, and what the gesture would make of them. */
void editor_draw(const editor *e, const view *v);

/* toolbar.c */
void toolbar_draw(editor *e, ui *u, box area);
fixed_string editor_instruction(const editor *e);

/* add_menus.c. These fill the menu that has been begun. */
void add_menu_fill(editor *e, ui *u);
void script_menu_fill(editor *e, ui *u);

#endif
