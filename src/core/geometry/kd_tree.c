#include "geometry/kd_tree.h"

#include "base/random.h"

static float along(mf_tree_item item, bool vertical)
{
    return vertical ? item.box.low.y + item.box.high.y : item.box.low.x + item.box.high.x;
}

/* Quickselect: no point before `middle` lies beyond any point from it on. */
static void split_at(mf_tree_item *points, mf_range range, uint32_t middle, bool vertical)
{
    int64_t low = range.begin;
    int64_t high = (int64_t)range.end - 1;
    while (low < high) {
        uint64_t draw = mf_mix((uint64_t)low, (uint64_t)high << 32);
        float pivot = along(points[low + mf_random_below(draw, (uint32_t)(high - low))], vertical);
        int64_t left = low;
        int64_t right = high;
        while (left <= right) {
            while (along(points[left], vertical) < pivot)
                left++;
            while (along(points[right], vertical) > pivot)
                right--;
            if (left <= right) {
                mf_tree_item swapped = points[left];
                points[left++] = points[right];
                points[right--] = swapped;
            }
        }
        if (right < middle)
            low = left;
        if (left > middle)
            high = right;
    }
}

bool mf_tree_reserve(mf_tree *tree, const mf_allocator *allocator, uint32_t capacity)
{
    if (tree->items && capacity <= tree->capacity)
        return true;
    capacity = mf_max_u32(capacity, tree->capacity + tree->capacity / 2);
    size_t leaves = 1;
    while (leaves * MF_TREE_LEAF < capacity)
        leaves *= 2;
    mf_tree grown = {mf_allocate(allocator, capacity, sizeof *grown.items),
                     mf_allocate(allocator, 2 * leaves, sizeof *grown.nodes), 0, capacity};
    bool has_memory = grown.items && grown.nodes;
    mf_tree_free(has_memory ? tree : &grown, allocator);
    if (has_memory)
        *tree = grown;
    return has_memory;
}

void mf_tree_free(mf_tree *tree, const mf_allocator *allocator)
{
    mf_release(allocator, tree->items);
    mf_release(allocator, tree->nodes);
}

void mf_tree_build(mf_tree *tree, uint32_t count)
{
    tree->count = count;
    mf_branch waiting[MF_TREE_DEPTH] = {{1, {0, count}}};
    for (uint32_t depth = count > 0; depth > 0;) {
        mf_branch n = waiting[--depth];
        mf_tree_node all = {tree->items[n.points.begin].box, UINT32_MAX};
        for (const mf_tree_item *item = tree->items + n.points.begin;
             item < tree->items + n.points.end; item++)
            all =
                (mf_tree_node){mf_box_around(mf_box_around(all.box, item->box.low), item->box.high),
                               mf_min_u32(all.least_key, item->key)};
        tree->nodes[n.number] = all;
        if (mf_is_leaf(n))
            continue;
        split_at(tree->items, n.points, mf_child(n, 1).points.begin,
                 all.box.high.y - all.box.low.y > all.box.high.x - all.box.low.x);
        waiting[depth++] = mf_child(n, 0);
        waiting[depth++] = mf_child(n, 1);
    }
}

void mf_tree_build_of_points(mf_tree *tree, const float *x, const float *y, const uint32_t *keys,
                             uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        tree->items[i] = (mf_tree_item){{{x[i], y[i]}, {x[i], y[i]}}, i, keys ? keys[i] : 0};
    mf_tree_build(tree, count);
}

typedef struct search {
    mf_extent extent;
    mf_vec2 center;
    float radius_squared;
    mf_tree_visitor *visit;
    void *context;
} search;

static double rate_by_distance(void *context, const mf_tree_node *under)
{
    const search *s = context;
    float squared = mf_box_distance_squared(s->extent, under->box, s->center);
    return squared < s->radius_squared ? (double)squared : MF_TREE_SKIP;
}

static void visit_if_near(void *context, const mf_tree_item *item)
{
    search *s = context;
    float squared = mf_length_squared(mf_offset(s->extent, s->center, item->box.low));
    if (squared < s->radius_squared)
        s->radius_squared = s->visit(s->context, item->index, squared);
}

void mf_tree_search(const mf_tree *tree, mf_extent extent, mf_vec2 center, float radius_squared,
                    mf_tree_visitor *visit, void *context)
{
    mf_tree_walk(tree, rate_by_distance, visit_if_near,
                 &(search){extent, center, radius_squared, visit, context});
}
