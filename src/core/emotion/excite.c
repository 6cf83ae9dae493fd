#include "emotion/excite.h"

#include "moodflock/zone.h"

static mf_emotion break_tie(uint32_t pattern, uint64_t draw)
{
    uint32_t levels[MF_SCORE_COUNT];
    for (uint32_t s = MF_SCORE_COUNT; s-- > 0; pattern /= MF_LEVELS)
        levels[s] = pattern % MF_LEVELS;
    uint32_t highest = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        highest = mf_max_u32(highest, levels[s]);
    uint32_t tied[MF_SCORE_COUNT] = {0};
    uint32_t count = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        if (levels[s] == highest)
            tied[count++] = s;
    return (mf_emotion)(MF_ANGER + tied[mf_random_below(draw, count)]);
}

uint32_t mf_pattern_shown(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    mf_emotion zone_emotion = zone ? zone->emotion : MF_OWN_EMOTION;
    uint32_t id = job->bodies.id[agent];

    /* Drawn scores are a pattern already. */
    if (!job->scores.stored[0] && zone_emotion == MF_OWN_EMOTION)
        return mf_draw_pattern(job->scores.draw_key, id);
    float scores[MF_SCORE_COUNT];
    mf_read_scores(&job->scores, agent, id, scores);
    uint32_t pattern = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        uint32_t level = mf_level_of(scores[s]);
        if (zone_emotion != MF_OWN_EMOTION)
            level = MF_ANGER + s == (uint32_t)zone_emotion ? MF_LEVELS - 1
                                                           : mf_min_u32(level, MF_LEVELS - 2);
        pattern = pattern * MF_LEVELS + level;
    }
    return pattern;
}

mf_emotion mf_ask_predictor(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    uint32_t pattern = mf_pattern_shown(job, agent, zone);
    mf_emotion answer = mf_answer_for(job, agent, pattern);
    return answer == MF_UNDETERMINED
               ? break_tie(pattern, mf_mix(job->tie_key, job->bodies.id[agent]))
               : answer;
}

static void feel(const mf_excite_job *job, uint32_t agent, const mf_open_zone *zone)
{
    const mf_manner *manner =
        mf_take_emotion(job, agent, zone ? mf_ask_predictor(job, agent, zone) : MF_NATURE);
    if (!zone || manner->reaction != MF_REACTION_FLEE)
        return;
    job->bodies.kind[agent] |= MF_KIND_FLEEING;
    mf_run_toward(
        job, agent,
        mf_offset(job->zones.extent, zone->center, mf_vector_at(job->bodies.position, agent)));
}

void mf_excite_in_zones(const mf_excite_job *job, mf_range agents)
{
    for (uint32_t first = agents.begin; first < agents.end; first += MF_ZONE_BLOCK) {
        mf_range block = {first, mf_min_u32(first + MF_ZONE_BLOCK, agents.end)};
        uint32_t inside[MF_ZONE_BLOCK];
        uint32_t together = 0;
        bool is_near = mf_find_zones(&job->zones, job->bodies.position, block, inside, NULL, NULL);
        for (size_t i = block.begin; i < block.end; i++)
            together |= job->bodies.kind[i];
        if (!is_near && mf_kind_emotion(together) == MF_NATURE)
            continue;
        for (uint32_t i = block.begin; i < block.end; i++)
            if (inside[i - first] | mf_kind_emotion(job->bodies.kind[i]))
                feel(job, i, mf_zone_marked(&job->zones, inside[i - first]));
    }
}
