#include "steering/contact.h"

#include "base/random.h"
#include "space/slide.h"
#include "steering/courtesy.h"

#define MAX_NEAR (MF_MAX_FENCES - 16)

/* An overlap is undone at this many radii a second, and at most one a tick. */
#define EASING_RADII 20.0

/* A knock loses this share of itself a second, and ends below this many radii a second. */
#define KNOCK_DRAG 5.0
#define KNOCK_END 0.25

#define CRUSHING_RADII 0.5

/* A body that makes less than this share of its step claims the rest. */
#define HELD_UP 0.6

typedef struct surroundings {
    uint32_t count;
    double horizon; /* the least gap to a body that is not in the list */
    mf_near_body at[MAX_NEAR];
} surroundings;

/* Two bodies at one point agree on a line to part along. */
static mf_xy parting_line(uint32_t id, uint32_t other_id)
{
    uint64_t draw = mf_mix(mf_min_u32(id, other_id), (uint64_t)mf_max_u32(id, other_id) << 32);
    mf_vec2 line = mf_direction(360 * mf_random_unit(draw));
    return mf_times(mf_widen(line), id < other_id ? 1 : -1);
}

static void remember(surroundings *near, mf_near_body body)
{
    if (near->count < MAX_NEAR) {
        near->at[near->count++] = body;
        return;
    }
    mf_near_body *farthest = near->at;
    for (mf_near_body *other = near->at; other < near->at + MAX_NEAR; other++)
        farthest = other->gap > farthest->gap ? other : farthest;
    near->horizon = mf_least(near->horizon, mf_most(body.gap, farthest->gap));
    if (body.gap < farthest->gap)
        *farthest = body;
}

static void consider(const mf_crowd_view *crowd, uint32_t agent, uint32_t other, surroundings *near)
{
    const mf_bodies *bodies = &crowd->bodies;
    if (other == agent || !mf_build_at(crowd, other)->solid)
        return;
    mf_xy way =
        mf_way(crowd->extent, mf_get(bodies->position, agent), mf_get(bodies->position, other));
    double distance = mf_length(way);
    double gap = distance - mf_build_at(crowd, agent)->radius - mf_build_at(crowd, other)->radius;
    if (gap < near->horizon)
        remember(near,
                 (mf_near_body){distance > 0 ? mf_times(way, 1 / distance)
                                             : parting_line(bodies->id[agent], bodies->id[other]),
                                gap, 1e30, other, false});
}

/* The way to the nearest place where a buried body would be free, not through a wall. */
static mf_xy way_out(const mf_probe *probe, mf_xy from)
{
    enum { DIRECTIONS = 16, RINGS = 160 };
    mf_extent extent = probe->terrain->extent;
    mf_probe walls = *probe;
    walls.only_walls = true;
    walls.radius = mf_margin(extent);
    double distance = probe->radius / 4;
    for (int ring = 0; ring < RINGS && distance < (double)(extent.width + extent.height); ring++) {
        for (int d = 0; d < DIRECTIONS; d++) {
            mf_vec2 direction = mf_direction(360.0F * (float)d / DIRECTIONS);
            mf_xy way = mf_times(mf_widen(direction), distance);
            if (mf_is_free(probe, mf_add(from, way)) && !mf_sweep(&walls, from, way, NULL))
                return way;
        }
        distance *= 1.15;
    }
    return (mf_xy){0, 0};
}

/* Only the host or a shove can make bodies overlap by more than rounding. */
static bool overlaps(const mf_slide *slide, const mf_near_body *body)
{
    return body->gap < -0.001 * slide->probe.radius;
}

/* A position is a float, so the step that counts is the one to the rounded position. */
static bool is_safe(const mf_slide *slide, const surroundings *near, mf_xy step, bool is_by_edge)
{
    for (const mf_near_body *body = near->at; body < near->at + near->count; body++)
        if (mf_dot(step, body->toward) > mf_most(body->gap, 0) / 2 && !overlaps(slide, body))
            return false;
    return !is_by_edge || !mf_sweep(&slide->probe, slide->from, step, NULL);
}

static mf_vec2 make_step(const mf_slide *slide, const surroundings *near)
{
    mf_extent extent = slide->probe.terrain->extent;
    double margin = mf_margin(extent);
    mf_fences fences;
    fences.count = 0;
    for (const mf_near_body *body = near->at; body < near->at + near->count; body++) {
        /* One who rests within the margin stays; one who overlaps backs out beyond it. */
        double room = body->gap / 2 - margin;
        if (body->gap >= 0 && mf_is_zero(slide->wanted))
            room = mf_most(room, 0);
        mf_fence fence = {body->toward, mf_most(mf_least(room, body->room), -slide->easing),
                          overlaps(slide, body) ? 1e30 : mf_most(room, 0)};
        fences.at[fences.count] = fence;
        fences.count += fence.room < slide->longest;
    }
    mf_vec2 there = mf_settle_in(extent, mf_add(slide->from, mf_slide_step(slide, &fences)));
    bool safe =
        is_safe(slide, near, mf_way(extent, slide->from, mf_widen(there)), fences.is_by_edge);
    return safe ? there : mf_narrow(slide->from);
}

static double easing_of(const mf_crowd_view *crowd, double radius)
{
    return mf_most(radius * mf_least(EASING_RADII * crowd->seconds, 1),
                   2 * mf_margin(crowd->extent));
}

/* In a wrapped world a longer step could not be told from one the other way round. */
static double longest_step(mf_extent extent)
{
    return extent.wraps ? 0.45 * (double)mf_min(extent.width, extent.height) : HUGE_VAL;
}

/* An agent is crushed when a shove leaves half of its radius inside an obstacle or another body,
 * and stays so until it is clear of them. Returns its condition. */
static uint32_t judge_crushing(const mf_crowd_view *crowd, uint32_t agent, const mf_slide *slide,
                               const surroundings *near)
{
    uint32_t condition = crowd->motions.condition[agent];
    if (!(condition & (MF_SHOVED | MF_CRUSHED)))
        return condition;
    mf_hit hit;
    double gap = mf_nearest_edge(&slide->probe, slide->from, 0, &hit) ? hit.gap : 0;
    for (const mf_near_body *body = near->at; body < near->at + near->count; body++)
        gap = mf_least(gap, body->gap / 2);
    if (mf_is_buried(&slide->probe, slide->from))
        gap = -slide->probe.radius;
    if (condition & MF_CRUSHED)
        return gap < 0 ? condition : condition & ~(uint32_t)MF_CRUSHED;
    return gap < -CRUSHING_RADII * slide->probe.radius ? condition | MF_CRUSHED | MF_NEWS_CRUSHED
                                                       : condition;
}

static double pace_of(const mf_crowd_view *crowd, uint32_t agent, mf_xy step)
{
    return mf_most(mf_length(step), (double)mf_manner_at(crowd, agent)->speed * crowd->seconds);
}

/* The gaps within which any body matters to an agent's step, and one that it would run into. */
typedef struct outlook {
    double close, range;
} outlook;

static outlook outlook_of(const mf_crowd_view *crowd, const mf_outcomes *out, uint32_t agent)
{
    double radius = mf_build_at(crowd, agent)->radius;
    double step = pace_of(crowd, agent, mf_get(out->wanted, agent)) +
                  mf_length(mf_get(crowd->motions.knock, agent)) * crowd->seconds;
    double most = crowd->reach - radius - crowd->largest_radius;
    double close = mf_most(2 * (step + 3 * easing_of(crowd, radius)), MF_CROWDED_RADII * radius);
    return (outlook){mf_least(close, most),
                     mf_least(mf_most(close, MF_COURTESY_RADII * radius), most)};
}

static void gather_bodies(const mf_crowd_view *crowd, const mf_meet_job *met, uint32_t agent,
                          outlook gaps, surroundings *near)
{
    uint32_t lane = agent - met->batch.begin;
    near->horizon = gaps.range;
    if (met->counts[lane] <= MF_MAX_ENCOUNTERS) {
        for (uint32_t n = 0; n < met->counts[lane]; n++)
            consider(crowd, agent, met->others[lane][n], near);
    } else {
        const mf_range *spans = met->candidates.spans;
        for (const mf_range *span = spans; span < spans + met->candidates.count; span++)
            for (uint32_t other = span->begin; other < span->end; other++)
                consider(crowd, agent, other, near);
    }
    near->horizon = mf_least(near->horizon, gaps.close);
}

/* A body that only overlaps an edge backs out as it slides. One that is buried or wedged heads for
 * the nearest free place instead, and only walls stop it. */
static void dig_out(mf_slide *slide, mf_intent *intent)
{
    mf_xy way = way_out(&slide->probe, slide->from);
    if (mf_is_zero(way) ||
        !(mf_is_buried(&slide->probe, slide->from) || mf_length(way) > 2 * slide->probe.radius))
        return;
    slide->wanted = mf_at_most(way, mf_most(slide->easing, mf_length(intent->step)));
    slide->probe.only_walls = true;
    slide->probe.radius = mf_margin(slide->probe.terrain->extent);
    intent->rank = MF_FIRST_RANK;
}

/* What it wanted, and a way out of those that it overlaps; 0 if it made most of that. */
static mf_xy claim_of(const mf_slide *slide, const surroundings *near, mf_xy step)
{
    mf_xy claim = slide->wanted;
    for (const mf_near_body *body = near->at; body < near->at + near->count; body++)
        if (body->gap < 0)
            claim = mf_along(claim, body->toward, mf_most(body->gap, -slide->easing));
    return mf_dot(step, claim) < HELD_UP * mf_dot(claim, claim) ? claim : (mf_xy){0, 0};
}

static void resolve(const mf_crowd_view *crowd, const mf_outcomes *out, const mf_meet_job *met,
                    outlook gaps, uint32_t agent)
{
    const mf_build *build = mf_build_at(crowd, agent);
    mf_slide slide = {.probe = mf_probe_at(crowd, agent),
                      .from = mf_get(crowd->bodies.position, agent),
                      .longest = longest_step(crowd->extent),
                      .easing = easing_of(crowd, build->radius)};
    mf_xy knock = mf_times(mf_get(crowd->motions.knock, agent), crowd->seconds);
    mf_intent intent = {mf_get(out->wanted, agent), MF_OWN_RANK, 0};
    surroundings near;
    near.count = 0;
    if (build->solid) {
        gather_bodies(crowd, met, agent, gaps, &near);
        if (near.horizon > 0) /* the step keeps clear of those that are not in the list */
            slide.longest =
                mf_least(slide.longest, mf_most(near.horizon / 2 - mf_margin(crowd->extent), 0));
        intent = mf_be_courteous(crowd, out->wanted, out->standings, agent, slide.easing, near.at,
                                 near.count);
    }
    slide.wanted = mf_add(intent.step, knock);
    uint32_t condition = judge_crushing(crowd, agent, &slide, &near) &
                         ~(uint32_t)(MF_PLACED | MF_SHOVED | MF_CROWDED | MF_BY_SETTLED);

    /* Only getting out of something may take it faster than it walks. */
    if (mf_is(crowd, agent, MF_PLACED | MF_SHOVED) && !mf_is_free(&slide.probe, slide.from)) {
        condition |= MF_PLACED;
        dig_out(&slide, &intent);
    } else if (intent.rank != MF_FIRST_RANK) {
        slide.longest = mf_least(slide.longest, pace_of(crowd, agent, slide.wanted) +
                                                    8 * mf_margin(crowd->extent));
    }

    mf_vec2 there = make_step(&slide, &near);
    out->position.x[agent] = there.x;
    out->position.y[agent] = there.y;
    mf_put(out->claims.step, agent,
           claim_of(&slide, &near, mf_way(crowd->extent, slide.from, mf_widen(there))));
    out->claims.rank[agent] = intent.rank;
    out->condition[agent] = condition | intent.condition;
}

void mf_resolve_steps(const mf_crowd_view *crowd, const mf_kernels *kernels,
                      const mf_outcomes *outcomes, mf_range agents)
{
    mf_meet_job met = {.extent = crowd->extent,
                       .position = crowd->bodies.position,
                       .wanted = outcomes->wanted,
                       .claims = crowd->motions.claims.step,
                       .batch = {0, agents.begin},
                       .passing = (float)MF_PASSING_WIDTH};
    while (met.batch.end < agents.end) {
        mf_range next = {met.batch.end, mf_min_u32(met.batch.end + kernels->lanes, agents.end)};
        met.batch =
            mf_grid_batch(crowd->grid, met.position.x, met.position.y, next, &met.candidates);
        outlook gaps[MF_MAX_LANES];
        bool has_solids = false;
        for (uint32_t agent = met.batch.begin, lane = 0; agent < met.batch.end; agent++, lane++) {
            double touch = mf_build_at(crowd, agent)->radius + crowd->largest_radius +
                           mf_margin(crowd->extent);
            gaps[lane] = outlook_of(crowd, outcomes, agent);
            met.touch[lane] = (float)touch;
            met.close[lane] = (float)(touch + gaps[lane].close);
            met.range[lane] = (float)(touch + gaps[lane].range);
            has_solids |= mf_build_at(crowd, agent)->solid;
        }
        if (has_solids)
            kernels->meet(&met);
        for (uint32_t agent = met.batch.begin; agent < met.batch.end; agent++)
            resolve(crowd, outcomes, &met, gaps[agent - met.batch.begin], agent);
    }
}

void mf_take_steps(const mf_crowd_view *crowd, const mf_outcomes *outcomes, mf_range agents)
{
    const mf_motions *motions = &crowd->motions;
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        mf_xy there = mf_get(outcomes->position, agent);
        mf_xy step = mf_way(crowd->extent, mf_get(crowd->bodies.position, agent), there);
        mf_xy knock =
            mf_times(mf_get(motions->knock, agent), 1 / (1 + KNOCK_DRAG * crowd->seconds));
        bool is_spent = mf_length(knock) < KNOCK_END * mf_build_at(crowd, agent)->radius;
        mf_put(crowd->bodies.position, agent, there);
        mf_put(motions->velocity, agent, mf_times(step, 1 / crowd->seconds));
        mf_put(motions->knock, agent, is_spent ? (mf_xy){0, 0} : knock);
        mf_put(motions->claims.step, agent, mf_get(outcomes->claims.step, agent));
        motions->claims.rank[agent] = outcomes->claims.rank[agent];
        motions->condition[agent] = outcomes->condition[agent];
    }
}

/* Seen from a moving obstacle, the agent came toward it. What is left of that way once they touch
 * is how far the agent must go. */
static void shove(const mf_crowd_view *crowd, const mf_obstacle *mover, uint32_t agent)
{
    mf_probe probe = mf_probe_at(crowd, agent);
    mf_xy position = mf_get(crowd->bodies.position, agent);
    mf_hit hit;
    probe.only = mover;
    if (!mf_sweep(&probe, mf_add(position, mover->travel), mf_times(mover->travel, -1), &hit))
        return;
    double depth = mf_dot(mover->travel, hit.normal) * (1 - hit.share) + mf_margin(crowd->extent);

    probe.only = NULL;
    probe.except = mover;
    mf_slide slide = {probe, position, mf_times(hit.normal, depth), longest_step(crowd->extent),
                      easing_of(crowd, probe.radius)};
    surroundings none;
    none.count = 0;
    mf_vec2 there = make_step(&slide, &none);
    mf_put(crowd->bodies.position, agent, mf_widen(there));
    mf_mark(crowd, agent, MF_SHOVED, true);

    /* A fast obstacle may have gone right over it, and left nothing to measure. */
    double made = mf_dot(mf_way(crowd->extent, position, mf_widen(there)), hit.normal);
    if (depth - made > CRUSHING_RADII * probe.radius && !mf_is(crowd, agent, MF_CRUSHED))
        mf_mark(crowd, agent, MF_CRUSHED | MF_NEWS_CRUSHED, true);
}

void mf_shove(const mf_crowd_view *crowd, const uint32_t *movers, uint32_t count, mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++)
        for (uint32_t m = 0; m < count; m++)
            shove(crowd, &crowd->terrain->obstacles[movers[m]], agent);
}
