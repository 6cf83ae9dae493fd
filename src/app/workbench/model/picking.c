/* Picking: finds the scene object, or the corner to snap to, that is under the pointer. */
#include "app/workbench/model/scene_objects.h"

#define REACH_POINTS 8.0F

typedef struct search {
    const simulation *sim;
    point at;
    float reach;        /* how far from the point to look, in world units */
    float min_distance; /* the distance of `found` */
    scene_object found;
} search;

static float distance_to(const search *s, point place)
{
    return point_length(sim_delta(s->sim, s->at, place));
}

static void consider(search *s, scene_object object, float distance)
{
    if (distance >= s->min_distance)
        return;
    s->min_distance = distance;
    s->found = object;
}

/* Returns the distance to the nearest edge, or 0 inside the obstacle by the even-odd rule. */
static float distance_to_obstacle(point at, const mf_obstacle_def *o)
{
    float min_distance = INFINITY;
    bool is_inside = false;
    point ends[2];
    for (size_t i = 0; i < o->point_count; i++) {
        if (!obstacle_edge(o, i, ends))
            continue;
        point a = ends[0];
        point b = ends[1];
        point edge = point_sub(b, a);
        float along = ((at.x - a.x) * edge.x + (at.y - a.y) * edge.y) /
                      fmaxf(edge.x * edge.x + edge.y * edge.y, 1e-12F);
        point nearest = point_mul_add(a, edge, clamp(along, 0, 1));
        min_distance = fminf(min_distance, point_length(point_sub(nearest, at)));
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
        mf_traits_def own = {0};
        (void)mf_agent_get_traits(sim->world, pose->id, &own, sizeof own, NULL);
        float radius = own.radius != MF_UNSET ? own.radius : sim_group(sim, pose->group).radius;
        scene_object agent = {OBJECT_AGENT, pose->id, pose->group, point_of(pose->position),
                              2 * radius};
        consider(s, agent, distance_to(s, agent.center) - radius);
    }
    for (uint32_t i = 0; i < sim->obstacle_count; i++) {
        mf_obstacle_def o = sim_obstacle(sim, sim->obstacles[i]);
        consider(s, (scene_object){OBJECT_WALL, .id = sim->obstacles[i]},
                 distance_to_obstacle(s->at, &o));
    }
}

/* Of the circles that contain the point, the smallest wins. */
static void consider_circle(search *s, object_kind kind, uint32_t id, mf_group_id group,
                            const float center[2], float radius)
{
    if (distance_to(s, point_of(center)) < radius + s->reach)
        consider(s, (scene_object){kind, id, group, point_of(center), radius}, radius);
}

static void find_circle(search *s)
{
    const simulation *sim = s->sim;
    mf_zone_def zone;
    for (mf_zone_id z = 0; mf_zone_get(sim->world, z, &zone, sizeof zone, NULL) == MF_OK; z++)
        consider_circle(s, OBJECT_ZONE, z, 0, zone.position, zone.radius);
    for (mf_group_id g = 0; g < mf_world_group_count(sim->world); g++) {
        mf_group_def group = sim_group(sim, g);
        if (group.goal[0] != MF_UNSET)
            consider_circle(s, OBJECT_GOAL, MF_NO_AGENT, g, group.goal, group.goal_radius);
    }
    for (const mf_agent_state *a = sim->agents; a && a < sim->agents + sim->agent_count; a++)
        if (a->goal_status != MF_GOAL_NONE)
            consider_circle(s, OBJECT_GOAL, a->id, a->group, a->goal, a->goal_radius);
}

scene_object pick_object(const simulation *sim, point at, float zoom)
{
    search s = {sim, at, REACH_POINTS / zoom, REACH_POINTS / zoom, {.kind = OBJECT_NONE}};
    find_solid(&s);
    s.min_distance = INFINITY;
    if (s.found.kind == OBJECT_NONE)
        find_circle(&s);
    return s.found;
}

point snap_to_corner(const simulation *sim, point at, float zoom)
{
    search s = {sim, at, REACH_POINTS / zoom, REACH_POINTS / zoom, {.center = at}};
    for (uint32_t i = 0; i < sim->obstacle_count; i++) {
        mf_obstacle_def o = sim_obstacle(sim, sim->obstacles[i]);
        point ends[2];
        for (size_t c = 0; o.shape != MF_SHAPE_CIRCLE && c < o.point_count; c++)
            if (obstacle_edge(&o, c, ends))
                consider(&s, (scene_object){.center = ends[0]},
                         point_length(point_sub(ends[0], at)));
    }

    /* With no corner in reach, the point snaps to the edges of the world. */
    const float *size = sim->settings.size;
    float *xy[] = {&s.found.center.x, &s.found.center.y};
    for (int axis = 0; axis < 2; axis++) {
        float edge = *xy[axis] < size[axis] / 2 ? 0 : size[axis];
        if (s.min_distance == s.reach && fabsf(*xy[axis] - edge) < s.min_distance)
            *xy[axis] = edge;
    }
    return s.found.center;
}
