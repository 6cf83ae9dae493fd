/* The stages of a tick that concern emotion. */
#include "agents/events.h"
#include "emotion/arousal.h"
#include "emotion/contagion.h"
#include "emotion/emotion.h"
#include "steering/steering.h"

#include <string.h>

/* Agents are scanned in blocks of this size, since most have nothing to report. */
#define REPORT_BLOCK 64U

/* Apart from those whose turn it is, about this many agents may ask a classifier in one tick, or
 * one in BUDGET_SHARE of a larger crowd. */
#define LEAST_BUDGET 2048U
#define BUDGET_SHARE 64U

mf_emotion_view mf_emotion_view_of(const mf_world *world)
{
    return (mf_emotion_view){
        .groups = world->groups->items,
        .extent = mf_extent_of(world),
        .bodies = world->crowd->agents.bodies,
        .scores = mf_scores_of(world),
        .moods = world->crowd->agents.moods,
        .consulted = world->crowd->agents.consulted,
        .own = &world->crowd->agents.own,
        .tick_rate = world->def.tick_rate,
        .trait_key = mf_random_key(world->def.seed, 0, MF_RANDOM_TEMPERAMENT),
        .tick = world->tick,
        .seconds = 1 / world->def.tick_rate,
    };
}

static bool is_refresh_tick(const mf_world *world)
{
    return world->tick % (uint64_t)world->def.refresh_ticks == 0;
}

static bool may_have_emotions(const mf_world *world)
{
    return mf_is_dynamic(world) || world->emotion->open_zone_count > 0 ||
           world->crowd->agents.consulted ||
           mf_archetype_emotion(world->crowd->archetype_bits) != MF_NATURE;
}

static void take_doses(const mf_world *world, mf_range agents)
{
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_neighbor_sums sums = mf_sense_job_of(world).sums;
    mf_take_doses(&emotions, &sums, &world->crowd->infections, agents);
}

static void appraise(const mf_world *world, mf_range agents)
{
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_neighbor_sums sums = mf_sense_job_of(world).sums;
    mf_appraise(&emotions, &sums, &world->crowd->agents, agents);
    mf_apply_infections(&emotions, &sums, &world->crowd->infections, agents);
}

static void redraw(const mf_world *world, mf_range agents)
{
    mf_scores scores = mf_scores_of(world);
    const uint32_t *given = world->crowd->agents.has_given_scores;
    for (uint32_t i = agents.begin; i < agents.end; i++)
        if (!given || !given[i])
            mf_store_drawn_scores(&scores, world->crowd->agents.bodies.id, (mf_range){i, i + 1});
}

static void refresh(mf_world *world)
{
    world->emotion->refreshes++;
    if (world->def.score_mode != MF_SCORES_RANDOM)
        return;
    world->crowd->draws++;
    if (world->crowd->features & MF_FEATURE_SCORES)
        mf_run_chunks(world, redraw);
}

mf_excite_job mf_excite_job_of(const mf_world *world)
{
    uint64_t period = (uint64_t)world->def.refresh_ticks;
    uint64_t phase = (world->tick % period << 32) / period;
    uint64_t next_phase = ((world->tick % period + 1) << 32) / period;
    return (mf_excite_job){
        .zones = {world->emotion->open_zones, world->emotion->open_zone_count, mf_extent_of(world)},
        .predictor = &world->emotion->predictor,
        .groups = world->groups->items,
        .steering_params = world->groups->steering_params,
        .scores = mf_scores_of(world),
        .tie_key = mf_random_key(world->def.seed, world->emotion->refreshes, MF_RANDOM_TIE),
        .bodies = world->crowd->agents.bodies,
        .fleeing = world->crowd->agents.fleeing,
        .world = world,
        .others = world->crowd->agents.bodies.archetype,
        .consulted = world->crowd->agents.consulted,
        .phase_begin = (uint32_t)phase,
        .phase_width = (uint32_t)(next_phase - phase - 1),
    };
}

static void decide(const void *context, mf_range agents)
{
    mf_excite_job job = *(const mf_excite_job *)context;
    const mf_world *world = job.world;
    mf_emotion_view emotions = mf_emotion_view_of(world);
    if (mf_is_dynamic(world))
        mf_arouse(&emotions, &job, is_refresh_tick(world), agents);
    else
        mf_excite_in_zones(&job, agents);
}

/* Returns a bit for each score whose emotion can be caught from these agents, unless it is `known`.
 */
static uint32_t shown_among(const uint32_t *archetypes, mf_range agents, uint32_t scores,
                            uint32_t known)
{
    uint32_t shown = 0;
    for (uint32_t s = 0; s < scores; s++) {
        uint32_t wanted = MF_IS_CONTAGIOUS | mf_emotion_at(s);
        uint32_t count = 0;
        for (size_t i = known >> s & 1 ? agents.end : agents.begin; i < agents.end; i++)
            count += (archetypes[i] & (MF_IS_CONTAGIOUS | (MF_ARCHETYPES_PER_GROUP - 1))) == wanted;
        shown |= count > 0 ? 1U << s : 0;
    }
    return shown;
}

static void report_changes(mf_world *world, mf_range agents)
{
    uint32_t *archetypes = world->crowd->agents.bodies.archetype;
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

/* This runs on one thread, so that events come in the same order everywhere. */
static void report_emotions(mf_world *world)
{
    const uint32_t *archetypes = world->crowd->agents.bodies.archetype;
    world->crowd->archetype_bits = world->crowd->shown_emotions = 0;
    for (uint32_t first = 0; first < world->crowd->count; first += REPORT_BLOCK) {
        mf_range block = {first, mf_min_u32(first + REPORT_BLOCK, world->crowd->count)};
        uint32_t together = 0;
        for (size_t i = block.begin; i < block.end; i++)
            together |= archetypes[i];
        world->crowd->archetype_bits |= together;
        if (together & MF_EMOTION_CHANGED)
            report_changes(world, block);
        if (together & MF_IS_CONTAGIOUS)
            world->crowd->shown_emotions |= shown_among(
                archetypes, block, mf_score_count(world->groups), world->crowd->shown_emotions);
    }
}

/* If too many agents wait for their classifiers, as when a large crowd has just been spawned, a
 * tick serves a random share of them. */
static void limit_backlog(const mf_world *world, mf_excite_job *job)
{
    uint32_t waiting = 0;
    for (size_t i = 0; i < world->crowd->count; i++)
        waiting += job->consulted[i] == MF_MUST_CONSULT;
    uint64_t budget = mf_max_u32(LEAST_BUDGET, world->crowd->count / BUDGET_SHARE);
    job->draw_factor = (uint32_t)mf_mix(world->def.seed, world->tick) | 1;
    job->draw_limit = waiting <= budget ? UINT32_MAX : (uint32_t)((budget << 32) / waiting);
}

static void decide_emotions(mf_world *world)
{
    if (world->crowd->agents.consulted) {
        mf_update_caches(world);
        mf_index_complete(world);
    }
    mf_excite_job job = mf_excite_job_of(world);
    if (job.consulted && world->crowd->count > 0) {
        limit_backlog(world, &job);

        /* Other threads write their agents' archetypes meanwhile. The sort's spare column is free.
         */
        job.others = memcpy(world->crowd->spare.bodies.archetype, job.others,
                            world->crowd->count * sizeof *job.others);
    }
    mf_run_job(world, decide, &job);
    report_emotions(world);
}

mf_morale mf_morale_of(const mf_emotion_view *emotions, uint32_t agent)
{
    uint32_t archetype = emotions->bodies.archetype[agent];
    mf_emotion emotion = mf_archetype_emotion(archetype);
    if (emotion != MF_NATURE &&
        emotions->groups[mf_archetype_group(archetype)].effects[emotion].reaction ==
            MF_REACTION_FLEE)
        return MF_ROUTED;
    if (!emotions->moods.state || emotions->scores.stored[MF_SCORE_FEAR][agent] == 0)
        return MF_STEADY;
    float baseline[MF_MAX_EMOTIONS] = {0};
    mf_baseline_of(emotions, agent, baseline);
    float halfway = (baseline[MF_SCORE_FEAR] + mf_threshold_of(emotions, agent)) / 2;
    return emotions->scores.stored[MF_SCORE_FEAR][agent] > halfway ? MF_WAVERING : MF_STEADY;
}

const char *mf_morale_name(mf_morale morale)
{
    static const char *const names[] = {"steady", "wavering", "routed"};
    return (size_t)morale < MF_COUNT_OF(names) ? names[morale] : NULL;
}

void mf_feel_arrival(const mf_world *world, uint32_t index)
{
    if (!mf_is_dynamic(world))
        return;
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_add_scores(&emotions, index, mf_temperament_at(&emotions, index)->def->all_arrival, 1,
                  (mf_origin){MF_CAUSE_ARRIVAL, MF_NO_AGENT,
                              mf_load_vec2(world->crowd->agents.paths.goal, index)});
}

void mf_feel_contact(const mf_world *world, uint32_t index, uint32_t other)
{
    if (!mf_is_dynamic(world))
        return;
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_add_scores(&emotions, index, mf_temperament_at(&emotions, index)->def->all_contact, 1,
                  (mf_origin){MF_CAUSE_CONTACT, emotions.bodies.id[other],
                              mf_load_vec2(emotions.bodies.position, other)});
}

const mf_stage mf_dose_stage = {"take_doses", mf_is_dynamic, .in_parallel = take_doses};
const mf_stage mf_appraisal_stage = {"appraise", mf_is_dynamic, .in_parallel = appraise};
const mf_stage mf_refresh_stage = {"refresh_scores", is_refresh_tick, .serial = refresh};
const mf_stage mf_decision_stage = {"decide_emotions", may_have_emotions,
                                    .serial = decide_emotions};
