#include "app/games/left_alone/light.h"

#include "app/games/left_alone/house.h"

#define RAYS 240 /* rays in a full circle of light */

/* The fan is made by casting rays, which stop at the walls. */
mf_status light_draw(game_runner *r, const mf_agent_state *agent, float range, float degrees,
                     SDL_Color color, mf_error *error)
{
    mf_ray_def ray;
    mf_ray_def_init(&ray, sizeof ray);
    memcpy(ray.from, agent->position, sizeof ray.from);
    ray.layer = HOUSE_LIGHT_LAYER;
    ray.groups[0] = MF_MAX_GROUPS - 1; /* an empty group, so that no agent casts a shadow */
    point corners[3] = {runner_agent_position(r, agent)};
    SDL_Color colors[3] = {color};
    int rays = (int)(RAYS * degrees / 360);
    for (int i = 0; i <= rays; i++) {
        float angle = (degrees < 360 ? atan2f(agent->direction[1], agent->direction[0]) : 0) +
                      ((float)i - (float)rays / 2) * FULL_TURN / RAYS;
        ray.to[0] = ray.from[0] + range * cosf(angle);
        ray.to[1] = ray.from[1] + range * sinf(angle);
        mf_ray_hit hit;
        MF_TRY(mf_world_cast_ray(r->game->world, &ray, &hit, sizeof hit, error));
        corners[1] = corners[2];
        colors[1] = colors[2];
        corners[2] = runner_to_window(r, hit.position);
        float distance = point_length(point_sub(point_of(hit.position), point_of(ray.from)));
        colors[2] = faded(color, fmaxf(1 - 0.85F * distance / range, 0));
        if (i > 0)
            canvas_triangle(r->canvas, corners, colors);
    }
    return MF_OK;
}
