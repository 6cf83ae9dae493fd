/* Recomputes one agent's steering forces for the inspector, without changing the world. */
#include "agents/queries.h"
#include "steering/feelers.h"
#include "steering/steering.h"
#include "world/world.h"

#include <stdlib.h>

typedef struct neighbor {
    double squared;
    uint32_t id, index;
    bool is_seen; /* otherwise it only touches the agent */
} neighbor;

typedef struct neighborhood {
    neighbor *at;
    uint32_t count, capacity;
} neighborhood;

const char *mf_pull_name(mf_pull pull)
{
    static const char *const names[] = {"separation", "alignment", "cohesion", "wander",
                                        "flight",     "host",      "course",   "obstacles"};
    return (size_t)pull < MF_COUNT_OF(names) ? names[pull] : NULL;
}

static int nearest_first(const void *first, const void *second)
{
    const neighbor *a = first;
    const neighbor *b = second;
    if (a->squared != b->squared)
        return a->squared < b->squared ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static void keep_nearest(neighborhood *near, uint32_t most)
{
    uint32_t kept = 0;
    for (uint32_t n = 0, seen = 0; n < near->count; n++) {
        seen += near->at[n].is_seen;
        if (most == 0 || (near->at[n].is_seen ? seen <= most : n == 0))
            near->at[kept++] = near->at[n];
    }
    near->count = kept;
}

typedef struct survey {
    const mf_world *world;
    mf_crowd_view crowd;
    uint32_t agent;
    double view, touch;
    neighborhood *near;
    bool failed;
} survey;

static void survey_span(void *context, mf_range span)
{
    survey *s = context;
    const mf_crowd_view *crowd = &s->crowd;
    for (uint32_t i = span.begin; i < span.end; i++) {
        mf_vec2d delta = mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, s->agent),
                                  mf_load_vec2d(crowd->bodies.position, i));
        double squared = mf_dot(delta, delta);
        bool is_seen = squared < s->view * s->view && mf_faces(crowd, s->agent, delta);
        if (i != s->agent &&
            (is_seen ? !mf_is_hidden(crowd, s->agent, delta) : squared < s->touch * s->touch))
            s->failed |= !MF_PUSH(&s->world->allocator, *s->near,
                                  (neighbor){squared, crowd->bodies.id[i], i, is_seen});
    }
}

/* Returns false if there is no memory. Release `near->at` either way. */
static bool look_around(mf_world *world, uint32_t agent, neighborhood *near)
{
    mf_update_caches(world);
    mf_crowd_view crowd = mf_view_of(world);
    const mf_steering_params *steering = mf_steering_of(&crowd, agent);
    survey s = {world,
                crowd,
                agent,
                (double)steering->view_radius,
                (double)mf_own_or(crowd.own, MF_OWN_RADIUS, agent, steering->radius) +
                    world->groups->largest_radius,
                near,
                false};
    double reach = mf_dmax(s.view, s.touch);
    mf_visit_agents(world, (mf_area){mf_load_vec2d(crowd.bodies.position, agent), {reach, reach}},
                    survey_span, &s);
    if (s.failed)
        return false;
    if (near->count > 0)
        qsort(near->at, near->count, sizeof *near->at, nearest_first);
    keep_nearest(near, mf_body_of(&crowd, agent)->max_neighbors);
    return true;
}

uint32_t mf_agent_read_neighbors(mf_world *world, mf_agent_id agent, mf_agent_id *neighbors,
                                 uint32_t capacity)
{
    uint32_t index = 0;
    if (!neighbors || mf_find_agent(world, agent, &index, NULL) != MF_OK)
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    neighborhood near = {0};
    uint32_t count = 0;
    bool has_memory = look_around(world, index, &near);
    for (uint32_t n = 0; has_memory && n < near.count && count < capacity; n++)
        if (near.at[n].is_seen)
            neighbors[count++] = near.at[n].id;
    mf_release(&world->allocator, near.at);
    mf_float_mode_leave(host);
    return count;
}

/* The sums are written to columns that are scratch between steps. */
static bool weigh_rules(mf_world *world, uint32_t agent, mf_insight *insight)
{
    neighborhood near = {0};
    mf_range *spans = look_around(world, agent, &near)
                          ? mf_allocate(&world->allocator, near.count + 1, sizeof *spans)
                          : NULL;
    bool has_memory = spans != NULL;
    for (uint32_t n = 0; has_memory && n <= near.count; n++) {
        uint32_t index = n < near.count ? near.at[n].index : agent;
        spans[n] = (mf_range){index, index + 1};
    }
    if (has_memory) {
        mf_sense_job sense = mf_sense_job_of(world);
        sense.sums.seen = world->crowd->order;
        mf_sense_among(&sense, agent, spans, near.count + 1, NULL, NULL);
        mf_steer_job steer = mf_steer_job_of(world, world->tick + 1);
        mf_rule_pulls(&steer, agent, insight->pulls);
    }
    mf_release(&world->allocator, near.at);
    mf_release(&world->allocator, spans);
    return has_memory;
}

static mf_vec2d course_of(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_role_state *member = mf_member_of(world, agent);
    const mf_steering_request *request = member ? &member->request : &(mf_steering_request){0};
    mf_vec2d delta = mf_to_double(request->velocity);
    if (mf_is_running(crowd, agent) && request->kind != MF_REQUEST_DRIVE)
        return (mf_vec2d){0, 0};
    if (request->kind != MF_REQUEST_DRIVE && crowd->paths.route_end &&
        mf_follows_goal(crowd, agent))
        delta = mf_has_flag(crowd, agent, MF_STOPPED) ? (mf_vec2d){0, 0}
                                                      : mf_delta_to_waypoint(crowd, agent);
    return mf_scale(mf_normalize_or(delta, (mf_vec2d){0, 0}),
                    (double)(request->kind == MF_REQUEST_BLEND
                                 ? request->pull
                                 : mf_steering_of(crowd, agent)->turn_rate));
}

static double turn_from_obstacles(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent)
{
    if (crowd->motions.flags)
        return mf_avoid_obstacles(crowd, agent, 0);
    world->crowd->turn[agent] = 0;
    if (!crowd->extent.wraps)
        mf_avoid_edges(world, (mf_range){agent, agent + 1});
    return (double)world->crowd->turn[agent];
}

static void weigh_others(const mf_world *world, uint32_t agent, mf_insight *insight)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_vec2_column forces = world->crowd->agents.force;
    mf_vec2d force = forces.x ? mf_load_vec2d(forces, agent) : (mf_vec2d){0, 0};
    const mf_vec2d pulls[] = {
        [MF_PULL_HOST] = mf_scale(
            force, 1 / mf_dmax((double)crowd.bodies.speed[agent] + mf_length(force) * crowd.seconds,
                               1e-9)),
        [MF_PULL_COURSE] = course_of(world, &crowd, agent),
        [MF_PULL_OBSTACLES] = mf_scale(mf_perp(mf_load_vec2d(crowd.bodies.heading, agent)),
                                       turn_from_obstacles(world, &crowd, agent) / crowd.seconds),
    };
    for (size_t pull = MF_PULL_HOST; pull < MF_COUNT_OF(pulls); pull++) {
        insight->pulls[pull][0] = (float)pulls[pull].x;
        insight->pulls[pull][1] = (float)pulls[pull].y;
    }
}

mf_status mf_agent_get_insight(mf_world *world, mf_agent_id agent, mf_insight *insight, size_t size,
                               mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    MF_REQUIRE(insight, error);
    MF_TRY(mf_check_size("size", size, sizeof(mf_insight), error));
    mf_float_mode host = mf_float_mode_enter();
    mf_insight found = {0};
    bool has_memory = weigh_rules(world, index, &found);
    weigh_others(world, index, &found);
    mf_excite_job job = mf_excite_job_of(world);
    uint32_t inside[MF_ZONE_BLOCK];
    mf_find_zones(&job.zones, job.bodies.position, (mf_range){index, index + 1}, inside, NULL,
                  NULL);
    const mf_open_zone *zone = mf_zone_marked(&job.zones, inside[0]);
    double inputs[MF_MAX_MODEL_INPUTS] = {0};
    found.pattern = mf_pattern_shown(&job, index, zone);
    found.answer = mf_classifier_of(&job, index) ? mf_ask_classifier(&job, index, zone, inputs)
                                                 : mf_answer_for(&job, index, found.pattern);
    for (size_t i = 0; i < MF_MAX_MODEL_INPUTS; i++)
        found.inputs[i] = (float)inputs[i];
    mf_float_mode_leave(host);
    if (!has_memory)
        return MF_FAIL_MEMORY(error);
    mf_export_struct(insight, size, &found, sizeof found);
    return MF_OK;
}
