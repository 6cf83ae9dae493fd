/* The inner loop of a classifier, with one support vector or hidden neuron in each lane. It is
 * plain C in doubles, which each build vectorizes for its own instruction set. */
#include "simd/lanes.h"

#define EACH_UNIT(u) for (size_t(u) = 0; (u) < MF_UNIT_BLOCK; (u)++)

static void respond_by_distance(const mf_units_job *job, const double *restrict block,
                                const double *restrict inputs, double *restrict response)
{
    EACH_UNIT (u)
        response[u] = 0;
    for (size_t i = 0; i < job->input_count; i++, block += MF_UNIT_BLOCK)
        EACH_UNIT (u)
            response[u] += (block[u] - inputs[i]) * (block[u] - inputs[i]);
    EACH_UNIT (u)
        response[u] = mf_exp(-job->gamma * response[u]);
}

static void respond_by_product(const mf_units_job *job, const double *restrict block,
                               const double *restrict inputs, double *restrict response)
{
    double product[MF_UNIT_BLOCK] = {0};
    for (size_t i = 0; i < job->input_count; i++, block += MF_UNIT_BLOCK)
        EACH_UNIT (u)
            product[u] += block[u] * inputs[i];
    if (job->activation == MF_LOGISTIC) {
        EACH_UNIT (u)
            response[u] = 1 / (1 + mf_exp(-product[u]));
    } else if (job->activation == MF_TANH) {
        EACH_UNIT (u)
            response[u] = 1 - 2 / (1 + mf_exp(2 * (job->gamma * product[u] + job->offset)));
    } else {
        EACH_UNIT (u)
            response[u] = 1;
        for (uint32_t power = 0; power < job->degree; power++)
            EACH_UNIT (u)
                response[u] *= job->gamma * product[u] + job->offset;
    }
}

void MF_KERNEL(mf_sum_units)(const mf_units_job *job, const double *inputs, double *sums)
{
    double partial[MF_MAX_CLASSES][MF_UNIT_BLOCK];
    memset(partial, 0, job->weight_count * sizeof *partial);
    const double *row = job->blocks;
    for (uint32_t block = 0; block < job->block_count; block++) {
        double response[MF_UNIT_BLOCK];
        if (job->activation == MF_RADIAL)
            respond_by_distance(job, row, inputs, response);
        else
            respond_by_product(job, row, inputs, response);
        row += (size_t)job->input_count * MF_UNIT_BLOCK;
        for (size_t w = 0; w < job->weight_count; w++, row += MF_UNIT_BLOCK)
            EACH_UNIT (u)
                partial[w][u] += row[u] * response[u];
    }
    for (size_t w = 0; w < job->weight_count; w++) {
        sums[w] = 0;
        for (size_t u = 0; u < MF_UNIT_BLOCK; u += 4)
            sums[w] +=
                (partial[w][u] + partial[w][u + 1]) + (partial[w][u + 2] + partial[w][u + 3]);
    }
}
