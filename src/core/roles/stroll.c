/* The task `stroll`: the random waypoint model, on the places that an agent can reach. */
#include "base/random.h"
#include "navigation/navigation.h"
#include "roles/questions.h"
#include "roles/roles.h"

#define TRIES 8U /* to find a place, in one tick */
/* Among others, being within so many radii of its place will do once it is held up. */
#define CROWDED_RADII 8.0
#define HELD_UP_SECONDS 0.5F
/* It picks another place once it has come no nearer for this long. */
#define PATIENCE_SECONDS 2.5F

static double draw_between(uint64_t draw, double low, double high)
{
    return low + (high - low) * (double)mf_random_unit(draw);
}

/* Returns a coordinate within `range` of `here` and between two bounds. From outside those it
 * returns one that is within `range` of the nearer. */
static double draw_near(uint64_t draw, double here, double range, double low, double high)
{
    here = mf_dclamp(here, low, high);
    return draw_between(draw, mf_dmax(here - range, low), mf_dmin(here + range, high));
}

static mf_vec2d draw_place(const mf_role_context *context, uint32_t agent, const mf_task_def *task,
                           uint64_t draw, double range)
{
    mf_extent extent = context->crowd->extent;
    mf_vec2d here = mf_position_of(context, agent);
    mf_vec2d size = mf_vec2d_of(extent.width, extent.height);
    mf_vec2d low = extent.wraps ? mf_mul_add(here, size, -0.5) : (mf_vec2d){0, 0};
    if (mf_is_set(task->area[0])) {
        low = mf_vec2d_of(task->area[0], task->area[1]);
        size = mf_vec2d_of(task->area[2], task->area[3]);
    }
    return (mf_vec2d){draw_near(mf_mix(draw, 1), here.x, range, low.x, low.x + size.x),
                      draw_near(mf_mix(draw, 2), here.y, range, low.y, low.y + size.y)};
}

/* Picks any point but the last, and a place of the agent's own within the radius of that. */
static mf_vec2d draw_by_point(const mf_task_def *task, uint64_t draw, mf_progress *progress)
{
    bool has_last = progress->last < task->point_count && task->point_count > 1;
    progress->point = mf_random_below(draw, task->point_count - has_last);
    progress->point += has_last && progress->point >= progress->last;
    const float *point = task->points + 2 * (size_t)progress->point;
    mf_vec2d direction = mf_to_double(mf_direction(360 * mf_random_unit(mf_mix(draw, 1))));
    return mf_mul_add(mf_vec2d_of(point[0], point[1]), direction,
                      (double)task->radius * sqrt((double)mf_random_unit(mf_mix(draw, 2))));
}

/* The later tries stay nearer, so that an agent in a small room finds a place too. */
static void pick_place(const mf_role_context *context, mf_role_state *member,
                       const mf_task_def *task)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_progress *progress = &member->progress;
    mf_query_filter body = mf_body_filter(crowd, member->agent);
    double range = (double)task->range;
    for (uint64_t attempt = 0; attempt < TRIES && !progress->visited; attempt++) {
        uint64_t draw = mf_mix(mf_mix(context->key, member->id), attempt);
        progress->post = mf_wrap_or_clamp(
            crowd->extent, task->point_count > 0
                               ? draw_by_point(task, draw, progress)
                               : draw_place(context, member->agent, task, draw, range));
        mf_vec2d place = mf_to_double(progress->post);
        progress->visited =
            mf_is_free(&body, place) && mf_can_walk_to(context->world, crowd, member->agent, place);
        range /= attempt + 1 >= TRIES / 2 ? 2 : 1;
    }
}

void mf_stroll(const mf_role_context *context, mf_role_state *member, const mf_task_def *task)
{
    const mf_crowd_view *crowd = context->crowd;
    uint32_t agent = member->agent;
    mf_progress *progress = &member->progress;
    bool had_place = progress->visited;
    if (progress->pause > 0)
        progress->pause -= (float)crowd->seconds;
    else if (!had_place)
        pick_place(context, member, task);
    if (!progress->visited) {
        member->request = mf_request_stand(context, agent);
        return;
    }

    mf_vec2d place = mf_to_double(progress->post);
    double speed = mf_full_speed(context, agent) * (double)task->pace;
    member->request = mf_request_go(context, agent, place, speed, MF_NO_AGENT);
    double radius = mf_radius_of(crowd, agent);
    bool is_its_goal =
        had_place && mf_length(mf_delta(crowd->extent, place,
                                        mf_load_vec2d(crowd->paths.goal, agent))) <= radius;
    float stuck = is_its_goal ? crowd->paths.stuck_time[agent] : 0;
    double near = stuck > HELD_UP_SECONDS ? CROWDED_RADII * radius : radius;
    bool is_there =
        mf_length(mf_delta_from(context, agent, place)) <= mf_dmax(near, speed * crowd->seconds);
    if (!is_there && stuck <= PATIENCE_SECONDS)
        return;
    if (is_there && task->point_count > 0)
        mf_emit_event(context->world, MF_EVENT_VISITED, agent, progress->point);
    progress->visited = false;
    progress->last = progress->point;
    progress->pause = is_there ? task->pause : 0;
}
