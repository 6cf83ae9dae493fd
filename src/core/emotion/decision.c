#include "emotion/decision.h"

#include "moodflock/zone.h"

/* A zone of one emotion shows the predictor that score at 100, and caps the others one level
 * lower. */
static void read_shown_scores(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone,
                              float scores[MF_SCORE_COUNT])
{
    mf_read_scores(&job->scores, agent, job->bodies.id[agent], scores);
    for (uint32_t s = 0; zone && zone->emotion != MF_OWN_EMOTION && s < MF_SCORE_COUNT; s++)
        scores[s] = MF_ANGER + s == (uint32_t)zone->emotion ? 100 : mf_min(scores[s], 90);
}

uint32_t mf_pattern_shown(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    /* Drawn scores are whole levels already, so they need no rounding. */
    if (!job->scores.stored[0] && (!zone || zone->emotion == MF_OWN_EMOTION))
        return mf_draw_pattern(job->scores.draw_key, job->bodies.id[agent]);
    float scores[MF_SCORE_COUNT];
    read_shown_scores(job, agent, zone, scores);
    return mf_pattern_of(scores);
}

mf_emotion mf_decide_emotion(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    mf_emotion answer = mf_answer_for(job, agent, mf_pattern_shown(job, agent, zone));
    if (answer != MF_UNDETERMINED)
        return answer;
    float scores[MF_SCORE_COUNT];
    mf_emotion strongest[MF_SCORE_COUNT];
    read_shown_scores(job, agent, zone, scores);
    uint32_t count = mf_strongest_taught(mf_predictor_of(job, agent)->taught, scores, strongest);
    return strongest[mf_random_below(mf_mix(job->tie_key, job->bodies.id[agent]), count)];
}

static void feel(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    const mf_steering_params *steering =
        mf_set_emotion(job, agent, zone ? mf_decide_emotion(job, agent, zone) : MF_NATURE);
    if (!zone || steering->reaction != MF_REACTION_FLEE)
        return;
    job->bodies.archetype[agent] |= MF_IS_FLEEING;
    mf_run_toward(
        job, agent,
        mf_offset(job->zones.extent, zone->center, mf_load_vec2(job->bodies.position, agent)));
}

void mf_excite_in_zones(const mf_excite_job *job, mf_range agents)
{
    for (uint32_t first = agents.begin; first < agents.end; first += MF_ZONE_BLOCK) {
        mf_range block = {first, mf_min_u32(first + MF_ZONE_BLOCK, agents.end)};
        uint32_t inside[MF_ZONE_BLOCK];
        uint32_t together = 0;
        bool is_near = mf_find_zones(&job->zones, job->bodies.position, block, inside, NULL, NULL);
        for (size_t i = block.begin; i < block.end; i++)
            together |= job->bodies.archetype[i];
        if (!is_near && mf_archetype_emotion(together) == MF_NATURE)
            continue;
        for (uint32_t i = block.begin; i < block.end; i++)
            if (inside[i - first] | mf_archetype_emotion(job->bodies.archetype[i]))
                feel(job, i, mf_zone_marked(&job->zones, inside[i - first]));
    }
}
