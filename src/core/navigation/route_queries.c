/* The host's queries about routes. They use the planner's router, which holds no state. */
#include "base/random.h"
#include "moodflock/route.h"
#include "navigation/navigation.h"

/* A random place is sought this often in a circle, and then in one of half the radius. */
#define TRIES 256U

void mf_route_def_init(mf_route_def *def, size_t size)
{
    mf_route_def defaults = {.radius = 4};
    mf_export_def(def, size, &defaults, sizeof defaults);
}

typedef struct query {
    mf_traveler traveler;
    mf_vec2d from, to; /* the body fits at `from` */
    mf_float_mode host;
} query;

static mf_status prepare_obstacles(mf_world *world, mf_error *error)
{
    mf_obstacle_set *obstacles = world->obstacles;
    if (!mf_obstacles_reserve(obstacles, &world->allocator, obstacles->points, obstacles->count))
        return MF_FAIL_MEMORY(error);
    mf_update_caches(world);
    return MF_OK;
}

static mf_status prepare_body(mf_world *world, float radius, int32_t layer, mf_traveler *traveler,
                              mf_error *error)
{
    if (!(radius >= 0 && radius <= MF_MAX_WORLD_SIDE))
        return MF_FAIL(error, MF_ERROR_INVALID, "radius is %g; it must be from 0 to %d",
                       (double)radius, MF_MAX_WORLD_SIDE);
    if (layer < 0 || layer >= MF_LAYER_COUNT)
        return MF_FAIL(error, MF_ERROR_INVALID, "layer is %d; it must be from 0 to %d", layer,
                       MF_LAYER_COUNT - 1);
    MF_TRY(prepare_obstacles(world, error));
    mf_planner *planner = world->planner;
    mf_query_filter body = {world->obstacles,
                            mf_dmax((double)radius, 2 * mf_margin(mf_extent_of(world))),
                            .layer = 1U << layer};
    return mf_prepare_traveler(&planner->router, world, mf_level_size(world, planner->level_size),
                               body, traveler)
               ? MF_OK
               : MF_FAIL_MEMORY(error);
}

static mf_status check_and_place(mf_world *world, const mf_route_def *def, bool has_end, query *q,
                                 mf_error *error)
{
    mf_route_def own;
    mf_route_def_init(&own, sizeof own);
    MF_REQUIRE(world, error);
    MF_TRY(mf_import_def(&own, sizeof own, def, "mf_route_def", error));
    MF_TRY(mf_check_inside(world, "from", own.from, error));
    if (has_end)
        MF_TRY(mf_check_inside(world, "to", own.to, error));
    MF_TRY(prepare_body(world, own.radius, own.layer, &q->traveler, error));
    q->to =
        has_end
            ? mf_to_double(mf_wrap_or_clamp(mf_extent_of(world), mf_vec2d_of(own.to[0], own.to[1])))
            : (mf_vec2d){0, 0};
    if (!mf_nearest_place(&q->traveler, MF_ANY_COMPONENT, mf_vec2d_of(own.from[0], own.from[1]),
                          &q->from))
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "a body of radius %g fits nowhere in the world",
                       (double)own.radius);
    return MF_OK;
}

/* If this works, the caller must leave the float mode. */
static mf_status begin(mf_world *world, const mf_route_def *def, bool has_end, query *q,
                       mf_error *error)
{
    q->host = mf_float_mode_enter();
    mf_status status = check_and_place(world, def, has_end, q, error);
    if (status != MF_OK)
        mf_float_mode_leave(q->host);
    return status;
}

mf_status mf_world_find_route(mf_world *world, const mf_route_def *def, mf_route *route,
                              size_t size, float *points, uint32_t capacity, mf_error *error)
{
    MF_REQUIRE(route, error);
    MF_TRY(mf_check_size("size", size, sizeof *route, error));
    query q;
    MF_TRY(begin(world, def, true, &q, error));
    mf_traveler *t = &q.traveler;
    mf_vec2d end = q.from;
    (void)mf_nearest_place(t, mf_component_at(t, q.from), q.to, &end);
    mf_path path = {0};
    bool has_memory =
        mf_find_path(t, q.from, end, t->body.radius + mf_margin(mf_extent_of(world)), &path);
    double length = 0;
    for (uint32_t i = 0; i < path.count; i++) {
        length += i > 0 ? mf_length(mf_sub(path.points[i], path.points[i - 1])) : 0;
        if (points && i < capacity)
            mf_write_point(points, i, path.points[i]);
    }
    mf_route found = {
        mf_is_zero(mf_sub(end, q.to)), {(float)end.x, (float)end.y}, (float)length, path.count};
    mf_float_mode_leave(q.host);
    if (!has_memory)
        return MF_FAIL_MEMORY(error);
    mf_export_struct(route, size, &found, sizeof found);
    return MF_OK;
}

static bool can_reach_place(const query *q, mf_vec2d place)
{
    const mf_traveler *t = &q->traveler;
    return mf_component_at(t, q->from) == mf_component_at(t, place) && mf_is_free(&t->body, place);
}

mf_status mf_world_can_reach(mf_world *world, const mf_route_def *def, bool *can_reach,
                             mf_error *error)
{
    MF_REQUIRE(can_reach, error);
    query q;
    MF_TRY(begin(world, def, true, &q, error));
    *can_reach = can_reach_place(&q, q.to);
    mf_float_mode_leave(q.host);
    return MF_OK;
}

mf_status mf_world_nearest_free_place(mf_world *world, const mf_route_def *def, float place[2],
                                      mf_error *error)
{
    MF_REQUIRE(place, error);
    query q;
    MF_TRY(begin(world, def, false, &q, error));
    mf_write_point(place, 0, q.from);
    mf_float_mode_leave(q.host);
    return MF_OK;
}

/* Rejection sampling, in the part of the world that is within range. */
static bool try_place(const query *q, double range, uint64_t draw, mf_vec2d *place)
{
    mf_extent extent = q->traveler.body.obstacles->extent;
    const double sides[] = {(double)extent.width, (double)extent.height};
    const double from[] = {q->from.x, q->from.y};
    double offset[2];
    for (int axis = 0; axis < 2; axis++) {
        double low = mf_dmax(-range, extent.wraps ? -sides[axis] / 2 : -from[axis]);
        double high = mf_dmin(range, extent.wraps ? sides[axis] / 2 : sides[axis] - from[axis]);
        offset[axis] = low + (high - low) * (double)mf_random_unit(mf_mix(draw, (uint64_t)axis));
    }
    *place =
        mf_to_double(mf_wrap_or_clamp(extent, mf_add(q->from, (mf_vec2d){offset[0], offset[1]})));
    return mf_length(mf_delta(extent, q->from, *place)) <= range && can_reach_place(q, *place);
}

mf_status mf_world_random_place(mf_world *world, const mf_route_def *def, float range,
                                uint64_t seed, float place[2], mf_error *error)
{
    MF_REQUIRE(place, error);
    if (!(range >= 0))
        return MF_FAIL(error, MF_ERROR_INVALID, "range is %g; it must be 0 or more", (double)range);
    query q;
    MF_TRY(begin(world, def, false, &q, error));
    double within = mf_dmin((double)range, (double)world->def.size[0] + (double)world->def.size[1]);
    mf_vec2d found = q.from;
    for (uint64_t n = 1; !try_place(&q, within, mf_mix(mf_mix(seed, 0), n), &found); n++) {
        within /= n % TRIES == 0 ? 2 : 1;
        found = q.from;
        if (within < mf_margin(mf_extent_of(world)))
            break;
    }
    mf_write_point(place, 0, found);
    mf_float_mode_leave(q.host);
    return MF_OK;
}

mf_status mf_world_prepare_routes(mf_world *world, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(prepare_obstacles(world, error));
    mf_float_mode host = mf_float_mode_enter();
    bool has_memory = mf_prepare_meshes(world);
    mf_float_mode_leave(host);
    return has_memory ? MF_OK : MF_FAIL_MEMORY(error);
}

/* Returns false for a triangle that is inside an obstacle. */
static bool export_triangle(const mf_traveler *t, const mf_triangle *triangle,
                            mf_mesh_triangle *out)
{
    mf_float_mode host = mf_float_mode_enter();
    double unit = 1 / t->mesh->layout.scale;
    mf_vec2d middle = {0, 0};
    for (int k = 0; k < 3; k++) {
        mf_vec2d point = mf_scale(mf_vec2d_at(triangle->points[k]), unit);
        mf_write_point(out->points[k], 0, point);
        out->widths[k] = triangle->widths[k] * (float)unit;
        middle = mf_mul_add(middle, point, 1.0 / 3);
    }
    out->cost = triangle->cost;
    bool is_open = !mf_is_inside_obstacle(&t->body, middle);
    mf_float_mode_leave(host);
    return is_open;
}

mf_status mf_world_visit_mesh(mf_world *world, int32_t layer, mf_mesh_visitor *visit, void *context,
                              mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(visit, error);
    mf_traveler t;
    mf_float_mode host = mf_float_mode_enter();
    mf_status status = prepare_body(world, 0, layer, &t, error);
    mf_float_mode_leave(host);
    MF_TRY(status);
    for (uint32_t c = 0; c < t.mesh->layout.chunks[0] * t.mesh->layout.chunks[1]; c++) {
        const mf_chunk *chunk = &t.mesh->chunks[c];
        mf_mesh_triangle triangle;
        for (uint32_t i = chunk->first; i < chunk->first + chunk->count; i++)
            if (export_triangle(&t, &t.mesh->triangles.at[i], &triangle))
                visit(&triangle, context);
    }
    return MF_OK;
}
