/* The two stages that serve the frightened before a tick: one makes members of those who need it,
 * and the other finds where they should go, within the budget for routes. */
#include "base/random.h"
#include "navigation/escape.h"
#include "roles/flight.h"

/* If no route to a refuge keeps out, one that comes this share as near as it starts will do. */
#define DESPERATE_SHARE 0.5

/* An agent makes for a haven so many view radii farther from the danger. */
#define HAVEN_VIEWS 2.0

/* A route leads away if it keeps this share of the distance to the danger. */
#define LEADING_AWAY 0.97

/* A way round a danger aims at least so many times as far from it as it must keep. */
#define BYPASS_MARGIN 1.2

static bool is_anyone_fleeing(const mf_world *world)
{
    return world->crowd->archetype_bits & MF_IS_FLEEING &&
           (mf_has_motion(world) || world->crowd->archetype_bits & MF_IS_FEARED ||
            world->groups->has_hostility);
}

static mf_status enlist(mf_world *world, mf_error *error)
{
    mf_crowd_view crowd = mf_view_of(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->crowd->count; i++)
        count += !mf_member_of(world, i) && mf_needs_help_to_flee(world, &crowd, i);
    if (count == 0)
        return MF_OK;
    MF_TRY(mf_reserve_members(world, count + world->roles->promised, error));
    MF_TRY(mf_reserve_agents(world, 0, mf_has_motion(world) ? MF_ROLE_FEATURES : MF_FEATURE_ROLES,
                             error));
    crowd = mf_view_of(world);
    for (uint32_t i = 0; i < world->crowd->count; i++)
        if (!mf_member_of(world, i) && mf_needs_help_to_flee(world, &crowd, i))
            mf_make_member(world, i);
    return MF_OK;
}

typedef struct escape_planning {
    mf_world *world;
    const mf_crowd_view *crowd;
    uint32_t agent;
    mf_escape_search search;
    bool uses_exits;
    double distance;  /* to the danger */
    mf_bypass bypass; /* has no radius while only the shortest routes are tried */
    mf_escape best;
    double best_cost, best_closest; /* a cost is a length, with any wait counted as walking */
    double best_length;
} escape_planning;

/* `exit` is 1 more than the exit that the place is in, or 0. */
static double cost_of(const escape_planning *p, uint32_t exit, double length)
{
    if (!exit)
        return length;
    return mf_time_to_leave(p->world, p->crowd, p->agent, exit - 1, length) *
           (double)mf_speed_of(p->crowd, p->agent);
}

static bool has_safe_escape(const escape_planning *p)
{
    return p->best.phase != MF_RUNS && p->best_closest >= p->search.keep_out;
}

/* Returns how near the straight line to a place comes to the danger. */
static double clearance_toward(const mf_escape_search *s, mf_vec2d place)
{
    return mf_closest_approach(s->extent, s->from,
                               mf_add(s->from, mf_delta(s->extent, s->from, place)), s->danger);
}

static void try_refuge(escape_planning *p, mf_vec2d place, double radius, uint32_t exit)
{
    mf_escape_search *s = &p->search;
    mf_vec2d straight = mf_delta(s->extent, s->from, place);
    bool has_safe_one = has_safe_escape(p);
    if (has_safe_one && cost_of(p, exit, mf_length(straight)) >= p->best_cost)
        return;
    mf_escape_route route = {mf_length(straight), clearance_toward(s, place), place, true};
    if (s->traveler && !mf_route_avoiding(s, place, radius + s->traveler->body.radius, &route))
        return;
    if (route.closest < s->keep_out && p->bypass.radius > 0)
        mf_route_round(s, route.next, p->bypass, &route);
    bool is_safe = route.closest >= s->keep_out;
    double cost = cost_of(p, exit, route.length);
    if (has_safe_one ? !is_safe || cost >= p->best_cost
                     : route.closest <= p->best_closest && !is_safe)
        return;
    p->best = route.is_direct ? (mf_escape){MF_TO_REFUGE, mf_to_float(place), exit}
                              : (mf_escape){MF_TO_VIA, mf_to_float(route.next), 0};
    p->best_cost = cost;
    p->best_length = route.length;
    p->best_closest = route.closest;
}

/* In a review, the agent's own exit still counts as safe, and another must be clearly quicker. */
static void try_exits(escape_planning *p, const mf_flight *flight)
{
    const mf_crowd_view *crowd = p->crowd;
    uint64_t exits = mf_refuge_exits(p->world, mf_group_at(p->world, p->agent));
    if (!exits)
        return;
    mf_count_queues(p->world, crowd);
    uint32_t own = crowd->paths.exit[p->agent];
    double to_beat = mf_time_to_beat(p->world, crowd, p->agent, exits);
    mf_vec2d goal = mf_to_double(flight->escape.place);
    if (flight->searches == MF_EXIT_REVIEW && to_beat < HUGE_VAL &&
        mf_is_in_exit(crowd, p->agent, mf_place_at(p->world, MF_EXITS, own - 1), goal)) {
        mf_vec2d better;
        if (mf_improve_exit_goal(p->world, crowd, p->agent, &better) &&
            clearance_toward(&p->search, better) >=
                mf_dmin(p->search.keep_out, clearance_toward(&p->search, goal)))
            goal = better;
        p->best = (mf_escape){MF_TO_REFUGE, mf_to_float(goal), own};
        p->best_cost = to_beat * (double)mf_speed_of(crowd, p->agent);
        p->best_closest = HUGE_VAL;
        exits &= ~((uint64_t)1 << (own - 1));
    }
    MF_EACH_EXIT (e, exits) {
        const mf_place *exit = mf_place_at(p->world, MF_EXITS, e);
        if (mf_find_exit_goal(crowd, p->agent, p->search.traveler, exit, &goal))
            try_refuge(p, goal, 0, e + 1);
        for (int side = -1; side <= 1 && p->bypass.radius > 0; side += 2)
            if (mf_find_exit_end(crowd, p->agent, p->search.traveler, exit, side, &goal))
                try_refuge(p, goal, 0, e + 1);
    }
}

static void try_refuges(escape_planning *p, const mf_refuge_def *def, const mf_flight *flight)
{
    double radius = (double)def->radius;
    uint32_t keeper = 0;
    if (mf_is_set(def->position[0]))
        try_refuge(p, mf_vec2d_of(def->position[0], def->position[1]), radius, 0);
    if (def->agent != MF_NO_AGENT && mf_id_map_find(p->world->crowd, def->agent, &keeper) &&
        keeper != p->agent)
        try_refuge(p, mf_load_vec2d(p->crowd->bodies.position, keeper), radius, 0);
    for (size_t i = 0; i < def->point_count; i++)
        try_refuge(p, mf_vec2d_of(def->points[2 * i], def->points[2 * i + 1]), radius, 0);
    try_exits(p, flight);
}

/* An agent prefers a shortest route that keeps out. One with exits then tries a way round, and last
 * a way that is nearer to the danger. `safe` is a distance that is always enough. */
static void choose_refuge(escape_planning *p, const mf_refuge_def *def, const mf_flight *flight,
                          double safe)
{
    double keep_out = p->search.keep_out;
    double zone = (double)flight->danger_radius;
    double view = (double)mf_steering_of(p->crowd, p->agent)->view_radius;
    double rim = zone > 0 ? zone + 2 * p->search.body_radius : 0;
    p->best_closest = keep_out * DESPERATE_SHARE / MF_PASSING_SHARE;
    p->bypass = (mf_bypass){0, rim};
    try_refuges(p, def, flight);
    if (p->uses_exits && !has_safe_escape(p) && keep_out > 0) {
        p->bypass.radius =
            mf_dmax(BYPASS_MARGIN * mf_dmax(keep_out, rim), mf_dclamp(p->distance, view, safe));
        try_refuges(p, def, flight);
    }
    double start = mf_dmin(mf_dmax((double)flight->farthest, p->distance), safe / MF_PASSING_SHARE);
    double least = mf_dmax(DESPERATE_SHARE * start, zone);
    if (p->uses_exits && p->best.phase == MF_RUNS && least < keep_out) {
        p->search.keep_out = least;
        try_refuges(p, def, flight);
        p->search.keep_out = keep_out;
    }
    if (p->best.exit && p->best.exit != p->crowd->paths.exit[p->agent])
        mf_change_queue(p->world, p->crowd, p->agent, p->best.exit - 1, p->best_length);
}

static void try_havens(escape_planning *p, double least, double wanted)
{
    mf_escape_route route;
    mf_escape_search *s = &p->search;
    double allowed = s->keep_out;
    if (!s->traveler)
        return;

    /* Only one who is cornered close to the danger comes any nearer to it on the way. */
    s->keep_out = allowed > 0 ? mf_dmax(allowed, LEADING_AWAY * p->distance) : 0;
    bool is_found = mf_route_away(s, least, wanted, &route);
    s->keep_out = allowed;
    double view = (double)mf_steering_of(p->crowd, p->agent)->view_radius;
    if (is_found || (allowed > 0 && p->distance < HAVEN_VIEWS * view &&
                     mf_route_away(s, least, wanted, &route)))
        p->best =
            (mf_escape){route.is_direct ? MF_TO_HAVEN : MF_TO_VIA, mf_to_float(route.next), 0};
}

/* Whether an agent in a world without obstacles gets out of a zone by running from its center. */
static bool can_run_out(const mf_escape_search *s, double zone)
{
    mf_vec2d away = mf_normalize_or(mf_delta(s->extent, s->danger, s->from), (mf_vec2d){1, 0});
    double reach = (double)(s->extent.width + s->extent.height);
    mf_vec2d end = mf_to_double(mf_wrap_or_clamp(s->extent, mf_mul_add(s->from, away, reach)));
    return !s->traveler &&
           (s->extent.wraps || mf_length(mf_sub(end, s->danger)) > zone + s->body_radius);
}

static void choose_escape(escape_planning *p, const mf_flight *flight)
{
    const mf_refuge_def *refuge = mf_refuge_of(p->world, mf_group_at(p->world, p->agent));
    double view = (double)mf_steering_of(p->crowd, p->agent)->view_radius;
    double step = 4 * mf_radius_of(p->crowd, p->agent);
    double zone = (double)flight->danger_radius;
    double safe = mf_dmax((double)MF_SAFE_VIEWS * view, zone);
    double outside = mf_dmax(p->distance, zone);
    p->search.keep_out =
        zone < 0
            ? 0
            : mf_dmin(mf_dmax(mf_dclamp(MF_PASSING_SHARE * (double)flight->farthest,
                                        MF_PASSING_SHARE * p->distance, LEADING_AWAY * p->distance),
                              p->distance > zone ? zone : 0),
                      safe);

    if (p->uses_exits && p->distance < zone)
        p->search.keep_out = LEADING_AWAY * p->distance;

    /* One with exits who has stopped running sets out again only for a refuge. */
    bool wants_haven = zone >= 0 && !(p->uses_exits && flight->escape.phase >= MF_WARY);

    /* One who is in a zone and cannot get out otherwise takes the way past its middle. */
    int passes = p->distance < zone && !(p->uses_exits && can_run_out(&p->search, zone)) ? 2 : 1;
    for (int pass = 0; pass < passes && p->best.phase == MF_RUNS; pass++) {
        if (refuge)
            choose_refuge(p, refuge, flight, safe);
        if (p->best.phase == MF_RUNS && wants_haven)
            try_havens(p, outside + step, outside + mf_dmax(HAVEN_VIEWS * view, 2 * step));
        p->search.keep_out = 0;
    }
}

/* Returns the work that it took, or -1 if there is no memory. */
static int64_t plan_escape(mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                           mf_flight *flight)
{
    mf_traveler traveler = {0};
    mf_planner *planner = world->planner;
    bool has_obstacles = mf_has_obstacles(world->obstacles);
    if (has_obstacles &&
        !mf_prepare_traveler(&planner->router, world, mf_level_size(world, planner->level_size),
                             mf_body_filter(crowd, agent), &traveler))
        return -1;
    escape_planning p = {world,
                         crowd,
                         agent,
                         {has_obstacles ? &traveler : NULL, crowd->extent,
                          mf_radius_of(crowd, agent), mf_load_vec2d(crowd->bodies.position, agent),
                          .danger = mf_to_double(flight->danger)},
                         .uses_exits = mf_uses_exits(world, mf_group_at(world, agent)),
                         .best.phase = MF_RUNS};
    p.distance = mf_length(mf_delta(crowd->extent, p.search.from, p.search.danger));
    choose_escape(&p, flight);
    flight->planned = p.best;
    return p.search.failed ? -1 : traveler.work + MF_PORTAL_WORK;
}

static mf_status plan_escapes(mf_world *world, mf_error *error)
{
    mf_crowd_view crowd = mf_view_of(world);
    uint32_t count = world->crowd->count;
    for (uint32_t m = 0; m < world->roles->count; m++)
        mf_member_at(world->roles, m)->flight.planned.phase = MF_NOT_AFRAID;
    int64_t work = mf_route_budget(world);
    uint32_t first = mf_random_below(mf_mix(world->tick, 1), count);
    for (uint32_t n = 0; n < count && work > 0; n++) {
        uint32_t agent = (first + n) % count;
        mf_role_state *member = mf_member_of(world, agent);
        if (!member || !member->flight.searches || mf_has_flag(&crowd, agent, MF_MAY_OVERLAP))
            continue;
        int64_t spent = plan_escape(world, &crowd, agent, &member->flight);
        if (spent < 0)
            return MF_FAIL_MEMORY(error);
        work -= spent;
    }
    return MF_OK;
}

static void commit_escapes(mf_world *world)
{
    for (uint32_t m = 0; m < world->roles->count; m++) {
        mf_flight *flight = &mf_member_at(world->roles, m)->flight;
        if (flight->planned.phase == MF_NOT_AFRAID)
            continue;
        if (flight->planned.phase != MF_RUNS || flight->escape.phase < MF_WARY)
            flight->escape = flight->planned;
        flight->searches = MF_NO_SEARCH;
    }
}

static bool may_need_escapes(const mf_world *world)
{
    return world->roles->count > 0 && world->crowd->features & MF_FEATURE_PATHS &&
           mf_archetype_emotion(world->crowd->archetype_bits) != MF_NATURE;
}

const mf_stage mf_enlist_stage = {"enlist_frightened", is_anyone_fleeing, .prepare = enlist};
const mf_stage mf_escape_stage = {"plan_escapes", may_need_escapes, .serial = commit_escapes,
                                  .prepare = plan_escapes};
