/* The hunt as an artificial bee colony. A source is a place worth a look, and the nearer to where
 * the target was last known to be, the fitter. Scouts find sources, onlookers choose among them,
 * and employed bees go there and use them up. */
#include "base/random.h"
#include "roles/roles.h"

#define TRIES 12U /* of a scout in one tick */
#define FINDS 3U  /* after which it has enough to tell */

/* Scouts look round where the target would be if it had run on for this long. */
#define RUN_SECONDS 2.0

/* A scout that finds nothing looks farther, and at last also where the colony has looked. */
#define WIDENINGS 5U

#define GLANCE_SECONDS 0.4
#define FRESH_SECONDS 0.5F /* after a longer silence, news makes the colony start over */
#define NEAR_VIEWS 0.4     /* a bee feeds on a source that it sees within this share of its view */

static mf_xy place_of(const mf_source *source)
{
    return mf_widen(source->place);
}

static double fitness(const mf_troupe *troupe, const mf_hive *hive, mf_xy place)
{
    return 1 / (1 + mf_length(mf_way(troupe->crowd->extent, place, mf_widen(hive->known))));
}

void mf_tell_hive(const mf_cast *cast, mf_hive *hive, mf_vec2 place, mf_vec2 course,
                  bool starts_over)
{
    if (starts_over || hive->since > FRESH_SECONDS)
        for (uint32_t s = 0; s < MF_MAX_SOURCES; s++)
            hive->sources[s].nectar = 0;
    hive->known = place;
    hive->course = course;
    hive->since = 0;
    hive->glance_count = 0;

    /* The place itself is the first source. */
    mf_agent_id bee = hive->sources[0].nectar > 0 ? hive->sources[0].bee : MF_NO_AGENT;
    hive->sources[0] = (mf_source){place, cast->colony.nectar, bee};
}

/* Whether an agent would see a place, if it stood and faced as in a glance. */
static bool shows(const mf_troupe *troupe, uint32_t agent, const mf_glance *glance, mf_xy place)
{
    const mf_manner *manner = mf_manner_at(troupe->crowd, agent);
    mf_probe sight = mf_sight_of(troupe->crowd, agent);
    mf_xy from = mf_widen(glance->from);
    mf_xy way = mf_way(troupe->crowd->extent, from, place);
    return mf_length(way) < (double)manner->view_radius &&
           mf_is_in_cone(manner, mf_widen(glance->heading), way) &&
           !mf_sweep(&sight, from, way, NULL);
}

static mf_glance glance_of(const mf_troupe *troupe, uint32_t agent)
{
    const mf_bodies *bodies = &troupe->crowd->bodies;
    return (mf_glance){mf_vector_at(bodies->position, agent), mf_vector_at(bodies->heading, agent)};
}

static bool is_searched(const mf_troupe *troupe, const mf_hive *hive, uint32_t agent, mf_xy place)
{
    for (uint32_t g = 0; g < mf_min_u32(hive->glance_count, MF_MAX_GLANCES); g++)
        if (shows(troupe, agent, &hive->glances[g], place))
            return true;
    return false;
}

static bool is_employed_at(const mf_hive *hive, const mf_actor *actor, uint32_t source)
{
    return actor->phase == MF_STATE_HUNT && actor->bee == MF_ROLE_EMPLOYED &&
           actor->source == source && hive->sources[source].nectar > 0 &&
           hive->sources[source].bee == actor->id;
}

/* Notes where the bees have looked. A source in plain view with no target there has nothing to
 * give, unless its own bee is looking, who goes nearer. */
void mf_tend_hive(const mf_troupe *troupe, mf_cast *cast)
{
    mf_hive *hive = &cast->hive;
    uint64_t period = (uint64_t)mf_most(GLANCE_SECONDS / troupe->crowd->seconds, 1);
    bool is_silent = hive->since > 0;
    hive->since = mf_min(hive->since + (float)troupe->crowd->seconds, 1e6F);
    bool is_taken[MF_MAX_SOURCES] = {false};
    MF_EACH_ACTOR (actor, troupe, cast) {
        if (is_employed_at(hive, actor, actor->source))
            is_taken[actor->source] = true;
        if (actor->phase != MF_STATE_HUNT || !is_silent ||
            (troupe->crowd->tick + actor->id) % period != 0)
            continue;
        mf_glance glance = glance_of(troupe, actor->agent);
        hive->glances[hive->glance_count++ % MF_MAX_GLANCES] = glance;
        for (mf_source *source = hive->sources + 1; source < hive->sources + MF_MAX_SOURCES;
             source++)
            if (source->nectar > 0 && source->bee != actor->id &&
                shows(troupe, actor->agent, &glance, place_of(source)))
                source->nectar = 0;
    }
    for (uint32_t s = 0; s < MF_MAX_SOURCES; s++)
        if (!is_taken[s])
            hive->sources[s].bee = MF_NO_AGENT;
}

/* A point within a radius where a body would fit. Returns false if this one is not. */
static bool sample(const mf_troupe *troupe, const mf_actor *actor, uint64_t attempt, mf_xy center,
                   double radius, mf_vec2 *place)
{
    uint64_t draw = mf_mix(troupe->key, attempt << 32 | actor->id);
    mf_vec2 direction = mf_direction(360 * mf_random_unit(draw));
    mf_xy point = mf_along(center, mf_widen(direction),
                           radius * sqrt((double)mf_random_unit(mf_mix(draw, 1))));
    *place = mf_settle_in(troupe->crowd->extent, point);
    mf_probe probe = mf_probe_at(troupe->crowd, actor->agent);
    return mf_is_free(&probe, mf_xy_of(place->x, place->y));
}

/* An empty one, or else the least fit that has no bee; NULL if all have. */
static mf_source *spare_source(const mf_troupe *troupe, mf_hive *hive)
{
    mf_source *worst = NULL;
    for (mf_source *source = hive->sources + 1; source < hive->sources + MF_MAX_SOURCES; source++) {
        if (source->nectar <= 0)
            return source;
        if (source->bee == MF_NO_AGENT && (!worst || fitness(troupe, hive, place_of(source)) <
                                                         fitness(troupe, hive, place_of(worst))))
            worst = source;
    }
    return worst;
}

static void scout(const mf_troupe *troupe, mf_cast *cast, const mf_actor *actor)
{
    mf_hive *hive = &cast->hive;
    mf_extent extent = troupe->crowd->extent;
    mf_xy run = mf_times(mf_widen(hive->course), actor->clock > 0 ? RUN_SECONDS : 0);
    mf_xy center = mf_add(mf_widen(hive->known), run);
    double radius = (double)cast->colony.radius + mf_length(run);
    uint32_t found = 0;
    for (uint32_t round = 0; round <= WIDENINGS && found == 0; round++) {
        for (uint32_t attempt = 0; attempt < TRIES && found < FINDS; attempt++) {
            mf_vec2 place;
            if (!sample(troupe, actor, round * TRIES + attempt, center, radius, &place) ||
                (round < WIDENINGS && is_searched(troupe, hive, actor->agent, mf_widen(place))))
                continue;
            mf_source *source = spare_source(troupe, hive);
            if (source)
                *source = (mf_source){place, cast->colony.nectar, MF_NO_AGENT};
            found++;
        }
        radius = mf_least(2 * radius, (double)mf_max(extent.width, extent.height));
    }
}

/* A roulette wheel over the sources that have no bee. Returns whether there was one. */
static bool look_on(const mf_troupe *troupe, mf_hive *hive, mf_actor *actor)
{
    double weights[MF_MAX_SOURCES];
    double total = 0;
    for (uint32_t s = 0; s < MF_MAX_SOURCES; s++) {
        const mf_source *source = &hive->sources[s];
        weights[s] = source->nectar > 0 && source->bee == MF_NO_AGENT
                         ? fitness(troupe, hive, place_of(source))
                         : 0;
        total += weights[s];
    }
    double left = total * (double)mf_random_unit(mf_mix(troupe->key, actor->id));
    for (uint32_t s = 0; s < MF_MAX_SOURCES && left >= 0; s++) {
        actor->source = weights[s] > 0 ? s : actor->source;
        left -= weights[s];
    }
    if (total > 0)
        hive->sources[actor->source].bee = actor->id;
    return total > 0;
}

static void work(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor)
{
    mf_hive *hive = &cast->hive;
    mf_source *source = &hive->sources[actor->source];
    const mf_crowd_view *crowd = troupe->crowd;

    /* While there is news it tries a place beside its source, and keeps the fitter of the two. */
    if (actor->clock == 0) {
        double stray = 1 / fitness(troupe, hive, place_of(source)) - 1;
        mf_vec2 beside;
        if (sample(troupe, actor, 0, place_of(source), stray, &beside) &&
            fitness(troupe, hive, mf_widen(beside)) > fitness(troupe, hive, place_of(source)))
            source->place = beside;
    }
    actor->spot = source->place;
    mf_xy way = mf_way_from(troupe, actor->agent, place_of(source));
    double near = actor->source == 0
                      ? 3 * mf_build_at(crowd, actor->agent)->radius
                      : NEAR_VIEWS * (double)mf_manner_at(crowd, actor->agent)->view_radius;
    if (actor->clock > 0 && mf_length(way) < near && !mf_is_hidden(crowd, actor->agent, way))
        source->nectar -= (float)crowd->seconds;
    if (mf_is_stranded(troupe, actor->agent, place_of(source)))
        source->nectar = 0;
}

void mf_forage(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor)
{
    if (actor->bee == MF_ROLE_EMPLOYED && !is_employed_at(&cast->hive, actor, actor->source))
        actor->bee = MF_ROLE_SCOUT;
    actor->role = actor->bee;
    if (actor->bee == MF_ROLE_SCOUT) {
        scout(troupe, cast, actor);
        actor->bee = MF_ROLE_ONLOOKER;
    } else if (actor->bee == MF_ROLE_ONLOOKER) {
        actor->bee = look_on(troupe, &cast->hive, actor) ? MF_ROLE_EMPLOYED : MF_ROLE_SCOUT;
    } else {
        work(troupe, cast, actor);
    }

    /* Until it has a source it has nowhere to go. */
    if (actor->role != MF_ROLE_EMPLOYED)
        actor->spot = mf_vector_at(troupe->crowd->bodies.position, actor->agent);
}
