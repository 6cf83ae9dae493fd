/* The guard role. Guards spawn, patrol, chase what they see, attack it, hunt for it once it is out
 * of sight, and may despawn. Their patrol is the group's task. They know only what they have seen
 * or heard. Lone guards search at random. With the colony role they share what they know, and
 * search as bees forage. */
#ifndef MOODFLOCK_GUARD_H
#define MOODFLOCK_GUARD_H

#include "moodflock/agent.h"

MF_BEGIN_C

typedef struct mf_guard_def {
    size_t struct_size;
    mf_group_id targets[MF_GROUP_LIST]; /* with none, the hostile groups */
    float hearing;    /* 100: the range for a target at normal speed; it scales with speed */
    float reach;      /* 6: the gap between the bodies from which it attacks */
    float cooldown;   /* 1: the seconds from one MF_EVENT_ATTACKED to the next */
    float sprint;     /* 1: multiplies its speed when it chases or hunts */
    float spawn_time; /* 1: the seconds that it takes to spawn, and to despawn */
    float patience;   /* 60: the seconds without a sighting after which a hunt ends */
    bool chases;      /* true; if false, it hunts even for a target that it sees */
    bool despawns;    /* false: whether it is removed after a hunt or with its target */
    float harm;       /* 0: with dynamic scores, each attack is a deed of this much harm, up to 1 */
} mf_guard_def;

typedef struct mf_colony_def {
    size_t struct_size;
    float radius; /* 150: the radius of a scout's first search */
    float nectar; /* 0.25: the seconds that a bee spends at a source */
} mf_colony_def;

MF_API void mf_guard_def_init(mf_guard_def *def, size_t size);

MF_API mf_status mf_group_set_guard(mf_world *world, mf_group_id group, const mf_guard_def *def,
                                    mf_error *error);
MF_API mf_status mf_group_get_guard(const mf_world *world, mf_group_id group, mf_guard_def *def,
                                    size_t size, mf_error *error);

/* Only guards can form a colony. */
MF_API void mf_colony_def_init(mf_colony_def *def, size_t size);

MF_API mf_status mf_group_set_colony(mf_world *world, mf_group_id group, const mf_colony_def *def,
                                     mf_error *error);
MF_API mf_status mf_group_get_colony(const mf_world *world, mf_group_id group, mf_colony_def *def,
                                     size_t size, mf_error *error);

/* Tells a group's guards of a noise at a place, where they then hunt. */
MF_API mf_status mf_group_alert(mf_world *world, mf_group_id group, float x, float y,
                                mf_error *error);

MF_END_C
#endif
