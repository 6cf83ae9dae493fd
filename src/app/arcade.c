/* Runs a game: its start screen, its rounds, and the keys and the mouse. */
#include "app/arcade.h"

#include "app/sitting.h"
#include "base/error.h"
#include "base/system.h"
#include "common/run.h"

#include <inttypes.h>

#define LARGE_TEXT 28.0F
#define BIRD_STEP 100

const cabinet *arcade_find(const char *name)
{
    const cabinet *const cabinets[] = {&meadow_cabinet, &house_cabinet};
    for (size_t i = 0; name && i < MF_COUNT_OF(cabinets); i++)
        if (strcmp(cabinets[i]->name, name) == 0)
            return cabinets[i];
    return NULL;
}

/* The world is there behind the start screen too. */
static mf_status set_up(arcade *a, mf_error *error)
{
    mf_world_destroy(a->game.world);
    a->game.world = NULL;
    a->is_started = a->is_paused = a->is_held = a->was_clicked = false;
    MF_TRY(a->cabinet->start(a, error));
    return run_start_recording(a->record, a->game.world, error);
}

static mf_status start_round(arcade *a, mf_error *error)
{
    if (a->is_started) {
        a->machine.seed++;
        MF_TRY(set_up(a, error));
    }
    a->is_started = true;
    a->rounds++;
    return MF_OK;
}

static mf_status press_key(arcade *a, SDL_Keycode key, mf_error *error)
{
    bool is_playing = a->is_started && a->game.outcome == GAME_PLAYING;
    bool confirms = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (key == SDLK_r || (confirms && !is_playing))
        return start_round(a, error);
    if (!a->is_started && a->cabinet->has_birds && key >= SDLK_1 && key <= SDLK_3) {
        a->birds = BIRD_STEP * (key - SDLK_0);
        return set_up(a, error);
    }
    if (key == SDLK_ESCAPE && a->is_started)
        return set_up(a, error);
    a->is_paused ^= is_playing && (key == SDLK_p || key == SDLK_SPACE);
    a->is_quitting |= key == SDLK_q || key == SDLK_ESCAPE;
    return MF_OK;
}

static mf_status handle(arcade *a, const SDL_Event *event, mf_error *error)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        a->creeps = event->key.keysym.mod & KMOD_SHIFT;
        if (arrows_take(&a->arrows, &event->key, true) || event->type == SDL_KEYUP ||
            event->key.repeat)
            return MF_OK;
        return press_key(a, event->key.keysym.sym, error);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        a->pointer = (point){(float)event->button.x, (float)event->button.y};
        a->is_held = event->type == SDL_MOUSEBUTTONDOWN &&
                     event->button.button == SDL_BUTTON_LEFT && a->is_started && !a->is_paused;
        a->was_clicked |= a->is_held;
        return MF_OK;
    case SDL_MOUSEMOTION:
        a->pointer = (point){(float)event->motion.x, (float)event->motion.y};
        return MF_OK;
    default:
        a->is_quitting |= event->type == SDL_QUIT;
        return MF_OK;
    }
}

static bool is_running(const arcade *a)
{
    return a->is_started && !a->is_paused && a->game.outcome == GAME_PLAYING;
}

static mf_status advance(arcade *a, uint64_t ticks, uint64_t last_tick, mf_error *error)
{
    for (; ticks > 0 && is_running(a) && mf_world_tick(a->game.world) < last_tick; ticks--) {
        point move = arrows_direction(a->arrows);
        point aim = camera_to_world(a->camera, a->pointer);
        game_input input = {
            {move.x, move.y}, {aim.x, aim.y}, a->is_held || a->was_clicked, a->creeps};
        a->was_clicked = false;
        MF_TRY(a->cabinet->step(a, &input, error));
    }
    sound_play(&a->sound, a->game.cues);
    a->game.cues = 0;
    a->is_quitting |= mf_world_tick(a->game.world) >= last_tick;
    return MF_OK;
}

static mf_status play_in_window(arcade *a, uint64_t last_tick, mf_error *error)
{
    sound_open(&a->sound);
    double last_frame = mf_seconds();
    while (!a->is_quitting) {
        MF_TRY(arcade_draw(a, error));
        bool was_running = is_running(a);
        screen_show(&a->screen, last_frame, !was_running);
        for (SDL_Event event; SDL_PollEvent(&event);)
            MF_TRY(handle(a, &event, error));
        double now = mf_seconds();
        uint32_t ticks =
            pacer_advance(&a->pacer, was_running ? now - last_frame : 0, GAME_TICKS_PER_SECOND);
        last_frame = now;
        MF_TRY(advance(a, ticks, last_tick, error));
    }
    return MF_OK;
}

static void read_flags(arcade *a, const cli *args)
{
    static const char *const of_scenes[] = {"set",    "predictor", "load",  "replay",
                                            "labels", "timing",    "agents"};
    for (size_t i = 0; i < MF_COUNT_OF(of_scenes) - a->cabinet->has_birds; i++)
        if (cli_text(args, of_scenes[i]))
            cli_bad_usage(args, "--%s is for scenes, and %s is a game", of_scenes[i],
                          a->cabinet->name);
    a->record = cli_text(args, "record");
    a->machine = run_machine(args);
    a->machine.seed = cli_whole(args, "seed", 0, INT64_MAX, 1);
    a->birds = (int)cli_whole(args, "agents", BIRD_LEAST, BIRD_MOST, BIRD_STEP);
}

static mf_status show(arcade *a, const cli *args, mf_error *error)
{
    static const char *const outcomes[] = {"playing", "won", "lost"};
    read_flags(a, args);
    sitting flags;
    MF_TRY(sitting_read(&flags, args, error));
    MF_TRY(set_up(a, error));
    MF_TRY(font_open(flags.font, FONT_TEXT, &a->font, error));
    MF_TRY(font_open(flags.font, LARGE_TEXT, &a->large_font, error));
    MF_TRY(screen_open(&a->screen, flags.is_offscreen, error));
    a->camera.zoom = 1;
    a->pointer = (point){a->screen.size.x / 2, a->screen.size.y / 2};

    /* With nobody to press a key, any tick at all is past the start screen. */
    if (flags.is_offscreen && flags.last_tick > 0)
        MF_TRY(start_round(a, error));
    MF_TRY(flags.is_offscreen ? advance(a, flags.last_tick, flags.last_tick, error)
                              : play_in_window(a, flags.last_tick, error));
    if (flags.screenshot)
        MF_TRY(arcade_draw(a, error));
    MF_TRY(sitting_save(&flags, &a->screen, a->game.world, args, error));
    (void)fprintf(
        sitting_summary_file(&flags),
        "{\"game\": \"%s\", \"rounds\": %d, \"seed\": %" PRIu64 ", \"ticks\": %" PRIu64
        ", \"outcome\": \"%s\", \"score\": %d, \"lives\": %d, \"hash\": \"%016" PRIx64 "\"}\n",
        a->cabinet->name, a->rounds, a->machine.seed, mf_world_tick(a->game.world),
        outcomes[a->game.outcome], a->game.score, a->game.lives, mf_world_hash(a->game.world));
    return MF_OK;
}

mf_status arcade_run(const cabinet *game_to_run, const cli *args, mf_error *error)
{
    static arcade the_arcade; /* too large for the stack */
    arcade *a = &the_arcade;
    a->cabinet = game_to_run;
    mf_status status = show(a, args, error);
    sound_close(&a->sound);
    font_close(a->font);
    font_close(a->large_font);
    screen_close(&a->screen);
    mf_world_destroy(a->game.world);
    return status;
}
