/* What each key does. help.c says it in words. */
#include "app/workbench/workbench.h"

#define ZOOM_NOTCHES 3.0F

mf_status keys_refuse_in_replay(const workbench *a, mf_error *error)
{
    return a->sim.run.replay ? MF_FAIL(error, MF_ERROR_UNSUPPORTED, "a replay cannot be changed")
                             : MF_OK;
}

static mf_status take_picture(workbench *a, mf_error *error)
{
    MF_TRY(workbench_draw(a, error));
    return frontend_take_picture(a->frontend, &a->last_error, error);
}

static mf_status toggle_gif(workbench *a, mf_error *error)
{
    MF_TRY(workbench_draw(a, error));
    return frontend_toggle_gif(a->frontend, &a->last_error, error);
}

/* It closes the topmost panel, or with none open it quits. */
static mf_status escape(workbench *a, mf_error *error)
{
    for (show what = 0; what <= SHOW_EDITOR; what++)
        if (a->shows[what])
            return workbench_show(a, what, false, error);
    return dialog_leave(a, NULL, error);
}

static mf_status press_with_control(workbench *a, SDL_Keycode key, mf_error *error)
{
    bool shifts = a->modifiers & KMOD_SHIFT;
    point middle = {a->window->size.x / 2, a->window->size.y / 2};
    if (key == SDLK_z || key == SDLK_y)
        return editor_undo(a, (ui_event){.argument = key == SDLK_y || shifts}, error);
    if (key == SDLK_s)
        return dialog_save(a, shifts, error);
    if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
        camera_control_zoom(a, ZOOM_NOTCHES, middle);
    if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        camera_control_zoom(a, -ZOOM_NOTCHES, middle);
    if (key == SDLK_o)
        return workbench_show(a, SHOW_SCENES, true, error);
    return key == SDLK_q ? dialog_leave(a, NULL, error) : MF_OK;
}

static mf_status change_world(workbench *a, SDL_Keycode key, mf_error *error)
{
    static const SDL_Keycode keys[] = {
        SDLK_0, SDLK_1, SDLK_2,    SDLK_3,      SDLK_4,       SDLK_z,     SDLK_s,       SDLK_n,
        SDLK_e, SDLK_v, SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS, SDLK_MINUS, SDLK_KP_MINUS};
    size_t k = 0;
    while (k < MF_COUNT_OF(keys) && keys[k] != key)
        k++;
    if (k == MF_COUNT_OF(keys))
        return MF_OK;
    MF_TRY(keys_refuse_in_replay(a, error));
    switch (key) {
    case SDLK_z:
        return zone_tool_toggle(a, error);
    case SDLK_s:
        return sim_choose_predictor(&a->sim, "svm", error);
    case SDLK_n:
        return sim_choose_predictor(&a->sim, "nn", error);
    case SDLK_e:
        return sim_choose_predictor(&a->sim, "exact", error);
    case SDLK_v:
        return sim_cycle_view_angle(&a->sim, error);
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS:
        return sim_add_agents(&a->sim, error);
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
        return sim_remove_agents(&a->sim, error);
    default:
        return zone_tool_choose_emotion(a, (mf_emotion)(key - SDLK_0), error);
    }
}

static mf_status press_plain(workbench *a, SDL_Keycode key, mf_error *error)
{
    switch (key) {
    case SDLK_h:
    case SDLK_F1:
        a->help_page = a->shows[SHOW_HELP] ? a->help_page + 1 : 0;
        return workbench_show(a, SHOW_HELP, a->help_page < HELP_PAGES, error);
    case SDLK_SPACE:
        return plots_pause(a, (ui_event){0}, error);
    case SDLK_LEFTBRACKET:
    case SDLK_RIGHTBRACKET:
        return plots_change_pace(a, (ui_event){.argument = key == SDLK_LEFTBRACKET ? -1 : 1},
                                 error);
    case SDLK_r:
        a->held = HANDLE_NONE;
        return sim_restart(&a->sim, error);
    case SDLK_c:
        a->camera_control.follows = !a->camera_control.follows;
        camera_control_choose(a);
        a->camera_control.magnification = SDL_max(a->camera_control.magnification, 2);
        return MF_OK;
    case SDLK_HOME:
        a->camera_control = (camera_control){.magnification = 1};
        return MF_OK;
    case SDLK_F11:
        window_toggle_full(a->window);
        return MF_OK;
    case SDLK_F12:
        return take_picture(a, error);
    case SDLK_g:
        return toggle_gif(a, error);
    case SDLK_DELETE:
    case SDLK_BACKSPACE:
        return a->shows[SHOW_EDITOR] ? editor_press(a, SDL_BUTTON_RIGHT, error) : MF_OK;
    case SDLK_ESCAPE:
        return escape(a, error);
    case SDLK_q:
        return dialog_leave(a, NULL, error);
    default:
        return change_world(a, key, error);
    }
}

mf_status keys_press(workbench *a, SDL_Keycode key, bool repeats, mf_error *error)
{
    static const SDL_Keycode show_keys[SHOW_COUNT] = {[SHOW_SCENES] = SDLK_o,
                                                      SDLK_TAB,
                                                      SDLK_i,
                                                      SDLK_p,
                                                      SDLK_d,
                                                      SDLK_k,
                                                      SDLK_m,
                                                      SDLK_l,
                                                      SDLK_f,
                                                      SDLK_t,
                                                      SDLK_w,
                                                      SDLK_b};

    /* What is being dragged must not change under the pointer. */
    if (a->ui.held.handler || a->editor.is_drawing || (a->modifiers & KMOD_ALT && key == SDLK_TAB))
        return MF_OK;
    if (a->modifiers & (KMOD_CTRL | KMOD_GUI))
        return repeats && key == SDLK_s ? MF_OK : press_with_control(a, key, error);
    if (key == SDLK_PERIOD || key == SDLK_COMMA)
        return plots_step(a, (ui_event){.argument = key == SDLK_PERIOD ? 1 : -1}, error);
    if (repeats)
        return MF_OK;
    for (show what = SHOW_SCENES; what < SHOW_COUNT; what++)
        if (key == show_keys[what])
            return workbench_show(a, what, !a->shows[what], error);
    if (a->shows[SHOW_EDITOR] && key >= SDLK_1 && key < SDLK_1 + EDITOR_TOOLS)
        return editor_choose_tool(a, (ui_event){.argument = key - SDLK_1}, error);
    return press_plain(a, key, error);
}
