/* Counts the agents that step over each line. */
#include "agents/events.h"
#include "places/places.h"

/* Returns 1 for a crossing forward, -1 for one backward, and otherwise 0. `from` and `to` are
 * offsets from the line's middle. A point on the line counts as beyond it, so an agent that stops
 * there crosses only once. */
static int crossing_of(mf_vec2d half, mf_vec2d from, mf_vec2d to)
{
    double before = mf_cross(from, half);
    double after = mf_cross(to, half);
    if ((before >= 0) == (after >= 0))
        return 0;
    mf_vec2d at = mf_mul_add(from, mf_sub(to, from), before / (before - after));
    if (fabs(mf_dot(at, half)) > mf_dot(half, half))
        return 0;
    return after >= 0 ? 1 : -1;
}

static void count_at_line(mf_world *world, mf_line_id id)
{
    mf_place *line = mf_place_at(world, MF_LINES, id);
    mf_extent extent = mf_extent_of(world);
    mf_vec2d first = mf_vec2d_of(line->ends[0][0], line->ends[0][1]);
    mf_vec2d half = mf_scale(mf_sub(mf_vec2d_of(line->ends[1][0], line->ends[1][1]), first), 0.5);
    mf_vec2d middle = mf_add(first, half);
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        mf_vec2d before = mf_load_vec2d(world->crowd->before, i);
        mf_vec2d after = mf_load_vec2d(world->crowd->agents.bodies.position, i);
        mf_vec2d from = mf_delta(extent, middle, before);
        mf_vec2d to = mf_delta(extent, middle, after);
        /* On the far side of a wrapped world, the offset jumps by a whole side. */
        mf_vec2d jump = mf_sub(mf_sub(to, from), mf_delta(extent, before, after));
        if (mf_dot(jump, jump) > 0.25)
            to = mf_sub(to, jump);
        int crossing = crossing_of(half, from, to);
        if (crossing == 0)
            continue;
        mf_add_to_tally(world, &line->tally);
        line->tally.backward += crossing < 0;
        mf_emit_event(world, MF_EVENT_CROSSED, i, id);
    }
}

static void count_crossings(mf_world *world)
{
    for (mf_line_id id = 0; id < mf_place_count(world, MF_LINES); id++)
        count_at_line(world, id);
}

static bool has_lines(const mf_world *world)
{
    return mf_place_count(world, MF_LINES) > 0;
}

const mf_stage mf_crossing_stage = {"count_crossings", has_lines, .serial = count_crossings};
