#include "world/fields.h"
#include "world/roster.h"
#include "world/scatter.h"
#include "world/state.h"

#include <inttypes.h>

/* The sum of an area's corner and size may round to just beyond the world's side. */
#define ROUNDING 1.000001F

void mf_spawn_def_init(mf_spawn_def *def, size_t size)
{
    mf_spawn_def defaults = {0};
    mf_reset_fields(MF_OWNER_SPAWN, &defaults);
    mf_export_def(def, size, &defaults, sizeof defaults);
}

mf_status mf_check_spawn(const mf_world *world, const mf_spawn_def *given, mf_spawn_def *spawn,
                         mf_error *error)
{
    mf_spawn_def_init(spawn, sizeof *spawn);
    MF_TRY(mf_import_def(spawn, sizeof *spawn, given, "mf_spawn_def", error));
    MF_TRY(mf_check_group(world, spawn->group, error));
    MF_TRY(mf_check_fields(MF_OWNER_SPAWN, spawn, error));

    const float *size = world->def.size;
    const float *area = spawn->area;
    if (mf_is_set(spawn->position[0]))
        MF_TRY(mf_check_inside(world, "position", spawn->position, error));
    if (mf_is_set(spawn->goal[0]))
        MF_TRY(mf_check_inside(world, "goal.position", spawn->goal, error));
    if (area[0] + area[2] > size[0] * ROUNDING || area[1] + area[3] > size[1] * ROUNDING)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "area is [%g, %g, %g, %g]; as x, y, width and height it must be inside "
                       "the world of %g by %g",
                       (double)area[0], (double)area[1], (double)area[2], (double)area[3],
                       (double)size[0], (double)size[1]);
    return mf_check_placement(world, spawn, error);
}

uint32_t mf_features_of(const mf_spawn_def *spawn)
{
    return (mf_is_set(spawn->scores[0]) ? MF_GIVEN_SCORE_FEATURES : 0U) |
           (spawn->user_value ? MF_FEATURE_USER_VALUES : 0U) |
           (mf_is_set(spawn->goal[0]) ? MF_FEATURE_MOTION | MF_FEATURE_PATHS : 0U);
}

static void start_motion(mf_world *world, uint32_t index)
{
    const mf_agents *agents = &world->crowd.agents;
    mf_store_vec2d(agents->motions.velocity, index,
                   mf_scale(mf_load_vec2d(agents->bodies.heading, index),
                            (double)agents->bodies.speed[index]));
    agents->motions.flags[index] = MF_PLACED;
}

mf_status mf_reserve_agents(mf_world *world, uint64_t more_agents, uint32_t features,
                            mf_error *error)
{
    mf_crowd *crowd = &world->crowd;
    uint64_t total = crowd->count + more_agents;
    if (total > MF_MAX_AGENTS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "%" PRIu64 " agents are too many; the limit is %d",
                       total, MF_MAX_AGENTS);
    if (world->next_agent + more_agents > MF_NO_AGENT)
        return MF_FAIL(error, MF_ERROR_LIMIT, "the world has used up its %u ids", MF_NO_AGENT);

    MF_TRY(mf_expect_events(world, MF_EVENT_SPAWNED, more_agents, error));
    uint32_t added = features & ~crowd->features;
    if (added & MF_FEATURE_MOTION &&
        !mf_obstacles_reserve(&world->obstacles, &world->allocator, world->obstacles.points,
                              world->obstacles.count))
        return MF_FAIL_MEMORY(error);
    MF_TRY(mf_crowd_reserve(crowd, &world->allocator, (uint32_t)total, features, error));
    mf_float_mode host = mf_float_mode_enter();
    for (uint32_t i = 0; added & MF_FEATURE_MOTION && i < crowd->count; i++)
        start_motion(world, i);
    mf_float_mode_leave(host);
    if (added & MF_FEATURE_SCORES) {
        mf_scores scores = mf_scores_of(world);
        mf_store_drawn_scores(&scores, crowd->agents.bodies.id, (mf_range){0, crowd->count});
    }
    return MF_OK;
}

static mf_vec2 starting_heading(const mf_world *world, const mf_spawn_def *spawn, mf_agent_id id)
{
    if (mf_is_set(spawn->heading))
        return mf_direction(spawn->heading);
    uint64_t draw = mf_mix(mf_random_key(world->def.seed, 0, MF_RANDOM_HEADING), id);
    return mf_direction(360 * mf_random_unit(draw));
}

static void start_scores(mf_world *world, const mf_emotion_view *emotions, uint32_t index,
                         const float given[MF_SCORE_COUNT])
{
    if (mf_is_dynamic(world)) {
        float baseline[MF_SCORE_COUNT];
        mf_baseline_of(emotions, index, baseline);
        mf_store_scores(&emotions->scores, index, baseline);
    } else if (emotions->scores.stored[0]) {
        mf_store_drawn_scores(&emotions->scores, emotions->bodies.id, (mf_range){index, index + 1});
    }
    if (mf_is_set(given[0]))
        mf_apply_scores(world, index, given);
}

void mf_place_agents(mf_world *world, const mf_spawn_def *spawn)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_crowd *crowd = &world->crowd;
    const mf_bodies *bodies = &crowd->agents.bodies;
    if (mf_is_dynamic(world))
        mf_update_derived(world);
    mf_emotion_view emotions = mf_emotion_view_of(world);
    world->lacks_members |= world->groups[spawn->group].roles != NULL;
    mf_placement placement = mf_placement_begin(world, spawn);
    for (int32_t n = 0; n < spawn->count; n++) {
        mf_agent_id id = world->next_agent++;
        uint32_t i = mf_crowd_append(crowd);
        mf_vec2 heading = starting_heading(world, spawn, id);
        bodies->id[i] = id;
        bodies->archetype[i] = mf_archetype(spawn->group, MF_NATURE);
        mf_placement_next(&placement, i);
        bodies->heading.x[i] = heading.x;
        bodies->heading.y[i] = heading.y;
        bodies->speed[i] = world->groups[spawn->group].def.speed;
        start_scores(world, &emotions, i, spawn->scores);
        if (crowd->features & MF_FEATURE_MOTION)
            start_motion(world, i);
        if (mf_is_set(spawn->goal[0]))
            mf_give_goal(world, i, spawn->goal, spawn->goal_radius);
        if (spawn->user_value)
            mf_keep_user_value(world, i, spawn->user_value);
        mf_id_map_add(crowd, i);
        mf_emit_event(world, MF_EVENT_SPAWNED, i, MF_NO_AGENT);
    }
    mf_float_mode_leave(host);
}

mf_status mf_agent_spawn(mf_world *world, const mf_spawn_def *def, mf_agent_id *first,
                         mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_spawn_def spawn;
    MF_TRY(mf_check_spawn(world, def, &spawn, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_agents(world, (uint64_t)spawn.count, spawn.count ? mf_features_of(&spawn) : 0,
                             error));
    if (first)
        *first = spawn.count ? world->next_agent : MF_NO_AGENT;
    mf_place_agents(world, &spawn);
    return mf_record_call(world, &(mf_call){MF_CALL_ADD, .owner = MF_OWNER_SPAWN, .def = &spawn});
}

mf_status mf_find_agent(mf_world *world, mf_agent_id agent, uint32_t *index, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (mf_id_map_find(&world->crowd, agent, index))
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "agent %u %s", agent,
                   agent < world->next_agent ? "was removed" : "does not exist");
}

void mf_remove_agent(mf_world *world, mf_agent_id agent)
{
    uint32_t index = 0;
    if (!mf_id_map_find(&world->crowd, agent, &index))
        return;
    mf_emit_event(world, MF_EVENT_REMOVED, index, MF_NO_AGENT);
    mf_id_map_remove(&world->crowd, index);
    mf_crowd_remove(&world->crowd, index);
}

mf_status mf_agent_remove(mf_world *world, mf_agent_id agent, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    MF_TRY(mf_expect_events(world, MF_EVENT_REMOVED, 1, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_remove_agent(world, agent);
    return mf_record_call(world, &(mf_call){MF_CALL_REMOVE, agent, .owner = MF_OWNER_SPAWN});
}
