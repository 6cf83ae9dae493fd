/* The files of a model with inputs or classes of its own. docs/learning.md has their formats. */
#include "learn/learner.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define FORMAT "1"
#define NUMBERS_IN_A_LINE 4U

/* If the next line begins with `key`, takes it and returns the rest of it. */
static char *take_entry(char **cursor, const char *key)
{
    *cursor += strspn(*cursor, " \t\n");
    if (strncmp(*cursor, key, strlen(key)) != 0 || (*cursor)[strlen(key)] != ' ')
        return NULL;
    char *line = mf_take_line(cursor) + strlen(key);
    for (size_t length = strlen(line); length > 0 && strchr(" \t", line[length - 1]);)
        line[--length] = '\0';
    return line;
}

static mf_status bad_entry(const char *key, mf_error *error)
{
    return MF_FAIL(error, MF_ERROR_INVALID, "its header has a bad or missing line \"%s\"", key);
}

static mf_status read_signature(char **cursor, mf_signature *signature, mf_error *error)
{
    for (char *line = NULL; (line = take_entry(cursor, "input"));) {
        double low = 0;
        double high = 0;
        if (!mf_parse_number(mf_take_word(&line), &low) ||
            !mf_parse_number(mf_take_word(&line), &high) || low > high ||
            low < (double)-MF_MAX_INPUT_VALUE || high > (double)MF_MAX_INPUT_VALUE)
            return bad_entry("input", error);
        MF_TRY(mf_add_input_name(signature, line + strspn(line, " \t"), error));
        signature->low[signature->input_count - 1] = low;
        signature->high[signature->input_count - 1] = high;
    }
    for (char *line = NULL; (line = take_entry(cursor, "class"));)
        MF_TRY(mf_add_class_name(signature, line + strspn(line, " \t"), error));
    if (signature->input_count == 0 || signature->class_count < 2 ||
        mf_signature_is_plain(signature))
        return bad_entry(signature->input_count == 0 ? "input" : "class", error);
    return MF_OK;
}

static mf_status read_example(char *line, mf_dataset *examples, mf_error *error)
{
    double inputs[MF_MAX_MODEL_INPUTS];
    uint32_t label = 0;
    bool is_valid = mf_parse_count(mf_take_word(&line), &label) && label > 0 &&
                    label <= examples->signature.class_count;
    for (uint32_t i = 0; i < examples->signature.input_count; i++)
        is_valid = is_valid && mf_parse_number(mf_take_word(&line), &inputs[i]);
    return is_valid && !mf_take_word(&line)
               ? mf_dataset_add(examples, inputs, (mf_emotion)label, error)
               : bad_entry("example", error);
}

mf_status mf_read_model_header(char **cursor, mf_dataset **examples, mf_error *error)
{
    char *line = take_entry(cursor, MF_MODEL_MAGIC);
    const char *format = line ? mf_take_word(&line) : NULL;
    if (!format)
        return MF_FAIL(error, MF_ERROR_INVALID, "truncated: its first line has no format");
    if (strcmp(format, FORMAT) != 0)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "line 1: this version reads models of format " FORMAT " only");
    char checksum[24];
    (void)snprintf(checksum, sizeof checksum, "%016" PRIx64,
                   mf_text_checksum(*cursor, strlen(*cursor)));
    const char *stored = mf_take_word(&line);
    if (!stored || strcmp(stored, checksum) != 0)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the checksum in line 1 is missing or wrong; the file is truncated or was "
                       "edited, so fit the model again");
    mf_signature signature = {0};
    MF_TRY(read_signature(cursor, &signature, error));
    MF_TRY(mf_dataset_create_as(&signature, examples, error));
    while ((line = take_entry(cursor, "example")))
        MF_TRY(read_example(line, *examples, error));
    (*examples)->signature = signature; /* the ranges are of all the rows, and not of this sample */
    return MF_OK;
}

void mf_format_model(const mf_dataset *examples, const mf_text *body, mf_text *file)
{
    const mf_signature *signature = &examples->signature;
    mf_text rest = {0};
    for (uint32_t i = 0; i < signature->input_count; i++)
        mf_text_print(&rest, "input %.17g %.17g %s\n", signature->low[i], signature->high[i],
                      signature->inputs[i]);
    for (uint32_t c = 0; c < signature->class_count; c++)
        mf_text_print(&rest, "class %s\n", signature->classes[c]);
    for (uint32_t e = 0; e < examples->count; e++) {
        mf_text_print(&rest, "example %d", (int)examples->examples[e].label);
        for (uint32_t i = 0; i < signature->input_count; i++)
            mf_text_print(&rest, " %.15g", examples->examples[e].inputs[i]);
        mf_text_print(&rest, "\n");
    }
    mf_text_append(&rest, body->bytes, body->size);
    mf_text_print(file, MF_MODEL_MAGIC " " FORMAT " %016" PRIx64 "\n",
                  mf_text_checksum(rest.bytes, rest.size));
    mf_text_append(file, rest.bytes, rest.size);
    file->failed |= rest.failed;
    mf_text_free(&rest);
}

void mf_put_number(mf_text *numbers, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    size_t index = numbers->size / sizeof "0123456789abcdef";
    mf_text_print(numbers, "%016" PRIx64 "%c", bits, (index + 1) % NUMBERS_IN_A_LINE ? ' ' : '\n');
}

static void put_examples(const mf_dataset *examples, mf_text *numbers)
{
    const mf_signature *signature = &examples->signature;
    for (uint32_t i = 0; i < signature->input_count; i++) {
        mf_put_number(numbers, signature->low[i]);
        mf_put_number(numbers, signature->high[i]);
    }
    mf_put_number(numbers, examples->count);
    for (uint32_t e = 0; e < examples->count; e++) {
        for (uint32_t i = 0; i < signature->input_count; i++)
            mf_put_number(numbers, examples->examples[e].inputs[i]);
        mf_put_number(numbers, examples->examples[e].label - 1);
    }
}

mf_status mf_bake_classifier(const mf_dataset *examples, const mf_learner *learner, void *loaded,
                             mf_classifier **classifier, mf_error *error)
{
    const mf_signature *signature = &examples->signature;
    mf_text numbers = {0};
    put_examples(examples, &numbers);
    mf_status status = learner->bake(loaded, &numbers, error);

    mf_text text = {0};
    mf_text_print(&text, MF_CLASSIFIER_MAGIC " 1\n");
    for (uint32_t i = 0; i < signature->input_count; i++)
        mf_text_print(&text, "input %s\n", signature->inputs[i]);
    for (uint32_t c = 0; c < signature->class_count; c++)
        mf_text_print(&text, "class %s\n", signature->classes[c]);
    mf_text_print(&text, "numbers\n");
    mf_text_append(&text, numbers.bytes, numbers.size - (numbers.size > 0));
    mf_text_print(&text, "\nchecksum %016" PRIx64 "\n", mf_text_checksum(text.bytes, text.size));
    if (status == MF_OK)
        status = text.failed || numbers.failed
                     ? MF_FAIL_MEMORY(error)
                     : mf_classifier_decode(text.bytes, text.size, classifier, error);
    mf_text_free(&numbers);
    mf_text_free(&text);
    return status;
}
