/* What an agent is in its group, and what it is doing. Later versions add more of each.
 *
 * A group can have a task, leaders, a formation, a refuge, and either predators or guards, who may
 * form a colony. Each has a header of its own. For each, mf_group_set_x with a NULL def takes it
 * away, and mf_group_get_x gives MF_ERROR_NOT_FOUND if the group has none. An agent does the first
 * of these that applies to it:
 *  1. go as the host drives it
 *  2. its emotion's task, or else flee or charge
 *  3. head for a goal of its own
 *  4. chase, attack or hunt, as its task's stance allows
 *  5. its own task
 *  6. its squad's order
 *  7. follow its leader, or keep its slot
 *  8. head for one of its group's exits, if any is open
 *  9. its group's task
 * 10. head for its group's goal, or roam */
#ifndef MOODFLOCK_ROLE_H
#define MOODFLOCK_ROLE_H

#include "moodflock/group.h"
#include "moodflock/settings.h"

MF_BEGIN_C

/* The most points that a path, a patrol or a formation can have. */
#define MF_MAX_ROLE_POINTS 1024

typedef enum mf_role {
    MF_ROLE_NONE = 0,
    MF_ROLE_PLAYER = 1, /* the host drives it */
    MF_ROLE_LEADER = 2,
    MF_ROLE_FOLLOWER = 3,
    MF_ROLE_PREDATOR = 4,
    MF_ROLE_PREY = 5,
    MF_ROLE_GUARD = 6,
    MF_ROLE_SCOUT = 7, /* these three are a colony's guards while they hunt */
    MF_ROLE_ONLOOKER = 8,
    MF_ROLE_EMPLOYED = 9
} mf_role;

typedef enum mf_state {
    MF_STATE_NONE = 0,

    /* The kinds of task. */
    MF_STATE_STAND = 1,
    MF_STATE_SEEK = 2,
    MF_STATE_FLEE = 3,
    MF_STATE_ARRIVE = 4,
    MF_STATE_PURSUE = 5,
    MF_STATE_EVADE = 6,
    MF_STATE_INTERCEPT = 7,
    MF_STATE_PATH = 8,
    MF_STATE_PATROL = 9,
    MF_STATE_TOUR = 10,
    MF_STATE_STROLL = 12,

    MF_STATE_ROAM = 64,
    MF_STATE_DRIVEN = 65,
    MF_STATE_CHARGE = 66,
    MF_STATE_FOLLOW = 67,
    MF_STATE_FORMING = 68,
    MF_STATE_FORMED = 69, /* within a body's radius of its slot */
    MF_STATE_SQUEEZE = 70,
    MF_STATE_SCATTERED = 71, /* out of formation, for fear */
    MF_STATE_CHASE = 72,
    MF_STATE_REST = 73,
    MF_STATE_SPAWN = 74,
    MF_STATE_ATTACK = 75,
    MF_STATE_HUNT = 76,
    MF_STATE_DESPAWN = 77,
    MF_STATE_COWER = 78, /* it is afraid, and will not go back toward the danger */
    MF_STATE_LEAVE = 79  /* it heads for an exit */
} mf_state;

/* Does what mf_group_set_x does, for the role whose def has this owner. */
MF_API mf_status mf_group_set_role(mf_world *world, mf_group_id group, mf_setting_owner owner,
                                   const void *def, mf_error *error);

/* Returns "leader", "patrol" and so on: "" for none, and NULL for any other value. */
MF_API const char *mf_role_name(mf_role role);
MF_API const char *mf_state_name(mf_state state);

MF_END_C
#endif
