#include "steering/feelers.h"

/* The feelers' lengths, in radii of the agent's turning circle. */
#define MIDDLE_RADII ((double)MF_FEELER_RADII)
#define SIDE_RADII 1.5

/* The side feelers keep an agent from gliding along a wall. */
static const mf_vec2d side_angle = {0.8660254037844387, 0.5};

static double circle_of(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_steering_params *steering = mf_steering_of(crowd, agent);
    double circle = (double)(mf_max(crowd->bodies.speed[agent], mf_speed_of(crowd, agent)) /
                             steering->turn_rate);
    return mf_dmin(circle,
                   (double)mf_max(crowd->extent.width, crowd->extent.height) / MIDDLE_RADII);
}

bool mf_feelers_of(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d feelers[MF_FEELER_COUNT])
{
    mf_vec2d ahead = mf_scale(mf_load_vec2d(crowd->bodies.heading, agent), circle_of(crowd, agent));
    feelers[0] = mf_scale(ahead, MIDDLE_RADII);
    feelers[1] = mf_rotate(mf_scale(ahead, SIDE_RADII), side_angle);
    feelers[2] = mf_rotate(mf_scale(ahead, SIDE_RADII), (mf_vec2d){side_angle.x, -side_angle.y});
    return !mf_is_zero(ahead) && !mf_follows_goal(crowd, agent);
}

/* Returns the clearance of a turning circle, which is negative if its center is behind an edge. */
static double room_of_circle(const mf_query_filter *filter, mf_vec2d position, mf_vec2d aside,
                             double range)
{
    mf_hit hit;
    mf_query_filter point = *filter;
    point.radius = 1e-6;
    if (mf_sweep(&point, position, aside, &hit))
        return (hit.share - 1) * mf_length(aside);
    return mf_nearest_edge(&point, mf_add(position, aside), range, &hit) ? hit.gap : range;
}

double mf_avoid_obstacles(const mf_crowd_view *crowd, uint32_t agent, double turn)
{
    mf_vec2d feelers[MF_FEELER_COUNT];
    mf_query_filter filter = mf_body_filter(crowd, agent);
    mf_vec2d position = mf_load_vec2d(crowd->bodies.position, agent);
    if (!mf_feelers_of(crowd, agent, feelers) ||
        !mf_nearest_edge(&filter, position, mf_length(feelers[0]), NULL))
        return turn;

    double touch[MF_FEELER_COUNT];
    for (int f = 0; f < MF_FEELER_COUNT; f++) {
        mf_hit hit;
        touch[f] = mf_sweep(&filter, position, feelers[f], &hit) ? 1 - hit.share : 0;
    }
    double limit = (double)mf_steering_of(crowd, agent)->sharp_turn;
    double lean = touch[2] - touch[1];
    turn += ((lean < 0 ? -limit : limit) - turn) * 0.7 * fabs(lean);
    if (touch[0] == 0)
        return turn;

    /* The agent turns to the side whose turning circle has more room, for the reason in edges.c. */
    double range = 2 * mf_length(feelers[0]) + filter.radius;
    mf_vec2d aside = mf_scale(mf_perp(feelers[0]), 1 / MIDDLE_RADII);
    bool goes_right = room_of_circle(&filter, position, aside, range) >=
                      room_of_circle(&filter, position, mf_scale(aside, -1), range);
    return turn + ((goes_right ? limit : -limit) - turn) * mf_dmin(2 * touch[0], 1);
}

uint32_t mf_agent_read_feelers(mf_world *world, mf_agent_id agent, float *points, uint32_t capacity)
{
    uint32_t i = 0;
    if (!points || mf_find_agent(world, agent, &i, NULL) != MF_OK ||
        !world->crowd->agents.motions.flags)
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    mf_update_caches(world);
    mf_crowd_view crowd = mf_view_of(world);
    mf_query_filter filter = mf_body_filter(&crowd, i);
    mf_vec2d at = mf_load_vec2d(crowd.bodies.position, i);
    mf_vec2d feelers[MF_FEELER_COUNT];
    uint32_t count = mf_feelers_of(&crowd, i, feelers) ? mf_min_u32(capacity, MF_FEELER_COUNT) : 0;
    for (uint32_t f = 0; f < count; f++) {
        mf_hit hit;
        mf_write_point(
            points, f,
            mf_mul_add(at, feelers[f], mf_sweep(&filter, at, feelers[f], &hit) ? hit.share : 1));
    }
    mf_float_mode_leave(host);
    return count;
}
