/* What each emotion does to the way an agent moves. */
#ifndef MF_EMOTION_EFFECTS_H
#define MF_EMOTION_EFFECTS_H

#include "moodflock/emotion.h"

/* Each number multiplies the group's setting of that name. */
typedef struct mf_effect {
    float speed, separation, alignment, cohesion, personal_space;
    bool flees; /* from the zone, taking along the mates who see it */
} mf_effect;

extern const mf_effect mf_effects[MF_EMOTION_COUNT];

#endif
