#include "steering/feelers.h"

/* In radii of the agent's tightest circle. The middle feeler decides alone at half its length,
 * which is what it takes to turn back in a corner. */
#define MIDDLE_RADII 4.0
#define SIDE_RADII 1.5

/* The side feelers keep an agent from gliding along a wall. */
static const mf_xy side_angle = {0.8660254037844387, 0.5};

static double circle_of(const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_manner *manner = mf_manner_at(crowd, agent);
    double circle = (double)(mf_max(crowd->bodies.speed[agent], manner->speed) / manner->turn_rate);
    return mf_least(circle,
                    (double)mf_max(crowd->extent.width, crowd->extent.height) / MIDDLE_RADII);
}

bool mf_feelers_of(const mf_crowd_view *crowd, uint32_t agent, mf_xy feelers[MF_FEELER_COUNT])
{
    mf_xy ahead = mf_times(mf_get(crowd->bodies.heading, agent), circle_of(crowd, agent));
    feelers[0] = mf_times(ahead, MIDDLE_RADII);
    feelers[1] = mf_rotate(mf_times(ahead, SIDE_RADII), side_angle);
    feelers[2] = mf_rotate(mf_times(ahead, SIDE_RADII), (mf_xy){side_angle.x, -side_angle.y});
    return !mf_is_zero(ahead) && !mf_follows_goal(crowd, agent);
}

/* How much room a turning circle has. One whose center is behind an edge has less than none. */
static double room_of_circle(const mf_probe *probe, mf_xy position, mf_xy aside, double range)
{
    mf_hit hit;
    mf_probe point = *probe;
    point.radius = 1e-6;
    if (mf_sweep(&point, position, aside, &hit))
        return (hit.share - 1) * mf_length(aside);
    return mf_nearest_edge(&point, mf_add(position, aside), range, &hit) ? hit.gap : range;
}

double mf_bend(const mf_crowd_view *crowd, uint32_t agent, double turn)
{
    mf_xy feelers[MF_FEELER_COUNT];
    mf_probe probe = mf_probe_at(crowd, agent);
    mf_xy position = mf_get(crowd->bodies.position, agent);
    if (!mf_feelers_of(crowd, agent, feelers) ||
        !mf_nearest_edge(&probe, position, mf_length(feelers[0]), NULL))
        return turn;

    double touch[MF_FEELER_COUNT];
    for (int f = 0; f < MF_FEELER_COUNT; f++) {
        mf_hit hit;
        touch[f] = mf_sweep(&probe, position, feelers[f], &hit) ? 1 - hit.share : 0;
    }
    double limit = (double)mf_manner_at(crowd, agent)->sharp_turn;
    double lean = touch[2] - touch[1];
    turn += ((lean < 0 ? -limit : limit) - turn) * 0.7 * fabs(lean);
    if (touch[0] == 0)
        return turn;

    /* It takes the side whose turning circle has more room. Turning keeps that circle where it
     * is, so the choice holds and the agent does not dither in a corner. */
    double range = 2 * mf_length(feelers[0]) + probe.radius;
    mf_xy aside = mf_times(mf_right_of(feelers[0]), 1 / MIDDLE_RADII);
    bool goes_right = room_of_circle(&probe, position, aside, range) >=
                      room_of_circle(&probe, position, mf_times(aside, -1), range);
    return turn + ((goes_right ? limit : -limit) - turn) * mf_least(2 * touch[0], 1);
}

void mf_turn_from_obstacles(const mf_crowd_view *crowd, const float *turn, mf_vectors wanted,
                            mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        double tangent = mf_bend(crowd, agent, (double)turn[agent]);
        mf_xy heading = mf_get(crowd->bodies.heading, agent);
        if (tangent != 0)
            heading = mf_unit(mf_along(heading, mf_right_of(heading), tangent), heading);
        mf_put(crowd->bodies.heading, agent, heading);
        if (mf_is(crowd, agent, MF_CROWDED) && mf_follows_goal(crowd, agent))
            heading = mf_unit(mf_way_to_waypoint(crowd, agent), heading);
        mf_put(wanted, agent,
               mf_times(heading, (double)crowd->bodies.speed[agent] * crowd->seconds));
    }
}
