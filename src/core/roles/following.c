/* Leader following: how followers keep up with their leader, and how the leader waits for them. */
#include "roles/parties.h"
#include "roles/slots.h"

#define PULL 7.0F             /* in radians a second, at a weight of 1 */
#define CUT_OFF_SECONDS 0.75F /* a follower cut off for this long takes a route to its leader */

/* A leader slows by WAITING times the share of its followers who straggle, that is, who are several
 * party radii behind. It also slows when even the nearest follower falls back by a share of its
 * view. */
#define WAITING 4.0
#define STRAGGLING_ROOMS 2.0
#define LEASH_VIEWS 0.3
#define WAITING_PACE 0.3
#define LEAST_PACE 0.05

/* The leader of a formation goes at most at this share of its slowest follower's haste. */
#define KEEPING_UP 0.85

/* A leader turns away from another party that it would meet within this time, by up to this
 * tangent. */
#define FORESIGHT_SECONDS 3.0
#define SWERVE 2.0
#define SWERVE_SECONDS 0.3 /* the new course must be clear for this long */
#define CLEARANCE 1.6      /* times the sum of the two parties' radii */

/* Returns the radius of the circle that a party's followers need. */
static double room_of(const mf_role_context *context, const mf_party *party, uint32_t follower)
{
    double radius = mf_radius_of(context->crowd, follower);
    double each =
        mf_dmax(0.35 * (double)mf_steering_of(context->crowd, follower)->space, 2.5 * radius);
    return each * sqrt(party->followers) + 2 * radius;
}

void mf_measure_parties(const mf_role_context *context, mf_group_roles *roles)
{
    uint32_t stragglers[MF_MAX_LEADERS] = {0};
    double contact[MF_MAX_LEADERS] = {0}; /* 1 or more if a follower is close behind */
    double distance = (double)mf_leaders_of(roles)->distance;
    mf_vec2d offsets[MF_MAX_LEADERS] = {{0, 0}};
    for (uint32_t b = 0; b < roles->party_count; b++)
        roles->parties[b].top_speed = INFINITY;
    MF_EACH_MEMBER (member, context, roles) {
        if (member->leader == MF_NO_AGENT)
            continue;
        mf_party *party = &roles->parties[member->party];
        double view = (double)mf_steering_of(context->crowd, member->agent)->view_radius;
        double beyond = member->task || member->slot != MF_NO_INDEX ||
                                mf_has_flag(context->crowd, member->agent, MF_UNREACHABLE)
                            ? 0
                            : mf_distance_to_leader(context, member, party) - distance;
        party->top_speed =
            mf_min(party->top_speed, (float)(KEEPING_UP * mf_full_speed(context, member->agent)) *
                                         mf_leaders_of(roles)->haste);
        offsets[member->party] =
            mf_add(offsets[member->party],
                   mf_delta_from(context, party->agent, mf_position_of(context, member->agent)));
        stragglers[member->party] +=
            beyond > STRAGGLING_ROOMS * room_of(context, party, member->agent);
        contact[member->party] =
            mf_dmax(contact[member->party], 1.5 - beyond / (LEASH_VIEWS * view));
    }
    for (uint32_t b = 0; b < roles->party_count; b++) {
        mf_party *party = &roles->parties[b];
        double pace =
            party->followers
                ? mf_dmin(mf_dmax(1 - WAITING * stragglers[b] / party->followers, WAITING_PACE),
                          contact[b])
                : 1;
        party->pace = (float)mf_dclamp(pace, LEAST_PACE, 1);
        uint32_t one = mf_first_member(context, roles)->agent;
        bool is_flock = party->followers > 0 && mf_body_of(context->crowd, one)->solid &&
                        !MF_HAS(roles, FORMATION);
        party->middle = mf_to_float(mf_mul_add(mf_position_of(context, party->agent), offsets[b],
                                               1.0 / (party->followers + 1)));
        party->radius = is_flock ? (float)room_of(context, party, one) : 0;
    }
}

/* Returns how much to turn right to take a party past another, from -1 to 1. Head on, both keep
 * right. */
static double swerve_from(const mf_role_context *context, const mf_party *party,
                          const mf_party *other, mf_vec2d velocity)
{
    mf_vec2d delta =
        mf_delta(context->crowd->extent, mf_to_double(party->middle), mf_to_double(other->middle));
    mf_vec2d closing = mf_sub(velocity, mf_velocity_of(context, other->agent));
    mf_vec2d course = mf_normalize_or(closing, (mf_vec2d){0, 0});
    double room = CLEARANCE * (double)(party->radius + other->radius);
    double miss = mf_cross(course, delta);
    if (mf_dot(course, delta) <= 0 || mf_dot(velocity, delta) <= 0 || fabs(miss) >= room)
        return 0;
    double seconds = mf_dmax(mf_dot(course, delta) - room, 0) / mf_length(closing);
    double urgency =
        mf_dmax(1 - seconds / FORESIGHT_SECONDS, 0) * mf_dmin(2 * (1 - fabs(miss) / room), 1);
    return miss > 0.1 * room ? -urgency : urgency;
}

void mf_adapt_to_followers(const mf_role_context *context, const mf_group_roles *roles,
                           mf_role_state *leader)
{
    const mf_party *party = &roles->parties[leader->party];
    mf_steering_request *request = &leader->request;
    if (request->kind == MF_REQUEST_BLEND)
        return;
    mf_vec2d velocity = mf_to_double(request->velocity);
    double swerve = 0;
    for (const mf_group_roles *led = context->led;
         led && party->radius > 0 && request->kind == MF_REQUEST_GO; led = led->next)
        for (const mf_party *other = led->parties; other < led->parties + led->party_count; other++)
            swerve += other != party && other->radius > 0
                          ? swerve_from(context, party, other, velocity)
                          : 0;
    if (swerve != 0) {
        mf_vec2d turned =
            mf_rotate(velocity, mf_normalize_or((mf_vec2d){1, SWERVE * mf_dclamp(swerve, -1, 1)},
                                                (mf_vec2d){1, 0}));
        mf_vec2d here = mf_position_of(context, leader->agent);
        mf_vec2d aside = mf_mul_add(here, turned, SWERVE_SECONDS);
        if (mf_can_go_straight(context, leader->agent, here, aside)) {
            velocity = turned;
            request->place = mf_wrap_or_clamp(context->crowd->extent, aside);
        }
    }
    float pace = party->pace;
    if (MF_HAS(roles, FORMATION) && pace * request->speed > party->top_speed)
        pace = party->top_speed / request->speed;
    request->velocity = mf_to_float(mf_scale(velocity, (double)pace));
    request->speed *= pace;

    /* The leader of a formation holds its course exactly, since any sway swings the far slots
     * widely. */
    if (MF_HAS(roles, FORMATION) && request->kind == MF_REQUEST_GO)
        request->kind = MF_REQUEST_GO_EXACTLY;
}

/* A follower matches the leader's velocity, and closes up faster the farther it is outside the
 * circle that the party needs. */
void mf_follow(const mf_role_context *context, const mf_group_roles *roles, mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    const mf_party *party = &roles->parties[member->party];
    uint32_t agent = member->agent;
    double full = mf_full_speed(context, agent);
    double top = full * (double)mf_leaders_of(roles)->haste;
    mf_vec2d there = mf_position_of(context, party->agent);
    /* Once the leader is at the group's goal, each follower heads for the goal itself, so that it
     * arrives. */

    if (mf_body_of(crowd, agent)->has_goal &&
        mf_body_of(crowd, agent) == mf_body_of(crowd, party->agent) &&
        mf_has_flag(crowd, party->agent, MF_ARRIVED) &&
        !mf_has_flag(crowd, party->agent, MF_HAS_REQUEST | MF_OWN_GOAL))
        return;
    member->state = MF_STATE_FOLLOW;
    bool has_way = mf_can_go_straight(context, agent, mf_position_of(context, agent), there);
    member->blocked_time = has_way ? 0 : member->blocked_time + (float)crowd->seconds;
    if (member->blocked_time > CUT_OFF_SECONDS) {
        member->request = mf_request_go(context, agent, there, top, party->leader);
        return;
    }

    mf_vec2d velocity = mf_velocity_of(context, party->agent);
    double room = room_of(context, party, agent);
    mf_vec2d behind = mf_mul_add(there, mf_load_vec2d(crowd->bodies.heading, party->agent),
                                 -(double)mf_leaders_of(roles)->distance - room / 2);
    bool leader_rests = mf_is_zero(velocity);
    bool has_no_room = leader_rests && mf_clamp_slot(context, agent, there, &behind);
    mf_vec2d delta = mf_delta_from(context, agent, behind);
    double urge = mf_dclamp(mf_length(delta) / room - 0.5, 0, 4);
    velocity = mf_mul_add(velocity, mf_normalize_or(delta, delta), 0.5 * urge * full);
    velocity = mf_mul_add(
        velocity, mf_clamp_length(mf_load_vec2d(context->world->crowd->sums.away, agent), 3),
        0.1 * full);
    member->request.kind = MF_REQUEST_BLEND;
    bool is_near_enough =
        mf_length(velocity) < 0.25 * full || (urge < 0.5 && mf_has_flag(crowd, agent, MF_CROWDED));
    bool rests =
        leader_rests &&
        (is_near_enough || (has_no_room && mf_distance_to_leader(context, member, party) <
                                               (double)mf_leaders_of(roles)->distance + room));
    member->request.velocity =
        rests ? (mf_vec2){0, 0} : mf_to_float(mf_clamp_length(velocity, top));
    member->request.pull = PULL * mf_leaders_of(roles)->pull * (float)(1 + urge / 2);
}
