/* The paper's coding of scores, and its rule for labeling them. */
#include "agents/scores.h"
#include "base/compiler.h"

const char *mf_emotion_name(mf_emotion emotion)
{
    static const char *const names[] = {"nature", "anger", "distress",
                                        "fear",   "joy",   "undetermined"};
    return (size_t)emotion < MF_COUNT_OF(names) ? names[emotion] : NULL;
}

const char *mf_cause_name(mf_cause cause)
{
    static const char *const names[] = {"none",   "zone",    "host",    "stimulus", "contagion",
                                        "threat", "crowded", "blocked", "contact",  "arrival",
                                        "deed",   "aura",    "model"};
    return (size_t)cause < MF_COUNT_OF(names) ? names[cause] : NULL;
}

uint32_t mf_pattern_of(const float scores[MF_SCORE_COUNT])
{
    uint32_t pattern = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        pattern = pattern * MF_LEVELS + mf_level_of(scores[s]);
    return pattern;
}

void mf_pattern_scores(uint32_t pattern, float scores[MF_SCORE_COUNT])
{
    for (uint32_t s = MF_SCORE_COUNT; s-- > 0; pattern /= MF_LEVELS)
        scores[s] = (float)(10 * (pattern % MF_LEVELS));
}

mf_emotion mf_strongest_emotion(const float scores[MF_SCORE_COUNT])
{
    uint32_t highest = 0;
    bool tied = false;
    for (uint32_t s = 1; s < MF_SCORE_COUNT; s++) {
        if (scores[s] >= scores[highest]) {
            tied = scores[s] == scores[highest];
            highest = s;
        }
    }
    return tied ? MF_UNDETERMINED : (mf_emotion)(MF_ANGER + highest);
}

void mf_predictor_exact(mf_predictor *predictor)
{
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        float scores[MF_SCORE_COUNT];
        mf_pattern_scores(pattern, scores);
        predictor->classes[pattern] = (uint8_t)mf_strongest_emotion(scores);
    }
}
