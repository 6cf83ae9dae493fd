/* Sides: who is a friend and who is a foe, what they do to each other, and changing sides.
 *
 * An attitude points from one group to another, and runs from -1 to 1. A group regards those below
 * 0 as hostile, and those above 0 as friends. It starts at 1 toward itself, and at 0 toward the
 * others. docs/battles.md says what depends on it. */
#ifndef MOODFLOCK_SIDES_H
#define MOODFLOCK_SIDES_H

#include "moodflock/agent.h"

MF_BEGIN_C

/* One attitude, as the setting "groups.NAME.attitudes.OTHER". */
typedef struct mf_attitude_def {
    size_t struct_size;
    float attitude;
} mf_attitude_def;

/* Something that one agent does to another, for good or ill. It needs MF_SCORES_DYNAMIC. */
typedef struct mf_deed_def {
    size_t struct_size;
    mf_agent_id by; /* MF_NO_AGENT: the doer, if there is one */
    mf_agent_id to; /* the receiver */
    float amount;   /* -1: from -1, the worst harm, to 1, the best help */
    float radius;   /* 100: how near to the receiver a witness must be */
} mf_deed_def;

MF_API mf_status mf_group_set_attitude(mf_world *world, mf_group_id group, mf_group_id toward,
                                       float attitude, mf_error *error);

/* Returns 0 if either group does not exist. */
MF_API float mf_group_attitude(const mf_world *world, mf_group_id group, mf_group_id toward);

/* Moves an agent to another group, with MF_EVENT_CONVERTED. It keeps its id, place, scores, traits
 * and user value. It loses its orders and its own goal, and leaves its squad. */
MF_API mf_status mf_agent_convert(mf_world *world, mf_agent_id agent, mf_group_id group,
                                  mf_error *error);

MF_API void mf_deed_def_init(mf_deed_def *def, size_t size);

/* Adds to the scores of the receiver, and of all within the radius who see it or the doer. What
 * each feels depends on its attitude toward the receiver; see `harmed` in mf_group_def. For a
 * killing, call this before removing the victim. */
MF_API mf_status mf_world_do_deed(mf_world *world, const mf_deed_def *def, mf_error *error);

MF_END_C
#endif
