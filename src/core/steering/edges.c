/* Turns a free flock away from the edges of a walled world. This comes after the flock rules are
 * blended, so that no weight can outvote a wall. */
#include "steering/steering.h"

/* The distances at which a wall starts to matter and at which it alone decides the turn, in radii
 * of the agent's turning circle. It takes two radii to turn back in a corner. */
#define NOTICE_RADII 4.0F
#define URGENT_RADII 2.0F

/* An agent turns until this much of its heading leads away, so that it does not glide along. */
#define LEAVING 0.3F

/* Returns how much the nearer wall of one axis matters, from 0 to 1. */
static float urgency_along(float coordinate, float heading, float side, float radius, float circle)
{
    bool low = coordinate < 0.5F * side;
    float room = (low ? coordinate : side - coordinate) - radius;
    float outward = low ? -heading : heading;
    float nearness = (NOTICE_RADII - room / circle) / (NOTICE_RADII - URGENT_RADII);
    return mf_clamp(nearness, 0, 1) * mf_clamp(1 + outward / LEAVING, 0, 1);
}

/* Returns the distance from a point to the nearest wall. */
static float clearance(mf_extent extent, float x, float y)
{
    return mf_min(mf_min(x, extent.width - x), mf_min(y, extent.height - y));
}

void mf_avoid_edges(const mf_world *world, mf_range agents)
{
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    const mf_steering_params *params = world->groups->steering_params;
    const mf_own_values *own = &world->crowd->agents.own;
    float *turn = world->crowd->turn;
    mf_extent extent = mf_extent_of(world);
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        const mf_steering_params *steering = &params[bodies->archetype[i] & MF_ARCHETYPE_INDEX];
        mf_vec2 at = {bodies->position.x[i], bodies->position.y[i]};
        mf_vec2 heading = {bodies->heading.x[i], bodies->heading.y[i]};
        float circle =
            mf_max(bodies->speed[i],
                   mf_body_value(own, MF_OWN_SPEED, i, steering->normal_speed) * steering->haste) /
            steering->turn_rate;
        float radius = mf_own_or(own, MF_OWN_RADIUS, i, steering->radius);
        if (circle <= 0 || clearance(extent, at.x, at.y) > radius + NOTICE_RADII * circle)
            continue;
        float urgency = mf_max(urgency_along(at.x, heading.x, extent.width, radius, circle),
                               urgency_along(at.y, heading.y, extent.height, radius, circle));

        /* The agent turns to the side whose turning circle has more room. Turning keeps that circle
         * where it is, so the choice holds and the agent does not dither in a corner. */
        mf_vec2 aside = {-heading.y * circle, heading.x * circle};
        bool toward_y = clearance(extent, at.x + aside.x, at.y + aside.y) >=
                        clearance(extent, at.x - aside.x, at.y - aside.y);
        float away = toward_y ? steering->sharp_turn : -steering->sharp_turn;
        turn[i] += (away - turn[i]) * urgency;
    }
}

static bool is_free_flock_in_walls(const mf_world *world)
{
    return !mf_has_motion(world) && world->def.edges == MF_EDGES_WALLS;
}

const mf_stage mf_avoid_edges_stage = {"avoid_edges", is_free_flock_in_walls,
                                       .in_parallel = mf_avoid_edges};
