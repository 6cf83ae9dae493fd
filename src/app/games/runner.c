/* Runs a game: its start screen, its rounds, and the keys and the mouse. */
#include "app/games/runner.h"

#include "app/games/keys.h"
#include "app/games/sound.h"
#include "base/system.h"
#include "cli/run.h"

#include <inttypes.h>

#define LARGE_TEXT 28.0F

const game_descriptor *const game_descriptors[] = {&shooting_bird_descriptor,
                                                   &left_alone_descriptor, NULL};

const game_descriptor *game_descriptor_find(const char *name)
{
    for (size_t i = 0; name && game_descriptors[i]; i++)
        if (strcmp(game_descriptors[i]->name, name) == 0)
            return game_descriptors[i];
    return NULL;
}

int runner_birds(const game_runner *r)
{
    return r->birds > 0 ? r->birds : r->descriptor->usual_birds(r->level);
}

static fixed_string summarize(const game_runner *r)
{
    static const char *const outcomes[] = {"playing", "won", "lost"};
    const game *g = r->game;
    return formatted("{\"game\": \"%s\", \"rounds\": %d, \"seed\": %" PRIu64 ", \"ticks\": %" PRIu64
                     ", \"level\": %d, \"outcome\": \"%s\", \"score\": %d, \"lives\": %d, "
                     "\"hash\": \"%016" PRIx64 "\"}",
                     r->descriptor->name, r->rounds, r->machine.seed, mf_world_tick(g->world),
                     g->level + 1, outcomes[g->outcome], g->score, g->lives,
                     mf_world_hash(g->world));
}

/* Offers a round's score once, as the round ends or is left. A round with a number of birds of the
 * player's own choosing cannot be compared with the others. */
static void keep_score(game_runner *r)
{
    if (!r->is_started || r->is_scored || r->birds > 0)
        return;
    r->is_scored = true;
    r->is_new_best = best_scores_offer(&r->best, r->game->level, r->game->score);
}

/* Creates the next round's world, which also shows behind the start screen. The world that is being
 * recorded stays alive until that round starts. */
static mf_status prepare_round(game_runner *r, mf_error *error)
{
    keep_score(r);
    if (r->is_started) {
        r->summary = summarize(r);
        r->machine.seed++;
    }
    if (r->game->world != r->recorder->world)
        mf_world_destroy(r->game->world);
    r->game->world = NULL;
    r->is_started = r->is_paused = r->is_held = r->was_clicked = false;
    r->is_scored = r->is_new_best = false;
    return r->descriptor->start(r, error);
}

/* Starts the recording with the first round, and adds each later round to it. */
static mf_status record_round(game_runner *r, mf_error *error)
{
    if (r->rounds == 0 && r->recorder == &r->frontend->recorder)
        return frontend_start_recording(r->frontend, r->game->world, error);
    mf_world *recorded = r->recorder->world;
    MF_TRY(recorder_continue_with(r->recorder, r->game->world, error));
    mf_world_destroy(r->recorder->world ? r->game->world : recorded);
    if (r->recorder->world)
        r->game->world = recorded;
    return MF_OK;
}

static mf_status start_round(game_runner *r, mf_error *error)
{
    if (r->is_started)
        MF_TRY(prepare_round(r, error));
    MF_TRY(record_round(r, error));
    r->is_started = true;
    r->rounds++;
    return MF_OK;
}

/* Shows the start screen of a level. */
static mf_status choose_level(game_runner *r, int level, mf_error *error)
{
    r->level = level;
    return prepare_round(r, error);
}

static bool is_running(const game_runner *r)
{
    return r->is_started && !r->is_paused && r->game->outcome == GAME_PLAYING;
}

static mf_status press_key(game_runner *r, SDL_Keycode key, mf_error *error)
{
    bool is_playing = r->is_started && r->game->outcome == GAME_PLAYING;
    bool confirms = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (confirms && game_next_level(r->game) != r->level)
        return choose_level(r, game_next_level(r->game), error);
    if (key == SDLK_r || (confirms && !is_playing))
        return start_round(r, error);
    if (!is_running(r) && key >= SDLK_1 && key <= SDLK_3)
        return choose_level(r, key - SDLK_1, error);
    if (key == SDLK_ESCAPE && r->is_started)
        return prepare_round(r, error);
    r->is_paused ^= is_playing && (key == SDLK_p || key == SDLK_SPACE);
    r->is_quitting |= key == SDLK_q || key == SDLK_ESCAPE;
    return MF_OK;
}

static mf_status handle(game_runner *r, const SDL_Event *event, mf_error *error)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        r->creeps = event->key.keysym.mod & KMOD_SHIFT;
        if (arrows_take(&r->arrows, &event->key, true) || event->type == SDL_KEYUP ||
            event->key.repeat)
            return MF_OK;
        return press_key(r, keys_translate(event->key.keysym), error);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        r->pointer = (point){(float)event->button.x, (float)event->button.y};
        r->is_held = event->type == SDL_MOUSEBUTTONDOWN &&
                     event->button.button == SDL_BUTTON_LEFT && r->is_started && !r->is_paused;
        r->was_clicked |= r->is_held;
        return MF_OK;
    case SDL_MOUSEMOTION:
        r->pointer = (point){(float)event->motion.x, (float)event->motion.y};
        return MF_OK;
    default:
        r->is_closed |= event->type == SDL_QUIT;
        r->is_quitting |= r->is_closed;
        return MF_OK;
    }
}

static mf_status advance(game_runner *r, uint64_t ticks, uint64_t last_tick, mf_error *error)
{
    for (; ticks > 0 && is_running(r) && mf_world_tick(r->game->world) < last_tick; ticks--) {
        point move = arrows_direction(r->arrows);
        point aim = camera_to_world(r->camera, r->pointer);
        game_input input = {
            {move.x, move.y}, {aim.x, aim.y}, r->is_held || r->was_clicked, r->creeps};
        r->was_clicked = false;
        MF_TRY(recorder_make_room(r->recorder, 0, error));
        MF_TRY(r->descriptor->step(&input, error));
        r->frontend->gif_seconds += 1.0 / GAME_TICKS_PER_SECOND;
    }
    if (r->game->outcome != GAME_PLAYING)
        keep_score(r);
    sound_play(r->game->cues);
    r->game->cues = 0;
    r->is_quitting |= mf_world_tick(r->game->world) >= last_tick;
    return MF_OK;
}

static mf_status run_in_window(game_runner *r, uint64_t last_tick, mf_error *error)
{
    sound_open();
    double last_frame = mf_seconds();
    while (!r->is_quitting && !frontend_must_stop(r->frontend)) {
        (void)frontend_check_recording(r->frontend, &r->last_error);
        MF_TRY(runner_draw(r, error));
        bool was_running = is_running(r);
        (void)frontend_take_frame(r->frontend, &r->last_error);
        window_show(&r->frontend->window, last_frame);
        while (!was_running && !SDL_WaitEventTimeout(NULL, FRONTEND_WATCH_MILLISECONDS) &&
               !frontend_must_stop(r->frontend))
            continue;
        for (SDL_Event event; SDL_PollEvent(&event);)
            MF_TRY(handle(r, &event, error));
        double now = mf_seconds();
        uint32_t ticks = timestep_advance(&r->timestep, was_running ? now - last_frame : 0,
                                          GAME_TICKS_PER_SECOND);
        last_frame = now;
        MF_TRY(advance(r, ticks, last_tick, error));
    }
    return MF_OK;
}

static void read_flags(game_runner *r, const cli *args)
{
    static const char *const scene_flags[] = {"set",     "predictor", "load",   "replay", "show",
                                              "inspect", "history",   "timing", "agents"};
    const game_descriptor *d = r->descriptor;
    size_t refused =
        MF_COUNT_OF(scene_flags) - (d->quota != NULL); /* the last flag sets the birds */
    for (size_t i = 0; i < refused; i++)
        if (cli_text(args, scene_flags[i]))
            cli_bad_usage(args, "--%s is for scenes, and %s is a game", scene_flags[i], d->name);
    r->machine.seed = cli_whole(args, "seed", 0, INT64_MAX, 1);
    r->birds = (int)cli_whole(args, "agents", (uint64_t)d->min_birds, (uint64_t)d->max_birds, 0);
}

/* Nobody can press a key offscreen, so a run of one tick or more skips the start screen. */
static mf_status run_offscreen(game_runner *r, uint64_t last_tick, mf_error *error)
{
    if (last_tick > 0)
        MF_TRY(start_round(r, error));
    while (is_running(r) && !r->is_quitting && !frontend_must_stop(r->frontend)) {
        if (frontend_wants_frame(r->frontend))
            MF_TRY(runner_draw(r, error));
        MF_TRY(frontend_take_frame(r->frontend, error));
        MF_TRY(advance(r, 1, last_tick, error));
    }
    return MF_OK;
}

static mf_status run_game(game_runner *r, uint64_t last_tick, mf_error *error)
{
    r->canvas = &r->frontend->window.canvas;
    r->font = r->frontend->font;
    r->camera.zoom = 1;
    if (!r->frontend->is_offscreen && r->birds == 0)
        best_scores_load(&r->best, r->descriptor->name);
    const char *font_path = cli_text(r->frontend->args, "font");
    MF_TRY(prepare_round(r, error));
    MF_TRY(font_open(font_path, LARGE_TEXT, r->canvas, &r->large_font, error));
    r->pointer = (point){r->canvas->size.x / 2, r->canvas->size.y / 2};
    return r->frontend->is_offscreen ? run_offscreen(r, last_tick, error)
                                     : run_in_window(r, last_tick, error);
}

static mf_status run_to_the_end(game_runner *r, frontend *f, mf_error *error)
{
    read_flags(r, f->args);
    MF_TRY(frontend_open(f, error));
    MF_TRY(run_game(r, f->ticks, error));
    if (r->rounds == 0)
        MF_TRY(record_round(r, error));
    return frontend_has_pictures(f) ? runner_draw(r, error) : MF_OK;
}

static void leave(game_runner *r)
{
    keep_score(r);
    if (r->best.error.status != MF_OK)
        cli_note(r->frontend->args, "the best score was not saved: %s", r->best.error.message);
    sound_close();
    font_close(r->large_font);
    mf_world_destroy(r->game->world);
    r->game->world = NULL;
}

mf_status runner_run(const game_descriptor *descriptor, frontend *f, mf_error *error)
{
    game_runner r = {descriptor, descriptor->game, f, run_machine(f->args),
                     .recorder = &f->recorder};
    mf_status status = run_to_the_end(&r, f, error);
    mf_world *set_aside = f->recorder.world != r.game->world ? f->recorder.world : NULL;
    status = frontend_end(f, status, error);
    if (status == MF_OK)
        (void)fprintf(f->summary_file, "%s\n",
                      (r.is_started || r.rounds == 0 ? summarize(&r) : r.summary).text);
    mf_world_destroy(set_aside);
    leave(&r);
    return status;
}

mf_status runner_visit(const game_descriptor *descriptor, frontend *f, mf_error *error)
{
    recorder idle = {0};
    game_runner r = {descriptor, descriptor->game, f, run_machine(f->args), .recorder = &idle};
    mf_status status = run_game(&r, FRONTEND_ENDLESS, error);
    leave(&r);
    if (r.is_closed)
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return status;
}
