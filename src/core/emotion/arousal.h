/* Excitement with dynamic scores: anywhere, from when a score passes the threshold until it is well
 * below that again. */
#ifndef MF_EMOTION_AROUSAL_H
#define MF_EMOTION_AROUSAL_H

#include "emotion/decision.h"
#include "emotion/view.h"

/* Lets the zones act, gives each agent its emotion, and turns it from or at the cause. */
void mf_arouse(const mf_emotion_view *emotions, const mf_excite_job *job, bool is_refresh,
               mf_range agents);

#endif
