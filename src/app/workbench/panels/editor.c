/* The tools that change what a scene starts with. */
#include "app/workbench/workbench.h"

#include <math.h>

enum { TOOL_MOVE = 0, TOOL_ERASE = EDITOR_TOOLS - 1 };

/* Those between the two place the thing_kind of their number. */
static const char *const tools[EDITOR_TOOLS][2] = {
    {"move", "Drag a thing to move it."},
    {"zone", "Click, or drag from the center to the rim."},
    {"wall", "Drag from end to end. An end joins a corner nearby."},
    {"post", "Click, or drag from the center to the rim."},
    {"box", "Drag from corner to corner."},
    {"goal", "Click, or drag out its radius, for the group on the right."},
    {"agent", "Click, or drag to give it a heading, for the group on the right."},
    {"erase", "Click a thing to erase it. A right click always does."}};

mf_status editor_choose_tool(void *context, ui_event touch, mf_error *error)
{
    (void)error;
    ((workbench *)context)->editor.tool = touch.argument;
    return MF_OK;
}

mf_status editor_undo(void *context, ui_event touch, mf_error *error)
{
    workbench *a = context;
    a->held = HANDLE_NONE;
    return touch.argument ? document_redo(&a->document, error) : document_undo(&a->document, error);
}

static mf_status choose_group(void *context, ui_event touch, mf_error *error)
{
    (void)touch;
    (void)error;
    ((workbench *)context)->editor.group++;
    return MF_OK;
}

static mf_status save(void *context, ui_event touch, mf_error *error)
{
    (void)touch;
    return dialog_save(context, false, error);
}

static mf_group_id group_of(const workbench *a)
{
    return a->editor.group % SDL_max(mf_world_group_count(a->sim.world), 1);
}

static point pointed_place(const workbench *a)
{
    point at = camera_to_world(a->camera, a->pointer);
    return a->editor.tool == OBJECT_WALL ? snap_to_corner(&a->sim, at, a->camera.zoom) : at;
}

mf_status editor_press(workbench *a, Uint8 button, mf_error *error)
{
    editor *e = &a->editor;
    bool erases = button == SDL_BUTTON_RIGHT || e->tool == TOOL_ERASE;
    bool was_away = mf_world_tick(a->sim.world) > 0;
    a->sim.paused = true;
    if (was_away)
        MF_TRY(sim_restart(&a->sim, error));

    /* What was under the pointer has gone back to where it starts. */
    if (was_away && (erases || e->tool == TOOL_MOVE))
        return MF_OK;
    MF_TRY(sim_read_agents(&a->sim, error));
    e->taken = pick_object(&a->sim, camera_to_world(a->camera, a->pointer), a->camera.zoom);
    if (erases)
        return scene_object_erase(&a->document, e->taken, error);
    e->stroke = (stroke){pointed_place(a), pointed_place(a), a->camera.zoom};
    e->is_drawing = button == SDL_BUTTON_LEFT;
    return MF_OK;
}

void editor_drag(workbench *a)
{
    a->editor.stroke.to = pointed_place(a);
}

mf_status editor_release(workbench *a, mf_error *error)
{
    editor *e = &a->editor;
    e->is_drawing = false;
    if (e->tool == TOOL_MOVE)
        return scene_object_move(&a->document, e->taken, e->stroke, error);
    return scene_object_place(&a->document, (object_kind)e->tool, group_of(a), e->stroke, error);
}

static void outline(workbench *a, scene_object t, point moved)
{
    mf_obstacle_def obstacle;
    if (t.kind == OBJECT_WALL &&
        mf_obstacle_get(a->sim.world, t.id, &obstacle, sizeof obstacle, NULL) == MF_OK) {
        obstacle.offset[0] += moved.x;
        obstacle.offset[1] += moved.y;
        render_obstacle(a, &obstacle, THEME_ACCENT);
    } else if (t.kind != OBJECT_NONE) {
        canvas_ring(
            a->ui.canvas,
            camera_to_window(a->camera, (point){t.center.x + moved.x, t.center.y + moved.y}),
            fminf(fmaxf(t.radius * a->camera.zoom, 6), 4 * a->window->size.x), 1.6F, THEME_ACCENT);
    }
}

void editor_draw_stroke(workbench *a)
{
    const editor *e = &a->editor;
    canvas *c = a->ui.canvas;
    point from = camera_to_window(a->camera, e->stroke.from);
    point to = camera_to_window(a->camera, e->stroke.to);
    const point corners[] = {from, {to.x, from.y}, to, {from.x, to.y}, from};
    if (!e->is_drawing) {
        if ((e->tool == TOOL_MOVE || e->tool == TOOL_ERASE) && a->has_pointer && !ui_find(&a->ui) &&
            mf_world_tick(a->sim.world) == 0)
            outline(a, pick_object(&a->sim, camera_to_world(a->camera, a->pointer), a->camera.zoom),
                    (point){0, 0});
    } else if (e->tool == TOOL_MOVE) {
        outline(a, e->taken,
                (point){e->stroke.to.x - e->stroke.from.x, e->stroke.to.y - e->stroke.from.y});
    } else if (e->tool == OBJECT_WALL || e->tool == OBJECT_AGENT) {
        canvas_line(c, from, to, 2, THEME_ACCENT);
    } else if (e->tool == OBJECT_BOX) {
        for (int side = 0; side < 4; side++)
            canvas_line(c, corners[side], corners[side + 1], 2, THEME_ACCENT);
    } else {
        canvas_ring(c, from, hypotf(to.x - from.x, to.y - from.y), 1.6F, THEME_ACCENT);
    }
}

void editor_draw(workbench *a, float *floor)
{
    const float cells = EDITOR_TOOLS + 5;
    float width = fminf(a->window->size.x - 2 * UI_MARGIN, 780);
    box panel = {(a->window->size.x - width) / 2, *floor - BAR_HEIGHT - UI_ROW, width,
                 BAR_HEIGHT + UI_ROW};
    *floor = panel.y - UI_MARGIN / 2;
    ui_panel(&a->ui, panel, THEME_PANEL_OPAQUE);
    box note = {panel.x + UI_PADDING, panel.y + 2, width - 2 * UI_PADDING, UI_ROW};
    note.width -= ui_text(&a->ui, note, FONT_RIGHT, THEME_DIM, "Space tries it, D ends designing") +
                  UI_PADDING;
    ui_text(&a->ui, note, FONT_LEFT, THEME_TEXT, "%s", tools[a->editor.tool][1]);

    box row = {panel.x + UI_PADDING / 2, panel.y + UI_ROW + 3, width - UI_PADDING, BAR_HEIGHT - 7};
    for (int tool = 0; tool < EDITOR_TOOLS; tool++)
        ui_button(&a->ui, ui_part(row, (float)tool / cells, (float)(tool + 1) / cells),
                  tools[tool][0], tool == a->editor.tool, editor_choose_tool, tool);
    mf_group_def group = {.name = "no group"};
    mf_group_get(a->sim.world, group_of(a), &group, sizeof group, NULL);
    const document *d = &a->document;
    ui_button(&a->ui, ui_part(row, 8.15F / cells, 9.85F / cells), group.name, false, choose_group,
              0);
    ui_button(&a->ui, ui_part(row, 10 / cells, 11 / cells), "undo", false,
              d->undos.count ? editor_undo : NULL, 0);
    ui_button(&a->ui, ui_part(row, 11 / cells, 12 / cells), "redo", false,
              d->redos.count ? editor_undo : NULL, 1);
    ui_button(&a->ui, ui_part(row, 12 / cells, 1), "save", document_is_unsaved(d), save, 0);
}
