/* The columns of a world with dynamic scores. docs/emotions.md has the equations. */
#ifndef MF_AGENTS_MOODS_H
#define MF_AGENTS_MOODS_H

#include "agents/state.h"
#include "moodflock/agent.h"

/* The bit fields of an agent's `state`. */
#define MF_MOOD_AROUSED 0x0000ffffU /* a bit for each score that is above its threshold */
#define MF_MOOD_ZONE 0x001f0000U    /* 0, or 1 more than the emotion of the zone that excites it */
#define MF_MOOD_ZONE_SHIFT 16U
#define MF_MOOD_MUST_DECIDE 0x00200000U /* ask the predictor as soon as the emotion may change */
#define MF_MOOD_CAUSE 0x03c00000U
#define MF_MOOD_CAUSE_SHIFT 22U
#define MF_MOOD_CAUSED 0x3c000000U /* which score the cause raised */
#define MF_MOOD_CAUSED_SHIFT 26U
#define MF_MOOD_PLACED 0x40000000U /* the cause has a position */
#define MF_MOOD_FRESH 0x80000000U  /* that score has just joined another at the top */
#define MF_MOOD_MEMORY (MF_MOOD_CAUSE | MF_MOOD_CAUSED | MF_MOOD_PLACED)

/* The values of the column `consulted`, which exists once any group has had a classifier. */
enum {
    MF_MUST_CONSULT,  /* the agent is new, or something that its classifier reads has changed */
    MF_NO_CLASSIFIER, /* its group has none */
    MF_CONSULTED,     /* it has an answer; in a zone, the value is 1 + the zone's emotion higher */
};

typedef struct mf_moods {
    uint32_t *state;
    uint32_t *changed; /* the tick of its last change of emotion (low bits), or 0 */
    mf_vec2_column cause;
    uint32_t *cause_agent;
    uint32_t *noticed; /* the tick at which it last noticed the cause (low bits) */
    float *salience;   /* the weight of the cause, which decays; a greater one replaces it */
    float *peak;       /* the highest score since it began to show its emotion */
    float *shown;      /* the dose that it gives to those who see it */
    float *dose[MF_MAX_EMOTIONS]; /* the doses taken; at 1 it catches the emotion */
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

static inline uint32_t mf_caused_in(uint32_t state)
{
    return (state & MF_MOOD_CAUSED) >> MF_MOOD_CAUSED_SHIFT;
}

static inline bool mf_adds_anything(const float amounts[MF_MAX_EMOTIONS])
{
    bool adds = false;
    for (size_t s = 0; s < MF_MAX_EMOTIONS; s++)
        adds |= amounts[s] != 0;
    return adds;
}

static inline bool mf_has_aura(const mf_group_def *def)
{
    return def->aura_radius > 0 && mf_adds_anything(def->all_aura_adds);
}

#endif
