/* Routes each event to the part that it is meant for: the dialog, a panel, a tool or a command. */
#include "support/input.h"
#include "app/workbench/commands.h"
#include "cli/models.h"

#define WHEEL_ROWS 3

static mf_status press_button(workbench *w, Uint8 button, mf_error *error)
{
    view *v = &w->view;
    const ui_target *target = ui_find(&w->ui);
    bool is_left = button == SDL_BUTTON_LEFT;
    if (target && is_left)
        return target->command ? command_run_named(w, target->command, error)
                               : ui_press(&w->ui, target, error);
    if (target || w->dialog.question != QUESTION_NONE || v->shows[SHOW_SCENES])
        return MF_OK;
    if (button == SDL_BUTTON_MIDDLE || (is_left && w->modifiers & KMOD_ALT)) {
        w->camera.is_dragged = true;
        return MF_OK;
    }
    if (v->shows[SHOW_EDITOR])
        return editor_press(&w->editor, v, button, error);
    const mf_agent_state *pointed = view_agent_under_pointer(v);
    if (pointed && is_left && !(w->modifiers & (KMOD_SHIFT | KMOD_CTRL)) &&
        (v->shows[SHOW_INSPECTOR] || v->shows[SHOW_DECISIONS] || w->camera.follows)) {
        v->selected = pointed->id;
        return MF_OK;
    }
    if (w->zone_tool.hover == HANDLE_NONE &&
        squad_tool_press(&w->squad_tool, v, button, w->modifiers))
        return MF_OK;
    MF_TRY(sim_require_live(&w->sim, error));
    return zone_tool_press(&w->zone_tool, v, button, w->modifiers, error);
}

static mf_status release_button(workbench *w, Uint8 button, mf_error *error)
{
    w->camera.is_dragged = false;
    bool is_idle = false;
    if (button == w->squad_tool.button)
        MF_TRY(squad_tool_release(&w->squad_tool, &w->view, w->modifiers, &is_idle, error));
    if (button != SDL_BUTTON_LEFT)
        return MF_OK;
    if (is_idle) {
        MF_TRY(sim_require_live(&w->sim, error));
        MF_TRY(zone_tool_press(&w->zone_tool, &w->view, button, w->modifiers, error));
    }
    w->zone_tool.held = HANDLE_NONE;
    return w->editor.is_drawing ? editor_release(&w->editor, error) : ui_drag(&w->ui, true, error);
}

static mf_status move_pointer(workbench *w, point to, mf_error *error)
{
    if (w->camera.is_dragged)
        camera_control_pan(&w->camera, &w->view, point_sub(to, w->ui.pointer));
    w->ui.pointer = to;
    if (w->editor.is_drawing)
        editor_drag(&w->editor, &w->view);
    return w->zone_tool.held == HANDLE_NONE ? ui_drag(&w->ui, false, error)
                                            : zone_tool_drag(&w->zone_tool, &w->view, error);
}

static mf_status turn_wheel(workbench *w, int notches, mf_error *error)
{
    view *v = &w->view;
    if (v->shows[SHOW_SCENES]) {
        scene_list_move(&w->scenes, -notches);
    } else if (ui_find(&w->ui)) {
        if (w->ui.pointer.x > v->canvas->size.x - PROPERTY_PANEL_WIDTH - UI_MARGIN &&
            !w->ui.held.handler)
            w->properties.first_row -= WHEEL_ROWS * notches;
    } else if (w->modifiers & KMOD_CTRL || v->shows[SHOW_EDITOR] || w->sim.run.replay) {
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

static mf_status handle_key(workbench *w, const SDL_KeyboardEvent *key, mf_error *error)
{
    bool is_down = key->state == SDL_PRESSED;
    w->modifiers = key->keysym.mod;
    if (is_down && w->dialog.question != QUESTION_NONE)
        return dialog_press(&w->dialog, key->keysym.sym, key->repeat, error);
    if (is_down && w->view.shows[SHOW_SCENES])
        w->view.shows[SHOW_SCENES] = scene_list_press(&w->scenes, key->keysym.sym);
    else if (!arrows_take(&w->arrows, key, false))
        return is_down ? command_run_key(w, key->keysym.sym, key->repeat, error) : MF_OK;
    else if (!key->repeat && !w->sim.run.replay)
        return drive_player(&w->sim, arrows_direction(w->arrows), error);
    return MF_OK;
}

/* A dropped file is a scene if it starts like JSON, whatever its name, and otherwise a model. */
static mf_status drop_file(workbench *w, const char *path, mf_error *error)
{
    mf_text bytes;
    mf_text text = {0};
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    bool is_scene =
        mf_decode_text(bytes.bytes, bytes.size, MF_MAX_DATA_SIZE, &text, NULL) == MF_OK &&
        strchr("{[/", text.bytes[strspn(text.bytes, " \t\n")]);
    mf_text_free(&bytes);
    mf_text_free(&text);
    if (is_scene)
        return workbench_leave(w, path, error);
    MF_TRY(sim_require_live(&w->sim, error));
    models_forget(); /* the file may have changed since it was last read */
    return sim_choose_predictor(&w->sim, path, error);
}

static mf_status route(workbench *w, const SDL_Event *event, mf_error *error)
{
    switch (event->type) {
    case SDL_KEYUP:
    case SDL_KEYDOWN:
        return handle_key(w, &event->key, error);
    case SDL_TEXTINPUT:
        dialog_type(&w->dialog, event->text.text);
        return MF_OK;
    case SDL_MOUSEBUTTONDOWN:
        w->view.has_pointer = true;
        w->ui.pointer = (point){(float)event->button.x, (float)event->button.y};
        return press_button(w, event->button.button, error);
    case SDL_MOUSEBUTTONUP:
        return release_button(w, event->button.button, error);
    case SDL_MOUSEMOTION:
        w->view.has_pointer = true;
        return move_pointer(w, (point){(float)event->motion.x, (float)event->motion.y}, error);
    case SDL_MOUSEWHEEL:
        return turn_wheel(w, event->wheel.y, error);
    case SDL_DROPFILE:
        return drop_file(w, event->drop.file, error);
    case SDL_WINDOWEVENT:
        w->view.has_pointer &= event->window.event != SDL_WINDOWEVENT_LEAVE;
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
    window_measure(&w->frontend->window);
    camera_control_aim(&w->camera, &w->view);

    mf_error error;
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
        event->type == SDL_DROPFILE)
        w->last_error = (mf_error){0};
    if (route(w, event, &error) != MF_OK || workbench_follow_panels(w, &error) != MF_OK)
        w->last_error = error;
    w->is_outdated |= event->type != SDL_MOUSEMOTION;
    mf_zone_id unused = 0;
    bool hovers = w->view.has_pointer && !w->view.shows[SHOW_EDITOR];
    w->zone_tool.hover = hovers ? zone_tool_find_handle(&w->view, &unused) : HANDLE_NONE;
}
