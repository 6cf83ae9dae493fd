#include "steering/forces.h"

void mf_apply_forces(const mf_crowd_view *crowd, mf_vectors forces, float *turn, mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        mf_xy force = mf_get(forces, agent);
        if (mf_is_zero(force))
            continue;
        mf_xy heading = mf_get(crowd->bodies.heading, agent);
        double gain = mf_length(force) * crowd->seconds;
        double limit = (double)mf_manner_at(crowd, agent)->sharp_turn;

        /* An implicit step: it never turns past the force, however slow the agent. */
        double added = mf_side_of(heading, mf_unit(force, heading)) * gain /
                       ((double)crowd->bodies.speed[agent] + gain);
        turn[agent] = (float)mf_within((double)turn[agent] + added, -limit, limit);
    }
}
