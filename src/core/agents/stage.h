/* A stage is one part of a tick. Each feature defines its own, and world/step.c has their order. */
#ifndef MF_AGENTS_STAGE_H
#define MF_AGENTS_STAGE_H

#include "agents/view.h"

/* Works on one chunk of the agents. Chunks begin at multiples of MF_MAX_LANES. */
typedef void mf_chunk_task(const mf_world *world, mf_range agents);

typedef struct mf_stage {
    const char *name;
    bool (*is_needed)(const mf_world *world);
    mf_chunk_task *in_parallel;      /* runs first, on all threads; or NULL */
    void (*serial)(mf_world *world); /* runs next, on the caller's thread; or NULL */

    /* What can fail runs before the tick is counted, and must change nothing that is saved; or
     * NULL. */
    mf_status (*prepare)(mf_world *world, mf_error *error);
} mf_stage;

static inline uint32_t mf_chunk_size(const mf_world *world)
{
    uint32_t count = world->crowd->count;
    bool is_shared = world->def.threads > 1 || world->def.parallel_for;
    return is_shared && count > MF_CHUNK && count < 16 * MF_CHUNK ? MF_SMALL_CHUNK : MF_CHUNK;
}

/* Returns the chunk that begins at an agent, which is empty after the last. */
static inline mf_range mf_chunk_from(const mf_world *world, uint32_t agent)
{
    return (mf_range){agent, mf_min_u32(agent + mf_chunk_size(world), world->crowd->count)};
}

#define MF_EACH_CHUNK(chunk, world)                                                                \
    for (mf_range(chunk) = mf_chunk_from(world, 0); (chunk).begin < (chunk).end;                   \
         (chunk) = mf_chunk_from(world, (chunk).end))

static inline mf_step_summary *mf_summary_of(const mf_world *world, mf_range chunk)
{
    return &world->crowd->summaries[chunk.begin / MF_SMALL_CHUNK];
}

/* Tells the spatial index how far the agents have moved, by the summaries of their steps. */
void mf_note_drift(mf_world *world);

/* Runs a task on every chunk, and returns when all are done. */
void mf_run_chunks(const mf_world *world, mf_chunk_task *task);

/* The same for work that needs more than the world. */
typedef void mf_chunk_job(const void *context, mf_range agents);
void mf_run_job(const mf_world *world, mf_chunk_job *job, const void *context);

/* Runs tasks that are not chunks of agents. They get whatever float mode their thread has. */
void mf_run_tasks(const mf_world *world, mf_job_fn *task, void *job, uint32_t count);

static inline bool mf_has_agents(const mf_world *world)
{
    return world->crowd->count > 0;
}

/* Whether agents move through the collision solver, and not as a free flock. */
static inline bool mf_has_motion(const mf_world *world)
{
    return world->crowd->features & MF_FEATURE_MOTION;
}

#endif
