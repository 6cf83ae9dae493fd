/* Treats a table's rows as a flock does, which rounds scores to tens before it asks a predictor. */
#ifndef MF_TRAIN_ROUNDING_H
#define MF_TRAIN_ROUNDING_H

#include "moodflock/model.h"

/* A model as a world has it: a classifier if there is one, and else the table. */
typedef struct train_baked {
    mf_predictor predictor;
    mf_classifier *classifier; /* to be destroyed */
} train_baked;

mf_status train_bake_model(mf_model *model, uint32_t threads, train_baked *baked, mf_error *error);

/* The label that an agent with a row's inputs gets, as the core computes it. */
mf_emotion train_agent_answer(const train_baked *baked, const mf_example *example);

/* Rounds scores to tens, just as a flock does. The two arrays may be the same. */
void train_round_to_pattern(const double scores[MF_SCORE_COUNT], double rounded[MF_SCORE_COUNT]);

/* Whether rounding to tens changes any of the scores. */
bool train_is_off_grid(const double scores[MF_SCORE_COUNT]);

#endif
