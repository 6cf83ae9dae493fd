/* Lays the panels out, and draws those of a plain run: the legend, the status, the hints, messages,
 * and the bird under the pointer. */
#include "app/gui/bird.h"
#include "app/gui/marks.h"
#include "app/workbench/workbench.h"

#include <inttypes.h>
#include <math.h>

#define MESSAGE_ROWS 4U

static void draw_legend(workbench *a)
{
    uint32_t counts[MF_EMOTION_COUNT] = {0};
    for (uint32_t i = 0; i < a->sim.pose_count; i++)
        counts[a->sim.poses[i].emotion]++;
    char widest[32];
    (void)snprintf(widest, sizeof widest, "distress    %u", a->sim.pose_count);

    float indent = a->shows[SHOW_MARKS] ? 38 : 22;
    box panel = ui_size_for(indent + ui_width(&a->ui, widest), MF_EMOTION_COUNT);
    panel.x = panel.y = UI_MARGIN;
    ui_background(&a->ui, panel, THEME_PANEL);
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++) {
        box row = ui_row(panel, e);
        SDL_Color ink = counts[e] ? THEME_TEXT : THEME_DIM;
        bird_draw(a->ui.canvas, (point){row.x + 6, row.y + UI_ROW / 2}, (point){1, 0}, 3.4F,
                  view_color(a, 0, (mf_emotion)e));
        if (a->shows[SHOW_MARKS])
            mark_draw(a->ui.canvas, (point){row.x + 26, row.y + UI_ROW / 2}, (mf_emotion)e,
                      THEME_TEXT);
        ui_text(&a->ui, ui_part(row, indent / row.width, 1), FONT_LEFT, ink, "%s",
                mf_emotion_name((mf_emotion)e));
        ui_text(&a->ui, row, FONT_RIGHT, ink, "%u", counts[e]);
    }
}

static void draw_status(workbench *a)
{
    const simulation *p = &a->sim;
    const char *const names[] = {"predictor", "zone", "view",
                                 sim_is_dynamic(p) ? "a click" : "new scores"};
    char values[MF_COUNT_OF(names)][40] = {"", "closed", "none", "never"};
    const char *predictor = sim_predictor_name(p, 0);
    bool is_shared = true;
    for (mf_group_id g = 1; g < mf_world_group_count(p->world); g++)
        is_shared = is_shared && strcmp(sim_predictor_name(p, g), predictor) == 0;
    (void)snprintf(values[0], sizeof values[0], "%s", is_shared ? predictor : "each group's");
    mf_zone_def zone;
    if (mf_zone_get(p->world, p->zone, &zone, sizeof zone, NULL) == MF_OK && zone.open)
        (void)snprintf(values[1], sizeof values[1], "%s", zone_label_of(&zone).text);
    mf_group_def group;
    if (mf_group_get(p->world, 0, &group, sizeof group, NULL) == MF_OK)
        (void)snprintf(values[2], sizeof values[2], "%.0f\xc2\xb0", (double)group.view_angle);
    if (sim_is_dynamic(p))
        (void)snprintf(values[3], sizeof values[3], "%s", mf_emotion_name(p->click_emotion));
    uint64_t period = (uint64_t)p->settings.refresh_ticks;
    if (p->settings.score_mode == MF_SCORES_RANDOM)
        (void)snprintf(values[3], sizeof values[3], "in %.1f s",
                       (double)(period - mf_world_tick(p->world) % period) /
                           (double)p->settings.tick_rate);

    float widest = fmaxf(ui_width(&a->ui, "own emotion"),
                         fmaxf(ui_width(&a->ui, values[0]), ui_width(&a->ui, values[1])));
    box panel =
        ui_size_for(ui_width(&a->ui, "new scores") + UI_PADDING + widest, MF_COUNT_OF(names));
    panel.x = a->window->size.x - UI_MARGIN - panel.width;
    panel.y = UI_MARGIN;
    ui_background(&a->ui, panel, THEME_PANEL);
    for (uint32_t row = 0; row < MF_COUNT_OF(names); row++)
        ui_pair(&a->ui, ui_row(panel, row), names[row], THEME_TEXT, values[row]);
}

uint32_t hud_draw_scores(workbench *a, box panel, uint32_t row, const mf_agent_state *agent)
{
    mf_group_def group = {.name = ""};
    mf_group_get(a->sim.world, agent->group, &group, sizeof group, NULL);
    box title = ui_row(panel, row++);
    float taken = ui_text(&a->ui, title, FONT_RIGHT, view_color(a, agent->group, agent->emotion),
                          "%s", mf_emotion_name(agent->emotion));
    title.width -= taken + UI_PADDING;
    ui_text(&a->ui, title, FONT_LEFT, THEME_TEXT, "%s #%u", group.name, agent->id);
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        mf_emotion emotion = (mf_emotion)(MF_ANGER + s);
        box line = ui_row(panel, row++);
        ui_bar(&a->ui, ui_part(line, 60 / line.width, 1 - 32 / line.width), agent->scores[s] / 100,
               view_color(a, agent->group, emotion));
        ui_text(&a->ui, line, FONT_LEFT, THEME_DIM, "%s", mf_emotion_name(emotion));
        ui_text(&a->ui, line, FONT_RIGHT, THEME_TEXT, "%.0f", (double)agent->scores[s]);
    }
    return row;
}

static void draw_pointed(workbench *a, const mf_agent_state *agent)
{
    point at = view_agent_position(a, agent);
    canvas_ring(a->ui.canvas, at, HOVER_POINTS - 2, 1.2F, THEME_DIM);
    if (a->shows[SHOW_INSPECTOR])
        return;
    const char *const notes[][2] = {
        {"cause", agent->cause == MF_CAUSE_NONE ? "" : mf_cause_name(agent->cause)},
        {"role", mf_role_name(agent->role)},
        {"state", mf_state_name(agent->state)}};
    box panel =
        ui_size_for(170, 1U + MF_SCORE_COUNT + !!*notes[0][1] + !!*notes[1][1] + !!*notes[2][1]);
    float gap = HOVER_POINTS + 6;
    bool fits_right = at.x + gap + panel.width + UI_MARGIN < a->window->size.x;
    panel.x = fits_right ? at.x + gap : at.x - gap - panel.width;
    panel.y = fmaxf(fminf(at.y - UI_ROW, a->window->size.y - panel.height - UI_MARGIN), UI_MARGIN);
    ui_background(&a->ui, panel, THEME_POPUP);
    uint32_t row = hud_draw_scores(a, panel, 0, agent);
    for (size_t n = 0; n < MF_COUNT_OF(notes); n++)
        if (*notes[n][1])
            ui_pair(&a->ui, ui_row(panel, row++), notes[n][0], THEME_TEXT, notes[n][1]);
}

static box stand(const workbench *a, box panel, float *floor)
{
    panel.x = floorf((a->window->size.x - panel.width) / 2);
    panel.y = *floor - panel.height;
    *floor = panel.y - UI_MARGIN / 2;
    return panel;
}

/* As many hints as fit, the first of them being the way to all the others. */
static void draw_hints(workbench *a, float *floor)
{
    bool is_dynamic = sim_is_dynamic(&a->sim);
    mf_zone_def zone;
    bool has_zone =
        mf_zone_get(a->sim.world, a->sim.zone, &zone, sizeof zone, NULL) == MF_OK && zone.open;
    const char *const hints[][2] = {
        {"H", "help"},
        {is_dynamic || !has_zone ? "Click" : "Drag", is_dynamic ? "a stimulus"
                                                     : has_zone ? "the zone"
                                                                : "a zone"},
        {is_dynamic ? "1-4" : "0-4", "its emotion"},
        {"O", "scenes"},
        {"Tab", "sliders"},
        {"I", "inspect"},
        {"P", "plots"},
        {"D", "design"},
        {"Space", "pause"}};
    const float inner = 5;
    const float between = 16;
    uint32_t count = 0;
    float width = -between;
    for (; count < MF_COUNT_OF(hints); count++) {
        float more =
            between + ui_width(&a->ui, hints[count][0]) + inner + ui_width(&a->ui, hints[count][1]);
        if (width + more > a->window->size.x - 2 * (UI_MARGIN + UI_PADDING))
            break;
        width += more;
    }
    box panel = stand(a, ui_size_for(width, 1), floor);
    ui_background(&a->ui, panel, THEME_PANEL);
    box row = ui_row(panel, 0);
    for (uint32_t i = 0; i < count; i++) {
        row.x += ui_text(&a->ui, row, FONT_LEFT, THEME_ACCENT, "%s", hints[i][0]) + inner;
        row.x += ui_text(&a->ui, row, FONT_LEFT, THEME_DIM, "%s", hints[i][1]) + between;
    }
}

static void draw_message(workbench *a, float *floor)
{
    mf_error message = a->last_error;
    uint64_t tick = mf_world_tick(a->sim.world);
    bool is_told =
        message.message[0] || a->shows[SHOW_PLOTS] || (a->shows[SHOW_EDITOR] && tick == 0);
    if (!is_told && a->sim.paused)
        mf_error_write(&message, MF_OK, "%s at tick %" PRIu64,
                       run_is_over(&a->sim.run) ? "the replay ends" : "paused", tick);
    else if (!is_told && a->sim.speed_log2 != 0)
        mf_error_write(&message, MF_OK, "time runs at %g times its speed",
                       ldexp(1, a->sim.speed_log2));
    if (!message.message[0])
        return;
    box row = {
        0, 0,
        fminf(ui_width(&a->ui, message.message), a->window->size.x - 2 * (UI_MARGIN + UI_PADDING)),
        UI_ROW};
    uint32_t rows = ui_paragraph(&a->ui, row, MESSAGE_ROWS, (SDL_Color){0}, message.message);
    box panel = stand(a, ui_size_for(row.width, rows), floor);
    ui_background(&a->ui, panel, THEME_PANEL_OPAQUE);
    ui_paragraph(&a->ui, ui_row(panel, 0), rows,
                 message.status == MF_OK ? THEME_ACCENT : THEME_ERROR, message.message);
}

void hud_draw(workbench *a)
{
    bool is_free = a->held == HANDLE_NONE && !a->shows[SHOW_EDITOR] && !ui_find(&a->ui);
    const mf_agent_state *pointed = is_free ? view_agent_under_pointer(a) : NULL;
    bool is_covered = a->shows[SHOW_SCENES];
    bool is_bare = a->shows[SHOW_EDITOR] || a->shows[SHOW_BARE];
    float floor = a->window->size.y - UI_MARGIN;
    a->ui.count = 0;
    if (a->shows[SHOW_EDITOR] && !is_covered)
        editor_draw(a, &floor);
    if (a->shows[SHOW_PLOTS] && !is_covered)
        plots_draw(a, &floor);
    if (a->ui.count == 0 && !is_covered && !is_bare)
        draw_hints(a, &floor);
    draw_message(a, &floor);
    if (is_covered) {
        scene_list_draw(a, floor);
    } else {
        if (a->shows[SHOW_INSPECTOR])
            inspector_draw(a, floor);
        else if (!is_bare)
            draw_legend(a);
        if (a->shows[SHOW_SLIDERS])
            sliders_draw(a, floor);
        else if (!is_bare)
            draw_status(a);
        if (pointed)
            draw_pointed(a, pointed);
    }
    if (a->shows[SHOW_HELP])
        help_draw(a);
    dialog_draw(a);
    canvas_flush(a->ui.canvas);
}
