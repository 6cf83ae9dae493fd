/* What each key does. help.c says it in words. */
#include "app/workbench/commands.h"
#include "app/workbench/model/actions.h"

#define MAX_SPEED_LOG2 4
#define ZOOM_NOTCHES 3.0F

static const char *const show_names[] = {"help",    "scenes", "sliders", "inspector", "plots",
                                         "editor",  "trails", "marks",   "labels",    "views",
                                         "feelers", "ways",   "bare"};

_Static_assert(MF_COUNT_OF(show_names) == SHOW_COUNT, "each needs a name");

/* Exits on bad usage. */
void command_read_shows(const cli *args, bool wanted[SHOW_COUNT])
{
    for (const char *list = cli_text(args, "show"); list && *list;) {
        size_t length = strcspn(list, ",");
        mf_error known = {0};
        size_t s = 0;
        for (; s < SHOW_COUNT &&
               (strlen(show_names[s]) != length || strncmp(show_names[s], list, length) != 0);
             s++)
            mf_error_append(&known, "%s%s", s ? ", " : "", show_names[s]);
        if (s == SHOW_COUNT)
            cli_bad_usage(args, "--show has \"%.*s\"; it must list some of %s", (int)length, list,
                          known.message);
        wanted[s] = true;
        list += length + (list[length] == ',');
    }
    wanted[SHOW_INSPECTOR] |= cli_text(args, "inspect") != NULL;
}

typedef struct command_call {
    workbench *w;
    int argument;
    mf_error *error;
} command_call;

static mf_status toggle_pause(command_call c)
{
    c.w->sim.paused = !c.w->sim.paused;
    return MF_OK;
}

static mf_status step(command_call c)
{
    uint64_t tick = mf_world_tick(c.w->sim.world);
    c.w->sim.paused = true;
    if (c.argument > 0)
        return sim_step(&c.w->sim, c.error);
    return tick > 0 ? sim_seek(&c.w->sim, tick - 1, c.error) : MF_OK;
}

static mf_status change_speed(command_call c)
{
    int wanted = c.w->sim.speed_log2 + c.argument;
    c.w->sim.speed_log2 = SDL_clamp(wanted, -MAX_SPEED_LOG2, MAX_SPEED_LOG2);
    return MF_OK;
}

static mf_status undo_or_redo(command_call c)
{
    c.w->zone_tool.held = HANDLE_NONE;
    return (c.argument < 0 ? document_undo : document_redo)(&c.w->document, c.error);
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
        if (a->view.shows[what])
            return workbench_show(a, what, false, error);
    return workbench_leave(a, NULL, error);
}

static mf_status press_with_control(workbench *a, SDL_Keycode key, mf_error *error)
{
    bool shifts = a->modifiers & KMOD_SHIFT;
    point middle = {a->ui.canvas->size.x / 2, a->ui.canvas->size.y / 2};
    if (key == SDLK_z || key == SDLK_y)
        return undo_or_redo((command_call){a, key == SDLK_y || shifts ? 1 : -1, error});
    if (key == SDLK_s)
        return dialog_save(&a->dialog, shifts, error);
    if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
        camera_control_zoom(&a->camera, &a->view, ZOOM_NOTCHES, middle);
    if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        camera_control_zoom(&a->camera, &a->view, -ZOOM_NOTCHES, middle);
    if (key == SDLK_o)
        return workbench_show(a, SHOW_SCENES, true, error);
    return key == SDLK_q ? workbench_leave(a, NULL, error) : MF_OK;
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
    MF_TRY(sim_require_live(&a->sim, error));
    switch (key) {
    case SDLK_z:
        return zone_tool_toggle(&a->zone_tool, &a->sim, error);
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
        return zone_tool_choose_emotion(&a->sim, (mf_emotion)(key - SDLK_0), error);
    }
}

static mf_status press_plain(workbench *a, SDL_Keycode key, mf_error *error)
{
    switch (key) {
    case SDLK_h:
    case SDLK_F1:
        a->help_page = a->view.shows[SHOW_HELP] ? a->help_page + 1 : 0;
        return workbench_show(a, SHOW_HELP, a->help_page < HELP_PAGES, error);
    case SDLK_SPACE:
        return toggle_pause((command_call){a, 0, error});
    case SDLK_LEFTBRACKET:
    case SDLK_RIGHTBRACKET:
        return change_speed((command_call){a, key == SDLK_LEFTBRACKET ? -1 : 1, error});
    case SDLK_r:
        a->zone_tool.held = HANDLE_NONE;
        return sim_restart(&a->sim, error);
    case SDLK_c:
        a->camera.follows = !a->camera.follows;
        view_select(&a->view);
        a->camera.magnification = SDL_max(a->camera.magnification, 2);
        return MF_OK;
    case SDLK_HOME:
        a->camera = (camera_control){.magnification = 1};
        return MF_OK;
    case SDLK_F11:
        window_toggle_full(&a->frontend->window);
        return MF_OK;
    case SDLK_F12:
        return take_picture(a, error);
    case SDLK_g:
        return toggle_gif(a, error);
    case SDLK_DELETE:
    case SDLK_BACKSPACE:
        return a->view.shows[SHOW_EDITOR]
                   ? editor_press(&a->editor, &a->view, SDL_BUTTON_RIGHT, error)
                   : MF_OK;
    case SDLK_ESCAPE:
        return escape(a, error);
    case SDLK_q:
        return workbench_leave(a, NULL, error);
    default:
        return change_world(a, key, error);
    }
}

mf_status command_run_key(workbench *a, SDL_Keycode key, bool repeats, mf_error *error)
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
        return step((command_call){a, key == SDLK_PERIOD ? 1 : -1, error});
    if (repeats)
        return MF_OK;
    for (show what = SHOW_SCENES; what < SHOW_COUNT; what++)
        if (key == show_keys[what])
            return workbench_show(a, what, !a->view.shows[what], error);
    if (a->view.shows[SHOW_EDITOR] && key >= SDLK_1 && key < SDLK_1 + TOOL_COUNT) {
        a->editor.tool = key - SDLK_1;
        return MF_OK;
    }
    return press_plain(a, key, error);
}

mf_status command_run_named(workbench *a, const char *name, mf_error *error)
{
    static const struct {
        const char *name;
        mf_status (*run)(command_call c);
        int argument;
    } buttons[] = {{"back", step, -1},          {"pause", toggle_pause, 0},
                   {"step", step, 1},           {"slower", change_speed, -1},
                   {"faster", change_speed, 1}, {"undo", undo_or_redo, -1},
                   {"redo", undo_or_redo, 1}};
    for (size_t i = 0; i < MF_COUNT_OF(buttons); i++)
        if (strcmp(buttons[i].name, name) == 0)
            return buttons[i].run((command_call){a, buttons[i].argument, error});
    return dialog_save(&a->dialog, false, error);
}
