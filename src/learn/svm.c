/* LIBSVM, kept from its own habits: it prints, switches the locale, and takes only file names. */
#include "files/input.h"
#include "learn/learner.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <svm.h>
#include <sys/mman.h>
#include <unistd.h>

#define NODES (MF_SCORE_COUNT + 1) /* the last marks the end */

/* Its loader and saver use static buffers and the process's locale. */
static pthread_mutex_t file_lock = PTHREAD_MUTEX_INITIALIZER;

/* A file with a name, for LIBSVM, but in no folder. */
typedef struct scratch {
    FILE *file;
    char path[32];
} scratch;

static mf_status open_scratch(scratch *s, mf_error *error)
{
#ifdef MFD_CLOEXEC
    s->file = fdopen(memfd_create("moodflock", MFD_CLOEXEC), "w+b");
    const char *folder = "/proc/self/fd";
#else
    s->file = tmpfile();
    const char *folder = "/dev/fd";
#endif
    if (!s->file)
        return MF_FAIL(error, MF_ERROR_IO, "cannot make a scratch file: %s", strerror(errno));
    (void)snprintf(s->path, sizeof s->path, "%s/%d", folder, fileno(s->file));
    return MF_OK;
}

static void fill_nodes(const double scores[MF_SCORE_COUNT], struct svm_node nodes[NODES])
{
    for (int s = 0; s < MF_SCORE_COUNT; s++)
        nodes[s] = (struct svm_node){s + 1, scores[s]};
    nodes[MF_SCORE_COUNT] = (struct svm_node){-1, 0};
}

/* The training that this thread is in, if any. */
static _Thread_local struct {
    const mf_fit_def *def;
    double pairs, finished;
} training;

/* LIBSVM trains one machine per pair of classes, and prints a line with "nBSV" after each. */
static void on_print(const char *text)
{
    if (training.def && training.def->progress && strstr(text, "nBSV"))
        training.def->progress(++training.finished / training.pairs, training.def->context);
}

static void take_over_printing(void)
{
    svm_set_print_string_function(on_print);
}

static double count_pairs(const struct svm_problem *problem)
{
    bool seen[MF_CLASS_COUNT + 1] = {false};
    double classes = 0;
    for (int i = 0; i < problem->l; i++) {
        classes += !seen[(int)problem->y[i]];
        seen[(int)problem->y[i]] = true;
    }
    return classes * (classes - 1) / 2;
}

static mf_status save(const struct svm_model *model, mf_text *text, mf_error *error)
{
    scratch s;
    MF_TRY(open_scratch(&s, error));
    pthread_mutex_lock(&file_lock);
    bool saved = svm_save_model(s.path, model) == 0;
    pthread_mutex_unlock(&file_lock);
    mf_status status =
        saved && lseek(fileno(s.file), 0, SEEK_SET) == 0
            ? mf_read_file(s.path, MF_MAX_DATA_SIZE, text, error)
            : MF_FAIL(error, MF_ERROR_IO, "cannot write the model: %s", strerror(errno));
    (void)fclose(s.file);
    return status;
}

static mf_status train(const struct svm_problem *problem, const mf_fit_def *def, mf_text *text,
                       mf_error *error)
{
    static const int kernels[] = {[MF_KERNEL_RBF] = RBF,
                                  [MF_KERNEL_LINEAR] = LINEAR,
                                  [MF_KERNEL_POLYNOMIAL] = POLY,
                                  [MF_KERNEL_SIGMOID] = SIGMOID};
    struct svm_parameter settings = {
        .svm_type = C_SVC,
        .kernel_type = kernels[def->kernel],
        .degree = def->degree,
        .coef0 = def->coef0,
        .gamma = def->gamma,
        .C = def->cost,
        .cache_size = 200,
        .eps = 0.001,
        .shrinking = 1,
    };
    const char *fault = svm_check_parameter(problem, &settings);
    if (fault)
        return MF_FAIL(error, MF_ERROR_INVALID, "LIBSVM refuses the settings: %s", fault);
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, take_over_printing);
    training.def = def;
    training.pairs = count_pairs(problem);
    training.finished = 0;
    struct svm_model *model = svm_train(problem, &settings);
    training.def = NULL;
    mf_status status = save(model, text, error);
    svm_free_and_destroy_model(&model);
    return status;
}

static mf_status fit(const mf_dataset *dataset, const mf_fit_def *def, mf_text *text,
                     mf_error *error)
{
    uint32_t count = mf_dataset_count(dataset);
    struct svm_node *nodes = calloc((size_t)count * NODES, sizeof *nodes);
    struct svm_problem problem = {(int)count, calloc(count, sizeof(double)),
                                  calloc(count, sizeof(struct svm_node *))};
    bool has_memory = nodes && problem.x && problem.y;
    for (uint32_t i = 0; has_memory && i < count; i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        problem.y[i] = example->label;
        problem.x[i] = nodes + (size_t)i * NODES;
        fill_nodes(example->scores, problem.x[i]);
        for (int s = 0; def->scales && s < MF_SCORE_COUNT; s++)
            problem.x[i][s].value = mf_scaled(example->scores[s]);
    }
    mf_status status = has_memory ? train(&problem, def, text, error) : MF_FAIL_MEMORY(error);
    free(problem.x);
    free(problem.y);
    free(nodes);
    return status;
}

static mf_status load(const mf_text *clean, void **loaded, mf_error *error)
{
    scratch s;
    MF_TRY(open_scratch(&s, error));
    *loaded = NULL;
    if (fwrite(clean->bytes, 1, clean->size, s.file) == clean->size &&
        fseek(s.file, 0, SEEK_SET) == 0) {
        pthread_mutex_lock(&file_lock);
        *loaded = svm_load_model(s.path);
        pthread_mutex_unlock(&file_lock);
    }
    mf_status status = *loaded ? MF_OK
                               : MF_FAIL(error, MF_ERROR_IO, "cannot hand the model to LIBSVM: %s",
                                         strerror(errno));
    (void)fclose(s.file);
    return status;
}

static mf_emotion predict(void *loaded, const double scores[MF_SCORE_COUNT])
{
    struct svm_node nodes[NODES];
    fill_nodes(scores, nodes);
    return (mf_emotion)svm_predict(loaded, nodes);
}

static void unload(void *loaded)
{
    struct svm_model *model = loaded;
    svm_free_and_destroy_model(&model);
}

const mf_learner mf_svm_learner = {"svm_type", fit, mf_check_svm, load, predict, unload, true};
