/* Parses labels, which are names or numbers. Moodflock numbers the classes from 1, but WEKA and
 * scikit-learn do so from 0, and a table with no anger and no ties is valid either way. */
#include "learn/rows.h"

#include <string.h>
#include <strings.h>

#define HOW_TO_SAY "--first-class 0 or --first-class 1 (in C, MF_LABELS_FROM_ZERO or _FROM_ONE)"

bool mf_parse_label(const mf_table_reader *reader, const char *cell, mf_emotion *label)
{
    double number = 0;
    bool is_number = !strchr(cell, '%') && mf_parse_cell_number(cell, &number);
    number += reader->labels == MF_LABELS_FROM_ZERO;
    for (int candidate = MF_ANGER; candidate <= MF_UNDETERMINED; candidate++) {
        *label = (mf_emotion)candidate;
        if (is_number ? number == candidate : strcasecmp(cell, mf_emotion_name(*label)) == 0)
            return true;
    }
    return false;
}

bool mf_read_label(mf_table_reader *reader, const char *cell, mf_emotion *label)
{
    double number = 0;
    reader->has_named_labels = reader->has_named_labels || !mf_parse_cell_number(cell, &number);
    return mf_parse_label(reader, cell, label);
}

const char *mf_label_choices(const mf_table_reader *reader, const char *cell)
{
#define NAMES "anger, distress, fear, joy or undetermined, or a number from "
    double number = 1;
    if (reader->labels == MF_LABELS_FROM_ZERO)
        return NAMES "0 to 4";
    if (mf_parse_cell_number(cell, &number) && number == 0)
        return NAMES "1 to 5; if the table numbers them from 0, as WEKA does, say so with "
                     "--first-class 0 (in C, MF_LABELS_FROM_ZERO)";
    return NAMES "1 to 5";
#undef NAMES
}

mf_status mf_check_numbering(const mf_table_reader *reader)
{
    if (reader->labels != MF_LABELS_REQUIRED || reader->has_named_labels)
        return MF_OK;

    /* Most characters mostly show their highest score, which hints at the numbering. */
    uint32_t count = mf_dataset_count(reader->dataset);
    uint32_t agree_from_one = 0;
    uint32_t agree_from_zero = 0;
    for (uint32_t i = 0; i < count; i++) {
        const mf_example *example = mf_dataset_at(reader->dataset, i);
        if (example->label == MF_UNDETERMINED)
            return MF_OK;
        mf_emotion highest = mf_strongest_emotion(MF_AS_FLOATS(example->scores));
        agree_from_one += highest == example->label;
        agree_from_zero += highest == example->label + 1;
    }
    if (reader->has_weka_labels && agree_from_one <= count / 2)
        return MF_FAIL(reader->error, MF_ERROR_INVALID,
                       "the labels are written as WEKA writes them, and WEKA numbers the classes "
                       "from 0, where Moodflock numbers them from 1; say whether anger is 0 or 1 "
                       "with " HOW_TO_SAY);
    if (agree_from_zero > count / 2)
        mf_text_print(&reader->dataset->warnings,
                      "the labels are read as numbered from 1, but %u of %u would name the highest "
                      "score if numbered from 0; say whether anger is 0 or 1 with " HOW_TO_SAY "\n",
                      agree_from_zero, count);
    return MF_OK;
}
