/* The stage in which sources spawn their agents. */
#include "world/world.h"

#include <string.h>

/* The credit of 60 ticks at a rate of 1 must make one agent, although their sum rounds to less. */
#define ROUNDING 1e-9

/* A source that was kept waiting does not catch up, so its credit stays below one more than a
 * tick's. */
static double next_credit(const mf_world *world, const mf_place *source)
{
    return mf_dmin(source->credit, 1) +
           (double)source->def.source.rate / (double)world->def.tick_rate;
}

static uint64_t agents_due(const mf_world *world, const mf_place *source)
{
    uint64_t due = (uint64_t)(next_credit(world, source) + ROUNDING);
    return due < mf_agents_to_come(source) ? due : mf_agents_to_come(source);
}

static mf_spawn_def spawn_of(const mf_source_def *source)
{
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.group = source->group;
    spawn.heading = source->heading;
    memcpy(spawn.area, source->area, sizeof spawn.area);
    memcpy(spawn.all_scores, source->all_scores, sizeof spawn.all_scores);
    return spawn;
}

uint64_t mf_agents_from_sources(const mf_world *world, mf_features *features)
{
    uint64_t agents = 0;
    for (mf_source_id s = 0; s < mf_place_count(world, MF_SOURCES); s++) {
        const mf_place *source = mf_place_at(world, MF_SOURCES, s);
        agents += agents_due(world, source);
        *features |= mf_is_set(source->def.source.scores[0]) ? MF_GIVEN_SCORE_FEATURES : 0;
    }
    return agents;
}

static void run_source(mf_world *world, mf_place *source)
{
    uint64_t due = agents_due(world, source);
    source->credit = mf_agents_to_come(source) > 0 ? next_credit(world, source) : 0;
    if (due == 0)
        return;
    mf_spawn_def spawn = spawn_of(&source->def.source);
    for (; due > 0 && mf_spawn(world, &spawn, false, NULL) == MF_OK; due--) {
        source->credit = mf_dmax(source->credit - 1, 0);
        mf_add_to_tally(world, &source->tally);
    }
    source->credit = mf_dmin(source->credit, 1);
}

static void run_sources(mf_world *world)
{
    for (mf_source_id s = 0; s < mf_place_count(world, MF_SOURCES); s++)
        run_source(world, mf_place_at(world, MF_SOURCES, s));
}

static bool has_sources(const mf_world *world)
{
    return mf_place_count(world, MF_SOURCES) > 0;
}

const mf_stage mf_source_stage = {"run_sources", has_sources, .serial = run_sources};
