/* The task role: Reynolds's steering behaviors, and the tasks that go from point to point. */
#include "emotion/emotion.h"
#include "roles/questions.h"
#include "roles/roles.h"

#include <stdio.h>

/* How far ahead pursuit and evasion predict their target, and how far interception does. */
#define PURSUIT_SECONDS 1.0
#define INTERCEPT_SECONDS 60.0

/* The strength of a retreat, in radians a second. It outweighs the flock rules. */
#define RETREAT_PULL 30.0F

/* An arriving agent's speed is at most this many times the distance left, per second. */
#define BRAKING 3.0

/* One who holds a post goes back once it is this many radii from it. */
#define POST_RADII 0.05

/* After this long with no progress, being beside a point counts as reaching it. */
#define BLOCKED_SECONDS 0.25F

static double speed_for(const mf_role_context *context, const mf_role_state *member,
                        const mf_task_def *task)
{
    return mf_full_speed(context, member->agent) * (double)task->pace;
}

static void request_stop_at(const mf_role_context *context, mf_role_state *member,
                            const mf_task_def *task, mf_vec2d place)
{
    member->request =
        mf_request_go(context, member->agent, place, speed_for(context, member, task), MF_NO_AGENT);
    member->request.kind = MF_REQUEST_STOP_AT;
    member->request.radius = task->radius;
}

static void retreat(const mf_role_context *context, mf_role_state *member, const mf_task_def *task,
                    mf_vec2d from)
{
    mf_vec2d away = mf_normalize_or(mf_scale(mf_delta_from(context, member->agent, from), -1),
                                    mf_load_vec2d(context->crowd->bodies.heading, member->agent));
    member->request.kind = MF_REQUEST_BLEND;
    member->request.velocity = mf_to_float(mf_scale(away, speed_for(context, member, task)));
    member->request.pull = RETREAT_PULL;
}

/* After passing through its target, a seeking agent runs on until it has room to turn. */
static void seek(const mf_role_context *context, mf_role_state *member, mf_vec2d place,
                 double speed)
{
    uint32_t agent = member->agent;
    mf_vec2d here = mf_position_of(context, agent);
    mf_vec2d heading = mf_load_vec2d(context->crowd->bodies.heading, agent);
    mf_vec2d delta = mf_delta_from(context, agent, place);
    double room = 2 * speed / (double)mf_steering_of(context->crowd, agent)->turn_rate;
    bool chases = member->target != MF_NO_AGENT;
    if (chases && mf_body_of(context->crowd, agent)->solid && mf_dot(delta, delta) > room * room) {
        member->request = (mf_steering_request){
            MF_REQUEST_GO_STRAIGHT, .place = mf_wrap_or_clamp(context->crowd->extent, place),
            .speed = (float)speed, .focus = member->target, .chases = true};
        return;
    }
    member->request = mf_request_go(context, agent, place, speed, member->target);
    member->request.chases = chases;
    if (mf_dot(delta, heading) < -0.7 * mf_length(delta) && mf_length(delta) < room &&
        mf_can_go_straight(context, agent, here, mf_mul_add(here, heading, room)))
        member->request.velocity = mf_to_float(mf_scale(heading, speed));
}

/* The agent keeps pace with a moving target, and reports arrival again only after falling
 * behind. */
static void arrive_at_agent(const mf_role_context *context, mf_role_state *member,
                            const mf_task_def *task, uint32_t other)
{
    mf_vec2d there = mf_position_of(context, other);
    mf_vec2d delta = mf_delta_from(context, member->agent, there);
    double radius = (double)task->radius;
    double distance = mf_length(delta);
    double speed = speed_for(context, member, task);
    mf_vec2d toward = mf_normalize_or(delta, delta);
    double wanted =
        mf_dot(mf_velocity_of(context, other), toward) + BRAKING * (distance - 0.75 * radius);
    member->request = mf_request_go(context, member->agent, there, speed, member->target);
    member->request.chases = radius <= distance - mf_gap_to(context, member->agent, other);
    member->request.velocity =
        mf_to_float(mf_scale(toward, wanted > 0.1 * BRAKING * radius ? mf_dmin(wanted, speed) : 0));
    if (distance <= radius && !member->progress.visited) {
        mf_feel_arrival(context->world, member->agent);
        mf_emit_event(context->world, MF_EVENT_ARRIVED, member->agent, member->target);
    }
    member->progress.visited = distance <= (member->progress.visited ? 2 * radius : radius);
}

/* Returns where the target will be by the time that the agent reaches its present position. */
static mf_vec2d predict_target(const mf_role_context *context, uint32_t agent, uint32_t other,
                               double speed)
{
    double distance = mf_length(mf_delta_from(context, agent, mf_position_of(context, other)));
    return mf_intercept_point(context, agent, other, speed,
                              mf_dmin(distance / mf_dmax(speed, 1e-9), PURSUIT_SECONDS));
}

/* The prediction never lies past the agent, who would then run toward the threat. */
static mf_vec2d predict_threat(const mf_role_context *context, uint32_t agent, uint32_t other)
{
    mf_vec2d there = mf_position_of(context, other);
    double distance = mf_length(mf_delta_from(context, agent, there));
    return mf_add(there, mf_clamp_length(mf_scale(mf_velocity_of(context, other), PURSUIT_SECONDS),
                                         0.8 * distance));
}

static void steer_by_target(const mf_role_context *context, mf_role_state *member,
                            const mf_task_def *task)
{
    uint32_t agent = member->agent;
    uint32_t other = MF_NOBODY;
    bool retreats = task->kind == MF_TASK_FLEE || task->kind == MF_TASK_EVADE;
    if (task->agent != MF_NO_AGENT)
        other = mf_index_of(context, task->agent);
    else if (!mf_lists_none(task->groups))
        other =
            mf_nearest(context, agent,
                       &(mf_search){task->groups, (double)task->range, .must_reach = !retreats});
    bool is_agent = other != MF_NOBODY && other != agent;
    mf_vec2d there = is_agent ? mf_position_of(context, other)
                              : mf_vec2d_of(task->position[0], task->position[1]);
    if ((!is_agent && !mf_is_set(task->position[0])) ||
        (retreats && mf_length(mf_delta_from(context, agent, there)) >= (double)task->range)) {
        member->state = MF_STATE_ROAM;
        return;
    }

    double speed = speed_for(context, member, task);
    member->target = is_agent ? context->crowd->bodies.id[other] : MF_NO_AGENT;
    if (is_agent && task->kind == MF_TASK_PURSUE)
        there = predict_target(context, agent, other, speed);
    else if (is_agent && task->kind == MF_TASK_INTERCEPT)
        there = mf_intercept_point(context, agent, other, speed, INTERCEPT_SECONDS);
    else if (is_agent && task->kind == MF_TASK_EVADE)
        there = predict_threat(context, agent, other);

    if (retreats)
        retreat(context, member, task, there);
    else if (task->kind != MF_TASK_ARRIVE)
        seek(context, member, there, speed);
    else if (is_agent)
        arrive_at_agent(context, member, task, other);
    else
        request_stop_at(context, member, task, there);
}

static mf_vec2d point_of(const mf_task_def *task, uint32_t index)
{
    return mf_vec2d_of(task->points[2 * (size_t)index], task->points[2 * (size_t)index + 1]);
}

/* Returns the nearest point not yet visited. The point just reached comes last, or a new tour would
 * begin with it. */
static uint32_t nearest_point(mf_extent extent, mf_vec2d here, const mf_task_def *task,
                              const mf_progress *progress)
{
    uint32_t nearest = 0;
    double least = HUGE_VAL;
    for (uint32_t p = 0; p < task->point_count; p++) {
        bool is_visited = p < MF_MAX_TOUR_POINTS && progress->visited >> p & 1;
        double distance =
            p == progress->last ? 1e30 : mf_length(mf_delta(extent, here, point_of(task, p)));
        if (!is_visited && distance < least) {
            least = distance;
            nearest = p;
        }
    }
    return nearest;
}

mf_vec2d mf_current_point(mf_extent extent, mf_vec2d here, const mf_task_def *task,
                          mf_progress *progress)
{
    if (progress->point == MF_NO_INDEX)
        progress->point =
            task->kind == MF_TASK_PATH ? 0 : nearest_point(extent, here, task, progress);
    return point_of(task, mf_min_u32(progress->point, task->point_count - 1));
}

bool mf_pass_point(const mf_task_def *task, mf_progress *progress)
{
    progress->last = progress->point;
    progress->pause = task->pause;
    if (task->kind != MF_TASK_TOUR) {
        progress->point = task->kind == MF_TASK_PATH ? progress->point + 1
                                                     : (progress->point + 1) % task->point_count;
        return false;
    }
    uint32_t count = mf_min_u32(task->point_count, MF_MAX_TOUR_POINTS);
    progress->visited |= 1U << progress->point % MF_MAX_TOUR_POINTS;
    progress->point = MF_NO_INDEX;
    if (progress->visited != UINT32_MAX >> (MF_MAX_TOUR_POINTS - count))
        return false;
    progress->visited = 0;
    return true;
}

static void follow_points(const mf_role_context *context, mf_role_state *member,
                          const mf_task_def *task)
{
    mf_progress *progress = &member->progress;
    mf_vec2d here = mf_position_of(context, member->agent);
    mf_vec2d point = mf_current_point(context->crowd->extent, here, task, progress);

    /* A patrol with only one point ends there. */
    bool is_over = progress->point >= task->point_count || progress->point == progress->last;
    if (progress->pause > 0) {
        progress->pause -= (float)context->crowd->seconds;
        member->request = mf_request_stand(context, member->agent);
        return;
    }
    if (is_over || (task->kind == MF_TASK_PATH && progress->point + 1 == task->point_count))
        request_stop_at(context, member, task, point);
    else
        member->request = mf_request_go(context, member->agent, point,
                                        speed_for(context, member, task), MF_NO_AGENT);
    if (is_over)
        return;

    /* The arrival radius must exclude the previous point, and must be at least one step long. */
    mf_vec2d delta = mf_delta_from(context, member->agent, point);
    double radius = (double)task->radius;
    if (progress->last < task->point_count && member->request.kind == MF_REQUEST_GO)
        radius = mf_dmin(radius, 0.3 * mf_length(mf_delta(context->crowd->extent,
                                                          point_of(task, progress->last), point)));
    radius = mf_dmax(radius, (double)member->request.speed * context->crowd->seconds);

    /* Another body may be standing on the point. */
    const mf_crowd_view *crowd = context->crowd;
    if (mf_has_flag(crowd, member->agent, MF_CROWDED) &&
        crowd->paths.stuck_time[member->agent] > BLOCKED_SECONDS)
        radius = mf_dmax(
            radius, mf_dmax((double)task->radius,
                            1.5 * (mf_radius_of(crowd, member->agent) + crowd->largest_radius)));
    bool is_stranded = member->request.kind == MF_REQUEST_GO &&
                       mf_is_stuck_short_of(context, member->agent, point);
    bool is_there = mf_length(delta) <= radius &&
                    (is_stranded || mf_has_flag(context->crowd, member->agent, MF_UNREACHABLE) ||
                     mf_can_go_straight(context, member->agent, here, point));
    if (!is_there && !is_stranded)
        return;
    mf_emit_event(context->world, is_there ? MF_EVENT_VISITED : MF_EVENT_UNREACHABLE, member->agent,
                  progress->point);
    if (mf_pass_point(task, progress) && member->leader_status != MF_FOLLOWS && !member->task)
        member->leader_status = MF_RETIRING;
}

static void hold_post(const mf_role_context *context, mf_role_state *member,
                      const mf_task_def *task)
{
    if (!member->progress.visited)
        member->progress.post = mf_load_vec2(context->crowd->bodies.position, member->agent);
    member->progress.visited = true;
    mf_vec2d post = mf_to_double(member->progress.post);
    double distance = mf_length(mf_delta_from(context, member->agent, post));
    double tolerance = POST_RADII * mf_radius_of(context->crowd, member->agent) +
                       4 * mf_margin(context->crowd->extent);
    double full = speed_for(context, member, task);
    double speed = mf_dmin(mf_dclamp(BRAKING * distance, 0.25 * full, full),
                           distance / context->crowd->seconds);
    member->request =
        mf_request_go(context, member->agent, post, distance > tolerance ? speed : 0, MF_NO_AGENT);
    member->request.kind = MF_REQUEST_GO_EXACTLY;
    bool is_taken =
        distance < (double)task->radius && mf_has_flag(context->crowd, member->agent, MF_CROWDED);
    member->left_post &=
        distance > tolerance && !is_taken && !mf_is_stuck_short_of(context, member->agent, post);
}

void mf_do_task(const mf_role_context *context, mf_role_state *member, const mf_task_def *task)
{
    member->state = task->kind == MF_TASK_ATTACK ? MF_STATE_STAND : (mf_state)task->kind;
    member->request.kind = MF_REQUEST_ROAM;
    if (task->kind == MF_TASK_ROAM || (mf_has_points(task) && task->point_count == 0))
        member->state = MF_STATE_ROAM;
    else if (task->kind == MF_TASK_STAND && (task->hold || member->left_post))
        hold_post(context, member, task);
    else if (task->kind == MF_TASK_STAND || task->kind == MF_TASK_ATTACK) /* with nobody to fight */
        member->request = mf_request_stand(context, member->agent);
    else if (task->kind == MF_TASK_STROLL)
        mf_stroll(context, member, task);
    else if (mf_has_points(task))
        follow_points(context, member, task);
    else
        steer_by_target(context, member, task);
    member->request.holds =
        task->hold && (task->kind == MF_TASK_STAND || member->progress.pause > 0 ||
                       mf_has_flag(context->crowd, member->agent, MF_ARRIVED));
    if (mf_is_set(task->facing))
        member->request.facing = mf_direction(task->facing);
}

static bool do_group_task(const mf_role_context *context, mf_group_roles *roles,
                          mf_role_state *member)
{
    if (mf_usual_exits(context->world, mf_group_at(context->world, member->agent)))
        return false;
    mf_do_task(context, member, roles->data[MF_OWNER_TASK]);
    return true;
}

mf_status mf_check_points_inside(const mf_world *world, const float *points, uint32_t count,
                                 mf_error *error)
{
    for (size_t p = 0; p < count; p++) {
        char name[32];
        (void)snprintf(name, sizeof name, "points[%zu]", p);
        MF_TRY(mf_check_inside(world, name, points + 2 * p, error));
    }
    return MF_OK;
}

static mf_status validate(const mf_world *world, const void *def, mf_error *error)
{
    const mf_task_def *task = def;
    int targets =
        mf_is_set(task->position[0]) + (task->agent != MF_NO_AGENT) + !mf_lists_none(task->groups);
    bool needs_target = task->kind >= MF_TASK_SEEK && task->kind < MF_TASK_PATH;
    if (targets > 1 || (needs_target && targets == 0))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "position, agent or groups must give the target; %s",
                       targets ? "keep only one" : "none does");
    if (task->kind == MF_TASK_ROAM && (targets > 0 || task->point_count > 0))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "kind is roam, the default, which has no use for a target or points");
    if (task->kind == MF_TASK_STROLL && targets > 0)
        return MF_FAIL(error, MF_ERROR_INVALID, "stroll takes points or an area, and no target");
    if (mf_is_set(task->area[0]) && (task->kind != MF_TASK_STROLL || task->point_count > 0))
        return MF_FAIL(error, MF_ERROR_INVALID, "area is only for a stroll without points");
    MF_TRY(mf_check_area(world, task->area, error));
    if (mf_is_set(task->position[0]))
        MF_TRY(mf_check_inside(world, "position", task->position, error));
    uint32_t most = task->kind == MF_TASK_TOUR ? MF_MAX_TOUR_POINTS : MF_MAX_ROLE_POINTS;
    if (task->kind == MF_TASK_ATTACK && mf_is_set(task->position[0]))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "attack takes an agent or groups; to fight on the way to a position, use "
                       "arrive with the stance aggressive");
    if (mf_has_points(task) && (task->point_count == 0 || task->point_count > most))
        return MF_FAIL(error, MF_ERROR_INVALID, "points has %u; it must have 1 to %u",
                       task->point_count, most);
    return mf_check_points_inside(world, task->points, task->point_count, error);
}

static bool begins_with(const mf_task_def *longer, const mf_task_def *task)
{
    bool is_same = longer->kind == task->kind && longer->point_count >= task->point_count;
    for (size_t i = 0; is_same && i < 2 * (size_t)task->point_count; i++)
        is_same = longer->points[i] == task->points[i];
    return is_same;
}

bool mf_extends_task(const mf_task_def *longer, const mf_task_def *task)
{
    return mf_has_points(task) && longer->point_count > task->point_count &&
           begins_with(longer, task);
}

bool mf_has_lost_target(const mf_role_context *context, const mf_task_def *task)
{
    return task->agent != MF_NO_AGENT && mf_index_of(context, task->agent) == MF_NOBODY;
}

/* Agents keep their progress unless the task's kind changes, or a point that it had. */
static void restart_if_changed(mf_world *world, mf_group_id group, const void *before,
                               const void *after)
{
    const mf_task_def *a = before;
    const mf_task_def *b = after;
    bool is_same = begins_with(b, a) && (a->kind != MF_TASK_STAND || a->hold == b->hold);
    for (uint32_t i = 0; !is_same && i < world->crowd->count; i++) {
        mf_role_state *member = mf_member_of(world, i);
        if (member && mf_group_at(world, i) == &world->groups->items[group]) {
            *(member->task ? &member->group_progress : &member->progress) = MF_NO_PROGRESS;
            member->left_post &= member->task != 0;
        }
    }
}

#define DEF mf_task_def
#define OWNER MF_OWNER_TASK
#include "base/setting_rows.h"

static const char *const tasks[] = {"roam",   "stand",  "seek",      "flee", "arrive",
                                    "pursue", "evade",  "intercept", "path", "patrol",
                                    "tour",   "attack", "stroll",    NULL};
static const char *const stances[] = {"usual", "aggressive", "defensive", "passive", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"kind", "What to do.",
     FIELD(kind), CHOICE(tasks), DEFAULT(MF_TASK_ROAM), LIVE},
    {"position", "A fixed target.",
     FIELD(position), NUMBERS(2, 0, SIDE), OPTIONAL, LIVE},
    {"agent", "The id of an agent as the target, or -1.",
     FIELD(agent), AGENT, LIVE},
    {"groups", "The nearest of these groups as the target.",
     FIELD(groups), GROUPS, LIVE},
    {"range", "How near a target from `groups` must be, and any target to be fled or evaded; how far a stroll goes at a time.",
     FIELD(range), NUMBER(0, 2 * SIDE), DEFAULT(300), LIVE},
    {"area", "x, y, width and height of where a stroll's random places lie. If absent, the whole world.",
     FIELD(area), NUMBERS(4, 0, SIDE), OPTIONAL, LIVE},
    {"radius", "The distance within which a point or a target is reached.",
     FIELD(radius), NUMBER(0, SIDE), DEFAULT(20), LIVE},
    {"pace", "Multiplies the speed.",
     FIELD(pace), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"pause", "The seconds that it stands at each point.",
     FIELD(pause), SECONDS, DEFAULT(0), LIVE},
    {"hold", "Whether it makes way for nobody once it stands, and goes back if it is pushed off.",
     FIELD(hold), SWITCH, DEFAULT(0), LIVE},
    {"facing", "Where it turns at rest, in degrees from +x toward +y. If absent, it does not turn.",
     FIELD(facing), NUMBER(-36000, 36000), OPTIONAL, LIVE},
    {"stance", "Whether it fights meanwhile. As usual, only guards and predators do.",
     FIELD(stance), CHOICE(stances), DEFAULT(MF_STANCE_USUAL), LIVE},
};
/* clang-format on */

const mf_role_type mf_task_role = {
    {DEF_TYPE("task", settings), WITH_POINTS(MF_MAX_ROLE_POINTS), .is_role = true},
    .priority = 10,
    .validate = validate,
    .on_change = restart_if_changed,
    .update_agent = do_group_task,
};

MF_DEFINE_ROLE_CALLS(task)
