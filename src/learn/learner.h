/* The interface between model.c and the two learning libraries, LIBSVM and FANN. Training produces
 * a model's text, and every model is loaded from text, so a saved model answers just as it did
 * before it was saved. All functions are called in the C locale. */
#ifndef MF_LEARN_LEARNER_H
#define MF_LEARN_LEARNER_H

#include "learn/dataset.h"
#include "moodflock/model.h"

/* The cost of training. It is counted and not timed, so a search may depend on it. */
typedef struct mf_work_counter {
    double work;             /* in rows visited by an SVM's solver, a few nanoseconds each */
    double answer_work;      /* the work of one prediction by the last model */
    bool is_limited_by_cost; /* whether a higher C would give a different SVM */
} mf_work_counter;

typedef struct mf_learner {
    const char *first_word; /* what this library's files begin with */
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

/* mf_model_fit for a def from mf_resolve_fit_def. It adds the cost of training to `counter`. */
mf_status mf_fit_resolved(const mf_dataset *dataset, const mf_fit_def *def, mf_model **model,
                          mf_work_counter *counter, mf_error *error);

/* Maps a score from the range 0 to 100 onto the range -1 to 1. */
static inline double mf_scaled(double score)
{
    return (score - 50) / 50;
}

/* network_file.c */
mf_status mf_check_network(char *text, mf_text *clean, mf_error *error);

/* Writes the file of a sigmoid network with one hidden layer, whose weights are all 0. */
void mf_format_blank_network(uint32_t hidden, mf_text *text);

#endif
