/* Checking datasets, measuring accuracy, and searching for training settings (libmoodflock_learn).
 * The results depend on the seed, and never on the number of threads. */
#ifndef MOODFLOCK_VALIDATION_H
#define MOODFLOCK_VALIDATION_H

#include "moodflock/model.h"

MF_BEGIN_C

/* Warns of what a model will learn badly from: few rows, a missing or rare class, scores on
 * another scale, and rows that contradict each other. It also warns of what the dataset's file had
 * that was left out, such as other columns. Messages give the rows' numbers. */
MF_API mf_status mf_dataset_review(const mf_dataset *dataset, mf_warning_fn *warn, void *context,
                                   mf_error *error);

/* The label that most rows have, the lowest on a tie. `rows` may be NULL. */
MF_API mf_emotion mf_dataset_commonest(const mf_dataset *dataset, uint32_t *rows);

/* Divides the rows into `folds` stratified folds, and makes two datasets: `test` is fold number
 * `fold`, counted from 0, and `training` is the rest. Rows with the same scores share a fold, so
 * that no test row has a duplicate in training. */
MF_API mf_status mf_dataset_split(const mf_dataset *dataset, uint32_t folds, uint32_t fold,
                                  uint64_t seed, mf_dataset **training, mf_dataset **test,
                                  mf_error *error);

/* Searches for the settings that suit a table, and writes them into `def` for mf_model_fit. They
 * are an SVM's cost, gamma and max_rows, or a network's epochs and rate, and the balance of either.
 * A balance or max_rows that is set is kept. The search does a bounded amount of work, which takes
 * a few seconds. It leaves `def` as it is for the paper's patterns, and if any other setting of its
 * kind of model is not the default. */
MF_API mf_status mf_choose_settings(const mf_dataset *dataset, mf_fit_def *def, mf_error *error);

/* The fractions of the held-out rows that were classified correctly. */
typedef struct mf_accuracy {
    double overall; /* in a flock: by mf_predictor_decide */
    union {         /* the same, in the order of the signature; MF_UNSET if no row was tested */
        double by_class[MF_CLASS_COUNT];
        double all_by_class[MF_MAX_CLASSES];
    };
    double unrounded; /* by mf_model_predict, on the scores as they are */
} mf_accuracy;

/* Measures how a model that is fitted with `def` does on rows that it has not seen. */
MF_API mf_status mf_cross_validate(const mf_dataset *dataset, const mf_fit_def *def,
                                   mf_accuracy *accuracy, size_t size, mf_error *error);

#define MF_TUNING_COSTS 9
#define MF_TUNING_GAMMAS 6

typedef struct mf_tuning {
    double cost, gamma, accuracy; /* the best pair; a tie goes to the lowest */
    double costs[MF_TUNING_COSTS];
    double gammas[MF_TUNING_GAMMAS];
    double accuracies[MF_TUNING_COSTS][MF_TUNING_GAMMAS];
    uint32_t costs_tried;              /* fewer than all if nothing beat the commonest class */
    uint32_t trials;                   /* how many times each pair was trained and tested */
    uint32_t training_rows, test_rows; /* in the first trial */
} mf_tuning;

/* Runs the paper's grid search for the RBF kernel's C and gamma, and returns every result. Test
 * rows are rounded to tens, as in a flock. It uses only the seed, threads and progress of `def`. */
MF_API mf_status mf_tune(const mf_dataset *dataset, const mf_fit_def *def, mf_tuning *tuning,
                         size_t size, mf_error *error);

MF_END_C
#endif
