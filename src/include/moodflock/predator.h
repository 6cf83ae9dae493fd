/* The predator role. Each predator picks the nearest prey that it sees, and chases it. With dynamic
 * scores, the sight of a predator is a threat to its prey. */
#ifndef MOODFLOCK_PREDATOR_H
#define MOODFLOCK_PREDATOR_H

#include "moodflock/agent.h"

MF_BEGIN_C

typedef struct mf_predator_def {
    size_t struct_size;
    mf_group_id prey[MF_GROUP_LIST]; /* with none, the hostile groups */
    float range;                     /* 250: how far it sees prey, within its angle of view */
    float sprint;                    /* 1.5: multiplies its speed in a chase */
    float reach;   /* 2: the gap between the bodies at which it gives MF_EVENT_CAUGHT */
    float stamina; /* 3: the seconds after which it gives a chase up */
    float rest;    /* 2: the seconds from one chase to the next */
    bool removes;  /* true: whether the prey that it catches is removed */
} mf_predator_def;

MF_API void mf_predator_def_init(mf_predator_def *def, size_t size);

MF_API mf_status mf_group_set_predator(mf_world *world, mf_group_id group,
                                       const mf_predator_def *def, mf_error *error);
MF_API mf_status mf_group_get_predator(const mf_world *world, mf_group_id group,
                                       mf_predator_def *def, size_t size, mf_error *error);

MF_END_C
#endif
