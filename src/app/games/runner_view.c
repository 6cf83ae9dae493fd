/* Draws what both games have: the bars, the player, and the screens before and after a round. */
#include "app/games/runner.h"
#include "app/gui/bird.h"
#include "app/gui/theme.h"
#include "base/error.h"

#include <math.h>

#define ROW 20.0F
#define MARGIN 12.0F
#define PANEL_WIDTH 470.0F
#define FIGURE_RADIUS 8.0F
#define LIFE ((SDL_Color){240, 65, 75, 255})

point runner_to_window(const game_runner *a, const float at[2])
{
    return camera_to_window(a->camera, (point){at[0], at[1]});
}

point runner_agent_position(const game_runner *a, const mf_agent_state *agent)
{
    float back = a->window->handle ? (float)(1 - a->timestep.fraction) / GAME_TICKS_PER_SECOND : 0;
    return runner_to_window(a, (const float[]){agent->position[0] - agent->velocity[0] * back,
                                               agent->position[1] - agent->velocity[1] * back});
}

/* Seen from above: shoulders, a head, and a hand held out. */
void runner_draw_figure(game_runner *a, const mf_agent_state *agent, point facing, SDL_Color color)
{
    canvas *c = &a->window->canvas;
    point at = runner_agent_position(a, agent);
    float size = FIGURE_RADIUS * a->camera.zoom;
    SDL_Color dark = theme_blend(color, THEME_FRAME, 0.4F);
    canvas_line(c, local_point(at, facing, 0, 0.6F * size),
                local_point(at, facing, 1.9F * size, 0.15F * size), 0.4F * size, dark);
    canvas_disc(c, local_point(at, facing, 0, 0.6F * size), 0.55F * size, dark);
    canvas_disc(c, local_point(at, facing, 0, -0.6F * size), 0.55F * size, dark);
    canvas_disc(c, at, 0.72F * size, color);
}

void runner_draw_player(game_runner *a, point facing)
{
    bool blinks = a->game.safe_ticks / 6 % 2;
    runner_draw_figure(a, &a->game.player, facing, blinks ? LIFE : THEME_GOAL);
}

void runner_write_bars(game_runner *a, const char *top, const char *bottom)
{
    canvas *c = &a->window->canvas;
    point size = a->window->size;
    canvas_clip(c, NULL);
    font_draw(a->font, c, (point){size.x / 2, RUNNER_BAR / 2}, FONT_CENTER, THEME_ACCENT, top);
    font_draw(a->font, c, (point){size.x / 2, size.y - RUNNER_BAR / 2}, FONT_CENTER, THEME_TEXT,
              bottom);
    for (int life = 0; life < a->descriptor->lives; life++)
        canvas_disc(c, (point){MARGIN + 6 + 16 * (float)life, RUNNER_BAR / 2}, 6,
                    life < a->game.lives ? LIFE : faded(THEME_DIM, 0.3F));
    char score[24];
    (void)snprintf(score, sizeof score, "score %d", a->game.score);
    font_draw(a->font, c, (point){size.x - MARGIN, RUNNER_BAR / 2}, FONT_RIGHT, THEME_TEXT, score);
}

/* Returns the middle of the first of so many rows under the title. */
static point draw_panel(game_runner *a, const char *title, float rows)
{
    point size = a->window->size;
    float height = (rows + 4) * ROW;
    box panel = {(size.x - PANEL_WIDTH) / 2, (size.y - height) / 2, PANEL_WIDTH, height};
    canvas_rounded_box(&a->window->canvas, panel, 10, THEME_POPUP);
    font_draw(a->large_font, &a->window->canvas, (point){size.x / 2, panel.y + 1.8F * ROW},
              FONT_CENTER, THEME_TEXT, title);
    return (point){size.x / 2, panel.y + 3.8F * ROW};
}

static void write_row(game_runner *a, point *at, SDL_Color color, const char *text)
{
    font_draw(a->font, &a->window->canvas, *at, FONT_CENTER, color, text);
    at->y += ROW;
}

static void draw_start_screen(game_runner *a)
{
    const game_descriptor *cab = a->descriptor;
    int lines = 0;
    int controls = 0;
    while (cab->story[lines])
        lines++;
    while (cab->controls[controls][0])
        controls++;
    point at = draw_panel(a, cab->title, (float)(lines + controls + cab->has_birds + 2));
    for (int i = 0; i < lines; i++)
        write_row(a, &at, THEME_TEXT, cab->story[i]);
    at.y += ROW / 2;
    for (int i = 0; i < controls; i++) {
        font_draw(a->font, &a->window->canvas, (point){at.x - 2 * MARGIN, at.y}, FONT_RIGHT,
                  THEME_ACCENT, cab->controls[i][0]);
        font_draw(a->font, &a->window->canvas, (point){at.x - MARGIN, at.y}, FONT_LEFT, THEME_DIM,
                  cab->controls[i][1]);
        at.y += ROW;
    }
    at.y += ROW / 2;
    char choice[80];
    (void)snprintf(choice, sizeof choice, "%d birds, of which you must shoot %d", a->birds,
                   shooting_bird_quota(a->birds));
    if (cab->has_birds)
        write_row(a, &at, THEME_TEXT, choice);
    write_row(a, &at, THEME_ACCENT, "Press Enter to start");
}

static void draw_end_screen(game_runner *a)
{
    bool has_won = a->game.outcome == GAME_WON;
    char result[80];
    (void)snprintf(result, sizeof result, "Score %d, in %d seconds", a->game.score,
                   (int)(mf_world_tick(a->game.world) / GAME_TICKS_PER_SECOND));
    point at = draw_panel(a, has_won ? "You win" : "Game over", 3);
    write_row(a, &at, THEME_TEXT, has_won ? a->descriptor->won : a->descriptor->lost);
    write_row(a, &at, THEME_DIM, result);
    write_row(a, &at, THEME_ACCENT, "Enter to play again, Esc for the start screen, Q to quit");
}

static void draw_error(game_runner *a)
{
    canvas *c = &a->window->canvas;
    point at = {a->window->size.x / 2, a->window->size.y - RUNNER_BAR - ROW};
    float width = font_width(a->font, c, a->last_error.message) + 2 * MARGIN;
    canvas_rounded_box(c, (box){at.x - width / 2, at.y - ROW / 2, width, ROW}, 4, THEME_POPUP);
    write_row(a, &at, THEME_ERROR, a->last_error.message);
}

mf_status runner_draw(game_runner *a, mf_error *error)
{
    canvas *c = &a->window->canvas;
    window_measure(a->window);
    a->camera = camera_fitting(a->descriptor->size,
                               (point){a->window->size.x, a->window->size.y - 2 * RUNNER_BAR});
    a->camera.origin.y += RUNNER_BAR;
    SDL_Color frame = THEME_FRAME;
    SDL_SetRenderDrawColor(c->renderer, frame.r, frame.g, frame.b, frame.a);
    SDL_RenderClear(c->renderer);
    canvas_clip(c, &(box){a->camera.origin.x, a->camera.origin.y,
                          a->descriptor->size[0] * a->camera.zoom,
                          a->descriptor->size[1] * a->camera.zoom});
    MF_TRY(a->descriptor->draw(a, error));
    if (!a->is_started) {
        draw_start_screen(a);
    } else if (a->game.outcome != GAME_PLAYING) {
        draw_end_screen(a);
    } else if (a->is_paused) {
        point at = draw_panel(a, "Paused", 1);
        write_row(a, &at, THEME_ACCENT, "Space to go on");
    }
    if (a->last_error.status != MF_OK)
        draw_error(a);
    canvas_flush(c);
    return MF_OK;
}
