#include "emotion/causes.h"

/* A step of decay is at least this share of a half-life. */
#define LEAST_HALVINGS 2e-4

/* A score this near its baseline is there. */
#define SCORE_GRAIN 0.01F

static uint32_t ticks_in(float seconds, float tick_rate)
{
    return (uint32_t)ceil((double)seconds * (double)tick_rate - 1e-3);
}

mf_temperament mf_temperament_of(const mf_group_def *def, float tick_rate)
{
    double half_life_ticks = (double)def->half_life * (double)tick_rate;
    double period = ceil(half_life_ticks * LEAST_HALVINGS);
    float halvings = (float)(period / half_life_ticks);
    return (mf_temperament){
        .def = def,
        .period = (uint32_t)period,
        .halvings = halvings,
        .keeps = mf_halved(halvings),
        .hold = ticks_in(def->hold, tick_rate),
        .rest = ticks_in(def->rest, tick_rate),
        .feels_crowds = mf_adds_anything(def->crowded),
        .feels_blocks = mf_adds_anything(def->blocked),
    };
}

static void forget(const mf_mood_view *minds, uint32_t agent)
{
    minds->moods.state[agent] &= ~(MF_MOOD_CAUSE | MF_MOOD_CAUSED | MF_MOOD_PLACED);
    minds->moods.salience[agent] = 0;
}

/* An agent remembers the greatest cause of its highest score. */
static void consider(const mf_mood_view *minds, uint32_t agent, const float amounts[MF_SCORE_COUNT],
                     mf_origin origin)
{
    const mf_moods *moods = &minds->moods;
    uint32_t leading = mf_leading_score(minds, agent);
    uint32_t caused = (moods->state[agent] & MF_MOOD_CAUSED) >> MF_MOOD_CAUSED_SHIFT;
    if (amounts[leading] <= 0 || (caused == leading && amounts[leading] < moods->salience[agent]))
        return;
    forget(minds, agent);
    moods->state[agent] |= (uint32_t)origin.cause << MF_MOOD_CAUSE_SHIFT |
                           leading << MF_MOOD_CAUSED_SHIFT |
                           (mf_is_set(origin.place.x) ? MF_MOOD_PLACED : 0);
    moods->salience[agent] = mf_min(amounts[leading], 100);
    moods->cause_agent[agent] = origin.agent;
    moods->noticed[agent] = (uint32_t)minds->tick;
    mf_set_vector(moods->cause, agent, origin.place);
}

void mf_affect(const mf_mood_view *minds, uint32_t agent, const float amounts[MF_SCORE_COUNT],
               float share, mf_origin origin)
{
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        float *score = &minds->scores.stored[s][agent];
        *score = mf_clamp(*score + amounts[s] * share, 0, 100);
    }
    consider(minds, agent, amounts, origin);
}

void mf_overrule(const mf_mood_view *minds, uint32_t agent, const float scores[MF_SCORE_COUNT])
{
    float raised[MF_SCORE_COUNT];
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        raised[s] = scores[s] - minds->scores.stored[s][agent];
    mf_store_scores(&minds->scores, agent, scores);
    consider(minds, agent, raised, (mf_origin){MF_CAUSE_HOST, MF_NO_AGENT, {MF_UNSET, MF_UNSET}});
}

static bool is_reached(const mf_crowd_view *crowd, uint32_t agent, const mf_stimulus_def *stimulus,
                       mf_xy way)
{
    if (!mf_lists_none(stimulus->groups) &&
        !mf_is_listed(stimulus->groups, mf_kind_group(crowd->bodies.kind[agent])))
        return false;
    return stimulus->sense == MF_SENSE_HEARD ||
           (mf_faces(crowd, agent, way) && !mf_is_hidden(crowd, agent, way));
}

void mf_stimulate(const mf_mood_view *minds, const mf_crowd_view *crowd,
                  const mf_stimulus_def *stimulus, mf_range agents)
{
    mf_vec2 place = {stimulus->position[0], stimulus->position[1]};
    double radius = (double)stimulus->radius;
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        mf_xy way = mf_way(crowd->extent, mf_get(crowd->bodies.position, agent),
                           mf_xy_of(place.x, place.y));
        if (mf_dot(way, way) >= radius * radius || !is_reached(crowd, agent, stimulus, way))
            continue;
        float share = 1 - stimulus->falloff * (float)(mf_length(way) / radius);
        float amounts[MF_SCORE_COUNT];
        for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
            amounts[s] = stimulus->amounts[s] * share;
        mf_affect(minds, agent, amounts, 1, (mf_origin){MF_CAUSE_STIMULUS, MF_NO_AGENT, place});
    }
}

static void decay(const mf_mood_view *minds, uint32_t agent, const mf_temperament *temperament)
{
    float baseline[MF_SCORE_COUNT];
    mf_baseline_of(minds, agent, baseline);
    bool is_at_rest = true;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        is_at_rest = is_at_rest && minds->scores.stored[s][agent] == baseline[s];
    if (is_at_rest) {
        forget(minds, agent);
        return;
    }
    float keeps =
        temperament->def->spread == 0
            ? temperament->keeps
            : mf_halved(temperament->halvings / mf_trait_of(minds, agent, MF_TRAIT_HALF_LIFE));
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        float *score = &minds->scores.stored[s][agent];
        float excess = (*score - baseline[s]) * keeps;
        float next = mf_clamp(baseline[s] + excess, 0, 100);
        *score = fabsf(excess) < SCORE_GRAIN || next == *score ? baseline[s] : next;
    }
    float salience = minds->moods.salience[agent] * keeps;
    minds->moods.salience[agent] = salience < SCORE_GRAIN ? 0 : salience;
}

static mf_origin near_agent(const mf_mood_view *minds, uint32_t agent, mf_cause cause, mf_xy offset)
{
    mf_xy place = mf_add(mf_get(minds->bodies.position, agent), offset);
    return (mf_origin){cause, MF_NO_AGENT, mf_settle_in(minds->extent, place)};
}

void mf_appraise(const mf_mood_view *minds, const mf_senses *senses, mf_vectors claims,
                 mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        const mf_temperament *temperament = mf_temperament_at(minds, agent);
        const mf_group_def *def = temperament->def;
        if (temperament->period == 1 || minds->tick % temperament->period == 0)
            decay(minds, agent, temperament);

        if (temperament->feels_crowds && senses->seen[agent] >= (uint32_t)def->crowd_size)
            mf_affect(
                minds, agent, def->crowded, minds->seconds,
                near_agent(minds, agent, MF_CAUSE_CROWDED,
                           mf_times(mf_get(senses->center, agent), (double)def->view_radius)));
        if (temperament->feels_blocks && claims.x && !mf_is_zero(mf_get(claims, agent))) {
            mf_xy ahead = mf_unit(mf_get(claims, agent), (mf_xy){0, 0});
            mf_affect(minds, agent, def->blocked, minds->seconds,
                      near_agent(minds, agent, MF_CAUSE_BLOCKED,
                                 mf_times(ahead, 2 * (double)def->radius)));
        }
        uint32_t threat = senses->threat ? senses->threat[agent] : MF_NOBODY;
        if (threat != MF_NOBODY)
            mf_affect(minds, agent, def->threat, minds->seconds,
                      (mf_origin){MF_CAUSE_THREAT, minds->bodies.id[threat],
                                  mf_vector_at(minds->bodies.position, threat)});
    }
}
