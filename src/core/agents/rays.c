/* Rays and lines of sight. */
#include "agents/queries.h"

void mf_ray_def_init(mf_ray_def *def, size_t size)
{
    mf_ray_def defaults = {.groups = {MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP},
                           .except = MF_NO_AGENT,
                           .side = MF_NO_GROUP};
    mf_export_def(def, size, &defaults, sizeof defaults);
}

static mf_status check_ray(const mf_world *world, const mf_ray_def *ray, mf_error *error)
{
    MF_TRY(mf_check_inside(world, "from", ray->from, error));
    mf_extent extent = mf_extent_of(world);
    if (!mf_is_valid_point(ray->to) ||
        (extent.wraps && (2 * fabsf(ray->to[0] - ray->from[0]) > extent.width ||
                          2 * fabsf(ray->to[1] - ray->from[1]) > extent.height)))
        return MF_FAIL(error, MF_ERROR_INVALID, "to is [%g, %g]; a ray may be at most %s",
                       (double)ray->to[0], (double)ray->to[1],
                       extent.wraps ? "half as wide and high as a wrapped world"
                                    : "millions of units long");
    if (!(ray->radius >= 0 && ray->radius <= MF_MAX_WORLD_SIDE))
        return MF_FAIL(error, MF_ERROR_INVALID, "radius is %g; it must be a number from 0 to %d",
                       (double)ray->radius, MF_MAX_WORLD_SIDE);
    if (ray->layer < 0 || ray->layer >= MF_LAYER_COUNT)
        return MF_FAIL(error, MF_ERROR_INVALID, "layer is %d; it must be from 0 to %d", ray->layer,
                       MF_LAYER_COUNT - 1);
    return MF_OK;
}

/* Returns the fraction of a step from the origin at which it enters a circle, or more than 1. */
static double share_to_circle(mf_vec2d step, mf_vec2d center, double radius)
{
    double outside = mf_dot(center, center) - radius * radius;
    double along = mf_dot(center, step);
    double square = along * along - mf_dot(step, step) * outside;
    if (outside <= 0)
        return 0;
    return along > 0 && square >= 0 ? outside / (along + sqrt(square)) : 2;
}

typedef struct ray_cast {
    const mf_world *world;
    const mf_ray_def *ray;
    mf_selection selection;
    mf_vec2d from, step;
    double share; /* of the step, up to the first hit so far */
    mf_vec2d normal;
    mf_ray_hit hit;
} ray_cast;

static void cast_at_span(void *context, mf_range span)
{
    ray_cast *c = context;
    const mf_ray_def *ray = c->ray;
    const mf_bodies *bodies = &c->world->crowd->agents.bodies;
    mf_extent extent = mf_extent_of(c->world);
    mf_vec2d half = mf_scale(c->step, 0.5);
    double pad = c->world->groups->largest_radius + (double)ray->radius;
    for (uint32_t i = span.begin; i < span.end; i++) {
        mf_vec2d aside =
            mf_delta(extent, mf_add(c->from, half), mf_load_vec2d(bodies->position, i));
        if (fabs(aside.y) > fabs(half.y) + pad || !mf_is_selected(c->world, &c->selection, i))
            continue;
        mf_vec2d center = mf_add(half, aside);
        double entry = share_to_circle(c->step, center,
                                       (double)mf_given_radius(c->world, i) + (double)ray->radius);
        if (entry < c->share || (entry == c->share && bodies->id[i] < c->hit.agent)) {
            c->share = entry;
            c->hit = (mf_ray_hit){.agent = bodies->id[i]};
            c->normal = mf_normalize_or(mf_sub(mf_scale(c->step, entry), center), (mf_vec2d){0, 0});
        }
    }
}

static mf_ray_hit cast(const mf_world *world, const mf_ray_def *ray, mf_selection selection)
{
    mf_vec2d from = mf_vec2d_of(ray->from[0], ray->from[1]);
    mf_vec2d step = mf_sub(mf_vec2d_of(ray->to[0], ray->to[1]), from);
    mf_query_filter filter = {.obstacles = world->obstacles,
                              .radius = mf_dmax((double)ray->radius, 1e-6),
                              .layer = 1U << ray->layer};
    mf_hit wall;
    bool is_blocked = mf_sweep(&filter, from, step, &wall);
    ray_cast c = {world,
                  ray,
                  selection,
                  from,
                  step,
                  is_blocked ? wall.share : 1,
                  is_blocked ? wall.normal : (mf_vec2d){0, 0},
                  {.agent = MF_NO_AGENT, .blocked = is_blocked}};
    mf_vec2d half = mf_scale(step, c.share / 2);
    double pad = world->groups->largest_radius + (double)ray->radius;
    mf_visit_agents(world, (mf_area){mf_add(from, half), {fabs(half.x) + pad, fabs(half.y) + pad}},
                    cast_at_span, &c);
    mf_ray_hit hit = c.hit;
    mf_vec2 end = mf_to_float(mf_mul_add(from, step, c.share));
    hit.position[0] = end.x;
    hit.position[1] = end.y;
    hit.obstacle = hit.blocked && wall.obstacle < MF_UNINDEXED
                       ? world->obstacles->items[wall.obstacle].id
                       : MF_NO_OBSTACLE;
    hit.normal[0] = (float)c.normal.x;
    hit.normal[1] = (float)c.normal.y;
    return hit;
}

mf_status mf_world_cast_ray(mf_world *world, const mf_ray_def *def, mf_ray_hit *hit, size_t size,
                            mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(hit, error);
    MF_TRY(mf_check_size("size", size, sizeof(mf_ray_hit), error));
    mf_ray_def ray;
    mf_ray_def_init(&ray, sizeof ray);
    MF_TRY(mf_import_def(&ray, sizeof ray, def, "mf_ray_def", error));
    MF_TRY(check_ray(world, &ray, error));
    mf_selection selection = {ray.groups, ray.except, ray.finds, ray.side};
    MF_TRY(mf_check_selection(world, &selection, error));
    if (!mf_obstacles_reserve(world->obstacles, &world->allocator, world->obstacles->points,
                              world->obstacles->count))
        return MF_FAIL_MEMORY(error);
    mf_float_mode host = mf_float_mode_enter();
    mf_update_caches(world);
    mf_ray_hit found = cast(world, &ray, selection);
    mf_float_mode_leave(host);
    mf_export_struct(hit, size, &found, sizeof found);
    return MF_OK;
}

bool mf_world_line_of_sight(mf_world *world, const float from[2], const float to[2], int32_t layer)
{
    if (!world || !from || !to || !mf_is_valid_point(from) || !mf_is_valid_point(to) || layer < 0 ||
        layer >= MF_LAYER_COUNT)
        return false;
    if (!mf_has_obstacles(world->obstacles))
        return true;
    mf_float_mode host = mf_float_mode_enter();
    mf_extent extent = mf_extent_of(world);
    mf_obstacles_update(world->obstacles, extent);
    mf_query_filter sight = {
        .obstacles = world->obstacles, .radius = 1e-6, .layer = 1U << layer, .is_sight = true};
    mf_vec2 start = mf_wrap_or_clamp(extent, mf_vec2d_of(from[0], from[1]));
    mf_vec2d eye = mf_to_double(start);
    bool is_hidden = mf_sweep(&sight, eye, mf_delta(extent, eye, mf_vec2d_of(to[0], to[1])), NULL);
    mf_float_mode_leave(host);
    return !is_hidden;
}
