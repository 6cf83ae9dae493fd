/* The routes in a snapshot, including a search that is still in progress. */
#include "navigation/navigation.h"

#define MOST_WORK ((int64_t)1 << 50)

/* A snapshot may ask for room for this many corners without having obstacles that need it. */
#define TRUSTED_ROOM 65536U

#define ROUTE(member) MF_AT(mf_plan, route.member)

static const mf_field plan_fields[] = {
    {"number", MF_U32, MF_AT(mf_plan, number)},
    {"fallback_for", MF_U32, MF_AT(mf_plan, fallback_for)},
    {"owner", MF_U64, MF_AT(mf_plan, owner)},
    {"obstacles_version", MF_U64, MF_AT(mf_plan, obstacles_version)},
    {"tick", MF_U64, MF_AT(mf_plan, tick)},
    {"goal", MF_F64, ROUTE(goal)},
    {"end", MF_F64, ROUTE(end)},
    {"best", MF_F64, ROUTE(best)},
    {"radius", MF_F64, ROUTE(radius)},
    {"layer", MF_U32, ROUTE(layer)},
    {"districts", MF_U32, ROUTE(districts)},
    {"queue_length", MF_U32, ROUTE(queue_length)},
    {"reached", MF_U32, ROUTE(reached)},
    {"current", MF_U32, ROUTE(current)},
    {"district", MF_U32, ROUTE(district)},
    {"cursor", MF_U32, ROUTE(cursor)},
    {"next_unreached", MF_U32, ROUTE(next_unreached)},
    {"obstacle", MF_U32, ROUTE(obstacle)},
    {"phase", MF_U32, ROUTE(phase), .limit = MF_ROUTE_READY},
    {"needs_another_pass", MF_BYTE, ROUTE(needs_another_pass), .limit = 1},
    {0}};

static const mf_field corner_fields[] = {
    {"position", MF_F32, MF_AT(mf_corner, position)},
    {"outward", MF_F32, MF_AT(mf_corner, outward)},
    {"left", MF_F32, MF_AT(mf_corner, left), .limit = HUGE_VAL},
    {"next", MF_U32, MF_AT(mf_corner, next)},
    {"heap_index", MF_U32, MF_AT(mf_corner, heap_index)},
    {"neighbor", MF_U32, MF_AT(mf_corner, neighbor)},
    {"queued", MF_U32, MF_AT(mf_corner, queued)},
    {"first", MF_U32, MF_AT(mf_corner, first)},
    {0}};

static bool is_corner_or_end(const mf_old_route *route, uint32_t corner)
{
    return corner < route->count || corner == MF_ROUTE_END;
}

static bool has_valid_tables(const mf_old_route *route)
{
    uint64_t waiting = (uint64_t)route->queue_length + route->reached;
    bool is_valid = waiting <= route->count;
    for (uint32_t c = 0; is_valid && c < route->count; c++) {
        const mf_corner *corner = &route->corners[c];
        waiting += corner->heap_index == MF_CORNER_UNSEEN;
        is_valid = corner->left >= 0 && is_corner_or_end(route, corner->next) &&
                   corner->neighbor > c && is_corner_or_end(route, corner->neighbor) &&
                   is_corner_or_end(route, corner->first) && corner->queued < route->count &&
                   (corner->heap_index >= MF_CORNER_FINAL ||
                    (corner->heap_index < route->queue_length &&
                     route->corners[corner->heap_index].queued == c));
    }
    for (uint32_t heap_index = 0; is_valid && heap_index < route->queue_length; heap_index++)
        is_valid = route->corners[route->corners[heap_index].queued].heap_index == heap_index;
    return is_valid && waiting <= route->count;
}

static bool is_valid_route(const mf_old_route *route)
{
    uint64_t districts = (uint64_t)route->districts[0] * route->districts[1];
    bool is_spreading = route->phase == MF_ROUTE_FLOODING || route->phase == MF_ROUTE_SEARCHING;
    return route->radius > 0 && districts >= 1 && districts <= mf_max_u32(route->count, 1) &&
           is_corner_or_end(route, route->current) &&
           (!is_spreading || is_corner_or_end(route, route->cursor)) && has_valid_tables(route);
}

static void serialize_plan(mf_archive *a, const mf_planner *planner, mf_plan plan)
{
    (void)mf_begin_item(a, "plan");
    mf_serialize_fields(a, plan_fields, &plan, 0, 1);
    uint32_t slot = plan.number % planner->slots;
    mf_old_route *route = &plan.route;
    route->corners = planner->corners + (size_t)slot * planner->corners_each;
    route->capacity = planner->corners_each;
    route->count = mf_serialize_count(a, "count", route->count, route->capacity, 16);
    mf_serialize_fields(a, corner_fields, route->corners, sizeof *route->corners, route->count);
    mf_end_section(a);
    if (!mf_is_reading(a))
        return;
    if (route->count == 0)
        route->corners[0].first = MF_ROUTE_END;
    mf_expect(a,
              plan.number != MF_NO_ROUTE && plan.number <= planner->newest && is_valid_route(route),
              "route");
    planner->plans[slot] = plan;
}

/* Once many obstacles are removed, the next step makes the room smaller and forgets the routes. */
static bool is_outsized(const mf_world *world, uint32_t room)
{
    return room > TRUSTED_ROOM && room / 2 >= mf_route_room(mf_count_corners(world));
}

static void serialize_plans(mf_archive *a, mf_world *world)
{
    mf_planner *planner = world->planner;
    uint32_t room = is_outsized(world, planner->corners_each) ? 0 : planner->corners_each;
    mf_serialize(a, "room", MF_U32, &room, 1);
    if (room == 0 || !mf_expect(a, !is_outsized(world, room), "route") ||
        !mf_accept(a,
                   mf_planner_reserve(planner, &world->allocator, room) ? MF_OK : MF_ERROR_MEMORY,
                   NULL))
        return;
    mf_serialize(a, "unserved_until", MF_U64, &planner->unserved_until, 1);
    uint32_t count = mf_begin_list(a, "plans", planner->slots, planner->slots);
    for (uint32_t slot = 0; slot < count && mf_is_intact(a); slot++)
        if (mf_is_reading(a) || planner->plans[slot].number != MF_NO_ROUTE)
            serialize_plan(a, planner, mf_is_reading(a) ? (mf_plan){0} : planner->plans[slot]);
    mf_end_section(a);
}

static bool is_on_valid_route(const mf_planner *planner, const mf_path_states *paths, uint32_t i)
{
    const mf_plan *plan = planner->slots ? &planner->plans[paths->route[i] % planner->slots] : NULL;
    return paths->route[i] <= planner->newest &&
           (!plan || paths->route[i] == MF_NO_ROUTE || plan->number != paths->route[i] ||
            is_corner_or_end(&plan->route, paths->corner[i]));
}

/* The routes follow from the rest of the state and these two counters, so only those are hashed. */
void mf_serialize_routes(mf_archive *a, mf_world *world)
{
    mf_planner *planner = world->planner;
    mf_serialize(a, "newest", MF_U32, &planner->newest, 1);
    mf_serialize(a, "work", MF_U64, &planner->work, 1);
    mf_expect(a,
              planner->work > -MOST_WORK && planner->work < MOST_WORK &&
                  planner->newest < UINT32_MAX - MF_MAX_AGENTS,
              "route");
    if (a->mode == MF_HASHING)
        return;
    mf_update_caches(world);
    serialize_plans(a, world);
    const mf_path_states *paths = &world->crowd->agents.paths;
    for (uint32_t i = 0; mf_is_reading(a) && paths->route && i < world->crowd->count; i++)
        mf_expect(a, is_on_valid_route(planner, paths, i), "agent");
}
