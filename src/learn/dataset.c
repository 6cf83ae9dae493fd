/* Creates datasets, and reads one from a file with the reader for its format. */
#include "base/memory.h"
#include "learn/rows.h"
#include "support/c_locale.h"
#include "support/input.h"

#include <stdlib.h>

mf_status mf_dataset_create(mf_dataset **dataset, mf_error *error)
{
    MF_REQUIRE(dataset, error);
    *dataset = calloc(1, sizeof **dataset);
    return *dataset ? MF_OK : MF_FAIL_MEMORY(error);
}

void mf_dataset_destroy(mf_dataset *dataset)
{
    if (!dataset)
        return;
    mf_text_free(&dataset->warnings);
    mf_text_free(&dataset->ignored_columns);
    free(dataset->examples);
    free(dataset);
}

mf_status mf_dataset_append(mf_dataset *dataset, mf_example example, mf_error *error)
{
    mf_example *examples = mf_grow(&(mf_allocator){0}, dataset->examples, &dataset->capacity,
                                   dataset->count + 1, sizeof example);
    if (!examples)
        return MF_FAIL_MEMORY(error);
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        example.scores[s] += 0; /* "-0" is the same score as "0" */
    examples[dataset->count++] = example;
    dataset->examples = examples;
    return MF_OK;
}

mf_status mf_dataset_add(mf_dataset *dataset, const double scores[MF_SCORE_COUNT], mf_emotion label,
                         mf_error *error)
{
    MF_REQUIRE(dataset, error);
    MF_REQUIRE(scores, error);
    if (!mf_emotion_name(label))
        return MF_FAIL(error, MF_ERROR_INVALID, "label is %d; it must be a class or MF_NO_LABEL",
                       (int)label);
    mf_example example = {.label = label, .row = dataset->count + 1};
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        if (!(scores[s] >= 0 && scores[s] <= 100))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "scores[%u] is %g; it must be a number from 0 to 100", s, scores[s]);
        example.scores[s] = scores[s];
    }
    return mf_dataset_append(dataset, example, error);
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
                        pattern + 2};
}

mf_status mf_dataset_of_patterns(mf_dataset **dataset, mf_error *error)
{
    MF_TRY(mf_dataset_create(dataset, error));
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++)
        MF_TRY(mf_destroy_on_failure(
            dataset, mf_dataset_append(*dataset, mf_pattern_example(pattern), error)));
    return MF_OK;
}

static mf_status read_text(mf_table_reader *reader, mf_text *text)
{
    if (mf_is_arff(text->bytes))
        MF_TRY(mf_read_arff(reader, text));
    else if (mf_is_libsvm(text->bytes))
        MF_TRY(mf_read_libsvm(reader, text));
    else
        MF_TRY(mf_read_delimited(reader, text));
    if (reader->dataset->count == 0)
        return MF_FAIL(reader->error, MF_ERROR_INVALID, "the table has a header but no rows");
    MF_TRY(mf_check_numbering(reader));
    bool failed = reader->dataset->warnings.failed || reader->dataset->ignored_columns.failed;
    return failed ? MF_FAIL_MEMORY(reader->error) : MF_OK;
}

mf_status mf_dataset_parse(const char *text, size_t size, const char *name, mf_label_need labels,
                           mf_dataset **dataset, mf_error *error)
{
    MF_REQUIRE(text, error);
    MF_REQUIRE(name, error);
    if ((unsigned)labels > MF_LABELS_FROM_ONE)
        return MF_FAIL(error, MF_ERROR_INVALID, "labels is %d; it must be an mf_label_need",
                       (int)labels);
    MF_TRY(mf_dataset_create(dataset, error));
    mf_c_locale locale = mf_c_locale_enter();
    mf_text decoded;
    mf_status status = mf_decode_text(text, size, MF_MAX_DATA_SIZE, &decoded, error);
    if (status == MF_OK)
        status = read_text(&(mf_table_reader){*dataset, labels, .error = error}, &decoded);
    mf_text_free(&decoded);
    mf_c_locale_leave(locale);
    return mf_destroy_on_failure(dataset, mf_prefix_failure(status, name, error));
}

mf_status mf_dataset_read(const char *path, mf_label_need labels, mf_dataset **dataset,
                          mf_error *error)
{
    MF_REQUIRE(dataset, error);
    *dataset = NULL;
    MF_REQUIRE(path, error);
    mf_text bytes;
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    mf_status status =
        mf_dataset_parse(bytes.bytes, bytes.size, mf_input_name(path), labels, dataset, error);
    mf_text_free(&bytes);
    return status;
}
