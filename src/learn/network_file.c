/* Checks and generates the text of FANN network files. A valid file is complete, and holds a fully
 * connected, layered network from a signature's inputs to its classes. */
#include "learn/learner.h"

#include <float.h>
#include <floatfann.h>
#include <math.h>
#include <string.h>

#define VERSION "FANN_FLO_2.1"
#define MAX_LAYERS 16U
#define MAX_LAYER_SIZE 4096U
#define MAX_LIST 64U
#define LAST_ACTIVATION 17U

#define NEURONS "neurons (num_inputs, activation_function, activation_steepness)"
#define CONNECTIONS "connections (connected_to_neuron, weight)"

enum { REAL = 0, ANY = 999999999 };

/* The settings of training, in the order of a file. They change no answer, but FANN must be able to
 * read them. Files from before FANN 2.2 lack some, which then get FANN's defaults. */
static const struct setting {
    const char *key;
    uint32_t limit; /* one more than the highest whole number allowed, or REAL */
    const char *initial;
} settings[] = {
    {"learning_rate", REAL, "0.7"},
    {"connection_rate", REAL, "1"},
    {"network_type", 1, "0"},
    {"learning_momentum", REAL, "0"},
    {"training_algorithm", ANY, "2"},
    {"train_error_function", ANY, "1"},
    {"train_stop_function", ANY, "0"},
    {"cascade_output_change_fraction", REAL, "0.01"},
    {"quickprop_decay", REAL, "-0.0001"},
    {"quickprop_mu", REAL, "1.75"},
    {"rprop_increase_factor", REAL, "1.2"},
    {"rprop_decrease_factor", REAL, "0.5"},
    {"rprop_delta_min", REAL, "0"},
    {"rprop_delta_max", REAL, "50"},
    {"rprop_delta_zero", REAL, "0.1"},
    {"cascade_output_stagnation_epochs", ANY, "12"},
    {"cascade_candidate_change_fraction", REAL, "0.01"},
    {"cascade_candidate_stagnation_epochs", ANY, "12"},
    {"cascade_max_out_epochs", ANY, "150"},
    {"cascade_min_out_epochs", ANY, "50"},
    {"cascade_max_cand_epochs", ANY, "150"},
    {"cascade_min_cand_epochs", ANY, "50"},
    {"cascade_num_candidate_groups", ANY, "2"},
    {"bit_fail_limit", REAL, "0.35"},
    {"cascade_candidate_limit", REAL, "1000"},
    {"cascade_weight_multiplier", REAL, "0.4"},
};

typedef struct checker {
    char *cursor, *values; /* the rest of the file, and of the line */
    const char *key;
    uint32_t line;
    const mf_signature *signature;
    mf_text *clean;
    mf_error *error;

    uint32_t layers, sizes[MAX_LAYERS]; /* each with its bias neuron */
} checker;

/* Reads the next line, which must start with `key`. Brackets and commas count as spaces. */
static mf_status begin(checker *c, const char *key)
{
    char *line = mf_take_line(&c->cursor);
    size_t length = strlen(key);
    c->line++;
    c->key = key;
    if (!line)
        return MF_FAIL(c->error, MF_ERROR_INVALID, "truncated: it ends before \"%s\"", key);
    if (strncmp(line, key, length) != 0 || line[length] != '=')
        return MF_FAIL(c->error, MF_ERROR_INVALID,
                       "%sline %u is \"%.40s\"; \"%s=\" is expected there",
                       *c->cursor ? "" : "truncated: ", c->line, line, key);
    c->values = line + length + 1;
    for (char *mark = c->values; (mark = strpbrk(mark, "(),"));)
        *mark = ' ';
    mf_text_print(c->clean, "%s=", key);
    return MF_OK;
}

static mf_status bad_value(const checker *c, const char *word, const char *allowed)
{
    int name = (int)strcspn(c->key, " ");
    if (!word)
        return MF_FAIL(c->error, MF_ERROR_INVALID, "%sline %u: %.*s has too few values",
                       *c->cursor ? "" : "truncated: ", c->line, name, c->key);
    return MF_FAIL(c->error, MF_ERROR_INVALID, "line %u: %.*s has \"%.40s\"; it must be %s",
                   c->line, name, c->key, word, allowed);
}

static mf_status end(checker *c)
{
    const char *word = mf_take_word(&c->values);
    mf_text_print(c->clean, "\n");
    return word ? bad_value(c, word, "the end of the line") : MF_OK;
}

/* `after` is what follows the value in FANN's layout. */
static mf_status take_number(checker *c, const char *after)
{
    const char *word = mf_take_word(&c->values);
    double number = 0;
    if (!mf_parse_number(word, &number) || fabs(number) > (double)FLT_MAX)
        return bad_value(c, word, "a finite number");
    if (strcmp(c->key, "scale_factor_out") == 0 && (float)number == 0)
        return bad_value(c, word, "other than 0, because outputs are divided by it");
    mf_text_print(c->clean, "%s%s", word, after);
    return MF_OK;
}

static mf_status take_count(checker *c, uint32_t low, uint32_t high, uint32_t *count,
                            const char *after)
{
    const char *word = mf_take_word(&c->values);
    if (mf_parse_count(word, count) && *count >= low && *count <= high) {
        mf_text_print(c->clean, "%u%s", *count, after);
        return MF_OK;
    }
    (void)bad_value(c, word, "");
    if (word && low == high)
        mf_error_append(c->error, "%u in a layered network with every connection", low);
    else if (word)
        mf_error_append(c->error, "from %u to %u", low, high);
    return MF_ERROR_INVALID;
}

static mf_status check_count(checker *c, const char *key, uint32_t low, uint32_t high,
                             uint32_t *count)
{
    MF_TRY(begin(c, key));
    MF_TRY(take_count(c, low, high, count, ""));
    return end(c);
}

static mf_status check_numbers(checker *c, const char *key, uint32_t count)
{
    MF_TRY(begin(c, key));
    for (uint32_t i = 0; i < count; i++)
        MF_TRY(take_number(c, i + 1 < count ? " " : ""));
    return end(c);
}

static mf_status check_setting(checker *c, const struct setting *setting)
{
    bool is_new_in_2_2 = strncmp(setting->key, "cascade_min_", strlen("cascade_min_")) == 0;
    if (is_new_in_2_2 && strncmp(c->cursor, setting->key, strlen(setting->key)) != 0) {
        mf_text_print(c->clean, "%s=%s\n", setting->key, setting->initial);
        return MF_OK;
    }
    uint32_t count = 0;
    return setting->limit == REAL ? check_numbers(c, setting->key, 1)
                                  : check_count(c, setting->key, 0, setting->limit - 1, &count);
}

static mf_status check_settings(checker *c)
{
    for (size_t i = 0; i < MF_COUNT_OF(settings); i++)
        MF_TRY(check_setting(c, &settings[i]));

    uint32_t count = 0;
    MF_TRY(check_count(c, "cascade_activation_functions_count", 1, MAX_LIST, &count));
    MF_TRY(begin(c, "cascade_activation_functions"));
    for (uint32_t i = 0, function = 0; i < count; i++)
        MF_TRY(take_count(c, 0, LAST_ACTIVATION, &function, " "));
    MF_TRY(end(c));
    MF_TRY(check_count(c, "cascade_activation_steepnesses_count", 1, MAX_LIST, &count));
    return check_numbers(c, "cascade_activation_steepnesses", count);
}

static mf_status check_layers(checker *c)
{
    MF_TRY(begin(c, "layer_sizes"));
    for (uint32_t layer = 0; layer < c->layers; layer++)
        MF_TRY(take_count(c, 2, MAX_LAYER_SIZE + 1, &c->sizes[layer], " "));
    uint32_t inputs = c->sizes[0] - 1;
    uint32_t outputs = c->sizes[c->layers - 1] - 1;
    if (inputs != c->signature->input_count || outputs != c->signature->class_count)
        return MF_FAIL(c->error, MF_ERROR_INVALID,
                       "%s: it has %u inputs and %u outputs, and must have %u and %u",
                       mf_signature_is_plain(c->signature) ? "not a model of the four scores"
                                                           : "its network does not fit its header",
                       inputs, outputs, c->signature->input_count, c->signature->class_count);
    return end(c);
}

static mf_status check_scaling(checker *c)
{
    static const char *const keys[] = {
        "scale_mean_in",  "scale_deviation_in",  "scale_new_min_in",  "scale_factor_in",
        "scale_mean_out", "scale_deviation_out", "scale_new_min_out", "scale_factor_out"};
    uint32_t included = 0;
    MF_TRY(check_count(c, "scale_included", 0, 1, &included));
    for (size_t i = 0; included && i < MF_COUNT_OF(keys); i++)
        MF_TRY(check_numbers(c, keys[i],
                             i < 4 ? c->signature->input_count : c->signature->class_count));
    return MF_OK;
}

static mf_status check_neurons(checker *c)
{
    MF_TRY(begin(c, NEURONS));
    for (uint32_t layer = 0; layer < c->layers; layer++) {
        for (uint32_t neuron = 1; neuron <= c->sizes[layer]; neuron++) {
            uint32_t inputs = layer > 0 && neuron < c->sizes[layer] ? c->sizes[layer - 1] : 0;
            uint32_t read = 0;
            mf_text_print(c->clean, "(");
            MF_TRY(take_count(c, inputs, inputs, &read, ", "));
            MF_TRY(take_count(c, 0, LAST_ACTIVATION, &read, ", "));
            MF_TRY(take_number(c, ") "));
        }
    }
    return end(c);
}

static mf_status check_connections(checker *c)
{
    MF_TRY(begin(c, CONNECTIONS));
    uint32_t first = 0; /* the first neuron of the previous layer */
    for (uint32_t layer = 1; layer < c->layers; first += c->sizes[layer++ - 1]) {
        uint32_t before = c->sizes[layer - 1];
        for (uint32_t i = 0; i < before * (c->sizes[layer] - 1); i++) {
            uint32_t from = first + i % before;
            mf_text_print(c->clean, "(");
            MF_TRY(take_count(c, from, from, &from, ", "));
            MF_TRY(take_number(c, ") "));
        }
    }
    return end(c);
}

mf_status mf_check_network(char *text, const mf_signature *signature, mf_text *clean,
                           mf_error *error)
{
    const char *bracket = strrchr(text, ')');
    if (!bracket || bracket[1 + strspn(bracket + 1, " \t\n")])
        return MF_FAIL(error, MF_ERROR_INVALID, "truncated: it does not end with a connection");
    checker c = {.cursor = text, .line = 1, .signature = signature, .clean = clean, .error = error};
    char *first_line = mf_take_line(&c.cursor);
    const char *version = mf_take_word(&first_line);
    if (strcmp(version, VERSION) != 0)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "line 1 is \"%.40s\"; a network must be of floats, in the format " VERSION,
                       version);
    mf_text_print(clean, VERSION "\n");
    MF_TRY(check_count(&c, "num_layers", 2, MAX_LAYERS, &c.layers));
    MF_TRY(check_settings(&c));
    MF_TRY(check_layers(&c));
    MF_TRY(check_scaling(&c));
    MF_TRY(check_neurons(&c));
    MF_TRY(check_connections(&c));
    if (c.cursor[strspn(c.cursor, " \t\n")])
        return MF_FAIL(error, MF_ERROR_INVALID, "line %u: there is more after the connections",
                       c.line + 1);
    return MF_OK;
}

/* Each layer ends with a bias neuron, which has no inputs. */
static void format_blank_layer(uint32_t inputs, uint32_t neurons, mf_text *text)
{
    for (uint32_t neuron = 0; neuron <= neurons; neuron++)
        mf_text_print(text, "(%u, %d, 0) ", neuron < neurons ? inputs : 0,
                      inputs > 0 ? FANN_SIGMOID : FANN_LINEAR);
}

void mf_format_blank_network(const mf_signature *signature, uint32_t hidden, mf_text *text)
{
    uint32_t inputs = signature->input_count;
    uint32_t outputs = signature->class_count;
    mf_text_print(text, VERSION "\nnum_layers=3\n");
    for (size_t i = 0; i < MF_COUNT_OF(settings); i++)
        mf_text_print(text, "%s=%s\n", settings[i].key, settings[i].initial);
    mf_text_print(text,
                  "cascade_activation_functions_count=10\n"
                  "cascade_activation_functions=3 5 7 8 10 11 14 15 16 17 \n"
                  "cascade_activation_steepnesses_count=4\n"
                  "cascade_activation_steepnesses=0.25 0.5 0.75 1 \n"
                  "layer_sizes=%u %u %u \nscale_included=0\n" NEURONS "=",
                  inputs + 1, hidden + 1, outputs + 1);
    format_blank_layer(0, inputs, text);
    format_blank_layer(inputs + 1, hidden, text);
    format_blank_layer(hidden + 1, outputs, text);
    mf_text_print(text, "\n" CONNECTIONS "=");
    for (uint32_t i = 0; i < hidden * (inputs + 1); i++)
        mf_text_print(text, "(%u, 0) ", i % (inputs + 1));
    for (uint32_t i = 0; i < outputs * (hidden + 1); i++)
        mf_text_print(text, "(%u, 0) ", inputs + 1 + i % (hidden + 1));
    mf_text_print(text, "\n");
}
