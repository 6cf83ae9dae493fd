/* Moving obstacles push agents out of their way. */
#include "collision/collision.h"
#include "collision/solver.h"
#include "geometry/obstacles.h"

/* In a moving obstacle's frame, the agent moved toward it. The part of that movement after the
 * touch is how far the agent is pushed. */
static void push_agent(const mf_crowd_view *crowd, const mf_obstacle *mover, uint32_t agent)
{
    mf_query_filter filter = mf_body_filter(crowd, agent);
    mf_vec2d position = mf_load_vec2d(crowd->bodies.position, agent);
    mf_hit hit;
    filter.only = mover;
    if (!mf_sweep(&filter, mf_add(position, mover->travel), mf_scale(mover->travel, -1), &hit))
        return;
    double depth = mf_dot(mover->travel, hit.normal) * (1 - hit.share) + mf_margin(crowd->extent);

    filter.only = NULL;
    filter.except = mover;
    mf_vec2 there = mf_step_among_obstacles(crowd, &filter, position, mf_scale(hit.normal, depth));
    mf_store_vec2d(crowd->bodies.position, agent, mf_to_double(there));
    mf_set_flag(crowd, agent, MF_PUSHED, true);

    /* A fast obstacle may have passed right over the agent, which leaves no overlap to measure. */
    double made = mf_dot(mf_delta(crowd->extent, position, mf_to_double(there)), hit.normal);
    if (depth - made > MF_CRUSHING_RADII * filter.radius && !mf_has_flag(crowd, agent, MF_CRUSHED))
        mf_set_flag(crowd, agent, MF_CRUSHED | MF_REPORT_CRUSHED, true);
}

static void push_chunk(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = agents.begin; i < agents.end; i++)
        for (uint32_t m = 0; m < world->obstacles->mover_count; m++)
            push_agent(&crowd, &world->obstacles->items[world->obstacles->movers[m]], i);
    if (!world->obstacles->is_disturbed)
        return;
    mf_box box = world->obstacles->disturbed;
    mf_vec2d middle = mf_scale(mf_add(mf_to_double(box.low), mf_to_double(box.high)), 0.5);
    mf_vec2d half = mf_sub(mf_to_double(box.high), middle);
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        mf_vec2d delta = mf_delta(crowd.extent, middle, mf_load_vec2d(crowd.bodies.position, i));
        if (fabs(delta.x) <= half.x + crowd.largest_radius &&
            fabs(delta.y) <= half.y + crowd.largest_radius)
            mf_set_flag(&crowd, i, MF_MAY_OVERLAP, true);
    }
}

static void move_and_push(mf_world *world)
{
    mf_move_obstacles(world);
    if (world->obstacles->mover_count > 0 || world->obstacles->is_disturbed)
        mf_run_chunks(world, push_chunk);
    for (uint32_t m = 0; m < world->obstacles->mover_count; m++)
        world->obstacles->items[world->obstacles->movers[m]].travel = (mf_vec2d){0, 0};
    world->obstacles->is_disturbed = false;
}

static bool is_needed(const mf_world *world)
{
    return mf_has_motion(world) && (world->obstacles->is_disturbed || world->obstacles->has_mobile);
}

const mf_stage mf_push_stage = {"move_obstacles", is_needed, .serial = move_and_push};
