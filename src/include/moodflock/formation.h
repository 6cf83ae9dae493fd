/* The formation role: each leader's followers keep slots around it. A group that has no leaders
 * role gets the default one. Followers beyond the last slot follow loosely. */
#ifndef MOODFLOCK_FORMATION_H
#define MOODFLOCK_FORMATION_H

#include "moodflock/agent.h"

MF_BEGIN_C

/* The most slots that one leader can have. */
#define MF_MAX_SLOTS 256

typedef enum mf_formation_shape {
    MF_FORMATION_V = 0,
    MF_FORMATION_CIRCLE = 1, /* with the leader in the middle */
    MF_FORMATION_LINE = 2,   /* side by side */
    MF_FORMATION_COLUMN = 3, /* one behind the other */
    MF_FORMATION_SLOTS = 4,  /* `points`; the first are filled first */
    MF_FORMATION_BLOCK = 5   /* ranks, one behind the other */
} mf_formation_shape;

typedef struct mf_formation_def {
    size_t struct_size;
    mf_formation_shape shape; /* MF_FORMATION_V */
    float spacing;            /* 20: from one slot to the next, or more if solid bodies need it */
    float angle;              /* 70: between the arms of a V */
    int32_t width;            /* 0: how many stand in a rank of a block; 0 makes it square */
    uint32_t point_count;
    const float *points; /* for each slot, how far it is ahead of the leader and to its right */
} mf_formation_def;

MF_API void mf_formation_def_init(mf_formation_def *def, size_t size);

MF_API mf_status mf_group_set_formation(mf_world *world, mf_group_id group,
                                        const mf_formation_def *def, mf_error *error);

/* Its points are valid until the group's formation is set again. */
MF_API mf_status mf_group_get_formation(const mf_world *world, mf_group_id group,
                                        mf_formation_def *def, size_t size, mf_error *error);

MF_END_C
#endif
