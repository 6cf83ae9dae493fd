#include "steering/touch.h"

static bool touch(const mf_crowd_view *crowd, mf_vectors position, uint32_t agent, uint32_t other)
{
    mf_xy way = mf_way(crowd->extent, mf_get(position, agent), mf_get(position, other));
    double reach =
        MF_TOUCH_RATIO * (mf_build_at(crowd, agent)->radius + mf_build_at(crowd, other)->radius) +
        4 * mf_margin(crowd->extent);
    return mf_dot(way, way) < reach * reach;
}

uint32_t mf_find_new_touches(const mf_crowd_view *crowd, mf_vectors before, uint32_t agent,
                             mf_touch_fn *visit, void *context)
{
    if (!mf_build_at(crowd, agent)->reports_contacts && !mf_build_at(crowd, agent)->feels_contacts)
        return 0;
    uint32_t count = 0;
    mf_candidates all;
    mf_candidates_around(crowd->grid, before.x[agent], before.y[agent], &all);
    for (const mf_range *span = all.spans; span < all.spans + all.count; span++) {
        for (uint32_t other = span->begin; other < span->end; other++) {
            if (!touch(crowd, crowd->bodies.position, agent, other) ||
                touch(crowd, before, agent, other))
                continue;
            count++;
            if (visit)
                visit(context, agent, other);
        }
    }
    return count;
}
