/* Draws what roles are about: the points of tasks, a ring round each leader, and on request each
 * agent's role and state, with a line to where that takes it. */
#include "app/workbench/workbench.h"

#include <math.h>

#define MAX_LABELS 100
#define MAX_LINES 500U
#define LABEL_HEIGHT 14.0F

/* A label that would cover another is left out. */
typedef struct labels {
    int count;
    box taken[MAX_LABELS];
} labels;

static void draw_task_points(workbench *a, mf_group_id group)
{
    mf_task_def task;
    if (mf_group_get_task(a->sim.world, group, &task, sizeof task, NULL) != MF_OK)
        return;
    float radius = fminf(fmaxf(task.radius * a->camera.zoom, 3), a->window->size.x);
    for (size_t p = 0; p < task.point_count; p++)
        canvas_ring(
            a->ui.canvas,
            camera_to_window(a->camera, (point){task.points[2 * p], task.points[2 * p + 1]}),
            radius, 1, faded(THEME_GOAL, 0.25F));
}

static float size_of(const workbench *a, const mf_agent_state *agent)
{
    mf_group_def group = {0};
    mf_group_get(a->sim.world, agent->group, &group, sizeof group, NULL);
    return fminf(fmaxf(group.radius * a->camera.zoom, 2), a->window->size.x);
}

static void draw_destination(workbench *a, const mf_agent_state *agent)
{
    point at = view_agent_position(a, agent);
    point delta = sim_delta(&a->sim, (point){agent->position[0], agent->position[1]},
                            (point){agent->destination[0], agent->destination[1]});
    point to = {at.x + delta.x * a->camera.zoom, at.y + delta.y * a->camera.zoom};
    canvas_line(a->ui.canvas, at, to, 1, faded(THEME_ACCENT, 0.25F));
    canvas_ring(a->ui.canvas, to, 2.5F, 1, faded(THEME_ACCENT, 0.6F));
}

static bool is_common(const mf_agent_state *agent)
{
    return agent->role == MF_ROLE_FOLLOWER || agent->role == MF_ROLE_PREY;
}

static void label(workbench *a, const mf_agent_state *agent, labels *drawn)
{
    char text[40];
    (void)snprintf(text, sizeof text, "%s%s%s", mf_role_name(agent->role),
                   agent->role == MF_ROLE_NONE ? "" : ": ", mf_state_name(agent->state));
    point at = view_agent_position(a, agent);
    at.y -= 2 * size_of(a, agent) + LABEL_HEIGHT / 2 + 2;

    /* One label speaks for the many who are near and alike. */
    float margin = is_common(agent) ? 3 * LABEL_HEIGHT : 0;
    float width = font_width(a->ui.font, a->ui.canvas, text) + 8;
    box area = {at.x - width / 2, at.y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT};
    for (const box *b = drawn->taken; b < drawn->taken + drawn->count; b++)
        if (area.x < b->x + b->width && b->x < area.x + area.width &&
            area.y - margin < b->y + b->height && b->y < area.y + area.height + margin)
            return;
    drawn->taken[drawn->count++] = area;
    canvas_rounded_box(a->ui.canvas, area, 4, faded(THEME_PANEL, 0.7F));
    font_draw(a->ui.font, a->ui.canvas, at, FONT_CENTER, is_common(agent) ? THEME_DIM : THEME_TEXT,
              text);
}

void render_roles(workbench *a)
{
    for (mf_group_id g = 0; g < mf_world_group_count(a->sim.world); g++)
        draw_task_points(a, g);
    const mf_agent_state *end = a->sim.agents + a->sim.agent_count;
    uint32_t lines = 0;
    for (const mf_agent_state *agent = a->sim.agents; agent < end; agent++) {
        if (agent->role == MF_ROLE_LEADER || agent->role == MF_ROLE_PLAYER)
            canvas_ring(a->ui.canvas, view_agent_position(a, agent), 2.4F * size_of(a, agent) + 1,
                        1.3F, faded(view_color(a, agent->group, agent->emotion), 0.8F));
        if (a->shows[SHOW_LABELS] && agent->destination[0] != MF_UNSET && lines++ < MAX_LINES)
            draw_destination(a, agent);
    }
    labels drawn = {0};
    for (int common = 0; common < 2 && a->shows[SHOW_LABELS]; common++)
        for (const mf_agent_state *agent = a->sim.agents; agent < end && drawn.count < MAX_LABELS;
             agent++)
            if (agent->state != MF_STATE_NONE && is_common(agent) == common &&
                (!common || agent->id < MAX_LINES))
                label(a, agent, &drawn);
}
