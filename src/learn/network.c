/* FANN, kept from its own habits: it seeds its weights from the system, and overflows a buffer
 * when it cannot open a file by name. */
#include "base/random.h"
#include "learn/learner.h"

#include <floatfann.h>
#include <pthread.h>
#include <stdlib.h>

#define INPUTS MF_SCORE_COUNT
#define OUTPUTS MF_CLASS_COUNT

#define MIDDLE 50.0
#define STEEPNESS 0.5F

/* What the recipes differ in, apart from the defaults of mf_fit_def. */
static const struct recipe {
    double spread; /* the network trains on (score - MIDDLE) / spread */
    float first_weights;
    enum fann_errorfunc_enum error;
    bool anneals; /* shuffles the rows for each epoch, and lets the rate fall to 0 */
} recipes[] = {
    [MF_RECIPE_TUNED] = {10, 0.1F, FANN_ERRORFUNC_TANH, true},
    [MF_RECIPE_PAPER] = {50, 0.05F, FANN_ERRORFUNC_LINEAR, false},
};

/* Making a network calls srand and rand. */
static pthread_mutex_t creation_lock = PTHREAD_MUTEX_INITIALIZER;

static struct fann *create(const mf_fit_def *def)
{
    const unsigned layers[] = {INPUTS, (unsigned)def->hidden, OUTPUTS};
    pthread_mutex_lock(&creation_lock);
    struct fann *network = fann_create_standard_array(MF_COUNT_OF(layers), layers);
    pthread_mutex_unlock(&creation_lock);
    if (!network)
        return NULL;
    fann_set_training_algorithm(network, FANN_TRAIN_INCREMENTAL);
    fann_set_activation_function_hidden(network, FANN_SIGMOID);
    fann_set_activation_function_output(network, FANN_SIGMOID);
    fann_set_activation_steepness_hidden(network, STEEPNESS);
    fann_set_activation_steepness_output(network, STEEPNESS);
    fann_set_train_error_function(network, recipes[def->recipe].error);
    fann_set_learning_momentum(network, (float)def->momentum);

    uint64_t key = mf_random_key(def->seed, 0, MF_RANDOM_WEIGHTS);
    for (unsigned w = 0; w < fann_get_total_connections(network); w++)
        network->weights[w] =
            recipes[def->recipe].first_weights * (2 * mf_random_unit(mf_mix(key, w)) - 1);
    return network;
}

static void train_on(struct fann *network, const mf_example *example, double spread)
{
    fann_type inputs[INPUTS];
    fann_type outputs[OUTPUTS] = {0};
    for (int s = 0; s < INPUTS; s++)
        inputs[s] = (fann_type)((example->scores[s] - MIDDLE) / spread);
    outputs[example->label - MF_ANGER] = 1;
    fann_train(network, inputs, outputs);
}

static void train(struct fann *network, const mf_dataset *dataset, const mf_fit_def *def,
                  uint32_t *order)
{
    uint32_t count = mf_dataset_count(dataset);
    const struct recipe *recipe = &recipes[def->recipe];
    for (int32_t epoch = 0; epoch < def->epochs; epoch++) {
        if (epoch == 0 || recipe->anneals) {
            mf_shuffle(order, count, mf_random_key(def->seed, (uint64_t)epoch, MF_RANDOM_SHUFFLE));
            fann_set_learning_rate(network,
                                   (float)(def->rate * (def->epochs - epoch) / def->epochs));
        }
        fann_reset_MSE(network);
        for (uint32_t i = 0; i < count; i++)
            train_on(network, mf_dataset_at(dataset, order[i]), recipe->spread);
        if (def->after_epoch)
            def->after_epoch(epoch + 1, (double)fann_get_MSE(network), def->context);
        if (def->progress)
            def->progress((epoch + 1.0) / def->epochs, def->context);
    }
}

/* Folds the scaling into the first layer, so that the file takes scores as they are. The weights
 * begin with each hidden neuron's: one per input, then its bias. */
static void absorb_scaling(struct fann *network, int32_t hidden, double spread)
{
    for (int32_t neuron = 0; neuron < hidden; neuron++) {
        fann_type *weights = network->weights + (ptrdiff_t)neuron * (INPUTS + 1);
        double bias = (double)weights[INPUTS];
        for (int s = 0; s < INPUTS; s++) {
            bias -= (double)weights[s] * MIDDLE / spread;
            weights[s] = (fann_type)((double)weights[s] / spread);
        }
        weights[INPUTS] = (fann_type)bias;
    }
}

static mf_status save(struct fann *network, mf_text *text, mf_error *error)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream)
        return MF_FAIL_MEMORY(error);
    bool whole = fann_save_internal_fd(network, stream, "model", 0) == 0 && !ferror(stream);
    if (fclose(stream) == 0 && whole)
        mf_text_append(text, bytes, size);
    free(bytes);
    return text->bytes ? MF_OK : MF_FAIL_MEMORY(error);
}

static mf_status fit(const mf_dataset *dataset, const mf_fit_def *def, mf_text *text,
                     mf_error *error)
{
    struct fann *network = create(def);
    uint32_t *order = calloc(mf_dataset_count(dataset), sizeof *order);
    bool has_memory = network && order;
    if (has_memory) {
        train(network, dataset, def, order);
        absorb_scaling(network, def->hidden, recipes[def->recipe].spread);
    }
    mf_status status = has_memory ? save(network, text, error) : MF_FAIL_MEMORY(error);
    free(order);
    fann_destroy(network);
    return status;
}

static mf_status load(const mf_text *clean, void **loaded, mf_error *error)
{
    FILE *stream = fmemopen(clean->bytes, clean->size, "r");
    if (!stream)
        return MF_FAIL_MEMORY(error);
    *loaded = fann_create_from_fd(stream, "model");
    (void)fclose(stream);
    return *loaded ? MF_OK : MF_FAIL(error, MF_ERROR_INVALID, "FANN cannot load the network");
}

static mf_emotion predict(void *loaded, const double scores[MF_SCORE_COUNT])
{
    struct fann *network = loaded;
    bool scales = network->scale_mean_in != NULL;
    fann_type inputs[INPUTS];
    for (int s = 0; s < INPUTS; s++)
        inputs[s] = (fann_type)scores[s];
    if (scales)
        fann_scale_input(network, inputs);
    fann_type *outputs = fann_run(network, inputs);
    if (scales)
        fann_descale_output(network, outputs);
    int best = 0;
    for (int o = 1; o < OUTPUTS; o++)
        if (outputs[o] > outputs[best])
            best = o;
    return (mf_emotion)(MF_ANGER + best);
}

static void unload(void *loaded)
{
    fann_destroy(loaded);
}

/* fann_run shares a buffer between calls. */
const mf_learner mf_network_learner = {"FANN_", fit,  mf_check_network, load, predict,
                                       unload,  false};
