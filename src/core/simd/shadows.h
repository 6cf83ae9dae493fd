/* Occlusion: what the obstacles near a batch of agents hide from each of them. A lane uses only the
 * occluders within its own view, so what it sees does not depend on who else is in the batch. */
#ifndef MF_SIMD_SHADOWS_H
#define MF_SIMD_SHADOWS_H

#include "simd/lanes.h"

#define MAX_SHADOWS 32U

/* The shadow of a segment. Its ends are relative to each agent, with `b` to the right of `a`. */
typedef struct wedge {
    vec2xN a, b;
    f32xN area; /* the cross product of the ends; infinite if it hides nothing */
} wedge;

typedef struct disc {
    vec2xN center;
    f32xN squared; /* the squared radius; 0 if it hides nothing */
    mask surrounds;
} disc;

typedef struct shadows {
    uint32_t wedge_count, disc_count;
    wedge wedges[MAX_SHADOWS];
    disc discs[MAX_SHADOWS];
} shadows;

typedef struct viewer_batch {
    vec2xN position;
    f32xN view;
    lane_params params;
    uint32_t count; /* the number of lanes in use */
} viewer_batch;

MF_ALWAYS_INLINE mask is_hidden_from(lane_params params, uint32_t layers)
{
    float hidden[MF_LANES];
    for (uint32_t lane = 0; lane < MF_LANES; lane++)
        hidden[lane] =
            params.table[params.archetypes[lane] & MF_ARCHETYPE_INDEX].layer & layers ? 1 : 0;
    return less(splat(0), load(hidden));
}

static inline void cast_shadow(const viewer_batch *batch, const mf_occluder *occluder,
                               shadows *cast)
{
    vec2xN a = {occluder->a.x - batch->position.x, occluder->a.y - batch->position.y};
    vec2xN b = {occluder->b.x - batch->position.x, occluder->b.y - batch->position.y};
    f32xN gap = maximum(maximum(minimum(a.x, b.x), -maximum(a.x, b.x)),
                        maximum(minimum(a.y, b.y), -maximum(a.y, b.y)));
    mask counts = less(gap - occluder->radius, batch->view);
    if (!any(counts))
        return;
    counts = mask_and(counts, is_hidden_from(batch->params, occluder->hides));
    if (occluder->radius > 0) {
        f32xN squared = mask_zero(counts, splat(occluder->radius * occluder->radius));
        cast->discs[cast->disc_count++] = (disc){a, squared, less(dot(a, a), squared)};
        return;
    }
    f32xN area = cross(a, b);
    mask is_turned = less(area, splat(0));
    counts = mask_and(counts, less(splat(0), absolute(area)));
    cast->wedges[cast->wedge_count++] =
        (wedge){select_vec2(is_turned, b, a), select_vec2(is_turned, a, b),
                select_f32(counts, absolute(area), splat(INFINITY))};
}

/* Returns false if there are too many occluders. */
static inline bool cast_shadows(const mf_obstacle_set *obstacles, const viewer_batch *batch,
                                shadows *cast)
{
    float x[MF_LANES];
    float y[MF_LANES];
    float view[MF_LANES];
    store(x, batch->position.x);
    store(y, batch->position.y);
    store(view, batch->view);
    mf_box box = {{x[0], y[0]}, {x[0], y[0]}};
    float farthest = view[0];
    for (uint32_t lane = 1; lane < mf_min_u32(batch->count, MF_LANES); lane++) {
        box = mf_box_around(box, (mf_vec2){x[lane], y[lane]});
        farthest = mf_max(farthest, view[lane]);
    }
    double reach = 1.001 * (double)farthest + 16 * mf_margin(obstacles->extent);
    mf_occluder occluders[MAX_SHADOWS];
    uint32_t count = mf_gather_occluders(
        obstacles, mf_mul_add(mf_to_double(box.low), (mf_vec2d){1, 1}, -reach),
        mf_mul_add(mf_to_double(box.high), (mf_vec2d){1, 1}, reach), occluders, MAX_SHADOWS);
    cast->wedge_count = cast->disc_count = 0;
    for (uint32_t s = 0; s < count && count <= MAX_SHADOWS; s++)
        cast_shadow(batch, &occluders[s], cast);
    return count <= MAX_SHADOWS;
}

/* Returns the lanes whose line of sight to an offset is blocked. An agent's own place is never
 * hidden. */
MF_ALWAYS_INLINE mask in_shadow(const shadows *cast, mask looks, vec2xN offset, f32xN squared)
{
    mask hidden = and_not(looks, looks);
    for (const wedge *w = cast->wedges; w < cast->wedges + cast->wedge_count; w++) {
        f32xN past_a = cross(w->a, offset);
        f32xN before_b = cross(offset, w->b);
        hidden = mask_or(hidden, mask_and(less_equal(splat(0), minimum(past_a, before_b)),
                                          less(w->area, past_a + before_b)));
    }
    for (const disc *d = cast->discs; d < cast->discs + cast->disc_count; d++) {
        f32xN along = dot(d->center, offset);
        f32xN aside = cross(d->center, offset);
        f32xN beyond = maximum(along - squared, splat(0));
        mask passes = less(aside * aside + beyond * beyond, d->squared * squared);
        hidden = mask_or(hidden, mask_or(d->surrounds, mask_and(passes, less(splat(0), along))));
    }
    return mask_and(mask_and(hidden, looks), less(splat(0), squared));
}

#endif
