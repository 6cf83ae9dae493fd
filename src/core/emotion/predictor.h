/* A predictor as a world holds it, and the choice that is left when it answers "undetermined". */
#ifndef MF_EMOTION_PREDICTOR_H
#define MF_EMOTION_PREDICTOR_H

#include "moodflock/emotion.h"

typedef struct mf_loaded_predictor {
    mf_predictor table;
    uint32_t taught; /* bit s is set if some pattern gives the emotion of score s */
} mf_loaded_predictor;

/* Returns the mask for `taught`. A predictor that never gives an emotion allows all four. */
uint32_t mf_taught_emotions(const mf_predictor *predictor);

/* Lists the taught emotions whose score is the highest, and returns how many there are. */
uint32_t mf_strongest_taught(uint32_t taught, const float *scores, mf_emotion *strongest);

static inline void mf_load_predictor(mf_loaded_predictor *loaded, const mf_predictor *predictor)
{
    loaded->table = *predictor;
    loaded->taught = mf_taught_emotions(predictor);
}

#endif
