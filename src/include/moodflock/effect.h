/* An effect is what an emotion does to the agents of one group. A new group has the paper's
 * effects. To change one, get it, edit it and set it. The effect of MF_NATURE is how calm agents
 * move and look. */
#ifndef MOODFLOCK_EFFECT_H
#define MOODFLOCK_EFFECT_H

#include "moodflock/group.h"

MF_BEGIN_C

/* What an agent does about the cause of its emotion. Fleeing and charging override its goal. */
typedef enum mf_reaction {
    MF_REACTION_NONE = 0,
    MF_REACTION_FLEE = 1,  /* mates who see it run with it */
    MF_REACTION_CHARGE = 2 /* only with dynamic scores, which remember where the cause was */
} mf_reaction;

typedef struct mf_effect_def {
    size_t struct_size;

    /* Each multiplies the group's setting of that name. */
    float speed, separation, alignment, cohesion, wander;
    float personal_space, view_radius, view_angle;

    mf_reaction reaction;
    float persistence; /* the seconds that the reaction lasts after its cause */
    uint32_t color;    /* 0xRRGGBB, for whoever draws; no run depends on it */
    float time_gap;    /* multiplies the group's */
} mf_effect_def;

/* Fills in an effect that changes nothing and is white. */
MF_API void mf_effect_def_init(mf_effect_def *def, size_t size);

MF_API mf_status mf_group_get_effect(const mf_world *world, mf_group_id group, mf_emotion emotion,
                                     mf_effect_def *def, size_t size, mf_error *error);

MF_API mf_status mf_group_set_effect(mf_world *world, mf_group_id group, mf_emotion emotion,
                                     const mf_effect_def *def, mf_error *error);

MF_END_C
#endif
