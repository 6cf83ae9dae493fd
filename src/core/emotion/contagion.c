#include "emotion/contagion.h"

#include "emotion/appraisal.h"

/* An agent that sees one full dose catches the emotion in about this time. */
#define EXPOSURE_SECONDS 0.2F

/* The doses that an agent has taken halve in this time. */
#define MEMORY_SECONDS 1.0F

#define MIN_DOSE 1e-4F

/* The most agents whose doses are computed in one loop. */
#define BLOCK 128U

/* Returns a bit for each emotion that the agent cannot catch. */
static uint32_t immunity_of(const mf_emotion_view *emotions, uint32_t agent)
{
    mf_emotion emotion = mf_archetype_emotion(emotions->bodies.archetype[agent]);
    uint32_t aroused = emotions->moods.state[agent] & MF_MOOD_AROUSED;
    if (emotion != MF_NATURE)
        return aroused | 1U << mf_score_index(emotion);
    return mf_changed_within(emotions, agent, mf_temperament_at(emotions, agent)->rest)
               ? MF_MOOD_AROUSED
               : aroused;
}

/* Returns the emotion that is caught, or MF_NATURE. */
static mf_emotion take_doses(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                             uint32_t agent)
{
    mf_emotion caught = MF_NATURE;
    float most = 1; /* the dose at which an emotion is caught */
    for (uint32_t s = 0; s < emotions->scores.count; s++) {
        float *dose = &emotions->moods.dose[s][agent];

        if (!sums->dose[s] || sums->dose[s][agent] == 0 || immunity_of(emotions, agent) >> s & 1)
            continue;
        float susceptibility = mf_own_or(emotions->own, MF_OWN_SUSCEPTIBILITY, agent,
                                         mf_temperament_at(emotions, agent)->def->susceptibility *
                                             mf_trait_of(emotions, agent, MF_TRAIT_SUSCEPTIBILITY));
        *dose += susceptibility * sums->dose[s][agent] * emotions->seconds / EXPOSURE_SECONDS;
        if (*dose >= most) {
            most = *dose;
            caught = mf_emotion_at(s);
        }
    }
    return caught;
}

void mf_take_doses(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                   const mf_infections *infections, mf_range agents)
{
    float keeps = mf_exp2_negative(emotions->seconds / MEMORY_SECONDS);
    uint32_t *restrict emotion = infections->emotion;
    for (size_t i = agents.begin; i < agents.end; i++)
        emotion[i] = MF_NATURE;
    for (uint32_t s = 0; s < emotions->scores.count; s++) {
        float *restrict dose = emotions->moods.dose[s];
        const float *restrict given = sums->dose[s];
        for (size_t i = agents.begin; i < agents.end; i++)
            dose[i] = dose[i] > MIN_DOSE ? dose[i] * keeps : 0;

        /* Until the next loop, this column marks the agents that are given any dose at all. */
        if (given)
            for (size_t i = agents.begin; i < agents.end; i++)
                emotion[i] |= given[i] > 0;
    }
    for (uint32_t agent = mf_next_marked(emotion, agents); agent < agents.end;
         agent = mf_next_marked(emotion, (mf_range){agent + 1, agents.end})) {
        mf_emotion caught = take_doses(emotions, sums, agent);
        emotion[agent] = caught;
        if (caught == MF_NATURE)
            continue;
        uint32_t giver = sums->giver[mf_score_index(caught)][agent];
        mf_store_vec2(infections->place, agent,
                      emotions->moods.state[giver] & MF_MOOD_PLACED
                          ? mf_load_vec2(emotions->moods.cause, giver)
                          : (mf_vec2){MF_UNSET, MF_UNSET});
    }
}

void mf_apply_infections(const mf_emotion_view *emotions, const mf_neighbor_sums *sums,
                         const mf_infections *infections, mf_range agents)
{
    for (uint32_t agent = mf_next_marked(infections->emotion, agents); agent < agents.end;
         agent = mf_next_marked(infections->emotion, (mf_range){agent + 1, agents.end})) {
        uint32_t s = mf_score_index((mf_emotion)infections->emotion[agent]);
        uint32_t giver = sums->giver[s][agent];
        float level =
            emotions->moods.peak[giver] * (1 - mf_temperament_at(emotions, agent)->def->fading);
        float amounts[MF_MAX_EMOTIONS] = {0};
        amounts[s] = mf_max(level - emotions->scores.stored[s][agent], 0);
        emotions->moods.dose[s][agent] = 0;
        mf_add_scores(emotions, agent, amounts, 1,
                      (mf_origin){MF_CAUSE_CONTAGION, emotions->bodies.id[giver],
                                  mf_load_vec2(infections->place, agent)});
    }
}

/* Raises `top` to one score, and gives those who show its emotion the strength of that. Every
 * column is a parameter of its own, because `restrict` is what lets the compiler vectorize these
 * loops. */
static void weigh_score(const float *restrict scores, const uint32_t *restrict archetypes,
                        size_t count, uint32_t emotion, float strength, float *restrict top,
                        float *restrict strengths)
{
    for (size_t i = 0; i < count; i++) {
        top[i] = mf_max(top[i], scores[i]);
        strengths[i] += archetypes[i] % MF_ARCHETYPES_PER_GROUP == emotion ? strength : 0;
    }
}

/* Writes each agent's dose, its peak score and its flags. */
static void show(const float *restrict top, const float *restrict strengths, size_t count,
                 float threshold, uint32_t feared, uint32_t *restrict archetypes,
                 float *restrict peaks, float *restrict shown)
{
    for (size_t i = 0; i < count; i++) {
        float score = archetypes[i] % MF_ARCHETYPES_PER_GROUP == MF_NATURE ? 0 : top[i];
        score = score > threshold ? score : 0;
        float before = archetypes[i] & MF_EMOTION_CHANGED ? 0 : peaks[i];
        float dose = strengths[i] * score / 100;
        peaks[i] = score > 0 ? mf_max(before, score) : 0;
        shown[i] = dose > MIN_DOSE ? dose : 0;
        archetypes[i] |= dose > MIN_DOSE ? MF_IS_CONTAGIOUS | feared : feared;
    }
}

void mf_update_doses_shown(const mf_emotion_view *emotions, mf_range run)
{
    const mf_temperament *temperament = mf_temperament_at(emotions, run.begin);
    const mf_group_def *def = temperament->def;
    float expressiveness =
        mf_own_or(emotions->own, MF_OWN_EXPRESSIVENESS, run.begin,
                  def->expressiveness * mf_trait_of(emotions, run.begin, MF_TRAIT_EXPRESSIVENESS));
    float threshold = mf_threshold_of(emotions, run.begin);
    uint32_t feared = temperament->is_feared ? MF_IS_FEARED : 0;
    for (uint32_t first = run.begin; first < run.end; first += BLOCK) {
        size_t count = mf_min_u32(run.end - first, BLOCK);
        uint32_t *archetypes = emotions->bodies.archetype + first;
        float top[BLOCK];
        float strengths[BLOCK];
        uint32_t together = 0;
        for (size_t i = 0; i < count; i++) {
            together |= archetypes[i];
            top[i] = strengths[i] = 0;
        }
        for (uint32_t s = 0;
             mf_archetype_emotion(together) != MF_NATURE && s < emotions->scores.count; s++)
            weigh_score(emotions->scores.stored[s] + first, archetypes, count, mf_emotion_at(s),
                        expressiveness * temperament->contagion[s], top, strengths);
        show(top, strengths, count, threshold, feared, archetypes, emotions->moods.peak + first,
             emotions->moods.shown + first);
    }
}
