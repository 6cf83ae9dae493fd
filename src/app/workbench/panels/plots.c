/* Draws the plots of the last ticks, and under them the timeline with its buttons. */
#include "app/workbench/panels/readouts.h"

#include <inttypes.h>

#define PLOT_HEIGHT 84.0F
#define SPAN_TICKS 600U
#define BUTTON_WIDTH 50.0F

typedef enum plot { PLOT_EMOTIONS, PLOT_POLARIZATION, PLOT_SPEED, PLOT_COUNT } plot;

_Static_assert(SPAN_TICKS <= PLOT_HISTORY_TICKS, "a plot needs its samples");

static mf_status on_scrub(ui_event e)
{
    simulation *sim = e.context;
    uint64_t earliest = history_earliest(&sim->history, sim->world);
    double span = (double)(SDL_max(sim->history.latest, earliest) - earliest);
    return sim_seek(sim, earliest + (uint64_t)llround((double)e.fraction * span), e.error);
}

/* Returns the sample at a fraction of a plot's width, or NULL. The right end is now. */
static const sample *sample_at(const view *v, float fraction)
{
    uint64_t back = (uint64_t)lroundf((1 - fraction) * SPAN_TICKS);
    uint64_t tick = mf_world_tick(v->sim->world);
    return back <= tick ? plot_history_sample(&v->sim->plot_history, tick - back) : NULL;
}

/* Draws a stacked area chart of the fraction of agents that show each emotion. */
static void draw_emotions(const view *v, box area)
{
    for (int x = 0; x < (int)area.width; x++) {
        const sample *s = sample_at(v, (float)(x + 1) / floorf(area.width));
        float y = area.y + area.height;
        for (mf_emotion e = MF_ANGER; s && e <= MF_LAST_OWN_EMOTION; e++) {
            float height = s->fractions[e] * area.height;
            y -= height;
            if (height > 0)
                canvas_fill(v->canvas, (box){area.x + (float)x, y, 1, height}, view_color(v, 0, e));
        }
    }
}

static float value_of(const sample *s, plot which)
{
    if (which == PLOT_EMOTIONS)
        return 100 * (1 - s->fractions[MF_NATURE]);
    return which == PLOT_SPEED ? s->speed : s->polarization;
}

static void draw_curve(const view *v, box area, plot which, float top)
{
    int steps = (int)(area.width / 2);
    point from = {0, NAN};
    for (int x = 0; x <= steps; x++) {
        const sample *s = sample_at(v, (float)x / (float)steps);
        point to = {area.x + area.width * (float)x / (float)steps,
                    s ? area.y + area.height * (1 - fminf(value_of(s, which) / top, 1)) : NAN};
        if (!isnan(from.y) && s)
            canvas_line(v->canvas, from, to, 1.4F, THEME_GOAL);
        from = to;
    }
}

static void draw_plot(const view *v, box area, plot which)
{
    float top = 1;
    for (uint32_t back = 0; which == PLOT_SPEED && back <= SPAN_TICKS; back++)
        for (const sample *s = sample_at(v, (float)back / SPAN_TICKS); s && s->speed > top;)
            top *= 2;
    const sample *now = sample_at(v, 1);
    double value = now ? (double)value_of(now, which) : 0;
    const fixed_string labels[PLOT_COUNT][2] = {
        {{"emotions"}, formatted("%.0f%% excited", value)},
        {{"polarization"}, formatted("%.2f", value)},
        {formatted("speed, 0 to %.0f", (double)top), formatted("%.0f", value)}};
    ui_pair(v->ui, (box){area.x, area.y, area.width, UI_ROW}, labels[which][0].text, THEME_TEXT,
            now ? labels[which][1].text : "");
    area = (box){area.x, area.y + UI_ROW, area.width, area.height - UI_ROW};
    canvas_fill(v->canvas, area, faded(THEME_DIM, 0.1F));
    if (which == PLOT_EMOTIONS)
        draw_emotions(v, area);
    else
        draw_curve(v, area, which, top);
}

static void draw_timeline(const view *v, box row)
{
    static const char *const commands[] = {"back", "pause", "step", "slower", "faster"};
    const simulation *sim = v->sim;
    for (size_t i = 0; i < MF_COUNT_OF(commands); i++) {
        ui_target button = {{row.x, row.y, BUTTON_WIDTH, row.height}, .command = commands[i]};
        ui_button(v->ui, i == 1 && sim->paused ? "play" : commands[i], false, button);
        row = ui_part(row, BUTTON_WIDTH / row.width, 1);
    }
    uint64_t tick = mf_world_tick(sim->world);
    uint64_t earliest = history_earliest(&sim->history, sim->world);
    uint64_t latest = SDL_max(sim->history.latest, tick);
    float fraction = latest > earliest ? (float)(tick - earliest) / (float)(latest - earliest) : 1;
    float split = 1 - 150 / row.width;
    fixed_string clock = formatted("tick %" PRIu64 "   \xc3\x97%s%d", tick,
                                   sim->speed_log2 < 0 ? "1/" : "", 1 << abs(sim->speed_log2));
    ui_slider(v->ui, ui_part(row, 0.01F, split), fraction, on_scrub, 0);
    ui_text(v->ui, ui_part(row, split, 1), FONT_RIGHT, THEME_TEXT, clock.text);
}

void plots_draw(const view *v, float *bottom)
{
    float width = v->canvas->size.x - 2 * UI_MARGIN;
    box panel = {UI_MARGIN, *bottom - PLOT_HEIGHT - UI_BAR, width, PLOT_HEIGHT + UI_BAR};
    *bottom = panel.y - UI_MARGIN / 2;
    ui_panel(v->ui, panel, THEME_PANEL_OPAQUE, v->sim);
    box inside = {panel.x + UI_PADDING, panel.y + 3, width - UI_PADDING, PLOT_HEIGHT - 4};
    for (plot which = 0; which < PLOT_COUNT; which++) {
        box b = ui_part(inside, (float)which / PLOT_COUNT, (float)(which + 1) / PLOT_COUNT);
        draw_plot(v, (box){floorf(b.x), b.y, floorf(b.width) - UI_PADDING, b.height}, which);
    }
    draw_timeline(v,
                  (box){inside.x, panel.y + PLOT_HEIGHT + 3, width - 2 * UI_PADDING, UI_BAR - 8});
}
