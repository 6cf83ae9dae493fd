#include "emotion/arousal.h"

#include "emotion/causes.h"
#include "emotion/contagion.h"

/* In a wrapped world, this share of a side from a cause is as far as one can get. */
#define FARTHEST 0.45F

static void add_from_zone(void *context, uint32_t agent, const mf_open_zone *zone)
{
    const mf_mood_view *minds = context;
    mf_affect(minds, agent, zone->adds, minds->seconds,
              (mf_origin){MF_CAUSE_ZONE, MF_NO_AGENT, zone->center});
}

static uint32_t aroused_scores(const mf_mood_view *minds, uint32_t agent, uint32_t before)
{
    const mf_group_def *def = mf_temperament_at(minds, agent)->def;
    float baseline[MF_SCORE_COUNT] = {0};
    if (before)
        mf_baseline_of(minds, agent, baseline);
    uint32_t aroused = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        float level = def->threshold;
        if (before >> s & 1)
            level -= def->hysteresis * mf_max(def->threshold - baseline[s], 0);
        aroused |= minds->scores.stored[s][agent] > level ? 1U << s : 0;
    }
    return aroused;
}

static mf_emotion next_emotion(const mf_mood_view *minds, const mf_excite_job *job, uint32_t agent,
                               const mf_open_zone *zone, bool is_refresh)
{
    uint32_t *state = &minds->moods.state[agent];
    uint32_t aroused = aroused_scores(minds, agent, *state & MF_MOOD_AROUSED);
    uint32_t in_zone = zone ? ((uint32_t)zone->emotion + 1) << MF_MOOD_ZONE_SHIFT : 0;
    bool asks = is_refresh || aroused & ~*state || in_zone != (*state & MF_MOOD_ZONE);
    *state = (*state & ~(MF_MOOD_AROUSED | MF_MOOD_ZONE)) | aroused | in_zone |
             (asks ? MF_MOOD_ASKS : 0);

    mf_emotion emotion = mf_kind_emotion(minds->bodies.kind[agent]);
    if (mf_changed_within(minds, agent, mf_temperament_at(minds, agent)->hold))
        return emotion;
    if (!aroused && !zone)
        emotion = MF_NATURE;
    else if (*state & MF_MOOD_ASKS || emotion == MF_NATURE)
        emotion = mf_ask_predictor(job, agent, zone);
    *state &= ~MF_MOOD_ASKS;
    return emotion;
}

static void flee(const mf_excite_job *job, uint32_t agent, mf_vec2 to_cause)
{
    mf_extent extent = job->zones.extent;
    if (extent.wraps && (fabsf(to_cause.x) > FARTHEST * extent.width ||
                         fabsf(to_cause.y) > FARTHEST * extent.height))
        return;
    job->bodies.kind[agent] |= MF_KIND_FLEEING;
    mf_run_toward(job, agent, (mf_vec2){0 - to_cause.x, 0 - to_cause.y});
}

/* It would circle for ever round a place inside its turning circle. So once that is behind it, it
 * runs on until it has room to turn. */
static void charge(const mf_excite_job *job, uint32_t agent, const mf_manner *manner,
                   mf_vec2 to_cause)
{
    mf_vec2 heading = mf_vector_at(job->bodies.heading, agent);
    float room = 2 * manner->speed / manner->turn_rate;
    bool runs_on = heading.x * to_cause.x + heading.y * to_cause.y < 0 &&
                   mf_length_squared(to_cause) < room * room;
    mf_run_toward(job, agent, runs_on ? heading : to_cause);
}

static void feel(const mf_mood_view *minds, const mf_excite_job *job, uint32_t agent,
                 const mf_open_zone *zone, bool is_refresh)
{
    mf_emotion emotion = next_emotion(minds, job, agent, zone, is_refresh);
    const mf_manner *manner = mf_take_emotion(job, agent, emotion);
    if (minds->bodies.kind[agent] & MF_KIND_CHANGED)
        minds->moods.changed[agent] = minds->moods.noticed[agent] = (uint32_t)minds->tick;
    if (mf_temperament_at(minds, agent)->is_feared)
        minds->bodies.kind[agent] |= MF_KIND_FEARED;
    mf_show(minds, agent);
    float since = (float)((uint32_t)minds->tick - minds->moods.noticed[agent]) * minds->seconds;
    if (emotion == MF_NATURE || (!zone && since > manner->persistence))
        return;

    bool is_placed = minds->moods.state[agent] & MF_MOOD_PLACED;
    mf_vec2 position = mf_vector_at(minds->bodies.position, agent);
    mf_vec2 cause = is_placed ? mf_vector_at(minds->moods.cause, agent) : position;
    mf_vec2 to_cause = mf_offset(minds->extent, position, zone ? zone->center : cause);
    if (manner->reaction == MF_REACTION_FLEE)
        flee(job, agent, to_cause);
    else if (manner->reaction == MF_REACTION_CHARGE && is_placed && !zone)
        charge(job, agent, manner, to_cause);
}

void mf_arouse(const mf_mood_view *minds, const mf_excite_job *job, bool is_refresh,
               mf_range agents)
{
    mf_mood_view context = *minds;
    for (uint32_t first = agents.begin; first < agents.end; first += MF_ZONE_BLOCK) {
        mf_range block = {first, mf_min_u32(first + MF_ZONE_BLOCK, agents.end)};
        const mf_open_zone *inside[MF_ZONE_BLOCK];
        mf_find_zones(&job->zones, minds->bodies.position, block, inside, add_from_zone, &context);
        for (uint32_t i = block.begin; i < block.end; i++)
            feel(minds, job, i, inside[i - first], is_refresh);
    }
}
