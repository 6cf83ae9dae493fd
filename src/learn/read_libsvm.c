/* Reads LIBSVM tables, where a row is a class and then feature:value for each score that is not 0.
 * LIBSVM numbers the features from 1, and scikit-learn numbers them from 0. */
#include "learn/rows.h"

#include <stdio.h>
#include <string.h>

bool mf_is_libsvm(const mf_table_reader *reader, const char *text)
{
    for (; *text; text += strcspn(text, "\n")) {
        text += strspn(text, " \t\n");
        if (*text == '#')
            continue;
        char label[MF_MAX_NAME + 1] = "";
        size_t length = strcspn(text, " \t\n");
        memcpy(label, text, length < sizeof label ? length : 0);
        double number = 0;
        mf_emotion named = MF_NO_LABEL;
        if (!mf_parse_number(label, &number) && !mf_parse_label(reader, label, &named))
            return false;

        /* A row whose scores are all 0 is only a label, so the next row must decide. */
        const char *feature = text + length + strspn(text + length, " \t");
        if (*feature != '\n')
            return feature[strspn(feature, "0123456789")] == ':';
    }
    return false;
}

/* Whether a row has a feature with this number. */
static bool has_feature(const char *text, uint32_t feature)
{
    char digits[16];
    ptrdiff_t length = snprintf(digits, sizeof digits, "%u", feature);
    for (const char *at = text; (at = strpbrk(at, "#:"));) {
        if (*at == ':' && at - text > length && memcmp(at - length, digits, (size_t)length) == 0 &&
            strchr(" \t", at[-length - 1]))
            return true;
        at += *at == '#' ? strcspn(at, "\n") : 1;
    }
    return false;
}

typedef struct sparse_row {
    uint32_t number;
    double inputs[MF_MAX_MODEL_INPUTS];
    bool is_given[MF_MAX_MODEL_INPUTS];
} sparse_row;

/* `first` is the feature number of the first input: 0 or 1. */
static mf_status read_feature(const mf_dataset *dataset, char *word, uint32_t first,
                              sparse_row *row, mf_error *error)
{
    const mf_signature *signature = &dataset->signature;
    char *colon = strchr(word, ':');
    if (!colon)
        return MF_FAIL(error, MF_ERROR_INVALID, "row %u: \"%.60s\" is not of the form 3:70",
                       row->number, word);
    *colon = '\0';
    uint32_t feature = 0;
    if (!mf_parse_count(word, &feature) || feature - first >= signature->input_count ||
        row->is_given[feature - first]) {
        mf_error_write(error, MF_ERROR_INVALID, "row %u has feature \"%.60s\"; %sthe features are",
                       row->number, word, first ? "" : "in a table that has a feature 0, ");
        for (uint32_t i = 0; i < signature->input_count; i++)
            mf_error_append(error, "%s %u %s",
                            i == 0                           ? ""
                            : i + 1 < signature->input_count ? ","
                                                             : " and",
                            first + i, signature->inputs[i]);
        mf_error_append(error, ", each at most once");
        return MF_ERROR_INVALID;
    }
    uint32_t i = feature - first;
    row->is_given[i] = true;
    if (!mf_parse_cell_number(colon + 1, &row->inputs[i]) ||
        !mf_allows_input(dataset, i, row->inputs[i]))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "row %u, feature %u (%s) is \"%.60s\"; it must be %s", row->number, feature,
                       signature->inputs[i], colon + 1, mf_input_choices(dataset, i));
    return MF_OK;
}

mf_status mf_read_libsvm(mf_table_reader *reader, mf_text *text)
{
    const mf_signature *signature = &reader->dataset->signature;
    uint32_t last = signature->input_count;
    if (last == 0)
        return MF_FAIL(
            reader->error, MF_ERROR_INVALID,
            "a LIBSVM table has no names, so list its features in their order with --inputs");
    uint32_t first = has_feature(text->bytes, 0) ? 0 : 1;
    if (first == 1 && !has_feature(text->bytes, last))
        mf_text_print(&reader->dataset->warnings,
                      "no row has a feature 0 or %u, so feature 1 is read as %s; if the features "
                      "are numbered from 0, add 0:0 to a row, and if from 1, add %u:0\n",
                      last, signature->inputs[0], last);
    reader->has_weka_labels = true;
    char *cursor = text->bytes;
    uint32_t row = 1;
    for (char *line = NULL; (line = mf_take_line(&cursor)); row++) {
        line[strcspn(line, "#")] = '\0';
        const char *label = mf_take_word(&line);
        if (!label)
            continue;
        mf_emotion class = MF_NO_LABEL;
        mf_status status = MF_OK;
        if (strchr(label, ':'))
            status = MF_FAIL(reader->error, MF_ERROR_INVALID,
                             "is \"%.60s\"; it must be a class, before the features", label);
        else if (reader->labels != MF_LABELS_IGNORED)
            status = mf_read_label(reader, label, &class);
        if (status != MF_OK) {
            mf_error_prefix(reader->error, "row %u: the label ", row);
            return status;
        }
        reader->has_weka_labels = reader->has_weka_labels && strcmp(label + 1, ".0") == 0;
        sparse_row features = {.number = row};
        for (char *word = NULL; (word = mf_take_word(&line));)
            MF_TRY(read_feature(reader->dataset, word, first, &features, reader->error));
        MF_TRY(mf_dataset_append(reader->dataset, features.inputs, class, row, reader->error));
    }
    return MF_OK;
}
