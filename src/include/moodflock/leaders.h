/* The leaders role. Leaders do their group's task, and the other agents follow the nearest leader.
 * A leader that is lost is replaced. */
#ifndef MOODFLOCK_LEADERS_H
#define MOODFLOCK_LEADERS_H

#include "moodflock/agent.h"

MF_BEGIN_C

/* The most leaders that one group can have at a time. */
#define MF_MAX_LEADERS 64

typedef enum mf_leadership {
    MF_LEADERS_APPOINTED = 0, /* by the host, or else chosen from the front; they stay */
    MF_LEADERS_EMERGENT = 1   /* whoever has nobody in front */
} mf_leadership;

typedef struct mf_leaders_def {
    size_t struct_size;
    mf_leadership kind; /* MF_LEADERS_APPOINTED */
    int32_t count;      /* 1: the least number of appointed leaders */
    mf_group_id
        groups[MF_GROUP_LIST]; /* other groups, such as a player's, whose agents lead this one */
    float distance;            /* 30: how far behind their leader the followers aim */
    float pull;                /* 1: the weight of following, beside the flock rules */
    float haste;               /* 1.5: multiplies the speed of a follower that is catching up */
} mf_leaders_def;

MF_API void mf_leaders_def_init(mf_leaders_def *def, size_t size);

MF_API mf_status mf_group_set_leaders(mf_world *world, mf_group_id group, const mf_leaders_def *def,
                                      mf_error *error);
MF_API mf_status mf_group_get_leaders(const mf_world *world, mf_group_id group, mf_leaders_def *def,
                                      size_t size, mf_error *error);

/* Makes an agent a leader of its group, or an ordinary member again. The group must have the
 * leaders or the formation role. */
MF_API mf_status mf_agent_appoint(mf_world *world, mf_agent_id agent, bool leads, mf_error *error);

MF_END_C
#endif
