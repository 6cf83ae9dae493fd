#include "base/pool.h"

#include "base/system.h"

#include <pthread.h>
#include <stdatomic.h>

/* Passes follow each other so closely that waking a thread would cost more than some of them take.
 * So a thread looks out for this long before it sleeps. */
#define VIGIL_SECONDS 60e-6

/* Each thread has a stretch of the tasks, so that it meets the same agents in each pass and finds
 * them in its own cache. It takes from the front of that, and then from the back of the others'. */
typedef struct member {
    mf_pool *pool;
    pthread_t thread;
    uint32_t begin, end;
} member;

struct mf_pool {
    pthread_mutex_t lock; /* guards all but `started` and `limit` */
    pthread_cond_t work_posted, work_done;
    mf_task_fn *task;
    void *job;
    uint32_t sharers;
    atomic_uint waiting, unfinished; /* tasks; they are also read without the lock, as a hint */
    bool closing;
    uint32_t started, limit;
    member members[]; /* the caller, then the workers */
};

static uint32_t next_task(mf_pool *pool, member *me)
{
    atomic_fetch_sub_explicit(&pool->waiting, 1, memory_order_relaxed);
    if (pool->sharers == 1)
        return pool->members[0].begin++;
    if (me->begin < me->end)
        return me->begin++;
    member *busiest = pool->members;
    for (member *other = pool->members; other < pool->members + pool->sharers; other++)
        busiest = other->end - other->begin > busiest->end - busiest->begin ? other : busiest;
    return --busiest->end;
}

static bool is_zero(atomic_uint *count)
{
    return atomic_load_explicit(count, memory_order_relaxed) == 0;
}

/* This and the next are entered and left with the lock held. */
static void take_tasks(mf_pool *pool, member *me)
{
    while (!is_zero(&pool->waiting)) {
        mf_task_fn *task = pool->task;
        void *job = pool->job;
        uint32_t index = next_task(pool, me);
        pthread_mutex_unlock(&pool->lock);
        task(job, index);
        pthread_mutex_lock(&pool->lock);
        if (atomic_fetch_sub_explicit(&pool->unfinished, 1, memory_order_relaxed) == 1)
            pthread_cond_signal(&pool->work_done);
    }
}

static void look_out(mf_pool *pool, atomic_uint *count, bool for_zero)
{
    pthread_mutex_unlock(&pool->lock);
    double start = mf_seconds();
    bool is_late = false;
    while (!is_late && (is_zero(count) != for_zero || pthread_mutex_trylock(&pool->lock) != 0))
        is_late = mf_seconds() - start > VIGIL_SECONDS;
    if (is_late)
        pthread_mutex_lock(&pool->lock);
}

static void *work(void *context)
{
    member *me = context;
    mf_pool *pool = me->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        take_tasks(pool, me);
        look_out(pool, &pool->waiting, false);
        if (is_zero(&pool->waiting) && !pool->closing)
            pthread_cond_wait(&pool->work_posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

mf_pool *mf_pool_create(const mf_allocator *allocator, uint32_t threads)
{
    mf_pool *pool = mf_allocate(allocator, 1, sizeof *pool + threads * sizeof(member));
    if (!pool)
        return NULL;
    pool->limit = threads - 1;
    atomic_init(&pool->waiting, 0);
    atomic_init(&pool->unfinished, 0);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    return pool;
}

void mf_pool_destroy(const mf_allocator *allocator, mf_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i <= pool->started; i++)
        pthread_join(pool->members[i].thread, NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    mf_release(allocator, pool);
}

static void run(mf_pool *pool, mf_task_fn *task, void *job, uint32_t count, bool is_in_order)
{
    while (pool->started < pool->limit && pool->started + 1 < count) {
        member *worker = &pool->members[pool->started + 1];
        worker->pool = pool;
        if (pthread_create(&worker->thread, NULL, work, worker) == 0)
            pool->started++;
        else
            pool->limit = pool->started;
    }

    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->job = job;
    pool->sharers = is_in_order ? 1 : pool->started + 1;
    for (uint64_t i = 0; i < pool->sharers; i++) {
        pool->members[i].begin = (uint32_t)(i * count / pool->sharers);
        pool->members[i].end = (uint32_t)((i + 1) * count / pool->sharers);
    }
    atomic_store_explicit(&pool->unfinished, count, memory_order_relaxed);
    atomic_store_explicit(&pool->waiting, count, memory_order_relaxed);
    if (count > 1)
        pthread_cond_broadcast(&pool->work_posted);
    take_tasks(pool, pool->members);
    if (!is_zero(&pool->unfinished))
        look_out(pool, &pool->unfinished, true);
    while (!is_zero(&pool->unfinished))
        pthread_cond_wait(&pool->work_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

void mf_pool_run(mf_pool *pool, mf_task_fn *task, void *job, uint32_t count)
{
    run(pool, task, job, count, false);
}

void mf_pool_run_in_order(mf_pool *pool, mf_task_fn *task, void *job, uint32_t count)
{
    run(pool, task, job, count, true);
}
