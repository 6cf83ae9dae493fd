/* A pass: one function over the whole crowd, in chunks, on all threads. */
#ifndef MF_WORLD_PASSES_H
#define MF_WORLD_PASSES_H

#include "world/state.h"

typedef void mf_chunk_task(const mf_world *world, mf_range agents);

/* Returns when every chunk is done. Chunks begin at multiples of MF_MAX_LANES. */
void mf_run_chunks(const mf_world *world, mf_chunk_task *pass);

/* Tasks that are not chunks. They run in whatever float mode their thread has. */
void mf_run_tasks(const mf_world *world, mf_job_fn *task, void *job, uint32_t count);

#endif
