/* Checks a LIBSVM model file: that it is whole, and that it is about four scores. */
#include "learn/learner.h"

#include <string.h>

#define NOT_OURS "not a model of the four scores: "

typedef struct checker {
    char *cursor;
    uint32_t line;
    mf_text *clean;
    mf_error *error;

    uint32_t classes, vectors, highest_feature;
    double highest_score;
} checker;

/* The next line that is not blank, or NULL. */
static char *next_line(checker *c)
{
    char *line = NULL;
    while ((line = mf_take_line(&c->cursor))) {
        c->line++;
        if (line[strspn(line, " \t")])
            break;
    }
    return line;
}

static bool next_key_is(const checker *c, const char *key)
{
    const char *word = c->cursor + strspn(c->cursor, " \t\n");
    return strncmp(word, key, strlen(key)) == 0 && strchr(" \t\n", word[strlen(key)]);
}

/* Takes a line of the header: the key, then exactly `count` words. */
static mf_status take_entry(checker *c, const char *key, uint32_t count, char *words[])
{
    bool present = next_key_is(c, key);
    char *line = next_line(c);
    if (!line)
        return MF_FAIL(c->error, MF_ERROR_INVALID, "truncated: it ends before \"%s\"", key);
    if (!present)
        return MF_FAIL(c->error, MF_ERROR_INVALID, "line %u is \"%.40s\"; \"%s\" is expected there",
                       c->line, line, key);
    mf_text_print(c->clean, "%s", mf_take_word(&line));
    uint32_t found = 0;
    for (char *word = NULL; (word = mf_take_word(&line)); found++) {
        if (found < count)
            words[found] = word;
        mf_text_print(c->clean, " %s", word);
    }
    mf_text_print(c->clean, "\n");
    if (found != count)
        return MF_FAIL(c->error, MF_ERROR_INVALID, "line %u: %s has %u values; it must have %u",
                       c->line, key, found, count);
    return MF_OK;
}

#define MAX_VALUES (MF_CLASS_COUNT * (MF_CLASS_COUNT - 1) / 2)

static mf_status bad_value(const checker *c, const char *key, const char *word, const char *allowed)
{
    return MF_FAIL(c->error, MF_ERROR_INVALID, "line %u: %s has \"%.40s\"; it must be %s", c->line,
                   key, word ? word : "", allowed);
}

static mf_status take_numbers(checker *c, const char *key, uint32_t count)
{
    char *words[MAX_VALUES] = {NULL};
    double number = 0;
    MF_TRY(take_entry(c, key, count, words));
    for (uint32_t i = 0; i < count; i++)
        if (!mf_parse_number(words[i], &number))
            return bad_value(c, key, words[i], "a finite number");
    return MF_OK;
}

static mf_status take_counts(checker *c, const char *key, uint32_t count, uint32_t values[])
{
    char *words[MAX_VALUES] = {NULL};
    MF_TRY(take_entry(c, key, count, words));
    for (uint32_t i = 0; i < count; i++)
        if (!mf_parse_count(words[i], &values[i]))
            return bad_value(c, key, words[i],
                             strcmp(key, "label") == 0 ? "a class from 1 to 5" : "a whole number");
    return MF_OK;
}

static mf_status check_kernel(checker *c)
{
    char *word = NULL;
    MF_TRY(take_entry(c, "svm_type", 1, &word));
    if (strcmp(word, "c_svc") != 0 && strcmp(word, "nu_svc") != 0)
        return bad_value(c, "svm_type", word, "a classifier, c_svc or nu_svc");
    MF_TRY(take_entry(c, "kernel_type", 1, &word));
    bool polynomial = strcmp(word, "polynomial") == 0;
    bool has_offset = polynomial || strcmp(word, "sigmoid") == 0;
    bool has_gamma = has_offset || strcmp(word, "rbf") == 0;
    if (!has_gamma && strcmp(word, "linear") != 0)
        return bad_value(c, "kernel_type", word, "linear, polynomial, rbf or sigmoid");
    uint32_t degree = 0;
    if (polynomial)
        MF_TRY(take_counts(c, "degree", 1, &degree));
    if (has_gamma)
        MF_TRY(take_numbers(c, "gamma", 1));
    return has_offset ? take_numbers(c, "coef0", 1) : MF_OK;
}

static mf_status check_labels(checker *c)
{
    uint32_t labels[MF_CLASS_COUNT] = {0};
    bool seen[MF_CLASS_COUNT + 1] = {false};
    MF_TRY(take_counts(c, "label", c->classes, labels));
    for (uint32_t i = 0; i < c->classes; i++) {
        if (labels[i] < MF_ANGER || labels[i] > MF_UNDETERMINED || seen[labels[i]])
            return MF_FAIL(c->error, MF_ERROR_INVALID,
                           NOT_OURS "line %u has the label %u; the classes are 1 anger, "
                                    "2 distress, 3 fear, 4 joy and 5 undetermined, each once",
                           c->line, labels[i]);
        seen[labels[i]] = true;
    }
    return MF_OK;
}

static mf_status check_classes(checker *c)
{
    MF_TRY(take_counts(c, "nr_class", 1, &c->classes));
    if (c->classes < 2 || c->classes > MF_CLASS_COUNT)
        return MF_FAIL(c->error, MF_ERROR_INVALID,
                       NOT_OURS "it has %u classes, and must have 2 to 5", c->classes);
    uint32_t pairs = c->classes * (c->classes - 1) / 2;
    MF_TRY(take_counts(c, "total_sv", 1, &c->vectors));
    MF_TRY(take_numbers(c, "rho", pairs));
    MF_TRY(check_labels(c));
    if (next_key_is(c, "probA")) {
        MF_TRY(take_numbers(c, "probA", pairs));
        MF_TRY(take_numbers(c, "probB", pairs));
    }
    uint32_t per_class[MF_CLASS_COUNT] = {0};
    uint64_t total = 0;
    MF_TRY(take_counts(c, "nr_sv", c->classes, per_class));
    for (uint32_t i = 0; i < c->classes; i++)
        total += per_class[i];
    if (total != c->vectors || total == 0)
        return MF_FAIL(c->error, MF_ERROR_INVALID,
                       "line %u: nr_sv must add up to total_sv, %u, and to more than 0", c->line,
                       c->vectors);
    return take_entry(c, "SV", 0, NULL);
}

static mf_status check_feature(checker *c, char *word, uint32_t *last)
{
    char *colon = strchr(word, ':');
    uint32_t feature = 0;
    double score = 0;
    if (!colon || !mf_parse_number(colon + 1, &score))
        return bad_value(c, "a support vector", word, "of the form 3:70");
    mf_text_print(c->clean, "%s ", word);
    *colon = '\0';
    if (!mf_parse_count(word, &feature) || feature <= *last || feature > MF_SCORE_COUNT)
        return MF_FAIL(c->error, MF_ERROR_INVALID,
                       NOT_OURS "line %u has feature %.20s; the features are 1 to 4, in order",
                       c->line, word);
    if (score < 0 || score > 100)
        return MF_FAIL(c->error, MF_ERROR_INVALID,
                       NOT_OURS "line %u has a score of %g; train on unscaled scores from 0 to 100",
                       c->line, score);
    *last = feature;
    c->highest_feature = feature > c->highest_feature ? feature : c->highest_feature;
    c->highest_score = score > c->highest_score ? score : c->highest_score;
    return MF_OK;
}

static mf_status check_vector(checker *c, char *line)
{
    for (uint32_t i = 1; i < c->classes; i++) {
        const char *word = mf_take_word(&line);
        double weight = 0;
        if (!mf_parse_number(word, &weight))
            return bad_value(c, "a support vector", word, "a finite weight");
        mf_text_print(c->clean, "%s ", word);
    }
    uint32_t last = 0;
    for (char *word = NULL; (word = mf_take_word(&line));)
        MF_TRY(check_feature(c, word, &last));
    mf_text_print(c->clean, "\n");
    return MF_OK;
}

mf_status mf_check_svm(char *text, mf_text *clean, mf_error *error)
{
    const char *last_break = strrchr(text, '\n');
    if (!last_break || last_break[1 + strspn(last_break + 1, " \t")])
        return MF_FAIL(error, MF_ERROR_INVALID, "truncated: its last line has no end");
    checker c = {.cursor = text, .clean = clean, .error = error};
    MF_TRY(check_kernel(&c));
    MF_TRY(check_classes(&c));
    uint32_t found = 0;
    for (char *line = NULL; (line = next_line(&c)); found++)
        MF_TRY(check_vector(&c, line));
    if (found != c.vectors)
        return MF_FAIL(error, MF_ERROR_INVALID, "%sit has %u support vectors, and total_sv is %u",
                       found < c.vectors ? "truncated: " : "", found, c.vectors);
    if (c.highest_feature < MF_SCORE_COUNT)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       NOT_OURS "it has only %u features; if joy is always 0, write it as 4:0",
                       c.highest_feature);
    if (c.highest_score <= 1)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       NOT_OURS
                       "no score in it is above 1; train on unscaled scores from 0 to 100");
    return MF_OK;
}
