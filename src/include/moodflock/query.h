/* Queries about where things are now. In a wrapped world they wrap. A query looks only at the
 * agents nearby, except that the first after a restore passes over all once. */
#ifndef MOODFLOCK_QUERY_H
#define MOODFLOCK_QUERY_H

#include "moodflock/agent.h"
#include "moodflock/obstacle.h"

MF_BEGIN_C

typedef struct mf_ray_def {
    size_t struct_size;
    float from[2], to[2];              /* 0, 0. In a wrapped world `to` may be past the edge */
    float radius;                      /* 0: half its thickness */
    int32_t layer;                     /* 0: obstacles that stop this layer end it */
    mf_group_id groups[MF_GROUP_LIST]; /* whom it can hit; with none, everyone */
    mf_agent_id except; /* MF_NO_AGENT: one that it passes through, such as the shooter */
    mf_relation finds;  /* MF_EVERYONE: or only the friends or hostiles of `side` */
    mf_group_id side;   /* MF_NO_GROUP: the group of `except` */
} mf_ray_def;

typedef struct mf_ray_hit {
    mf_agent_id agent;       /* MF_NO_AGENT if it hits none */
    float position[2];       /* where it ends */
    bool blocked;            /* by an obstacle or the world's wall */
    mf_obstacle_id obstacle; /* which; MF_NO_OBSTACLE for those walls and a map's */
    float normal[2];         /* the unit normal of what it hits, or 0 */
} mf_ray_hit;

typedef enum mf_overlap_shape {
    MF_OVERLAP_CIRCLE = 0, /* of `radius` round `position` */
    MF_OVERLAP_BOX = 1,    /* of `size`, with its middle at `position`, turned by `heading` */
    MF_OVERLAP_CONE = 2,   /* the part of the circle within half of `angle` from `heading` */
    MF_OVERLAP_CAPSULE = 3 /* all within `radius` of the line from `position` to `end` */
} mf_overlap_shape;

typedef struct mf_overlap_def {
    size_t struct_size;
    mf_overlap_shape shape;            /* MF_OVERLAP_CIRCLE */
    float position[2], end[2];         /* 0, 0. In a wrapped world `end` may be past the edge */
    float radius;                      /* 0 */
    float size[2];                     /* 0, 0: along `heading`, and across it */
    float heading;                     /* 0: in degrees from +x toward +y */
    float angle;                       /* 90 */
    mf_group_id groups[MF_GROUP_LIST]; /* whom it can find; with none, everyone */
    mf_agent_id except; /* MF_NO_AGENT: one that it leaves out, such as the attacker */
    mf_relation finds;  /* MF_EVERYONE: or only the friends or hostiles of `side` */
    mf_group_id side;   /* MF_NO_GROUP: the group of `except` */
} mf_overlap_def;

MF_API void mf_overlap_def_init(mf_overlap_def *def, size_t size);

/* Finds the agents whose bodies touch a shape, whatever obstacles lie between, and writes how many
 * there are to `count`. Writes the poses of up to `capacity` of them, `stride` bytes apart and in
 * the order of mf_world_read_poses. `poses` may be NULL. In a wrapped world, a shape should be less
 * than the world across. */
MF_API mf_status mf_world_overlap(mf_world *world, const mf_overlap_def *def, mf_pose *poses,
                                  uint32_t capacity, size_t stride, uint32_t *count,
                                  mf_error *error);

MF_API void mf_ray_def_init(mf_ray_def *def, size_t size);

/* Finds the first body or obstacle on a ray. */
MF_API mf_status mf_world_cast_ray(mf_world *world, const mf_ray_def *def, mf_ray_hit *hit,
                                   size_t size, mf_error *error);

/* Returns whether the shortest line between two points is free of obstacles that hide from a
 * layer. */
MF_API bool mf_world_line_of_sight(mf_world *world, const float from[2], const float to[2],
                                   int32_t layer);

/* These write the ids of up to `capacity` agents whose centers are inside, in the order of
 * mf_world_read_agents, and return how many. With `agents` NULL they count all. MF_NO_GROUP stands
 * for all groups. A box has its corner at x and y; its left and top sides count, and in a wrapped
 * world it may pass the edge.
 */
MF_API uint32_t mf_world_agents_in_circle(mf_world *world, mf_group_id group, float x, float y,
                                          float radius, mf_agent_id *agents, uint32_t capacity);
MF_API uint32_t mf_world_agents_in_box(mf_world *world, mf_group_id group, float x, float y,
                                       float width, float height, mf_agent_id *agents,
                                       uint32_t capacity);

/* Writes the ids of the `capacity` agents nearest to a point, the nearest first and ties by id, and
 * returns how many it found. It looks no farther than `radius`, which may be INFINITY. Asked at an
 * agent's place, it names that agent first. */
MF_API uint32_t mf_world_nearest_agents(mf_world *world, mf_group_id group, float x, float y,
                                        float radius, mf_agent_id *agents, uint32_t capacity);

MF_END_C
#endif
