/* The corners of the visibility graph: those of a polygon drawn round each bend of an outline, so
 * that the line from one to the next clears it. */
#include "navigation/route_search.h"

#define COS_45 0.7071
#define MIN_CIRCLE_CORNERS 8
#define MAX_CIRCLE_CORNERS 64
#define OPEN_STOPS 4 /* along each side of a wrapped world */

typedef struct collector {
    const mf_query_filter *filter;
    mf_corner *corners;
    uint32_t count, capacity;
} collector;

static void add(collector *c, mf_vec2d center, mf_vec2d outward, double distance)
{
    if (c->count < c->capacity)
        c->corners[c->count] =
            (mf_corner){.position = mf_to_float(mf_mul_add(center, outward, distance)),
                        .outward = mf_to_float(outward)};
    c->count++;
}

/* A corner with no outward side, at which a way may bend as it likes. */
static void add_stop(collector *c, mf_vec2d place)
{
    add(c, place, (mf_vec2d){0, 0}, 0);
}

/* Goes round a point from one normal to the next, turning right, in steps of at most 45 degrees. */
static void add_bend(collector *c, mf_vec2d center, mf_vec2d first, mf_vec2d last)
{
    mf_vec2d normals[5] = {first, last};
    size_t steps = 1;
    while (steps < 4 && mf_dot(normals[0], normals[1]) < COS_45) {
        for (size_t i = steps; i > 0; i--) {
            mf_vec2d before = normals[i - 1];
            normals[2 * i] = normals[i];
            normals[2 * i - 1] =
                mf_normalize_or(mf_sub(mf_perp(before), mf_perp(normals[2 * i])), before);
        }
        steps *= 2;
    }
    for (size_t i = 0; i < steps; i++) {
        mf_vec2d outward = mf_normalize_or(mf_add(normals[i], normals[i + 1]), first);
        add(c, center, outward, mf_route_clearance(c->filter) / mf_dot(outward, normals[i]));
    }
}

/* Enough corners that the polygon stands off the circle by a small part of the body. */
static void add_circle(collector *c, mf_edge circle)
{
    double clearance = mf_route_clearance(c->filter);
    int count = (int)mf_dclamp(4.5 * sqrt(1 + circle.radius / clearance), MIN_CIRCLE_CORNERS,
                               MAX_CIRCLE_CORNERS);
    double distance = (circle.radius + clearance) / (double)mf_direction(180.0F / (float)count).x;
    for (int i = 0; i < count; i++) {
        mf_vec2 outward = mf_direction(360.0F * ((float)i + 0.5F) / (float)count);
        add(c, circle.a, mf_to_double(outward), distance);
    }
}

static mf_vec2d left_of(mf_edge edge)
{
    return mf_perp(mf_normalize_or(mf_sub(edge.a, edge.b), (mf_vec2d){1, 0}));
}

/* The left side of an edge, and the bend from it into the next. In a wrapped world a leg takes the
 * short way round, so a long side needs stops along it. */
static void add_side(collector *c, mf_edge edge, mf_edge next)
{
    mf_extent extent = c->filter->obstacles->extent;
    mf_vec2d normal = left_of(edge);
    mf_vec2d run = mf_sub(edge.b, edge.a);
    double worlds =
        mf_dmax(fabs(run.x) / (double)extent.width, fabs(run.y) / (double)extent.height);
    int stops = extent.wraps ? (int)mf_dmin(4 * worlds, 16) : 0;
    for (int stop = 1; stop <= stops; stop++)
        add_stop(c, mf_mul_add(mf_mul_add(edge.a, run, stop / (stops + 1.0)), normal,
                               mf_route_clearance(c->filter)));

    double turn = mf_cross(normal, left_of(next));
    if (turn > 1e-9 || (turn > -1e-9 && mf_dot(normal, left_of(next)) < 0))
        add_bend(c, edge.b, normal, left_of(next));
}

/* The edges round an outline, which for a wall lead to its end and back. */
static mf_edge edge_round(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t edges,
                          uint32_t step)
{
    if (step < edges)
        return mf_edge_of(obstacles, obstacle, step);
    mf_edge back = mf_edge_of(obstacles, obstacle, 2 * edges - 1 - step);
    return (mf_edge){back.b, back.a, 0};
}

uint32_t mf_find_corners(const mf_query_filter *filter, mf_corner *corners, uint32_t capacity)
{
    const mf_obstacle_set *obstacles = filter->obstacles;
    collector c = {filter, corners, 0, capacity};
    for (uint32_t o = 0; o < obstacles->count; o++) {
        if (filter->layer && !mf_filter_accepts(filter, o))
            continue;
        mf_shape shape = obstacles->items[o].def.shape;
        uint32_t edges = mf_edge_count(&obstacles->items[o]);
        uint32_t steps = shape == MF_SHAPE_WALL ? 2 * edges : edges;
        if (shape == MF_SHAPE_CIRCLE)
            add_circle(&c, mf_edge_of(obstacles, o, 0));
        for (uint32_t step = 0; shape != MF_SHAPE_CIRCLE && step < steps; step++)
            add_side(&c, edge_round(obstacles, o, edges, step),
                     edge_round(obstacles, o, edges, (step + 1) % steps));
    }

    /* The way may lead the long way round the world, past no obstacle. */
    mf_vec2d cell =
        mf_scale(mf_vec2d_of(obstacles->extent.width, obstacles->extent.height), 1.0 / OPEN_STOPS);
    for (int row = 0; row < OPEN_STOPS && obstacles->extent.wraps; row++)
        for (int column = 0; column < OPEN_STOPS; column++)
            add_stop(&c, (mf_vec2d){(column + 0.5) * cell.x, (row + 0.5) * cell.y});
    return c.count;
}
