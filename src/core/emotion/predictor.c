#include "emotion/predictor.h"

#include "base/numbers.h"

#include <string.h>

uint32_t mf_taught_emotions(const mf_predictor *predictor)
{
    uint32_t taught = 0;
    for (int s = 0; s < MF_SCORE_COUNT; s++)
        if (memchr(predictor->classes, MF_ANGER + s, MF_PATTERN_COUNT))
            taught |= 1U << s;
    return taught ? taught : (1U << MF_SCORE_COUNT) - 1;
}

uint32_t mf_strongest_taught(uint32_t taught, const float scores[MF_SCORE_COUNT],
                             mf_emotion strongest[MF_SCORE_COUNT])
{
    uint32_t count = 0;
    float highest = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        float score = mf_clamp(scores[s], 0, 100);
        if (!(taught >> s & 1) || score < highest)
            continue;
        count = score > highest ? 0 : count;
        highest = score;
        strongest[count++] = (mf_emotion)(MF_ANGER + s);
    }
    return count;
}

mf_emotion mf_predictor_decide(const mf_predictor *predictor, const float scores[MF_SCORE_COUNT])
{
    mf_emotion answer = (mf_emotion)predictor->classes[mf_pattern_of(scores)];
    mf_emotion strongest[MF_SCORE_COUNT];
    return answer == MF_UNDETERMINED &&
                   mf_strongest_taught(mf_taught_emotions(predictor), scores, strongest) == 1
               ? strongest[0]
               : answer;
}
