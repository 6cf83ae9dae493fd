/* The collision solver. Whatever an agent wants, its step crosses no obstacle, and a solid body
 * never ends inside another. Each near body becomes a half-plane, and the step is the allowed one
 * nearest to the wanted one. A body closes at most half the gap to another, so two cannot meet in
 * one tick, and neither needs to know what the other will do.
 *
 * The few agents that are at a wall, overlap something or have too many neighbors are handed to
 * collision/careful_step.c, which works in double precision. */
#include "simd/avoidance.h"
#include "simd/nearest.h"
#include "simd/time_gap.h"

/* A knock decays at this rate per second, and ends below this many radii a second. */
#define KNOCK_DRAG 5.0F
#define KNOCK_END 0.25F

/* A body that makes less than this share of its way is delayed, and remembers up to so much of
 * that. */
#define DELAYED_SHARE 0.5F
#define LONGEST_DELAY 2.0F /* seconds */

/* A body is cornered once it has made less than this share of its steps back for as long as it
 * takes to walk so many radii, or up to twice as far. It then goes first until it is clear of the
 * crowd, but for no more than so many seconds. */
#define CORNERED_SHARE 0.2F
#define CORNERED_RADII 15.0F
#define LONGEST_LEAD 30.0F

typedef struct solution {
    vec2xN wanted; /* after avoidance, and with the knock */
    vec2xN position, step;
    f32xN bound; /* the least gap to a body that is not a neighbor */
    mask needs_care;
    uint32_t count;
    neighbor near[MF_NEAREST];
} solution;

MF_ALWAYS_INLINE void load_solid(const mf_crowd_view *crowd, lane_params params, walkers *me)
{
    quad body = load_quads(crowd->solver.records[RECORD_BODY] + 4 * (size_t)me->first, each_lane,
                           sizeof(float[4]));
    me->rank = as_u32(body.b);
    me->aim = as_u32(body.c);
    me->traits = as_u32(body.d);
    me->id = load_u32(crowd->bodies.id + me->first);
    me->focus = crowd->focus ? load_u32(crowd->focus + me->first) : splat_u32(0);
    me->follows = follows_goal(crowd, me->first, me->flags);
    me->is_pressed = less(splat(0), load(crowd->jams.pressed + me->first));
    me->speed = motion_of(crowd, params, me->first).a;
    me->length = length_of(me->step);
    me->full_step = maximum(me->speed * (float)crowd->seconds, me->length);
    me->depenetration =
        maximum(me->radius * (float)mf_dmin(MF_DEPENETRATION_RADII * crowd->seconds, 1),
                splat((float)(2 * mf_margin(crowd->extent))));
    me->time_gap = time_gap_of(crowd, params, me);
    me->remaining = splat(HUGE_LENGTH);
    if (crowd->paths.goal.x)
        me->remaining = select_f32(me->follows,
                                   length_of(leg_of(crowd, me->first)) +
                                       load(crowd->paths.remaining_length + me->first),
                                   me->remaining);
}

/* Returns the gap within which a body matters. In a wrapped world, each must be in range only one
 * way round. */
MF_ALWAYS_INLINE f32xN range_of(const mf_crowd_view *crowd, const walkers *me)
{
    mf_extent extent = crowd->extent;
    f32xN knock = (absolute(me->knock.x) + absolute(me->knock.y)) * (float)crowd->seconds;
    f32xN range = maximum(MF_AVOIDANCE_RADII * me->radius,
                          2.1F * (me->full_step + knock) + (float)(4 * mf_margin(extent)));
    range = maximum(range, me->time_gap * me->speed);
    if (extent.wraps)
        range = minimum(range, 0.49F * mf_min(extent.width, extent.height) -
                                   (float)crowd->largest_radius - me->radius);
    return select_f32(me->solid, maximum(range, splat(2 * TINY)), splat(-1));
}

static mask are_hostile(const mf_crowd_view *crowd, const walkers *me, const uint32_t *agents)
{
    float attitudes[MF_LANES];
    for (uint32_t lane = 0; lane < MF_LANES; lane++)
        attitudes[lane] = mf_attitude(crowd->group_table, mf_group_of(crowd, me->first + lane),
                                      mf_group_of(crowd, agents[lane]));
    return less(load(attitudes), splat(0));
}

MF_ALWAYS_INLINE void fetch_neighbor(const mf_crowd_view *crowd, const walkers *me,
                                     const uint32_t *agents, neighbor *n)
{
    float *const *records = crowd->solver.records;

    quad motion = load_quads(records[RECORD_MOTION], agents, sizeof(float[4]));
    quad body = load_quads(records[RECORD_BODY], agents, sizeof(float[4]));
    vec2xN offset =
        offset_between(crowd->extent, me->position,
                       select_vec2(n->exists, (vec2xN){motion.a, motion.b}, me->position));
    f32xN distance = length_of(offset);
    n->toward = unit_or(offset, distance, splat_zero());
    n->step = (vec2xN){motion.c, motion.d};
    n->radius = body.a;
    n->gap = select_f32(n->exists, distance - (me->radius + n->radius), splat(HUGE_LENGTH));
    n->rank = as_u32(body.b);
    n->aim = as_u32(body.c);
    n->traits = as_u32(mask_zero(n->exists, body.d));
    n->course = course_of(as_u32(body.d));
    mask asks = has_bits(n->traits, ASKS);
    n->request = (quad){splat(0), splat(0), splat(0), splat(0)};
    if (any(asks)) {
        quad request = load_quads(records[RECORD_REQUEST], agents, sizeof(float[4]));
        n->request = (quad){mask_zero(asks, request.a), mask_zero(asks, request.b),
                            mask_zero(asks, request.c), mask_zero(asks, request.d)};
    }
    quad extra = has_extras(crowd) ? load_quads(records[RECORD_EXTRA], agents, sizeof(float[4]))
                                   : (quad){splat(0), splat(0), splat(1), splat(0)};
    n->knock = (vec2xN){extra.a, extra.b};
    n->mass = extra.c;
    n->index = load_u32(agents);
    n->id = as_u32(extra.d);
    n->is_hostile = crowd->group_table->has_hostility ? are_hostile(crowd, me, agents) : no_lanes();
}

/* Moves by a step. A position is a float, so the step that counts is the one to the rounded place.
 */
MF_ALWAYS_INLINE void take_step(mf_extent extent, const walkers *me, vec2xN step, solution *s)
{
    vec2xN at = {me->position.x + step.x, me->position.y + step.y};
    if (extent.wraps) {
        at.x += mask_zero(less(at.x, splat(0)), splat(extent.width));
        at.y += mask_zero(less(at.y, splat(0)), splat(extent.height));
        at.x -= mask_zero(less_equal(splat(extent.width), at.x), splat(extent.width));
        at.y -= mask_zero(less_equal(splat(extent.height), at.y), splat(extent.height));
    }
    s->position = at;
    s->step = offset_between(extent, me->position, at);
}

/* Returns false if the lanes have too many bodies in range between them. */
MF_ALWAYS_INLINE bool step_among_bodies(const mf_crowd_view *crowd, const walkers *me, uint32_t end,
                                        avoidance *a, solution *s)
{
    nearest_bodies nearest;
    bool is_complete =
        find_nearest(crowd, &(searchers){me->position, me->radius, range_of(crowd, me), me->index},
                     (mf_range){me->first, mf_min_u32(me->first + MF_LANES, end)}, &nearest);
    if (!is_complete && MF_LANES > 1)
        return false;

    /* These loops are apart, so that the loads for one neighbor need not wait for the last. */
    uint32_t agents[MF_NEAREST][MF_LANES];
    for (uint32_t n = 0; n < MF_NEAREST; n++) {
        store_u32(agents[n], as_u32(nearest.keys[n]) & PLACE_BITS);
        s->near[n].exists = has_bits(as_u32(nearest.keys[n]), PLACE_BITS);
        s->count += any(s->near[n].exists);
    }
    for (uint32_t n = 0; n < s->count; n++)
#pragma GCC unroll 16
        for (uint32_t lane = 0; lane < MF_LANES; lane++)
            agents[n][lane] = nearest.listed[agents[n][lane]];
    for (uint32_t n = 0; n < s->count; n++)
        fetch_neighbor(crowd, me, agents[n], &s->near[n]);
    for (uint32_t n = 0; n < s->count; n++)
        react_to(crowd, me, &s->near[n], a);
    float margin = (float)mf_margin(crowd->extent);
    vec2xN avoiding = sidestep(crowd, me, a);
    if (any(less(splat(0), me->time_gap)))
        avoiding = keep_time_gap(crowd, me, s->near, s->count, avoiding);
    avoiding =
        select_vec2(me->solid, avoiding_step(crowd, me, s->near, s->count, a, avoiding), me->step);
    s->wanted = add_scaled(avoiding, me->knock, splat((float)crowd->seconds));
    s->bound = is_complete ? as_f32(as_u32(nearest.keys[MF_NEAREST]) & ~PLACE_BITS) : splat(0);

    /* The step must also stay clear of the bodies that are not neighbors. */
    f32xN longest =
        select_f32(me->solid, maximum(0.499F * s->bound - margin, splat(0)), splat(HUGE_LENGTH));
    f32xN offsets[MF_NEAREST];
    for (uint32_t n = 0; n < s->count; n++)
        offsets[n] = maximum(minimum(0.5F * s->near[n].gap - margin, s->near[n].room), splat(0));
    vec2xN step =
        solve_linear_program(s->near, offsets, s->count, clamp_length(s->wanted, longest));
    take_step(crowd->extent, me,
              select_vec2(turns_back(me, a, step, load_vec2(crowd->motions.velocity, me->first)),
                          splat_zero(), step),
              s);
    f32xN most = 0.5F * s->bound - 0.3F * margin;
    mask is_unsafe = mask_and(me->solid, less(most * absolute(most), dot(s->step, s->step)));
    for (const neighbor *n = s->near; n < s->near + s->count; n++)
        is_unsafe =
            mask_or(is_unsafe, less(0.5F * n->gap - 0.3F * margin, dot(s->step, n->toward)));
    s->needs_care = mask_or(mask_or(mask_and(is_unsafe, is_nonzero(s->step)), a->overlaps),
                            less(4 * longest * longest, dot(s->wanted, s->wanted)));

    s->needs_care = is_complete ? s->needs_care : me->solid;
    return true;
}

MF_ALWAYS_INLINE mask needs_care(const mf_crowd_view *crowd, const walkers *me, const solution *s)
{
    mf_extent extent = crowd->extent;
    f32xN room =
        0.999F * (room_around(crowd, me->first) - me->radius) - (float)(4 * mf_margin(extent));
    room = minimum(room, splat(0.45F * mf_min(extent.width, extent.height)));
    mask nears_wall = mask_and(less(room * absolute(room), dot(s->wanted, s->wanted)),
                               mask_or(is_nonzero(s->wanted), less(room, -0.1F * me->radius)));
    return mask_or(mask_or(s->needs_care, nears_wall),
                   has_bits(me->flags, MF_MAY_OVERLAP | MF_PUSHED | MF_CRUSHED));
}

static void take_careful_steps(const mf_step_job *job, const walkers *me, mask lanes, avoidance *a,
                               solution *s)
{
    EACH_LANE (lane, lanes) {
        mf_careful_step c = {0};
        c.agent = me->first + lane;
        c.wanted = (mf_vec2){LANE(s->wanted.x, lane), LANE(s->wanted.y, lane)};
        c.flags = LANE(a->flags, lane);
        c.rank = LANE(a->borrowed, lane);
        c.bound = LANE(s->bound, lane);
        for (const neighbor *n = s->near;
             n < s->near + s->count && move_mask(n->exists) >> lane & 1; n++) {
            c.others[c.count] = LANE(n->index, lane);
            c.rooms[c.count++] = LANE(n->room, lane);
        }
        job->step_carefully(job->crowd, &c);
        LANE(s->position.x, lane) = c.position.x;
        LANE(s->position.y, lane) = c.position.y;
        LANE(s->wanted.x, lane) = c.wanted.x;
        LANE(s->wanted.y, lane) = c.wanted.y;
        LANE(a->flags, lane) = c.flags;
        LANE(a->borrowed, lane) = c.rank;
    }
    s->step = offset_between(job->crowd->extent, me->position, s->position);
}

MF_ALWAYS_INLINE void store_if(mask condition, float *to, f32xN lanes)
{
    store(to, select_f32(condition, lanes, load(to)));
}

/* A body that cannot back away from an oncoming one is cornered, and takes the right of way. That
 * is PIBT's backtracking: it gets the last one out of a dead end, and breaks a jam that has wedged.
 */
MF_ALWAYS_INLINE void update_jams(const mf_crowd_view *crowd, const walkers *me, const avoidance *a,
                                  const solution *s)
{
    const mf_jams *jams = &crowd->jams;
    f32xN seconds = splat((float)crowd->seconds);
    mask travels = and_not(mask_and(me->solid, me->follows),
                           has_bits(me->flags, MF_ARRIVED | MF_STOPPED | MF_DRIVEN));
    mask is_delayed =
        mask_and(travels, less(dot(s->step, me->step), DELAYED_SHARE * me->length * me->length));
    f32xN delay = load(jams->delay + me->first) + select_f32(is_delayed, seconds, -seconds);
    store_if(me->solid, jams->delay + me->first,
             snap(minimum(maximum(delay, splat(0)), splat(LONGEST_DELAY))));

    mask is_pressed =
        mask_and(mask_and(travels, has_bits(a->borrowed, FROM_OTHER_GOAL)),
                 less(dot(s->step, s->wanted), CORNERED_SHARE * dot(s->wanted, s->wanted)));
    f32xN pressed =
        maximum(load(jams->pressed + me->first) + select_f32(is_pressed, seconds, -0.5F * seconds),
                splat(0));
    mask is_cornered =
        less(CORNERED_RADII * me->radius * (1.5F + 0.5F * noise(me->id, 2)), pressed * me->speed);
    f32xN since = load(jams->since_cornered + me->first);
    mask leads = mask_and(mask_and(less(splat(0), since), less(since, splat(LONGEST_LEAD))),
                          mask_and(travels, has_bits(a->flags, MF_CROWDED)));
    store_if(me->solid, jams->pressed + me->first,
             select_f32(is_cornered, splat(0), snap(pressed)));
    store_if(me->solid, jams->since_cornered + me->first,
             select_f32(is_cornered, seconds, mask_zero(leads, since + seconds)));
    store_if(me->solid, jams->pushed_by + me->first, a->pushed_by);
    mask keeps_hops = and_not(me->solid, same(a->borrowed, splat_u32(MF_TOP_RANK)));
    store_u32(jams->hops + me->first,
              select_words(me->solid, select_words(keeps_hops, a->hops, splat_u32(0)),
                           load_u32(jams->hops + me->first)));
    if (crowd->stance)
        store_u32(crowd->stance + me->first,
                  with_bits(load_u32(crowd->stance + me->first), MF_CLOSES_IN, a->is_by_target));
}

MF_ALWAYS_INLINE void store_steps(const mf_crowd_view *crowd, const walkers *me, const avoidance *a,
                                  const solution *s)
{
    const mf_motions *motions = &crowd->motions;
    float seconds = (float)crowd->seconds;
    mask is_blocked = less(dot(s->step, s->wanted), MF_BLOCKED_SHARE * dot(s->wanted, s->wanted));
    is_blocked = mask_and(is_blocked, mask_or(me->solid, s->needs_care));
    store_vec2(crowd->solver.position, me->first, s->position);
    store_vec2(motions->velocity, me->first,
               (vec2xN){snap(s->step.x * (1 / seconds)), snap(s->step.y * (1 / seconds))});
    store_vec2(motions->yield_requests.step, me->first,
               (vec2xN){mask_zero(is_blocked, snap(s->wanted.x)),
                        mask_zero(is_blocked, snap(s->wanted.y))});
    store_u32(motions->yield_requests.rank + me->first, a->borrowed);
    store_u32(motions->flags + me->first, a->flags);
    if (!motions->knock.x)
        return;
    vec2xN knock = scale(a->knock, splat(1 / (1 + KNOCK_DRAG * seconds)));
    mask lasts = less(KNOCK_END * me->radius, length_of(knock));
    store_vec2(motions->knock, me->first,
               (vec2xN){mask_zero(lasts, snap(clamp(knock.x, splat(MF_MAX_KNOCK)))),
                        mask_zero(lasts, snap(clamp(knock.y, splat(MF_MAX_KNOCK))))});
}

typedef struct lane_summary {
    f32xN squared; /* of the longest step */
    u32xN flags;
    bool closes_in;
} lane_summary;

/* Returns false, and changes nothing, if the lanes have too many bodies in range between them. */
MF_ALWAYS_INLINE bool solve_lanes(const mf_step_job *job, uint32_t first, mf_range agents,
                                  lane_summary *sum)
{
    const mf_crowd_view *crowd = job->crowd;
    lane_params params = params_of(crowd->steering_params, crowd->bodies.archetype + first);
    quad body = body_of(crowd, params, first);
    mask present = lanes_in(first, agents);
    walkers me;
    me.first = first;
    me.index = lane_numbers() + first;
    me.solid = mask_and(present, less(splat(0), body.b));
    me.flags = load_u32(crowd->motions.flags + first);
    me.position = load_vec2(crowd->bodies.position, first);
    me.step = load_vec2(crowd->solver.wanted, first);
    me.knock = crowd->motions.knock.x ? load_vec2(crowd->motions.knock, first) : splat_zero();
    me.radius = body.a;
    me.mass = body.c;
    avoidance a = {0};
    a.blocker_gap = splat(HUGE_LENGTH);
    a.knock = me.knock;
    a.flags = me.flags & ~(uint32_t)(MF_CROWDED | MF_NEXT_TO_STOPPED | MF_OBSTRUCTED);
    solution s;
    s.count = 0;
    bool has_solids = any(me.solid);
    if (has_solids) {
        load_solid(crowd, params, &me);
        if (!step_among_bodies(crowd, &me, agents.end, &a, &s))
            return false;
    } else {
        s.wanted = add_scaled(me.step, me.knock, splat((float)crowd->seconds));
        s.bound = splat(0);
        s.needs_care = no_lanes();
        take_step(crowd->extent, &me, s.wanted, &s);
    }
    s.needs_care = mask_and(present, needs_care(crowd, &me, &s));
    if (any(s.needs_care))
        take_careful_steps(job, &me, s.needs_care, &a, &s);
    if (has_solids)
        update_jams(crowd, &me, &a, &s);
    store_steps(crowd, &me, &a, &s);
    sum->squared = maximum(sum->squared, mask_zero(present, dot(s.step, s.step)));
    sum->flags |= a.flags;
    sum->closes_in |= any(a.is_by_target);
    return true;
}

mf_step_summary MF_KERNEL(mf_solve)(const mf_step_job *job, mf_range agents)
{
    lane_summary sum = {0};
    for (uint32_t first = agents.begin; first < agents.end; first += MF_LANES) {
        if (solve_lanes(job, first, agents, &sum))
            continue;
        mf_step_summary singly =
            job->solve_singly(job, (mf_range){first, mf_min_u32(first + MF_LANES, agents.end)});
        sum.squared = maximum(sum.squared, splat(singly.longest * singly.longest));
        sum.flags |= singly.flags;
        sum.closes_in |= singly.closes_in;
    }
    mf_step_summary summary = {sqrtf(greatest(sum.squared)), 0, sum.closes_in};
    for (int lane = 0; lane < MF_LANES; lane++)
        summary.flags |= LANE(sum.flags, lane);
    return summary;
}
