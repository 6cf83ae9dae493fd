/* The entry point of `moodflock`: its flags, and the main loop that runs a scene. */
#include "app/games/runner.h"
#include "app/workbench/workbench.h"
#include "base/system.h"

#include <signal.h>

/* These are static because they are too large for the stack, and rescue_at_exit needs them. */
static frontend the_frontend;
static workbench the_workbench;
static bool is_running;

static const cli_option options[] = {
    {"ticks", "N", "quit after N ticks (default: never, or 180 with the next four)"},
    {"screenshot", "F.png", "write the last frame"},
    {"gif", "F.gif", "write the run as a moving picture"},
    {"offscreen", NULL, "open no window, and run as fast as possible"},
    {"timing", NULL, "draw each tick of a scene with no window, and time both"},
    {"density", "D", "with --offscreen, pixels to a point: 0.5, 1 or 2 (default: 1)"},
    {"show", "A,B",
     "start with some of: help, scenes, outline, sliders, inspector, story,\n"
     "                      decisions, plots, timeline, editor, trails, marks, labels, views,\n"
     "                      feelers, ways, mesh, bare"},
    {"size", "WxH", "the size of the window (default: 800x600)"},
    {"scale", "S", "the size of the panels and their text, from 1 to 4 (default: by the window)"},
    {"inspect", "ID", "start with the inspector on this agent"},
    {"history", "MIB", "the memory for going back in time (default: 128)"},
    {"font", "F", "a font file (default: $MOODFLOCK_FONT, or the system's sans-serif)"},
    {0},
};

static const cli_command command = {
    .name = "moodflock",
    .usage = "[SCENE] [OPTIONS]",
    .about =
        "Shows a scene in a window, where H lists the keys, and prints a summary on quitting.\n"
        "SCENE is a file or the name of a bundled scene (default: paper).\n"
        "In its place, shooting-bird and left-alone are games.",
    .examples = "  moodflock\n"
                "  moodflock shooting-bird\n"
                "  moodflock paper --agents 200 --predictor nn --show sliders,plots\n"
                "  moodflock fear --offscreen --ticks 100 --screenshot fear.png\n",
    .options = {options, run_scene_options, run_machine_options},
    .takes_operand = true,
};

static bool is_idle(const workbench *w)
{
    return w->sim.paused || w->dialog.question != QUESTION_NONE;
}

static bool keeps_running(workbench *w)
{
    return !w->quitting && !frontend_must_stop(w->frontend);
}

static mf_status run_in_window(workbench *w, mf_error *error)
{
    double last_frame = mf_seconds();
    double last_watch = last_frame;
    while (keeps_running(w)) {
        (void)frontend_check_recording(w->frontend, &w->last_error);
        MF_TRY(workbench_draw(w, error));
        (void)frontend_take_frame(w->frontend, &w->last_error);
        bool was_idle = is_idle(w);
        window_show(&w->frontend->window, last_frame);
        while (was_idle && !w->export.gif && !w->ui.wants_frame &&
               !SDL_WaitEventTimeout(NULL, FRONTEND_WATCH_MILLISECONDS) &&
               !workbench_needs_reload(w) && !frontend_must_stop(w->frontend))
            continue;
        for (SDL_Event event; !w->game && !w->quitting && SDL_PollEvent(&event);) {
            workbench_handle_event(w, &event);
            if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
                SDL_free(event.drop.file);
        }
        if (w->game)
            (void)runner_visit(w->game, w->frontend, &w->last_error);
        w->game = NULL;

        double now = mf_seconds();
        if (was_idle || now - last_watch > FRONTEND_WATCH_MILLISECONDS / 1000.0) {
            workbench_reload_if_stale(w);
            last_watch = now;
        }
        double seconds = was_idle || is_idle(w) || w->quitting ? 0 : now - last_frame;
        last_frame = now;
        double rate = ldexp((double)w->sim.settings.tick_rate, w->sim.speed_log2);

        /* After a failed step, the window stays open if closing it would lose unsaved edits. */
        if (workbench_advance(w, timestep_advance(&w->sim.timestep, seconds, rate),
                              &w->last_error) != MF_OK) {
            w->sim.paused = true;
            w->frontend->failure = w->last_error;
            if (!document_is_unsaved(&w->document))
                return (*error = w->last_error).status;
        }
    }
    return MF_OK;
}

static mf_status run_offscreen(workbench *w, mf_error *error)
{
    while (keeps_running(w)) {
        if (frontend_wants_frame(w->frontend))
            MF_TRY(workbench_draw(w, error));
        MF_TRY(frontend_take_frame(w->frontend, error));
        MF_TRY(workbench_advance(w, 1, error));
    }
    return MF_OK;
}

static mf_status time_frames(workbench *w, mf_error *error)
{
    double ticking = 0;
    double drawing = 0;
    double frames = 0;
    while (keeps_running(w)) {
        double start = mf_seconds();
        MF_TRY(workbench_advance(w, 1, error));
        double between = mf_seconds();
        MF_TRY(workbench_draw(w, error));
        ticking += between - start;
        drawing += mf_seconds() - between;
        frames++;
    }
    if (frames == 0)
        return MF_OK;
    double rendering = w->frontend->window.canvas.renderer_seconds;
    cli_note(w->frontend->args,
             "a tick takes %.2f ms, preparing a frame %.2f ms, and the renderer %.2f ms",
             1000 * ticking / frames, 1000 * (drawing - rendering) / frames,
             1000 * rendering / frames);
    return MF_OK;
}

static mf_status run_scene(workbench *w, frontend *f, mf_error *error)
{
    MF_TRY(workbench_open(w, f, error));
    mf_status status = cli_text(f->args, "timing") ? time_frames(w, error)
                       : f->is_offscreen           ? run_offscreen(w, error)
                                                   : run_in_window(w, error);
    if (status == MF_OK && frontend_has_pictures(f))
        status = workbench_draw(w, error);
    if (!w->quitting)
        dialog_rescue_edits(&w->dialog);
    MF_TRY(frontend_end(f, status, error));
    return run_print_summary(&w->sim.run, f->summary_file, error);
}

/* Xlib calls exit when the connection to the display breaks, as it does on logging out. */
static void rescue_at_exit(void)
{
    if (!is_running)
        return;
    if (the_workbench.frontend && !the_workbench.quitting)
        dialog_rescue_edits(&the_workbench.dialog);
    frontend_rescue(&the_frontend);
}

int main(int argc, char **argv)
{
    cli args = cli_parse(&command, argc, argv);
    mf_error error;
    if (cli_text(&args, "list"))
        return cli_finish(&args, run_list_scenes(&error), &error);
    const game_descriptor *descriptor = game_descriptor_find(args.operand);
    mf_status status = frontend_read(&the_frontend, &args, &error);
    is_running = atexit(rescue_at_exit) == 0;
    if (status == MF_OK)
        status = descriptor ? runner_run(descriptor, &the_frontend, &error)
                            : run_scene(&the_workbench, &the_frontend, &error);
    is_running = false;
    if (status == MF_OK && the_frontend.failure.status != MF_OK)
        status = (error = the_frontend.failure).status;

    bool is_verified = run_is_verified(&the_workbench.sim.run);
    workbench_close(&the_workbench);
    frontend_close(&the_frontend);
    int exit_status = cli_finish(&args, status, &error);

    /* Ending by the signal itself lets a shell or make see the interruption. */
    if (the_frontend.stop_signal && the_frontend.has_end) {
        (void)signal(the_frontend.stop_signal, SIG_DFL);
        (void)raise(the_frontend.stop_signal);
    }
    return run_exit_status(exit_status, is_verified);
}
