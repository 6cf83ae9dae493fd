/* Fills in the defaults of an mf_fit_def, and checks it and the dataset before training. */
#include "base/memory.h"
#include "base/numbers.h"
#include "base/system.h"
#include "learn/learner.h"

#define UNSET ((double)MF_UNSET)
#define MAX_HIDDEN 4096

/* A small table gets more epochs, until the network has seen about this many rows. */
#define ROWS_TO_SEE 400000U
#define MAX_CHOSEN_EPOCHS 5000U

void mf_fit_def_init(mf_fit_def *def, size_t size)
{
    mf_fit_def defaults = {
        .kind = MF_MODEL_SVM,
        .seed = 1,
        .threads = mf_processor_count(),
        .kernel = MF_KERNEL_RBF,
        .cost = UNSET,
        .gamma = UNSET,
        .coef0 = UNSET,
        .degree = 3,
        .recipe = MF_RECIPE_TUNED,
        .hidden = 20,
        .epochs = MF_CHOSEN_EPOCHS,
        .rate = UNSET,
        .momentum = 0.05,
        .balance = UNSET,
    };
    mf_export_def(def, size, &defaults, sizeof defaults);
}

static mf_status check_range(const char *name, double value, double low, double high,
                             mf_error *error)
{
    if (value >= low && value <= high)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID, "%s is %g; it must be from %g to %g", name, value, low,
                   high);
}

static double or_else(double value, double otherwise)
{
    return value == UNSET ? otherwise : value;
}

static mf_status resolve_svm(mf_fit_def *def, mf_error *error)
{
    /* RBF has the paper's C and gamma. The other kernels' values suit scores from 0 to 100. */
    static const struct {
        double cost, gamma, coef0;
    } defaults[] = {
        [MF_KERNEL_RBF] = {30.5, 0.00115, 0},
        [MF_KERNEL_LINEAR] = {30.5 / (50 * 50), 1, 0},
        [MF_KERNEL_POLYNOMIAL] = {30.5, 0.0001, 1},
        [MF_KERNEL_SIGMOID] = {30.5, 0.00001, -1},
    };
    MF_TRY(check_range("kernel", def->kernel, MF_KERNEL_RBF, MF_KERNEL_SIGMOID, error));
    def->cost = or_else(def->cost, defaults[def->kernel].cost);
    def->gamma = or_else(def->gamma, defaults[def->kernel].gamma);
    def->coef0 = or_else(def->coef0, defaults[def->kernel].coef0);
    MF_TRY(check_range("cost", def->cost, 1e-9, 1e9, error));
    MF_TRY(check_range("gamma", def->gamma, 1e-12, 1e3, error));
    MF_TRY(check_range("coef0", def->coef0, -1e3, 1e3, error));
    return check_range("degree", def->degree, 1, 10, error);
}

static mf_status resolve_network(mf_fit_def *def, uint32_t rows, mf_error *error)
{
    MF_TRY(check_range("recipe", def->recipe, MF_RECIPE_TUNED, MF_RECIPE_PAPER, error));
    bool is_papers = def->recipe == MF_RECIPE_PAPER;
    uint32_t enough = mf_min_u32(ROWS_TO_SEE / mf_max_u32(rows, 1), MAX_CHOSEN_EPOCHS);
    if (def->epochs == MF_CHOSEN_EPOCHS)
        def->epochs = is_papers ? 500 : (int32_t)mf_max_u32(enough, 100);
    def->rate = or_else(def->rate, is_papers ? 0.3 : 0.1);
    MF_TRY(check_range("hidden", def->hidden, 1, MAX_HIDDEN, error));
    MF_TRY(check_range("epochs", def->epochs, 1, 1e7, error));
    MF_TRY(check_range("rate", def->rate, 1e-9, 10, error));
    return check_range("momentum", def->momentum, 0, 0.99, error);
}

static mf_status check_rows(const mf_dataset *dataset, mf_error *error)
{
    bool is_scaled = dataset->is_plain;
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        if (example->label == MF_NO_LABEL)
            return MF_FAIL(error, MF_ERROR_INVALID, "row %u has no label", example->row);
        for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
            is_scaled = is_scaled && example->scores[s] <= 1;
    }
    if (mf_count_classes(dataset).classes < 2)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "there is nothing to learn: the rows need at least two different labels");
    if (is_scaled)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "no score is above 1; a flock's run from 0 to 100, so multiply them by 100");
    return MF_OK;
}

mf_status mf_resolve_fit_def(const mf_dataset *dataset, const mf_fit_def *given, mf_fit_def *def,
                             mf_error *error)
{
    MF_REQUIRE(dataset, error);
    mf_fit_def_init(def, sizeof *def);
    MF_TRY(mf_import_def(def, sizeof *def, given, "mf_fit_def", error));
    MF_TRY(check_range("kind", def->kind, MF_MODEL_SVM, MF_MODEL_NN, error));
    MF_TRY(check_range("threads", def->threads, 1, MF_MAX_THREADS, error));
    def->balance = or_else(def->balance, 0);
    MF_TRY(check_range("balance", def->balance, 0, 1, error));
    MF_TRY(resolve_svm(def, error));
    MF_TRY(resolve_network(def, mf_dataset_count(dataset), error));

    return check_rows(dataset, error);
}
