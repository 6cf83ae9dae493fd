#include "base/pool.h"

#include "base/system.h"
#include "base/threads.h"

#include <stdatomic.h>

/* Stages follow each other so closely that waking a thread would cost more than some of them take.
 * So an idle thread spins for this long before it sleeps. */
#define SPIN_SECONDS 60e-6

/* Work stealing. Each thread owns a range of the tasks, so that it meets the same agents in each
 * stage and finds them in its cache. It takes from the front of its range, and then from the back
 * of the others'. */
typedef struct worker_slot {
    mf_pool *pool;
    mf_thread thread;
    uint32_t begin, end;
} worker_slot;

struct mf_pool {
    mf_lock lock; /* guards all but `started`, `limit` and `process` */
    mf_condition work_posted, work_done;
    mf_job_fn *task;
    void *job;
    uint32_t queue_count;
    atomic_uint waiting, unfinished; /* counts of tasks, also read without the lock as a hint */
    bool closing;
    uint32_t started, limit;
    long process;        /* the id of the process that started the workers */
    worker_slot slots[]; /* the caller, then the workers */
};

static uint32_t next_task(mf_pool *pool, worker_slot *me)
{
    atomic_fetch_sub_explicit(&pool->waiting, 1, memory_order_relaxed);
    if (pool->queue_count == 1)
        return pool->slots[0].begin++;
    if (me->begin < me->end)
        return me->begin++;
    worker_slot *busiest = pool->slots;
    for (worker_slot *other = pool->slots; other < pool->slots + pool->queue_count; other++)
        busiest = other->end - other->begin > busiest->end - busiest->begin ? other : busiest;
    return --busiest->end;
}

static bool is_zero(atomic_uint *count)
{
    return atomic_load_explicit(count, memory_order_relaxed) == 0;
}

/* This function and the next are entered and left with the lock held. */
static void take_tasks(mf_pool *pool, worker_slot *me)
{
    while (!is_zero(&pool->waiting)) {
        mf_job_fn *task = pool->task;
        void *job = pool->job;
        uint32_t index = next_task(pool, me);
        mf_lock_release(&pool->lock);
        task(job, index);
        mf_lock_acquire(&pool->lock);
        if (atomic_fetch_sub_explicit(&pool->unfinished, 1, memory_order_relaxed) == 1)
            mf_condition_broadcast(&pool->work_done);
    }
}

static void spin_wait(mf_pool *pool, atomic_uint *count, bool for_zero)
{
    mf_lock_release(&pool->lock);
    double start = mf_seconds();
    bool is_late = false;
    while (!is_late && (is_zero(count) != for_zero || !mf_lock_try(&pool->lock)))
        is_late = mf_seconds() - start > SPIN_SECONDS;
    if (is_late)
        mf_lock_acquire(&pool->lock);
}

static MF_THREAD_FUNCTION work(void *context)
{
    worker_slot *me = context;
    mf_pool *pool = me->pool;
    mf_lock_acquire(&pool->lock);
    while (!pool->closing) {
        take_tasks(pool, me);
        spin_wait(pool, &pool->waiting, false);
        if (is_zero(&pool->waiting) && !pool->closing)
            mf_condition_wait(&pool->work_posted, &pool->lock);
    }
    mf_lock_release(&pool->lock);
    return 0;
}

static void init_without_workers(mf_pool *pool)
{
    pool->started = 0;
    atomic_init(&pool->waiting, 0);
    atomic_init(&pool->unfinished, 0);
    mf_lock_init(&pool->lock);
    mf_condition_init(&pool->work_posted);
    mf_condition_init(&pool->work_done);
}

/* A forked child inherits no workers, though one of them may have held the lock. */
static void recover_from_fork(mf_pool *pool)
{
    if (pool->started > 0 && pool->process != mf_process_id())
        init_without_workers(pool);
}

mf_pool *mf_pool_create(const mf_allocator *allocator, uint32_t threads)
{
    mf_pool *pool = mf_allocate(allocator, 1, sizeof *pool + threads * sizeof(worker_slot));
    if (!pool)
        return NULL;
    pool->limit = threads - 1;
    init_without_workers(pool);
    return pool;
}

void mf_pool_destroy(const mf_allocator *allocator, mf_pool *pool)
{
    if (!pool)
        return;
    recover_from_fork(pool);
    mf_lock_acquire(&pool->lock);
    pool->closing = true;
    mf_condition_broadcast(&pool->work_posted);
    mf_lock_release(&pool->lock);
    for (uint32_t i = 1; i <= pool->started; i++)
        mf_thread_join(pool->slots[i].thread);
    mf_condition_destroy(&pool->work_done);
    mf_condition_destroy(&pool->work_posted);
    mf_lock_destroy(&pool->lock);
    mf_release(allocator, pool);
}

static void run(mf_pool *pool, mf_job_fn *task, void *job, uint32_t count, bool is_in_order)
{
    recover_from_fork(pool);
    while (pool->started < pool->limit && pool->started + 1 < count) {
        worker_slot *worker = &pool->slots[pool->started + 1];
        worker->pool = pool;
        pool->process = mf_process_id();
        if (mf_thread_start(&worker->thread, work, worker))
            pool->started++;
        else
            pool->limit = pool->started;
    }

    mf_lock_acquire(&pool->lock);
    pool->task = task;
    pool->job = job;
    pool->queue_count = is_in_order ? 1 : pool->started + 1;
    for (uint64_t i = 0; i < pool->queue_count; i++) {
        pool->slots[i].begin = (uint32_t)(i * count / pool->queue_count);
        pool->slots[i].end = (uint32_t)((i + 1) * count / pool->queue_count);
    }
    atomic_store_explicit(&pool->unfinished, count, memory_order_relaxed);
    atomic_store_explicit(&pool->waiting, count, memory_order_relaxed);
    if (count > 1)
        mf_condition_broadcast(&pool->work_posted);
    take_tasks(pool, pool->slots);
    if (!is_zero(&pool->unfinished))
        spin_wait(pool, &pool->unfinished, true);
    while (!is_zero(&pool->unfinished))
        mf_condition_wait(&pool->work_done, &pool->lock);
    mf_lock_release(&pool->lock);
}

void mf_pool_run(mf_pool *pool, mf_job_fn *task, void *job, uint32_t count)
{
    run(pool, task, job, count, false);
}

void mf_pool_run_in_order(mf_pool *pool, mf_job_fn *task, void *job, uint32_t count)
{
    run(pool, task, job, count, true);
}
