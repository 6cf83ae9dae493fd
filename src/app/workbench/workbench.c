/* Opening the window's scene, and a frame and a tick of it. */
#include "app/workbench/workbench.h"

#include "support/input.h"

#define DEFAULT_HISTORY_MIB 128

static const char *const show_names[] = {"help",    "scenes", "sliders", "inspector", "plots",
                                         "editor",  "trails", "marks",   "labels",    "views",
                                         "feelers", "ways",   "bare"};

_Static_assert(MF_COUNT_OF(show_names) == SHOW_COUNT, "each needs a name");

/* Exits on bad usage. */
static void read_shows(const cli *args, bool wanted[SHOW_COUNT])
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

mf_status workbench_open(workbench *a, frontend *s, mf_error *error)
{
    const cli *args = s->args;
    const char *name = args->operand ? args->operand : "paper";
    bool wanted[SHOW_COUNT] = {false};
    read_shows(args, wanted);
    mf_agent_id chosen = (mf_agent_id)cli_whole(args, "inspect", 0, MF_NO_AGENT - 1, MF_NO_AGENT);
    size_t mebibytes =
        (size_t)cli_whole(args, "history", 0, 1 << 20,
                          s->is_offscreen && !wanted[SHOW_PLOTS] ? 0 : DEFAULT_HISTORY_MIB);
    a->frontend = s;
    a->window = &s->window;
    a->sim.history.budget = mebibytes * MF_MIB;
    a->sim.recorder = &s->recorder;
    MF_TRY(document_begin(&a->document, &a->sim, args, name, error));
    MF_TRY(frontend_open(s, error));
    MF_TRY(frontend_start_recording(s, a->sim.world, error));
    a->ui = (ui){&a->window->canvas, s->font, .context = a};
    a->last_tick = mf_world_tick(a->sim.world) + s->ticks;
    app_start_afresh(a);
    a->chosen = chosen;
    for (show what = 0; what < SHOW_COUNT; what++)
        if (wanted[what])
            MF_TRY(workbench_show(a, what, true, error));
    return MF_OK;
}

void workbench_close(workbench *a)
{
    point_cloud_free(a);
    free(a->dialog.next);
    document_close(&a->document);
    sim_close(&a->sim);
}

void app_start_afresh(workbench *a)
{
    a->camera_control = (camera_control){.magnification = 1};
    a->sliders.subject = a->sliders.page = 0;
    a->sliders.first = 0;
    a->editor = (editor){0};
    a->chosen = MF_NO_AGENT;
    a->held = HANDLE_NONE;
}

mf_status workbench_show(workbench *a, show what, bool is_shown, mf_error *error)
{
    if (what == SHOW_SCENES && is_shown)
        MF_TRY(scene_list_open(a, error));
    if (what == SHOW_EDITOR && is_shown) {
        MF_TRY(document_require(&a->document, error));
        MF_TRY(sim_restart(&a->sim, error));
    }
    if (what == SHOW_EDITOR) {
        a->sim.paused = is_shown;
        a->editor.is_drawing = false;
        a->held = HANDLE_NONE;
    }
    if (what == SHOW_INSPECTOR && is_shown)
        camera_control_choose(a);
    a->shows[what] = is_shown;
    a->sim.wants_plots = a->shows[SHOW_PLOTS];
    return MF_OK;
}

/* It names the file, and says what a picture of the window should not. */
static void set_title(const workbench *a)
{
    char title[FONT_MAX_LINE];
    const char *path =
        a->document.file.path ? a->document.file.path : mf_scene_path(a->sim.plan.scene);
    const char *name = mf_base_name(path);
    (void)snprintf(title, sizeof title, "Moodflock%s%s%s%s", *name ? ": " : "", name,
                   document_is_unsaved(&a->document) ? " (not saved)" : "",
                   a->frontend->gif ? " (filming)" : "");
    if (a->window->handle && strcmp(title, SDL_GetWindowTitle(a->window->handle)) != 0)
        SDL_SetWindowTitle(a->window->handle, title);
}

mf_status workbench_draw(workbench *a, mf_error *error)
{
    MF_TRY(point_cloud_is_needed(a) ? sim_read_poses(&a->sim, error)
                                    : sim_read_agents(&a->sim, error));
    camera_control_aim(a);
    if (point_cloud_is_needed(a))
        MF_TRY(point_cloud_prepare(a, error));
    else
        point_cloud_free(a);
    render_world(a);
    hud_draw(a);
    set_title(a);
    a->is_outdated = false;
    return MF_OK;
}

mf_status workbench_advance(workbench *a, uint64_t ticks, mf_error *error)
{
    simulation *p = &a->sim;
    for (; ticks > 0 && mf_world_tick(p->world) < a->last_tick && !run_is_over(&p->run); ticks--) {
        MF_TRY(sim_step(p, error));
        a->frontend->gif_seconds += 1 / (double)p->settings.tick_rate;
    }

    /* In a window, a replay stays at its end to be looked at, unless a file waits for that. */
    bool stays = a->window->handle && !frontend_has_pictures(a->frontend);
    p->paused |= run_is_over(&p->run);
    if (mf_world_tick(p->world) < a->last_tick && (!run_is_over(&p->run) || stays))
        return MF_OK;
    a->last_tick = FRONTEND_ENDLESS;
    return dialog_leave(a, NULL, error);
}

/* A changed file waits until the user has finished a drag or answered a question. */
bool workbench_needs_reload(const workbench *a)
{
    return a->dialog.question == QUESTION_NONE && !a->ui.held.handler && !a->editor.is_drawing &&
           !a->quitting && document_is_stale(&a->document);
}

void workbench_reload_if_stale(workbench *a)
{
    if (!workbench_needs_reload(a))
        return;
    if (a->last_error.status != MF_OK)
        a->last_error = (mf_error){0}; /* it may be about the file as it was */
    (void)dialog_reload(a, false, &a->last_error);
}
