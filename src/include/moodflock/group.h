/* A group is a kind of agent, with shared settings. Agents keep apart from everyone, and flock
 * within their group. */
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

/* The length of a list of groups, such as those that a group fears. MF_NO_GROUP fills the unused
 * places. A list may name a group that is yet to be added. Any place may also hold a set of groups
 * from mf_world_add_group_set, so a list can stand for any number. */
#define MF_GROUP_LIST 4
#define MF_MAX_GROUP_SETS 8192

/* Selects agents by the attitude that some group has toward theirs; see sides.h. */
typedef enum mf_relation { MF_EVERYONE = 0, MF_FRIENDS = 1, MF_HOSTILES = 2 } mf_relation;

typedef struct mf_group_def {
    size_t struct_size;
    const char *name;     /* unique; NULL names the first "group1", and so on */
    float radius;         /* 4: of a body */
    float speed;          /* 120: when not excited */
    float speed_spread;   /* 0: the share by which each agent's speed may differ from that */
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
    float mass;            /* 1: a solid body pushes those that are at most half as heavy */
    int32_t priority;      /* 0: from -100 to 100; a solid body makes way for a higher one */
    bool reports_contacts; /* false: whether its agents give MF_EVENT_CONTACT */

    /* The remaining settings act only with MF_SCORES_DYNAMIC. docs/emotions.md has the
     * equations. */
    MF_BY_SCORE(baseline);  /* 0: where scores start and return to */
    float half_life;        /* 3 seconds */
    float expressiveness;   /* 1: multiplies the doses that it gives */
    float susceptibility;   /* 1: multiplies the doses that it takes */
    float spread;           /* 0: the share by which the four above vary among agents */
    float threshold;        /* 50: a score above it excites */
    float hysteresis;       /* 0.5: where it calms, from 0 (threshold) to 1 (baseline) */
    float hold;             /* 1: the least seconds between two changes of emotion */
    MF_BY_SCORE(contagion); /* 0.6, 0.3, 1, 0.5: how catching each emotion is; MF_UNSET gives an own
                               one that of its `like` */
    float contagion_speed;  /* MF_UNSET: as they run, or at once in a free flock */
    float fading;           /* 0.02: the share of a score that is lost in passing it on */
    float rest;             /* 2: the seconds after calming in which it catches nothing */

    /* What each situation adds to the scores. The first three are amounts per second. All default
     * to 0, except `threat`. */
    MF_BY_SCORE(threat);               /* 0, 0, 400, 0: while it sees one of `feared` */
    MF_BY_SCORE(crowded);              /* while it sees `crowd_size` others */
    MF_BY_SCORE(blocked);              /* while a body or an obstacle holds it up */
    MF_BY_SCORE(contact);              /* as a touch begins */
    MF_BY_SCORE(arrival);              /* on reaching its goal */
    mf_group_id feared[MF_GROUP_LIST]; /* none */
    int32_t crowd_size;                /* 30 */

    /* What a deed of the greatest amount adds, by who received it. What a witness feels is also
     * multiplied by the strength of its attitude toward the receiver. */
    MF_BY_SCORE(harmed);         /* 100, 0, 0, 0 */
    MF_BY_SCORE(friend_harmed);  /* 80, 60, 0, 0 */
    MF_BY_SCORE(hostile_harmed); /* 0, 0, 0, 80 */
    MF_BY_SCORE(helped);         /* 0, 0, -50, 100 */
    MF_BY_SCORE(friend_helped);  /* 0, 0, -40, 80 */
    MF_BY_SCORE(hostile_helped); /* 0, 40, 0, 0 */

    float aura_radius;        /* 0: each of its agents acts on the others within this */
    MF_BY_SCORE(aura_adds);   /* 0: to their scores, each second */
    mf_relation aura_reaches; /* MF_FRIENDS */

    /* The default is 0. A solid agent goes no faster than would close the gap to the one in front
     * in so many seconds. */
    float time_gap;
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

/* Gives a group a predictor of its own from the next step on, or with NULL the world's again. That
 * replaces any classifier. */
MF_API mf_status mf_group_set_predictor(mf_world *world, mf_group_id group,
                                        const mf_predictor *predictor, mf_error *error);

/* Returns a group's own predictor, or else the world's; NULL if there is no such group. It is valid
 * until a predictor is set, or the world is restored. */
MF_API const mf_predictor *mf_group_predictor(const mf_world *world, mf_group_id group);

MF_API mf_status mf_group_find(const mf_world *world, const char *name, mf_group_id *group,
                               mf_error *error);

/* Writes a number that stands for all these groups in any list of groups. The same groups always
 * give the same number. */
MF_API mf_status mf_world_add_group_set(mf_world *world, const mf_group_id *groups, uint32_t count,
                                        mf_group_id *set, mf_error *error);

/* Returns whether a list has a group, by itself or in a set. */
MF_API bool mf_group_is_listed(const mf_world *world, mf_group_id group,
                               const mf_group_id list[MF_GROUP_LIST]);

MF_API uint32_t mf_world_group_count(const mf_world *world);

MF_END_C
#endif
