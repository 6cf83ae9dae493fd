/* Describes and draws Shooting Bird. */
#include "app/games/runner.h"
#include "app/games/shooting_bird/rules.h"
#include "app/gui/sprites.h"
#include "app/gui/theme.h"

#define FLASH_TICKS 14
#define MAX_AGENTS (1 + BIRD_MAX_COUNT + BIRD_MAX_HAWKS)
#define LEAVES ((SDL_Color){52, 104, 66, 205})
#define BARK ((SDL_Color){96, 70, 46, 255})

/* The color of each level's ground, at the top and at the bottom. */
static const SDL_Color grounds[GAME_LEVELS][2] = {{{20, 38, 44, 255}, {28, 52, 42, 255}},
                                                  {{30, 38, 26, 255}, {46, 50, 26, 255}},
                                                  {{28, 26, 46, 255}, {50, 36, 50, 255}}};

static shooting_bird state;

static mf_status start(const game_runner *r, mf_error *error)
{
    return shooting_bird_start(&state, r->machine, r->level, runner_birds(r), error);
}

static const game_level_title *level_title(int level)
{
    return &bird_levels[level].title;
}

static int usual_birds(int level)
{
    return bird_levels[level].birds;
}

static mf_status step(const game_input *input, mf_error *error)
{
    return shooting_bird_step(&state, input, error);
}

static void draw_trees(game_runner *r)
{
    canvas *c = r->canvas;
    float crown = MEADOW_CROWN * r->camera.zoom;
    for (int t = 0; t < state.level->tree_count; t++) {
        point at = runner_to_window(r, state.level->trees[t]);
        canvas_glow(c, at, crown, faded(LEAVES, 0.45F), LEAVES);
        canvas_ring(c, at, crown, 2, LEAVES);
        canvas_ring(c, at, MEADOW_TRUNK * r->camera.zoom / 2, MEADOW_TRUNK * r->camera.zoom, BARK);
    }
}

static mf_status draw_birds(game_runner *r, mf_error *error)
{
    static mf_agent_state all[MAX_AGENTS];
    uint32_t count = mf_world_read_agents(r->game->world, all, MAX_AGENTS, sizeof *all);
    for (const mf_agent_state *bird = all; bird < all + count; bird++) {
        mf_effect_def effect;
        MF_TRY(mf_group_get_effect(r->game->world, bird->group, bird->emotion, &effect,
                                   sizeof effect, error));
        if (bird->id != r->game->player.id)
            bird_draw(r->canvas, runner_agent_position(r, bird), point_of(bird->direction),
                      (bird->group == state.hawks ? 9.0F : 4.0F) * r->camera.zoom,
                      theme_color(effect.color));
    }
    return MF_OK;
}

static mf_status draw_gun(game_runner *r, mf_error *error)
{
    canvas *c = r->canvas;
    const shooting_bird *s = &state;
    point aim = camera_to_world(r->camera, r->pointer);
    mf_ray_hit hit;
    MF_TRY(shooting_bird_aim(s, (const float[]){aim.x, aim.y}, &hit, error));
    point from = runner_agent_position(r, &r->game->player);
    bool is_ready = s->reload_ticks == 0 && !s->is_covered;
    if (!s->is_covered)
        canvas_line(c, from, runner_to_window(r, hit.position), 1,
                    faded(THEME_ACCENT, is_ready ? 0.4F : 0.12F));
    canvas_ring(c, r->pointer, 7 + (float)s->reload_ticks / 5, 1.5F,
                is_ready ? THEME_ACCENT : THEME_DIM);

    float flash = (float)(s->reload_ticks - BIRD_RELOAD_TICKS + FLASH_TICKS) / FLASH_TICKS;
    if (flash > 0)
        canvas_line(c, runner_to_window(r, s->shot[0]), runner_to_window(r, s->shot[1]), 2.5F,
                    faded(THEME_TEXT, flash));
    if (flash > 0 && s->shot_hit)
        canvas_ring(c, runner_to_window(r, s->shot[1]), 22 * (1.2F - flash), 3,
                    faded(THEME_TEXT, flash));
    point delta = point_sub(r->pointer, from);
    float length = point_length(delta);
    runner_draw_player(r,
                       length > 1 ? (point){delta.x / length, delta.y / length} : (point){0, -1});
    return MF_OK;
}

static mf_status draw(game_runner *r, mf_error *error)
{
    const shooting_bird *s = &state;
    canvas_gradient(r->canvas, (box){0, 0, r->canvas->size.x, r->canvas->size.y},
                    grounds[r->level][0], grounds[r->level][1]);

    /* A crown covers the player, but the birds must not. */
    if (s->is_covered)
        MF_TRY(draw_gun(r, error));
    draw_trees(r);
    MF_TRY(draw_birds(r, error));
    if (!s->is_covered)
        MF_TRY(draw_gun(r, error));
    runner_write_bars(r, formatted("%d of %d shot, %d missed", s->hits, s->quota, s->misses).text,
                      s->is_covered ? "Under a tree you are safe, and cannot shoot."
                                    : "If you miss, run for a tree.");
    return MF_OK;
}

const game_descriptor shooting_bird_descriptor = {
    .name = "shooting-bird",
    .description = "A game: shoot your quota of birds, and do not anger the rest with a miss.",
    .title = "Shooting Bird",
    .story = {"Three flocks tour the land. Shoot your quota.",
              "A hit frightens the birds, but a miss makes them attack.",
              "Hide under a tree until they calm down."},
    .moving = "walk",
    .control = {"Mouse", "aim and shoot"},
    .won = "You have shot your quota.",
    .lost = "The birds have had their revenge.",
    .size = {MEADOW_WIDTH, MEADOW_HEIGHT},
    .lives = BIRD_LIVES,
    .game = &state.game,
    .min_birds = BIRD_MIN_COUNT,
    .max_birds = BIRD_MAX_COUNT,
    .usual_birds = usual_birds,
    .quota = shooting_bird_quota,
    .level_title = level_title,
    .start = start,
    .step = step,
    .draw = draw,
};
