/* Draws what agents move among: obstacles and goals, and on request their routes and feelers. */
#include "app/workbench/render/world.h"

#define MAX_CROSSINGS 128
#define MAX_GOALS 512
#define MAX_ROUTE_POINTS 128
#define MAX_EXPLAINED 2000U /* routes and feelers are drawn only for ids below this */

/* Writes an edge's ends in the window, and returns whether there is such an edge. */
static bool edge_in_window(const view *v, const mf_obstacle_def *o, size_t index, point shift,
                           point ends[2])
{
    bool is_edge = obstacle_edge(o, index, ends);
    for (int i = 0; i < 2; i++)
        ends[i] = point_mul_add(camera_to_window(v->camera, ends[i]), shift, 1);
    return is_edge;
}

static int ascending(const void *first, const void *second)
{
    return (*(const float *)first > *(const float *)second) -
           (*(const float *)first < *(const float *)second);
}

/* A scanline fill with the even-odd rule. The outline, drawn later, hides its jagged edge. */
static void fill_polygon(const view *v, const mf_obstacle_def *o, point shift, box bounds,
                         SDL_Color color)
{
    int last = (int)fminf(bounds.y + bounds.height + shift.y, v->canvas->size.y);
    for (int row = (int)fmaxf(bounds.y + shift.y, 0); row <= last; row++) {
        float x[MAX_CROSSINGS];
        size_t count = 0;
        float y = (float)row + 0.5F;
        for (size_t i = 0; i < o->point_count && count < MAX_CROSSINGS; i++) {
            point ends[2];
            bool is_edge = edge_in_window(v, o, i, shift, ends);
            point a = ends[0];
            point b = ends[1];
            if (is_edge && (a.y > y) != (b.y > y))
                x[count++] =
                    clamp(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), 0, v->canvas->size.x);
        }
        qsort(x, count, sizeof *x, ascending);
        for (size_t i = 0; i + 1 < count; i += 2)
            canvas_fill(v->canvas, (box){x[i], (float)row, x[i + 1] - x[i], 1}, color);
    }
}

static box bounds_of(const view *v, const mf_obstacle_def *o)
{
    point low = {INFINITY, INFINITY};
    point high = {-INFINITY, -INFINITY};
    point ends[2];
    for (size_t i = 0; i < o->point_count && edge_in_window(v, o, i, (point){0, 0}, ends); i++) {
        point at = ends[0];
        low = (point){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (point){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    return (box){low.x, low.y, high.x - low.x, high.y - low.y};
}

void render_shape(const view *v, const mf_obstacle_def *o, SDL_Color fill, SDL_Color line)
{
    box bounds = bounds_of(v, o);
    point middle = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    float radius = o->shape == MF_SHAPE_CIRCLE ? o->radius * v->camera.zoom : 0;
    float reach = radius + fmaxf(bounds.width, bounds.height) / 2 + 2;
    point at[9];
    for (int i = view_copies(v, middle, reach, at); i-- > 0;) {
        point shift = point_sub(at[i], middle);
        if (o->shape == MF_SHAPE_CIRCLE) {
            canvas_glow(v->canvas, at[i], radius, fill, fill);
            canvas_ring(v->canvas, at[i], radius, 1.5F, line);
            continue;
        }
        if (o->shape == MF_SHAPE_POLYGON)
            fill_polygon(v, o, shift, bounds, fill);
        point ends[2];
        for (size_t p = 0; p + (o->shape == MF_SHAPE_WALL) < o->point_count; p++)
            if (edge_in_window(v, o, p, shift, ends))
                canvas_line(v->canvas, ends[0], ends[1], 2, line);
    }
}

void render_obstacle(const view *v, const mf_obstacle_def *o, SDL_Color line)
{
    render_shape(v, o, faded(THEME_STONE_FILL, o->open || !o->stops ? 0.3F : 1), line);
}

typedef struct goal_list {
    int count;
    point at[MAX_GOALS];
} goal_list;

/* Many agents can share a goal, so `drawn` lists the goals that are on the canvas already. */
static void draw_goal(const view *v, const float goal[2], float goal_radius, goal_list *drawn)
{
    point at = view_position(v, goal);
    if (drawn->count == MAX_GOALS)
        return;
    for (int g = 0; g < drawn->count; g++)
        if (drawn->at[g].x == at.x && drawn->at[g].y == at.y)
            return;
    drawn->at[drawn->count++] = at;
    float radius = clamp(goal_radius * v->camera.zoom, 2, 4 * v->canvas->size.x);
    canvas_glow(v->canvas, at, radius, faded(THEME_GOAL, 0.08F), faded(THEME_GOAL, 0.08F));
    canvas_ring(v->canvas, at, radius, 1.2F, faded(THEME_GOAL, 0.5F));
}

static void draw_feelers_and_route(const view *v, const mf_agent_state *agent)
{
    mf_world *world = v->sim->world;
    float xy[2 * MAX_ROUTE_POINTS];
    point from = view_agent_position(v, agent);
    size_t count =
        v->shows[SHOW_FEELERS] ? mf_agent_read_feelers(world, agent->id, xy, MF_FEELER_COUNT) : 0;
    for (size_t i = 0; i < count; i++)
        canvas_line(v->canvas, from, view_position(v, xy + 2 * i), 1, faded(THEME_ACCENT, 0.3F));
    count = v->shows[SHOW_WAYS] ? mf_agent_read_route(world, agent->id, xy, MAX_ROUTE_POINTS) : 0;
    for (size_t i = 0; i < count; i++) {
        point to = view_position(v, xy + 2 * i);
        canvas_line(v->canvas, from, to, 1, faded(THEME_GOAL, 0.3F));
        from = to;
    }
}

void render_obstacles(const view *v)
{
    const simulation *sim = v->sim;
    goal_list drawn = {0};
    for (mf_group_id g = 0; g < mf_world_group_count(sim->world); g++) {
        mf_group_def group = sim_group(sim, g);
        if (group.goal[0] != MF_UNSET)
            draw_goal(v, group.goal, group.goal_radius, &drawn);
    }
    for (uint32_t i = 0; i < sim->agent_count; i++)
        if (sim->agents[i].goal_status != MF_GOAL_NONE &&
            sim->agents[i].goal_radius > 0.1F * sim->agents[i].radius)
            draw_goal(v, sim->agents[i].goal, sim->agents[i].goal_radius, &drawn);
    for (uint32_t i = 0; i < sim->obstacle_count; i++) {
        mf_obstacle_def o = sim_obstacle(sim, sim->obstacles[i]);
        render_obstacle(v, &o, faded(o.hides ? THEME_STONE : THEME_FENCE, o.open ? 0.2F : 1));
    }
    for (uint32_t i = 0; i < sim->agent_count; i++)
        if (sim->agents[i].id < MAX_EXPLAINED)
            draw_feelers_and_route(v, &sim->agents[i]);
}
