/* Reynolds's flock rules as stages: sum over the neighbors, steer by the sums, and move. The loops
 * themselves are the kernels in simd/, and agents/params.c has the rules' strengths. */
#include "base/random.h"
#include "steering/steering.h"

/* Wander draws a new turn this many times a second, and drifts from each to the next. */
#define WANDERS_PER_SECOND 1.5

static uint32_t shown_emotions(const mf_world *world)
{
    return mf_is_dynamic(world) ? world->crowd->shown_emotions : 0;
}

/* The sums for a signal that no agent gives are left NULL, so that the kernels skip them. */
static mf_neighbor_sums sums_of(const mf_world *world)
{
    mf_neighbor_sums sums = world->crowd->sums;
    if (!(world->crowd->archetype_bits & MF_IS_FLEEING))
        sums.alarm = (mf_vec2_column){NULL, NULL};
    for (uint32_t s = 0; s < mf_score_count(world->groups); s++)
        if (!(shown_emotions(world) >> s & 1))
            sums.dose[s] = NULL;
    if (!mf_is_dynamic(world) || !(world->crowd->archetype_bits & MF_IS_FEARED))
        sums.threat = NULL;
    return sums;
}

mf_sense_job mf_sense_job_of(const mf_world *world)
{
    return (mf_sense_job){
        .grid = &world->crowd->grid,
        .obstacles = mf_has_obstacles(world->obstacles) ? world->obstacles : NULL,
        .clearance = world->crowd->solver.clearance,
        .limits_neighbors = world->groups->limits_neighbors,
        .has_far_seers = world->crowd->longest_reach > world->crowd->grid.reach,
        .extent = mf_extent_of(world),
        .steering_params = world->groups->steering_params,
        .bodies = world->crowd->agents.bodies,
        .groups = world->groups,
        .own_radii =
            world->groups->has_own_radii ? world->crowd->agents.own.values[MF_OWN_RADIUS] : NULL,
        .changed = world->crowd->agents.moods.changed,
        .tick = (uint32_t)world->tick,
        .seconds = 1 / world->def.tick_rate,
        .shown = world->crowd->agents.moods.shown,
        .shown_emotions = shown_emotions(world),
        .several_groups = world->groups->count > 1 || world->groups->has_own_radii,
        .largest_radius = (float)world->groups->largest_radius + 1e-6F,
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
    double wanders = (double)tick * WANDERS_PER_SECOND / (double)world->def.tick_rate;
    uint64_t wander = (uint64_t)wanders;
    return (mf_steer_job){
        .steering_params = world->groups->steering_params,
        .bodies = world->crowd->agents.bodies,
        .sums = sums_of(world),
        .own_speeds = world->crowd->agents.own.values[MF_OWN_SPEED],
        .fleeing = world->crowd->agents.fleeing,
        .wander_keys = {(uint32_t)mf_random_key(seed, wander, MF_RANDOM_WANDER),
                        (uint32_t)mf_random_key(seed, wander + 1, MF_RANDOM_WANDER)},
        .wander_blend = (float)(wanders - (double)wander),
        .jostle_key = (uint32_t)mf_random_key(seed, wander, MF_RANDOM_JOSTLE),
        .seconds = 1 / world->def.tick_rate,
        .turn = world->crowd->turn,
    };
}

static void steer(const mf_world *world, mf_range agents)
{
    mf_steer_job job = mf_steer_job_of(world, world->tick);
    world->kernels->steer(&job, agents);
}

static void move(const mf_world *world, mf_range agents)
{
    mf_move_job job = {mf_extent_of(world), world->crowd->agents.bodies, world->crowd->turn,
                       1 / world->def.tick_rate};
    mf_summary_of(world, agents)->longest = world->kernels->move(&job, agents);
}

static bool flies_freely(const mf_world *world)
{
    return !mf_has_motion(world);
}

const mf_stage mf_sense_stage = {"sense_neighbors", mf_has_agents, .in_parallel = sense};
const mf_stage mf_flock_stage = {"flock_rules", mf_has_agents, .in_parallel = steer};
const mf_stage mf_move_flock_stage = {"move_flock", flies_freely, .in_parallel = move,
                                      .serial = mf_note_drift};
