/* Draws the agents in the colors of their emotions, with their trails, glows and marks. */
#include "app/gui/sprites.h"
#include "app/workbench/render/world.h"

#define WAKE_SECONDS 0.16F
#define MIN_BODY_POINTS 1.0F

/* With more agents than this, glows and fields of view would hide more than they show. */
#define MAX_DECORATED 2000U

/* One agent as it appears in the window. */
typedef struct sprite {
    const mf_agent_state *agent;
    const mf_group_def *group;
    point at, facing;
    float size; /* the body's radius, in points */
    SDL_Color color;
} sprite;

/* A calm agent takes on up to half of an emotion's color as that score nears the threshold. */
static SDL_Color agent_color(const view *v, const mf_agent_state *agent, float threshold)
{
    SDL_Color color = view_color(v, agent->group, agent->emotion);
    mf_emotion rising = sim_strongest(v->sim, agent->all_scores);
    if (agent->emotion != MF_NATURE || !sim_is_dynamic(v->sim) || rising == MF_UNDETERMINED)
        return color;
    float fraction = agent->all_scores[mf_score_of(rising)] / fmaxf(threshold, 1);
    return theme_blend(color, view_color(v, agent->group, rising), 0.5F * fminf(fraction, 1));
}

/* Draws what lies under a body: its field of view, a glow that grows with its emotion's intensity,
 * and a wake that grows with its speed. */
static void draw_aura(const view *v, sprite s)
{
    canvas *c = v->canvas;
    float speed = point_length(point_of(s.agent->velocity));
    float length = fminf(speed * WAKE_SECONDS * v->camera.zoom, 20 * s.size);
    float sight =
        v->shows[SHOW_VIEWS] ? fminf(s.group->view_radius * v->camera.zoom, c->size.x) : 0;
    float sweep = s.group->view_angle / 360 * FULL_TURN;
    float intensity = s.agent->intensity;
    SDL_Color clear = faded(s.color, 0);
    SDL_Color faint = faded(s.color, 0.4F);
    point at[9];
    for (int i = view_copies(v, s.at, fmaxf(length + 5 * s.size, sight), at); i-- > 0;) {
        if (sight > 0)
            canvas_arc(c, (arc){at[i], 0, sight, atan2f(s.facing.y, s.facing.x) - sweep / 2, sweep},
                       faded(s.color, 0.05F), faded(s.color, 0.02F));
        if (s.agent->emotion != MF_NATURE)
            canvas_glow(c, at[i], (1 + 3 * intensity) * s.size, faded(s.color, 0.4F * intensity),
                        clear);
        const point wake[] = {local_point(at[i], s.facing, 0, 0.5F * s.size),
                              local_point(at[i], s.facing, -s.size - length, 0),
                              local_point(at[i], s.facing, 0, -0.5F * s.size)};
        canvas_triangle(c, wake, (const SDL_Color[]){faint, clear, faint});
    }
}

/* A solid body is a disc of its true size, so that a crowd looks as tight as it is. Where there are
 * several groups, the middle of any body keeps the color of its own. */
static void draw_body(const view *v, sprite s)
{
    bool shows_side = mf_world_group_count(v->sim->world) > 1 && s.agent->emotion != MF_NATURE;
    point at[9];
    for (int i = view_copies(v, s.at, 3 * s.size, at); i-- > 0;) {
        if (!s.group->solid || s.size < BIRD_DETAILED) {
            bird_draw(v->canvas, at[i], s.facing, s.size, s.color);
            if (shows_side && s.size >= BIRD_DETAILED)
                canvas_disc(v->canvas, at[i], 0.6F * s.size,
                            view_color(v, s.agent->group, MF_NATURE));
            continue;
        }
        point nose = local_point(at[i], s.facing, s.size, 0);
        canvas_disc(v->canvas, at[i], s.size, s.color);
        if (shows_side)
            canvas_disc(v->canvas, at[i], 0.65F * s.size, view_color(v, s.agent->group, MF_NATURE));
        canvas_line(v->canvas, at[i], nose, 0.35F * s.size, THEME_SKY_TOP);
    }
}

/* A trail fades with age, and has a gap where the agent crossed an edge or jumped. */
static void draw_trail(const view *v, sprite s)
{
    const simulation *sim = v->sim;
    const trail *t = plot_history_trail(&sim->plot_history, mf_world_tick(sim->world), s.agent->id);
    float longest = fminf(sim->settings.size[0], sim->settings.size[1]) * v->camera.zoom / 4;
    point from = s.at;
    for (uint32_t age = 1; t && age < SDL_min(t->count, TRAIL_POINTS); age++) {
        point to = camera_to_window(v->camera, t->at[(t->count - 1 - age) % TRAIL_POINTS]);
        if (point_length(point_sub(to, from)) < longest)
            canvas_line(v->canvas, from, to, fminf(0.4F * s.size, 1.5F),
                        faded(s.color, 0.5F * (1 - (float)age / TRAIL_POINTS)));
        from = to;
    }
}

static void draw_mark(const view *v, sprite s)
{
    point at[9];
    for (int i = view_copies(v, (point){s.at.x, s.at.y - 2 * s.size - 6}, 5, at); i-- > 0;)
        mark_draw(v->canvas, at[i], s.agent->emotion, THEME_TEXT);
}

static void draw_each(const view *v, void (*draw)(const view *v, sprite s))
{
    mf_group_def group = {0};
    for (uint32_t i = 0; i < v->sim->agent_count; i++) {
        const mf_agent_state *agent = &v->sim->agents[i];
        if (i == 0 || agent->group != agent[-1].group)
            group = sim_group(v->sim, agent->group);
        float size = clamp(agent->radius * v->camera.zoom, MIN_BODY_POINTS, v->canvas->size.x);
        draw(v, (sprite){agent, &group, view_agent_position(v, agent), point_of(agent->direction),
                         size, agent_color(v, agent, group.threshold)});
    }
}

void render_agents(const view *v)
{
    if (v->shows[SHOW_TRAILS])
        draw_each(v, draw_trail);
    if (v->sim->agent_count <= MAX_DECORATED)
        draw_each(v, draw_aura);
    draw_each(v, draw_body);
    if (v->shows[SHOW_MARKS])
        draw_each(v, draw_mark);
}
