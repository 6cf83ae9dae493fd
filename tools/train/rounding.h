/* Treats a table's rows as a flock does, which rounds scores to tens before it asks a model. */
#ifndef MF_TRAIN_ROUNDING_H
#define MF_TRAIN_ROUNDING_H

#include "moodflock/dataset.h"

/* What an agent with a row's scores shows, by mf_predictor_decide. */
mf_emotion train_agent_answer(const mf_predictor *predictor, const mf_example *example);

/* Rounds scores to tens, just as a flock does. The two arrays may be the same. */
void train_round_to_pattern(const double scores[MF_SCORE_COUNT], double rounded[MF_SCORE_COUNT]);

/* Whether rounding to tens changes any of the scores. */
bool train_is_off_grid(const double scores[MF_SCORE_COUNT]);

#endif
