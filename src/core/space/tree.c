#include "space/tree.h"

#include "base/random.h"

#define LEAF_POINTS 8U
#define MAX_DEPTH 32

typedef struct node {
    uint32_t number;
    mf_range points;
} node;

static bool is_leaf(node n)
{
    return n.points.end - n.points.begin <= LEAF_POINTS;
}

static node child(node n, uint32_t side)
{
    uint32_t middle = n.points.begin + (n.points.end - n.points.begin) / 2;
    mf_range half = side ? (mf_range){middle, n.points.end} : (mf_range){n.points.begin, middle};
    return (node){2 * n.number + side, half};
}

static float along(mf_tree_point point, bool vertical)
{
    return vertical ? point.position.y : point.position.x;
}

/* Quickselect: no point before `middle` lies beyond any point from it on. */
static void split_at(mf_tree_point *points, mf_range range, uint32_t middle, bool vertical)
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
                mf_tree_point swapped = points[left];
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

bool mf_tree_build(mf_tree *tree, const mf_allocator *allocator, mf_extent extent, const float *x,
                   const float *y, uint32_t count)
{
    size_t leaves = 1;
    while (leaves * LEAF_POINTS < count)
        leaves *= 2;
    *tree = (mf_tree){extent, mf_allocate(allocator, count, sizeof *tree->points),
                      mf_allocate(allocator, 2 * leaves, sizeof *tree->boxes), count};
    if (!tree->points || !tree->boxes)
        return false;
    for (uint32_t i = 0; i < count; i++)
        tree->points[i] = (mf_tree_point){{x[i], y[i]}, i};

    node waiting[MAX_DEPTH] = {{1, {0, count}}};
    for (uint32_t depth = 1; depth > 0;) {
        node n = waiting[--depth];
        mf_box box = {tree->points[n.points.begin].position, tree->points[n.points.begin].position};
        for (uint32_t i = n.points.begin; i < n.points.end; i++)
            box = mf_box_around(box, tree->points[i].position);
        tree->boxes[n.number] = box;
        if (is_leaf(n))
            continue;
        split_at(tree->points, n.points, child(n, 1).points.begin,
                 box.high.y - box.low.y > box.high.x - box.low.x);
        waiting[depth++] = child(n, 0);
        waiting[depth++] = child(n, 1);
    }
    return true;
}

void mf_tree_free(mf_tree *tree, const mf_allocator *allocator)
{
    mf_release(allocator, tree->points);
    mf_release(allocator, tree->boxes);
}

static float distance_to(const mf_tree *tree, node n, mf_vec2 center)
{
    return mf_box_distance_squared(tree->extent, tree->boxes[n.number], center);
}

void mf_tree_search(const mf_tree *tree, mf_vec2 center, float radius_squared,
                    mf_tree_visitor *visit, void *context)
{
    node waiting[MAX_DEPTH] = {{1, {0, tree->count}}};
    for (uint32_t depth = 1; depth > 0;) {
        node n = waiting[--depth];
        if (distance_to(tree, n, center) >= radius_squared)
            continue;
        if (!is_leaf(n)) {
            uint32_t nearer =
                distance_to(tree, child(n, 1), center) < distance_to(tree, child(n, 0), center);
            waiting[depth++] = child(n, 1 - nearer);
            waiting[depth++] = child(n, nearer);
            continue;
        }
        for (uint32_t i = n.points.begin; i < n.points.end; i++) {
            mf_tree_point point = tree->points[i];
            float squared = mf_length_squared(mf_offset(tree->extent, center, point.position));
            if (squared < radius_squared)
                radius_squared = visit(context, point.index, squared);
        }
    }
}
