#include "emotion/excite.h"

#include "emotion/effects.h"
#include "moodflock/zone.h"

/* Agents come in grid order, so a block of them is compact and far from most zones. */
#define BLOCK 64U

static mf_vec2 position_of(const mf_excite_job *job, uint32_t agent)
{
    return (mf_vec2){job->bodies.position.x[agent], job->bodies.position.y[agent]};
}

static mf_emotion break_tie(const uint32_t levels[MF_SCORE_COUNT], uint64_t draw)
{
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

static mf_emotion ask_predictor(const mf_excite_job *job, uint32_t agent, mf_emotion zone_emotion)
{
    uint32_t id = job->bodies.id[agent];
    float scores[MF_SCORE_COUNT];
    mf_read_scores(&job->scores, agent, id, scores);

    uint32_t levels[MF_SCORE_COUNT];
    uint32_t pattern = 0;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++) {
        levels[s] = mf_level_of(scores[s]);
        if (zone_emotion != MF_OWN_EMOTION)
            levels[s] = MF_ANGER + s == (uint32_t)zone_emotion
                            ? MF_LEVELS - 1
                            : mf_min_u32(levels[s], MF_LEVELS - 2);
        pattern = pattern * MF_LEVELS + levels[s];
    }
    const mf_predictor *own = job->group_predictors[mf_kind_group(job->bodies.kind[agent])];
    mf_emotion answer = (mf_emotion)(own ? own : job->predictor)->classes[pattern];
    return answer == MF_UNDETERMINED ? break_tie(levels, mf_mix(job->tie_key, id)) : answer;
}

/* From the very center every way is out, so the agent keeps its own. */
static void flee(const mf_excite_job *job, uint32_t agent, mf_vec2 from)
{
    mf_vec2 away = mf_offset(job->extent, from, position_of(job, agent));
    float distance = sqrtf(mf_length_squared(away));
    bool has_way = distance > 1e-6F;
    job->flights.direction.x[agent] = has_way ? away.x / distance : job->bodies.heading.x[agent];
    job->flights.direction.y[agent] = has_way ? away.y / distance : job->bodies.heading.y[agent];
    job->flights.seconds_left[agent] = MF_FLIGHT_SECONDS;
}

static void feel(const mf_excite_job *job, uint32_t agent, const mf_circle_of_emotion *zone)
{
    uint32_t before = job->bodies.kind[agent];
    mf_emotion emotion = zone ? ask_predictor(job, agent, zone->emotion) : MF_NATURE;
    uint32_t kind = mf_kind(mf_kind_group(before), emotion);
    if (emotion != mf_kind_emotion(before))
        kind |= MF_KIND_CHANGED;
    if (zone && mf_effects[emotion].flees) {
        kind |= MF_KIND_FLEEING;
        flee(job, agent, zone->center);
    }
    job->bodies.kind[agent] = kind;
}

static void excite_block(const mf_excite_job *job, mf_range block)
{
    mf_box box = {position_of(job, block.begin), position_of(job, block.begin)};
    for (uint32_t i = block.begin; i < block.end; i++)
        box = mf_box_around(box, position_of(job, i));

    const mf_circle_of_emotion *inside[BLOCK] = {NULL};
    for (uint32_t z = 0; z < job->zone_count; z++) {
        const mf_circle_of_emotion *zone = &job->zones[z];
        if (mf_box_distance_squared(job->extent, box, zone->center) >= zone->radius_squared)
            continue;
        for (uint32_t i = block.begin; i < block.end; i++) {
            mf_vec2 offset = mf_offset(job->extent, zone->center, position_of(job, i));
            if (mf_length_squared(offset) < zone->radius_squared)
                inside[i - block.begin] = zone;
        }
    }
    for (uint32_t i = block.begin; i < block.end; i++)
        if (inside[i - block.begin] || mf_kind_emotion(job->bodies.kind[i]) != MF_NATURE)
            feel(job, i, inside[i - block.begin]);
}

void mf_excite_in_zones(const mf_excite_job *job, mf_range agents)
{
    for (uint32_t first = agents.begin; first < agents.end; first += BLOCK)
        excite_block(job, (mf_range){first, mf_min_u32(first + BLOCK, agents.end)});
}
