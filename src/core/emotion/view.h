/* What the stages of dynamic scores are handed, and the helpers that they share. docs/emotions.md
 * has the equations. */
#ifndef MF_EMOTION_VIEW_H
#define MF_EMOTION_VIEW_H

#include "agents/scores.h"
#include "agents/view.h"

typedef struct mf_emotion_view {
    const mf_group *groups;
    mf_extent extent;
    mf_bodies bodies;
    mf_scores scores;
    mf_moods moods;
    uint32_t *consulted; /* NULL if no group has had a classifier */
    const mf_own_values *own;
    uint64_t trait_key;
    uint64_t tick;
    float tick_rate;
    float seconds; /* the length of a tick */

} mf_emotion_view;

typedef enum mf_trait {
    MF_TRAIT_BASELINE,
    MF_TRAIT_HALF_LIFE,
    MF_TRAIT_EXPRESSIVENESS,
    MF_TRAIT_SUSCEPTIBILITY
} mf_trait;

static inline const mf_temperament *mf_temperament_at(const mf_emotion_view *emotions,
                                                      uint32_t agent)
{
    return &emotions->groups[mf_archetype_group(emotions->bodies.archetype[agent])].temperament;
}

/* Returns the factor by which one agent's trait differs from its group's. */
static inline float mf_trait_of(const mf_emotion_view *emotions, uint32_t agent, mf_trait trait)
{
    float spread = mf_temperament_at(emotions, agent)->def->spread;
    if (spread == 0)
        return 1;
    uint64_t draw = mf_mix(emotions->trait_key, (uint64_t)trait << 32 | emotions->bodies.id[agent]);
    return 1 + spread * (2 * mf_random_unit(draw) - 1);
}

static inline void mf_baseline_of(const mf_emotion_view *emotions, uint32_t agent,
                                  float baseline[MF_MAX_EMOTIONS])
{
    float factor = mf_trait_of(emotions, agent, MF_TRAIT_BASELINE);
    for (uint32_t s = 0; s < emotions->scores.count; s++)
        baseline[s] = mf_own_or(
            emotions->own, MF_OWN_BASELINE + s, agent,
            mf_min(mf_temperament_at(emotions, agent)->def->all_baseline[s] * factor, 100));
}

static inline float mf_threshold_of(const mf_emotion_view *emotions, uint32_t agent)
{
    return mf_own_or(emotions->own, MF_OWN_THRESHOLD, agent,
                     mf_temperament_at(emotions, agent)->def->threshold);
}

static inline uint32_t mf_hold_of(const mf_emotion_view *emotions, uint32_t agent)
{
    return mf_owns(emotions->own, MF_OWN_HOLD, agent)
               ? mf_ticks_in(emotions->own->values[MF_OWN_HOLD][agent], emotions->tick_rate)
               : mf_temperament_at(emotions, agent)->hold;
}

/* Returns the run of agents from `first` on who share a temperament: those of its group, or only
 * that agent if temperaments vary. A loop over a run has no branch, so the compiler can vectorize
 * it. */
static inline mf_range mf_run_from(const mf_emotion_view *emotions, uint32_t first, uint32_t end)
{
    const uint32_t *archetypes = emotions->bodies.archetype;
    mf_range run = {first, first + 1};
    if (mf_temperament_at(emotions, first)->def->spread != 0)
        return run;
    for (uint32_t i = first; emotions->own->values[MF_OWN_HOLD] && i < end; i++) {
        if (emotions->own->given[i] & MF_OWN_TEMPERAMENT)
            end = mf_max_u32(i, first + 1);
        else if (mf_archetype_group(archetypes[i] ^ archetypes[first]) != 0)
            end = i;
    }
    while (run.end + MF_MAX_LANES <= end) {
        uint32_t differs = 0;
        for (size_t i = 0; i < MF_MAX_LANES; i++)
            differs |= archetypes[run.end + i] ^ archetypes[first];
        if (mf_archetype_group(differs) != 0)
            break;
        run.end += MF_MAX_LANES;
    }
    while (run.end < end && mf_archetype_group(archetypes[run.end] ^ archetypes[first]) == 0)
        run.end++;
    return run;
}

/* Returns the first index in a range whose mark is not 0, or else its end. Marks are usually
 * rare. */
static inline uint32_t mf_next_marked(const uint32_t *marks, mf_range range)
{
    size_t i = range.begin;
    while (i + 4 <= range.end && (marks[i] | marks[i + 1] | marks[i + 2] | marks[i + 3]) == 0)
        i += 4;
    while (i < range.end && marks[i] == 0)
        i++;
    return (uint32_t)i;
}

/* Returns the index of an agent's highest score, the first on a tie. */
static inline uint32_t mf_leading_score(const mf_emotion_view *emotions, uint32_t agent)
{
    uint32_t leading = 0;
    for (uint32_t s = 1; s < emotions->scores.count; s++)
        if (emotions->scores.stored[s][agent] > emotions->scores.stored[leading][agent])
            leading = s;
    return leading;
}

static inline bool mf_changed_within(const mf_emotion_view *emotions, uint32_t agent,
                                     uint32_t ticks)
{
    uint32_t changed = emotions->moods.changed[agent];
    return changed != 0 && (uint32_t)emotions->tick - changed < ticks;
}

#endif
