#include "roles/troupe.h"

#include "space/routes.h"

#define STRANDED_SECONDS 0.5F

mf_xy mf_velocity_of(const mf_troupe *troupe, uint32_t agent)
{
    const mf_crowd_view *crowd = troupe->crowd;
    if (crowd->motions.condition)
        return mf_get(crowd->motions.velocity, agent);
    return mf_times(mf_get(crowd->bodies.heading, agent), (double)crowd->bodies.speed[agent]);
}

bool mf_has_way(const mf_troupe *troupe, uint32_t agent, mf_xy from, mf_xy to)
{
    mf_probe probe = mf_probe_at(troupe->crowd, agent);
    return !troupe->crowd->motions.condition || mf_is_clear(&probe, from, to);
}

double mf_gap_to(const mf_troupe *troupe, uint32_t agent, uint32_t other)
{
    return mf_length(mf_way_from(troupe, agent, mf_place_of(troupe, other))) -
           mf_build_at(troupe->crowd, agent)->radius - mf_build_at(troupe->crowd, other)->radius;
}

bool mf_is_fenced_off(const mf_troupe *troupe, uint32_t agent, uint32_t other)
{
    mf_probe point = mf_probe_at(troupe->crowd, agent);
    point.radius = 1e-6;
    return troupe->crowd->terrain->count > 0 &&
           mf_sweep(&point, mf_place_of(troupe, agent),
                    mf_way_from(troupe, agent, mf_place_of(troupe, other)), NULL);
}

mf_xy mf_meeting_place(const mf_troupe *troupe, uint32_t agent, uint32_t other, double speed,
                       double most_seconds)
{
    /* The least time t with |way + velocity t| = speed t. If there is none, it aims far ahead. */
    mf_xy there = mf_place_of(troupe, other);
    mf_xy way = mf_way_from(troupe, agent, there);
    mf_xy velocity = mf_velocity_of(troupe, other);
    double along = mf_dot(way, velocity);
    double square = along * along + (speed * speed - mf_dot(velocity, velocity)) * mf_dot(way, way);
    double closing = square >= 0 ? sqrt(square) - along : 0;
    double seconds =
        closing > 0 ? mf_dot(way, way) / closing : mf_length(way) / mf_most(speed, 1e-9);

    /* In a wrapped world, a place too far ahead would lie the other way. */
    mf_extent extent = troupe->crowd->extent;
    mf_xy lead = mf_at_most(mf_times(velocity, mf_least(seconds, most_seconds)),
                            0.45 * (double)mf_min(extent.width, extent.height));
    mf_probe probe = mf_probe_at(troupe->crowd, agent);
    mf_hit hit;
    if (troupe->crowd->motions.condition && mf_sweep(&probe, there, lead, &hit))
        lead = mf_times(lead, 0.8 * hit.share);
    return mf_add(there, lead);
}

typedef struct finder {
    const mf_troupe *troupe;
    const mf_search *search;
    uint32_t agent, found;
    double least_squared;
} finder;

static void look_through(void *context, mf_range span)
{
    finder *f = context;
    const mf_bodies *bodies = &f->troupe->crowd->bodies;
    for (uint32_t other = span.begin; other < span.end; other++) {
        if (other == f->agent ||
            !mf_is_listed(f->search->groups, mf_kind_group(bodies->kind[other])))
            continue;
        mf_xy way = mf_way_from(f->troupe, f->agent, mf_place_of(f->troupe, other));
        double squared = mf_dot(way, way);
        bool is_nearer =
            squared < f->least_squared || (squared == f->least_squared && f->found != MF_NOBODY &&
                                           bodies->id[other] < bodies->id[f->found]);
        if (is_nearer && (!f->search->accepts || f->search->accepts(f->troupe, f->agent, other, way,
                                                                    f->search->context))) {
            f->found = other;
            f->least_squared = squared;
        }
    }
}

uint32_t mf_nearest(const mf_troupe *troupe, uint32_t agent, const mf_search *search)
{
    finder f = {troupe, search, agent, MF_NOBODY, search->range * search->range};
    mf_grid_visit(troupe->crowd->grid, mf_vector_at(troupe->crowd->bodies.position, agent),
                  search->range, look_through, &f);
    return f.found;
}

bool mf_is_in_sight(const mf_troupe *troupe, uint32_t agent, uint32_t other, mf_xy way,
                    const void *context)
{
    (void)other;
    (void)context;
    return mf_faces(troupe->crowd, agent, way) && !mf_is_hidden(troupe->crowd, agent, way);
}

mf_wish mf_wish_to_go(const mf_troupe *troupe, uint32_t agent, mf_xy place, double speed,
                      mf_agent_id focus)
{
    mf_xy direction =
        mf_unit(mf_way_from(troupe, agent, place), mf_get(troupe->crowd->bodies.heading, agent));
    return (mf_wish){.kind = MF_WISH_GO,
                     .velocity = mf_narrow(mf_times(direction, speed)),
                     .place = mf_settle_in(troupe->crowd->extent, place),
                     .speed = (float)speed,
                     .focus = focus};
}

mf_wish mf_wish_to_stand(const mf_troupe *troupe, uint32_t agent)
{
    return mf_wish_to_go(troupe, agent, mf_place_of(troupe, agent), 0, MF_NO_AGENT);
}

bool mf_is_stranded(const mf_troupe *troupe, uint32_t agent, mf_xy place)
{
    const mf_crowd_view *crowd = troupe->crowd;
    return mf_is(crowd, agent, MF_STRANDED) && crowd->journeys.stalled[agent] > STRANDED_SECONDS &&
           mf_length(mf_way(crowd->extent, place, mf_get(crowd->journeys.goal, agent))) <=
               (double)crowd->journeys.goal_radius[agent];
}
