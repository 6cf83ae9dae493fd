/* The refuge role. A group's frightened agents make for the nearest refuge to which the way does
 * not lead past the danger, and stay there until they are calm. */
#ifndef MOODFLOCK_REFUGE_H
#define MOODFLOCK_REFUGE_H

#include "moodflock/agent.h"

MF_BEGIN_C

#define MF_MAX_REFUGES 64

/* At least one refuge must be given, in any of the four ways. */
typedef struct mf_refuge_def {
    size_t struct_size;
    float position[2]; /* MF_UNSET */
    mf_agent_id agent; /* MF_NO_AGENT: one to run to, wherever it is */
    float radius;      /* 40: how near counts as there */
    uint32_t point_count;
    const float *points; /* x and y of each */
    bool exits; /* false: whether the group's exits are refuges, or all exits if it has none */
} mf_refuge_def;

MF_API void mf_refuge_def_init(mf_refuge_def *def, size_t size);

MF_API mf_status mf_group_set_refuge(mf_world *world, mf_group_id group, const mf_refuge_def *def,
                                     mf_error *error);

/* Its points are valid until the group's refuge is set again. */
MF_API mf_status mf_group_get_refuge(const mf_world *world, mf_group_id group, mf_refuge_def *def,
                                     size_t size, mf_error *error);

MF_END_C
#endif
