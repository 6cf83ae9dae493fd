/* Turns strokes of the mouse into edits of the scene, and draws the editor's toolbar. */
#include "app/workbench/panels/editor.h"

#include "app/workbench/render/world.h"

static const char *const tools[TOOL_COUNT][2] = {
    {"move", "Drag a thing to move it."},
    {"zone", "Click, or drag from the center to the rim."},
    {"wall", "Drag from end to end. An end joins a corner nearby."},
    {"post", "Click, or drag from the center to the rim."},
    {"box", "Drag from corner to corner."},
    {"goal", "Click, or drag out its radius, for the group on the right."},
    {"agent", "Click, or drag to give it a heading, for the group on the right."},
    {"erase", "Click a thing to erase it. A right click always does."}};

static mf_status on_tool(ui_event event)
{
    ((editor *)event.context)->tool = event.argument;
    return MF_OK;
}

static mf_status on_next_group(ui_event event)
{
    ((editor *)event.context)->group++;
    return MF_OK;
}

static mf_group_id group_of(const editor *e)
{
    return e->group % SDL_max(mf_world_group_count(e->document->sim->world), 1);
}

void editor_drag(editor *e, const view *v)
{
    point at = view_pointer(v);
    e->stroke.to = e->tool == OBJECT_WALL ? snap_to_corner(v->sim, at, v->camera.zoom) : at;
}

mf_status editor_press(editor *e, const view *v, Uint8 button, mf_error *error)
{
    bool erases = button == SDL_BUTTON_RIGHT || e->tool == TOOL_ERASE;
    bool had_started = mf_world_tick(v->sim->world) > 0;
    v->sim->paused = true;
    if (had_started)
        MF_TRY(sim_restart(v->sim, error));

    /* The restart has moved whatever the user aimed at, so this press must not act on an object. */
    if (had_started && (erases || e->tool == TOOL_MOVE))
        return MF_OK;
    MF_TRY(sim_read_agents(v->sim, error));
    e->grabbed = pick_object(v->sim, view_pointer(v), v->camera.zoom);
    if (erases)
        return scene_object_erase(e->document, e->grabbed, error);
    editor_drag(e, v);
    e->stroke = (stroke){e->stroke.to, e->stroke.to, v->camera.zoom};
    e->is_drawing = button == SDL_BUTTON_LEFT;
    return MF_OK;
}

mf_status editor_release(editor *e, mf_error *error)
{
    e->is_drawing = false;
    if (e->tool == TOOL_MOVE)
        return scene_object_move(e->document, e->grabbed, e->stroke, error);
    return scene_object_place(e->document, (object_kind)e->tool, group_of(e), e->stroke, error);
}

static void outline(const view *v, scene_object o, point moved)
{
    if (o.kind == OBJECT_WALL) {
        mf_obstacle_def obstacle = sim_obstacle(v->sim, o.id);
        obstacle.offset[0] += moved.x;
        obstacle.offset[1] += moved.y;
        render_obstacle(v, &obstacle, THEME_ACCENT);
    } else if (o.kind != OBJECT_NONE) {
        point at = camera_to_window(v->camera, point_mul_add(o.center, moved, 1));
        float radius = clamp(o.radius * v->camera.zoom, 6, 4 * v->canvas->size.x);
        canvas_ring(v->canvas, at, radius, 1.6F, THEME_ACCENT);
    }
}

void editor_draw_stroke(const editor *e, const view *v)
{
    point from = camera_to_window(v->camera, e->stroke.from);
    point to = camera_to_window(v->camera, e->stroke.to);
    const point corners[] = {from, {to.x, from.y}, to, {from.x, to.y}, from};
    if (!e->is_drawing) {
        if ((e->tool == TOOL_MOVE || e->tool == TOOL_ERASE) && v->has_pointer && !ui_find(v->ui) &&
            mf_world_tick(v->sim->world) == 0)
            outline(v, pick_object(v->sim, view_pointer(v), v->camera.zoom), (point){0, 0});
    } else if (e->tool == TOOL_MOVE) {
        outline(v, e->grabbed, point_sub(e->stroke.to, e->stroke.from));
    } else if (e->tool == OBJECT_WALL || e->tool == OBJECT_AGENT) {
        canvas_line(v->canvas, from, to, 2, THEME_ACCENT);
    } else if (e->tool == OBJECT_BOX) {
        for (int side = 0; side < 4; side++)
            canvas_line(v->canvas, corners[side], corners[side + 1], 2, THEME_ACCENT);
    } else {
        canvas_ring(v->canvas, from, point_length(point_sub(to, from)), 1.6F, THEME_ACCENT);
    }
}

/* The toolbar has a cell for each tool, two for the group, and three for undo, redo and save. */
static box cells(box row, float from, float to)
{
    return ui_part(row, from / (TOOL_COUNT + 5), to / (TOOL_COUNT + 5));
}

void editor_draw_toolbar(editor *e, ui *u, float *bottom)
{
    float width = fminf(u->canvas->size.x - 2 * UI_MARGIN, 780);
    box panel = {(u->canvas->size.x - width) / 2, *bottom - UI_BAR - UI_ROW, width,
                 UI_BAR + UI_ROW};
    *bottom = panel.y - UI_MARGIN / 2;
    ui_panel(u, panel, THEME_PANEL_OPAQUE, e);
    box note = {panel.x + UI_PADDING, panel.y + 2, width - 2 * UI_PADDING, UI_ROW};
    note.width -=
        ui_text(u, note, FONT_RIGHT, THEME_DIM, "Space tries it, D ends designing") + UI_PADDING;
    ui_text(u, note, FONT_LEFT, THEME_TEXT, tools[e->tool][1]);

    box row = {panel.x + UI_PADDING / 2, panel.y + UI_ROW + 3, width - UI_PADDING, UI_BAR - 7};
    for (int i = 0; i < TOOL_COUNT; i++)
        ui_button(u, tools[i][0], i == e->tool,
                  ui_action(cells(row, (float)i, (float)i + 1), on_tool, i));
    const document *d = e->document;
    const char *group = sim_group(d->sim, group_of(e)).name;
    const char *undo = d->undos.count > 0 ? "undo" : NULL;
    const char *redo = d->redos.count > 0 ? "redo" : NULL;
    ui_button(u, *group ? group : "no group", false,
              ui_action(cells(row, 8.15F, 9.85F), on_next_group, 0));
    ui_button(u, "undo", false, (ui_target){cells(row, 10, 11), .command = undo});
    ui_button(u, "redo", false, (ui_target){cells(row, 11, 12), .command = redo});
    ui_button(u, "save", document_is_unsaved(d),
              (ui_target){cells(row, 12, 13), .command = "save"});
}
