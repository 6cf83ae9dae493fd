/* Indexing the obstacles. An item of a tree is an edge, or the inside of a polygon: its index is
 * the obstacle's, and its key the edge's number. */
#include "geometry/obstacle_set.h"

#define BORDER_EDGES 4U

bool mf_obstacles_reserve(mf_obstacle_set *obstacles, const mf_allocator *allocator,
                          uint32_t points, uint32_t count)
{
    bool has_room = true;
    for (int t = 0; t < 2 && has_room; t++) {
        uint32_t before = obstacles->trees[t].capacity;
        has_room = mf_tree_reserve(&obstacles->trees[t], allocator, points + count + BORDER_EDGES);
        obstacles->is_stale[t] |= obstacles->trees[t].capacity != before;
    }
    return has_room;
}

uint32_t mf_edge_count(const mf_obstacle *obstacle)
{
    return obstacle->def.point_count - (obstacle->def.shape == MF_SHAPE_WALL);
}

mf_edge mf_edge_of(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t edge)
{
    if (obstacle == MF_WORLD_BORDER) {
        mf_vec2d size = mf_vec2d_of(obstacles->extent.width, obstacles->extent.height);
        const mf_vec2d corners[] = {{0, 0}, {0, size.y}, size, {size.x, 0}, {0, 0}};
        return (mf_edge){corners[edge], corners[edge + 1], 0};
    }
    const mf_obstacle *o = &obstacles->items[obstacle];
    mf_vec2 a = o->points[edge];
    mf_vec2 b = o->points[edge + 1 < o->def.point_count ? edge + 1 : 0];
    mf_vec2d offset = mf_vec2d_of(o->def.offset[0], o->def.offset[1]);
    return (mf_edge){mf_add(mf_to_double(a), offset), mf_add(mf_to_double(b), offset),
                     o->def.shape == MF_SHAPE_CIRCLE ? (double)o->def.radius : 0};
}

/* The box is rounded outward, so that it holds all of the edge. */
static mf_box box_of(mf_vec2d a, mf_vec2d b, double radius)
{
    double pad = radius + (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) + radius) * 0x1p-23;
    return (mf_box){mf_to_float((mf_vec2d){mf_dmin(a.x, b.x) - pad, mf_dmin(a.y, b.y) - pad}),
                    mf_to_float((mf_vec2d){mf_dmax(a.x, b.x) + pad, mf_dmax(a.y, b.y) + pad})};
}

static uint32_t add_edges(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t edges,
                          mf_tree_item *items)
{
    for (uint32_t e = 0; e < edges; e++) {
        mf_edge edge = mf_edge_of(obstacles, obstacle, e);
        items[e] = (mf_tree_item){box_of(edge.a, edge.b, edge.radius), obstacle, e};
    }
    return edges;
}

static void index_obstacles(mf_obstacle_set *obstacles, bool mobile)
{
    mf_tree *tree = &obstacles->trees[mobile];
    uint32_t count = 0;
    if (!mobile && !obstacles->extent.wraps)
        count = add_edges(obstacles, MF_WORLD_BORDER, BORDER_EDGES, tree->items);
    for (uint32_t i = 0; i < obstacles->count; i++) {
        const mf_obstacle *o = &obstacles->items[i];
        if (o->is_mobile != mobile)
            continue;
        count += add_edges(obstacles, i, mf_edge_count(o), tree->items + count);
        mf_vec2d offset = mf_vec2d_of(o->def.offset[0], o->def.offset[1]);
        if (o->def.shape == MF_SHAPE_POLYGON)
            tree->items[count++] =
                (mf_tree_item){box_of(mf_add(mf_to_double(o->box.low), offset),
                                      mf_add(mf_to_double(o->box.high), offset), 0),
                               i, MF_ITEM_INSIDE};
    }
    mf_tree_build(tree, count);
    if (!mobile)
        mf_occupancy_build(&obstacles->still, tree);
}

void mf_obstacles_update(mf_obstacle_set *obstacles, mf_extent extent)
{
    obstacles->is_stale[0] |= extent.wraps != obstacles->extent.wraps;
    obstacles->extent = extent;
    for (int t = 0; t < 2; t++) {
        if (obstacles->is_stale[t] && obstacles->trees[t].items)
            index_obstacles(obstacles, t);
        obstacles->is_stale[t] = false;
    }
}

void mf_obstacles_free(mf_obstacle_set *obstacles, const mf_allocator *allocator)
{
    for (uint32_t i = 0; i < obstacles->count; i++)
        mf_release(allocator, obstacles->items[i].points);
    mf_release(allocator, obstacles->items);
    mf_release(allocator, obstacles->movers);
    mf_tree_free(&obstacles->trees[0], allocator);
    mf_tree_free(&obstacles->trees[1], allocator);
}
