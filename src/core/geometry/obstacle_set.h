/* The obstacle set: the obstacles' outlines and the trees that index them. Every outline is a set
 * of edges. An edge is a capsule, that is, a segment with a thickness, and a circle is an edge with
 * no length. A world keeps its areas of terrain in a second set of this type. */
#ifndef MF_GEOMETRY_OBSTACLE_SET_H
#define MF_GEOMETRY_OBSTACLE_SET_H

#include "base/name_index.h"
#include "geometry/change_log.h"
#include "geometry/occupancy.h"
#include "geometry/tile_grid.h"
#include "moodflock/area.h"

/* An edit must not index everything again, so there is a tree for the many obstacles that stay as
 * they are, one for the few that were added lately, and one for those that have moved. Which tree
 * an obstacle is in depends on the world's history, so no result may depend on it. */
typedef enum mf_obstacle_tree { MF_STILL, MF_RECENT, MF_MOBILE, MF_TREES } mf_obstacle_tree;

typedef struct mf_obstacle {
    mf_obstacle_def def; /* its name and points are NULL */
    mf_vec2 *points;     /* on a screen, an outline runs clockwise and a hole counterclockwise */
    uint32_t *next;      /* with holes, the point at which each edge ends; otherwise NULL */
    char *name;          /* or NULL; these three are one block */
    mf_box box;          /* its bounds, before the offset is added */
    mf_vec2d travel;     /* how far it has moved since the last step */
    mf_vec2 mesh_offset; /* where routes take it to be, which lags behind while it moves */
    uint64_t mesh_tick;  /* the first tick at which that may change again */
    mf_obstacle_id id;
    bool is_mobile;   /* it has moved */
    bool is_recent;   /* it is not yet in the tree of still obstacles */
    bool is_door;     /* it has been open, or has a name by which a script could open it */
    mf_area_def area; /* for an area, whose `def` has its shape and its layers as `stops` */
} mf_obstacle;

/* These stand for the index of an obstacle. */
#define MF_WORLD_BORDER UINT32_MAX
#define MF_TILE_WALL (UINT32_MAX - 1)
#define MF_UNINDEXED (UINT32_MAX - 2) /* an item of a tree whose obstacle has left it */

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
    mf_name_index names;
    mf_tile_grid map;
    mf_change_log changes;
    uint64_t door_tick; /* the step that followed the last closing of a door, or 0 */
    bool has_mobile;
    uint32_t *movers; /* the indices of the obstacles that moved in this step */
    uint32_t mover_count, mover_capacity;
    bool is_disturbed; /* since the last step, an obstacle has appeared within `disturbed` */
    mf_box disturbed;
    mf_tree trees[MF_TREES];
    bool is_stale[MF_TREES];
    uint32_t unindexed; /* items of the still tree that are MF_UNINDEXED */
    mf_occupancy still; /* where the still tree may have items */
    float least_cost;   /* of a set of areas: that of the world's cheapest ground */
    bool has_terrain;   /* of a set of areas: whether any area or tile is not plain ground */
} mf_obstacle_set;

static inline bool mf_has_obstacles(const mf_obstacle_set *obstacles)
{
    return obstacles->count > 0 || obstacles->map.tiles;
}

/* Makes room to index this many points and obstacles. Returns false if there is no memory. */
bool mf_obstacles_reserve(mf_obstacle_set *obstacles, const mf_allocator *allocator,
                          uint32_t points, uint32_t count);

/* Takes an obstacle out of its tree, before its outline changes or it becomes mobile. */
void mf_obstacles_unindex(mf_obstacle_set *obstacles, mf_obstacle *obstacle);

/* Removes an obstacle and frees it. Those after it move down by one. */
void mf_obstacles_erase(mf_obstacle_set *obstacles, const mf_allocator *allocator,
                        mf_obstacle *obstacle);

/* Indexes what is stale. It allocates nothing. */
void mf_obstacles_update(mf_obstacle_set *obstacles, mf_extent extent);

/* Returns NULL if there is no such obstacle. */
mf_obstacle *mf_obstacle_by_id(const mf_obstacle_set *obstacles, mf_obstacle_id id);

/* Edge numbers are below this. The number of a point that marks a hole is no edge. */
uint32_t mf_edge_count(const mf_obstacle *obstacle);

static inline bool mf_is_edge(const mf_obstacle *obstacle, uint32_t edge)
{
    return obstacle->points[edge].x != MF_HOLE;
}

mf_edge mf_edge_at_offset(const mf_obstacle *obstacle, uint32_t edge, mf_vec2 offset);

/* An obstacle's index may be MF_WORLD_BORDER, which has four edges. */
mf_edge mf_edge_of(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t edge);

/* Returns a box that holds all of an obstacle at an offset. */
mf_box mf_obstacle_box(const mf_obstacle *obstacle, mf_vec2 offset);

/* Returns whether a point is inside a circle or a polygon. It ignores the wrapping of the world. */
bool mf_obstacle_contains(const mf_obstacle *obstacle, mf_vec2d point);

void mf_obstacles_free(mf_obstacle_set *obstacles, const mf_allocator *allocator);

#endif
