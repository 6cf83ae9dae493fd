/* Measures each group: its polarization, distances, clusters (by union-find) and overlaps. */
#include "moodflock/metrics.h"
#include "agents/view.h"

#include <float.h>

typedef struct tally {
    mf_metrics metrics; /* sums, until they are divided */
    double heading[2];
} tally;

typedef struct survey {
    const mf_world *world;
    tally *tallies;   /* by group */
    uint32_t *linked; /* union-find: an agent of the same cluster, or the agent itself */
    mf_tree tree;
    float largest_radius;

    /* The agent whose surroundings are being searched. */
    uint32_t agent, group;
    float reach_squared, nearest_squared;
} survey;

static uint32_t group_of(const survey *s, uint32_t agent)
{
    return mf_archetype_group(s->world->crowd->agents.bodies.archetype[agent]);
}

static uint32_t cluster_of(uint32_t *linked, uint32_t agent)
{
    while (linked[agent] != agent) {
        linked[agent] = linked[linked[agent]];
        agent = linked[agent];
    }
    return agent;
}

static float visit_pair(void *context, uint32_t other, float distance_squared)
{
    survey *s = context;
    if (other >= s->agent)
        return s->reach_squared;
    uint32_t other_group = group_of(s, other);
    const mf_group_def *mine = &s->world->groups->items[s->group].def;
    mf_metrics *metrics = &s->tallies[s->group].metrics;

    float touch = mf_given_radius(s->world, s->agent) + mf_given_radius(s->world, other);
    if (distance_squared < touch * touch) {
        metrics->contacts++;
        s->tallies[other_group].metrics.contacts += other_group != s->group;
    }
    if (other_group == s->group && distance_squared < mine->view_radius * mine->view_radius) {
        uint32_t ours = cluster_of(s->linked, s->agent);
        uint32_t theirs = cluster_of(s->linked, other);
        metrics->clusters -= ours != theirs;
        s->linked[ours] = theirs;
    }
    return s->reach_squared;
}

static float visit_for_nearest(void *context, uint32_t other, float distance_squared)
{
    survey *s = context;
    if (other != s->agent && group_of(s, other) == s->group)
        s->nearest_squared = distance_squared;
    return s->nearest_squared;
}

static void survey_agent(survey *s, uint32_t agent)
{
    const mf_bodies *bodies = &s->world->crowd->agents.bodies;
    s->agent = s->linked[agent] = agent;
    s->group = group_of(s, agent);
    tally *t = &s->tallies[s->group];
    t->heading[0] += (double)bodies->heading.x[agent];
    t->heading[1] += (double)bodies->heading.y[agent];
    t->metrics.agents++;
    t->metrics.clusters++;
    t->metrics.all_emotions[mf_archetype_emotion(bodies->archetype[agent])]++;
    mf_vec2_column velocity = s->world->crowd->agents.motions.velocity;
    t->metrics.mean_speed +=
        velocity.x ? mf_length(mf_load_vec2d(velocity, agent)) : (double)bodies->speed[agent];
    t->metrics.mean_neighbors += s->world->crowd->sums.seen[agent];

    const mf_group_def *group = &s->world->groups->items[s->group].def;
    mf_vec2 position = {bodies->position.x[agent], bodies->position.y[agent]};
    float reach = mf_max(group->view_radius, mf_given_radius(s->world, agent) + s->largest_radius);
    s->reach_squared = reach * reach;
    mf_tree_search(&s->tree, mf_extent_of(s->world), position, s->reach_squared, visit_pair, s);
    s->nearest_squared = FLT_MAX;
    mf_tree_search(&s->tree, mf_extent_of(s->world), position, FLT_MAX, visit_for_nearest, s);
    if (s->nearest_squared < FLT_MAX)
        t->metrics.nearest_distance += sqrt((double)s->nearest_squared);
}

static mf_metrics means_of(const tally *t)
{
    mf_metrics metrics = t->metrics;
    double agents = mf_max_u32(metrics.agents, 1);
    double length = sqrt(t->heading[0] * t->heading[0] + t->heading[1] * t->heading[1]);
    metrics.polarization = length < agents ? length / agents : 1;
    metrics.mean_speed /= agents;
    metrics.mean_neighbors /= agents;
    metrics.nearest_distance /= agents;
    return metrics;
}

mf_status mf_world_measure(const mf_world *world, mf_metrics *metrics, uint32_t capacity,
                           size_t stride, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(metrics, error);
    MF_TRY(mf_check_size("stride", stride, sizeof(mf_metrics), error));
    mf_float_mode host = mf_float_mode_enter();
    const mf_allocator *allocator = &world->allocator;
    const mf_crowd *crowd = world->crowd;
    mf_vec2_column position = crowd->agents.bodies.position;
    survey s = {.world = world,
                .tallies = mf_allocate(allocator, world->groups->count, sizeof *s.tallies),
                .linked = mf_allocate(allocator, crowd->count, sizeof *s.linked)};
    bool has_memory = s.tallies && s.linked && mf_tree_reserve(&s.tree, allocator, crowd->count);
    if (has_memory) {
        mf_tree_build_of_points(&s.tree, position.x, position.y, NULL, crowd->count);
        for (uint32_t g = 0; g < world->groups->count; g++)
            s.largest_radius = mf_max(s.largest_radius, mf_max(world->groups->items[g].def.radius,
                                                               world->groups->items[g].top_radius));
        for (uint32_t i = 0; i < crowd->count; i++)
            survey_agent(&s, i);
        for (uint32_t g = 0; g < mf_min_u32(capacity, world->groups->count); g++) {
            mf_metrics means = means_of(&s.tallies[g]);
            mf_export_struct((char *)metrics + g * stride, stride, &means, sizeof means);
        }
    }
    mf_tree_free(&s.tree, allocator);
    mf_release(allocator, s.linked);
    mf_release(allocator, s.tallies);
    mf_float_mode_leave(host);
    return has_memory ? MF_OK : MF_FAIL_MEMORY(error);
}
