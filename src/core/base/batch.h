/* Runs a batch of long tasks that may fail, on threads of its own. */
#ifndef MF_BASE_BATCH_H
#define MF_BASE_BATCH_H

#include "moodflock/base.h"

typedef struct mf_batch {
    mf_status (*task)(void *job, uint32_t index, mf_error *error);
    void (*finished)(void *job, uint32_t index); /* called for one task at a time; may be NULL */
    void *job;
    uint32_t count, threads;
} mf_batch;

/* Tasks start in order, and none starts after a failure. The error is that of the first in order
 * to fail, so it does not depend on the threads. */
mf_status mf_run_batch(const mf_batch *batch, mf_error *error);

#endif
