/* LIBSVM's tables: a class, then number:value for each score that is not 0. */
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
        if (!mf_parse_number(label, &number) && !mf_parse_label(label, &named))
            return false;

        /* A row whose scores are all 0 is a label alone, and tells nothing. */
        const char *feature = text + length + strspn(text + length, " \t");
        if (*feature != '\n')
            return feature[strspn(feature, "0123456789")] == ':';
    }
    return false;
}

static mf_status read_feature(char *word, mf_example *example, bool given[MF_SCORE_COUNT],
                              mf_error *error)
{
    char *colon = strchr(word, ':');
    if (!colon)
        return MF_FAIL(error, MF_ERROR_INVALID, "row %u: \"%.60s\" is not of the form 3:70",
                       example->row, word);
    *colon = '\0';
    uint32_t feature = 0;
    if (!mf_parse_count(word, &feature) || feature < 1 || feature > MF_SCORE_COUNT ||
        given[feature - 1])
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "row %u has feature \"%.60s\"; the features are 1 anger, 2 distress, "
                       "3 fear and 4 joy, each at most once",
                       example->row, word);
    given[feature - 1] = true;
    double *score = &example->scores[feature - 1];
    if (!mf_parse_cell_number(colon + 1, score) || *score < 0 || *score > 100)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "row %u, feature %u (%s) is \"%.60s\"; it must be a number from 0 to 100",
                       example->row, feature, mf_emotion_name((mf_emotion)feature), colon + 1);
    return MF_OK;
}

mf_status mf_read_libsvm(const mf_table_reader *reader, mf_text *text, mf_error *error)
{
    char *cursor = text->bytes;
    uint32_t row = 1;
    for (char *line = NULL; (line = mf_take_line(&cursor)); row++) {
        line[strcspn(line, "#")] = '\0';
        const char *label = mf_take_word(&line);
        if (!label)
            continue;
        mf_example example = {.label = MF_NO_LABEL, .row = row};
        if (strchr(label, ':') ||
            (reader->labels == MF_LABELS_REQUIRED && !mf_parse_label(label, &example.label)))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "row %u: the label is \"%.60s\"; it must be " MF_LABEL_CHOICES, row,
                           label);
        bool given[MF_SCORE_COUNT] = {false};
        for (char *word = NULL; (word = mf_take_word(&line));)
            MF_TRY(read_feature(word, &example, given, error));
        MF_TRY(mf_dataset_append(reader->dataset, example, error));
    }
    return MF_OK;
}
