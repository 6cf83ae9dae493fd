/* Local avoidance: solid bodies step aside early, keep right, and yield by rank. A body that yields
 * borrows the rank of the one that asked, and so can ask the next: this is priority inheritance, as
 * in PIBT (Okumura and others, 2019). All this only changes the step that a body wants. solve.c
 * keeps bodies from overlapping, whatever they want. */
#ifndef MF_SIMD_AVOIDANCE_H
#define MF_SIMD_AVOIDANCE_H

#include "simd/records.h"

#define CROWDED_RADII 3.0F  /* the gap within which a body is crowded */
#define PASSING_WIDTH 1.2F  /* a course nearer than this many combined radii is a collision */
#define VEER 1.5F           /* the tangent of the sharpest sidestep */
#define ROOM_RADII 0.5F     /* the gap that it leaves to bodies that go first */
#define BACKING_SHARE 0.5F  /* the most of a step that it backs up to open that gap */
#define LEAST_PRESSURE 0.1F /* a body yields if this share of a request points at it */
#define OVERTAKING 0.8F     /* it overtakes those with its goal who have less of its speed */
#define SHIVER                                                                                     \
    0.003F /* a smaller product of two steps, over that of full ones, is no turning back */
#define QUEUE_COSINE (-0.2F) /* two whose courses have a greater cosine go the same way */
#define RANK_DECAY (4U << DISTANCE_SHIFT) /* what a rank loses each time it is borrowed */

typedef struct walkers {
    uint32_t first;
    mask solid, follows;
    mask is_pressed; /* it has lately failed to step aside, and so backs straight away */
    u32xN index, flags, rank, aim, traits, id, focus;
    vec2xN position, step, knock;
    f32xN radius, mass, speed;
    f32xN length, full_step; /* of the step that it wants, and of one at full speed */
    f32xN remaining, depenetration;
    f32xN time_gap; /* 0 for one who keeps none */
} walkers;

/* One of the nearest bodies of each lane. */
typedef struct neighbor {
    u32xN index, own_rank, rank, aim, traits, id;
    vec2xN toward, course, step, knock; /* the step is its last */
    f32xN gap, radius, mass;
    f32xN room; /* how far avoidance may step toward it; below 0 to back away */
    quad request;
    mask exists, is_hostile, shares_goal, is_companion, is_opponent, goes_first;
} neighbor;

/* What avoidance has made of the neighbors so far. */
typedef struct avoidance {
    f32xN left, right; /* the strongest urge to veer to each side */
    f32xN blocker_gap;
    vec2xN blocker; /* the direction of the nearest body that it would run into */
    vec2xN yielding, knock;
    f32xN push, pushed_by; /* the longest push that it gets, and the mass behind the heaviest */
    u32xN borrowed, hops, flags;
    mask overlaps, is_by_target;
} avoidance;

/* Of two travelers who go the same way to different goals, the one in front goes first. One who has
 * borrowed a rank may still push on from behind. */
MF_ALWAYS_INLINE mask queue_order(const walkers *me, const neighbor *n, mask by_rank)
{
    vec2xN mine = course_of(me->traits);
    mask are_alike = same((n->own_rank ^ me->rank) >> CLASS_SHIFT, splat_u32(0));
    mask queue = mask_and(mask_and(are_alike, less(splat(QUEUE_COSINE), dot(mine, n->course))),
                          same(me->rank & CLASS_BITS, splat_u32(TRAVELING << CLASS_SHIFT)));
    queue = and_not(queue, mask_or(n->shares_goal, below(me->rank, splat_u32(1U << LEVEL_SHIFT))));
    mask is_in_front =
        less(splat(0), dot(n->toward, (vec2xN){mine.x + n->course.x, mine.y + n->course.y}));
    mask pushes_on = mask_and(by_rank, has_bits(as_u32(n->request.c), UINT32_MAX));
    return mask_or(and_not(by_rank, queue), mask_and(queue, mask_or(is_in_front, pushes_on)));
}

/* Both bodies of a pair use the same figures, so they never both go or both wait. A leader never
 * yields to its followers, who aim just behind it and would keep pushing it off its goal. */
MF_ALWAYS_INLINE void relate(const mf_crowd_view *crowd, const walkers *me, neighbor *n)
{
    mask same_aim =
        mask_and(mask_and(n->exists, same(n->aim, me->aim)), has_bits(me->aim, UINT32_MAX));
    n->shares_goal = same_aim;
    n->is_companion = n->is_opponent = no_lanes();
    if (crowd->stance) {
        mask is_target = same(me->focus, n->id + 1);
        mask aims_at_me = same(n->aim, (me->id + 1) | AIMS_AT_AGENT);
        mask in_squad =
            mask_and(has_bits(n->traits, MF_FOLLOWS_LEADER), has_bits(n->aim, AIMS_AT_AGENT));
        n->shares_goal = and_not(same_aim, in_squad);
        n->is_companion = mask_or(mask_or(is_target, aims_at_me), mask_and(same_aim, in_squad));
        n->is_opponent = mask_or(mask_and(is_target, has_bits(me->traits, MF_CHASES)),
                                 mask_and(aims_at_me, has_bits(n->traits, MF_CHASES)));
    }
    u32xN borrowed = as_u32(n->request.c);
    n->own_rank = n->rank;
    n->rank = select_words(mask_and(has_bits(borrowed, UINT32_MAX), below(borrowed, n->rank)),
                           borrowed, n->rank);
    u32xN mine = me->rank;
    n->goes_first =
        mask_or(below(n->rank, mine), mask_and(same(n->rank, mine), below(n->index, me->index)));
    n->goes_first = queue_order(me, n, n->goes_first);
    if (crowd->stance) {
        mask leads_me =
            mask_and(has_bits(me->traits, MF_FOLLOWS_LEADER), has_bits(n->traits, MF_LEADS));
        mask follows_me =
            mask_and(has_bits(me->traits, MF_LEADS), has_bits(n->traits, MF_FOLLOWS_LEADER));
        mask is_pushed_aside = mask_and(has_bits(n->traits, STANDS_FIRM),
                                        less_equal(MF_PUSHING_RATIO * n->mass, me->mass));
        n->goes_first = and_not(mask_or(n->goes_first, leads_me),
                                mask_or(mask_or(follows_me, is_pushed_aside), n->is_opponent));
    }

    /* One who holds makes way only for its own, who are on their way back to their posts. Nobody
     * makes way for a hostile. */
    mask is_firm = mask_or(and_not(has_bits(me->flags, MF_HOLDS), n->shares_goal),
                           mask_or(has_bits(me->flags, MF_DRIVEN), n->is_hostile));
    n->goes_first = and_not(mask_and(n->goes_first, n->exists), is_firm);
}

/* Veers from a body on a collision course. An oncoming one is passed on the right unless it is well
 * off to that side, so that opposing streams form lanes. */
MF_ALWAYS_INLINE void anticipate(const walkers *me, const neighbor *n, avoidance *a)
{
    mask is_close = less(n->gap, me->radius);
    mask is_slower =
        and_not(less(dot(n->step, n->step), OVERTAKING * OVERTAKING * me->length * me->length),
                has_bits(n->traits, HAS_ARRIVED | HAS_STOPPED | IS_DELAYED));
    mask makes_way = and_not(mask_and(is_close, has_bits(n->traits, HAS_ARRIVED)),
                             has_bits(n->traits, STANDS_FIRM));
    mask counts = mask_and(mask_and(n->exists, less(splat(0), dot(me->step, n->toward))),
                           less_equal(n->gap, me->remaining));
    counts = and_not(
        counts, mask_or(mask_or(and_not(n->shares_goal, is_slower), makes_way), n->is_companion));
    if (!any(counts))
        return;
    mask is_oncoming = less(dot(me->step, n->course), splat(0));
    vec2xN theirs = select_vec2(is_oncoming, scale(n->course, me->length), n->step);
    vec2xN closing = {me->step.x - theirs.x, me->step.y - theirs.y};
    f32xN closing_length = maximum(length_of(closing), splat(TINY));
    f32xN touch = me->radius + n->radius;
    f32xN distance = n->gap + touch;
    mask collides = mask_and(mask_and(counts, less(splat(0), dot(closing, n->toward))),
                             less(absolute(cross(closing, n->toward)) * distance,
                                  PASSING_WIDTH * touch * closing_length));
    f32xN urgency = mask_zero(
        collides, 1.0F - n->gap * me->length / (MF_AVOIDANCE_RADII * me->radius * closing_length));
    f32xN side = cross(me->step, n->toward) * distance;
    mask goes_left = less(mask_zero(is_oncoming, touch * me->length), side);
    a->left = maximum(a->left, mask_zero(goes_left, urgency));
    a->right = maximum(a->right, select_f32(goes_left, splat(0), urgency));
    mask is_blocker = mask_and(mask_and(counts, is_close), less(n->gap, a->blocker_gap));
    a->blocker = select_vec2(is_blocker, n->toward, a->blocker);
    a->blocker_gap = select_f32(is_blocker, n->gap, a->blocker_gap);
}

/* A body that rests at its goal lets newcomers press it only as far as it stays inside, or comes
 * nearer. */
MF_ALWAYS_INLINE mask stays_inside(const mf_crowd_view *crowd, const walkers *me, vec2xN direction)
{
    if (!crowd->paths.goal.x)
        return no_lanes();
    vec2xN from_goal =
        offset_between(crowd->extent, load_vec2(crowd->paths.goal, me->first), me->position);
    vec2xN after = add_scaled(from_goal, direction, me->full_step + 0.25F * me->radius);
    f32xN radius = load(crowd->paths.goal_radius + me->first);
    return less(dot(after, after), maximum(radius * radius, dot(from_goal, from_goal)));
}

/* Clears the path of a body that this one blocks, if that one goes first or can push it. */
MF_ALWAYS_INLINE void yield(const mf_crowd_view *crowd, const walkers *me, const neighbor *n,
                            avoidance *a)
{
    vec2xN request = {n->request.a, n->request.b};
    vec2xN away = {-n->toward.x, -n->toward.y};
    f32xN length = length_of(request);
    f32xN pressure = dot(request, away);
    mask rests = has_bits(me->flags, MF_ARRIVED | MF_STOPPED);
    mask is_in_the_way =
        mask_and(less(LEAST_PRESSURE * length, pressure), less(n->gap, 2 * pressure));
    mask is_pushed = mask_and(is_in_the_way, less_equal(MF_PUSHING_RATIO * me->mass, n->request.d));

    /* A body also yields when it only pins the other against something. */
    mask pins = mask_and(less(n->gap, 0.1F * me->radius),
                         less(mask_zero(rests, -LEAST_PRESSURE * length), pressure));
    mask yields = mask_and(mask_or(is_in_the_way, pins), n->goes_first);
    if (!any(mask_or(yields, is_pushed)))
        return;
    vec2xN path = unit_or(request, length, away);
    vec2xN direction = add_scaled(
        away, perp(path), select_f32(less(splat(0), cross(path, away)), splat(0.5F), splat(-0.5F)));
    direction = select_vec2(me->is_pressed, (vec2xN){away.x + path.x, away.y + path.y}, direction);
    direction = unit_or(direction, length_of(direction), away);

    /* A body that is wedged itself tries each side in turn, for as long as the other is stuck. */
    direction = select_vec2(
        mask_and(rests, has_bits(n->traits, ASKS_LEFT | ASKS_RIGHT)),
        scale(perp(away), select_f32(has_bits(n->traits, ASKS_RIGHT), splat(1), splat(-1))),
        direction);
    u32xN origin = with_bits(n->rank, FROM_OTHER_GOAL, and_not(n->exists, n->shares_goal));
    origin = with_bits(origin, FROM_OUTSIDE,
                       and_not(n->exists, has_bits(n->traits, HAS_ARRIVED | HAS_STOPPED)));
    mask is_foreign = has_bits(origin, FROM_OTHER_GOAL);
    mask keeps_place = and_not(mask_and(yields, rests), is_foreign);
    if (any(keeps_place))
        yields =
            and_not(yields, and_not(keeps_place, mask_and(has_bits(origin, FROM_OUTSIDE),
                                                          stays_inside(crowd, me, direction))));
    u32xN hops = n->traits >> HOPS_SHIFT & MAX_HOPS;
    yields = and_not(mask_or(yields, is_pushed), same(hops, splat_u32(MAX_HOPS)));
    is_pushed = mask_and(is_pushed, yields);

    /* A request from outside a crowd does not fade, or it would not open a path through it. */
    f32xN push = pressure - 0.5F * maximum(n->gap, splat(0));
    f32xN least =
        mask_zero(mask_or(rests, is_foreign), 0.5F * maximum(me->full_step, me->depenetration));
    a->yielding = add_scaled(a->yielding, direction, mask_zero(yields, maximum(push, least)));
    a->push = maximum(a->push, mask_zero(is_pushed, pressure));
    a->pushed_by = maximum(a->pushed_by, mask_zero(is_pushed, n->request.d));
    origin += RANK_DECAY;
    mask borrows =
        and_not(yields, mask_and(has_bits(a->borrowed, UINT32_MAX), below(a->borrowed, origin)));
    a->borrowed = select_words(borrows, origin, a->borrowed);
    a->hops = select_words(borrows, hops + 1, a->hops);
}

/* Two bodies that a knock brings together share its momentum, as in an inelastic collision. */
MF_ALWAYS_INLINE void share_knock(const walkers *me, const neighbor *n, avoidance *a)
{
    f32xN closing = dot((vec2xN){me->knock.x - n->knock.x, me->knock.y - n->knock.y}, n->toward);
    mask hits = mask_and(mask_and(n->exists, less(splat(0), closing)),
                         less(n->gap, 0.5F * minimum(me->radius, n->radius)));
    a->knock =
        add_scaled(a->knock, n->toward, mask_zero(hits, -closing * n->mass / (me->mass + n->mass)));
}

MF_ALWAYS_INLINE void react_to(const mf_crowd_view *crowd, const walkers *me, neighbor *n,
                               avoidance *a)
{
    relate(crowd, me, n);
    anticipate(me, n, a);
    if (any(has_bits(n->traits, ASKS)))
        yield(crowd, me, n, a);
    if (crowd->motions.knock.x)
        share_knock(me, n, a);

    /* A body keeps a gap to those who go first, allowing for their last step. Without it, a
     * pressing crowd packs tight and locks.
     */
    n->room = select_f32(mask_and(n->goes_first, less(splat(0), me->length)),
                         maximum(0.5F * (n->gap - ROOM_RADII * me->radius) +
                                     0.5F * maximum(dot(n->step, n->toward),
                                                    mask_zero(has_bits(me->traits, IS_DELAYED),
                                                              splat(-HUGE_LENGTH))),
                                 -BACKING_SHARE * me->full_step),
                         splat(HUGE_LENGTH));
    mask is_close = less(n->gap, me->radius);
    mask outranks = mask_and(has_bits(n->traits, HAS_ARRIVED | HAS_STOPPED),
                             below(n->rank >> LEVEL_SHIFT, me->rank >> LEVEL_SHIFT));
    mask obstructs = mask_and(mask_and(is_close, less(splat(0), dot(me->step, n->toward))),
                              mask_or(has_bits(n->traits, STANDS_FIRM), outranks));
    a->flags = with_bits(
        a->flags, MF_OBSTRUCTED,
        and_not(obstructs,
                mask_or(n->is_companion, mask_and(n->shares_goal, has_bits(me->flags, MF_HOLDS)))));
    a->flags = with_bits(a->flags, MF_CROWDED, less(n->gap, CROWDED_RADII * me->radius));
    a->flags =
        with_bits(a->flags, MF_NEXT_TO_STOPPED,
                  mask_and(mask_and(is_close, n->shares_goal), has_bits(n->traits, HAS_STOPPED)));
    a->overlaps = mask_or(a->overlaps, less(n->gap, -0.001F * me->radius));
    a->is_by_target =
        mask_or(a->is_by_target, mask_and(mask_and(n->is_opponent, same(me->focus, n->id + 1)),
                                          less(n->gap, 2 * me->length)));
}

MF_ALWAYS_INLINE vec2xN sidestep(const mf_crowd_view *crowd, const walkers *me, const avoidance *a)
{
    u32xN tactic = to_u32(tries_of(crowd, me->first, me->flags, me->speed, me->radius)) % TACTICS;
    f32xN veer = select_f32(same(tactic, splat_u32(STRAIGHT_ON)), splat(0),
                            VEER * (a->right - 0.5F * a->left));
    vec2xN step =
        scale(add_scaled(me->step, perp(me->step), veer), 1.0F / square_root(1.0F + veer * veer));
    mask goes_round = mask_and(has_bits(tactic, ROUND_LEFT), less(a->blocker_gap, me->radius));
    return select_vec2(goes_round,
                       scale(perp(a->blocker), select_f32(same(tactic, splat_u32(ROUND_RIGHT)),
                                                          me->length, -me->length)),
                       step);
}

/* Finds the step closest to `wanted` that goes at most an offset toward each neighbor, given that
 * there is one. This is an incremental 2D linear program over half-planes, as in ORCA: if a
 * half-plane rules out the best point so far, the new best lies on its line. */
MF_ALWAYS_INLINE vec2xN solve_linear_program(const neighbor *near, const f32xN *offsets,
                                             uint32_t count, vec2xN wanted)
{
    vec2xN step = wanted;
    for (uint32_t f = 0; f < count; f++) {
        vec2xN toward = near[f].toward;
        mask violates = less(offsets[f], dot(step, toward));
        if (!any(violates))
            continue;
        vec2xN along = perp(toward);
        f32xN place = dot(wanted, along);
        for (uint32_t other = 0; other < f; other++) {
            f32xN slope = dot(along, near[other].toward);
            f32xN slack = offsets[other] - offsets[f] * dot(toward, near[other].toward);
            mask limits = mask_and(less(slack, place * slope), less(splat(1e-4F), absolute(slope)));
            place = select_f32(limits, slack / select_f32(limits, slope, splat(1)), place);
        }
        step = select_vec2(violates, add_scaled(scale(toward, offsets[f]), along, place), step);
    }
    return step;
}

/* Leaves room to those who go first. Backing away from all of them at once is always allowed. */
MF_ALWAYS_INLINE vec2xN leave_room(const neighbor *near, uint32_t count, vec2xN step)
{
    vec2xN back = splat_zero();
    for (uint32_t n = 0; n < count; n++)
        back = add_scaled(back, near[n].toward,
                          minimum(near[n].room - dot(back, near[n].toward), splat(0)));
    f32xN offsets[MF_NEAREST];
    for (uint32_t n = 0; n < count; n++)
        offsets[n] = maximum(near[n].room, dot(back, near[n].toward));
    return solve_linear_program(near, offsets, count, step);
}

/* A crowded body comes to a stop before it turns back, or it would shiver. */
MF_ALWAYS_INLINE mask turns_back(const walkers *me, const avoidance *a, vec2xN step,
                                 vec2xN velocity)
{
    return and_not(mask_and(has_bits(a->flags, MF_CROWDED),
                            less(dot(step, velocity), -SHIVER * me->full_step * me->speed)),
                   mask_or(has_bits(me->flags, MF_DRIVEN), is_nonzero(me->knock)));
}

/* Returns the step that a body wants after avoidance, given the one that its sidestep leaves. */
MF_ALWAYS_INLINE vec2xN avoiding_step(const mf_crowd_view *crowd, const walkers *me,
                                      const neighbor *near, uint32_t count, const avoidance *a,
                                      vec2xN step)
{
    step = leave_room(near, count, select_vec2(has_bits(me->flags, MF_DRIVEN), me->step, step));
    f32xN longest = maximum(me->full_step, a->push);
    mask yields = is_nonzero(a->yielding);
    if (any(yields)) {
        vec2xN away = unit_or(a->yielding, length_of(a->yielding), a->yielding);
        vec2xN kept = add_scaled(step, away, -minimum(dot(step, away), splat(0)));
        step = select_vec2(
            yields,
            add_scaled(a->yielding, kept, select_f32(me->is_pressed, splat(0), splat(0.5F))), step);

        /* Even a body that cannot walk makes room for one that overlaps. */
        mask is_urgent =
            mask_and(yields, mask_or(a->overlaps, below(a->borrowed, splat_u32(RANK_CORNERED))));
        longest = maximum(longest, mask_zero(is_urgent, me->depenetration));
    }

    step = clamp_length(step, longest);
    vec2xN last = load_vec2(crowd->motions.velocity, me->first);
    return select_vec2(
        turns_back(me, a, step, last),
        add_scaled(step, last, -dot(step, last) / maximum(dot(last, last), splat(TINY))), step);
}

#endif
