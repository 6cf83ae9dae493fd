#include "steering/courtesy.h"

/* Ranks. First come those who overlap, then those with a goal, the nearest first, then followers,
 * those with no goal, those who have arrived at another goal, and last those who have settled. The
 * lowest bit marks a claim that comes, through others, from someone with another goal. */
#define RANK_TRAVELING 0x1000U
#define RANK_FOLLOWING 0x14000000U
#define RANK_IDLE 0x20000000U
#define RANK_ARRIVED 0x30000000U
#define RANK_SETTLED 0x50000000U
#define RANKS_PER_RADIUS 16.0
#define FOR_A_STRANGER 1U
#define WEAKENING 16U /* of a claim, each time that it is passed on */

#define VEER 1.5           /* the tangent of the sharpest sidestep */
#define TRYING_RADII 15.0  /* it tries each way round for the time that it takes to walk these */
#define ROOM_RADII 0.5     /* the gap that it leaves to those who go first */
#define BACKING_PACE 0.25  /* of a full step, at most, to open that gap */
#define LEAST_PRESSURE 0.1 /* the share of a claim that must point at a body for it to yield */

typedef struct meeting {
    const mf_crowd_view *crowd;
    mf_vectors wanted;
    const uint32_t *standings;
    uint32_t agent;
    double radius;
    double pace; /* the length of a full step */
    double easing;
} meeting;

static uint32_t standing_of(const mf_crowd_view *crowd, uint32_t agent)
{
    if (!mf_follows_goal(crowd, agent))
        return RANK_IDLE;
    if (mf_is(crowd, agent, MF_SETTLED))
        return RANK_SETTLED;
    double radii = mf_least(mf_left_to_go(crowd, agent) / crowd->largest_radius, 1e7);
    if (mf_is(crowd, agent, MF_SLOTTED) && !mf_is(crowd, agent, MF_ARRIVED))
        return RANK_IDLE - 2 * (uint32_t)(mf_least(radii, 1e6) * RANKS_PER_RADIUS);
    if (mf_is(crowd, agent, MF_FOLLOWING) && !mf_is(crowd, agent, MF_ARRIVED))
        return RANK_FOLLOWING + 2 * (uint32_t)(mf_least(radii, 1e6) * RANKS_PER_RADIUS);
    return (mf_is(crowd, agent, MF_ARRIVED) ? RANK_ARRIVED : RANK_TRAVELING) +
           2 * (uint32_t)(radii * RANKS_PER_RADIUS);
}

void mf_rank_bodies(const mf_crowd_view *crowd, uint32_t *standings, mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++)
        standings[agent] = standing_of(crowd, agent);
}

/* Among those with its own goal, one who has arrived ranks as if it had not. */
static uint32_t own_rank(const meeting *m, uint32_t agent, bool among_mates)
{
    uint32_t rank = m->standings[agent];
    return rank >= RANK_ARRIVED && rank < RANK_SETTLED && among_mates
               ? rank - RANK_ARRIVED + RANK_TRAVELING
               : rank;
}

static bool shares_goal(const mf_crowd_view *crowd, uint32_t agent, uint32_t other)
{
    mf_vectors goals = crowd->journeys.goal;
    return fabsf(goals.x[agent] - goals.x[other]) + fabsf(goals.y[agent] - goals.y[other]) == 0 &&
           mf_follows_goal(crowd, other);
}

static uint32_t rank_of(const meeting *m, const mf_near_body *body)
{
    uint32_t borrowed = m->crowd->motions.claims.rank[body->agent];
    uint32_t own = own_rank(m, body->agent, body->is_mate);
    return mf_min_u32(borrowed - 1, own - 1) + 1; /* MF_OWN_RANK wraps round to the last */
}

/* Both of a pair work from the same figures, so they never both go or both wait. */
static bool goes_first(const meeting *m, const mf_near_body *body)
{
    /* Or followers, who aim behind their leader, would push it from where it rests for ever. */
    if (mf_is(m->crowd, m->agent, MF_LEADING) && mf_is(m->crowd, body->agent, MF_FOLLOWING))
        return false;
    if (mf_is(m->crowd, m->agent, MF_FOLLOWING) && mf_is(m->crowd, body->agent, MF_LEADING))
        return true;
    const uint32_t *ids = m->crowd->bodies.id;
    return ((uint64_t)rank_of(m, body) << 32 | ids[body->agent]) <
           ((uint64_t)own_rank(m, m->agent, body->is_mate) << 32 | ids[m->agent]);
}

/* Rules out most of the bodies around, with no root and one branch: those behind, and those who are
 * not close and whose course passes wide. */
static bool may_meet(const meeting *m, mf_xy step, const mf_near_body *body)
{
    mf_xy closing = mf_sub(step, mf_get(m->wanted, body->agent));
    double touch = m->radius + mf_build_at(m->crowd, body->agent)->radius;
    double miss = mf_cross(closing, body->toward) * (body->gap + touch);
    double width = 1.001 * MF_PASSING_WIDTH * touch;
    double clearance = miss * miss - width * width * mf_dot(closing, closing);
    return mf_most(-mf_dot(step, body->toward), mf_least(body->gap - m->radius, clearance)) < 0;
}

/* From -1 to 1: how much to veer right of a body that it would run into. It passes an oncoming one
 * on the right unless that is well clear of its line, so that opposing streams form lanes. */
static double veer_from(const meeting *m, mf_xy step, const mf_near_body *body)
{
    mf_xy theirs = mf_get(m->wanted, body->agent);
    mf_xy closing = mf_sub(step, theirs);
    mf_xy course = mf_unit(closing, (mf_xy){0, 0});
    double touch = m->radius + mf_build_at(m->crowd, body->agent)->radius;
    double distance = body->gap + touch;
    double miss = mf_cross(course, body->toward) * distance; /* above 0 if it passes on the right */
    if (mf_dot(course, body->toward) <= 0 || fabs(miss) >= MF_PASSING_WIDTH * touch)
        return 0;
    double share_away =
        body->gap / (MF_COURTESY_RADII * m->radius) * mf_length(step) / mf_length(closing);
    double urgency = mf_most(1 - 2 * share_away, 0);
    bool is_oncoming = mf_dot(step, theirs) < 0;
    double side = mf_cross(mf_unit(step, course), body->toward) * distance;
    return (1 - 2 * (side > is_oncoming * touch)) * urgency;
}

/* A sidestep can lead into a wall. So a body that gets nowhere tries in turn to go straight on,
 * which asks the others to yield, and to work its way round them on either side. */
typedef enum tactic { SIDESTEP, STRAIGHT_ON, ROUND_LEFT, ROUND_RIGHT, TACTICS } tactic;

static tactic tactic_of(const mf_crowd_view *crowd, uint32_t agent, double radii_each)
{
    if (!mf_follows_goal(crowd, agent) || mf_is(crowd, agent, MF_SETTLED))
        return SIDESTEP;
    double walked = (double)(crowd->journeys.stalled[agent] * mf_manner_at(crowd, agent)->speed);
    return (
        tactic)((uint64_t)mf_least(walked / mf_build_at(crowd, agent)->radius / radii_each, 1e15) %
                TACTICS);
}

/* A body does not step round the one that it is after, and a band's bodies not round each other. */
static bool belong_together(const meeting *m, uint32_t other)
{
    const mf_crowd_view *crowd = m->crowd;
    if (!crowd->focus)
        return false;
    uint32_t mine = crowd->focus[m->agent];
    uint32_t theirs = mf_is(crowd, other, MF_FOLLOWING) ? crowd->focus[other] : 0;
    return mine == crowd->bodies.id[other] + 1 || theirs == crowd->bodies.id[m->agent] + 1 ||
           (theirs != 0 && theirs == mine);
}

static mf_xy step_aside(const meeting *m, mf_xy step, const mf_near_body *near, uint32_t count)
{
    double left = 0;
    double right = 0;
    const mf_near_body *nearest = NULL;
    double remaining =
        mf_follows_goal(m->crowd, m->agent) &&
                (double)m->crowd->journeys.beyond[m->agent] < MF_COURTESY_RADII * m->radius
            ? mf_left_to_go(m->crowd, m->agent)
            : HUGE_VAL;
    for (const mf_near_body *body = near; body < near + count; body++) {
        if (!may_meet(m, step, body))
            continue;
        bool makes_way = body->gap < m->radius && mf_is(m->crowd, body->agent, MF_ARRIVED);
        if (body->is_mate || body->gap > remaining || makes_way || belong_together(m, body->agent))
            continue;
        double veer = veer_from(m, step, body);
        left = mf_most(left, -veer);
        right = mf_most(right, veer);
        if (body->gap < m->radius && (!nearest || body->gap < nearest->gap))
            nearest = body;
    }
    tactic way = tactic_of(m->crowd, m->agent, TRYING_RADII);
    if (way >= ROUND_LEFT && nearest)
        return mf_times(mf_right_of(nearest->toward),
                        (way == ROUND_RIGHT ? 1 : -1) * mf_length(step));
    if (way == STRAIGHT_ON || (left == 0 && right == 0))
        return step;
    mf_xy turn = mf_unit((mf_xy){1, VEER * (right - left / 2)}, (mf_xy){1, 0});
    return mf_rotate(step, turn);
}

/* A body leaves room round those who outrank it. A crowd that presses until it is packed locks,
 * and this is what keeps it loose. */
static mf_xy keep_distance(const meeting *m, mf_xy step, mf_near_body *near, uint32_t count)
{
    for (mf_near_body *body = near; body < near + count; body++) {
        double room = mf_most((body->gap - ROOM_RADII * m->radius) / 2, -BACKING_PACE * m->pace);
        if (room < m->pace)
            body->room = goes_first(m, body) ? room : body->room;
    }

    /* The rest is left to the solver, which also knows the walls. */
    for (int pass = 0; pass < 2; pass++)
        for (const mf_near_body *body = near; body < near + count; body++)
            if (mf_dot(step, body->toward) > body->room)
                step = mf_along(step, body->toward, body->room - mf_dot(step, body->toward));
    return mf_at_most(step, m->pace);
}

/* The way out of the path of a body that is held up by this one, or 0 if it need not yield. */
static mf_xy way_to_yield(const meeting *m, const mf_near_body *body)
{
    const mf_claims *claims = &m->crowd->motions.claims;
    mf_xy claim = mf_get(claims->step, body->agent);

    /* Beyond this gap it is neither in the way nor pins the other. */
    if (body->gap >= mf_most(2.001 * (fabs(claim.x) + fabs(claim.y)), 0.1 * m->radius) ||
        mf_is_zero(claim))
        return (mf_xy){0, 0};
    mf_xy away = mf_times(body->toward, -1);
    double pressure = mf_dot(claim, away);
    bool rests = mf_is(m->crowd, m->agent, MF_ARRIVED | MF_SETTLED);
    bool is_home = rests && body->is_mate && !(claims->rank[body->agent] & FOR_A_STRANGER);

    /* One who rests also moves when it only pins the other against something. */
    bool is_in_the_way = pressure > LEAST_PRESSURE * mf_length(claim) && body->gap < 2 * pressure;
    bool pins =
        rests && body->gap < 0.1 * m->radius && pressure > -LEAST_PRESSURE * mf_length(claim);
    if (is_home || !(is_in_the_way || pins) || !goes_first(m, body))
        return (mf_xy){0, 0};
    mf_xy path = mf_unit(claim, away);
    mf_xy way =
        mf_unit(mf_along(away, mf_right_of(path), mf_cross(path, away) > 0 ? 0.5 : -0.5), away);

    /* One who is wedged itself tries either side in turn, as long as the other gets nowhere. */
    tactic theirs = tactic_of(m->crowd, body->agent, 3 * TRYING_RADII);
    if (rests && theirs >= ROUND_LEFT)
        way = mf_times(mf_right_of(away), theirs == ROUND_RIGHT ? 1 : -1);

    /* A claim would fade within a few bodies, too few to open a way through another crowd. */
    bool must_carry = rests || !body->is_mate || rank_of(m, body) & FOR_A_STRANGER;
    double length = mf_most(pressure - mf_most(body->gap, 0) / 2,
                            must_carry ? mf_most(m->pace, m->easing) / 2 : 0);
    return mf_times(way, length);
}

mf_intent mf_be_courteous(const mf_crowd_view *crowd, mf_vectors wanted, const uint32_t *standings,
                          uint32_t agent, double easing, mf_near_body *near, uint32_t count)
{
    meeting m = {crowd,
                 wanted,
                 standings,
                 agent,
                 mf_build_at(crowd, agent)->radius,
                 (double)mf_manner_at(crowd, agent)->speed * crowd->seconds,
                 easing};
    mf_intent intent = {mf_get(wanted, agent), MF_OWN_RANK, 0};
    if (mf_is(crowd, agent, MF_DRIVEN))
        return intent;
    for (uint32_t n = 0; n < count && mf_follows_goal(crowd, agent); n++)
        near[n].is_mate = shares_goal(crowd, agent, near[n].agent);
    if (mf_is(crowd, agent, MF_HAS_WISH)) /* a role may hurry */
        m.pace = mf_most(m.pace, mf_length(intent.step));
    if (!mf_is_zero(intent.step)) {
        intent.step = step_aside(&m, intent.step, near, count);
        intent.step = keep_distance(&m, intent.step, near, count);
    }

    mf_xy yielding = {0, 0};
    for (const mf_near_body *body = near; body < near + count; body++) {
        if (body->gap < -0.01 * m.radius)
            intent.rank = MF_FIRST_RANK;
        intent.condition |= body->gap < MF_CROWDED_RADII * m.radius ? MF_CROWDED : 0U;
        if (mf_is(crowd, body->agent, MF_SETTLED) && body->gap < m.radius && body->is_mate)
            intent.condition |= MF_BY_SETTLED;
        mf_xy way = way_to_yield(&m, body);
        if (mf_is_zero(way))
            continue;

        /* It takes over the claim, a little weakened, and so can ask those behind it in turn. */
        uint32_t inherited = rank_of(&m, body) + WEAKENING;
        inherited |= !body->is_mate;
        if (intent.rank == MF_OWN_RANK || inherited < intent.rank)
            intent.rank = inherited;
        yielding = mf_add(yielding, way);
    }
    if (!mf_is_zero(yielding)) {
        mf_xy away = mf_unit(yielding, yielding);
        mf_xy kept = mf_along(intent.step, away, -mf_least(mf_dot(intent.step, away), 0));
        /* Even a body that cannot walk makes room for one that overlaps. */
        double pace = intent.rank < RANK_TRAVELING ? mf_most(m.pace, easing) : m.pace;
        intent.step = mf_at_most(mf_along(yielding, kept, 0.5), pace);
    }
    return intent;
}
