/* From scores to an emotion, and from that to flight. In the paper's way, zones excite those
 * inside.
 *
 * An agent's emotion is then a function of its zone, its scores, the predictor and the number of
 * the refresh. So the answer holds until one of them changes, and nothing has to remember it. */
#ifndef MF_EMOTION_EXCITE_H
#define MF_EMOTION_EXCITE_H

#include "emotion/predictor.h"
#include "emotion/scores.h"
#include "emotion/zones.h"

typedef struct mf_excite_job {
    mf_open_zones zones;
    const mf_loaded_predictor *predictor;
    mf_loaded_predictor *const *group_predictors; /* by group; NULL where `predictor` decides */
    const mf_manner *manners;
    mf_scores scores;
    uint64_t tie_key;
    mf_bodies bodies;   /* kind is written, with MF_KIND_CHANGED where the emotion is new */
    mf_flights flights; /* written for those who flee or charge */
} mf_excite_job;

/* `zone` is the exciting one that the agent is in, or NULL. The second breaks ties. */
uint32_t mf_pattern_shown(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone);
mf_emotion mf_ask_predictor(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone);

static inline const mf_loaded_predictor *mf_predictor_of(const mf_excite_job *job, uint32_t agent)
{
    const mf_loaded_predictor *own = job->group_predictors[mf_kind_group(job->bodies.kind[agent])];
    return own ? own : job->predictor;
}

static inline mf_emotion mf_answer_for(const mf_excite_job *job, uint32_t agent, uint32_t pattern)
{
    return (mf_emotion)mf_predictor_of(job, agent)->table.classes[pattern];
}

/* Gives an agent an emotion, and returns its manner. Of its kind, only the group stays. */
static inline const mf_manner *mf_take_emotion(const mf_excite_job *job, uint32_t agent,
                                               mf_emotion emotion)
{
    uint32_t before = job->bodies.kind[agent];
    uint32_t kind = mf_kind(mf_kind_group(before), emotion);
    job->bodies.kind[agent] = emotion == mf_kind_emotion(before) ? kind : kind | MF_KIND_CHANGED;
    return &job->manners[kind];
}

/* Makes an agent run in a direction of any length. With none, it keeps its own. */
static inline void mf_run_toward(const mf_excite_job *job, uint32_t agent, mf_vec2 way)
{
    float length = sqrtf(mf_length_squared(way));
    mf_set_vector(job->flights.direction, agent,
                  length > 1e-6F ? (mf_vec2){way.x / length, way.y / length}
                                 : mf_vector_at(job->bodies.heading, agent));
    job->flights.seconds_left[agent] = MF_FLIGHT_SECONDS;
}

void mf_excite_in_zones(const mf_excite_job *job, mf_range agents);

#endif
