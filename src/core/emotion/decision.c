#include "emotion/decision.h"

#include "emotion/view.h"
#include "moodflock/zone.h"

/* A zone of one emotion shows the predictor that score at 100, and caps the others one level
 * lower. */
static void read_shown_scores(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone,
                              float scores[MF_MAX_EMOTIONS])
{
    mf_read_scores(&job->scores, agent, job->bodies.id[agent], scores);
    for (uint32_t s = 0; zone && zone->emotion != MF_OWN_EMOTION && s < job->scores.count; s++)
        scores[s] = mf_emotion_at(s) == zone->emotion ? 100 : mf_min(scores[s], 90);
}

uint32_t mf_pattern_shown(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    /* Drawn scores are whole levels already, so they need no rounding. */
    if (!job->scores.stored[0] && (!zone || zone->emotion == MF_OWN_EMOTION))
        return mf_draw_pattern(job->scores.draw_key, job->bodies.id[agent]);
    float scores[MF_MAX_EMOTIONS];
    read_shown_scores(job, agent, zone, scores);
    return mf_pattern_of(scores);
}

/* Returns the emotion of the highest among some scores, and breaks a tie at random. */
static mf_emotion strongest_of(const mf_excite_job *job, uint32_t agent, uint32_t among,
                               const float scores[MF_MAX_EMOTIONS])
{
    mf_emotion strongest[MF_MAX_EMOTIONS];
    uint32_t count = mf_strongest_taught(among, scores, strongest);
    return strongest[mf_random_below(mf_mix(job->tie_key, job->bodies.id[agent]), count)];
}

/* A predictor knows only four scores, so an own emotion whose score is as high as those overrules
 * it. */
mf_emotion mf_decide_emotion(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    mf_emotion answer = mf_answer_for(job, agent, mf_pattern_shown(job, agent, zone));
    if (answer != MF_UNDETERMINED && job->scores.count == MF_SCORE_COUNT)
        return answer;
    float scores[MF_MAX_EMOTIONS] = {0};
    read_shown_scores(job, agent, zone, scores);
    float highest = mf_max(mf_max(scores[0], scores[1]), mf_max(scores[2], scores[3]));
    uint32_t rivals = 0;
    for (uint32_t s = MF_SCORE_COUNT; s < job->scores.count; s++)
        rivals |= scores[s] > 0 && scores[s] >= highest ? 1U << s : 0;
    if (answer != MF_UNDETERMINED && !rivals)
        return answer;
    return strongest_of(job, agent, mf_predictor_of(job, agent)->taught | rivals, scores);
}

mf_emotion mf_ask_classifier(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone,
                             double inputs[MF_MAX_MODEL_INPUTS])
{
    const mf_bound_classifier *bound = mf_classifier_of(job, agent);
    float scores[MF_MAX_EMOTIONS] = {0};
    read_shown_scores(job, agent, zone, scores);
    mf_surroundings around =
        bound->looks_around ? mf_look_around(job->world, job->others, agent) : (mf_surroundings){0};
    for (uint32_t i = 0; i < bound->classifier->signature.input_count; i++)
        inputs[i] = (double)mf_input_value(job->world, agent, bound->sources[i], scores, &around);
    mf_emotion answer = bound->answers[mf_evaluate(bound->classifier, job->world->kernels, inputs)];
    if (answer != MF_UNDETERMINED)
        return answer;
    return bound->gives ? strongest_of(job, agent, bound->gives, scores) : MF_NATURE;
}

/* A classifier has the say over the scores that it reads. An emotion whose score it cannot see
 * still shows: always if a zone names it or it is none of the classes, and else if the answer is
 * calm. */
mf_emotion mf_classify(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone,
                       mf_emotion urge)
{
    const mf_bound_classifier *bound = mf_classifier_of(job, agent);
    if (!bound->gives_calm && !zone && urge == MF_NATURE)
        return MF_NATURE;
    bool is_named = zone && zone->emotion != MF_OWN_EMOTION;
    urge = is_named ? zone->emotion : urge;
    uint32_t unseen = urge == MF_NATURE ? 0 : 1U << mf_score_index(urge) & ~bound->reads;
    if (unseen && (is_named || !(unseen & bound->gives)))
        return urge;
    double inputs[MF_MAX_MODEL_INPUTS];
    mf_emotion answer = mf_ask_classifier(job, agent, zone, inputs);
    return answer == MF_NATURE && unseen ? urge : answer;
}

static mf_emotion next_emotion(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    if (job->consulted && mf_classifier_of(job, agent))
        return mf_wants_to_consult(job, agent, zone)
                   ? mf_classify(job, agent, zone, MF_NATURE)
                   : mf_archetype_emotion(job->bodies.archetype[agent]);
    if (job->consulted)
        job->consulted[agent] = MF_NO_CLASSIFIER;
    return zone ? mf_decide_emotion(job, agent, zone) : MF_NATURE;
}

static void feel(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    const mf_steering_params *steering = mf_set_emotion(job, agent, next_emotion(job, agent, zone));
    if (!zone || steering->reaction != MF_REACTION_FLEE)
        return;
    job->bodies.archetype[agent] |= MF_IS_FLEEING;
    mf_run_toward(
        job, agent,
        mf_offset(job->zones.extent, zone->center, mf_load_vec2(job->bodies.position, agent)));
}

static void excite_with_classifiers(const mf_excite_job *job, mf_range block,
                                    const uint32_t *inside)
{
    uint32_t marks[MF_ZONE_BLOCK];
    uint32_t count = block.end - block.begin;
    for (size_t n = 0, i = block.begin; n < count; n++, i++) {
        uint32_t with =
            (uint32_t)(job->consulted[i] != MF_CONSULTED) | mf_has_turn(job, job->bodies.id[i]);
        uint32_t without = mf_archetype_emotion(job->bodies.archetype[i]);
        marks[n] = inside[n] | (job->consulted[i] == MF_NO_CLASSIFIER ? without : with);
    }
    for (uint32_t n = 0; (n = mf_next_marked(marks, (mf_range){n, count})) < count; n++)
        feel(job, block.begin + n, mf_zone_marked(&job->zones, inside[n]));
}

void mf_excite_in_zones(const mf_excite_job *job, mf_range agents)
{
    for (uint32_t first = agents.begin; first < agents.end; first += MF_ZONE_BLOCK) {
        mf_range block = {first, mf_min_u32(first + MF_ZONE_BLOCK, agents.end)};
        uint32_t inside[MF_ZONE_BLOCK];
        uint32_t together = 0;
        bool is_near = mf_find_zones(&job->zones, job->bodies.position, block, inside, NULL, NULL);
        if (job->consulted) {
            excite_with_classifiers(job, block, inside);
            continue;
        }
        for (size_t i = block.begin; i < block.end; i++)
            together |= job->bodies.archetype[i];
        if (!is_near && mf_archetype_emotion(together) == MF_NATURE)
            continue;
        for (uint32_t i = block.begin; i < block.end; i++)
            if (inside[i - first] | mf_archetype_emotion(job->bodies.archetype[i]))
                feel(job, i, mf_zone_marked(&job->zones, inside[i - first]));
    }
}
