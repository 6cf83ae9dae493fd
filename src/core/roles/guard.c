/* The guard role: its senses and its state machine. A guard never uses the position of a target
 * that no guard perceives. */
#include "roles/guard.h"
#include "base/random.h"
#include "emotion/emotion.h"
#include "roles/roles.h"

/* An attacking guard closes in to this share of its reach, so that a nudge does not end the
 * attack. */
#define CLOSING 0.75

#define TRIES 8U       /* the tries in one tick to find a free place to search */
#define NEAR_RADII 3.0 /* within this many radii of a place, it has reached it */

static bool is_active(const mf_guard_state *guard)
{
    return guard->phase == MF_STATE_PATROL || guard->phase == MF_STATE_CHASE ||
           guard->phase == MF_STATE_ATTACK || guard->phase == MF_STATE_HUNT;
}

static void enter(mf_guard_state *guard, mf_state phase)
{
    if (guard->phase == phase)
        return;
    guard->phase = phase;
    guard->clock = 0;
    guard->bee = MF_ROLE_SCOUT;
}

/* A guard keeps sight of the target that it is tracking, even when that circles behind it. */
static bool is_seen(const mf_role_context *context, uint32_t agent, uint32_t other, mf_vec2d delta,
                    const void *user)
{
    const mf_guard_state *guard = user;
    return (context->crowd->bodies.id[other] == guard->tracked ||
            mf_faces(context->crowd, agent, delta)) &&
           !mf_is_hidden(context->crowd, agent, delta);
}

#define LOUDEST 2.0 /* times the hearing, for a target at twice its speed or more */

static bool is_heard(const mf_role_context *context, uint32_t agent, uint32_t other, mf_vec2d delta,
                     const void *def)
{
    (void)agent;
    double normal = mf_dmax((double)mf_normal_speed_of(context->crowd, other), 1e-9);
    double loudness = mf_length(mf_velocity_of(context, other)) / normal;
    return mf_length(delta) < loudness * (double)((const mf_guard_def *)def)->hearing;
}

static void alert(mf_guard_state *guard, mf_vec2 place)
{
    if (guard->phase == MF_STATE_DESPAWN)
        return;
    if (guard->phase != MF_STATE_CHASE && guard->phase != MF_STATE_ATTACK)
        enter(guard, MF_STATE_HUNT);
    guard->clock = 0;
    guard->spot = place;
}

static void give_up(const mf_guard_def *def, mf_guard_state *guard)
{
    enter(guard, def->despawns ? MF_STATE_DESPAWN : MF_STATE_PATROL);
}

/* Returns the index of the target that the guard sees or hears, or MF_NOBODY. */
static uint32_t perceive(const mf_role_context *context, const mf_group_roles *roles,
                         mf_role_state *member)
{
    const mf_guard_def *def = roles->data[MF_OWNER_GUARD];
    mf_guard_state *guard = mf_guard_of(context->world, member);
    double view = (double)mf_steering_of(context->crowd, member->agent)->view_radius;
    uint32_t seen = mf_culprit_in_view(context, member->agent);
    if (seen == MF_NOBODY)
        seen = mf_nearest(context, member->agent,
                          &(mf_search){def->targets, view, is_seen, guard, true, def->reach});
    mf_agent_id before = guard->tracked;
    guard->tracked = seen == MF_NOBODY ? MF_NO_AGENT : context->crowd->bodies.id[seen];
    if (seen == MF_NOBODY) {
        /* A target that is removed while in view is gone, so the guard does not search for it. */
        if (before != MF_NO_AGENT && mf_index_of(context, before) == MF_NOBODY)
            give_up(def, guard);
        else if (before != MF_NO_AGENT)
            enter(guard, MF_STATE_HUNT);
        return mf_nearest(context, member->agent,
                          &(mf_search){def->targets, LOUDEST * (double)def->hearing, is_heard, def,
                                       true, def->reach});
    }
    if (guard->tracked != before)
        mf_emit_event(context->world, MF_EVENT_SPOTTED, member->agent, guard->tracked);

    if (mf_gap_to(context, member->agent, seen) <= mf_reach_of(context, def->reach) &&
        !mf_is_blocked_from(context, member->agent, seen))
        enter(guard, MF_STATE_ATTACK);
    else
        enter(guard, def->chases ? MF_STATE_CHASE : MF_STATE_HUNT);
    return seen;
}

static void update_timers(const mf_role_context *context, const mf_group_roles *roles,
                          mf_role_state *member)
{
    const mf_guard_def *def = roles->data[MF_OWNER_GUARD];
    mf_guard_state *guard = mf_guard_of(context->world, member);
    float seconds = (float)context->crowd->seconds;
    if (!is_active(guard) && guard->phase != MF_STATE_DESPAWN)
        enter(guard, MF_STATE_SPAWN);
    guard->clock = mf_min(guard->clock + seconds, 1e6F);
    guard->cooldown = guard->cooldown > 1.5F * seconds ? guard->cooldown - seconds : 0;
    if (guard->phase == MF_STATE_SPAWN && guard->clock > def->spawn_time)
        enter(guard, MF_STATE_PATROL);
    else if (guard->phase == MF_STATE_HUNT && guard->clock > def->patience)
        give_up(def, guard);
    else if (guard->phase == MF_STATE_DESPAWN && guard->clock > def->spawn_time)
        member->removes_agent = member->id;
}

static void keep_watch(const mf_role_context *context, mf_group_roles *roles)
{
    uint32_t noticed = MF_NOBODY;
    bool is_news = true;
    MF_EACH_MEMBER (member, context, roles) {
        mf_guard_state *guard = mf_guard_of(context->world, member);
        update_timers(context, roles, member);
        if (is_active(guard) && mf_fighting_stance(context, roles, member) != MF_STANCE_USUAL) {
            enter(guard, MF_STATE_PATROL);
            guard->tracked = MF_NO_AGENT;
            continue;
        }
        is_news = is_news && guard->phase != MF_STATE_HUNT;
        uint32_t target = is_active(guard) ? perceive(context, roles, member) : MF_NOBODY;
        if (target == MF_NOBODY)
            continue;
        alert(guard, mf_load_vec2(context->crowd->bodies.position, target));
        if (noticed == MF_NOBODY || guard->tracked != MF_NO_AGENT)
            noticed = target;
    }
    if (noticed == MF_NOBODY || !MF_HAS(roles, COLONY))
        return;
    mf_vec2 place = mf_load_vec2(context->crowd->bodies.position, noticed);
    mf_tell_colony(roles, place, mf_to_float(mf_velocity_of(context, noticed)), is_news);
    MF_EACH_MEMBER (member, context, roles) {
        mf_guard_state *guard = mf_guard_of(context->world, member);
        if (is_active(guard) && guard->tracked == MF_NO_AGENT)
            alert(guard, place);
    }
}

/* The guard goes to where the target was, and then from one random place to another. */
static void search_at_random(const mf_role_context *context, mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_guard_state *guard = mf_guard_of(context->world, member);
    mf_query_filter filter = mf_body_filter(crowd, member->agent);
    mf_vec2d spot = mf_to_double(guard->spot);
    bool is_there =
        mf_length(mf_delta_from(context, member->agent, spot)) < NEAR_RADII * filter.radius;
    if (guard->clock == 0 || !(is_there || mf_is_stuck_short_of(context, member->agent, spot)))
        return;
    for (uint64_t attempt = 0; attempt < TRIES; attempt++) {
        uint64_t draw = mf_mix(context->key, attempt << 32 | member->id);
        mf_vec2 place = {mf_random_unit(draw) * crowd->extent.width,
                         mf_random_unit(mf_mix(draw, 1)) * crowd->extent.height};
        if (mf_is_free(&filter, mf_to_double(place))) {
            guard->spot = place;
            return;
        }
    }
}

bool mf_must_close_in(const mf_role_context *context, uint32_t agent, uint32_t victim, float reach)
{
    return mf_gap_to(context, agent, victim) +
               mf_length(mf_velocity_of(context, victim)) * context->crowd->seconds >
           CLOSING * mf_reach_of(context, reach);
}

void mf_attack(const mf_role_context *context, const mf_role_state *member, mf_agent_id victim,
               float harm)
{
    mf_emit_event(context->world, MF_EVENT_ATTACKED, member->agent, victim);
    float radius = mf_steering_of(context->crowd, member->agent)->view_radius;
    if (harm > 0)
        mf_apply_deed(context->world,
                      &(mf_deed_def){sizeof(mf_deed_def), member->id, victim, -harm, radius});
}

static bool act(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    const mf_guard_def *def = roles->data[MF_OWNER_GUARD];
    mf_guard_state *guard = mf_guard_of(context->world, member);
    member->state = guard->phase;
    if (guard->phase == MF_STATE_PATROL)
        return false;
    member->target = guard->tracked;
    if (guard->phase == MF_STATE_HUNT && MF_HAS(roles, COLONY))
        mf_forage(context, roles, member);
    else if (guard->phase == MF_STATE_HUNT)
        search_at_random(context, member);

    double speed = mf_full_speed(context, member->agent) * (double)def->sprint;
    mf_vec2d spot = mf_to_double(guard->spot);
    uint32_t victim =
        guard->phase == MF_STATE_ATTACK ? mf_index_of(context, guard->tracked) : MF_NOBODY;
    bool closes_in =
        victim != MF_NOBODY && mf_must_close_in(context, member->agent, victim, def->reach);
    if (guard->phase == MF_STATE_HUNT || guard->phase == MF_STATE_CHASE || closes_in)
        member->request = mf_request_go(context, member->agent, spot, speed, MF_NO_AGENT);
    else
        member->request = mf_request_stand(context, member->agent);
    member->request.chases = guard->phase == MF_STATE_CHASE || guard->phase == MF_STATE_ATTACK;
    member->request.focus = member->request.chases ? guard->tracked : MF_NO_AGENT;
    if (guard->phase == MF_STATE_ATTACK && guard->cooldown == 0) {
        mf_attack(context, member, guard->tracked, def->harm);
        guard->cooldown = def->cooldown;
    }
    return true;
}

static bool is_spawning(const mf_world *world, mf_role_state *member)
{
    return !is_active(mf_guard_of(world, member));
}

mf_status mf_group_alert(mf_world *world, mf_group_id group, float x, float y, mf_error *error)
{
    mf_guard_def unused;
    MF_TRY(mf_group_get_guard(world, group, &unused, sizeof unused, error));
    MF_TRY(mf_check_inside(world, "position", (const float[]){x, y}, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_add_missing_members(world, error));
    mf_group *guards = &world->groups->items[group];
    if (MF_HAS(guards->roles, COLONY))
        mf_tell_colony(guards->roles, (mf_vec2){x, y}, (mf_vec2){0, 0}, true);
    for (uint32_t i = 0; i < world->crowd->count; i++)
        if (mf_group_at(world, i) == guards)
            alert(mf_guard_of(world, mf_member_of(world, i)), (mf_vec2){x, y});
    return mf_record_call(world, &(mf_call){"alert", group, MF_TWO(x, y)});
}

static const mf_field agent_fields[] = {
    {"phase", MF_U32, MF_AT(mf_guard_state, phase)},
    {"clock", MF_F32, MF_AT(mf_guard_state, clock)},
    {"cooldown", MF_F32, MF_AT(mf_guard_state, cooldown)},
    {"tracked", MF_U32, MF_AT(mf_guard_state, tracked)},
    {"spot", MF_F32, MF_AT(mf_guard_state, spot)},
    {"bee", MF_U32, MF_AT(mf_guard_state, bee), .limit = MF_ROLE_EMPLOYED},
    {"source", MF_U32, MF_AT(mf_guard_state, source), .limit = MF_MAX_FOOD_SOURCES - 1},
    {0}};

#define DEF mf_guard_def
#define OWNER MF_OWNER_GUARD
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"targets", "The groups that it watches for. With none, the hostile ones.",
     FIELD(targets), GROUPS, LIVE},
    {"hearing", "How far a target at its group's speed is heard, also through walls.",
     FIELD(hearing), NUMBER(0, SIDE), DEFAULT(100), LIVE},
    {"reach", "The gap between the bodies from which it attacks.",
     FIELD(reach), NUMBER(0, SIDE), DEFAULT(MF_GUARD_REACH), LIVE},
    {"cooldown", "The seconds from one attack to the next.",
     FIELD(cooldown), SECONDS, DEFAULT(MF_GUARD_COOLDOWN), LIVE},
    {"sprint", "Multiplies its speed when it chases or hunts.",
     FIELD(sprint), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"spawn_time", "The seconds that it takes to spawn, and to despawn.",
     FIELD(spawn_time), SECONDS, DEFAULT(1), LIVE},
    {"patience", "The seconds without a sighting or a sound after which a hunt ends.",
     FIELD(patience), SECONDS, DEFAULT(60), LIVE},
    {"chases", "Whether it runs straight at a target that it sees, instead of searching.",
     FIELD(chases), SWITCH, DEFAULT(1), LIVE},
    {"despawns", "Whether it is removed on giving up, or patrols again.",
     FIELD(despawns), SWITCH, DEFAULT(0), LIVE},
    {"harm", "With dynamic scores, each attack is a deed that does this much harm.",
     FIELD(harm), NUMBER(0, 1), DEFAULT(0), LIVE},
};
/* clang-format on */

const mf_role_type mf_guard_role = {
    {DEF_TYPE("guard", settings), .is_role = true},
    .priority = 200,
    .shown_as = MF_ROLE_GUARD,
    .excludes = MF_ROLE_BIT(PREDATOR),
    .hunted_offset = offsetof(DEF, targets),
    .agent_size = sizeof(mf_guard_state),
    .initial_agent = &(const mf_guard_state){.tracked = MF_NO_AGENT},
    .agent_fields = agent_fields,
    .update_group = keep_watch,
    .update_agent = act,
    .is_out_of_action = is_spawning,
};

MF_DEFINE_ROLE_CALLS(guard)
