/* Draws what both games share: the frame, the bars and the player. */
#include "app/games/runner.h"
#include "app/gui/sprites.h"
#include "app/gui/theme.h"

#define ROW 20.0F
#define MARGIN 12.0F
#define FIGURE_RADIUS 8.0F
#define BADGE_HEIGHT 16.0F
#define PULSE_TICKS 18
#define LIFE ((SDL_Color){240, 65, 75, 255})

point runner_to_window(const game_runner *r, const float at[2])
{
    return camera_to_window(r->camera, point_of(at));
}

point runner_agent_position(const game_runner *r, const mf_agent_state *agent)
{
    float back =
        r->frontend->window.handle ? (float)(1 - r->timestep.fraction) / GAME_TICKS_PER_SECOND : 0;
    point at = point_mul_add(point_of(agent->position), point_of(agent->velocity), -back);
    return camera_to_window(r->camera, at);
}

/* Draws a person seen from above: the shoulders, the head, and a hand held out. */
void runner_draw_figure(game_runner *r, const mf_agent_state *agent, point facing, SDL_Color color)
{
    canvas *c = r->canvas;
    point at = runner_agent_position(r, agent);
    float size = FIGURE_RADIUS * r->camera.zoom;
    SDL_Color dark = theme_blend(color, THEME_FRAME, 0.4F);
    canvas_line(c, local_point(at, facing, 0, 0.6F * size),
                local_point(at, facing, 1.9F * size, 0.15F * size), 0.4F * size, dark);
    canvas_disc(c, local_point(at, facing, 0, 0.6F * size), 0.55F * size, dark);
    canvas_disc(c, local_point(at, facing, 0, -0.6F * size), 0.55F * size, dark);
    canvas_disc(c, at, 0.72F * size, color);
}

/* The player's color tells its side, so a hurt player keeps it, and gets a pulsing ring. */
void runner_draw_player(game_runner *r, point facing)
{
    runner_draw_figure(r, &r->game->player, facing, THEME_GOAL);
    if (r->game->safe_ticks == 0)
        return;
    float pulse = (float)(r->game->safe_ticks % PULSE_TICKS) / PULSE_TICKS;
    canvas_ring(r->canvas, runner_agent_position(r, &r->game->player),
                (2.6F - 1.2F * pulse) * FIGURE_RADIUS * r->camera.zoom, 2.5F,
                faded(THEME_GOAL, 0.4F + 0.6F * pulse));
}

mf_status runner_draw_badge(game_runner *r, point at, mf_emotion emotion, const char *sign,
                            mf_error *error)
{
    static const char *const words[MF_EMOTION_COUNT] = {"calm", "angry", "distressed", "afraid",
                                                        "joyful"};
    mf_effect_def effect;
    MF_TRY(mf_group_get_effect(r->game->world, r->game->player.group, emotion, &effect,
                               sizeof effect, error));
    fixed_string text = formatted("%s%s", words[emotion], sign);
    float width = font_width(r->font, text.text) + BADGE_HEIGHT + 7;
    box area = {
        clamp(at.x - width / 2, 0, r->canvas->size.x - width),
        clamp(at.y - BADGE_HEIGHT / 2, RUNNER_BAR, r->canvas->size.y - RUNNER_BAR - BADGE_HEIGHT),
        width, BADGE_HEIGHT};
    float middle = area.y + BADGE_HEIGHT / 2;
    SDL_Color ink = emotion == MF_FEAR ? THEME_FRAME : (SDL_Color){255, 255, 255, 255};
    canvas_rounded_box(r->canvas, area, 6, theme_color(effect.color));
    mark_draw(r->canvas, (point){area.x + BADGE_HEIGHT / 2 + 1, middle}, emotion, ink);
    font_draw(r->font, (point){area.x + BADGE_HEIGHT + 1, middle}, FONT_LEFT, ink, text.text);
    return MF_OK;
}

void runner_write_bars(game_runner *r, const char *top, const char *bottom)
{
    canvas *c = r->canvas;
    point size = r->canvas->size;
    canvas_clip(c, NULL);
    font_draw(r->font, (point){size.x / 2, RUNNER_BAR / 2}, FONT_CENTER, THEME_ACCENT, top);
    font_draw(r->font, (point){size.x / 2, size.y - RUNNER_BAR / 2}, FONT_CENTER, THEME_TEXT,
              bottom);
    for (int life = 0; life < r->descriptor->lives; life++)
        canvas_disc(c, (point){MARGIN + 6 + 16 * (float)life, RUNNER_BAR / 2}, 6,
                    life < r->game->lives ? LIFE : faded(THEME_DIM, 0.3F));
    font_draw(r->font, (point){2 * MARGIN + 16 * (float)r->descriptor->lives, RUNNER_BAR / 2},
              FONT_LEFT, THEME_DIM, formatted("level %d", r->level + 1).text);
    point at = {size.x - MARGIN, RUNNER_BAR / 2};
    at.x -= MARGIN + font_draw(r->font, at, FONT_RIGHT, THEME_TEXT,
                               formatted("score %d", r->game->score).text);
    if (r->best.of_level[r->level] > 0)
        font_draw(r->font, at, FONT_RIGHT, THEME_DIM,
                  formatted("best %d", r->best.of_level[r->level]).text);
}

static void draw_error(game_runner *r, const char *message)
{
    point at = {r->canvas->size.x / 2, r->canvas->size.y - RUNNER_BAR - ROW};
    float width = font_width(r->font, message) + 2 * MARGIN;
    canvas_rounded_box(r->canvas, (box){at.x - width / 2, at.y - ROW / 2, width, ROW}, 4,
                       THEME_POPUP);
    font_draw(r->font, at, FONT_CENTER, THEME_ERROR, message);
}

mf_status runner_draw(game_runner *r, mf_error *error)
{
    canvas *c = r->canvas;
    const float *size = r->descriptor->size;
    window_measure(&r->frontend->window, 1);
    camera fit = camera_fitting(size, (point){c->size.x, c->size.y - 2 * RUNNER_BAR});
    fit.origin.y += RUNNER_BAR;
    r->camera = fit;
    canvas_clear(c, THEME_FRAME);
    canvas_clip(c, &(box){fit.origin.x, fit.origin.y, size[0] * fit.zoom, size[1] * fit.zoom});
    MF_TRY(r->descriptor->draw(r, error));
    MF_TRY(runner_draw_screen(r, error));
    if (r->last_error.status != MF_OK)
        draw_error(r, r->last_error.message);
    else if (r->best.error.status != MF_OK && (!r->is_started || r->is_scored))
        draw_error(r, formatted("The best score was not saved: %s", r->best.error.message).text);
    canvas_flush(c);
    return MF_OK;
}
