/* A k-d tree of points or boxes, for searches that the grid's fixed reach cannot answer. */
#ifndef MF_SPACE_TREE_H
#define MF_SPACE_TREE_H

#include "base/memory.h"
#include "space/extent.h"

typedef struct mf_tree_item {
    mf_box box;
    uint32_t index;
    uint32_t key; /* for searches that break ties */
} mf_tree_item;

/* What lies under a node. */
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

/* How soon to look under a node, from 0 up, or MF_TREE_SKIP. */
typedef double mf_tree_rater(void *context, const mf_tree_node *node);
typedef void mf_tree_item_visitor(void *context, const mf_tree_item *item);

/* Depth first, the sooner of two nodes first, and the lesser key on a tie. */
void mf_tree_walk(const mf_tree *tree, mf_tree_rater *rate, mf_tree_item_visitor *visit,
                  void *context);

/* Is shown a point inside the search radius. Returns the squared radius from then on. */
typedef float mf_tree_visitor(void *context, uint32_t index, float distance_squared);

/* Visits the points nearer to `center` than the radius, roughly the nearest first. */
void mf_tree_search(const mf_tree *tree, mf_extent extent, mf_vec2 center, float radius_squared,
                    mf_tree_visitor *visit, void *context);

#endif
