/* Contagion by doses, after Durupinar and others. The vector kernel sums the doses in view. */
#ifndef MF_EMOTION_CONTAGION_H
#define MF_EMOTION_CONTAGION_H

#include "emotion/view.h"

void mf_take_doses(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                   const mf_infections *infections, mf_range agents);

void mf_apply_infections(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                         const mf_infections *infections, mf_range agents);

/* Computes the doses that a range of agents give to others, once they have their emotions. */
void mf_update_doses_shown(const mf_emotion_view *emotions, mf_range run);

#endif
