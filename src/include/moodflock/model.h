/* Training, storing and asking models with LIBSVM and FANN (libmoodflock_learn).
 *
 * A model takes unscaled scores and answers with a class. Its file is a plain LIBSVM model, a
 * plain FANN network, or a baked predictor. LIBSVM switches the locale of the whole process for
 * a moment when it loads or saves, and FANN reseeds rand() when it makes a network. */
#ifndef MOODFLOCK_MODEL_H
#define MOODFLOCK_MODEL_H

#include "moodflock/dataset.h"

MF_BEGIN_C

typedef struct mf_model mf_model;

typedef enum mf_model_kind {
    MF_MODEL_SVM = 0,
    MF_MODEL_NN = 1,
    MF_MODEL_BAKED = 2 /* cannot be fitted */
} mf_model_kind;

/* Is told what share of a long job is done, from 0 to 1. */
typedef void mf_progress_fn(double done, void *context);

typedef struct mf_fit_def {
    size_t struct_size;
    mf_model_kind kind; /* MF_MODEL_SVM */
    uint64_t seed;      /* 1: of a network's first weights and order of rows */
    mf_progress_fn *progress;
    void *context;

    double cost;  /* 30.5: the SVM's C */
    double gamma; /* 0.00115: of its RBF kernel */

    int32_t hidden;  /* 20 neurons in the network's middle layer */
    int32_t epochs;  /* 100 */
    double rate;     /* 0.1 at first, falling to 0 */
    double momentum; /* 0.05 */
} mf_fit_def;

MF_API void mf_fit_def_init(mf_fit_def *def, size_t size);

MF_API mf_status mf_model_fit(const mf_dataset *dataset, const mf_fit_def *def, mf_model **model,
                              mf_error *error);

/* Reads "svm" or "nn" (the bundled models), "exact", a file, or standard input for "-". The whole
 * file is checked before a library sees it. */
MF_API mf_status mf_model_read(const char *path, mf_model **model, mf_error *error);

/* The same from memory. `name` is for messages. */
MF_API mf_status mf_model_parse(const char *text, size_t size, const char *name, mf_model **model,
                                mf_error *error);

/* Writes a file, or standard output for "-". On failure an old file stays as it was. */
MF_API mf_status mf_model_write(const mf_model *model, const char *path, mf_error *error);

/* NULL is allowed. */
MF_API void mf_model_destroy(mf_model *model);

/* Asks the model about scores just as they are; a world rounds them to tens first. One thread at
 * a time uses a model. */
MF_API mf_emotion mf_model_predict(mf_model *model, const double scores[MF_SCORE_COUNT]);

/* Asks the model about every pattern, on all processors. */
MF_API mf_status mf_model_bake(mf_model *model, mf_predictor *predictor, mf_error *error);

/* mf_model_read, then mf_model_bake. It fits mf_build_def.load_predictor; `context` is unused. */
MF_API mf_status mf_load_predictor(const char *path, mf_predictor *predictor, void *context,
                                   mf_error *error);

MF_END_C
#endif
