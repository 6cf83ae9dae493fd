/* moodflock: the window. */
#include "app/gui/interrupt.h"
#include "app/workbench/workbench.h"
#include "base/system.h"

#include <math.h>

/* Both are too large for the stack, and rescue_at_exit needs them. */
static frontend the_frontend;
static workbench the_app;
static bool is_running;

static const cli_option options[] = {
    {"ticks", "N", "quit after N ticks (default: never, or 180 with the next four)"},
    {"screenshot", "F.png", "write the last frame"},
    {"gif", "F.gif", "write the run as a moving picture"},
    {"offscreen", NULL, "open no window, and run as fast as possible"},
    {"timing", NULL, "draw each tick of a scene with no window, and time both"},
    {"density", "D", "with --offscreen, pixels to a point: 0.5, 1 or 2 (default: 1)"},
    {"show", "A,B",
     "start with some of: help, scenes, sliders, inspector, plots, editor,\n"
     "                      trails, marks, labels, views, feelers, ways, bare"},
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

static bool is_still(const workbench *a)
{
    return a->sim.paused || a->dialog.question != QUESTION_NONE;
}

static bool goes_on(workbench *a)
{
    return !a->quitting && !frontend_must_stop(a->frontend);
}

static mf_status run_in_window(workbench *a, mf_error *error)
{
    double last_frame = mf_seconds();
    double last_watch = last_frame;
    while (goes_on(a)) {
        (void)frontend_check_recording(a->frontend, &a->last_error);
        MF_TRY(workbench_draw(a, error));
        (void)frontend_take_frame(a->frontend, &a->last_error);
        bool was_still = is_still(a);
        window_show(a->window, last_frame);
        while (was_still && !SDL_WaitEventTimeout(NULL, FRONTEND_WATCH_MILLISECONDS) &&
               !workbench_needs_reload(a) && !frontend_must_stop(a->frontend))
            continue;
        for (SDL_Event event; !a->game && !a->quitting && SDL_PollEvent(&event);) {
            workbench_handle_event(a, &event);
            if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
                SDL_free(event.drop.file);
        }
        if (a->game)
            (void)runner_visit(a->game, a->frontend, &a->last_error);
        a->game = NULL;

        double now = mf_seconds();
        if (was_still || now - last_watch > FRONTEND_WATCH_MILLISECONDS / 1000.0) {
            workbench_reload_if_stale(a);
            last_watch = now;
        }
        double seconds = was_still || is_still(a) || a->quitting ? 0 : now - last_frame;
        last_frame = now;
        double rate = ldexp((double)a->sim.settings.tick_rate, a->sim.speed_log2);

        /* A step that fails must not take unsaved work with it. */
        if (workbench_advance(a, timestep_advance(&a->timestep, seconds, rate), &a->last_error) !=
            MF_OK) {
            a->sim.paused = true;
            a->frontend->failure = a->last_error;
            if (!document_is_unsaved(&a->document))
                return (*error = a->last_error).status;
        }
    }
    return MF_OK;
}

static mf_status run_offscreen(workbench *a, mf_error *error)
{
    while (goes_on(a)) {
        if (frontend_wants_frame(a->frontend))
            MF_TRY(workbench_draw(a, error));
        MF_TRY(frontend_take_frame(a->frontend, error));
        MF_TRY(workbench_advance(a, 1, error));
    }
    return MF_OK;
}

static mf_status time_frames(workbench *a, mf_error *error)
{
    double ticking = 0;
    double drawing = 0;
    double frames = 0;
    while (goes_on(a)) {
        double start = mf_seconds();
        MF_TRY(workbench_advance(a, 1, error));
        double between = mf_seconds();
        MF_TRY(workbench_draw(a, error));
        ticking += between - start;
        drawing += mf_seconds() - between;
        frames++;
    }
    if (frames == 0)
        return MF_OK;
    double rendering = a->window->canvas.renderer_seconds;
    cli_note(a->frontend->args,
             "a tick takes %.2f ms, preparing a frame %.2f ms, and the renderer %.2f ms",
             1000 * ticking / frames, 1000 * (drawing - rendering) / frames,
             1000 * rendering / frames);
    return MF_OK;
}

static mf_status run_scene(workbench *a, frontend *s, mf_error *error)
{
    if (cli_text(s->args, "timing"))
        MF_TRY(time_frames(a, error));
    else
        MF_TRY(s->is_offscreen ? run_offscreen(a, error) : run_in_window(a, error));
    return frontend_has_pictures(s) ? workbench_draw(a, error) : MF_OK;
}

static mf_status show_scene(workbench *a, frontend *s, mf_error *error)
{
    MF_TRY(workbench_open(a, s, error));
    mf_status status = run_scene(a, s, error);
    dialog_rescue_edits(a);
    MF_TRY(frontend_end(s, status, error));
    return run_print_summary(&a->sim.run, frontend_summary_file(s), error);
}

/* Xlib calls exit when the connection to the display breaks, as it does on logging out. */
static void rescue_at_exit(void)
{
    if (!is_running)
        return;
    dialog_rescue_edits(&the_app);
    frontend_rescue(&the_frontend);
}

int main(int argc, char **argv)
{
    cli args = cli_parse(&command, argc, argv);
    mf_error error;
    if (cli_text(&args, "list"))
        return cli_finish(&args, run_list_scenes(&error), &error);
    const game_descriptor *game_to_run = game_descriptor_find(args.operand);
    mf_status status = frontend_read(&the_frontend, &args, &error);
    is_running = atexit(rescue_at_exit) == 0;
    if (status == MF_OK)
        status = game_to_run ? runner_run(game_to_run, &the_frontend, &error)
                             : show_scene(&the_app, &the_frontend, &error);
    is_running = false;
    if (status == MF_OK && the_frontend.failure.status != MF_OK)
        status = (error = the_frontend.failure).status;
    bool is_cut_short = frontend_is_cut_short(&the_frontend);
    bool is_verified = run_is_verified(&the_app.sim.run);
    workbench_close(&the_app);
    frontend_close(&the_frontend);
    int exit_status = cli_finish(&args, status, &error);
    if (is_cut_short)
        interrupt_raise();
    return run_exit_status(exit_status, is_verified);
}
