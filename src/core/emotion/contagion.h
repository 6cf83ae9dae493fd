/* Contagion by doses, after Durupinar and others. The vector kernel sums the doses in view. */
#ifndef MF_EMOTION_CONTAGION_H
#define MF_EMOTION_CONTAGION_H

#include "emotion/view.h"

/* Adds up the doses that each agent sees, and notes in `infections` what it catches. */
void mf_take_doses(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                   const mf_infections *infections, mf_range agents);

/* Raises the scores. This is a later pass, because the first reads the causes that this writes. */
void mf_apply_infections(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                         const mf_infections *infections, mf_range agents);

/* Computes the doses that a run of agents with one temperament give to others. */
void mf_update_doses_shown(const mf_emotion_view *emotions, mf_range run);

#endif
