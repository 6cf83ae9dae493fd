/* Training, storing and querying models with LIBSVM and FANN (libmoodflock_learn).
 *
 * A model maps four unscaled scores to a class: an emotion, or undetermined. Baking a model stores
 * its answer for every pattern in an mf_predictor, the lookup table that a world uses. A model file
 * is a plain LIBSVM model, a plain FANN network, or a baked predictor.
 *
 * A model of a dataset that is not plain has that dataset's inputs and classes, and scales each
 * input by its range. Its file is a header followed by the LIBSVM model or the FANN network, and it
 * is baked into an mf_classifier.
 *
 * No call here touches the
 * process's locale, strtok or rand().
 *
 * Training an SVM is the one exception to the rule that the library never prints. If LIBSVM reaches
 * its iteration limit, it writes a line to standard error, which cannot be turned off; the def's
 * `warn` is called too. Training also sets LIBSVM's print function, which the whole process shares,
 * to one that prints nothing. */
#ifndef MOODFLOCK_MODEL_H
#define MOODFLOCK_MODEL_H

#include "moodflock/dataset.h"

MF_BEGIN_C

typedef struct mf_model mf_model;

typedef enum mf_model_kind { MF_MODEL_SVM = 0, MF_MODEL_NN = 1 } mf_model_kind;

typedef enum mf_kernel {
    MF_KERNEL_RBF = 0,
    MF_KERNEL_LINEAR = 1,
    MF_KERNEL_POLYNOMIAL = 2,
    MF_KERNEL_SIGMOID = 3
} mf_kernel;

/* How a network is trained. docs/learning.md has the details. */
typedef enum mf_recipe { MF_RECIPE_TUNED = 0, MF_RECIPE_PAPER = 1 } mf_recipe;

/* A value for `epochs` that picks the number from the recipe and the size of the table. */
#define MF_CHOSEN_EPOCHS (-1)

/* Receives the finished fraction of a long job, from 0 to 1. Calls may come from any thread, but
 * never at the same time. */
typedef void mf_progress_fn(double done, void *context);

/* Receives a network's mean squared error on its training rows after each epoch, counted from 1. */
typedef void mf_epoch_fn(int32_t epoch, double squared_error, void *context);

/* Receives a warning about something that does not stop a call but makes its result doubtful. */
typedef void mf_warning_fn(const char *message, void *context);

typedef struct mf_fit_def {
    size_t struct_size;
    mf_model_kind kind; /* MF_MODEL_SVM */
    uint32_t threads;   /* one per processor, for the calls in validation.h */
    uint64_t seed;      /* 1; seeds a network's initial weights and row order, and the folds */
    mf_progress_fn *progress;
    mf_epoch_fn *after_epoch;
    void *context;

    /* Settings of an SVM. MF_UNSET picks a value to suit the kernel; for RBF, that is the paper's
     * cost of 30.5 and gamma of 0.00115. */
    double cost, gamma, coef0; /* MF_UNSET */
    mf_kernel kernel;          /* MF_KERNEL_RBF */
    int32_t degree;            /* 3 */
    bool scales;               /* false; true scales scores to -1..1, and prevents saving */

    /* Settings of a neural network. */
    mf_recipe recipe; /* MF_RECIPE_TUNED */
    int32_t hidden;   /* 20 neurons in the middle layer */
    int32_t epochs;   /* MF_CHOSEN_EPOCHS */
    double rate;      /* MF_UNSET: the recipe's */
    double momentum;  /* 0.05 */

    /* Settings of both kinds. */
    mf_warning_fn *warn; /* NULL; called if training stops before it converges */
    double balance;      /* MF_UNSET or 0: each row counts the same; up to 1: each class does */
    uint32_t max_rows;   /* 0 for no limit; a longer table is sampled down to about this size */
} mf_fit_def;

MF_API void mf_fit_def_init(mf_fit_def *def, size_t size);

/* Trains one model, on the calling thread. The default settings suit the paper's patterns, so for
 * any other table call mf_choose_settings first. The model answers only classes that the table has.
 */
MF_API mf_status mf_model_fit(const mf_dataset *dataset, const mf_fit_def *def, mf_model **model,
                              mf_error *error);

/* Reads "svm" or "nn" (the bundled models), "exact" (the highest score wins), a file, or standard
 * input for "-". A built-in name is refused as ambiguous if a file has that name; write "./nn" for
 * the file. The whole file is checked before LIBSVM or FANN sees it. */
MF_API mf_status mf_model_read(const char *path, mf_model **model, mf_error *error);

/* The same from memory. `name` is for messages. */
MF_API mf_status mf_model_parse(const char *text, size_t size, const char *name, mf_model **model,
                                mf_error *error);

/* Writes a file, or standard output for "-". On failure an old file stays as it was. An SVM
 * that was fitted with `scales` is refused. */
MF_API mf_status mf_model_write(const mf_model *model, const char *path, mf_error *error);

/* NULL is allowed. */
MF_API void mf_model_destroy(mf_model *model);

/* Returns the label that the model gives these inputs, which only a baked predictor rounds to tens.
 * To learn what an agent would show, bake the model and call mf_predictor_decide. Only one thread
 * at a time may use a model. */
MF_API mf_emotion mf_model_predict(mf_model *model, const double *inputs);

MF_API const mf_signature *mf_model_signature(const mf_model *model);

/* Stores the model's answer for every pattern in `predictor`. It runs on the calling thread. For a
 * model that is not plain it gives MF_ERROR_UNSUPPORTED. */
MF_API mf_status mf_model_bake(mf_model *model, mf_predictor *predictor, mf_error *error);

/* The same on up to `threads` threads, counting the caller's. The result is the same for any
 * number. */
MF_API mf_status mf_model_bake_parallel(mf_model *model, uint32_t threads, mf_predictor *predictor,
                                        mf_error *error);

/* mf_model_read, then mf_model_bake. It fits mf_scene_build_def.load_predictor; `context` is
 * unused. */
MF_API mf_status mf_predictor_load(const char *path, mf_predictor *predictor, void *context,
                                   mf_error *error);

/* Hands the numbers of a model that is not plain to a classifier, which the core can evaluate. */
MF_API mf_status mf_model_bake_classifier(const mf_model *model, mf_classifier **classifier,
                                          mf_error *error);

/* mf_model_read, then that. It fits mf_scene_build_def.load_classifier. */
MF_API mf_status mf_classifier_load(const char *path, mf_classifier **classifier, void *context,
                                    mf_error *error);

MF_END_C
#endif
