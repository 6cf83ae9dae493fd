/* Appraisal: what raises dynamic scores, how they decay, and which cause an agent remembers. */
#ifndef MF_EMOTION_APPRAISAL_H
#define MF_EMOTION_APPRAISAL_H

#include "emotion/view.h"

/* Adds a share of the amounts to an agent's scores. The cause is weighed by the whole amounts, so
 * that a lasting cause, which adds a little in each tick, can outweigh one that adds once. */
void mf_add_scores(const mf_emotion_view *emotions, uint32_t agent,
                   const float amounts[MF_MAX_EMOTIONS], float share, mf_origin origin);

/* Replaces an agent's scores with those that the host gives. */
void mf_replace_scores(const mf_emotion_view *emotions, uint32_t agent,
                       const float scores[MF_MAX_EMOTIONS]);

/* Decays the scores, then adds what threats, crowding and being blocked cause. */
void mf_appraise(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                 const mf_agents *columns, mf_range agents);

#endif
