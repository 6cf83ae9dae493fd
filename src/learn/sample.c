/* Counts and weights the classes of a dataset, and draws stratified samples from it. */
#include "base/numbers.h"
#include "base/random.h"
#include "learn/dataset.h"

#include <math.h>

/* A class keeps at least 1 / RARE_PART of the sample's size, if it has that many rows. */
#define RARE_PART 20U

mf_class_counts mf_count_classes(const mf_dataset *dataset)
{
    mf_class_counts counts = {.total = mf_dataset_count(dataset)};
    for (uint32_t i = 0; i < counts.total; i++)
        counts.rows[mf_dataset_at(dataset, i)->label]++;
    for (mf_emotion label = MF_ANGER; label <= MF_MAX_CLASSES; label++)
        counts.classes += counts.rows[label] > 0;
    return counts;
}

double mf_class_weight(const mf_class_counts *counts, mf_emotion label, double balance)
{
    return pow((double)counts->total / counts->classes / counts->rows[label], balance);
}

/* Selection sampling (Knuth's Algorithm S) within each class. */
mf_status mf_dataset_sample(const mf_dataset *dataset, uint32_t limit, uint64_t seed,
                            mf_dataset **sample, mf_error *error)
{
    mf_class_counts left = mf_count_classes(dataset);
    uint32_t wanted[MF_MAX_CLASSES + 1];
    for (size_t label = 0; label < MF_COUNT_OF(wanted); label++) {
        uint64_t share = (uint64_t)left.rows[label] * limit / mf_max_u32(left.total, limit);
        wanted[label] = mf_max_u32((uint32_t)share, limit / RARE_PART + 1);
    }
    MF_TRY(mf_dataset_create_as(&dataset->signature, sample, error));
    uint64_t key = mf_random_key(seed, 1, MF_RANDOM_FOLDS);
    for (uint32_t i = 0; i < left.total; i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        if (mf_random_below(mf_mix(key, i), left.rows[example->label]--) >= wanted[example->label])
            continue;
        wanted[example->label]--;
        MF_TRY(
            mf_destroy_on_failure(sample, mf_dataset_append(*sample, example->inputs,
                                                            example->label, example->row, error)));
    }
    return MF_OK;
}
