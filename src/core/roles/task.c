/* The steering behaviors, and the tasks that go from point to point. */
#include "roles/roles.h"

/* How far ahead pursuit and evasion look, and interception. */
#define PURSUIT_SECONDS 1.0
#define INTERCEPT_SECONDS 60.0

/* Of a retreat, in radians a second: it outweighs the flock rules. */
#define RETREAT_PULL 30.0F

/* It slows to cover this many times the distance left in a second. */
#define BRAKING 3.0

static double speed_for(const mf_troupe *troupe, const mf_actor *actor, const mf_task_def *task)
{
    return mf_full_speed(troupe, actor->agent) * (double)task->pace;
}

static void settle(const mf_troupe *troupe, mf_actor *actor, const mf_task_def *task, mf_xy place)
{
    actor->wish =
        mf_wish_to_go(troupe, actor->agent, place, speed_for(troupe, actor, task), MF_NO_AGENT);
    actor->wish.kind = MF_WISH_SETTLE;
    actor->wish.radius = task->radius;
}

static void retreat(const mf_troupe *troupe, mf_actor *actor, const mf_task_def *task, mf_xy from)
{
    mf_xy away = mf_unit(mf_times(mf_way_from(troupe, actor->agent, from), -1),
                         mf_get(troupe->crowd->bodies.heading, actor->agent));
    actor->wish.kind = MF_WISH_LEAN;
    actor->wish.velocity = mf_narrow(mf_times(away, speed_for(troupe, actor, task)));
    actor->wish.pull = RETREAT_PULL;
}

/* Once it has passed through, it runs on until it has room to come round. */
static void seek(const mf_troupe *troupe, mf_actor *actor, mf_xy place, double speed)
{
    uint32_t agent = actor->agent;
    mf_xy here = mf_place_of(troupe, agent);
    mf_xy heading = mf_get(troupe->crowd->bodies.heading, agent);
    mf_xy way = mf_way_from(troupe, agent, place);
    double room = 2 * speed / (double)mf_manner_at(troupe->crowd, agent)->turn_rate;
    actor->wish = mf_wish_to_go(troupe, agent, place, speed, actor->target);
    if (mf_dot(way, heading) < -0.7 * mf_length(way) && mf_length(way) < room &&
        mf_has_way(troupe, agent, here, mf_along(here, heading, room)))
        actor->wish.velocity = mf_narrow(mf_times(heading, speed));
}

/* It keeps pace with one that moves, and reports again only once it has been left behind. */
static void arrive_at_agent(const mf_troupe *troupe, mf_actor *actor, const mf_task_def *task,
                            uint32_t other)
{
    mf_xy there = mf_place_of(troupe, other);
    mf_xy way = mf_way_from(troupe, actor->agent, there);
    double radius = (double)task->radius;
    double distance = mf_length(way);
    double speed = speed_for(troupe, actor, task);
    mf_xy toward = mf_unit(way, way);
    double wanted =
        mf_dot(mf_velocity_of(troupe, other), toward) + BRAKING * (distance - 0.75 * radius);
    actor->wish = mf_wish_to_go(troupe, actor->agent, there, speed, actor->target);
    actor->wish.velocity =
        mf_narrow(mf_times(toward, wanted > 0.1 * BRAKING * radius ? mf_least(wanted, speed) : 0));
    if (distance <= radius && !actor->progress.visited)
        troupe->report(troupe->context, MF_EVENT_ARRIVED, actor->agent, actor->target);
    actor->progress.visited = distance <= (actor->progress.visited ? 2 * radius : radius);
}

/* Where another would be by the time that the agent got to where it is now. */
static mf_xy foreseen(const mf_troupe *troupe, uint32_t agent, uint32_t other, double speed)
{
    double distance = mf_length(mf_way_from(troupe, agent, mf_place_of(troupe, other)));
    return mf_meeting_place(troupe, agent, other, speed,
                            mf_least(distance / mf_most(speed, 1e-9), PURSUIT_SECONDS));
}

/* To the side of its path as well, but never past the agent, who would then run at it. */
static mf_xy dreaded(const mf_troupe *troupe, uint32_t agent, uint32_t other)
{
    mf_xy there = mf_place_of(troupe, other);
    double distance = mf_length(mf_way_from(troupe, agent, there));
    return mf_add(there, mf_at_most(mf_times(mf_velocity_of(troupe, other), PURSUIT_SECONDS),
                                    0.8 * distance));
}

static void steer_by_target(const mf_troupe *troupe, mf_actor *actor, const mf_task_def *task)
{
    uint32_t agent = actor->agent;
    uint32_t other = MF_NOBODY;
    if (task->agent != MF_NO_AGENT)
        other = troupe->find(troupe->context, task->agent);
    else if (!mf_lists_none(task->groups))
        other =
            mf_nearest(troupe, agent, &(mf_search){task->groups, (double)task->range, NULL, NULL});
    bool is_agent = other != MF_NOBODY && other != agent;
    mf_xy there =
        is_agent ? mf_place_of(troupe, other) : mf_xy_of(task->position[0], task->position[1]);
    bool retreats = task->kind == MF_TASK_FLEE || task->kind == MF_TASK_EVADE;
    if ((!is_agent && !mf_is_set(task->position[0])) ||
        (retreats && mf_length(mf_way_from(troupe, agent, there)) >= (double)task->range)) {
        actor->state = MF_STATE_ROAM;
        return;
    }

    double speed = speed_for(troupe, actor, task);
    actor->target = is_agent ? troupe->crowd->bodies.id[other] : MF_NO_AGENT;
    if (is_agent && task->kind == MF_TASK_PURSUE)
        there = foreseen(troupe, agent, other, speed);
    else if (is_agent && task->kind == MF_TASK_INTERCEPT)
        there = mf_meeting_place(troupe, agent, other, speed, INTERCEPT_SECONDS);
    else if (is_agent && task->kind == MF_TASK_EVADE)
        there = dreaded(troupe, agent, other);

    if (retreats)
        retreat(troupe, actor, task, there);
    else if (task->kind != MF_TASK_ARRIVE)
        seek(troupe, actor, there, speed);
    else if (is_agent)
        arrive_at_agent(troupe, actor, task, other);
    else
        settle(troupe, actor, task, there);
}

static mf_xy point_of(const mf_task_def *task, uint32_t index)
{
    return mf_xy_of(task->points[2 * (size_t)index], task->points[2 * (size_t)index + 1]);
}

/* Of those not yet visited. The one just reached comes last, or a new tour would begin with it. */
static uint32_t nearest_point(const mf_troupe *troupe, const mf_actor *actor,
                              const mf_task_def *task)
{
    uint32_t nearest = 0;
    double least = HUGE_VAL;
    for (uint32_t p = 0; p < task->point_count; p++) {
        bool is_visited = p < MF_MAX_TOUR_POINTS && actor->progress.visited >> p & 1;
        double distance = p == actor->progress.last
                              ? 1e30
                              : mf_length(mf_way_from(troupe, actor->agent, point_of(task, p)));
        if (!is_visited && distance < least) {
            least = distance;
            nearest = p;
        }
    }
    return nearest;
}

static void pass_point(mf_actor *actor, const mf_task_def *task)
{
    mf_progress *progress = &actor->progress;
    progress->last = progress->point;
    progress->pause = task->pause;
    if (task->kind != MF_TASK_TOUR) {
        progress->point = task->kind == MF_TASK_PATH ? progress->point + 1
                                                     : (progress->point + 1) % task->point_count;
        return;
    }
    uint32_t count = mf_min_u32(task->point_count, MF_MAX_TOUR_POINTS);
    progress->visited |= 1U << progress->point % MF_MAX_TOUR_POINTS;
    progress->point = MF_NO_INDEX;
    if (progress->visited != UINT32_MAX >> (MF_MAX_TOUR_POINTS - count))
        return;
    progress->visited = 0;
    if (actor->mandate != MF_FOLLOWS && !actor->task)
        actor->mandate = MF_RETIRING;
}

static void go_by_points(const mf_troupe *troupe, mf_actor *actor, const mf_task_def *task)
{
    mf_progress *progress = &actor->progress;
    if (progress->point == MF_NO_INDEX)
        progress->point = task->kind == MF_TASK_PATH ? 0 : nearest_point(troupe, actor, task);
    mf_xy point = point_of(task, mf_min_u32(progress->point, task->point_count - 1));
    mf_xy here = mf_place_of(troupe, actor->agent);

    /* With one point to go round, it stays there. */
    bool is_over = progress->point >= task->point_count || progress->point == progress->last;
    if (progress->pause > 0) {
        progress->pause -= (float)troupe->crowd->seconds;
        actor->wish = mf_wish_to_stand(troupe, actor->agent);
        return;
    }
    if (is_over || (task->kind == MF_TASK_PATH && progress->point + 1 == task->point_count))
        settle(troupe, actor, task, point);
    else
        actor->wish =
            mf_wish_to_go(troupe, actor->agent, point, speed_for(troupe, actor, task), MF_NO_AGENT);
    if (is_over)
        return;

    /* A radius that took in the last point would be reached at once, and one under a step never. */
    mf_xy way = mf_way_from(troupe, actor->agent, point);
    double radius = (double)task->radius;
    if (progress->last < task->point_count && actor->wish.kind == MF_WISH_GO)
        radius = mf_least(radius, 0.3 * mf_length(mf_way(troupe->crowd->extent,
                                                         point_of(task, progress->last), point)));
    radius = mf_most(radius, (double)actor->wish.speed * troupe->crowd->seconds);
    bool is_stranded =
        actor->wish.kind == MF_WISH_GO && mf_is_stranded(troupe, actor->agent, point);
    bool is_there = mf_length(way) <= radius &&
                    (is_stranded || mf_is(troupe->crowd, actor->agent, MF_STRANDED) ||
                     mf_has_way(troupe, actor->agent, here, point));
    if (!is_there && !is_stranded)
        return;
    troupe->report(troupe->context, is_there ? MF_EVENT_VISITED : MF_EVENT_UNREACHABLE,
                   actor->agent, progress->point);
    pass_point(actor, task);
}

void mf_do_task(const mf_troupe *troupe, mf_actor *actor, const mf_task_def *task)
{
    actor->state = (mf_state)task->kind;
    actor->wish.kind = MF_WISH_ROAM;
    if (task->kind == MF_TASK_ROAM || (task->kind >= MF_TASK_PATH && task->point_count == 0))
        actor->state = MF_STATE_ROAM;
    else if (task->kind == MF_TASK_STAND)
        actor->wish = mf_wish_to_stand(troupe, actor->agent);
    else if (task->kind >= MF_TASK_PATH)
        go_by_points(troupe, actor, task);
    else
        steer_by_target(troupe, actor, task);
}
