#include "agents/stage.h"

_Static_assert(MF_SMALL_CHUNK % MF_MAX_LANES == 0, "a vector must not reach into the next chunk");

typedef struct chunk_job {
    const mf_world *world;
    mf_chunk_job *job;
    const void *context;
} chunk_job;

typedef struct world_job {
    const mf_world *world;
    mf_chunk_task *task;
} world_job;

static void run_chunk(void *context, uint32_t chunk)
{
    const chunk_job *job = context;
    mf_range agents = mf_chunk_from(job->world, chunk * mf_chunk_size(job->world));
    mf_float_mode host = mf_float_mode_enter();
    job->job(job->context, agents);
    mf_float_mode_leave(host);
}

static void run_on_world(const void *context, mf_range agents)
{
    const world_job *job = context;
    job->task(job->world, agents);
}

void mf_run_tasks(const mf_world *world, mf_job_fn *task, void *job, uint32_t count)
{
    if (count == 0)
        return;
    if (count == 1)
        task(job, 0);
    else if (world->def.parallel_for)
        world->def.parallel_for(task, job, count, world->def.parallel_context);
    else
        mf_pool_run(world->pool, task, job, count);
}

static uint32_t chunk_count(const mf_world *world)
{
    return (world->crowd->count + mf_chunk_size(world) - 1) / mf_chunk_size(world);
}

void mf_run_chunks(const mf_world *world, mf_chunk_task *task)
{
    mf_run_job(world, run_on_world, &(world_job){world, task});
}

void mf_run_job(const mf_world *world, mf_chunk_job *job, const void *context)
{
    mf_run_tasks(world, run_chunk, &(chunk_job){world, job, context}, chunk_count(world));
}

void mf_note_drift(mf_world *world)
{
    float *drift = &world->crowd->index.drift;
    MF_EACH_CHUNK (chunk, world)
        *drift = mf_max(*drift, 1.001F * mf_summary_of(world, chunk)->longest);
}
