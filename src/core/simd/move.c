/* Turns each agent, moves it, and keeps it inside the world. */
#include "simd/lanes.h"

MF_ALWAYS_INLINE mask is_outside(f32xN coordinate, float side)
{
    return mask_or(less(coordinate, splat(0)), less_equal(splat(side), coordinate));
}

/* Agents usually turn away from the world's walls in time. One that could not bounces off. */
static void bring_inside(float *coordinate, float *heading, float side, bool wraps)
{
    if (*coordinate >= 0 && *coordinate < side)
        return;
    if (wraps) {
        *coordinate = mf_wrap(*coordinate, side);
        return;
    }
    *heading = *coordinate < 0 ? fabsf(*heading) : 0 - fabsf(*heading);
    *coordinate = mf_clamp(*coordinate, 0, side);
}

float MF_KERNEL(mf_move)(const mf_move_job *job, mf_range agents)
{
    mf_bodies bodies = job->bodies;
    mf_extent extent = job->extent;
    f32xN fastest = splat(0);
    for (uint32_t first = agents.begin; first < agents.end; first += MF_LANES) {
        fastest = maximum(fastest, load(bodies.speed + first));
        vec2xN heading = turned(load_vec2(bodies.heading, first), load(job->turn + first));
        vec2xN velocity = scale(heading, load(bodies.speed + first));
        vec2xN position = load_vec2(bodies.position, first);
        position.x += velocity.x * job->seconds;
        position.y += velocity.y * job->seconds;
        store_vec2(bodies.heading, first, heading);
        store_vec2(bodies.position, first, position);

        if (!any(mask_or(is_outside(position.x, extent.width),
                         is_outside(position.y, extent.height))))
            continue;
        for (uint32_t i = first; i < mf_min_u32(first + MF_LANES, agents.end); i++) {
            bring_inside(&bodies.position.x[i], &bodies.heading.x[i], extent.width, extent.wraps);
            bring_inside(&bodies.position.y[i], &bodies.heading.y[i], extent.height, extent.wraps);
        }
    }
    return greatest(fastest) * job->seconds;
}
