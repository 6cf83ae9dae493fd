/* A k-d tree, for searches that the grid's fixed reach cannot answer. */
#ifndef MF_SPACE_TREE_H
#define MF_SPACE_TREE_H

#include "base/memory.h"
#include "space/extent.h"

typedef struct mf_tree_point {
    mf_vec2 position;
    uint32_t index;
} mf_tree_point;

typedef struct mf_tree {
    mf_extent extent;
    mf_tree_point *points; /* each node holds half of its parent's */
    mf_box *boxes;         /* of the nodes; those below n are 2n and 2n + 1 */
    uint32_t count;
} mf_tree;

/* Is shown a point inside the search radius. Returns the squared radius from then on. */
typedef float mf_tree_visitor(void *context, uint32_t index, float distance_squared);

/* Returns false if there is no memory; the tree can be freed either way. */
bool mf_tree_build(mf_tree *tree, const mf_allocator *allocator, mf_extent extent, const float *x,
                   const float *y, uint32_t count);

void mf_tree_free(mf_tree *tree, const mf_allocator *allocator);

/* Visits the points nearer to `center` than the radius, roughly the nearest first. */
void mf_tree_search(const mf_tree *tree, mf_vec2 center, float radius_squared,
                    mf_tree_visitor *visit, void *context);

#endif
