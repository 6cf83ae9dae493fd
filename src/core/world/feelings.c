#include "world/feelings.h"

#include "emotion/arousal.h"

/* So many agents are looked at together, since most have nothing to report. */
#define REPORT_BLOCK 64U

mf_emotion_view mf_emotion_view_of(const mf_world *world)
{
    return (mf_emotion_view){
        .temperaments = world->temperaments,
        .extent = mf_extent_of(world),
        .bodies = world->crowd.agents.bodies,
        .scores = mf_scores_of(world),
        .moods = world->crowd.agents.moods,
        .trait_key = mf_random_key(world->def.seed, 0, MF_RANDOM_TEMPERAMENT),
        .tick = world->tick,
        .seconds = 1 / world->def.tick_rate,
        .longest_reaction = world->longest_reaction,
    };
}

bool mf_is_refresh_tick(const mf_world *world)
{
    return world->tick % (uint64_t)world->def.refresh_ticks == 0;
}

bool mf_has_feelings(const mf_world *world)
{
    return mf_is_dynamic(world) || world->open_zone_count > 0 ||
           mf_archetype_emotion(world->archetypes) != MF_NATURE;
}

void mf_pass_take_doses(const mf_world *world, mf_range agents)
{
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_neighbor_sums sums = mf_sense_job_of(world).sums;
    mf_take_doses(&emotions, &sums, &world->crowd.infections, agents);
}

void mf_pass_appraise(const mf_world *world, mf_range agents)
{
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_neighbor_sums sums = mf_sense_job_of(world).sums;
    mf_appraise(&emotions, &sums, world->crowd.agents.motions.yield_requests.step, agents);
    mf_apply_infections(&emotions, &sums, &world->crowd.infections, agents);
}

static void redraw(const mf_world *world, mf_range agents)
{
    mf_scores scores = mf_scores_of(world);
    const uint32_t *given = world->crowd.agents.has_given_scores;
    for (uint32_t i = agents.begin; i < agents.end; i++)
        if (!given || !given[i])
            mf_store_drawn_scores(&scores, world->crowd.agents.bodies.id, (mf_range){i, i + 1});
}

void mf_stage_refresh(mf_world *world)
{
    world->refreshes++;
    if (world->def.score_mode != MF_SCORES_RANDOM)
        return;
    world->draws++;
    if (world->crowd.features & MF_FEATURE_SCORES)
        mf_run_chunks(world, redraw);
}

mf_excite_job mf_excite_job_of(const mf_world *world)
{
    return (mf_excite_job){
        .zones = {world->open_zones, world->open_zone_count, mf_extent_of(world)},
        .predictor = &world->predictor,
        .group_predictors = world->group_predictors,
        .steering_params = world->steering_params,
        .scores = mf_scores_of(world),
        .tie_key = mf_random_key(world->def.seed, world->refreshes, MF_RANDOM_TIE),
        .bodies = world->crowd.agents.bodies,
        .fleeing = world->crowd.agents.fleeing,
    };
}

void mf_pass_feel(const mf_world *world, mf_range agents)
{
    mf_excite_job job = mf_excite_job_of(world);
    mf_emotion_view emotions = mf_emotion_view_of(world);
    if (mf_is_dynamic(world))
        mf_arouse(&emotions, &job, mf_is_refresh_tick(world), agents);
    else
        mf_excite_in_zones(&job, agents);
}

static uint32_t shown_among(const uint32_t *archetypes, mf_range agents)
{
    uint32_t shown = 0;
    for (size_t i = agents.begin; i < agents.end; i++) {
        uint32_t bits = archetypes[i] & (MF_IS_CONTAGIOUS | (MF_ARCHETYPES_PER_GROUP - 1));
        for (uint32_t e = MF_ANGER; e <= MF_JOY; e++)
            shown |= bits == (MF_IS_CONTAGIOUS | e) ? 1U << e : 0;
    }
    return shown;
}

static void report_changes(mf_world *world, mf_range agents)
{
    uint32_t *archetypes = world->crowd.agents.bodies.archetype;
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        if (!(archetypes[i] & MF_EMOTION_CHANGED))
            continue;
        archetypes[i] &= ~MF_EMOTION_CHANGED;
        if (mf_archetype_emotion(archetypes[i]) == MF_NATURE)
            mf_emit_event(world, MF_EVENT_CALMED, i, MF_NO_AGENT);
        else
            mf_emit_event(world, MF_EVENT_EXCITED, i, mf_origin_of(world, i).agent);
    }
}

/* On one thread, so that events come in the same order everywhere. */
void mf_stage_report_emotions(mf_world *world)
{
    const uint32_t *archetypes = world->crowd.agents.bodies.archetype;
    world->archetypes = world->shown = 0;
    for (uint32_t first = 0; first < world->crowd.count; first += REPORT_BLOCK) {
        mf_range block = {first, mf_min_u32(first + REPORT_BLOCK, world->crowd.count)};
        uint32_t together = 0;
        for (size_t i = block.begin; i < block.end; i++)
            together |= archetypes[i];
        world->archetypes |= together;
        if (together & MF_EMOTION_CHANGED)
            report_changes(world, block);
        if (together & MF_IS_CONTAGIOUS)
            world->shown |= shown_among(archetypes, block);
    }
}

void mf_feel_arrival(const mf_world *world, uint32_t index)
{
    if (!mf_is_dynamic(world))
        return;
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_add_scores(&emotions, index, mf_temperament_at(&emotions, index)->def->arrival, 1,
                  (mf_origin){MF_CAUSE_ARRIVAL, MF_NO_AGENT,
                              mf_load_vec2(world->crowd.agents.paths.goal, index)});
}

void mf_feel_contact(const mf_world *world, uint32_t index, uint32_t other)
{
    if (!mf_is_dynamic(world))
        return;
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_add_scores(&emotions, index, mf_temperament_at(&emotions, index)->def->contact, 1,
                  (mf_origin){MF_CAUSE_CONTACT, emotions.bodies.id[other],
                              mf_load_vec2(emotions.bodies.position, other)});
}

mf_origin mf_origin_of(const mf_world *world, uint32_t index)
{
    const mf_moods *moods = &world->crowd.agents.moods;
    mf_origin origin = {MF_CAUSE_NONE, MF_NO_AGENT, {MF_UNSET, MF_UNSET}};
    bool is_excited =
        mf_archetype_emotion(world->crowd.agents.bodies.archetype[index]) != MF_NATURE;
    if (!mf_is_dynamic(world) || moods->state[index] & MF_MOOD_ZONE)
        origin.cause = is_excited ? MF_CAUSE_ZONE : MF_CAUSE_NONE;
    else if (mf_cause_in(moods->state[index]) != MF_CAUSE_NONE)
        origin = (mf_origin){mf_cause_in(moods->state[index]), moods->cause_agent[index],
                             mf_load_vec2(moods->cause, index)};
    return origin;
}
