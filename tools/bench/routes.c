#include "bench/routes.h"

#include "base/error.h"
#include "base/random.h"
#include "base/system.h"
#include "bench/detour.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define QUERY_RADIUS 4
#define WALKER_RADIUS 5
#define WALKER_SPEED 120.0
#define TICK_RATE 60.0
#define GOAL_RADIUS 8
#define MAX_POINTS 16384U

/* Agents race to goals that are so many tiles away. */
#define MAX_RACERS 200U
#define NEAREST_GOAL 20.0
#define FARTHEST_GOAL 150.0

#define EDIT_TICKS 600U
#define BUILDINGS 16U

/* The best times so far, and how a router's paths compare with the grid's. */
typedef struct timings {
    double build, queries;
    uint32_t reached;
    double length_sum, length_worst;
} timings;

static void note_length(timings *t, const level_query *query, double length)
{
    if (length < 0)
        return;
    t->reached++;
    t->length_sum += length / query->shortest;
    t->length_worst = fmax(t->length_worst, length / query->shortest);
}

static mf_status time_queries(mf_world *world, const level *l, timings *t, mf_error *error)
{
    static float points[2 * MAX_POINTS];
    double start = mf_seconds();
    for (const level_query *q = l->queries; q < l->queries + l->query_count; q++) {
        mf_route_def def = {
            sizeof def, {q->from[0], q->from[1]}, {q->to[0], q->to[1]}, QUERY_RADIUS, 0};
        mf_route route;
        MF_TRY(mf_world_find_route(world, &def, &route, sizeof route, points, MAX_POINTS, error));
        note_length(t, q, route.reaches ? (double)route.length : -1);
    }
    t->queries = fmin(t->queries, mf_seconds() - start);
    return MF_OK;
}

static mf_status time_mesh(const routes_options *o, const level *l, timings *t, mf_error *error)
{
    *t = (timings){.build = t->build, .queries = t->queries};
    mf_world *world = NULL;
    double start = mf_seconds();
    mf_status status = level_world(l, &o->machine, QUERY_RADIUS, &world, error);
    status = status ? status : mf_world_prepare_routes(world, error);
    t->build = fmin(t->build, mf_seconds() - start);
    status = status ? status : time_queries(world, l, t, error);
    mf_world_destroy(world);
    return status;
}

static mf_status time_detour(const level *l, timings *t, mf_error *error)
{
#ifdef MF_HAS_DETOUR
    *t = (timings){.build = t->build, .queries = t->queries};
    double start = mf_seconds();
    detour_mesh *mesh = detour_build(l);
    if (!mesh)
        return MF_FAIL(error, MF_ERROR_LIMIT, "Recast cannot build a mesh for this map");
    t->build = fmin(t->build, mf_seconds() - start);
    start = mf_seconds();
    for (const level_query *q = l->queries; q < l->queries + l->query_count; q++)
        note_length(t, q, detour_query(mesh, q));
    t->queries = fmin(t->queries, mf_seconds() - start);
    detour_destroy(mesh);
    return MF_OK;
#else
    (void)l;
    (void)t;
    return MF_FAIL(error, MF_ERROR_UNSUPPORTED, DETOUR_IS_MISSING);
#endif
}

static mf_status send_agent(mf_world *world, const float from[2], const float to[2],
                            mf_agent_id *id, mf_error *error)
{
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    for (int axis = 0; axis < 2; axis++) {
        spawn.position[axis] = from[axis];
        spawn.goal[axis] = to[axis];
    }
    spawn.goal_radius = GOAL_RADIUS;
    return mf_agent_spawn(world, &spawn, id, error);
}

/* Finds the most ticks that a lone agent waits for its route. */
static mf_status wait_alone(mf_world *world, const level *l, uint64_t *longest, mf_error *error)
{
    for (const level_query *q = l->queries; q < l->queries + l->query_count; q++) {
        mf_agent_id id = 0;
        uint64_t ticks = 0;
        MF_TRY(send_agent(world, q->from, q->to, &id, error));
        float corner[2];
        for (; ticks == 0 || (ticks < 600 && mf_agent_read_route(world, id, corner, 1) == 0);
             ticks++)
            MF_TRY(mf_world_step(world, error));
        *longest = ticks > *longest ? ticks : *longest;
        MF_TRY(mf_agent_remove(world, id, error));
    }
    return MF_OK;
}

/* All start at once. One is in time within three times the ticks of its shortest path, and 60 more.
 */
static mf_status race(mf_world *world, const level *l, uint32_t *racers, uint32_t *in_time,
                      mf_error *error)
{
    double deadlines[MAX_RACERS];
    double last = 0;
    for (const level_query *q = l->queries; q < l->queries + l->query_count && *racers < MAX_RACERS;
         q++) {
        double tiles = q->shortest / (double)LEVEL_TILE;
        if (tiles < NEAREST_GOAL || tiles > FARTHEST_GOAL)
            continue;
        MF_TRY(send_agent(world, q->from, q->to, NULL, error));
        deadlines[*racers] = 3 * q->shortest / WALKER_SPEED * TICK_RATE + 60;
        last = fmax(last, deadlines[(*racers)++]);
    }
    mf_world_select_events(world, MF_EVENT_BIT(MF_EVENT_ARRIVED));
    mf_world_clear_events(world);
    while (*in_time < *racers && (double)mf_world_tick(world) < last) {
        MF_TRY(mf_world_step(world, error));
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);)
            *in_time += e.agent < *racers && (double)e.tick <= deadlines[e.agent];
    }
    return MF_OK;
}

/* Picks a place that can be reached from the start of the longest query. */
static mf_status pick_place(mf_world *world, const level *l, uint64_t seed, float place[2],
                            mf_error *error)
{
    const level_query *longest = l->queries;
    for (const level_query *q = l->queries; q < l->queries + l->query_count; q++)
        longest = q->shortest > longest->shortest ? q : longest;
    mf_route_def def = {sizeof def, {longest->from[0], longest->from[1]}, .radius = WALKER_RADIUS};
    return mf_world_random_place(world, &def, INFINITY, seed, place, error);
}

/* Adds a building of three by three tiles, or in every other tick removes the oldest. */
static mf_status edit(mf_world *world, uint32_t tick, const float at[2], mf_error *error)
{
    mf_obstacle_id oldest = 0;
    if (tick >= BUILDINGS && tick % 2 == 0 && mf_world_read_obstacles(world, &oldest, 1))
        return mf_obstacle_remove(world, oldest, error);
    mf_obstacle_def def;
    mf_obstacle_def_init(&def, sizeof def);
    def.shape = MF_SHAPE_RECTANGLE;
    def.points = (const float[]){at[0], at[1], at[0] + 3 * LEVEL_TILE, at[1] + 3 * LEVEL_TILE};
    def.point_count = 2;
    return mf_obstacle_add(world, &def, NULL, error);
}

/* Times each tick with its edit, from the first on. Every repeat does the same work, so each tick
 * keeps its best time, which leaves out what the system adds at random. */
static mf_status time_edits(mf_world *world, const level *l, uint32_t walkers, double *ticks,
                            mf_error *error)
{
    float places[2][2];
    for (uint64_t w = 0; w < walkers; w++) {
        MF_TRY(pick_place(world, l, 2 * w, places[0], error));
        MF_TRY(pick_place(world, l, 2 * w + 1, places[1], error));
        MF_TRY(send_agent(world, places[0], places[1], NULL, error));
    }
    mf_world_select_events(world, 0);
    float sites[EDIT_TICKS][2];
    for (uint32_t tick = 0; tick < EDIT_TICKS; tick++)
        MF_TRY(pick_place(world, l, UINT64_MAX - tick, sites[tick], error));
    for (uint32_t tick = 0; tick < EDIT_TICKS; tick++) {
        double start = mf_seconds();
        MF_TRY(edit(world, tick, sites[tick], error));
        MF_TRY(mf_world_step(world, error));
        double seconds = mf_seconds() - start;
        ticks[tick] = ticks[tick] > 0 ? fmin(ticks[tick], seconds) : seconds;
    }
    return MF_OK;
}

typedef struct results {
    timings ours, detour;
    uint64_t longest_wait;
    uint32_t racers, in_time;
    double ticks[EDIT_TICKS];
} results;

static mf_status walk(const routes_options *o, const level *l, results *r, mf_error *error)
{
    mf_status status = MF_OK;
    for (uint64_t part = 0; status == MF_OK && part < 2 + o->repeats; part++) {
        mf_world *world = NULL;
        status = level_world(l, &o->machine, WALKER_RADIUS, &world, error);
        if (status == MF_OK && part == 0)
            status = wait_alone(world, l, &r->longest_wait, error);
        else if (status == MF_OK && part == 1)
            status = race(world, l, &r->racers, &r->in_time, error);
        else if (status == MF_OK)
            status = time_edits(world, l, o->walkers, r->ticks, error);
        mf_world_destroy(world);
    }
    return status;
}

static void print_timings(const char *prefix, const timings *t, uint32_t queries)
{
    printf(
        "\"%sbuild_ms\": %.2f, \"%squery_us\": %.1f, \"%sreached\": %u, \"%smean_length\": %.3f, "
        "\"%sworst_length\": %.3f, ",
        prefix, t->build * 1e3, prefix, t->queries / queries * 1e6, prefix, t->reached, prefix,
        t->reached ? t->length_sum / t->reached : 0, prefix, t->length_worst);
}

static void print_results(const routes_options *o, const level *l, const results *r)
{
    printf("{\"workload\": \"routes\", \"columns\": %u, \"rows\": %u, \"queries\": %u, ",
           l->columns, l->rows, l->query_count);
    print_timings("", &r->ours, l->query_count);
    if (o->against_detour) {
        print_timings("detour_", &r->detour, l->query_count);
        printf("\"build_over_recast\": %.3f, \"query_over_detour\": %.2f, ",
               r->ours.build / r->detour.build, r->ours.queries / r->detour.queries);
    }
    double mean = 0;
    double slowest = 0;
    for (uint32_t tick = 0; tick < EDIT_TICKS; tick++) {
        mean += r->ticks[tick] / EDIT_TICKS;
        slowest = fmax(slowest, r->ticks[tick]);
    }
    printf("\"ticks_until_route\": %u, \"racers\": %u, \"in_time\": %u, \"walkers\": %u, "
           "\"edit_tick_ms\": %.3f, \"slowest_edit_tick_ms\": %.3f}\n",
           (uint32_t)r->longest_wait, r->racers, r->in_time, o->walkers, mean * 1e3, slowest * 1e3);
}

mf_status routes_run(const routes_options *options, mf_error *error)
{
    level l;
    results r = {.ours = {.build = HUGE_VAL, .queries = HUGE_VAL}};
    r.detour = r.ours;
    mf_status status = level_load(&l, options->map, options->queries, error);
    for (uint64_t repeat = 0; status == MF_OK && repeat < options->repeats; repeat++) {
        status = time_mesh(options, &l, &r.ours, error);
        if (status == MF_OK && options->against_detour)
            status = time_detour(&l, &r.detour, error);
    }
    status = status ? status : walk(options, &l, &r, error);
    if (status == MF_OK)
        print_results(options, &l, &r);
    level_free(&l);
    return status;
}
