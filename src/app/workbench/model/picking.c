/* Measures the distances from the pointer to figures, agents and corners. */
#include "app/workbench/model/picking.h"

#include "app/workbench/model/edit.h"

#include <string.h>

#define REACH_POINTS 7.0F
#define GRID_POINTS 10.0F

/* A candidate of a lower rank wins, and within a rank the one with the lower measure. */
typedef enum rank { RANK_GRIP, RANK_NEAR, RANK_AROUND, RANK_NONE } rank;

typedef struct search {
    const selection *selection;
    point at;
    float reach; /* in world units */
    rank rank;
    float measure;
    pick found;
} search;

static void consider(search *s, rank r, float measure, const pick *candidate)
{
    if (r > s->rank || (r == s->rank && measure >= s->measure))
        return;
    s->rank = r;
    s->measure = measure;
    s->found = *candidate;
}

/* Where agents start or stroll often covers everything, so only its outline selects it. */
static bool is_solid(const figure *f)
{
    return (strcmp(f->key, "area") != 0 || strcmp(f->kind, "source") == 0) &&
           strcmp(f->kind, "stimulus") != 0 && strcmp(f->key, "holes") != 0 &&
           strcmp(f->key, "points") != 0;
}

/* A route loses its nearest point wherever it is hit, and an obstacle only a corner that is hit. */
static size_t corner_to_erase(const search *s, const figure *f, bool is_selected)
{
    bool is_route = strcmp(f->key, "points") == 0;
    size_t least = f->shape == FIGURE_LOOP && !is_route ? 3 : 2;
    float nearest = is_route ? INFINITY : is_selected ? 2 * s->reach : 0;
    size_t found = NO_GRIP;
    for (size_t i = 0;
         f->shape >= FIGURE_PATH && figure_corner_count(f) > least && i < figure_corner_count(f);
         i++) {
        float distance = point_length(point_sub(figure_corner(f, i), s->at));
        found = distance < nearest ? i : found;
        nearest = fminf(nearest, distance);
    }
    return found;
}

static void consider_figure(const figure *f, void *context)
{
    search *s = context;
    bool is_selected = selection_has(s->selection, &f->item);
    pick candidate = {f->item,     f->number,
                      NO_GRIP,     figure_corner(f, 0),
                      MF_NO_AGENT, corner_to_erase(s, f, is_selected)};
    bool is_inside = false;
    float distance = figure_distance(f, s->at, &is_inside);
    box bounds = figure_bounds(f);
    if (distance < s->reach)
        consider(s, RANK_NEAR, is_selected ? distance - s->reach / 2 : distance, &candidate);
    else if (is_inside && (is_solid(f) || is_selected))
        consider(s, RANK_AROUND, bounds.width * bounds.height + 3 * f->radius * f->radius,
                 &candidate);

    /* Dragging a point's center moves the whole selection, as dragging an outline does. */
    for (size_t i = f->shape == FIGURE_POINT; is_selected && i < figure_grip_count(f); i++) {
        candidate.grip = i;
        distance = point_length(point_sub(figure_grip(f, i), s->at));
        if (distance < s->reach * (i < figure_corner_count(f) ? 1 : 0.7F))
            consider(s, RANK_GRIP, distance, &candidate);
    }
}

static void consider_agent(const document *d, const mf_agent_state *agent, search *s)
{
    float distance = point_length(point_sub(point_of(agent->position), s->at)) - agent->radius;
    if (distance >= s->reach / 2 || agent->id >= agents_before_group(d->root, agent->group + 1))
        return;
    json_pointer groups = pointer_to_list("groups");
    pick candidate = {pointer_to_index(&groups, agent->group),
                      0,
                      NO_GRIP,
                      point_of(agent->position),
                      agent->id,
                      NO_GRIP};
    const json_t *group = pointer_get(d->root, &candidate.item);
    size_t index = agent->id - agents_before_group(d->root, agent->group);
    if (index < agents_before_entry(group, SIZE_MAX)) {
        size_t entry = 0;
        while (agents_before_entry(group, entry + 1) <= index)
            entry++;
        json_pointer entries = pointer_to_key(&candidate.item, "agents");
        candidate.item = pointer_to_index(&entries, entry);
        candidate.scattered = MF_NO_AGENT;
    }
    consider(s, RANK_NEAR, distance, &candidate);
}

pick pick_at(const document *d, const selection *s, point at, float zoom)
{
    search found = {s,         at, REACH_POINTS / zoom,
                    RANK_NONE, 0,  {.grip = NO_GRIP, .scattered = MF_NO_AGENT, .corner = NO_GRIP}};
    figures_visit(d, d->root, consider_figure, &found);
    /* Only at the start are the agents where the scene has them. */
    for (uint32_t i = 0; mf_world_tick(d->sim->world) == 0 && i < d->sim->agent_count; i++)
        consider_agent(d, &d->sim->agents[i], &found);
    return found.found;
}

typedef struct box_search {
    box area;
    selection *selection;
} box_search;

static void add_if_within(const figure *f, void *context)
{
    const box_search *s = context;
    box b = figure_bounds(f);
    if (box_contains(s->area, (point){b.x - f->radius, b.y - f->radius}) &&
        box_contains(s->area, (point){b.x + b.width + f->radius, b.y + b.height + f->radius}) &&
        strcmp(f->kind, "group") != 0 && strcmp(f->kind, "task") != 0)
        selection_add(s->selection, &f->item);
}

void pick_within(const document *d, box area, selection *s)
{
    figures_visit(d, d->root, add_if_within, &(box_search){area, s});
}

float snap_grid_spacing(float zoom)
{
    float least = GRID_POINTS / zoom;
    float power = powf(10, floorf(log10f(least)));
    const float multiples[] = {1, 2, 5};
    for (size_t i = 0; i < MF_COUNT_OF(multiples); i++)
        if (multiples[i] * power >= least)
            return multiples[i] * power;
    return 10 * power;
}

point snap_to_grid(point at, float zoom, bool uses_grid)
{
    float steps =
        uses_grid ? 1 / snap_grid_spacing(zoom) : powf(10, fmaxf(ceilf(log10f(zoom) - 0.3F), 0));
    float spacing = uses_grid ? snap_grid_spacing(zoom) : 1;
    if (spacing > 1)
        return (point){roundf(at.x / spacing) * spacing + 0, roundf(at.y / spacing) * spacing + 0};
    return (point){roundf(at.x * steps) / steps + 0, roundf(at.y * steps) / steps + 0};
}

point snap_to_corner(const simulation *sim, point at, float zoom, point otherwise)
{
    float reach = REACH_POINTS / zoom;
    const float *size = sim->settings.size;
    point edge = {at.x < size[0] / 2 ? 0 : size[0], at.y < size[1] / 2 ? 0 : size[1]};
    point found = {fabsf(at.x - edge.x) < reach ? edge.x : otherwise.x,
                   fabsf(at.y - edge.y) < reach ? edge.y : otherwise.y};
    for (uint32_t i = 0; i < sim->obstacle_count; i++) {
        mf_obstacle_def o = sim_obstacle(sim, sim->obstacles[i]);
        point ends[2];
        for (size_t c = 0; o.shape != MF_SHAPE_CIRCLE && c < o.point_count; c++) {
            if (obstacle_edge(&o, c, ends) && point_length(point_sub(ends[0], at)) < reach) {
                reach = point_length(point_sub(ends[0], at));
                found = ends[0];
            }
        }
    }
    return found;
}
