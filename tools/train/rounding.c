/* Rounds a row's scores to a pattern, with the core's own functions. */
#include "train/rounding.h"

#include <math.h>

mf_status train_bake_model(mf_model *model, uint32_t threads, train_baked *baked, mf_error *error)
{
    baked->classifier = NULL;
    return mf_signature_is_plain(mf_model_signature(model))
               ? mf_model_bake_parallel(model, threads, &baked->predictor, error)
               : mf_model_bake_classifier(model, &baked->classifier, error);
}

mf_emotion train_agent_answer(const train_baked *baked, const mf_example *example)
{
    if (baked->classifier)
        return (mf_emotion)(1 + mf_classifier_answer(baked->classifier, example->inputs));
    const double *s = example->scores;
    return mf_predictor_decide(&baked->predictor,
                               (const float[]){(float)s[0], (float)s[1], (float)s[2], (float)s[3]});
}

bool train_is_off_grid(const double scores[MF_SCORE_COUNT])
{
    bool off = false;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        off = off || fmod(scores[s], 10) != 0;
    return off;
}

void train_round_to_pattern(const double scores[MF_SCORE_COUNT], double rounded[MF_SCORE_COUNT])
{
    float narrow[] = {(float)scores[0], (float)scores[1], (float)scores[2], (float)scores[3]};
    mf_pattern_scores(mf_pattern_of(narrow), narrow);
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        rounded[s] = (double)narrow[s];
}
