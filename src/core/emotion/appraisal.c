#include "emotion/appraisal.h"

/* A score this near to its baseline snaps to it. */
#define SCORE_GRAIN 0.01F

/* The most agents whose scores decay in one loop. */
#define RUN 256U

/* Scores from here up round to the highest level, so none can beat another. */
#define CEILING 95.0F

/* Of two scores at the ceiling, the one that got there last is shown first. */
static void note_fresh_score(const mf_emotion_view *emotions, uint32_t agent, uint32_t score)
{
    uint32_t *state = &emotions->moods.state[agent];
    for (uint32_t s = 0; s < emotions->scores.count; s++) {
        if (s == score || !(*state >> s & 1) || emotions->scores.stored[s][agent] < CEILING)
            continue;
        if (mf_caused_in(*state) != score)
            emotions->moods.salience[agent] = 0;
        *state = (*state & ~MF_MOOD_CAUSED) | score << MF_MOOD_CAUSED_SHIFT | MF_MOOD_FRESH |
                 MF_MOOD_MUST_DECIDE;
    }
}

/* Returns the score whose cause matters: a fresh one, or that of an emotion which the agent is
 * still held to, or else the highest. */
static uint32_t score_in_mind(const mf_emotion_view *emotions, uint32_t agent)
{
    uint32_t state = emotions->moods.state[agent];
    uint32_t caused = mf_caused_in(state);
    if (state & MF_MOOD_FRESH)
        return caused;
    uint32_t leading = mf_leading_score(emotions, agent);
    bool stays = mf_emotion_at(caused) == mf_archetype_emotion(emotions->bodies.archetype[agent]) &&
                 !(state & MF_MOOD_MUST_DECIDE) && state >> leading & 1;
    return stays && mf_changed_within(emotions, agent, mf_hold_of(emotions, agent)) ? caused
                                                                                    : leading;
}

/* An agent remembers the greatest cause of one score. */
static void remember_cause(const mf_emotion_view *emotions, uint32_t agent,
                           const float amounts[MF_MAX_EMOTIONS], mf_origin origin)
{
    const mf_moods *moods = &emotions->moods;
    uint32_t leading = score_in_mind(emotions, agent);
    uint32_t caused = mf_caused_in(moods->state[agent]);
    if (amounts[leading] <= 0 || (caused == leading && amounts[leading] < moods->salience[agent]))
        return;
    moods->state[agent] &= ~MF_MOOD_MEMORY;
    moods->state[agent] |= (uint32_t)origin.cause << MF_MOOD_CAUSE_SHIFT |
                           leading << MF_MOOD_CAUSED_SHIFT |
                           (mf_is_set(origin.place.x) ? MF_MOOD_PLACED : 0);
    moods->salience[agent] = mf_min(amounts[leading], 100);
    moods->cause_agent[agent] = origin.agent;
    moods->noticed[agent] = (uint32_t)emotions->tick;
    mf_store_vec2(moods->cause, agent, origin.place);
}

void mf_add_scores(const mf_emotion_view *emotions, uint32_t agent,
                   const float amounts[MF_MAX_EMOTIONS], float share, mf_origin origin)
{
    for (uint32_t s = 0; s < emotions->scores.count; s++) {
        float *score = &emotions->scores.stored[s][agent];
        float before = *score;
        *score = mf_clamp(before + amounts[s] * share, 0, 100);
        if (before < CEILING && *score >= CEILING)
            note_fresh_score(emotions, agent, s);
    }
    remember_cause(emotions, agent, amounts, origin);

    /* A lasting cause waits for the agent's turn, or it would ask its classifier in every tick. */
    if (emotions->consulted && share == 1)
        emotions->consulted[agent] = MF_MUST_CONSULT;
}

void mf_replace_scores(const mf_emotion_view *emotions, uint32_t agent,
                       const float scores[MF_MAX_EMOTIONS])
{
    float raised[MF_MAX_EMOTIONS] = {0};
    for (uint32_t s = 0; s < emotions->scores.count; s++)
        raised[s] = scores[s] - emotions->scores.stored[s][agent];
    mf_store_scores(&emotions->scores, agent, scores);
    for (uint32_t s = 0; s < emotions->scores.count; s++)
        if (scores[s] - raised[s] < CEILING && scores[s] >= CEILING)
            note_fresh_score(emotions, agent, s);
    remember_cause(emotions, agent, raised,
                   (mf_origin){MF_CAUSE_HOST, MF_NO_AGENT, {MF_UNSET, MF_UNSET}});
}

static void decay_score(float *restrict scores, uint32_t *restrict is_off_baseline, size_t count,
                        float baseline, float keeps)
{
    for (size_t i = 0; i < count; i++) {
        float excess = (scores[i] - baseline) * keeps;
        float next = mf_clamp(baseline + excess, 0, 100);
        is_off_baseline[i] |= scores[i] != baseline ? UINT32_MAX : 0;
        next = next == scores[i] ? baseline : next;
        scores[i] = fabsf(excess) < SCORE_GRAIN ? baseline : next;
    }
}

static mf_decay decay_of(const mf_emotion_view *emotions, uint32_t agent)
{
    if (mf_owns(emotions->own, MF_OWN_HALF_LIFE, agent))
        return mf_decay_of(emotions->own->values[MF_OWN_HALF_LIFE][agent], emotions->tick_rate);
    const mf_temperament *temperament = mf_temperament_at(emotions, agent);
    mf_decay decay = temperament->decay;
    if (temperament->def->spread != 0)
        decay.keeps =
            mf_exp2_negative(decay.halvings / mf_trait_of(emotions, agent, MF_TRAIT_HALF_LIFE));
    return decay;
}

/* An agent whose scores are all at the baseline forgets the cause, unless that is its classifier.
 */
static void decay_run(const mf_emotion_view *emotions, mf_range run, float keeps)
{
    float baseline[MF_MAX_EMOTIONS];
    mf_baseline_of(emotions, run.begin, baseline);
    size_t count = run.end - run.begin;
    uint32_t is_off_baseline[RUN];
    for (size_t i = 0; i < count; i++)
        is_off_baseline[i] = 0;
    for (uint32_t s = 0; s < emotions->scores.count; s++)
        decay_score(emotions->scores.stored[s] + run.begin, is_off_baseline, count, baseline[s],
                    keeps);
    float *restrict salience = emotions->moods.salience + run.begin;
    uint32_t *restrict state = emotions->moods.state + run.begin;
    for (size_t i = 0; i < count; i++) {
        float next = is_off_baseline[i] ? salience[i] * keeps : 0;
        salience[i] = next < SCORE_GRAIN ? 0 : next;
        bool is_from_model = mf_cause_in(state[i]) == MF_CAUSE_MODEL;
        state[i] &=
            is_off_baseline[i] | (is_from_model ? UINT32_MAX : ~(MF_MOOD_MEMORY | MF_MOOD_FRESH));
    }
}

static mf_origin near_agent(const mf_emotion_view *emotions, uint32_t agent, mf_cause cause,
                            mf_vec2d offset)
{
    mf_vec2d place = mf_add(mf_load_vec2d(emotions->bodies.position, agent), offset);
    return (mf_origin){cause, MF_NO_AGENT, mf_wrap_or_clamp(emotions->extent, place)};
}

static bool sees_threat(const mf_neighbor_sums *sums, mf_range agents)
{
    uint32_t together = MF_NOBODY;
    for (size_t i = agents.begin; i < agents.end; i++)
        together &= sums->threat[i];
    return together != MF_NOBODY;
}

/* Returns the direction in which an agent is held up, or 0. One that keeps a time gap slows before
 * anything stops it, so there a delay counts too. */
static mf_vec2d blocked_way(const mf_agents *columns, const mf_group_def *def, uint32_t agent)
{
    mf_vec2d way = {0, 0};
    if (def->time_gap > 0 && columns->jams.delay && columns->jams.delay[agent] > 0)
        way = mf_load_vec2d(columns->bodies.heading, agent);
    if (!columns->motions.yield_requests.step.x)
        return way;
    return mf_normalize_or(mf_load_vec2d(columns->motions.yield_requests.step, agent), way);
}

static void appraise_surroundings(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                                  const mf_agents *columns, mf_range agents)
{
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        const mf_temperament *temperament = mf_temperament_at(emotions, agent);
        const mf_group_def *def = temperament->def;

        if (temperament->feels_crowds && sums->seen[agent] >= (uint32_t)def->crowd_size)
            mf_add_scores(
                emotions, agent, def->all_crowded, emotions->seconds,
                near_agent(emotions, agent, MF_CAUSE_CROWDED,
                           mf_scale(mf_load_vec2d(sums->center, agent), (double)def->view_radius)));
        mf_vec2d ahead =
            temperament->feels_blocks ? blocked_way(columns, def, agent) : (mf_vec2d){0, 0};
        if (!mf_is_zero(ahead)) {
            mf_add_scores(
                emotions, agent, def->all_blocked, emotions->seconds,
                near_agent(emotions, agent, MF_CAUSE_BLOCKED,
                           mf_scale(ahead, 2 * (double)mf_own_or(emotions->own, MF_OWN_RADIUS,
                                                                 agent, def->radius))));
        }
        uint32_t threat = sums->threat ? sums->threat[agent] : MF_NOBODY;
        if (threat != MF_NOBODY)
            mf_add_scores(emotions, agent, def->all_threat, emotions->seconds,
                          (mf_origin){MF_CAUSE_THREAT, emotions->bodies.id[threat],
                                      mf_load_vec2(emotions->bodies.position, threat)});
    }
}

void mf_appraise(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                 const mf_agents *columns, mf_range agents)
{
    for (mf_range run = {0, agents.begin}; run.end < agents.end;) {
        run = mf_run_from(emotions, run.end, mf_min_u32(run.end + RUN, agents.end));
        const mf_temperament *temperament = mf_temperament_at(emotions, run.begin);
        mf_decay decay = decay_of(emotions, run.begin);
        if (decay.period == 1 || emotions->tick % decay.period == 0)
            decay_run(emotions, run, decay.keeps);
        if (temperament->feels_crowds || temperament->feels_blocks ||
            (sums->threat && sees_threat(sums, run)))
            appraise_surroundings(emotions, sums, columns, run);
    }
}
