/* Routes each event to the part that it is meant for: the dialog, a panel, a tool or a command. */
#include "support/input.h"
#include "app/gui/keys.h"
#include "app/gui/menu.h"
#include "app/gui/text_field.h"
#include "app/workbench/commands.h"

#define WHEEL_ROWS 3

static mf_status press_world(workbench *w, Uint8 button, mf_error *error)
{
    view *v = &w->view;
    bool is_left = button == SDL_BUTTON_LEFT;
    if (button == SDL_BUTTON_MIDDLE || (is_left && w->ui.modifiers & KMOD_ALT)) {
        w->camera.is_dragged = true;
        return MF_OK;
    }
    const mf_agent_state *pointed = view_agent_under_pointer(v);

    /* Once the agents have left their starting places, the editor has no use for a click on one. */
    bool edits = editor_is_active(&w->editor, v);
    bool may_select =
        !edits || (w->editor.tool == TOOL_SELECT && w->editor.request.shape == FIGURE_NONE &&
                   mf_world_tick(w->sim.world) > 0);
    if (pointed && is_left && may_select && !(w->ui.modifiers & (KMOD_SHIFT | KMOD_CTRL)) &&
        (view_shows_agent(v) || w->camera.follows)) {
        v->selected = pointed->id;
        return MF_OK;
    }
    if (edits)
        return editor_press(&w->editor, v, button, error);
    if (w->zone_tool.hover == HANDLE_NONE &&
        squad_tool_press(&w->squad_tool, v, button, w->ui.modifiers))
        return MF_OK;
    MF_TRY(sim_require_live(&w->sim, error));
    return zone_tool_press(&w->zone_tool, v, button, w->ui.modifiers, error);
}

/* A press beside a field enters what was typed. If that is refused, the field closes. */
static mf_status leave_field(workbench *w, mf_error *error)
{
    mf_status status = field_is_changed(&w->ui) ? field_commit(&w->ui, error) : MF_OK;
    field_close(&w->ui);
    MF_TRY(status);
    MF_TRY(workbench_follow_panels(w, error));
    return workbench_draw(w, error);
}

static mf_status press_button(workbench *w, Uint8 button, mf_error *error)
{
    ui *u = &w->ui;
    w->scenes.has_focus = false;
    if (workbench_is_dragging(w))
        return MF_OK;
    if (u->menu.count > 0 && !menu_owns(u, ui_find(u))) {
        u->menu.count = 0;
        return MF_OK;
    }
    if (u->field && w->dialog.question == QUESTION_NONE && !field_owns(u, ui_find(u)))
        MF_TRY(leave_field(w, error));
    const ui_target *target = ui_find(u);
    if (target && (button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT)) {
        ui_target pressed = *target; /* its handler may draw a frame */
        return ui_press(u, &pressed, button == SDL_BUTTON_RIGHT, error);
    }
    return target || w->dialog.question != QUESTION_NONE ? MF_OK : press_world(w, button, error);
}

static mf_status release_button(workbench *w, Uint8 button, mf_error *error)
{
    w->camera.is_dragged = false;
    bool is_idle = false;
    if (button == w->squad_tool.button)
        MF_TRY(squad_tool_release(&w->squad_tool, &w->view, w->ui.modifiers, &is_idle, error));
    if (button != SDL_BUTTON_LEFT)
        return MF_OK;
    if (is_idle) {
        MF_TRY(sim_require_live(&w->sim, error));
        MF_TRY(zone_tool_press(&w->zone_tool, &w->view, button, w->ui.modifiers, error));
    }
    w->zone_tool.held = HANDLE_NONE;
    return w->editor.gesture != GESTURE_NONE ? editor_release(&w->editor, &w->view, error)
                                             : ui_drag(&w->ui, true, error);
}

static mf_status move_pointer(workbench *w, point to, mf_error *error)
{
    if (w->camera.is_dragged)
        camera_control_pan(&w->camera, &w->view, point_sub(to, w->ui.pointer));
    w->ui.pointer = to;
    if (w->editor.gesture != GESTURE_NONE)
        editor_drag(&w->editor, &w->view);
    return w->zone_tool.held == HANDLE_NONE ? ui_drag(&w->ui, false, error)
                                            : zone_tool_drag(&w->zone_tool, &w->view, error);
}

static mf_status turn_wheel(workbench *w, int notches, mf_error *error)
{
    view *v = &w->view;
    const ui_target *target = ui_find(&w->ui);
    if (w->ui.menu.count > 0 || w->ui.held.handler ||
        (w->ui.field && w->dialog.question == QUESTION_NONE))
        return MF_OK;
    if (target || w->dialog.question != QUESTION_NONE) {
        if (target && target->scroll)
            ui_scroll_to(target->scroll,
                         target->scroll->offset - WHEEL_ROWS * UI_ROW * (float)notches);
    } else if (w->ui.modifiers & KMOD_CTRL || v->shows[SHOW_EDITOR] || w->sim.run.replay) {
        camera_control_zoom(&w->camera, v, (float)notches, w->ui.pointer);
    } else {
        if (w->zone_tool.held == HANDLE_NONE)
            zone_tool_find_handle(v, &w->sim.zone);
        return zone_tool_grow(v, (float)notches, error);
    }
    return MF_OK;
}

/* Drives the group named "player", if there is one, at its full speed. */
static mf_status drive_player(simulation *sim, point direction, mf_error *error)
{
    mf_group_id player = 0;
    if (mf_group_find(sim->world, "player", &player, NULL) != MF_OK)
        return MF_OK;
    float speed = sim_group(sim, player).speed;
    MF_TRY(sim_read_poses(sim, error));
    for (const mf_pose *pose = sim->poses; pose < sim->poses + sim->pose_count; pose++)
        if (pose->group == player)
            MF_TRY(sim_note_change(sim, mf_agent_drive(sim->world, pose->id, direction.x * speed,
                                                       direction.y * speed, error)));
    return MF_OK;
}

/* A character that needs AltGr or Shift, as [ does on a German keyboard, is known only from the
 * text event that follows. Alt Tab belongs to the desktop. */
static mf_status press_shortcut(workbench *w, const SDL_KeyboardEvent *key, mf_error *error)
{
    Uint16 modifiers = key->keysym.mod;
    bool is_plain = !(modifiers & (KMOD_ALT | KMOD_MODE));
    const command *row = is_plain ? command_of_key(w, shortcut_key(key->keysym), modifiers) : NULL;
    row = row || !is_plain ? row : command_of_key(w, key->keysym.sym, modifiers);
    w->awaits_text = !row;
    w->repeats_text = key->repeat;
    return row ? command_run_by_key(w, row, key->repeat, error) : MF_OK;
}

static mf_status type_text(workbench *w, const char *text, mf_error *error)
{
    bool is_sign = w->awaits_text && text[0] && !text[1] && !SDL_isalpha(text[0]);
    const command *row = is_sign ? command_of_key(w, text[0], KMOD_NONE) : NULL;
    w->awaits_text = false;

    /* On a Russian keyboard, X sends the letter of a shortcut too. Windows has AltGr as Ctrl Alt.
     */
    if (w->ui.modifiers & KMOD_CTRL && !(w->ui.modifiers & KMOD_ALT))
        return MF_OK;
    field_type(&w->ui, text);
    return row ? command_run_by_key(w, row, w->repeats_text, error) : MF_OK;
}

static mf_status handle_key(workbench *w, const SDL_KeyboardEvent *key, mf_error *error)
{
    bool is_down = key->state == SDL_PRESSED;
    SDL_Keycode code = shortcut_key(key->keysym);
    w->ui.modifiers = key->keysym.mod;
    w->awaits_text = false;
    if (is_down && w->dialog.question != QUESTION_NONE)
        return dialog_press(&w->dialog, code, key->repeat, error);
    if (is_down && w->ui.menu.count > 0)
        return menu_press_key(&w->ui, code, error);
    if (is_down && w->ui.field && code == 's' && key->keysym.mod & (KMOD_CTRL | KMOD_GUI))
        MF_TRY(field_commit(&w->ui, error));
    if (is_down && w->ui.field)
        return field_press_key(&w->ui, code, error);
    if (is_down && w->editor.request.shape != FIGURE_NONE &&
        (code == SDLK_RETURN || code == SDLK_KP_ENTER))
        return workbench_is_dragging(w) ? MF_OK : editor_finish_request(&w->editor, error);
    if (is_down && w->scenes.has_focus && !(key->keysym.mod & KMOD_CTRL))
        w->scenes.has_focus = w->view.shows[SHOW_SCENES] = scene_list_press(&w->scenes, code);
    else if (!arrows_take(&w->arrows, key, false))
        return is_down ? press_shortcut(w, key, error) : MF_OK;
    else if (!key->repeat && !w->sim.run.replay)
        return drive_player(&w->sim, arrows_direction(w->arrows), error);
    return MF_OK;
}

/* Whatever its name, a dropped file is a scene if it starts like JSON, a background if it starts
 * like a PNG, and otherwise a model. */
static mf_status drop_file(workbench *w, const char *path, mf_error *error)
{
    mf_text bytes;
    mf_text text = {0};
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    bool is_scene =
        mf_decode_text(bytes.bytes, bytes.size, MF_MAX_DATA_SIZE, &text, NULL) == MF_OK &&
        strchr("{[/", text.bytes[strspn(text.bytes, " \t\n")]);
    bool is_picture = bytes.size > 4 && memcmp(bytes.bytes, "\x89PNG", 4) == 0;
    mf_text_free(&bytes);
    mf_text_free(&text);
    if (is_picture)
        return backdrop_choose(&w->document, path, error);
    if (is_scene)
        return workbench_leave(w, path, error);
    MF_TRY(sim_require_live(&w->sim, error));
    return sim_choose_predictor(&w->sim, path, error);
}

static point point_in(const workbench *w, int x, int y)
{
    float scale = w->frontend->window.scale;
    return (point){(float)x / scale, (float)y / scale};
}

static void follow_pointer(workbench *w)
{
    mf_zone_id unused = 0;
    w->view.has_pointer = box_contains(w->view.viewport, w->ui.pointer) && w->ui.menu.count == 0 &&
                          w->dialog.question == QUESTION_NONE;
    bool hovers = w->view.has_pointer && !editor_is_active(&w->editor, &w->view);
    w->zone_tool.hover = hovers ? zone_tool_find_handle(&w->view, &unused) : HANDLE_NONE;
}

static mf_status route(workbench *w, const SDL_Event *event, mf_error *error)
{
    switch (event->type) {
    case SDL_KEYUP:
    case SDL_KEYDOWN:
        return handle_key(w, &event->key, error);
    case SDL_TEXTINPUT:
        return type_text(w, event->text.text, error);
    case SDL_MOUSEBUTTONDOWN:
        w->ui.pointer = point_in(w, event->button.x, event->button.y);
        follow_pointer(w);
        return press_button(w, event->button.button, error);
    case SDL_MOUSEBUTTONUP:
        return release_button(w, event->button.button, error);
    case SDL_MOUSEMOTION:
        return move_pointer(w, point_in(w, event->motion.x, event->motion.y), error);
    case SDL_MOUSEWHEEL:
        return turn_wheel(w, event->wheel.y, error);
    case SDL_DROPFILE:
        return drop_file(w, event->drop.file, error);
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !workbench_is_dragging(w) &&
            !w->camera.is_dragged)
            w->ui.pointer = (point){-1, -1};
        return MF_OK;
    default:
        return event->type == SDL_QUIT ? workbench_leave(w, NULL, error) : MF_OK;
    }
}

void workbench_handle_event(workbench *w, const SDL_Event *event)
{
    /* Earlier events may have moved the panels or resized the window since the last frame, and a
     * click must hit things where they are now. */
    if (w->is_outdated && (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEWHEEL))
        (void)workbench_draw(w, &w->last_error);
    workbench_lay_out(w);

    mf_error error;
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
        event->type == SDL_DROPFILE)
        w->last_error = (mf_error){0};

    /* Nothing may disturb the run while it is being exported. */
    if (w->export.gif && event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE)
        gif_export_cancel(&w->export);
    else if (w->export.gif && event->type != SDL_QUIT && event->type != SDL_KEYUP)
        return;
    else if (route(w, event, &error) != MF_OK)
        w->last_error = error;
    if (workbench_follow_panels(w, &error) != MF_OK)
        w->last_error = error;
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONUP ||
        event->type == SDL_MOUSEMOTION)
        w->has_moved = event->type == SDL_MOUSEMOTION;
    w->is_outdated |= event->type != SDL_MOUSEMOTION;
    follow_pointer(w);
}
