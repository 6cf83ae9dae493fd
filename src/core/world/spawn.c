/* Spawning agents. It is here because a new agent gets a place, scores, a goal and roles at once.
 */
#include "agents/placement.h"
#include "world/world.h"

#include <float.h>

#define DEF mf_spawn_def
#define OWNER MF_OWNER_SPAWN
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"count", "How many agents.",
     FIELD(count), INTEGER(0, MF_MAX_AGENTS), DEFAULT(1)},
    {"position", "Where they start, or for solid bodies the nearest free places. If absent, at random in `area`.",
     FIELD(position), NUMBERS(2, 0, SIDE), OPTIONAL},
    {"area", "x, y, width and height, inside the world. If absent, the whole world.",
     FIELD(area), NUMBERS(4, 0, SIDE), OPTIONAL},
    {"heading", "Degrees from +x toward +y. If absent, random.",
     FIELD(heading), NUMBER(-36000, 36000), OPTIONAL},
    {"velocity", "The first velocity, which sets the heading unless it is 0. If absent, the group's speed.",
     FIELD(velocity), NUMBERS(2, -1000000, 1000000), OPTIONAL},
    {"scores", "Anger, distress, fear and joy, or any by name. If absent, they are random, or the baseline if they are dynamic.",
     FIELD(scores), SCORES(0, 100), OPTIONAL},
    {"goal.position", "A goal of its own. If absent, the group's.",
     FIELD(goal), NUMBERS(2, 0, SIDE), OPTIONAL},
    {"goal.radius", "The distance within which an agent has arrived.",
     FIELD(goal_radius), NUMBER(0, SIDE), DEFAULT(40)},
};
/* clang-format on */

static const mf_field other_fields[] = {
    {"group", MF_U32, MF_AT(DEF, group)},
    {"user_value", MF_U64, MF_AT(DEF, user_value), .is_unhashed = true},
    {"has_traits", MF_BYTE, MF_AT(DEF, has_traits), .limit = 1},
    {"traits.speed", MF_F32, MF_AT(DEF, traits.speed), .limit = (double)FLT_MAX},
    {"traits.radius", MF_F32, MF_AT(DEF, traits.radius), .limit = (double)FLT_MAX},
    {"traits.mass", MF_F32, MF_AT(DEF, traits.mass), .limit = (double)FLT_MAX},
    {"traits.baseline", MF_F32, MF_AT(DEF, traits.baseline), .limit = (double)FLT_MAX},
    {"traits.own_baseline", MF_F32, offsetof(DEF, traits.all_baseline[MF_SCORE_COUNT]),
     (MF_MAX_EMOTIONS - MF_SCORE_COUNT) * sizeof(float), .limit = (double)FLT_MAX},
    {"traits.half_life", MF_F32, MF_AT(DEF, traits.half_life), .limit = (double)FLT_MAX},
    {"traits.expressiveness", MF_F32, MF_AT(DEF, traits.expressiveness), .limit = (double)FLT_MAX},
    {"traits.susceptibility", MF_F32, MF_AT(DEF, traits.susceptibility), .limit = (double)FLT_MAX},
    {"traits.threshold", MF_F32, MF_AT(DEF, traits.threshold), .limit = (double)FLT_MAX},
    {"traits.hysteresis", MF_F32, MF_AT(DEF, traits.hysteresis), .limit = (double)FLT_MAX},
    {"traits.hold", MF_F32, MF_AT(DEF, traits.hold), .limit = (double)FLT_MAX},
    {"has_inputs", MF_BYTE, MF_AT(DEF, has_inputs), .limit = 1},
    {"inputs", MF_F32, MF_AT(DEF, inputs), .limit = (double)FLT_MAX},
    {0}};

const mf_def_type mf_spawn_type = {DEF_TYPE("spawn", settings), .other_fields = other_fields};

void mf_spawn_def_init(mf_spawn_def *def, size_t size)
{
    mf_spawn_def defaults;
    mf_def_init(&mf_spawn_type, &defaults, sizeof defaults);
    mf_traits_def_init(&defaults.traits, sizeof defaults.traits);
    for (size_t i = 0; i < MF_MAX_INPUTS; i++)
        defaults.inputs[i] = MF_UNSET;
    mf_export_def(def, size, &defaults, sizeof defaults);
}

mf_status mf_check_individual(const mf_world *world, const mf_spawn_def *spawn, mf_error *error)
{
    MF_TRY(mf_check_group(world, spawn->group, error));
    if (spawn->has_traits)
        MF_TRY(mf_check_def(&mf_traits_type, &spawn->traits, error));
    for (uint32_t i = 0; spawn->has_inputs && i < MF_MAX_INPUTS; i++) {
        if (!mf_is_set(spawn->inputs[i]))
            continue;
        if (i >= world->groups->input_count)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "inputs[%u] is given, but the world has only %u inputs", i,
                           world->groups->input_count);
        MF_TRY(mf_check_input_value(mf_world_input_name(world, i), spawn->inputs[i], error));
    }
    return MF_OK;
}

mf_status mf_check_spawn(const mf_world *world, const mf_spawn_def *given, mf_spawn_def *spawn,
                         mf_error *error)
{
    mf_spawn_def_init(spawn, sizeof *spawn);
    MF_TRY(mf_take_def(&mf_spawn_type, spawn, given, error));
    MF_TRY(mf_check_individual(world, spawn, error));
    if (!spawn->has_traits)
        spawn->traits = (mf_traits_def){0};
    if (!spawn->has_inputs)
        memset(spawn->inputs, 0, sizeof spawn->inputs);

    if (mf_is_set(spawn->position[0]))
        MF_TRY(mf_check_inside(world, "position", spawn->position, error));
    if (mf_is_set(spawn->goal[0]))
        MF_TRY(mf_check_inside(world, "goal.position", spawn->goal, error));
    MF_TRY(mf_check_area(world, spawn->area, error));
    return mf_check_placement(world, spawn, error);
}

mf_features mf_features_of_spawn(const mf_spawn_def *spawn)
{
    return (mf_is_set(spawn->scores[0]) ? MF_GIVEN_SCORE_FEATURES : 0U) |
           (spawn->has_traits ? mf_features_of_traits(&spawn->traits) : 0U) |
           (spawn->user_value ? MF_FEATURE_USER_VALUES : 0U) |
           (mf_is_set(spawn->goal[0]) ? MF_FEATURE_MOTION | MF_FEATURE_PATHS : 0U);
}

/* The columns that the next step would add. Adding them now spares that step a copy of all. */
static mf_features features_to_come(const mf_world *world, const mf_spawn_def *spawn)
{
    return mf_features_to_move(&world->groups->items[spawn->group].def) |
           (mf_has_obstacles(world->obstacles) ? MF_FEATURE_MOTION : 0U);
}

static mf_vec2 starting_heading(const mf_world *world, const mf_spawn_def *spawn, mf_agent_id id)
{
    if (mf_is_set(spawn->heading))
        return mf_direction(spawn->heading);
    uint64_t draw = mf_mix(mf_random_key(world->def.seed, 0, MF_RANDOM_HEADING), id);
    return mf_direction(360 * mf_random_unit(draw));
}

static void start_scores(mf_world *world, const mf_emotion_view *emotions, uint32_t index,
                         const float given[MF_MAX_EMOTIONS])
{
    if (mf_is_dynamic(world)) {
        float baseline[MF_MAX_EMOTIONS];
        mf_baseline_of(emotions, index, baseline);
        mf_store_scores(&emotions->scores, index, baseline);
    } else if (emotions->scores.stored[0]) {
        mf_store_drawn_scores(&emotions->scores, emotions->bodies.id, (mf_range){index, index + 1});
    }
    if (mf_is_set(given[0]))
        mf_apply_scores(world, index, given);
}

static void start_moving(const mf_world *world, const mf_spawn_def *spawn, uint32_t i)
{
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    mf_vec2 heading = starting_heading(world, spawn, bodies->id[i]);
    bodies->speed[i] = mf_body_value(&world->crowd->agents.own, MF_OWN_SPEED, i,
                                     world->groups->items[spawn->group].def.speed);
    if (mf_is_set(spawn->velocity[0])) {
        mf_vec2d velocity = mf_vec2d_of(spawn->velocity[0], spawn->velocity[1]);
        heading = mf_to_float(mf_normalize_or(velocity, mf_to_double(heading)));
        bodies->speed[i] = mf_length(velocity) > 1e-9 ? (float)mf_length(velocity) : 0;
    }
    mf_store_vec2(bodies->heading, i, heading);
    if (world->crowd->features & MF_FEATURE_MOTION)
        mf_start_motion(world->crowd, i);
}

mf_status mf_spawn(mf_world *world, const mf_spawn_def *spawn, bool may_overlap, mf_error *error)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_crowd *crowd = world->crowd;
    uint32_t first = crowd->count;
    mf_status status = mf_place_agents(world, spawn, may_overlap, error);
    mf_emotion_view emotions = mf_emotion_view_of(world);
    world->roles->lacks_members |= mf_needs_members(&world->groups->items[spawn->group]);
    for (uint32_t i = first; i < crowd->count; i++) {
        start_moving(world, spawn, i);
        start_scores(world, &emotions, i, spawn->all_scores);
        mf_start_inputs(world, i, mf_group_at(world, i)->declared_inputs);
        for (uint32_t input = 0; spawn->has_inputs && input < MF_MAX_INPUTS; input++)
            if (mf_is_set(spawn->inputs[input]))
                mf_store_input(world, i, input, spawn->inputs[input]);
        if (mf_is_set(spawn->goal[0]))
            mf_give_goal(world, i, spawn->goal, spawn->goal_radius);
        if (spawn->user_value)
            mf_keep_user_value(world->crowd, i, spawn->user_value);
        mf_id_map_add(crowd, i);
        mf_emit_event(world, MF_EVENT_SPAWNED, i, MF_NO_AGENT);
    }
    mf_float_mode_leave(host);
    return status;
}

mf_status mf_agent_spawn(mf_world *world, const mf_spawn_def *def, mf_agent_id *first,
                         mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_spawn_def spawn;
    MF_TRY(mf_check_spawn(world, def, &spawn, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(
        world, (uint64_t)spawn.count,
        spawn.count ? mf_features_of_spawn(&spawn) | features_to_come(world, &spawn) : 0, error));
    MF_TRY(mf_spawn(world, &spawn, false, error));
    if (first)
        *first = spawn.count ? world->crowd->next_id - (uint32_t)spawn.count : MF_NO_AGENT;
    return mf_record_call(world, &(mf_call){"add", .type = &mf_spawn_type, .def = &spawn});
}
