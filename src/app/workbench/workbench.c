/* Opens, advances and leaves the workbench's scene, and lays out each frame. */
#include "app/workbench/workbench.h"

#include "app/games/runner.h"
#include "app/workbench/commands.h"
#include "app/workbench/panels/readouts.h"
#include "support/input.h"

#define DEFAULT_HISTORY_MIB 128

/* Forgets whatever referred to the previous scene. */
static void reset_panels(workbench *w)
{
    w->camera = (camera_control){.magnification = 1};
    w->properties = (property_panel){.document = &w->document};
    w->decisions = (decision_map){{0, 1}};
    w->editor = (editor){.document = &w->document};
    w->view.selected = MF_NO_AGENT;
}

mf_status workbench_open(workbench *w, frontend *f, mf_error *error)
{
    const cli *args = f->args;
    bool wanted[SHOW_COUNT] = {false};
    command_read_shows(args, wanted);
    wanted[SHOW_INSPECTOR] |= cli_text(args, "inspect") != NULL;
    uint64_t selected = cli_whole(args, "inspect", 0, MF_NO_AGENT - 1, MF_NO_AGENT);
    uint64_t mebibytes = f->is_offscreen && !wanted[SHOW_PLOTS] ? 0 : DEFAULT_HISTORY_MIB;
    w->sim.history.budget = (size_t)cli_whole(args, "history", 0, 1 << 20, mebibytes) * MF_MIB;
    w->sim.recorder = &f->recorder;
    w->frontend = f;
    w->dialog = (dialog){&w->document, f, .news = &w->last_error};
    MF_TRY(document_begin(&w->document, &w->sim, args, args->operand ? args->operand : "paper",
                          error));
    MF_TRY(frontend_open(f, error));
    MF_TRY(frontend_start_recording(f, w->sim.world, error));
    w->ui = (ui){&f->window.canvas, .font = f->font};
    w->view = (view){&w->sim, w->ui.canvas, .ui = &w->ui};
    w->last_tick = mf_world_tick(w->sim.world) + f->ticks;
    reset_panels(w);
    w->view.selected = (mf_agent_id)selected;
    for (show what = 0; what < SHOW_COUNT; what++)
        if (wanted[what])
            MF_TRY(workbench_show(w, what, true, error));
    return MF_OK;
}

void workbench_close(workbench *w)
{
    SDL_FreeSurface(w->point_cloud);
    free(w->next_scene);
    document_close(&w->document);
    sim_close(&w->sim);
}

mf_status workbench_show(workbench *w, show what, bool is_shown, mf_error *error)
{
    if (what == SHOW_SCENES && is_shown)
        MF_TRY(scene_list_fill(&w->scenes, error));
    if (what == SHOW_EDITOR && is_shown) {
        MF_TRY(document_require(&w->document, error));
        MF_TRY(sim_restart(&w->sim, error));
    }
    if (what == SHOW_EDITOR) {
        w->sim.paused = is_shown;
        w->zone_tool.held = HANDLE_NONE;
    }
    if ((what == SHOW_INSPECTOR || what == SHOW_DECISIONS) && is_shown)
        view_select(&w->view);
    w->view.shows[what] = is_shown;
    w->sim.wants_plots = w->view.shows[SHOW_PLOTS];
    return MF_OK;
}

static mf_status follow_dialog(workbench *w, mf_error *error)
{
    if (!w->dialog.has_changed)
        return MF_OK;
    w->dialog.has_changed = w->editor.is_drawing = false;
    w->ui.held.handler = NULL;
    w->zone_tool.held = HANDLE_NONE;
    if (!w->dialog.is_leaving || w->dialog.question != QUESTION_NONE)
        return MF_OK;
    w->dialog.is_leaving = false;
    w->quitting |= !w->next_scene;
    if (!w->next_scene)
        return MF_OK;
    MF_TRY(document_open(&w->document, w->next_scene, error));
    reset_panels(w);
    w->sim.paused = w->view.shows[SHOW_EDITOR];
    if (w->view.shows[SHOW_INSPECTOR] || w->view.shows[SHOW_DECISIONS])
        view_select(&w->view);
    return MF_OK;
}

mf_status workbench_leave(workbench *w, const char *next, mf_error *error)
{
    /* The scene waits while a game is played, so nothing can be lost. */
    w->game = game_descriptor_find(next);
    if (w->game)
        return MF_OK;
    free(w->next_scene);
    w->next_scene = next ? strdup(next) : NULL;
    if (next && !w->next_scene)
        return MF_FAIL_MEMORY(error);
    dialog_leave(&w->dialog);
    return follow_dialog(w, error);
}

mf_status workbench_follow_panels(workbench *w, mf_error *error)
{
    if (!w->scenes.is_picked)
        return follow_dialog(w, error);
    w->scenes.is_picked = w->view.shows[SHOW_SCENES] = false;
    return workbench_leave(w, w->scenes.entries[w->scenes.current].name, error);
}

/* The title names the file, and reports the states that should not appear in a screenshot. */
static void set_title(const workbench *w, SDL_Window *handle)
{
    const char *path = w->document.file.path;
    const char *name = mf_base_name(path ? path : mf_scene_path(w->sim.plan.scene));
    fixed_string title = formatted("Moodflock%s%s%s%s", *name ? ": " : "", name,
                                   document_is_unsaved(&w->document) ? " (not saved)" : "",
                                   w->frontend->gif ? " (filming)" : "");
    if (handle && strcmp(title.text, SDL_GetWindowTitle(handle)) != 0)
        SDL_SetWindowTitle(handle, title.text);
}

/* Stacks the panels along the bottom edge, and gives the rest of the height to those at the top. */
static void draw_panels(workbench *w)
{
    const view *v = &w->view;
    const bool *shows = v->shows;
    bool is_free = w->zone_tool.held == HANDLE_NONE && !shows[SHOW_EDITOR] && !ui_find(&w->ui);
    const mf_agent_state *pointed = is_free ? view_agent_under_pointer(v) : NULL;
    bool is_bare = shows[SHOW_EDITOR] || shows[SHOW_BARE];
    float bottom = v->canvas->size.y - UI_MARGIN;
    w->ui.count = 0;
    if (shows[SHOW_SCENES]) {
        hud_draw_message(v, w->last_error, &bottom);
        scene_list_draw(&w->scenes, &w->ui, bottom);
        return;
    }
    if (shows[SHOW_EDITOR])
        editor_draw_toolbar(&w->editor, &w->ui, &bottom);
    if (shows[SHOW_PLOTS])
        plots_draw(v, &bottom);
    else if (!is_bare)
        hud_draw_hints(v, &bottom);
    hud_draw_message(v, w->last_error, &bottom);
    if (shows[SHOW_INSPECTOR])
        inspector_draw(v, bottom);
    else if (!is_bare)
        hud_draw_legend(v);
    if (shows[SHOW_SLIDERS])
        property_panel_draw(&w->properties, &w->ui, bottom);
    else if (!is_bare && !shows[SHOW_DECISIONS])
        hud_draw_status(v);
    if (shows[SHOW_DECISIONS])
        decision_map_draw(&w->decisions, v,
                          v->canvas->size.x - UI_MARGIN -
                              (shows[SHOW_SLIDERS] ? PROPERTY_PANEL_WIDTH + UI_MARGIN / 2 : 0));
    if (pointed)
        inspector_draw_tooltip(v, pointed);
}

mf_status workbench_draw(workbench *w, mf_error *error)
{
    view *v = &w->view;
    v->interpolates = w->frontend->window.handle && !w->quitting;
    mf_world_get_def(w->sim.world, &w->sim.settings, sizeof w->sim.settings);
    window_measure(&w->frontend->window);
    camera_control_aim(&w->camera, v);
    MF_TRY(render_prepare(v, &w->point_cloud, error));
    render_world(v, w->zone_tool.held ? w->zone_tool.held : w->zone_tool.hover, w->point_cloud);
    squad_tool_draw(&w->squad_tool, v);
    if (v->shows[SHOW_INSPECTOR] || v->shows[SHOW_DECISIONS])
        inspector_draw_arrows(v);
    canvas_clip(v->canvas, NULL);
    if (v->shows[SHOW_EDITOR])
        editor_draw_stroke(&w->editor, v);
    draw_panels(w);
    if (v->shows[SHOW_HELP])
        command_draw_help(&w->ui, w->help_page);
    if (w->dialog.question != QUESTION_NONE)
        dialog_draw(&w->dialog, &w->ui);
    canvas_flush(v->canvas);
    set_title(w, w->frontend->window.handle);
    w->is_outdated = false;
    return MF_OK;
}

mf_status workbench_advance(workbench *w, uint64_t ticks, mf_error *error)
{
    simulation *sim = &w->sim;
    for (; ticks > 0 && mf_world_tick(sim->world) < w->last_tick && !run_is_over(&sim->run);
         ticks--) {
        MF_TRY(sim_step(sim, error));
        w->frontend->gif_seconds += 1 / (double)sim->settings.tick_rate;
    }

    /* A window stays open at the end of a replay, unless a screenshot or a GIF waits for that end.
     */
    bool stays = w->frontend->window.handle && !frontend_has_pictures(w->frontend);
    sim->paused |= run_is_over(&sim->run);
    if (mf_world_tick(sim->world) < w->last_tick && (!run_is_over(&sim->run) || stays))
        return MF_OK;
    w->last_tick = FRONTEND_ENDLESS;
    return workbench_leave(w, NULL, error);
}

bool workbench_needs_reload(const workbench *w)
{
    return w->dialog.question == QUESTION_NONE && !w->ui.held.handler && !w->editor.is_drawing &&
           !w->quitting && document_is_stale(&w->document);
}

void workbench_reload_if_stale(workbench *w)
{
    if (!workbench_needs_reload(w))
        return;
    if (w->last_error.status != MF_OK)
        w->last_error = (mf_error){0}; /* the error may be about the file's old contents */
    if (dialog_reload(&w->dialog, false, &w->last_error) == MF_OK)
        (void)follow_dialog(w, &w->last_error);
}
