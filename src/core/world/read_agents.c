/* The calls that read agents: one in full, all in full, or all for drawing. */
#include "world/world.h"

#include <string.h>

MF_ALWAYS_INLINE mf_pose pose_of(const mf_world *world, uint32_t i)
{
    const mf_agents *agents = &world->crowd->agents;
    const mf_bodies *bodies = &agents->bodies;
    mf_vec2 heading = mf_load_vec2(bodies->heading, i);
    mf_group_id group = mf_archetype_group(bodies->archetype[i]);

    /* Adding 0 turns the negative zero of an agent at rest into a plain one. */
    mf_vec2 velocity = agents->motions.flags ? mf_load_vec2(agents->motions.velocity, i)
                                             : (mf_vec2){heading.x * bodies->speed[i] + 0,
                                                         heading.y * bodies->speed[i] + 0};
    const mf_role_state *member = mf_member_of(world, i);
    mf_role role =
        world->groups->items[group].roles || member ? mf_role_at(world, i) : MF_ROLE_NONE;
    return (mf_pose){bodies->id[i],
                     group,
                     {bodies->position.x[i], bodies->position.y[i]},
                     {velocity.x, velocity.y},
                     {heading.x, heading.y},
                     mf_archetype_emotion(bodies->archetype[i]),
                     role == MF_ROLE_NONE && world->groups->items[group].is_prey ? MF_ROLE_PREY
                                                                                 : role,
                     mf_user_value_at(world->crowd, i)};
}

mf_pose mf_pose_at(const mf_world *world, uint32_t index)
{
    return pose_of(world, index);
}

static void export_goal(const mf_agents *agents, uint32_t i, mf_agent_state *state)
{
    uint32_t flags = agents->motions.flags[i];

    if (!(flags & MF_HAS_GOAL) || flags & MF_ROUTE_ONLY)
        return;
    state->goal_status = flags & MF_UNREACHABLE ? MF_GOAL_UNREACHABLE : MF_GOAL_AHEAD;
    if (flags & MF_ARRIVED)
        state->goal_status = MF_GOAL_ARRIVED;
    state->goal[0] = agents->paths.goal.x[i];
    state->goal[1] = agents->paths.goal.y[i];
    state->goal_radius = agents->paths.goal_radius[i];
}

static void export_feeling(const mf_world *world, uint32_t i, mf_agent_state *state)
{
    mf_origin origin = mf_origin_of(world, i);
    state->cause = origin.cause;
    state->cause_agent = origin.agent;
    state->cause_position[0] = origin.place.x;
    state->cause_position[1] = origin.place.y;
    if (state->emotion == MF_NATURE)
        return;
    float highest = 0;
    for (uint32_t s = 0; s < mf_score_count(world->groups); s++)
        highest = mf_max(highest, state->all_scores[s]);
    bool has_degrees = mf_is_dynamic(world) &&
                       !(world->crowd->agents.moods.state[i] & MF_MOOD_ZONE) &&
                       origin.cause != MF_CAUSE_MODEL;
    state->intensity = has_degrees ? highest / 100 : 1;
}

static void export_agent(const mf_world *world, const mf_emotion_view *emotions, uint32_t i,
                         void *to, size_t size)
{
    mf_pose pose = pose_of(world, i);
    mf_agent_state state = {
        .id = pose.id,
        .group = pose.group,
        .position = {pose.position[0], pose.position[1]},
        .velocity = {pose.velocity[0], pose.velocity[1]},
        .direction = {pose.direction[0], pose.direction[1]},
        .emotion = pose.emotion,
        .role = pose.role,
        .user_value = pose.user_value,
        .radius = mf_given_radius(world, i),
        .speed = mf_body_value(emotions->own, MF_OWN_SPEED, i, mf_group_at(world, i)->def.speed),
        .mass = mf_body_value(emotions->own, MF_OWN_MASS, i, mf_group_at(world, i)->def.mass),
        .squad = mf_member_of(world, i) ? mf_member_of(world, i)->squad - 1 : MF_NO_SQUAD,
        .morale = mf_morale_of(emotions, i),
        .neighbors = world->crowd->sums.seen[i],
    };
    mf_read_scores(&emotions->scores, i, state.id, state.all_scores);
    export_feeling(world, i, &state);
    mf_export_role_state(world, i, &state);
    if (world->crowd->features & MF_FEATURE_MOTION)
        export_goal(&world->crowd->agents, i, &state);
    mf_export_struct(to, size, &state, sizeof state);
}

mf_status mf_agent_get(mf_world *world, mf_agent_id agent, mf_agent_state *state, size_t size,
                       mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    MF_REQUIRE(state, error);
    MF_TRY(mf_check_size("size", size, sizeof(mf_agent_state), error));
    mf_float_mode host = mf_float_mode_enter();
    mf_emotion_view emotions = mf_emotion_view_of(world);
    export_agent(world, &emotions, index, state, size);
    mf_float_mode_leave(host);
    return MF_OK;
}

uint32_t mf_world_agent_count(const mf_world *world)
{
    return world ? world->crowd->count : 0;
}

uint32_t mf_world_read_agents(const mf_world *world, mf_agent_state *states, uint32_t capacity,
                              size_t stride)
{
    if (!world || !states || stride < sizeof(mf_agent_state))
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    mf_emotion_view emotions = mf_emotion_view_of(world);
    uint32_t count = mf_min_u32(capacity, world->crowd->count);
    for (uint32_t i = 0; i < count; i++)
        export_agent(world, &emotions, i, (char *)states + i * stride, stride);
    mf_float_mode_leave(host);
    return count;
}

uint32_t mf_world_read_poses(const mf_world *world, mf_pose *poses, uint32_t capacity,
                             size_t stride)
{
    if (!world || !poses || stride < sizeof(mf_pose))
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    uint32_t count = mf_min_u32(capacity, world->crowd->count);
    for (uint32_t i = 0; i < count; i++) {
        mf_pose pose = pose_of(world, i);
        memcpy((char *)poses + i * stride, &pose, sizeof pose);
    }
    mf_float_mode_leave(host);
    return count;
}

uint32_t mf_world_read_ids(const mf_world *world, mf_agent_id *agents, uint32_t capacity)
{
    uint32_t count = world && agents ? mf_min_u32(capacity, world->crowd->count) : 0;
    if (count > 0)
        memcpy(agents, world->crowd->agents.bodies.id, count * sizeof *agents);
    return count;
}

uint32_t mf_world_read_positions(const mf_world *world, float *points, uint32_t capacity)
{
    if (!world || !points)
        return 0;
    const float *x = world->crowd->agents.bodies.position.x;
    const float *y = world->crowd->agents.bodies.position.y;
    uint32_t count = mf_min_u32(capacity, world->crowd->count);
    for (size_t i = 0; i < count; i++) {
        points[2 * i] = x[i];
        points[2 * i + 1] = y[i];
    }
    return count;
}
