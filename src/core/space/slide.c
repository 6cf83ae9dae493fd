#include "space/slide.h"

/* A body that meets more edges than this in one step stops short of the next. */
#define MAX_EDGES 8

static double room_of(const mf_fence *fence, bool lenient)
{
    return lenient ? fence->fallback : fence->room;
}

/* Finds the point nearest to `wanted` behind all fences, adding one fence at a time: if a fence
 * rules out the best point so far, the new best lies on that fence. */
static bool solve(const mf_fences *fences, bool lenient, mf_xy wanted, mf_xy *step)
{
    *step = wanted;
    for (uint32_t f = 0; f < fences->count; f++) {
        mf_xy toward = fences->at[f].toward;
        double room = room_of(&fences->at[f], lenient);
        if (mf_dot(*step, toward) <= room)
            continue;
        mf_xy foot = mf_times(toward, room);
        mf_xy along = mf_right_of(toward);
        double low = -HUGE_VAL;
        double high = HUGE_VAL;
        for (const mf_fence *other = fences->at; other < fences->at + f; other++) {
            double slope = mf_dot(along, other->toward);
            double slack = room_of(other, lenient) - mf_dot(foot, other->toward);
            if (slope > 1e-9)
                high = mf_least(high, slack / slope);
            else if (slope < -1e-9)
                low = mf_most(low, slack / slope);
            else if (slack < -1e-9)
                return false;
        }
        if (low > high)
            return false;
        *step = mf_along(foot, along, mf_within(mf_dot(wanted, along), low, high));
    }
    return true;
}

static mf_xy best_step(const mf_slide *slide, const mf_fences *fences)
{
    mf_xy wanted = mf_at_most(slide->wanted, slide->longest);
    mf_xy step;
    double reasonable = mf_least(mf_length(wanted) + 3 * slide->easing, slide->longest);
    if (solve(fences, false, wanted, &step) && mf_length(step) <= reasonable * (1 + 1e-9))
        return step;
    mf_xy push = {0, 0};
    for (const mf_fence *f = fences->at; f < fences->at + fences->count; f++)
        push = mf_along(push, f->toward, mf_least(f->room, 0));
    wanted = mf_add(wanted, mf_at_most(push, slide->easing));
    return solve(fences, true, mf_at_most(wanted, slide->longest), &step) ? step : (mf_xy){0, 0};
}

static void add_edge(const mf_slide *slide, mf_hit hit, mf_fences *fences)
{
    double room = hit.gap - mf_margin(slide->probe.terrain->extent);
    fences->at[fences->count++] =
        (mf_fence){hit.toward, mf_most(room, -slide->easing), mf_most(room, 0)};
}

mf_xy mf_slide_step(const mf_slide *slide, mf_fences *fences)
{
    mf_hit hit;
    double margin = mf_margin(slide->probe.terrain->extent);
    mf_xy step = best_step(slide, fences);
    double reach = mf_length(step) + margin;
    fences->is_by_edge = mf_nearest_edge(&slide->probe, slide->from, reach, &hit);
    if (!fences->is_by_edge)
        return step;
    if (hit.gap < margin) {
        add_edge(slide, hit, fences);
        step = best_step(slide, fences);
    }

    /* Half the margin: a step that keeps the whole of it is then clear, however it was rounded. */
    mf_probe wide = slide->probe;
    wide.radius += margin / 2;
    for (int edges = 0; mf_sweep(&wide, slide->from, step, &hit); edges++) {
        if (edges == MAX_EDGES)
            return mf_times(step, hit.share);
        hit.gap += margin / 2;
        add_edge(slide, hit, fences);
        step = best_step(slide, fences);
    }
    return step;
}
