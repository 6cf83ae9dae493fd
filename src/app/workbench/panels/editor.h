/* The editor: a toolbar, and mouse tools that change what the scene starts with. */
#ifndef MF_APP_WORKBENCH_PANELS_EDITOR_H
#define MF_APP_WORKBENCH_PANELS_EDITOR_H

#include "app/workbench/model/scene_objects.h"
#include "app/workbench/render/view.h"

/* Each tool between the first two places the object_kind that has its number. */
enum { TOOL_MOVE, TOOL_ERASE = OBJECT_AGENT + 1, TOOL_COUNT };

typedef struct editor {
    document *document;
    int tool;
    mf_group_id group; /* the group that gets new goals and agents, modulo the number of groups */
    bool is_drawing;
    stroke stroke;
    scene_object grabbed; /* what the move tool holds */
} editor;

mf_status editor_press(editor *e, const view *v, Uint8 button, mf_error *error);
void editor_drag(editor *e, const view *v);
mf_status editor_release(editor *e, mf_error *error);

/* Outlines what the stroke would make or move, or else the object under the pointer. */
void editor_draw_stroke(const editor *e, const view *v);
void editor_draw_toolbar(editor *e, ui *u, float *bottom);

#endif
