/* Parses and formats LIBSVM's model format: a header of keys, then one line per support vector. */
#include "learn/svm_file.h"

#include <stdlib.h>
#include <string.h>

static const char *const type_names[] = {[C_SVC] = "c_svc", [NU_SVC] = "nu_svc"};
static const char *const kernel_names[] = {
    [LINEAR] = "linear", [POLY] = "polynomial", [RBF] = "rbf", [SIGMOID] = "sigmoid"};

typedef struct parser {
    char *cursor;
    uint32_t line;
    const mf_signature *signature;
    const char *mismatch; /* the start of a message about a model that does not fit it */
    bool checks_scores;
    mf_svm *svm;
    mf_error *error;

    uint32_t classes, vectors, highest_feature;
    double highest_score;
} parser;

static bool has_coef0(const struct svm_parameter *settings)
{
    return settings->kernel_type == POLY || settings->kernel_type == SIGMOID;
}

/* The next line that is not blank, or NULL. */
static char *next_line(parser *p)
{
    char *line = NULL;
    while ((line = mf_take_line(&p->cursor))) {
        p->line++;
        if (line[strspn(line, " \t")])
            break;
    }
    return line;
}

static bool next_key_is(const parser *p, const char *key)
{
    const char *word = p->cursor + strspn(p->cursor, " \t\n");
    return strncmp(word, key, strlen(key)) == 0 && strchr(" \t\n", word[strlen(key)]);
}

/* Takes a line of the header: the key, then exactly `count` words. */
static mf_status take_entry(parser *p, const char *key, uint32_t count, char *words[])
{
    bool present = next_key_is(p, key);
    char *line = next_line(p);
    if (!line)
        return MF_FAIL(p->error, MF_ERROR_INVALID, "truncated: it ends before \"%s\"", key);
    if (!present)
        return MF_FAIL(p->error, MF_ERROR_INVALID, "line %u is \"%.40s\"; \"%s\" is expected there",
                       p->line, line, key);
    mf_take_word(&line);
    uint32_t found = 0;
    for (char *word = NULL; (word = mf_take_word(&line)); found++)
        if (found < count)
            words[found] = word;
    if (found != count)
        return MF_FAIL(p->error, MF_ERROR_INVALID, "line %u: %s has %u values; it must have %u",
                       p->line, key, found, count);
    return MF_OK;
}

static mf_status bad_value(const parser *p, const char *key, const char *word, const char *allowed)
{
    return MF_FAIL(p->error, MF_ERROR_INVALID, "line %u: %s has \"%.40s\"; it must be %s", p->line,
                   key, word ? word : "", allowed);
}

static mf_status take_numbers(parser *p, const char *key, uint32_t count, double values[])
{
    char *words[MF_SVM_PAIRS] = {NULL};
    MF_TRY(take_entry(p, key, count, words));
    for (uint32_t i = 0; i < count; i++)
        if (!mf_parse_number(words[i], &values[i]))
            return bad_value(p, key, words[i], "a finite number");
    return MF_OK;
}

static mf_status take_counts(parser *p, const char *key, uint32_t count, int values[])
{
    char *words[MF_SVM_PAIRS] = {NULL};
    MF_TRY(take_entry(p, key, count, words));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t value = 0;
        if (!mf_parse_count(words[i], &value))
            return bad_value(p, key, words[i],
                             strcmp(key, "label") == 0 ? "a class from 1 to 5" : "a whole number");
        values[i] = (int)value;
    }
    return MF_OK;
}

static mf_status take_choice(parser *p, const char *key, const char *const names[], int count,
                             const char *allowed, int *choice)
{
    char *word = NULL;
    MF_TRY(take_entry(p, key, 1, &word));
    for (*choice = 0; *choice < count; ++*choice)
        if (strcmp(word, names[*choice]) == 0)
            return MF_OK;
    return bad_value(p, key, word, allowed);
}

static mf_status parse_kernel(parser *p)
{
    struct svm_parameter *settings = &p->svm->model.param;
    MF_TRY(take_choice(p, "svm_type", type_names, MF_COUNT_OF(type_names),
                       "a classifier, c_svc or nu_svc", &settings->svm_type));
    MF_TRY(take_choice(p, "kernel_type", kernel_names, MF_COUNT_OF(kernel_names),
                       "linear, polynomial, rbf or sigmoid", &settings->kernel_type));
    if (settings->kernel_type == POLY)
        MF_TRY(take_counts(p, "degree", 1, &settings->degree));
    if (settings->kernel_type != LINEAR)
        MF_TRY(take_numbers(p, "gamma", 1, &settings->gamma));
    return has_coef0(settings) ? take_numbers(p, "coef0", 1, &settings->coef0) : MF_OK;
}

static mf_status bad_label(const parser *p, int label)
{
    uint32_t count = p->signature->class_count;
    mf_error_write(p->error, MF_ERROR_INVALID, "%s: line %u has the label %d; the classes are",
                   p->mismatch, p->line, label);
    for (uint32_t c = 0; c < count; c++)
        mf_error_append(p->error, "%s %u %s",
                        c == 0          ? ""
                        : c + 1 < count ? ","
                                        : " and",
                        c + 1, p->signature->classes[c]);
    mf_error_append(p->error, ", each once");
    return MF_ERROR_INVALID;
}

static mf_status parse_labels(parser *p)
{
    int *labels = p->svm->model.label = p->svm->labels;
    bool seen[MF_MAX_CLASSES + 1] = {false};
    MF_TRY(take_counts(p, "label", p->classes, labels));
    for (uint32_t i = 0; i < p->classes; i++) {
        if (labels[i] < MF_ANGER || (uint32_t)labels[i] > p->signature->class_count ||
            seen[labels[i]])
            return bad_label(p, labels[i]);
        seen[labels[i]] = true;
    }
    return MF_OK;
}

static mf_status parse_classes(parser *p)
{
    mf_svm *svm = p->svm;
    struct svm_model *model = &svm->model;
    MF_TRY(take_counts(p, "nr_class", 1, &model->nr_class));
    p->classes = (uint32_t)model->nr_class;
    if (p->classes < 2 || p->classes > p->signature->class_count)
        return MF_FAIL(p->error, MF_ERROR_INVALID, "%s: it has %u classes, and must have 2 to %u",
                       p->mismatch, p->classes, p->signature->class_count);
    uint32_t pairs = p->classes * (p->classes - 1) / 2;
    MF_TRY(take_counts(p, "total_sv", 1, &model->l));
    p->vectors = (uint32_t)model->l;
    MF_TRY(take_numbers(p, "rho", pairs, model->rho = svm->rho));
    MF_TRY(parse_labels(p));
    if (next_key_is(p, "probA")) {
        MF_TRY(take_numbers(p, "probA", pairs, model->probA = svm->prob_a));
        MF_TRY(take_numbers(p, "probB", pairs, model->probB = svm->prob_b));
    }
    MF_TRY(take_counts(p, "nr_sv", p->classes, model->nSV = svm->vectors_per_class));
    uint64_t total = 0;
    for (uint32_t i = 0; i < p->classes; i++)
        total += (uint64_t)model->nSV[i];
    if (total != p->vectors || total == 0)
        return MF_FAIL(p->error, MF_ERROR_INVALID,
                       "line %u: nr_sv must add up to total_sv, %u, and to more than 0", p->line,
                       p->vectors);
    return take_entry(p, "SV", 0, NULL);
}

static mf_status parse_feature(parser *p, char *word, uint32_t *last, struct svm_node *node)
{
    char *colon = strchr(word, ':');
    uint32_t feature = 0;
    double score = 0;
    if (!colon || !mf_parse_number(colon + 1, &score))
        return bad_value(p, "a support vector", word, "of the form 3:70");
    *colon = '\0';
    if (!mf_parse_count(word, &feature) || feature <= *last || feature > p->signature->input_count)
        return MF_FAIL(p->error, MF_ERROR_INVALID,
                       "%s: line %u has feature %.20s; the features are 1 to %u, in order",
                       p->mismatch, p->line, word, p->signature->input_count);
    if (p->checks_scores && (score < 0 || score > 100))
        return MF_FAIL(p->error, MF_ERROR_INVALID,
                       "%s: line %u has a score of %g; train on unscaled scores from 0 to 100",
                       p->mismatch, p->line, score);
    *node = (struct svm_node){(int)feature, score};
    *last = feature;
    p->highest_feature = feature > p->highest_feature ? feature : p->highest_feature;
    p->highest_score = score > p->highest_score ? score : p->highest_score;
    return MF_OK;
}

static mf_status parse_vector(parser *p, char *line, size_t index)
{
    struct svm_model *model = &p->svm->model;
    for (uint32_t row = 0; row + 1 < p->classes; row++) {
        const char *word = mf_take_word(&line);
        if (!mf_parse_number(word, &model->sv_coef[row][index]))
            return bad_value(p, "a support vector", word, "a finite weight");
    }
    struct svm_node *node = model->SV[index] = p->svm->nodes + index * (p->svm->input_count + 1);
    uint32_t last = 0;
    for (char *word = NULL; (word = mf_take_word(&line));)
        MF_TRY(parse_feature(p, word, &last, node++));
    node->index = -1;
    return MF_OK;
}

static uint32_t count_filled_lines(const char *text)
{
    uint32_t count = 0;
    for (; *(text += strspn(text, " \t\n")); text += strcspn(text, "\n"))
        count++;
    return count;
}

static mf_status parse_vectors(parser *p)
{
    /* The lines are counted first, so that a false total cannot decide how much is allocated. */
    uint32_t found = count_filled_lines(p->cursor);
    if (found != p->vectors || found == 0)
        return MF_FAIL(p->error, MF_ERROR_INVALID,
                       "%sit has %u support vectors, and total_sv is %u",
                       found < p->vectors ? "truncated: " : "", found, p->vectors);
    mf_svm *svm = p->svm;
    svm->model.SV = calloc(found, sizeof(struct svm_node *));
    svm->nodes = calloc(found, (svm->input_count + 1) * sizeof *svm->nodes);
    svm->coefficients = calloc(found, (p->classes - 1) * sizeof *svm->coefficients);
    if (!svm->model.SV || !svm->nodes || !svm->coefficients)
        return MF_FAIL_MEMORY(p->error);
    svm->model.sv_coef = svm->coefficient_rows;
    for (size_t row = 0; row + 1 < p->classes; row++)
        svm->coefficient_rows[row] = svm->coefficients + row * found;
    for (uint32_t i = 0; i < found; i++)
        MF_TRY(parse_vector(p, next_line(p), i));
    return MF_OK;
}

static mf_status parse_model(parser *p)
{
    const char *last_break = strrchr(p->cursor, '\n');
    if (!last_break || last_break[1 + strspn(last_break + 1, " \t")])
        return MF_FAIL(p->error, MF_ERROR_INVALID, "truncated: its last line has no end");
    MF_TRY(parse_kernel(p));
    MF_TRY(parse_classes(p));
    MF_TRY(parse_vectors(p));
    if (p->checks_scores && p->highest_feature < MF_SCORE_COUNT)
        return MF_FAIL(p->error, MF_ERROR_INVALID,
                       "%s: it has only %u features; if joy is always 0, write it as 4:0",
                       p->mismatch, p->highest_feature);
    if (p->checks_scores && p->highest_score <= 1)
        return MF_FAIL(p->error, MF_ERROR_INVALID,
                       "%s: no score in it is above 1; train on unscaled scores from 0 to 100",
                       p->mismatch);
    return MF_OK;
}

mf_status mf_svm_parse(char *text, const mf_signature *signature, bool checks_scores, mf_svm **svm,
                       mf_error *error)
{
    *svm = calloc(1, sizeof **svm);
    if (!*svm)
        return MF_FAIL_MEMORY(error);
    (*svm)->input_count = signature->input_count;
    parser p = {.signature = signature,
                .mismatch = mf_signature_is_plain(signature) ? "not a model of the four scores"
                                                             : "its SVM does not fit its header",
                .checks_scores = checks_scores,
                .svm = *svm,
                .error = error};
    p.cursor = text;
    return parse_model(&p);
}

void mf_svm_free(void *parsed)
{
    mf_svm *svm = parsed;
    if (!svm)
        return;
    free(svm->model.SV);
    free(svm->nodes);
    free(svm->coefficients);
    free(svm);
}

/* Seventeen significant digits reproduce any double. Nothing is written if `values` is NULL. */
static void format_numbers(mf_text *text, const char *key, const double *values, int count)
{
    for (int i = 0; values && i < count; i++)
        mf_text_print(text, "%s %.17g%s", i == 0 ? key : "", values[i], i + 1 == count ? "\n" : "");
}

static void format_counts(mf_text *text, const char *key, const int *values, int count)
{
    for (int i = 0; i < count; i++)
        mf_text_print(text, "%s %d%s", i == 0 ? key : "", values[i], i + 1 == count ? "\n" : "");
}

void mf_svm_format(const struct svm_model *model, mf_text *text)
{
    const struct svm_parameter *settings = &model->param;
    int pairs = model->nr_class * (model->nr_class - 1) / 2;
    mf_text_print(text, "svm_type %s\nkernel_type %s\n", type_names[settings->svm_type],
                  kernel_names[settings->kernel_type]);
    if (settings->kernel_type == POLY)
        format_counts(text, "degree", &settings->degree, 1);
    if (settings->kernel_type != LINEAR)
        format_numbers(text, "gamma", &settings->gamma, 1);
    if (has_coef0(settings))
        format_numbers(text, "coef0", &settings->coef0, 1);
    format_counts(text, "nr_class", &model->nr_class, 1);
    format_counts(text, "total_sv", &model->l, 1);
    format_numbers(text, "rho", model->rho, pairs);
    format_counts(text, "label", model->label, model->nr_class);
    format_numbers(text, "probA", model->probA, pairs);
    format_numbers(text, "probB", model->probB, pairs);
    format_counts(text, "nr_sv", model->nSV, model->nr_class);
    mf_text_print(text, "SV\n");
    for (int i = 0; i < model->l; i++) {
        for (int row = 0; row + 1 < model->nr_class; row++)
            mf_text_print(text, "%.17g ", model->sv_coef[row][i]);
        /* Fifteen significant digits reproduce any score that a person typed. */
        for (const struct svm_node *node = model->SV[i]; node->index != -1; node++)
            mf_text_print(text, "%d:%.15g ", node->index, node->value);
        mf_text_print(text, "\n");
    }
}
