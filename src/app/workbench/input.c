/* Hands each event to the part that it is for: a dialog, a panel, the editor or the world. */
#include "support/input.h"
#include "app/workbench/workbench.h"

#define WHEEL_ROWS 3

static bool is_modal(const workbench *a)
{
    return a->dialog.question != QUESTION_NONE || a->shows[SHOW_SCENES];
}

static void point_at(workbench *a, Sint32 x, Sint32 y)
{
    a->has_pointer = true;
    a->ui.pointer = a->pointer = (point){(float)x, (float)y};
}

static mf_status press_button(workbench *a, Uint8 button, mf_error *error)
{
    if (ui_find(&a->ui) || is_modal(a))
        return button == SDL_BUTTON_LEFT ? ui_press(&a->ui, error) : MF_OK;
    if (button == SDL_BUTTON_MIDDLE || (button == SDL_BUTTON_LEFT && a->modifiers & KMOD_ALT)) {
        a->camera_control.is_dragged = true;
        return MF_OK;
    }
    if (a->shows[SHOW_EDITOR])
        return editor_press(a, button, error);
    const mf_agent_state *pointed = view_agent_under_pointer(a);
    if (pointed && button == SDL_BUTTON_LEFT && !(a->modifiers & (KMOD_SHIFT | KMOD_CTRL)) &&
        (a->shows[SHOW_INSPECTOR] || a->camera_control.follows)) {
        a->chosen = pointed->id;
        return MF_OK;
    }
    MF_TRY(keys_refuse_in_replay(a, error));
    return zone_tool_press(a, button, error);
}

static mf_status release_button(workbench *a, Uint8 button, mf_error *error)
{
    a->camera_control.is_dragged = false;
    if (button != SDL_BUTTON_LEFT)
        return MF_OK;
    a->held = HANDLE_NONE;
    return a->editor.is_drawing ? editor_release(a, error) : ui_drag(&a->ui, true, error);
}

static mf_status move_pointer(workbench *a, const SDL_MouseMotionEvent *motion, mf_error *error)
{
    point before = a->pointer;
    point_at(a, motion->x, motion->y);
    if (a->camera_control.is_dragged)
        camera_control_pan(a, (point){a->pointer.x - before.x, a->pointer.y - before.y});
    if (a->editor.is_drawing)
        editor_drag(a);
    return a->held == HANDLE_NONE ? ui_drag(&a->ui, false, error) : zone_tool_drag(a, error);
}

static mf_status turn_wheel(workbench *a, int notches, mf_error *error)
{
    if (a->shows[SHOW_SCENES]) {
        scene_list_move(a, -notches);
    } else if (ui_find(&a->ui)) {
        a->sliders.first -=
            a->pointer.x > a->window->size.x - SIDE_PANEL - UI_MARGIN && !a->ui.held.handler
                ? WHEEL_ROWS * notches
                : 0;
    } else if (a->modifiers & KMOD_CTRL || a->shows[SHOW_EDITOR] || a->sim.run.replay) {
        camera_control_zoom(a, (float)notches, a->pointer);
    } else {
        if (a->held == HANDLE_NONE)
            zone_tool_find_handle(a, &a->sim.zone);
        return zone_tool_grow(a, (float)notches, error);
    }
    return MF_OK;
}

static mf_status press_key(workbench *a, const SDL_KeyboardEvent *key, mf_error *error)
{
    a->modifiers = key->keysym.mod;
    if (key->state == SDL_PRESSED && a->dialog.question != QUESTION_NONE)
        return dialog_press(a, key->keysym.sym, key->repeat, error);
    if (key->state == SDL_PRESSED && a->shows[SHOW_SCENES])
        return scene_list_press(a, key->keysym.sym, error);
    if (arrows_take(&a->arrows, key, false))
        return key->repeat || a->sim.run.replay
                   ? MF_OK
                   : sim_drive(&a->sim, arrows_direction(a->arrows), error);
    return key->state == SDL_PRESSED ? keys_press(a, key->keysym.sym, key->repeat, error) : MF_OK;
}

/* A scene is JSON, whatever its name; any other file is taken for a model. */
static mf_status take_file(workbench *a, const char *path, mf_error *error)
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
        return dialog_leave(a, path, error);
    MF_TRY(keys_refuse_in_replay(a, error));
    return sim_load_predictor(&a->sim, path, error);
}

static mf_status dispatch(workbench *a, const SDL_Event *event, mf_error *error)
{
    switch (event->type) {
    case SDL_KEYUP:
    case SDL_KEYDOWN:
        return press_key(a, &event->key, error);
    case SDL_TEXTINPUT:
        dialog_type(a, event->text.text);
        return MF_OK;
    case SDL_MOUSEBUTTONDOWN:
        point_at(a, event->button.x, event->button.y);
        return press_button(a, event->button.button, error);
    case SDL_MOUSEBUTTONUP:
        return release_button(a, event->button.button, error);
    case SDL_MOUSEMOTION:
        return move_pointer(a, &event->motion, error);
    case SDL_MOUSEWHEEL:
        return turn_wheel(a, event->wheel.y, error);
    case SDL_DROPFILE:
        return take_file(a, event->drop.file, error);
    case SDL_WINDOWEVENT:
        a->has_pointer = a->has_pointer && event->window.event != SDL_WINDOWEVENT_LEAVE;
        return MF_OK;
    default:
        return event->type == SDL_QUIT ? dialog_leave(a, NULL, error) : MF_OK;
    }
}

void workbench_handle_event(workbench *a, const SDL_Event *event)
{
    bool is_press = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                    event->type == SDL_DROPFILE;

    /* A click aims at the panels as they would be by now, and the window may have been resized. */
    if (a->is_outdated && (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEWHEEL))
        (void)workbench_draw(a, &a->last_error);
    camera_control_aim(a);

    /* A failed action changes nothing, so the window says why and goes on. */
    mf_error error;
    if (is_press)
        a->last_error = (mf_error){0};
    if (dispatch(a, event, &error) != MF_OK)
        a->last_error = error;
    a->is_outdated |= event->type != SDL_MOUSEMOTION;
    mf_zone_id unused = 0;
    a->hover =
        a->has_pointer && !a->shows[SHOW_EDITOR] ? zone_tool_find_handle(a, &unused) : HANDLE_NONE;
}
