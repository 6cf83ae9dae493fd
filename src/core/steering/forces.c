/* The steering forces that a host adds to an agent's turn. */
#include "steering/steering.h"

static void apply_forces(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_vec2_column forces = world->crowd->agents.force;
    float *turn = world->crowd->turn;
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        mf_vec2d force = mf_load_vec2d(forces, agent);
        if (mf_is_zero(force))
            continue;
        mf_vec2d heading = mf_load_vec2d(crowd.bodies.heading, agent);
        double gain = mf_length(force) * crowd.seconds;
        double limit = (double)mf_steering_of(&crowd, agent)->sharp_turn;

        /* This is an implicit Euler step, so the agent never turns past the force, however slow it
         * is. */
        double added = mf_turn_sine(heading, mf_normalize_or(force, heading)) * gain /
                       ((double)crowd.bodies.speed[agent] + gain);
        turn[agent] = (float)mf_dclamp((double)turn[agent] + added, -limit, limit);
    }
}

static bool has_forces(const mf_world *world)
{
    return world->crowd->features & MF_FEATURE_FORCES;
}

const mf_stage mf_force_stage = {"host_forces", has_forces, .in_parallel = apply_forces};

mf_status mf_agent_set_steering_force(mf_world *world, mf_agent_id agent, float ax, float ay,
                                      mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_vector("force", ax, ay, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_FORCES, error));
    mf_store_vec2d(world->crowd->agents.force, i, mf_vec2d_of(ax, ay));
    return mf_record_call(world, &(mf_call){"set_force", agent, MF_TWO(ax, ay)});
}
