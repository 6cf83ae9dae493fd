#include "roles/questions.h"

#include "navigation/navigation.h"

#define STRANDED_SECONDS 0.5F

mf_vec2d mf_velocity_of(const mf_role_context *context, uint32_t agent)
{
    const mf_crowd_view *crowd = context->crowd;
    if (crowd->motions.flags)
        return mf_load_vec2d(crowd->motions.velocity, agent);
    return mf_scale(mf_load_vec2d(crowd->bodies.heading, agent),
                    (double)crowd->bodies.speed[agent]);
}

bool mf_can_go_straight(const mf_role_context *context, uint32_t agent, mf_vec2d from, mf_vec2d to)
{
    mf_query_filter filter = mf_body_filter(context->crowd, agent);
    return !context->crowd->motions.flags || mf_is_clear(&filter, from, to);
}

double mf_gap_to(const mf_role_context *context, uint32_t agent, uint32_t other)
{
    return mf_length(mf_delta_from(context, agent, mf_position_of(context, other))) -
           mf_radius_of(context->crowd, agent) - mf_radius_of(context->crowd, other);
}

bool mf_is_blocked_from(const mf_role_context *context, uint32_t agent, uint32_t other)
{
    mf_query_filter point = mf_body_filter(context->crowd, agent);
    point.radius = 1e-6;
    return mf_has_obstacles(context->crowd->obstacles) &&
           mf_sweep(&point, mf_position_of(context, agent),
                    mf_delta_from(context, agent, mf_position_of(context, other)), NULL);
}

mf_vec2d mf_intercept_point(const mf_role_context *context, uint32_t agent, uint32_t other,
                            double speed, double most_seconds)
{
    /* Solves |delta + velocity t| = speed t for the least time t. If there is none, it aims far
     * ahead. */
    mf_vec2d there = mf_position_of(context, other);
    mf_vec2d delta = mf_delta_from(context, agent, there);
    mf_vec2d velocity = mf_velocity_of(context, other);
    double along = mf_dot(delta, velocity);
    double square =
        along * along + (speed * speed - mf_dot(velocity, velocity)) * mf_dot(delta, delta);
    double closing = square >= 0 ? sqrt(square) - along : 0;
    double seconds =
        closing > 0 ? mf_dot(delta, delta) / closing : mf_length(delta) / mf_dmax(speed, 1e-9);

    /* In a wrapped world, a point too far ahead would be nearer the other way round. */
    mf_extent extent = context->crowd->extent;
    mf_vec2d lead = mf_clamp_length(mf_scale(velocity, mf_dmin(seconds, most_seconds)),
                                    0.45 * (double)mf_min(extent.width, extent.height));
    mf_query_filter filter = mf_body_filter(context->crowd, agent);
    mf_hit hit;
    if (context->crowd->motions.flags && mf_sweep(&filter, there, lead, &hit))
        lead = mf_scale(lead, 0.8 * hit.share);
    return mf_add(there, lead);
}

typedef struct finder {
    const mf_role_context *context;
    const mf_search *search;
    uint32_t agent, found;
    double least_squared;
    mf_group_id known_group; /* the last that was asked about, and the answer */
    bool is_known_sought;
} finder;

static bool is_sought(finder *f, mf_group_id group)
{
    const mf_crowd_view *crowd = f->context->crowd;
    if (group != f->known_group)
        f->is_known_sought = mf_is_target(crowd->group_table, mf_group_of(crowd, f->agent),
                                          f->search->groups, group);
    f->known_group = group;
    return f->is_known_sought;
}

static bool is_accepted(const finder *f, uint32_t other, mf_vec2d delta)
{
    const mf_role_context *context = f->context;
    const mf_search *search = f->search;
    if (search->accepts && !search->accepts(context, f->agent, other, delta, search->user))
        return false;
    return !search->must_reach ||
           mf_can_walk_to(context->world, context->crowd, f->agent,
                          mf_position_of(context, other)) ||
           (mf_gap_to(context, f->agent, other) <= mf_reach_of(context, search->reach) &&
            !mf_is_blocked_from(context, f->agent, other));
}

static void visit_span(void *user, mf_range span)
{
    finder *f = user;
    const mf_bodies *bodies = &f->context->crowd->bodies;
    for (uint32_t other = span.begin; other < span.end; other++) {
        if (other == f->agent || !is_sought(f, mf_archetype_group(bodies->archetype[other])))
            continue;
        mf_vec2d delta = mf_delta_from(f->context, f->agent, mf_position_of(f->context, other));
        double squared = mf_dot(delta, delta);
        bool is_nearer =
            squared < f->least_squared || (squared == f->least_squared && f->found != MF_NOBODY &&
                                           bodies->id[other] < bodies->id[f->found]);
        if (is_nearer && is_accepted(f, other, delta)) {
            f->found = other;
            f->least_squared = squared;
        }
    }
}

/* A small group is searched agent by agent. Any other is searched in the grid, in ever wider
 * circles. */
uint32_t mf_nearest(const mf_role_context *context, uint32_t agent, const mf_search *search)
{
    const mf_world *world = context->world;
    finder f = {context,
                search,
                agent,
                MF_NOBODY,
                search->range * search->range,
                .known_group = MF_NO_GROUP};
    bool needs_grid = mf_lists_none(search->groups) ? mf_group_at(world, agent)->has_foes
                                                    : !mf_is_plain_list(search->groups);
    for (int g = 0; g < MF_GROUP_LIST; g++) {
        if (search->groups[g] >= world->groups->count)
            continue;
        const mf_group *group = &world->groups->items[search->groups[g]];
        needs_grid |= group->population > MF_SMALL_GROUP;
        for (uint32_t other = group->first_agent; other != MF_NOBODY;
             other = world->crowd->order[other])
            visit_span(&f, (mf_range){other, other + 1});
    }
    double radius = (double)context->crowd->grid->reach;
    while (needs_grid) {
        double half = mf_dmin(radius, sqrt(f.least_squared));
        mf_grid_visit(context->crowd->grid, (mf_area){mf_position_of(context, agent), {half, half}},
                      visit_span, &f);
        needs_grid = radius * radius < f.least_squared;
        radius *= 3;
    }
    return f.found;
}

uint32_t mf_culprit_in_view(const mf_role_context *context, uint32_t agent)
{
    const mf_crowd_view *crowd = context->crowd;
    const mf_moods *moods = &context->world->crowd->agents.moods;
    if (mf_archetype_emotion(crowd->bodies.archetype[agent]) != MF_ANGER || !moods->state ||
        mf_cause_in(moods->state[agent]) != MF_CAUSE_DEED)
        return MF_NOBODY;
    uint32_t doer = mf_index_of(context, moods->cause_agent[agent]);
    if (doer == MF_NOBODY || doer == agent ||
        mf_attitude(crowd->group_table, mf_group_of(crowd, agent), mf_group_of(crowd, doer)) > 0)
        return MF_NOBODY;
    mf_vec2d there = mf_position_of(context, doer);
    mf_vec2d delta = mf_delta_from(context, agent, there);
    bool is_seen = mf_length(delta) < (double)mf_steering_of(crowd, agent)->view_radius &&
                   !mf_is_hidden(crowd, agent, delta);
    return is_seen && mf_can_walk_to(context->world, crowd, agent, there) ? doer : MF_NOBODY;
}

bool mf_is_in_sight(const mf_role_context *context, uint32_t agent, uint32_t other, mf_vec2d delta,
                    const void *user)
{
    (void)other;
    (void)user;
    return mf_faces(context->crowd, agent, delta) && !mf_is_hidden(context->crowd, agent, delta);
}

mf_steering_request mf_request_go(const mf_role_context *context, uint32_t agent, mf_vec2d place,
                                  double speed, mf_agent_id focus)
{
    mf_vec2d direction = mf_normalize_or(mf_delta_from(context, agent, place),
                                         mf_load_vec2d(context->crowd->bodies.heading, agent));
    return (mf_steering_request){.kind = MF_REQUEST_GO,
                                 .velocity = mf_to_float(mf_scale(direction, speed)),
                                 .place = mf_wrap_or_clamp(context->crowd->extent, place),
                                 .speed = (float)speed,
                                 .focus = focus};
}

mf_steering_request mf_request_stand(const mf_role_context *context, uint32_t agent)
{
    return mf_request_go(context, agent, mf_position_of(context, agent), 0, MF_NO_AGENT);
}

bool mf_is_stuck_short_of(const mf_role_context *context, uint32_t agent, mf_vec2d place)
{
    const mf_crowd_view *crowd = context->crowd;
    return mf_has_flag(crowd, agent, MF_UNREACHABLE) &&
           crowd->paths.stuck_time[agent] > STRANDED_SECONDS &&
           mf_length(mf_delta(crowd->extent, place, mf_load_vec2d(crowd->paths.goal, agent))) <=
               (double)crowd->paths.goal_radius[agent];
}
