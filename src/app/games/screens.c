/* Draws the panels that cover a game: the start screen, the pause and the end of a round. */
#include "app/games/keys.h"
#include "app/games/runner.h"
#include "app/gui/theme.h"

#define ROW 20.0F
#define MARGIN 12.0F
#define PANEL_WIDTH 490.0F
#define CONTROL_ROWS 3
#define LIST_WIDTH 300.0F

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

static void write_control(game_runner *r, point *at, const char *keys, const char *action)
{
    font_draw(r->font, (point){at->x - 2 * MARGIN, at->y}, FONT_RIGHT, THEME_ACCENT, keys);
    font_draw(r->font, (point){at->x - MARGIN, at->y}, FONT_LEFT, THEME_DIM, action);
    at->y += ROW;
}

/* The keys are named as the player's keyboard names them. */
static void write_controls(game_runner *r, point *at)
{
    const game_descriptor *d = r->descriptor;
    fixed_string keys =
        formatted("Arrows or %c%c%c%c", keys_position_label(SDL_SCANCODE_W),
                  keys_position_label(SDL_SCANCODE_A), keys_position_label(SDL_SCANCODE_S),
                  keys_position_label(SDL_SCANCODE_D));
    write_control(r, at, keys.text, d->moving);
    write_control(r, at, d->control[0], d->control[1]);
    keys = formatted("Space, %c, %c", keys_shortcut_label(SDLK_r), keys_shortcut_label(SDLK_q));
    write_control(r, at, keys.text, "pause, restart, quit");
}

static void write_levels(game_runner *r, point *at)
{
    for (int level = 0; level < GAME_LEVELS; level++) {
        box row = {at->x - LIST_WIDTH / 2, at->y - ROW / 2, LIST_WIDTH, ROW};
        SDL_Color color = level == r->level ? THEME_ACCENT : THEME_DIM;
        if (level == r->level)
            canvas_rounded_box(r->canvas, row, 4, faded(THEME_ACCENT, 0.15F));
        font_draw(r->font, (point){row.x + MARGIN, at->y}, FONT_LEFT, color,
                  formatted("%d   %s", level + 1, r->descriptor->level_title(level)->name).text);
        if (r->best.of_level[level] > 0)
            font_draw(r->font, (point){row.x + row.width - MARGIN, at->y}, FONT_RIGHT, color,
                      formatted("best %d", r->best.of_level[level]).text);
        at->y += ROW;
    }
    at->y += ROW / 4;
    write_row(r, at, THEME_TEXT, r->descriptor->level_title(r->level)->about);
}

static mf_status write_legend(game_runner *r, point *at, mf_error *error)
{
    for (mf_emotion emotion = MF_ANGER; emotion <= MF_JOY; emotion++) {
        MF_TRY(runner_draw_badge(r, (point){at->x - 130, at->y}, emotion, "", error));
        font_draw(r->font, (point){at->x - 75, at->y}, FONT_LEFT, THEME_DIM,
                  r->descriptor->legend[emotion]);
        at->y += ROW;
    }
    at->y += ROW / 2;
    return MF_OK;
}

static mf_status draw_start_screen(game_runner *r, mf_error *error)
{
    const game_descriptor *d = r->descriptor;
    int lines = 0;
    while (d->story[lines])
        lines++;
    float legend = d->legend[MF_ANGER] ? MF_SCORE_COUNT + 0.5F : 0;
    point at = draw_panel(
        r, d->title, legend + (float)(lines + CONTROL_ROWS + GAME_LEVELS + (d->quota != NULL) + 3));
    for (int i = 0; i < lines; i++)
        write_row(r, &at, THEME_TEXT, d->story[i]);
    at.y += ROW / 2;
    write_controls(r, &at);
    at.y += ROW / 2;
    if (legend > 0)
        MF_TRY(write_legend(r, &at, error));
    write_levels(r, &at);
    if (d->quota)
        write_row(r, &at, THEME_TEXT,
                  formatted("%d birds, of which you must shoot %d", runner_birds(r),
                            d->quota(runner_birds(r)))
                      .text);
    write_row(r, &at, THEME_ACCENT, "Press Enter to start, or 1, 2 or 3 to choose a level");
    return MF_OK;
}

static void draw_end_screen(game_runner *r)
{
    bool has_won = r->game->outcome == GAME_WON;
    int seconds = (int)(mf_world_tick(r->game->world) / GAME_TICKS_PER_SECOND);
    point at = draw_panel(r, has_won ? "You win" : "Game over", 3);
    write_row(r, &at, THEME_TEXT, has_won ? r->descriptor->won : r->descriptor->lost);
    write_row(r, &at, THEME_DIM,
              formatted("Score %d, in %d seconds%s", r->game->score, seconds,
                        r->is_new_best ? ": a new best" : "")
                  .text);
    int next = game_next_level(r->game);
    fixed_string enter =
        next == r->level ? formatted("to play again") : formatted("for level %d", next + 1);
    write_row(r, &at, THEME_ACCENT,
              formatted("Enter %s, Esc for the start screen, %c to quit", enter.text,
                        keys_shortcut_label(SDLK_q))
                  .text);
}

mf_status runner_draw_screen(game_runner *r, mf_error *error)
{
    if (!r->is_started)
        return draw_start_screen(r, error);
    if (r->game->outcome != GAME_PLAYING) {
        draw_end_screen(r);
    } else if (r->is_paused) {
        point at = draw_panel(r, "Paused", 1);
        write_row(r, &at, THEME_ACCENT, "Space to go on, or 1, 2 or 3 for another level");
    }
    return MF_OK;
}
