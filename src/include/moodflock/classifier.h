/* Classifiers: models that pick an emotion from inputs of your own. A predictor is a table over the
 * four scores, but a classifier holds the numbers of an SVM or a network, and the core evaluates it
 * when an agent must decide. That needs neither LIBSVM nor FANN, and gives the same bits on every
 * machine. docs/inputs.md says when an agent asks, and model.h how to make one. */
#ifndef MOODFLOCK_CLASSIFIER_H
#define MOODFLOCK_CLASSIFIER_H

#include "moodflock/input.h"

MF_BEGIN_C

#define MF_MAX_MODEL_INPUTS (MF_MAX_INPUTS + MF_SCORE_COUNT)
#define MF_MAX_CLASSES (MF_MAX_EMOTIONS + 2) /* with calm and undetermined */

/* The names of what a model is shown, and of what it may answer. */
typedef struct mf_signature {
    uint32_t input_count, class_count;
    char inputs[MF_MAX_MODEL_INPUTS][MF_MAX_NAME + 1];
    char classes[MF_MAX_CLASSES][MF_MAX_NAME + 1];

    /* The range of each input in the table. A value outside it counts as its nearer end. */
    double low[MF_MAX_MODEL_INPUTS], high[MF_MAX_MODEL_INPUTS];
} mf_signature;

/* A classifier never changes, so any number of threads may use one. */
typedef struct mf_classifier mf_classifier;

/* Reads a baked classifier file from memory. The result comes from malloc. */
MF_API mf_status mf_classifier_decode(const char *text, size_t size, mf_classifier **classifier,
                                      mf_error *error);

/* NULL is allowed. */
MF_API void mf_classifier_destroy(mf_classifier *classifier);

/* Returns the text of its file, which lasts as long as it does. */
MF_API const char *mf_classifier_text(const mf_classifier *classifier);

MF_API const mf_signature *mf_classifier_signature(const mf_classifier *classifier);

/* Returns the index of the class for these values, which are in the order of the signature. */
MF_API uint32_t mf_classifier_answer(const mf_classifier *classifier, const double *inputs);

/* Returns a row that it was taught, or NULL past the last: a value for each input, and then the
 * index of the class. Of a long table it keeps a sample. */
MF_API const double *mf_classifier_example(const mf_classifier *classifier, uint32_t index);

/* Lets a copy of the classifier decide for a group from the next step on, or with NULL its
 * predictor again. It fails, and names what is missing, unless the group has each of the inputs and
 * the world has an emotion for each class. */
MF_API mf_status mf_group_set_classifier(mf_world *world, mf_group_id group,
                                         const mf_classifier *classifier, mf_error *error);

/* Makes just that check, and changes nothing. */
MF_API mf_status mf_group_check_classifier(const mf_world *world, mf_group_id group,
                                           const mf_classifier *classifier, mf_error *error);

/* Returns a group's classifier, or NULL. It is valid until the group gets another, or the world is
 * restored. */
MF_API const mf_classifier *mf_group_classifier(const mf_world *world, mf_group_id group);

MF_END_C
#endif
