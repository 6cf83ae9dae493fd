/* How followers keep up with their leader, and how it minds them. */
#include "roles/roles.h"

#define PULL 7.0F             /* in radians a second, at a weight of 1 */
#define CUT_OFF_SECONDS 0.75F /* after which a follower takes a route to its leader */

/* A leader slows by this many times the share of its followers who are so many rooms behind, and
 * when even the nearest falls back by this share of its view. */
#define WAITING 4.0
#define STRAGGLING_ROOMS 2.0
#define LEASH_VIEWS 0.3
#define WAITING_PACE 0.3
#define LEAST_PACE 0.05

/* A leader turns from another flock that it would meet within this time, by up to this tangent. */
#define FORESIGHT_SECONDS 3.0
#define SWERVE 2.0
#define SWERVE_SECONDS 0.3 /* for which that way must be clear */
#define CLEARANCE 1.6      /* times the radii of the two */

/* The radius that a band's followers need. */
static double room_of(const mf_troupe *troupe, const mf_band *band, uint32_t follower)
{
    double radius = mf_build_at(troupe->crowd, follower)->radius;
    double each =
        mf_most(0.35 * (double)mf_manner_at(troupe->crowd, follower)->space, 2.5 * radius);
    return each * sqrt(band->followers) + 2 * radius;
}

void mf_measure_bands(const mf_troupe *troupe, mf_cast *cast)
{
    uint32_t stragglers[MF_MAX_LEADERS] = {0};
    double contact[MF_MAX_LEADERS] = {0}; /* 1 or more if a follower is close behind */
    double distance = (double)cast->leaders.distance;
    mf_xy offsets[MF_MAX_LEADERS] = {{0, 0}};
    MF_EACH_ACTOR (actor, troupe, cast) {
        if (actor->leader == MF_NO_AGENT)
            continue;
        const mf_band *band = &cast->bands[actor->band];
        double view = (double)mf_manner_at(troupe->crowd, actor->agent)->view_radius;
        double beyond = actor->task || actor->slot != MF_NO_INDEX ||
                                mf_is(troupe->crowd, actor->agent, MF_STRANDED)
                            ? 0
                            : mf_distance_to_leader(troupe, actor, band) - distance;
        offsets[actor->band] =
            mf_add(offsets[actor->band],
                   mf_way_from(troupe, band->agent, mf_place_of(troupe, actor->agent)));
        stragglers[actor->band] += beyond > STRAGGLING_ROOMS * room_of(troupe, band, actor->agent);
        contact[actor->band] = mf_most(contact[actor->band], 1.5 - beyond / (LEASH_VIEWS * view));
    }
    for (uint32_t b = 0; b < cast->band_count; b++) {
        mf_band *band = &cast->bands[b];
        double pace =
            band->followers
                ? mf_least(mf_most(1 - WAITING * stragglers[b] / band->followers, WAITING_PACE),
                           contact[b])
                : 1;
        band->pace = (float)mf_within(pace, LEAST_PACE, 1);
        uint32_t member = troupe->actors[cast->first].agent;
        bool is_flock = band->followers > 0 && mf_build_at(troupe->crowd, member)->solid &&
                        !MF_HAS(cast, FORMATION);
        band->middle = mf_narrow(
            mf_along(mf_place_of(troupe, band->agent), offsets[b], 1.0 / (band->followers + 1)));
        band->radius = is_flock ? (float)room_of(troupe, band, member) : 0;
    }
}

/* From -1 to 1: how much to turn right, to take a band past another. Head on, both keep right. */
static double swerve_from(const mf_troupe *troupe, const mf_band *band, const mf_band *other,
                          mf_xy velocity)
{
    mf_xy way = mf_way(troupe->crowd->extent, mf_widen(band->middle), mf_widen(other->middle));
    mf_xy closing = mf_sub(velocity, mf_velocity_of(troupe, other->agent));
    mf_xy course = mf_unit(closing, (mf_xy){0, 0});
    double room = CLEARANCE * (double)(band->radius + other->radius);
    double miss = mf_cross(course, way);
    if (mf_dot(course, way) <= 0 || mf_dot(velocity, way) <= 0 || fabs(miss) >= room)
        return 0;
    double seconds = mf_most(mf_dot(course, way) - room, 0) / mf_length(closing);
    double urgency =
        mf_most(1 - seconds / FORESIGHT_SECONDS, 0) * mf_least(2 * (1 - fabs(miss) / room), 1);
    return miss > 0.1 * room ? -urgency : urgency;
}

void mf_mind_followers(const mf_troupe *troupe, const mf_cast *cast, mf_actor *leader)
{
    const mf_band *band = &cast->bands[leader->band];
    mf_wish *wish = &leader->wish;
    if (wish->kind == MF_WISH_LEAN)
        return;
    mf_xy velocity = mf_widen(wish->velocity);
    double swerve = 0;
    for (const mf_cast *led = troupe->led; led && band->radius > 0 && wish->kind == MF_WISH_GO;
         led = led->next)
        for (const mf_band *other = led->bands; other < led->bands + led->band_count; other++)
            swerve +=
                other != band && other->radius > 0 ? swerve_from(troupe, band, other, velocity) : 0;
    if (swerve != 0) {
        mf_xy turned = mf_rotate(
            velocity, mf_unit((mf_xy){1, SWERVE * mf_within(swerve, -1, 1)}, (mf_xy){1, 0}));
        mf_xy here = mf_place_of(troupe, leader->agent);
        mf_xy aside = mf_along(here, turned, SWERVE_SECONDS);
        if (mf_has_way(troupe, leader->agent, here, aside)) {
            velocity = turned;
            wish->place = mf_settle_in(troupe->crowd->extent, aside);
        }
    }
    wish->velocity = mf_narrow(mf_times(velocity, (double)band->pace));
    wish->speed *= band->pace;

    /* The least sway of the leader would swing the far slots widely. */
    if (MF_HAS(cast, FORMATION) && wish->kind == MF_WISH_GO)
        wish->kind = MF_WISH_GO_EXACTLY;
}

/* It takes the leader's velocity, and closes up the faster the farther it is outside the room that
 * so many followers need. */
void mf_follow(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor)
{
    const mf_crowd_view *crowd = troupe->crowd;
    const mf_band *band = &cast->bands[actor->band];
    uint32_t agent = actor->agent;
    double full = mf_full_speed(troupe, agent);
    double top = full * (double)cast->leaders.haste;
    mf_xy there = mf_place_of(troupe, band->agent);
    /* Once the leader is at the group's goal, each goes in by itself, and so arrives. */

    if (mf_build_at(crowd, agent)->has_goal &&
        mf_build_at(crowd, agent) == mf_build_at(crowd, band->agent) &&
        mf_is(crowd, band->agent, MF_ARRIVED) &&
        !mf_is(crowd, band->agent, MF_HAS_WISH | MF_OWN_GOAL))
        return;
    actor->state = MF_STATE_FOLLOW;
    bool has_way = mf_has_way(troupe, agent, mf_place_of(troupe, agent), there);
    actor->cut_off = has_way ? 0 : actor->cut_off + (float)crowd->seconds;
    if (actor->cut_off > CUT_OFF_SECONDS) {
        actor->wish = mf_wish_to_go(troupe, agent, there, top, band->leader);
        return;
    }

    mf_xy velocity = mf_velocity_of(troupe, band->agent);
    double room = room_of(troupe, band, agent);
    mf_xy behind = mf_along(there, mf_get(crowd->bodies.heading, band->agent),
                            -(double)cast->leaders.distance - room / 2);
    mf_xy way = mf_way_from(troupe, agent, behind);
    double urge = mf_within(mf_length(way) / room - 0.5, 0, 4);
    velocity = mf_along(velocity, mf_unit(way, way), 0.5 * urge * full);
    velocity = mf_along(velocity, mf_at_most(mf_get(troupe->senses.away, agent), 3), 0.1 * full);
    actor->wish.kind = MF_WISH_LEAN;
    bool is_near_enough =
        mf_length(velocity) < 0.25 * full || (urge < 0.5 && mf_is(crowd, agent, MF_CROWDED));
    bool rests = is_near_enough && mf_is_zero(mf_velocity_of(troupe, band->agent));
    actor->wish.velocity = rests ? (mf_vec2){0, 0} : mf_narrow(mf_at_most(velocity, top));
    actor->wish.pull = PULL * cast->leaders.pull * (float)(1 + urge / 2);
}
