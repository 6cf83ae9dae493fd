/* A group: a kind of agent. Agents keep apart from everyone, and flock within their group. */
#ifndef MOODFLOCK_GROUP_H
#define MOODFLOCK_GROUP_H

#include "moodflock/emotion.h"

MF_BEGIN_C

#define MF_MAX_GROUPS 4096
#define MF_MAX_NEIGHBORS 256

/* Presets for view_angle. */
#define MF_VIEW_WIDE 270.0F
#define MF_VIEW_LIMITED 180.0F
#define MF_VIEW_NARROW 90.0F

/* Groups are numbered from 0 as they are added, and last as long as their world. */
typedef uint32_t mf_group_id;
#define MF_NO_GROUP UINT32_MAX

typedef struct mf_group_def {
    size_t struct_size;
    const char *name;     /* unique; NULL names the first "group1", and so on */
    float radius;         /* 4: of a body */
    float speed;          /* 120: when not excited */
    float view_radius;    /* 75 */
    float view_angle;     /* 270: the whole angle */
    float personal_space; /* 0.4 of view_radius: where separation acts */
    float separation;     /* 1: these four multiply the tuned rules; 0 turns one off */
    float alignment;
    float cohesion;
    float wander;
    float acceleration;    /* 20 times `speed` a second, at most */
    float turn_rate;       /* 360 degrees a second, at most */
    int32_t max_neighbors; /* 0 for all; or only so many of the nearest, ties by id */
    int32_t layer;         /* 0: see obstacle.h */
    float goal[2];         /* MF_UNSET: none */
    float goal_radius;     /* 40 */
    bool solid;            /* false; solid bodies never overlap each other */
    bool reports_contacts; /* false: whether its agents give MF_EVENT_CONTACT */
} mf_group_def;

MF_API void mf_group_def_init(mf_group_def *def, size_t size);

/* Adds a group with no agents. `group` may be NULL. */
MF_API mf_status mf_group_add(mf_world *world, const mf_group_def *def, mf_group_id *group,
                              mf_error *error);

/* Fills `def` with a group's settings. Its name is valid until a group is added or set. */
MF_API mf_status mf_group_get(const mf_world *world, mf_group_id group, mf_group_def *def,
                              size_t size, mf_error *error);

/* Replaces a group's settings. A NULL name keeps the name. */
MF_API mf_status mf_group_set(mf_world *world, mf_group_id group, const mf_group_def *def,
                              mf_error *error);

/* Gives a group a predictor of its own from the next step on, or with NULL the world's again. */
MF_API mf_status mf_group_set_predictor(mf_world *world, mf_group_id group,
                                        const mf_predictor *predictor, mf_error *error);

MF_API mf_status mf_group_find(const mf_world *world, const char *name, mf_group_id *group,
                               mf_error *error);

MF_API uint32_t mf_world_group_count(const mf_world *world);

MF_END_C
#endif
