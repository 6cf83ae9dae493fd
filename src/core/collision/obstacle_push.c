/* Moving obstacles push agents out of their way. */
#include "collision/careful_step.h"
#include "collision/collision.h"
#include "geometry/obstacles.h"

#include <string.h>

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

static mf_area area_around(mf_box box, double pad)
{
    mf_vec2d middle = mf_scale(mf_add(mf_to_double(box.low), mf_to_double(box.high)), 0.5);
    return (mf_area){middle, mf_add(mf_sub(mf_to_double(box.high), middle), (mf_vec2d){pad, pad})};
}

static bool is_in(mf_extent extent, mf_area area, mf_vec2d point)
{
    mf_vec2d delta = mf_delta(extent, area.middle, point);
    return fabs(delta.x) <= area.half.x && fabs(delta.y) <= area.half.y;
}

typedef struct sweep {
    mf_crowd_view crowd;
    const mf_obstacle *mover;
    mf_area area;
} sweep;

/* The index knows the agents by where they were before any push, so pushes change a copy of the
 * positions. The area has room for an agent that another obstacle has just pushed into the way. */
static void push_span(void *context, mf_range span)
{
    const sweep *s = context;
    for (uint32_t i = span.begin; i < span.end; i++)
        if (is_in(s->crowd.extent, s->area, mf_load_vec2d(s->crowd.solver.position, i)))
            push_agent(&s->crowd, s->mover, i);
}

static void push_agents(mf_world *world)
{
    const mf_obstacle_set *obstacles = world->obstacles;
    sweep s = {.crowd = mf_view_of(world)};
    mf_vec2_column pushed = s.crowd.solver.position;
    s.crowd.solver.position = s.crowd.bodies.position;
    s.crowd.bodies.position = pushed;
    memcpy(pushed.x, s.crowd.solver.position.x, world->crowd->count * sizeof(float));
    memcpy(pushed.y, s.crowd.solver.position.y, world->crowd->count * sizeof(float));
    for (uint32_t m = 0; m < obstacles->mover_count; m++) {
        s.mover = &obstacles->items[obstacles->movers[m]];
        mf_vec2 offset = {s.mover->def.offset[0], s.mover->def.offset[1]};
        s.area = area_around(mf_obstacle_box(s.mover, offset),
                             2 * (s.crowd.largest_radius + mf_length(s.mover->travel)));
        mf_visit_agents(world, s.area, push_span, &s);
    }
    world->crowd->spare.bodies.position = s.crowd.solver.position;
    world->crowd->agents.bodies.position = pushed;
    mf_index_clear(&world->crowd->index);
}

static void mark_disturbed(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_area area = area_around(world->obstacles->disturbed, crowd.largest_radius);
    for (uint32_t i = agents.begin; i < agents.end; i++)
        if (is_in(crowd.extent, area, mf_load_vec2d(crowd.bodies.position, i)))
            mf_set_flag(&crowd, i, MF_MAY_OVERLAP, true);
}

static void move_and_push(mf_world *world)
{
    mf_move_obstacles(world);
    if (world->obstacles->mover_count > 0)
        push_agents(world);
    if (world->obstacles->is_disturbed)
        mf_run_chunks(world, mark_disturbed);
    for (uint32_t m = 0; m < world->obstacles->mover_count; m++)
        world->obstacles->items[world->obstacles->movers[m]].travel = (mf_vec2d){0, 0};
    world->obstacles->is_disturbed = false;
}

static bool is_needed(const mf_world *world)
{
    return mf_has_motion(world) && (world->obstacles->is_disturbed || world->obstacles->has_mobile);
}

const mf_stage mf_push_stage = {"move_obstacles", is_needed, .serial = move_and_push};
