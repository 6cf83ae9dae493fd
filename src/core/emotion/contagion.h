/* Contagion by doses, after Durupinar and others. The vector kernel sums the doses in view. */
#ifndef MF_EMOTION_CONTAGION_H
#define MF_EMOTION_CONTAGION_H

#include "emotion/mood.h"

/* What is caught in this tick. An agent takes over its giver's memory of the cause, which the giver
 * may be changing on another thread. So one pass copies it here, and the next takes it in. */
typedef struct mf_catches {
    uint32_t *emotion; /* MF_NATURE for none */
    mf_vectors place;
} mf_catches;

void mf_take_doses(const mf_mood_view *minds, const mf_senses *senses, const mf_catches *catches,
                   mf_range agents);

void mf_take_catches(const mf_mood_view *minds, const mf_senses *senses, const mf_catches *catches,
                     mf_range agents);

/* Works out what a run of agents show to others, once they have their emotions. */
void mf_show(const mf_mood_view *minds, mf_range run);

#endif
