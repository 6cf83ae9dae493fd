/* One tick: the order of its stages. Each is skipped when it has nothing to do. */
#include "base/system.h"
#include "collision/collision.h"
#include "navigation/navigation.h"
#include "steering/steering.h"
#include "world/world.h"

/* Arriving and touching can cause emotions, so these two stages join collision to emotion. */
static void finish_steps(mf_world *world)
{
    mf_finish_steps(world, mf_feel_arrival);
}

static void report_contacts(mf_world *world)
{
    mf_report_contacts(world, mf_feel_contact);
}

static bool needs_old_positions(const mf_world *world)
{
    return mf_wants_contacts(world) || mf_place_count(world, MF_LINES) > 0;
}

static const mf_stage save_stage = {"save_positions", needs_old_positions,
                                    .in_parallel = mf_save_positions};
static const mf_stage solve_stage = {"solve_steps", mf_has_motion, .in_parallel = mf_solve_steps,
                                     .serial = finish_steps};
static const mf_stage contact_stage = {"find_contacts", mf_wants_contacts,
                                       .in_parallel = mf_count_new_contacts,
                                       .serial = report_contacts};

/* clang-format off */
static const mf_stage *const stages[] = {
    /* Routes, for the agents and squads that asked in the last tick */
    &mf_enlist_stage, &mf_plan_stage, &mf_exit_choice_stage, &mf_escape_stage, &mf_march_stage,

    /* The broad phase */
    &mf_push_stage, &mf_sort_stage, &mf_clearance_stage,

    /* Perception */
    &mf_sense_stage, &mf_scalar_sense_stage,

    /* Appraisal */
    &mf_dose_stage, &mf_appraisal_stage, &mf_aura_stage, &mf_grudge_stage,

    /* Decision: each stage may override the turn and speed that the one before it chose. */
    &mf_role_stage, &mf_flock_stage, &mf_force_stage, &mf_request_stage, &mf_goal_stage,

    /* Movement: a free flock takes the second line, and any other world the third. */
    &save_stage,
    &mf_avoid_edges_stage, &mf_move_flock_stage,
    &mf_step_stage, &solve_stage,
    &contact_stage, &mf_crossing_stage,

    /* Lifecycle */
    &mf_removal_stage, &mf_leaving_stage, &mf_refresh_stage, &mf_source_stage, &mf_command_stage,

    /* Emotion comes last, so that a host reads the emotions that fit this tick's places and scores. */
    &mf_decision_stage, &mf_condition_stage,
};
/* clang-format on */

_Static_assert(MF_COUNT_OF(stages) <= MF_MAX_STAGES, "each stage needs a timer");

static double run_stage(mf_world *world, const mf_stage *s)
{
    if (!s->is_needed(world))
        return 0;
    double start = mf_seconds();
    if (s->in_parallel)
        mf_run_chunks(world, s->in_parallel);
    if (s->serial)
        s->serial(world);
    return mf_seconds() - start;
}

/* Allocates what the tick needs, so that a step which fails has changed nothing. */
static mf_status prepare(mf_world *world, mf_error *error)
{
    mf_crowd *crowd = world->crowd;
    mf_update_params(world);
    mf_features features =
        crowd->features | world->groups->wanted_features |
        (mf_has_obstacles(world->obstacles) || world->areas->count > 0 ? MF_FEATURE_MOTION : 0);
    features |= needs_old_positions(world) ? MF_FEATURE_CONTACTS : 0;
    if (features & MF_FEATURE_ROLES && features & MF_FEATURE_MOTION)
        features |= MF_FEATURE_PATHS;
    MF_TRY(mf_reserve_agents(world, 0, features, error));
    if (world->groups->limits_neighbors &&
        !mf_tree_reserve(&crowd->tree, &world->allocator, crowd->capacity))
        return MF_FAIL_MEMORY(error);
    mf_update_caches(world);
    for (size_t s = 0; s < MF_COUNT_OF(stages); s++) {
        world->stage_seconds[s] = 0;
        if (!stages[s]->prepare || !stages[s]->is_needed(world))
            continue;
        double start = mf_seconds();
        MF_TRY(stages[s]->prepare(world, error));
        world->stage_seconds[s] = mf_seconds() - start;
    }
    return MF_OK;
}

mf_status mf_world_step(mf_world *world, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(mf_check_lost_events(world->events, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_prepare_commands(world, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_status status = prepare(world, error);

    world->tick += status == MF_OK;
    for (size_t s = 0; status == MF_OK && s < MF_COUNT_OF(stages); s++)
        world->stage_seconds[s] += run_stage(world, stages[s]);
    mf_float_mode_leave(host);
    if (status == MF_OK)
        mf_record_step(world);
    return status;
}

const char *mf_stage_name(uint32_t stage_index)
{
    return stage_index < MF_COUNT_OF(stages) ? stages[stage_index]->name : NULL;
}

double mf_world_stage_seconds(const mf_world *world, uint32_t stage_index)
{
    return world && stage_index < MF_COUNT_OF(stages) ? world->stage_seconds[stage_index] : 0;
}
