#include "steering/touch.h"

static bool touch(const mf_crowd_view *crowd, mf_vec2_column position, uint32_t agent,
                  uint32_t other)
{
    mf_vec2d delta =
        mf_delta(crowd->extent, mf_load_vec2d(position, agent), mf_load_vec2d(position, other));
    double reach =
        MF_TOUCH_RATIO * (mf_body_of(crowd, agent)->radius + mf_body_of(crowd, other)->radius) +
        4 * mf_margin(crowd->extent);
    return mf_dot(delta, delta) < reach * reach;
}

uint32_t mf_find_new_contacts(const mf_crowd_view *crowd, mf_vec2_column before, uint32_t agent,
                              mf_contact_fn *visit, void *context)
{
    if (!mf_body_of(crowd, agent)->reports_contacts && !mf_body_of(crowd, agent)->feels_contacts)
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
