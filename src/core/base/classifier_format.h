/* What the writer and the reader of a baked classifier share. docs/learning.md has the format. */
#ifndef MF_BASE_CLASSIFIER_FORMAT_H
#define MF_BASE_CLASSIFIER_FORMAT_H

#include "base/random.h"
#include "moodflock/classifier.h"

#define MF_CLASSIFIER_MAGIC "moodflock-classifier"

/* A unit is a support vector or a hidden neuron. Units are stored in blocks of this many, so that
 * every build of the kernel adds them up in one order. A unit whose weights are 0 fills a block. */
#define MF_UNIT_BLOCK 16U

/* How a unit responds to the inputs. These numbers are stored in files. */
typedef enum mf_activation {
    MF_RADIAL = 0,     /* e^(-gamma * squared distance) */
    MF_POLYNOMIAL = 1, /* (gamma * dot product + offset) to the power of a degree */
    MF_TANH = 2,       /* tanh(gamma * dot product + offset) */
    MF_LOGISTIC = 3    /* of a network: 1 / (1 + e^(-dot product)), with a last input of 1 */
} mf_activation;

/* Maps an input from the range that was taught onto 0 to 100, the range of a score. */
static inline double mf_scale_input(const mf_signature *signature, uint32_t input, double value)
{
    double low = signature->low[input];
    double high = signature->high[input];
    return !(value > low) || high <= low ? 0
           : value >= high               ? 100
                                         : 100 * (value - low) / (high - low);
}

/* White space is left out, so that a file keeps its checksum under any line ending. */
static inline uint64_t mf_text_checksum(const char *text, size_t size)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash =
            (unsigned char)text[i] > ' ' ? (hash ^ (unsigned char)text[i]) * 0x100000001b3U : hash;
    return mf_mix(hash, 0);
}

#endif
