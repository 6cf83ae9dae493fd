/* A k-d tree of points or boxes, for searches that the grid's fixed reach cannot answer. */
#ifndef MF_GEOMETRY_KD_TREE_H
#define MF_GEOMETRY_KD_TREE_H

#include "base/compiler.h"
#include "base/memory.h"
#include "geometry/extent.h"

typedef struct mf_tree_item {
    mf_box box;
    uint32_t index;
    uint32_t key; /* for searches that break ties */
} mf_tree_item;

/* The bounds of all the items under a node. */
typedef struct mf_tree_node {
    mf_box box;
    uint32_t least_key;
} mf_tree_node;

/* Start with {0}. Reserve, fill `items`, then build. */
typedef struct mf_tree {
    mf_tree_item *items; /* each node holds half of its parent's */
    mf_tree_node *nodes; /* the root is 1, and those below n are 2n and 2n + 1 */
    uint32_t count, capacity;
} mf_tree;

/* Returns false if there is no memory. A tree that had to grow is empty. */
bool mf_tree_reserve(mf_tree *tree, const mf_allocator *allocator, uint32_t capacity);
void mf_tree_free(mf_tree *tree, const mf_allocator *allocator);
void mf_tree_build(mf_tree *tree, uint32_t count);

/* Fills and builds. `keys` may be NULL. */
void mf_tree_build_of_points(mf_tree *tree, const float *x, const float *y, const uint32_t *keys,
                             uint32_t count);

#define MF_TREE_SKIP (-1.0)

/* Rates how soon a node should be visited, from 0 up, or returns MF_TREE_SKIP. */
typedef double mf_tree_rater(void *context, const mf_tree_node *node);
typedef void mf_tree_item_visitor(void *context, const mf_tree_item *item);

#define MF_TREE_LEAF 8U /* the most items in a leaf */
#define MF_TREE_DEPTH 32

/* A node, and the items under it. */
typedef struct mf_branch {
    uint32_t number;
    mf_range points;
} mf_branch;

static inline bool mf_is_leaf(mf_branch n)
{
    return n.points.end - n.points.begin <= MF_TREE_LEAF;
}

static inline mf_branch mf_child(mf_branch n, uint32_t side)
{
    uint32_t middle = n.points.begin + (n.points.end - n.points.begin) / 2;
    mf_range half = side ? (mf_range){middle, n.points.end} : (mf_range){n.points.begin, middle};
    return (mf_branch){2 * n.number + side, half};
}

/* Walks the tree depth first, taking the better rated child first, and on a tie the lesser key. It
 * is inlined so that the two callbacks can be. */
MF_ALWAYS_INLINE void mf_tree_walk(const mf_tree *tree, mf_tree_rater *rate,
                                   mf_tree_item_visitor *visit, void *context)
{
    mf_branch waiting[MF_TREE_DEPTH];
    waiting[0] = (mf_branch){1, {0, tree->count}};
    for (uint32_t depth = tree->count > 0; depth > 0;) {
        /* A node is rated again, because what was found while it waited may have ruled it out. */
        mf_branch n = waiting[--depth];
        bool is_wanted = rate(context, &tree->nodes[n.number]) >= 0;
        while (is_wanted && !mf_is_leaf(n)) {
            const mf_tree_node *pair = &tree->nodes[2 * (size_t)n.number];
            const double rates[] = {rate(context, &pair[0]), rate(context, &pair[1])};
            bool is_sooner = rates[1] < rates[0] ||
                             (rates[1] == rates[0] && pair[1].least_key < pair[0].least_key);
            uint32_t first = rates[0] < 0 || (rates[1] >= 0 && is_sooner);
            if (rates[1 - first] >= 0)
                waiting[depth++] = mf_child(n, 1 - first);
            is_wanted = rates[first] >= 0;
            n = mf_child(n, first);
        }
        for (uint32_t i = n.points.begin; is_wanted && i < n.points.end; i++)
            visit(context, &tree->items[i]);
    }
}

/* Visits the items that meet a box. This is quicker than a walk that rates them. */
MF_ALWAYS_INLINE void mf_tree_walk_box(const mf_tree *tree, mf_box box, mf_tree_item_visitor *visit,
                                       void *context)
{
    mf_branch waiting[MF_TREE_DEPTH + 1];
    waiting[0] = (mf_branch){1, {0, tree->count}};
    for (uint32_t depth = tree->count > 0; depth > 0;) {
        mf_branch n = waiting[--depth];
        for (uint32_t side = 0; !mf_is_leaf(n) && side < 2; side++) {
            waiting[depth] = mf_child(n, side);
            depth += mf_boxes_overlap(tree->nodes[2 * n.number + side].box, box);
        }
        for (uint32_t i = n.points.begin; mf_is_leaf(n) && i < n.points.end; i++)
            if (mf_boxes_overlap(tree->items[i].box, box))
                visit(context, &tree->items[i]);
    }
}

/* Is called with each point inside the search radius. Returns the squared radius from then on. */
typedef float mf_tree_visitor(void *context, uint32_t index, float distance_squared);

/* Visits the points nearer to `center` than the radius, roughly the nearest first. */
void mf_tree_search(const mf_tree *tree, mf_extent extent, mf_vec2 center, float radius_squared,
                    mf_tree_visitor *visit, void *context);

#endif
