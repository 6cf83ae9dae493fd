/* Parses labels, which are names or numbers. Moodflock numbers the classes from 1, but WEKA and
 * scikit-learn do so from 0, and a table with no anger and no ties is valid either way. */
#include "learn/rows.h"

#include <string.h>

#define HOW_TO_SAY "--first-class 0 or --first-class 1 (in C, MF_LABELS_FROM_ZERO or _FROM_ONE)"

bool mf_parse_label(const mf_table_reader *reader, const char *cell, mf_emotion *label)
{
    const mf_signature *signature = &reader->dataset->signature;
    double number = 0;
    bool is_number = !strchr(cell, '%') && mf_parse_cell_number(cell, &number);
    number += reader->labels == MF_LABELS_FROM_ZERO;
    for (uint32_t c = 0; c < signature->class_count; c++) {
        *label = (mf_emotion)(c + 1);
        if (is_number ? number == c + 1 && !reader->takes_any_class
                      : mf_is_same_class(cell, signature->classes[c]))
            return true;
    }
    return false;
}

/* Whether the classes are those that a signature has when nobody lists any. */
static bool has_usual_classes(const mf_signature *signature)
{
    uint32_t count = signature->class_count;
    for (uint32_t c = 0; c < count && c < MF_CLASS_COUNT; c++)
        if (strcmp(signature->classes[c], mf_emotion_name((mf_emotion)(MF_ANGER + c))) != 0)
            return false;
    return count == MF_CLASS_COUNT ||
           (count == MF_CLASS_COUNT + 1 && strcmp(signature->classes[MF_CLASS_COUNT], "calm") == 0);
}

/* Finishes a message that has named a cell, with what the cell may hold. */
static mf_status list_choices(const mf_table_reader *reader, const char *cell)
{
    const mf_signature *signature = &reader->dataset->signature;
    mf_error *error = reader->error;
    double number = 0;
    bool is_number = mf_parse_cell_number(cell, &number);
    uint32_t first = reader->labels != MF_LABELS_FROM_ZERO;
    if (reader->takes_any_class) {
        mf_error_append(
            error, "the name of a class%s",
            is_number ? "; to use numbers, list the classes in their order with --classes" : "");
        return MF_ERROR_INVALID;
    }
    mf_append_names(error, signature->classes, signature->class_count, " or ");
    mf_error_append(error, ", or a number from %u to %u", first,
                    first + signature->class_count - 1);
    if (is_number && number == 0 && first == 1)
        mf_error_append(error, "; if the table numbers them from 0, as WEKA does, say so with "
                               "--first-class 0 (in C, MF_LABELS_FROM_ZERO)");
    else if (!is_number && *cell)
        mf_error_append(error, "; %s",
                        has_usual_classes(signature)
                            ? "for classes of your own, list them with --classes"
                            : "if it is a class too, add it to the list of classes");
    return MF_ERROR_INVALID;
}

mf_status mf_read_label(mf_table_reader *reader, const char *cell, mf_emotion *label)
{
    mf_signature *signature = &reader->dataset->signature;
    bool is_name = !mf_parse_cell_number(cell, &(double){0});
    reader->has_named_labels = reader->has_named_labels || is_name;
    if (mf_parse_label(reader, cell, label))
        return MF_OK;
    if (reader->takes_any_class && is_name && *cell && *cell != '#' && *cell != '?') {
        *label = (mf_emotion)(signature->class_count + 1);
        mf_status status = mf_add_class_name(signature, cell, reader->error);
        if (status != MF_OK)
            mf_error_prefix(reader->error, "is refused: ");
        return status;
    }
    mf_error_write(reader->error, MF_ERROR_INVALID, "is %s%.60s%s; it must be ", *cell ? "\"" : "",
                   *cell ? cell : "empty", *cell ? "\"" : "");
    return list_choices(reader, cell);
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
        if (example->label == reader->dataset->signature.class_count)
            return MF_OK;
        if (!reader->dataset->is_plain)
            continue;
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
