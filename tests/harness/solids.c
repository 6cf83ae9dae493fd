#include "harness/solids.h"

typedef struct spot {
    double x, y;
} spot;

mf_world_def walled(float width, float height)
{
    mf_world_def def = default_world();
    def.size[0] = width;
    def.size[1] = height;
    def.edges = MF_EDGES_WALLS;
    return def;
}

mf_group_def solid_group(void)
{
    mf_group_def def = default_group();
    def.solid = true;
    return def;
}

mf_obstacle_id add_obstacle(mf_world *world, mf_shape shape, const float *points, uint32_t count)
{
    mf_obstacle_def def;
    mf_obstacle_def_init(&def, sizeof def);
    def.shape = shape;
    def.points = points;
    def.point_count = count;
    mf_obstacle_id id = MF_NO_OBSTACLE;
    assert_ok(mf_obstacle_add(world, &def, &id, &fault));
    return id;
}

mf_obstacle_id add_wall(mf_world *world, float x1, float y1, float x2, float y2)
{
    return add_obstacle(world, MF_SHAPE_WALL, (const float[]){x1, y1, x2, y2}, 2);
}

void add_random_obstacle(mf_world *world, rng *d, float width, float height)
{
    /* Directions round a point, in whole numbers so that every machine makes the same shape. */
    static const float rays[][2] = {{4, 0},  {3, 3},   {0, 4},  {-3, 3},
                                    {-4, 0}, {-3, -3}, {0, -4}, {3, -3}};
    float x = (float)roll(d, (uint32_t)width);
    float y = (float)roll(d, (uint32_t)height);
    mf_shape shape = (mf_shape)roll(d, 3);
    float points[16] = {x, y};
    uint32_t count = shape == MF_SHAPE_POLYGON ? 8 : 2 + roll(d, 3);
    for (size_t i = 0; shape != MF_SHAPE_CIRCLE && i < count; i++) {
        const float *ray = rays[shape == MF_SHAPE_POLYGON ? i : (3 * i + count) % 8];
        float reach = (float)(2 + roll(d, 25));
        points[2 * i] = x + reach * ray[0];
        points[2 * i + 1] = y + reach * ray[1];
    }
    add_obstacle(world, shape, points, shape == MF_SHAPE_CIRCLE ? 1 : count);
}

static double side_of(spot a, spot b, spot p)
{
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static double distance_to_segment(spot p, spot a, spot b)
{
    double length = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    double t = length > 0 ? ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / length : 0;
    t = fmin(fmax(t, 0), 1);
    return hypot(a.x + t * (b.x - a.x) - p.x, a.y + t * (b.y - a.y) - p.y);
}

static void check_step(spot from, spot to, double radius, const mf_obstacle_def *o)
{
    for (size_t i = o->shape == MF_SHAPE_WALL; i < o->point_count; i++) {
        const float *before = o->points + 2 * ((i + o->point_count - 1) % o->point_count);
        spot a = {(double)(before[0] + o->offset[0]), (double)(before[1] + o->offset[1])};
        spot b = {(double)(o->points[2 * i] + o->offset[0]),
                  (double)(o->points[2 * i + 1] + o->offset[1])};
        double reach = 0.999 * radius + (o->shape == MF_SHAPE_CIRCLE ? (double)o->radius : 0);
        if (fmin(from.x, to.x) > fmax(a.x, b.x) + reach ||
            fmax(from.x, to.x) < fmin(a.x, b.x) - reach ||
            fmin(from.y, to.y) > fmax(a.y, b.y) + reach ||
            fmax(from.y, to.y) < fmin(a.y, b.y) - reach)
            continue;
        assert_false(side_of(a, b, from) * side_of(a, b, to) < 0 &&
                     side_of(from, to, a) * side_of(from, to, b) < 0);
        assert_between(fmin(distance_to_segment(to, a, b), fmin(distance_to_segment(a, from, to),
                                                                distance_to_segment(b, from, to))),
                       reach, INFINITY);
    }
}

static mf_group_def group_of(const mf_world *world, mf_group_id group)
{
    mf_group_def def = {0};
    assert_ok(mf_group_get(world, group, &def, sizeof def, &fault));
    return def;
}

static void check_agent(const mf_world *world, const float before[2], const mf_agent_state *now)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    spot size = {(double)def.size[0], (double)def.size[1]};
    spot step = {(double)now->position[0] - (double)before[0],
                 (double)now->position[1] - (double)before[1]};
    int images = def.edges == MF_EDGES_WRAP;
    if (images)
        step = (spot){remainder(step.x, size.x), remainder(step.y, size.y)};
    double radius = (double)group_of(world, now->group).radius;
    mf_obstacle_id ids[64];
    for (uint32_t i = mf_world_read_obstacles(world, ids, 64); i-- > 0;) {
        mf_obstacle_def o;
        assert_ok(mf_obstacle_get(world, ids[i], &o, sizeof o, &fault));
        for (int row = -images; row <= images && !o.open; row++) {
            for (int column = -images; column <= images; column++) {
                spot from = {(double)before[0] + column * size.x, (double)before[1] + row * size.y};
                check_step(from, (spot){from.x + step.x, from.y + step.y}, radius, &o);
            }
        }
    }
}

double worst_overlap(const mf_world *world)
{
    mf_agent_state a[MAX_WATCHED];
    float radii[MAX_WATCHED];
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    uint32_t count = mf_world_read_agents(world, a, MAX_WATCHED, sizeof *a);
    double worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        mf_group_def group = group_of(world, a[i].group);
        radii[i] = group.solid ? group.radius : 0;
        for (uint32_t j = 0; j < i && radii[i] > 0; j++) {
            float across = fabsf(a[i].position[0] - a[j].position[0]);
            float touch = radii[i] + radii[j];
            if (radii[j] > 0 && (across < touch + 1 || def.size[0] - across < touch + 1))
                worst = fmax(worst,
                             1 - distance_in(world, a[i].position, a[j].position) / (double)touch);
        }
    }
    return worst;
}

void run_watched(mf_world *world, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        mf_agent_state before[MAX_WATCHED];
        uint32_t count = mf_world_read_agents(world, before, MAX_WATCHED, sizeof *before);
        run_ticks(world, 1);
        for (uint32_t i = 0; i < count; i++) {
            mf_agent_state now = agent(world, before[i].id);
            check_agent(world, before[i].position, &now);
        }
        assert_between(worst_overlap(world), 0, 0.001);
    }
}

uint32_t count_events(mf_world *world, mf_event_type type)
{
    uint32_t count = 0;
    mf_event event;
    while (mf_world_poll_events(world, &event, 1, sizeof event))
        count += event.type == type;
    return count;
}
