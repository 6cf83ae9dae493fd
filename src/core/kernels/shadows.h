/* What the obstacles near a batch of agents hide from each. A lane heeds only the screens that are
 * within its own view, so what it sees does not depend on who else is in the batch. */
#ifndef MF_KERNELS_SHADOWS_H
#define MF_KERNELS_SHADOWS_H

#include "kernels/lanes.h"

#define MAX_SHADOWS 32U

/* The ends are as seen from each agent, with `b` to the right of `a`. */
typedef struct wedge {
    points a, b;
    floats area; /* of their parallelogram; infinite where it hides nothing */
} wedge;

typedef struct disc {
    points center;
    floats squared; /* radius; 0 where it hides nothing */
    truths surrounds;
} disc;

typedef struct shadows {
    uint32_t wedge_count, disc_count;
    wedge wedges[MAX_SHADOWS];
    disc discs[MAX_SHADOWS];
} shadows;

typedef struct eyes {
    points position;
    floats view;
    lane_manners manners;
    uint32_t count; /* of the lanes that matter */
} eyes;

MF_ALWAYS_INLINE truths is_hidden_from(lane_manners manners, uint32_t layers)
{
    float hidden[MF_LANES];
    for (uint32_t lane = 0; lane < MF_LANES; lane++)
        hidden[lane] = manners.table[manners.kinds[lane] & MF_KIND_MANNER].layer & layers ? 1 : 0;
    return less(all(0), load(hidden));
}

static inline void cast_shadow(const eyes *batch, const mf_screen *screen, shadows *cast)
{
    points a = {screen->a.x - batch->position.x, screen->a.y - batch->position.y};
    points b = {screen->b.x - batch->position.x, screen->b.y - batch->position.y};
    floats gap = maximum(maximum(minimum(a.x, b.x), -maximum(a.x, b.x)),
                         maximum(minimum(a.y, b.y), -maximum(a.y, b.y)));
    truths counts = less(gap - screen->radius, batch->view);
    if (!any(counts))
        return;
    counts = both(counts, is_hidden_from(batch->manners, screen->hides));
    if (screen->radius > 0) {
        floats squared = only_if(counts, all(screen->radius * screen->radius));
        cast->discs[cast->disc_count++] = (disc){a, squared, less(dot(a, a), squared)};
        return;
    }
    floats area = cross(a, b);
    truths is_turned = less(area, all(0));
    counts = both(counts, less(all(0), absolute(area)));
    cast->wedges[cast->wedge_count++] =
        (wedge){choose_points(is_turned, b, a), choose_points(is_turned, a, b),
                choose(counts, absolute(area), all(INFINITY))};
}

/* Returns false if there are too many. */
static inline bool cast_shadows(const mf_terrain *terrain, const eyes *batch, shadows *cast)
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
    double reach = 1.001 * (double)farthest + 16 * mf_margin(terrain->extent);
    mf_screen screens[MAX_SHADOWS];
    uint32_t count =
        mf_gather_screens(terrain, mf_along(mf_widen(box.low), (mf_xy){1, 1}, -reach),
                          mf_along(mf_widen(box.high), (mf_xy){1, 1}, reach), screens, MAX_SHADOWS);
    cast->wedge_count = cast->disc_count = 0;
    for (uint32_t s = 0; s < count && count <= MAX_SHADOWS; s++)
        cast_shadow(batch, &screens[s], cast);
    return count <= MAX_SHADOWS;
}

/* Of the lanes that look at an offset, those whose line is blocked. Nothing hides an agent's own
 * place. */
MF_ALWAYS_INLINE truths in_shadow(const shadows *cast, truths looks, points offset, floats squared)
{
    truths hidden = unless(looks, looks);
    for (const wedge *w = cast->wedges; w < cast->wedges + cast->wedge_count; w++) {
        floats past_a = cross(w->a, offset);
        floats before_b = cross(offset, w->b);
        hidden = either(hidden, both(at_most(all(0), minimum(past_a, before_b)),
                                     less(w->area, past_a + before_b)));
    }
    for (const disc *d = cast->discs; d < cast->discs + cast->disc_count; d++) {
        floats along = dot(d->center, offset);
        floats aside = cross(d->center, offset);
        floats beyond = maximum(along - squared, all(0));
        truths passes = less(aside * aside + beyond * beyond, d->squared * squared);
        hidden = either(hidden, either(d->surrounds, both(passes, less(all(0), along))));
    }
    return both(both(hidden, looks), less(all(0), squared));
}

#endif
