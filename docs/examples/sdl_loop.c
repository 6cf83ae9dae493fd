/* A game's own loop: fixed ticks under any frame rate, and a click that frightens the flock. An
 * argument ends it after so many ticks. */
#include <SDL.h>
#include <moodflock/moodflock.h>

enum { BIRDS = 300 };

static void draw(SDL_Renderer *renderer, const mf_world *world, float until_step)
{
    mf_pose poses[BIRDS];
    SDL_SetRenderDrawColor(renderer, 20, 25, 45, 255);
    SDL_RenderClear(renderer);
    for (uint32_t i = mf_world_read_poses(world, poses, BIRDS, sizeof *poses); i-- > 0;) {
        float x = poses[i].position[0] - poses[i].velocity[0] * until_step;
        float y = poses[i].position[1] - poses[i].velocity[1] * until_step;
        SDL_SetRenderDrawColor(renderer, poses[i].emotion == MF_FEAR ? 60 : 240, 240, 160, 255);
        SDL_RenderDrawLineF(renderer, x, y, x - 9 * poses[i].direction[0],
                            y - 9 * poses[i].direction[1]);
    }
    SDL_RenderPresent(renderer);
}

int main(int argc, char **argv)
{
    mf_world_def settings;
    mf_group_def birds;
    mf_spawn_def flock;
    mf_stimulus_def shot;
    mf_world_def_init(&settings, sizeof settings);
    mf_group_def_init(&birds, sizeof birds);
    mf_spawn_def_init(&flock, sizeof flock);
    mf_stimulus_def_init(&shot, sizeof shot);
    settings.score_mode = MF_SCORES_DYNAMIC;
    flock.count = BIRDS;

    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    mf_world *world = NULL;
    mf_error error = {.message = ""};
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    bool failed = SDL_Init(SDL_INIT_VIDEO) ||
                  SDL_CreateWindowAndRenderer(800, 600, 0, &window, &renderer) ||
                  mf_world_create(&settings, &world, &error) ||
                  mf_group_add(world, &birds, &flock.group, &error) ||
                  mf_agent_spawn(world, &flock, NULL, &error);

    uint64_t last_tick = argc > 1 ? SDL_strtoull(argv[1], NULL, 10) : UINT64_MAX;
    float until_step = 0;
    for (Uint64 before = SDL_GetTicks64(); !failed && mf_world_tick(world) < last_tick;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            last_tick = event.type == SDL_QUIT ? 0 : last_tick;
            if (event.type != SDL_MOUSEBUTTONDOWN)
                continue;
            shot.position[0] = (float)event.button.x;
            shot.position[1] = (float)event.button.y;
            failed = mf_world_stimulate(world, &shot, &error);
        }
        Uint64 now = SDL_GetTicks64();
        until_step -= (float)SDL_min(now - before, 100) / 1000;
        before = now;
        while (until_step < 0 && !failed) {
            failed = mf_world_step(world, &error);
            until_step += 1 / settings.tick_rate;
        }
        draw(renderer, world, until_step);
    }
    if (failed)
        SDL_Log("%s", error.message[0] ? error.message : SDL_GetError());
    mf_world_destroy(world);
    SDL_Quit();
    return failed;
}
