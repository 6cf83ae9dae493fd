/* The obstacles as geometry, and the questions that can be put to them. Every outline is a set of
 * edges: segments with a thickness, of which a circle is one with no length. */
#ifndef MF_SPACE_TERRAIN_H
#define MF_SPACE_TERRAIN_H

#include "moodflock/obstacle.h"
#include "space/footprint.h"

typedef struct mf_obstacle {
    mf_obstacle_def def; /* its name and points are NULL */
    mf_vec2 *points;     /* a polygon's run clockwise on a screen */
    char *name;          /* or NULL; in one block with the points */
    mf_box box;          /* before the offset */
    mf_vec2d travel;     /* since the last step */
    mf_obstacle_id id;
    bool is_mobile; /* it has moved, so it is indexed apart from the many that never do */
} mf_obstacle;

#define MF_WORLD_BORDER UINT32_MAX

typedef struct mf_edge {
    mf_vec2d a, b; /* the inside of a polygon is to the right, and so is the outside of the world */
    double radius;
} mf_edge;

/* The key of the item in a tree that stands for the inside of a polygon. */
#define MF_ITEM_INSIDE UINT32_MAX

typedef struct mf_obstacle_set {
    mf_extent extent;
    mf_obstacle *items; /* by id */
    uint32_t count, capacity;
    uint32_t points;
    uint64_t version;   /* rises with every change */
    uint64_t door_tick; /* the step that followed the last closing of a door, or 0 */
    mf_tree trees[2];   /* of the still obstacles and the mobile ones */
    bool is_stale[2];
    mf_occupancy still; /* of the first tree */
} mf_obstacle_set;

/* Whom a question is about. */
typedef struct mf_query_filter {
    const mf_obstacle_set *obstacles;
    double radius;
    uint32_t layer;                   /* as a bit */
    bool is_sight;                    /* then what hides counts, and not what stops */
    bool only_walls;                  /* and the world's border */
    const mf_obstacle *only, *except; /* or NULL */
} mf_query_filter;

typedef struct mf_hit {
    double share;      /* of the step that comes before the touch */
    double gap;        /* between the body at its start and the edge; below 0 if they overlap */
    mf_vec2d toward;   /* from the start to the edge's nearest point, of length 1 */
    mf_vec2d normal;   /* out of the edge, at the touch */
    uint32_t obstacle; /* its index, or MF_WORLD_BORDER; of a sweep only */
} mf_hit;

/* Makes room to index this many points and obstacles. Returns false if there is no memory. */
bool mf_obstacles_reserve(mf_obstacle_set *obstacles, const mf_allocator *allocator,
                          uint32_t points, uint32_t count);

/* Indexes what is stale. It allocates nothing. */
void mf_obstacles_update(mf_obstacle_set *obstacles, mf_extent extent);

uint32_t mf_edge_count(const mf_obstacle *obstacle);

/* An obstacle's index may be MF_WORLD_BORDER, which has four edges. */
mf_edge mf_edge_of(const mf_obstacle_set *obstacles, uint32_t obstacle, uint32_t edge);

bool mf_filter_accepts(const mf_query_filter *filter, uint32_t obstacle);

/* The first edge that a body would touch on a step. One that it overlaps counts only if the step
 * leads further in. `hit` may be NULL, which is quicker. */
bool mf_sweep(const mf_query_filter *filter, mf_vec2d from, mf_vec2d step, mf_hit *hit);

/* The nearest edge whose gap is under `range`; only `gap` and `toward` are filled. */
bool mf_nearest_edge(const mf_query_filter *filter, mf_vec2d from, double range, mf_hit *hit);

/* Writes up to `capacity` of the edges whose gap is under `range`, as seen from `from` at the
 * origin, and returns how many there are. */
uint32_t mf_gather_edges(const mf_query_filter *filter, mf_vec2d from, double range, mf_edge *edges,
                         uint32_t capacity);

/* An edge that hides. */
typedef struct mf_occluder {
    mf_vec2 a, b;
    float radius;
    uint32_t hides; /* a bit for each layer */
} mf_occluder;

/* Writes those whose box meets the one from `low` to `high`, and returns how many; or gives up, and
 * returns more than `capacity`. */
uint32_t mf_gather_occluders(const mf_obstacle_set *obstacles, mf_vec2d low, mf_vec2d high,
                             mf_occluder *screens, uint32_t capacity);

/* Whether the line from the origin to a point meets an edge. */
bool mf_edge_blocks(const mf_edge *edge, mf_vec2d point);

/* Whether a point is inside a circle or polygon, or beyond the world's walls. */
bool mf_is_inside_obstacle(const mf_query_filter *filter, mf_vec2d point);

/* Whether a body there would touch nothing. */
bool mf_is_free(const mf_query_filter *filter, mf_vec2d point);

#endif
