/* Indexing the obstacles. An item of a tree is an edge, or the inside of a polygon: its index is
 * the obstacle's, and its key the edge's number. */
#include "geometry/obstacle_set.h"

#include <string.h>

#define BORDER_EDGES 4U

/* A still tree with fewer items than this is simply built again after each edit. */
#define SMALL_TREE 256U

bool mf_obstacles_reserve(mf_obstacle_set *obstacles, const mf_allocator *allocator,
                          uint32_t points, uint32_t count)
{
    bool has_room = true;
    for (int t = 0; t < MF_TREES && has_room; t++) {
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

mf_edge mf_edge_at_offset(const mf_obstacle *obstacle, uint32_t edge, mf_vec2 offset)
{
    uint32_t next = edge + 1 < obstacle->def.point_count ? edge + 1 : 0;
    mf_vec2 a = obstacle->points[edge];
    mf_vec2 b = obstacle->points[obstacle->next ? obstacle->next[edge] : next];
    return (mf_edge){mf_add(mf_to_double(a), mf_to_double(offset)),
                     mf_add(mf_to_double(b), mf_to_double(offset)),
                     obstacle->def.shape == MF_SHAPE_CIRCLE ? (double)obstacle->def.radius : 0};
}

static mf_vec2 offset_of(const mf_obstacle *obstacle)
{
    return (mf_vec2){obstacle->def.offset[0], obstacle->def.offset[1]};
}

mf_edge mf_edge_of(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t edge)
{
    if (obstacle == MF_WORLD_BORDER) {
        mf_vec2d size = mf_vec2d_of(obstacles->extent.width, obstacles->extent.height);
        const mf_vec2d corners[] = {{0, 0}, {0, size.y}, size, {size.x, 0}, {0, 0}};
        return (mf_edge){corners[edge], corners[edge + 1], 0};
    }
    const mf_obstacle *o = &obstacles->items[obstacle];
    return mf_edge_at_offset(o, edge, offset_of(o));
}

bool mf_obstacle_contains(const mf_obstacle *obstacle, mf_vec2d point)
{
    bool inside = false;
    for (uint32_t e = 0; obstacle->def.shape != MF_SHAPE_WALL && e < mf_edge_count(obstacle); e++) {
        if (!mf_is_edge(obstacle, e))
            continue;
        mf_edge edge = mf_edge_at_offset(obstacle, e, offset_of(obstacle));
        if (obstacle->def.shape == MF_SHAPE_CIRCLE)
            return mf_length(mf_sub(point, edge.a)) < edge.radius;
        double side = mf_cross(mf_sub(edge.b, edge.a), mf_sub(point, edge.a));
        if ((edge.a.y > point.y) != (edge.b.y > point.y) && (side > 0) == (edge.b.y > edge.a.y))
            inside = !inside;
    }
    return inside;
}

/* The box is rounded outward, so that it holds all of the edge. */
static mf_box box_of(mf_vec2d a, mf_vec2d b, double radius)
{
    double pad = radius + (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) + radius) * 0x1p-23;
    return (mf_box){mf_to_float((mf_vec2d){mf_dmin(a.x, b.x) - pad, mf_dmin(a.y, b.y) - pad}),
                    mf_to_float((mf_vec2d){mf_dmax(a.x, b.x) + pad, mf_dmax(a.y, b.y) + pad})};
}

mf_box mf_obstacle_box(const mf_obstacle *obstacle, mf_vec2 offset)
{
    return box_of(mf_add(mf_to_double(obstacle->box.low), mf_to_double(offset)),
                  mf_add(mf_to_double(obstacle->box.high), mf_to_double(offset)),
                  obstacle->def.shape == MF_SHAPE_CIRCLE ? (double)obstacle->def.radius : 0);
}

static mf_obstacle_tree tree_of(const mf_obstacle *obstacle)
{
    if (obstacle->is_mobile)
        return MF_MOBILE;
    return obstacle->is_recent ? MF_RECENT : MF_STILL;
}

static mf_tree_item item_of(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t e)
{
    mf_edge edge = mf_edge_of(obstacles, obstacle, e);
    return (mf_tree_item){box_of(edge.a, edge.b, edge.radius), obstacle, e};
}

static void build_tree(mf_obstacle_set *obstacles, mf_obstacle_tree which)
{
    mf_tree *tree = &obstacles->trees[which];
    uint32_t count = 0;
    for (; which == MF_STILL && !obstacles->extent.wraps && count < BORDER_EDGES; count++)
        tree->items[count] = item_of(obstacles, MF_WORLD_BORDER, count);
    for (uint32_t i = 0; i < obstacles->count; i++) {
        const mf_obstacle *o = &obstacles->items[i];
        if (tree_of(o) != which)
            continue;
        for (uint32_t e = 0; e < mf_edge_count(o); e++)
            if (mf_is_edge(o, e))
                tree->items[count++] = item_of(obstacles, i, e);
        if (o->def.shape == MF_SHAPE_POLYGON)
            tree->items[count++] =
                (mf_tree_item){mf_obstacle_box(o, offset_of(o)), i, MF_ITEM_INSIDE};
    }
    mf_tree_build(tree, count);
    if (which == MF_STILL)
        mf_occupancy_build(&obstacles->still, tree);
}

/* Merging costs in proportion to the still tree, and each edit in proportion to the recent one. The
 * sum is least if the recent one may grow to about the square root of the other. */
static bool is_time_to_merge(const mf_obstacle_set *obstacles)
{
    uint64_t still = obstacles->trees[MF_STILL].count;
    uint64_t recent = 0;
    for (uint32_t i = 0; i < obstacles->count; i++)
        if (tree_of(&obstacles->items[i]) == MF_RECENT)
            recent += obstacles->items[i].def.point_count;
    return still < SMALL_TREE || recent * recent > 64 * still || obstacles->unindexed > still / 2;
}

void mf_obstacles_update(mf_obstacle_set *obstacles, mf_extent extent)
{
    bool *is_stale = obstacles->is_stale;
    is_stale[MF_STILL] |= extent.wraps != obstacles->extent.wraps;
    obstacles->extent = extent;
    if (is_stale[MF_STILL] || (is_stale[MF_RECENT] && is_time_to_merge(obstacles))) {
        for (uint32_t i = 0; i < obstacles->count; i++)
            obstacles->items[i].is_recent = false;
        is_stale[MF_STILL] = is_stale[MF_RECENT] = true;
        obstacles->unindexed = 0;
    }
    for (mf_obstacle_tree t = MF_STILL; t < MF_TREES; t++) {
        if (is_stale[t] && obstacles->trees[t].items)
            build_tree(obstacles, t);
        is_stale[t] = false;
    }
}

void mf_obstacles_unindex(mf_obstacle_set *obstacles, mf_obstacle *obstacle)
{
    mf_tree *still = &obstacles->trees[MF_STILL];
    uint32_t index = (uint32_t)(obstacle - obstacles->items);
    for (uint32_t i = 0; tree_of(obstacle) == MF_STILL && i < still->count; i++) {
        if (still->items[i].index == index) {
            still->items[i].index = MF_UNINDEXED;
            obstacles->unindexed++;
        }
    }
    obstacle->is_recent = obstacles->is_stale[MF_RECENT] = obstacles->is_stale[MF_MOBILE] = true;
}

void mf_obstacles_erase(mf_obstacle_set *obstacles, const mf_allocator *allocator,
                        mf_obstacle *obstacle)
{
    mf_tree *still = &obstacles->trees[MF_STILL];
    uint32_t index = (uint32_t)(obstacle - obstacles->items);
    bool has_still_after = false;
    for (uint32_t i = index + 1; !has_still_after && i < obstacles->count; i++)
        has_still_after = tree_of(&obstacles->items[i]) == MF_STILL;
    mf_obstacles_unindex(obstacles, obstacle);
    for (uint32_t i = 0; has_still_after && i < still->count; i++)
        still->items[i].index -=
            still->items[i].index > index && still->items[i].index < MF_UNINDEXED;
    obstacles->points -= obstacle->def.point_count;
    mf_release(allocator, obstacle->points);
    memmove(obstacle, obstacle + 1, (--obstacles->count - index) * sizeof *obstacle);
}

mf_obstacle *mf_obstacle_by_id(const mf_obstacle_set *obstacles, mf_obstacle_id id)
{
    mf_obstacle *items = obstacles->items;
    for (uint32_t low = 0, high = obstacles->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (items[middle].id == id)
            return &items[middle];
        if (items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void mf_obstacles_free(mf_obstacle_set *obstacles, const mf_allocator *allocator)
{
    for (uint32_t i = 0; i < obstacles->count; i++)
        mf_release(allocator, obstacles->items[i].points);
    mf_release(allocator, obstacles->items);
    mf_release(allocator, obstacles->movers);
    mf_release(allocator, obstacles->names.slots);
    mf_tile_grid_free(&obstacles->map, allocator);
    for (mf_obstacle_tree t = MF_STILL; t < MF_TREES; t++)
        mf_tree_free(&obstacles->trees[t], allocator);
}
