/* A thread pool. Idle threads soon sleep, because endless spinning becomes very slow once another
 * program takes a core. */
#ifndef MF_BASE_POOL_H
#define MF_BASE_POOL_H

#include "base/memory.h"

typedef struct mf_pool mf_pool;

/* `threads` counts the caller. Workers start when there is first work for them. */
mf_pool *mf_pool_create(const mf_allocator *allocator, uint32_t threads);

void mf_pool_destroy(const mf_allocator *allocator, mf_pool *pool);

/* Calls task(job, i) for each i below `count`. The caller takes tasks too, so all are done even if
 * no thread can be started. The second function starts the tasks in order. */
void mf_pool_run(mf_pool *pool, mf_job_fn *task, void *job, uint32_t count);
void mf_pool_run_in_order(mf_pool *pool, mf_job_fn *task, void *job, uint32_t count);

#endif
