/* How a squad carries out its orders. It is a virtual structure (Lewis and Tan, 1997): the slots
 * lie round an anchor that follows the route and waits for the members, so no member leads. */
#include "emotion/emotion.h"
#include "roles/slots.h"
#include "roles/squads.h"

/* The anchor keeps its full speed while no member lags by more than the first number of spacings,
 * and is down to the least pace at the second. */
#define EASY_LAG 0.5
#define WORST_LAG 3.0
#define LEAST_PACE 0.2

/* A member that has come no nearer for this long is not waited for. At the end, the squad waits
 * this long for its ranks to form. */
#define PATIENCE_SECONDS 3.0F

/* For a turn with a smaller cosine, the squad does not wheel, but deals its slots again. */
#define WHEELING_COSINE 0.8
#define WHEELING_PACE 0.3 /* the share of the squad's speed that its farthest slot swings at */

/* For a move of up to so many spacings, it keeps facing the way that it does. */
#define STEP_SPACINGS 4.0

/* A new order leaves the anchor as it is, if the members are within so many spacings of it. */
#define KEEPING_SPACINGS 2.0

#define DEALING_TICKS 30U /* after a loss, the slots are dealt again within so many */
#define CHECKING_TICKS 16U

/* A way is kept while the destination moves by less than this share of the distance to it. */
#define DRIFT 0.1

/* What the members are like in this tick. The last few values leave out those who are away. */
typedef struct survey {
    uint32_t count, shaken, routed, unslotted, leaving;
    uint32_t first; /* the index of the first member's agent */
    uint32_t present, fighting, retreating;
    mf_vec2d middle, heading;
    double speed, lag;
    double least_lag; /* of the member who is nearest to its slot */
} survey;

static bool is_away(const mf_crowd_view *crowd, const mf_role_state *member)
{
    return member->task || member->is_driven || member->flight.escape.phase != MF_NOT_AFRAID ||
           mf_speed_of(crowd, member->agent) == 0 || mf_heads_for_exit(crowd, member->agent) ||
           mf_has_flag(crowd, member->agent, MF_OWN_GOAL) || mf_is_running(crowd, member->agent);
}

static void survey_present(const mf_role_context *context, const mf_role_state *member, survey *s)
{
    const mf_crowd_view *crowd = context->crowd;
    uint32_t agent = member->agent;
    s->present++;
    s->fighting += member->fights;
    s->retreating += member->breaks_off;
    s->speed = mf_dmin(s->speed, mf_full_speed(context, agent));
    s->least_lag = mf_dmin(s->least_lag, (double)member->lag);
    if (member->state == MF_STATE_FORMING && !mf_has_flag(crowd, agent, MF_UNREACHABLE) &&
        crowd->paths.stuck_time[agent] < PATIENCE_SECONDS)
        s->lag = mf_dmax(s->lag, (double)member->lag);
}

static survey survey_members(const mf_role_context *context, mf_squad *squad)
{
    const mf_crowd_view *crowd = context->crowd;
    const mf_role_set *set = context->world->roles;
    mf_emotion_view emotions = mf_emotion_view_of(context->world);
    survey s = {
        .first = mf_member_at(set, squad->first)->agent, .speed = HUGE_VAL, .least_lag = HUGE_VAL};
    mf_vec2d sums[2] = {{0, 0}, {0, 0}}; /* of the offsets of all, and of those present */
    squad->body_radius = squad->spacing = 0;
    MF_EACH_IN_SQUAD (member, set, squad) {
        uint32_t agent = member->agent;
        mf_morale morale = mf_morale_of(&emotions, agent);
        mf_vec2d offset = mf_delta_from(context, s.first, mf_position_of(context, agent));
        s.count++;
        s.shaken += morale != MF_STEADY;
        s.routed += morale == MF_ROUTED;
        s.leaving += mf_heads_for_exit(crowd, agent);
        s.unslotted += member->has_slot == 0;
        s.heading = mf_add(s.heading, mf_load_vec2d(crowd->bodies.heading, agent));
        sums[0] = mf_add(sums[0], offset);
        squad->spacing =
            mf_max(squad->spacing, (float)mf_spacing_for(context, &squad->formation, agent));
        if ((float)mf_radius_of(crowd, agent) > squad->body_radius) {
            squad->body_radius = (float)mf_radius_of(crowd, agent);
            squad->layer = mf_body_of(crowd, agent)->layer;
        }
        if (!is_away(crowd, member)) {
            sums[1] = mf_add(sums[1], offset);
            survey_present(context, member, &s);
        }
    }
    s.middle = mf_mul_add(mf_position_of(context, s.first), sums[s.present > 0],
                          1.0 / (s.present > 0 ? s.present : s.count));
    return s;
}

/* Morale falls at once, and recovers only when clearly fewer are shaken. */
static void update_morale(const mf_role_context *context, mf_squad *squad, const survey *s)
{
    mf_morale morale = MF_STEADY;
    if (s->shaken * (squad->morale == MF_STEADY ? 3 : 6) >= s->count)
        morale = MF_WAVERING;
    if (s->routed * (squad->morale == MF_ROUTED ? 4 : 2) >= s->count)
        morale = MF_ROUTED;
    static const mf_event_type events[] = {MF_EVENT_RALLIED, MF_EVENT_WAVERED, MF_EVENT_ROUTED};
    if (morale != squad->morale)
        mf_emit_event(context->world, events[morale], s->first,
                      (uint32_t)(squad - context->world->roles->squads.at));
    squad->is_placed &= squad->morale != MF_ROUTED;
    squad->morale = morale;
}

static mf_task_def order_of(const mf_role_context *context, const mf_squad *squad, uint32_t first)
{
    const mf_group *group = mf_group_at(context->world, first);
    if (squad->task)
        return *mf_task_at(context->world->roles, squad->task);
    if (MF_HAS(group->roles, TASK))
        return *(const mf_task_def *)group->roles->data[MF_OWNER_TASK];
    mf_task_def order;
    mf_task_def_init(&order, sizeof order);
    order.kind = group->body.has_goal ? MF_TASK_ARRIVE : MF_TASK_STAND;
    memcpy(order.position, group->def.goal, sizeof order.position);
    return order;
}

static mf_query_filter filter_of(const mf_world *world, const mf_squad *squad)
{
    return (mf_query_filter){world->obstacles, (double)squad->body_radius, .layer = squad->layer};
}

/* The anchor starts in the middle of the members, or at the nearest if it cannot go there. */
static void place_anchor(const mf_role_context *context, mf_squad *squad, const survey *s)
{
    uint32_t nearest = s->first;
    MF_EACH_IN_SQUAD (member, context->world->roles, squad)
        if (mf_length(mf_delta_from(context, member->agent, s->middle)) <
            mf_length(mf_delta_from(context, nearest, s->middle)))
            nearest = member->agent;
    mf_query_filter filter = filter_of(context->world, squad);
    mf_vec2d there = mf_position_of(context, nearest);
    squad->anchor = mf_wrap_or_clamp(context->crowd->extent,
                                     mf_is_clear(&filter, there, s->middle) ? s->middle : there);
    if (mf_is_zero(mf_to_double(squad->forward)))
        squad->forward = mf_to_float(mf_normalize_or(s->heading, (mf_vec2d){1, 0}));
    squad->way = (mf_way){0};
    squad->wants_way = false;
}

/* Returns where the anchor should go. It stops short of an agent. */
static mf_vec2d destination_of(const mf_role_context *context, mf_squad *squad, const survey *s)
{
    const mf_task_def *order = &squad->order;
    mf_vec2d anchor = mf_to_double(squad->anchor);
    if (mf_has_points(order))
        return squad->progress.pause > 0
                   ? anchor
                   : mf_current_point(context->crowd->extent, anchor, order, &squad->progress);
    if (order->kind == MF_TASK_STAND || order->kind == MF_TASK_ATTACK)
        return mf_to_double(squad->progress.post);
    if (mf_is_set(order->position[0]))
        return mf_vec2d_of(order->position[0], order->position[1]);
    uint32_t target =
        order->agent != MF_NO_AGENT
            ? mf_index_of(context, order->agent)
            : mf_nearest(context, s->first,
                         &(mf_search){order->groups, (double)order->range, .must_reach = true});
    if (target == MF_NOBODY ||
        mf_length(mf_delta_from(context, target, anchor)) < (double)(order->radius + squad->extent))
        return anchor;
    return mf_position_of(context, target);
}

static void update_way(const mf_role_context *context, mf_squad *squad, mf_vec2d destination,
                       bool is_new)
{
    mf_extent extent = context->crowd->extent;
    mf_way *way = &squad->way;
    mf_vec2d anchor = mf_to_double(squad->anchor);
    mf_query_filter filter = filter_of(context->world, squad);
    double distance = mf_length(mf_delta(extent, anchor, destination));
    double drift = mf_length(mf_delta(extent, mf_to_double(squad->destination), destination));
    bool is_check = context->crowd->tick % CHECKING_TICKS == 0;
    bool is_used_up = way->count == 0 && (!way->is_whole || (is_check && distance > 0));
    if (squad->wants_way || !(is_new || is_used_up || drift > DRIFT * distance ||
                              (is_check && way->count > 0 &&
                               !mf_is_clear(&filter, anchor, mf_to_double(way->points[0])))))
        return;
    squad->has_arrived &= drift == 0;
    squad->destination = mf_wrap_or_clamp(extent, destination);
    if (mf_is_clear(&filter, anchor, destination))
        *way = (mf_way){{squad->destination}, distance > 0, true};
    else
        squad->wants_way = true;
}

static void face(mf_squad *squad, mf_vec2d direction, double most_turn)
{
    mf_vec2d forward = mf_to_double(squad->forward);
    bool wheels = mf_dot(forward, direction) >= WHEELING_COSINE;
    double side = mf_cross(forward, direction);
    if (wheels && fabs(side) > most_turn)
        direction = mf_normalize_or(
            mf_mul_add(forward, mf_perp(forward), side < 0 ? -most_turn : most_turn), forward);
    squad->redeals |= !wheels;
    squad->forward = mf_to_float(direction);
}

/* A squad that wavers does not advance, unless it retreats or is to go without fighting. */
static void move_anchor(const mf_role_context *context, mf_squad *squad, const survey *s)
{
    mf_extent extent = context->crowd->extent;
    double seconds = context->crowd->seconds;
    mf_way *way = &squad->way;
    mf_vec2d anchor = mf_to_double(squad->anchor);
    double full = s->present > 0 ? s->speed * (double)squad->order.pace : 0;
    double lag = (s->lag / (double)squad->spacing - EASY_LAG) / (WORST_LAG - EASY_LAG);
    bool halts = s->fighting > 0 || s->least_lag > WORST_LAG * (double)squad->spacing ||
                 (squad->morale != MF_STEADY && squad->order.stance != MF_STANCE_PASSIVE &&
                  s->retreating == 0);
    double speed = halts ? 0 : full * mf_dclamp(1 - lag, LEAST_PACE, 1);
    mf_vec2d leg =
        way->count > 0 ? mf_delta(extent, anchor, mf_to_double(way->points[0])) : (mf_vec2d){0, 0};
    double left = mf_length(mf_delta(extent, anchor, mf_to_double(squad->destination)));
    double most_turn =
        WHEELING_PACE * full * seconds / (double)mf_max(squad->extent, squad->spacing);
    if (mf_is_set(squad->order.facing) &&
        (squad->keeps_facing || left <= (double)squad->extent / 2))
        face(squad, mf_to_double(mf_direction(squad->order.facing)), most_turn);
    else if (!squad->keeps_facing && mf_length(leg) > (double)squad->spacing)
        face(squad, mf_normalize_or(leg, leg), most_turn);

    mf_vec2d step = mf_clamp_length(leg, speed * seconds);
    squad->velocity = mf_to_float(mf_scale(step, 1 / seconds));
    squad->anchor = mf_wrap_or_clamp(extent, mf_add(anchor, step));
    if (way->count > 0 && mf_length(leg) <= speed * seconds) {
        squad->anchor = way->points[0];
        memmove(way->points, way->points + 1, --way->count * sizeof *way->points);
    }
}

static void deal_slots(const mf_role_context *context, mf_squad *squad, const survey *s)
{
    mf_assignment d;
    d.count = 0;
    mf_vec2d forward = mf_to_double(squad->forward);
    mf_vec2d middle = {0, 0};
    MF_EACH_IN_SQUAD (member, context->world->roles, squad) {
        member->has_slot = 1;
        if (d.count == MF_MAX_SLOTS)
            continue;
        mf_vec2d delta = mf_scale(mf_delta_from(context, member->agent, s->middle), -1);
        d.at[d.count] = (mf_vec2d){mf_dot(delta, forward), mf_cross(forward, delta)};
        d.members[d.count++] = member;
    }
    for (uint32_t n = 0; n < d.count; n++) {
        d.slots[n] = mf_leaderless_slot(&squad->formation, (double)squad->spacing, n, d.count);
        middle = mf_mul_add(middle, d.slots[n], 1.0 / d.count);
    }
    squad->extent = 0;
    for (uint32_t n = 0; n < d.count; n++) {
        d.slots[n] = mf_sub(d.slots[n], middle);
        squad->extent = mf_max(squad->extent, (float)mf_length(d.slots[n]));
    }
    mf_assign_slots(&d, (double)squad->spacing, true);
    for (uint32_t n = 0; n < d.count; n++) {
        d.members[n]->offset = mf_to_float(d.slots[n]);
        d.members[n]->blocked_time = 0;
    }
    squad->slots = s->count;
    squad->redeals = false;
}

static void report_arrival(const mf_role_context *context, const mf_squad *squad, bool is_there)
{
    MF_EACH_IN_SQUAD (member, context->world->roles, squad) {
        if (is_away(context->crowd, member))
            continue;
        bool arrives = is_there && !(mf_has_flag(context->crowd, member->agent, MF_UNREACHABLE) &&
                                     (double)member->lag > WORST_LAG * (double)squad->spacing);
        if (arrives)
            mf_feel_arrival(context->world, member->agent);
        mf_emit_event(context->world, arrives ? MF_EVENT_ARRIVED : MF_EVENT_UNREACHABLE,
                      member->agent, MF_NO_AGENT);
    }
}

/* Goes on from point to point, and notes the arrival at the end. */
static void update_progress(const mf_role_context *context, mf_squad *squad, const survey *s)
{
    const mf_task_def *order = &squad->order;
    mf_progress *progress = &squad->progress;
    float seconds = (float)context->crowd->seconds;
    bool is_at_end = squad->way.count == 0 && squad->way.is_whole && !squad->wants_way;
    bool is_there = mf_length(mf_delta(context->crowd->extent, mf_to_double(squad->anchor),
                                       mf_to_double(squad->destination))) <=
                    (double)(order->radius + squad->body_radius);
    squad->waited = is_at_end ? mf_min(squad->waited + seconds, 1e6F) : 0;
    if (mf_has_points(order) && progress->pause > 0) {
        progress->pause -= seconds;
        return;
    }
    if (mf_has_points(order) && progress->point < order->point_count &&
        progress->point != progress->last) {
        if (!is_at_end)
            return;
        mf_emit_event(context->world, is_there ? MF_EVENT_VISITED : MF_EVENT_UNREACHABLE, s->first,
                      progress->point);
        (void)mf_pass_point(order, progress);
        return;
    }
    bool is_formed = s->lag <= EASY_LAG * (double)squad->spacing && squad->waited > 2 * seconds;
    if (squad->has_arrived || s->present == 0 || s->fighting > 0 ||
        !(is_formed || squad->waited > PATIENCE_SECONDS))
        return;
    squad->has_arrived = true;
    if (order->kind == MF_TASK_ARRIVE || order->kind == MF_TASK_PATH)
        report_arrival(context, squad, is_there);
}

static bool is_done(const mf_role_context *context, const mf_squad *squad)
{
    const mf_task_def *order = mf_task_at(context->world->roles, squad->task);
    if (order->kind == MF_TASK_STAND)
        return squad->is_placed && squad->waited >= order->pause;
    return mf_has_lost_target(context, order) ||
           (squad->has_arrived && (order->kind == MF_TASK_ARRIVE || order->kind == MF_TASK_PATH));
}

/* A host may give an order in every tick, and the squad must not lose its way each time. */
static bool is_near_anchor(const mf_role_context *context, const mf_squad *squad, const survey *s)
{
    return squad->slots > 0 &&
           mf_length(mf_delta(context->crowd->extent, s->middle, mf_to_double(squad->anchor))) <
               KEEPING_SPACINGS * (double)squad->spacing;
}

static void update_squad(const mf_role_context *context, mf_squad *squad)
{
    const mf_role_set *set = context->world->roles;
    if (squad->task && set->tasks[squad->task - 1].next && is_done(context, squad)) {
        squad->task = mf_pop_task(context->world, squad->task);
        squad->progress = MF_NO_PROGRESS;
        squad->is_placed = squad->has_arrived = squad->has_post = false;
    }
    survey s = survey_members(context, squad);
    update_morale(context, squad, &s);
    squad->order = order_of(context, squad, s.first);
    squad->velocity = (mf_vec2){0, 0};
    bool is_scattered = mf_is_loose(&squad->order) || squad->morale == MF_ROUTED ||
                        (!squad->task && s.leaving == s.count) ||
                        (squad->order.kind == MF_TASK_ATTACK && s.fighting > 0);
    bool is_new = !squad->is_placed;
    bool is_refilled = s.unslotted > 0 && s.unslotted >= squad->slots;
    if (is_scattered || is_refilled || (is_new && !is_near_anchor(context, squad, &s)))
        place_anchor(context, squad, &s);
    if (is_refilled || ((is_new || is_scattered) && !squad->has_post))
        squad->progress.post = squad->anchor;
    squad->has_post = squad->order.kind == MF_TASK_STAND && (squad->task || squad->order.hold);

    squad->is_placed = !is_scattered;
    if (is_scattered)
        return;

    mf_vec2d destination = destination_of(context, squad, &s);
    if (is_new) {
        double distance =
            mf_length(mf_delta(context->crowd->extent, mf_to_double(squad->anchor), destination));
        squad->keeps_facing =
            distance <= STEP_SPACINGS * (double)squad->spacing && !mf_has_points(&squad->order) &&
            (squad->order.kind == MF_TASK_STAND || mf_is_set(squad->order.position[0]));
        squad->waited = 0;
    }
    update_way(context, squad, destination, is_new);
    move_anchor(context, squad, &s);
    update_progress(context, squad, &s);
    uint32_t turn = (uint32_t)context->crowd->tick + (uint32_t)(squad - set->squads.at);
    if (is_new || squad->redeals || s.unslotted > 0 ||
        (s.count != squad->slots && turn % DEALING_TICKS == 0))
        deal_slots(context, squad, &s);
}

void mf_update_squads(const mf_role_context *context)
{
    const mf_role_set *set = context->world->roles;
    for (uint32_t s = 0; s < set->squads.count; s++) {
        mf_squad *squad = &set->squads.at[s];
        if (squad->first == MF_NO_MEMBER)
            continue;
        update_squad(context, squad);
        mf_query_filter filter = filter_of(context->world, squad);
        squad->is_near_wall =
            mf_nearest_edge(&filter, mf_to_double(squad->anchor), (double)squad->extent, NULL);
    }
}

static bool plan_way(const mf_world *world, mf_squad *squad)
{
    mf_planner *planner = world->planner;
    uint32_t level_size = mf_level_size(world, planner->level_size);
    mf_traveler t;
    mf_vec2d from = mf_to_double(squad->anchor);
    mf_vec2d end;
    mf_path path;
    if (!mf_prepare_traveler(&planner->router, world, level_size, filter_of(world, squad), &t))
        return false;

    /* An obstacle may have come where the anchor is. */
    (void)mf_nearest_place(&t, MF_ANY_COMPONENT, from, &from);
    if (!mf_choose_end(&t, level_size, from, mf_to_double(squad->destination), 0, &end) ||
        !mf_find_path(&t, from, end, mf_clearance_of(&t), &path))
        return false;
    squad->planned = (mf_way){.count = mf_min_u32(path.count, MF_WAY_POINTS),
                              .is_whole = path.count <= MF_WAY_POINTS};
    for (uint32_t i = 0; i < squad->planned.count; i++)
        squad->planned.points[i] = mf_wrap_or_clamp(mf_extent_of(world), path.points[i]);
    return true;
}

static mf_status plan_ways(mf_world *world, mf_error *error)
{
    for (uint32_t s = 0; s < world->roles->squads.count; s++)
        if (world->roles->squads.at[s].wants_way && !plan_way(world, &world->roles->squads.at[s]))
            return MF_FAIL_MEMORY(error);
    return MF_OK;
}

static void commit_ways(mf_world *world)
{
    for (uint32_t s = 0; s < world->roles->squads.count; s++) {
        mf_squad *squad = &world->roles->squads.at[s];
        if (!squad->wants_way)
            continue;
        squad->way = squad->planned;
        squad->anchor = squad->way.points[0];
        memmove(squad->way.points, squad->way.points + 1, --squad->way.count * sizeof(mf_vec2));
        squad->wants_way = false;
    }
}

static bool has_squads(const mf_world *world)
{
    return world->roles->squads.count > 0 && world->crowd->features & MF_FEATURE_PATHS;
}

const mf_stage mf_march_stage = {"plan_marches", has_squads, .serial = commit_ways,
                                 .prepare = plan_ways};
