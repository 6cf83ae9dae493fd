/* Warnings about a table. A warning is put together in an mf_error, which bounds its length. */
#include "base/error.h"
#include "learn/twins.h"
#include "moodflock/validation.h"

#include <stdlib.h>

#define FEW_ROWS 50U
#define FEW_OF_A_CLASS 5U
#define MAX_LISTED 10U

typedef struct reviewer {
    const mf_dataset *dataset;
    mf_warning_fn *warn;
    void *context;
} reviewer;

static void count_labels(const mf_dataset *dataset, uint32_t counts[MF_CLASS_COUNT + 1])
{
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++)
        counts[mf_dataset_at(dataset, i)->label]++;
}

mf_emotion mf_dataset_commonest(const mf_dataset *dataset, uint32_t *rows)
{
    uint32_t counts[MF_CLASS_COUNT + 1] = {0};
    count_labels(dataset, counts);
    mf_emotion commonest = MF_ANGER;
    for (mf_emotion label = MF_ANGER; label <= MF_UNDETERMINED; label++)
        if (counts[label] > counts[commonest])
            commonest = label;
    if (rows)
        *rows = counts[commonest];
    return commonest;
}

static void review_size_and_scale(const reviewer *r)
{
    mf_error note;
    uint32_t count = mf_dataset_count(r->dataset);
    if (count < FEW_ROWS) {
        mf_error_write(&note, MF_OK, "%u rows are few to learn from; 100 to 200 do much better",
                       count);
        r->warn(note.message, r->context);
    }
    double highest = 0;
    for (uint32_t i = 0; i < count * MF_SCORE_COUNT; i++) {
        double score = mf_dataset_at(r->dataset, i / MF_SCORE_COUNT)->scores[i % MF_SCORE_COUNT];
        highest = score > highest ? score : highest;
    }
    if (highest <= 10) {
        mf_error_write(&note, MF_OK, "no score is above %g, but a flock's run from 0 to 100",
                       highest);
        r->warn(note.message, r->context);
    }
}

static void review_classes(const reviewer *r)
{
    uint32_t counts[MF_CLASS_COUNT + 1] = {0};
    count_labels(r->dataset, counts);
    for (mf_emotion label = MF_ANGER; label <= MF_UNDETERMINED; label++) {
        mf_error note;
        const char *name = mf_emotion_name(label);
        if (counts[label] >= FEW_OF_A_CLASS)
            continue;
        if (counts[label] == 0)
            mf_error_write(&note, MF_OK, "no row is labeled %s, so a model will not answer it",
                           name);
        else
            mf_error_write(&note, MF_OK, "%s is hard to learn from only row%s", name,
                           counts[label] > 1 ? "s" : "");
        for (uint32_t i = 0, listed = 0; listed < counts[label]; i++)
            if (mf_dataset_at(r->dataset, i)->label == label)
                mf_error_append(&note, "%s %u", listed++ ? "," : "",
                                mf_dataset_at(r->dataset, i)->row);
        r->warn(note.message, r->context);
    }
}

/* Names the first twin with each label. Returns whether there is more than one label. */
static bool describe_twins(const mf_example *const *twins, uint32_t count, mf_error *note)
{
    const double *s = twins[0]->scores;
    bool named[MF_CLASS_COUNT + 1] = {false};
    uint32_t labels = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (named[twins[i]->label])
            continue;
        named[twins[i]->label] = true;
        if (++labels == 2)
            mf_error_write(note, MF_OK, "the scores %g, %g, %g, %g are %s in row %u", s[0], s[1],
                           s[2], s[3], mf_emotion_name(twins[0]->label), twins[0]->row);
        if (labels >= 2)
            mf_error_append(note, " but %s in row %u", mf_emotion_name(twins[i]->label),
                            twins[i]->row);
    }
    return labels > 1;
}

static void review_contradictions(const reviewer *r, const mf_example *const *sorted)
{
    mf_error note;
    uint32_t count = mf_dataset_count(r->dataset);
    uint32_t found = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        end = mf_end_of_twins(sorted, count, first);
        if (describe_twins(sorted + first, end - first, &note) && ++found <= MAX_LISTED) {
            mf_error_prefix(&note, "rows contradict each other: ");
            r->warn(note.message, r->context);
        }
    }
    if (found > MAX_LISTED) {
        mf_error_write(&note, MF_OK, "%u more sets of rows contradict each other",
                       found - MAX_LISTED);
        r->warn(note.message, r->context);
    }
}

mf_status mf_dataset_review(const mf_dataset *dataset, mf_warning_fn *warn, void *context,
                            mf_error *error)
{
    MF_REQUIRE(dataset, error);
    MF_REQUIRE(warn, error);
    const mf_example **sorted = mf_sort_by_scores(dataset);
    if (!sorted)
        return MF_FAIL_MEMORY(error);
    reviewer r = {dataset, warn, context};
    review_size_and_scale(&r);
    review_classes(&r);
    review_contradictions(&r, sorted);
    free(sorted);
    return MF_OK;
}
