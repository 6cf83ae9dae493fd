#include "navigation/planner.h"

#include "base/random.h"

/* A snapshot has a plan for each slot, so these three belong to its format. */
#define MIN_SLOTS 4U
#define MAX_SLOTS 256U
#define CORNERS_KEPT (1U << 19)

/* A route that still serves is not made again sooner than this, however things move. */
#define REST_SECONDS 0.2

/* An agent whose way a door has just closed keeps to it for this long before it takes one that is
 * longer by as much walking. One who turned back at once would never get through a swinging door.
 */
#define DOOR_WAIT_SECONDS 1.25

bool mf_planner_reserve(mf_planner *planner, const mf_allocator *allocator, uint32_t room)
{
    uint32_t each = 16;
    while (each < room)
        each *= 2;
    if (each == planner->corners_each)
        return true;
    uint32_t slots = mf_min_u32(mf_max_u32(CORNERS_KEPT / each, MIN_SLOTS), MAX_SLOTS);
    mf_planner fresh = *planner;
    fresh.plans = mf_allocate(allocator, slots, sizeof *fresh.plans);
    fresh.corners = mf_allocate(allocator, (size_t)slots * each, sizeof *fresh.corners);
    fresh.slots = slots;
    fresh.corners_each = each;
    fresh.unserved_until = 0;
    bool has_memory = fresh.plans && fresh.corners;
    mf_planner_free(has_memory ? planner : &fresh, allocator);
    if (has_memory)
        *planner = fresh;
    return has_memory;
}

void mf_planner_free(mf_planner *planner, const mf_allocator *allocator)
{
    mf_release(allocator, planner->plans);
    mf_release(allocator, planner->corners);
}

static mf_plan *plan_in_ring(const mf_planner *planner, uint32_t number)
{
    mf_plan *plan =
        planner->slots && number != MF_NO_ROUTE ? &planner->plans[number % planner->slots] : NULL;
    return plan && plan->number == number ? plan : NULL;
}

const mf_plan *mf_plan_numbered(const mf_planner *planner, uint32_t number)
{
    const mf_plan *plan = plan_in_ring(planner, number);
    return plan && plan->route.phase == MF_ROUTE_READY ? plan : NULL;
}

static bool leads_to_goal(const mf_plan *plan, const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_is_zero(mf_sub(plan->route.goal, mf_load_vec2d(crowd->paths.goal, agent)));
}

static bool fits_body(const mf_plan *plan, const mf_body_params *body)
{
    return plan->route.radius == body->radius && plan->route.layer == body->layer;
}

bool mf_plan_is_outdated(const mf_plan *plan, const mf_crowd_view *crowd, uint32_t agent)
{
    return plan->obstacles_version != crowd->obstacles->changes.version ||
           !leads_to_goal(plan, crowd, agent) || !fits_body(plan, mf_body_of(crowd, agent));
}

void mf_head_for(const mf_crowd_view *crowd, uint32_t agent, const mf_plan *plan, uint32_t corner)
{
    const mf_path_states *paths = &crowd->paths;
    paths->route[agent] = plan->number;
    paths->corner[agent] = corner;
    paths->remaining_length[agent] = (float)mf_route_left(&plan->route, corner);
    mf_store_vec2d(paths->waypoint, agent, mf_route_point(&plan->route, corner));
}

void mf_note_new_path(const mf_crowd_view *crowd, uint32_t agent)
{
    float *best_distance = &crowd->paths.best_distance[agent];
    double left = mf_remaining_distance(crowd, agent);
    if (fabs(left - (double)*best_distance) <= 4 * mf_body_of(crowd, agent)->radius)
        return;
    mf_set_flag(crowd, agent, MF_STOPPED | MF_STOPPED_INSIDE, false);
    *best_distance = (float)left;
    crowd->paths.stuck_time[agent] = 0;
}

/* All who are heading for one agent share its routes. */
static uint64_t owner_of(const mf_crowd_view *crowd, uint32_t agent)
{
    if (crowd->focus && crowd->focus[agent])
        return (uint64_t)2 << 32 | crowd->focus[agent];
    return mf_has_flag(crowd, agent, MF_OWN_GOAL | MF_HAS_REQUEST)
               ? (uint64_t)1 << 32 | crowd->bodies.id[agent]
               : mf_group_of(crowd, agent);
}

/* The newest ready plan for an agent's goal, or for where that goal was. */
static const mf_plan *find_plan(mf_planner *planner, const mf_crowd_view *crowd, uint32_t agent)
{
    for (uint32_t number = planner->newest; plan_in_ring(planner, number);
         number--, planner->work--) {
        const mf_plan *plan = mf_plan_numbered(planner, number);
        if (plan && plan->fallback_for == MF_NO_ROUTE &&
            fits_body(plan, mf_body_of(crowd, agent)) &&
            (leads_to_goal(plan, crowd, agent) || plan->owner == owner_of(crowd, agent)))
            return plan;
    }
    return NULL;
}

static bool is_busy(const mf_planner *planner)
{
    return plan_in_ring(planner, planner->newest) && !mf_plan_numbered(planner, planner->newest);
}

/* Begins a plan, or with `failed` its fallback. Returns it if the budget lets it be finished. */
static const mf_plan *begin_plan(mf_planner *planner, const mf_crowd_view *crowd, uint32_t agent,
                                 const mf_plan *failed)
{
    if (is_busy(planner))
        return NULL;
    const mf_body_params *body = mf_body_of(crowd, agent);
    uint32_t slot = ++planner->newest % planner->slots;
    mf_plan plan = {
        .route = {.goal = failed ? failed->route.goal : mf_load_vec2d(crowd->paths.goal, agent),
                  .radius = body->radius,
                  .layer = body->layer,
                  .corners = planner->corners + (size_t)slot * planner->corners_each,
                  .capacity = planner->corners_each},
        .number = planner->newest,
        .fallback_for = failed ? failed->number : MF_NO_ROUTE,
        .owner = owner_of(crowd, agent),
        .obstacles_version = failed ? failed->obstacles_version : crowd->obstacles->changes.version,
        .tick = crowd->tick,

    };
    mf_vec2d position = mf_load_vec2d(crowd->bodies.position, agent);
    mf_route_start(&plan.route, crowd->obstacles, failed ? &position : NULL, &planner->work);
    mf_route_work(&plan.route, crowd->obstacles, &planner->work, 0);
    planner->plans[slot] = plan;
    return mf_plan_numbered(planner, plan.number);
}

static bool waits_for_door(const mf_crowd_view *crowd, uint32_t agent)
{
    return mf_has_flag(crowd, agent, MF_HAD_ROUTE) &&
           (double)crowd->paths.stuck_time[agent] < DOOR_WAIT_SECONDS &&
           (double)(crowd->tick - crowd->obstacles->door_tick) * crowd->seconds <
               DOOR_WAIT_SECONDS &&
           crowd->obstacles->door_tick > 0;
}

static bool join(mf_planner *planner, const mf_crowd_view *crowd, uint32_t agent,
                 const mf_plan *plan)
{
    uint32_t corner = 0;
    mf_vec2d position = mf_load_vec2d(crowd->bodies.position, agent);
    if (!plan || !mf_route_join(&plan->route, crowd->obstacles, position, &corner, &planner->work))
        return false;
    double left =
        mf_route_left(&plan->route, corner) +
        mf_length(mf_delta(crowd->extent, position, mf_route_point(&plan->route, corner)));
    double detour = left - mf_remaining_distance(crowd, agent);
    if (waits_for_door(crowd, agent) &&
        detour > DOOR_WAIT_SECONDS * (double)mf_steering_of(crowd, agent)->speed)
        return true;
    mf_head_for(crowd, agent, plan, corner);

    /* A goal whose center is out of reach still counts if some of its circle is not. */
    double short_by = mf_length(mf_delta(crowd->extent, plan->route.end, plan->route.goal));
    bool stranded = short_by > (double)crowd->paths.goal_radius[agent];
    if (stranded && !mf_has_flag(crowd, agent, MF_UNREACHABLE | MF_ARRIVED | MF_ROUTE_ONLY))
        mf_set_flag(crowd, agent, MF_REPORT_UNREACHABLE, true);
    mf_set_flag(crowd, agent, MF_UNREACHABLE, stranded);
    mf_set_flag(crowd, agent, MF_HAD_ROUTE, plan->fallback_for == MF_NO_ROUTE);
    mf_set_flag(crowd, agent, MF_NEEDS_ROUTE | MF_ROUTE_OUTDATED, false);

    mf_note_new_path(crowd, agent);
    return true;
}

/* A plan that is out of date is begun again once it is `age` seconds old. */
static const mf_plan *find_or_renew(mf_planner *planner, const mf_crowd_view *crowd, uint32_t agent,
                                    double age)
{
    const mf_plan *plan = find_plan(planner, crowd, agent);
    if (plan && !(mf_plan_is_outdated(plan, crowd, agent) &&
                  (double)(crowd->tick - plan->tick) * crowd->seconds > age))
        return plan;

    /* Where a search takes long, those who have none come first. */
    if (!plan)
        planner->unserved_until = crowd->tick + 2;
    else if (mf_has_districts(&plan->route) && crowd->tick < planner->unserved_until)
        return plan;
    begin_plan(planner, crowd, agent, NULL);
    return find_plan(planner, crowd, agent);
}

static void serve_request(mf_planner *planner, const mf_crowd_view *crowd, uint32_t agent)
{
    const mf_plan *plan = find_or_renew(planner, crowd, agent, REST_SECONDS);
    if (!plan ||
        (!mf_has_flag(crowd, agent, MF_NEEDS_ROUTE) && crowd->paths.route[agent] >= plan->number) ||
        join(planner, crowd, agent, plan) || waits_for_door(crowd, agent))
        return;

    /* Only the newest word can show that there is no way. */
    if (mf_plan_is_outdated(plan, crowd, agent)) {
        plan = find_or_renew(planner, crowd, agent,
                             mf_has_flag(crowd, agent, MF_UNREACHABLE) ? REST_SECONDS : 0);
        if (!plan || join(planner, crowd, agent, plan) ||
            (plan->tick < crowd->tick && !mf_has_flag(crowd, agent, MF_UNREACHABLE)))
            return;
    }
    for (uint32_t number = plan->number + 1; number <= planner->newest; number++, planner->work--) {
        const mf_plan *fallback = mf_plan_numbered(planner, number);
        if (fallback && fallback->fallback_for == plan->number &&
            join(planner, crowd, agent, fallback))
            return;
    }
    join(planner, crowd, agent, begin_plan(planner, crowd, agent, plan));
}

static void continue_search(mf_planner *planner, const mf_crowd_view *crowd, int64_t reserve)
{
    if (!is_busy(planner))
        return;
    mf_plan *plan = plan_in_ring(planner, planner->newest);
    mf_route_work(&plan->route, crowd->obstacles, &planner->work, reserve);

    /* What is finished with the last of the budget is first seen in the next tick. */
    plan->tick = crowd->tick + (reserve == 0);
}

void mf_plan_routes(mf_planner *planner, const mf_crowd_view *crowd, uint32_t agents,
                    int64_t budget)
{
    /* A search in hand gets half at first, so that it starves no agent and none starves it. */
    planner->work = (planner->work < 0 ? planner->work : 0) + budget;

    continue_search(planner, crowd, budget / 2);

    uint32_t first = mf_random_below(mf_mix(crowd->tick, 0), agents);
    for (uint32_t n = 0; n < agents && planner->work > 0; n++) {
        uint32_t agent = (first + n) % agents;
        if (mf_has_flag(crowd, agent, MF_NEEDS_ROUTE | MF_ROUTE_OUTDATED) &&
            !mf_has_flag(crowd, agent, MF_MAY_OVERLAP))
            serve_request(planner, crowd, agent);
    }
    continue_search(planner, crowd, 0);
}
