#include "geometry/half_planes.h"

/* A body that meets more edges than this in one step stops short of the next. */
#define MAX_EDGES 8
#define MAX_PUSHES 12

static double offset_of(const mf_half_plane *plane, bool is_relaxed)
{
    return is_relaxed ? plane->relaxed_offset : plane->offset;
}

/* Finds the allowed step closest to `wanted`: an incremental 2D linear program over half-planes, as
 * in ORCA. If a half-plane rules out the best point so far, the new best lies on its line. */
static bool solve_linear_program(const mf_half_planes *planes, bool is_relaxed, mf_vec2d wanted,
                                 mf_vec2d *step)
{
    *step = wanted;
    for (uint32_t f = 0; f < planes->count; f++) {
        mf_vec2d toward = planes->at[f].toward;
        double offset = offset_of(&planes->at[f], is_relaxed);
        if (mf_dot(*step, toward) <= offset)
            continue;
        mf_vec2d foot = mf_scale(toward, offset);
        mf_vec2d along = mf_perp(toward);
        double low = -HUGE_VAL;
        double high = HUGE_VAL;
        for (const mf_half_plane *other = planes->at; other < planes->at + f; other++) {
            double slope = mf_dot(along, other->toward);
            double slack = offset_of(other, is_relaxed) - mf_dot(foot, other->toward);
            if (slope > 1e-9)
                high = mf_dmin(high, slack / slope);
            else if (slope < -1e-9)
                low = mf_dmax(low, slack / slope);
            else if (slack < -1e-9)
                return false;
        }
        if (low > high)
            return false;
        *step = mf_mul_add(foot, along, mf_dclamp(mf_dot(wanted, along), low, high));
    }
    return true;
}

static mf_vec2d best_step(const mf_step_problem *problem, const mf_half_planes *planes)
{
    mf_vec2d wanted = mf_clamp_length(problem->wanted, problem->longest);
    mf_vec2d step;
    double reasonable = mf_dmin(mf_length(wanted) + 3 * problem->depenetration, problem->longest);
    if (solve_linear_program(planes, false, wanted, &step) &&
        mf_length(step) <= reasonable * (1 + 1e-9))
        return step;
    mf_vec2d push = {0, 0};
    for (const mf_half_plane *f = planes->at; f < planes->at + planes->count; f++)
        push = mf_mul_add(push, f->toward, mf_dmin(f->offset, 0));
    wanted = mf_add(wanted, mf_clamp_length(push, problem->depenetration));
    return solve_linear_program(planes, true, mf_clamp_length(wanted, problem->longest), &step)
               ? step
               : (mf_vec2d){0, 0};
}

static void add_edge(const mf_step_problem *problem, mf_hit hit, mf_half_planes *planes)
{
    double offset = hit.gap - mf_margin(problem->filter.obstacles->extent);
    planes->at[planes->count++] =
        (mf_half_plane){hit.toward, mf_dmax(offset, -problem->depenetration), mf_dmax(offset, 0)};
}

mf_vec2d mf_solve_step(const mf_step_problem *problem, mf_half_planes *planes)
{
    mf_hit hit;
    double margin = mf_margin(problem->filter.obstacles->extent);
    mf_vec2d step = best_step(problem, planes);
    double reach = mf_length(step) + margin;
    planes->is_by_edge = mf_nearest_edge(&problem->filter, problem->from, reach, &hit);
    if (!planes->is_by_edge)
        return step;
    if (hit.gap < margin) {
        add_edge(problem, hit, planes);
        step = best_step(problem, planes);
    }

    /* The sweep uses half the margin, so a step that keeps the whole margin is clear however it is
     * rounded. */
    mf_query_filter wide = problem->filter;
    wide.radius += margin / 2;
    for (int edges = 0; mf_sweep(&wide, problem->from, step, &hit); edges++) {
        if (edges == MAX_EDGES)
            return mf_scale(step, hit.share);
        hit.gap += margin / 2;
        add_edge(problem, hit, planes);
        step = best_step(problem, planes);
    }
    return step;
}

/* Each push goes farther than the last, so that the body also gets out of a sharp corner. */
bool mf_push_out(const mf_query_filter *body, mf_vec2d *place)
{
    double extra = 2 * mf_margin(body->obstacles->extent);
    mf_hit hit;
    for (int i = 0; mf_nearest_edge(body, *place, 0, &hit); i++) {
        if (i == MAX_PUSHES)
            return false;
        *place = mf_mul_add(*place, hit.toward, hit.gap * (1 + 0.25 * i) - extra);
    }
    return true;
}
