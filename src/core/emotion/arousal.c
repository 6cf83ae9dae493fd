#include "emotion/arousal.h"

#include "emotion/appraisal.h"
#include "emotion/contagion.h"

/* In a wrapped world, this share of a side is about as far from a cause as an agent can get. */
#define FARTHEST 0.45F

static void add_from_zone(void *context, uint32_t agent, const mf_open_zone *zone)
{
    const mf_emotion_view *emotions = context;
    mf_add_scores(emotions, agent, zone->adds, emotions->seconds,
                  (mf_origin){MF_CAUSE_ZONE, MF_NO_AGENT, zone->center});
}

/* Hysteresis: a score's bit is set above the threshold, and cleared once it falls to the calm
 * level. */
static void threshold_score(const float *restrict scores, const uint32_t *restrict states,
                            size_t count, uint32_t bit, float threshold, float calm,
                            uint32_t *restrict aroused)
{
    for (size_t i = 0; i < count; i++)
        aroused[i] |= scores[i] > (states[i] & bit ? calm : threshold) ? bit : 0;
}

static void threshold_scores(const mf_emotion_view *emotions, mf_range run, uint32_t *aroused)
{
    const mf_group_def *def = mf_temperament_at(emotions, run.begin)->def;
    float baseline[MF_SCORE_COUNT];
    mf_baseline_of(emotions, run.begin, baseline);
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        threshold_score(emotions->scores.stored[s] + run.begin, emotions->moods.state + run.begin,
                        run.end - run.begin, 1U << s, def->threshold,
                        def->threshold - def->hysteresis * mf_max(def->threshold - baseline[s], 0),
                        aroused);
}

static mf_emotion next_emotion(const mf_emotion_view *emotions, const mf_excite_job *job,
                               uint32_t agent, const mf_open_zone *zone, uint32_t aroused,
                               bool is_refresh)
{
    uint32_t *state = &emotions->moods.state[agent];
    uint32_t in_zone = zone ? ((uint32_t)zone->emotion + 1) << MF_MOOD_ZONE_SHIFT : 0;
    bool asks = is_refresh || aroused & ~*state || in_zone != (*state & MF_MOOD_ZONE);
    *state = (*state & ~(MF_MOOD_AROUSED | MF_MOOD_ZONE)) | aroused | in_zone |
             (asks ? MF_MOOD_MUST_DECIDE : 0);

    mf_emotion emotion = mf_archetype_emotion(emotions->bodies.archetype[agent]);
    if (mf_changed_within(emotions, agent, mf_temperament_at(emotions, agent)->hold))
        return emotion;
    if (!aroused && !zone)
        emotion = MF_NATURE;
    else if (*state & MF_MOOD_MUST_DECIDE || emotion == MF_NATURE)
        emotion = mf_decide_emotion(job, agent, zone);
    *state &= ~MF_MOOD_MUST_DECIDE;
    return emotion;
}

static void flee(const mf_excite_job *job, uint32_t agent, mf_vec2 to_cause)
{
    mf_extent extent = job->zones.extent;
    if (extent.wraps && (fabsf(to_cause.x) > FARTHEST * extent.width ||
                         fabsf(to_cause.y) > FARTHEST * extent.height))
        return;
    job->bodies.archetype[agent] |= MF_IS_FLEEING;
    mf_run_toward(job, agent, (mf_vec2){0 - to_cause.x, 0 - to_cause.y});
}

/* A charging agent would circle for ever round a place inside its turning circle. So once the place
 * is behind it, it runs on until it has room to turn. */
static void charge(const mf_excite_job *job, uint32_t agent, const mf_steering_params *steering,
                   mf_vec2 to_cause)
{
    mf_vec2 heading = mf_load_vec2(job->bodies.heading, agent);
    float room = 2 * steering->speed / steering->turn_rate;
    bool runs_on = heading.x * to_cause.x + heading.y * to_cause.y < 0 &&
                   mf_length_squared(to_cause) < room * room;
    mf_run_toward(job, agent, runs_on ? heading : to_cause);
}

static void react(const mf_emotion_view *emotions, const mf_excite_job *job, uint32_t agent,
                  const mf_open_zone *zone)
{
    const mf_steering_params *steering =
        &job->steering_params[emotions->bodies.archetype[agent] & MF_ARCHETYPE_INDEX];
    float since =
        (float)((uint32_t)emotions->tick - emotions->moods.noticed[agent]) * emotions->seconds;
    if (steering->reaction == MF_REACTION_NONE || (!zone && since > steering->persistence))
        return;
    bool is_placed = emotions->moods.state[agent] & MF_MOOD_PLACED;
    mf_vec2 position = mf_load_vec2(emotions->bodies.position, agent);
    mf_vec2 cause = is_placed ? mf_load_vec2(emotions->moods.cause, agent) : position;
    mf_vec2 to_cause = mf_offset(emotions->extent, position, zone ? zone->center : cause);
    if (steering->reaction == MF_REACTION_FLEE)
        flee(job, agent, to_cause);
    else if (is_placed && !zone)
        charge(job, agent, steering, to_cause);
}

/* Marks the agents whose emotion may change. The others keep theirs, and lose their archetype's
 * flags. */
static void mark_changing(const uint32_t *restrict aroused, const uint32_t *restrict inside,
                          const uint32_t *restrict states, uint32_t *restrict archetypes,
                          size_t count, uint32_t *restrict marks)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t is_excited = archetypes[i] % MF_ARCHETYPES_PER_GROUP != MF_NATURE;
        marks[i] =
            ((states[i] & (MF_MOOD_AROUSED | MF_MOOD_ZONE | MF_MOOD_MUST_DECIDE)) ^ aroused[i]) |
            inside[i] | (is_excited ^ (aroused[i] != 0));
        archetypes[i] &= MF_ARCHETYPE_INDEX;
    }
}

/* Marks the excited agents, except those whose cause has certainly been out of mind for too
 * long. */
static void mark_reacting(const mf_emotion_view *emotions, const uint32_t *restrict inside,
                          mf_range block, uint32_t *restrict marks)
{
    const uint32_t *archetypes = emotions->bodies.archetype + block.begin;
    const uint32_t *noticed = emotions->moods.noticed + block.begin;
    uint32_t tick = (uint32_t)emotions->tick;
    uint32_t longest = emotions->longest_reaction;
    for (size_t n = 0; n < block.end - block.begin; n++)
        marks[n] = (inside[n] | (tick - noticed[n] <= longest))
                       ? archetypes[n] % MF_ARCHETYPES_PER_GROUP
                       : 0;
}

static void arouse_block(const mf_emotion_view *emotions, const mf_excite_job *job, bool is_refresh,
                         mf_range block, const uint32_t *inside)
{
    uint32_t count = block.end - block.begin;
    uint32_t aroused[MF_ZONE_BLOCK] = {0};
    uint32_t marks[MF_ZONE_BLOCK];
    uint32_t *archetypes = emotions->bodies.archetype;
    for (mf_range run = {0, block.begin}; run.end < block.end;) {
        run = mf_run_from(emotions, run.end, block.end);
        threshold_scores(emotions, run, aroused + (run.begin - block.begin));
    }
    mark_changing(aroused, inside, emotions->moods.state + block.begin, archetypes + block.begin,
                  count, marks);
    for (uint32_t n = 0; (n = is_refresh ? n : mf_next_marked(marks, (mf_range){n, count})) < count;
         n++) {
        uint32_t agent = block.begin + n;
        mf_set_emotion(job, agent,
                       next_emotion(emotions, job, agent, mf_zone_marked(&job->zones, inside[n]),
                                    aroused[n], is_refresh));
        if (archetypes[agent] & MF_EMOTION_CHANGED)
            emotions->moods.changed[agent] = emotions->moods.noticed[agent] =
                (uint32_t)emotions->tick;
    }
    mark_reacting(emotions, inside, block, marks);
    for (uint32_t n = 0; (n = mf_next_marked(marks, (mf_range){n, count})) < count; n++)
        react(emotions, job, block.begin + n, mf_zone_marked(&job->zones, inside[n]));
}

void mf_arouse(const mf_emotion_view *emotions, const mf_excite_job *job, bool is_refresh,
               mf_range agents)
{
    mf_emotion_view context = *emotions;
    for (uint32_t first = agents.begin; first < agents.end; first += MF_ZONE_BLOCK) {
        mf_range block = {first, mf_min_u32(first + MF_ZONE_BLOCK, agents.end)};
        uint32_t inside[MF_ZONE_BLOCK];
        mf_find_zones(&job->zones, emotions->bodies.position, block, inside, add_from_zone,
                      &context);
        arouse_block(emotions, job, is_refresh, block, inside);
    }
    for (mf_range run = {0, agents.begin}; run.end < agents.end;) {
        run = mf_run_from(emotions, run.end, agents.end);
        mf_update_doses_shown(emotions, run);
    }
}
