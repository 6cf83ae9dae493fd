/* Runs a game: its start screen, its rounds, and the keys and the mouse. */
#include "arcade/arcade.h"

#include "base/error.h"
#include "base/system.h"
#include "cli/run.h"

#include <inttypes.h>

#define LARGE_TEXT 28.0F
#define BIRD_STEP 100

const cabinet *arcade_cabinet_at(size_t index)
{
    const cabinet *const cabinets[] = {&meadow_cabinet, &house_cabinet};
    return index < MF_COUNT_OF(cabinets) ? cabinets[index] : NULL;
}

const cabinet *arcade_find(const char *name)
{
    for (size_t i = 0; name && arcade_cabinet_at(i); i++)
        if (strcmp(arcade_cabinet_at(i)->name, name) == 0)
            return arcade_cabinet_at(i);
    return NULL;
}

static round_result result_of(const arcade *a)
{
    const game *g = &a->game;
    return (round_result){
        a->machine.seed, mf_world_tick(g->world), mf_world_hash(g->world), g->outcome, g->score,
        g->lives};
}

/* Makes the next round's world, which is there behind the start screen too. The recorded world is
 * set aside until that round starts. */
static mf_status set_up(arcade *a, mf_error *error)
{
    if (a->is_started) {
        a->last_round = result_of(a);
        a->machine.seed++;
    }
    if (a->game.world != a->recorder->world)
        mf_world_destroy(a->game.world);
    a->game.world = NULL;
    a->is_started = a->is_paused = a->is_held = a->was_clicked = false;
    return a->cabinet->start(a, error);
}

/* Starts the recording with the first round, and adds each later round to it. */
static mf_status record_round(arcade *a, mf_error *error)
{
    if (a->rounds == 0 && a->recorder == &a->sitting->recorder)
        return sitting_start_recording(a->sitting, a->game.world, error);
    mf_world *recorded = a->recorder->world;
    MF_TRY(recorder_continue_with(a->recorder, a->game.world, error));
    if (a->recorder->world) {
        mf_world_destroy(a->game.world);
        a->game.world = recorded;
    } else {
        mf_world_destroy(recorded);
    }
    return MF_OK;
}

static mf_status start_round(arcade *a, mf_error *error)
{
    if (a->is_started)
        MF_TRY(set_up(a, error));
    MF_TRY(record_round(a, error));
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
        a->is_closed |= event->type == SDL_QUIT;
        a->is_quitting |= a->is_closed;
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
        MF_TRY(recorder_make_room(a->recorder, 0, error));
        MF_TRY(a->cabinet->step(a, &input, error));
        a->sitting->film_seconds += 1.0 / GAME_TICKS_PER_SECOND;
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
    while (!a->is_quitting && !sitting_must_stop(a->sitting)) {
        (void)sitting_check_recording(a->sitting, &a->trouble);
        MF_TRY(arcade_draw(a, error));
        bool was_running = is_running(a);
        (void)sitting_take_frame(a->sitting, &a->trouble);
        screen_show(a->screen, last_frame);
        while (!was_running && !SDL_WaitEventTimeout(NULL, SITTING_WATCH_MILLISECONDS) &&
               !sitting_must_stop(a->sitting))
            continue;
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
    static const char *const of_scenes[] = {"set",     "predictor", "load",   "replay", "show",
                                            "inspect", "history",   "timing", "agents"};
    for (size_t i = 0; i < MF_COUNT_OF(of_scenes) - a->cabinet->has_birds; i++)
        if (cli_text(args, of_scenes[i]))
            cli_bad_usage(args, "--%s is for scenes, and %s is a game", of_scenes[i],
                          a->cabinet->name);
    a->machine.seed = cli_whole(args, "seed", 0, INT64_MAX, 1);
    a->birds = (int)cli_whole(args, "agents", BIRD_LEAST, BIRD_MOST, BIRD_STEP);
}

/* With nobody to press a key, any tick at all is past the start screen. */
static mf_status play_offscreen(arcade *a, uint64_t last_tick, mf_error *error)
{
    if (last_tick > 0)
        MF_TRY(start_round(a, error));
    while (is_running(a) && !a->is_quitting && !sitting_must_stop(a->sitting)) {
        if (sitting_wants_frame(a->sitting))
            MF_TRY(arcade_draw(a, error));
        MF_TRY(sitting_take_frame(a->sitting, error));
        MF_TRY(advance(a, 1, last_tick, error));
    }
    return MF_OK;
}

static mf_status play(arcade *a, uint64_t last_tick, mf_error *error)
{
    MF_TRY(set_up(a, error));
    MF_TRY(font_open(cli_text(a->sitting->args, "font"), LARGE_TEXT, &a->large_font, error));
    a->font = a->sitting->font;
    a->pointer = (point){a->screen->size.x / 2, a->screen->size.y / 2};
    return a->sitting->is_offscreen ? play_offscreen(a, last_tick, error)
                                    : play_in_window(a, last_tick, error);
}

static mf_status play_to_the_end(arcade *a, sitting *s, mf_error *error)
{
    read_flags(a, s->args);
    MF_TRY(sitting_open(s, error));
    MF_TRY(play(a, s->ticks, error));
    if (a->rounds == 0)
        MF_TRY(record_round(a, error));
    return sitting_has_pictures(s) ? arcade_draw(a, error) : MF_OK;
}

static void print_summary(const arcade *a)
{
    static const char *const outcomes[] = {"playing", "won", "lost"};
    round_result last = a->is_started || a->rounds == 0 ? result_of(a) : a->last_round;
    (void)fprintf(sitting_summary_file(a->sitting),
                  "{\"game\": \"%s\", \"rounds\": %d, \"seed\": %" PRIu64 ", \"ticks\": %" PRIu64
                  ", \"outcome\": \"%s\", \"score\": %d, \"lives\": %d, \"hash\": \"%016" PRIx64
                  "\"}\n",
                  a->cabinet->name, a->rounds, last.seed, last.ticks, outcomes[last.outcome],
                  last.score, last.lives, last.hash);
}

static arcade arcade_for(const cabinet *game_to_run, sitting *s, recorder *r)
{
    return (arcade){game_to_run,     .machine = run_machine(s->args),
                    .recorder = r,   .birds = BIRD_STEP,
                    .sitting = s,    .screen = &s->screen,
                    .camera.zoom = 1};
}

static void leave(arcade *a)
{
    sound_close(&a->sound);
    font_close(a->large_font);
    mf_world_destroy(a->game.world);
}

mf_status arcade_run(const cabinet *game_to_run, sitting *s, mf_error *error)
{
    arcade a = arcade_for(game_to_run, s, &s->recorder);
    mf_status status = play_to_the_end(&a, s, error);
    mf_world *set_aside = s->recorder.world != a.game.world ? s->recorder.world : NULL;
    status = sitting_end(s, status, error);
    if (status == MF_OK)
        print_summary(&a);
    mf_world_destroy(set_aside);
    leave(&a);
    return status;
}

mf_status arcade_visit(const cabinet *game_to_run, sitting *s, mf_error *error)
{
    recorder idle = {0};
    arcade a = arcade_for(game_to_run, s, &idle);
    mf_status status = play(&a, SITTING_ENDLESS, error);
    leave(&a);
    if (a.is_closed)
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return status;
}
