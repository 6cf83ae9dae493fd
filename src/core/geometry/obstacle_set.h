/* The obstacle set: the obstacles' outlines and the trees that index them. Every outline is a set
 * of edges. An edge is a capsule, that is, a segment with a thickness, and a circle is an edge with
 * no length. */
#ifndef MF_GEOMETRY_OBSTACLE_SET_H
#define MF_GEOMETRY_OBSTACLE_SET_H

#include "geometry/occupancy.h"
#include "moodflock/obstacle.h"

typedef struct mf_obstacle {
    mf_obstacle_def def; /* its name and points are NULL */
    mf_vec2 *points;     /* a polygon's points run clockwise on a screen */
    char *name;          /* or NULL; in one block with the points */
    mf_box box;          /* its bounds, before the offset is added */
    mf_vec2d travel;     /* how far it has moved since the last step */
    mf_obstacle_id id;
    bool is_mobile; /* it has moved, so it is indexed apart from the many that never do */
} mf_obstacle;

#define MF_WORLD_BORDER UINT32_MAX

typedef struct mf_edge {
    mf_vec2d a, b; /* a polygon's inside, or the world's outside, is to the right */
    double radius;
} mf_edge;

/* The key of the item in a tree that stands for the inside of a polygon. */
#define MF_ITEM_INSIDE UINT32_MAX

typedef struct mf_obstacle_set {
    mf_extent extent;
    mf_obstacle *items; /* by id */
    uint32_t count, capacity;
    uint32_t points; /* of all obstacles together */
    mf_obstacle_id next_id;
    uint64_t version;       /* rises with every change */
    uint64_t door_tick;     /* the step that followed the last closing of a door, or 0 */
    uint64_t shape_version; /* rises when an outline changes; it is not saved */
    bool has_mobile;
    uint32_t *movers; /* the indices of the obstacles that moved in this step */
    uint32_t mover_count, mover_capacity;
    bool is_disturbed; /* since the last step, an obstacle has appeared within `disturbed` */
    mf_box disturbed;
    mf_tree trees[2]; /* of the still obstacles and the mobile ones */
    bool is_stale[2];
    mf_occupancy still; /* where the first tree has any items */
} mf_obstacle_set;

/* Makes room to index this many points and obstacles. Returns false if there is no memory. */
bool mf_obstacles_reserve(mf_obstacle_set *obstacles, const mf_allocator *allocator,
                          uint32_t points, uint32_t count);

/* Indexes what is stale. It allocates nothing. */
void mf_obstacles_update(mf_obstacle_set *obstacles, mf_extent extent);

uint32_t mf_edge_count(const mf_obstacle *obstacle);

/* An obstacle's index may be MF_WORLD_BORDER, which has four edges. */
mf_edge mf_edge_of(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t edge);

void mf_obstacles_free(mf_obstacle_set *obstacles, const mf_allocator *allocator);

#endif
