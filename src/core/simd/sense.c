/* The neighbor loop. A batch is a run of agents in one row of the grid, one per lane. Each
 * candidate is shown to all lanes at once and added under a mask.
 *
 * An agent is among its own candidates. Taking it out of the sums afterwards is cheaper than
 * testing every candidate. */
#include "simd/motion.h"
#include "simd/shadows.h"

/* The squared radius of separation is at least this many times the squared touching distance. */
#define MIN_SEPARATION_SQUARED 2.25F

/* Separation stops growing at about a hundredth of its radius. */
#define SOFTENING 1e-4F

#define GROUP_BITS (MF_ARCHETYPE_INDEX & ~(MF_ARCHETYPES_PER_GROUP - 1))

typedef struct batch {
    vec2xN position, heading;
    u32xN archetype;
    f32xN view_squared, view_cone, radius, space_squared, softening;
    f32xN clearance; /* if it is occluded */
    lane_params params;
} batch;

typedef struct lane_sums {
    vec2xN center, heading, away;
    u32xN seen, mates, touching;
} lane_sums;

/* The candidates that are close enough to push some lane are set aside for a loop of their own.
 * They are few, and the division that they need would slow the main loop. */
#define MAX_CLOSE 96U

#define FEW_CANDIDATES 16U

typedef struct close_candidate {
    vec2xN offset;
    f32xN squared;
    mask seen;
} close_candidate;

typedef struct close_candidates {
    size_t count;
    close_candidate at[MAX_CLOSE];
    float radius[MAX_CLOSE]; /* if there are several groups */
} close_candidates;

typedef struct signals {
    vec2xN alarm;
    f32xN dose[MF_MAX_EMOTIONS], most[MF_MAX_EMOTIONS];
    u32xN giver[MF_MAX_EMOTIONS];
    f32xN threat_squared;
    u32xN threat;
    mask listens;      /* the lanes to whom any signal can matter */
    bool has_choosers; /* some lane catches nothing from some group */
} signals;

/* The candidates of a batch. Only the build with one lane has a filter. */
typedef struct candidate_spans {
    const mf_range *spans;
    uint32_t count;
    uint32_t across; /* a bit for each span whose offsets must wrap; the last covers the rest */
    const shadows *shadows; /* or NULL */
    mf_sense_filter *filter;
    void *context;
} candidate_spans;

/* The distances that depend on the radii of both agents of a pair. */
typedef struct pair_size {
    f32xN touch_squared, space_squared;
} pair_size;

MF_ALWAYS_INLINE pair_size size_of_pair(const batch *me, f32xN other_radius)
{
    f32xN touch = me->radius + other_radius;
    f32xN squared = touch * touch;
    return (pair_size){squared, maximum(me->space_squared, MIN_SEPARATION_SQUARED * squared)};
}

/* Compares the signed squares of cosines, which needs no square root. */
MF_ALWAYS_INLINE mask sees(const batch *me, vec2xN offset, f32xN distance_squared)
{
    f32xN ahead = dot(offset, me->heading);
    return mask_and(less(distance_squared, me->view_squared),
                    less_equal(me->view_cone * distance_squared, ahead * absolute(ahead)));
}

/* The filter is costly, so it is called only for candidates that would otherwise count. */
MF_ALWAYS_INLINE bool is_filtered(const candidate_spans *candidates, size_t other, mask counts)
{
    return MF_LANES == 1 && candidates->filter && any(counts) &&
           !candidates->filter(candidates->context, (uint32_t)other);
}

MF_ALWAYS_INLINE mask is_stranger(const batch *me, uint32_t other_archetype)
{
    return has_bits(me->archetype ^ other_archetype, GROUP_BITS);
}

MF_ALWAYS_INLINE vec2xN add_vec2_if(mask condition, vec2xN sum, vec2xN p)
{
    return (vec2xN){add_if(condition, sum.x, p.x), add_if(condition, sum.y, p.y)};
}

MF_ALWAYS_INLINE vec2xN heading_of(mf_vec2_column heading, size_t other)
{
    return (vec2xN){splat(heading.x[other]), splat(heading.y[other])};
}

MF_ALWAYS_INLINE bool is_across(const candidate_spans *candidates, uint32_t span)
{
    return candidates->across >> (MF_LANES == 1 && span > 31 ? 31 : span) & 1;
}

/* `wraps`, `several_groups` and `is_occluded` are constants at each call, so the compiler makes one
 * loop for each case. The list of close candidates must have room for the whole span. */
MF_ALWAYS_INLINE void sum_span(const mf_sense_job *job, const batch *me,
                               const candidate_spans *candidates, mf_range span, bool wraps,
                               bool several_groups, bool is_occluded, lane_sums *sum,
                               close_candidates *close)
{
    f32xN space_squared =
        size_of_pair(me, several_groups ? splat(job->largest_radius) : me->radius).space_squared;
    const mf_bodies bodies = job->bodies;
    size_t count = close->count;
    for (size_t other = span.begin; other < span.end; other++) {
        vec2xN offset = offset_to(job->extent, bodies.position, me->position, other, wraps);
        f32xN squared = dot(offset, offset);
        mask seen = sees(me, offset, squared);
        if (is_filtered(candidates, other, and_not(seen, less_equal(squared, splat(0)))))
            continue;
        if (is_occluded) {
            /* No obstacle fits between two agents whose clearances overlap. */
            f32xN free = me->clearance + job->clearance[other];
            mask may_be_hidden = mask_and(seen, less_equal(free * absolute(free), squared));
            mask hidden = in_shadow(candidates->shadows, may_be_hidden, offset, squared);
            seen = and_not(seen, hidden);
            squared = select_f32(hidden, splat(INFINITY), squared);
        }
        mask mate = seen;
        if (several_groups) {
            close->radius[count] =
                job->own_radii
                    ? mf_max(job->own_radii[other], MF_POINT_RADIUS)
                    : job->steering_params[bodies.archetype[other] & MF_ARCHETYPE_INDEX].radius;
            mate = and_not(seen, is_stranger(me, bodies.archetype[other]));
            sum->mates = count_if(mate, sum->mates);
        }
        sum->seen = count_if(seen, sum->seen);
        sum->center = add_vec2_if(mate, sum->center, offset);
        sum->heading = add_vec2_if(mate, sum->heading, heading_of(bodies.heading, other));
        close->at[count].offset = offset;
        close->at[count].squared = squared;
        close->at[count].seen = seen;
        count += any(less(squared, space_squared));
    }
    close->count = count;
}

MF_ALWAYS_INLINE void sum_close(const batch *me, bool several_groups, lane_sums *sum,
                                close_candidates *close)
{
    pair_size size = size_of_pair(me, me->radius);
    for (size_t i = 0; i < close->count; i++) {
        const close_candidate *other = &close->at[i];
        if (several_groups)
            size = size_of_pair(me, splat(close->radius[i]));
        mask touching = less(other->squared, size.touch_squared);
        f32xN push =
            minimum(1.0F - size.space_squared / (other->squared + me->softening), splat(0));
        push = mask_zero(mask_or(other->seen, touching), push);
        sum->away.x += other->offset.x * push;
        sum->away.y += other->offset.y * push;
        sum->touching = count_if(touching, sum->touching);
    }
    close->count = 0;
}

MF_ALWAYS_INLINE lane_sums sum_neighbors(const mf_sense_job *job, const batch *me,
                                         const candidate_spans *candidates, bool several_groups,
                                         bool is_occluded)
{
    lane_sums sum = {0};
    close_candidates close;
    close.count = 0;
    for (uint32_t s = 0; s < candidates->count; s++) {
        for (mf_range rest = candidates->spans[s]; rest.begin < rest.end;) {
            if (close.count > MAX_CLOSE / 2)
                sum_close(me, several_groups, &sum, &close);
            mf_range part = {
                rest.begin, mf_min_u32(rest.end, rest.begin + (uint32_t)(MAX_CLOSE - close.count))};
            if (is_occluded)
                sum_span(job, me, candidates, part, is_across(candidates, s), several_groups, true,
                         &sum, &close);
            else if (is_across(candidates, s))
                sum_span(job, me, candidates, part, true, several_groups, false, &sum, &close);
            else
                sum_span(job, me, candidates, part, false, several_groups, false, &sum, &close);
            rest.begin = part.end;
        }
    }
    sum_close(me, several_groups, &sum, &close);
    if (!several_groups)
        sum.mates = sum.seen;
    return sum;
}

/* Returns whether all of a batch's candidates are of its group, which allows a cheaper loop. */
MF_ALWAYS_INLINE bool is_single_group(const mf_sense_job *job, const batch *me,
                                      const candidate_spans *candidates)
{
    if (MF_LANES == 1 || job->own_radii)
        return false;
    uint32_t archetype = me->params.archetypes[0];
    if (any(is_stranger(me, archetype)))
        return false;
    for (uint32_t s = 0; s < candidates->count; s++)
        for (uint32_t run = candidates->spans[s].begin; run < candidates->spans[s].end;
             run += MF_LANES)
            if (any(has_bits(load_u32(job->bodies.archetype + run) ^ archetype, GROUP_BITS)))
                return false;
    return true;
}

typedef bool relation_test(const mf_group_table *groups, mf_group_id from, mf_group_id to);

/* Returns the lanes whose groups stand in a relation to another group. */
MF_ALWAYS_INLINE mask lanes_related(const mf_sense_job *job, lane_params params,
                                    relation_test *holds, mf_group_id other)
{
    if (params.is_uniform)
        return less(splat(0),
                    splat(holds(job->groups, mf_archetype_group(params.archetypes[0]), other)));
    float marks[MF_LANES];
    for (uint32_t lane = 0; lane < MF_LANES; lane++)
        marks[lane] = holds(job->groups, mf_archetype_group(params.archetypes[lane]), other);
    return less(splat(0), load(marks));
}

/* An agent catches no emotion from its targets, nor from those that it is hostile to. */
static inline bool is_unmoved_by(const mf_group_table *groups, mf_group_id from, mf_group_id to)
{
    return mf_is_hostile(groups, from, to) || mf_hunts(groups, from, to);
}

static inline bool is_choosy(const mf_group_table *groups, mf_group_id from, mf_group_id unused)
{
    (void)unused;
    return groups->has_hostility || groups->items[from].hunts;
}

MF_ALWAYS_INLINE void accumulate_signals(const mf_sense_job *job, const batch *me,
                                         const candidate_spans *candidates, uint32_t other,
                                         uint32_t flags, signals *sum)
{
    uint32_t archetype = job->bodies.archetype[other];
    vec2xN offset =
        offset_to(job->extent, job->bodies.position, me->position, other, candidates->across != 0);
    f32xN squared = dot(offset, offset);
    mask seen = sees(me, offset, squared);
    seen = mask_and(seen, sum->listens);
    if (!any(seen) || is_filtered(candidates, other, seen))
        return;
    if (candidates->shadows)
        seen = and_not(seen, in_shadow(candidates->shadows, seen, offset, squared));
    if (archetype & flags & MF_IS_FLEEING)
        sum->alarm = add_vec2_if(and_not(seen, is_stranger(me, archetype)), sum->alarm,
                                 heading_of(job->bodies.heading, other));
    if (archetype & flags & MF_IS_CONTAGIOUS) {
        uint32_t s = mf_score_index(mf_archetype_emotion(archetype));

        /* An emotion spreads from whoever shows it at a limited speed. */
        float front = (float)(job->tick - job->changed[other]) * job->seconds *
                      job->steering_params[archetype & MF_ARCHETYPE_INDEX].contagion_speed;
        mask is_open =
            mask_and(seen, less(squared, splat(mf_min(front, 1e9F) * mf_min(front, 1e9F))));
        if (sum->has_choosers && any(is_open))
            is_open = and_not(is_open, lanes_related(job, me->params, is_unmoved_by,
                                                     mf_archetype_group(archetype)));
        f32xN dose = mask_zero(is_open, splat(job->shown[other]));
        sum->dose[s] += dose;
        sum->giver[s] = select_u32(less(sum->most[s], dose), other, sum->giver[s]);
        sum->most[s] = maximum(sum->most[s], dose);
    }
    if (archetype & flags & MF_IS_FEARED) {
        mask nearer = mask_and(
            mask_and(seen, lanes_related(job, me->params, mf_fears, mf_archetype_group(archetype))),
            mask_and(less(splat(0), squared), less(squared, sum->threat_squared)));
        sum->threat = select_u32(nearer, other, sum->threat);
        sum->threat_squared = select_f32(nearer, squared, sum->threat_squared);
    }
}

/* Few agents flee, show an emotion or are feared, so they get a loop of their own that skips the
 * others a vector at a time. `flags` are the archetype flags to look for. */
static void sum_signals(const mf_sense_job *job, const batch *me, const candidate_spans *candidates,
                        uint32_t flags, signals *sum)
{
    for (uint32_t s = 0; s < candidates->count; s++) {
        mf_range span = candidates->spans[s];
        for (uint32_t run = span.begin; run < span.end; run += MF_LANES) {
            mask signals_any = mask_and(has_bits(load_u32(job->bodies.archetype + run), flags),
                                        lanes_in(run, span));
            EACH_LANE (lane, signals_any)
                accumulate_signals(job, me, candidates, run + lane, flags, sum);
        }
    }
}

MF_ALWAYS_INLINE void write_vec2(mf_vec2_column to, uint32_t first, vec2xN lanes, uint32_t room)
{
    write_lanes(to.x + first, &lanes.x, room);
    write_lanes(to.y + first, &lanes.y, room);
}

static void sense_signals(const mf_sense_job *job, const batch *me, uint32_t first, uint32_t room,
                          const candidate_spans *candidates)
{
    const mf_neighbor_sums *sums = &job->sums;
    mask heeds_alarm = sums->alarm.x ? and_not(less(splat(0), PARAM(me->params, alignment)),
                                               has_bits(me->archetype, MF_IS_FLEEING))
                                     : no_lanes();

    /* An agent cannot catch the emotion that it already has. */
    mask may_catch = no_lanes();
    for (uint32_t s = 0; job->shown_emotions >> s != 0; s++)
        if (job->shown_emotions >> s & 1)
            may_catch = mask_or(may_catch, has_bits(me->archetype ^ (uint32_t)mf_emotion_at(s),
                                                    MF_ARCHETYPES_PER_GROUP - 1));
    uint32_t flags = (sums->threat ? MF_IS_FEARED : 0) | (any(heeds_alarm) ? MF_IS_FLEEING : 0) |
                     (any(may_catch) ? MF_IS_CONTAGIOUS : 0);

    signals sum;
    sum.listens =
        sums->threat ? same(me->archetype, me->archetype) : mask_or(heeds_alarm, may_catch);
    sum.has_choosers =
        flags & MF_IS_CONTAGIOUS && any(lanes_related(job, me->params, is_choosy, 0));
    sum.alarm = (vec2xN){splat(0), splat(0)};
    sum.threat_squared = me->view_squared;
    sum.threat = me->archetype | MF_NOBODY;
    for (uint32_t s = 0; job->shown_emotions >> s != 0; s++) {
        sum.dose[s] = sum.most[s] = splat(0);
        sum.giver[s] = sum.threat;
    }
    if (flags)
        sum_signals(job, me, candidates, flags, &sum);
    if (sums->alarm.x)
        write_vec2(sums->alarm, first, sum.alarm, room);
    for (uint32_t s = 0; job->shown_emotions >> s != 0; s++) {
        if (!sums->dose[s])
            continue;
        write_lanes(sums->dose[s] + first, &sum.dose[s], room);
        write_lanes(sums->giver[s] + first, &sum.giver[s], room);
    }
    if (sums->threat)
        write_lanes(sums->threat + first, &sum.threat, room);
}

MF_ALWAYS_INLINE void sense_batch(const mf_sense_job *job, uint32_t first, uint32_t room,
                                  const candidate_spans *candidates, bool is_occluded)
{
    lane_params params = params_of(job->steering_params, job->bodies.archetype + first);
    f32xN view = PARAM(params, view_radius);
    f32xN space = PARAM(params, space);
    batch me = {
        .position = load_vec2(job->bodies.position, first),
        .heading = load_vec2(job->bodies.heading, first),
        .archetype = load_u32(job->bodies.archetype + first),
        .view_squared = view * view,
        .view_cone = PARAM(params, view_cone),
        .radius = job->own_radii ? maximum(load(job->own_radii + first), splat(MF_POINT_RADIUS))
                                 : PARAM(params, radius),
        .space_squared = space * space,
        .softening = SOFTENING * space * space,
        .clearance = is_occluded ? load(job->clearance + first) : view,
        .params = params,
    };

    lane_sums sum = job->several_groups && !is_single_group(job, &me, candidates)
                        ? sum_neighbors(job, &me, candidates, true, is_occluded)
                        : sum_neighbors(job, &me, candidates, false, is_occluded);

    u32xN seen = sum.seen - 1;
    u32xN touching = sum.touching - 1;
    f32xN per_mate = 1.0F / maximum(to_f32(sum.mates - 1), splat(1));
    vec2xN headings = {sum.heading.x - me.heading.x, sum.heading.y - me.heading.y};
    const mf_neighbor_sums *sums = &job->sums;
    write_lanes(sums->seen + first, &seen, room);
    write_lanes(sums->touching + first, &touching, room);
    write_vec2(sums->center, first, scale(sum.center, per_mate / view), room);
    write_vec2(sums->heading, first, scale(headings, per_mate), room);
    write_vec2(sums->away, first, scale(sum.away, 1.0F / space), room);
    if (sums->alarm.x || job->shown_emotions || sums->threat)
        sense_signals(job, &me, first, room, candidates);
}

static void sense_unoccluded(const mf_sense_job *job, uint32_t first, uint32_t room,
                             const candidate_spans *candidates)
{
    sense_batch(job, first, room, candidates, false);
}

/* Whether it is quick to see that no agent of a batch has another within its view radius. */
static bool is_alone(const mf_sense_job *job, const viewer_batch *viewers, uint32_t first,
                     const candidate_spans *candidates)
{
    uint32_t total = 0;
    for (uint32_t s = 0; s < candidates->count; s++)
        total += candidates->spans[s].end - candidates->spans[s].begin;
    if (total > FEW_CANDIDATES)
        return false;
    uint32_t lanes = (2U << (viewers->count - 1)) - 1;
    for (const mf_range *span = candidates->spans; span < candidates->spans + candidates->count;
         span++) {
        for (uint32_t other = span->begin; other < span->end; other++) {
            vec2xN offset = offset_to(job->extent, job->bodies.position, viewers->position, other,
                                      job->extent.wraps);
            uint32_t itself = other - first < MF_LANES ? 1U << (other - first) : 0;
            if (move_mask(less(dot(offset, offset), 1.01F * viewers->view * viewers->view)) &
                lanes & ~itself)
                return false;
        }
    }
    return true;
}

/* Returns false if the batch has too many obstacles in view. */
static bool sense_among_obstacles(const mf_sense_job *job, mf_range run, uint32_t room,
                                  candidate_spans candidates, occluder_cache *cache)
{
    lane_params params = params_of(job->steering_params, job->bodies.archetype + run.begin);
    viewer_batch viewers = {load_vec2(job->bodies.position, run.begin), PARAM(params, view_radius),
                            params, run.end - run.begin};
    shadows cast;
    cast.wedge_count = cast.disc_count = 0;
    cast.lanes = no_lanes();
    if (!is_alone(job, &viewers, run.begin, &candidates) &&
        !cast_shadows(job->obstacles, &viewers, cache, &cast))
        return false;
    candidates.shadows = cast.wedge_count + cast.disc_count > 0 ? &cast : NULL;
    if (candidates.shadows)
        sense_batch(job, run.begin, room, &candidates, true);
    else
        sense_unoccluded(job, run.begin, room, &candidates);
    return true;
}

MF_ALWAYS_INLINE bool may_see_obstacle(const mf_sense_job *job, mf_range run, lane_params params)
{
    return job->obstacles &&
           any(mask_and(less(load(job->clearance + run.begin), 1.001F * PARAM(params, reach)),
                        below(lane_numbers(), splat_u32(run.end - run.begin))));
}

/* A batch with too many obstacles in view is halved, down to a single agent. */
void MF_KERNEL(mf_sense)(const mf_sense_job *job, mf_range agents)
{
    mf_vec2_column position = job->bodies.position;
    occluder_cache cache;
    cache.count = MAX_CACHED + 1;
    uint32_t longest = MF_LANES;
    for (mf_range run = {0, agents.begin}; run.end < agents.end;) {
        mf_candidates near;
        uint32_t room = agents.end - run.end;
        run = (mf_range){run.end, run.end + mf_min_u32(longest, room)};
        longest = mf_min_u32(longest + 1, MF_LANES);
        lane_params params = params_of(job->steering_params, job->bodies.archetype + run.begin);
        float reach = job->has_far_seers ? greatest(PARAM(params, reach)) : 0;
        run = mf_grid_batch(job->grid, position.x, position.y, run, mf_max(reach, job->grid->reach),
                            &near);
        if (job->limits_neighbors && !any(less(splat(0), PARAM(params, sees_all))))
            continue;
        candidate_spans candidates = {.spans = near.spans,
                                      .count = near.count,
                                      .across = job->extent.wraps ? near.across : 0};
        if (!may_see_obstacle(job, run, params)) {
            sense_unoccluded(job, run.begin, room, &candidates);
        } else if (!sense_among_obstacles(job, run, room, candidates, &cache)) {
            job->sums.seen[run.begin] = MF_UNSENSED;
            longest = (run.end - run.begin + 1) / 2;
            run.end = run.end - run.begin > 1 ? run.begin : run.end;
        }
    }
}

#if MF_LANES == 1
void mf_sense_among(const mf_sense_job *job, uint32_t agent, const mf_range *spans, uint32_t count,
                    mf_sense_filter *filter, void *context)
{
    candidate_spans candidates = {spans, count,  job->extent.wraps ? UINT32_MAX : 0,
                                  NULL,  filter, context};

    sense_unoccluded(job, agent, 1, &candidates);
}
#endif
