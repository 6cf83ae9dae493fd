/* Points, boxes, and the camera that maps the world to the window. The window is measured in
 * points. A dense display or a large window has several pixels a point. */
#ifndef MF_APP_GUI_GEOMETRY_H
#define MF_APP_GUI_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

typedef struct point {
    float x, y;
} point;

typedef struct box {
    float x, y, width, height;
} box;

typedef struct camera {
    point origin; /* where the world's top left corner is in the window */
    float zoom;   /* points per world unit */
} camera;

static inline float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static inline point point_of(const float xy[2])
{
    return (point){xy[0], xy[1]};
}

static inline point point_sub(point a, point b)
{
    return (point){a.x - b.x, a.y - b.y};
}

/* Returns a + b * scale. */
static inline point point_mul_add(point a, point b, float scale)
{
    return (point){a.x + b.x * scale, a.y + b.y * scale};
}

static inline float point_length(point a)
{
    return hypotf(a.x, a.y);
}

static inline bool box_contains(box area, point at)
{
    return at.x >= area.x && at.y >= area.y && at.x < area.x + area.width &&
           at.y < area.y + area.height;
}

static inline point box_center(box area)
{
    return (point){area.x + area.width / 2, area.y + area.height / 2};
}

static inline box box_between(point corner, point opposite)
{
    return (box){fminf(corner.x, opposite.x), fminf(corner.y, opposite.y),
                 fabsf(opposite.x - corner.x), fabsf(opposite.y - corner.y)};
}

/* The result has no width or no height if the boxes do not overlap. */
static inline box box_intersection(box a, box b)
{
    point low = {fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
    return (box){low.x, low.y, fmaxf(fminf(a.x + a.width, b.x + b.width) - low.x, 0),
                 fmaxf(fminf(a.y + a.height, b.y + b.height) - low.y, 0)};
}

/* Returns the camera that centers the whole world in an area, as large as it fits. */
static inline camera camera_fitting(const float world[2], point area)
{
    float zoom = fminf(area.x / world[0], area.y / world[1]);
    return (camera){{(area.x - world[0] * zoom) / 2, (area.y - world[1] * zoom) / 2}, zoom};
}

static inline point camera_to_window(camera c, point world)
{
    return point_mul_add(c.origin, world, c.zoom);
}

static inline point camera_to_world(camera c, point at)
{
    return (point){(at.x - c.origin.x) / c.zoom, (at.y - c.origin.y) / c.zoom};
}

#endif
