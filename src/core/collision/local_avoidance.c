#include "collision/local_avoidance.h"

#include "collision/collision.h"
#include "steering/feelers.h"

/* Priorities; the lower number goes first. The order is: bodies that overlap, those with a goal
 * (the nearest first), followers, those with no goal, those who arrived at another goal, and those
 * who have stopped. The lowest bit marks a yield request that began with a body that has another
 * goal. */
#define PRIORITY_TRAVELING 0x1000U
#define PRIORITY_FOLLOWING 0x14000000U
#define PRIORITY_IDLE 0x20000000U
#define PRIORITY_ARRIVED 0x30000000U
#define PRIORITY_STOPPED 0x50000000U
#define PRIORITY_PER_RADIUS 16.0
#define FROM_OTHER_GOAL 1U
#define PRIORITY_DECAY 16U /* what a yield request loses each time it is passed on */

#define VEER 1.5           /* the tangent of the sharpest sidestep */
#define TRYING_RADII 15.0  /* it tries each side for as long as it takes to walk this far */
#define ROOM_RADII 0.5     /* the gap that it leaves to bodies that go first */
#define BACKING_SHARE 0.25 /* the most of a step that it backs up to open that gap */
#define LEAST_PRESSURE 0.1 /* a body yields if this share of a request points at it */

typedef struct avoidance {
    const mf_crowd_view *crowd;
    mf_vec2_column wanted;
    const uint32_t *base_priorities;
    uint32_t agent;
    double radius;
    double step_length; /* the length of a full step */
    double depenetration;
} avoidance;

static uint32_t base_priority_of(const mf_crowd_view *crowd, uint32_t agent)
{
    if (!mf_follows_goal(crowd, agent))
        return PRIORITY_IDLE;
    if (mf_has_flag(crowd, agent, MF_STOPPED))
        return PRIORITY_STOPPED;
    double radii = mf_dmin(mf_remaining_distance(crowd, agent) / crowd->largest_radius, 1e7);
    if (mf_has_flag(crowd, agent, MF_IN_FORMATION) && !mf_has_flag(crowd, agent, MF_ARRIVED))
        return PRIORITY_IDLE - 2 * (uint32_t)(mf_dmin(radii, 1e6) * PRIORITY_PER_RADIUS);
    if (mf_has_flag(crowd, agent, MF_FOLLOWING) && !mf_has_flag(crowd, agent, MF_ARRIVED))
        return PRIORITY_FOLLOWING + 2 * (uint32_t)(mf_dmin(radii, 1e6) * PRIORITY_PER_RADIUS);
    return (mf_has_flag(crowd, agent, MF_ARRIVED) ? PRIORITY_ARRIVED : PRIORITY_TRAVELING) +
           2 * (uint32_t)(radii * PRIORITY_PER_RADIUS);
}

/* Among bodies with the same goal, one that has arrived ranks as if it had not. */
static uint32_t own_priority(const avoidance *m, uint32_t agent, bool has_same_goal)
{
    uint32_t priority = m->base_priorities[agent];
    return priority >= PRIORITY_ARRIVED && priority < PRIORITY_STOPPED && has_same_goal
               ? priority - PRIORITY_ARRIVED + PRIORITY_TRAVELING
               : priority;
}

static bool is_same_goal(const mf_crowd_view *crowd, uint32_t agent, uint32_t other)
{
    mf_vec2_column goals = crowd->paths.goal;
    return fabsf(goals.x[agent] - goals.x[other]) + fabsf(goals.y[agent] - goals.y[other]) == 0 &&
           mf_follows_goal(crowd, other);
}

static uint32_t priority_of(const avoidance *m, const mf_collider *collider)
{
    uint32_t borrowed = m->crowd->motions.yield_requests.priority[collider->agent];
    uint32_t own = own_priority(m, collider->agent, collider->shares_goal);
    return mf_min_u32(borrowed - 1, own - 1) +
           1; /* MF_OWN_PRIORITY wraps round to the lowest priority */
}

/* Both bodies of a pair use the same figures, so they never both go or both wait. */
static bool has_right_of_way(const avoidance *m, const mf_collider *collider)
{
    /* A leader never yields to its followers. They aim just behind it, so they would keep pushing
     * it off its goal. */
    if (mf_has_flag(m->crowd, m->agent, MF_LEADING) &&
        mf_has_flag(m->crowd, collider->agent, MF_FOLLOWING))
        return false;
    if (mf_has_flag(m->crowd, m->agent, MF_FOLLOWING) &&
        mf_has_flag(m->crowd, collider->agent, MF_LEADING))
        return true;
    const uint32_t *ids = m->crowd->bodies.id;
    return ((uint64_t)priority_of(m, collider) << 32 | ids[collider->agent]) <
           ((uint64_t)own_priority(m, m->agent, collider->shares_goal) << 32 | ids[m->agent]);
}

/* A quick test that rules out most nearby bodies: those behind, and those that are not close and
 * will pass wide. */
static bool may_collide(const avoidance *m, mf_vec2d step, const mf_collider *collider)
{
    mf_vec2d closing = mf_sub(step, mf_load_vec2d(m->wanted, collider->agent));
    double touch = m->radius + mf_body_of(m->crowd, collider->agent)->radius;
    double miss = mf_cross(closing, collider->toward) * (collider->gap + touch);
    double width = 1.001 * MF_PASSING_WIDTH * touch;
    double clearance = miss * miss - width * width * mf_dot(closing, closing);
    return mf_dmax(-mf_dot(step, collider->toward), mf_dmin(collider->gap - m->radius, clearance)) <
           0;
}

/* Returns how much to veer right of a body on a collision course, from -1 to 1. An oncoming body is
 * passed on the right unless it is well off to that side, so that opposing streams form lanes. */
static double veer_from(const avoidance *m, mf_vec2d step, const mf_collider *collider)
{
    mf_vec2d theirs = mf_load_vec2d(m->wanted, collider->agent);
    mf_vec2d closing = mf_sub(step, theirs);
    mf_vec2d course = mf_normalize_or(closing, (mf_vec2d){0, 0});
    double touch = m->radius + mf_body_of(m->crowd, collider->agent)->radius;
    double distance = collider->gap + touch;
    double miss =
        mf_cross(course, collider->toward) * distance; /* above 0 if it passes on the right */
    if (mf_dot(course, collider->toward) <= 0 || fabs(miss) >= MF_PASSING_WIDTH * touch)
        return 0;
    double share_away =
        collider->gap / (MF_AVOIDANCE_RADII * m->radius) * mf_length(step) / mf_length(closing);
    double urgency = mf_dmax(1 - 2 * share_away, 0);
    bool is_oncoming = mf_dot(step, theirs) < 0;
    double side = mf_cross(mf_normalize_or(step, course), collider->toward) * distance;
    return (1 - 2 * (side > is_oncoming * touch)) * urgency;
}

/* A sidestep can lead into a wall. So a stuck body cycles through these tactics: it goes straight
 * on, which asks the others to yield, and then it tries to get round them on each side. */
typedef enum tactic { SIDESTEP, STRAIGHT_ON, ROUND_LEFT, ROUND_RIGHT, TACTICS } tactic;

static tactic unstick_tactic_of(const mf_crowd_view *crowd, uint32_t agent, double radii_each)
{
    if (!mf_follows_goal(crowd, agent) || mf_has_flag(crowd, agent, MF_STOPPED))
        return SIDESTEP;
    double walked = (double)(crowd->paths.stuck_time[agent] * mf_steering_of(crowd, agent)->speed);
    return (
        tactic)((uint64_t)mf_dmin(walked / mf_body_of(crowd, agent)->radius / radii_each, 1e15) %
                TACTICS);
}

/* A body does not avoid its own target, and the members of a squad do not avoid each other. */
static bool belong_together(const avoidance *m, uint32_t other)
{
    const mf_crowd_view *crowd = m->crowd;
    if (!crowd->focus)
        return false;
    uint32_t mine = crowd->focus[m->agent];
    uint32_t theirs = mf_has_flag(crowd, other, MF_FOLLOWING) ? crowd->focus[other] : 0;
    return mine == crowd->bodies.id[other] + 1 || theirs == crowd->bodies.id[m->agent] + 1 ||
           (theirs != 0 && theirs == mine);
}

static mf_vec2d sidestep(const avoidance *m, mf_vec2d step, const mf_collider *near, uint32_t count)
{
    double left = 0;
    double right = 0;
    const mf_collider *nearest = NULL;
    double remaining =
        mf_follows_goal(m->crowd, m->agent) &&
                (double)m->crowd->paths.remaining_length[m->agent] < MF_AVOIDANCE_RADII * m->radius
            ? mf_remaining_distance(m->crowd, m->agent)
            : HUGE_VAL;
    for (const mf_collider *collider = near; collider < near + count; collider++) {
        if (!may_collide(m, step, collider))
            continue;
        bool makes_way =
            collider->gap < m->radius && mf_has_flag(m->crowd, collider->agent, MF_ARRIVED);
        if (collider->shares_goal || collider->gap > remaining || makes_way ||
            belong_together(m, collider->agent))
            continue;
        double veer = veer_from(m, step, collider);
        left = mf_dmax(left, -veer);
        right = mf_dmax(right, veer);
        if (collider->gap < m->radius && (!nearest || collider->gap < nearest->gap))
            nearest = collider;
    }
    tactic chosen = unstick_tactic_of(m->crowd, m->agent, TRYING_RADII);
    if (chosen >= ROUND_LEFT && nearest)
        return mf_scale(mf_perp(nearest->toward),
                        (chosen == ROUND_RIGHT ? 1 : -1) * mf_length(step));
    if (chosen == STRAIGHT_ON || (left == 0 && right == 0))
        return step;
    mf_vec2d turn = mf_normalize_or((mf_vec2d){1, VEER * (right - left / 2)}, (mf_vec2d){1, 0});
    return mf_rotate(step, turn);
}

/* A body keeps a gap to those with a higher priority. Without it, a pressing crowd packs tight and
 * locks. */
static mf_vec2d keep_distance(const avoidance *m, mf_vec2d step, mf_collider *near, uint32_t count)
{
    for (mf_collider *collider = near; collider < near + count; collider++) {
        double room =
            mf_dmax((collider->gap - ROOM_RADII * m->radius) / 2, -BACKING_SHARE * m->step_length);
        if (room < m->step_length)
            collider->room = has_right_of_way(m, collider) ? room : collider->room;
    }

    /* Two passes of projection suffice, because the solver does the rest and also knows the
     * walls. */
    for (int pass = 0; pass < 2; pass++)
        for (const mf_collider *collider = near; collider < near + count; collider++)
            if (mf_dot(step, collider->toward) > collider->room)
                step = mf_mul_add(step, collider->toward,
                                  collider->room - mf_dot(step, collider->toward));
    return mf_clamp_length(step, m->step_length);
}

/* Returns the step that clears the path of a body that this one blocks, or 0 if it need not
 * yield. */
static mf_vec2d yield_step(const avoidance *m, const mf_collider *collider)
{
    const mf_yield_requests *yield_requests = &m->crowd->motions.yield_requests;
    mf_vec2d request = mf_load_vec2d(yield_requests->step, collider->agent);

    /* Beyond this gap, this body neither blocks the other nor pins it. */
    if (collider->gap >= mf_dmax(2.001 * (fabs(request.x) + fabs(request.y)), 0.1 * m->radius) ||
        mf_is_zero(request))
        return (mf_vec2d){0, 0};
    mf_vec2d away = mf_scale(collider->toward, -1);
    double pressure = mf_dot(request, away);
    bool rests = mf_has_flag(m->crowd, m->agent, MF_ARRIVED | MF_STOPPED);
    bool is_at_own_goal = rests && collider->shares_goal &&
                          !(yield_requests->priority[collider->agent] & FROM_OTHER_GOAL);

    /* A resting body also yields when it only pins the other against something. */
    bool is_in_the_way =
        pressure > LEAST_PRESSURE * mf_length(request) && collider->gap < 2 * pressure;
    bool pins =
        rests && collider->gap < 0.1 * m->radius && pressure > -LEAST_PRESSURE * mf_length(request);
    if (is_at_own_goal || !(is_in_the_way || pins) || !has_right_of_way(m, collider))
        return (mf_vec2d){0, 0};
    mf_vec2d path = mf_normalize_or(request, away);
    mf_vec2d delta = mf_normalize_or(
        mf_mul_add(away, mf_perp(path), mf_cross(path, away) > 0 ? 0.5 : -0.5), away);

    /* A body that is wedged itself tries each side in turn, for as long as the other is stuck. */
    tactic theirs = unstick_tactic_of(m->crowd, collider->agent, 3 * TRYING_RADII);
    if (rests && theirs >= ROUND_LEFT)
        delta = mf_scale(mf_perp(away), theirs == ROUND_RIGHT ? 1 : -1);

    /* This request does not decay, or it would fade too soon to open a path through another
     * crowd. */
    bool must_carry = rests || !collider->shares_goal || priority_of(m, collider) & FROM_OTHER_GOAL;
    double length = mf_dmax(pressure - mf_dmax(collider->gap, 0) / 2,
                            must_carry ? mf_dmax(m->step_length, m->depenetration) / 2 : 0);
    return mf_scale(delta, length);
}

mf_avoidance_result mf_avoid_bodies(const mf_crowd_view *crowd, mf_vec2_column wanted,
                                    const uint32_t *base_priorities, uint32_t agent,
                                    double depenetration, mf_collider *near, uint32_t count)
{
    avoidance m = {crowd,
                   wanted,
                   base_priorities,
                   agent,
                   mf_body_of(crowd, agent)->radius,
                   (double)mf_steering_of(crowd, agent)->speed * crowd->seconds,
                   depenetration};
    mf_avoidance_result avoided = {mf_load_vec2d(wanted, agent), MF_OWN_PRIORITY, 0};
    if (mf_has_flag(crowd, agent, MF_DRIVEN))
        return avoided;
    for (uint32_t n = 0; n < count && mf_follows_goal(crowd, agent); n++)
        near[n].shares_goal = is_same_goal(crowd, agent, near[n].agent);
    /* A role may ask for more speed, and terrain may give it. */
    if (mf_has_flag(crowd, agent, MF_HAS_REQUEST) || crowd->areas->has_terrain)
        m.step_length = mf_dmax(m.step_length, mf_length(avoided.step));
    if (!mf_is_zero(avoided.step)) {
        avoided.step = sidestep(&m, avoided.step, near, count);
        avoided.step = keep_distance(&m, avoided.step, near, count);
    }

    mf_vec2d yielding = {0, 0};
    for (const mf_collider *collider = near; collider < near + count; collider++) {
        if (collider->gap < -0.01 * m.radius)
            avoided.priority = MF_TOP_PRIORITY;
        avoided.flags |= collider->gap < MF_CROWDED_RADII * m.radius ? MF_CROWDED : 0U;
        if (mf_has_flag(crowd, collider->agent, MF_STOPPED) && collider->gap < m.radius &&
            collider->shares_goal)
            avoided.flags |= MF_NEXT_TO_STOPPED;
        mf_vec2d delta = yield_step(&m, collider);
        if (mf_is_zero(delta))
            continue;

        /* The body inherits the request's priority, a little weakened, and so can ask the next to
         * yield. */
        uint32_t inherited = priority_of(&m, collider) + PRIORITY_DECAY;
        inherited |= !collider->shares_goal;
        if (avoided.priority == MF_OWN_PRIORITY || inherited < avoided.priority)
            avoided.priority = inherited;
        yielding = mf_add(yielding, delta);
    }
    if (!mf_is_zero(yielding)) {
        mf_vec2d away = mf_normalize_or(yielding, yielding);
        mf_vec2d kept = mf_mul_add(avoided.step, away, -mf_dmin(mf_dot(avoided.step, away), 0));
        /* Even a body that cannot walk makes room for one that overlaps. */
        double step_length = avoided.priority < PRIORITY_TRAVELING
                                 ? mf_dmax(m.step_length, depenetration)
                                 : m.step_length;
        avoided.step = mf_clamp_length(mf_mul_add(yielding, kept, 0.5), step_length);
    }
    return avoided;
}

static void choose_wanted_steps(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    const mf_solver_columns *solver = &world->crowd->solver;
    mf_turn_from_obstacles(&crowd, world->crowd->turn, solver->wanted, agents);
    for (uint32_t i = agents.begin; world->groups->has_solids && i < agents.end; i++)
        solver->base_priorities[i] = base_priority_of(&crowd, i);
}

const mf_stage mf_avoid_obstacles_stage = {"avoid_obstacles", mf_has_motion,
                                           .in_parallel = choose_wanted_steps};
