/* Draws a very large crowd: each agent who is too small for a shape is one point of an image. */
#include "app/workbench/workbench.h"

#define MIN_AGENTS 20000U
#define MAX_SIZE 1.0F /* of a body, in points */

/* A speck is faint alone, and each more on the same point adds as much again. */
#define OPACITY 110U

typedef struct point_style {
    bool is_point;
    float reach; /* of its shape, in points */
    uint32_t colors[MF_EMOTION_COUNT];
} point_style;

bool point_cloud_is_needed(const workbench *a)
{
    return mf_world_agent_count(a->sim.world) > MIN_AGENTS;
}

static void mix_looks(const workbench *a, point_style looks[MF_MAX_GROUPS])
{
    for (mf_group_id g = 0; g < mf_world_group_count(a->sim.world); g++) {
        mf_group_def group = {0};
        mf_group_get(a->sim.world, g, &group, sizeof group, NULL);
        looks[g].is_point = group.radius * a->camera.zoom < MAX_SIZE;
        looks[g].reach = 3 * group.radius * a->camera.zoom;
        for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
            looks[g].colors[e] = sim_color(&a->sim, g, (mf_emotion)e);
    }
}

static void add_point(SDL_Surface *image, point at, uint32_t color)
{
    if (at.x < 0 || at.y < 0 || at.x >= (float)image->w || at.y >= (float)image->h)
        return;
    uint32_t *pixel = (uint32_t *)image->pixels + (ptrdiff_t)at.y * (image->pitch / 4) + (int)at.x;
    *pixel = SDL_min((*pixel >> 24) + OPACITY, 255U) << 24 | color;
}

static mf_status sort_out(workbench *a, mf_error *error)
{
    simulation *p = &a->sim;
    point_style looks[MF_MAX_GROUPS] = {0};
    mix_looks(a, looks);
    const mf_pose *pointed_at = NULL;
    float min_distance = a->has_pointer ? HOVER_POINTS * HOVER_POINTS : 0;
    for (const mf_pose *pose = p->poses; pose < p->poses + p->pose_count; pose++) {
        const point_style *look = &looks[pose->group];
        point at = camera_to_window(a->camera, (point){pose->position[0], pose->position[1]});
        if (!box_contains((box){-look->reach, -look->reach, a->window->size.x + 2 * look->reach,
                                a->window->size.y + 2 * look->reach},
                          at))
            continue;
        if (!look->is_point || pose->role == MF_ROLE_LEADER || pose->role == MF_ROLE_PLAYER ||
            pose->role == MF_ROLE_PREDATOR) {
            MF_TRY(sim_read_agent(p, pose->id, error));
            continue;
        }
        add_point(a->point_cloud, at, look->colors[pose->emotion]);
        point gap = {at.x - a->pointer.x, at.y - a->pointer.y};
        if (gap.x * gap.x + gap.y * gap.y < min_distance) {
            min_distance = gap.x * gap.x + gap.y * gap.y;
            pointed_at = pose;
        }
    }
    return pointed_at ? sim_read_agent(p, pointed_at->id, error) : MF_OK;
}

mf_status point_cloud_prepare(workbench *a, mf_error *error)
{
    int width = (int)a->window->size.x;
    int height = (int)a->window->size.y;
    if (!a->point_cloud || a->point_cloud->w != width || a->point_cloud->h != height) {
        point_cloud_free(a);
        a->point_cloud =
            SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
        if (!a->point_cloud)
            return MF_FAIL_MEMORY(error);
    }
    memset(a->point_cloud->pixels, 0, (size_t)a->point_cloud->pitch * (size_t)height);
    return sort_out(a, error);
}

void point_cloud_free(workbench *a)
{
    SDL_FreeSurface(a->point_cloud);
    a->point_cloud = NULL;
}
