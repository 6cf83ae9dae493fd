/* Zones excite those inside them.
 *
 * An agent's emotion is a function of its zone, its scores, the predictor and the number of the
 * refresh. So the answer holds until one of them changes, and nothing has to remember it. */
#ifndef MF_EMOTION_EXCITE_H
#define MF_EMOTION_EXCITE_H

#include "emotion/scores.h"
#include "kernels/kernels.h"

/* An open zone. In a wrapped world its center is inside the world. */
typedef struct mf_circle_of_emotion {
    mf_vec2 center;
    float radius_squared;
    mf_emotion emotion;
} mf_circle_of_emotion;

typedef struct mf_excite_job {
    const mf_circle_of_emotion *zones;
    uint32_t zone_count;
    mf_extent extent;
    const mf_predictor *predictor;
    mf_predictor *const *group_predictors; /* by group; each one that is not NULL comes first */
    mf_scores scores;
    uint64_t tie_key;
    mf_bodies bodies;   /* kind is written, with MF_KIND_CHANGED where the emotion is new */
    mf_flights flights; /* written for those who flee */
} mf_excite_job;

void mf_excite_in_zones(const mf_excite_job *job, mf_range agents);

#endif
