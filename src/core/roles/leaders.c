/* Who leads, and who follows whom. */
#include "roles/roles.h"

/* An emergent leader needs this long with nobody in front. It steps down after the longer time with
 * somebody there, and must then wait as long again. So no term and no gap is shorter than that. */
#define RISE_SECONDS 0.3F
#define FALL_SECONDS 1.5F
#define FRONT_COSINE 0.7
#define RIVAL_VIEWS 2.0 /* nobody rises within so many view radii of a leader */

/* Leaders are looked for, and followers think again, in every so many ticks. */
#define REVIEW_TICKS 4U
#define LOYALTY 0.6 /* a follower changes to a leader who is nearer than this share of the way */

static mf_band *band_of(mf_cast *cast, mf_agent_id leader)
{
    for (uint32_t b = 0; b < cast->band_count; b++)
        if (cast->bands[b].leader == leader)
            return &cast->bands[b];
    return NULL;
}

static void add_band(const mf_troupe *troupe, mf_cast *cast, uint32_t agent)
{
    const mf_bodies *bodies = &troupe->crowd->bodies;
    if (cast->band_count < MF_MAX_LEADERS && !band_of(cast, bodies->id[agent]))
        cast->bands[cast->band_count++] =
            (mf_band){.leader = bodies->id[agent],
                      .agent = agent,
                      .forward = mf_vector_at(bodies->heading, agent)};
}

static void promote(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor)
{
    const mf_band *before = band_of(cast, actor->leader);
    const mf_actor *leader = before ? mf_actor_of(troupe, before->agent) : NULL;
    bool replaces = !before || (leader && leader->mandate == MF_RETIRING);
    troupe->report(troupe->context, MF_EVENT_PROMOTED, actor->agent,
                   replaces ? actor->leader : MF_NO_AGENT);
    if (actor->mandate == MF_FOLLOWS)
        actor->mandate = MF_CHOSEN;
    actor->tenure = 0;
    add_band(troupe, cast, actor->agent);
}

static bool still_leads(const mf_troupe *troupe, const mf_cast *cast, uint32_t agent)
{
    uint32_t group = mf_kind_group(troupe->crowd->bodies.kind[agent]);
    if (group != mf_kind_group(troupe->crowd->bodies.kind[troupe->actors[cast->first].agent]))
        return mf_is_listed(cast->leaders.groups, group);
    mf_actor *actor = mf_actor_of(troupe, agent);
    if (actor->mandate == MF_CHOSEN || actor->mandate == MF_APPOINTED)
        return true;
    actor->mandate = MF_FOLLOWS;
    actor->tenure = -FALL_SECONDS;
    troupe->report(troupe->context, MF_EVENT_DEMOTED, agent, MF_NO_AGENT);
    return false;
}

/* Drops the bands whose leaders are gone, and takes in those that the host has given. */
static void review_bands(const mf_troupe *troupe, mf_cast *cast)
{
    uint32_t kept = 0;
    for (uint32_t b = 0; b < cast->band_count; b++) {
        cast->bands[b].agent = troupe->find(troupe->context, cast->bands[b].leader);
        if (cast->bands[b].agent != MF_NOBODY && still_leads(troupe, cast, cast->bands[b].agent))
            cast->bands[kept++] = cast->bands[b];
    }
    cast->band_count = kept;
    MF_EACH_ACTOR (actor, troupe, cast) {
        if (actor->mandate == MF_FOLLOWS || band_of(cast, actor->id))
            continue;
        if (actor->mandate == MF_APPOINTED && cast->band_count < MF_MAX_LEADERS)
            promote(troupe, cast, actor);
        else
            actor->mandate = MF_FOLLOWS;
    }
    const uint32_t *kinds = troupe->crowd->bodies.kind;
    uint32_t own = mf_kind_group(kinds[troupe->actors[cast->first].agent]);
    for (uint32_t agent = 0; !mf_lists_none(cast->leaders.groups) && agent < troupe->agent_count;
         agent++)
        if (mf_kind_group(kinds[agent]) != own &&
            mf_is_listed(cast->leaders.groups, mf_kind_group(kinds[agent])))
            add_band(troupe, cast, agent);
}

static mf_band *nearest_band(const mf_troupe *troupe, mf_cast *cast, const mf_actor *actor)
{
    mf_band *nearest = NULL;
    for (mf_band *band = cast->bands; band < cast->bands + cast->band_count; band++)
        if (band->leader != actor->id &&
            (!nearest || mf_distance_to_leader(troupe, actor, band) <
                             mf_distance_to_leader(troupe, actor, nearest)))
            nearest = band;
    return nearest;
}

/* The foremost follower of a lost leader; or else the foremost of all if there is no leader, and
 * the farthest from any if there is. One who has just stepped down comes last. */
static mf_actor *choose_leader(const mf_troupe *troupe, mf_cast *cast)
{
    mf_agent_id lost = MF_NO_AGENT;
    mf_xy forward = {0, 0};
    mf_xy origin = mf_place_of(troupe, troupe->actors[cast->first].agent);
    MF_EACH_ACTOR (actor, troupe, cast) {
        if (lost == MF_NO_AGENT && actor->leader != MF_NO_AGENT && !band_of(cast, actor->leader)) {
            lost = actor->leader;
            origin = mf_place_of(troupe, actor->agent);
            forward = (mf_xy){0, 0};
        }
        if (lost == MF_NO_AGENT || actor->leader == lost)
            forward = mf_add(forward, mf_get(troupe->crowd->bodies.heading, actor->agent));
    }
    mf_actor *best = NULL;
    double most = -HUGE_VAL;
    MF_EACH_ACTOR (actor, troupe, cast) {
        if (actor->mandate != MF_FOLLOWS || (lost != MF_NO_AGENT && actor->leader != lost))
            continue;
        const mf_band *nearest = lost == MF_NO_AGENT ? nearest_band(troupe, cast, actor) : NULL;
        double merit = nearest ? mf_distance_to_leader(troupe, actor, nearest)
                               : -mf_dot(mf_way_from(troupe, actor->agent, origin), forward);
        merit = actor->tenure < 0 ? -1e30 : merit;
        if (merit > most || (best && merit == most && actor->id < best->id)) {
            most = merit;
            best = actor;
        }
    }
    return best;
}

static void appoint(const mf_troupe *troupe, mf_cast *cast)
{
    uint32_t wanted = (uint32_t)cast->leaders.count;
    while (cast->band_count < wanted) {
        mf_actor *heir = choose_leader(troupe, cast);
        if (!heir)
            break;
        mf_agent_id lost = band_of(cast, heir->leader) ? MF_NO_AGENT : heir->leader;
        promote(troupe, cast, heir);
        MF_EACH_ACTOR (actor, troupe, cast)
            if (lost != MF_NO_AGENT && actor->leader == lost)
                actor->leader = actor == heir ? MF_NO_AGENT : heir->id;
    }

    /* Those who only stood in give way to the host's. */
    uint32_t count = cast->band_count;
    MF_EACH_ACTOR (actor, troupe, cast) {
        actor->tenure = 0;
        if (count > wanted && actor->mandate == MF_CHOSEN) {
            actor->mandate = MF_RETIRING;
            count--;
        }
    }
}

static bool is_in_front(const mf_troupe *troupe, uint32_t agent, uint32_t other, mf_xy way,
                        const void *context)
{
    (void)other;
    (void)context;
    return mf_dot(way, mf_get(troupe->crowd->bodies.heading, agent)) >
               FRONT_COSINE * mf_length(way) &&
           !mf_is_hidden(troupe->crowd, agent, way);
}

/* Counts how long its place has been open or lost. Returns whether it is a follower ready to rise.
 */
static bool serve_time(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor)
{
    const mf_crowd_view *crowd = troupe->crowd;
    const mf_group_id own[] = {mf_kind_group(crowd->bodies.kind[actor->agent]), MF_NO_GROUP,
                               MF_NO_GROUP, MF_NO_GROUP};
    double view = (double)mf_manner_at(crowd, actor->agent)->view_radius;
    bool is_behind =
        mf_nearest(troupe, actor->agent, &(mf_search){own, view, is_in_front, NULL}) != MF_NOBODY;
    float later = actor->tenure + REVIEW_TICKS * (float)crowd->seconds;
    if (actor->mandate == MF_FOLLOWS) {
        actor->tenure = mf_min(later, is_behind ? 0 : RISE_SECONDS);
        return actor->tenure >= RISE_SECONDS;
    }
    const mf_band *rival = nearest_band(troupe, cast, actor);
    bool is_outranked =
        rival && rival->leader < actor->id && mf_distance_to_leader(troupe, actor, rival) < view;
    /* Slots may well lie ahead of the leader. */
    actor->tenure =
        (is_behind && !MF_HAS(cast, FORMATION)) || is_outranked ? mf_min(later, FALL_SECONDS) : 0;
    if (is_outranked && actor->tenure >= FALL_SECONDS && actor->mandate == MF_CHOSEN)
        actor->mandate = MF_RETIRING;
    return false;
}

/* A leader who has been passed stays until another is ready, so that a flock is never without. */
static void let_emerge(const mf_troupe *troupe, mf_cast *cast)
{
    mf_actor *riser = NULL;
    mf_actor *faller = NULL;
    MF_EACH_ACTOR (actor, troupe, cast) {
        if (!serve_time(troupe, cast, actor) || (riser && riser->id < actor->id))
            continue;
        const mf_band *near = nearest_band(troupe, cast, actor);
        double view = (double)mf_manner_at(troupe->crowd, actor->agent)->view_radius;
        bool is_alone = !near || mf_distance_to_leader(troupe, actor, near) > RIVAL_VIEWS * view;
        mf_actor *leader = is_alone ? NULL : mf_actor_of(troupe, near->agent);
        if (is_alone ||
            (leader && leader->mandate == MF_CHOSEN && leader->tenure >= FALL_SECONDS)) {
            riser = actor;
            faller = leader;
        }
    }
    if (!riser && cast->band_count == 0 &&
        troupe->crowd->tick > (uint64_t)(2 * RISE_SECONDS / (float)troupe->crowd->seconds))
        riser = choose_leader(troupe, cast);
    if (faller)
        faller->mandate = MF_RETIRING;
    if (riser && cast->band_count < MF_MAX_LEADERS)
        promote(troupe, cast, riser);
}

static void join_band(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor)
{
    mf_band *band = actor->mandate == MF_FOLLOWS ? band_of(cast, actor->leader) : NULL;
    if (actor->mandate == MF_FOLLOWS &&
        (!band || (troupe->crowd->tick % REVIEW_TICKS == 0 && actor->slot == MF_NO_INDEX))) {
        mf_band *nearest = nearest_band(troupe, cast, actor);
        if (!band || mf_distance_to_leader(troupe, actor, nearest) <
                         LOYALTY * mf_distance_to_leader(troupe, actor, band))
            band = nearest;
    }
    if (!band || band->leader != actor->leader)
        actor->slot = MF_NO_INDEX;
    actor->leader = band ? band->leader : MF_NO_AGENT;
    if (!band)
        return;
    actor->band = (uint32_t)(band - cast->bands);
    band->followers++;
    const mf_actor *leader = mf_actor_of(troupe, band->agent);
    if (leader && leader->mandate != MF_FOLLOWS && !leader->task && !actor->task &&
        mf_kind_group(troupe->crowd->bodies.kind[band->agent]) ==
            mf_kind_group(troupe->crowd->bodies.kind[actor->agent]))
        actor->progress = leader->progress;
}

void mf_form_bands(const mf_troupe *troupe, mf_cast *cast)
{
    /* Before a leader who has ended its tour steps down, its followers must know that it has. */
    MF_EACH_ACTOR (actor, troupe, cast)
        if (actor->mandate == MF_RETIRING)
            MF_EACH_ACTOR (follower, troupe, cast)
                if (follower->leader == actor->id && !follower->task && !actor->task)
                    follower->progress = actor->progress;
    review_bands(troupe, cast);
    if (cast->leaders.kind == MF_LEADERS_APPOINTED)
        appoint(troupe, cast);
    else if (troupe->crowd->tick % REVIEW_TICKS == 0)
        let_emerge(troupe, cast);

    for (uint32_t b = 0; b < cast->band_count; b++)
        cast->bands[b].followers = 0;
    MF_EACH_ACTOR (actor, troupe, cast) {
        join_band(troupe, cast, actor);
        if (actor->mandate == MF_FOLLOWS)
            continue;
        actor->band = (uint32_t)(band_of(cast, actor->id) - cast->bands);
        mf_put(troupe->senses.center, actor->agent, (mf_xy){0, 0});
        mf_put(troupe->senses.heading, actor->agent, (mf_xy){0, 0});
        if (MF_HAS(cast, FORMATION))
            mf_put(troupe->senses.away, actor->agent, (mf_xy){0, 0});
    }
}
