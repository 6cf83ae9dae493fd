/* Draws the legend, the hints, the messages and a summary of how emotions are decided. */
#include "app/workbench/panels/readouts.h"

#include "app/gui/sprites.h"
#include "app/workbench/render/world.h"

#include <inttypes.h>

#define GAP 12.0F

/* Where the names would not all fit, each is only a hint. */
static void draw_legend(const view *v, box *row)
{
    uint32_t counts[MF_LAST_OWN_EMOTION + 1] = {0};
    for (uint32_t i = 0; i < v->sim->pose_count; i++)
        counts[v->sim->poses[i].emotion]++;
    float icon = v->shows[SHOW_MARKS] ? 32 : 19;
    float number = font_width(v->ui->font, formatted("%u", v->sim->pose_count).text) + GAP / 2;
    float needed = 0;
    for (uint32_t state = 0; state < sim_state_count(v->sim); state++)
        needed += icon + font_width(v->ui->font, sim_emotion_name(v->sim, sim_state_at(state))) +
                  4 + number;
    bool has_names = needed <= row->width;
    for (uint32_t state = 0; state < sim_state_count(v->sim) && row->width >= icon + number;
         state++) {
        mf_emotion e = sim_state_at(state);
        SDL_Color ink = counts[e] ? THEME_TEXT : THEME_DIM;
        box place = ui_cut_left(row, icon);
        bird_draw(v->canvas, (point){place.x + 7, box_center(place).y}, (point){1, 0}, 3.4F,
                  view_color(v, 0, e));
        if (v->shows[SHOW_MARKS])
            mark_draw(v->canvas, (point){place.x + 23, box_center(place).y}, e, THEME_TEXT);
        if (has_names)
            ui_cut_left(row, ui_text(v->ui, *row, FONT_LEFT, ink, sim_emotion_name(v->sim, e)) + 4);
        else
            ui_explain(v->ui, place, sim_emotion_name(v->sim, e));
        ui_text(v->ui, ui_cut_left(row, number), FONT_LEFT, ink, formatted("%u", counts[e]).text);
    }
}

/* Draws as many pairs as fit, from the first on, against the right end of a row. */
static void draw_pairs(ui *u, box row, const char *const pairs[][2], size_t count, SDL_Color first,
                       SDL_Color second)
{
    float width = 0;
    size_t fitting = 0;
    for (; fitting < count; fitting++) {
        float more = GAP + font_width(u->font, pairs[fitting][0]) + 4 +
                     font_width(u->font, pairs[fitting][1]);
        if (width + more > row.width)
            break;
        width += more;
    }
    row = ui_cut_right(&row, width);
    for (size_t i = 0; i < fitting; i++) {
        ui_cut_left(&row, GAP);
        ui_cut_left(&row, ui_text(u, row, FONT_LEFT, first, pairs[i][0]) + 4);
        ui_cut_left(&row, ui_text(u, row, FONT_LEFT, second, pairs[i][1]));
    }
}

static const char *shared_predictor(const simulation *sim)
{
    for (mf_group_id g = 1; g < mf_world_group_count(sim->world); g++)
        if (strcmp(sim_predictor_name(sim, g), sim_predictor_name(sim, 0)) != 0)
            return "each group's";
    return sim_predictor_name(sim, 0);
}

/* Says what changes the scores next: a click if they are dynamic, or a timer if random. */
static fixed_string score_source(const simulation *sim)
{
    if (sim->settings.score_mode != MF_SCORES_RANDOM)
        return formatted("%s",
                         sim_is_dynamic(sim) ? sim_emotion_name(sim, sim->click_emotion) : "never");
    uint64_t period = (uint64_t)sim->settings.refresh_ticks;
    uint64_t ticks = period - mf_world_tick(sim->world) % period;
    return formatted("in %.1f s", (double)ticks / (double)sim->settings.tick_rate);
}

void status_draw_summary(const view *v, box row)
{
    const simulation *sim = v->sim;
    mf_zone_def zone = sim_zone(sim, sim->zone);
    const fixed_string values[] = {
        formatted("%.39s", shared_predictor(sim)), zone_label(sim, &zone),
        formatted("%.0f\xc2\xb0", (double)sim_group(sim, 0).view_angle), score_source(sim)};
    const char *const pairs[][2] = {
        {"predictor", values[0].text},
        {"zone", values[1].text},
        {"view", values[2].text},
        {sim_is_dynamic(sim) ? "a click" : "new scores", values[3].text}};
    draw_pairs(v->ui, row, pairs, MF_COUNT_OF(pairs), THEME_DIM, THEME_TEXT);
}

/* A pause or a changed speed comes first. */
static void draw_hints(const view *v, box row)
{
    const simulation *sim = v->sim;
    bool drags = !sim_is_dynamic(sim) && sim_zone(sim, sim->zone).open;
    fixed_string state = sim->paused ? formatted("at tick %" PRIu64, mf_world_tick(sim->world))
                                     : formatted("%g times", ldexp(1, sim->speed_log2));
    const char *hints[][2] = {{run_is_over(&sim->run) ? "the replay ends"
                               : sim->paused          ? "paused"
                                                      : "speed",
                               state.text},
                              {"H", "help"},
                              {drags ? "Drag" : "Click", drags                 ? "the zone"
                                                         : sim_is_dynamic(sim) ? "a stimulus"
                                                                               : "a zone"},
                              {"O", "scenes"},
                              {"D", "design"},
                              {"Space", "pause"}};
    if (v->shows[SHOW_EDITOR] || mf_world_squad_count(sim->world) > 0) {
        hints[2][0] = v->shows[SHOW_EDITOR] ? "R" : "Drag";
        hints[2][1] = v->shows[SHOW_EDITOR] ? "restart" : "select squads";
    }
    size_t skipped = !sim->paused && sim->speed_log2 == 0;
    draw_pairs(v->ui, row, (const char *const(*)[2])hints + skipped, MF_COUNT_OF(hints) - skipped,
               THEME_ACCENT, THEME_DIM);
}

void status_bar_draw(const view *v, box area, const char *instruction)
{
    ui_panel(v->ui, area, THEME_BAR, NULL);
    box row = ui_inset(area, UI_PADDING, 0);
    if (*instruction) {
        ui_text(v->ui, row, FONT_LEFT, THEME_TEXT, instruction);
        return;
    }
    draw_legend(v, &row);
    draw_hints(v, row);
}

void status_draw_message(const view *v, const mf_error *message)
{
    bool shows_hint = v->ui->hint[0] && (message->status == MF_OK || !message->message[0]);
    fixed_string text = formatted("%s", shows_hint ? v->ui->hint : message->message);
    if (!*text.text)
        return;
    box all = {0, 0, v->canvas->size.x, v->canvas->size.y};
    float height = ui_paragraph(v->ui, ui_inset(all, UI_PADDING, 0), (SDL_Color){0}, text.text);
    box strip = ui_cut_bottom(&all, height + STATUS_BAR_HEIGHT - UI_ROW);
    canvas_fill(v->canvas, strip, THEME_BAR);
    ui_paragraph(v->ui, ui_inset(strip, UI_PADDING, 1),
                 shows_hint                 ? THEME_TEXT
                 : message->status == MF_OK ? THEME_ACCENT
                                            : THEME_ERROR,
                 text.text);
}
