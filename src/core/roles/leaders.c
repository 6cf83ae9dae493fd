/* The leaders role: it chooses the leaders, and assigns each follower to one. */
#include "roles/parties.h"
#include "roles/roles.h"

/* An agent becomes a leader after this long with nobody in front of it. It steps down after the
 * longer time with somebody in front, and must then wait as long again. This keeps leaders from
 * flickering. */
#define RISE_SECONDS 0.3F
#define FALL_SECONDS 1.5F
#define FRONT_COSINE 0.7
#define RIVAL_VIEWS 2.0 /* no new leader arises within so many view radii of another */

/* The choice of leaders, and each follower's choice among them, is reviewed every so many ticks. */
#define REVIEW_TICKS 4U
#define LOYALTY 0.6 /* a follower changes to a leader at under this share of the distance */

static mf_party *party_of(mf_group_roles *roles, mf_agent_id leader)
{
    for (uint32_t b = 0; b < roles->party_count; b++)
        if (roles->parties[b].leader == leader)
            return &roles->parties[b];
    return NULL;
}

static void add_party(const mf_role_context *context, mf_group_roles *roles, uint32_t agent)
{
    const mf_bodies *bodies = &context->crowd->bodies;
    if (roles->party_count < MF_MAX_LEADERS && !party_of(roles, bodies->id[agent]))
        roles->parties[roles->party_count++] =
            (mf_party){.leader = bodies->id[agent],
                       .agent = agent,
                       .forward = mf_load_vec2(bodies->heading, agent)};
}

static void promote(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    const mf_party *before = party_of(roles, member->leader);
    const mf_role_state *leader = before ? mf_member_of(context->world, before->agent) : NULL;
    bool replaces = !before || (leader && leader->leader_status == MF_RETIRING);
    mf_emit_event(context->world, MF_EVENT_PROMOTED, member->agent,
                  replaces ? member->leader : MF_NO_AGENT);
    if (member->leader_status == MF_FOLLOWS)
        member->leader_status = MF_CHOSEN;
    member->leader_timer = 0;
    add_party(context, roles, member->agent);
}

static bool still_leads(const mf_role_context *context, const mf_group_roles *roles, uint32_t agent)
{
    uint32_t group = mf_group_of(context->crowd, agent);
    if (group != mf_group_of(context->crowd, mf_first_member(context, roles)->agent))
        return mf_is_listed(context->world->groups, mf_leaders_of(roles)->groups, group);
    mf_role_state *member = mf_member_of(context->world, agent);
    if (member->leader_status == MF_CHOSEN || member->leader_status == MF_APPOINTED)
        return true;
    member->leader_status = MF_FOLLOWS;
    member->leader_timer = -FALL_SECONDS;
    mf_emit_event(context->world, MF_EVENT_DEMOTED, agent, MF_NO_AGENT);
    return false;
}

/* Drops the parties whose leaders are gone, and adds parties for the leaders that the host
 * appointed. */
static void review_parties(const mf_role_context *context, mf_group_roles *roles)
{
    uint32_t kept = 0;
    for (uint32_t b = 0; b < roles->party_count; b++) {
        roles->parties[b].agent = mf_index_of(context, roles->parties[b].leader);
        if (roles->parties[b].agent != MF_NOBODY &&
            still_leads(context, roles, roles->parties[b].agent))
            roles->parties[kept++] = roles->parties[b];
    }
    roles->party_count = kept;
    MF_EACH_MEMBER (member, context, roles) {
        if (member->leader_status == MF_FOLLOWS || party_of(roles, member->id))
            continue;
        if (member->leader_status == MF_APPOINTED && roles->party_count < MF_MAX_LEADERS)
            promote(context, roles, member);
        else
            member->leader_status = MF_FOLLOWS;
    }
    const uint32_t *archetypes = context->crowd->bodies.archetype;
    uint32_t own = mf_archetype_group(archetypes[mf_first_member(context, roles)->agent]);
    for (uint32_t agent = 0;
         !mf_lists_none(mf_leaders_of(roles)->groups) && agent < context->world->crowd->count;
         agent++)
        if (mf_archetype_group(archetypes[agent]) != own &&
            mf_is_listed(context->world->groups, mf_leaders_of(roles)->groups,
                         mf_archetype_group(archetypes[agent])))
            add_party(context, roles, agent);
}

static mf_party *nearest_party(const mf_role_context *context, mf_group_roles *roles,
                               const mf_role_state *member)
{
    mf_party *nearest = NULL;
    for (mf_party *party = roles->parties; party < roles->parties + roles->party_count; party++)
        if (party->leader != member->id &&
            (!nearest || mf_distance_to_leader(context, member, party) <
                             mf_distance_to_leader(context, member, nearest)))
            nearest = party;
    return nearest;
}

/* Picks a new leader: the foremost follower of a lost leader; or else the foremost agent if there
 * is no leader; or else the agent farthest from any leader. One who has just stepped down comes
 * last. */
static mf_role_state *choose_leader(const mf_role_context *context, mf_group_roles *roles)
{
    mf_agent_id lost = MF_NO_AGENT;
    mf_vec2d forward = {0, 0};
    mf_vec2d origin = mf_position_of(context, mf_first_member(context, roles)->agent);
    MF_EACH_MEMBER (member, context, roles) {
        if (lost == MF_NO_AGENT && member->leader != MF_NO_AGENT &&
            !party_of(roles, member->leader)) {
            lost = member->leader;
            origin = mf_position_of(context, member->agent);
            forward = (mf_vec2d){0, 0};
        }
        if (lost == MF_NO_AGENT || member->leader == lost)
            forward = mf_add(forward, mf_load_vec2d(context->crowd->bodies.heading, member->agent));
    }
    mf_role_state *best = NULL;
    double most = -HUGE_VAL;
    MF_EACH_MEMBER (member, context, roles) {
        if (member->leader_status != MF_FOLLOWS || (lost != MF_NO_AGENT && member->leader != lost))
            continue;
        const mf_party *nearest =
            lost == MF_NO_AGENT ? nearest_party(context, roles, member) : NULL;
        double merit = nearest ? mf_distance_to_leader(context, member, nearest)
                               : -mf_dot(mf_delta_from(context, member->agent, origin), forward);
        merit = member->leader_timer < 0 ? -1e30 : merit;
        if (merit > most || (best && merit == most && member->id < best->id)) {
            most = merit;
            best = member;
        }
    }
    return best;
}

static void appoint(const mf_role_context *context, mf_group_roles *roles)
{
    uint32_t wanted = (uint32_t)mf_leaders_of(roles)->count;
    while (roles->party_count < wanted) {
        mf_role_state *successor = choose_leader(context, roles);
        if (!successor)
            break;
        mf_agent_id lost = party_of(roles, successor->leader) ? MF_NO_AGENT : successor->leader;
        promote(context, roles, successor);
        MF_EACH_MEMBER (member, context, roles)
            if (lost != MF_NO_AGENT && member->leader == lost)
                member->leader = member == successor ? MF_NO_AGENT : successor->id;
    }

    /* Leaders that the role chose step down in favor of those that the host appointed. */
    uint32_t count = roles->party_count;
    MF_EACH_MEMBER (member, context, roles) {
        member->leader_timer = 0;
        if (count > wanted && member->leader_status == MF_CHOSEN) {
            member->leader_status = MF_RETIRING;
            count--;
        }
    }
}

static bool is_in_front(const mf_role_context *context, uint32_t agent, uint32_t other,
                        mf_vec2d delta, const void *user)
{
    (void)other;
    (void)user;
    return mf_dot(delta, mf_load_vec2d(context->crowd->bodies.heading, agent)) >
               FRONT_COSINE * mf_length(delta) &&
           !mf_is_hidden(context->crowd, agent, delta);
}

/* Counts how long an agent has been in front, or a leader has not. Returns whether a follower is
 * ready to lead. */
static bool update_leader_timer(const mf_role_context *context, mf_group_roles *roles,
                                mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    const mf_group_id own[] = {mf_group_of(crowd, member->agent), MF_NO_GROUP, MF_NO_GROUP,
                               MF_NO_GROUP};
    double view = (double)mf_steering_of(crowd, member->agent)->view_radius;
    bool is_behind = mf_nearest(context, member->agent,
                                &(mf_search){own, view, .accepts = is_in_front}) != MF_NOBODY;
    float later = member->leader_timer + REVIEW_TICKS * (float)crowd->seconds;
    if (member->leader_status == MF_FOLLOWS) {
        member->leader_timer = mf_min(later, is_behind ? 0 : RISE_SECONDS);
        return member->leader_timer >= RISE_SECONDS;
    }
    const mf_party *rival = nearest_party(context, roles, member);
    bool is_outranked =
        rival && rival->leader < member->id && mf_distance_to_leader(context, member, rival) < view;
    /* A formation's slots may lie ahead of its leader, which must not make it step down. */
    member->leader_timer =
        (is_behind && !MF_HAS(roles, FORMATION)) || is_outranked ? mf_min(later, FALL_SECONDS) : 0;
    if (is_outranked && member->leader_timer >= FALL_SECONDS && member->leader_status == MF_CHOSEN)
        member->leader_status = MF_RETIRING;
    return false;
}

/* A leader who has been overtaken stays until another is ready, so that a flock always has one. */
static void update_emergent_leaders(const mf_role_context *context, mf_group_roles *roles)
{
    mf_role_state *promoted = NULL;
    mf_role_state *demoted = NULL;
    MF_EACH_MEMBER (member, context, roles) {
        if (!update_leader_timer(context, roles, member) || (promoted && promoted->id < member->id))
            continue;
        const mf_party *near = nearest_party(context, roles, member);
        double view = (double)mf_steering_of(context->crowd, member->agent)->view_radius;
        bool is_alone = !near || mf_distance_to_leader(context, member, near) > RIVAL_VIEWS * view;
        mf_role_state *leader = is_alone ? NULL : mf_member_of(context->world, near->agent);
        if (is_alone || (leader && leader->leader_status == MF_CHOSEN &&
                         leader->leader_timer >= FALL_SECONDS)) {
            promoted = member;
            demoted = leader;
        }
    }
    if (!promoted && roles->party_count == 0 &&
        context->crowd->tick > (uint64_t)(2 * RISE_SECONDS / (float)context->crowd->seconds))
        promoted = choose_leader(context, roles);
    if (demoted)
        demoted->leader_status = MF_RETIRING;
    if (promoted && roles->party_count < MF_MAX_LEADERS)
        promote(context, roles, promoted);
}

static void join_party(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member,
                       bool chooses_anew)
{
    mf_party *party = member->leader_status == MF_FOLLOWS && !chooses_anew
                          ? party_of(roles, member->leader)
                          : NULL;
    if (member->leader_status == MF_FOLLOWS &&
        (!party || (context->crowd->tick % REVIEW_TICKS == 0 && member->slot == MF_NO_INDEX))) {
        mf_party *nearest = nearest_party(context, roles, member);
        if (!party || mf_distance_to_leader(context, member, nearest) <
                          LOYALTY * mf_distance_to_leader(context, member, party))
            party = nearest;
    }
    if (!party || party->leader != member->leader)
        member->slot = MF_NO_INDEX;
    member->leader = party ? party->leader : MF_NO_AGENT;
    if (!party)
        return;
    member->party = (uint32_t)(party - roles->parties);
    party->followers++;
    const mf_role_state *leader = mf_member_of(context->world, party->agent);
    if (leader && leader->leader_status != MF_FOLLOWS && !leader->task && !member->task &&
        mf_group_of(context->crowd, party->agent) == mf_group_of(context->crowd, member->agent))
        member->progress = leader->progress;
}

static void form_parties(const mf_role_context *context, mf_group_roles *roles)
{
    /* A leader who has ended its tour stays one more tick, so that its followers copy that
     * progress. */
    MF_EACH_MEMBER (member, context, roles)
        if (member->leader_status == MF_RETIRING)
            MF_EACH_MEMBER (follower, context, roles)
                if (follower->leader == member->id && !follower->task && !member->task)
                    follower->progress = member->progress;
    uint32_t before = roles->party_count;
    review_parties(context, roles);

    /* When the host has appointed one more leader, every follower takes the nearest. */
    bool has_grown = roles->party_count > before;
    if (mf_leaders_of(roles)->kind == MF_LEADERS_APPOINTED)
        appoint(context, roles);
    else if (context->crowd->tick % REVIEW_TICKS == 0)
        update_emergent_leaders(context, roles);

    for (uint32_t b = 0; b < roles->party_count; b++)
        roles->parties[b].followers = 0;
    MF_EACH_MEMBER (member, context, roles) {
        join_party(context, roles, member, has_grown);
        if (member->leader_status == MF_FOLLOWS)
            continue;
        member->party = (uint32_t)(party_of(roles, member->id) - roles->parties);
        mf_store_vec2d(context->world->crowd->sums.center, member->agent, (mf_vec2d){0, 0});
        mf_store_vec2d(context->world->crowd->sums.heading, member->agent, (mf_vec2d){0, 0});
        if (MF_HAS(roles, FORMATION))
            mf_store_vec2d(context->world->crowd->sums.away, member->agent, (mf_vec2d){0, 0});
    }
    mf_measure_parties(context, roles);
}

static mf_role_state *foremost_follower(const mf_world *world, mf_agent_id leader)
{
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    mf_role_state *best = NULL;
    uint32_t ahead = 0;
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        mf_role_state *member = mf_member_of(world, i);
        if (!member || member->leader != leader || member->task)
            continue;
        mf_vec2d delta = mf_delta(mf_extent_of(world), mf_load_vec2d(bodies->position, ahead),
                                  mf_load_vec2d(bodies->position, i));
        if (!best || mf_dot(delta, mf_load_vec2d(bodies->heading, ahead)) > 0) {
            best = member;
            ahead = i;
        }
    }
    return best;
}

void mf_hand_down_orders(mf_world *world, mf_role_state *lost)
{
    bool matters =
        lost->leader_status == MF_APPOINTED || (lost->leader_status == MF_CHOSEN && lost->task);
    mf_role_state *heir = matters ? foremost_follower(world, lost->id) : NULL;
    if (!heir)
        return;
    heir->leader_status = MF_APPOINTED;
    if (lost->task) {
        heir->group_progress = heir->progress;
        heir->progress = lost->progress;
        heir->task = lost->task;
        lost->task = 0;
    }
    for (uint32_t m = 0; m < world->roles->count; m++)
        if (mf_member_at(world->roles, m)->leader == lost->id &&
            mf_member_at(world->roles, m) != heir)
            mf_member_at(world->roles, m)->leader = heir->id;
}

static bool follow_leader(const mf_role_context *context, mf_group_roles *roles,
                          mf_role_state *member)
{
    if (member->leader != MF_NO_AGENT)
        mf_follow(context, roles, member);
    return member->leader != MF_NO_AGENT;
}

#define DEF mf_leaders_def
#define OWNER MF_OWNER_LEADERS
#include "base/setting_rows.h"

static const char *const leaderships[] = {"appointed", "emergent", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"kind", "Whether leaders stay, or are whoever has nobody in front.",
     FIELD(kind), CHOICE(leaderships), DEFAULT(MF_LEADERS_APPOINTED), LIVE},
    {"count", "The least number of appointed leaders.",
     FIELD(count), INTEGER(0, MF_MAX_LEADERS), DEFAULT(1), LIVE},
    {"groups", "Other groups, such as a player's, whose members lead this one.",
     FIELD(groups), GROUPS, LIVE},
    {"distance", "How far behind their leader the followers aim.",
     FIELD(distance), NUMBER(0, SIDE), DEFAULT(30), LIVE},
    {"pull", "Weight of following, beside the flock rules.",
     FIELD(pull), NUMBER(0, 1000), DEFAULT(1), LIVE},
    {"haste", "Multiplies the speed of a follower who catches up.",
     FIELD(haste), NUMBER(1, 10), DEFAULT(1.5), LIVE},
};
/* clang-format on */

const mf_role_type mf_leaders_role = {
    {DEF_TYPE("leaders", settings), .is_role = true},
    .priority = 20,
    .shown_as = MF_ROLE_FOLLOWER,
    .update_group = form_parties,
    .update_agent = follow_leader,
};

MF_DEFINE_ROLE_CALLS(leaders)
