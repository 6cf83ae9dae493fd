/* Occlusion: what the obstacles near a batch of agents hide from each of them. A lane uses only the
 * occluders within its own view, so what it sees does not depend on who else is in the batch. */
#ifndef MF_SIMD_SHADOWS_H
#define MF_SIMD_SHADOWS_H

#include "simd/lanes.h"

#define MAX_SHADOWS 32U
#define MAX_CACHED 96U
#define CACHED_VIEWS 24.0F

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
    mask lanes; /* from which anything can be hidden */
    wedge wedges[MAX_SHADOWS + 1];
    disc discs[MAX_SHADOWS + 1];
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
    if (occluder->hides != MF_ALL_LAYERS)
        counts = mask_and(counts, is_hidden_from(batch->params, occluder->hides));
    cast->lanes = mask_or(cast->lanes, counts);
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

/* The occluders in a box. Batches come along a row from left to right, so it is made longer than
 * one needs, and serves several. */
typedef struct occluder_cache {
    mf_box box;
    uint32_t count; /* more than MAX_CACHED if it is not in use */
    mf_occluder at[MAX_CACHED];
} occluder_cache;

static inline bool fill_cache(const mf_obstacle_set *obstacles, mf_box box, occluder_cache *cache)
{
    mf_vec2d pad = mf_scale((mf_vec2d){16, 16}, mf_margin(obstacles->extent));
    cache->box = box;
    cache->count = mf_gather_occluders(obstacles, false, mf_sub(mf_to_double(box.low), pad),
                                       mf_add(mf_to_double(box.high), pad), cache->at, MAX_CACHED);
    return cache->count <= MAX_CACHED;
}

/* Returns false if there are too many occluders. Then there are also too many for any batch that
 * includes this one. */
static inline bool cast_shadows(const mf_obstacle_set *obstacles, const viewer_batch *batch,
                                occluder_cache *cache, shadows *cast)
{
    mask in_use = below(lane_numbers(), splat_u32(batch->count));
    vec2xN at =
        select_vec2(in_use, batch->position,
                    (vec2xN){splat(LANE(batch->position.x, 0)), splat(LANE(batch->position.y, 0))});
    float reach = 1.001F * greatest(mask_zero(in_use, batch->view));
    mf_box box = {{-greatest(-at.x) - reach, -greatest(-at.y) - reach},
                  {greatest(at.x) + reach, greatest(at.y) + reach}};
    if (cache->count > MAX_CACHED || box.low.x < cache->box.low.x || box.low.y < cache->box.low.y ||
        box.high.x > cache->box.high.x || box.high.y > cache->box.high.y) {
        mf_box longer = {{box.low.x, box.low.y - reach / 2},
                         {box.high.x + CACHED_VIEWS * reach, box.high.y + reach / 2}};
        if ((obstacles->map.tiles || !fill_cache(obstacles, longer, cache)) &&
            !fill_cache(obstacles, box, cache))
            return false;
    }
    viewer_batch viewers = *batch;
    viewers.view = select_f32(in_use, batch->view, splat(-HUGE_LENGTH));
    for (const mf_occluder *o = cache->at; o < cache->at + cache->count; o++) {
        if (cast->wedge_count + cast->disc_count > MAX_SHADOWS)
            return false;
        cast_shadow(&viewers, o, cast);
    }
    return cast->wedge_count + cast->disc_count <= MAX_SHADOWS;
}

/* Returns the lanes whose line of sight to an offset is blocked. An agent's own place is never
 * hidden. */
MF_ALWAYS_INLINE mask in_shadow(const shadows *cast, mask looks, vec2xN offset, f32xN squared)
{
    mask hidden = no_lanes();
    if (!any(mask_and(looks, cast->lanes)))
        return hidden;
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
