/* Trains and queries support vector machines with LIBSVM. */
#include "learn/learner.h"
#include "learn/svm_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* LIBSVM's solver gives up after this many iterations, or 100 for each row if that is more. */
#define ITERATION_LIMIT 1e7

/* The work of computing one kernel value, and of writing and reading one support vector, in the
 * units of mf_work_counter. */
#define KERNEL_WORK 4.0
#define VECTOR_WORK 1200.0

static void fill_nodes(const double *inputs, uint32_t count, struct svm_node *nodes)
{
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = (struct svm_node){(int)i + 1, inputs[i]};
    nodes[count] = (struct svm_node){-1, 0};
}

/* LIBSVM trains one SVM for each pair of classes, and reports on each only in its printed log. */
typedef struct training_log {
    const mf_fit_def *def;
    mf_work_counter *counter;
    double rows[MF_SVM_PAIRS]; /* of each pair, in the order of training */
    uint32_t pairs, finished;
    bool gave_up;
} training_log;

/* LIBSVM's print function has no context, so each thread keeps its own. */
static _Thread_local training_log *current_log;

static bool find_count(const char *line, const char *name, double *count)
{
    const char *at = strstr(line, name);
    if (at)
        *count = strtod(at + strlen(name), NULL);
    return at != NULL;
}

static void read_log(const char *line)
{
    training_log *log = current_log;
    if (!log || log->finished == log->pairs)
        return;
    double rows = log->rows[log->finished];
    double count = 0;
    if (find_count(line, "#iter = ", &count)) {
        log->counter->work += count * rows;
        log->gave_up = log->gave_up || (count >= ITERATION_LIMIT && count >= 100 * rows);
    }
    if (!find_count(line, "nBSV = ", &count))
        return;
    log->counter->is_limited_by_cost = log->counter->is_limited_by_cost || count > 0;
    if (find_count(line, "nSV = ", &count))
        log->counter->work += KERNEL_WORK * count * rows;
    log->finished++;
    if (log->def->progress)
        log->def->progress((double)log->finished / log->pairs, log->def->context);
}

/* LIBSVM 3.30 put a field in the middle of struct svm_model, whose fields are used here. */
static mf_status check_version(mf_error *error)
{
    if ((libsvm_version < 330) == (LIBSVM_VERSION < 330))
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                   "Moodflock was built for LIBSVM %d and runs with %d; build it again",
                   LIBSVM_VERSION, libsvm_version);
}

/* Lists the classes in the order of their first rows, as LIBSVM does, and returns how many. */
static int list_classes(const mf_dataset *dataset, int labels[MF_MAX_CLASSES])
{
    bool seen[MF_MAX_CLASSES + 1] = {false};
    int classes = 0;
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++) {
        mf_emotion label = mf_dataset_at(dataset, i)->label;
        if (!seen[label])
            labels[classes++] = (int)label;
        seen[label] = true;
    }
    return classes;
}

static mf_status train(const struct svm_problem *problem, const mf_dataset *dataset,
                       training_log *log, mf_text *text, mf_error *error)
{
    static const int kernels[] = {[MF_KERNEL_RBF] = RBF,
                                  [MF_KERNEL_LINEAR] = LINEAR,
                                  [MF_KERNEL_POLYNOMIAL] = POLY,
                                  [MF_KERNEL_SIGMOID] = SIGMOID};
    const mf_fit_def *def = log->def;
    mf_class_counts counts = mf_count_classes(dataset);
    int labels[MF_MAX_CLASSES] = {0};
    double weights[MF_MAX_CLASSES] = {0};
    int classes = list_classes(dataset, labels);
    for (int first = 0; first < classes; first++) {
        weights[first] = mf_class_weight(&counts, (mf_emotion)labels[first], def->balance);
        for (int second = first + 1; second < classes; second++)
            log->rows[log->pairs++] = counts.rows[labels[first]] + counts.rows[labels[second]];
    }
    struct svm_parameter settings = {
        .svm_type = C_SVC,
        .kernel_type = kernels[def->kernel],
        .degree = def->degree,
        .coef0 = def->coef0,
        .gamma = def->gamma,
        .C = def->cost,
        .nr_weight = classes,
        .weight_label = labels,
        .weight = weights,
        .cache_size = 200,
        .eps = 0.001,
        .shrinking = 1,
    };
    const char *refusal = svm_check_parameter(problem, &settings);
    if (refusal)
        return MF_FAIL(error, MF_ERROR_INVALID, "LIBSVM refuses the settings: %s", refusal);
    svm_set_print_string_function(read_log);
    current_log = log;
    struct svm_model *model = svm_train(problem, &settings);
    current_log = NULL;
    log->counter->work += VECTOR_WORK * model->l;
    log->counter->answer_work = KERNEL_WORK * model->l;
    mf_svm_format(model, text);
    svm_free_and_destroy_model(&model);
    if (log->gave_up && def->warn)
        def->warn("LIBSVM reached its limit of iterations, so the model is not fully trained; "
                  "lower the cost",
                  def->context);
    return text->failed ? MF_FAIL_MEMORY(error) : MF_OK;
}

static mf_status fit(const mf_dataset *dataset, const mf_fit_def *def, mf_text *text,
                     mf_work_counter *counter, mf_error *error)
{
    MF_TRY(check_version(error));
    uint32_t count = mf_dataset_count(dataset);
    uint32_t width = dataset->signature.input_count;
    struct svm_node *nodes = calloc((size_t)count * (width + 1), sizeof *nodes);
    struct svm_problem problem = {(int)count, calloc(count, sizeof(double)),
                                  calloc(count, sizeof(struct svm_node *))};
    bool has_memory = nodes && problem.x && problem.y;
    for (uint32_t i = 0; has_memory && i < count; i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        problem.y[i] = example->label;
        problem.x[i] = nodes + (size_t)i * (width + 1);
        fill_nodes(example->inputs, width, problem.x[i]);
        for (uint32_t s = 0; def->scales && s < width; s++)
            problem.x[i][s].value = mf_scaled(example->inputs[s]);
    }
    training_log log = {.def = def, .counter = counter};
    mf_status status =
        has_memory ? train(&problem, dataset, &log, text, error) : MF_FAIL_MEMORY(error);
    free(problem.x);
    free(problem.y);
    free(nodes);
    return status;
}

static mf_status check(char *text, const mf_signature *signature, mf_text *clean, mf_error *error)
{
    mf_svm *svm = NULL;
    mf_status status = mf_svm_parse(text, signature, mf_signature_is_plain(signature), &svm, error);
    if (status == MF_OK)
        mf_svm_format(&svm->model, clean);
    mf_svm_free(svm);
    return status;
}

static mf_status load(const mf_text *clean, const mf_signature *signature, void **loaded,
                      mf_error *error)
{
    MF_TRY(check_version(error));
    char *copy = strdup(clean->bytes);
    mf_svm *svm = NULL;
    mf_status status =
        copy ? mf_svm_parse(copy, signature, false, &svm, error) : MF_FAIL_MEMORY(error);
    free(copy);
    *loaded = svm;
    return status;
}

static mf_emotion predict(void *loaded, const double *inputs)
{
    const mf_svm *svm = loaded;
    struct svm_node nodes[MF_MAX_MODEL_INPUTS + 1];
    fill_nodes(inputs, svm->input_count, nodes);
    return (mf_emotion)svm_predict(&svm->model, nodes);
}

static double feature_of(const struct svm_node *node, uint32_t input)
{
    while (node->index != -1 && node->index != (int)input + 1)
        node++;
    return node->index == -1 ? 0 : node->value;
}

/* Writes a block of the support vectors from `first` on, of which `count` are left in their class.
 */
static void bake_block(const mf_svm *svm, int first, int count, mf_text *numbers)
{
    const struct svm_model *model = &svm->model;
    for (uint32_t input = 0; input < svm->input_count; input++)
        for (int v = 0; v < (int)MF_UNIT_BLOCK; v++)
            mf_put_number(numbers, v < count ? feature_of(model->SV[first + v], input) : 0);
    for (int row = 0; row + 1 < model->nr_class; row++)
        for (int v = 0; v < (int)MF_UNIT_BLOCK; v++)
            mf_put_number(numbers, v < count ? model->sv_coef[row][first + v] : 0);
}

static mf_status bake(void *loaded, mf_text *numbers, mf_error *error)
{
    (void)error;
    const mf_svm *svm = loaded;
    const struct svm_model *model = &svm->model;
    int kernel = model->param.kernel_type;
    mf_put_number(numbers, kernel == RBF ? MF_RADIAL : kernel == SIGMOID ? MF_TANH : MF_POLYNOMIAL);
    mf_put_number(numbers, kernel == POLY ? model->param.degree : 1);
    mf_put_number(numbers, kernel == LINEAR ? 1 : model->param.gamma);
    mf_put_number(numbers, model->param.coef0);
    mf_put_number(numbers, model->nr_class);
    for (int c = 0; c < model->nr_class; c++)
        mf_put_number(numbers, model->label[c] - 1);
    for (int c = 0; c < model->nr_class; c++)
        mf_put_number(numbers, ceil((double)model->nSV[c] / MF_UNIT_BLOCK));
    for (int pair = 0; pair < model->nr_class * (model->nr_class - 1) / 2; pair++)
        mf_put_number(numbers, -model->rho[pair]);
    for (int c = 0, first = 0; c < model->nr_class; first += model->nSV[c++])
        for (int v = 0; v < model->nSV[c]; v += (int)MF_UNIT_BLOCK)
            bake_block(svm, first + v, model->nSV[c] - v, numbers);
    return MF_OK;
}

const mf_learner mf_svm_learner = {"svm_type", fit, check, load, predict, bake, mf_svm_free, true};
