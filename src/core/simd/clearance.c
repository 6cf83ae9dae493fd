/* Measures how far each agent is from the nearest obstacle, or less. Most agents are far from all,
 * and with this the later stages can tell that at a glance. The agents are divided into runs by
 * their places alone, so the result is the same at any width. */
#include "simd/motion.h"

#define LONGEST_RUN 128U
#define MAX_EDGES 96U

/* Looking for walls on a map costs by the area, so there a run is at most this many ranges wide. */
#define WIDEST_ON_MAP 4.0F

typedef struct run_bounds {
    mf_box box;
    float range;
} run_bounds;

static run_bounds bounds_of(const mf_crowd_view *crowd, mf_range run)
{
    mf_vec2 one = mf_load_vec2(crowd->bodies.position, run.begin);
    vec2xN low = {splat(one.x), splat(one.y)};
    vec2xN high = low;
    f32xN range = splat(0);
    for (uint32_t first = run.begin; first < run.end; first += MF_LANES) {
        mask in_run = lanes_in(first, run);
        vec2xN at = select_vec2(in_run, load_vec2(crowd->bodies.position, first), low);
        low = (vec2xN){minimum(low.x, at.x), minimum(low.y, at.y)};
        high = (vec2xN){maximum(high.x, at.x), maximum(high.y, at.y)};
        lane_params params = params_of(crowd->steering_params, crowd->bodies.archetype + first);
        range = maximum(range, mask_zero(in_run, PARAMS4(params, goal).d));
    }
    return (run_bounds){
        {{-greatest(-low.x), -greatest(-low.y)}, {greatest(high.x), greatest(high.y)}},
        greatest(range)};
}

MF_ALWAYS_INLINE f32xN distance_to(const mf_occluder *edge, vec2xN at)
{
    mf_vec2 run = {edge->b.x - edge->a.x, edge->b.y - edge->a.y};
    float per_squared = 1 / mf_max(mf_length_squared(run), 1e-12F);
    vec2xN offset = {at.x - edge->a.x, at.y - edge->a.y};
    f32xN share =
        minimum(maximum((offset.x * run.x + offset.y * run.y) * per_squared, splat(0)), splat(1));
    offset = (vec2xN){offset.x - share * run.x, offset.y - share * run.y};
    float rounding =
        (fabsf(edge->a.x) + fabsf(edge->a.y) + fabsf(edge->b.x) + fabsf(edge->b.y) + edge->radius) *
        0x1p-20F;
    return length_of(offset) - (edge->radius + rounding);
}

/* Returns false if there are too many edges within the range. */
static bool measure_run(const mf_crowd_view *crowd, mf_range run, run_bounds bounds, uint32_t end)
{
    float rounding = (float)(4 * mf_margin(crowd->extent));
    double pad = (double)(bounds.range + rounding);
    mf_occluder edges[MAX_EDGES];
    uint32_t count = mf_gather_occluders(
        crowd->obstacles, true, mf_mul_add(mf_to_double(bounds.box.low), (mf_vec2d){1, 1}, -pad),
        mf_mul_add(mf_to_double(bounds.box.high), (mf_vec2d){1, 1}, pad), edges, MAX_EDGES);
    if (count > MAX_EDGES && bounds.range > 0)
        return false;
    for (uint32_t first = run.begin; first < run.end; first += MF_LANES) {
        vec2xN at = load_vec2(crowd->bodies.position, first);
        f32xN clearance = splat(bounds.range);
        for (uint32_t e = 0; e < count && bounds.range > 0; e++)
            clearance = minimum(clearance, distance_to(&edges[e], at) - rounding);
        write_lanes(crowd->solver.clearance + first, &clearance, end - first);
    }
    return true;
}

/* A run is what a block has of one row of the grid, or half of that, and so on until it will do. */
static void measure_block(const mf_crowd_view *crowd, mf_range block)
{
    uint32_t longest = LONGEST_RUN;
    for (mf_range run = {block.begin, 0}; run.begin < block.end;) {
        uint32_t row = mf_grid_cell_along(crowd->grid->rows, crowd->bodies.position.y[run.begin]);
        run.end = mf_min_u32(mf_min_u32(run.begin + longest, block.end),
                             mf_grid_row_end(crowd->grid, row));
        uint32_t length = run.end - run.begin;
        run_bounds bounds = bounds_of(crowd, run);
        float width = bounds.box.high.x - bounds.box.low.x;
        bool is_wide = crowd->obstacles->map.tiles && width > WIDEST_ON_MAP * bounds.range;
        if (length > 1 && (is_wide || !measure_run(crowd, run, bounds, block.end))) {
            longest = (length + 1) / 2;
            continue;
        }
        while (length == 1 && !measure_run(crowd, run, bounds, block.end))
            bounds.range =
                (double)bounds.range > 4 * mf_radius_of(crowd, run.begin) ? bounds.range / 3 : 0;
        run.begin = run.end;
        longest = mf_min_u32(longest + longest / 2 + 1, LONGEST_RUN);
    }
}

/* Clears MF_MAY_OVERLAP where that is plainly not so. */
static void acquit(const mf_crowd_view *crowd, uint32_t first, mf_range agents)
{
    mask suspects = mask_and(has_bits(load_u32(crowd->motions.flags + first), MF_MAY_OVERLAP),
                             lanes_in(first, agents));
    if (!any(suspects))
        return;
    f32xN radius =
        body_of(crowd, params_of(crowd->steering_params, crowd->bodies.archetype + first), first).a;
    EACH_LANE (lane, mask_and(suspects, less(1.01F * radius, room_around(crowd, first)))) {
        mf_query_filter filter = mf_body_filter(crowd, first + lane);
        if (!mf_has_obstacles(crowd->obstacles) ||
            !mf_is_inside_obstacle(&filter, mf_load_vec2d(crowd->bodies.position, first + lane)))
            mf_set_flag(crowd, first + lane, MF_MAY_OVERLAP, false);
    }
}

void MF_KERNEL(mf_measure_clearance)(const mf_crowd_view *crowd, mf_range agents)
{
    bool has_obstacles = mf_has_obstacles(crowd->obstacles);
    for (uint32_t first = agents.begin; has_obstacles && first < agents.end; first += LONGEST_RUN)
        measure_block(crowd, (mf_range){first, mf_min_u32(first + LONGEST_RUN, agents.end)});
    for (uint32_t first = agents.begin; first < agents.end; first += MF_LANES) {
        if (!has_obstacles)
            store(crowd->solver.clearance + first, splat(HUGE_LENGTH));
        acquit(crowd, first, agents);
    }
}
