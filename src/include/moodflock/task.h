/* Tasks, which are steering behaviors, paths, patrols and Aster tours, and driving an agent as a
 * player. Where an obstacle is in the way, an agent takes a route round it. role.h says which order
 * overrides which. */
#ifndef MOODFLOCK_TASK_H
#define MOODFLOCK_TASK_H

#include "moodflock/agent.h"

MF_BEGIN_C

#define MF_MAX_TOUR_POINTS 32

typedef enum mf_task_kind {
    MF_TASK_ROAM = 0, /* by the flock rules alone */
    MF_TASK_STAND = 1,
    MF_TASK_SEEK = 2, /* at the target, through it and back */
    MF_TASK_FLEE = 3,
    MF_TASK_ARRIVE = 4,    /* slows and stops there, with MF_EVENT_ARRIVED */
    MF_TASK_PURSUE = 5,    /* seeks where the target will be in up to a second */
    MF_TASK_EVADE = 6,     /* flees from there */
    MF_TASK_INTERCEPT = 7, /* heads for where the two can first meet */
    MF_TASK_PATH = 8,      /* through `points`, and arrives at the last */
    MF_TASK_PATROL = 9,    /* round them for ever, from the nearest on */
    MF_TASK_TOUR = 10,     /* to the nearest not yet visited; after the last, a leader hands over */
    MF_TASK_ATTACK = 11,   /* fights only its target; with none given, the nearest hostile */
    MF_TASK_STROLL = 12    /* among `points` in an order of its own, or among random places */
} mf_task_kind;

/* Whether an agent fights while it does a task. A guard or a predator fights the targets of its
 * role. Any other agent fights the hostile, as a guard with the default settings would. */
typedef enum mf_stance {
    MF_STANCE_USUAL = 0,      /* guards and predators act by their roles, and others do not fight */
    MF_STANCE_AGGRESSIVE = 1, /* fights those that it sees on the way, and then goes on */
    MF_STANCE_DEFENSIVE = 2,  /* fights those in reach, and does not chase */
    MF_STANCE_PASSIVE = 3 /* does not fight; a guard or predator that has arrived is defensive */
} mf_stance;

typedef struct mf_task_def {
    size_t struct_size;
    mf_task_kind kind; /* MF_TASK_ROAM */

    /* The target is one of these three. Walls do not hide it. */
    float position[2];                 /* MF_UNSET */
    mf_agent_id agent;                 /* MF_NO_AGENT */
    mf_group_id groups[MF_GROUP_LIST]; /* the nearest member within `range` */

    float range;  /* 300; also how near a target must be to flee or evade it, and how far a stroll
                     goes */
    float radius; /* 20: how near counts as there */
    float pace;   /* 1: multiplies the speed */
    float pause;  /* 0: the seconds that it stands at each point */
    float facing; /* MF_UNSET: in degrees from +x toward +y, where it turns once it is at rest */
    bool hold;    /* false: at rest it makes way for nobody, and it goes back if it is pushed off */
    mf_stance stance; /* MF_STANCE_USUAL */
    uint32_t point_count;
    const float *points; /* x and y of each; reaching one gives MF_EVENT_VISITED */
    float area[4]; /* MF_UNSET: x, y, width and height of where a stroll's random places lie */
} mf_task_def;

MF_API void mf_task_def_init(mf_task_def *def, size_t size);

MF_API mf_status mf_group_set_task(mf_world *world, mf_group_id group, const mf_task_def *def,
                                   mf_error *error);

/* Its points are valid until the group's task is set again. */
MF_API mf_status mf_group_get_task(const mf_world *world, mf_group_id group, mf_task_def *def,
                                   size_t size, mf_error *error);

/* Gives a group a task for an emotion, or with NULL none. While an agent shows that emotion, the
 * task replaces the emotion's reaction and all orders but driving. The agent then takes up what it
 * was doing, and one that stood goes back to its post. */
MF_API mf_status mf_group_set_emotion_task(mf_world *world, mf_group_id group, mf_emotion emotion,
                                           const mf_task_def *def, mf_error *error);

/* Gives MF_ERROR_NOT_FOUND if there is none. Its points are valid until it is set again. */
MF_API mf_status mf_group_get_emotion_task(const mf_world *world, mf_group_id group,
                                           mf_emotion emotion, mf_task_def *def, size_t size,
                                           mf_error *error);

/* Gives an agent a task of its own, or with NULL its group's task again. The agent stops being
 * driven, and loses any goal of its own and any tasks that were queued. */
MF_API mf_status mf_agent_set_task(mf_world *world, mf_agent_id agent, const mf_task_def *def,
                                   mf_error *error);

/* Gives an agent a task to take up when those that it has of its own are done. `arrive` and `path`
 * are done at the end, `stand` after its `pause`, and a task with an agent as its target once that
 * agent is gone. The others are never done. */
MF_API mf_status mf_agent_queue_task(mf_world *world, mf_agent_id agent, const mf_task_def *def,
                                     mf_error *error);

/* From now on the agent has this velocity and faces that way, whatever it feels, until it is given
 * a task or a goal. Obstacles and solid bodies still stop it, and others react to it as to anyone.
 */
MF_API mf_status mf_agent_drive(mf_world *world, mf_agent_id agent, float vx, float vy,
                                mf_error *error);

MF_END_C
#endif
