#include "world/feelings.h"

#include "emotion/arousal.h"

/* So many agents are looked at together, since most have nothing to report. */
#define REPORT_BLOCK 64U

mf_mood_view mf_minds_of(const mf_world *world)
{
    return (mf_mood_view){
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
           mf_kind_emotion(world->kinds) != MF_NATURE;
}

void mf_pass_take_doses(const mf_world *world, mf_range agents)
{
    mf_mood_view minds = mf_minds_of(world);
    mf_senses senses = mf_sense_job_of(world).senses;
    mf_take_doses(&minds, &senses, &world->crowd.catches, agents);
}

void mf_pass_appraise(const mf_world *world, mf_range agents)
{
    mf_mood_view minds = mf_minds_of(world);
    mf_senses senses = mf_sense_job_of(world).senses;
    mf_appraise(&minds, &senses, world->crowd.agents.motions.claims.step, agents);
    mf_take_catches(&minds, &senses, &world->crowd.catches, agents);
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
        mf_run_pass(world, redraw);
}

mf_excite_job mf_excite_job_of(const mf_world *world)
{
    return (mf_excite_job){
        .zones = {world->open_zones, world->open_zone_count, mf_extent_of(world)},
        .predictor = &world->predictor,
        .group_predictors = world->group_predictors,
        .manners = world->manners,
        .scores = mf_scores_of(world),
        .tie_key = mf_random_key(world->def.seed, world->refreshes, MF_RANDOM_TIE),
        .bodies = world->crowd.agents.bodies,
        .flights = world->crowd.agents.flights,
    };
}

void mf_pass_feel(const mf_world *world, mf_range agents)
{
    mf_excite_job job = mf_excite_job_of(world);
    mf_mood_view minds = mf_minds_of(world);
    if (mf_is_dynamic(world))
        mf_arouse(&minds, &job, mf_is_refresh_tick(world), agents);
    else
        mf_excite_in_zones(&job, agents);
}

static uint32_t shown_among(const uint32_t *kinds, mf_range agents)
{
    uint32_t shown = 0;
    for (size_t i = agents.begin; i < agents.end; i++) {
        uint32_t bits = kinds[i] & (MF_KIND_SHOWING | (MF_MANNERS_PER_GROUP - 1));
        for (uint32_t e = MF_ANGER; e <= MF_JOY; e++)
            shown |= bits == (MF_KIND_SHOWING | e) ? 1U << e : 0;
    }
    return shown;
}

static void report_changes(mf_world *world, mf_range agents)
{
    uint32_t *kinds = world->crowd.agents.bodies.kind;
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        if (!(kinds[i] & MF_KIND_CHANGED))
            continue;
        kinds[i] &= ~MF_KIND_CHANGED;
        if (mf_kind_emotion(kinds[i]) == MF_NATURE)
            mf_report(world, MF_EVENT_CALMED, i, MF_NO_AGENT);
        else
            mf_report(world, MF_EVENT_EXCITED, i, mf_origin_of(world, i).agent);
    }
}

/* On one thread, so that events come in the same order everywhere. */
void mf_stage_report_emotions(mf_world *world)
{
    const uint32_t *kinds = world->crowd.agents.bodies.kind;
    world->kinds = world->shown = 0;
    for (uint32_t first = 0; first < world->crowd.count; first += REPORT_BLOCK) {
        mf_range block = {first, mf_min_u32(first + REPORT_BLOCK, world->crowd.count)};
        uint32_t together = 0;
        for (size_t i = block.begin; i < block.end; i++)
            together |= kinds[i];
        world->kinds |= together;
        if (together & MF_KIND_CHANGED)
            report_changes(world, block);
        if (together & MF_KIND_SHOWING)
            world->shown |= shown_among(kinds, block);
    }
}

void mf_feel_arrival(const mf_world *world, uint32_t index)
{
    if (!mf_is_dynamic(world))
        return;
    mf_mood_view minds = mf_minds_of(world);
    mf_affect(&minds, index, mf_temperament_at(&minds, index)->def->arrival, 1,
              (mf_origin){MF_CAUSE_ARRIVAL, MF_NO_AGENT,
                          mf_vector_at(world->crowd.agents.journeys.goal, index)});
}

void mf_feel_contact(const mf_world *world, uint32_t index, uint32_t other)
{
    if (!mf_is_dynamic(world))
        return;
    mf_mood_view minds = mf_minds_of(world);
    mf_affect(&minds, index, mf_temperament_at(&minds, index)->def->contact, 1,
              (mf_origin){MF_CAUSE_CONTACT, minds.bodies.id[other],
                          mf_vector_at(minds.bodies.position, other)});
}

mf_origin mf_origin_of(const mf_world *world, uint32_t index)
{
    const mf_moods *moods = &world->crowd.agents.moods;
    mf_origin origin = {MF_CAUSE_NONE, MF_NO_AGENT, {MF_UNSET, MF_UNSET}};
    bool is_excited = mf_kind_emotion(world->crowd.agents.bodies.kind[index]) != MF_NATURE;
    if (!mf_is_dynamic(world) || moods->state[index] & MF_MOOD_ZONE)
        origin.cause = is_excited ? MF_CAUSE_ZONE : MF_CAUSE_NONE;
    else if (mf_cause_in(moods->state[index]) != MF_CAUSE_NONE)
        origin = (mf_origin){mf_cause_in(moods->state[index]), moods->cause_agent[index],
                             mf_vector_at(moods->cause, index)};
    return origin;
}
