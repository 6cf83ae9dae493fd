/* Reads LIBSVM tables, where a row is a class and then feature:value for each score that is not 0.
 * LIBSVM numbers the features from 1, and scikit-learn numbers them from 0. */
#include "learn/rows.h"

#include <string.h>

bool mf_is_libsvm(const char *text)
{
    for (; *text; text += strcspn(text, "\n")) {
        text += strspn(text, " \t\n");
        if (*text == '#')
            continue;
        char label[16] = "";
        size_t length = strcspn(text, " \t\n");
        memcpy(label, text, length < sizeof label ? length : 0);
        double number = 0;
        mf_emotion named = MF_NO_LABEL;
        if (!mf_parse_number(label, &number) &&
            !mf_parse_label(&(mf_table_reader){0}, label, &named))
            return false;

        /* A row whose scores are all 0 is only a label, so the next row must decide. */
        const char *feature = text + length + strspn(text + length, " \t");
        if (*feature != '\n')
            return feature[strspn(feature, "0123456789")] == ':';
    }
    return false;
}

/* Whether a row has a feature with this one-digit number. */
static bool has_feature(const char *text, char digit)
{
    for (const char *at = text; (at = strpbrk(at, "#:"));) {
        if (*at == ':' && at - text >= 2 && at[-1] == digit && strchr(" \t", at[-2]))
            return true;
        at += *at == '#' ? strcspn(at, "\n") : 1;
    }
    return false;
}

/* `first` is the feature number of anger: 0 or 1. */
static mf_status read_feature(char *word, uint32_t first, mf_example *example,
                              bool given[MF_SCORE_COUNT], mf_error *error)
{
    char *colon = strchr(word, ':');
    if (!colon)
        return MF_FAIL(error, MF_ERROR_INVALID, "row %u: \"%.60s\" is not of the form 3:70",
                       example->row, word);
    *colon = '\0';
    uint32_t feature = 0;
    if (!mf_parse_count(word, &feature) || feature - first >= MF_SCORE_COUNT ||
        given[feature - first])
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "row %u has feature \"%.60s\"; %sthe features are %u anger, %u distress, "
                       "%u fear and %u joy, each at most once",
                       example->row, word, first ? "" : "in a table that has a feature 0, ", first,
                       first + 1, first + 2, first + 3);
    uint32_t s = feature - first;
    given[s] = true;
    double *score = &example->scores[s];
    if (!mf_parse_cell_number(colon + 1, score) || *score < 0 || *score > 100)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "row %u, feature %u (%s) is \"%.60s\"; it must be a number from 0 to 100",
                       example->row, feature, MF_SCORE_NAME(s), colon + 1);
    return MF_OK;
}

mf_status mf_read_libsvm(mf_table_reader *reader, mf_text *text)
{
    uint32_t first = has_feature(text->bytes, '0') ? 0 : 1;
    if (first == 1 && !has_feature(text->bytes, '4'))
        mf_text_print(&reader->dataset->warnings,
                      "no row has a feature 0 or 4, so feature 1 is read as anger; if the features "
                      "are numbered from 0, add 0:0 to a row, and if from 1, add 4:0\n");
    reader->has_weka_labels = true;
    char *cursor = text->bytes;
    uint32_t row = 1;
    for (char *line = NULL; (line = mf_take_line(&cursor)); row++) {
        line[strcspn(line, "#")] = '\0';
        const char *label = mf_take_word(&line);
        if (!label)
            continue;
        mf_example example = {.label = MF_NO_LABEL, .row = row};
        if (strchr(label, ':') ||
            (reader->labels != MF_LABELS_IGNORED && !mf_read_label(reader, label, &example.label)))
            return MF_FAIL(reader->error, MF_ERROR_INVALID,
                           "row %u: the label is \"%.60s\"; it must be %s", row, label,
                           mf_label_choices(reader, label));
        reader->has_weka_labels = reader->has_weka_labels && strcmp(label + 1, ".0") == 0;
        bool given[MF_SCORE_COUNT] = {false};
        for (char *word = NULL; (word = mf_take_word(&line));)
            MF_TRY(read_feature(word, first, &example, given, reader->error));
        MF_TRY(mf_dataset_append(reader->dataset, example, reader->error));
    }
    return MF_OK;
}
