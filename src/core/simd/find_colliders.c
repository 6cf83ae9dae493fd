/* Filters the candidates of a batch of solid bodies down to possible colliders. It errs on the side
 * of listing, so that a body which is left out could not have changed a step. */
#include "simd/lanes.h"

/* Covers the rounding of floats here, against doubles in what follows. */
#define TOLERANCE 1.01F

#define MAX_HITS 128U

/* The candidates that matter to some lane. About one in four does, unpredictably, so they are
 * appended without a branch. */
typedef struct hits {
    uint32_t count;
    uint32_t other[MAX_HITS], lanes[MAX_HITS];
} hits;

typedef struct bodies {
    vec2xN position, step;
    f32xN touch, close, range_squared, width_squared;
} bodies;

MF_ALWAYS_INLINE void filter(const mf_collider_job *job, const bodies *me, mf_range span,
                             bool wraps, hits *found)
{
    size_t count = found->count;
    for (size_t other = span.begin; other < span.end; other++) {
        vec2xN offset = offset_to(job->extent, job->position, me->position, other, wraps);
        f32xN squared = dot(offset, offset);
        float claim = 2 * TOLERANCE *
                      (fabsf(job->yield_requests.x[other]) + fabsf(job->yield_requests.y[other]));
        f32xN close = maximum(me->close, me->touch + claim);
        vec2xN closing = {me->step.x - job->wanted.x[other], me->step.y - job->wanted.y[other]};
        f32xN miss = cross(closing, offset);
        mask collides =
            mask_and(less(splat(0), minimum(dot(me->step, offset), dot(closing, offset))),
                     less(miss * miss, me->width_squared * dot(closing, closing)));
        uint32_t lanes = move_mask(mask_and(less(squared, me->range_squared),
                                            mask_or(less(squared, close * close), collides)));
        found->other[count] = (uint32_t)other;
        found->lanes[count] = lanes;
        count += lanes != 0;
    }
    found->count = (uint32_t)count;
}

static void distribute(mf_collider_job *job, hits *found)
{
    for (uint32_t lane = 0; lane < job->batch.end - job->batch.begin; lane++) {
        uint32_t count = job->counts[lane];
        for (uint32_t h = 0; h < found->count; h++) {
            job->others[lane][mf_min_u32(count, MF_MAX_COLLIDERS)] = found->other[h];
            count += found->lanes[h] >> lane & (found->other[h] != job->batch.begin + lane);
        }
        job->counts[lane] = count;
    }
    found->count = 0;
}

void MF_KERNEL(mf_find_colliders)(mf_collider_job *job)
{
    f32xN touch = TOLERANCE * load(job->touch);
    f32xN range = TOLERANCE * load(job->range);
    bodies me = {.position = load_vec2(job->position, job->batch.begin),
                 .step = load_vec2(job->wanted, job->batch.begin),
                 .touch = touch,
                 .close = TOLERANCE * load(job->close),
                 .range_squared = range * range,
                 .width_squared = job->passing * touch * job->passing * touch};
    memset(job->counts, 0, sizeof job->counts);
    hits found;
    found.count = 0;
    for (uint32_t s = 0; s < job->candidates.count; s++) {
        for (mf_range rest = job->candidates.spans[s]; rest.begin < rest.end;) {
            if (found.count > MAX_HITS / 2)
                distribute(job, &found);
            mf_range part = {rest.begin, mf_min_u32(rest.end, rest.begin + MAX_HITS - found.count)};
            if (job->extent.wraps && job->candidates.across >> s & 1)
                filter(job, &me, part, true, &found);
            else
                filter(job, &me, part, false, &found);
            rest.begin = part.end;
        }
    }
    distribute(job, &found);
}
