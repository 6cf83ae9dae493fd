/* One tick: the table of stages, and what each is handed. */
#include "base/system.h"
#include "steering/forces.h"
#include "steering/rules.h"
#include "steering/walls.h"
#include "world/acting.h"
#include "world/feelings.h"
#include "world/motion.h"

#define STRIPES_PER_THREAD 4U

static float tick_seconds(const mf_world *world)
{
    return 1 / world->def.tick_rate;
}

static uint32_t shown_emotions(const mf_world *world)
{
    return mf_is_dynamic(world) ? world->shown : 0;
}

/* There is nothing to sum or to read of what nobody signals. */
static mf_neighbor_sums sums_of(const mf_world *world)
{
    mf_neighbor_sums sums = world->crowd.sums;
    if (!(world->archetypes & MF_IS_FLEEING))
        sums.alarm = (mf_vec2_column){NULL, NULL};
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        if (!(shown_emotions(world) >> (MF_ANGER + s) & 1))
            sums.dose[s] = NULL;
    if (!mf_is_dynamic(world) || !(world->archetypes & MF_IS_FEARED))
        sums.threat = NULL;
    return sums;
}

static void locate(const mf_world *world, mf_range agents)
{
    const mf_crowd *crowd = &world->crowd;
    mf_vec2_column position = crowd->agents.bodies.position;
    mf_sort_locate(&crowd->sort, position.x, position.y, agents);
}

static void sort_stripe(void *sort, uint32_t stripe)
{
    mf_sort_stripe(sort, stripe);
}

static void gather(const mf_world *world, mf_range places)
{
    mf_crowd_gather(&world->crowd, world->kernels, places);
}

static void index_crowd(mf_world *world)
{
    mf_crowd *crowd = &world->crowd;
    mf_grid_lay_out(&crowd->grid, mf_extent_of(world), world->reach, crowd->count);
    crowd->sort = (mf_sort){.grid = &crowd->grid,
                            .agents = crowd->count,
                            .chunk = MF_CHUNK,
                            .tallies = crowd->tallies,
                            .cell = crowd->cell,
                            .order = crowd->order};
    uint32_t stripes = world->def.threads > 1 ? STRIPES_PER_THREAD * world->def.threads : 1;
    mf_sort_divide(&crowd->sort, mf_min_u32(stripes, crowd->count / (2 * MF_CHUNK) + 1));
    mf_run_chunks(world, locate);
    mf_run_tasks(world, sort_stripe, &crowd->sort, crowd->sort.stripes);
    mf_run_chunks(world, gather);
    mf_crowd_swap(crowd);
}

mf_sense_job mf_sense_job_of(const mf_world *world)
{
    return (mf_sense_job){
        .grid = &world->crowd.grid,
        .obstacles = world->obstacles.count > 0 ? &world->obstacles : NULL,
        .extent = mf_extent_of(world),
        .steering_params = world->steering_params,
        .bodies = world->crowd.agents.bodies,
        .shown = world->crowd.agents.moods.shown,
        .shown_emotions = shown_emotions(world),
        .several_groups = world->group_count > 1,
        .largest_radius = (float)world->largest_radius + 1e-6F,
        .sums = sums_of(world),
    };
}

static void sense(const mf_world *world, mf_range agents)
{
    mf_sense_job job = mf_sense_job_of(world);
    world->kernels->sense(&job, agents);
}

mf_steer_job mf_steer_job_of(const mf_world *world, uint64_t tick)
{
    uint64_t seed = world->def.seed;
    double wanders = (double)tick * MF_WANDERS_PER_SECOND / (double)world->def.tick_rate;
    uint64_t wander = (uint64_t)wanders;
    return (mf_steer_job){
        .steering_params = world->steering_params,
        .bodies = world->crowd.agents.bodies,
        .sums = sums_of(world),
        .fleeing = world->crowd.agents.fleeing,
        .wander_keys = {(uint32_t)mf_random_key(seed, wander, MF_RANDOM_WANDER),
                        (uint32_t)mf_random_key(seed, wander + 1, MF_RANDOM_WANDER)},
        .wander_blend = (float)(wanders - (double)wander),
        .jostle_key = (uint32_t)mf_random_key(seed, wander, MF_RANDOM_JOSTLE),
        .seconds = tick_seconds(world),
        .turn = world->crowd.turn,
    };
}

static void steer(const mf_world *world, mf_range agents)
{
    mf_steer_job job = mf_steer_job_of(world, world->tick);
    world->kernels->steer(&job, agents);
}

static void push(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_apply_forces(&crowd, world->crowd.agents.force, world->crowd.turn, agents);
}

static void avoid(const mf_world *world, mf_range agents)
{
    mf_walls_job job = {mf_extent_of(world), world->steering_params, world->crowd.agents.bodies,
                        world->crowd.turn};
    mf_avoid_walls(&job, agents);
}

static void move(const mf_world *world, mf_range agents)
{
    mf_move_job job = {mf_extent_of(world), world->crowd.agents.bodies, world->crowd.turn,
                       tick_seconds(world)};
    world->kernels->move(&job, agents);
}

static bool has_agents(const mf_world *world)
{
    return world->crowd.count > 0;
}

static bool has_forces(const mf_world *world)
{
    return world->crowd.features & MF_FEATURE_FORCES;
}

static bool flies_freely(const mf_world *world)
{
    return !mf_has_motion(world);
}

static bool flies_between_walls(const mf_world *world)
{
    return flies_freely(world) && world->def.edges == MF_EDGES_WALLS;
}

/* A stage is a pass over the crowd, work for one thread, or the first and then the second. */
typedef struct stage {
    const char *name;
    bool (*is_needed)(const mf_world *world);
    mf_chunk_task *pass;
    void (*then)(mf_world *world);
} stage;

/* Feeling comes last, so that the state a host reads is whole: each agent has the emotion that
 * its place and its scores of that tick give. */
static const stage stages[] = {
    {"shove", mf_has_moving_obstacles, NULL, mf_stage_shove},
    {"index", has_agents, NULL, index_crowd},
    {"sense", has_agents, sense, NULL},
    {"look", mf_needs_close_look, NULL, mf_stage_look},
    {"catch", mf_is_dynamic, mf_pass_take_doses, NULL},
    {"appraise", mf_is_dynamic, mf_pass_appraise, NULL},
    {"intend", mf_has_role_states, NULL, mf_stage_intend},
    {"steer", has_agents, steer, NULL},
    {"force", has_forces, push, NULL},
    {"wish", mf_has_role_states, mf_pass_grant_wishes, NULL},
    {"decide", mf_has_paths, mf_pass_decide, NULL},
    {"plan", mf_needs_routes, NULL, mf_stage_plan},
    {"remember", mf_wants_contacts, mf_pass_remember, NULL},

    /* A free flock moves on the vector path, and any other takes the next three stages. */
    {"avoid", flies_between_walls, avoid, NULL},
    {"move", flies_freely, move, NULL},
    {"probe", mf_has_motion, mf_pass_feel_ahead, NULL},
    {"resolve", mf_has_motion, mf_pass_resolve, NULL},
    {"step", mf_has_motion, mf_pass_take_steps, mf_stage_report_motion},

    {"touch", mf_wants_contacts, mf_pass_find_contacts, mf_stage_report_contacts},
    {"reap", mf_has_taken, NULL, mf_stage_reap},
    {"refresh", mf_is_refresh_tick, NULL, mf_stage_refresh},
    {"commit", mf_commands_are_due, NULL, mf_run_due_commands},
    {"feel", mf_has_feelings, mf_pass_feel, mf_stage_report_emotions},
};

_Static_assert(MF_COUNT_OF(stages) <= MF_MAX_STAGES, "each stage needs a timer");

static double run_stage(mf_world *world, const stage *s)
{
    if (!s->is_needed(world))
        return 0;
    double start = mf_seconds();
    if (s->pass)
        mf_run_chunks(world, s->pass);
    if (s->then)
        s->then(world);
    return mf_seconds() - start;
}

mf_status mf_world_step(mf_world *world, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(mf_check_lost_events(&world->events, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_prepare_commands(world, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_update_derived(world);
    mf_status status = mf_prepare_motion(world, error);

    world->tick += status == MF_OK;
    for (size_t s = 0; status == MF_OK && s < MF_COUNT_OF(stages); s++)
        world->stage_seconds[s] = run_stage(world, &stages[s]);
    mf_float_mode_leave(host);
    if (status == MF_OK)
        mf_record_step(world);
    return status;
}

const char *mf_stage_name(uint32_t stage_index)
{
    return stage_index < MF_COUNT_OF(stages) ? stages[stage_index].name : NULL;
}

double mf_world_stage_seconds(const mf_world *world, uint32_t stage_index)
{
    return world && stage_index < MF_COUNT_OF(stages) ? world->stage_seconds[stage_index] : 0;
}
