/* Which part of the world the window shows. */
#include "app/app.h"

#include <math.h>

#define WHEEL_ZOOM 1.15F
#define LEAST_MAGNIFICATION 0.5F
#define MOST_ZOOM 16.0F /* points in a world unit, or times the fitting zoom if that is more */

void viewpoint_choose(app *a)
{
    mf_agent_state state;
    const mf_agent_state *pointed = scenery_agent_under_pointer(a);
    if (pointed) {
        a->chosen = pointed->id;
    } else if (mf_agent_get(a->play.world, a->chosen, &state, sizeof state, NULL) != MF_OK) {
        const float *size = a->play.settings.size;
        a->chosen = MF_NO_AGENT;
        mf_world_nearest_agents(a->play.world, MF_NO_GROUP, size[0] / 2, size[1] / 2, INFINITY,
                                &a->chosen, 1);
    }
}

static void place_camera(app *a)
{
    viewpoint *v = &a->viewpoint;
    const float *size = a->play.settings.size;
    float fitting = camera_fitting(size, a->screen->size).zoom;
    v->magnification =
        fminf(fmaxf(v->magnification, LEAST_MAGNIFICATION), MOST_ZOOM * fmaxf(1 / fitting, 1));
    v->offset = (point){fminf(fmaxf(v->offset.x, -size[0] / 2), size[0] / 2),
                        fminf(fmaxf(v->offset.y, -size[1] / 2), size[1] / 2)};
    float zoom = fitting * v->magnification;
    a->camera = (camera){{a->screen->size.x / 2 - (size[0] / 2 + v->offset.x) * zoom,
                          a->screen->size.y / 2 - (size[1] / 2 + v->offset.y) * zoom},
                         zoom};
}

static void bring(app *a, point place, point to)
{
    point there = camera_to_world(a->camera, to);
    a->viewpoint.offset.x += place.x - there.x;
    a->viewpoint.offset.y += place.y - there.y;
    place_camera(a);
}

void viewpoint_aim(app *a)
{
    screen_measure(a->screen);
    place_camera(a);
    mf_agent_state followed;
    if (a->viewpoint.follows &&
        mf_agent_get(a->play.world, a->chosen, &followed, sizeof followed, NULL) == MF_OK)
        bring(a, camera_to_world(a->camera, scenery_place_of(a, &followed)),
              (point){a->screen->size.x / 2, a->screen->size.y / 2});
}

void viewpoint_zoom(app *a, float notches, point about)
{
    point place = camera_to_world(a->camera, about);
    a->viewpoint.magnification *= powf(WHEEL_ZOOM, notches);
    place_camera(a);
    bring(a, place, about);
}

void viewpoint_pan(app *a, point by)
{
    a->viewpoint.follows = false;
    bring(a, camera_to_world(a->camera, (point){0, 0}), by);
}
