/* Senses neighbors for the agents that the vector kernel cannot serve: those with many obstacles in
 * view, and those who keep only their nearest neighbors, which a k-d tree finds. */
#include "steering/steering.h"

/* With more edges than this in view, each line of sight is tested against the obstacle trees
 * instead. */
#define MAX_EDGES 32U

typedef struct neighbor {
    float distance_squared;
    uint32_t id, agent;
} neighbor;

typedef struct viewer {
    const mf_crowd_view *crowd;
    uint32_t agent;
    mf_vec2 position, heading;
    float cone;
    mf_query_filter sight;
    uint32_t edge_count;
    mf_edge edges[MAX_EDGES];

    /* Whether the search is for the nearest that touch, as opposed to the nearest that are seen. */
    bool by_touch;
    float range_squared;
    uint32_t wanted, count;
    neighbor nearest[MF_MAX_NEIGHBORS];
} viewer;

static bool is_in_sight(void *context, uint32_t other)
{
    const viewer *l = context;
    mf_vec2d from = mf_to_double(l->position);
    mf_vec2d delta =
        mf_delta(l->crowd->extent, from, mf_load_vec2d(l->crowd->bodies.position, other));
    if (l->edge_count > MAX_EDGES)
        return !mf_sweep(&l->sight, from, delta, NULL);
    for (uint32_t e = 0; e < l->edge_count; e++)
        if (mf_edge_blocks(&l->edges[e], delta))
            return false;
    return true;
}

static bool is_in_view(const viewer *l, mf_vec2 offset)
{
    float ahead = offset.x * l->heading.x + offset.y * l->heading.y;
    return l->cone * mf_length_squared(offset) <= ahead * fabsf(ahead);
}

static bool comes_before(float distance_squared, uint32_t id, const neighbor *other)
{
    return distance_squared < other->distance_squared ||
           (distance_squared == other->distance_squared && id < other->id);
}

static bool could_count(const viewer *l, float distance_squared, uint32_t id)
{
    return distance_squared < l->range_squared &&
           (l->count < l->wanted || comes_before(distance_squared, id, &l->nearest[l->count - 1]));
}

/* Returns whether a box lies wholly in a convex part of the blind zone. For a wide view that is the
 * whole blind zone, and otherwise the half-plane beyond either side of the view. */
static bool is_blind_to(const viewer *l, mf_box box)
{
    mf_vec2d low = mf_delta(l->crowd->extent, mf_to_double(l->position), mf_to_double(box.low));
    mf_vec2d size = mf_sub(mf_to_double(box.high), mf_to_double(box.low));
    mf_extent extent = l->crowd->extent;
    if (l->cone < -1 || (extent.wraps && (2 * (low.x + size.x) >= (double)extent.width ||
                                          2 * (low.y + size.y) >= (double)extent.height)))
        return false;
    double cosine = l->cone < 0 ? -sqrt((double)-l->cone) : sqrt((double)l->cone);
    double sine = sqrt(1 - cosine * cosine);
    bool beyond[2] = {true, true};
    for (int c = 0; c < 4; c++) {
        mf_vec2d corner = {c % 2 ? low.x + size.x : low.x, c / 2 ? low.y + size.y : low.y};
        double ahead = mf_dot(mf_to_double(l->heading), corner);
        double aside = mf_cross(mf_to_double(l->heading), corner);
        double tolerance = 1e-3 * (fabs(ahead) + fabs(aside)) + mf_margin(extent);
        beyond[0] = beyond[0] && aside * cosine - ahead * sine > tolerance;
        beyond[1] = beyond[1] && -aside * cosine - ahead * sine > tolerance;
    }
    return cosine < 0 ? beyond[0] && beyond[1] : beyond[0] || beyond[1];
}

static double rate(void *context, const mf_tree_node *node)
{
    const viewer *l = context;
    float squared = mf_box_distance_squared(l->crowd->extent, node->box, l->position);
    if (!could_count(l, squared, node->least_key))
        return MF_TREE_SKIP;

    /* The blind zone test is worth its cost only while too few neighbors have been found. */
    return !l->by_touch && squared > 0 && l->count < l->wanted && is_blind_to(l, node->box)
               ? MF_TREE_SKIP
               : (double)squared;
}

static void visit(void *context, const mf_tree_item *item)
{
    viewer *l = context;
    mf_vec2 offset = mf_offset(l->crowd->extent, l->position, item->box.low);
    float squared = mf_length_squared(offset);
    if (item->index == l->agent || !could_count(l, squared, item->key) ||
        !(l->by_touch || is_in_view(l, offset)) || !is_in_sight(l, item->index))
        return;
    uint32_t place = l->count < l->wanted ? l->count++ : l->count - 1;
    for (; place > 0 && comes_before(squared, item->key, &l->nearest[place - 1]); place--)
        l->nearest[place] = l->nearest[place - 1];
    l->nearest[place] = (neighbor){squared, item->key, item->index};
}

static void search(viewer *l, const mf_tree *everyone, uint32_t wanted, float range)
{
    l->wanted = wanted;
    l->count = 0;
    l->range_squared = range * range;
    mf_tree_walk(everyone, rate, visit, l);
}

/* Lists the nearest visible neighbors, the very nearest agent in case it touches, and the agent
 * itself. */
static uint32_t choose_nearest(viewer *l, const mf_tree *everyone, uint32_t most, mf_range *chosen)
{
    const mf_steering_params *steering = mf_steering_of(l->crowd, l->agent);
    search(l, everyone, most, steering->view_radius);
    uint32_t count = 0;
    for (; count < l->count; count++)
        chosen[count] = (mf_range){l->nearest[count].agent, l->nearest[count].agent + 1};
    uint32_t nearest_seen = count > 0 ? l->nearest[0].agent : l->agent;

    l->by_touch = true;
    search(l, everyone, 1,
           mf_own_or(l->crowd->own, MF_OWN_RADIUS, l->agent, steering->radius) +
               (float)l->crowd->largest_radius);
    if (l->count > 0 && l->nearest[0].agent != nearest_seen)
        chosen[count++] = (mf_range){l->nearest[0].agent, l->nearest[0].agent + 1};
    chosen[count] = (mf_range){l->agent, l->agent + 1};
    return count + 1;
}

static void sense_chunk(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_sense_job job = mf_sense_job_of(world);
    const mf_tree *everyone = &world->crowd->tree;
    const mf_bodies *bodies = &crowd.bodies;
    uint32_t unsensed = 0;
    for (size_t i = agents.begin; i < agents.end; i++)
        unsensed += job.sums.seen[i] == MF_UNSENSED;
    if (unsensed == 0 && !job.limits_neighbors)
        return;
    viewer l = {.crowd = &crowd};
    for (l.agent = agents.begin; l.agent < agents.end; l.agent++) {
        uint32_t most = job.limits_neighbors ? mf_body_of(&crowd, l.agent)->max_neighbors : 0;
        if (most == 0 && job.sums.seen[l.agent] != MF_UNSENSED)
            continue;
        const mf_steering_params *steering = mf_steering_of(&crowd, l.agent);
        l.position = (mf_vec2){bodies->position.x[l.agent], bodies->position.y[l.agent]};
        l.heading = (mf_vec2){bodies->heading.x[l.agent], bodies->heading.y[l.agent]};
        l.cone = steering->view_cone;
        l.by_touch = false;
        l.sight = mf_sight_filter(&crowd, l.agent);
        l.edge_count = mf_gather_edges(&l.sight, mf_load_vec2d(bodies->position, l.agent),
                                       (double)steering->view_radius, l.edges, MAX_EDGES);
        if (most > 0) {
            mf_range chosen[MF_MAX_NEIGHBORS + 2];
            mf_sense_among(&job, l.agent, chosen, choose_nearest(&l, everyone, most, chosen), NULL,
                           NULL);
        } else {
            mf_candidates all;
            mf_candidates_around(crowd.grid, l.position, steering->reach, &all);
            mf_sense_among(&job, l.agent, all.spans, all.count, is_in_sight, &l);
        }
    }
}

static void sense_all(mf_world *world)
{
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    if (world->groups->limits_neighbors)
        mf_tree_build_of_points(&world->crowd->tree, bodies->position.x, bodies->position.y,
                                bodies->id, world->crowd->count);
    mf_run_chunks(world, sense_chunk);
}

static bool is_needed(const mf_world *world)
{
    return world->crowd->count > 0 &&
           (mf_has_obstacles(world->obstacles) || world->groups->limits_neighbors);
}

const mf_stage mf_scalar_sense_stage = {"sense_one_by_one", is_needed, .serial = sense_all};
