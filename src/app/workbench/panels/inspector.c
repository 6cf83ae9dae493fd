/* Shows why one agent does what it does: a tooltip for the agent under the pointer, and for the
 * selected one a panel, with arrows for its steering forces and lines to its neighbors. */
#include "app/gui/sprites.h"
#include "app/workbench/panels/readouts.h"

#define WIDTH 210.0F
#define SCORE_ROWS (1U + MF_SCORE_COUNT)
#define MAX_NEIGHBORS 256U
#define ARROW_POINTS 30.0F /* for a pull of 1; an arrow's length grows with the square root */
#define MAX_ARROW_POINTS 110.0F
#define MIN_PULL 0.005F

static SDL_Color pull_color(mf_pull pull)
{
    static const uint32_t colors[] = {0xff8a70, 0x70c8ff, 0x8ce08c, 0xc9a0ff,
                                      0xffe070, 0xff90d0, 0x6ed7d7, 0xd8c8b0};
    return theme_color(colors[pull % MF_COUNT_OF(colors)]);
}

static bool read_selected(const view *v, mf_agent_state *agent, mf_insight *insight)
{
    return mf_agent_get(v->sim->world, v->selected, agent, sizeof *agent, NULL) == MF_OK &&
           mf_agent_get_insight(v->sim->world, v->selected, insight, sizeof *insight, NULL) ==
               MF_OK;
}

static void draw_arrow(canvas *c, point from, point direction, float length, SDL_Color color)
{
    point tip = point_mul_add(from, direction, length);
    point neck = point_mul_add(tip, direction, -7);
    const point head[] = {tip, local_point(neck, direction, 0, 3.5F),
                          local_point(neck, direction, 0, -3.5F)};
    canvas_line(c, from, neck, 1.8F, color);
    canvas_shape(c, point_mul_add(tip, direction, -4), head, 3, color);
}

void inspector_draw_arrows(const view *v)
{
    mf_agent_state agent;
    mf_insight insight;
    if (!read_selected(v, &agent, &insight))
        return;
    canvas *c = v->canvas;
    point at = view_agent_position(v, &agent);
    mf_agent_id seen[MAX_NEIGHBORS];
    for (uint32_t n = mf_agent_read_neighbors(v->sim->world, agent.id, seen, MAX_NEIGHBORS);
         n-- > 0;) {
        mf_agent_state other = agent;
        mf_agent_get(v->sim->world, seen[n], &other, sizeof other, NULL);
        canvas_line(c, at, view_toward(v, &agent, other.position), 1, faded(THEME_TEXT, 0.22F));
        canvas_ring(c, view_agent_position(v, &other), 9, 1, faded(THEME_TEXT, 0.4F));
    }
    if (agent.cause_position[0] != MF_UNSET)
        canvas_ring(c, view_toward(v, &agent, agent.cause_position), 5, 2, THEME_ERROR);
    mf_agent_state culprit;
    if (mf_agent_get(v->sim->world, agent.cause_agent, &culprit, sizeof culprit, NULL) == MF_OK)
        canvas_line(c, at, view_toward(v, &agent, culprit.position), 1.4F, THEME_ERROR);
    canvas_ring(c, at, HOVER_POINTS - 4, 1.6F, THEME_ACCENT);
    for (mf_pull pull = 0; mf_pull_name(pull); pull++) {
        point p = point_of(insight.pulls[pull]);
        float strength = point_length(p);
        float length = fminf(HOVER_POINTS + ARROW_POINTS * sqrtf(strength), MAX_ARROW_POINTS);
        if (strength >= MIN_PULL)
            draw_arrow(c, at, (point){p.x / strength, p.y / strength}, length, pull_color(pull));
    }
}

/* The rows of a name and a value that come under an agent's scores. */
typedef struct fact_list {
    uint32_t count;
    struct fact {
        const char *name;
        fixed_string value;
        SDL_Color arrow; /* the color of a pull's arrow, and transparent for any other fact */
    } at[11 + MF_MAX_PULLS];
} fact_list;

/* A fact with an empty value is left out. */
static void add_fact(fact_list *facts, const char *name, const char *value)
{
    if (*value)
        facts->at[facts->count++] = (struct fact){name, formatted("%.47s", value), {0}};
}

static void add_culprit(fact_list *facts, const simulation *sim, const mf_agent_state *agent)
{
    mf_agent_state other;
    if (agent->cause_agent == MF_NO_AGENT)
        return;
    bool exists = mf_agent_get(sim->world, agent->cause_agent, &other, sizeof other, NULL) == MF_OK;
    add_fact(facts, "caused by",
             formatted("%s #%u", exists ? sim_group(sim, other.group).name : "the removed",
                       agent->cause_agent)
                 .text);
}

static void draw_card(const view *v, box panel, const mf_agent_state *agent, const fact_list *facts)
{
    box row = ui_row(panel, 0);
    SDL_Color color = view_color(v, agent->group, agent->emotion);
    row.width -=
        ui_text(v->ui, row, FONT_RIGHT, color, mf_emotion_name(agent->emotion)) + UI_PADDING;
    ui_text(v->ui, row, FONT_LEFT, THEME_TEXT,
            formatted("%s #%u", sim_group(v->sim, agent->group).name, agent->id).text);
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        mf_emotion emotion = (mf_emotion)(MF_ANGER + s);
        row = ui_row(panel, 1 + s);
        ui_bar(v->ui, ui_part(row, 60 / row.width, 1 - 32 / row.width), agent->scores[s] / 100,
               view_color(v, agent->group, emotion));
        ui_pair(v->ui, row, mf_emotion_name(emotion), THEME_TEXT,
                formatted("%.0f", (double)agent->scores[s]).text);
    }
    for (uint32_t i = 0; i < facts->count; i++) {
        const struct fact *f = &facts->at[i];
        row = ui_row(panel, SCORE_ROWS + i);
        if (f->arrow.a > 0) {
            draw_arrow(v->canvas, (point){row.x, row.y + UI_ROW / 2}, (point){1, 0}, 16, f->arrow);
            row = ui_part(row, 22 / row.width, 1);
        }
        ui_pair(v->ui, row, f->name, f->arrow.a > 0 ? f->arrow : THEME_TEXT, f->value.text);
    }
}

void inspector_draw_tooltip(const view *v, const mf_agent_state *agent)
{
    point at = view_agent_position(v, agent);
    canvas_ring(v->canvas, at, HOVER_POINTS - 2, 1.2F, THEME_DIM);
    if (v->shows[SHOW_INSPECTOR])
        return;
    fact_list facts = {0};
    add_fact(&facts, "cause", agent->cause == MF_CAUSE_NONE ? "" : mf_cause_name(agent->cause));
    add_culprit(&facts, v->sim, agent);
    add_fact(&facts, "role", mf_role_name(agent->role));
    add_fact(&facts, "state", mf_state_name(agent->state));
    box panel = ui_panel_box(170, SCORE_ROWS + facts.count);
    float gap = HOVER_POINTS + 6;
    bool fits_right = at.x + gap + panel.width + UI_MARGIN < v->canvas->size.x;
    panel.x = fits_right ? at.x + gap : at.x - gap - panel.width;
    panel.y = fmaxf(fminf(at.y - UI_ROW, v->canvas->size.y - panel.height - UI_MARGIN), UI_MARGIN);
    ui_background(v->ui, panel, THEME_POPUP);
    draw_card(v, panel, agent, &facts);
}

static void gather_facts(const simulation *sim, const mf_agent_state *agent,
                         const mf_insight *insight, fact_list *facts)
{
    static const char *const goals[] = {"", "ahead", "arrived", "unreachable"};
    float p[MF_SCORE_COUNT];
    mf_pattern_scores(insight->pattern, p);
    fixed_string pattern =
        formatted("%.0f  %.0f  %.0f  %.0f", (double)p[0], (double)p[1], (double)p[2], (double)p[3]);
    mf_agent_id seen[MAX_NEIGHBORS + 1];
    uint32_t sees = mf_agent_read_neighbors(sim->world, agent->id, seen, MAX_NEIGHBORS + 1);
    add_fact(facts, "pattern", pattern.text);
    add_fact(facts, "predictor", sim_predictor_name(sim, agent->group));
    add_fact(facts, agent->emotion == MF_NATURE ? "would answer" : "answers",
             mf_emotion_name(insight->answer));
    add_fact(facts, "cause", mf_cause_name(agent->cause));
    add_culprit(facts, sim, agent);
    add_fact(facts, "role", agent->role == MF_ROLE_NONE ? "none" : mf_role_name(agent->role));
    add_fact(facts, "state", mf_state_name(agent->state));
    mf_squad_state squad;
    if (mf_squad_get(sim->world, agent->squad, &squad, sizeof squad, NULL) == MF_OK) {
        add_fact(facts, "squad", *squad.name ? squad.name : formatted("#%u", agent->squad).text);
        add_fact(facts, "morale", mf_morale_name(agent->morale));
    }
    add_fact(facts, "goal", goals[agent->goal_status]);
    add_fact(facts, "sees",
             formatted(sees > MAX_NEIGHBORS ? "over %u" : "%u", SDL_min(sees, MAX_NEIGHBORS)).text);
    for (mf_pull pull = 0; mf_pull_name(pull); pull++) {
        float strength = point_length(point_of(insight->pulls[pull]));
        if (pull <= MF_PULL_WANDER || strength >= MIN_PULL)
            facts->at[facts->count++] = (struct fact){
                mf_pull_name(pull), formatted("%.2f", (double)strength), pull_color(pull)};
    }
}

void inspector_draw(const view *v, float bottom)
{
    mf_agent_state agent;
    mf_insight insight;
    if (!read_selected(v, &agent, &insight)) {
        box panel = ui_panel_box(WIDTH, 1);
        ui_panel(v->ui, panel, THEME_PANEL_OPAQUE, NULL);
        ui_text(v->ui, ui_row(panel, 0), FONT_LEFT, THEME_DIM, "Click an agent to inspect it.");
        return;
    }
    fact_list facts = {0};
    gather_facts(v->sim, &agent, &insight, &facts);
    float room = (bottom - UI_MARGIN - UI_PADDING) / UI_ROW - SCORE_ROWS;
    facts.count = (uint32_t)clamp(room, 0, (float)facts.count);
    box panel = ui_panel_box(WIDTH, SCORE_ROWS + facts.count);
    ui_panel(v->ui, panel, THEME_PANEL_OPAQUE, NULL);
    draw_card(v, panel, &agent, &facts);
}
