/* Plots the crowd over the whole run. A pinned run is a yellow curve in each plot. */
#include "app/workbench/panels/readouts.h"

#define MIN_TICKS 600U

typedef enum measure {
    MEASURE_EXCITED,
    MEASURE_POLARIZATION,
    MEASURE_SPEED,
    MEASURE_COUNT
} measure;

typedef struct plot {
    measure measure;
    box area;
    uint64_t first, last; /* the ticks at its two ends */
    float top;
} plot;

static float value_of(const sample *s, measure which)
{
    if (which == MEASURE_EXCITED)
        return 100 * (1 - s->fractions[MF_NATURE]);
    return which == MEASURE_SPEED ? s->speed : s->polarization;
}

static const sample *sample_at(const plot *p, const series *s, int x)
{
    return series_sample(
        s, p->first + (uint64_t)((double)(p->last - p->first) * x / (double)p->area.width));
}

static void extend(plot *p, const series *s)
{
    for (const sample *at = s->at; at < s->at + PLOT_SAMPLES; at++) {
        p->last = SDL_max(p->last, at->after_tick);
        while (at->after_tick > 0 && p->measure == MEASURE_SPEED && at->speed > p->top)
            p->top *= 2;
    }
}

/* Draws a stacked area chart of the fraction of agents that show each emotion. */
static void draw_emotions(const view *v, const plot *p)
{
    for (int x = 0; x < (int)p->area.width; x++) {
        const sample *s = sample_at(p, &v->sim->plot_history.series, x);
        float y = p->area.y + p->area.height;
        for (mf_emotion e = MF_ANGER; s && e <= MF_LAST_OWN_EMOTION; e++) {
            float height = s->fractions[e] * p->area.height;
            y -= height;
            if (height > 0)
                canvas_fill(v->canvas, (box){p->area.x + (float)x, y, 1, height},
                            view_color(v, 0, e));
        }
    }
}

static void draw_curve(const view *v, const plot *p, const series *run_series, float width,
                       SDL_Color color)
{
    point from = {0, NAN};
    for (int x = 0; x < (int)p->area.width; x += 2) {
        const sample *s = sample_at(p, run_series, x);
        point to = {p->area.x + (float)x,
                    s ? p->area.y +
                            p->area.height * (1 - fminf(value_of(s, p->measure) / p->top, 1))
                      : NAN};
        if (!isnan(from.y) && s)
            canvas_line(v->canvas, from, to, width, color);
        from = to;
    }
}

/* Cuts the value at the present tick off the left of a row. */
static void draw_value(const view *v, const plot *p, const series *run_series, box *row,
                       SDL_Color color)
{
    const sample *now = series_sample(run_series, mf_world_tick(v->sim->world));
    double value = now ? (double)value_of(now, p->measure) : 0;
    fixed_string text = formatted(p->measure == MEASURE_EXCITED ? "%.0f%%"
                                  : value < 10                  ? "%.2f"
                                                                : "%.0f",
                                  value);
    ui_cut_left(row, ui_text(v->ui, *row, FONT_LEFT, color, now ? text.text : "") + UI_PADDING);
}

static void draw_plot(const view *v, box area, measure which)
{
    static const char *const names[] = {"excited", "polarization", "speed"};
    const simulation *sim = v->sim;
    const series *present = &sim->plot_history.series;
    box header = ui_cut_top(&area, UI_ROW);
    plot p = {which, area, present->first_tick, present->first_tick + MIN_TICKS,
              which == MEASURE_EXCITED ? 100 : 1};
    extend(&p, present);
    if (sim->is_pinned)
        extend(&p, &sim->pinned);
    ui_explain(v->ui, area,
               formatted("From 0 to %g, over %.3g seconds.", (double)p.top,
                         (double)(p.last - p.first) / (double)sim->settings.tick_rate)
                   .text);
    ui_cut_left(&header, ui_text(v->ui, header, FONT_LEFT, THEME_DIM, names[which]) + UI_PADDING);
    draw_value(v, &p, present, &header, THEME_TEXT);
    canvas_fill(v->canvas, area, faded(THEME_DIM, 0.1F));
    if (which == MEASURE_EXCITED)
        draw_emotions(v, &p);
    if (sim->is_pinned) {
        draw_value(v, &p, &sim->pinned, &header, THEME_ACCENT);
        draw_curve(v, &p, &sim->pinned, 4, THEME_FRAME); /* so that it shows on any color */
        draw_curve(v, &p, &sim->pinned, 1.4F, THEME_ACCENT);
    }
    if (which != MEASURE_EXCITED)
        draw_curve(v, &p, present, 1.4F, THEME_GOAL);
    float now = (float)(mf_world_tick(sim->world) - p.first) / (float)(p.last - p.first);
    canvas_fill(v->canvas, (box){area.x + (area.width - 1) * fminf(now, 1), area.y, 1, area.height},
                faded(THEME_TEXT, 0.6F));
}

void plots_draw(const view *v, box area)
{
    ui_panel(v->ui, area, THEME_DOCK, NULL);
    area = ui_inset(area, UI_PADDING / 2, 1);
    float width = floorf(area.width / MEASURE_COUNT);
    for (measure which = 0; which < MEASURE_COUNT; which++)
        draw_plot(v, ui_inset(ui_cut_left(&area, width), UI_PADDING / 2, 0), which);
}
