/* The commands `fit` and `tune`. */
#include "cli/progress.h"
#include "support/output.h"
#include "support/protect.h"
#include "train/commands.h"

static const cli_option fit_options[] = {
    {"model", "KIND", "svm or nn"},
    {"out", "F", "the model file"},
    {"balance", "X", "from 0, where each row counts the same, to 1, where each class does"},
    {"max-rows", "N", "train on a random sample of about N rows"},
    {0},
};

static const cli_option svm_options[] = {
    {"tune", NULL, "svm: use the C and gamma that the command tune finds"},
    {"kernel", "K", "svm: rbf, linear, polynomial or sigmoid (default: rbf)"},
    {"cost", "C", "svm: the cost of an error (for rbf with --gamma alone: 30.5)"},
    {"gamma", "G", "svm: the kernel's gamma (for rbf with --cost alone: 0.00115)"},
    {"degree", "N", "svm: of the polynomial kernel (default: 3)"},
    {"coef0", "X", "svm: the offset of the polynomial and sigmoid kernels"},
    {0},
};

static const cli_option network_options[] = {
    {"recipe", "R", "nn: tuned or paper (default: tuned)"},
    {"hidden", "N", "nn: neurons in the middle layer (default: 20)"},
    {"epochs", "N", "nn: passes over the table (default: 100 or more; paper: 500)"},
    {"rate", "X", "nn: the learning rate (default: 0.1, falling; paper: 0.3)"},
    {"momentum", "X", "nn: the momentum (default: 0.05)"},
    {0},
};

static void refuse(const cli *args, bool condition, const char *flag, const char *reason)
{
    if (condition && cli_text(args, flag))
        cli_bad_usage(args, "--%s has no use with %s", flag, reason);
}

/* Refuses a flag that these settings would ignore, because it is probably a mistake. */
static void refuse_unused_flags(const cli *args, const mf_fit_def *def)
{
    bool is_svm = def->kind == MF_MODEL_SVM;
    for (const cli_option *o = is_svm ? network_options : svm_options; o->name; o++)
        refuse(args, true, o->name, is_svm ? "--model svm" : "--model nn");
    bool is_polynomial = def->kernel == MF_KERNEL_POLYNOMIAL;
    refuse(args, def->kernel != MF_KERNEL_RBF, "tune", "any kernel but rbf");
    refuse(args, def->kernel == MF_KERNEL_LINEAR, "gamma", "the linear kernel");
    refuse(args, !is_polynomial, "degree", "this kernel");
    refuse(args, !is_polynomial && def->kernel != MF_KERNEL_SIGMOID, "coef0", "this kernel");
    refuse(args, cli_text(args, "tune"), "cost", "--tune, which chooses it");
    refuse(args, cli_text(args, "tune"), "gamma", "--tune, which chooses it");
}

static mf_fit_def read_settings(const cli *args)
{
    static const char *const kinds[] = {"svm", "nn", NULL};
    static const char *const kernels[] = {"rbf", "linear", "polynomial", "sigmoid", NULL};
    static const char *const recipes[] = {"tuned", "paper", NULL};
    mf_fit_def def = train_def(args);
    train_required(args, "model");
    def.kind = (mf_model_kind)cli_choice(args, "model", kinds, def.kind);
    def.kernel = (mf_kernel)cli_choice(args, "kernel", kernels, def.kernel);
    def.cost = cli_number(args, "cost", 1e-9, 1e9, def.cost);
    def.gamma = cli_number(args, "gamma", 1e-12, 1e3, def.gamma);
    def.degree = (int32_t)cli_whole(args, "degree", 1, 10, (uint64_t)def.degree);
    def.coef0 = cli_number(args, "coef0", -1e3, 1e3, def.coef0);
    def.recipe = (mf_recipe)cli_choice(args, "recipe", recipes, def.recipe);
    def.hidden = (int32_t)cli_whole(args, "hidden", 1, 4096, (uint64_t)def.hidden);
    if (cli_text(args, "epochs"))
        def.epochs = (int32_t)cli_whole(args, "epochs", 1, 10000000, 0);
    def.rate = cli_number(args, "rate", 1e-9, 10, def.rate);
    def.momentum = cli_number(args, "momentum", 0, 0.99, def.momentum);
    def.balance = cli_number(args, "balance", 0, 1, def.balance);
    def.max_rows = (uint32_t)cli_whole(args, "max-rows", 10, UINT32_MAX, def.max_rows);
    refuse_unused_flags(args, &def);
    return def;
}

static mf_status search(const cli *args, const mf_dataset *dataset, mf_fit_def def,
                        mf_tuning *tuning, mf_error *error)
{
    progress bar = progress_begin("tuning");
    def.progress = progress_show;
    def.context = &bar;
    mf_status status = mf_tune(dataset, &def, tuning, sizeof *tuning, error);
    progress_end(&bar);
    if (status == MF_OK && tuning->costs_tried < MF_TUNING_COSTS)
        cli_note(args, "warning: no setting beats always answering the commonest class; the "
                       "labels do not seem to follow from the inputs");
    return train_prefix_data_error(args, status, error);
}

/* The context of the library's callbacks during one stage of the work. */
typedef struct stage {
    const cli *args;
    progress bar;
} stage;

static void show_progress(double done, void *context)
{
    progress_show(done, &((stage *)context)->bar);
}

static void print_warning(const char *message, void *context)
{
    stage *s = context;
    progress_end(&s->bar);
    cli_note(s->args, "warning: %s", message);
}

static mf_status end_stage(stage *s, mf_status status, mf_error *error)
{
    progress_end(&s->bar);
    return train_prefix_data_error(s->args, status, error);
}

static mf_status choose_settings(stage *s, const mf_dataset *dataset, mf_fit_def *def,
                                 mf_error *error)
{
    mf_fit_def given = *def;
    if (cli_text(s->args, "tune")) {
        mf_tuning tuning;
        MF_TRY(search(s->args, dataset, *def, &tuning, error));
        def->cost = tuning.cost;
        def->gamma = tuning.gamma;
    } else {
        s->bar = progress_begin("searching");
        MF_TRY(end_stage(s, mf_choose_settings(dataset, def, error), error));
    }
    if (def->cost == given.cost && def->epochs == given.epochs)
        return MF_OK;
    mf_accuracy accuracy;
    s->bar = progress_begin("cross-validating");
    MF_TRY(end_stage(s, mf_cross_validate(dataset, def, &accuracy, sizeof accuracy, error), error));
    train_print_accuracy(s->args, mf_dataset_signature(dataset), def, &accuracy);
    return MF_OK;
}

static mf_status fit_dataset(const cli *args, const mf_dataset *dataset, mf_fit_def def,
                             mf_model **model, mf_error *error)
{
    stage s = {.args = args};
    def.progress = show_progress;
    def.warn = print_warning;
    def.context = &s;
    MF_TRY(choose_settings(&s, dataset, &def, error));
    s.bar = progress_begin("training");
    MF_TRY(end_stage(&s, mf_model_fit(dataset, &def, model, error), error));
    return cli_text(args, "data") ? train_print_misclassified(args, *model, dataset, error) : MF_OK;
}

static mf_status fit(const cli *args, mf_error *error)
{
    mf_fit_def def = read_settings(args);
    const char *path = train_output_path(args, "data");
    mf_dataset *dataset = NULL;
    mf_model *model = NULL;
    mf_status status = train_read_data(args, &dataset, error);
    if (status == MF_OK)
        status = mf_check_writable(path, error);
    if (status == MF_OK)
        status = fit_dataset(args, dataset, def, &model, error);
    if (status == MF_OK)
        status = mf_model_write(model, path, error);
    mf_model_destroy(model);
    mf_dataset_destroy(dataset);
    return status;
}

const train_command train_fit = {
    {.name = "moodflock-train fit",
     .usage = "--model svm|nn --out F [OPTIONS]",
     .about = "Trains a model on unscaled scores, and writes a plain LIBSVM or FANN file.\n"
              "For a table of your own it searches for the best settings, unless you give any\n"
              "marked svm or nn, and prints the accuracy that a flock will get. With --inputs or\n"
              "--classes, the file also carries their names and each input's range.",
     .examples = "  moodflock-train fit --model svm --data mine.csv --out mine.svm\n"
                 "  moodflock-train fit --model svm --data mine.csv --inputs all --classes all "
                 "--out mine.model\n"
                 "  moodflock-train fit --model nn --recipe paper --seed 7 --out paper.net\n",
     .options = {fit_options, train_data_options, svm_options, network_options}},
    fit,
};

static void print_tuning(const mf_tuning *t)
{
    printf("Percent right, on %u trial%s of %u training and %u test rows\n\n%9s", t->trials,
           t->trials > 1 ? "s" : "", t->training_rows, t->test_rows, "C \\ gamma");
    for (uint32_t g = 0; g < MF_TUNING_GAMMAS; g++)
        printf(" %9.3g ", t->gammas[g]);
    for (uint32_t c = 0; c < t->costs_tried; c++) {
        printf("\n%9g", t->costs[c]);
        for (uint32_t g = 0; g < MF_TUNING_GAMMAS; g++)
            printf(" %9.2f%c", 100 * t->accuracies[c][g],
                   t->costs[c] == t->cost && t->gammas[g] == t->gamma ? '*' : ' ');
    }
    printf("\n\nBest: --cost %g --gamma %.12g (%.2f%%)\n", t->cost, t->gamma, 100 * t->accuracy);
}

static mf_status tune(const cli *args, mf_error *error)
{
    mf_fit_def def = train_def(args);
    mf_dataset *dataset = NULL;
    mf_tuning tuning;
    mf_status status = train_read_data(args, &dataset, error);
    if (status == MF_OK)
        status = mf_check_unprotected("-", error);
    if (status == MF_OK)
        status = search(args, dataset, def, &tuning, error);
    if (status == MF_OK)
        print_tuning(&tuning);
    mf_dataset_destroy(dataset);
    return status;
}

const train_command train_tune = {
    {.name = "moodflock-train tune",
     .usage = "[OPTIONS]",
     .about = "Tries 54 pairs of C and gamma for the RBF kernel on rows held out from training,\n"
              "and prints how each did. fit --tune does the same and uses the best pair.",
     .examples = "  moodflock-train tune\n"
                 "  moodflock-train tune --data mine.csv\n",
     .options = {train_data_options}},
    tune,
};
