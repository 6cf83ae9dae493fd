/* Creates datasets, and reads one from a file with the reader for its format. */
#include "base/memory.h"
#include "learn/rows.h"
#include "support/c_locale.h"
#include "support/input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

mf_status mf_dataset_create_as(const mf_signature *signature, mf_dataset **dataset, mf_error *error)
{
    MF_REQUIRE(dataset, error);
    *dataset = calloc(1, sizeof **dataset);
    if (!*dataset)
        return MF_FAIL_MEMORY(error);
    mf_status status = mf_copy_names(signature, &(*dataset)->signature, error);
    (*dataset)->is_plain = mf_signature_is_plain(&(*dataset)->signature);
    return mf_destroy_on_failure(dataset, status);
}

mf_status mf_dataset_create(mf_dataset **dataset, mf_error *error)
{
    mf_signature plain;
    MF_TRY(mf_signature_parse(NULL, NULL, &plain, error));
    return mf_dataset_create_as(&plain, dataset, error);
}

const mf_signature *mf_dataset_signature(const mf_dataset *dataset)
{
    return dataset ? &dataset->signature : NULL;
}

void mf_dataset_destroy(mf_dataset *dataset)
{
    if (!dataset)
        return;
    mf_text_free(&dataset->warnings);
    mf_text_free(&dataset->ignored_columns);
    free(dataset->examples);
    free(dataset->inputs);
    free(dataset);
}

static bool make_room(mf_dataset *dataset)
{
    size_t width = dataset->signature.input_count;
    uint32_t before = dataset->input_capacity;
    mf_example *examples = mf_grow(&(mf_allocator){0}, dataset->examples, &dataset->capacity,
                                   dataset->count + 1, sizeof *examples);
    dataset->examples = examples ? examples : dataset->examples;
    double *inputs = examples
                         ? mf_grow(&(mf_allocator){0}, dataset->inputs, &dataset->input_capacity,
                                   dataset->count + 1, width * sizeof *inputs)
                         : NULL;
    if (!inputs)
        return false;
    dataset->inputs = inputs;
    for (uint32_t i = 0; dataset->input_capacity != before && i < dataset->count; i++)
        examples[i].inputs = inputs + i * width;
    return true;
}

mf_status mf_dataset_append(mf_dataset *dataset, const double *inputs, mf_emotion label,
                            uint32_t row, mf_error *error)
{
    mf_signature *signature = &dataset->signature;
    double values[MF_MAX_MODEL_INPUTS]; /* a copy, since `inputs` may be in the block that moves */
    uint32_t count = signature->input_count;
    for (uint32_t i = 0; i < count; i++)
        values[i] = inputs[i] + 0; /* "-0" is the same value as "0" */
    if (!make_room(dataset))
        return MF_FAIL_MEMORY(error);
    double *kept = dataset->inputs + (size_t)dataset->count * signature->input_count;
    mf_example example = {.label = label, .row = row, .inputs = kept};
    for (uint32_t i = 0; i < count; i++) {
        kept[i] = values[i];
        signature->low[i] = dataset->count > 0 ? fmin(signature->low[i], kept[i]) : kept[i];
        signature->high[i] = dataset->count > 0 ? fmax(signature->high[i], kept[i]) : kept[i];
    }
    if (dataset->is_plain)
        memcpy(example.scores, kept, sizeof example.scores);
    dataset->examples[dataset->count++] = example;
    return MF_OK;
}

static bool is_score(const mf_dataset *dataset, uint32_t input)
{
    return dataset->is_plain || mf_names_score(dataset->signature.inputs[input]);
}

bool mf_allows_input(const mf_dataset *dataset, uint32_t input, double value)
{
    return (value >= 0 && value <= 100) ||
           (fabs(value) <= (double)MF_MAX_INPUT_VALUE && !is_score(dataset, input));
}

const char *mf_input_choices(const mf_dataset *dataset, uint32_t input)
{
    return is_score(dataset, input) ? "a number from 0 to 100" : "a number from -1e15 to 1e15";
}

mf_status mf_dataset_add(mf_dataset *dataset, const double *inputs, mf_emotion label,
                         mf_error *error)
{
    MF_REQUIRE(dataset, error);
    MF_REQUIRE(inputs, error);
    if ((uint32_t)label > dataset->signature.class_count)
        return MF_FAIL(error, MF_ERROR_INVALID, "label is %d; it must be a class or MF_NO_LABEL",
                       (int)label);
    if (dataset->signature.input_count == 0)
        return MF_FAIL(error, MF_ERROR_INVALID, "the dataset's signature names no inputs");
    for (uint32_t i = 0; i < dataset->signature.input_count; i++)
        if (!mf_allows_input(dataset, i, inputs[i]))
            return MF_FAIL(error, MF_ERROR_INVALID, "%s[%u] is %g; it must be %s",
                           dataset->is_plain ? "scores" : "inputs", i, inputs[i],
                           mf_input_choices(dataset, i));
    return mf_dataset_append(dataset, inputs, label, dataset->count + 1, error);
}

uint32_t mf_dataset_count(const mf_dataset *dataset)
{
    return dataset ? dataset->count : 0;
}

const mf_example *mf_dataset_at(const mf_dataset *dataset, uint32_t index)
{
    return index < mf_dataset_count(dataset) ? &dataset->examples[index] : NULL;
}

mf_status mf_destroy_on_failure(mf_dataset **dataset, mf_status status)
{
    if (status != MF_OK) {
        mf_dataset_destroy(*dataset);
        *dataset = NULL;
    }
    return status;
}

/* Rows are numbered from 2, as they would be under the header of a CSV file. */
mf_example mf_pattern_example(uint32_t pattern)
{
    float s[MF_SCORE_COUNT];
    mf_pattern_scores(pattern, s);
    return (mf_example){{(double)s[0], (double)s[1], (double)s[2], (double)s[3]},
                        mf_strongest_emotion(s),
                        .row = pattern + 2};
}

mf_status mf_dataset_of_patterns(mf_dataset **dataset, mf_error *error)
{
    MF_TRY(mf_dataset_create(dataset, error));
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        mf_example example = mf_pattern_example(pattern);
        MF_TRY(
            mf_destroy_on_failure(dataset, mf_dataset_append(*dataset, example.scores,
                                                             example.label, example.row, error)));
    }
    return MF_OK;
}

static mf_status read_text(mf_table_reader *reader, mf_text *text)
{
    if (mf_is_arff(text->bytes))
        MF_TRY(mf_read_arff(reader, text));
    else if (mf_is_libsvm(reader, text->bytes))
        MF_TRY(mf_read_libsvm(reader, text));
    else
        MF_TRY(mf_read_delimited(reader, text));
    if (reader->dataset->count == 0)
        return MF_FAIL(reader->error, MF_ERROR_INVALID, "the table has a header but no rows");
    MF_TRY(mf_check_numbering(reader));
    MF_TRY(mf_check_digit_groups(reader));
    bool failed = reader->dataset->warnings.failed || reader->dataset->ignored_columns.failed;
    return failed ? MF_FAIL_MEMORY(reader->error) : MF_OK;
}

mf_status mf_dataset_parse_as(const char *text, size_t size, const char *name,
                              const mf_signature *signature, mf_label_need labels,
                              mf_dataset **dataset, mf_error *error)
{
    MF_REQUIRE(text, error);
    MF_REQUIRE(name, error);
    if ((unsigned)labels > MF_LABELS_FROM_ONE)
        return MF_FAIL(error, MF_ERROR_INVALID, "labels is %d; it must be an mf_label_need",
                       (int)labels);
    MF_TRY(mf_dataset_create_as(signature, dataset, error));
    mf_c_locale locale = mf_c_locale_enter();
    mf_text decoded;
    mf_status status = mf_decode_text(text, size, MF_MAX_DATA_SIZE, &decoded, error);
    if (status == MF_OK)
        status = read_text(&(mf_table_reader){*dataset, labels, error,
                                              .takes_any_class = signature->class_count == 0},
                           &decoded);
    mf_text_free(&decoded);
    mf_c_locale_leave(locale);
    return mf_destroy_on_failure(dataset, mf_prefix_failure(status, name, error));
}

mf_status mf_dataset_read_as(const char *path, const mf_signature *signature, mf_label_need labels,
                             mf_dataset **dataset, mf_error *error)
{
    MF_REQUIRE(dataset, error);
    *dataset = NULL;
    MF_REQUIRE(path, error);
    mf_text bytes;
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    mf_status status = mf_dataset_parse_as(bytes.bytes, bytes.size, mf_input_name(path), signature,
                                           labels, dataset, error);
    mf_text_free(&bytes);
    return status;
}

mf_status mf_dataset_parse(const char *text, size_t size, const char *name, mf_label_need labels,
                           mf_dataset **dataset, mf_error *error)
{
    mf_signature plain;
    MF_TRY(mf_signature_parse(NULL, NULL, &plain, error));
    return mf_dataset_parse_as(text, size, name, &plain, labels, dataset, error);
}

mf_status mf_dataset_read(const char *path, mf_label_need labels, mf_dataset **dataset,
                          mf_error *error)
{
    mf_signature plain;
    MF_TRY(mf_signature_parse(NULL, NULL, &plain, error));
    return mf_dataset_read_as(path, &plain, labels, dataset, error);
}
