#include "navigation/navigation.h"

#include "geometry/obstacles.h"
#include "geometry/terrain.h"
#include "moodflock/insight.h"

#include <float.h>

static bool has_paths(const mf_world *world)
{
    return world->crowd->features & MF_FEATURE_PATHS;
}

static bool has_work(const mf_world *world)
{
    return has_paths(world) || world->obstacles->changes.count > 0;
}

/* Roles ask what can be reached in the middle of a step, where building a mesh could not fail. */
static bool serves_roles(const mf_world *world)
{
    return has_paths(world) && world->crowd->features & MF_FEATURE_ROLES &&
           mf_has_obstacles(world->obstacles);
}

bool mf_prepare_meshes(const mf_world *world)
{
    mf_planner *planner = world->planner;
    uint32_t done = 0;
    for (uint32_t g = 0; g < world->groups->count; g++) {
        const mf_body_params *body = &world->groups->items[g].body;
        mf_traveler unused;
        if (!(done & body->layer) &&
            !mf_prepare_traveler(
                &planner->router, world, mf_level_size(world, planner->level_size),
                (mf_query_filter){world->obstacles, body->radius, .layer = body->layer}, &unused))
            return false;
        done |= body->layer;
    }
    return true;
}

/* The agents' new flags wait in a column that is scratch until the agents are sorted. */
static mf_status plan_routes(mf_world *world, mf_error *error)
{
    mf_router_note_changes(&world->planner->router, world);
    if ((serves_roles(world) && !mf_prepare_meshes(world)) ||
        (has_paths(world) && !mf_plan_routes(world->planner, world, world->crowd->cell)))
        return MF_FAIL_MEMORY(error);
    return MF_OK;
}

static void commit_routes(mf_world *world)
{
    if (has_paths(world))
        mf_commit_routes(world->planner, world, world->crowd->cell);
    world->planner->level_size = mf_level_size(world, world->planner->level_size);
    world->obstacles->changes.count = 0;
}

static void pursue_goals(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    world->kernels->follow(
        &(mf_follow_job){&crowd, world->planner, mf_check_goal, mf_check_arrival}, agents);
}

const mf_stage mf_goal_stage = {"follow_goals", has_paths, .in_parallel = pursue_goals};
const mf_stage mf_plan_stage = {"plan_routes", has_work, .serial = commit_routes,
                                .prepare = plan_routes};

bool mf_can_walk_to(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                    mf_vec2d place)
{
    mf_traveler t;
    return !serves_roles(world) || mf_has_flag(crowd, agent, MF_MAY_OVERLAP) ||
           !mf_find_traveler(&world->planner->router, world, world->planner->level_size,
                             mf_body_filter(crowd, agent), &t) ||
           mf_component_at(&t, mf_load_vec2d(crowd->bodies.position, agent)) ==
               mf_component_at(&t, place);
}

uint32_t mf_agent_read_route(mf_world *world, mf_agent_id agent, float *points, uint32_t capacity)
{
    uint32_t i = 0;
    if (!points || capacity == 0 || mf_find_agent(world, agent, &i, NULL) != MF_OK)
        return 0;
    mf_crowd_view crowd = mf_view_of(world);
    if (!has_paths(world) || !mf_has_flag(&crowd, i, MF_HAS_GOAL) ||
        mf_has_flag(&crowd, i, MF_STOPPED) ||
        (mf_has_flag(&crowd, i, MF_NEEDS_ROUTE) && crowd.paths.route_end[i] == MF_NO_ROUTE))
        return 0;
    mf_vec2d at = mf_add(mf_load_vec2d(crowd.bodies.position, i), mf_delta_to_waypoint(&crowd, i));
    mf_write_point(points, 0, at);
    uint32_t count = 1;
    for (uint32_t w = crowd.paths.route_next[i] + 1;
         w < crowd.paths.route_end[i] && count < capacity; w++) {
        at = mf_add(at,
                    mf_delta(crowd.extent, at, mf_to_double(world->planner->waypoints.at[w].at)));
        mf_write_point(points, count++, at);
    }
    return count;
}

/* Routes may not overlap, or compacting them would need more room than they had. */
static bool has_valid_routes(const mf_world *world)
{
    const mf_path_states *paths = &world->crowd->agents.paths;
    uint32_t count = world->planner->waypoints.count;
    uint64_t total = 0;
    for (uint32_t i = 0; has_paths(world) && i < world->crowd->count; i++) {
        uint32_t next = paths->route_next[i];
        uint32_t end = paths->route_end[i];
        if (end == MF_NO_ROUTE ? next != 0 : next >= end || end >= count)
            return false;
        total += end - next + (end != MF_NO_ROUTE);
    }
    for (uint32_t w = 0; w < count; w++)
        if (world->planner->waypoints.at[w].remaining < 0)
            return false;
    return total <= count;
}

void mf_serialize_routes(mf_archive *a, mf_world *world)
{
    static const mf_field waypoint_fields[] = {
        {"at", MF_F32, MF_AT(mf_waypoint, at), .limit = MF_MAX_WORLD_SIDE},
        {"remaining", MF_F32, MF_AT(mf_waypoint, remaining), .limit = (double)FLT_MAX},
        {0}};
    static const mf_field goal_fields[] = {
        {"at", MF_F32, MF_AT(mf_recent_goal, at), .limit = MF_MAX_WORLD_SIDE},
        {"radius", MF_F32, MF_AT(mf_recent_goal, radius)},
        {"layer", MF_U32, MF_AT(mf_recent_goal, layer)},
        {"agents", MF_U32, MF_AT(mf_recent_goal, agents)},
        {"last_agent", MF_U32, MF_AT(mf_recent_goal, last_agent)},
        {"paid", MF_U32, MF_AT(mf_recent_goal, paid)},
        {"tick", MF_U64, MF_AT(mf_recent_goal, tick)},
        {0}};
    mf_planner *planner = world->planner;
    mf_serialize(a, "level_size", MF_U32, &planner->level_size, 1);
    uint32_t count = mf_serialize_count(a, "count", planner->waypoints.count, UINT32_MAX / 8, 12);
    if (mf_is_reading(a) &&
        mf_accept(
            a, MF_RESERVE(&world->allocator, planner->waypoints, count) ? MF_OK : MF_ERROR_MEMORY,
            NULL))
        planner->waypoints.count = count;
    mf_serialize_fields(a, waypoint_fields, planner->waypoints.at, sizeof(mf_waypoint),
                        planner->waypoints.count);
    if (mf_begin_if(a, "goals", has_paths(world))) {
        mf_serialize_fields(a, goal_fields, planner->goals, sizeof *planner->goals,
                            MF_RECENT_GOALS);
        mf_end_section(a);
    }
    if (mf_is_reading(a) && mf_is_intact(a))
        mf_expect(a, has_valid_routes(world), "route");
}

static uint64_t hash_level(mf_world *world)
{
    mf_archive a = {.mode = MF_HASHING};
    mf_serialize(&a, "size", MF_F32, world->def.size, 2);
    mf_serialize_areas(&a, world);
    mf_serialize_obstacles(&a, world);
    return a.hash;
}

void mf_hand_over_meshes(mf_world *world, mf_world *loaded)
{
    mf_router *router = &world->planner->router;
    if (!router->meshes || hash_level(world) != hash_level(loaded))
        return;
    mf_router_note_changes(router, world);
    for (mf_mesh *mesh = router->meshes; mesh; mesh = mesh->next) {
        mesh->version = loaded->obstacles->changes.version;
        mesh->used_tick = loaded->tick;
    }
    loaded->planner->router = *router;
    *router = (mf_router){0};
    memcpy(loaded->planner->shared, world->planner->shared, sizeof world->planner->shared);
    memset(world->planner->shared, 0, sizeof world->planner->shared);
}
