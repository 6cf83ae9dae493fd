/* Draws what agents move among: obstacles and goals, and on request their routes and feelers. */
#include "app/workbench/workbench.h"

#include <math.h>
#include <stdlib.h>

#define MAX_CROSSINGS 128
#define MAX_GOALS 512
#define MAX_ROUTE_POINTS 128
#define MAX_EXPLAINED 2000U /* agents whose routes and feelers are shown */

static point place_of(const workbench *a, const mf_obstacle_def *o, size_t index, point shift)
{
    const float *xy = o->points + 2 * (index % o->point_count);
    point at = camera_to_window(a->camera, (point){xy[0] + o->offset[0], xy[1] + o->offset[1]});
    return (point){at.x + shift.x, at.y + shift.y};
}

static int ascending(const void *first, const void *second)
{
    return (*(const float *)first > *(const float *)second) -
           (*(const float *)first < *(const float *)second);
}

/* Row by row, which needs no triangulation; the outline then covers the steps. */
static void fill_polygon(workbench *a, const mf_obstacle_def *o, point shift, box bounds,
                         SDL_Color color)
{
    int last = (int)fminf(bounds.y + bounds.height + shift.y, a->window->size.y);
    for (int row = (int)fmaxf(bounds.y + shift.y, 0); row <= last; row++) {
        float crossings[MAX_CROSSINGS];
        size_t count = 0;
        float y = (float)row + 0.5F;
        for (size_t i = 0; i < o->point_count && count < MAX_CROSSINGS; i++) {
            point from = place_of(a, o, i, shift);
            point to = place_of(a, o, i + 1, shift);
            if ((from.y > y) != (to.y > y))
                crossings[count++] =
                    fminf(fmaxf(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), 0),
                          a->window->size.x);
        }
        qsort(crossings, count, sizeof *crossings, ascending);
        for (size_t i = 0; i + 1 < count; i += 2)
            canvas_gradient(a->ui.canvas,
                            (box){crossings[i], (float)row, crossings[i + 1] - crossings[i], 1},
                            color, color);
    }
}

static box bounds_of(const workbench *a, const mf_obstacle_def *o)
{
    point low = place_of(a, o, 0, (point){0, 0});
    point high = low;
    for (size_t i = 1; i < o->point_count; i++) {
        point at = place_of(a, o, i, (point){0, 0});
        low = (point){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (point){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    return (box){low.x, low.y, high.x - low.x, high.y - low.y};
}

void render_obstacle(workbench *a, const mf_obstacle_def *o, SDL_Color line)
{
    canvas *c = a->ui.canvas;
    SDL_Color fill = faded(THEME_STONE_FILL, o->open || !o->stops ? 0.3F : 1);
    box bounds = bounds_of(a, o);
    point middle = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    float radius = o->shape == MF_SHAPE_CIRCLE ? o->radius * a->camera.zoom : 0;
    point images[9];
    for (int i =
             view_copies(a, middle, radius + fmaxf(bounds.width, bounds.height) / 2 + 2, images);
         i-- > 0;) {
        point shift = {images[i].x - middle.x, images[i].y - middle.y};
        if (o->shape == MF_SHAPE_CIRCLE) {
            canvas_arc(c, (arc){images[i], 0, radius, 0, FULL_TURN}, fill, fill);
            canvas_ring(c, images[i], radius, 1.5F, line);
            continue;
        }
        if (o->shape == MF_SHAPE_POLYGON)
            fill_polygon(a, o, shift, bounds, fill);
        for (size_t p = o->shape == MF_SHAPE_WALL; p < o->point_count; p++)
            canvas_line(c, place_of(a, o, p + o->point_count - 1, shift), place_of(a, o, p, shift),
                        2, line);
    }
}

typedef struct goals {
    int count;
    point drawn[MAX_GOALS];
} goals;

/* Many agents share a goal, which is drawn once. */
static void draw_goal(workbench *a, const float goal[2], float goal_radius, goals *all)
{
    point at = camera_to_window(a->camera, (point){goal[0], goal[1]});
    bool is_new = all->count < MAX_GOALS;
    for (int g = 0; g < all->count && is_new; g++)
        is_new = all->drawn[g].x != at.x || all->drawn[g].y != at.y;
    if (!is_new)
        return;
    all->drawn[all->count++] = at;
    float radius = fminf(fmaxf(goal_radius * a->camera.zoom, 2), 4 * a->window->size.x);
    canvas_arc(a->ui.canvas, (arc){at, 0, radius, 0, FULL_TURN}, faded(THEME_GOAL, 0.08F),
               faded(THEME_GOAL, 0.08F));
    canvas_ring(a->ui.canvas, at, radius, 1.2F, faded(THEME_GOAL, 0.5F));
}

static void draw_goals(workbench *a)
{
    goals all = {0};
    mf_group_def group;
    for (mf_group_id g = 0; mf_group_get(a->sim.world, g, &group, sizeof group, NULL) == MF_OK; g++)
        if (group.goal[0] != MF_UNSET)
            draw_goal(a, group.goal, group.goal_radius, &all);
    for (uint32_t i = 0; i < a->sim.agent_count; i++)
        if (a->sim.agents[i].goal_status != MF_GOAL_NONE)
            draw_goal(a, a->sim.agents[i].goal, a->sim.agents[i].goal_radius, &all);
}

static void explain(workbench *a, const mf_agent_state *agent)
{
    canvas *c = a->ui.canvas;
    float xy[2 * MAX_ROUTE_POINTS];
    point from = view_agent_position(a, agent);
    size_t count = a->shows[SHOW_FEELERS]
                       ? mf_agent_read_feelers(a->sim.world, agent->id, xy, MF_FEELER_COUNT)
                       : 0;
    for (size_t i = 0; i < count; i++)
        canvas_line(c, from, camera_to_window(a->camera, (point){xy[2 * i], xy[2 * i + 1]}), 1,
                    faded(THEME_ACCENT, 0.3F));
    count = a->shows[SHOW_WAYS] ? mf_agent_read_route(a->sim.world, agent->id, xy, MAX_ROUTE_POINTS)
                                : 0;
    for (size_t i = 0; i < count; i++) {
        point to = camera_to_window(a->camera, (point){xy[2 * i], xy[2 * i + 1]});
        canvas_line(c, from, to, 1, faded(THEME_GOAL, 0.3F));
        from = to;
    }
}

void render_obstacles(workbench *a)
{
    draw_goals(a);
    for (uint32_t i = 0; i < a->sim.obstacle_count; i++) {
        mf_obstacle_def obstacle;
        if (mf_obstacle_get(a->sim.world, a->sim.obstacles[i], &obstacle, sizeof obstacle, NULL) ==
            MF_OK)
            render_obstacle(
                a, &obstacle,
                faded(obstacle.hides ? THEME_STONE : THEME_FENCE, obstacle.open ? 0.2F : 1));
    }
    for (uint32_t i = 0; i < a->sim.agent_count; i++)
        if (a->sim.agents[i].id < MAX_EXPLAINED)
            explain(a, &a->sim.agents[i]);
}
