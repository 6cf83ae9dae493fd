/* Arousal with dynamic scores. An agent is excited from when a score passes the threshold until
 * that score is well below it again, inside a zone or not. */
#ifndef MF_EMOTION_AROUSAL_H
#define MF_EMOTION_AROUSAL_H

#include "emotion/decision.h"
#include "emotion/view.h"

/* Applies the zones, gives each agent its emotion, and turns it away from the cause or toward
 * it. */
void mf_arouse(const mf_emotion_view *emotions, const mf_excite_job *job, bool is_refresh,
               mf_range agents);

#endif
