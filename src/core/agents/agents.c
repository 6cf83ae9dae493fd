/* Making room for agents, finding them by id, and removing them. world/spawn.c adds them. */
#include "agents/events.h"
#include "agents/id_map.h"
#include "agents/scores.h"
#include "agents/view.h"

#include <inttypes.h>

void mf_start_motion(const mf_crowd *crowd, uint32_t index)
{
    const mf_agents *agents = &crowd->agents;
    mf_store_vec2d(agents->motions.velocity, index,
                   mf_scale(mf_load_vec2d(agents->bodies.heading, index),
                            (double)agents->bodies.speed[index]));
    agents->motions.flags[index] = MF_MAY_OVERLAP;
}

mf_status mf_reserve_agents(mf_world *world, uint64_t more_agents, mf_features features,
                            mf_error *error)
{
    mf_crowd *crowd = world->crowd;
    uint64_t total = crowd->count + more_agents;
    if (total > MF_MAX_AGENTS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "%" PRIu64 " agents are too many; the limit is %d",
                       total, MF_MAX_AGENTS);
    if (world->crowd->next_id + more_agents > MF_NO_AGENT)
        return MF_FAIL(error, MF_ERROR_LIMIT, "the world has used up its %u ids", MF_NO_AGENT);

    MF_TRY(mf_expect_events(world, MF_EVENT_SPAWNED, more_agents, error));
    mf_features added = features & ~crowd->features;
    if (added & MF_FEATURE_MOTION &&
        !mf_obstacles_reserve(world->obstacles, &world->allocator, world->obstacles->points,
                              world->obstacles->count))
        return MF_FAIL_MEMORY(error);
    MF_TRY(mf_crowd_reserve(crowd, &world->allocator, (uint32_t)total, features, error));
    mf_float_mode host = mf_float_mode_enter();
    for (uint32_t i = 0; added & MF_FEATURE_MOTION && i < crowd->count; i++)
        mf_start_motion(crowd, i);
    for (uint32_t i = 0; added & MF_FEATURE_TRAITS && i < crowd->count; i++)
        mf_inherit_traits(world, i);
    mf_float_mode_leave(host);
    if (added & MF_FEATURE_SCORES) {
        mf_scores scores = mf_scores_of(world);
        mf_store_drawn_scores(&scores, crowd->agents.bodies.id, (mf_range){0, crowd->count});
    }
    return MF_OK;
}

mf_status mf_find_agent(mf_world *world, mf_agent_id agent, uint32_t *index, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (mf_id_map_find(world->crowd, agent, index))
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "agent %u %s", agent,
                   agent < world->crowd->next_id ? "was removed" : "does not exist");
}

void mf_remove_agent(mf_world *world, mf_agent_id agent)
{
    uint32_t index = 0;
    if (mf_id_map_find(world->crowd, agent, &index))
        mf_remove_agent_at(world, index);
}

void mf_remove_agent_at(mf_world *world, uint32_t index)
{
    mf_emit_event(world, MF_EVENT_REMOVED, index, MF_NO_AGENT);
    mf_id_map_remove(world->crowd, index);
    mf_group_at(world, index)->population--;
    mf_index_remove(world, index);
    mf_index_remove(world, world->crowd->count - 1);
    mf_crowd_remove(world->crowd, index);
    mf_index_insert(world, index);
}

mf_status mf_agent_remove(mf_world *world, mf_agent_id agent, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    MF_TRY(mf_expect_events(world, MF_EVENT_REMOVED, 1, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_remove_agent(world, agent);
    return mf_record_call(world, &(mf_call){"remove_agent", .id = agent});
}

mf_status mf_agent_set_user_value(mf_world *world, mf_agent_id agent, uint64_t value,
                                  mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_USER_VALUES, error));
    mf_keep_user_value(world->crowd, i, value);
    return mf_record_call(world, &(mf_call){"set_user_value", agent, .value = value});
}

mf_origin mf_origin_of(const mf_world *world, uint32_t index)
{
    const mf_moods *moods = &world->crowd->agents.moods;
    mf_origin origin = {MF_CAUSE_NONE, MF_NO_AGENT, {MF_UNSET, MF_UNSET}};
    bool is_excited =
        mf_archetype_emotion(world->crowd->agents.bodies.archetype[index]) != MF_NATURE;
    const uint32_t *consulted = world->crowd->agents.consulted;
    if (!mf_is_dynamic(world) && is_excited && consulted && consulted[index] == MF_CONSULTED)
        origin.cause = MF_CAUSE_MODEL;
    else if (!mf_is_dynamic(world) || moods->state[index] & MF_MOOD_ZONE)
        origin.cause = is_excited ? MF_CAUSE_ZONE : MF_CAUSE_NONE;
    else if (mf_cause_in(moods->state[index]) != MF_CAUSE_NONE)
        origin = (mf_origin){mf_cause_in(moods->state[index]), moods->cause_agent[index],
                             mf_load_vec2(moods->cause, index)};
    return origin;
}
