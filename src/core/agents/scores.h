/* Where agents' scores come from. Random scores are a function of the agent's id and of the
 * draw, so they take no memory until the host gives some agent scores of its own. */
#ifndef MF_AGENTS_SCORES_H
#define MF_AGENTS_SCORES_H

#include "agents/crowd.h"
#include "agents/groups.h"
#include "base/random.h"

/* A score's level is the score divided by ten and rounded, from 0 to 10. */
#define MF_LEVELS 11U

typedef struct mf_scores {
    uint64_t draw_key;
    float *const *stored; /* a column for each score; they are NULL while all are as drawn */
    uint32_t count;
} mf_scores;

static inline mf_scores mf_scores_of(const mf_world *world)
{
    return (mf_scores){mf_random_key(world->def.seed, world->crowd->draws, MF_RANDOM_SCORES),
                       world->crowd->agents.scores, mf_score_count(world->groups)};
}

static inline uint32_t mf_level_of(float score)
{
    return ((uint32_t)mf_clamp(score, 0, 100) + 5) / 10;
}

static inline uint32_t mf_draw_pattern(uint64_t draw_key, uint32_t id)
{
    return mf_random_below(mf_mix(draw_key, id), MF_PATTERN_COUNT);
}

static inline void mf_draw_scores(const mf_scores *scores, uint32_t id,
                                  float drawn[MF_MAX_EMOTIONS])
{
    mf_pattern_scores(mf_draw_pattern(scores->draw_key, id), drawn);
    for (uint32_t s = MF_SCORE_COUNT; s < scores->count; s++)
        drawn[s] =
            (float)(10 * mf_random_below(mf_mix(mf_mix(scores->draw_key, id), s), MF_LEVELS));
}

static inline void mf_read_scores(const mf_scores *scores, uint32_t index, uint32_t id,
                                  float read[MF_MAX_EMOTIONS])
{
    if (!scores->stored[0]) {
        mf_draw_scores(scores, id, read);
        return;
    }
    for (uint32_t s = 0; s < scores->count; s++)
        read[s] = scores->stored[s][index];
}

static inline void mf_store_scores(const mf_scores *scores, uint32_t index,
                                   const float given[MF_MAX_EMOTIONS])
{
    for (uint32_t s = 0; s < scores->count; s++)
        scores->stored[s][index] = given[s];
}

/* Stores the current draw for a range of agents. */
static inline void mf_store_drawn_scores(const mf_scores *scores, const uint32_t *id,
                                         mf_range agents)
{
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        float drawn[MF_MAX_EMOTIONS];
        mf_draw_scores(scores, id[i], drawn);
        mf_store_scores(scores, i, drawn);
    }
}

#endif
