/* Flight: where a frightened agent goes. It runs straight from the danger while it can, and takes a
 * route where an obstacle is in the way or it has a refuge. After that it keeps away until it is
 * calm. escapes.c finds the routes. */
#include "roles/flight.h"
#include "emotion/emotion.h"

/* An agent looks round for foes and obstacles every so many ticks. */
#define LOOKING_TICKS 4U
#define SEARCH_SECONDS 0.5F /* at least, from one search to the next */

/* It searches again once the danger has moved by this share of its distance. */
#define DANGER_DRIFT 0.3

#define MAX_SIGHTINGS 12U /* of foes, that are tested against obstacles */

typedef struct danger {
    mf_vec2d place;
    float radius;  /* of a zone, or 0; below 0 if it has no place */
    bool is_fresh; /* the agent's reaction to it still lasts */
} danger;

static bool is_looking(const mf_crowd_view *crowd, uint32_t agent)
{
    return (crowd->tick + crowd->bodies.id[agent]) % LOOKING_TICKS == 0;
}

/* A blast, a zone and a threat are dangers in themselves. Any other fear is put down to foes. */
static bool blames_foes(const mf_world *world, uint32_t agent)
{
    const mf_moods *moods = &world->crowd->agents.moods;
    if (!mf_is_dynamic(world) || !mf_group_at(world, agent)->has_foes ||
        moods->state[agent] & MF_MOOD_ZONE)
        return false;
    mf_cause cause = mf_cause_in(moods->state[agent]);
    if (!(moods->state[agent] & MF_MOOD_PLACED))
        return true;
    return world->groups->has_hostility && cause != MF_CAUSE_ZONE && cause != MF_CAUSE_THREAT &&
           (cause != MF_CAUSE_STIMULUS || moods->cause_agent[agent] != MF_NO_AGENT);
}

static bool is_way_blocked(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d direction)
{
    mf_query_filter filter = mf_body_filter(crowd, agent);
    double ahead =
        (double)mf_max(mf_steering_of(crowd, agent)->view_radius, mf_speed_of(crowd, agent) / 2);
    mf_hit hit;
    return mf_has_obstacles(crowd->obstacles) &&
           mf_sweep(&filter, mf_load_vec2d(crowd->bodies.position, agent),
                    mf_scale(direction, ahead), &hit) &&
           (hit.obstacle != MF_WORLD_BORDER ||
            mf_nearest_edge(&filter, mf_load_vec2d(crowd->bodies.position, agent), filter.radius,
                            NULL));
}

const mf_refuge_def *mf_refuge_of(const mf_world *world, const mf_group *group)
{
    static const mf_refuge_def exits = {
        sizeof exits, {MF_UNSET, MF_UNSET}, MF_NO_AGENT, .exits = true};
    if (group->has_refuge)
        return group->roles->data[MF_OWNER_REFUGE];
    return mf_refuge_exits(world, group) ? &exits : NULL;
}

bool mf_needs_help_to_flee(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent)
{
    if (!(crowd->bodies.archetype[agent] & MF_IS_FLEEING))
        return false;
    bool would_go_back = mf_group_at(world, agent)->roles || mf_body_of(crowd, agent)->has_goal ||
                         (crowd->motions.flags && mf_has_flag(crowd, agent, MF_HAS_GOAL));
    return (mf_is_dynamic(world) && would_go_back) || blames_foes(world, agent) ||
           mf_refuge_exits(world, mf_group_at(world, agent)) ||
           (is_looking(crowd, agent) &&
            is_way_blocked(crowd, agent, mf_load_vec2d(crowd->fleeing.direction, agent)));
}

typedef struct lookout {
    const mf_role_context *context;
    uint32_t agent, sightings;
    double nearest;
    mf_vec2d toward; /* the sum of the directions to the foes, the nearer the stronger */
} lookout;

static void look_at_span(void *user, mf_range span)
{
    lookout *l = user;
    const mf_crowd_view *crowd = l->context->crowd;
    mf_group_id own = mf_group_of(crowd, l->agent);
    double view = (double)mf_steering_of(crowd, l->agent)->view_radius;
    for (uint32_t other = span.begin; other < span.end; other++) {
        mf_group_id group = mf_group_of(crowd, other);
        if (!mf_is_hostile(crowd->group_table, own, group) &&
            !mf_fears(crowd->group_table, own, group))
            continue;
        mf_vec2d delta = mf_delta_from(l->context, l->agent, mf_position_of(l->context, other));
        double squared = mf_dot(delta, delta);
        if (squared >= view * view || squared < 1e-12 ||
            (l->sightings < MAX_SIGHTINGS && mf_is_hidden(crowd, l->agent, delta)))
            continue;
        l->sightings++;
        l->nearest = mf_dmin(l->nearest, sqrt(squared));
        l->toward = mf_mul_add(l->toward, delta, 1 / squared);
    }
}

/* A frightened agent looks all round. It remembers where it saw foes, as the place of its cause. */
static void look_for_foes(const mf_role_context *context, uint32_t agent)
{
    const mf_crowd_view *crowd = context->crowd;
    const mf_moods *moods = &context->world->crowd->agents.moods;
    double view = (double)mf_steering_of(crowd, agent)->view_radius;
    mf_vec2d here = mf_position_of(context, agent);
    lookout l = {context, agent, .nearest = view};
    mf_grid_visit(crowd->grid, (mf_area){here, {view, view}}, look_at_span, &l);
    if (l.sightings == 0)
        return;
    mf_vec2d direction = mf_normalize_or(l.toward, mf_load_vec2d(crowd->bodies.heading, agent));
    mf_store_vec2(moods->cause, agent,
                  mf_wrap_or_clamp(crowd->extent, mf_mul_add(here, direction, l.nearest)));
    moods->state[agent] |= MF_MOOD_PLACED;
    moods->noticed[agent] = (uint32_t)crowd->tick;
}

static danger danger_of(const mf_role_context *context, uint32_t agent)
{
    const mf_world *world = context->world;
    const mf_moods *moods = &world->crowd->agents.moods;
    danger found = {mf_position_of(context, agent), -1, mf_is_running(context->crowd, agent)};
    bool is_by_zone = !mf_is_dynamic(world) || moods->state[agent] & MF_MOOD_ZONE;
    if (!is_by_zone) {
        if (blames_foes(world, agent) &&
            (is_looking(context->crowd, agent) || !(moods->state[agent] & MF_MOOD_PLACED)))
            look_for_foes(context, agent);
        double since = ((uint32_t)world->tick - moods->noticed[agent]) * context->crowd->seconds;
        found.is_fresh = since <= (double)mf_steering_of(context->crowd, agent)->persistence;
        if (moods->state[agent] & MF_MOOD_PLACED)
            found = (danger){mf_load_vec2d(moods->cause, agent), 0, found.is_fresh};
    }
    const mf_open_zone *zones = world->emotion->open_zones;
    for (uint32_t z = 0; z < world->emotion->open_zone_count; z++) {
        const mf_open_zone *zone = &zones[z];
        mf_vec2d center = mf_to_double(zone->center);
        mf_vec2d delta = mf_delta_from(context, agent, center);
        bool is_inside = mf_dot(delta, delta) < (double)zone->radius_squared;
        if (is_by_zone ? zone->excites && is_inside
                       : found.radius >= 0 && mf_is_zero(mf_sub(center, found.place)))
            found = (danger){center, sqrtf(zone->radius_squared), found.is_fresh || is_inside};
    }
    return found;
}

static void ask_for_escape(mf_flight *flight, danger d)
{
    if (flight->clock > 0)
        return;
    flight->searches = MF_FULL_SEARCH;
    flight->danger = mf_to_float(d.place);
    flight->danger_radius = d.radius;
    flight->clock = SEARCH_SECONDS;
}

static bool has_destination(const mf_flight *flight)
{
    return flight->escape.phase >= MF_TO_HAVEN && flight->escape.phase <= MF_TO_REFUGE;
}

static bool has_reached_haven(const mf_role_context *context, const mf_role_state *member, danger d)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_vec2d place = mf_to_double(member->flight.escape.place);
    double radius = mf_radius_of(crowd, member->agent);
    double near = mf_dmax(3 * radius, 2 * mf_full_speed(context, member->agent) * crowd->seconds);
    if (mf_has_flag(crowd, member->agent, MF_CROWDED))
        near += (double)mf_steering_of(crowd, member->agent)->view_radius / 2;
    return mf_is_stuck_short_of(context, member->agent, place) ||
           (mf_length(mf_delta_from(context, member->agent, place)) < near &&
            mf_length(mf_delta_from(context, member->agent, d.place)) > (double)d.radius + radius);
}

/* Decides whether an agent needs another escape, or has no more use for the one that it has. */
static void review_escape(const mf_role_context *context, const mf_refuge_def *refuge,
                          mf_role_state *member, danger d, mf_vec2d away)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_flight *flight = &member->flight;
    bool is_new = flight->escape.phase == MF_NOT_AFRAID;
    double distance = mf_length(mf_delta_from(context, member->agent, d.place));
    double drift = mf_length(mf_delta(crowd->extent, mf_to_double(flight->danger), d.place));
    bool has_moved =
        d.radius >= 0 && (flight->danger_radius < 0 || drift > DANGER_DRIFT * distance);
    mf_flight_phase phase = flight->escape.phase;
    if (phase < MF_WARY)
        flight->farthest = mf_max(has_moved ? 0 : flight->farthest, (float)distance);
    if (phase == MF_TO_REFUGE) {
        if (!refuge || has_moved || refuge->agent != MF_NO_AGENT ||
            mf_has_flag(crowd, member->agent, MF_UNREACHABLE)) {
            ask_for_escape(flight, d);
        } else if (refuge->exits && flight->clock == 0 && flight->searches == MF_NO_SEARCH) {
            flight->searches = MF_EXIT_REVIEW;
            flight->clock = MF_REVIEW_SECONDS;
        }
        return;
    }
    bool has_reached = has_destination(flight) && has_reached_haven(context, member, d);
    if (has_reached && phase == MF_TO_VIA &&
        mf_uses_exits(context->world, mf_group_at(context->world, member->agent))) {
        ask_for_escape(flight, d); /* It runs on until it knows the next leg. */
        return;
    }
    if (has_reached || (d.is_fresh && !has_destination(flight)))
        flight->escape.phase = MF_RUNS;
    if (has_reached && phase == MF_TO_VIA)
        flight->clock = 0;
    bool is_blocked = flight->escape.phase == MF_RUNS && d.is_fresh && d.radius >= 0 &&
                      (is_new || is_looking(crowd, member->agent)) &&
                      is_way_blocked(crowd, member->agent, away);
    if (is_blocked || (refuge && phase != MF_TO_VIA) || (has_reached && phase == MF_TO_VIA) ||
        (has_destination(flight) && has_moved))
        ask_for_escape(flight, d);
}

static bool run_as_before(const mf_crowd_view *crowd, mf_role_state *member)
{
    if (!mf_is_running(crowd, member->agent))
        return false;
    bool charges = mf_steering_of(crowd, member->agent)->reaction == MF_REACTION_CHARGE;
    member->state = charges ? MF_STATE_CHARGE : MF_STATE_FLEE;
    if (member->slot != MF_NO_INDEX)
        member->state = MF_STATE_SCATTERED;
    return true;
}

static void cower(const mf_role_context *context, mf_role_state *member)
{
    context->crowd->fleeing.seconds_left[member->agent] = 0;
    member->request = mf_request_stand(context, member->agent);
    member->state = member->slot != MF_NO_INDEX ? MF_STATE_SCATTERED : MF_STATE_COWER;
    member->target = MF_NO_AGENT;
}

static void head_for_escape(const mf_role_context *context, const mf_refuge_def *refuge,
                            mf_role_state *member)
{
    mf_escape escape = member->flight.escape;
    context->crowd->fleeing.seconds_left[member->agent] = 0;
    member->state = MF_STATE_FLEE;
    member->request = mf_request_go(context, member->agent, mf_to_double(escape.place),
                                    mf_full_speed(context, member->agent), MF_NO_AGENT);
    member->request.kind =
        escape.phase == MF_TO_REFUGE ? MF_REQUEST_STOP_AT : MF_REQUEST_GO_STRAIGHT;
    member->request.radius = refuge ? refuge->radius : 0;
    if (escape.exit)
        member->request.radius =
            MF_EXIT_GOAL_SHARE * (float)mf_radius_of(context->crowd, member->agent);
}

bool mf_flee(const mf_role_context *context, mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    uint32_t agent = member->agent;
    mf_flight *flight = &member->flight;
    if (!mf_is_frightened(crowd, agent) || !crowd->fleeing.seconds_left) {
        *flight = (mf_flight){0};

        /* A member of a squad does not run just because it sees others do so. */
        if (member->squad && crowd->fleeing.seconds_left)
            mf_store_vec2(context->world->crowd->sums.alarm, agent, (mf_vec2){0, 0});
        return run_as_before(crowd, member);
    }
    const mf_refuge_def *refuge = mf_refuge_of(context->world, mf_group_at(context->world, agent));
    danger d = danger_of(context, agent);
    flight->is_from_zone = d.radius > 0;
    mf_vec2d toward = mf_delta_from(context, agent, d.place);
    mf_vec2d away =
        mf_normalize_or(mf_scale(toward, -1), mf_load_vec2d(crowd->bodies.heading, agent));
    flight->clock = mf_max(flight->clock - (float)crowd->seconds, 0);
    if (crowd->paths.route_end)
        review_escape(context, refuge, member, d, away);
    if (crowd->paths.route_end && has_destination(flight)) {
        head_for_escape(context, refuge, member);
        return true;
    }
    if (d.is_fresh) {
        flight->escape.phase = MF_RUNS;
        if (d.radius == 0)
            mf_store_vec2d(crowd->fleeing.direction, agent, away);
        return run_as_before(crowd, member);
    }

    if (flight->escape.phase < MF_WARY) {
        flight->escape = (mf_escape){member->squad ? MF_COWERS : MF_WARY, .place = {0, 0}};
        flight->farthest = 0;
    }
    if (flight->escape.phase == MF_COWERS)
        cower(context, member);
    return flight->escape.phase == MF_COWERS;
}

/* Finds where an agent means to go. Returns false if it only roams, follows or stands. */
static bool find_aim(const mf_crowd_view *crowd, const mf_role_state *member, mf_vec2d *aim)
{
    const mf_steering_request *request = &member->request;
    const mf_body_params *body = mf_body_of(crowd, member->agent);
    *aim = mf_to_double(request->place);
    if (request->kind != MF_REQUEST_NONE)
        return request->kind != MF_REQUEST_ROAM && request->kind != MF_REQUEST_BLEND;
    bool is_own = crowd->motions.flags && mf_has_flag(crowd, member->agent, MF_OWN_GOAL);
    if (is_own)
        *aim = member->keeps_goal ? mf_to_double(member->goal)
                                  : mf_load_vec2d(crowd->paths.goal, member->agent);
    else
        *aim = mf_to_double(body->goal);
    return is_own || body->has_goal;
}

void mf_keep_away(const mf_role_context *context, mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_flight *flight = &member->flight;
    const mf_moods *moods = &context->world->crowd->agents.moods;
    uint32_t agent = member->agent;
    mf_vec2d aim;
    if (flight->escape.phase != MF_WARY || !moods->state || !(moods->state[agent] & MF_MOOD_PLACED))
        return;
    if (!find_aim(crowd, member, &aim)) {
        if (mf_uses_exits(context->world, mf_group_at(context->world, agent)))
            cower(context, member);
        else
            (void)run_as_before(crowd, member);
        return;
    }
    crowd->fleeing.seconds_left[agent] = 0;
    mf_vec2d toward = mf_delta_from(context, agent, mf_load_vec2d(moods->cause, agent));
    double distance = mf_length(toward);
    flight->farthest = mf_max(flight->farthest, (float)distance);

    /* A route may lead back although its end does not. */
    if (distance < (double)flight->farthest - 2 * mf_radius_of(crowd, agent) &&
        member->request.kind != MF_REQUEST_GO_EXACTLY)
        flight->escape.phase = MF_COWERS;
    if (flight->escape.phase == MF_COWERS || mf_dot(mf_delta_from(context, agent, aim), toward) > 0)
        cower(context, member);
}
