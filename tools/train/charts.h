/* The report's charts, as inline SVG. */
#ifndef MF_TRAIN_CHARTS_H
#define MF_TRAIN_CHARTS_H

#include "train/cross_validation.h"

/* Writes a user's text so that it stays text. */
void chart_write_escaped(mf_text *page, const char *text);

/* The color of a class, by its index. */
const char *chart_color(const mf_signature *signature, uint32_t index);

void chart_accuracy(const cross_validation *cv, mf_text *page);
void chart_confusion(const cross_validation *cv, const result *r, mf_text *page);
void chart_tuning(const cross_validation *cv, mf_text *page);

/* Draws the learning curves of a network, and nothing for other candidates. */
void chart_learning(const cross_validation *cv, const result *r, mf_text *page);

/* These draw a candidate's answers on a slice: small and bare, or with axes and the taught rows. */
void chart_regions(const cross_validation *cv, const result *r, uint32_t slice_index,
                   mf_text *page);
void chart_map(const cross_validation *cv, const result *r, uint32_t slice_index, mf_text *page);

#endif
