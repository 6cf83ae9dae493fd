/* The columns of a world with dynamic scores. docs/emotions.md has the equations. */
#ifndef MF_AGENTS_MOODS_H
#define MF_AGENTS_MOODS_H

#include "agents/state.h"
#include "moodflock/agent.h"

/* The bit fields of an agent's `state`. */
#define MF_MOOD_AROUSED 0x000fU /* a bit for each score that is above its threshold */
#define MF_MOOD_ZONE 0x0070U    /* 0, or 1 more than the emotion of the zone that excites it */
#define MF_MOOD_ZONE_SHIFT 4U
#define MF_MOOD_MUST_DECIDE 0x0080U /* ask the predictor as soon as the emotion may change */
#define MF_MOOD_CAUSE 0x0f00U
#define MF_MOOD_CAUSE_SHIFT 8U
#define MF_MOOD_CAUSED 0x3000U /* which score the cause raised */
#define MF_MOOD_CAUSED_SHIFT 12U
#define MF_MOOD_PLACED 0x4000U /* the cause has a position */
#define MF_MOOD_FRESH                                                                              \
    0x38000U /* 0, or the emotion whose score has just joined another at the top */
#define MF_MOOD_FRESH_SHIFT 15U

typedef struct mf_moods {
    uint32_t *state;
    uint32_t *changed; /* the tick of its last change of emotion (low bits), or 0 */
    mf_vec2_column cause;
    uint32_t *cause_agent;
    uint32_t *noticed; /* the tick at which it last noticed the cause (low bits) */
    float *salience;   /* the weight of the cause, which decays; a greater one replaces it */
    float *peak;       /* the highest score since it began to show its emotion */
    float *shown;      /* the dose that it gives to those who see it */
    float *dose[MF_SCORE_COUNT]; /* the doses taken; at 1 it catches the emotion */
} mf_moods;

/* The emotions that agents catch in this tick. An agent takes over the cause that its source
 * remembers, which another thread may be changing. So one stage copies it here, and the next
 * applies it. */
typedef struct mf_infections {
    uint32_t *emotion; /* MF_NATURE for none */
    mf_vec2_column place;
} mf_infections;

typedef struct mf_origin {
    mf_cause cause;
    mf_agent_id agent; /* or MF_NO_AGENT */
    mf_vec2 place;     /* or MF_UNSET */
} mf_origin;

static inline mf_cause mf_cause_in(uint32_t state)
{
    return (mf_cause)((state & MF_MOOD_CAUSE) >> MF_MOOD_CAUSE_SHIFT);
}

static inline bool mf_adds_anything(const float amounts[MF_SCORE_COUNT])
{
    return amounts[0] != 0 || amounts[1] != 0 || amounts[2] != 0 || amounts[3] != 0;
}

static inline bool mf_has_aura(const mf_group_def *def)
{
    return def->aura_radius > 0 && mf_adds_anything(def->aura_adds);
}

#endif
