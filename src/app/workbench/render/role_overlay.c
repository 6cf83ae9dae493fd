/* Draws what roles are doing: the points of tasks, a ring around each leader, and on request each
 * agent's role and state, with a line to its destination. */
#include "app/workbench/render/world.h"

#define MAX_LABELS 100
#define MAX_LINES 500U
#define LABEL_HEIGHT 14.0F

typedef struct label_list {
    int count;
    box at[MAX_LABELS];
} label_list;

static void draw_task_points(const view *v, mf_group_id group)
{
    mf_task_def task = {0};
    mf_group_get_task(v->sim->world, group, &task, sizeof task, NULL);
    float radius = clamp(task.radius * v->camera.zoom, 3, v->canvas->size.x);
    for (size_t p = 0; p < task.point_count; p++)
        canvas_ring(v->canvas, view_position(v, task.points + 2 * p), radius, 1,
                    faded(THEME_GOAL, 0.25F));
}

static float size_of(const view *v, const mf_agent_state *agent)
{
    return clamp(agent->radius * v->camera.zoom, 2, v->canvas->size.x);
}

static bool is_common(const mf_agent_state *agent)
{
    return agent->role == MF_ROLE_FOLLOWER || agent->role == MF_ROLE_PREY;
}

/* A label that would cover an earlier one is left out. Common roles keep a wider margin, so that
 * one label stands for many neighbors. */
static void draw_label(const view *v, const mf_agent_state *agent, label_list *drawn)
{
    fixed_string label =
        formatted("%s%s%s", mf_role_name(agent->role), agent->role == MF_ROLE_NONE ? "" : ": ",
                  mf_state_name(agent->state));
    point at = view_agent_position(v, agent);
    at.y -= 2 * size_of(v, agent) + LABEL_HEIGHT / 2 + 2;
    float margin = is_common(agent) ? 3 * LABEL_HEIGHT : 0;
    float width = font_width(v->ui->font, label.text) + 8;
    box area = {at.x - width / 2, at.y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT};
    for (const box *b = drawn->at; b < drawn->at + drawn->count; b++)
        if (area.x < b->x + b->width && b->x < area.x + area.width &&
            area.y - margin < b->y + b->height && b->y < area.y + area.height + margin)
            return;
    drawn->at[drawn->count++] = area;
    canvas_rounded_box(v->canvas, area, 4, faded(THEME_PANEL, 0.7F));
    font_draw(v->ui->font, at, FONT_CENTER, is_common(agent) ? THEME_DIM : THEME_TEXT, label.text);
}

void render_roles(const view *v)
{
    for (mf_group_id g = 0; g < mf_world_group_count(v->sim->world); g++)
        draw_task_points(v, g);
    const mf_agent_state *end = v->sim->agents + v->sim->agent_count;
    uint32_t lines = 0;
    for (const mf_agent_state *a = v->sim->agents; a < end; a++) {
        point at = view_agent_position(v, a);
        if (a->role == MF_ROLE_LEADER || a->role == MF_ROLE_PLAYER)
            canvas_ring(v->canvas, at, 2.4F * size_of(v, a) + 1, 1.3F,
                        faded(view_color(v, a->group, a->emotion), 0.8F));
        if (v->shows[SHOW_LABELS] && a->destination[0] != MF_UNSET && lines++ < MAX_LINES) {
            point to = view_toward(v, a, a->destination);
            canvas_line(v->canvas, at, to, 1, faded(THEME_ACCENT, 0.25F));
            canvas_ring(v->canvas, to, 2.5F, 1, faded(THEME_ACCENT, 0.6F));
        }
    }

    /* Rare roles get their labels first. */
    label_list drawn = {0};
    for (int common = 0; common < 2 && v->shows[SHOW_LABELS]; common++)
        for (const mf_agent_state *a = v->sim->agents; a < end && drawn.count < MAX_LABELS; a++)
            if (a->state != MF_STATE_NONE && is_common(a) == common &&
                (!common || a->id < MAX_LINES))
                draw_label(v, a, &drawn);
}
