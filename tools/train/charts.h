/* The report's pictures, as inline SVG. No text of a user's goes into them. */
#ifndef MF_TRAIN_CHARTS_H
#define MF_TRAIN_CHARTS_H

#include "train/cross_validation.h"

/* The color of a class. */
const char *chart_color(mf_emotion label);

void chart_accuracy(const cross_validation *cv, mf_text *page);
void chart_confusion(const result *r, mf_text *page);
void chart_tuning(const cross_validation *cv, mf_text *page);

/* Draws nothing for a contender that is no network. */
void chart_learning(const cross_validation *cv, const result *r, mf_text *page);

void chart_regions(const result *r, uint32_t slice_index, mf_text *page);

#endif
