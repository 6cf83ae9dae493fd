/* Which part of the world the window shows. */
#include "app/workbench/workbench.h"

#include <math.h>

#define WHEEL_ZOOM 1.15F
#define MIN_MAGNIFICATION 0.5F
#define MAX_ZOOM 16.0F /* points in a world unit, or times the fitting zoom if that is more */

void camera_control_choose(workbench *a)
{
    mf_agent_state state;
    const mf_agent_state *pointed = view_agent_under_pointer(a);
    if (pointed) {
        a->chosen = pointed->id;
    } else if (mf_agent_get(a->sim.world, a->chosen, &state, sizeof state, NULL) != MF_OK) {
        const float *size = a->sim.settings.size;
        a->chosen = MF_NO_AGENT;
        mf_world_nearest_agents(a->sim.world, MF_NO_GROUP, size[0] / 2, size[1] / 2, INFINITY,
                                &a->chosen, 1);
    }
}

static void place_camera(workbench *a)
{
    camera_control *v = &a->camera_control;
    const float *size = a->sim.settings.size;
    float fitting = camera_fitting(size, a->window->size).zoom;
    v->magnification =
        fminf(fmaxf(v->magnification, MIN_MAGNIFICATION), MAX_ZOOM * fmaxf(1 / fitting, 1));
    v->offset = (point){fminf(fmaxf(v->offset.x, -size[0] / 2), size[0] / 2),
                        fminf(fmaxf(v->offset.y, -size[1] / 2), size[1] / 2)};
    float zoom = fitting * v->magnification;
    a->camera = (camera){{a->window->size.x / 2 - (size[0] / 2 + v->offset.x) * zoom,
                          a->window->size.y / 2 - (size[1] / 2 + v->offset.y) * zoom},
                         zoom};
}

static void bring(workbench *a, point place, point to)
{
    point there = camera_to_world(a->camera, to);
    a->camera_control.offset.x += place.x - there.x;
    a->camera_control.offset.y += place.y - there.y;
    place_camera(a);
}

void camera_control_aim(workbench *a)
{
    window_measure(a->window);
    place_camera(a);
    mf_agent_state followed;
    if (a->camera_control.follows &&
        mf_agent_get(a->sim.world, a->chosen, &followed, sizeof followed, NULL) == MF_OK)
        bring(a, camera_to_world(a->camera, view_agent_position(a, &followed)),
              (point){a->window->size.x / 2, a->window->size.y / 2});
}

void camera_control_zoom(workbench *a, float notches, point about)
{
    point place = camera_to_world(a->camera, about);
    a->camera_control.magnification *= powf(WHEEL_ZOOM, notches);
    place_camera(a);
    bring(a, place, about);
}

void camera_control_pan(workbench *a, point by)
{
    a->camera_control.follows = false;
    bring(a, camera_to_world(a->camera, (point){0, 0}), by);
}
