/* Why the chosen agent does what it does: a panel, and arrows and lines in the world. */
#include "app/workbench/workbench.h"

#include <math.h>

#define WIDTH 210.0F
#define MAX_LINES 256U
#define ARROW_POINTS 30.0F /* for a pull of 1; the length goes with the root */
#define LONGEST_ARROW 110.0F
#define MIN_PULL 0.005F

static const uint32_t pull_colors[] = {0xff8a70, 0x70c8ff, 0x8ce08c, 0xc9a0ff,
                                       0xffe070, 0xff90d0, 0x6ed7d7, 0xd8c8b0};

static SDL_Color color_of(mf_pull pull)
{
    return theme_color(pull_colors[pull % MF_COUNT_OF(pull_colors)]);
}

static bool look_into(const workbench *a, mf_agent_state *agent, mf_insight *insight)
{
    return mf_agent_get(a->sim.world, a->chosen, agent, sizeof *agent, NULL) == MF_OK &&
           mf_agent_get_insight(a->sim.world, a->chosen, insight, sizeof *insight, NULL) == MF_OK;
}

static void draw_arrow(canvas *c, point from, point delta, float length, SDL_Color color)
{
    point tip = {from.x + delta.x * length, from.y + delta.y * length};
    point neck = {tip.x - delta.x * 7, tip.y - delta.y * 7};
    const point head[] = {tip,
                          {neck.x - delta.y * 3.5F, neck.y + delta.x * 3.5F},
                          {neck.x + delta.y * 3.5F, neck.y - delta.x * 3.5F}};
    canvas_line(c, from, neck, 1.8F, color);
    canvas_shape(c, (point){tip.x - delta.x * 4, tip.y - delta.y * 4}, head, 3, color);
}

static point toward(const workbench *a, const mf_agent_state *agent, const float place[2])
{
    point from = view_agent_position(a, agent);
    point delta = sim_delta(&a->sim, (point){agent->position[0], agent->position[1]},
                            (point){place[0], place[1]});
    return (point){from.x + delta.x * a->camera.zoom, from.y + delta.y * a->camera.zoom};
}

void inspector_draw_arrows(workbench *a)
{
    mf_agent_state agent;
    mf_insight insight;
    if (!look_into(a, &agent, &insight))
        return;
    canvas *c = a->ui.canvas;
    point at = view_agent_position(a, &agent);
    mf_agent_id seen[MAX_LINES];
    for (uint32_t n = mf_agent_read_neighbors(a->sim.world, agent.id, seen, MAX_LINES); n-- > 0;) {
        mf_agent_state other = agent;
        mf_agent_get(a->sim.world, seen[n], &other, sizeof other, NULL);
        canvas_line(c, at, toward(a, &agent, other.position), 1, faded(THEME_TEXT, 0.22F));
        canvas_ring(c, view_agent_position(a, &other), 9, 1, faded(THEME_TEXT, 0.4F));
    }
    if (agent.cause_position[0] != MF_UNSET)
        canvas_ring(c, toward(a, &agent, agent.cause_position), 5, 2, THEME_ERROR);
    canvas_ring(c, at, HOVER_POINTS - 4, 1.6F, THEME_ACCENT);
    for (mf_pull pull = 0; mf_pull_name(pull); pull++) {
        float strength = hypotf(insight.pulls[pull][0], insight.pulls[pull][1]);
        if (strength >= MIN_PULL)
            draw_arrow(
                c, at,
                (point){insight.pulls[pull][0] / strength, insight.pulls[pull][1] / strength},
                fminf(HOVER_POINTS + ARROW_POINTS * sqrtf(strength), LONGEST_ARROW),
                color_of(pull));
    }
}

typedef struct fact {
    const char *name;
    char value[48];
    SDL_Color color;
    mf_pull pull; /* or MF_MAX_PULLS */
} fact;

static fact fact_of(const char *name, const char *format, ...) MF_PRINTF(2, 3);

static fact fact_of(const char *name, const char *format, ...)
{
    fact made = {name, "", THEME_TEXT, (mf_pull)MF_MAX_PULLS};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.value, sizeof made.value, format, arguments);
    va_end(arguments);
    return made;
}

static uint32_t gather_facts(const workbench *a, const mf_agent_state *agent,
                             const mf_insight *insight, fact *facts)
{
    static const char *const goals[] = {"", "ahead", "arrived", "unreachable"};
    float shown[MF_SCORE_COUNT];
    mf_pattern_scores(insight->pattern, shown);
    uint32_t count = 0;
    facts[count++] = fact_of("pattern", "%.0f  %.0f  %.0f  %.0f", (double)shown[0],
                             (double)shown[1], (double)shown[2], (double)shown[3]);
    facts[count++] = fact_of("predictor", "%s", sim_predictor_name(&a->sim, agent->group));
    facts[count++] = fact_of(agent->emotion == MF_NATURE ? "would answer" : "answers", "%s",
                             mf_emotion_name(insight->answer));
    facts[count++] =
        agent->cause_agent == MF_NO_AGENT
            ? fact_of("cause", "%s", mf_cause_name(agent->cause))
            : fact_of("cause", "%s, #%u", mf_cause_name(agent->cause), agent->cause_agent);
    facts[count++] =
        fact_of("role", "%s", agent->role == MF_ROLE_NONE ? "none" : mf_role_name(agent->role));
    if (agent->state != MF_STATE_NONE)
        facts[count++] = fact_of("state", "%s", mf_state_name(agent->state));
    if (agent->goal_status != MF_GOAL_NONE)
        facts[count++] = fact_of("goal", "%s", goals[agent->goal_status]);
    mf_agent_id seen[MAX_LINES + 1];
    uint32_t sees = mf_agent_read_neighbors(a->sim.world, agent->id, seen, MAX_LINES + 1);
    facts[count++] =
        fact_of("sees", "%s%u", sees > MAX_LINES ? "over " : "", SDL_min(sees, MAX_LINES));
    for (mf_pull pull = 0; mf_pull_name(pull); pull++) {
        float strength = hypotf(insight->pulls[pull][0], insight->pulls[pull][1]);
        facts[count] = fact_of(mf_pull_name(pull), "%.2f", (double)strength);
        facts[count].color = color_of(pull);
        facts[count].pull = pull;
        count += pull <= MF_PULL_WANDER || strength >= MIN_PULL;
    }
    return count;
}

void inspector_draw(workbench *a, float floor)
{
    mf_agent_state agent;
    mf_insight insight;
    fact facts[8 + MF_MAX_PULLS] = {0};
    bool is_there = look_into(a, &agent, &insight);
    uint32_t head = is_there ? 1 + MF_SCORE_COUNT : 1;
    uint32_t count = is_there ? gather_facts(a, &agent, &insight, facts) : 0;
    count =
        SDL_min(count, (uint32_t)fmaxf((floor - UI_MARGIN - UI_PADDING) / UI_ROW - (float)head, 0));
    box panel = ui_size_for(WIDTH, head + count);
    panel.x = panel.y = UI_MARGIN;
    ui_panel(&a->ui, panel, THEME_PANEL_OPAQUE);
    if (is_there)
        hud_draw_scores(a, panel, 0, &agent);
    else
        ui_text(&a->ui, ui_row(panel, 0), FONT_LEFT, THEME_DIM, "Click an agent to inspect it.");
    for (uint32_t f = 0; f < count; f++) {
        box row = ui_row(panel, head + f);
        if (facts[f].pull < MF_MAX_PULLS) {
            draw_arrow(a->ui.canvas, (point){row.x, row.y + UI_ROW / 2}, (point){1, 0}, 16,
                       facts[f].color);
            row = ui_part(row, 22 / row.width, 1);
        }
        ui_pair(&a->ui, row, facts[f].name, facts[f].color, facts[f].value);
    }
}
