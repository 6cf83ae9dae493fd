/* Runs a game: its start screen, its rounds, and the keys and the mouse. */
#include "app/games/runner.h"

#include "base/error.h"
#include "base/system.h"
#include "cli/run.h"

#include <inttypes.h>

#define LARGE_TEXT 28.0F
#define BIRD_STEP 100

const game_descriptor *game_descriptor_at(size_t index)
{
    const game_descriptor *const descriptors[] = {&shooting_bird_descriptor,
                                                  &left_alone_descriptor};
    return index < MF_COUNT_OF(descriptors) ? descriptors[index] : NULL;
}

const game_descriptor *game_descriptor_find(const char *name)
{
    for (size_t i = 0; name && game_descriptor_at(i); i++)
        if (strcmp(game_descriptor_at(i)->name, name) == 0)
            return game_descriptor_at(i);
    return NULL;
}

static round_result result_of(const game_runner *a)
{
    const game *g = &a->game;
    return (round_result){
        a->machine.seed, mf_world_tick(g->world), mf_world_hash(g->world), g->outcome, g->score,
        g->lives};
}

/* Makes the next round's world, which is there behind the start screen too. The recorded world is
 * set aside until that round starts. */
static mf_status set_up(game_runner *a, mf_error *error)
{
    if (a->is_started) {
        a->last_round = result_of(a);
        a->machine.seed++;
    }
    if (a->game.world != a->recorder->world)
        mf_world_destroy(a->game.world);
    a->game.world = NULL;
    a->is_started = a->is_paused = a->is_held = a->was_clicked = false;
    return a->descriptor->start(a, error);
}

/* Starts the recording with the first round, and adds each later round to it. */
static mf_status record_round(game_runner *a, mf_error *error)
{
    if (a->rounds == 0 && a->recorder == &a->frontend->recorder)
        return frontend_start_recording(a->frontend, a->game.world, error);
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

static mf_status start_round(game_runner *a, mf_error *error)
{
    if (a->is_started)
        MF_TRY(set_up(a, error));
    MF_TRY(record_round(a, error));
    a->is_started = true;
    a->rounds++;
    return MF_OK;
}

static mf_status press_key(game_runner *a, SDL_Keycode key, mf_error *error)
{
    bool is_playing = a->is_started && a->game.outcome == GAME_PLAYING;
    bool confirms = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (key == SDLK_r || (confirms && !is_playing))
        return start_round(a, error);
    if (!a->is_started && a->descriptor->has_birds && key >= SDLK_1 && key <= SDLK_3) {
        a->birds = BIRD_STEP * (key - SDLK_0);
        return set_up(a, error);
    }
    if (key == SDLK_ESCAPE && a->is_started)
        return set_up(a, error);
    a->is_paused ^= is_playing && (key == SDLK_p || key == SDLK_SPACE);
    a->is_quitting |= key == SDLK_q || key == SDLK_ESCAPE;
    return MF_OK;
}

static mf_status handle(game_runner *a, const SDL_Event *event, mf_error *error)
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

static bool is_running(const game_runner *a)
{
    return a->is_started && !a->is_paused && a->game.outcome == GAME_PLAYING;
}

static mf_status advance(game_runner *a, uint64_t ticks, uint64_t last_tick, mf_error *error)
{
    for (; ticks > 0 && is_running(a) && mf_world_tick(a->game.world) < last_tick; ticks--) {
        point move = arrows_direction(a->arrows);
        point aim = camera_to_world(a->camera, a->pointer);
        game_input input = {
            {move.x, move.y}, {aim.x, aim.y}, a->is_held || a->was_clicked, a->creeps};
        a->was_clicked = false;
        MF_TRY(recorder_make_room(a->recorder, 0, error));
        MF_TRY(a->descriptor->step(a, &input, error));
        a->frontend->gif_seconds += 1.0 / GAME_TICKS_PER_SECOND;
    }
    sound_play(&a->sound, a->game.cues);
    a->game.cues = 0;
    a->is_quitting |= mf_world_tick(a->game.world) >= last_tick;
    return MF_OK;
}

static mf_status run_in_window(game_runner *a, uint64_t last_tick, mf_error *error)
{
    sound_open(&a->sound);
    double last_frame = mf_seconds();
    while (!a->is_quitting && !frontend_must_stop(a->frontend)) {
        (void)frontend_check_recording(a->frontend, &a->last_error);
        MF_TRY(runner_draw(a, error));
        bool was_running = is_running(a);
        (void)frontend_take_frame(a->frontend, &a->last_error);
        window_show(a->window, last_frame);
        while (!was_running && !SDL_WaitEventTimeout(NULL, FRONTEND_WATCH_MILLISECONDS) &&
               !frontend_must_stop(a->frontend))
            continue;
        for (SDL_Event event; SDL_PollEvent(&event);)
            MF_TRY(handle(a, &event, error));
        double now = mf_seconds();
        uint32_t ticks = timestep_advance(&a->timestep, was_running ? now - last_frame : 0,
                                          GAME_TICKS_PER_SECOND);
        last_frame = now;
        MF_TRY(advance(a, ticks, last_tick, error));
    }
    return MF_OK;
}

static void read_flags(game_runner *a, const cli *args)
{
    static const char *const of_scenes[] = {"set",     "predictor", "load",   "replay", "show",
                                            "inspect", "history",   "timing", "agents"};
    for (size_t i = 0; i < MF_COUNT_OF(of_scenes) - a->descriptor->has_birds; i++)
        if (cli_text(args, of_scenes[i]))
            cli_bad_usage(args, "--%s is for scenes, and %s is a game", of_scenes[i],
                          a->descriptor->name);
    a->machine.seed = cli_whole(args, "seed", 0, INT64_MAX, 1);
    a->birds = (int)cli_whole(args, "agents", BIRD_MIN_COUNT, BIRD_MAX_COUNT, BIRD_STEP);
}

/* With nobody to press a key, any tick at all is past the start screen. */
static mf_status run_offscreen(game_runner *a, uint64_t last_tick, mf_error *error)
{
    if (last_tick > 0)
        MF_TRY(start_round(a, error));
    while (is_running(a) && !a->is_quitting && !frontend_must_stop(a->frontend)) {
        if (frontend_wants_frame(a->frontend))
            MF_TRY(runner_draw(a, error));
        MF_TRY(frontend_take_frame(a->frontend, error));
        MF_TRY(advance(a, 1, last_tick, error));
    }
    return MF_OK;
}

static mf_status run_game(game_runner *a, uint64_t last_tick, mf_error *error)
{
    MF_TRY(set_up(a, error));
    MF_TRY(font_open(cli_text(a->frontend->args, "font"), LARGE_TEXT, &a->large_font, error));
    a->font = a->frontend->font;
    a->pointer = (point){a->window->size.x / 2, a->window->size.y / 2};
    return a->frontend->is_offscreen ? run_offscreen(a, last_tick, error)
                                     : run_in_window(a, last_tick, error);
}

static mf_status run_to_the_end(game_runner *a, frontend *s, mf_error *error)
{
    read_flags(a, s->args);
    MF_TRY(frontend_open(s, error));
    MF_TRY(run_game(a, s->ticks, error));
    if (a->rounds == 0)
        MF_TRY(record_round(a, error));
    return frontend_has_pictures(s) ? runner_draw(a, error) : MF_OK;
}

static void print_summary(const game_runner *a)
{
    static const char *const outcomes[] = {"playing", "won", "lost"};
    round_result last = a->is_started || a->rounds == 0 ? result_of(a) : a->last_round;
    (void)fprintf(frontend_summary_file(a->frontend),
                  "{\"game\": \"%s\", \"rounds\": %d, \"seed\": %" PRIu64 ", \"ticks\": %" PRIu64
                  ", \"outcome\": \"%s\", \"score\": %d, \"lives\": %d, \"hash\": \"%016" PRIx64
                  "\"}\n",
                  a->descriptor->name, a->rounds, last.seed, last.ticks, outcomes[last.outcome],
                  last.score, last.lives, last.hash);
}

static game_runner runner_for(const game_descriptor *game_to_run, frontend *s, recorder *r)
{
    return (game_runner){game_to_run,     .machine = run_machine(s->args),
                         .recorder = r,   .birds = BIRD_STEP,
                         .frontend = s,   .window = &s->window,
                         .camera.zoom = 1};
}

static void leave(game_runner *a)
{
    sound_close(&a->sound);
    font_close(a->large_font);
    mf_world_destroy(a->game.world);
}

mf_status runner_run(const game_descriptor *game_to_run, frontend *s, mf_error *error)
{
    game_runner a = runner_for(game_to_run, s, &s->recorder);
    mf_status status = run_to_the_end(&a, s, error);
    mf_world *set_aside = s->recorder.world != a.game.world ? s->recorder.world : NULL;
    status = frontend_end(s, status, error);
    if (status == MF_OK)
        print_summary(&a);
    mf_world_destroy(set_aside);
    leave(&a);
    return status;
}

mf_status runner_visit(const game_descriptor *game_to_run, frontend *s, mf_error *error)
{
    recorder idle = {0};
    game_runner a = runner_for(game_to_run, s, &idle);
    mf_status status = run_game(&a, FRONTEND_ENDLESS, error);
    leave(&a);
    if (a.is_closed)
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return status;
}
