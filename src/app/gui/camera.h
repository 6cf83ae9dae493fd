/* Between the world and the window. Drawing and the mouse both go through it, in points: the
 * units of the window's size and of mouse events, whatever the density of the screen. */
#ifndef MF_APP_GUI_CAMERA_H
#define MF_APP_GUI_CAMERA_H

typedef struct point {
    float x, y;
} point;

typedef struct camera {
    point origin; /* where the world's corner is */
    float zoom;   /* points in a world unit */
} camera;

/* The whole world, as large as fits, in the middle of the window. */
static inline camera camera_fitting(const float world[2], point window_size)
{
    float across = window_size.x / world[0];
    float down = window_size.y / world[1];
    float zoom = across < down ? across : down;
    return (camera){{(window_size.x - world[0] * zoom) / 2, (window_size.y - world[1] * zoom) / 2},
                    zoom};
}

static inline point camera_to_window(camera c, point world)
{
    return (point){c.origin.x + world.x * c.zoom, c.origin.y + world.y * c.zoom};
}

static inline point camera_to_world(camera c, point at)
{
    return (point){(at.x - c.origin.x) / c.zoom, (at.y - c.origin.y) / c.zoom};
}

#endif
