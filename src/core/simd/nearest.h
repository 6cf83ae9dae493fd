/* Finds the solid bodies that are nearest to each lane, by the gap between them. A key is the bits
 * of a gap, of which the lowest are replaced by the body's place in a list. A chain of minimums and
 * maximums inserts it into sorted registers, with no branch. */
#ifndef MF_SIMD_NEAREST_H
#define MF_SIMD_NEAREST_H

#include "simd/motion.h"

#define PLACE_BITS 0xfffU

typedef struct nearest_bodies {
    f32xN keys[MF_NEAREST + 1]; /* the last one bounds the gap of every body that is not listed */

    /* The bodies that are in range of some lane, in the order of the arrays. Place 0 is nobody. */
    uint32_t count, listed[PLACE_BITS + 1];
} nearest_bodies;

typedef struct searchers {
    vec2xN position;
    f32xN radius, range; /* `range` is a gap, and is below 0 in a lane that does not search */
    u32xN index;
} searchers;

MF_ALWAYS_INLINE uint32_t list_span(const mf_crowd_view *crowd, const searchers *me, mf_range span,
                                    bool wraps, uint32_t *listed, uint32_t count)
{
    f32xN reach =
        mask_zero(less(splat(0), me->range), me->range + me->radius + (float)crowd->largest_radius);
    f32xN limit = 1.01F * reach * reach;
    const float *radii = crowd->solver.solid_radius;
    mf_vec2_column position = crowd->bodies.position;
    for (size_t other = span.begin; other < span.end; other++) {
        vec2xN offset = offset_to(crowd->extent, position, me->position, other, wraps);
        listed[count] = (uint32_t)other;
        count += (uint32_t)any(less(dot(offset, offset), limit)) & (radii[other] > 0);
    }
    return count;
}

MF_ALWAYS_INLINE void insert_listed(const mf_crowd_view *crowd, const searchers *me, mask searches,
                                    uint32_t begin, bool wraps, nearest_bodies *near)
{
    f32xN keys[MF_NEAREST + 1];
    memcpy(keys, near->keys, sizeof keys);
    for (uint32_t place = begin; place < near->count; place++) {
        uint32_t other = near->listed[place];
        vec2xN offset =
            offset_to(crowd->extent, crowd->bodies.position, me->position, other, wraps);
        f32xN gap = maximum(length_of(offset) - (me->radius + crowd->solver.solid_radius[other]),
                            splat(TINY));
        f32xN key = select_f32(and_not(searches, same(me->index, splat_u32(other))),
                               as_f32((as_u32(gap) & ~PLACE_BITS) | place), splat(HUGE_LENGTH));
#pragma GCC unroll 8
        for (uint32_t k = 0; k <= MF_NEAREST; k++) {
            f32xN least = minimum(keys[k], key);
            key = maximum(keys[k], key);
            keys[k] = least;
        }
    }
    memcpy(near->keys, keys, sizeof keys);
}

/* The agents from `first` on may lie in several rows of the grid, and each row's are searched in
 * turn. Returns false if the list has no room for all that are in range. */
MF_ALWAYS_INLINE bool find_nearest(const mf_crowd_view *crowd, const searchers *all,
                                   mf_range agents, nearest_bodies *near)
{
    float distance = greatest(all->range + all->radius) + (float)crowd->largest_radius;
    for (uint32_t k = 0; k <= MF_NEAREST; k++)
        near->keys[k] = as_f32(as_u32(maximum(all->range, splat(TINY))) & ~PLACE_BITS);
    near->listed[0] = agents.begin;
    near->count = 1;
    for (mf_range row = {0, agents.begin}; row.end < agents.end;) {
        mf_candidates candidates;
        row = mf_grid_batch(crowd->grid, crowd->bodies.position.x, crowd->bodies.position.y,
                            (mf_range){row.end, agents.end}, distance, &candidates);
        searchers me = *all;
        mask searches = mask_and(lanes_in(agents.begin, row), less(splat(0), me.range));
        me.range = select_f32(searches, me.range, splat(-1));
        uint32_t across = crowd->extent.wraps ? candidates.across : 0;
        uint32_t begin = near->count;
        for (uint32_t s = 0; s < candidates.count && any(searches); s++) {
            for (mf_range rest = candidates.spans[s]; rest.begin < rest.end;) {
                mf_range part = {rest.begin,
                                 mf_min_u32(rest.end, rest.begin + PLACE_BITS - near->count)};
                if (near->count == PLACE_BITS)
                    return false;
                near->count = across >> s & 1
                                  ? list_span(crowd, &me, part, true, near->listed, near->count)
                                  : list_span(crowd, &me, part, false, near->listed, near->count);
                rest.begin = part.end;
            }
        }
        if (across)
            insert_listed(crowd, &me, searches, begin, true, near);
        else
            insert_listed(crowd, &me, searches, begin, false, near);
    }
    return true;
}

#endif
