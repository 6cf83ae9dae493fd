/* The stage in which agents choose their exits, within a budget of work. It serves those who need
 * an exit at once, and lets the others think again in turns. roles/escapes.c chooses for the
 * frightened. */
#include "base/random.h"
#include "navigation/path_following.h"
#include "places/exits.h"

/* The queues are counted so often for each review, and each time a share of the agents has its
 * turn. */
#define ROUNDS 4U

typedef struct chooser {
    const mf_world *world;
    mf_crowd_view crowd;
    int64_t work; /* that is left */
    bool failed;  /* there was no memory */
} chooser;

static uint32_t ticks_per_round(const mf_world *world)
{
    return mf_max_u32(mf_ticks_in(MF_REVIEW_SECONDS / ROUNDS, world->def.tick_rate), 1);
}

static void propose(chooser *c, uint32_t agent, uint32_t exit, mf_vec2d goal)
{
    c->failed |= !MF_PUSH(&c->world->allocator, c->world->places->choices,
                          (mf_exit_choice){agent, exit, mf_to_float(goal)});
}

static double distance_to(const chooser *c, uint32_t agent, mf_vec2d place)
{
    return mf_length(
        mf_delta(c->crowd.extent, mf_load_vec2d(c->crowd.bodies.position, agent), place));
}

static double route_length(chooser *c, mf_traveler *t, uint32_t agent, mf_vec2d goal)
{
    mf_vec2d from = mf_load_vec2d(c->crowd.bodies.position, agent);
    if (!t || mf_is_clear(&t->body, from, goal))
        return distance_to(c, agent, goal);
    mf_path path = {0};
    c->failed |= !mf_find_path(t, from, goal, mf_clearance_of(t), &path);
    double length = 0;
    for (uint32_t i = 1; i < path.count; i++)
        length += mf_length(mf_sub(path.points[i], path.points[i - 1]));
    return length;
}

/* Returns the exit with the least time among some, and takes it out of that set. */
static mf_exit_id take_likeliest(const double *times, uint64_t *exits)
{
    mf_exit_id best = MF_MAX_EXITS;
    MF_EACH_EXIT (e, *exits)
        best = best == MF_MAX_EXITS || times[e] < times[best] ? e : best;
    *exits &= ~((uint64_t)1 << best % MF_MAX_EXITS);
    return best % MF_MAX_EXITS;
}

/* This is branch and bound. No exit is quicker than by a straight line, so most need no search. */
static void choose(chooser *c, uint32_t agent, uint64_t exits, bool has_one)
{
    const mf_crowd_view *crowd = &c->crowd;
    const mf_world *world = c->world;
    mf_count_queues(world, crowd);
    double best = has_one ? mf_time_to_beat(world, crowd, agent, exits) : HUGE_VAL;
    bool can_keep = best < HUGE_VAL;
    uint64_t untried = exits & ~(can_keep ? (uint64_t)1 << (crowd->paths.exit[agent] - 1) : 0);
    double bounds[MF_MAX_EXITS] = {0};
    MF_EACH_EXIT (e, untried) {
        mf_vec2d nearest = mf_nearest_in_exit(crowd, agent, mf_place_at(world, MF_EXITS, e));
        bounds[e] = mf_time_to_leave(world, crowd, agent, e, distance_to(c, agent, nearest));
    }

    mf_traveler traveler = {0};
    mf_traveler *t = mf_has_obstacles(world->obstacles) ? &traveler : NULL;
    mf_exit_choice found = {0};
    mf_vec2d goal;
    double length = 0;
    while (untried && !c->failed) {
        mf_exit_id e = take_likeliest(bounds, &untried);
        if (bounds[e] >= best)
            break;
        c->failed = t && !t->mesh &&
                    !mf_prepare_traveler(&world->planner->router, world,
                                         mf_level_size(world, world->planner->level_size),
                                         mf_body_filter(crowd, agent), t);
        if (c->failed ||
            !mf_find_exit_goal(crowd, agent, t, mf_place_at(world, MF_EXITS, e), &goal))
            continue;
        bool has_rival = untried || best < HUGE_VAL;
        double way = route_length(c, has_rival ? t : NULL, agent, goal);
        double time = mf_time_to_leave(world, crowd, agent, e, way);
        if (time < best) {
            best = time;
            length = way;
            found = (mf_exit_choice){agent, e + 1, mf_to_float(goal)};
        }
    }
    c->work -= traveler.work;

    if (found.exit) {
        mf_change_queue(world, crowd, agent, found.exit - 1, length);
        propose(c, agent, found.exit, mf_to_double(found.goal));
    } else if (can_keep) {
        if (mf_improve_exit_goal(world, crowd, agent, &goal))
            propose(c, agent, crowd->paths.exit[agent], goal);
    } else if (!has_one) { /* It can reach none, and goes as near to one as it can. */
        mf_exit_id e = take_likeliest(bounds, &exits);
        propose(c, agent, e + 1, mf_nearest_in_exit(crowd, agent, mf_place_at(world, MF_EXITS, e)));
    }
}

/* Returns the exits that an agent should choose from. It leaves its own if there are none. */
static uint64_t exits_for(const chooser *c, uint32_t agent)
{
    return mf_has_flag(&c->crowd, agent, MF_HAS_REQUEST | MF_OWN_GOAL)
               ? 0
               : mf_usual_exits(c->world, mf_group_at(c->world, agent));
}

static bool is_led_by_flight(const chooser *c, uint32_t agent)
{
    const uint32_t *members = c->world->crowd->agents.member;
    return members && members[agent] && mf_is_frightened(&c->crowd, agent);
}

/* Whether an agent's exit is still open to it, and has not moved away from its goal. */
static bool has_good_exit(const chooser *c, uint32_t agent, uint64_t exits, bool has_turn)
{
    const mf_crowd_view *crowd = &c->crowd;
    uint32_t exit = crowd->paths.exit[agent];
    return exit && exits >> (exit - 1) & 1 && mf_has_flag(crowd, agent, MF_HAS_GOAL) &&
           (!has_turn || mf_is_in_exit(crowd, agent, mf_place_at(c->world, MF_EXITS, exit - 1),
                                       mf_load_vec2d(crowd->paths.goal, agent)));
}

static mf_status choose_exits(mf_world *world, mf_error *error)
{
    chooser c = {world, mf_view_of(world), .work = mf_route_budget(world)};
    uint32_t count = world->crowd->count;
    bool is_round = world->tick % ticks_per_round(world) == 0;
    uint64_t round = world->tick / ticks_per_round(world);
    world->places->choices.count = 0;
    world->places->has_queues = false;
    if (is_round)
        mf_count_queues(world, &c.crowd);
    uint32_t agent = mf_random_below(mf_mix(world->tick, 2), count);
    for (uint32_t n = 0; n < count && !c.failed; n++, agent = agent + 1 < count ? agent + 1 : 0) {
        uint64_t exits = exits_for(&c, agent);
        bool has_turn = is_round && (c.crowd.bodies.id[agent] + round) % ROUNDS == 0;
        bool has_one = has_good_exit(&c, agent, exits, has_turn);
        if ((has_one && !has_turn) || is_led_by_flight(&c, agent))
            continue;
        if (exits && c.work > 0)
            choose(&c, agent, exits, has_one);
        else if (!has_one && c.crowd.paths.exit[agent])
            propose(&c, agent, 0, (mf_vec2d){0, 0});
    }
    return c.failed ? MF_FAIL_MEMORY(error) : MF_OK;
}

static void commit_choices(mf_world *world)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = 0; i < world->places->choices.count; i++) {
        const mf_exit_choice *choice = &world->places->choices.at[i];
        uint32_t agent = choice->agent;
        if (choice->exit && choice->exit != crowd.paths.exit[agent])
            mf_assign_goal(&crowd, agent, NULL, 0);
        crowd.paths.exit[agent] = choice->exit;
        if (choice->exit)
            mf_assign_goal(&crowd, agent, &choice->goal,
                           MF_EXIT_GOAL_SHARE * (float)mf_radius_of(&crowd, agent));
    }
    if ((world->tick - 1) % ticks_per_round(world) == 0)
        mf_learn_from_queues(world, (float)ticks_per_round(world) / world->def.tick_rate);
}

const mf_stage mf_exit_choice_stage = {"choose_exits", mf_has_exits, .serial = commit_choices,
                                       .prepare = choose_exits};
