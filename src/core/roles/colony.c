/* The colony role: guards search for a lost target by Karaboga's artificial bee colony algorithm. A
 * source is a place to search, and is fitter the nearer it is to the target's last known position.
 * Scouts find sources, onlookers choose among them, and employed bees go there and use them up. */
#include "base/random.h"
#include "roles/guard.h"

#define TRIES 12U /* the places that a scout tries in one tick */
#define FINDS 3U  /* the sources after which a scout stops */

/* Scouts look round where the target would be if it had run on for this long. */
#define RUN_SECONDS 2.0

/* A scout that finds nothing widens its search this often, at last to places already explored. */
#define WIDENINGS 5U

#define SAMPLE_SECONDS 0.4
#define FRESH_SECONDS 0.5F /* after a longer silence, a sighting restarts the search */
#define NEAR_VIEWS 0.4     /* a bee feeds on a source within this share of its view radius */

#define MAX_SAMPLES 512

typedef struct food_source {
    mf_vec2 place;
    float nectar;    /* 0 if there is no source */
    mf_agent_id bee; /* the bee that is employed there, or MF_NO_AGENT */
} food_source;

/* Records where a bee has stood and which way it looked, so that scouts avoid explored places. */
typedef struct explored_sample {
    mf_vec2 from, heading;
} explored_sample;

typedef struct colony_state {
    mf_colony_def def;
    mf_vec2 known;  /* where a target was last seen or heard */
    mf_vec2 course; /* the target's velocity at that time */
    float since;    /* the seconds since that time */
    uint32_t sample_count;
    food_source sources[MF_MAX_FOOD_SOURCES];
    explored_sample samples[MAX_SAMPLES]; /* a ring buffer */
} colony_state;

static const mf_field group_fields[] = {
    {"known", MF_F32, MF_AT(colony_state, known)},
    {"course", MF_F32, MF_AT(colony_state, course)},
    {"since", MF_F32, MF_AT(colony_state, since)},
    {"sample_count", MF_U32, MF_AT(colony_state, sample_count)},
    {"sources.place", MF_F32, MF_AT_EACH(colony_state, sources, place)},
    {"sources.nectar", MF_F32, MF_AT_EACH(colony_state, sources, nectar)},
    {"sources.bee", MF_U32, MF_AT_EACH(colony_state, sources, bee)},
    {"samples.from", MF_F32, MF_AT_EACH(colony_state, samples, from)},
    {"samples.heading", MF_F32, MF_AT_EACH(colony_state, samples, heading)},
    {0}};

static mf_vec2d place_of(const food_source *source)
{
    return mf_to_double(source->place);
}

static double fitness(const mf_role_context *context, const colony_state *colony, mf_vec2d place)
{
    return 1 /
           (1 + mf_length(mf_delta(context->crowd->extent, place, mf_to_double(colony->known))));
}

void mf_tell_colony(mf_group_roles *roles, mf_vec2 place, mf_vec2 course, bool starts_over)
{
    colony_state *colony = roles->data[MF_OWNER_COLONY];
    if (starts_over || colony->since > FRESH_SECONDS)
        for (uint32_t s = 0; s < MF_MAX_FOOD_SOURCES; s++)
            colony->sources[s].nectar = 0;
    colony->known = place;
    colony->course = course;
    colony->since = 0;
    colony->sample_count = 0;

    /* The last known position is the first source. */
    mf_agent_id bee = colony->sources[0].nectar > 0 ? colony->sources[0].bee : MF_NO_AGENT;
    colony->sources[0] = (food_source){place, colony->def.nectar, bee};
}

/* Returns whether a bee that stood and faced as in a sample would have seen a place. */
static bool sample_covers(const mf_role_context *context, uint32_t agent,
                          const explored_sample *sample, mf_vec2d place)
{
    const mf_steering_params *steering = mf_steering_of(context->crowd, agent);
    mf_query_filter sight = mf_sight_filter(context->crowd, agent);
    mf_vec2d from = mf_to_double(sample->from);
    mf_vec2d delta = mf_delta(context->crowd->extent, from, place);
    return mf_length(delta) < (double)steering->view_radius &&
           mf_is_in_cone(steering, mf_to_double(sample->heading), delta) &&
           !mf_sweep(&sight, from, delta, NULL);
}

static explored_sample explored_sample_of(const mf_role_context *context, uint32_t agent)
{
    const mf_bodies *bodies = &context->crowd->bodies;
    return (explored_sample){mf_load_vec2(bodies->position, agent),
                             mf_load_vec2(bodies->heading, agent)};
}

static bool is_searched(const mf_role_context *context, const colony_state *colony, uint32_t agent,
                        mf_vec2d place)
{
    for (uint32_t g = 0; g < mf_min_u32(colony->sample_count, MAX_SAMPLES); g++)
        if (sample_covers(context, agent, &colony->samples[g], place))
            return true;
    return false;
}

static bool is_employed(const colony_state *colony, const mf_guard_state *guard, mf_agent_id id)
{
    const food_source *source = &colony->sources[guard->source];
    return guard->phase == MF_STATE_HUNT && guard->bee == MF_ROLE_EMPLOYED && source->nectar > 0 &&
           source->bee == id;
}

/* Records where the bees have looked. A source that a bee sees to be empty is exhausted, unless
 * that bee is employed there, in which case it goes nearer first. */
static void update_colony(const mf_role_context *context, mf_group_roles *roles)
{
    colony_state *colony = roles->data[MF_OWNER_COLONY];
    uint64_t period = (uint64_t)mf_dmax(SAMPLE_SECONDS / context->crowd->seconds, 1);
    bool is_silent = colony->since > 0;
    colony->since = mf_min(colony->since + (float)context->crowd->seconds, 1e6F);
    bool is_taken[MF_MAX_FOOD_SOURCES] = {false};
    MF_EACH_MEMBER (member, context, roles) {
        mf_guard_state *guard = mf_guard_of(context->world, member);
        if (is_employed(colony, guard, member->id))
            is_taken[guard->source] = true;
        if (guard->phase != MF_STATE_HUNT || !is_silent ||
            (context->crowd->tick + member->id) % period != 0)
            continue;
        explored_sample sample = explored_sample_of(context, member->agent);
        colony->samples[colony->sample_count++ % MAX_SAMPLES] = sample;
        for (food_source *source = colony->sources + 1;
             source < colony->sources + MF_MAX_FOOD_SOURCES; source++)
            if (source->nectar > 0 && source->bee != member->id &&
                sample_covers(context, member->agent, &sample, place_of(source)))
                source->nectar = 0;
    }
    for (uint32_t s = 0; s < MF_MAX_FOOD_SOURCES; s++)
        if (!is_taken[s])
            colony->sources[s].bee = MF_NO_AGENT;
}

/* Picks a random point within a radius. Returns false if a body would not fit there. */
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

/* Returns an empty source, or else the least fit one that has no bee, or NULL if all have a bee. */
static food_source *spare_source(const mf_role_context *context, colony_state *colony)
{
    food_source *worst = NULL;
    for (food_source *source = colony->sources + 1; source < colony->sources + MF_MAX_FOOD_SOURCES;
         source++) {
        if (source->nectar <= 0)
            return source;
        if (source->bee == MF_NO_AGENT && (!worst || fitness(context, colony, place_of(source)) <
                                                         fitness(context, colony, place_of(worst))))
            worst = source;
    }
    return worst;
}

static void scout(const mf_role_context *context, colony_state *colony, mf_role_state *member)
{
    mf_guard_state *guard = mf_guard_of(context->world, member);
    mf_extent extent = context->crowd->extent;
    mf_vec2d run = mf_scale(mf_to_double(colony->course), guard->clock > 0 ? RUN_SECONDS : 0);
    mf_vec2d center = mf_add(mf_to_double(colony->known), run);
    double radius = (double)colony->def.radius + mf_length(run);
    uint32_t found = 0;
    for (uint32_t round = 0; round <= WIDENINGS && found == 0; round++) {
        for (uint32_t attempt = 0; attempt < TRIES && found < FINDS; attempt++) {
            mf_vec2 place;
            if (!random_free_place(context, member, round * TRIES + attempt, center, radius,
                                   &place) ||
                (round < WIDENINGS &&
                 is_searched(context, colony, member->agent, mf_to_double(place))))
                continue;
            food_source *source = spare_source(context, colony);
            if (source)
                *source = (food_source){place, colony->def.nectar, MF_NO_AGENT};
            found++;
        }
        radius = mf_dmin(2 * radius, (double)mf_max(extent.width, extent.height));
    }
}

/* Roulette wheel selection among the sources that have no bee. Returns whether there was one. */
static bool choose_source(const mf_role_context *context, colony_state *colony,
                          mf_role_state *member)
{
    mf_guard_state *guard = mf_guard_of(context->world, member);
    double weights[MF_MAX_FOOD_SOURCES];
    double total = 0;
    for (uint32_t s = 0; s < MF_MAX_FOOD_SOURCES; s++) {
        const food_source *source = &colony->sources[s];
        weights[s] = source->nectar > 0 && source->bee == MF_NO_AGENT
                         ? fitness(context, colony, place_of(source))
                         : 0;
        total += weights[s];
    }
    double left = total * (double)mf_random_unit(mf_mix(context->key, member->id));
    for (uint32_t s = 0; s < MF_MAX_FOOD_SOURCES && left >= 0; s++) {
        guard->source = weights[s] > 0 ? s : guard->source;
        left -= weights[s];
    }
    if (total > 0)
        colony->sources[guard->source].bee = member->id;
    return total > 0;
}

static void work(const mf_role_context *context, colony_state *colony, mf_role_state *member)
{
    mf_guard_state *guard = mf_guard_of(context->world, member);
    food_source *source = &colony->sources[guard->source];
    const mf_crowd_view *crowd = context->crowd;

    /* While the target is sighted, the bee tries a place beside its source and keeps the fitter
     * one. */
    if (guard->clock == 0) {
        double stray = 1 / fitness(context, colony, place_of(source)) - 1;
        mf_vec2 beside;
        if (random_free_place(context, member, 0, place_of(source), stray, &beside) &&
            fitness(context, colony, mf_to_double(beside)) >
                fitness(context, colony, place_of(source)))
            source->place = beside;
    }
    guard->spot = source->place;
    mf_vec2d delta = mf_delta_from(context, member->agent, place_of(source));
    double near = guard->source == 0
                      ? 3 * mf_radius_of(crowd, member->agent)
                      : NEAR_VIEWS * (double)mf_steering_of(crowd, member->agent)->view_radius;
    if (guard->clock > 0 && mf_length(delta) < near && !mf_is_hidden(crowd, member->agent, delta))
        source->nectar -= (float)crowd->seconds;
    if (mf_is_stuck_short_of(context, member->agent, place_of(source)))
        source->nectar = 0;
}

void mf_forage(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    colony_state *colony = roles->data[MF_OWNER_COLONY];
    mf_guard_state *guard = mf_guard_of(context->world, member);
    if (guard->bee == MF_ROLE_EMPLOYED && !is_employed(colony, guard, member->id))
        guard->bee = MF_ROLE_SCOUT;
    member->role = guard->bee;
    if (guard->bee == MF_ROLE_SCOUT) {
        scout(context, colony, member);
        guard->bee = MF_ROLE_ONLOOKER;
    } else if (guard->bee == MF_ROLE_ONLOOKER) {
        guard->bee = choose_source(context, colony, member) ? MF_ROLE_EMPLOYED : MF_ROLE_SCOUT;
    } else {
        work(context, colony, member);
    }

    /* A bee without a source has nowhere to go. */
    if (member->role != MF_ROLE_EMPLOYED)
        guard->spot = mf_load_vec2(context->crowd->bodies.position, member->agent);
}

#define DEF mf_colony_def
#define OWNER MF_OWNER_COLONY
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"radius", "The radius of a scout's first search around where the target may be.",
     FIELD(radius), NUMBER(0.01, 2 * SIDE), DEFAULT(150), LIVE},
    {"nectar", "The seconds that a guard searches at one source.",
     FIELD(nectar), NUMBER(0.001, 1000), DEFAULT(0.25), LIVE},
};
/* clang-format on */

const mf_role_type mf_colony_role = {
    {DEF_TYPE("colony", settings), .is_role = true},
    .needs = MF_ROLE_BIT(GUARD),
    .group_size = sizeof(colony_state),
    .group_fields = group_fields,
    .update_group = update_colony,
};

MF_DEFINE_ROLE_CALLS(colony)
