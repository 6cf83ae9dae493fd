/* Opens, advances and leaves the workbench's scene, and draws each frame. */
#include "app/workbench/workbench.h"

#include "app/games/runner.h"
#include "app/gui/menu.h"
#include "app/gui/text_field.h"
#include "app/workbench/commands.h"
#include "app/workbench/model/recent_scenes.h"
#include "app/workbench/panels/readouts.h"
#include "support/input.h"

#define DEFAULT_HISTORY_MIB 128

/* Forgets whatever referred to the previous scene. */
static void reset_panels(workbench *w)
{
    w->camera = (camera_control){.magnification = 1};
    w->decisions = (decision_map){{0, 1}};
    w->timeline = (timeline){.editor = &w->editor};
    w->properties.folds.count = w->outline.folds.count = 0;
    editor_reset(&w->editor);
    w->view.selected = MF_NO_AGENT;
}

mf_status workbench_open(workbench *w, frontend *f, mf_error *error)
{
    const cli *args = f->args;
    bool wanted[SHOW_COUNT] = {false};
    command_read_shows(args, wanted);
    wanted[SHOW_INSPECTOR] |= cli_text(args, "inspect") != NULL;
    uint64_t selected = cli_whole(args, "inspect", 0, MF_NO_AGENT - 1, MF_NO_AGENT);
    uint64_t mebibytes =
        f->is_offscreen && !wanted[SHOW_PLOTS] && !wanted[SHOW_TIMELINE] && !wanted[SHOW_STORY]
            ? 0
            : DEFAULT_HISTORY_MIB;
    w->sim.history.budget = (size_t)cli_whole(args, "history", 0, 1 << 20, mebibytes) * MF_MIB;
    w->sim.recorder = &f->recorder;
    w->frontend = f;
    w->dialog = (dialog){&w->document, f, .news = &w->last_error, .ui = &w->ui};
    w->editor.document = &w->document;
    w->editor.dialog = &w->dialog;
    w->editor.snaps = true;
    w->properties.editor = w->outline.editor = &w->editor;
    w->scale = (float)cli_number(args, "scale", 1, 4, 0);
    MF_TRY(document_begin(&w->document, &w->sim, args, args->operand ? args->operand : "paper",
                          error));
    (void)backdrop_update(&w->backdrop, &w->document, &w->last_error);
    if (w->last_error.status != MF_OK)
        cli_note(args, "warning: %s", w->last_error.message);
    MF_TRY(frontend_open(f, error));
    w->data_folder = f->is_offscreen ? NULL : SDL_GetPrefPath("", "moodflock");
    MF_TRY(frontend_start_recording(f, w->sim.world, error));
    w->ui = (ui){&f->window.canvas, f->font, command_run_named, w, .pointer = {-1, -1}};
    w->view = (view){&w->sim, w->ui.canvas, .ui = &w->ui};
    w->last_tick = mf_world_tick(w->sim.world) + f->ticks;
    reset_panels(w);
    w->view.selected = (mf_agent_id)selected;
    for (show what = 0; what < SHOW_COUNT; what++)
        if (wanted[what])
            MF_TRY(workbench_show(w, what, true, error));
    w->sim.paused &= !f->is_offscreen;
    return workbench_follow_panels(w, error);
}

void workbench_close(workbench *w)
{
    SDL_FreeSurface(w->point_cloud);
    image_free(&w->backdrop.image);
    scene_list_free(&w->scenes);
    gif_export_cancel(&w->export);
    field_close(&w->ui);
    file_list_forget(&w->dialog.files);
    editor_reset(&w->editor);
    json_decref(w->editor.clipboard);
    json_decref(w->recent_scenes);
    SDL_free(w->data_folder);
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
    if ((what == SHOW_INSPECTOR || what == SHOW_STORY || what == SHOW_DECISIONS) && is_shown &&
        !view_shows_agent(&w->view))
        view_select(&w->view);
    if (what == SHOW_SLIDERS && is_shown && !w->view.shows[SHOW_OUTLINE] && !w->view.shows[what] &&
        w->editor.selection.count == 0)
        selection_set(&w->editor.selection, &(json_pointer){"/groups/0"});
    w->docks.last_use[what] = ++w->docks.uses;
    w->docks.is_collapsed[what] = false;
    w->view.shows[what] = is_shown;
    w->sim.wants_plots = w->view.shows[SHOW_PLOTS];
    return MF_OK;
}

static mf_status follow_dialog(workbench *w, mf_error *error)
{
    if (!w->dialog.has_changed)
        return MF_OK;
    w->dialog.has_changed = false;
    w->editor.gesture = GESTURE_NONE;
    w->ui.menu.count = 0;
    w->ui.held.handler = NULL;
    w->zone_tool.held = HANDLE_NONE;
    if (!w->dialog.is_leaving || w->dialog.question != QUESTION_NONE)
        return MF_OK;
    w->dialog.is_leaving = false;
    w->quitting |= !w->next_scene;
    if (!w->next_scene)
        return MF_OK;
    MF_TRY(
        (w->is_next_text ? document_open_text : document_open)(&w->document, w->next_scene, error));
    reset_panels(w);
    if (w->is_next_text && !w->view.shows[SHOW_EDITOR])
        MF_TRY(command_run_named(w, "editor", error));
    if (w->is_next_text || (w->view.shows[SHOW_SLIDERS] && !w->view.shows[SHOW_OUTLINE]))
        selection_set(&w->editor.selection, &(json_pointer){"/groups/0"});
    w->sim.paused = w->view.shows[SHOW_EDITOR];
    if (view_shows_agent(&w->view))
        view_select(&w->view);
    return MF_OK;
}

static mf_status leave(workbench *w, const char *next, bool is_text, mf_error *error)
{
    gif_export_cancel(&w->export);
    free(w->next_scene);
    w->next_scene = next ? strdup(next) : NULL;
    w->is_next_text = is_text;
    if (next && !w->next_scene)
        return MF_FAIL_MEMORY(error);
    dialog_leave(&w->dialog);
    return follow_dialog(w, error);
}

mf_status workbench_leave(workbench *w, const char *next, mf_error *error)
{
    /* The scene waits while a game is played, so nothing can be lost. */
    w->game = game_descriptor_find(next);
    return w->game ? MF_OK : leave(w, next, false, error);
}

mf_status workbench_leave_for_text(workbench *w, const char *text, mf_error *error)
{
    return leave(w, text, true, error);
}

static void note_recent_scene(workbench *w)
{
    const char *path = w->document.file.path;
    if (!path || strcmp(path, w->recent.text) == 0)
        return;
    w->recent = formatted("%s", path);
    recent_scenes_add(w->data_folder, path);
}

mf_status workbench_follow_panels(workbench *w, mf_error *error)
{
    const char *chosen = w->scenes.is_picked   ? w->scenes.entries[w->scenes.current].name
                         : w->dialog.has_scene ? w->dialog.entered.text
                                               : NULL;
    w->scenes.is_picked = w->dialog.has_scene = false;
    mf_status status = chosen ? workbench_leave(w, chosen, error) : follow_dialog(w, error);
    if (w->editor.wants_properties &&
        (!w->view.shows[SHOW_SLIDERS] || w->docks.is_collapsed[SHOW_SLIDERS]))
        (void)workbench_show(w, SHOW_SLIDERS, true, NULL);
    w->editor.wants_properties = false;
    editor_follow_scene(&w->editor);
    note_recent_scene(w);
    return status;
}

/* The title names the file, and reports the states that should not appear in a screenshot. */
static void set_title(const workbench *w, SDL_Window *handle)
{
    const char *path = w->document.file.path;
    const char *name = mf_base_name(path ? path : mf_scene_path(w->sim.plan.scene));
    fixed_string title = formatted(
        "Moodflock%s%s%s%s%s", *name ? ": " : "", name,
        document_is_unsaved(&w->document) ? " (not saved)" : "",
        w->frontend->gif ? " (filming)" : "",
        w->sim.speed_log2 ? formatted(" (%g times the speed)", ldexp(1, w->sim.speed_log2)).text
                          : "");
    if (handle && strcmp(title.text, SDL_GetWindowTitle(handle)) != 0)
        SDL_SetWindowTitle(handle, title.text);
}

/* Draws what floats above the world and the panels. */
static void draw_popups(workbench *w)
{
    const view *v = &w->view;
    bool is_free =
        w->zone_tool.held == HANDLE_NONE && !editor_is_active(&w->editor, v) && !w->export.gif;
    const mf_agent_state *pointed = is_free ? view_agent_under_pointer(v) : NULL;
    if (pointed)
        inspector_draw_tooltip(v, pointed);
    if (w->dialog.question != QUESTION_NONE)
        dialog_draw(&w->dialog);
    if (w->export.gif ||
        (!w->has_moved && (w->last_error.message[0] || w->editor.request.shape != FIGURE_NONE)))
        w->ui.hint[0] = '\0';
    status_draw_message(v, &w->last_error);
    field_draw(&w->ui);
    menu_draw(&w->ui);
}

mf_status workbench_draw(workbench *w, mf_error *error)
{
    view *v = &w->view;
    v->interpolates = w->frontend->window.handle && !w->quitting;
    mf_world_get_def(w->sim.world, &w->sim.settings, sizeof w->sim.settings);
    layout l = workbench_lay_out(w);
    ui_begin_frame(&w->ui);
    (void)backdrop_update(&w->backdrop, &w->document, &w->last_error);
    MF_TRY(render_prepare(v, &w->point_cloud, error));
    drag_handle handle = w->zone_tool.held ? w->zone_tool.held : w->zone_tool.hover;
    render_world(v, w->export.gif ? HANDLE_NONE : handle, w->point_cloud, &w->backdrop);
    if (w->export.gif) {
        (void)gif_export_advance(&w->export, w->frontend, v, &w->last_error, &w->last_error);
    } else {
        squad_tool_draw(&w->squad_tool, v);
        if (view_shows_agent(v))
            inspector_draw_arrows(v);
        canvas_clip(v->canvas, &v->viewport);
        editor_draw(&w->editor, v);
    }
    canvas_clip(v->canvas, NULL);
    workbench_draw_panels(w, &l);
    draw_popups(w);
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
    return w->dialog.question == QUESTION_NONE && !workbench_is_dragging(w) && !w->ui.field &&
           w->ui.menu.count == 0 && !w->export.gif && !w->quitting &&
           document_is_stale(&w->document);
}

void workbench_reload_if_stale(workbench *w)
{
    if (!workbench_needs_reload(w))
        return;
    if (w->last_error.status != MF_OK)
        w->last_error = (mf_error){0}; /* the error may be about the file's old contents */
    if (dialog_reload(&w->dialog, false, &w->last_error) == MF_OK)
        (void)workbench_follow_panels(w, &w->last_error);
}
