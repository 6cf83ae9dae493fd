#include "emotion/contagion.h"

#include "emotion/causes.h"

/* In the sight of one full dose an agent catches an emotion in about this time. */
#define EXPOSURE_SECONDS 0.2F

/* The doses that it has taken halve in this time. */
#define MEMORY_SECONDS 1.0F

#define DOSE_GRAIN 1e-4F

/* A bit for each score that it cannot catch. */
static uint32_t immunity_of(const mf_mood_view *minds, uint32_t agent)
{
    mf_emotion emotion = mf_kind_emotion(minds->bodies.kind[agent]);
    uint32_t aroused = minds->moods.state[agent] & MF_MOOD_AROUSED;
    if (emotion != MF_NATURE)
        return aroused | 1U << (emotion - MF_ANGER);
    return mf_changed_within(minds, agent, mf_temperament_at(minds, agent)->rest) ? MF_MOOD_AROUSED
                                                                                  : aroused;
}

/* Returns the emotion that is caught, or MF_NATURE. */
static mf_emotion take_doses(const mf_mood_view *minds, const mf_senses *senses, uint32_t agent)
{
    mf_emotion caught = MF_NATURE;
    float most = 1;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        float *dose = &minds->moods.dose[s][agent];

        if (!senses->dose[s] || senses->dose[s][agent] == 0 || immunity_of(minds, agent) >> s & 1)
            continue;
        float susceptibility = mf_temperament_at(minds, agent)->def->susceptibility *
                               mf_trait_of(minds, agent, MF_TRAIT_SUSCEPTIBILITY);
        *dose += susceptibility * senses->dose[s][agent] * minds->seconds / EXPOSURE_SECONDS;
        if (*dose >= most) {
            most = *dose;
            caught = (mf_emotion)(MF_ANGER + s);
        }
    }
    return caught;
}

void mf_take_doses(const mf_mood_view *minds, const mf_senses *senses, const mf_catches *catches,
                   mf_range agents)
{
    float keeps = mf_halved(minds->seconds / MEMORY_SECONDS);
    uint32_t *restrict emotion = catches->emotion;
    for (size_t i = agents.begin; i < agents.end; i++)
        emotion[i] = MF_NATURE;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        float *restrict dose = minds->moods.dose[s];
        const float *restrict given = senses->dose[s];
        for (size_t i = agents.begin; i < agents.end; i++)
            dose[i] = dose[i] > DOSE_GRAIN ? dose[i] * keeps : 0;

        /* For now, the column marks those who are given any dose at all. */
        if (given)
            for (size_t i = agents.begin; i < agents.end; i++)
                emotion[i] |= given[i] > 0;
    }
    for (uint32_t agent = mf_next_marked(emotion, agents); agent < agents.end;
         agent = mf_next_marked(emotion, (mf_range){agent + 1, agents.end})) {
        mf_emotion caught = take_doses(minds, senses, agent);
        emotion[agent] = caught;
        if (caught == MF_NATURE)
            continue;
        uint32_t giver = senses->giver[caught - MF_ANGER][agent];
        mf_set_vector(catches->place, agent,
                      minds->moods.state[giver] & MF_MOOD_PLACED
                          ? mf_vector_at(minds->moods.cause, giver)
                          : (mf_vec2){MF_UNSET, MF_UNSET});
    }
}

void mf_take_catches(const mf_mood_view *minds, const mf_senses *senses, const mf_catches *catches,
                     mf_range agents)
{
    for (uint32_t agent = mf_next_marked(catches->emotion, agents); agent < agents.end;
         agent = mf_next_marked(catches->emotion, (mf_range){agent + 1, agents.end})) {
        uint32_t s = catches->emotion[agent] - MF_ANGER;
        uint32_t giver = senses->giver[s][agent];
        float level = minds->moods.peak[giver] * (1 - mf_temperament_at(minds, agent)->def->fading);
        float amounts[MF_SCORE_COUNT] = {0};
        amounts[s] = mf_max(level - minds->scores.stored[s][agent], 0);
        minds->moods.dose[s][agent] = 0;
        mf_affect(minds, agent, amounts, 1,
                  (mf_origin){MF_CAUSE_CONTAGION, minds->bodies.id[giver],
                              mf_vector_at(catches->place, agent)});
    }
}

static void show(const float strengths[MF_SCORE_COUNT], float threshold, uint32_t feared,
                 const float *restrict anger, const float *restrict distress,
                 const float *restrict fear, const float *restrict joy, uint32_t *restrict kinds,
                 float *restrict peaks, float *restrict shown, mf_range run)
{
    const float by_emotion[] = {strengths[0], strengths[1], strengths[2], strengths[3]};
    for (size_t i = run.begin; i < run.end; i++) {
        uint32_t emotion = kinds[i] % MF_MANNERS_PER_GROUP;
        float score = mf_max(mf_max(anger[i], distress[i]), mf_max(fear[i], joy[i]));
        float strength = emotion == MF_ANGER ? by_emotion[0] : by_emotion[3];
        strength = emotion == MF_DISTRESS ? by_emotion[1] : strength;
        strength = emotion == MF_FEAR ? by_emotion[2] : strength;
        score = emotion == MF_NATURE ? 0 : score;
        score = score > threshold ? score : 0;
        float before = kinds[i] & MF_KIND_CHANGED ? 0 : peaks[i];
        float dose = strength * score / 100;
        peaks[i] = score > 0 ? mf_max(before, score) : 0;
        shown[i] = dose > DOSE_GRAIN ? dose : 0;
        kinds[i] |= dose > DOSE_GRAIN ? MF_KIND_SHOWING | feared : feared;
    }
}

void mf_show(const mf_mood_view *minds, mf_range run)
{
    const mf_temperament *temperament = mf_temperament_at(minds, run.begin);
    const mf_group_def *def = temperament->def;
    float expressiveness =
        def->expressiveness * mf_trait_of(minds, run.begin, MF_TRAIT_EXPRESSIVENESS);
    float strengths[MF_SCORE_COUNT];
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        strengths[s] = expressiveness * def->contagion[s];
    float threshold = def->threshold;
    uint32_t feared = temperament->is_feared ? MF_KIND_FEARED : 0;
    float *const *scores = minds->scores.stored;
    show(strengths, threshold, feared, scores[0], scores[1], scores[2], scores[3],
         minds->bodies.kind, minds->moods.peak, minds->moods.shown, run);
}
