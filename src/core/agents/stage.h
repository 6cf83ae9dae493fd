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

/* Runs a task on every chunk, and returns when all are done. */
void mf_run_chunks(const mf_world *world, mf_chunk_task *task);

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
