#include "emotion/effects.h"

#include "base/numbers.h"

#define SIZE sizeof(mf_effect_def)

/* The speeds are the paper's: 2 by nature, 2 + 5 in anger, 1 in distress and 5 in joy. So are the
 * colors, in shades that show on a dark sky. The rest is what it takes for a flock to look like the
 * paper's figures. */
/* clang-format off */
const mf_effect_def mf_default_effects[MF_EMOTION_COUNT] = {
    /* speed; separation, alignment, cohesion, wander; space, view radius and angle; the rest */
    [MF_NATURE]   = {SIZE, 1,     1,    1, 1, 1,  1, 1, 1,  MF_REACTION_NONE,   1.5F, 0xf5f6fa},
    [MF_ANGER]    = {SIZE, 3.5F,  3,    0, 0, 1,  2, 1, 1,  MF_REACTION_CHARGE, 10,   0xf53737},
    [MF_DISTRESS] = {SIZE, 0.5F,  0.5F, 1, 2, 1,  1, 1, 1,  MF_REACTION_NONE,   1.5F, 0xb07034},
    [MF_FEAR]     = {SIZE, 1,     1,    0, 0, 1,  1, 1, 1,  MF_REACTION_FLEE,   1.5F, 0x37d255},
    [MF_JOY]      = {SIZE, 2.5F,  1,    1, 1, 1,  1, 1, 1,  MF_REACTION_NONE,   1.5F, 0x3c82ff},
};
/* clang-format on */

mf_group_def mf_apply_effect(const mf_group_def *group, const mf_effect_def *effect)
{
    mf_group_def felt = *group;
    felt.speed *= effect->speed;
    felt.separation *= effect->separation;
    felt.alignment *= effect->alignment;
    felt.cohesion *= effect->cohesion;
    felt.wander *= effect->wander;
    felt.view_radius *= effect->view_radius;
    felt.view_angle = mf_min(felt.view_angle * effect->view_angle, 360);

    /* It is a share of the view radius, and must not grow with the view. */
    felt.personal_space *= effect->personal_space / effect->view_radius;
    return felt;
}
