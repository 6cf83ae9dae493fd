/* Draws a very large crowd as a point cloud: one image, in which each small agent is a pixel. */
#include "app/workbench/render/world.h"

#define MIN_AGENTS 20000U
#define MAX_POINT_SIZE 1.0F /* a body with a larger radius, in points, is drawn as a shape */

/* Each agent adds this much opacity, out of 255, to its pixel, so dense places look brighter. */
#define OPACITY 110U

typedef struct group_style {
    bool is_point;
    float reach; /* how far its shape reaches from its center, in points */
    SDL_Color colors[MF_LAST_OWN_EMOTION + 1];
} group_style;

static void add_point(SDL_Surface *cloud, point at, SDL_Color c)
{
    if (!box_contains((box){0, 0, (float)cloud->w, (float)cloud->h}, at))
        return;
    uint32_t *pixel = (uint32_t *)cloud->pixels + (ptrdiff_t)at.y * (cloud->pitch / 4) + (int)at.x;
    *pixel = SDL_min((*pixel >> 24) + OPACITY, 255U) << 24 | (uint32_t)(c.r << 16 | c.g << 8 | c.b);
}

/* Paints the small agents. Large ones, notable ones and the one under the pointer are read in full
 * instead, so that the other layers draw them. */
static mf_status paint(const view *v, SDL_Surface *cloud, mf_error *error)
{
    simulation *sim = v->sim;
    group_style styles[MF_MAX_GROUPS] = {0};
    for (mf_group_id g = 0; g < mf_world_group_count(sim->world); g++) {
        float radius = sim_group(sim, g).radius;
        styles[g].is_point = radius * v->camera.zoom < MAX_POINT_SIZE;
        styles[g].reach = 3 * radius * v->camera.zoom;
        for (uint32_t state = 0; state < sim_state_count(sim); state++)
            styles[g].colors[sim_state_at(state)] = view_color(v, g, sim_state_at(state));
    }
    const mf_pose *pointed = NULL;
    float min_squared = v->has_pointer ? HOVER_POINTS * HOVER_POINTS : 0;
    point size = v->canvas->size;
    for (const mf_pose *pose = sim->poses; pose < sim->poses + sim->pose_count; pose++) {
        const group_style *s = &styles[pose->group];
        point at = camera_to_window(v->camera, point_of(pose->position));
        box near = {-s->reach, -s->reach, size.x + 2 * s->reach, size.y + 2 * s->reach};
        if (!box_contains(near, at))
            continue;
        if (!s->is_point || pose->role == MF_ROLE_LEADER || pose->role == MF_ROLE_PLAYER ||
            pose->role == MF_ROLE_PREDATOR) {
            MF_TRY(sim_read_agent(sim, pose->id, error));
            continue;
        }
        add_point(cloud, at, s->colors[pose->emotion]);
        point gap = point_sub(at, v->ui->pointer);
        if (gap.x * gap.x + gap.y * gap.y < min_squared) {
            min_squared = gap.x * gap.x + gap.y * gap.y;
            pointed = pose;
        }
    }
    return pointed ? sim_read_agent(sim, pointed->id, error) : MF_OK;
}

mf_status render_prepare(const view *v, SDL_Surface **point_cloud, mf_error *error)
{
    int width = (int)v->canvas->size.x;
    int height = (int)v->canvas->size.y;
    SDL_FreeSurface(*point_cloud);
    *point_cloud = NULL;
    if (mf_world_agent_count(v->sim->world) <= MIN_AGENTS)
        return sim_read_agents(v->sim, error);
    MF_TRY(sim_read_poses(v->sim, error));
    *point_cloud = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    return *point_cloud ? paint(v, *point_cloud, error) : MF_FAIL_MEMORY(error);
}
