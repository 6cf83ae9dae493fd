/* Draws the heads-up display: the legend, the status, the hints and messages. */
#include "app/gui/sprites.h"
#include "app/workbench/panels/readouts.h"
#include "app/workbench/render/world.h"

#include <inttypes.h>

#define MESSAGE_ROWS 4U
#define HINT_GAP 16.0F /* between two hints, in points */
#define KEY_GAP 5.0F   /* between a hint's key and its text */

void hud_draw_legend(const view *v)
{
    uint32_t counts[MF_LAST_OWN_EMOTION + 1] = {0};
    for (uint32_t i = 0; i < v->sim->pose_count; i++)
        counts[v->sim->poses[i].emotion]++;
    float indent = v->shows[SHOW_MARKS] ? 38 : 22;
    float width = 0;
    for (uint32_t state = 0; state < sim_state_count(v->sim); state++)
        width = fmaxf(
            width, font_width(v->ui->font,
                              formatted("%s    %u", sim_emotion_name(v->sim, sim_state_at(state)),
                                        v->sim->pose_count)
                                  .text));
    box panel = ui_panel_box(indent + width, sim_state_count(v->sim));
    ui_background(v->ui, panel, THEME_PANEL);
    for (uint32_t state = 0; state < sim_state_count(v->sim); state++) {
        mf_emotion e = sim_state_at(state);
        box row = ui_row(panel, state);
        float y = row.y + UI_ROW / 2;
        SDL_Color ink = counts[e] ? THEME_TEXT : THEME_DIM;
        bird_draw(v->canvas, (point){row.x + 6, y}, (point){1, 0}, 3.4F, view_color(v, 0, e));
        if (v->shows[SHOW_MARKS])
            mark_draw(v->canvas, (point){row.x + 26, y}, e, THEME_TEXT);
        ui_text(v->ui, ui_part(row, indent / row.width, 1), FONT_LEFT, ink,
                sim_emotion_name(v->sim, e));
        ui_text(v->ui, row, FONT_RIGHT, ink, formatted("%u", counts[e]).text);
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

void hud_draw_status(const view *v)
{
    const simulation *sim = v->sim;
    font *f = v->ui->font;
    mf_zone_def zone = sim_zone(sim, sim->zone);
    const char *names[] = {"predictor", "zone", "view",
                           sim_is_dynamic(sim) ? "a click" : "new scores"};
    fixed_string values[] = {formatted("%.39s", shared_predictor(sim)),
                             zone_label(sim, &zone),
                             {"none"},
                             score_source(sim)};
    if (mf_world_group_count(sim->world) > 0)
        values[2] = formatted("%.0f\xc2\xb0", (double)sim_group(sim, 0).view_angle);
    float widest = fmaxf(font_width(f, values[0].text), font_width(f, values[1].text));
    widest = fmaxf(widest, font_width(f, "own emotion"));
    box panel = ui_panel_box(font_width(f, "new scores") + UI_PADDING + widest, MF_COUNT_OF(names));
    panel.x = v->canvas->size.x - UI_MARGIN - panel.width;
    ui_background(v->ui, panel, THEME_PANEL);
    for (uint32_t row = 0; row < MF_COUNT_OF(names); row++)
        ui_pair(v->ui, ui_row(panel, row), names[row], THEME_TEXT, values[row].text);
}

/* Draws the background of a centered strip that stands on `bottom`, and returns its first row. */
static box draw_strip(const view *v, box panel, SDL_Color color, float *bottom)
{
    panel.x = floorf((v->canvas->size.x - panel.width) / 2);
    panel.y = *bottom - panel.height;
    *bottom = panel.y - UI_MARGIN / 2;
    ui_background(v->ui, panel, color);
    return ui_row(panel, 0);
}

/* Draws as many hints as fit. Help comes first, because it leads to all the others. */
void hud_draw_hints(const view *v, float *bottom)
{
    bool is_dynamic = sim_is_dynamic(v->sim);
    bool drags = !is_dynamic && sim_zone(v->sim, v->sim->zone).open;
    bool has_squads = mf_world_squad_count(v->sim->world) > 0;
    const char *clicked = is_dynamic ? "a stimulus" : "a zone";
    const char *const hints[][2] = {{"H", "help"},
                                    {drags || has_squads ? "Drag" : "Click", has_squads
                                                                                 ? "select squads"
                                                                             : drags ? "the zone"
                                                                                     : clicked},
                                    {has_squads   ? "Right click"
                                     : is_dynamic ? "1-4"
                                                  : "0-4",
                                     has_squads ? "order them" : "its emotion"},
                                    {"O", "scenes"},
                                    {"Tab", "sliders"},
                                    {"I", "inspect"},
                                    {"P", "plots"},
                                    {"D", "design"},
                                    {"Space", "pause"}};
    font *f = v->ui->font;
    uint32_t count = 0;
    float width = -HINT_GAP;
    for (; count < MF_COUNT_OF(hints); count++) {
        float more =
            HINT_GAP + font_width(f, hints[count][0]) + KEY_GAP + font_width(f, hints[count][1]);
        if (width + more > v->canvas->size.x - 2 * (UI_MARGIN + UI_PADDING))
            break;
        width += more;
    }
    box row = draw_strip(v, ui_panel_box(width, 1), THEME_PANEL, bottom);
    for (uint32_t i = 0; i < count; i++) {
        row.x += ui_text(v->ui, row, FONT_LEFT, THEME_ACCENT, hints[i][0]) + KEY_GAP;
        row.x += ui_text(v->ui, row, FONT_LEFT, THEME_DIM, hints[i][1]) + HINT_GAP;
    }
}

/* With no message to show, this reports a pause or a changed speed, unless another panel does. */
void hud_draw_message(const view *v, mf_error message, float *bottom)
{
    const simulation *sim = v->sim;
    uint64_t tick = mf_world_tick(sim->world);
    bool skips_notice =
        message.message[0] || v->shows[SHOW_PLOTS] || (v->shows[SHOW_EDITOR] && tick == 0);
    if (!skips_notice && sim->paused)
        mf_error_write(&message, MF_OK, "%s at tick %" PRIu64,
                       run_is_over(&sim->run) ? "the replay ends" : "paused", tick);
    else if (!skips_notice && sim->speed_log2 != 0)
        mf_error_write(&message, MF_OK, "time runs at %g times its speed",
                       ldexp(1, sim->speed_log2));
    if (!message.message[0])
        return;
    float room = v->canvas->size.x - 2 * (UI_MARGIN + UI_PADDING);
    box row = {0, 0, fminf(font_width(v->ui->font, message.message), room), UI_ROW};
    SDL_Color invisible = {0}; /* to count the rows */
    uint32_t rows = ui_paragraph(v->ui, row, MESSAGE_ROWS, invisible, message.message);
    row = draw_strip(v, ui_panel_box(row.width, rows), THEME_PANEL_OPAQUE, bottom);
    ui_paragraph(v->ui, row, rows, message.status == MF_OK ? THEME_ACCENT : THEME_ERROR,
                 message.message);
}
