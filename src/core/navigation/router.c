#include "navigation/router.h"

#include "agents/groups.h"

#define LONGEST_SIDE 0x1p26

/* Smaller chunks make edits quicker, and larger ones make searches quicker. */
#define POINTS_PER_CHUNK 192.0
#define ONE_CHUNK_POINTS 512U
#define MAX_CHUNKS 128 /* along a side */

/* With chunks this small, no triangle of a wrapped world reaches halfway round it. */
#define MIN_WRAPPED_CHUNKS 4

#define UNUSED_TICKS 3600U

/* A shared search gives an agent at least so many triangles and bends of its route at a time. */
#define FIRST_TRIANGLES 24U
#define FIRST_BENDS 3U

uint32_t mf_level_size(const mf_world *world, uint32_t before)
{
    const mf_obstacle_set *obstacles = world->obstacles;
    uint32_t now =
        obstacles->points + obstacles->count + obstacles->map.corners + world->areas->points;
    bool is_alike = now <= 2 * (uint64_t)before + ONE_CHUNK_POINTS && now >= before / 4;
    return is_alike ? before : now;
}

/* One mesh serves all groups of a layer, so it knows the gaps for the largest. A query for a yet
 * larger body gets a mesh for twice that, or four times, and so on. */
static mf_mesh_layout layout_for(const mf_world *world, uint32_t level_size, mf_query_filter body)
{
    mf_extent extent = mf_extent_of(world);
    const double sides[] = {(double)extent.width, (double)extent.height};
    double largest = world->groups->count > 0 ? world->groups->largest_radius : 1;
    while (largest < body.radius)
        largest *= 2;
    mf_mesh_layout layout = {body.layer, body.ignores_doors, extent.wraps, .scale = 64};
    while (2 * layout.scale * mf_dmax(sides[0], sides[1]) <= LONGEST_SIDE)
        layout.scale *= 2;
    layout.widest = 2 * (largest + 2 * mf_margin(extent)) * layout.scale;
    double chunks = mf_dmax(level_size / POINTS_PER_CHUNK, 1);
    for (int axis = 0; axis < 2; axis++) {
        layout.size[axis] = 2 * (int32_t)(sides[axis] * layout.scale / 2);
        double count = mf_dmin(sqrt(chunks * sides[axis] / sides[1 - axis]) + 0.5, chunks);
        count = mf_dmin(count, layout.size[axis] / (4 * layout.widest));
        layout.chunks[axis] =
            (uint32_t)mf_dclamp(count, extent.wraps ? MIN_WRAPPED_CHUNKS : 1, MAX_CHUNKS);
    }
    return layout;
}

static mf_mesh *mesh_with(const mf_router *router, const mf_mesh_layout *layout)
{
    mf_mesh *mesh = router->meshes;
    for (; mesh; mesh = mesh->next) {
        const mf_mesh_layout *other = &mesh->layout;
        if (other->layer == layout->layer && other->ignores_doors == layout->ignores_doors &&
            other->wraps == layout->wraps && other->widest == layout->widest &&
            other->chunks[0] == layout->chunks[0] && other->chunks[1] == layout->chunks[1])
            break;
    }
    return mesh;
}

/* Bodies keep a margin from what stops them, so a gap must be that much wider on each side. */
bool mf_find_traveler(mf_router *router, const mf_world *world, uint32_t level_size,
                      mf_query_filter body, mf_traveler *traveler)
{
    mf_mesh_layout layout = layout_for(world, level_size, body);
    double width = 2 * (body.radius + mf_margin(mf_extent_of(world))) * layout.scale;
    *traveler = (mf_traveler){router, world, mesh_with(router, &layout), body, (float)width, 0};
    return traveler->mesh != NULL;
}

/* Frees the meshes that were last used before a tick. */
static void free_meshes(mf_router *router, const mf_allocator *allocator, uint64_t tick)
{
    for (mf_mesh **link = &router->meshes; *link;) {
        mf_mesh *mesh = *link;
        if (mesh->used_tick >= tick) {
            link = &mesh->next;
            continue;
        }
        *link = mesh->next;
        mf_mesh_destroy(mesh, allocator);
    }
}

bool mf_prepare_traveler(mf_router *router, const mf_world *world, uint32_t level_size,
                         mf_query_filter body, mf_traveler *traveler)
{
    if (!mf_find_traveler(router, world, level_size, body, traveler)) {
        /* Dragging a radius in an editor must not pile up meshes. */
        uint32_t count = 0;
        for (const mf_mesh *mesh = router->meshes; mesh; mesh = mesh->next)
            count += mesh->layout.layer == body.layer;
        if (count >= 4)
            free_meshes(router, &world->allocator, world->tick);
        mf_mesh_layout layout = layout_for(world, level_size, body);
        traveler->mesh = mf_mesh_create(&world->allocator, &layout);
        if (!traveler->mesh)
            return false;
        traveler->mesh->next = router->meshes;
        router->meshes = traveler->mesh;
    }
    mf_mesh *mesh = traveler->mesh;
    mesh->used_tick = world->tick;
    if (mesh->version != world->obstacles->changes.version)
        mf_mesh_note_changes(mesh, &world->obstacles->changes);
    if (mesh->is_current)
        return true;
    mesh->edition = ++router->editions;
    return mf_mesh_update(mesh, &router->builder, world);
}

void mf_router_note_changes(mf_router *router, const mf_world *world)
{
    if (world->tick > UNUSED_TICKS && router->meshes && router->meshes->next)
        free_meshes(router, &world->allocator, world->tick - UNUSED_TICKS);
    for (mf_mesh *mesh = router->meshes; mesh; mesh = mesh->next)
        mf_mesh_note_changes(mesh, &world->obstacles->changes);
}

void mf_router_free(mf_router *router, const mf_allocator *allocator)
{
    free_meshes(router, allocator, UINT64_MAX);
    mf_mesh_builder_free(&router->builder, allocator);
    mf_search_free(&router->search, allocator);
    mf_corridor_free(&router->corridor, allocator);
}

/* Turns the corridor's bends into points in world units, which begin and end exactly as asked. */
static bool finish_path(mf_traveler *t, mf_vec2d from, mf_vec2d to, double clearance, double beyond,
                        mf_path *path)
{
    mf_corridor *c = &t->router->corridor;
    double scale = t->mesh->layout.scale;
    mf_extent extent = t->body.obstacles->extent;
    mf_keep_clear(c, &t->body, clearance * scale);
    if (c->failed)
        return false;
    t->work += MF_PLACE_WORK + (int64_t)MF_PORTAL_WORK * c->portals.count;
    mf_vec2d *points = c->points.at;
    uint32_t count = c->points.count;
    mf_vec2d shift = mf_sub(from, mf_scale(c->start, 1 / scale));
    shift = mf_sub(shift, mf_delta(extent, (mf_vec2d){0, 0}, shift));
    for (uint32_t i = 0; i < count; i++)
        points[i] = mf_mul_add(shift, points[i], 1 / scale);
    points[0] = from;
    mf_vec2d *last = &points[count - 1];
    if (beyond == 0) {
        *last = mf_add(*last, mf_delta(extent, *last, to));
    } else {
        beyond = beyond / scale + mf_length(mf_sub(last[0], last[-1]));
        count--;
    }
    *path = (mf_path){points, count, beyond};
    return true;
}

bool mf_find_path(mf_traveler *t, mf_vec2d from, mf_vec2d to, double clearance, mf_path *path)
{
    mf_mesh_search *search = &t->router->search;
    mf_location start = mf_locate(t->mesh, from);
    uint32_t node = 0;
    if (!mf_search_one(search, &t->world->allocator, t->mesh, t->width, mf_locate(t->mesh, to),
                       start, t->world->areas->least_cost, &node))
        return false;
    t->work += (int64_t)MF_NODE_WORK * search->nodes.count;
    mf_pull_taut(&t->router->corridor, search, node, start, UINT32_MAX, &t->body);
    return finish_path(t, from, to, clearance, 0, path);
}

bool mf_find_shared_path(mf_traveler *t, mf_mesh_search *shared, uint32_t *paid, mf_vec2d from,
                         mf_vec2d to, double clearance, mf_path *path)
{
    mf_corridor *c = &t->router->corridor;
    mf_location start = mf_locate(t->mesh, from);
    uint32_t node = 0;
    if (!mf_search_shared(shared, &t->world->allocator, t->mesh, t->width, mf_locate(t->mesh, to),
                          start, &node))
        return false;
    t->work += (int64_t)MF_NODE_WORK * (mf_max_u32(node, *paid) - *paid);
    *paid = mf_max_u32(node, *paid);
    for (uint32_t limit = FIRST_TRIANGLES;; limit *= 2) {
        double beyond = mf_pull_taut(c, shared, node, start, limit, &t->body);
        if (beyond > 0 && !c->failed && c->bends.count < FIRST_BENDS + 2)
            continue;
        if (!finish_path(t, from, to, clearance, beyond, path))
            return false;
        if (beyond == 0 || path->count > FIRST_BENDS)
            return true;
    }
}

/* Follows a route that ignores doors, and finds the last place at which a door stops the body and
 * which the body can reach. Returns false if there is none. */
static bool find_door(const mf_traveler *t, uint32_t component, mf_path path, mf_vec2d *place)
{
    mf_query_filter slim = t->body;
    slim.radius *= 0.8;
    bool found = false;
    for (uint32_t i = 0; i + 1 < path.count; i++) {
        mf_vec2d leg = mf_sub(path.points[i + 1], path.points[i]);
        mf_vec2d from = mf_to_double(mf_wrap_or_clamp(t->body.obstacles->extent, path.points[i]));
        mf_hit hit;
        if (!mf_sweep(&slim, from, leg, &hit) || hit.obstacle >= MF_UNINDEXED ||
            !t->body.obstacles->items[hit.obstacle].is_door ||
            mf_component_at(t, mf_mul_add(from, leg, hit.share)) != component)
            continue;
        *place = mf_mul_add(from, leg, hit.share);
        found = true;
    }
    return found;
}

bool mf_choose_end(mf_traveler *t, uint32_t level_size, mf_vec2d from, mf_vec2d goal, double radius,
                   mf_vec2d *end)
{
    mf_extent extent = t->body.obstacles->extent;
    uint32_t component = mf_component_at(t, from);
    if (!mf_nearest_place(t, component, goal, end))
        *end = from;
    double short_by = mf_length(mf_delta(extent, *end, goal));
    if (short_by <= radius || !t->mesh->has_shut_doors)
        return true;

    mf_query_filter ghost = t->body;
    ghost.ignores_doors = true;
    mf_traveler open;
    mf_vec2d farthest = from;
    mf_vec2d door = from;
    mf_path path = {0};
    if (!mf_prepare_traveler(t->router, t->world, level_size, ghost, &open))
        return false;
    bool doors_matter = mf_nearest_place(&open, mf_component_at(&open, from), goal, &farthest) &&
                        mf_length(mf_delta(extent, farthest, goal)) < short_by - t->body.radius;
    if (doors_matter && !mf_find_path(&open, from, farthest, t->body.radius, &path))
        return false;
    t->work += open.work;
    if (find_door(t, component, path, &door))
        (void)mf_nearest_place(t, component, door, end);
    return true;
}
