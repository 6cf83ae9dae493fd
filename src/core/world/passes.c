#include "world/passes.h"

/* Enough agents to be worth waking a thread for, and few enough to share out evenly. */
#define CHUNK 2048U

_Static_assert(CHUNK % MF_MAX_LANES == 0, "a vector must not reach into the next chunk");

typedef struct pass_job {
    const mf_world *world;
    mf_pass *pass;
} pass_job;

static void run_chunk(void *context, uint32_t chunk)
{
    const pass_job *job = context;
    mf_range agents = {chunk * CHUNK, mf_min_u32((chunk + 1) * CHUNK, job->world->crowd.count)};
    mf_float_mode host = mf_float_mode_enter();
    job->pass(job->world, agents);
    mf_float_mode_leave(host);
}

void mf_run_pass(const mf_world *world, mf_pass *pass)
{
    pass_job job = {world, pass};
    uint32_t chunks = (world->crowd.count + CHUNK - 1) / CHUNK;
    if (chunks == 0)
        return;
    if (chunks == 1)
        run_chunk(&job, 0);
    else if (world->def.parallel_for)
        world->def.parallel_for(run_chunk, &job, chunks, world->def.parallel_context);
    else
        mf_pool_run(run_chunk, &job, chunks, world->pool);
}
