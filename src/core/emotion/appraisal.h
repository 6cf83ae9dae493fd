/* What raises dynamic scores, what lowers them again, and which cause an agent remembers. */
#ifndef MF_EMOTION_APPRAISAL_H
#define MF_EMOTION_APPRAISAL_H

#include "emotion/view.h"
#include "moodflock/stimulus.h"

/* Adds a share of the amounts to an agent's scores. The whole amounts are what the cause is weighed
 * by, so that one which adds a little in each tick is not forgotten for any that adds once. */
void mf_add_scores(const mf_emotion_view *emotions, uint32_t agent,
                   const float amounts[MF_SCORE_COUNT], float share, mf_origin origin);

/* Replaces an agent's scores at the host's word. */
void mf_replace_scores(const mf_emotion_view *emotions, uint32_t agent,
                       const float scores[MF_SCORE_COUNT]);

/* `crowd` is for sight, and its terrain must be current. */
void mf_stimulate(const mf_emotion_view *emotions, const mf_crowd_view *crowd,
                  const mf_stimulus_def *stimulus, mf_range agents);

/* Decay, then what each makes of threats, crowding and being blocked. `yield_requests` may be NULL.
 */
void mf_appraise(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                 mf_vec2_column yield_requests, mf_range agents);

#endif
