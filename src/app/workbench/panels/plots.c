/* The plots of the last ticks, and the timeline under them. */
#include "app/workbench/workbench.h"

#include <inttypes.h>
#include <math.h>

#define PLOT_HEIGHT 84.0F
#define SPAN_TICKS 600U
#define SLOWEST (-4)
#define FASTEST 4
#define BUTTON 50.0F

typedef enum plot { PLOT_SHARES, PLOT_POLARIZATION, PLOT_SPEED, PLOTS } plot;

_Static_assert(SPAN_TICKS <= PLOT_HISTORY_TICKS, "a plot needs its samples");

mf_status plots_pause(void *context, ui_event touch, mf_error *error)
{
    (void)touch;
    (void)error;
    simulation *p = &((workbench *)context)->sim;
    p->paused = !p->paused;
    return MF_OK;
}

mf_status plots_step(void *context, ui_event touch, mf_error *error)
{
    workbench *a = context;
    uint64_t tick = mf_world_tick(a->sim.world);
    a->sim.paused = true;
    if (touch.argument > 0)
        return sim_step(&a->sim, error);
    return tick > 0 ? sim_seek(&a->sim, tick - 1, error) : MF_OK;
}

mf_status plots_change_pace(void *context, ui_event touch, mf_error *error)
{
    (void)error;
    simulation *p = &((workbench *)context)->sim;
    p->speed_log2 = SDL_clamp(p->speed_log2 + touch.argument, SLOWEST, FASTEST);
    return MF_OK;
}

static mf_status scrub(void *context, ui_event touch, mf_error *error)
{
    simulation *p = &((workbench *)context)->sim;
    uint64_t earliest = history_earliest(&p->history, p->world);
    return sim_seek(
        p,
        earliest + (uint64_t)llround((double)touch.fraction *
                                     (double)(SDL_max(p->history.latest, earliest) - earliest)),
        error);
}

/* The sample at a share of the plot's width, whose right end is now. */
static const sample *sample_at(const workbench *a, float fraction)
{
    uint64_t back = (uint64_t)lroundf((1 - fraction) * SPAN_TICKS);
    uint64_t tick = mf_world_tick(a->sim.world);
    return back <= tick ? plot_history_sample(&a->sim.plot_history, tick - back) : NULL;
}

static void draw_shares(workbench *a, box area)
{
    for (int x = 0; x < (int)area.width; x++) {
        const sample *s = sample_at(a, (float)(x + 1) / floorf(area.width));
        float base = area.y + area.height;
        for (uint32_t e = MF_ANGER; s && e < MF_EMOTION_COUNT; e++) {
            float height = s->fractions[e] * area.height;
            SDL_Color color = view_color(a, 0, (mf_emotion)e);
            base -= height;
            if (height > 0)
                canvas_gradient(a->ui.canvas, (box){area.x + (float)x, base, 1, height}, color,
                                color);
        }
    }
}

static float value_of(const sample *s, plot which)
{
    if (which == PLOT_SHARES)
        return 100 * (1 - s->fractions[MF_NATURE]);
    return which == PLOT_SPEED ? s->speed : s->polarization;
}

static void draw_curve(workbench *a, box area, plot which, float top)
{
    int steps = (int)(area.width / 2);
    point from = {0, NAN};
    for (int x = 0; x <= steps; x++) {
        const sample *s = sample_at(a, (float)x / (float)steps);
        point to = {area.x + area.width * (float)x / (float)steps,
                    s ? area.y + area.height * (1 - fminf(value_of(s, which) / top, 1)) : NAN};
        if (!isnan(from.y) && s)
            canvas_line(a->ui.canvas, from, to, 1.4F, THEME_GOAL);
        from = to;
    }
}

static void draw_plot(workbench *a, box area, plot which)
{
    float top = 1;
    for (uint32_t back = 0; which == PLOT_SPEED && back <= SPAN_TICKS; back++)
        for (const sample *s = sample_at(a, (float)back / SPAN_TICKS); s && s->speed > top;)
            top *= 2;
    char name[40] = "";
    char value[24] = "";
    const sample *now = sample_at(a, 1);
    (void)snprintf(name, sizeof name,
                   which == PLOT_SPEED    ? "speed, 0 to %.0f"
                   : which == PLOT_SHARES ? "emotions"
                                          : "polarization",
                   (double)top);
    if (now)
        (void)snprintf(value, sizeof value,
                       which == PLOT_SHARES  ? "%.0f%% excited"
                       : which == PLOT_SPEED ? "%.0f"
                                             : "%.2f",
                       (double)value_of(now, which));
    ui_pair(&a->ui, (box){area.x, area.y, area.width, UI_ROW}, name, THEME_TEXT, value);
    area = (box){area.x, area.y + UI_ROW, area.width, area.height - UI_ROW};
    canvas_gradient(a->ui.canvas, area, faded(THEME_DIM, 0.1F), faded(THEME_DIM, 0.1F));
    if (which == PLOT_SHARES)
        draw_shares(a, area);
    else
        draw_curve(a, area, which, top);
}

static void draw_timeline(workbench *a, box row)
{
    const simulation *p = &a->sim;
    const ui_target buttons[] = {{.handler = plots_step, .argument = -1},
                                 {.handler = plots_pause},
                                 {.handler = plots_step, .argument = 1},
                                 {.handler = plots_change_pace, .argument = -1},
                                 {.handler = plots_change_pace, .argument = 1}};
    const char *const labels[] = {"back", p->paused ? "play" : "pause", "step", "slower", "faster"};
    for (size_t b = 0; b < MF_COUNT_OF(buttons); b++) {
        ui_button(&a->ui, (box){row.x, row.y, BUTTON, row.height}, labels[b], false,
                  buttons[b].handler, buttons[b].argument);
        row = ui_part(row, BUTTON / row.width, 1);
    }
    uint64_t tick = mf_world_tick(p->world);
    uint64_t earliest = history_earliest(&p->history, p->world);
    uint64_t latest = SDL_max(p->history.latest, tick);
    float split = 1 - 150 / row.width;
    ui_slider(&a->ui, ui_part(row, 0.01F, split),
              latest > earliest ? (float)(tick - earliest) / (float)(latest - earliest) : 1, scrub,
              0);
    ui_text(&a->ui, ui_part(row, split, 1), FONT_RIGHT, THEME_TEXT,
            "tick %" PRIu64 "   \xc3\x97%s%d", tick, p->speed_log2 < 0 ? "1/" : "",
            1 << abs(p->speed_log2));
}

void plots_draw(workbench *a, float *floor)
{
    box panel = {UI_MARGIN, *floor - PLOT_HEIGHT - BAR_HEIGHT, a->window->size.x - 2 * UI_MARGIN,
                 PLOT_HEIGHT + BAR_HEIGHT};
    *floor = panel.y - UI_MARGIN / 2;
    ui_panel(&a->ui, panel, THEME_PANEL_OPAQUE);
    box inside = {panel.x + UI_PADDING, panel.y + 3, panel.width - UI_PADDING, PLOT_HEIGHT - 4};
    for (plot which = 0; which < PLOTS; which++) {
        box area = ui_part(inside, (float)which / PLOTS, (float)(which + 1) / PLOTS);
        draw_plot(a, (box){floorf(area.x), area.y, floorf(area.width) - UI_PADDING, area.height},
                  which);
    }
    draw_timeline(a, (box){inside.x, panel.y + PLOT_HEIGHT + 3, panel.width - 2 * UI_PADDING,
                           BAR_HEIGHT - 8});
}
