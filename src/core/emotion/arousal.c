#include "emotion/arousal.h"

#include "emotion/appraisal.h"
#include "emotion/contagion.h"

#include <string.h>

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
    float threshold = mf_threshold_of(emotions, run.begin);
    float hysteresis = mf_own_or(emotions->own, MF_OWN_HYSTERESIS, run.begin, def->hysteresis);
    float baseline[MF_MAX_EMOTIONS];
    mf_baseline_of(emotions, run.begin, baseline);
    for (uint32_t s = 0; s < emotions->scores.count; s++)
        threshold_score(emotions->scores.stored[s] + run.begin, emotions->moods.state + run.begin,
                        run.end - run.begin, 1U << s, threshold,
                        threshold - hysteresis * mf_max(threshold - baseline[s], 0), aroused);
}

/* An agent that its classifier alone excites takes the nearest hostile for the cause, so that it
 * has something to flee from or to charge at. A remembered cause counts only if it raised the
 * emotion that is shown, or a score that is still above the threshold. */
static void blame_classifier(const mf_emotion_view *emotions, const mf_excite_job *job,
                             uint32_t agent, mf_emotion emotion)
{
    const mf_moods *moods = &emotions->moods;
    mf_cause cause = mf_cause_in(moods->state[agent]);
    uint32_t raised = mf_caused_in(moods->state[agent]);
    if (cause != MF_CAUSE_NONE && cause != MF_CAUSE_MODEL &&
        (emotion == MF_NATURE || emotion == mf_emotion_at(raised) ||
         moods->state[agent] >> raised & 1))
        return;
    moods->state[agent] &= ~MF_MOOD_MEMORY;
    if (emotion == MF_NATURE)
        return;
    uint32_t hostile = job->world->groups->has_hostility
                           ? mf_look_around(job->world, job->others, agent).nearest_hostile
                           : MF_NOBODY;
    bool is_placed = hostile != MF_NOBODY;
    moods->state[agent] |=
        (uint32_t)MF_CAUSE_MODEL << MF_MOOD_CAUSE_SHIFT | (is_placed ? MF_MOOD_PLACED : 0);
    moods->salience[agent] = 0;
    moods->cause_agent[agent] = is_placed ? emotions->bodies.id[hostile] : MF_NO_AGENT;
    moods->noticed[agent] = is_placed ? (uint32_t)emotions->tick : moods->noticed[agent];
    mf_store_vec2(moods->cause, agent,
                  is_placed ? mf_load_vec2(emotions->bodies.position, hostile)
                            : (mf_vec2){MF_UNSET, MF_UNSET});
}

static mf_emotion next_emotion(const mf_emotion_view *emotions, const mf_excite_job *job,
                               uint32_t agent, const mf_open_zone *zone, uint32_t aroused,
                               bool is_refresh)
{
    uint32_t *state = &emotions->moods.state[agent];
    uint32_t in_zone = zone ? ((uint32_t)zone->emotion + 1) << MF_MOOD_ZONE_SHIFT : 0;
    bool has_classifier = job->consulted && mf_classifier_of(job, agent);
    bool asks = has_classifier
                    ? mf_wants_to_consult(job, agent, zone) || aroused != (*state & MF_MOOD_AROUSED)
                    : is_refresh || aroused & ~*state || in_zone != (*state & MF_MOOD_ZONE);
    if (job->consulted && !has_classifier)
        job->consulted[agent] = MF_NO_CLASSIFIER;
    *state = (*state & ~(MF_MOOD_AROUSED | MF_MOOD_ZONE)) | aroused | in_zone |
             (asks ? MF_MOOD_MUST_DECIDE : 0);

    mf_emotion emotion = mf_archetype_emotion(emotions->bodies.archetype[agent]);
    if (mf_changed_within(emotions, agent, mf_hold_of(emotions, agent)))
        return emotion;

    /* A fresh score is put to the predictor as a zone of its emotion would put it. */
    bool is_fresh = *state & MF_MOOD_FRESH && aroused >> mf_caused_in(*state) & 1;
    mf_open_zone favored = {.emotion = mf_emotion_at(mf_caused_in(*state))};
    if (has_classifier && *state & MF_MOOD_MUST_DECIDE) {
        mf_emotion leading = aroused ? mf_emotion_at(mf_leading_score(emotions, agent)) : MF_NATURE;
        emotion = mf_classify(job, agent, zone, is_fresh ? favored.emotion : leading);
        blame_classifier(emotions, job, agent, emotion);
    } else if (!has_classifier && !aroused && !zone) {
        emotion = MF_NATURE;
        if (job->consulted)
            blame_classifier(emotions, job, agent, emotion);
    } else if (!has_classifier && (*state & MF_MOOD_MUST_DECIDE || emotion == MF_NATURE)) {
        emotion = mf_decide_emotion(job, agent, zone || !is_fresh ? zone : &favored);
    }
    *state &= ~(MF_MOOD_MUST_DECIDE | MF_MOOD_FRESH);
    return emotion;
}

/* A charging agent would circle for ever round a place inside its turning circle. So once the place
 * is behind it, it runs on until it has room to turn. */
static void charge(const mf_excite_job *job, const mf_own_values *own, uint32_t agent,
                   const mf_steering_params *steering, mf_vec2 to_cause)
{
    mf_vec2 heading = mf_load_vec2(job->bodies.heading, agent);
    float room = 2 * mf_body_value(own, MF_OWN_SPEED, agent, steering->normal_speed) *
                 steering->haste / steering->turn_rate;
    bool runs_on = heading.x * to_cause.x + heading.y * to_cause.y < 0 &&
                   mf_length_squared(to_cause) < room * room;
    mf_run_toward(job, agent, runs_on ? heading : to_cause);
}

/* What each agent of a block is reacting to. */
typedef struct causes {
    float x[MF_ZONE_BLOCK], y[MF_ZONE_BLOCK]; /* the offset to it, or 0 if it has no place */
    float since[MF_ZONE_BLOCK];               /* the seconds since the agent noticed it */
} causes;

/* This and the next function have loops with no branch, so that the compiler vectorizes them. */
static void locate_causes(const mf_emotion_view *emotions, mf_range block, causes *restrict found)
{
    const mf_moods moods = emotions->moods;
    const mf_vec2_column position = emotions->bodies.position;
    mf_extent extent = emotions->extent;
    mf_vec2 half = extent.wraps ? (mf_vec2){extent.width / 2, extent.height / 2}
                                : (mf_vec2){INFINITY, INFINITY};
    uint32_t tick = (uint32_t)emotions->tick;
    float seconds = emotions->seconds;
    uint32_t count = block.end - block.begin;
    for (size_t n = 0, i = block.begin; n < count; n++, i++) {
        float x = moods.cause.x[i] - position.x[i];
        float y = moods.cause.y[i] - position.y[i];
        x -= x > half.x ? extent.width : 0;
        x += x < -half.x ? extent.width : 0;
        y -= y > half.y ? extent.height : 0;
        y += y < -half.y ? extent.height : 0;
        found->x[n] = moods.state[i] & MF_MOOD_PLACED ? x : 0;
        found->y[n] = moods.state[i] & MF_MOOD_PLACED ? y : 0;
        found->since[n] = (float)(int32_t)((tick - moods.noticed[i]) & INT32_MAX) * seconds;
    }
}

/* Returns the first value if `condition` is 1. A compiler would make a branch of `?:`. */
static inline float blend(uint32_t condition, float first, float second)
{
    uint32_t bits[2];
    memcpy(&bits[0], &first, sizeof first);
    memcpy(&bits[1], &second, sizeof second);
    uint32_t chosen = (bits[0] & (0 - condition)) | (bits[1] & (condition - 1));
    memcpy(&first, &chosen, sizeof first);
    return first;
}

/* Those of one archetype flee while the cause is fresh, and after that whenever they are near it
 * and head back toward it. */
static void flee(const mf_excite_job *job, uint32_t archetype, mf_range block, const causes *from,
                 uint32_t *restrict archetypes, float *restrict way_x, float *restrict way_y,
                 float *restrict seconds_left)
{
    const mf_vec2_column heading = job->bodies.heading;
    mf_extent extent = job->zones.extent;
    mf_vec2 farthest = extent.wraps ? (mf_vec2){FARTHEST * extent.width, FARTHEST * extent.height}
                                    : (mf_vec2){INFINITY, INFINITY};
    float persistence = job->steering_params[archetype].persistence;
    float safe = MF_SAFE_VIEWS * job->steering_params[archetype].view_radius;
    uint32_t count = block.end - block.begin;
    for (size_t n = 0, i = block.begin; n < count; n++, i++) {
        float length = sqrtf(from->x[n] * from->x[n] + from->y[n] * from->y[n]);
        uint32_t heads_back =
            (uint32_t)(heading.x[i] * from->x[n] + heading.y[i] * from->y[n] > 0) & (length < safe);
        uint32_t flees = (uint32_t)((archetypes[i] & MF_ARCHETYPE_INDEX) == archetype) &
                         ((from->since[n] <= persistence) | heads_back) &
                         (fabsf(from->x[n]) <= farthest.x) & (fabsf(from->y[n]) <= farthest.y);
        float per_length = -1 / mf_max(length, 1e-6F);
        float x = heading.x[i];
        float y = heading.y[i];
        x = blend(length > 1e-6F, 0 + from->x[n] * per_length, x);
        y = blend(length > 1e-6F, 0 + from->y[n] * per_length, y);
        way_x[i] = blend(flees, x, way_x[i]);
        way_y[i] = blend(flees, y, way_y[i]);
        seconds_left[i] = blend(flees, MF_FLEE_SECONDS, seconds_left[i]);
        archetypes[i] |= flees * MF_IS_FLEEING;
    }
}

/* In a zone that excites, agents flee from its center, and do not charge. */
static void react(const mf_emotion_view *emotions, const mf_excite_job *job, mf_range block,
                  const uint32_t *inside)
{
    uint32_t *archetypes = emotions->bodies.archetype;
    uint32_t count = block.end - block.begin;
    uint32_t waiting[MF_ZONE_BLOCK]; /* the archetype of each excited agent, until it has reacted */
    for (size_t n = 0; n < count; n++) {
        uint32_t archetype = archetypes[block.begin + n] & MF_ARCHETYPE_INDEX;
        waiting[n] = archetype % MF_ARCHETYPES_PER_GROUP != MF_NATURE ? archetype : 0;
    }
    uint32_t first = mf_next_marked(waiting, (mf_range){0, count});
    if (first == count)
        return;
    causes found;
    locate_causes(emotions, block, &found);
    for (uint32_t n = 0;
         job->zones.count > 0 && (n = mf_next_marked(inside, (mf_range){n, count})) < count; n++) {
        mf_vec2 offset =
            mf_offset(emotions->extent, mf_load_vec2(emotions->bodies.position, block.begin + n),
                      mf_zone_marked(&job->zones, inside[n])->center);
        found.x[n] = offset.x;
        found.y[n] = offset.y;
        found.since[n] = 0;
    }
    for (uint32_t n = first; (n = mf_next_marked(waiting, (mf_range){n, count})) < count; n++) {
        uint32_t archetype = waiting[n];
        const mf_steering_params *steering = &job->steering_params[archetype];
        if (steering->reaction == MF_REACTION_CHARGE) {
            if (!inside[n] && found.since[n] <= steering->persistence &&
                emotions->moods.state[block.begin + n] & MF_MOOD_PLACED)
                charge(job, emotions->own, block.begin + n, steering,
                       (mf_vec2){found.x[n], found.y[n]});
            continue;
        }
        if (steering->reaction == MF_REACTION_FLEE)
            flee(job, archetype, block, &found, archetypes, job->fleeing.direction.x,
                 job->fleeing.direction.y, job->fleeing.seconds_left);
        for (size_t later = n; later < count; later++)
            waiting[later] = waiting[later] == archetype ? 0 : waiting[later];
    }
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

/* Corrects those marks where there are classifiers. Their agents may be excited with no score above
 * the threshold, and each has its own turn in place of the refresh. */
static void mark_consulting(const mf_emotion_view *emotions, const mf_excite_job *job,
                            bool is_refresh, mf_range block, const uint32_t *aroused,
                            const uint32_t *inside, uint32_t *restrict marks)
{
    uint32_t count = block.end - block.begin;
    for (size_t n = 0, i = block.begin; n < count; n++, i++) {
        uint32_t state = emotions->moods.state[i] & (MF_MOOD_AROUSED | MF_MOOD_MUST_DECIDE);
        uint32_t with = (state ^ aroused[n]) | inside[n] | (job->consulted[i] != MF_CONSULTED) |
                        mf_has_turn(job, job->bodies.id[i]);
        marks[n] = job->consulted[i] == MF_NO_CLASSIFIER ? marks[n] | is_refresh : with;
    }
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
    if (job->consulted)
        mark_consulting(emotions, job, is_refresh, block, aroused, inside, marks);
    bool takes_all = is_refresh && !job->consulted;
    for (uint32_t n = 0; (n = takes_all ? n : mf_next_marked(marks, (mf_range){n, count})) < count;
         n++) {
        uint32_t agent = block.begin + n;
        mf_set_emotion(job, agent,
                       next_emotion(emotions, job, agent, mf_zone_marked(&job->zones, inside[n]),
                                    aroused[n], is_refresh));
        if (archetypes[agent] & MF_EMOTION_CHANGED)
            emotions->moods.changed[agent] = emotions->moods.noticed[agent] =
                (uint32_t)emotions->tick;
    }
    react(emotions, job, block, inside);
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
