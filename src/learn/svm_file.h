/* Reading and writing the text of a LIBSVM model. LIBSVM's own loader and saver are not safe in a
 * library: they call strtok, switch the locale of the whole process, and take only file names. */
#ifndef MF_LEARN_SVM_FILE_H
#define MF_LEARN_SVM_FILE_H

#include "moodflock/dataset.h"
#include "support/text.h"

#include <svm.h>

#define MF_SVM_PAIRS (MF_MAX_CLASSES * (MF_MAX_CLASSES - 1) / 2)

/* A model that svm_predict accepts, with the arrays that it points into. Only fields that every
 * version of LIBSVM has are set, by name, and the rest are zero. */
typedef struct mf_svm {
    struct svm_model model;
    uint32_t input_count; /* a vector has a node for each, and one that marks the end */
    int labels[MF_MAX_CLASSES], vectors_per_class[MF_MAX_CLASSES];
    double rho[MF_SVM_PAIRS], prob_a[MF_SVM_PAIRS], prob_b[MF_SVM_PAIRS];
    double *coefficient_rows[MF_MAX_CLASSES - 1];
    double *coefficients;
    struct svm_node *nodes;
} mf_svm;

/* Parses `text`, which it changes, as a classifier with the inputs and classes of a signature. With
 * `checks_scores` the support vectors must look like unscaled scores. Free `*svm` even after a
 * failure. */
mf_status mf_svm_parse(char *text, const mf_signature *signature, bool checks_scores, mf_svm **svm,
                       mf_error *error);

/* NULL is allowed. */
void mf_svm_free(void *parsed);

void mf_svm_format(const struct svm_model *model, mf_text *text);

#endif
