/* Builds one chunk of a mesh: its triangles, and what searches need to know about them. */
#include "geometry/terrain.h"
#include "navigation/mesh.h"

#include <stdlib.h>

#define NONE UINT32_MAX

/* A chunk that outgrows its place gets a larger one at the end. */
static bool make_room(mf_mesh *mesh, const mf_allocator *allocator, mf_chunk *chunk, uint32_t count)
{
    if (count > chunk->capacity) {
        uint32_t capacity = count + (chunk->capacity > 0 ? count / 2 : 0) + 16;
        uint64_t total = (uint64_t)mesh->triangles.count + capacity;
        if (!MF_RESERVE(allocator, mesh->triangles, total) ||
            !MF_RESERVE(allocator, mesh->forest, total))
            return false;
        chunk->first = mesh->triangles.count;
        chunk->capacity = capacity;
        mesh->triangles.count += capacity;
    }
    chunk->count = count;
    return true;
}

static bool copy_triangles(mf_mesh *mesh, mf_mesh_builder *builder, const mf_allocator *allocator,
                           uint32_t index)
{
    const mf_triangulation *t = &builder->triangulation;
    const mf_half_edge *edges = t->edges.at;
    uint32_t all = t->edges.count / 3;
    if (!MF_RESERVE(allocator, builder->numbers, (uint64_t)all + t->vertices.count))
        return false;
    uint32_t *numbers = builder->numbers.at;
    uint32_t *is_solid = memset(numbers + all, 0, t->vertices.count * sizeof *numbers);
    uint32_t count = 0;
    for (uint32_t e = 0; e < t->edges.count; e += 3) {
        uint32_t least =
            mf_min_u32(edges[e].origin, mf_min_u32(edges[e + 1].origin, edges[e + 2].origin));
        numbers[e / 3] = least < MF_OUTER_VERTICES ? NONE : count++;
    }
    for (uint32_t e = 0; e < t->edges.count; e++)
        is_solid[edges[e].origin] |= edges[e].width == 0;

    mf_chunk *chunk = &mesh->chunks[index];
    if (!make_room(mesh, allocator, chunk, count))
        return false;
    for (uint32_t i = 0; i < all; i++) {
        if (numbers[i] == NONE)
            continue;
        mf_triangle made = {.cost = 1, .region = NONE, .chunk = (uint16_t)index};
        for (uint32_t k = 0; k < 3; k++) {
            mf_half_edge edge = edges[3 * i + k];
            uint32_t other = numbers[edge.twin / 3];
            made.points[k] = t->vertices.at[edge.origin].at;
            made.twins[k] = other == NONE ? MF_NO_EDGE : 4 * (chunk->first + other) + edge.twin % 3;
            made.widths[k] = edge.width;
            made.flags |= (uint16_t)(is_solid[edge.origin] * MF_SOLID_POINT << k);
        }
        mesh->triangles.at[chunk->first + numbers[i]] = made;
    }
    return true;
}

/* Terrain that ends just short of a wall leaves a strip too thin for a body's center. A search must
 * not take it for cheap ground, so an edge that is near a wall all along is as narrow as a gap. */
static void narrow_beside_wall(const mf_mesh *mesh, uint32_t wall)
{
    mf_vec2d apex = mf_vec2d_at(mf_start_of(mesh, mf_previous_edge(wall)));
    mf_vec2d foot = mf_closest_on_segment(apex, mf_vec2d_at(mf_start_of(mesh, wall)),
                                          mf_vec2d_at(mf_end_of(mesh, wall)));
    double width = mf_dmax(2 * mf_length(mf_sub(apex, foot)), 1);
    for (uint32_t e = mf_next_edge(wall); e != wall && width < mesh->layout.widest;
         e = mf_next_edge(e)) {
        uint32_t twin = mf_twin_of(mesh, e);
        if (twin != MF_NO_EDGE)
            mf_triangle_of(mesh, e)->widths[e % 4] = mf_triangle_of(mesh, twin)->widths[twin % 4] =
                mf_min(mf_width_of(mesh, e), (float)width);
    }
}

static void apply_terrain(const mf_mesh *mesh, const mf_world *world, const mf_chunk *chunk)
{
    bool has_costs = false;
    for (uint32_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        mf_triangle *t = &mesh->triangles.at[i];
        mf_vec2d sum = mf_add(mf_add(mf_vec2d_at(t->points[0]), mf_vec2d_at(t->points[1])),
                              mf_vec2d_at(t->points[2]));
        t->cost = mf_terrain_at(world->obstacles, world->areas, mesh->layout.layer,
                                mf_scale(sum, 1 / (3 * mesh->layout.scale)))
                      .cost;
        has_costs |= t->cost != 1;
    }
    for (uint32_t e = 4 * chunk->first; has_costs && e < 4 * (chunk->first + chunk->count); e++)
        if (e % 4 < 3 && mf_width_of(mesh, e) == 0)
            narrow_beside_wall(mesh, e);
}

/* A flood fill. `stack` has room for all of the chunk's triangles. */
static void label_regions(const mf_mesh *mesh, const mf_chunk *chunk, uint32_t *stack)
{
    mf_triangle *triangles = mesh->triangles.at;
    for (uint32_t region = chunk->first; region < chunk->first + chunk->count; region++) {
        if (triangles[region].region != NONE)
            continue;
        mesh->forest.at[region] = (mf_region_link){region, 1, 0};
        triangles[region].region = stack[0] = region;
        for (uint32_t depth = 1; depth > 0;) {
            const mf_triangle *t = &triangles[stack[--depth]];
            for (int k = 0; k < 3; k++) {
                if (t->twins[k] == MF_NO_EDGE || t->widths[k] < INFINITY ||
                    triangles[t->twins[k] / 4].region != NONE)
                    continue;
                triangles[t->twins[k] / 4].region = region;
                stack[depth++] = t->twins[k] / 4;
            }
        }
    }
}

/* Returns the only edge of a triangle that leads on, or MF_NO_EDGE. */
static uint32_t only_exit(const mf_mesh *mesh, uint32_t triangle)
{
    uint32_t found = MF_NO_EDGE;
    uint32_t count = 0;
    for (uint32_t e = 4 * triangle; e < 4 * triangle + 3; e++) {
        if (mf_width_of(mesh, e) > 0 && !mf_edge_has(mesh, e, MF_TO_DEAD_END)) {
            found = e;
            count++;
        }
    }
    return count == 1 ? found : MF_NO_EDGE;
}

/* Peels off the triangles with one exit, and then those that this leaves with one. */
static void mark_dead_ends(const mf_mesh *mesh, const mf_chunk *chunk)
{
    for (uint32_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        for (uint32_t out = only_exit(mesh, i); out != MF_NO_EDGE;) {
            uint32_t in = mf_twin_of(mesh, out);
            if (in == MF_NO_EDGE || mf_edge_has(mesh, in, MF_TO_DEAD_END))
                break;
            mf_triangle_of(mesh, in)->flags |= (uint16_t)(MF_TO_DEAD_END << in % 4);
            out = only_exit(mesh, in / 4);
        }
    }
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* A key holds an edge's side, its place along that side, and its number. A gap's side is 4. */
static bool list_boundary(const mf_mesh *mesh, mf_mesh_builder *builder,
                          const mf_allocator *allocator, mf_chunk *chunk)
{
    builder->keys.count = 0;
    for (uint32_t e = 4 * chunk->first; e < 4 * (chunk->first + chunk->count); e++) {
        if (e % 4 == 3)
            continue;
        mf_point a = mf_start_of(mesh, e);
        mf_point b = mf_end_of(mesh, e);
        bool is_gap = mf_width_of(mesh, e) > 0 && mf_width_of(mesh, e) < INFINITY;
        uint64_t side = a.y == b.y ? (a.x < b.x ? 0 : 2) : (a.y < b.y ? 1 : 3);
        uint64_t place = (uint32_t)(a.y == b.y ? a.x + b.x : a.y + b.y);
        uint64_t key = mf_twin_of(mesh, e) == MF_NO_EDGE ? side << 28 | place : (uint64_t)4 << 28;
        if ((mf_twin_of(mesh, e) == MF_NO_EDGE || (is_gap && e < mf_twin_of(mesh, e))) &&
            !MF_PUSH(allocator, builder->keys, key << 32 | e))
            return false;
    }
    if (!MF_RESERVE(allocator, chunk->boundary, builder->keys.count))
        return false;
    qsort(builder->keys.at, builder->keys.count, sizeof(uint64_t), compare_keys);
    chunk->boundary.count = builder->keys.count;
    for (uint32_t i = 0; i < builder->keys.count; i++) {
        chunk->boundary.at[i] = (uint32_t)builder->keys.at[i];
        if (builder->keys.at[i] >> 60 < 4)
            chunk->ends[builder->keys.at[i] >> 60] = i + 1;
    }
    return true;
}

static void place_hints(const mf_mesh *mesh, mf_chunk *chunk, mf_point low, mf_point high)
{
    uint32_t triangle = chunk->first;
    for (int64_t row = 0; row < MF_HINTS; row++) {
        for (int64_t column = 0; column < MF_HINTS; column++) {
            mf_point middle = {low.x +
                                   (int32_t)((high.x - low.x) * (2 * column + 1) / MF_HINTS / 2),
                               low.y + (int32_t)((high.y - low.y) * (2 * row + 1) / MF_HINTS / 2)};
            chunk->hints[row * MF_HINTS + column] = triangle = mf_walk_to(mesh, triangle, middle);
        }
    }
}

bool mf_build_chunk(mf_mesh *mesh, mf_mesh_builder *builder, const mf_world *world, uint32_t index)
{
    const mf_allocator *allocator = &world->allocator;
    const mf_chunk_input *input = &builder->input;
    mf_chunk *chunk = &mesh->chunks[index];
    uint32_t columns = mesh->layout.chunks[0];
    if (!mf_gather_chunk_input(&builder->input, world, &mesh->layout, index % columns,
                               index / columns) ||
        !mf_triangulate(&builder->triangulation, allocator, input->low, input->high,
                        input->segments.at, input->segments.count) ||
        !MF_RESERVE(allocator, chunk->circles, input->circles.count) ||
        !copy_triangles(mesh, builder, allocator, index))
        return false;
    chunk->circles.count = input->circles.count;
    for (uint32_t c = 0; c < input->circles.count; c++)
        chunk->circles.at[c] = input->circles.at[c];
    if (world->areas->has_terrain)
        apply_terrain(mesh, world, chunk);
    label_regions(mesh, chunk, builder->numbers.at);
    mark_dead_ends(mesh, chunk);
    place_hints(mesh, chunk, input->low, input->high);
    return list_boundary(mesh, builder, allocator, chunk);
}

void mf_mesh_builder_free(mf_mesh_builder *builder, const mf_allocator *allocator)
{
    mf_chunk_input_free(&builder->input, allocator);
    mf_triangulation_free(&builder->triangulation, allocator);
    mf_release(allocator, builder->numbers.at);
    mf_release(allocator, builder->keys.at);
}
