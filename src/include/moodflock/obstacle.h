/* Obstacles: circles, polygons and thin walls. No agent that one stops ever steps through it.
 * In a wrapped world they wrap too. */
#ifndef MOODFLOCK_OBSTACLE_H
#define MOODFLOCK_OBSTACLE_H

#include "moodflock/base.h"

MF_BEGIN_C

/* The most points that all the obstacles of a world can have together. */
#define MF_MAX_OBSTACLE_POINTS 1000000

/* Each group is on one layer. An obstacle has a bit, 1 << layer, for each layer that it acts on. */
#define MF_LAYER_COUNT 16
#define MF_ALL_LAYERS 0xffff

/* Obstacles are numbered from 0 as they are added. A number is never used twice. */
typedef uint32_t mf_obstacle_id;
#define MF_NO_OBSTACLE UINT32_MAX

/* In a polygon's points, the point (MF_HOLE, MF_HOLE) ends the outline or a hole, and starts
 * another hole. A hole lies inside the outline, and touches neither that nor another hole. */
#define MF_HOLE (-2e6F)

typedef enum mf_shape {
    MF_SHAPE_CIRCLE = 0, /* one point, and `radius` */
    MF_SHAPE_POLYGON =
        1,             /* three or more, either way round; it may be concave but not cross itself */
    MF_SHAPE_WALL = 2, /* two or more: a line with no thickness */
    MF_SHAPE_RECTANGLE = 3 /* two opposite corners; it is read back as a polygon */
} mf_shape;

typedef struct mf_obstacle_def {
    size_t struct_size;
    const char *name;    /* NULL, or a unique name, which a setting's path needs */
    const float *points; /* x and y of each */
    uint32_t point_count;
    mf_shape shape;    /* MF_SHAPE_CIRCLE */
    float radius;      /* 30 */
    float offset[2];   /* 0, 0: added to every point */
    float velocity[2]; /* 0, 0: added to the offset each second */
    int32_t stops;     /* MF_ALL_LAYERS: the layers that cannot pass it */
    int32_t hides;     /* MF_ALL_LAYERS: the layers that cannot see past it */
    bool open;         /* false; an open door stops and hides nothing */
} mf_obstacle_def;

MF_API void mf_obstacle_def_init(mf_obstacle_def *def, size_t size);

/* Adds an obstacle. Agents inside it are pushed out. `obstacle` may be NULL. */
MF_API mf_status mf_obstacle_add(mf_world *world, const mf_obstacle_def *def,
                                 mf_obstacle_id *obstacle, mf_error *error);

/* Fills `def`. Its name and points are valid until an obstacle is added or removed. */
MF_API mf_status mf_obstacle_get(const mf_world *world, mf_obstacle_id obstacle,
                                 mf_obstacle_def *def, size_t size, mf_error *error);

/* Sets the offset. The next step pushes along the agents that were in the way, and gives
 * MF_EVENT_CRUSHED for those who have no room. */
MF_API mf_status mf_obstacle_set_offset(mf_world *world, mf_obstacle_id obstacle, float x, float y,
                                        mf_error *error);

MF_API mf_status mf_obstacle_set_open(mf_world *world, mf_obstacle_id obstacle, bool open,
                                      mf_error *error);

MF_API mf_status mf_obstacle_remove(mf_world *world, mf_obstacle_id obstacle, mf_error *error);

MF_API mf_status mf_obstacle_find(const mf_world *world, const char *name, mf_obstacle_id *obstacle,
                                  mf_error *error);

MF_API uint32_t mf_world_obstacle_count(const mf_world *world);

/* Writes up to `capacity` ids, oldest first, and returns how many. */
MF_API uint32_t mf_world_read_obstacles(const mf_world *world, mf_obstacle_id *obstacles,
                                        uint32_t capacity);

MF_END_C
#endif
