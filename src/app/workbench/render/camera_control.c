/* Turns the user's zoom and pan into a camera that keeps the world in sight. */
#include "app/workbench/render/camera_control.h"

#define WHEEL_ZOOM 1.15F
#define MIN_MAGNIFICATION 0.5F
#define MAX_ZOOM 16.0F /* in points per world unit, or as a magnification if that allows more */

static void place_camera(camera_control *c, view *v)
{
    const float *size = v->sim->settings.size;
    float fitting = camera_fitting(size, (point){v->viewport.width, v->viewport.height}).zoom;
    c->magnification = clamp(c->magnification, MIN_MAGNIFICATION, MAX_ZOOM * fmaxf(1 / fitting, 1));
    c->offset.x = clamp(c->offset.x, -size[0] / 2, size[0] / 2);
    c->offset.y = clamp(c->offset.y, -size[1] / 2, size[1] / 2);
    v->camera.zoom = fitting * c->magnification;
    v->camera.origin.x = box_center(v->viewport).x - (size[0] / 2 + c->offset.x) * v->camera.zoom;
    v->camera.origin.y = box_center(v->viewport).y - (size[1] / 2 + c->offset.y) * v->camera.zoom;
}

/* Pans until a position in the world appears at a position in the window. */
static void bring(camera_control *c, view *v, point world, point to)
{
    c->offset = point_mul_add(c->offset, point_sub(world, camera_to_world(v->camera, to)), 1);
    place_camera(c, v);
}

void camera_control_aim(camera_control *c, view *v)
{
    place_camera(c, v);
    mf_agent_state agent;
    point middle = box_center(v->viewport);
    if (c->follows && mf_agent_get(v->sim->world, v->selected, &agent, sizeof agent, NULL) == MF_OK)
        bring(c, v, camera_to_world(v->camera, view_agent_position(v, &agent)), middle);
}

void camera_control_zoom(camera_control *c, view *v, float notches, point about)
{
    point fixed = camera_to_world(v->camera, about);
    c->magnification *= powf(WHEEL_ZOOM, notches);
    place_camera(c, v);
    bring(c, v, fixed, about);
}

void camera_control_pan(camera_control *c, view *v, point by)
{
    c->follows = false;
    bring(c, v, camera_to_world(v->camera, (point){0, 0}), by);
}
