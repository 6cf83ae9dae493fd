/* Decision: from scores to an emotion, and from that to fleeing or charging. With random scores, an
 * agent shows an emotion only inside a zone.
 *
 * Its emotion is then a function of its zone, its scores, the predictor and the number of the
 * refresh. So the answer holds until one of them changes, and nothing has to remember it. A
 * classifier costs more than a lookup, so its answer is kept until the agent has a reason to ask
 * again. */
#ifndef MF_EMOTION_DECISION_H
#define MF_EMOTION_DECISION_H

#include "agents/groups.h"
#include "agents/scores.h"
#include "emotion/classifier.h"
#include "emotion/predictor.h"
#include "emotion/zone_overlap.h"

typedef struct mf_excite_job {
    mf_open_zones zones;
    const mf_loaded_predictor *predictor;
    const mf_group *groups; /* each may have a predictor of its own */
    const mf_steering_params *steering_params;
    mf_scores scores;
    uint64_t tie_key;
    mf_bodies bodies; /* output: the archetype, with MF_EMOTION_CHANGED if the emotion is new */
    mf_flee_states fleeing; /* output, for those who flee or charge */

    /* These are for classifiers. */
    const mf_world *world;
    const uint32_t *others;            /* the archetypes, for an agent that looks around */
    uint32_t *consulted;               /* NULL if no group has had one */
    uint32_t phase_begin, phase_width; /* the agents whose phase is in this range have their turn */
    uint32_t draw_factor, draw_limit;  /* these pick whom to serve of a large backlog */
} mf_excite_job;

/* Spreads the agents' turns evenly over the ticks between two refreshes, by Fibonacci hashing. */
static inline bool mf_has_turn(const mf_excite_job *job, uint32_t id)
{
    return id * 0x9e3779b9U - job->phase_begin <= job->phase_width;
}

/* The value of the column `consulted` for an agent that has its answer in a zone, or in none. */
static inline uint32_t mf_consulted_in(const mf_open_zone *zone)
{
    return MF_CONSULTED + (zone ? 1 + (uint32_t)zone->emotion : 0);
}

static inline const mf_bound_classifier *mf_classifier_of(const mf_excite_job *job, uint32_t agent)
{
    return job->groups[mf_archetype_group(job->bodies.archetype[agent])].classifier;
}

/* Returns whether an agent with a classifier has a reason to ask it now, and notes that it will. */
static inline bool mf_wants_to_consult(const mf_excite_job *job, uint32_t agent,
                                       const mf_open_zone *zone)
{
    uint32_t id = job->bodies.id[agent];
    uint32_t *consulted = &job->consulted[agent];
    bool asks = mf_has_turn(job, id) ||
                (*consulted == MF_MUST_CONSULT ? (id + 1) * job->draw_factor <= job->draw_limit
                                               : *consulted != mf_consulted_in(zone));
    *consulted = asks ? mf_consulted_in(zone) : *consulted;
    return asks;
}

/* Returns the answer of an agent's classifier, and writes the inputs that it was shown. */
mf_emotion mf_ask_classifier(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone,
                             double inputs[MF_MAX_MODEL_INPUTS]);

/* Returns the emotion of an agent that has a classifier. `urge` is the emotion of its highest score
 * above the threshold, or MF_NATURE. */
mf_emotion mf_classify(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone,
                       mf_emotion urge);

/* `zone` is the exciting zone that the agent is in, or NULL. The second function also breaks
 * ties. */
uint32_t mf_pattern_shown(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone);
mf_emotion mf_decide_emotion(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone);

static inline const mf_loaded_predictor *mf_predictor_of(const mf_excite_job *job, uint32_t agent)
{
    const mf_loaded_predictor *own =
        job->groups[mf_archetype_group(job->bodies.archetype[agent])].predictor;
    return own ? own : job->predictor;
}

static inline mf_emotion mf_answer_for(const mf_excite_job *job, uint32_t agent, uint32_t pattern)
{
    return (mf_emotion)mf_predictor_of(job, agent)->table.classes[pattern];
}

/* Gives an agent an emotion, clears its archetype's flags, and returns its steering parameters. */
static inline const mf_steering_params *mf_set_emotion(const mf_excite_job *job, uint32_t agent,
                                                       mf_emotion emotion)
{
    uint32_t before = job->bodies.archetype[agent];
    uint32_t archetype = mf_archetype(mf_archetype_group(before), emotion);
    job->bodies.archetype[agent] =
        emotion == mf_archetype_emotion(before) ? archetype : archetype | MF_EMOTION_CHANGED;
    return &job->steering_params[archetype];
}

/* Makes an agent run in a direction of any length. If that is 0, it keeps its heading. */
static inline void mf_run_toward(const mf_excite_job *job, uint32_t agent, mf_vec2 delta)
{
    float length = sqrtf(mf_length_squared(delta));
    mf_store_vec2(job->fleeing.direction, agent,
                  length > 1e-6F ? (mf_vec2){delta.x / length, delta.y / length}
                                 : mf_load_vec2(job->bodies.heading, agent));
    job->fleeing.seconds_left[agent] = MF_FLEE_SECONDS;
}

void mf_excite_in_zones(const mf_excite_job *job, mf_range agents);

#endif
