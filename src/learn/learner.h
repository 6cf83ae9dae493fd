/* The interface between model.c and the two learning libraries, LIBSVM and FANN. Training produces
 * a model's text, and every model is loaded from text, so a saved model answers just as it did
 * before it was saved. All functions are called in the C locale. */
#ifndef MF_LEARN_LEARNER_H
#define MF_LEARN_LEARNER_H

#include "base/classifier_format.h"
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
    mf_status (*check)(char *text, const mf_signature *signature, mf_text *clean, mf_error *error);

    mf_status (*load)(const mf_text *clean, const mf_signature *signature, void **loaded,
                      mf_error *error);
    mf_emotion (*predict)(void *loaded, const double *inputs);

    /* Appends the part of a baked classifier that follows its examples. */
    mf_status (*bake)(void *loaded, mf_text *numbers, mf_error *error);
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

/* classifier_model.c: the header of a model that is not plain, and its baked file. */
#define MF_MODEL_MAGIC "moodflock-model"

/* Reads the header into `examples`, whose signature is then the model's, and moves past it. */
mf_status mf_read_model_header(char **cursor, mf_dataset **examples, mf_error *error);

/* Writes a whole file, of which `body` is the part that LIBSVM or FANN reads. */
void mf_format_model(const mf_dataset *examples, const mf_text *body, mf_text *file);

mf_status mf_bake_classifier(const mf_dataset *examples, const mf_learner *learner, void *loaded,
                             mf_classifier **classifier, mf_error *error);
void mf_put_number(mf_text *numbers, double number);

/* Maps a score from the range 0 to 100 onto the range -1 to 1. */
static inline double mf_scaled(double score)
{
    return (score - 50) / 50;
}

/* network_file.c */
mf_status mf_check_network(char *text, const mf_signature *signature, mf_text *clean,
                           mf_error *error);

/* Writes the file of a sigmoid network with one hidden layer, whose weights are all 0. */
void mf_format_blank_network(const mf_signature *signature, uint32_t hidden, mf_text *text);

#endif
