/* Chooses the planes through the space of inputs on which the report draws a model's answers. */
#include "train/cross_validation.h"

#include "base/names.h"

#include <stdlib.h>
#include <string.h>

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static mf_status find_medians(const cross_validation *cv, double *medians, mf_error *error)
{
    uint32_t rows = mf_dataset_count(cv->dataset);
    double *column = calloc(rows, sizeof *column);
    if (!column)
        return MF_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < cv->signature->input_count; i++) {
        for (uint32_t row = 0; row < rows; row++)
            column[row] = mf_dataset_at(cv->dataset, row)->inputs[i];
        qsort(column, rows, sizeof *column, compare_doubles);
        medians[i] = column[rows / 2];
    }
    free(column);
    return MF_OK;
}

static mf_status find_input(const mf_signature *signature, const char *name, uint32_t *index,
                            mf_error *error)
{
    for (*index = 0; *index < signature->input_count; ++*index)
        if (mf_is_same_name(signature->inputs[*index], name))
            return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID, "--map names %s, which is not one of the inputs", name);
}

static mf_status find_pair(const mf_signature *signature, const char *pair, slice *found,
                           mf_error *error)
{
    mf_signature named;
    MF_TRY(mf_prefix_failure(mf_signature_parse(pair, NULL, &named, error), "--map", error));
    if (named.input_count != 2)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "--map is \"%s\"; it must be two inputs, as in health,anger", pair);
    MF_TRY(find_input(signature, named.inputs[0], &found->across, error));
    return find_input(signature, named.inputs[1], &found->up, error);
}

mf_status cv_plan_slices(cross_validation *cv, const char *pair, mf_error *error)
{
    static const slice of_patterns[] = {
        {2, 3, {30, 10, 0, 0}}, {0, 2, {0, 20, 0, 60}}, {0, 1, {0, 0, 10, 20}}};
    cv->signature = mf_dataset_signature(cv->dataset);
    cv->is_plain = mf_signature_is_plain(cv->signature);
    cv->has_maps = cv->table || pair;
    if (!cv->has_maps) {
        memcpy(cv->slices, of_patterns, sizeof of_patterns);
        cv->slice_count = MF_COUNT_OF(of_patterns);
        return MF_OK;
    }

    /* With only one input, the map has that on both axes. */
    slice next = {0};
    MF_TRY(find_medians(cv, next.inputs, error));
    if (pair)
        MF_TRY(find_pair(cv->signature, pair, &next, error));
    if (pair || cv->signature->input_count == 1) {
        cv->slices[cv->slice_count++] = next;
        return MF_OK;
    }
    for (next.up = 1; next.up < cv->signature->input_count; next.up++)
        for (next.across = 0; next.across < next.up && cv->slice_count < CV_MAX_MAPS; next.across++)
            cv->slices[cv->slice_count++] = next;
    return MF_OK;
}

void cv_axis(const cross_validation *cv, uint32_t input, double *low, double *high)
{
    *low = cv->is_plain ? 0 : cv->signature->low[input];
    *high = cv->is_plain ? 100 : cv->signature->high[input];
}
