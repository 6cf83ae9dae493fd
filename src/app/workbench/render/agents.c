/* Draws the agents. */
#include "app/gui/bird.h"
#include "app/gui/marks.h"
#include "app/workbench/workbench.h"

#include <math.h>

#define WAKE_SECONDS 0.16F

/* The least size of a bird's body, in points. */
#define MIN_BIRD 1.0F

/* Beyond these many agents, glows and fields of view would hide more than they show. */
#define MAX_DECORATED 2000U

/* A calm agent is tinted as a dynamic score nears the threshold. */
static SDL_Color color_of_agent(const workbench *a, const mf_agent_state *agent,
                                const mf_group_def *group)
{
    SDL_Color color = view_color(a, agent->group, agent->emotion);
    mf_emotion rising = mf_strongest_emotion(agent->scores);
    if (agent->emotion != MF_NATURE || !sim_is_dynamic(&a->sim) || rising == MF_UNDETERMINED)
        return color;
    float fraction = agent->scores[rising - MF_ANGER] / fmaxf(group->threshold, 1);
    return theme_blend(color, view_color(a, agent->group, rising), 0.5F * fminf(fraction, 1));
}

/* What lies under a bird: its wake, a glow as large as its emotion is intense, and its field of
 * view. */
static void draw_aura(workbench *a, const mf_agent_state *agent, const mf_group_def *group,
                      float size)
{
    canvas *c = a->ui.canvas;
    SDL_Color color = color_of_agent(a, agent, group);
    point facing = {agent->direction[0], agent->direction[1]};
    float speed = hypotf(agent->velocity[0], agent->velocity[1]);
    float length = fminf(speed * WAKE_SECONDS * a->camera.zoom, 20 * size);
    float view =
        a->shows[SHOW_VIEWS] ? fminf(group->view_radius * a->camera.zoom, a->window->size.x) : 0;
    float sweep = group->view_angle / 360 * FULL_TURN;

    point images[9];
    for (int i =
             view_copies(a, view_agent_position(a, agent), fmaxf(length + 5 * size, view), images);
         i-- > 0;) {
        point at = images[i];
        if (view > 0)
            canvas_arc(c, (arc){at, 0, view, atan2f(facing.y, facing.x) - sweep / 2, sweep},
                       faded(color, 0.05F), faded(color, 0.02F));
        if (agent->emotion != MF_NATURE)
            canvas_arc(c, (arc){at, 0, (1 + 3 * agent->intensity) * size, 0, FULL_TURN},
                       faded(color, 0.4F * agent->intensity), faded(color, 0));
        const point wake[] = {local_point(at, facing, 0, 0.5F * size),
                              local_point(at, facing, -size - length, 0),
                              local_point(at, facing, 0, -0.5F * size)};
        canvas_triangle(
            c, wake, (const SDL_Color[]){faded(color, 0.4F), faded(color, 0), faded(color, 0.4F)});
    }
}

static void draw_body(workbench *a, const mf_agent_state *agent, const mf_group_def *group,
                      float size)
{
    canvas *c = a->ui.canvas;
    SDL_Color color = color_of_agent(a, agent, group);
    point facing = {agent->direction[0], agent->direction[1]};
    point images[9];
    for (int i = view_copies(a, view_agent_position(a, agent), 3 * size, images); i-- > 0;) {
        if (!group->solid || size < BIRD_DETAILED) {
            bird_draw(c, images[i], facing, size, color);
            continue;
        }

        /* A solid body is drawn at its true size, so that a crowd looks as tight as it is. */
        canvas_disc(c, images[i], size, color);
        canvas_line(c, images[i], local_point(images[i], facing, size, 0), 0.35F * size,
                    THEME_SKY_TOP);
    }
}

/* It fades with age, and breaks where the agent has crossed an edge or jumped. */
static void draw_trail(workbench *a, const mf_agent_state *agent, const mf_group_def *group,
                       float size)
{
    const trail *line =
        plot_history_trail(&a->sim.plot_history, mf_world_tick(a->sim.world), agent->id);
    SDL_Color color = color_of_agent(a, agent, group);
    float longest = fminf(a->sim.settings.size[0], a->sim.settings.size[1]) * a->camera.zoom / 4;
    point from = view_agent_position(a, agent);
    for (uint32_t age = 1; line && age < SDL_min(line->count, TRAIL_POINTS); age++) {
        point to = camera_to_window(a->camera, line->at[(line->count - 1 - age) % TRAIL_POINTS]);
        if (hypotf(to.x - from.x, to.y - from.y) < longest)
            canvas_line(a->ui.canvas, from, to, fminf(0.4F * size, 1.5F),
                        faded(color, 0.5F * (1 - (float)age / TRAIL_POINTS)));
        from = to;
    }
}

static void draw_mark(workbench *a, const mf_agent_state *agent, const mf_group_def *group,
                      float size)
{
    (void)group;
    point images[9];
    point at = view_agent_position(a, agent);
    for (int i = view_copies(a, (point){at.x, at.y - 2 * size - 6}, 5, images); i-- > 0;)
        mark_draw(a->ui.canvas, images[i], agent->emotion, THEME_TEXT);
}

typedef void agent_painter(workbench *a, const mf_agent_state *agent, const mf_group_def *group,
                           float size);

static void paint_agents(workbench *a, agent_painter *paint)
{
    mf_group_def group = {0};
    for (uint32_t i = 0; i < a->sim.agent_count; i++) {
        const mf_agent_state *agent = &a->sim.agents[i];
        if (i == 0 || agent->group != agent[-1].group)
            mf_group_get(a->sim.world, agent->group, &group, sizeof group, NULL);
        paint(a, agent, &group,
              fminf(fmaxf(group.radius * a->camera.zoom, MIN_BIRD), a->window->size.x));
    }
}

void render_agents(workbench *a)
{
    if (a->shows[SHOW_TRAILS])
        paint_agents(a, draw_trail);
    if (a->sim.agent_count <= MAX_DECORATED)
        paint_agents(a, draw_aura);
    paint_agents(a, draw_body);
    if (a->shows[SHOW_MARKS])
        paint_agents(a, draw_mark);
}
