#include "steering/forces.h"

void mf_apply_forces(const mf_crowd_view *crowd, mf_vec2_column forces, float *turn,
                     mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        mf_vec2d force = mf_load_vec2d(forces, agent);
        if (mf_is_zero(force))
            continue;
        mf_vec2d heading = mf_load_vec2d(crowd->bodies.heading, agent);
        double gain = mf_length(force) * crowd->seconds;
        double limit = (double)mf_steering_of(crowd, agent)->sharp_turn;

        /* An implicit step: it never turns past the force, however slow the agent. */
        double added = mf_turn_sine(heading, mf_normalize_or(force, heading)) * gain /
                       ((double)crowd->bodies.speed[agent] + gain);
        turn[agent] = (float)mf_dclamp((double)turn[agent] + added, -limit, limit);
    }
}
