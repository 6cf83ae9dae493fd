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

#define SAMPLE_SECONDS 0.4
#define FRESH_SECONDS 0.5F /* after a longer silence, news makes the colony start over */
#define NEAR_VIEWS 0.4     /* a bee feeds on a source that it sees within this share of its view */

static mf_vec2d place_of(const mf_source *source)
{
    return mf_to_double(source->place);
}

static double fitness(const mf_role_context *context, const mf_colony_state *colony_state,
                      mf_vec2d place)
{
    return 1 / (1 + mf_length(mf_delta(context->crowd->extent, place,
                                       mf_to_double(colony_state->known))));
}

void mf_tell_colony(const mf_group_roles *roles, mf_colony_state *colony_state, mf_vec2 place,
                    mf_vec2 course, bool starts_over)
{
    if (starts_over || colony_state->since > FRESH_SECONDS)
        for (uint32_t s = 0; s < MF_MAX_SOURCES; s++)
            colony_state->sources[s].nectar = 0;
    colony_state->known = place;
    colony_state->course = course;
    colony_state->since = 0;
    colony_state->sample_count = 0;

    /* The place itself is the first source. */
    mf_agent_id bee =
        colony_state->sources[0].nectar > 0 ? colony_state->sources[0].bee : MF_NO_AGENT;
    colony_state->sources[0] = (mf_source){place, roles->colony.nectar, bee};
}

/* Whether an agent would see a place, if it stood and faced as in a glance. */
static bool sample_covers(const mf_role_context *context, uint32_t agent,
                          const mf_explored_sample *sample, mf_vec2d place)
{
    const mf_steering_params *steering = mf_steering_of(context->crowd, agent);
    mf_query_filter sight = mf_sight_filter(context->crowd, agent);
    mf_vec2d from = mf_to_double(sample->from);
    mf_vec2d delta = mf_delta(context->crowd->extent, from, place);
    return mf_length(delta) < (double)steering->view_radius &&
           mf_is_in_cone(steering, mf_to_double(sample->heading), delta) &&
           !mf_sweep(&sight, from, delta, NULL);
}

static mf_explored_sample explored_sample_of(const mf_role_context *context, uint32_t agent)
{
    const mf_bodies *bodies = &context->crowd->bodies;
    return (mf_explored_sample){mf_load_vec2(bodies->position, agent),
                                mf_load_vec2(bodies->heading, agent)};
}

static bool is_searched(const mf_role_context *context, const mf_colony_state *colony_state,
                        uint32_t agent, mf_vec2d place)
{
    for (uint32_t g = 0; g < mf_min_u32(colony_state->sample_count, MF_MAX_SAMPLES); g++)
        if (sample_covers(context, agent, &colony_state->samples[g], place))
            return true;
    return false;
}

static bool is_employed_at(const mf_colony_state *colony_state, const mf_role_state *member,
                           uint32_t source)
{
    return member->phase == MF_STATE_HUNT && member->bee == MF_ROLE_EMPLOYED &&
           member->source == source && colony_state->sources[source].nectar > 0 &&
           colony_state->sources[source].bee == member->id;
}

/* Notes where the bees have looked. A source in plain view with no target there has nothing to
 * give, unless its own bee is looking, who goes nearer. */
void mf_update_colony(const mf_role_context *context, mf_group_roles *roles)
{
    mf_colony_state *colony_state = &roles->colony_state;
    uint64_t period = (uint64_t)mf_dmax(SAMPLE_SECONDS / context->crowd->seconds, 1);
    bool is_silent = colony_state->since > 0;
    colony_state->since = mf_min(colony_state->since + (float)context->crowd->seconds, 1e6F);
    bool is_taken[MF_MAX_SOURCES] = {false};
    MF_EACH_MEMBER(member, context, roles)
    {
        if (is_employed_at(colony_state, member, member->source))
            is_taken[member->source] = true;
        if (member->phase != MF_STATE_HUNT || !is_silent ||
            (context->crowd->tick + member->id) % period != 0)
            continue;
        mf_explored_sample sample = explored_sample_of(context, member->agent);
        colony_state->samples[colony_state->sample_count++ % MF_MAX_SAMPLES] = sample;
        for (mf_source *source = colony_state->sources + 1;
             source < colony_state->sources + MF_MAX_SOURCES; source++)
            if (source->nectar > 0 && source->bee != member->id &&
                sample_covers(context, member->agent, &sample, place_of(source)))
                source->nectar = 0;
    }
    for (uint32_t s = 0; s < MF_MAX_SOURCES; s++)
        if (!is_taken[s])
            colony_state->sources[s].bee = MF_NO_AGENT;
}

/* A point within a radius where a body would fit. Returns false if this one is not. */
static bool random_free_place(const mf_role_context *context, const mf_role_state *member,
                              uint64_t attempt, mf_vec2d center, double radius, mf_vec2 *place)
{
    uint64_t draw = mf_mix(context->key, attempt << 32 | member->id);
    mf_vec2 direction = mf_direction(360 * mf_random_unit(draw));
    mf_vec2d point = mf_mul_add(center, mf_to_double(direction),
                                radius * sqrt((double)mf_random_unit(mf_mix(draw, 1))));
    *place = mf_wrap_or_clamp(context->crowd->extent, point);
    mf_query_filter filter = mf_body_filter(context->crowd, member->agent);
    return mf_is_free(&filter, mf_vec2d_of(place->x, place->y));
}

/* An empty one, or else the least fit that has no bee; NULL if all have. */
static mf_source *spare_source(const mf_role_context *context, mf_colony_state *colony_state)
{
    mf_source *worst = NULL;
    for (mf_source *source = colony_state->sources + 1;
         source < colony_state->sources + MF_MAX_SOURCES; source++) {
        if (source->nectar <= 0)
            return source;
        if (source->bee == MF_NO_AGENT &&
            (!worst || fitness(context, colony_state, place_of(source)) <
                           fitness(context, colony_state, place_of(worst))))
            worst = source;
    }
    return worst;
}

static void scout(const mf_role_context *context, mf_group_roles *roles,
                  const mf_role_state *member)
{
    mf_colony_state *colony_state = &roles->colony_state;
    mf_extent extent = context->crowd->extent;
    mf_vec2d run =
        mf_scale(mf_to_double(colony_state->course), member->clock > 0 ? RUN_SECONDS : 0);
    mf_vec2d center = mf_add(mf_to_double(colony_state->known), run);
    double radius = (double)roles->colony.radius + mf_length(run);
    uint32_t found = 0;
    for (uint32_t round = 0; round <= WIDENINGS && found == 0; round++) {
        for (uint32_t attempt = 0; attempt < TRIES && found < FINDS; attempt++) {
            mf_vec2 place;
            if (!random_free_place(context, member, round * TRIES + attempt, center, radius,
                                   &place) ||
                (round < WIDENINGS &&
                 is_searched(context, colony_state, member->agent, mf_to_double(place))))
                continue;
            mf_source *source = spare_source(context, colony_state);
            if (source)
                *source = (mf_source){place, roles->colony.nectar, MF_NO_AGENT};
            found++;
        }
        radius = mf_dmin(2 * radius, (double)mf_max(extent.width, extent.height));
    }
}

/* A roulette wheel over the sources that have no bee. Returns whether there was one. */
static bool choose_source(const mf_role_context *context, mf_colony_state *colony_state,
                          mf_role_state *member)
{
    double weights[MF_MAX_SOURCES];
    double total = 0;
    for (uint32_t s = 0; s < MF_MAX_SOURCES; s++) {
        const mf_source *source = &colony_state->sources[s];
        weights[s] = source->nectar > 0 && source->bee == MF_NO_AGENT
                         ? fitness(context, colony_state, place_of(source))
                         : 0;
        total += weights[s];
    }
    double left = total * (double)mf_random_unit(mf_mix(context->key, member->id));
    for (uint32_t s = 0; s < MF_MAX_SOURCES && left >= 0; s++) {
        member->source = weights[s] > 0 ? s : member->source;
        left -= weights[s];
    }
    if (total > 0)
        colony_state->sources[member->source].bee = member->id;
    return total > 0;
}

static void work(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    mf_colony_state *colony_state = &roles->colony_state;
    mf_source *source = &colony_state->sources[member->source];
    const mf_crowd_view *crowd = context->crowd;

    /* While there is news it tries a place beside its source, and keeps the fitter of the two. */
    if (member->clock == 0) {
        double stray = 1 / fitness(context, colony_state, place_of(source)) - 1;
        mf_vec2 beside;
        if (random_free_place(context, member, 0, place_of(source), stray, &beside) &&
            fitness(context, colony_state, mf_to_double(beside)) >
                fitness(context, colony_state, place_of(source)))
            source->place = beside;
    }
    member->spot = source->place;
    mf_vec2d delta = mf_delta_from(context, member->agent, place_of(source));
    double near = member->source == 0
                      ? 3 * mf_body_of(crowd, member->agent)->radius
                      : NEAR_VIEWS * (double)mf_steering_of(crowd, member->agent)->view_radius;
    if (member->clock > 0 && mf_length(delta) < near && !mf_is_hidden(crowd, member->agent, delta))
        source->nectar -= (float)crowd->seconds;
    if (mf_is_stuck_short_of(context, member->agent, place_of(source)))
        source->nectar = 0;
}

void mf_forage(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    if (member->bee == MF_ROLE_EMPLOYED &&
        !is_employed_at(&roles->colony_state, member, member->source))
        member->bee = MF_ROLE_SCOUT;
    member->role = member->bee;
    if (member->bee == MF_ROLE_SCOUT) {
        scout(context, roles, member);
        member->bee = MF_ROLE_ONLOOKER;
    } else if (member->bee == MF_ROLE_ONLOOKER) {
        member->bee =
            choose_source(context, &roles->colony_state, member) ? MF_ROLE_EMPLOYED : MF_ROLE_SCOUT;
    } else {
        work(context, roles, member);
    }

    /* Until it has a source it has nowhere to go. */
    if (member->role != MF_ROLE_EMPLOYED)
        member->spot = mf_load_vec2(context->crowd->bodies.position, member->agent);
}
