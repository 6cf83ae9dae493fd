/* The cross-validation behind the report: every contender on every fold. */
#ifndef MF_TRAIN_STUDY_H
#define MF_TRAIN_STUDY_H

#include "moodflock/validation.h"
#include "support/text.h"

#define STUDY_MAX_FOLDS 20
#define STUDY_CONTENDERS 8
#define STUDY_PROBES 3000U /* random whole-number scores, for each fold's model */
#define STUDY_CURVE_POINTS 100
#define STUDY_SLICES 3
#define STUDY_SLICE_STEPS 51 /* from 0 to 100 */

typedef enum method { BY_MODEL, BY_TUNED_MODEL, BY_HIGHEST_SCORE, BY_COMMONEST } method;

typedef struct contender {
    const char *key, *name, *about;
    method method;
    void (*configure)(mf_fit_def *def); /* or NULL */
    double papers_accuracy;             /* 0 if the paper gives none */
} contender;

/* A plane through the space of scores: two of them vary, and the others are as given. */
typedef struct slice {
    uint32_t across, up;
    double scores[MF_SCORE_COUNT];
} slice;

extern const slice study_slices[STUDY_SLICES];

typedef struct curve {
    uint32_t count;
    int32_t stride; /* epochs between points; it doubles whenever the points run out */
    int32_t epochs[STUDY_CURVE_POINTS];
    double errors[STUDY_CURVE_POINTS];
} curve;

/* One contender on one fold. */
typedef struct trial {
    uint8_t *answers; /* for the fold's test rows */
    uint32_t right, probes_right;
    double training_seconds, predicting_seconds; /* of processor time */
    curve learning;
    mf_tuning tuning;
} trial;

typedef struct tally {
    uint32_t right, total;
} tally;

typedef struct result {
    const contender *contender;
    trial trials[STUDY_MAX_FOLDS];
    uint8_t regions[STUDY_SLICES][STUDY_SLICE_STEPS][STUDY_SLICE_STEPS]; /* of the first fold */

    /* Over all folds. */
    uint32_t confusion[MF_CLASS_COUNT][MF_CLASS_COUNT]; /* the true class by row */
    tally all, off_grid;
    double training_seconds;   /* a fold */
    double predicting_seconds; /* a row */
} result;

typedef struct study {
    const mf_dataset *dataset;
    const char *table; /* the name of a user's table, in UTF-8; NULL for the paper's patterns */
    mf_fit_def def;    /* the seed, the threads and the progress */
    uint32_t folds;
    mf_dataset *training[STUDY_MAX_FOLDS], *test[STUDY_MAX_FOLDS];
    result results[STUDY_CONTENDERS];
    uint32_t result_count, finished;
} study;

/* Set the first four fields and zero the rest. End with study_free, also after a failure. */
mf_status study_run(study *s, mf_error *error);
void study_free(study *s);

/* These are NaN where there is nothing to divide by. Classes count from 0. */
double study_share(tally t);
double study_fold_accuracy(const study *s, const result *r, uint32_t fold);
double study_precision(const result *r, uint32_t class_index);
double study_recall(const result *r, uint32_t class_index);

/* The mean accuracy of a pair in the folds' searches, and the result that holds those. */
double study_grid_accuracy(const study *s, uint32_t cost, uint32_t gamma);
const result *study_tuned(const study *s);

/* A search that was made, for the values of C and gamma. */
const mf_tuning *study_axes(const study *s);

typedef void misjudgment_visitor(const mf_example *example, mf_emotion answer, void *context);

/* Visits at most `limit` rows that a contender got wrong, by fold and then by row. */
void study_visit_misjudged(const study *s, const result *r, uint32_t limit,
                           misjudgment_visitor *visit, void *context);

/* The two files of the report. */
void report_write_json(const study *s, mf_text *json);
void report_write_page(const study *s, mf_text *page);

#endif
