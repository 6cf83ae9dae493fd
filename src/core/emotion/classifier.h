/* The inside of a classifier, and how a group asks one. */
#ifndef MF_EMOTION_CLASSIFIER_H
#define MF_EMOTION_CLASSIFIER_H

#include "agents/inputs.h"
#include "simd/kernels.h"

/* One allocation holds this, then the numbers, then the text of the file. Places in the numbers are
 * indices, so a copy is a memcpy. */
struct mf_classifier {
    size_t size;
    uint64_t checksum;
    mf_signature signature;
    uint32_t number_count, example_count;
    uint32_t examples, biases, blocks; /* where each part begins */
    mf_units_job units;                /* with no blocks */

    /* An SVM has a set of blocks for each class that it was taught. A network has one in all, and
     * an output for each such class. */
    uint32_t output_count;
    uint32_t classes[MF_MAX_CLASSES], block_counts[MF_MAX_CLASSES];
    double numbers[];
};

/* classifier_file.c: the same as mf_classifier_decode, with any allocator. */
mf_status mf_read_classifier(const mf_allocator *allocator, const char *text, size_t size,
                             mf_classifier **classifier, mf_error *error);

/* classifier.c: returns the index of a class. The float mode must be the library's. */
uint32_t mf_evaluate(const mf_classifier *classifier, const mf_kernels *kernels,
                     const double *inputs);

/* A classifier whose names have been looked up in a world. */
typedef struct mf_bound_classifier {
    mf_classifier *classifier;
    mf_input_source sources[MF_MAX_MODEL_INPUTS];
    mf_emotion answers[MF_MAX_CLASSES];
    uint32_t reads, gives; /* a bit for each score that is an input, and whose emotion is a class */
    bool gives_calm, looks_around;
} mf_bound_classifier;

/* Takes a group's classifier away, if it has one. */
void mf_drop_classifier(const mf_world *world, mf_group_id group);

void mf_serialize_classifiers(mf_archive *a, mf_world *world);

#endif
