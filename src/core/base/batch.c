#include "base/batch.h"

#include "base/error.h"
#include "base/pool.h"
#include "base/threads.h"

typedef struct run {
    const mf_batch *batch;
    mf_lock lock;
    uint32_t first_failed;
    mf_error failure;
} run;

static void run_task(void *context, uint32_t index)
{
    run *r = context;
    mf_lock_acquire(&r->lock);
    bool is_cancelled = r->first_failed < index;
    mf_lock_release(&r->lock);
    if (is_cancelled)
        return;

    mf_error error = {0};
    mf_status status = r->batch->task(r->batch->job, index, &error);
    mf_lock_acquire(&r->lock);
    if (status == MF_OK && r->batch->finished)
        r->batch->finished(r->batch->job, index);
    if (status != MF_OK && index < r->first_failed) {
        r->first_failed = index;
        r->failure = error;
        r->failure.status = status;
    }
    mf_lock_release(&r->lock);
}

mf_status mf_run_batch(const mf_batch *batch, mf_error *error)
{
    mf_allocator allocator = {0};
    mf_pool *pool = mf_pool_create(&allocator, batch->threads);
    if (!pool)
        return MF_FAIL_MEMORY(error);
    run r = {.batch = batch, .first_failed = UINT32_MAX};
    mf_lock_init(&r.lock);
    mf_pool_run_in_order(pool, run_task, &r, batch->count);
    mf_pool_destroy(&allocator, pool);
    mf_lock_destroy(&r.lock);
    if (error && r.failure.status != MF_OK)
        *error = r.failure;
    return r.failure.status;
}
