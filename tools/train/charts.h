/* The report's charts, as inline SVG. They contain no text from the user, so nothing is escaped. */
#ifndef MF_TRAIN_CHARTS_H
#define MF_TRAIN_CHARTS_H

#include "train/cross_validation.h"

/* The color of a class. */
const char *chart_color(mf_emotion label);

void chart_accuracy(const cross_validation *cv, mf_text *page);
void chart_confusion(const result *r, mf_text *page);
void chart_tuning(const cross_validation *cv, mf_text *page);

/* Draws the learning curves of a network, and nothing for other candidates. */
void chart_learning(const cross_validation *cv, const result *r, mf_text *page);

void chart_regions(const result *r, uint32_t slice_index, mf_text *page);

#endif
