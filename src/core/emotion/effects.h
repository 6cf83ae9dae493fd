/* What each emotion does to the way an agent moves, unless its group says otherwise. */
#ifndef MF_EMOTION_EFFECTS_H
#define MF_EMOTION_EFFECTS_H

#include "moodflock/effect.h"

extern const mf_effect_def mf_default_effects[MF_EMOTION_COUNT];

/* A group's settings as they are under an effect. */
mf_group_def mf_apply_effect(const mf_group_def *group, const mf_effect_def *effect);

#endif
