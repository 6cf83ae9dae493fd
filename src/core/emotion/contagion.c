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
static mf_emotion take_doses(const mf_mood_view *minds, const mf_senses *senses, uint32_t agent,
                             float keeps)
{
    mf_emotion caught = MF_NATURE;
    float most = 1;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        float *dose = &minds->moods.dose[s][agent];
        *dose = *dose > DOSE_GRAIN ? *dose * keeps : 0;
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
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        mf_emotion caught = take_doses(minds, senses, agent, keeps);
        catches->emotion[agent] = caught;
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
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        if (catches->emotion[agent] == MF_NATURE)
            continue;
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

void mf_show(const mf_mood_view *minds, uint32_t agent)
{
    const mf_moods *moods = &minds->moods;
    const mf_group_def *def = mf_temperament_at(minds, agent)->def;
    uint32_t *kind = &minds->bodies.kind[agent];
    mf_emotion emotion = mf_kind_emotion(*kind);
    float score = minds->scores.stored[mf_leading_score(minds, agent)][agent];
    if (emotion == MF_NATURE || score <= def->threshold) {
        moods->peak[agent] = moods->shown[agent] = 0;
        return;
    }
    moods->peak[agent] = *kind & MF_KIND_CHANGED ? score : mf_max(moods->peak[agent], score);
    float dose = def->expressiveness * mf_trait_of(minds, agent, MF_TRAIT_EXPRESSIVENESS) *
                 def->contagion[emotion - MF_ANGER] * score / 100;
    moods->shown[agent] = dose > DOSE_GRAIN ? dose : 0;
    if (dose > DOSE_GRAIN)
        *kind |= MF_KIND_SHOWING;
}
