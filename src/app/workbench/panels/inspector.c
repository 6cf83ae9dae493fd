/* Shows why one agent does what it does: a tooltip for the agent under the pointer, and for the
 * selected one a panel, with arrows for its steering forces and lines to its neighbors. */
#include "app/gui/sprites.h"
#include "app/workbench/panels/readouts.h"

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
        char value[48];
        SDL_Color arrow; /* the color of a pull's arrow, and transparent for any other fact */
    } at[11 + MF_MAX_PULLS + MF_MAX_INPUTS + MF_MAX_MODEL_INPUTS];
} fact_list;

/* A fact with an empty value is left out. */
static void add_fact(fact_list *facts, const char *name, const char *value)
{
    if (!*value)
        return;
    struct fact *added = &facts->at[facts->count++];
    *added = (struct fact){.name = name};
    SDL_utf8strlcpy(added->value, value, sizeof added->value);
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

static void draw_card(const view *v, box *rest, const mf_agent_state *agent, const fact_list *facts)
{
    box row = ui_cut_top(rest, UI_ROW);
    SDL_Color color = view_color(v, agent->group, agent->emotion);
    row.width -= ui_text(v->ui, row, FONT_RIGHT, color, sim_emotion_name(v->sim, agent->emotion)) +
                 UI_PADDING;
    ui_text(v->ui, row, FONT_LEFT, THEME_TEXT,
            formatted("%s #%u", sim_group(v->sim, agent->group).name, agent->id).text);
    for (uint32_t s = 0; s < mf_world_score_count(v->sim->world); s++) {
        mf_emotion emotion = mf_emotion_of_score(s);
        row = ui_cut_top(rest, UI_ROW);
        float name = fmaxf(font_width(v->ui->font, sim_emotion_name(v->sim, emotion)) + 4, 60);
        ui_bar(v->ui, (box){row.x + name, row.y, fmaxf(row.width - name - 32, 1), UI_ROW},
               agent->all_scores[s] / 100, view_color(v, agent->group, emotion));
        ui_pair(v->ui, row, sim_emotion_name(v->sim, emotion), THEME_TEXT,
                formatted("%.0f", (double)agent->all_scores[s]).text);
    }
    for (uint32_t i = 0; i < facts->count; i++) {
        const struct fact *f = &facts->at[i];
        row = ui_cut_top(rest, UI_ROW);
        if (f->arrow.a > 0) {
            draw_arrow(v->canvas, (point){row.x, row.y + UI_ROW / 2}, (point){1, 0}, 16, f->arrow);
            ui_cut_left(&row, 22);
        }
        ui_pair(v->ui, row, f->name, f->arrow.a > 0 ? f->arrow : THEME_TEXT, f->value);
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
    box panel = {0, 0, 190, UI_ROW * (float)(sim_state_count(v->sim) + facts.count) + UI_PADDING};
    float gap = HOVER_POINTS + 6;
    bool fits_right = at.x + gap + panel.width < v->viewport.x + v->viewport.width;
    panel.x = fits_right ? at.x + gap : at.x - gap - panel.width;
    panel.y = fmaxf(fminf(at.y - UI_ROW, v->viewport.y + v->viewport.height - panel.height),
                    v->viewport.y);
    canvas_rounded_box(v->canvas, panel, 5, THEME_POPUP);
    panel = ui_inset(panel, UI_PADDING, UI_PADDING / 2);
    draw_card(v, &panel, agent, &facts);
}

/* Lists what a classifier is shown, and then the other inputs that the agent's group has. */
static void add_inputs(fact_list *facts, const simulation *sim, const mf_agent_state *agent,
                       const mf_insight *insight)
{
    const mf_signature *signature =
        mf_classifier_signature(mf_group_classifier(sim->world, agent->group));
    uint32_t listed = 0;
    for (uint32_t i = 0, index = 0; signature && i < signature->input_count; i++) {
        add_fact(facts, signature->inputs[i], formatted("%.6g", (double)insight->inputs[i]).text);
        listed |= mf_input_find(sim->world, signature->inputs[i], &index, NULL) == MF_OK
                      ? 1U << index
                      : 0;
    }
    const char *name = NULL;
    for (uint32_t i = 0; (name = mf_world_input_name(sim->world, i)); i++) {
        float value = 0;
        if (!(listed >> i & 1) && mf_group_has_input(sim->world, agent->group, i) &&
            mf_agent_get_input(sim->world, agent->id, name, &value, NULL) == MF_OK)
            add_fact(facts, name, formatted("%.6g", (double)value).text);
    }
}

static bool is_charging(const simulation *sim, const mf_agent_state *agent)
{
    mf_effect_def effect;
    return mf_group_get_effect(sim->world, agent->group, agent->emotion, &effect, sizeof effect,
                               NULL) == MF_OK &&
           effect.reaction == MF_REACTION_CHARGE;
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
    add_fact(facts, "pattern", mf_group_classifier(sim->world, agent->group) ? "" : pattern.text);
    add_inputs(facts, sim, agent, insight);
    add_fact(facts, "predictor", sim_predictor_name(sim, agent->group));
    add_fact(facts, agent->emotion != insight->answer ? "would answer" : "answers",
             sim_emotion_name(sim, insight->answer));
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
        if (pull > MF_PULL_WANDER && strength < MIN_PULL)
            continue;
        add_fact(facts,
                 pull == MF_PULL_FLIGHT && is_charging(sim, agent) ? "charge" : mf_pull_name(pull),
                 formatted("%.2f", (double)strength).text);
        facts->at[facts->count - 1].arrow = pull_color(pull);
    }
}

void inspector_draw(const view *v, box area, ui_scroll *scroll)
{
    mf_agent_state agent;
    mf_insight insight;
    box rest = ui_begin_list(v->ui, area, scroll);
    if (read_selected(v, &agent, &insight)) {
        fact_list facts = {0};
        gather_facts(v->sim, &agent, &insight, &facts);
        draw_card(v, &rest, &agent, &facts);
    } else {
        ui_text(v->ui, ui_cut_top(&rest, UI_ROW), FONT_LEFT, THEME_DIM,
                "Click an agent to inspect it.");
    }
    ui_end_list(v->ui, rest);
}
