/* Plots the selected agent's scores over time, and lists what changed them, the latest first. */
#include "app/workbench/panels/readouts.h"

#define PLOT_HEIGHT 52.0F

/* Goes to the tick of a change, and to the agent who caused it if there is one. */
static mf_status on_change(ui_event e)
{
    view *v = e.context;
    story_change change = v->sim->story.changes[e.argument];
    v->selected = change.cause_agent == MF_NO_AGENT ? v->selected : change.cause_agent;
    return sim_seek(v->sim, change.tick, e.error);
}

static float place_of(const story *s, box area, uint64_t tick)
{
    return area.x + area.width * (float)(tick - s->first_tick) /
                        fmaxf((float)(s->next_tick - s->first_tick - 1), 1);
}

static void draw_scores(const view *v, mf_group_id group, box area)
{
    const story *s = &v->sim->story;
    uint64_t stride = (s->next_tick - s->first_tick) / (uint64_t)area.width + 1;
    canvas_fill(v->canvas, area, faded(THEME_DIM, 0.1F));
    canvas_fill(v->canvas,
                (box){place_of(s, area, mf_world_tick(v->sim->world)) - 1, area.y, 1, area.height},
                THEME_ACCENT);
    for (uint32_t score = 0; score < mf_world_score_count(v->sim->world); score++) {
        SDL_Color color = view_color(v, group, mf_emotion_of_score(score));
        point from = {0, NAN};
        for (uint64_t tick = s->first_tick; tick < s->next_tick; tick += stride) {
            point to = {place_of(s, area, tick),
                        area.y + area.height * (1 - s->scores[tick % STORY_TICKS][score] / 100)};
            if (!isnan(from.y) && !isnan(to.y))
                canvas_line(v->canvas, from, to, 1.3F, color);
            from = to;
        }
    }
}

static void draw_change(const view *v, mf_group_id group, box *rest, uint32_t index)
{
    const story_change *change = &v->sim->story.changes[index];
    bool has_cause = change->emotion != MF_NATURE && change->cause != MF_CAUSE_NONE;
    box area = ui_cut_top(rest, has_cause ? 2 * UI_ROW - 4 : UI_ROW);
    const char *emotion = sim_emotion_name(v->sim, change->emotion);
    fixed_string cause =
        change->cause_agent == MF_NO_AGENT
            ? formatted("%s", mf_cause_name(change->cause))
            : formatted("%s, by #%u", mf_cause_name(change->cause), change->cause_agent);
    ui_selectable(v->ui, cause.text, false, ui_action(area, on_change, (int)index));
    ui_explain(v->ui, area,
               change->cause_agent == MF_NO_AGENT
                   ? "Click to go to that moment."
                   : "Click to go to that moment, and to the agent who caused it.");
    ui_pair(v->ui, ui_cut_top(&area, UI_ROW),
            formatted("%.1f s", (double)change->tick / (double)v->sim->settings.tick_rate).text,
            view_color(v, group, change->emotion),
            change->emotion == MF_NATURE
                ? "calms down"
                : formatted(change->is_shown ? "shows %s" : "%s rises", emotion).text);
    if (has_cause)
        ui_text(v->ui, area, FONT_RIGHT,
                change->cause_agent == MF_NO_AGENT ? THEME_DIM : THEME_GOAL, cause.text);
}

void story_panel_draw(view *v, box area, ui_scroll *scroll)
{
    simulation *sim = v->sim;
    v->ui->context = v;
    box rest = ui_begin_list(v->ui, area, scroll);
    if (v->selected == MF_NO_AGENT) {
        ui_text(v->ui, ui_cut_top(&rest, UI_ROW), FONT_LEFT, THEME_DIM,
                "Click an agent for its story.");
    } else {
        story_catch_up(&sim->story, v->selected, sim->world, &sim->history, sim_quick_ticks(sim));
        mf_group_id group = sim->story.last.group;
        ui_pair(v->ui, ui_cut_top(&rest, UI_ROW), formatted("#%u", v->selected).text, THEME_DIM,
                formatted("scores from %.1f s",
                          (double)sim->story.first_tick / (double)sim->settings.tick_rate)
                    .text);
        draw_scores(v, group, ui_inset(ui_cut_top(&rest, PLOT_HEIGHT), 0, 2));
        for (uint32_t i = sim->story.change_count; i-- > 0;)
            draw_change(v, group, &rest, i);
    }
    ui_end_list(v->ui, rest);
}
