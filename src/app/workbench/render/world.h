/* Draws the world, layer by layer. Each layer reads the run through a view and changes nothing. */
#ifndef MF_APP_WORKBENCH_RENDER_WORLD_H
#define MF_APP_WORKBENCH_RENDER_WORLD_H

#include "app/workbench/render/backdrop.h"

/* The part of a zone that the pointer is on or holds. */
typedef enum drag_handle { HANDLE_NONE, HANDLE_INSIDE, HANDLE_RIM } drag_handle;

/* Draws all layers, and leaves the canvas clipped to the world. `handle` highlights the current
 * zone, and `point_cloud` may be NULL. */
void render_world(const view *v, drag_handle handle, SDL_Surface *point_cloud, backdrop *picture);

/* Says in a word or two what a zone does. */
fixed_string zone_label(const simulation *sim, const mf_zone_def *zone);

/* These layers are in level.c, places.c, agents.c, role_overlay.c and obstacles.c. */
void render_level(const view *v);
void render_places(const view *v);
void render_agents(const view *v);
void render_roles(const view *v);
void render_obstacles(const view *v);
void render_obstacle(const view *v, const mf_obstacle_def *o, SDL_Color line);
void render_shape(const view *v, const mf_obstacle_def *o, SDL_Color fill, SDL_Color line);

/* Copies from the world what the next frame needs. For a very large crowd, it paints `point_cloud`,
 * which the caller frees with SDL_FreeSurface. For any other, it sets that to NULL. */
mf_status render_prepare(const view *v, SDL_Surface **point_cloud, mf_error *error);

#endif
