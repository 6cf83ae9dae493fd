/* Keeps a mesh up to date, joins its chunks, and finds points and connections in it. */
#include "navigation/mesh.h"

#include "base/random.h"

#include <stdlib.h>

static uint32_t chunk_count(const mf_mesh *mesh)
{
    return mesh->layout.chunks[0] * mesh->layout.chunks[1];
}

mf_mesh *mf_mesh_create(const mf_allocator *allocator, const mf_mesh_layout *layout)
{
    mf_mesh *mesh = mf_allocate(allocator, 1, sizeof *mesh);
    if (!mesh)
        return NULL;
    mesh->layout = *layout;
    mesh->chunks = mf_allocate(allocator, chunk_count(mesh), sizeof *mesh->chunks);
    if (mesh->chunks)
        return mesh;
    mf_release(allocator, mesh);
    return NULL;
}

void mf_mesh_destroy(mf_mesh *mesh, const mf_allocator *allocator)
{
    for (uint32_t c = 0; c < chunk_count(mesh); c++) {
        mf_release(allocator, mesh->chunks[c].boundary.at);
        mf_release(allocator, mesh->chunks[c].circles.at);
    }
    mf_release(allocator, mesh->chunks);
    mf_release(allocator, mesh->triangles.at);
    mf_release(allocator, mesh->forest.at);
    mf_release(allocator, mesh);
}

/* Whether an interval in world units can change a column or a row of chunks. */
static bool touches(const mf_mesh_layout *layout, int axis, uint32_t index, float low, float high)
{
    double first = mf_chunk_border(layout, axis, index);
    double last = mf_chunk_border(layout, axis, index + 1);
    double apart = (((double)low + (double)high) * layout->scale - first - last) / 2;
    if (layout->wraps)
        apart -= layout->size[axis] * floor(apart / layout->size[axis] + 0.5);
    double lengths = ((double)high - (double)low) * layout->scale + last - first;
    return fabs(apart) <= lengths / 2 + 1.01 * mf_chunk_margin(layout);
}

void mf_mesh_note_changes(mf_mesh *mesh, const mf_change_log *log)
{
    const mf_mesh_layout *layout = &mesh->layout;
    for (const mf_change *c = log->items; c < log->items + log->count; c++) {
        for (uint32_t row = 0; c->version > mesh->version && row < layout->chunks[1]; row++) {
            if (!touches(layout, 1, row, c->box.low.y, c->box.high.y))
                continue;
            for (uint32_t column = 0; column < layout->chunks[0]; column++)
                if (touches(layout, 0, column, c->box.low.x, c->box.high.x))
                    mesh->chunks[row * layout->chunks[0] + column].is_built = false;
        }
    }
    mesh->is_current &= mesh->version == log->version;
    mesh->version = log->version;
}

/* The edges on one side of a chunk, in ascending order. */
typedef struct chunk_side {
    const uint32_t *edges;
    uint32_t count;
} chunk_side;

static int32_t along_border(mf_point point, int axis)
{
    return axis == 0 ? point.y : point.x;
}

/* Gives each edge of `from` the edge of `to` that lies on it, if there is one, as its twin. */
static void link_side(const mf_mesh *mesh, chunk_side from, chunk_side to, int axis, bool wraps)
{
    for (uint32_t i = 0, j = 0; i < from.count; i++) {
        uint32_t e = from.edges[i];
        int32_t a = along_border(mf_start_of(mesh, e), axis);
        int32_t b = along_border(mf_end_of(mesh, e), axis);
        uint32_t twin = MF_NO_EDGE;
        for (; j < to.count && twin == MF_NO_EDGE; j++) {
            int32_t c = along_border(mf_start_of(mesh, to.edges[j]), axis);
            int32_t d = along_border(mf_end_of(mesh, to.edges[j]), axis);
            if (c + d > a + b)
                break;
            if (c == b && d == a)
                twin = to.edges[j];
        }
        mf_triangle *t = mf_triangle_of(mesh, e);
        t->twins[e % 4] = twin;
        t->widths[e % 4] = twin == MF_NO_EDGE ? 0 : INFINITY;
        t->flags |= (uint16_t)(wraps ? MF_ACROSS_WRAP << e % 4 : 0);
    }
}

/* Joins a chunk's right or bottom side to the next chunk. Both have the same points there. */
static void link_chunks(const mf_mesh *mesh, const mf_chunk *one, const mf_chunk *other, int axis,
                        bool wraps)
{
    chunk_side near = {one->boundary.at + one->ends[axis], one->ends[axis + 1] - one->ends[axis]};
    chunk_side far = {other->boundary.at + (axis == 0 ? other->ends[2] : 0),
                      axis == 0 ? other->ends[3] - other->ends[2] : other->ends[0]};
    link_side(mesh, near, far, axis, wraps);
    link_side(mesh, far, near, axis, wraps);
}

static void link_new_chunks(const mf_mesh *mesh)
{
    const uint32_t *counts = mesh->layout.chunks;
    for (uint32_t c = 0; c < chunk_count(mesh); c++) {
        for (int axis = 0; axis < 2; axis++) {
            uint32_t place[] = {c % counts[0], c / counts[0]};
            place[axis] = (place[axis] + 1) % counts[axis];
            const mf_chunk *other = &mesh->chunks[place[1] * counts[0] + place[0]];
            if ((place[axis] > 0 || mesh->layout.wraps) &&
                !(mesh->chunks[c].is_linked && other->is_linked))
                link_chunks(mesh, &mesh->chunks[c], other, axis, place[axis] == 0);
        }
    }
    for (uint32_t c = 0; c < chunk_count(mesh); c++)
        mesh->chunks[c].is_linked = true;
}

uint32_t mf_component_of(const mf_mesh *mesh, uint32_t triangle, float width)
{
    const mf_region_link *forest = mesh->forest.at;
    uint32_t region = mesh->triangles.at[triangle].region;
    while (forest[region].parent != region && forest[region].width >= width)
        region = forest[region].parent;
    return region;
}

static void unite_across(const mf_mesh *mesh, uint32_t edge)
{
    mf_region_link *forest = mesh->forest.at;
    uint32_t one = mf_component_of(mesh, edge / 4, 0);
    uint32_t other = mf_component_of(mesh, mf_twin_of(mesh, edge) / 4, 0);
    if (one == other)
        return;
    uint32_t root = forest[one].size >= forest[other].size ? one : other;
    uint32_t child = one + other - root;
    forest[root].size += forest[child].size;
    forest[child] = (mf_region_link){root, 0, mf_width_of(mesh, edge)};
}

static int compare_descending(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a < b) - (a > b);
}

static bool connect_regions(const mf_mesh *mesh, mf_mesh_builder *builder,
                            const mf_allocator *allocator)
{
    builder->keys.count = builder->numbers.count = 0;
    for (const mf_chunk *chunk = mesh->chunks; chunk < mesh->chunks + chunk_count(mesh); chunk++) {
        for (uint32_t i = 0; i < chunk->boundary.count; i++) {
            uint32_t e = chunk->boundary.at[i];
            float width = mf_width_of(mesh, e);
            uint32_t bits = 0; /* which sort as the width does */
            memcpy(&bits, &width, sizeof bits);
            const uint32_t regions[] = {
                mf_triangle_of(mesh, e)->region,
                mf_triangle_of(mesh, i < chunk->ends[3] ? e : mf_twin_of(mesh, e))->region};
            for (int side = 0; side < 2; side++)
                mesh->forest.at[regions[side]] = (mf_region_link){regions[side], 1, 0};
            bool is_border = i >= chunk->ends[0] && i < chunk->ends[2] && width > 0;
            if ((is_border && !MF_PUSH(allocator, builder->numbers, e)) ||
                (i >= chunk->ends[3] &&
                 !MF_PUSH(allocator, builder->keys, (uint64_t)bits << 32 | e)))
                return false;
        }
    }
    for (uint32_t i = 0; i < builder->numbers.count; i++)
        unite_across(mesh, builder->numbers.at[i]);
    if (builder->keys.count > 0)
        qsort(builder->keys.at, builder->keys.count, sizeof(uint64_t), compare_descending);
    for (uint32_t i = 0; i < builder->keys.count; i++)
        unite_across(mesh, (uint32_t)builder->keys.at[i]);
    return true;
}

bool mf_mesh_update(mf_mesh *mesh, mf_mesh_builder *builder, const mf_world *world)
{
    mesh->has_circles = mesh->has_shut_doors = false;
    for (uint32_t c = 0; c < chunk_count(mesh); c++) {
        mf_chunk *chunk = &mesh->chunks[c];
        chunk->is_linked &= chunk->is_built;
        if (!chunk->is_built && !mf_build_chunk(mesh, builder, world, c))
            return false;
        chunk->is_built = true;
        mesh->has_circles |= chunk->circles.count > 0;
    }
    for (uint32_t i = 0; i < world->obstacles->count; i++) {
        const mf_obstacle *o = &world->obstacles->items[i];
        mesh->has_shut_doors |= o->is_door && !o->def.open;
    }
    link_new_chunks(mesh);
    mesh->is_current = connect_regions(mesh, builder, &world->allocator);
    return mesh->is_current;
}

/* The walk tries the sides in a scrambled order, because a fixed one can go round in circles. */
uint32_t mf_walk_to(const mf_mesh *mesh, uint32_t triangle, mf_point point)
{
    uint32_t e = 4 * triangle;
    for (uint64_t step = 0, inside = 0; inside < 3; step++) {
        if (mf_orientation(mf_start_of(mesh, e), mf_end_of(mesh, e), point) >= 0) {
            inside++;
            e = mf_next_edge(e);
        } else {
            e = mf_twin_of(mesh, e);
            e = mf_mix(step, 0) & 1 ? mf_next_edge(e) : mf_previous_edge(e);
            inside = 0;
        }
    }
    return e / 4;
}

mf_location mf_locate(const mf_mesh *mesh, mf_vec2d position)
{
    const mf_mesh_layout *layout = &mesh->layout;
    const double coordinates[] = {position.x * layout->scale, position.y * layout->scale};
    int32_t at[2];
    uint32_t chunk[2];
    int64_t hint[2];
    for (int axis = 0; axis < 2; axis++) {
        double size = layout->size[axis];
        double inside =
            coordinates[axis] - (layout->wraps ? size * floor(coordinates[axis] / size) : 0);
        at[axis] = (int32_t)mf_dclamp(inside, 0, size - 1);
        chunk[axis] = (uint32_t)((int64_t)at[axis] * layout->chunks[axis] / layout->size[axis]);
        chunk[axis] -= at[axis] < mf_chunk_border(layout, axis, chunk[axis]);
        chunk[axis] += at[axis] >= mf_chunk_border(layout, axis, chunk[axis] + 1);
        int64_t low = mf_chunk_border(layout, axis, chunk[axis]);
        hint[axis] =
            (at[axis] - low) * MF_HINTS / (mf_chunk_border(layout, axis, chunk[axis] + 1) - low);
    }
    mf_point point = {at[0], at[1]};
    const uint32_t *hints = mesh->chunks[chunk[1] * layout->chunks[0] + chunk[0]].hints;
    return (mf_location){point, mf_walk_to(mesh, hints[hint[1] * MF_HINTS + hint[0]], point)};
}

uint32_t mf_new_mark(mf_mesh *mesh)
{
    if (mesh->mark == UINT32_MAX) {
        for (uint32_t i = 0; i < mesh->triangles.count; i++)
            mesh->triangles.at[i].mark = 0;
        mesh->mark = 0;
    }
    return ++mesh->mark;
}
