/* Turns strokes of the mouse into edits of the scene. */
#include "app/workbench/panels/editor.h"

#include "app/workbench/model/outline.h"
#include "app/workbench/model/scene_json.h"
#include "app/workbench/render/figure_overlay.h"

#define DRAG_POINTS 4.0F /* a shorter stroke is a click */

void editor_request(editor *e, const json_pointer *key, figure_shape shape)
{
    json_decref(e->request.points);
    e->request = (request){*key, shape, shape == FIGURE_NONE ? NULL : json_array()};
}

void editor_cancel_request(editor *e)
{
    editor_request(e, &(json_pointer){""}, FIGURE_NONE);
}

void editor_choose_tool(editor *e, int tool)
{
    e->tool = tool;
    editor_cancel_request(e);
}

void editor_reset(editor *e)
{
    e->selection.count = e->group = 0;
    e->tool = TOOL_SELECT;
    e->gesture = GESTURE_NONE;
    SDL_strlcpy(e->brush, "#", sizeof e->brush);
    editor_cancel_request(e);
}

void editor_follow_scene(editor *e)
{
    const json_t *root = document_tree(e->document);
    selection_prune(&e->selection, root);
    json_pointer last = selection_last(&e->selection);
    if (pointer_step_is(&last, 0, "groups"))
        e->group = pointer_index(&last, 1);
    if (e->group >= json_array_size(json_object_get(root, "groups")))
        e->group = 0;
    if (!pointer_is_within(&e->request.key, &last))
        editor_cancel_request(e);
}

static point snapped(const editor *e, const view *v, point at)
{
    point size = point_of(v->sim->settings.size);
    point on_grid = snap_to_grid(at, v->camera.zoom, e->snaps);
    bool joins = e->gesture == GESTURE_MOVE
                     ? e->grabbed.grip != NO_GRIP
                     : e->tool == ITEM_WALL && e->request.shape == FIGURE_NONE;
    at = joins ? snap_to_corner(v->sim, at, v->camera.zoom, on_grid) : on_grid;
    return (point){clamp(at.x, 0, size.x), clamp(at.y, 0, size.y)};
}

static pick pick_under_pointer(const editor *e, const view *v)
{
    return pick_at(e->document, &e->selection, view_pointer(v), v->camera.zoom);
}

static mf_status erase_tile(editor *e, const view *v, mf_error *error)
{
    if (!pointer_get(e->document->root, &(json_pointer){"/map/rows"}))
        return MF_OK;
    painting_begin(&e->painting, e->document);
    painting_add_line(&e->painting, view_pointer(v), view_pointer(v));
    return painting_commit(&e->painting, e->document, ".", error);
}

mf_status editor_erase(editor *e, const view *v, mf_error *error)
{
    pick found = pick_under_pointer(e, v);
    if (!*found.item.text)
        return erase_tile(e, v, error);
    if (found.scattered != MF_NO_AGENT)
        return scattered_agent_delete(e->document, &found, error);
    if (found.corner != NO_GRIP)
        return item_delete_corner(e->document, &found, error);

    /* What is drawn of a group or a squad is only the place where it starts. */
    if (pointer_depth(&found.item) == 2 &&
        (pointer_step_is(&found.item, 0, "groups") || pointer_step_is(&found.item, 0, "squads"))) {
        json_pointer place = pointer_to_key(
            &found.item, json_object_get(pointer_get(e->document->root, &found.item), "area")
                             ? "area"
                             : "position");
        return document_set(e->document, &place, NULL, error);
    }
    fixed_string label = outline_label(e->document, &found.item);
    selection_set(&e->selection, &found.item);
    MF_TRY(items_delete(e->document, &e->selection, error));
    mf_error_write(e->dialog->news, MF_OK, "erased %s; Ctrl Z brings it back", label.text);
    return MF_OK;
}

static gesture grab(editor *e, const view *v)
{
    bool adds = v->ui->modifiers & (KMOD_SHIFT | KMOD_CTRL);
    e->grabbed = pick_under_pointer(e, v);
    if (adds && *e->grabbed.item.text) {
        selection_toggle(&e->selection, &e->grabbed.item);
        return GESTURE_NONE;
    }
    if (!adds && !selection_has(&e->selection, &e->grabbed.item))
        selection_set(&e->selection, &e->grabbed.item);
    return *e->grabbed.item.text ? GESTURE_MOVE : GESTURE_BAND;
}

static mf_status answer_request(editor *e, json_t *value, mf_error *error)
{
    json_pointer key = e->request.key;
    editor_cancel_request(e);
    return value ? document_set(e->document, &key, value, error) : MF_OK;
}

mf_status editor_finish_request(editor *e, mf_error *error)
{
    return answer_request(
        e, json_array_size(e->request.points) > 0 ? json_incref(e->request.points) : NULL, error);
}

mf_status editor_press(editor *e, const view *v, Uint8 button, mf_error *error)
{
    bool is_asked = e->request.shape != FIGURE_NONE;
    if (e->gesture != GESTURE_NONE)
        return MF_OK;
    v->sim->paused |= v->shows[SHOW_EDITOR];
    MF_TRY(sim_read_agents(v->sim, error));
    if (button == SDL_BUTTON_RIGHT || (e->tool == TOOL_ERASE && !is_asked))
        return is_asked ? editor_finish_request(e, error) : editor_erase(e, v, error);
    if (button != SDL_BUTTON_LEFT)
        return MF_OK;
    e->pressed_at = view_pointer(v);
    e->has_moved = false;
    if (is_asked)
        e->gesture = GESTURE_REQUEST;
    else if (e->tool == TOOL_SELECT)
        e->gesture = grab(e, v);
    else
        e->gesture = e->tool == TOOL_TILES ? GESTURE_PAINT : GESTURE_DRAW;
    bool is_free = e->gesture == GESTURE_BAND || e->gesture == GESTURE_PAINT;
    e->stroke.from = e->stroke.to = is_free ? e->pressed_at : snapped(e, v, e->pressed_at);
    painting_begin(&e->painting, e->document);
    editor_drag(e, v);
    return MF_OK;
}

void editor_drag(editor *e, const view *v)
{
    point at = view_pointer(v);
    point moved = point_sub(at, e->pressed_at);
    e->has_moved |= point_length(moved) * v->camera.zoom >= DRAG_POINTS;
    if (e->gesture == GESTURE_PAINT)
        painting_add_line(&e->painting, e->stroke.to, at);
    if (e->gesture == GESTURE_BAND || e->gesture == GESTURE_PAINT)
        e->stroke.to = at;
    else if (e->has_moved)
        e->stroke.to = snapped(e, v,
                               e->gesture == GESTURE_MOVE && e->grabbed.grip == NO_GRIP
                                   ? point_mul_add(e->grabbed.anchor, moved, 1)
                                   : at);
}

static mf_status finish_move(editor *e, mf_error *error)
{
    if (!e->has_moved) {
        selection_set(&e->selection, &e->grabbed.item);
        return MF_OK;
    }
    if (e->grabbed.scattered != MF_NO_AGENT)
        return scattered_agent_move(e->document, &e->grabbed, e->stroke.to, &e->selection, error);
    return items_move(e->document, &e->selection, &e->grabbed, e->stroke.to, error);
}

static mf_status finish_requested_stroke(editor *e, mf_error *error)
{
    if (e->request.shape == FIGURE_POINT)
        return answer_request(e, json_of_point(e->stroke.to), error);
    if (e->request.shape == FIGURE_BOX)
        return e->has_moved ? answer_request(e, json_of_box(e->stroke.from, e->stroke.to), error)
                            : MF_OK;
    if (e->has_moved)
        json_array_append_new(e->request.points, json_of_point(e->stroke.from));
    json_array_append_new(e->request.points, json_of_point(e->stroke.to));
    return MF_OK;
}

mf_status editor_release(editor *e, const view *v, mf_error *error)
{
    editor_drag(e, v);
    gesture ended = e->gesture;
    e->gesture = GESTURE_NONE;
    switch (ended) {
    case GESTURE_DRAW:
        return item_add(e->document, (item_kind)e->tool, e->stroke, e->group, &e->selection, error);
    case GESTURE_MOVE:
        return finish_move(e, error);
    case GESTURE_BAND:
        pick_within(e->document, box_between(e->stroke.from, e->stroke.to), &e->selection);
        return MF_OK;
    case GESTURE_PAINT:
        return painting_commit(&e->painting, e->document, e->brush, error);
    case GESTURE_REQUEST:
        return finish_requested_stroke(e, error);
    default:
        return MF_OK;
    }
}

static void draw_gesture(const editor *e, const view *v)
{
    point size = point_mul_add((point){0, 0}, e->painting.tile_size, v->camera.zoom);
    for (size_t i = 0; e->gesture == GESTURE_PAINT && i < e->painting.count; i++)
        canvas_fill(v->canvas,
                    (box){v->camera.origin.x + size.x * (float)e->painting.at[i].column,
                          v->camera.origin.y + size.y * (float)e->painting.at[i].row, size.x,
                          size.y},
                    faded(THEME_ACCENT, 0.4F));
    if (e->gesture == GESTURE_DRAW)
        render_stroke(v, e->tool == ITEM_AGENT ? FIGURE_PATH : item_kind_shape((item_kind)e->tool),
                      e->stroke.from, e->stroke.to);
    else if (e->gesture == GESTURE_BAND || e->gesture == GESTURE_REQUEST)
        render_stroke(v, e->gesture == GESTURE_BAND ? FIGURE_BOX : e->request.shape, e->stroke.from,
                      e->stroke.to);
    else if (e->gesture == GESTURE_MOVE && e->has_moved && e->grabbed.scattered != MF_NO_AGENT)
        render_stroke(v, FIGURE_POINT, e->stroke.to, e->stroke.to);
}

/* Marks where a press would land, and joins that to the points that have been clicked. */
static void draw_aim(const editor *e, const view *v)
{
    point from = snapped(e, v, view_pointer(v));
    if (v->has_pointer && e->gesture == GESTURE_NONE &&
        (e->tool < TOOL_SELECT || e->request.shape != FIGURE_NONE))
        render_stroke(v, FIGURE_POINT, from, from);
    for (size_t i = json_array_size(e->request.points); i-- > 0;) {
        point to = point_of_json(json_array_get(e->request.points, i));
        render_stroke(v, FIGURE_PATH, from, to);
        from = to;
    }
}

void editor_draw(const editor *e, const view *v)
{
    if (!editor_is_active(e, v) && !v->shows[SHOW_OUTLINE] && !v->shows[SHOW_TIMELINE] &&
        !v->shows[SHOW_PLOTS])
        return;
    bool drags = e->gesture == GESTURE_MOVE && e->has_moved && e->grabbed.scattered == MF_NO_AGENT;
    figure_overlay overlay = {
        e->document, drags ? json_deep_copy(e->document->root) : json_incref(e->document->root),
        .selection = &e->selection};
    if (drags)
        items_drag(e->document, overlay.root, &e->selection, &e->grabbed, e->stroke.to);
    else if (v->shows[SHOW_EDITOR] && v->has_pointer &&
             (e->tool == TOOL_SELECT || e->tool == TOOL_ERASE))
        overlay.hovered = pick_under_pointer(e, v).item;
    render_figures(v, &overlay);
    json_decref(overlay.root);
    if (editor_is_active(e, v)) {
        draw_gesture(e, v);
        draw_aim(e, v);
    }
}
