/* Warns about a dataset that will train badly: too small, on another scale, or contradictory. */
#include "learn/dataset.h"
#include "moodflock/validation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FEW_ROWS 50U
#define FEW_OF_A_CLASS 5U
#define MAX_LISTED 10U

/* After rounding to tens, scores up to this one have only three values: 0, 10 and 20. */
#define LOW_SCORE 20

typedef struct checker {
    const mf_dataset *dataset;
    mf_warning_fn *warn;
    void *context;
} checker;

mf_emotion mf_dataset_commonest(const mf_dataset *dataset, uint32_t *rows)
{
    mf_class_counts counts = mf_count_classes(dataset);
    mf_emotion commonest = MF_ANGER;
    for (mf_emotion label = MF_ANGER; label <= MF_MAX_CLASSES; label++)
        if (counts.rows[label] > counts.rows[commonest])
            commonest = label;
    if (rows)
        *rows = counts.rows[commonest];
    return commonest;
}

/* Formats a warning and passes it to the caller's function. */
#define WARN(c, ...)                                                                               \
    do {                                                                                           \
        mf_error warning;                                                                          \
        mf_error_write(&warning, MF_OK, __VA_ARGS__);                                              \
        (c)->warn(warning.message, (c)->context);                                                  \
    } while (0)

static void repeat_reader_warnings(const checker *c)
{
    const mf_dataset *dataset = c->dataset;
    for (const char *line = dataset->warnings.bytes; line && *line; line = strchr(line, '\n') + 1)
        WARN(c, "%.*s", (int)strcspn(line, "\n"), line);
    if (dataset->ignored_columns.size > 0)
        WARN(c, "a model sees only %s, so these columns are ignored: %s",
             dataset->is_plain ? "anger, distress, fear and joy unless --inputs names more"
                               : "the inputs that --inputs names",
             dataset->ignored_columns.bytes);
}

/* Warns if nine rows in ten are low, so that a few stray scores do not hide another scale. */
static void check_scale(const checker *c)
{
    uint32_t count = mf_dataset_count(c->dataset);
    uint32_t low_rows = 0;
    double highest = 0; /* in those rows */
    for (uint32_t i = 0; i < count; i++) {
        const double *s = mf_dataset_at(c->dataset, i)->scores;
        double top = fmax(fmax(s[0], s[1]), fmax(s[2], s[3]));
        if (top <= LOW_SCORE) {
            low_rows++;
            highest = fmax(highest, top);
        }
    }
    if (count > 0 && low_rows >= 0.9 * count)
        WARN(c,
             "the scores seem to be on another scale: no score is above %g in %u of the %u rows, "
             "but a flock's run from 0 to 100 and are rounded to tens, so multiply them to fit "
             "that range",
             highest, low_rows, count);
}

static void check_inputs(const checker *c)
{
    const mf_signature *signature = &c->dataset->signature;
    for (uint32_t i = 0; !c->dataset->is_plain && i < signature->input_count; i++)
        if (signature->low[i] == signature->high[i])
            WARN(c, "%s is %g in every row, so a model will take no notice of it",
                 signature->inputs[i], signature->low[i]);
}

static void check_classes(const checker *c)
{
    mf_class_counts counts = mf_count_classes(c->dataset);
    for (mf_emotion label = MF_ANGER; label <= c->dataset->signature.class_count; label++) {
        mf_error note;
        const char *name = mf_label_name(c->dataset, label);
        if (counts.rows[label] >= FEW_OF_A_CLASS)
            continue;
        if (counts.rows[label] == 0)
            mf_error_write(&note, MF_OK, "no row is labeled %s, so a model will not answer it",
                           name);
        else
            mf_error_write(&note, MF_OK, "%s is hard to learn from only row%s", name,
                           counts.rows[label] > 1 ? "s" : "");
        for (uint32_t i = 0, listed = 0; listed < counts.rows[label]; i++)
            if (mf_dataset_at(c->dataset, i)->label == label)
                mf_error_append(&note, "%s %u", listed++ ? "," : "",
                                mf_dataset_at(c->dataset, i)->row);
        c->warn(note.message, c->context);
    }
}

/* Describes the first row with each label among duplicates. Returns whether their labels differ. */
static bool describe_duplicates(const mf_dataset *dataset, const mf_example *const *rows,
                                uint32_t count, mf_error *note)
{
    bool named[MF_MAX_CLASSES + 1] = {false};
    uint32_t labels = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (named[rows[i]->label])
            continue;
        named[rows[i]->label] = true;
        if (++labels == 2) {
            mf_error_write(note, MF_OK, "the %s", dataset->is_plain ? "scores" : "inputs");
            for (uint32_t n = 0; n < dataset->signature.input_count; n++)
                mf_error_append(note, "%s %g", n > 0 ? "," : "", rows[0]->inputs[n]);
            mf_error_append(note, " are %s in row %u", mf_label_name(dataset, rows[0]->label),
                            rows[0]->row);
        }
        if (labels >= 2)
            mf_error_append(note, " but %s in row %u", mf_label_name(dataset, rows[i]->label),
                            rows[i]->row);
    }
    return labels > 1;
}

static void check_contradictions(const checker *c, const mf_duplicates *sets, uint32_t count)
{
    mf_error note;
    uint32_t found = 0;
    const mf_text *ignored = &c->dataset->ignored_columns;
    for (uint32_t i = 0; i < count; i++) {
        if (!describe_duplicates(c->dataset, sets[i].rows, sets[i].count, &note) ||
            ++found > MAX_LISTED)
            continue;
        if (ignored->size > 0)
            mf_error_append(&note, "; the ignored columns (%s) may tell them apart",
                            ignored->bytes);
        WARN(c, "rows contradict each other: %s", note.message);
    }
    if (found > MAX_LISTED)
        WARN(c, "%u more sets of rows contradict each other", found - MAX_LISTED);
}

mf_status mf_dataset_review(const mf_dataset *dataset, mf_warning_fn *warn, void *context,
                            mf_error *error)
{
    MF_REQUIRE(dataset, error);
    MF_REQUIRE(warn, error);
    uint32_t set_count = 0;
    mf_duplicates *sets = mf_find_duplicates(dataset, &set_count);
    if (!sets)
        return MF_FAIL_MEMORY(error);
    checker c = {dataset, warn, context};
    repeat_reader_warnings(&c);
    mf_class_counts counts = mf_count_classes(dataset);
    bool is_only_to_predict = counts.total > 0 && counts.classes == 0;
    if (dataset->is_plain && (!is_only_to_predict || counts.total >= FEW_ROWS))
        check_scale(&c);
    if (!is_only_to_predict) {
        if (counts.total < FEW_ROWS)
            WARN(&c, "%u rows are few to learn from; 100 to 200 do much better", counts.total);
        check_classes(&c);
        check_inputs(&c);
        check_contradictions(&c, sets, set_count);
    }
    free(sets);
    return MF_OK;
}
