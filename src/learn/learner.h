/* What model.c needs of each learning library. A model's text is its one true form: fitting
 * gives text, and a model that answers is always one that was loaded from text. All functions
 * are called in the C locale. */
#ifndef MF_LEARN_LEARNER_H
#define MF_LEARN_LEARNER_H

#include "learn/dataset.h"
#include "moodflock/model.h"

/* What one training took. It is counted, not timed, so a search may depend on it. */
typedef struct mf_work_counter {
    double work;             /* in visits of an SVM's solver to a row: a few nanoseconds each */
    double answer_work;      /* what the last model takes for one answer */
    bool is_limited_by_cost; /* whether an SVM with a higher C would be another one */
} mf_work_counter;

typedef struct mf_learner {
    const char *first_word; /* that its files begin with */
    mf_status (*fit)(const mf_dataset *dataset, const mf_fit_def *def, mf_text *text,
                     mf_work_counter *counter, mf_error *error);

    /* Neither library checks what it loads. This checks all of `text`, which it may change, and
     * writes it again to `clean` in just the layout that the library reads. */
    mf_status (*check)(char *text, mf_text *clean, mf_error *error);

    mf_status (*load)(const mf_text *clean, void **loaded, mf_error *error);
    mf_emotion (*predict)(void *loaded, const double scores[MF_SCORE_COUNT]);
    void (*unload)(void *loaded);
    bool predicts_in_parallel;
} mf_learner;

extern const mf_learner mf_svm_learner, mf_network_learner;

/* Checks that a caller's def and dataset can be trained on, and fills in what is left unset. */
mf_status mf_resolve_fit_def(const mf_dataset *dataset, const mf_fit_def *given, mf_fit_def *def,
                             mf_error *error);

/* mf_model_fit for a def that has been settled. It adds what the training took to `effort`. */
mf_status mf_fit_resolved(const mf_dataset *dataset, const mf_fit_def *def, mf_model **model,
                          mf_work_counter *counter, mf_error *error);

/* A score on the scale from -1 to 1. */
static inline double mf_scaled(double score)
{
    return (score - 50) / 50;
}

/* network_file.c */
mf_status mf_check_network(char *text, mf_text *clean, mf_error *error);

/* Writes the file of a sigmoid network with one hidden layer, whose weights are all 0. */
void mf_format_blank_network(uint32_t hidden, mf_text *text);

#endif
