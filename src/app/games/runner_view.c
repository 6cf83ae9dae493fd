/* Draws what both games share: the bars, the player, and the screens before and after a round. */
#include "app/games/runner.h"
#include "app/gui/sprites.h"
#include "app/gui/theme.h"

#define ROW 20.0F
#define MARGIN 12.0F
#define PANEL_WIDTH 470.0F
#define FIGURE_RADIUS 8.0F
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

void runner_draw_player(game_runner *r, point facing)
{
    bool blinks = r->game->safe_ticks / 6 % 2;
    runner_draw_figure(r, &r->game->player, facing, blinks ? LIFE : THEME_GOAL);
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
    font_draw(r->font, (point){size.x - MARGIN, RUNNER_BAR / 2}, FONT_RIGHT, THEME_TEXT,
              formatted("score %d", r->game->score).text);
}

/* Draws a panel with a title and room for `rows` rows, and returns the middle of the first row. */
static point draw_panel(game_runner *r, const char *title, float rows)
{
    point size = r->canvas->size;
    float height = (rows + 4) * ROW;
    box panel = {(size.x - PANEL_WIDTH) / 2, (size.y - height) / 2, PANEL_WIDTH, height};
    canvas_rounded_box(r->canvas, panel, 10, THEME_POPUP);
    font_draw(r->large_font, (point){size.x / 2, panel.y + 1.8F * ROW}, FONT_CENTER, THEME_TEXT,
              title);
    return (point){size.x / 2, panel.y + 3.8F * ROW};
}

static void write_row(game_runner *r, point *at, SDL_Color color, const char *text)
{
    font_draw(r->font, *at, FONT_CENTER, color, text);
    at->y += ROW;
}

static void draw_start_screen(game_runner *r)
{
    const game_descriptor *d = r->descriptor;
    int lines = 0;
    int controls = 0;
    while (d->story[lines])
        lines++;
    while (d->controls[controls][0])
        controls++;
    point at = draw_panel(r, d->title, (float)(lines + controls + (d->quota != NULL) + 2));
    for (int i = 0; i < lines; i++)
        write_row(r, &at, THEME_TEXT, d->story[i]);
    at.y += ROW / 2;
    for (int i = 0; i < controls; i++) {
        const char *const *control = d->controls[i];
        font_draw(r->font, (point){at.x - 2 * MARGIN, at.y}, FONT_RIGHT, THEME_ACCENT, control[0]);
        font_draw(r->font, (point){at.x - MARGIN, at.y}, FONT_LEFT, THEME_DIM, control[1]);
        at.y += ROW;
    }
    at.y += ROW / 2;
    if (d->quota)
        write_row(
            r, &at, THEME_TEXT,
            formatted("%d birds, of which you must shoot %d", r->birds, d->quota(r->birds)).text);
    write_row(r, &at, THEME_ACCENT, "Press Enter to start");
}

static void draw_end_screen(game_runner *r)
{
    bool has_won = r->game->outcome == GAME_WON;
    int seconds = (int)(mf_world_tick(r->game->world) / GAME_TICKS_PER_SECOND);
    point at = draw_panel(r, has_won ? "You win" : "Game over", 3);
    write_row(r, &at, THEME_TEXT, has_won ? r->descriptor->won : r->descriptor->lost);
    write_row(r, &at, THEME_DIM,
              formatted("Score %d, in %d seconds", r->game->score, seconds).text);
    write_row(r, &at, THEME_ACCENT, "Enter to play again, Esc for the start screen, Q to quit");
}

static void draw_error(game_runner *r)
{
    point at = {r->canvas->size.x / 2, r->canvas->size.y - RUNNER_BAR - ROW};
    float width = font_width(r->font, r->last_error.message) + 2 * MARGIN;
    canvas_rounded_box(r->canvas, (box){at.x - width / 2, at.y - ROW / 2, width, ROW}, 4,
                       THEME_POPUP);
    write_row(r, &at, THEME_ERROR, r->last_error.message);
}

mf_status runner_draw(game_runner *r, mf_error *error)
{
    canvas *c = r->canvas;
    const float *size = r->descriptor->size;
    window_measure(&r->frontend->window);
    camera fit = camera_fitting(size, (point){c->size.x, c->size.y - 2 * RUNNER_BAR});
    fit.origin.y += RUNNER_BAR;
    r->camera = fit;
    canvas_clear(c, THEME_FRAME);
    canvas_clip(c, &(box){fit.origin.x, fit.origin.y, size[0] * fit.zoom, size[1] * fit.zoom});
    MF_TRY(r->descriptor->draw(r, error));
    if (!r->is_started) {
        draw_start_screen(r);
    } else if (r->game->outcome != GAME_PLAYING) {
        draw_end_screen(r);
    } else if (r->is_paused) {
        point at = draw_panel(r, "Paused", 1);
        write_row(r, &at, THEME_ACCENT, "Space to go on");
    }
    if (r->last_error.status != MF_OK)
        draw_error(r);
    canvas_flush(c);
    return MF_OK;
}
