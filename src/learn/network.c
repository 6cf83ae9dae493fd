/* Trains and queries neural networks with FANN. Every network is loaded from a stream, even a new
 * one, because FANN's constructors reseed the host's rand(), and because FANN overflows a buffer
 * when it cannot open a file by name. */
#include "base/random.h"
#include "learn/learner.h"

#include <floatfann.h>
#include <math.h>
#include <stdlib.h>

#define MIDDLE 50.0
#define STEEPNESS 0.5F

/* What the recipes differ in, apart from the defaults of mf_fit_def. */
static const struct recipe {
    double spread; /* the network trains on (score - MIDDLE) / spread */
    float initial_weights;
    enum fann_errorfunc_enum error;
    bool anneals; /* shuffles the rows for each epoch, and lets the rate fall to 0 */
} recipes[] = {
    [MF_RECIPE_TUNED] = {10, 0.1F, FANN_ERRORFUNC_TANH, true},
    [MF_RECIPE_PAPER] = {50, 0.05F, FANN_ERRORFUNC_LINEAR, false},
};

static struct fann *read_network(const mf_text *text)
{
    FILE *stream = text->failed ? NULL : fmemopen(text->bytes, text->size, "r");
    if (!stream)
        return NULL;
    struct fann *network = fann_create_from_fd(stream, "model");
    (void)fclose(stream);
    return network;
}

static struct fann *create(const mf_signature *signature, const mf_fit_def *def)
{
    mf_text blank = {0};
    mf_format_blank_network(signature, (uint32_t)def->hidden, &blank);
    struct fann *network = read_network(&blank);
    mf_text_free(&blank);
    if (!network)
        return NULL;
    fann_set_training_algorithm(network, FANN_TRAIN_INCREMENTAL);
    fann_set_activation_steepness_hidden(network, STEEPNESS);
    fann_set_activation_steepness_output(network, STEEPNESS);
    fann_set_train_error_function(network, recipes[def->recipe].error);
    fann_set_learning_momentum(network, (float)def->momentum);

    uint64_t key = mf_random_key(def->seed, 0, MF_RANDOM_WEIGHTS);
    for (unsigned w = 0; w < fann_get_total_connections(network); w++)
        network->weights[w] =
            recipes[def->recipe].initial_weights * (2 * mf_random_unit(mf_mix(key, w)) - 1);
    return network;
}

static void train_on(struct fann *network, const mf_example *example, double spread)
{
    fann_type inputs[MF_MAX_MODEL_INPUTS];
    fann_type outputs[MF_MAX_CLASSES] = {0};
    for (unsigned s = 0; s < network->num_input; s++)
        inputs[s] = (fann_type)((example->inputs[s] - MIDDLE) / spread);
    outputs[example->label - MF_ANGER] = 1;
    fann_train(network, inputs, outputs);
}

/* The rows that an epoch shows, as indices into the dataset. FANN has no weights for rows, so those
 * of a rare class are listed several times, and an epoch takes a random part of the list. */
typedef struct row_schedule {
    uint32_t *rows, *order;
    uint32_t count;
} row_schedule;

/* This bounds the length of the list, however rare a class is. */
#define MAX_REPEATS 200.0

static bool plan_schedule(const mf_dataset *dataset, double balance, row_schedule *plan)
{
    mf_class_counts counts = mf_count_classes(dataset);
    double lightest = HUGE_VAL;
    for (mf_emotion label = MF_ANGER; label <= MF_MAX_CLASSES; label++)
        if (counts.rows[label] > 0)
            lightest = fmin(lightest, mf_class_weight(&counts, label, balance));
    uint32_t repeats[MF_MAX_CLASSES + 1] = {0};
    size_t room = 1;
    for (mf_emotion label = MF_ANGER; label <= MF_MAX_CLASSES; label++) {
        if (counts.rows[label] > 0)
            repeats[label] = (uint32_t)lround(
                fmin(mf_class_weight(&counts, label, balance) / lightest, MAX_REPEATS));
        room += (size_t)repeats[label] * counts.rows[label];
    }
    *plan = (row_schedule){calloc(room, sizeof *plan->rows), calloc(room, sizeof *plan->order), 0};
    for (uint32_t i = 0; plan->rows && i < counts.total; i++)
        for (uint32_t r = 0; r < repeats[mf_dataset_at(dataset, i)->label]; r++)
            plan->rows[plan->count++] = i;
    return plan->rows && plan->order;
}

static void train(struct fann *network, const mf_dataset *dataset, const mf_fit_def *def,
                  const row_schedule *plan)
{
    uint32_t count = mf_dataset_count(dataset);
    const struct recipe *recipe = &recipes[def->recipe];
    uint32_t next = 0;
    for (int32_t epoch = 0; epoch < def->epochs; epoch++) {
        if (epoch == 0 || recipe->anneals) {
            mf_shuffle(plan->order, plan->count,
                       mf_random_key(def->seed, (uint64_t)epoch, MF_RANDOM_SHUFFLE));
            fann_set_learning_rate(network,
                                   (float)(def->rate * (def->epochs - epoch) / def->epochs));
        }
        fann_reset_MSE(network);
        for (uint32_t i = 0; i < count; i++) {
            train_on(network, mf_dataset_at(dataset, plan->rows[plan->order[next]]),
                     recipe->spread);
            next = next + 1 < plan->count ? next + 1 : 0;
        }
        if (def->after_epoch)
            def->after_epoch(epoch + 1, (double)fann_get_MSE(network), def->context);
        if (def->progress)
            def->progress((epoch + 1.0) / def->epochs, def->context);
    }
}

/* Training only pushes a missing class's output toward 0, so far from the training rows it could
 * still win. This makes that output a negative constant, which is below every sigmoid. */
static void disable_missing_classes(struct fann *network, const mf_dataset *dataset, int32_t hidden)
{
    mf_class_counts counts = mf_count_classes(dataset);
    for (unsigned output = 0; output < network->num_output; output++) {
        if (counts.rows[MF_ANGER + output] > 0)
            continue;
        fann_type *weights = network->weights + (ptrdiff_t)hidden * (network->num_input + 1) +
                             (ptrdiff_t)output * (hidden + 1);
        for (int32_t w = 0; w < hidden; w++)
            weights[w] = 0;
        weights[hidden] = -1;
        fann_set_activation_function(network, FANN_LINEAR, 2, (int)output);
    }
}

/* Folds the scaling into the first layer, so that the file takes scores as they are. The weights
 * begin with each hidden neuron's: one per input, then its bias. */
static void fold_in_scaling(struct fann *network, int32_t hidden, double spread)
{
    for (int32_t neuron = 0; neuron < hidden; neuron++) {
        fann_type *weights = network->weights + (ptrdiff_t)neuron * (network->num_input + 1);
        double bias = (double)weights[network->num_input];
        for (unsigned s = 0; s < network->num_input; s++) {
            bias -= (double)weights[s] * MIDDLE / spread;
            weights[s] = (fann_type)((double)weights[s] / spread);
        }
        weights[network->num_input] = (fann_type)bias;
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
                     mf_work_counter *counter, mf_error *error)
{
    (void)counter;
    row_schedule plan;
    struct fann *network = create(&dataset->signature, def);
    bool has_memory = plan_schedule(dataset, def->balance, &plan) && network;
    if (has_memory) {
        train(network, dataset, def, &plan);
        fold_in_scaling(network, def->hidden, recipes[def->recipe].spread);
        disable_missing_classes(network, dataset, def->hidden);
    }
    mf_status status = has_memory ? save(network, text, error) : MF_FAIL_MEMORY(error);
    free(plan.rows);
    free(plan.order);
    fann_destroy(network);
    return status;
}

static mf_status load(const mf_text *clean, const mf_signature *signature, void **loaded,
                      mf_error *error)
{
    (void)signature;
    *loaded = read_network(clean);
    return *loaded ? MF_OK : MF_FAIL(error, MF_ERROR_INVALID, "FANN cannot load the network");
}

/* An input with a deviation of 0 never varied in training, so its weights mean nothing at any other
 * value. FANN 2.2 divides by the 0, and later versions train on such an input unscaled. */
static void scale_inputs(struct fann *network, fann_type *inputs)
{
    fann_scale_input(network, inputs);
    for (unsigned s = 0; s < network->num_input; s++)
        if (network->scale_deviation_in[s] == 0)
            inputs[s] = network->scale_mean_in[s];
}

/* An output that was 0 in every training row is a class that the network was never taught. */
static void descale_outputs(struct fann *network, fann_type *outputs)
{
    fann_descale_output(network, outputs);
    for (unsigned o = 0; o < network->num_output; o++)
        if (network->scale_deviation_out[o] == 0)
            outputs[o] = network->scale_mean_out[o] > 0 ? network->scale_mean_out[o] : -INFINITY;
}

static mf_emotion predict(void *loaded, const double *scores)
{
    struct fann *network = loaded;
    bool scales = network->scale_mean_in != NULL;
    fann_type inputs[MF_MAX_MODEL_INPUTS];
    for (unsigned s = 0; s < network->num_input; s++)
        inputs[s] = (fann_type)scores[s];
    if (scales)
        scale_inputs(network, inputs);
    fann_type *outputs = fann_run(network, inputs);
    if (scales)
        descale_outputs(network, outputs);

    /* An output that overflowed to NaN never wins. */
    mf_emotion answer = (mf_emotion)network->num_output;
    fann_type highest = -INFINITY;
    for (unsigned o = 0; o < network->num_output; o++) {
        if (outputs[o] > highest) {
            highest = outputs[o];
            answer = (mf_emotion)(MF_ANGER + o);
        }
    }
    return answer;
}

static void unload(void *loaded)
{
    fann_destroy(loaded);
}

/* FANN's sigmoid is the logistic function of twice the steepness times the sum. */
static double logistic_weight(const struct fann *network, const struct fann_neuron *neuron,
                              size_t index)
{
    return 2 * (double)neuron->activation_steepness *
           (double)network->weights[neuron->first_con + index];
}

/* Lists the outputs that disable_missing_classes has left. Returns 0 unless the network is as `fit`
 * makes them. */
static uint32_t list_taught_outputs(const struct fann *network, const struct fann_neuron **taught)
{
    const struct fann_layer *hidden = network->first_layer + 1;
    if (network->last_layer - network->first_layer != 3 || network->scale_mean_in)
        return 0;
    for (const struct fann_neuron *n = hidden->first_neuron; n + 1 < hidden->last_neuron; n++)
        if (n->activation_function != FANN_SIGMOID)
            return 0;
    uint32_t count = 0;
    for (const struct fann_neuron *n = hidden[1].first_neuron; n + 1 < hidden[1].last_neuron; n++) {
        if (n->activation_function == FANN_SIGMOID)
            taught[count++] = n;
        else if (n->activation_function != FANN_LINEAR || network->weights[n->last_con - 1] != -1)
            return 0;
    }
    return count;
}

static mf_status bake(void *loaded, mf_text *numbers, mf_error *error)
{
    const struct fann *network = loaded;
    const struct fann_neuron *outputs[MF_MAX_CLASSES];
    uint32_t output_count = list_taught_outputs(network, outputs);
    if (output_count < 2)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "a classifier needs a network with one hidden layer, all of sigmoids");
    const struct fann_layer *layer = network->first_layer + 1;
    size_t hidden = (size_t)(layer->last_neuron - layer->first_neuron) - 1;
    const double header[] = {MF_LOGISTIC, 0, 0, 0, output_count};
    for (size_t i = 0; i < MF_COUNT_OF(header); i++)
        mf_put_number(numbers, header[i]);
    for (uint32_t o = 0; o < output_count; o++)
        mf_put_number(numbers, (double)(outputs[o] - layer[1].first_neuron));
    mf_put_number(numbers, ceil((double)hidden / MF_UNIT_BLOCK));
    for (uint32_t o = 0; o < output_count; o++)
        mf_put_number(numbers, logistic_weight(network, outputs[o], hidden));
    for (size_t first = 0; first < hidden; first += MF_UNIT_BLOCK) {
        for (size_t input = 0; input <= network->num_input; input++)
            for (size_t h = first; h < first + MF_UNIT_BLOCK; h++)
                mf_put_number(numbers,
                              h < hidden ? logistic_weight(network, layer->first_neuron + h, input)
                                         : 0);
        for (uint32_t o = 0; o < output_count; o++)
            for (size_t h = first; h < first + MF_UNIT_BLOCK; h++)
                mf_put_number(numbers, h < hidden ? logistic_weight(network, outputs[o], h) : 0);
    }
    return MF_OK;
}

/* Predictions cannot run in parallel, because fann_run writes to a buffer in the network. */
const mf_learner mf_network_learner = {"FANN_", fit,  mf_check_network, load,
                                       predict, bake, unload,           false};
