/* moodflock: the window. */
#include "app/app.h"
#include "app/arcade.h"
#include "app/sitting.h"
#include "base/error.h"
#include "base/system.h"

static const cli_option options[] = {
    {"ticks", "N", "quit after N ticks (default: never, or 180 with the next three)"},
    {"screenshot", "F.png", "write the last frame"},
    {"offscreen", NULL, "open no window, and run as fast as possible"},
    {"timing", NULL, "draw each tick of a scene with no window, and time both"},
    {"labels", NULL, "start with roles and states labeled"},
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
                "  moodflock paper --agents 200 --predictor nn\n"
                "  moodflock fear --offscreen --ticks 100 --screenshot fear.png\n",
    .options = {options, run_scene_options, run_machine_options},
    .takes_operand = true,
};

static mf_status draw(app *a, mf_error *error)
{
    MF_TRY(specks_suit(a) ? play_glance(&a->play, error) : play_look(&a->play, error));
    screen_measure(&a->screen);
    a->camera = camera_fitting(a->play.settings.size, a->screen.size);
    if (specks_suit(a))
        MF_TRY(specks_prepare(a, error));
    else
        specks_drop(a);
    scenery_draw(a);
    hud_draw(a);
    return MF_OK;
}

static mf_status advance(app *a, uint64_t ticks, mf_error *error)
{
    for (; ticks > 0 && mf_world_tick(a->play.world) < a->last_tick && !run_is_over(&a->play.run);
         ticks--)
        MF_TRY(play_step(&a->play, error));
    a->quitting |= mf_world_tick(a->play.world) >= a->last_tick || run_is_over(&a->play.run);
    return MF_OK;
}

static mf_status play_in_window(app *a, mf_error *error)
{
    double last_frame = mf_seconds();
    while (!a->quitting) {
        MF_TRY(draw(a, error));
        bool was_paused = a->play.paused;
        screen_show(&a->screen, last_frame, was_paused);
        for (SDL_Event event; SDL_PollEvent(&event);)
            input_handle(a, &event);

        double now = mf_seconds();
        double seconds = was_paused || a->play.paused ? 0 : now - last_frame;
        last_frame = now;
        MF_TRY(advance(a, pacer_advance(&a->pacer, seconds, (double)a->play.settings.tick_rate),
                       error));
    }
    return MF_OK;
}

static mf_status time_frames(app *a, const cli *args, mf_error *error)
{
    double ticking = 0;
    double drawing = 0;
    while (!a->quitting) {
        double start = mf_seconds();
        MF_TRY(advance(a, 1, error));
        double between = mf_seconds();
        MF_TRY(draw(a, error));
        canvas_flush(&a->screen.canvas);
        ticking += between - start;
        drawing += mf_seconds() - between;
    }
    double rendering = a->screen.canvas.renderer_seconds;
    double to_ms = 1000 / (double)SDL_max(a->last_tick, 1);
    cli_note(args, "a tick takes %.2f ms, preparing a frame %.2f ms, and the renderer %.2f ms",
             ticking * to_ms, (drawing - rendering) * to_ms, rendering * to_ms);
    return MF_OK;
}

static mf_status show(app *a, const cli *args, mf_error *error)
{
    sitting flags;
    MF_TRY(sitting_read(&flags, args, error));
    a->shows_roles = cli_text(args, "labels");
    MF_TRY(play_open(&a->play, args, args->operand ? args->operand : "paper", error));
    a->last_tick = mf_world_tick(a->play.world) + flags.last_tick;
    MF_TRY(font_open(flags.font, FONT_TEXT, &a->font, error));
    MF_TRY(screen_open(&a->screen, flags.is_offscreen, error));
    if (cli_text(args, "timing"))
        MF_TRY(time_frames(a, args, error));
    else
        MF_TRY(flags.is_offscreen ? advance(a, a->last_tick, error) : play_in_window(a, error));
    if (flags.screenshot)
        MF_TRY(draw(a, error));
    MF_TRY(sitting_save(&flags, &a->screen, a->play.world, args, error));
    return run_print_summary(a->play.world, sitting_summary_file(&flags), error);
}

int main(int argc, char **argv)
{
    static app the_app; /* too large for the stack */
    cli args = cli_parse(&command, argc, argv);
    mf_error error;
    if (arcade_find(args.operand) && !cli_text(&args, "list"))
        return cli_finish(&args, arcade_run(arcade_find(args.operand), &args, &error), &error);
    mf_status status =
        cli_text(&args, "list") ? run_list_scenes(&error) : show(&the_app, &args, &error);
    specks_drop(&the_app);
    font_close(the_app.font);
    screen_close(&the_app.screen);
    play_close(&the_app.play);
    return cli_finish(&args, status, &error);
}
