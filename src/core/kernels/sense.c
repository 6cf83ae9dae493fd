/* The neighbor loop. A batch is a run of agents in one row of the grid, one per lane. Each
 * candidate is shown to all lanes at once and added under a mask.
 *
 * An agent is among its own candidates. Taking it out of the sums afterwards is cheaper than
 * testing every candidate. */
#include "kernels/shadows.h"

/* Separation starts no later than this, squared, times the distance at which bodies touch. */
#define ELBOW_ROOM_SQUARED 2.25F

/* Separation stops growing at about a hundredth of its radius. */
#define SOFTENING 1e-4F

#define GROUP_BITS (MF_KIND_MANNER & ~(MF_MANNERS_PER_GROUP - 1))

typedef struct batch {
    points position, heading;
    words kind;
    floats view_squared, view_cone, radius, space_squared, softening;
    lane_manners manners;
} batch;

typedef struct sums {
    points center, heading, away;
    words seen, mates, touching;
} sums;

/* The candidates that are close enough to push some lane, put by for a loop of their own. They are
 * few, and the division that they need would hold up the loop over all. */
#define MAX_CLOSE 96U

typedef struct close_one {
    points offset;
    floats squared;
    truths seen;
} close_one;

typedef struct close_ones {
    size_t count;
    close_one at[MAX_CLOSE];
    float radius[MAX_CLOSE]; /* if there are several groups */
} close_ones;

typedef struct signals {
    points alarm;
    floats dose[MF_SCORE_COUNT], most[MF_SCORE_COUNT];
    words giver[MF_SCORE_COUNT];
    floats threat_squared;
    words threat;
    bool has_hunters;
} signals;

/* Whom a batch looks at. Only the build with one lane has a filter. */
typedef struct audience {
    const mf_range *spans;
    uint32_t count;
    uint32_t across; /* a bit for each span that must be folded; the last is for all after it */
    const shadows *shadows; /* or NULL */
    mf_sense_filter *filter;
    void *context;
} audience;

/* What depends on the bodies of both agents of a pair. */
typedef struct pair_size {
    floats touch_squared, space_squared;
} pair_size;

MF_ALWAYS_INLINE pair_size size_of_pair(const batch *me, floats other_radius)
{
    floats touch = me->radius + other_radius;
    floats squared = touch * touch;
    return (pair_size){squared, maximum(me->space_squared, ELBOW_ROOM_SQUARED * squared)};
}

/* Compares the signed squares of cosines, which needs no square root. */
MF_ALWAYS_INLINE truths sees(const batch *me, points offset, floats distance_squared)
{
    floats ahead = dot(offset, me->heading);
    return both(less(distance_squared, me->view_squared),
                at_most(me->view_cone * distance_squared, ahead * absolute(ahead)));
}

/* The filter is costly, so it is asked only about those who would count. */
MF_ALWAYS_INLINE bool is_filtered(const audience *candidates, size_t other, truths counts)
{
    return MF_LANES == 1 && candidates->filter && any(counts) &&
           !candidates->filter(candidates->context, (uint32_t)other);
}

MF_ALWAYS_INLINE truths is_stranger(const batch *me, uint32_t other_kind)
{
    return has_bits(me->kind ^ other_kind, GROUP_BITS);
}

MF_ALWAYS_INLINE points add_points_if(truths condition, points sum, points p)
{
    return (points){add_if(condition, sum.x, p.x), add_if(condition, sum.y, p.y)};
}

MF_ALWAYS_INLINE points heading_of(mf_vectors heading, size_t other)
{
    return (points){all(heading.x[other]), all(heading.y[other])};
}

MF_ALWAYS_INLINE bool is_across(const audience *candidates, uint32_t span)
{
    return candidates->across >> (MF_LANES == 1 && span > 31 ? 31 : span) & 1;
}

/* `folds`, `several_groups` and `is_shaded` are constants at each call, so each case gets its own
 * loop. There must be room for all of the span among the close ones. */
MF_ALWAYS_INLINE void sum_span(const mf_sense_job *job, const batch *me, const audience *candidates,
                               mf_range span, bool folds, bool several_groups, bool is_shaded,
                               sums *sum, close_ones *close)
{
    floats space_squared =
        size_of_pair(me, several_groups ? all(job->largest_radius) : me->radius).space_squared;
    const mf_bodies bodies = job->bodies;
    size_t count = close->count;
    for (size_t other = span.begin; other < span.end; other++) {
        points offset = offset_to(job->extent, bodies.position, me->position, other, folds);
        floats squared = dot(offset, offset);
        truths seen = sees(me, offset, squared);
        if (is_filtered(candidates, other, unless(seen, at_most(squared, all(0)))))
            continue;
        if (is_shaded) {
            truths hidden = in_shadow(candidates->shadows, seen, offset, squared);
            seen = unless(seen, hidden);
            squared = choose(hidden, all(INFINITY), squared);
        }
        truths mate = seen;
        if (several_groups) {
            close->radius[count] = job->manners[bodies.kind[other] & MF_KIND_MANNER].radius;
            mate = unless(seen, is_stranger(me, bodies.kind[other]));
            sum->mates = count_if(mate, sum->mates);
        }
        sum->seen = count_if(seen, sum->seen);
        sum->center = add_points_if(mate, sum->center, offset);
        sum->heading = add_points_if(mate, sum->heading, heading_of(bodies.heading, other));
        close->at[count].offset = offset;
        close->at[count].squared = squared;
        close->at[count].seen = seen;
        count += any(less(squared, space_squared));
    }
    close->count = count;
}

MF_ALWAYS_INLINE void sum_close(const batch *me, bool several_groups, sums *sum, close_ones *close)
{
    pair_size size = size_of_pair(me, me->radius);
    for (size_t i = 0; i < close->count; i++) {
        const close_one *other = &close->at[i];
        if (several_groups)
            size = size_of_pair(me, all(close->radius[i]));
        truths touching = less(other->squared, size.touch_squared);
        floats push = minimum(1.0F - size.space_squared / (other->squared + me->softening), all(0));
        push = only_if(either(other->seen, touching), push);
        sum->away.x += other->offset.x * push;
        sum->away.y += other->offset.y * push;
        sum->touching = count_if(touching, sum->touching);
    }
    close->count = 0;
}

MF_ALWAYS_INLINE sums sum_neighbors(const mf_sense_job *job, const batch *me,
                                    const audience *candidates, bool several_groups, bool is_shaded)
{
    sums sum = {0};
    close_ones close;
    close.count = 0;
    for (uint32_t s = 0; s < candidates->count; s++) {
        for (mf_range rest = candidates->spans[s]; rest.begin < rest.end;) {
            if (close.count > MAX_CLOSE / 2)
                sum_close(me, several_groups, &sum, &close);
            mf_range part = {
                rest.begin, mf_min_u32(rest.end, rest.begin + (uint32_t)(MAX_CLOSE - close.count))};
            if (is_shaded)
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

/* Whether all near a batch are of its own group, so that the cheaper loop gives the same sums. */
MF_ALWAYS_INLINE bool is_among_mates(const mf_sense_job *job, const batch *me,
                                     const audience *candidates)
{
    if (MF_LANES == 1)
        return false;
    uint32_t kind = me->manners.kinds[0];
    if (any(is_stranger(me, kind)))
        return false;
    for (uint32_t s = 0; s < candidates->count; s++)
        for (uint32_t run = candidates->spans[s].begin; run < candidates->spans[s].end;
             run += MF_LANES)
            if (any(has_bits(load_words(job->bodies.kind + run) ^ kind, GROUP_BITS)))
                return false;
    return true;
}

MF_ALWAYS_INLINE truths fears(lane_manners manners, uint32_t other_kind)
{
    const mf_manner *theirs = &manners.table[other_kind & MF_KIND_MANNER];
    float wary[MF_LANES];
    for (uint32_t lane = 0; lane < MF_LANES; lane++) {
        uint32_t kind = manners.kinds[lane];
        bool is_wary =
            mf_is_listed(manners.table[kind & MF_KIND_MANNER].feared, mf_kind_group(other_kind)) ||
            (theirs->is_predator && mf_is_listed(theirs->quarry, mf_kind_group(kind)));
        wary[lane] = is_wary ? 1 : 0;
    }
    return less(all(0), load(wary));
}

/* With MF_NO_GROUP, whether each hunts any. */
MF_ALWAYS_INLINE truths hunts(lane_manners manners, mf_group_id group)
{
    float is_after[MF_LANES];
    for (uint32_t lane = 0; lane < MF_LANES; lane++) {
        const mf_group_id *quarry = manners.table[manners.kinds[lane] & MF_KIND_MANNER].quarry;
        is_after[lane] =
            (group == MF_NO_GROUP ? !mf_lists_none(quarry) : mf_is_listed(quarry, group)) ? 1 : 0;
    }
    return less(all(0), load(is_after));
}

MF_ALWAYS_INLINE void heed(const mf_sense_job *job, const batch *me, const audience *candidates,
                           uint32_t other, uint32_t flags, signals *sum)
{
    uint32_t kind = job->bodies.kind[other];
    points offset =
        offset_to(job->extent, job->bodies.position, me->position, other, candidates->across != 0);
    floats squared = dot(offset, offset);
    truths seen = sees(me, offset, squared);
    if (is_filtered(candidates, other, seen))
        return;
    if (candidates->shadows)
        seen = unless(seen, in_shadow(candidates->shadows, seen, offset, squared));
    if (kind & flags & MF_KIND_FLEEING)
        sum->alarm = add_points_if(unless(seen, is_stranger(me, kind)), sum->alarm,
                                   heading_of(job->bodies.heading, other));
    if (kind & flags & MF_KIND_SHOWING) {
        uint32_t s = mf_kind_emotion(kind) - MF_ANGER;
        truths is_open =
            sum->has_hunters ? unless(seen, hunts(me->manners, mf_kind_group(kind))) : seen;
        floats dose = only_if(is_open, all(job->shown[other]));
        sum->dose[s] += dose;
        sum->giver[s] = choose_words(less(sum->most[s], dose), other, sum->giver[s]);
        sum->most[s] = maximum(sum->most[s], dose);
    }
    if (kind & flags & MF_KIND_FEARED) {
        truths nearer = both(both(seen, fears(me->manners, kind)),
                             both(less(all(0), squared), less(squared, sum->threat_squared)));
        sum->threat = choose_words(nearer, other, sum->threat);
        sum->threat_squared = choose(nearer, squared, sum->threat_squared);
    }
}

/* Those who flee, show an emotion or are feared are mostly few, so they get a loop of their own
 * that skips a vector of others at a time. `flags` are the kinds to heed. */
static void sum_signals(const mf_sense_job *job, const batch *me, const audience *candidates,
                        uint32_t flags, signals *sum)
{
    for (uint32_t s = 0; s < candidates->count; s++) {
        mf_range span = candidates->spans[s];
        for (uint32_t run = span.begin; run < span.end; run += MF_LANES) {
            if (!any(has_bits(load_words(job->bodies.kind + run), flags)))
                continue;
            for (uint32_t other = run; other < mf_min_u32(run + MF_LANES, span.end); other++)
                if (job->bodies.kind[other] & flags)
                    heed(job, me, candidates, other, flags, sum);
        }
    }
}

/* Lanes past a batch hold agents that a later batch writes again, unless they are past the end
 * of the range and so another thread's. `room` is how many may be written. */
MF_ALWAYS_INLINE void write_lanes(void *to, const void *lanes, uint32_t room)
{
    if (room >= MF_LANES)
        memcpy(to, lanes, sizeof(floats));
    else
        memcpy(to, lanes, room * sizeof(float));
}

MF_ALWAYS_INLINE void write_points(mf_vectors to, uint32_t first, points lanes, uint32_t room)
{
    write_lanes(to.x + first, &lanes.x, room);
    write_lanes(to.y + first, &lanes.y, room);
}

static void sense_signals(const mf_sense_job *job, const batch *me, uint32_t first, uint32_t room,
                          const audience *candidates)
{
    const mf_senses *senses = &job->senses;
    uint32_t flags = senses->threat ? MF_KIND_FEARED : 0;
    if (senses->alarm.x && any(unless(less(all(0), MANNER(me->manners, alignment)),
                                      has_bits(me->kind, MF_KIND_FLEEING))))
        flags |= MF_KIND_FLEEING;

    /* Nobody catches the emotion that it has. */
    if (job->shown_emotions &&
        !(me->manners.alike && job->shown_emotions == 1U << mf_kind_emotion(me->manners.kinds[0])))
        flags |= MF_KIND_SHOWING;

    signals sum;
    sum.has_hunters =
        flags & MF_KIND_SHOWING && job->several_groups && any(hunts(me->manners, MF_NO_GROUP));
    sum.alarm = (points){all(0), all(0)};
    sum.threat_squared = me->view_squared;
    sum.threat = me->kind | MF_NOBODY;
    for (uint32_t s = 0; job->shown_emotions && s < MF_SCORE_COUNT; s++) {
        sum.dose[s] = sum.most[s] = all(0);
        sum.giver[s] = sum.threat;
    }
    if (flags)
        sum_signals(job, me, candidates, flags, &sum);
    if (senses->alarm.x)
        write_points(senses->alarm, first, sum.alarm, room);
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        if (!senses->dose[s])
            continue;
        write_lanes(senses->dose[s] + first, &sum.dose[s], room);
        write_lanes(senses->giver[s] + first, &sum.giver[s], room);
    }
    if (senses->threat)
        write_lanes(senses->threat + first, &sum.threat, room);
}

MF_ALWAYS_INLINE void sense_batch(const mf_sense_job *job, uint32_t first, uint32_t room,
                                  const audience *candidates, bool is_shaded)
{
    lane_manners manners = manners_of(job->manners, job->bodies.kind + first);
    floats view = MANNER(manners, view_radius);
    floats space = MANNER(manners, space);
    batch me = {
        .position = load_points(job->bodies.position, first),
        .heading = load_points(job->bodies.heading, first),
        .kind = load_words(job->bodies.kind + first),
        .view_squared = view * view,
        .view_cone = MANNER(manners, view_cone),
        .radius = MANNER(manners, radius),
        .space_squared = space * space,
        .softening = SOFTENING * space * space,
        .manners = manners,
    };

    sums sum = is_shaded || (job->several_groups && !is_among_mates(job, &me, candidates))
                   ? sum_neighbors(job, &me, candidates, true, is_shaded)
                   : sum_neighbors(job, &me, candidates, false, false);

    words seen = sum.seen - 1;
    words touching = sum.touching - 1;
    floats per_mate = 1.0F / maximum(signed_value(sum.mates - 1), all(1));
    points headings = {sum.heading.x - me.heading.x, sum.heading.y - me.heading.y};
    const mf_senses *senses = &job->senses;
    write_lanes(senses->seen + first, &seen, room);
    write_lanes(senses->touching + first, &touching, room);
    write_points(senses->center, first, scale(sum.center, per_mate / view), room);
    write_points(senses->heading, first, scale(headings, per_mate), room);
    write_points(senses->away, first, scale(sum.away, 1.0F / space), room);
    if (senses->alarm.x || job->shown_emotions || senses->threat)
        sense_signals(job, &me, first, room, candidates);
}

static void sense_in_the_open(const mf_sense_job *job, uint32_t first, uint32_t room,
                              const audience *candidates)
{
    sense_batch(job, first, room, candidates, false);
}

/* Returns false if the batch has too many obstacles in view. */
static bool sense_among_obstacles(const mf_sense_job *job, mf_range run, uint32_t room,
                                  audience candidates)
{
    lane_manners manners = manners_of(job->manners, job->bodies.kind + run.begin);
    eyes lookers = {load_points(job->bodies.position, run.begin), MANNER(manners, view_radius),
                    manners, run.end - run.begin};
    shadows cast;
    if (!cast_shadows(job->terrain, &lookers, &cast))
        return false;
    candidates.shadows = cast.wedge_count + cast.disc_count > 0 ? &cast : NULL;
    if (candidates.shadows)
        sense_batch(job, run.begin, room, &candidates, true);
    else
        sense_in_the_open(job, run.begin, room, &candidates);
    return true;
}

void MF_KERNEL(mf_sense)(const mf_sense_job *job, mf_range agents)
{
    mf_vectors position = job->bodies.position;
    for (mf_range run = {0, agents.begin}; run.end < agents.end;) {
        mf_candidates near;
        run = mf_grid_batch(job->grid, position.x, position.y,
                            (mf_range){run.end, mf_min_u32(run.end + MF_LANES, agents.end)}, &near);
        if (!any(less(all(0),
                      MANNER(manners_of(job->manners, job->bodies.kind + run.begin), sees_all))))
            continue;
        audience candidates = {.spans = near.spans,
                               .count = near.count,
                               .across = job->extent.wraps ? near.across : 0};
        if (!job->terrain)
            sense_in_the_open(job, run.begin, agents.end - run.begin, &candidates);
        else if (!sense_among_obstacles(job, run, agents.end - run.begin, candidates))
            for (uint32_t agent = run.begin; agent < run.end; agent++)
                job->senses.seen[agent] = MF_UNSENSED;
    }
}

#if MF_LANES == 1
void mf_sense_among(const mf_sense_job *job, uint32_t agent, const mf_range *spans, uint32_t count,
                    mf_sense_filter *filter, void *context)
{
    audience candidates = {spans, count, job->extent.wraps ? UINT32_MAX : 0, NULL, NULL, context};
    if (filter && sense_among_obstacles(job, (mf_range){agent, agent + 1}, 1, candidates))
        return;
    candidates.filter = filter;
    sense_in_the_open(job, agent, 1, &candidates);
}
#endif
