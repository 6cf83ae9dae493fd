/* Two inputs vary across the map, and the others are those of the selected agent. The taught rows
 * are dots, and the agent is a ring. */
#include "app/workbench/panels/decision_map.h"

#define CELLS 48

/* What an agent's model is shown and may answer, whether it is a classifier or a predictor. */
typedef struct model {
    const mf_classifier *classifier;
    const mf_predictor *predictor;
    uint32_t input_count, axes[2];
    const char *names[MF_MAX_MODEL_INPUTS];
    double inputs[MF_MAX_MODEL_INPUTS], low[MF_MAX_MODEL_INPUTS], high[MF_MAX_MODEL_INPUTS];
    SDL_Color colors[MF_MAX_CLASSES];
} model;

static SDL_Color class_color(const view *v, mf_group_id group, const char *name)
{
    mf_emotion emotion = MF_NATURE;
    return mf_emotion_find(v->sim->world, name, &emotion, NULL) == MF_OK
               ? view_color(v, group, emotion)
               : THEME_DIM;
}

static model model_of(const view *v, mf_group_id group, const mf_insight *insight)
{
    model m = {mf_group_classifier(v->sim->world, group), mf_group_predictor(v->sim->world, group),
               .input_count = MF_SCORE_COUNT};
    const mf_signature *signature = mf_classifier_signature(m.classifier);
    float scores[MF_SCORE_COUNT];
    mf_pattern_scores(insight->pattern, scores);
    m.input_count = signature ? signature->input_count : MF_SCORE_COUNT;
    for (uint32_t i = 0; i < m.input_count; i++) {
        m.names[i] = signature ? signature->inputs[i] : mf_emotion_name(mf_emotion_of_score(i));
        m.inputs[i] = (double)(signature ? insight->inputs[i] : scores[i]);
        m.low[i] = signature ? signature->low[i] : 0;
        m.high[i] = signature ? signature->high[i] : 100;
    }
    for (uint32_t c = 0; c < (signature ? signature->class_count : MF_CLASS_COUNT); c++)
        m.colors[c] = class_color(v, group,
                                  signature ? signature->classes[c]
                                            : mf_emotion_name((mf_emotion)(MF_ANGER + c)));
    return m;
}

static uint32_t answer_at(const model *m, int column, int row)
{
    double inputs[MF_MAX_MODEL_INPUTS];
    const int cells[] = {column, CELLS - 1 - row};
    SDL_memcpy(inputs, m->inputs, sizeof inputs);
    for (size_t axis = 2; axis-- > 0;) {
        uint32_t i = m->axes[axis];
        inputs[i] = m->low[i] + (m->high[i] - m->low[i]) * (cells[axis] + 0.5) / CELLS;
    }
    if (m->classifier)
        return mf_classifier_answer(m->classifier, inputs);
    const float scores[] = {(float)inputs[0], (float)inputs[1], (float)inputs[2], (float)inputs[3]};
    return (uint32_t)m->predictor->classes[mf_pattern_of(scores)] - MF_ANGER;
}

static float share_of(const model *m, uint32_t input, const double *values)
{
    double range = m->high[input] - m->low[input];
    return range > 0 ? clamp((float)((values[input] - m->low[input]) / range), 0, 1) : 0.5F;
}

static point place_of(const model *m, box area, const double *values)
{
    float up = m->axes[0] == m->axes[1] ? 0.5F : share_of(m, m->axes[1], values);
    return (point){area.x + area.width * share_of(m, m->axes[0], values),
                   area.y + area.height * (1 - up)};
}

static void draw_answers(canvas *c, const model *m, box area)
{
    point cell = {area.width / CELLS, area.height / CELLS};
    for (int row = 0; row < CELLS; row++)
        for (int column = 0; column < CELLS; column++)
            canvas_fill(c,
                        (box){area.x + cell.x * (float)column, area.y + cell.y * (float)row, cell.x,
                              cell.y},
                        theme_blend(THEME_POPUP, m->colors[answer_at(m, column, row)], 0.4F));

    /* A row is the fainter, the farther its other inputs are from the agent's. */
    const double *example = NULL;
    for (uint32_t e = 0; (example = mf_classifier_example(m->classifier, e)); e++) {
        float apart = 0;
        for (uint32_t i = 0; i < m->input_count; i++)
            if (i != m->axes[0] && i != m->axes[1])
                apart = fmaxf(apart, fabsf(share_of(m, i, example) - share_of(m, i, m->inputs)));
        canvas_disc(
            c, place_of(m, area, example), 2.2F,
            faded(m->colors[(size_t)example[m->input_count]], fmaxf(1 - 1.6F * apart, 0.25F)));
    }
    canvas_ring(c, place_of(m, area, m->inputs), 6, 2, THEME_ACCENT);
}

static mf_status on_next_input(ui_event e)
{
    ((decision_map *)e.context)->axes[e.argument]++;
    return MF_OK;
}

void decision_map_draw(decision_map *map, const view *v, box area)
{
    mf_agent_state agent;
    mf_insight insight;
    bool has_agent =
        mf_agent_get(v->sim->world, v->selected, &agent, sizeof agent, NULL) == MF_OK &&
        mf_agent_get_insight(v->sim->world, v->selected, &insight, sizeof insight, NULL) == MF_OK;
    v->ui->context = map;
    area = ui_inset(area, UI_PADDING, 2);
    if (!has_agent) {
        ui_text(v->ui, ui_cut_top(&area, UI_ROW), FONT_LEFT, THEME_DIM,
                "Click an agent to map its model.");
        return;
    }
    model m = model_of(v, agent.group, &insight);
    ui_pair(v->ui, ui_cut_top(&area, UI_ROW), formatted("#%u", agent.id).text, THEME_TEXT,
            sim_predictor_name(v->sim, agent.group));
    for (int axis = 0; axis < 2; axis++) {
        uint32_t i = m.axes[axis] = map->axes[axis] % m.input_count;
        box row = ui_cut_top(&area, UI_ROW);
        ui_text(v->ui, ui_cut_left(&row, 34), FONT_LEFT, THEME_DIM, axis ? "up" : "right");
        ui_button(v->ui, formatted("%s, %.4g to %.4g", m.names[i], m.low[i], m.high[i]).text, false,
                  ui_action(row, on_next_input, axis));
    }
    area.height = fminf(area.height, area.width);
    draw_answers(v->canvas, &m, ui_inset(area, 2, 7));
}
