/* Permutes columns. Agents move little in a tick, so most of a vector's values come from a window
 * twice as wide. One shuffle fetches those, and the few others are fetched one by one. */
#include "simd/lanes.h"

#define BLOCK 1024U

static void fetch(char *restrict to, const char *restrict from, const uint32_t *restrict order,
                  size_t place)
{
    memcpy(to + place * sizeof(float), from + order[place] * sizeof(float), sizeof(float));
}

#ifdef MF_SHUFFLES
typedef struct shuffle_plan {
    uint32_t windows[BLOCK / MF_LANES]; /* where each window begins */
    u32xN picks[BLOCK / MF_LANES];
    uint32_t outlier_count, outliers[BLOCK + 1];
} shuffle_plan;

static uint32_t median(uint32_t a, uint32_t b, uint32_t c)
{
    return mf_max_u32(mf_min_u32(a, b), mf_min_u32(mf_max_u32(a, b), c));
}

/* Returns how many vectors the block has. */
static uint32_t plan_shuffles(const mf_gather_job *job, mf_range block, shuffle_plan *r)
{
    uint32_t outliers = 0;
    uint32_t v = 0;
    for (uint32_t first = block.begin; first < block.end; v++, first += MF_LANES) {
        const uint32_t *order = job->order + first;
        uint32_t middle =
            median(order[MF_LANES / 2 - 2], order[MF_LANES / 2], order[MF_LANES / 2 + 2]);
        r->windows[v] = middle - mf_min_u32(middle, MF_LANES);
        r->picks[v] = load_u32(order) - r->windows[v];
        for (uint32_t out = move_mask(has_bits(r->picks[v], ~(2U * MF_LANES - 1))); out;
             out &= out - 1)
            r->outliers[outliers++] = first + (uint32_t)__builtin_ctz(out);
    }
    r->outlier_count = outliers;
    return v;
}

static void gather_block(const mf_gather_job *job, mf_range block)
{
    shuffle_plan r;
    size_t vectors = plan_shuffles(job, block, &r);
    for (uint32_t c = 0; c < job->count; c++) {
        const char *from = job->from[c];
        char *to = job->to[c];
        for (size_t v = 0; v < vectors; v++) {
            f32xN window[2];
            memcpy(&window[0], from + r.windows[v] * sizeof(float), sizeof(f32xN));
            memcpy(&window[1], from + r.windows[v] * sizeof(float) + sizeof(f32xN), sizeof(f32xN));
            f32xN picked = shuffle(window[0], window[1], r.picks[v]);
            memcpy(to + block.begin * sizeof(float) + v * sizeof picked, &picked, sizeof picked);
        }
        for (uint32_t s = 0; s < r.outlier_count; s++)
            fetch(to, from, job->order, r.outliers[s]);
    }
}
#else
static void gather_block(const mf_gather_job *job, mf_range block)
{
    const uint32_t *order = job->order;
    for (uint32_t c = 0; c < job->count; c++) {
        const char *from = job->from[c];
        char *to = job->to[c];
        for (size_t i = block.begin; i < block.end; i += 4) {
            uint32_t four[4];
            for (size_t n = 0; n < 4; n++)
                fetch((char *)four, from, order + i, n);
            memcpy(to + i * sizeof(float), four, sizeof four);
        }
    }
}
#endif

void MF_KERNEL(mf_gather)(const mf_gather_job *job, mf_range places)
{
    uint32_t whole = places.end - (places.end - places.begin) % MF_MAX_LANES;
    for (uint32_t first = places.begin; first < whole; first += BLOCK)
        gather_block(job, (mf_range){first, mf_min_u32(first + BLOCK, whole)});
    for (uint32_t c = 0; c < job->count; c++)
        for (uint32_t place = whole; place < places.end; place++)
            fetch(job->to[c], job->from[c], job->order, place);
}
