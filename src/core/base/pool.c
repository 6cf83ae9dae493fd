#include "base/pool.h"

#include <pthread.h>

struct mf_pool {
    pthread_mutex_t lock; /* guards all but `workers`, `started` and `limit` */
    pthread_cond_t work_posted, work_done;
    mf_task_fn *task;
    void *job;
    uint32_t count, taken, finished;
    bool closing;
    uint32_t started, limit;
    pthread_t workers[];
};

/* Entered and left with the lock held. */
static void take_tasks(mf_pool *pool)
{
    while (pool->taken < pool->count) {
        mf_task_fn *task = pool->task;
        void *job = pool->job;
        uint32_t index = pool->taken++;
        pthread_mutex_unlock(&pool->lock);
        task(job, index);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count)
            pthread_cond_signal(&pool->work_done);
    }
}

static void *work(void *context)
{
    mf_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->taken < pool->count)
            take_tasks(pool);
        else
            pthread_cond_wait(&pool->work_posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

mf_pool *mf_pool_create(const mf_allocator *allocator, uint32_t threads)
{
    mf_pool *pool = mf_allocate(allocator, 1, sizeof *pool + threads * sizeof(pthread_t));
    if (!pool)
        return NULL;
    pool->limit = threads - 1;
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
    for (uint32_t i = 0; i < pool->started; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    mf_release(allocator, pool);
}

void mf_pool_run(mf_task_fn *task, void *job, uint32_t count, void *context)
{
    mf_pool *pool = context;
    while (pool->started < pool->limit && pool->started + 1 < count) {
        if (pthread_create(&pool->workers[pool->started], NULL, work, pool) == 0)
            pool->started++;
        else
            pool->limit = pool->started;
    }

    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->job = job;
    pool->count = count;
    pool->taken = pool->finished = 0;
    if (count > 1)
        pthread_cond_broadcast(&pool->work_posted);
    take_tasks(pool);
    while (pool->finished < count)
        pthread_cond_wait(&pool->work_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
