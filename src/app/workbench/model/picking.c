/* What is under the pointer in the editor. */
#include "app/workbench/model/scene_objects.h"

#include <math.h>

#define REACH_POINTS 8.0F

typedef struct search {
    const simulation *sim;
    point at;
    float min_distance; /* of the distances so far */
    scene_object found;
} search;

static float distance_to(const search *s, point place)
{
    point delta = sim_delta(s->sim, s->at, place);
    return hypotf(delta.x, delta.y);
}

static void consider(search *s, scene_object t, float distance)
{
    if (distance >= s->min_distance)
        return;
    s->min_distance = distance;
    s->found = t;
}

static point corner_of(const mf_obstacle_def *o, size_t index)
{
    const float *xy = o->points + 2 * (index % o->point_count);
    return (point){xy[0] + o->offset[0], xy[1] + o->offset[1]};
}

/* 0 inside it. */
static float distance_to_obstacle(point at, const mf_obstacle_def *o)
{
    float min_distance = INFINITY;
    bool is_inside = false;
    for (size_t i = 0; i + (o->shape == MF_SHAPE_WALL) < o->point_count; i++) {
        point a = corner_of(o, i);
        point b = corner_of(o, i + 1);
        point edge = {b.x - a.x, b.y - a.y};
        float along = ((at.x - a.x) * edge.x + (at.y - a.y) * edge.y) /
                      fmaxf(edge.x * edge.x + edge.y * edge.y, 1e-12F);
        along = fminf(fmaxf(along, 0), 1);
        min_distance =
            fminf(min_distance, hypotf(a.x + along * edge.x - at.x, a.y + along * edge.y - at.y));
        if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + edge.x * (at.y - a.y) / edge.y)
            is_inside = !is_inside;
    }
    if (o->shape == MF_SHAPE_CIRCLE)
        return fmaxf(min_distance - o->radius, 0);
    return is_inside && o->shape == MF_SHAPE_POLYGON ? 0 : min_distance;
}

static void find_solid(search *s)
{
    const simulation *sim = s->sim;
    for (const mf_pose *pose = sim->poses; pose < sim->poses + sim->pose_count; pose++) {
        mf_group_def group = {0};
        mf_group_get(sim->world, pose->group, &group, sizeof group, NULL);
        point at = {pose->position[0], pose->position[1]};
        consider(s, (scene_object){OBJECT_AGENT, pose->id, pose->group, at, 2 * group.radius},
                 distance_to(s, at) - group.radius);
    }
    for (uint32_t i = 0; i < sim->obstacle_count; i++) {
        mf_obstacle_def o;
        if (mf_obstacle_get(sim->world, sim->obstacles[i], &o, sizeof o, NULL) == MF_OK)
            consider(s, (scene_object){OBJECT_WALL, .id = sim->obstacles[i]},
                     distance_to_obstacle(s->at, &o));
    }
}

/* Of those that the place is in, the smallest. */
static void consider_circle(search *s, scene_object t, float reach)
{
    if (distance_to(s, t.center) < t.radius + reach)
        consider(s, t, t.radius);
}

static void find_circle(search *s, float reach)
{
    const simulation *sim = s->sim;
    mf_zone_def zone;
    for (mf_zone_id z = 0; mf_zone_get(sim->world, z, &zone, sizeof zone, NULL) == MF_OK; z++)
        consider_circle(
            s, (scene_object){OBJECT_ZONE, z, 0, {zone.position[0], zone.position[1]}, zone.radius},
            reach);
    mf_group_def group;
    for (mf_group_id g = 0; mf_group_get(sim->world, g, &group, sizeof group, NULL) == MF_OK; g++)
        if (group.goal[0] != MF_UNSET)
            consider_circle(
                s,
                (scene_object){
                    OBJECT_GOAL, MF_NO_AGENT, g, {group.goal[0], group.goal[1]}, group.goal_radius},
                reach);
    for (const mf_agent_state *a = sim->agents; a < sim->agents + sim->agent_count; a++)
        if (a->goal_status != MF_GOAL_NONE)
            consider_circle(
                s,
                (scene_object){
                    OBJECT_GOAL, a->id, a->group, {a->goal[0], a->goal[1]}, a->goal_radius},
                reach);
}

scene_object pick_object(simulation *sim, point at, float zoom)
{
    search s = {sim, at, REACH_POINTS / zoom, {.kind = OBJECT_NONE}};
    find_solid(&s);
    s.min_distance = INFINITY;
    if (s.found.kind == OBJECT_NONE)
        find_circle(&s, REACH_POINTS / zoom);
    return s.found;
}

point snap_to_corner(const simulation *sim, point at, float zoom)
{
    search s = {sim, at, REACH_POINTS / zoom, {.center = at}};
    for (uint32_t i = 0; i < sim->obstacle_count; i++) {
        mf_obstacle_def o = {0};
        mf_obstacle_get(sim->world, sim->obstacles[i], &o, sizeof o, NULL);
        for (size_t c = 0; o.shape != MF_SHAPE_CIRCLE && c < o.point_count; c++)
            consider(&s, (scene_object){.center = corner_of(&o, c)},
                     hypotf(corner_of(&o, c).x - at.x, corner_of(&o, c).y - at.y));
    }

    /* So does the edge of the world. */
    const float *size = sim->settings.size;
    float *xy[] = {&s.found.center.x, &s.found.center.y};
    for (int axis = 0; axis < 2; axis++) {
        float edge = *xy[axis] < size[axis] / 2 ? 0 : size[axis];
        if (s.min_distance == REACH_POINTS / zoom && fabsf(*xy[axis] - edge) < s.min_distance)
            *xy[axis] = edge;
    }
    return s.found.center;
}
