/* The cross-validation behind the report. Each candidate, which is a kind of model or a simple
 * rule, is trained and tested on each fold. */
#ifndef MF_TRAIN_CROSS_VALIDATION_H
#define MF_TRAIN_CROSS_VALIDATION_H

#include "moodflock/validation.h"
#include "support/text.h"

#define CV_MAX_FOLDS 20
#define CV_CANDIDATES 8
#define CV_RANDOM_TESTS 3000U /* random whole-number scores, for each fold's model */
#define CV_CURVE_POINTS 100
#define CV_MAX_MAPS 28    /* each pair of eight inputs */
#define CV_SLICE_STEPS 51 /* from 0 to 100 */

typedef enum method { BY_MODEL, BY_TUNED_MODEL, BY_HIGHEST_SCORE, BY_COMMONEST } method;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order of the table's columns */
typedef struct candidate {
    const char *key, *name, *about;
    method method;
    void (*configure)(mf_fit_def *def); /* or NULL */
    double papers_accuracy;             /* 0 if the paper gives none */
    const char *about_own; /* `about` for a table that is not plain; NULL leaves it out there */
    bool has_maps;         /* whether the report draws its decision maps */
} candidate;

/* A plane through the space of inputs: two of them vary, and the others are as given. */
typedef struct slice {
    uint32_t across, up;
    double inputs[MF_MAX_MODEL_INPUTS];
} slice;

typedef struct curve {
    uint32_t count;
    int32_t stride; /* epochs between points; it doubles whenever the points run out */
    int32_t epochs[CV_CURVE_POINTS];
    double errors[CV_CURVE_POINTS];
} curve;

/* The outcome of one candidate on one fold. */
typedef struct trial {
    uint8_t *answers; /* for the fold's test rows */
    uint32_t right, random_right;
    double training_seconds, predicting_seconds; /* of processor time */
    curve learning;
    mf_tuning tuning;
} trial;

typedef struct fraction {
    uint32_t right, total;
} fraction;

typedef struct result {
    const candidate *candidate;
    trial trials[CV_MAX_FOLDS];
    uint8_t regions[CV_MAX_MAPS][CV_SLICE_STEPS][CV_SLICE_STEPS]; /* of the first fold */

    /* Over all folds. */
    uint32_t confusion[MF_MAX_CLASSES][MF_MAX_CLASSES]; /* the true class by row */
    fraction all, off_grid;
    double training_seconds;   /* per fold */
    double predicting_seconds; /* per row */
} result;

typedef struct cross_validation {
    const mf_dataset *dataset;
    const char *table; /* the name of a user's table, in UTF-8; NULL for the paper's patterns */
    mf_fit_def def;    /* the seed, the threads and the progress */
    uint32_t folds;
    const mf_signature *signature; /* of the dataset */
    bool is_plain;

    /* The paper's patterns get a few regions for each candidate. A table, or a pair that the user
     * chose, gets large maps for the best two. */
    slice slices[CV_MAX_MAPS];
    uint32_t slice_count;
    bool has_maps;
    mf_dataset *training[CV_MAX_FOLDS], *test[CV_MAX_FOLDS];
    result results[CV_CANDIDATES];
    uint32_t result_count, finished;
} cross_validation;

/* Set the first four fields and zero the rest, then call this. `pair` is the names of two inputs to
 * map, with a comma between them, or NULL for every pair. */
mf_status cv_plan_slices(cross_validation *cv, const char *pair, mf_error *error);

/* Returns the ends of an input's axis on a map. */
void cv_axis(const cross_validation *cv, uint32_t input, double *low, double *high);

static inline const char *cv_about(const cross_validation *cv, const result *r)
{
    return cv->is_plain ? r->candidate->about : r->candidate->about_own;
}

/* Call cv_free afterward, even on failure. */
mf_status cv_run(cross_validation *cv, mf_error *error);
void cv_free(cross_validation *cv);

/* These are NaN where there is nothing to divide by. Classes count from 0. */
double cv_ratio(fraction t);
double cv_fold_accuracy(const cross_validation *cv, const result *r, uint32_t fold);
double cv_precision(const result *r, uint32_t class_index);
double cv_recall(const result *r, uint32_t class_index);

/* The mean accuracy of a pair of C and gamma over the folds' searches, and the result of the
 * candidate that ran those searches. */
double cv_grid_accuracy(const cross_validation *cv, uint32_t cost, uint32_t gamma);
const result *cv_tuned(const cross_validation *cv);

/* Returns one fold's search, from which to read the grid's values of C and gamma. */
const mf_tuning *cv_axes(const cross_validation *cv);

typedef void misclassified_visitor(const mf_signature *signature, const mf_example *example,
                                   mf_emotion answer, void *context);

/* Visits at most `limit` rows that a candidate got wrong, by fold and then by row. */
void cv_visit_misclassified(const cross_validation *cv, const result *r, uint32_t limit,
                            misclassified_visitor *visit, void *context);

/* These write the two files of the report. */
void report_write_json(const cross_validation *cv, mf_text *json);
void report_write_page(const cross_validation *cv, mf_text *page);

#endif
