/* Indexing the obstacles. An item of a tree is an edge, or the inside of a polygon: its index is
 * the obstacle's, and its key the edge's number. */
#include "space/terrain.h"

#define BORDER_EDGES 4U

bool mf_terrain_reserve(mf_terrain *terrain, const mf_allocator *allocator, uint32_t points,
                        uint32_t obstacles)
{
    bool has_room = true;
    for (int t = 0; t < 2 && has_room; t++) {
        uint32_t before = terrain->trees[t].capacity;
        has_room =
            mf_tree_reserve(&terrain->trees[t], allocator, points + obstacles + BORDER_EDGES);
        terrain->is_stale[t] |= terrain->trees[t].capacity != before;
    }
    return has_room;
}

uint32_t mf_edge_count(const mf_obstacle *obstacle)
{
    return obstacle->def.point_count - (obstacle->def.shape == MF_SHAPE_WALL);
}

mf_edge mf_edge_of(const mf_terrain *terrain, uint32_t obstacle, uint32_t edge)
{
    if (obstacle == MF_WORLD_BORDER) {
        mf_xy size = mf_xy_of(terrain->extent.width, terrain->extent.height);
        const mf_xy corners[] = {{0, 0}, {0, size.y}, size, {size.x, 0}, {0, 0}};
        return (mf_edge){corners[edge], corners[edge + 1], 0};
    }
    const mf_obstacle *o = &terrain->obstacles[obstacle];
    mf_vec2 a = o->points[edge];
    mf_vec2 b = o->points[edge + 1 < o->def.point_count ? edge + 1 : 0];
    mf_xy offset = mf_xy_of(o->def.offset[0], o->def.offset[1]);
    return (mf_edge){mf_add(mf_widen(a), offset), mf_add(mf_widen(b), offset),
                     o->def.shape == MF_SHAPE_CIRCLE ? (double)o->def.radius : 0};
}

/* Rounded outward, so that the box holds all of the edge. */
static mf_box box_of(mf_xy a, mf_xy b, double radius)
{
    double pad = radius + (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) + radius) * 0x1p-23;
    return (mf_box){mf_narrow((mf_xy){mf_least(a.x, b.x) - pad, mf_least(a.y, b.y) - pad}),
                    mf_narrow((mf_xy){mf_most(a.x, b.x) + pad, mf_most(a.y, b.y) + pad})};
}

static uint32_t add_edges(const mf_terrain *terrain, uint32_t obstacle, uint32_t edges,
                          mf_tree_item *items)
{
    for (uint32_t e = 0; e < edges; e++) {
        mf_edge edge = mf_edge_of(terrain, obstacle, e);
        items[e] = (mf_tree_item){box_of(edge.a, edge.b, edge.radius), obstacle, e};
    }
    return edges;
}

static void index_obstacles(mf_terrain *terrain, bool mobile)
{
    mf_tree *tree = &terrain->trees[mobile];
    uint32_t count = 0;
    if (!mobile && !terrain->extent.wraps)
        count = add_edges(terrain, MF_WORLD_BORDER, BORDER_EDGES, tree->items);
    for (uint32_t i = 0; i < terrain->count; i++) {
        const mf_obstacle *o = &terrain->obstacles[i];
        if (o->is_mobile != mobile)
            continue;
        count += add_edges(terrain, i, mf_edge_count(o), tree->items + count);
        mf_xy offset = mf_xy_of(o->def.offset[0], o->def.offset[1]);
        if (o->def.shape == MF_SHAPE_POLYGON)
            tree->items[count++] = (mf_tree_item){box_of(mf_add(mf_widen(o->box.low), offset),
                                                         mf_add(mf_widen(o->box.high), offset), 0),
                                                  i, MF_ITEM_INSIDE};
    }
    mf_tree_build(tree, count);
    if (!mobile)
        mf_footprint_take(&terrain->still, tree);
}

void mf_terrain_update(mf_terrain *terrain, mf_extent extent)
{
    terrain->is_stale[0] |= extent.wraps != terrain->extent.wraps;
    terrain->extent = extent;
    for (int t = 0; t < 2; t++) {
        if (terrain->is_stale[t] && terrain->trees[t].items)
            index_obstacles(terrain, t);
        terrain->is_stale[t] = false;
    }
}
