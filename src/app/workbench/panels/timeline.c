/* Draws the timeline with its buttons, and handles drags on it. */
#include "app/workbench/panels/timeline.h"

#include "app/gui/menu.h"
#include "app/workbench/model/outline.h"

#include <inttypes.h>

#define MIN_SECONDS 20
#define MARKER 11.0F

/* The others are too common to tell anything. */
#define NOTABLE_EVENTS                                                                             \
    (MF_EVENT_BIT(MF_EVENT_EXCITED) | MF_EVENT_BIT(MF_EVENT_CAUGHT) |                              \
     MF_EVENT_BIT(MF_EVENT_SPOTTED) | MF_EVENT_BIT(MF_EVENT_PROMOTED) |                            \
     MF_EVENT_BIT(MF_EVENT_CONVERTED) | MF_EVENT_BIT(MF_EVENT_WAVERED) |                           \
     MF_EVENT_BIT(MF_EVENT_ROUTED) | MF_EVENT_BIT(MF_EVENT_RALLIED) |                              \
     MF_EVENT_BIT(MF_EVENT_EXITED) | MF_EVENT_BIT(MF_EVENT_CRUSHED) |                              \
     MF_EVENT_BIT(MF_EVENT_UNREACHABLE))

static simulation *sim_of(const timeline *t)
{
    return t->editor->document->sim;
}

static json_t *script_of(const timeline *t)
{
    return json_object_get(t->editor->document->root, "script");
}

static float place_of(const timeline *t, double tick)
{
    return t->track.x +
           t->track.width * clamp((float)((tick - (double)t->first) / (double)t->span), 0, 1);
}

/* While the editor snaps, this rounds to a round number of seconds, which is `fineness` times finer
 * than the world's grid. */
static uint64_t tick_at(const timeline *t, float x, float fineness)
{
    double rate = (double)sim_of(t)->settings.tick_rate;
    double step = t->editor->snaps
                      ? fmax(rate * (double)snap_grid_spacing(fineness * t->track.width *
                                                              (float)(rate / (double)t->span)),
                             1)
                      : 1;
    double ticks = (double)t->span * (double)clamp((x - t->track.x) / t->track.width, 0, 1);
    return t->first + (uint64_t)llround(round(ticks / step) * step);
}

static mf_status on_track(ui_event e)
{
    timeline *t = e.context;
    uint64_t tick = tick_at(t, e.ui->pointer.x, 3);
    if (e.is_first)
        t->marks_range = e.ui->modifiers & KMOD_SHIFT;
    if (!t->marks_range)
        return sim_seek(sim_of(t), tick, e.error);
    t->range[0] = e.is_first ? tick : t->range[0];
    t->range[1] = tick;
    return MF_OK;
}

static mf_status on_line(ui_event e)
{
    timeline *t = e.context;
    json_pointer line = pointer_to_index(&(json_pointer){"/script"}, (size_t)e.argument);
    json_pointer tick = pointer_to_key(&line, "tick");
    t->dragged_to = tick_at(t, e.ui->pointer.x, 1);
    selection_set(&t->editor->selection, &line);
    t->editor->wants_properties = e.is_last && !e.ui->has_dragged;
    if (!e.is_last || !e.ui->has_dragged)
        return MF_OK;
    return document_set(t->editor->document, &tick, json_integer((json_int_t)t->dragged_to),
                        e.error);
}

static mf_status on_add(ui_event e)
{
    menu_begin(e.ui, e.area);
    script_menu_fill(((timeline *)e.context)->editor, e.ui);
    return MF_OK;
}

/* The span doubles as the run or the script outgrows it, but never under the pointer. */
static void fit_span(timeline *t, const ui *u)
{
    const simulation *sim = sim_of(t);
    if (u->held.handler && t->span > 0)
        return;
    t->first = sim->plot_history.series.first_tick;
    double last = (double)SDL_max(sim->history.latest, mf_world_tick(sim->world));
    for (size_t i = 0; i < json_array_size(script_of(t)); i++)
        last = fmax(
            last, fmin(json_number_value(json_object_get(json_array_get(script_of(t), i), "tick")),
                       1e12));
    for (t->span = (uint64_t)ceilf(MIN_SECONDS * sim->settings.tick_rate);
         (double)(t->first + t->span) <= last;)
        t->span *= 2;
}

static void draw_events(const timeline *t, ui *u, box strip)
{
    const series *s = &sim_of(t)->plot_history.series;
    uint64_t pointed = 0;
    for (const sample *at = s->at; at < s->at + PLOT_SAMPLES; at++) {
        uint64_t events = at->events & NOTABLE_EVENTS;
        float x = place_of(t, (double)at->after_tick);
        if (events)
            canvas_fill(u->canvas, (box){floorf(x), strip.y, 1, strip.height},
                        events == MF_EVENT_BIT(MF_EVENT_EXCITED)  ? THEME_SOURCE
                        : events == MF_EVENT_BIT(MF_EVENT_EXITED) ? THEME_EXIT
                                                                  : THEME_ERROR);
        pointed |= fabsf(x - u->pointer.x) <= 2 ? events : 0;
    }
    fixed_string names = {""};
    for (mf_event_type type = 0; mf_event_name(type); type++)
        if (pointed & MF_EVENT_BIT(type))
            names = formatted("%s%s%s", names.text,
                              *names.text ? ", " : "Events here: ", mf_event_name(type));
    ui_explain(u, t->track,
               pointed ? names.text
                       : "Drag to go to any time. With Shift, drag to mark a range for a GIF.");
}

/* A line that waits for a condition has no time, and stands at the right end. */
static void draw_script(timeline *t, ui *u)
{
    const document *d = t->editor->document;
    for (size_t i = 0; i < json_array_size(script_of(t)); i++) {
        json_pointer line = pointer_to_index(&(json_pointer){"/script"}, i);
        const json_t *json = json_array_get(script_of(t), i);
        bool waits = json_object_get(json, "when");
        bool is_dragged =
            u->held.handler == on_line && u->held.argument == (int)i && u->has_dragged;
        double tick =
            is_dragged ? (double)t->dragged_to : json_number_value(json_object_get(json, "tick"));
        point at = {place_of(t, waits ? HUGE_VAL : tick), t->track.y + MARKER / 2};
        const point diamond[] = {
            {at.x, at.y - 5}, {at.x + 5, at.y}, {at.x, at.y + 5}, {at.x - 5, at.y}};
        canvas_shape(u->canvas, at, diamond, 4,
                     selection_has(&t->editor->selection, &line) ? THEME_ACCENT
                     : waits                                     ? THEME_DIM
                                                                 : THEME_GOAL);
        box area = {at.x - MARKER / 2, t->track.y, MARKER, MARKER};
        ui_add_target(u, "script line", (ui_target){area, on_line, (int)i, .drags = !waits});
        if (ui_is_hovered(u, area))
            ui_explain(u, area, outline_label(d, &line).text);
        if (is_dragged)
            (void)snprintf(u->hint, sizeof u->hint, "tick %.0f, at %.4g s", tick,
                           tick / (double)d->sim->settings.tick_rate);
    }
}

static void draw_track(timeline *t, ui *u)
{
    const simulation *sim = sim_of(t);
    box bar = {t->track.x, t->track.y + MARKER + 1, t->track.width, t->track.height - MARKER - 3};
    float now = place_of(t, (double)mf_world_tick(sim->world));
    point reachable[] = {{place_of(t, (double)history_earliest(&sim->history, sim->world)), bar.y},
                         {place_of(t, (double)sim->history.latest), bar.y + bar.height}};
    canvas_fill(u->canvas, bar, faded(THEME_DIM, 0.12F));
    canvas_fill(u->canvas, box_between(reachable[0], reachable[1]), faded(THEME_DIM, 0.25F));
    canvas_fill(u->canvas,
                box_between((point){place_of(t, (double)t->range[0]), t->track.y},
                            (point){place_of(t, (double)t->range[1]), bar.y + bar.height}),
                faded(THEME_ACCENT, 0.22F));
    for (int tenth = 0; tenth <= 10; tenth++)
        canvas_fill(u->canvas,
                    (box){floorf(bar.x + bar.width * (float)tenth / 10), bar.y - 3, 1, 3},
                    THEME_DIM);
    ui_add_target(u, "track",
                  (ui_target){ui_inset(t->track, -UI_PADDING, 0), on_track, .drags = true});
    draw_events(t, u, ui_inset(bar, 0, 2));
    canvas_fill(u->canvas, (box){now - 1, t->track.y + 2, 2, t->track.height - 2}, THEME_TEXT);
    draw_script(t, u);
}

void timeline_draw(timeline *t, ui *u, box area)
{
    static const char *const buttons[] = {"restart", "back", "pause", "step", "slower", "faster"};
    const simulation *sim = sim_of(t);
    ui_panel(u, area, THEME_DOCK, t);
    area = ui_inset(area, UI_PADDING / 2, 1);
    box row = ui_cut_top(&area, UI_ROW);
    bool is_wide = row.width > 520;
    for (size_t i = 0; i < (is_wide ? MF_COUNT_OF(buttons) : 4); i++)
        ui_button(u, i == 2 && sim->paused ? "play" : buttons[i], false,
                  (ui_target){ui_cut_left(&row, ceilf(font_width(u->font, buttons[i])) + 8),
                              .command = buttons[i]});
    ui_cut_left(&row, UI_PADDING);
    ui_explain(u, ui_next_button(u, &row, "+ line", false, (ui_target){.handler = on_add}),
               "Add a line to the script, at the present tick.");
    ui_explain(u, ui_next_button(u, &row, "pin", sim->is_pinned, (ui_target){.command = "pin"}),
               "Keep this run in the plots, to compare it with the next.");
    ui_explain(u, ui_next_button(u, &row, "GIF", false, (ui_target){.command = "export"}),
               "Write the marked range, or else the run so far, as a GIF of the world.");
    uint64_t tick = mf_world_tick(sim->world);
    fit_span(t, u);
    double rate = (double)sim->settings.tick_rate;
    fixed_string clock = formatted("%.1f of %.0f s, tick %" PRIu64, (double)tick / rate,
                                   (double)(t->first + t->span) / rate, tick);
    if (font_width(u->font, clock.text) > row.width - 2 * UI_PADDING)
        clock = formatted("%.1f s", (double)tick / rate);
    ui_text(u, ui_inset(row, UI_PADDING / 2, 0), FONT_RIGHT, THEME_TEXT, clock.text);
    t->track = ui_inset(area, UI_PADDING, 0);
    draw_track(t, u);
}
