#include "world/motion.h"

#include "roles/goal.h"
#include "steering/courtesy.h"
#include "steering/feelers.h"
#include "steering/sight.h"
#include "steering/touch.h"
#include "world/feelings.h"

#include <string.h>

#define AGENTS_PER_BUDGET 10000U

mf_crowd_view mf_view_of(const mf_world *world)
{
    const mf_agents *agents = &world->crowd.agents;
    return (mf_crowd_view){
        .obstacles = &world->obstacles,
        .grid = &world->crowd.grid,
        .steering_params = world->steering_params,
        .body_params = world->body_params,
        .extent = mf_extent_of(world),
        .bodies = agents->bodies,
        .fleeing = agents->fleeing,
        .motions = agents->motions,
        .paths = agents->paths,
        .focus = world->member_count > 0 ? world->crowd.focus : NULL,
        .seconds = 1 / (double)world->def.tick_rate,
        .reach = (double)world->reach,
        .largest_radius = world->largest_radius,
        .tick = world->tick,
    };
}

bool mf_has_motion(const mf_world *world)
{
    return world->crowd.features & MF_FEATURE_MOTION;
}

bool mf_has_moving_obstacles(const mf_world *world)
{
    return mf_has_motion(world) && (world->is_disturbed || world->has_mobile_obstacles);
}

bool mf_has_paths(const mf_world *world)
{
    return world->crowd.features & MF_FEATURE_PATHS;
}

bool mf_needs_routes(const mf_world *world)
{
    return mf_has_paths(world) && world->crowd.count > 0;
}

bool mf_needs_close_look(const mf_world *world)
{
    return world->crowd.count > 0 && (world->obstacles.count > 0 || world->limits_neighbors);
}

bool mf_wants_contacts(const mf_world *world)
{
    return world->wanted_features & MF_FEATURE_CONTACTS;
}

/* The smallest body has the most corners round a circle. */
uint32_t mf_count_corners(mf_world *world)
{
    if (!world->corners_counted) {
        mf_query_filter smallest = {.obstacles = &world->obstacles,
                                    .radius = world->smallest_radius};
        world->corner_count = mf_find_corners(&smallest, NULL, 0);
        world->corners_counted = true;
    }
    return world->corner_count;
}

mf_status mf_prepare_motion(mf_world *world, mf_error *error)
{
    mf_obstacle_set *obstacles = &world->obstacles;
    uint32_t features = world->wanted_features | (obstacles->count > 0 ? MF_FEATURE_MOTION : 0);
    if (world->crowd.features & MF_FEATURE_ROLES &&
        (features | world->crowd.features) & MF_FEATURE_MOTION)
        features |= MF_FEATURE_PATHS;
    MF_TRY(mf_reserve_agents(world, 0, features, error));
    if (world->limits_neighbors &&
        !mf_tree_reserve(&world->everyone, &world->allocator, world->crowd.capacity))
        return MF_FAIL_MEMORY(error);
    mf_obstacles_update(obstacles, mf_extent_of(world));
    if (mf_has_paths(world) && !mf_planner_reserve(&world->planner, &world->allocator,
                                                   mf_route_room(mf_count_corners(world))))
        return MF_FAIL_MEMORY(error);
    return MF_OK;
}

static void shove(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_push_from_obstacles(&crowd, world->movers, world->mover_count, agents);
    if (!world->is_disturbed)
        return;
    mf_box box = world->disturbed;
    mf_vec2d middle = mf_scale(mf_add(mf_to_double(box.low), mf_to_double(box.high)), 0.5);
    mf_vec2d half = mf_sub(mf_to_double(box.high), middle);
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        mf_vec2d delta = mf_delta(crowd.extent, middle, mf_load_vec2d(crowd.bodies.position, i));
        if (fabs(delta.x) <= half.x + crowd.largest_radius &&
            fabs(delta.y) <= half.y + crowd.largest_radius)
            mf_set_flag(&crowd, i, MF_PLACED, true);
    }
}

void mf_stage_shove(mf_world *world)
{
    mf_drift_obstacles(world);
    if (world->mover_count > 0 || world->is_disturbed)
        mf_run_chunks(world, shove);
    for (uint32_t m = 0; m < world->mover_count; m++)
        world->obstacles.items[world->movers[m]].travel = (mf_vec2d){0, 0};
    world->is_disturbed = false;
}

void mf_stage_plan(mf_world *world)
{
    mf_crowd_view crowd = mf_view_of(world);
    int64_t agents = mf_max_u32(world->crowd.count, AGENTS_PER_BUDGET);
    mf_plan_routes(&world->planner, &crowd, world->crowd.count,
                   world->def.route_budget * agents / AGENTS_PER_BUDGET);
}

static void look(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_sense_job job = mf_sense_job_of(world);
    mf_sense_scalar_agents(&crowd, &job, &world->everyone, agents);
}

void mf_stage_look(mf_world *world)
{
    const mf_bodies *bodies = &world->crowd.agents.bodies;
    if (world->limits_neighbors)
        mf_tree_build_of_points(&world->everyone, bodies->position.x, bodies->position.y,
                                bodies->id, world->crowd.count);
    mf_run_chunks(world, look);
}

void mf_pass_decide(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_pursue_goals(&crowd, &world->planner, world->crowd.turn, agents);
}

void mf_pass_feel_ahead(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_turn_from_obstacles(&crowd, world->crowd.turn, world->crowd.solver.wanted, agents);
    if (world->has_solids)
        mf_compute_priorities(&crowd, world->crowd.solver.base_priorities, agents);
}

void mf_pass_resolve(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_solve_steps(&crowd, world->kernels, &world->crowd.solver, agents);
}

void mf_pass_take_steps(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_integrate_steps(&crowd, &world->crowd.solver, agents);
}

void mf_stage_report_motion(mf_world *world)
{
    static const struct {
        uint32_t news;
        mf_event_type event;
    } reports[] = {{MF_REPORT_ARRIVED, MF_EVENT_ARRIVED},
                   {MF_REPORT_UNREACHABLE, MF_EVENT_UNREACHABLE},
                   {MF_REPORT_CRUSHED, MF_EVENT_CRUSHED}};
    uint32_t *flags = world->crowd.agents.motions.flags;
    for (uint32_t i = 0; i < world->crowd.count; i++) {
        if (flags[i] & MF_REPORT_ARRIVED)
            mf_feel_arrival(world, i);
        for (size_t r = 0; r < MF_COUNT_OF(reports); r++) {
            if (flags[i] & reports[r].news)
                mf_emit_event(world, reports[r].event, i, MF_NO_AGENT);
            flags[i] &= ~reports[r].news;
        }
    }
}

void mf_pass_remember(const mf_world *world, mf_range agents)
{
    mf_vec2_column position = world->crowd.agents.bodies.position;
    size_t size = (agents.end - agents.begin) * sizeof(float);
    memcpy(world->crowd.before.x + agents.begin, position.x + agents.begin, size);
    memcpy(world->crowd.before.y + agents.begin, position.y + agents.begin, size);
}

void mf_pass_find_contacts(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = agents.begin; i < agents.end; i++)
        world->crowd.new_contacts[i] =
            mf_find_new_contacts(&crowd, world->crowd.before, i, NULL, NULL);
}

/* A pair of whom both report contacts gives one event, for the lower id. */
static void report_contact(void *context, uint32_t agent, uint32_t other)
{
    mf_world *world = context;
    const mf_bodies *bodies = &world->crowd.agents.bodies;
    mf_feel_contact(world, agent, other);
    if (world->body_params[mf_archetype_group(bodies->archetype[agent])].reports_contacts &&
        !(world->body_params[mf_archetype_group(bodies->archetype[other])].reports_contacts &&
          bodies->id[other] < bodies->id[agent]))
        mf_emit_event(world, MF_EVENT_CONTACT, agent, bodies->id[other]);
}

/* The few who have news look again, on one thread, so that events come in one order. */
void mf_stage_report_contacts(mf_world *world)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = 0; i < world->crowd.count; i++)
        if (world->crowd.new_contacts[i] > 0)
            mf_find_new_contacts(&crowd, world->crowd.before, i, report_contact, world);
}
